version: 1

_batch: &batch
  kind: layer
  sig: >-
    num_features, eps=1e-5, momentum=0.1, affine=True, track_running_stats=True, device=None,
    dtype=None, *, bias=True
  note: >-
    MindSpore's momentum is one minus PyTorch's, and it keeps gamma, beta and its statistics as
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

torch.nn.BatchNorm3d:
  <<: *batch
  counterpart: nn.BatchNorm3d
  support: BatchNorm3d
  returns: features
  samples: [{init: "2", call: "f32(2,2,4,5,6)"}]

torch.nn.SyncBatchNorm:
  <<: *batch
  sig: >-
    num_features, eps=1e-5, momentum=0.1, affine=True, track_running_stats=True,
    process_group=None, device=None, dtype=None, *, bias=True
  support: SyncBatchNorm
  counterpart: nn.SyncBatchNorm
  returns: features
  note: The converted program is one process, so the statistics are those of its own batch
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
  note: MindSpore's runs only on a GPU, and has other defaults and parameter names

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
  note: MindSpore has no lazy layers; call this one once before loading weights into it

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
  note: MindSpore's has another epsilon, normalises only the last axis by default, and keeps gamma and beta
  members: &affine {weight: parameter, bias: parameter, eps: float}
  samples:
    - {init: "4", call: "f32(2,3,4)"}
    - {init: "[3, 4], 1e-2, bias=False", call: "f32(2,3,4)"}
    - {init: "4, elementwise_affine=False", call: "f32(4)"}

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
  note: MindSpore's takes no empty input, and only Python integers
  members: *affine
  differs:
    empty: {why: "MindSpore's layer takes no empty input, and is replaced only where one is seen", shows: [raises], routes: [native]}
  samples: [{init: "2, 6", call: "f32(2,6,3,4)"}, {init: "1, 4, 1e-2, False", call: "f32(3,4)"}]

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
  note: MindSpore's needs all four vectors, and takes no float64 or 5-D input
  samples:
    - "f32(4,3,2), f32(3), pos(3), f32(3), f32(3)"
    - "f32(4,3), None, None, training=True"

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
  note: MindSpore has no such function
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

torch.layer_norm:
  sig: input, normalized_shape, weight=None, bias=None, eps=1e-5, cudnn_enable=True
  to: ms_support.layer_norm(input, normalized_shape, weight=None, bias=None, eps=1e-5)
  args: {cudnn_enable: {drop: true, why: MindSpore picks its own kernel}}
  samples: ["f32(2,3,4), (4,), f32(4), None, 1e-3, False"]

torch.nn.functional.group_norm:
  sig: input, num_groups, weight=None, bias=None, eps=1e-5
  when: {input: single&filled, weight: single, bias: single, eps: float}
  to: ops.group_norm
  support: group_norm
  unless: [second_order]
  note: The support function also takes NumPy integers
  samples: ["f32(2,6,5), 3, f32(6), f32(6)", "f32(2,4,3,2), 2, eps=0.1"]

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
  note: MindSpore's has no CPU kernel, and its norm has a NaN gradient at zero
  samples:
    - "f32(3,4)"
    - "f32(2,3,4), 1, (0, -1)"
    - "f32(3,4), p=float('inf'), dim=0"
    - "f32(3,4) * mask(3,1), 3, eps=0.5"

torch.batch_norm_stats:
  aliases: [torch.batch_norm_elemt, torch.batch_norm_gather_stats, torch.batch_norm_gather_stats_with_counts,
    torch.batch_norm_backward_reduce, torch.batch_norm_backward_elemt]
  unsupported: These are the CUDA steps of a synchronised batch norm; use nn.SyncBatchNorm in place of the whole layer
