# What PyTorch's parameters mean. A key under `of` lists tables and API patterns, the narrowest
# last. A name that means several things belongs there, and not under `anywhere`.
version: 1

anywhere:
  input: the tensor to work on
  other: the second operand
  dims: the axes to work along
  dim: the axis, or axes, to work along
  dim0: the first of two axes
  dim1: one of two axes
  dim2: the second of two axes
  keepdim: whether a reduced axis stays, with size 1
  dtype: the element type
  device: the device that holds the data
  inplace: whether the result overwrites the input
  generator: the random stream to draw from
  requires_grad: whether operations on it are recorded for gradients
  training: whether to act as in training
  fill_value: the value of the filled elements
  kernel_size: the size of the window
  dilation: the spacing of the window's elements
  output_size: the spatial size of the result
  batch_first: whether the batch axis comes before the sequence axis
  atol: the absolute tolerance
  rtol: the relative tolerance
  equal_nan: whether NaN equals NaN
  align_corners: whether the grids meet at the centres of their corner pixels, and not at their edges
  antialias: whether to filter before shrinking
  storage_offset: where in the storage the first element lies
  foreach: whether many tensors go through one kernel; it changes only speed
  correction: what is taken from the count before dividing
  unbiased: whether to divide by n - 1, and not by n
  num_samples: how many to draw
  replacement: whether an item can be drawn twice
  seed: the start of the random stream
  mat1: the left matrix
  mat2: the right matrix
  vec: a vector
  start_dim: the first axis to merge
  end_dim: the last axis to merge
  rounding_mode: "None for true division, or 'trunc' or 'floor'"
  exponent: the power
  num_classes: how many classes there are
  self: the tensor or module itself
  tensor: the tensor to work on
  tensors: the tensors to work on
  shape: the size of each axis
  sizes: the size of each axis
  module: the module to work on
  modules: the modules that it holds
  func: the function to call
  fn: the function to call
  function: the function to call
  create_graph: whether the result can be differentiated again
  has_aux: whether the function also returns something that is not differentiated
  argnums: the positions of the arguments to differentiate by
  enabled: whether it has any effect
  input1: the first input
  x1: the first input
  input2: the second input
  x2: the second input
  parameters: the weights to work on
  device_type: the kind of device, such as 'cuda'
  device_ids: the devices that hold a copy
  output_device: the device that gathers the results
  condition: the test that decides
  sections: the number of pieces
  cudnn_enabled: whether PyTorch may use cuDNN
  remove_duplicate: whether what is shared is listed once
  non_blocking: whether a copy between devices may run in the background
  memory_format: the order of the axes in memory
  bins: the number of bins, or their edges
  density: whether the counts are scaled to a density
  return_inverse: whether each element's place among the unique ones is returned too
  return_counts: whether the count of each is returned too
  out_int32: whether the result is int32, not int64
  accumulate: whether values at one place add up
  include_self: whether the value that was there takes part
  as_tuple: whether the result is one tensor for each axis
  decimals: the digits kept after the point
  posinf: what replaces infinity
  neginf: what replaces minus infinity
  nan: what replaces NaN
  tensor1: the first of the two that are combined
  tensor2: the second of the two that are combined
  batch1: the left matrices
  batch2: the right matrices
  minlength: the least number of bins
  boundaries: the rising values to search among
  sorted_sequence: the rising values to search among
  sorter: the indices that would sort the sequence
  recompute_scale_factor: whether the factor is worked out again from the rounded size
  upscale_factor: how many times height and width grow
  downscale_factor: how many times height and width shrink
  set_to_none: whether gradients become None, not zeros
  error_if_nonfinite: whether a NaN or infinite norm raises an error
  clip_value: the largest magnitude that a gradient keeps
  n_power_iterations: the steps that estimate the largest singular value
  tensor_name: the name of the parameter or buffer
  hook: the function that is called
  prefix: what is put before each name
  init_scale: the first factor on the loss
  growth_factor: what the factor is multiplied by after a run of finite steps
  backoff_factor: what the factor is multiplied by after an overflow
  growth_interval: the length of that run
  use_reentrant: which of PyTorch's two implementations recomputes
  preserve_rng_state: whether the second pass draws the same random numbers
  grad_tensors: the gradient with respect to each output
  url: where the file is
  progress: whether the download is announced
  actual: the value to test
  expected: the value that it should have
  ndarray: the array whose memory is shared
  lr_lambda: a function from the epoch to a factor on the rate
  repeats: how many times each is repeated
  padding_value: what fills the ends of shorter sequences
  sequences: tensors of different lengths
  total_length: the length to pad to
  theta: the affine matrix of each item
  indexing: '''ij'' for the order of a matrix, ''xy'' to swap the first two axes'

of:
  activations:
    min_value: the lower bound
    max_value: the upper bound
    negative_slope: the slope below zero
    min_val: the lower bound
    max_val: the upper bound
    approximate: "'tanh' for the approximation, 'none' for the exact function"
    alpha: the size of the negative part
    lambd: the half-width of the band that becomes zero
    lower: the least slope below zero
    upper: the greatest slope below zero
    num_parameters: "how many slopes are learned: 1, or one for each channel"
    init: the slope that learning starts from
    tau: the temperature
    hard: whether the result is one-hot, with the gradient of the soft sample
    weight: the slope for negative inputs
    logits: unnormalised log-probabilities
    eps: deprecated, and without effect
  "*.Softplus *.softplus":
    beta: the sharpness of the bend
    threshold: above this value of beta * x, the result is x
  attention:
    d_model: the width of each token
    embed_dim: the width of each token, over all heads
    nhead: how many attention heads there are
    num_heads: how many attention heads there are
    dim_feedforward: the width of the feed-forward layer
    dropout: the share of elements that are zeroed in training
    dropout_p: the share of attention weights that are zeroed
    activation: the function inside the feed-forward layer
    norm_first: whether normalisation comes before each block, and not after
    layer_norm_eps: what normalisation adds to the variance
    num_layers: how many copies of the layer are stacked
    norm: a last normalisation layer
    bias: whether the layers learn an additive term
    query: the queries
    key: the keys
    value: the values
    attn_mask: which pairs of positions attend, or what is added to their scores
    is_causal: whether a position sees only itself and earlier ones
    scale: the factor of the scores; by default one over the root of the width
    kdim: the width of the keys
    vdim: the width of the values
    embed_dim_to_check: the model's width, which the query must have
    in_proj_weight: the weights of the three input projections, stacked
    in_proj_bias: the biases of the three input projections, stacked
    bias_k: a further position that is added to the keys
    bias_v: a further position that is added to the values
    out_proj_weight: the weight of the output projection
    out_proj_bias: the bias of the output projection
    use_separate_proj_weight: whether query, key and value have weights of their own
    q_proj_weight: the weight of the query's projection
    k_proj_weight: the weight of the key's projection
    v_proj_weight: the weight of the value's projection
    static_k: keys that are already projected
    static_v: values that are already projected
    average_attn_weights: whether the returned weights are averaged over the heads
    mask_check: whether the padding mask is checked for being left-aligned
    custom_encoder: a module in place of the stock encoder
    custom_decoder: a module in place of the stock decoder
    sz: the length of the sequence
    N: the number of copies
    backends: the implementations that may be used
    set_priority: whether the order of the backends counts
    with_priority: whether the order of the backends counts
    mask_mods: the mask functions to combine
  autograd:
    create_graph: whether the gradient can itself be differentiated
    retain_graph: whether the graph stays for another pass
    gradient: the gradient that comes into this tensor
    outputs: what is differentiated
    grad_outputs: the gradients that come into the outputs
    allow_unused: whether an unused input gets None, and not an error
    inputs: the tensors whose gradients are wanted
    grad_variables: a former name of `grad_tensors`
    only_inputs: deprecated, and without effect
    volatile: deprecated, and without effect
    is_grads_batched: whether the first axis of `grad_outputs` lists several of them
    materialize_grads: whether an unused input gets zeros in place of None
    data: the tensor to wrap
    mode: whether to turn it on
    context_fn: gives the contexts of the first run and of the repeated one
    determinism_check: how the repeated run is compared with the first
    debug: whether an error lists the operations that ran
    functions: the layers, in order
    segments: the number of parts that are recomputed apart
  checkpoints:
    obj: what is saved
    f: a path or an open file
    map_location: the device to load to
    weights_only: whether only tensors and plain values are rebuilt
    pickle_module: the module that pickles
    pickle_protocol: the version of pickle's format
    _use_new_zipfile_serialization: whether the file is a zip archive
    _disable_byteorder_record: whether the record of the byte order is left out
    mmap: whether the file is mapped, and not read
    encoding: the encoding of text that Python 2 pickled
    compute_crc32: whether checksums are written
    safe_globals: the classes and functions that a load may use
  convolution:
    in_channels: the channels of the input
    out_channels: the channels of the result
    stride: the step of the window
    padding: what is added at both ends of each spatial axis
    groups: how many independent groups the channels form
    padding_mode: what the border is filled with
    weight: the filters
    bias: the additive term; on a layer, whether it has one
    transposed: whether the convolution is transposed
    output_padding: what is added to one side of the result's size
    x: a size, or one for each axis
    t: a size, or one for each axis
    n: the number of repeats
    name: the name of the function that is made
    pad: the padding at each end of the time axis
  "*ConvTranspose* *conv_transpose*":
    padding: what is cut from both ends of each spatial axis of the result
    output_padding: what is added at one end of each spatial axis of the result
  creation random:
    size: the shape of the result
    data: the values
    step: the distance between values
    steps: how many values there are
  "torch.arange torch.linspace torch.range":
    start: the first value
    end: where the values stop
  "*.randint *.randint_like":
    low: the least value
    high: one past the greatest value
  random init:
    mean: the mean of the draws
    std: the standard deviation of the draws
  data:
    dataset: where the samples come from
    data_source: the dataset whose indices are given
    batch_size: how many samples a batch has
    shuffle: whether each epoch has a new order
    sampler: gives the order of the indices
    batch_sampler: gives the indices of each batch
    num_workers: how many processes load samples
    collate_fn: makes a batch of a list of samples
    pin_memory: whether batches go to page-locked memory
    drop_last: whether an incomplete remainder is left out
    timeout: how many seconds to wait for a worker
    worker_init_fn: runs in each worker as it starts
    multiprocessing_context: how workers are started
    prefetch_factor: how many batches each worker loads ahead
    persistent_workers: whether workers outlive an epoch
    num_replicas: how many processes share the data
    rank: which of the processes this is
    pin_memory_device: the device for which memory is pinned
    in_order: whether batches keep their order across workers
    datasets: the datasets to join
    indices: the positions of the samples to take
    lengths: the sizes of the parts, or their shares
    weights: each sample's chance, up to a factor
    batch: a list of samples
    data: one sample
  distributions:
    validate_args: whether arguments and samples are checked
    logits: log-odds, or log-probabilities that need not be normalised
    probs: probabilities
    loc: the location
    scale: the scale
    concentration: the shape parameter
    rate: the rate
    df: the degrees of freedom
    total_count: how many trials are counted
    temperature: how far samples are from discrete ones
    cache_size: 1 to remember the last value and its image
    batch_shape: the shape of the batch of distributions
    event_shape: the shape of one sample
    df1: the degrees of freedom of the numerator
    df2: the degrees of freedom of the denominator
    concentration1: the first shape parameter, alpha
    concentration0: the second shape parameter, beta
    low: the lower bound
    high: the upper bound, which is excluded
    alpha: the shape parameter
    lims: the range around 0.5 in which a series is used
    covariance_matrix: the covariance
    precision_matrix: the inverse of the covariance
    scale_tril: the lower Cholesky factor of the covariance
    cov_factor: the low-rank factor of the covariance
    cov_diag: the diagonal part of the covariance
    base_distribution: the distribution to start from
    reinterpreted_batch_ndims: how many batch axes become axes of a sample
    transforms: the transforms, in order
    parts: the transforms, in order
    mixture_distribution: the chance of each component
    component_distribution: the components, along the last batch axis
    p: the first distribution
    q: the second distribution
    type_p: the class of the first distribution
    type_q: the class of the second distribution
    event_dim: the number of axes of one sample
    in_shape: the shape of a sample before
    out_shape: the shape of a sample afterwards
    distribution: the distribution whose CDF is applied
    base_transform: the transform to wrap
    tseq: one transform for each part
    lengths: the size of each part
    values: tensors or numbers
    is_binary: whether each value is one event of its own
    value: the tensor to sum
    mat: a batch of matrices
    diag: how far above the main diagonal the boundary lies
    wrapped: the method that computes the value
  dropout:
    p: the share that is dropped
    train: whether to act as in training
  embedding:
    num_embeddings: how many rows the table has
    embedding_dim: the width of each row
    weight: the table
    padding_idx: the row that gets no gradient
    max_norm: rows that are looked up are scaled down to this norm
    norm_type: the order of that norm
    scale_grad_by_freq: whether a row's gradient is divided by its count in the batch
    sparse: whether the gradient is a sparse tensor
    mode: "how the rows of a bag are joined: 'sum', 'mean' or 'max'"
    _weight: a table to start from
    _freeze: whether the table gets no gradient
    include_last_offset: whether `offsets` ends with the total length
    indices: the rows to work on
    offsets: where each bag starts
    per_sample_weights: a factor for each index
  fft:
    n: the length of the signal
    s: the lengths of the signal
    norm: "which direction is scaled: 'backward', 'forward' or 'ortho'"
    M: the length of the window
    window_length: the length of the window
    sym: whether the window is symmetric, and not periodic
    periodic: whether the window is periodic, and not symmetric
    onesided: whether the redundant half of the spectrum is left out
    n_fft: the length of each transform
    hop_length: the step between frames
    d: the spacing of the samples
    align_to_window: whether frames are aligned to the window, and not to `n_fft`
    length: the length of the signal
    signal_ndim: the number of axes of a signal
    normalized: whether the result is divided by the root of the size
    signal_sizes: the sizes of the original signal
    alpha: the constant term of the window
    beta: the window's shape parameter
    center: where the window peaks
    tau: how slowly the window decays
    std: the standard deviation
    a: the coefficients of the cosines
  indexing:
    index: the positions to read or write
    src: the values that are written
    source: the values that are written
    mask: True at the elements that are meant
    value: the value that is written
    sparse_grad: whether the gradient is a sparse tensor
    indices: the positions of the elements
    size: the number of rows of the result
    values: the values to write
  init:
    tensor: the tensor that is filled
    gain: a factor on the spread of the values
    nonlinearity: the activation that the gain is chosen for
    mode: "'fan_in' keeps the variance of activations, 'fan_out' that of gradients"
    groups: the number of groups of channels
    sparsity: the share of each column that is zero
    param: the slope of a leaky ReLU
    a: the lower bound
    b: the upper bound
    val: the value of the filled elements
  linalg:
    A: a matrix, or a batch of them
    upper: whether the triangular matrix is the upper one
    hermitian: whether the matrix is taken to equal its conjugate transpose
    check_errors: whether a failure raises
    B: the right-hand side
    b: the right-hand side
    left: whether A stands to the left of the unknown
    unitriangular: whether the diagonal is taken for ones
    transpose: whether the matrix is transposed first
    rcond: the size below which a singular value counts as zero
    tol: the size below which a singular value counts as zero
    driver: the LAPACK or cuSOLVER routine
    ind: how many axes form the rows
    n: the exponent
    p: the order of the norm
    x: the tensor to work on
    N: the number of columns
    pivot: whether rows are exchanged
    get_infos: whether a status is returned too
    LU_data: the packed LU factors
    LU: the packed LU factors
    LU_pivots: the exchanges of rows
    pivots: the exchanges of rows
    unpack_data: whether L and U are returned
    unpack_pivots: whether the permutation is returned
    adjoint: whether the conjugate transpose is solved for
    LD: the packed LDL factors
    mode: reduced or complete factors, or R alone
    some: whether the factors are reduced
    tau: the factors of the reflections
    input3: the matrix to multiply
    UPLO: which triangle is read
    full_matrices: whether U and V are square
    compute_uv: whether U and V are computed
    q: the rank of the result
    niter: the number of iterations
    M: a mean to subtract
    center: whether the columns' means are subtracted
    eigenvectors: whether the vectors are computed
    symmetric: whether the matrix is symmetric
  linear:
    in_features: the width of the input
    out_features: the width of the result
    weight: the weights, with the result's axis first
    bias: the additive term; on a layer, whether it has one
    in1_features: the width of the first input
    in2_features: the width of the second input
    unflattened_size: the sizes into which the axis is split
  losses:
    input: the predictions
    target: the true values or classes
    reduction: "how the terms are joined: 'mean', 'sum' or 'none'"
    size_average: an older spelling of `reduction`
    reduce: an older spelling of `reduction`
    weight: a factor for each class or element
    pos_weight: a factor on the positive examples of each class
    ignore_index: the target that counts for nothing
    label_smoothing: the share of the target that is spread over all classes
    margin: the gap beyond which there is no loss
    eps: a small number that keeps the result finite
    p: the order of the norm
    log_target: whether the target holds logarithms
    log_input: whether the input is a logarithm
    full: whether the terms that have no gradient are included
    var: the variance
    in_features: the width of the input
    n_classes: the number of classes
    cutoffs: the classes at which clusters start
    div_value: the factor by which each cluster is narrower
    head_bias: whether the head has a bias
    emit_warning: whether old arguments give a warning
  modules:
    self: the module
    recurse: whether submodules count too
    state_dict: the weights and buffers, by name
    strict: whether a missing or extra key is an error
    persistent: whether the buffer is in the state_dict
    data: the parameter's values
    values: the parameters
    x: any object
    memo: the objects that were already seen
    param: a Parameter, or None
    target: a dotted path within the module
    state: what `get_extra_state` returned
    with_module: whether the hook is given the module too
    destination: a dict to fill
    keep_vars: whether the tensors keep their gradients
    assign: whether the given tensors become the weights, in place of a copy
    prepend: whether the hook runs before the others
  nn_utils:
    module: the module that is changed
    max_norm: the greatest norm that the gradients keep
    norm_type: the order of the norm
    total_norm: the norm of all the gradients
    eps: a small number that keeps a divisor from zero
    v: the direction of the weight
    pow: the order of the norm
    g: the magnitude of the weight
    parametrization: a module that computes the tensor
    unsafe: whether the dtype and the shape may change
    leave_parametrized: whether the tensor keeps its computed value
    original: the tensor that is stored
    conv: a convolution
    bn: the batch norm that follows
    transpose: whether the convolution is transposed
    linear: a linear layer
    conv_w: the layer's weight
    linear_w: the layer's weight
    conv_b: the layer's bias
    linear_b: the layer's bias
    bn_rm: the batch norm's running mean
    bn_rv: the batch norm's running variance
    bn_eps: the batch norm's epsilon
    bn_w: the batch norm's scale
    bn_b: the batch norm's shift
    module_cls: the class to build
    data: the buffer's values
    persistent: whether it is in the state_dict
  normalization:
    num_features: how many channels there are
    num_channels: how many channels there are
    num_groups: how many groups the channels form
    normalized_shape: the sizes of the last axes, over which it normalises
    eps: a small number that keeps the divisor from zero
    momentum: the weight of the new batch in the running statistics
    affine: whether a scale and a shift are learned
    elementwise_affine: whether a scale and a shift are learned
    track_running_stats: whether running statistics are kept, and used in evaluation
    running_mean: the mean that evaluation uses
    running_var: the variance that evaluation uses
    weight: the scale
    bias: the shift; on a layer, whether it has one
    process_group: the processes that share the statistics
    size: the number of neighbouring channels
    use_input_stats: whether the input's own statistics are used
    cudnn_enable: whether cuDNN may be used
    p: the order of the norm
    out: the tensor that receives the result
  norms:
    p: the order of the norm
    ord: the order of the norm
    eps: a small number that keeps the result finite
    out: the tensor that receives the result
    x: the tensor to work on
    compute_mode: whether distances come from a matrix product
    maxnorm: the largest norm of a slice
  optim:
    params: the weights to train, or groups of them with their own options
    lr: the learning rate
    weight_decay: how strongly weights are pulled to zero
    decoupled_weight_decay: whether decay acts on the weight, and not through the gradient
    momentum: the share of the last update that carries over
    dampening: the share of the new gradient that momentum leaves out
    nesterov: whether momentum looks a step ahead
    betas: the decay of the gradient's first and second moments
    eps: a small number that keeps the divisor from zero
    amsgrad: whether the greatest second moment so far is used
    maximize: whether to climb, and not descend
    differentiable: whether the step is recorded for gradients
    capturable: whether the step can be part of a CUDA graph
    fused: whether one fused kernel does the step
    defaults: the options of a group that sets none
    use_fused: whether a fused kernel is preferred
    momentum_decay: how fast the momentum warms up
    lambd: the decay term
    t0: the step at which averaging starts
    etas: the factors by which a step shrinks and grows
    step_sizes: the smallest and the largest step
    max_eval: the most evaluations in one step
    tolerance_grad: the gradient below which it stops
    tolerance_change: the change below which it stops
    model: the module to work on
    avg_fn: updates the average of one weight
    multi_avg_fn: updates the averages of all weights at once
    use_buffers: whether buffers are averaged too
    loader: the batches to measure
    decay: the share of the old average
  padding:
    padding: the amounts before and after each axis, from the last axis
    pad: the amounts before and after each axis, from the last axis
    mode: what the border is filled with
    value: the constant for the border
  pooling:
    stride: the step of the window; by default its size
    padding: what is added at both ends of each spatial axis
    ceil_mode: whether a last, partial window counts
    return_indices: whether the places of the maxima are returned too
    count_include_pad: whether padding counts in the average
    divisor_override: the divisor of the average
    norm_type: the order of the norm
    indices: the places of the maxima
    output_ratio: the size of the result, as a share of the input's
    _random_samples: numbers from 0 to 1 that place the windows
  products:
    alpha: the factor of the product
    beta: the factor of the tensor that is added
    equation: the subscripts of the operands and of the result
    vec1: the first vector
    x: the first vector
    vec2: the second vector
    y: the second vector
    older: the arguments in PyTorch's former order, with the factors first
    mat: the matrix
    a: the first operand
    b: the second operand
    matrices: the matrices, in order
    fweights: how often each observation occurs
    aweights: the importance of each observation
  recurrent:
    input_size: the width of each input step
    hidden_size: the width of the state
    num_layers: how many layers are stacked
    bias: whether the layers learn additive terms
    dropout: the share that is zeroed between layers in training
    bidirectional: whether the sequence is also read backwards
    proj_size: the width that the state is projected to
    hx: the state before the first step
    lengths: the true length of each sequence
    enforce_sorted: whether the sequences must come longest first
    mode: the kind of cell
    num_chunks: the number of gates
    data: the steps of all sequences, joined
    batch_sizes: how many sequences have each step
    sorted_indices: the order of the sequences by length
    unsorted_indices: the order that undoes the sorting
    sequence: a packed batch
    packed_sequences: a packed batch
    permutation: the order to invert
    padding_side: which end is padded
    padded_sequences: a padded batch
  resampling:
    size: the spatial size of the result
    scale_factor: the factor on each spatial size
    mode: how values between samples are found
    grid: where to sample, from -1 to 1
    padding_mode: what lies outside the input
    interpolation_mode: how values between pixels are found, as a number
    groups: the number of groups of channels
  schedulers:
    optimizer: the optimizer whose rate is set
    last_epoch: the step to resume after; -1 to start
    verbose: whether each change is printed
    gamma: the factor of each decay
    step_size: how many steps lie between decays
    milestones: the steps at which the schedule changes
    total_iters: how many steps the change takes
    T_max: how many steps the descent takes
    eta_min: the least rate
    patience: how many steps without progress are allowed
    factor: the factor of the rate
    power: the exponent
    mode: how the cycles' heights change
    scale_fn: gives the factor of a cycle's height
    scale_mode: whether `scale_fn` is given the cycle or the step
    epochs: the number of epochs
    steps_per_epoch: the number of steps in an epoch
    three_phase: whether a last phase takes the rate towards zero
    threshold_mode: whether the threshold is relative or absolute
    schedulers: the schedulers, in order
    swa_lr: the rate that is reached
    anneal_epochs: the epochs until it is reached
    anneal_strategy: a cosine or a straight line
  shapes:
    tensor: the tensor to work on
    tensors: the tensors, in order
    shape: the shape of the result
    chunks: how many pieces to make, at most
    split_size: the size of each piece, or a list of sizes
    split_size_or_sections: the size of each piece, or a list of sizes
    split_sizes: the size of each piece
    diagonal: which diagonal; above the main one if positive
    shifts: how far elements move
    axis0: the first of two axes
    axis1: the second of two axes
    source: the axes to move
    destination: where they go
    size: the shape of the result
    shapes: the shapes to broadcast
    index: the position along the axis
    x: the tensor to work on
    N: the number of columns
    increasing: whether the powers rise from left to right
    r: the number of elements in a combination
    with_replacement: whether an element may repeat
    tensor_indices_or_sections: the number of pieces, or where to cut
    indices: the number of pieces, or where to cut
    first: the repeats of the first axis
    second: the repeats of the second axis
    rest: the repeats of the further axes
    count: the number of repeats
    k: the number of quarter turns
  sorting:
    descending: whether the greatest comes first
    largest: whether the greatest are taken, and not the least
    stable: whether equal elements keep their order
    k: how many, or which in order
    q: the quantiles, from 0 to 1
    interpolation: how a value between two elements is chosen
    weights: what each element counts for
    weight: what each element counts for
    range: the lower and the upper edge
    right: whether an equal value goes after its equals
    side: whether an equal value goes after its equals
    elements: the values to look for
    element: the values to look for
    test_elements: the values to look among
    test_element: the values to look among
    assume_unique: whether no value repeats
    invert: whether the answer is negated
  vision:
    img: an image, or a tensor of images
    pic: an image
    root: the folder of the data
    transform: is applied to each image
    target_transform: is applied to each target
    transforms: the transforms
    train: whether to take the training part, and not the test part
    download: whether missing files are fetched
    interpolation: how values between pixels are found
    fill: the colour of what lies outside the image
    p: the chance that the transform is applied
    size: the size of the result
    mean: the mean of each channel
    std: the standard deviation of each channel
    boxes: one box a row
    mode: Pillow's name for the channels
    lambd: the function to apply
    scale: the factor of the size, or a range of them
    vertical_flip: whether the flip is vertical
    num_output_channels: 1 or 3
    pad_if_needed: whether a small image is padded
    distortion_scale: how far the corners may move
    bits: the bits of each channel that are kept
    threshold: the value from which pixels are inverted
    sharpness_factor: the strength; 1 leaves the image as it is
    brightness_factor: the strength; 1 leaves the image as it is
    contrast_factor: the strength; 1 leaves the image as it is
    saturation_factor: the strength; 1 leaves the image as it is
    value: the value of the filled elements
    v: the value of the filled elements
    pad_value: the value of the filled elements
    inpt: the image
    image: the image
    startpoints: the four corners before
    endpoints: the four corners afterwards
    hue_factor: the shift of the hue, from -0.5 to 0.5
    gamma: the exponent
    gain: the factor of the result
    i: the top row of the region
    j: the left column of the region
    h: the height of the region
    w: the width of the region
    allow_empty: whether a class may have no file
    directory: the folder that has one folder for each class
    class_to_idx: the number of each class
    path: the path of the file
    filename: the path of the file
    image_size: channels, height and width
    random_offset: what is added to each index to seed it
    normalize: whether values are stretched to run from 0 to 1
    scale_each: whether each image is stretched on its own
    fp: the file to write
    format: the format of the file
    idxs: the class of each box
    fmt: how the boxes are written
    in_fmt: how the boxes are written
    out_fmt: how the result is written
    boxes1: the first boxes
    boxes2: the second boxes
    min_size: the smallest side that is kept
  creation:
    obj: a tensor, an array, a buffer or a sequence
    copy: whether the data is copied; None copies only if needed
    buffer: an object with the buffer protocol
    count: the number of elements to read; -1 for all
    ext_tensor: another library's tensor, or its capsule
    s: the number
    rows: the size of the first axis
    columns: the size of the second axis
    rest: the sizes of the further axes
    start: the exponent of the first value
    end: the exponent of the last value
    base: the base of the powers
    n: the number of rows
    row: the number of rows
    m: the number of columns
    col: the number of columns
    cls: the subclass of Tensor
  devices:
    place: the device to move to
    stream: a queue of work on the device
    recurse: whether the children are included
    dst_type: the dtype to cast to
    check_available: whether the device must be present, and not only compiled in
    including_emulation: whether emulation counts
    abbreviated: whether the summary is short
    new_state: a state of the random stream
    new_states: a state for each device
    devices: the devices whose streams are kept
  dtypes:
    type: the element type
    d: the element type
    t: a tensor class, or its name
    type1: the first dtype
    type2: the second dtype
    from_: the dtype to cast from
    to: the dtype to cast to
  einops:
    pattern: the axes before and after, by name
    axes_lengths: the sizes of named axes
    reduction: how the axes that vanish are reduced
    tensors_and_pattern: the operands, and then the pattern
    packed_shapes: the shapes that `pack` returned
    x: the tensor to work on
    weight_shape: the axes of the weight
    bias_shape: the axes of the bias
  hub:
    state_dict: tensors by name
    filename_pattern: the name of each shard's file
    max_shard_size: the largest size of a shard
  internals:
    inp: any object
    obj: any object
    op: the operator, or its name
    options: further settings
    name: the operator's name, with its namespace
    s_: the text to indent
    numSpaces: the number of spaces
    missing_keys: the keys that the state lacked
    unexpected_keys: the keys that the model lacks
    state_dict: tensors by name
    out_size: the wanted sizes, with None for any that stay
    defaults: the sizes of the input
    hooks_dict: the table that holds the hook
    extra_dict: further tables that the hook is removed from
    tree: nested containers
    is_leaf: says whether a container is taken whole
    leaves: the values, in order
    treespec: the structure to rebuild
    rests: further trees of the same structure
    type_or_types_or_pred: which leaves are mapped
    pred: a test of one leaf
    cls: the class of container
    flatten_fn: takes a container apart
    unflatten_fn: puts a container together
  loggers:
    writer: the library's own function or class, which is wrapped
    init: the library's own function or class, which is wrapped
    watch: the library's own function or class, which is wrapped
    image: the library's own function or class, which is wrapped
  pointwise:
    scaled: the second operand, where a factor stands before it
    alpha: the factor of what is subtracted
    last: the last operand, where a factor stands first
    end: the values at weight 1
    weight: how far to go from the input to the end
    values: the result where the input is zero
    real: the real part
    imag: the imaginary part
    abs: the magnitude
    angle: the angle, in radians
  random:
    n: the number of elements
    p: the chance of success
    prob: the chance of success
    count: the number of trials
    low: the lower bound
    start: the lower bound
    to: the upper bound, which is excluded
    lambd: the rate
    median: the centre
    sigma: the half width
  reductions:
    n: how often the difference is taken
    prepend: values that go before the input
    append: values that go after the input
    y: the values to integrate
    x: the coordinates of the values
    dx: the spacing of the samples
    spacing: the spacing of the samples, or their coordinates
    edge_order: the order of the estimate at the ends
  runtime:
    benchmark: whether cuDNN times its algorithms
    benchmark_limit: the most algorithms that cuDNN tries
    deterministic: whether only repeatable algorithms are used
    allow_tf32: whether float32 may be computed as TF32
    fp32_precision: the precision in which float32 is computed
    depthwise_kernel: which kernel serves depthwise convolutions
    mode: whether to turn it on
    warn_only: whether a breach warns, in place of raising
    debug_mode: whether a breach is ignored, warns or raises
    num: the number of threads
    threshold: the number of elements from which a tensor is summarised
    edgeitems: the elements that are shown at each end
    linewidth: the characters in a line
    profile: a named set of these options
    sci_mode: whether exponents are used
    cache_enabled: whether cast weights are kept
    fwd: a Function's `forward`
    bwd: a Function's `backward`
    cast_inputs: the dtype to cast to
    target: a function or a module
    options: further settings
    optimize: deprecated, and without effect
    examples: inputs to run it on
    the_type: a type annotation
    type: a type annotation
    target_type: a type annotation
    the_value: any object
    value: any object
    x: any object
    obj: any object
    flat: the tensors' elements, joined
    check_nan: whether a NaN in a gradient raises
    devices: the devices whose streams are kept
    states: a state for each device
    inputs: the arguments of the call
    operands: the arguments of the call
    module_kwargs: the keyword arguments of the call
    cond: the condition
    pred: the condition
    message: the text of the error
    assert_msg: the text of the error
    log_dir: the folder of the events
    comment: what is added to the default folder's name
    purge_step: the step from which earlier events are hidden
    max_queue: the most events that wait to be written
    flush_secs: the seconds between writes
    filename_suffix: what is added to each file's name
    model_dir: the folder for downloads
    d: the folder for downloads
    map_location: the device on which tensors are put
    check_hash: whether the hash in the file's name is checked
    file_name: the file to write
    dst: the file to write
    weights_only: whether only tensors and plain values may be loaded
    hash_prefix: what the file's SHA-256 must start with
    true_fn: what runs if the condition holds
    false_fn: what runs if it does not
    a: the first operand
    b: the second operand
    t: the result if the condition holds
    f: the result if it does not
  safetensors:
    filename: the path of the file
    metadata: text to keep in the header
    backend: how the file is read
    data: the bytes of a file
    model: the module to work on
    force_contiguous: whether tensors with gaps are copied first
    strict: whether the keys must match exactly
    framework: the library whose tensors are returned
  sparse:
    indices: the coordinates of the entries
    values: the entries
    size: the shape of the result
    check_invariants: whether the indices are checked
    is_coalesced: whether the entries are in order, and once each
    crow_indices: where each row's entries start
    col_indices: the column of each entry
    beta: the factor of the input
    alpha: the factor of the product
  special:
    eps: how far from 0 and 1 the input is kept
    p: the number of dimensions
    n: the order
  tensor:
    obj: any object
    force: whether it is detached and moved to the host first
    ambiguity_check: whether an ambiguous order raises
    buffer: an object with the buffer protocol
    wrap: whether the diagonal starts again in a tall matrix
    callable: a function of the elements
    source: the tensor whose memory is taken
    size: the shape of the result
    the_template: the tensor whose shape is taken
  testing:
    allow_subclasses: whether related types may be compared
    check_device: whether the devices must be equal
    check_dtype: whether the dtypes must be equal
    check_layout: whether the layouts must be equal
    check_stride: whether the strides must be equal
    msg: the text of the error
    low: the lower bound
    high: the upper bound, which is excluded
    noncontiguous: whether the tensor has gaps in memory
    exclude_zero: whether zeros are replaced
  vision_kernels:
    lib_name: the name of the compiled library
    dets: the boxes
    scores: the score of each box
    iou_threshold: the overlap above which a box is dropped
    rois: the boxes, each with its image's index
    spatial_scale: the factor from the boxes' coordinates to the map's
    pooled_height: the height of the result
    pooled_width: the width of the result
    sampling_ratio: the samples along each side of a bin
    aligned: whether coordinates are shifted by half a pixel
    weight: the layer's weight
    bias: the layer's bias
    offset: the shift of each of the kernel's positions
    mask: a factor for each of the kernel's positions
    stride_h: the window's step along that axis
    stride_w: the window's step along that axis
    pad_h: the padding along that axis
    pad_w: the padding along that axis
    dilation_h: the spacing of the window's elements
    dilation_w: the spacing of the window's elements
    groups: the number of groups of channels
    offset_groups: the number of groups that have offsets of their own
    use_mask: whether the mask is used
    mode: the channels of the result
    apply_exif_orientation: whether the image is turned as its EXIF data says
    path: the path of the file
    filename: the path of the file
    data: the bytes of a file
    compression_level: from 0, the fastest, to 9
    quality: from 1, the smallest, to 100
  "*.Threshold *.threshold *.threshold_":
    threshold: elements up to this are replaced
    value: what replaces them
  "*.softmax *.log_softmax *.softmin":
    _stacklevel: internal to PyTorch's warnings
  distributed:
    group: the processes that take part
    async_op: whether the call returns a handle to wait on
    op: how the processes' values are combined
    src: the rank that sends
    group_src: the rank that sends
    dst: the rank that receives
    group_dst: the rank that receives
    backend: the library that carries the messages
    init_method: the address at which the processes meet
    world_size: the number of processes
    rank: this process's number
    ranks: the members of the new group
    timeout: how long to wait for the others
    tensor_list: one item for each process, or each that is sent
    object_list: one item for each process, or each that is sent
    nprocs: the number of processes to start
    join: whether to wait for them
    store: a key-value store through which ranks meet
    group_name: deprecated, and without effect
    pg_options: options of the backend
    device_id: the device of this process
    output_tensor: the tensor that receives the result
    output: the tensor that receives the result
    input_tensor: this rank's tensor
    obj: an object that can be pickled
    gather_list: tensors that receive each rank's part
    output_tensor_list: tensors that receive each rank's part
    scatter_list: one tensor for each rank
    input_list: one tensor for each rank
    input_tensor_list: one tensor for each rank
    output_split_sizes: the number of rows that come from each rank
    input_split_sizes: the number of rows that go to each rank
    object_gather_list: a list that receives each rank's object
    scatter_object_output_list: a list whose first item receives the object
    scatter_object_input_list: one object for each rank
    tag: a number that pairs a send with a receive
    wait_all_ranks: whether all late ranks are reported, or only the first
    group_rank: a rank within the group
    global_rank: a rank among all processes
    daemon: whether the process ends with its parent
    start_method: how processes are started
    method: how processes are started
    target: the function that the process runs
    name: the name of the process
    force: whether an earlier choice is replaced
  derivatives:
    args: the arguments of the call
    kwargs: the keyword arguments of the call
    inputs: the point at which the function is differentiated
    primals: the point at which the function is differentiated
    v: the vector that the derivative is multiplied by
    tangents: the vector that the derivative is multiplied by
    strict: whether an input that is not used raises an error
    vectorize: whether the rows are computed in one batch
    in_dims: the axis of each input that is mapped over
    out_dims: where that axis goes in each result
    strategy: forward or reverse mode
    outer_jacobian_strategy: forward or reverse mode
    chunk_size: how many rows are computed at once
    randomness: whether rows draw the same numbers, others, or may not draw
    parameter_and_buffer_dicts: the tensors to use in place of the module's, by name
    parameters_and_buffers: the tensors to use in place of the module's, by name
    tie_weights: whether tied weights are replaced together
    models: modules of one architecture
    eps: the step of the finite differences
    raise_exception: whether a failure raises, or returns False
    nondet_tol: how far two equal runs may differ
    check_undefined_grad: whether absent gradients are tried
    check_grad_dtypes: whether the gradients' dtypes are checked
    check_batched_grad: whether gradients are tried under vmap
    check_batched_forward_grad: whether gradients are tried under vmap
    check_forward_ad: whether forward mode is checked
    check_fwd_over_rev: whether forward mode is checked
    check_backward_ad: whether reverse mode is checked
    check_rev_over_rev: whether reverse mode is checked
    fast_mode: whether one random direction stands for all
    masked: whether a sparse tensor's absent elements are ignored
    grad_outputs: the gradients of the outputs
    gen_non_contig_grad_outputs: whether the random gradients have gaps in memory
  "*.Transformer *.TransformerEncoder *.TransformerDecoder *.MultiheadAttention *attention*":
    encoder_layer: the layer that is copied
    decoder_layer: the layer that is copied
    num_encoder_layers: the depth of the encoder
    num_decoder_layers: the depth of the decoder
    add_bias_kv: whether a learnt key and value are appended
    add_zero_attn: whether a key and a value of zeros are appended
    need_weights: whether the attention weights are returned
    key_padding_mask: the keys that are padding
    enable_gqa: whether several query heads share a key head
    enable_nested_tensor: whether PyTorch may skip padding
  "*.diag* *.diagonal*":
    offset: the diagonal, where 0 is the main one and more is above it
  "*.clamp *.clamp_min *.clamp_max *.histc":
    min: the lower bound
    max: the upper bound
  "*.narrow *.narrow_copy *.slice_scatter *.unfold *.unfold_copy":
    start: the first position
    end: the position after the last
    length: the number of positions
    size: the number of positions
    step: the distance between two
    dimension: the axis to work along
  "*.as_strided* *.set_":
    size: the size of each axis
    stride: the step in memory along each axis
  "*.uniform_ *.trunc_normal_":
    a: the lower bound
    b: the upper bound
  "*.kaiming_*":
    a: the negative slope of the activation that follows
  "*.constant_ *.fill *.fill_":
    val: the number to fill with
    value: the number to fill with
  "torch.add torch.sub *.index_add":
    alpha: the factor on the second operand
  "*.addcmul *.addcdiv":
    value: the factor on the product or quotient
  "*.scatter *.scatter_reduce *.index_reduce":
    reduce: how values at one place are combined
  "*.topk *.unique":
    sorted: whether the result is in order
  "*.stft *.istft":
    window: the weights on each frame
    win_length: their number
    center: whether each frame is centred on its time
    normalized: whether the result is divided by the root of the frame's length
    return_complex: whether the result is complex
    pad_mode: how the ends are extended
  "*.LocalResponseNorm *.local_response_norm":
    alpha: the factor on the mean of squares
    beta: the exponent of the divisor
    k: what is added before the power
  "*SmoothL1Loss *.smooth_l1_loss *HuberLoss *.huber_loss":
    beta: the error at which the loss turns from quadratic to linear
    delta: the error at which the loss turns from quadratic to linear
  "*CTCLoss *.ctc_loss":
    blank: the label that stands for none
    zero_infinity: whether an infinite loss counts as 0
    log_probs: the log-probabilities at each step
    targets: the labels
    input_lengths: the steps of each item
    target_lengths: the labels of each item
  "*TripletMargin* *.triplet_margin*":
    anchor: the item to compare
    positive: one that should be near it
    negative: one that should be far from it
    swap: whether the positive's distance to the negative counts if it is smaller
    distance_function: the measure of distance
  "*.from_pretrained":
    embeddings: the table, one row for each index
    freeze: whether the table is not trained
  "*.RNN *.RNNCell":
    nonlinearity: the activation, 'tanh' or 'relu'
  "torch.*_cell":
    w_ih: the weight on the input
    w_hh: the weight on the state
    b_ih: the bias of the input
    b_hh: the bias of the state
  "*.add_module *.register_buffer *.register_parameter *weight_norm *spectral_norm":
    name: the name of the attribute
  "*.Module.train":
    mode: True for training, and False for evaluation
  "torch.optim.[A-Z]*":
    centered: whether the variance is taken around the mean gradient
    rho: the weight of the old average
    lr_decay: how fast the rate falls with the steps
    initial_accumulator_value: the first sum of squares
    max_iter: the most iterations in one step
    history_size: the updates that are remembered
    line_search_fn: the search for a step's length
  "*.ReduceLROnPlateau":
    mode: whether the metric should fall ('min') or rise ('max')
    factor: what the rate is multiplied by
    threshold: the least change that counts
    cooldown: the epochs to wait after a cut
    min_lr: the lowest rate
    eps: the smallest cut that is made
  "*.CyclicLR *.OneCycleLR":
    max_lr: the rate at the peak
    base_lr: the rate at the trough
    cycle_momentum: whether momentum moves against the rate
    base_momentum: the momentum at the peak rate
    max_momentum: the momentum at the lowest rate
    total_steps: the length of the cycle
    pct_start: the share of it in which the rate rises
    div_factor: the peak rate over the first
    final_div_factor: the first rate over the last
    step_size_up: the steps in which the rate rises
    step_size_down: the steps in which it falls
    anneal_strategy: the curve, 'cos' or 'linear'
  "*.LinearLR *.CosineAnnealingWarmRestarts":
    start_factor: the first factor on the rate
    end_factor: the last factor on the rate
    T_0: the epochs before the first restart
    T_mult: how many times longer each later run is
  "torchvision.*":
    padding: what is added at the edges
    padding_mode: what the added pixels hold
    degrees: the range of the angle
    angle: the turn, in degrees
    center: the point to turn around
    translate: the shift
    shear: the slant, in degrees
    expand: whether the image grows to hold its corners
    ratio: the range of width over height
    max_size: the most that the longer side may be
    top: the first row
    left: the first column
    height: the number of rows
    width: the number of columns
    brightness: how far this may change
    contrast: how far this may change
    saturation: how far this may change
    hue: how far this may change
    sigma: the spread of the blur
    loader: the function that reads a file
    extensions: the endings of the files to take
    is_valid_file: a test of which files to take
    scores: the confidence of each box
    iou_threshold: the overlap above which the weaker box goes
    nrow: the images in each row
    value_range: the values that become black and white
  "torch.frombuffer":
    offset: the number of bytes to skip
  "*.tril_indices *.triu_indices":
    offset: how far above the main diagonal the boundary lies
  "torch.optim.RMSprop":
    alpha: the share of the old average
  "torch.optim.ASGD":
    alpha: the power by which the rate falls
  "*.sym_ite":
    b: the condition
  "*.set_float32_matmul_precision":
    precision: the precision in which float32 is computed
  "*.set_printoptions":
    precision: the number of decimals
  "*.ToDtype *.to_dtype":
    scale: whether values are mapped to the new dtype's range
  "*.RandomResizedCrop *.RandomErasing":
    scale: the range of the share of the area
