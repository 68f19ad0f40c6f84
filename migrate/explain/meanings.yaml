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

of:
  activations:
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
