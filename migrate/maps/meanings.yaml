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
  autograd:
    create_graph: whether the gradient can itself be differentiated
    retain_graph: whether the graph stays for another pass
    gradient: the gradient that comes into this tensor
    outputs: what is differentiated
    grad_outputs: the gradients that come into the outputs
    allow_unused: whether an unused input gets None, and not an error
  checkpoints:
    obj: what is saved
    f: a path or an open file
    map_location: the device to load to
    weights_only: whether only tensors and plain values are rebuilt
  convolution:
    in_channels: the channels of the input
    out_channels: the channels of the result
    stride: the step of the window
    padding: what is added at both ends of each spatial axis
    groups: how many independent groups the channels form
    padding_mode: what the border is filled with
    weight: the filters
    bias: the additive term; on a layer, whether it has one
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
  indexing:
    index: the positions to read or write
    src: the values that are written
    source: the values that are written
    mask: True at the elements that are meant
    value: the value that is written
  init:
    tensor: the tensor that is filled
    gain: a factor on the spread of the values
    nonlinearity: the activation that the gain is chosen for
    mode: "'fan_in' keeps the variance of activations, 'fan_out' that of gradients"
  linalg:
    A: a matrix, or a batch of them
    upper: whether the triangular matrix is the upper one
    hermitian: whether the matrix is taken to equal its conjugate transpose
    check_errors: whether a failure raises
  linear:
    in_features: the width of the input
    out_features: the width of the result
    weight: the weights, with the result's axis first
    bias: the additive term; on a layer, whether it has one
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
  modules:
    self: the module
    recurse: whether submodules count too
    state_dict: the weights and buffers, by name
    strict: whether a missing or extra key is an error
    persistent: whether the buffer is in the state_dict
  nn_utils:
    module: the module that is changed
    max_norm: the greatest norm that the gradients keep
    norm_type: the order of the norm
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
  norms:
    p: the order of the norm
    ord: the order of the norm
    eps: a small number that keeps the result finite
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
  products:
    alpha: the factor of the product
    beta: the factor of the tensor that is added
    equation: the subscripts of the operands and of the result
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
  resampling:
    size: the spatial size of the result
    scale_factor: the factor on each spatial size
    mode: how values between samples are found
    grid: where to sample, from -1 to 1
    padding_mode: what lies outside the input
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
  sorting:
    descending: whether the greatest comes first
    largest: whether the greatest are taken, and not the least
    stable: whether equal elements keep their order
    k: how many, or which in order
    q: the quantiles, from 0 to 1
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
  derivatives:
    inputs: the point at which the function is differentiated
    primals: the point at which the function is differentiated
    v: the vector that the derivative is multiplied by
    tangents: the vector that the derivative is multiplied by
    strict: whether an input that is not used raises an error
    vectorize: whether the rows are computed in one batch
    in_dims: the axis of each input that is mapped over
    out_dims: where that axis goes in each result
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
