version: 2

_batch: &batch
  kind: layer
  sig: >-
    num_features, eps=1e-5, momentum=0.1, affine=True, track_running_stats=True, device=None,
    dtype=None, *, bias=True
  note:
    pytorch: PyTorch's momentum is the share of the new statistic
    mindspore: >-
      MindSpore's momentum is the share of the old one, and its layer keeps gamma, beta and the statistics as
      parameters with other names
  members:
    weight: parameter
    bias: parameter
    running_mean: tensor
    running_var: tensor
    num_batches_tracked: int_tensor
    num_features: int
    eps: float

torch.nn.BatchNorm1d:
  <<: *batch
  counterpart: nn.BatchNorm1d
  support: BatchNorm1d
  returns: features
  samples: [{init: "3", call: "f32(4,3)"}, {init: "3, 1e-3, None, False", call: "f32(2,3,7)"}]
  native:
    cases:
      - &batch_norm1d
        sig: num_features, eps=1e-5, *, affine=True, track_running_stats=True
        when: {num_features: positive_size, eps: float}
        to: nn.BatchNorm1d(num_features, eps=1e-5, momentum=0.9)
        then: .set_train()
        args: &learned
          affine: {only: ["True"], why: "MindSpore's `{api}` keeps gamma and beta in any case"}
          track_running_stats: {only: ["True"], why: "MindSpore's `{api}` keeps its statistics in any case"}
        note: MindSpore's `{api}` starts in evaluation mode, and has its own names for its weights
      - &with_momentum
        <<: *batch_norm1d
        sig: num_features, eps=1e-5, momentum=0.1, affine=True, track_running_stats=True
        when: {num_features: positive_size, eps: float, momentum: number}
        args: {<<: *learned, momentum: {value: 1.0 - $momentum, why: MindSpore's momentum is the share of the old value}}
    differs: &own_batch_norm
      empty: {why: An empty batch spoils MindSpore's statistics, shows: [values], routes: [native]}
    renames: &batch_names {weight: gamma, bias: beta, running_mean: moving_mean, running_var: moving_variance}
    support_if_used: &batch_uses [.momentum=, .eps=, .running_mean=, .running_var=, .num_batches_tracked, .affine,
      .track_running_stats, .reset_running_stats, .reset_parameters, "*.buffers", "*.named_buffers", "*.get_buffer",
      "*.half", torch.float16, torch.bfloat16, "*._buffers", "*._parameters", "*.get_parameter", torch.nn.modules.batchnorm._BatchNorm,
      torch.nn.modules.batchnorm._NormBase, torch.nn.SyncBatchNorm, torch.optim.swa_utils, torch.nn.utils.fusion,
      torch.nn.utils.fuse_conv_bn_eval, torch.func, torch.nn.LazyBatchNorm1d, torch.nn.LazyBatchNorm2d]
    isinstance: nn.BatchNorm1d
    samples:
      - {init: "3, affine=True, track_running_stats=True", call: "f32(2,3,5)"}
      - {init: "3, 1e-3, 0.4, True, True", call: "f32(4,3)"}
  ascend: {sig: "num_features, eps=1e-05, momentum=0.1, affine=True, track_running_stats=True", to: mint.nn.BatchNorm1d, then: .set_train(), isinstance: mint.nn.BatchNorm1d}

torch.nn.BatchNorm2d:
  <<: *batch
  counterpart: nn.BatchNorm2d
  support: BatchNorm2d
  returns: features
  samples:
    - {init: "3", call: "f32(2,3,5,6)"}
    - {init: "3, momentum=0.4, bias=False", call: "f32(2,3,5,6)"}
    - {init: "3, track_running_stats=False", call: "f32(2,3,5,6)"}
    - {init: "3, dtype=torch.float64", call: "f64(2,3,2,4)"}
  native:
    cases:
      - <<: *batch_norm1d
        to: nn.BatchNorm2d(num_features, eps=1e-5, momentum=0.9)
      - {<<: *with_momentum, to: "nn.BatchNorm2d(num_features, eps=1e-5, momentum=0.9)"}
    differs: *own_batch_norm
    renames: *batch_names
    support_if_used: *batch_uses
    isinstance: nn.BatchNorm2d
    samples:
      - {init: "3, affine=True, track_running_stats=True", call: "f32(2,3,5,6)"}
      - {init: "3, 1e-3, 0.4, True, True", call: "f32(4,3,2,2)"}
  ascend: {sig: "num_features, eps=1e-05, momentum=0.1, affine=True, track_running_stats=True", to: mint.nn.BatchNorm2d, then: .set_train(), isinstance: mint.nn.BatchNorm2d}

torch.nn.BatchNorm3d:
  <<: *batch
  counterpart: nn.BatchNorm3d
  support: BatchNorm3d
  returns: features
  samples: [{init: "2", call: "f32(2,2,4,5,6)"}]
  ascend: {sig: "num_features, eps=1e-05, momentum=0.1, affine=True, track_running_stats=True", to: mint.nn.BatchNorm3d, then: .set_train(), isinstance: mint.nn.BatchNorm3d}

torch.nn.SyncBatchNorm:
  <<: *batch
  sig: >-
    num_features, eps=1e-5, momentum=0.1, affine=True, track_running_stats=True,
    process_group=None, device=None, dtype=None, *, bias=True
  support: SyncBatchNorm
  counterpart: nn.SyncBatchNorm
  returns: features
  note: MindSpore's `{api}` has no CPU kernel
  samples:
    - {init: "3", call: "f32(2,3,4)"}
    - code: |
        net = nn.SyncBatchNorm.convert_sync_batchnorm(nn.Sequential(nn.BatchNorm1d(2)))
        result = net(torch.eye(2)), isinstance(net[0], nn.SyncBatchNorm)

torch.nn.modules.batchnorm._BatchNorm:
  <<: *batch
  support: BatchNormNd
  samples:
    - code: |
        base = torch.nn.modules.batchnorm._BatchNorm
        result = isinstance(nn.BatchNorm2d(3), base), base(3).training

torch.nn.modules.batchnorm._NormBase:
  <<: *batch
  support: NormBase
  samples:
    - code: |
        base = torch.nn.modules.batchnorm._NormBase
        result = isinstance(nn.InstanceNorm1d(3), base), base(3).training

_instance: &instance
  <<: *batch
  sig: >-
    num_features, eps=1e-5, momentum=0.1, affine=False, track_running_stats=False, device=None,
    dtype=None, *, bias=True
  note: MindSpore's `{api}` runs only on a GPU, and has other defaults and parameter names

torch.nn.InstanceNorm1d:
  <<: *instance
  support: InstanceNorm1d
  returns: features
  samples: [{init: "3", call: "f32(3,7)"}]

torch.nn.InstanceNorm2d:
  <<: *instance
  support: InstanceNorm2d
  returns: features
  samples:
    - {init: "3", call: "f32(2,3,5,6)"}
    - {init: "3, 1e-3, 0.3, True, True", call: "f32(2,3,5,6)"}
  native:
    sig: num_features, eps=1e-5, momentum=0.1, affine=False, track_running_stats=False
    when: {num_features: int, affine: ["True"]}
    to: mint.nn.GroupNorm(num_groups, num_channels, eps=1e-5, affine=True)
    args:
      num_features: {name: num_groups}
      num_channels: {value: $num_features, why: an instance norm is a group norm with a group for each channel}
      affine: {drop: true, why: MindSpore's group norm always has weights}
      momentum: {drop: true, why: there are no running statistics}
      track_running_stats: {only: ["False"], why: a group norm has no running statistics}
    note: MindSpore's instance norm runs only on a GPU; a group norm needs a batch axis
    isinstance: mint.nn.GroupNorm
    support_if_used: [torch.nn.GroupNorm, torch.nn.modules.instancenorm._InstanceNorm, .num_features, .running_mean,
      .track_running_stats, .reset_parameters, .weight=, .bias=]
    differs: {unbatched: {why: A group norm needs a batch axis, shows: [raises], routes: [native]}}
    samples: [{init: "3, 1e-3, 0.3, True, False", call: "f32(2,3,5,6)"}]

torch.nn.InstanceNorm3d:
  <<: *instance
  support: InstanceNorm3d
  returns: features
  samples: [{init: "2, affine=True", call: "f32(2,2,4,5,6)"}]

torch.nn.modules.instancenorm._InstanceNorm:
  <<: *instance
  support: InstanceNormNd
  samples:
    - code: |
        base = torch.nn.modules.instancenorm._InstanceNorm
        result = isinstance(nn.InstanceNorm2d(3), base), base(3).training

_lazy: &lazy
  <<: *batch
  sig: >-
    eps=1e-5, momentum=0.1, affine=True, track_running_stats=True, device=None, dtype=None, *,
    bias=True
  note: MindSpore has no lazy layers, so call the support layer once before loading weights into it

torch.nn.LazyBatchNorm1d:
  <<: *lazy
  support: LazyBatchNorm1d
  samples: [{code: "result = nn.LazyBatchNorm1d()(torch.eye(4).reshape(2, 2, 4))"}]

torch.nn.LazyBatchNorm2d:
  <<: *lazy
  support: LazyBatchNorm2d
  samples: [{code: "result = nn.LazyBatchNorm2d()(torch.eye(4).reshape(1, 2, 2, 4))"}]

torch.nn.LazyBatchNorm3d:
  <<: *lazy
  support: LazyBatchNorm3d
  samples: [{code: "result = nn.LazyBatchNorm3d()(torch.eye(4).reshape(1, 2, 2, 2, 2))"}]

torch.nn.LazyInstanceNorm1d:
  <<: *lazy
  support: LazyInstanceNorm1d
  samples: [{code: "result = nn.LazyInstanceNorm1d()(torch.eye(4).reshape(2, 2, 4))"}]

torch.nn.LazyInstanceNorm2d:
  <<: *lazy
  support: LazyInstanceNorm2d
  samples: [{code: "result = nn.LazyInstanceNorm2d()(torch.eye(4).reshape(1, 2, 2, 4))"}]

torch.nn.LazyInstanceNorm3d:
  <<: *lazy
  support: LazyInstanceNorm3d
  samples: [{code: "result = nn.LazyInstanceNorm3d()(torch.eye(4).reshape(1, 2, 2, 2, 2))"}]

torch.nn.LayerNorm:
  kind: layer
  sig: normalized_shape, eps=1e-5, elementwise_affine=True, bias=True, device=None, dtype=None
  support: LayerNorm
  counterpart: nn.LayerNorm
  returns: features
  note: MindSpore's `{api}` has another epsilon, normalises only the last axis by default, and keeps gamma and beta
  members: &affine {weight: parameter, bias: parameter, eps: float}
  samples:
    - {init: "4", call: "f32(2,3,4)"}
    - {init: "[3, 4], 1e-2, bias=False", call: "f32(2,3,4)"}
    - {init: "4, elementwise_affine=False", call: "f32(4)"}
  native:
    cases:
      - &layer_norm
        sig: normalized_shape, eps=1e-5, elementwise_affine=True
        when: {normalized_shape: int, eps: float}
        to: nn.LayerNorm(normalized_shape, begin_norm_axis=-1, begin_params_axis=-1, *, epsilon=1e-7)
        args:
          normalized_shape: {value: "($normalized_shape,)", why: MindSpore takes only a sequence}
          eps: &epsilon {name: epsilon, why: MindSpore's default epsilon is 1e-7}
          elementwise_affine: &weighted {only: ["True"], why: "MindSpore's `{api}` keeps gamma and beta in any case"}
      - <<: *layer_norm
        when: {normalized_shape: one_axis, eps: float}
        args: {eps: *epsilon, elementwise_affine: *weighted}
    isinstance: nn.LayerNorm
    renames: {weight: gamma, bias: beta, eps: epsilon}
    support_if_used: [.eps=, .normalized_shape, .elementwise_affine, .reset_parameters, "*._parameters", "*.get_parameter",
      torch.func, torch.nn.Transformer, torch.nn.TransformerEncoderLayer, torch.nn.TransformerDecoderLayer]
    samples:
      - {init: "4, 1e-3, True", call: "f32(2,4)"}
      - {init: "[4], 1e-2, True", call: "f32(2,3,4)"}
  ascend: {sig: "normalized_shape, eps=1e-05, elementwise_affine=True, bias=True", to: mint.nn.LayerNorm, isinstance: mint.nn.LayerNorm}

torch.nn.GroupNorm:
  kind: layer
  sig: num_groups, num_channels, eps=1e-5, affine=True, device=None, dtype=None, *, bias=True
  cases:
    - {sig: "num_groups, num_channels, eps=1e-5", when: {num_groups: int, num_channels: int}, to: mint.nn.GroupNorm}
  support: GroupNorm
  isinstance: mint.nn.GroupNorm
  look_alikes: {nn.GroupNorm: it names its weights gamma and beta}
  lacks: [reset_parameters(), weight=, bias=, (empty)]
  unless: [default_dtype]
  returns: features
  note: MindSpore's `{api}` takes no empty input, and only Python integers
  members: *affine
  differs:
    empty: {why: "MindSpore's layer takes no empty input, and is replaced only where one is seen", shows: [raises], routes: [native]}
  samples: [{init: "2, 6", call: "f32(2,6,3,4)"}, {init: "1, 4, 1e-2, False", call: "f32(3,4)"}]
  native:
    sig: num_groups, num_channels, eps=1e-5, affine=True
    when: {num_groups: int, num_channels: int, eps: float, affine: ["True"]}
    to: nn.GroupNorm
    isinstance: nn.GroupNorm
    renames: {weight: gamma, bias: beta}
    support_if_used: [.affine, "*._parameters", "*.get_parameter", torch.func]
  ascend: {sig: "num_groups, num_channels, eps=1e-05", to: mint.nn.GroupNorm}

torch.nn.RMSNorm:
  kind: layer
  sig: normalized_shape, eps=None, elementwise_affine=True, device=None, dtype=None
  support: RMSNorm
  returns: features
  note: MindSpore has no such kernel for CPU
  members: {weight: parameter}
  samples: [{init: "4", call: "f32(2,3,4)"}, {init: "(3, 4), 0.1, False", call: "f32(2,3,4)"}]

torch.nn.LocalResponseNorm:
  kind: layer
  aliases: [torch.nn.CrossMapLRN2d]
  sig: size, alpha=1e-4, beta=0.75, k=1.0
  support: LocalResponseNorm
  note: &lrn_note MindSpore's LRN takes a radius, and does not divide alpha by the size
  returns: float_tensor
  differs:
    empty: {why: "an empty input of integers comes back as it is, and is taken for floats", shows: [claim]}
  samples: [{init: "2, 0.5", call: "f32(2,5,3,2)"}]

# Functions

torch.nn.functional.batch_norm:
  sig: >-
    input, running_mean, running_var, weight=None, bias=None, training=False, momentum=0.1, eps=1e-5
  support: batch_norm
  counterpart: ops.batch_norm
  note: MindSpore's `{api}` needs all four vectors, and takes no float64 or 5-D input
  samples:
    - "f32(4,3,2), f32(3), pos(3), f32(3), f32(3)"
    - "f32(4,3), None, None, training=True"
  ascend: {to: mint.nn.functional.batch_norm}

torch.batch_norm:
  sig: input, weight, bias, running_mean, running_var, training, momentum, eps, cudnn_enabled
  to: ms_support.batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)
  args: &no_cudnn {cudnn_enabled: {drop: true, why: MindSpore picks its own kernel}}
  samples: ["f32(4,3,2), f32(3), None, None, None, True, 0.1, 1e-3, False"]

torch.nn.functional.instance_norm:
  sig: >-
    input, running_mean=None, running_var=None, weight=None, bias=None, use_input_stats=True,
    momentum=0.1, eps=1e-5
  support: instance_norm
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(2,3,5), weight=f32(3)", "f32(2,3,4,2), f32(3), pos(3), None, f32(3), False"]

torch.instance_norm:
  sig: input, weight, bias, running_mean, running_var, use_input_stats, momentum, eps, cudnn_enabled
  to: >-
    ms_support.instance_norm(input, running_mean, running_var, weight, bias, use_input_stats,
    momentum, eps)
  args: *no_cudnn
  samples: ["f32(2,3,5), f32(3), None, None, None, True, 0.1, 1e-3, False"]

torch.nn.functional.layer_norm:
  sig: input, normalized_shape, weight=None, bias=None, eps=1e-5
  support: layer_norm
  note: MindSpore's function has no CPU kernel
  samples: ["f32(2,3,4), (4,), f32(4), f32(4)", "f32(2,3,4), [3, 4], eps=0.1"]
  ascend: {to: mint.nn.functional.layer_norm}

torch.layer_norm:
  sig: input, normalized_shape, weight=None, bias=None, eps=1e-5, cudnn_enable=True
  to: ms_support.layer_norm(input, normalized_shape, weight=None, bias=None, eps=1e-5)
  args: {cudnn_enable: {drop: true, why: MindSpore picks its own kernel}}
  samples: ["f32(2,3,4), (4,), f32(4), None, 1e-3, False"]

torch.nn.functional.group_norm:
  sig: input, num_groups, weight=None, bias=None, eps=1e-5
  when: {input: float32&nonempty, weight: float32, bias: float32, eps: float}
  to: ops.group_norm
  support: group_norm
  unless: [second_order, autocast]
  note: MindSpore's `{api}` takes no NumPy integer
  samples: ["f32(2,6,5), 3, f32(6), f32(6)", "f32(2,4,3,2), 2, eps=0.1"]
  ascend: {to: mint.nn.functional.group_norm}

torch.group_norm:
  sig: input, num_groups, weight=None, bias=None, eps=1e-5, cudnn_enabled=True
  to: ms_support.group_norm(input, num_groups, weight=None, bias=None, eps=1e-5)
  args: *no_cudnn
  samples: ["f32(2,6,5), 3, f32(6), None, 1e-3, False"]

torch.nn.functional.rms_norm:
  aliases: [torch.rms_norm]
  sig: input, normalized_shape, weight=None, eps=None
  support: rms_norm
  note: MindSpore has no such kernel for CPU
  samples: ["f32(2,3,4), [4], f32(4)", "f32(2,3,4), (3, 4), eps=0.1"]

torch.nn.functional.local_response_norm:
  sig: input, size, alpha=1e-4, beta=0.75, k=1.0
  support: local_response_norm
  note: *lrn_note
  samples: ["f32(2,5,3), 3, 0.5, 0.6, 2.0"]

torch.nn.functional.normalize:
  sig: input, p=2.0, dim=1, eps=1e-12, out=None
  support: functional_normalize
  bounded: true
  note: MindSpore's `{api}` has no CPU kernel, and its norm has a NaN gradient at zero
  samples:
    - "f32(3,4)"
    - "f32(2,3,4), 1, (0, -1)"
    - "f32(3,4), p=float('inf'), dim=0"
    - "f32(3,4) * mask(3,1), 3, eps=0.5"
  ascend: {sig: "input, p=2.0, dim=1, eps=1e-12", to: mint.nn.functional.normalize}

torch.batch_norm_stats:
  aliases: [torch.batch_norm_elemt, torch.batch_norm_gather_stats, torch.batch_norm_gather_stats_with_counts,
    torch.batch_norm_backward_reduce, torch.batch_norm_backward_elemt]
  unsupported:
    why: The functions are the CUDA steps of a synchronised batch norm
    advice: use nn.SyncBatchNorm in place of the whole layer
