version: 2

_max_layer: &max_layer
  kind: layer
  sig: kernel_size, stride=None, padding=0, dilation=1, return_indices=False, ceil_mode=False
  note:
    pytorch: PyTorch's stride is the window's size by default
    mindspore: the stride of MindSpore's `{api}` is 1, and it takes a padding only with pad_mode='pad'

_own_stride: &own_stride
  sig: kernel_size
  when: {kernel_size: int|tuple}
  args: {stride: {value: $kernel_size, why: MindSpore's stride is 1 by default}}

_strided: &strided
  sig: kernel_size, stride
  when: {kernel_size: int|tuple, stride: int|tuple}

_padded: &padded
  sig: kernel_size, stride, padding=0, *, ceil_mode=False
  when: {kernel_size: int|tuple, stride: int|tuple, padding: int, ceil_mode: bool}
  args: {pad_mode: {value: "'pad'", why: MindSpore takes a padding and ceil_mode only with this mode}}

torch.nn.MaxPool1d:
  <<: *max_layer
  support: MaxPool1d
  samples:
    - {init: "3, 2, 1", call: "f32(2,3,7)"}
    - {init: "2, dilation=2, return_indices=True", call: "f32(3,7)"}
  native:
    cases:
      - {<<: *own_stride, when: {kernel_size: int}, to: "nn.MaxPool1d(kernel_size=1, stride=1)"}
      - {<<: *strided, when: {kernel_size: int, stride: int}, to: "nn.MaxPool1d(kernel_size=1, stride=1)"}
    isinstance: nn.MaxPool1d
    support_if_used: &settings [.kernel_size, .stride, .padding, .ceil_mode]
    samples: [{init: "2", call: "f32(2,3,7)"}, {init: "3, 2", call: "f32(2,3,7)"}]

torch.nn.MaxPool2d:
  <<: *max_layer
  cases:
    - {<<: *own_stride, to: "nn.MaxPool2d(kernel_size=1, stride=1)"}
    - {<<: *strided, to: "nn.MaxPool2d(kernel_size=1, stride=1)"}
    - <<: *padded
      to: nn.MaxPool2d(kernel_size=1, stride=1, pad_mode='valid', padding=0, *, ceil_mode=False)
  support: MaxPool2d
  bounded: true
  lacks: [padding, ceil_mode, kernel_size=, stride=, (empty)]
  differs:
    int: &maxpool2d_int {why: MindSpore's layer takes only floats, shows: [raises], routes: [native]}
    nan: &maxpool2d_nan {why: MindSpore's kernel passes over NaN, shows: [values], routes: [native]}
    empty: &maxpool2d_empty {why: "MindSpore's layer takes no empty input, and is replaced only where one is seen", shows: [raises], routes: [native]}
  samples:
    - {init: "2", call: "f32(2,3,5,6)"}
    - {init: "(3, 2), 1", call: "f32(3,5,6)"}
    - {init: "3, 2, 1, ceil_mode=True", call: "f32(2,3,5,6)"}
    - {init: "[2, 3], None, (1, 0), 2, True", call: "f32(2,3,5,6)"}
  ascend: {sig: "kernel_size, stride=None, padding=0, dilation=1, *, ceil_mode=False", to: mint.nn.MaxPool2d, isinstance: mint.nn.MaxPool2d}

torch.nn.MaxPool3d:
  <<: *max_layer
  support: MaxPool3d
  samples:
    - {init: "2", call: "f32(2,2,4,5,6)"}
    - {init: "(1, 3, 2), 2, (0, 1, 1), ceil_mode=True", call: "f32(2,4,5,6)"}
  native:
    cases:
      - {<<: *own_stride, when: {kernel_size: int|tuple}, to: "nn.MaxPool3d(kernel_size=1, stride=1)"}
      - {<<: *strided, when: {kernel_size: int|tuple, stride: int|tuple}, to: "nn.MaxPool3d(kernel_size=1, stride=1)"}
    isinstance: nn.MaxPool3d
    support_if_used: *settings
    samples: [{init: "2", call: "f32(2,2,4,5,6)"}, {init: "3, 2", call: "f32(2,2,4,5,6)"}]

_avg_layer: &avg_layer
  <<: *max_layer
  sig: >-
    kernel_size, stride=None, padding=0, ceil_mode=False, count_include_pad=True,
    divisor_override=None

torch.nn.AvgPool1d:
  <<: *avg_layer
  sig: kernel_size, stride=None, padding=0, ceil_mode=False, count_include_pad=True
  support: AvgPool1d
  samples: [{init: "3, 2, 1, True, False", call: "f32(2,3,7)"}]
  native:
    cases:
      - {<<: *own_stride, when: {kernel_size: int}, to: "nn.AvgPool1d(kernel_size=1, stride=1)"}
      - {<<: *strided, when: {kernel_size: int, stride: int}, to: "nn.AvgPool1d(kernel_size=1, stride=1)"}
    isinstance: nn.AvgPool1d
    support_if_used: *settings
    samples: [{init: "2", call: "f32(2,3,7)"}, {init: "3, 2", call: "f32(2,3,7)"}]
  ascend: {to: mint.nn.AvgPool1d, isinstance: mint.nn.AvgPool1d}

torch.nn.AvgPool2d:
  <<: *avg_layer
  cases:
    - {<<: *own_stride, to: "nn.AvgPool2d(kernel_size=1, stride=1)"}
    - {<<: *strided, to: "nn.AvgPool2d(kernel_size=1, stride=1)"}
    - <<: *padded
      to: nn.AvgPool2d(kernel_size=1, stride=1, pad_mode='valid', padding=0, *, ceil_mode=False)
  support: AvgPool2d
  bounded: true
  lacks: [padding, ceil_mode, kernel_size=, stride=, (empty)]
  differs:
    int: *maxpool2d_int
    empty: *maxpool2d_empty
  samples:
    - {init: "2", call: "f32(2,3,5,6)"}
    - {init: "(3, 2), 1", call: "f32(3,5,6)"}
    - {init: "3, 2, 1, ceil_mode=True", call: "f32(2,3,5,6)"}
    - {init: "3, 2, (1, 0), True, False, 5", call: "f32(2,3,5,6)"}
  ascend: {to: mint.nn.AvgPool2d, isinstance: mint.nn.AvgPool2d}

torch.nn.AvgPool3d:
  <<: *avg_layer
  support: AvgPool3d
  samples: [{init: "(2, 3, 2), 2, 1, count_include_pad=False", call: "f32(2,2,4,5,6)"}]
  native:
    cases:
      - {<<: *own_stride, when: {kernel_size: int|tuple}, to: "nn.AvgPool3d(kernel_size=1, stride=1)"}
      - {<<: *strided, when: {kernel_size: int|tuple, stride: int|tuple}, to: "nn.AvgPool3d(kernel_size=1, stride=1)"}
    isinstance: nn.AvgPool3d
    support_if_used: *settings
    samples: [{init: "2", call: "f32(2,2,4,5,6)"}, {init: "3, 2", call: "f32(2,2,4,5,6)"}]
  ascend: {to: mint.nn.AvgPool3d, isinstance: mint.nn.AvgPool3d}

_lp_layer: &lp_layer
  kind: layer
  sig: norm_type, kernel_size, stride=None, ceil_mode=False
  note: &lp_note MindSpore has power pooling only for batches, over one or two axes

torch.nn.LPPool1d:
  <<: *lp_layer
  support: LPPool1d
  returns: float_tensor
  samples: [{init: "2, 3, 2", call: "f32(2,3,7)"}]

torch.nn.LPPool2d:
  <<: *lp_layer
  support: LPPool2d
  returns: float_tensor
  samples: [{init: "2, 3, 2", call: "f32(2,3,5,6)"}]

torch.nn.LPPool3d:
  <<: *lp_layer
  support: LPPool3d
  returns: float_tensor
  samples: [{init: "2, 3, 2", call: "f32(2,2,4,5,6)"}]

_adaptive_avg_layer: &adaptive_avg_layer
  kind: layer
  sig: output_size
  note: &adaptive_note >-
    MindSpore's `{api}` takes no list of sizes, and over one axis needs a length that the size divides

_adaptive_max_layer: &adaptive_max_layer
  <<: *adaptive_avg_layer
  sig: output_size, return_indices=False

torch.nn.AdaptiveAvgPool1d:
  <<: *adaptive_avg_layer
  support: AdaptiveAvgPool1d
  bounded: true
  samples: [{init: "3", call: "f32(2,3,7)"}, {init: "1", call: "f32(3,7)"}]
  ascend: {to: mint.nn.AdaptiveAvgPool1d, isinstance: mint.nn.AdaptiveAvgPool1d}

torch.nn.AdaptiveAvgPool2d:
  <<: *adaptive_avg_layer
  cases:
    - sig: output_size
      when: {output_size: int|tuple}
      to: nn.AdaptiveAvgPool2d
  support: AdaptiveAvgPool2d
  bounded: true
  lacks: [output_size, (empty)]
  differs: {empty: *maxpool2d_empty}
  samples: [{init: "(None, 4)", call: "f32(2,3,5,6)"}, {init: "1", call: "f32(3,5,6)"}]
  ascend: {to: mint.nn.AdaptiveAvgPool2d, isinstance: mint.nn.AdaptiveAvgPool2d}

torch.nn.AdaptiveAvgPool3d:
  <<: *adaptive_avg_layer
  support: AdaptiveAvgPool3d
  bounded: true
  samples: [{init: "(3, None, 4)", call: "f32(2,2,4,5,6)"}, {init: "1", call: "f32(2,4,5,6)"}]
  native:
    when: {output_size: int|tuple}
    to: nn.AdaptiveAvgPool3d
    isinstance: nn.AdaptiveAvgPool3d
    support_if_used: [.output_size]
  ascend: {to: mint.nn.AdaptiveAvgPool3d, isinstance: mint.nn.AdaptiveAvgPool3d}

torch.nn.AdaptiveMaxPool1d:
  <<: *adaptive_max_layer
  support: AdaptiveMaxPool1d
  samples: [{init: "3", call: "f32(2,3,7)"}, {init: "2, True", call: "f32(3,7)"}]
  ascend: {sig: "output_size", to: mint.nn.AdaptiveMaxPool1d, isinstance: mint.nn.AdaptiveMaxPool1d}

torch.nn.AdaptiveMaxPool2d:
  <<: *adaptive_max_layer
  cases:
    - sig: output_size
      when: {output_size: int|tuple}
      to: nn.AdaptiveMaxPool2d
  support: AdaptiveMaxPool2d
  lacks: [output_size]
  differs: {nan: *maxpool2d_nan}
  bounded: true
  samples: [{init: "(None, 4)", call: "f32(2,3,5,6)"}, {init: "2, True", call: "f32(3,5,6)"}]
  ascend: {sig: "output_size", to: mint.nn.AdaptiveMaxPool2d, isinstance: mint.nn.AdaptiveMaxPool2d}

torch.nn.AdaptiveMaxPool3d:
  <<: *adaptive_max_layer
  support: AdaptiveMaxPool3d
  samples: [{init: "(3, None, 4)", call: "f32(2,2,4,5,6)"}, {init: "2, True", call: "f32(2,4,5,6)"}]

_unpool_layer: &unpool_layer
  kind: layer
  sig: kernel_size, stride=None, padding=0
  note: &unpool_note MindSpore's unpooling takes no output size without its batch and channel axes

torch.nn.MaxUnpool1d:
  <<: *unpool_layer
  support: MaxUnpool1d
  samples: [{init: "2", call: "f32(2,3,4), i64(2,3,4, high=8)"}]

torch.nn.MaxUnpool2d:
  <<: *unpool_layer
  support: MaxUnpool2d
  samples: [{init: "2", call: "f32(1,2,2,3), i64(1,2,2,3, high=24)"}]
  ascend: {to: mint.nn.MaxUnpool2d, isinstance: mint.nn.MaxUnpool2d}

torch.nn.MaxUnpool3d:
  <<: *unpool_layer
  support: MaxUnpool3d
  samples: [{init: "2", call: "f32(2,1,2,2), i64(2,1,2,2, high=32)"}]

_fractional_layer: &fractional_layer
  kind: layer
  sig: kernel_size, output_size=None, output_ratio=None, return_indices=False, _random_samples=None
  note: &fractional_note The windows are drawn from the support package's random stream

torch.nn.FractionalMaxPool2d:
  <<: *fractional_layer
  support: FractionalMaxPool2d
  samples: [{init: "3, 2", call: "f32(2,3,5,6)"}]

torch.nn.FractionalMaxPool3d:
  <<: *fractional_layer
  support: FractionalMaxPool3d
  samples: [{init: "2, 2", call: "f32(2,2,4,5,6)"}]

_base_class: &base_class
  kind: layer
  note: MindSpore has no public base class for these layers

torch.nn.modules.pooling._MaxPoolNd:
  <<: *base_class
  support: MaxPoolNd
  samples:
    - code: |
        base = torch.nn.modules.pooling._MaxPoolNd
        result = isinstance(nn.MaxPool2d(2), base), base(2).training

torch.nn.modules.pooling._AvgPoolNd:
  <<: *base_class
  support: AvgPoolNd
  samples:
    - code: |
        base = torch.nn.modules.pooling._AvgPoolNd
        result = isinstance(nn.AvgPool2d(2), base), base().training

torch.nn.modules.pooling._AdaptiveAvgPoolNd:
  <<: *base_class
  support: AdaptiveAvgPoolNd
  samples:
    - code: |
        base = torch.nn.modules.pooling._AdaptiveAvgPoolNd
        result = isinstance(nn.AdaptiveAvgPool1d(2), base), base(2).training

torch.nn.modules.pooling._AdaptiveMaxPoolNd:
  <<: *base_class
  support: AdaptiveMaxPoolNd
  samples:
    - code: |
        base = torch.nn.modules.pooling._AdaptiveMaxPoolNd
        result = isinstance(nn.AdaptiveMaxPool1d(2), base), base(2).training

# Functions

_max: &max
  sig: input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
  note: MindSpore's `{api}` orders its arguments differently, and on CPU is many times slower than the layer

_max_and_indices: &max_and_indices
  <<: *max
  returns: [tensor, int_tensor]

torch.nn.functional.max_pool1d:
  <<: *max
  aliases: [torch.max_pool1d]
  support: max_pool1d
  samples: ["f32(2,3,7), 2", "f32(3,7), 3, 2, 1, 1, True, True"]

torch.nn.functional.max_pool1d_with_indices:
  <<: *max_and_indices
  aliases: [torch.max_pool1d_with_indices]
  support: max_pool1d_with_indices
  samples: ["f32(2,3,7), 2, dilation=2"]

torch.nn.functional.max_pool2d:
  <<: *max
  aliases: [torch.max_pool2d]
  look_alikes: {ops.max_pool2d: it takes return_indices before ceil_mode}
  cases:
    - sig: input, kernel_size, stride=None
      when: {input: float32&nonempty, kernel_size: int, stride: int|none}
      to: ms_support.plain_max_pool2d
  support: max_pool2d
  unless: [second_order, default_dtype]
  samples: ["f32(2,3,5,6), 2", "f32(3,5,6), 3, 1", "f32(3,5,6), 3, 2, 1, 1, True, True"]
  native:
    sig: input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False
    when: {input: float32&nonempty, kernel_size: "int|tuple?", stride: "none|int|tuple?", padding: "int|tuple?"}
    to: ops.max_pool2d(x, kernel_size, stride=None, padding=0, dilation=1, return_indices=False, ceil_mode=False)
    args: {input: {name: x}}
    differs: {nan: *maxpool2d_nan, unbatched: &needs_batch {why: "MindSpore's `{api}` needs a batch axis", shows: [raises], routes: [native]}}
    samples: ["input=f32(2,3,5,6), kernel_size=3, stride=2, padding=1, ceil_mode=True"]
  ascend: {sig: "input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False", to: mint.nn.functional.max_pool2d}

torch.nn.functional.max_pool2d_with_indices:
  <<: *max_and_indices
  support: max_pool2d_with_indices
  samples: ["f32(2,3,5,6), 2, dilation=2", "f32(2,3,5,6), 2, 2, 0, 1, False, False"]

torch.nn.functional.max_pool3d:
  <<: *max
  aliases: [torch.max_pool3d]
  support: max_pool3d
  samples: ["f32(2,2,4,5,6), 2", "f32(2,4,5,6), 3, 2, 1, 1, True, True"]

torch.nn.functional.max_pool3d_with_indices:
  <<: *max_and_indices
  support: max_pool3d_with_indices
  samples: ["f32(2,2,4,5,6), 2, dilation=2"]

_avg: &avg
  sig: >-
    input, kernel_size, stride=None, padding=0, ceil_mode=False, count_include_pad=True,
    divisor_override=None
  note:
    pytorch: PyTorch's stride is the window's size by default
    mindspore: the stride of MindSpore's `{api}` is 1, and it takes no unbatched input

torch.nn.functional.avg_pool1d:
  <<: *avg
  aliases: [torch.avg_pool1d]
  sig: input, kernel_size, stride=None, padding=0, ceil_mode=False, count_include_pad=True
  support: avg_pool1d
  samples: ["f32(2,3,7), 2", "f32(3,7), 3, 2, 1, True, False"]
  ascend: {to: mint.nn.functional.avg_pool1d}

torch.nn.functional.avg_pool2d:
  <<: *avg
  cases:
    - sig: input, kernel_size
      when: {input: float32&nonempty, kernel_size: int|tuple}
      to: ops.avg_pool2d(input_x, kernel_size=1, stride=1)
      args:
        input: {name: input_x}
        stride: {value: $kernel_size, why: MindSpore's stride is 1 by default}
    - sig: input, kernel_size, stride
      when: {input: float32&nonempty, kernel_size: int|tuple, stride: int|tuple}
      to: ops.avg_pool2d(input_x, kernel_size=1, stride=1)
      args: {input: {name: input_x}}
  unless: [second_order]
  differs: {unbatched: {why: "MindSpore's `{api}` needs a batch axis", shows: [raises], routes: [native]}}
  support: avg_pool2d
  samples:
    - "f32(2,3,5,6), 2"
    - "f32(2,3,5,6), (3, 2), stride=2"
    - "f32(3,5,6), 3, 2, 1, True, False, None"
    - "f32(2,3,5,6), 3, divisor_override=2"
  native:
    cases:
      - &average
        sig: input, kernel_size, *, padding=0
        when: {input: float32&nonempty, kernel_size: "int|tuple?", padding: "int?"}
        to: ops.avg_pool2d(input_x, kernel_size=1, stride=1, padding=0, ceil_mode=False, count_include_pad=True)
        args: {input: {name: input_x}, stride: {value: $kernel_size, why: MindSpore's stride is 1 by default}}
      - <<: *average
        sig: input, kernel_size, stride, padding=0, ceil_mode=False, count_include_pad=True
        when: {input: float32&nonempty, kernel_size: "int|tuple?", stride: "int|tuple?", padding: "int?"}
        args: {input: {name: input_x}}
    samples: ["f32(2,3,5,6), 3, 2, 1, True, False"]
  ascend: {to: mint.nn.functional.avg_pool2d}

torch.nn.functional.avg_pool3d:
  <<: *avg
  support: avg_pool3d
  samples:
    - "f32(2,2,4,5,6), 2"
    - "f32(2,4,5,6), 3, 2, 1, True, False"
    - "f32(2,2,4,5,6), 3, divisor_override=2"
  ascend: {to: mint.nn.functional.avg_pool3d}

_lp: &lp
  sig: input, norm_type, kernel_size, stride=None, ceil_mode=False
  note: *lp_note

torch.nn.functional.lp_pool1d:
  <<: *lp
  support: lp_pool1d
  returns: float_tensor
  samples: ["f32(2,3,7), 2, 2, ceil_mode=True"]

torch.nn.functional.lp_pool2d:
  <<: *lp
  support: lp_pool2d
  returns: float_tensor
  samples: ["f32(2,3,5,6), 2, 2, ceil_mode=True"]

torch.nn.functional.lp_pool3d:
  <<: *lp
  support: lp_pool3d
  returns: float_tensor
  samples: ["f32(2,2,4,5,6), 2, 2, ceil_mode=True"]

_adaptive_avg: &adaptive_avg
  sig: input, output_size
  note: *adaptive_note

torch.nn.functional.adaptive_avg_pool1d:
  <<: *adaptive_avg
  aliases: [torch.adaptive_avg_pool1d]
  support: adaptive_avg_pool1d
  samples: ["f32(2,3,7), 3", "f32(3,7), 1"]
  ascend: {to: mint.nn.functional.adaptive_avg_pool1d}

torch.nn.functional.adaptive_avg_pool2d:
  <<: *adaptive_avg
  when: {input: float32&nonempty, output_size: int|tuple}
  to: ops.adaptive_avg_pool2d
  support: adaptive_avg_pool2d
  unless: [second_order]
  samples: ["f32(2,3,5,6), (None, 4)", "f32(3,5,6), 1"]
  native:
    when: {input: float32&nonempty, output_size: "int|tuple?"}
    to: ops.adaptive_avg_pool2d
  ascend: {to: mint.nn.functional.adaptive_avg_pool2d}

torch.nn.functional.adaptive_avg_pool3d:
  <<: *adaptive_avg
  support: adaptive_avg_pool3d
  samples: ["f32(2,2,4,5,6), (3, None, 4)", "f32(2,4,5,6), 1"]
  ascend: {to: mint.nn.functional.adaptive_avg_pool3d}

_adaptive_max: &adaptive_max
  sig: input, output_size, return_indices=False
  note: *adaptive_note

_adaptive_max_and_indices: &adaptive_max_and_indices
  <<: *adaptive_max
  returns: [tensor, int_tensor]

torch.nn.functional.adaptive_max_pool1d:
  <<: *adaptive_max
  support: adaptive_max_pool1d
  samples: ["f32(2,3,7), 3", "f32(3,7), 2, True"]
  ascend: {sig: "input, output_size", to: mint.nn.functional.adaptive_max_pool1d}

torch.nn.functional.adaptive_max_pool1d_with_indices:
  <<: *adaptive_max_and_indices
  aliases: [torch.adaptive_max_pool1d]
  support: adaptive_max_pool1d_with_indices
  samples: ["f32(2,3,7), 3"]

torch.nn.functional.adaptive_max_pool2d:
  <<: *adaptive_max
  support: adaptive_max_pool2d
  samples: ["f32(2,3,5,6), (None, 4)", "f32(3,5,6), 2, True"]
  ascend: {sig: "input, output_size", to: mint.nn.functional.adaptive_max_pool2d}

torch.nn.functional.adaptive_max_pool2d_with_indices:
  <<: *adaptive_max_and_indices
  support: adaptive_max_pool2d_with_indices
  samples: ["f32(2,3,5,6), 3"]

torch.nn.functional.adaptive_max_pool3d:
  <<: *adaptive_max
  support: adaptive_max_pool3d
  samples: ["f32(2,2,4,5,6), (3, None, 4)", "f32(2,4,5,6), 2, True"]

torch.nn.functional.adaptive_max_pool3d_with_indices:
  <<: *adaptive_max_and_indices
  support: adaptive_max_pool3d_with_indices
  samples: ["f32(2,2,4,5,6), 3"]

_unpool: &unpool
  sig: input, indices, kernel_size, stride=None, padding=0, output_size=None
  note: *unpool_note

torch.nn.functional.max_unpool1d:
  <<: *unpool
  support: max_unpool1d
  samples: ["f32(2,3,4), i64(2,3,4, high=8), 2"]

torch.nn.functional.max_unpool2d:
  <<: *unpool
  support: max_unpool2d
  samples: ["f32(1,2,2,3), i64(1,2,2,3, high=24), 2, output_size=(5, 6)"]
  ascend: {to: mint.nn.functional.max_unpool2d}

torch.nn.functional.max_unpool3d:
  <<: *unpool
  support: max_unpool3d
  samples: ["f32(2,1,2,2), i64(2,1,2,2, high=32), 2"]

_fractional: &fractional
  sig: >-
    input, kernel_size, output_size=None, output_ratio=None, return_indices=False,
    _random_samples=None
  note: *fractional_note

torch.nn.functional.fractional_max_pool2d:
  <<: *fractional
  support: fractional_max_pool2d
  samples: ["f32(2,3,5,6), 2, output_ratio=(0.4, 0.4)"]

torch.nn.functional.fractional_max_pool2d_with_indices:
  <<: *fractional
  support: fractional_max_pool2d_with_indices
  returns: [tensor, int_tensor]
  samples: ["f32(2,3,5,6), 3, 2"]

torch.nn.functional.fractional_max_pool3d:
  <<: *fractional
  support: fractional_max_pool3d
  samples: ["f32(2,2,4,5,6), 2, output_ratio=0.4"]

torch.nn.functional.fractional_max_pool3d_with_indices:
  <<: *fractional
  support: fractional_max_pool3d_with_indices
  returns: [tensor, int_tensor]
  samples: ["f32(2,2,4,5,6), 2, 2"]
