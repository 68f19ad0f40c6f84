version: 2

_layer: &layer
  kind: layer
  members:
    weight: parameter
    bias: parameter
    in_channels: int
    out_channels: int
    groups: int
    "_conv_forward()": tensor

_conv: &conv
  <<: *layer
  sig: >-
    in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True,
    padding_mode='zeros', device=None, dtype=None
  note:
    - >-
      MindSpore's `{api}` pads to the same size and has no bias by default, and takes no float64, unbatched input or
      NumPy integer
    - {given: [padding_mode], mindspore: "MindSpore's `{api}` takes no padding mode"}

_transposed: &transposed
  <<: *layer
  sig: >-
    in_channels, out_channels, kernel_size, stride=1, padding=0, output_padding=0, groups=1,
    bias=True, dilation=1, padding_mode='zeros', device=None, dtype=None
  note: MindSpore's `{api}` has other defaults, fills its output padding with zeros, and takes no output size

_rules: &rules
  pad_mode: {value: "'pad'", why: MindSpore pads to the same size by default}
  groups: {name: group}
  bias: {name: has_bias, why: "MindSpore's `{api}` has no bias by default"}

_native: &native
  sig: in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True
  when: &plain {kernel_size: int|tuple, stride: int|tuple, padding: int, dilation: int|tuple, bias: bool}
  to: >-
    nn.Conv2d(in_channels, out_channels, kernel_size, stride=1, pad_mode='same', padding=0,
    dilation=1, group=1, has_bias=False)
  args: *rules

_pairs: &pairs
  when: {<<: *plain, padding: pair}
  args:
    <<: *rules
    padding:
      why: MindSpore takes the padding of each of the four sides
      value: ($padding[0], $padding[0], $padding[1], $padding[1])

torch.nn.Conv1d:
  <<: *conv
  support: Conv1d
  counterpart: nn.Conv1d
  returns: features
  note: MindSpore's `{api}` keeps its weight with four axes, so PyTorch's weights would not load into it
  samples:
    - {init: "4, 6, 3, 2, 1, groups=2", call: "f32(2,4,7)"}
    - {init: "2, 3, 4, padding='same', bias=False, padding_mode='circular'", call: "f32(2,5)"}
  native:
    sig: in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True
    when: {kernel_size: int, stride: int, padding: int, dilation: int, bias: bool}
    to: >-
      nn.Conv1d(in_channels, out_channels, kernel_size, stride=1, pad_mode='same', padding=0,
      dilation=1, group=1, has_bias=False)
    args: *rules
    isinstance: nn.Conv1d
    renames: &reshaped {weight: weight}  # with a further axis
    support_if_used: &one_axis [.weight, .bias=, .kernel_size, .stride, .padding, .dilation, .groups, .reset_parameters,
      torch.nn.modules.conv._ConvNd, torch.nn.utils.weight_norm, torch.nn.utils.spectral_norm, torch.nn.utils.parametrize,
      torch.nn.utils.parametrizations]
    differs: {unbatched: &needs_batch {why: MindSpore's layer needs a batch axis, shows: [raises], routes: [native]}}
    samples: [{init: "4, 6, 3, bias=False", call: "f32(2,4,7)"}]
  ascend: {sig: "in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True, padding_mode='zeros'", to: mint.nn.Conv1d, isinstance: mint.nn.Conv1d}

torch.nn.Conv2d:
  <<: *conv
  cases: [*native, {<<: [*pairs, *native]}]
  support: Conv2d
  returns: features
  unless: [default_dtype]
  lacks: &lacks [padding, groups, padding_mode, output_padding, transposed, stride=, dilation=, weight=, bias=, reset_parameters(), _conv_forward(), (empty)]
  differs:
    unbatched: &conv2d_unbatched {why: "MindSpore's layer needs a batch axis, and the support layer does not", shows: [raises], routes: [native]}
  samples:
    - {init: "4, 12, 3", call: "f32(2,4,5,6)"}
    - {init: "4, 6, (3, 2), 2, 1, 2, 2, False", call: "f32(2,4,7,6)"}
    - {init: "2, 4, (1, 3), padding=(0, 1), groups=2", call: "f32(1,2,4,5)"}
    - {init: "2, 3, [2, 3], padding='same', padding_mode='reflect'", call: "f32(2,4,5)"}
    - code: |
        conv = nn.Conv2d(1, 1, 1, bias=False)
        conv.bias, conv.stride = nn.Parameter(torch.ones(1)), (2, 1)
        result = conv(torch.zeros(1, 1, 4, 3))
  native:
    cases:
      - {<<: [*pairs, *native], when: {<<: *plain, padding: record}}
      - <<: *native
        when: {<<: *plain, padding: ["'same'", "'valid'"]}
        args: {<<: *rules, pad_mode: {value: $padding, why: MindSpore takes the kind of padding in this parameter}, padding: {drop: true, why: MindSpore takes a named padding as `pad_mode`}}
    samples:
      - {init: "4, 2, (2, 3), padding='same', dilation=(1, 2), groups=2, bias=True", call: "f32(2,4,5,6)"}
  ascend: {sig: "in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True, padding_mode='zeros'", to: mint.nn.Conv2d, isinstance: mint.nn.Conv2d}

torch.nn.Conv3d:
  <<: *conv
  cases:
    - <<: *native
      sig: in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, *, bias=True
      to: >-
        nn.Conv3d(in_channels, out_channels, kernel_size, stride=1, pad_mode='same', padding=0,
        dilation=1, group=1, has_bias=False)
      args:
        pad_mode: {value: "'pad'", why: MindSpore pads to the same size by default}
        bias: {name: has_bias, why: "MindSpore's `{api}` has no bias by default"}
  support: Conv3d
  returns: features
  unless: [default_dtype]
  lacks: *lacks
  differs: {unbatched: *conv2d_unbatched}
  samples:
    - {init: "2, 6, (1, 2, 3), (1, 2, 1), 1", call: "f32(2,2,3,4,5)"}
    - {init: "4, 2, 2, padding=(0, 1, 2), groups=2", call: "f32(1,4,3,4,2)"}
  native:
    sig: in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True
    when: {<<: *plain, padding: record}
    to: >-
      nn.Conv3d(in_channels, out_channels, kernel_size, stride=1, pad_mode='same', padding=0,
      dilation=1, group=1, has_bias=False)
    args:
      <<: *rules
      groups: {only: ["1"], why: MindSpore's kernel takes no groups}
      padding:
        why: MindSpore takes the padding of each of the six sides
        value: ($padding[0], $padding[0], $padding[1], $padding[1], $padding[2], $padding[2])
    samples: [{init: "2, 3, 3, padding=(0, 1, 2), groups=1, bias=False", call: "f32(1,2,3,4,2)"}]
  ascend: {sig: "in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, bias=True, padding_mode='zeros'", to: mint.nn.Conv3d, isinstance: mint.nn.Conv3d}

torch.nn.ConvTranspose1d:
  <<: *transposed
  support: ConvTranspose1d
  counterpart: nn.Conv1dTranspose
  returns: features
  samples: [{init: "4, 6, 3, 2, 1, 1, 2", call: "f32(2,4,5)"}]
  native:
    sig: in_channels, out_channels, kernel_size, stride=1, padding=0, *, bias=True
    when: {kernel_size: int, stride: int, padding: int, bias: bool}
    to: >-
      nn.Conv1dTranspose(in_channels, out_channels, kernel_size, stride=1, pad_mode='same', padding=0,
      dilation=1, group=1, has_bias=False)
    args: &transposed_rules
      pad_mode: {value: "'pad'", why: MindSpore multiplies the size by the stride by default}
      bias: {name: has_bias, why: "MindSpore's `{api}` has no bias by default"}
    isinstance: nn.Conv1dTranspose
    renames: *reshaped
    support_if_used: [*one_axis, output_size=]
    differs: {unbatched: *needs_batch}
    samples: [{init: "4, 6, 4, 2, 1", call: "f32(2,4,5)"}]

torch.nn.ConvTranspose2d:
  <<: *transposed
  cases:
    - sig: in_channels, out_channels, kernel_size, stride=1, padding=0, *, bias=True
      when: {kernel_size: int|tuple, stride: int|tuple, padding: int, bias: bool}
      to: >-
        nn.Conv2dTranspose(in_channels, out_channels, kernel_size, stride=1, pad_mode='same',
        padding=0, output_padding=0, dilation=1, group=1, has_bias=False)
      args:
        pad_mode: {value: "'pad'", why: MindSpore multiplies the size by the stride by default}
        bias: {name: has_bias, why: "MindSpore's `{api}` has no bias by default"}
  support: ConvTranspose2d
  returns: features
  unless: [default_dtype]
  lacks: [padding, groups, padding_mode, output_padding, transposed, stride=, dilation=, weight=, bias=, reset_parameters(), _conv_forward(), (output_size), (empty)]
  differs: {unbatched: *conv2d_unbatched}
  samples:
    - {init: "3, 8, 4, 2, 1", call: "f32(2,3,3,4)"}
    - {init: "4, 2, 3, 2, (1, 0), 1, 2, False, (1, 2)", call: "f32(2,4,3,4)"}
    - {init: "2, 3, 3, stride=2, padding=1", call: "f32(1,2,3,4), output_size=(6, 7)"}
  native:
    cases:
      - &deconvolution
        sig: in_channels, out_channels, kernel_size, stride=1, padding=0, output_padding=0, *, bias=True, dilation=1
        when: {kernel_size: int|tuple, stride: int|tuple, padding: int, bias: bool}
        to: >-
          nn.Conv2dTranspose(in_channels, out_channels, kernel_size, stride=1, pad_mode='same',
          padding=0, output_padding=0, dilation=1, group=1, has_bias=False)
        args: {<<: *transposed_rules, output_padding: {only: ["0"], why: MindSpore fills the output padding with zeros}}
      - <<: *deconvolution
        args:
          <<: *transposed_rules
          output_padding: {only: ["1"], why: MindSpore fills the output padding with zeros}
          padding: {values: {"1": "(1, 0, 1, 0)", "2": "(2, 1, 2, 1)"}, why: to cut less at the far sides is to pad the output}
    samples:
      - {init: "3, 2, 3, 2, 1, 0, dilation=2", call: "f32(2,3,3,4)"}
      - {init: "3, 2, 3, 2, 1, 1", call: "f32(2,3,3,4)"}
      - {init: "3, 2, 5, 2, 2, 1, bias=False", call: "f32(2,3,3,4)"}
  ascend: {sig: "in_channels, out_channels, kernel_size, stride=1, padding=0, output_padding=0, groups=1, bias=True, dilation=1, padding_mode='zeros'", to: mint.nn.ConvTranspose2d, isinstance: mint.nn.ConvTranspose2d}

torch.nn.ConvTranspose3d:
  <<: *transposed
  support: ConvTranspose3d
  counterpart: nn.Conv3dTranspose
  returns: features
  samples: [{init: "2, 3, (2, 3, 2), 2, (0, 1, 0), 1", call: "f32(2,2,2,3,2)"}]

_lazy: &lazy
  <<: *layer
  note: MindSpore has no lazy layers, so call the support layer once before loading weights into it

torch.nn.LazyConv1d:
  <<: *lazy
  support: LazyConv1d
  returns: features
  samples: [{code: "result = nn.LazyConv1d(3, 2, stride=2)(torch.ones(1, 2, 4)).shape"}]

torch.nn.LazyConv2d:
  <<: *lazy
  support: LazyConv2d
  returns: features
  samples: [{code: "result = nn.LazyConv2d(3, 2, stride=2)(torch.ones(1, 2, 4, 5)).shape"}]

torch.nn.LazyConv3d:
  <<: *lazy
  support: LazyConv3d
  returns: features
  samples: [{code: "result = nn.LazyConv3d(3, 2, stride=2)(torch.ones(1, 2, 4, 5, 6)).shape"}]

torch.nn.LazyConvTranspose1d:
  <<: *lazy
  support: LazyConvTranspose1d
  returns: features
  samples: [{code: "result = nn.LazyConvTranspose1d(3, 2, stride=2)(torch.ones(1, 2, 4)).shape"}]

torch.nn.LazyConvTranspose2d:
  <<: *lazy
  support: LazyConvTranspose2d
  returns: features
  samples: [{code: "result = nn.LazyConvTranspose2d(3, 2, stride=2)(torch.ones(1, 2, 4, 5)).shape"}]

torch.nn.LazyConvTranspose3d:
  <<: *lazy
  support: LazyConvTranspose3d
  returns: features
  samples: [{code: "result = nn.LazyConvTranspose3d(3, 2, stride=2)(torch.ones(1, 2, 4, 5, 6)).shape"}]

torch.nn.modules.conv._ConvNd:
  <<: *layer
  support: ConvNd
  note: MindSpore has no public base class for convolutions
  samples:
    - code: |
        base = torch.nn.modules.conv._ConvNd
        layer = base(4, 6, (3, 2), (1, 1), (0, 0), (1, 1), False, (0, 0), 2, True, "zeros")
        result = [*layer.weight.shape, isinstance(nn.Conv2d(2, 3, 1), base)]

torch.nn.modules.conv._ConvTransposeNd:
  <<: *layer
  aliases: [torch.nn.modules.conv._ConvTransposeMixin]
  support: ConvTransposeNd
  note: MindSpore has no public base class for transposed convolutions
  samples:
    - code: |
        base = torch.nn.modules.conv._ConvTransposeNd
        layer = base(4, 6, (3,), (1,), (0,), (1,), True, (0,), 2, True, "zeros")
        result = [*layer.weight.shape, isinstance(nn.ConvTranspose2d(2, 3, 1), base)]

# Functions

_function: &function
  sig: input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1
  note: MindSpore's `{api}` has a pad_mode argument, and takes no float64 or unbatched input

_transposed_function: &transposed_function
  sig: input, weight, bias=None, stride=1, padding=0, output_padding=0, groups=1, dilation=1
  note: MindSpore's transposed convolution functions have no CPU kernel

torch.nn.functional.conv1d:
  <<: *function
  aliases: [torch.conv1d]
  support: conv1d
  counterpart: ops.conv1d
  one_dtype: true
  samples: ["f32(2,4,7), f32(6,2,3), f32(6), 2, 1, 2, 2", "f32(3,5), f32(2,3,2), padding='same'"]
  native:
    when: {weight: float32, stride: "int?", padding: "int?", dilation: "int?"}
    to: ops.conv1d(input, weight, bias=None, stride=1, pad_mode='valid', padding=0, dilation=1, groups=1)
    args: {pad_mode: {value: "'pad'", why: MindSpore takes a padding only with this mode}}
    differs: {unbatched: *needs_batch}

torch.nn.functional.conv2d:
  <<: *function
  aliases: [torch.conv2d]
  cases:
    - when: {weight: float32, stride: int|tuple, padding: int, dilation: int|tuple}
      to: ops.conv2d(input, weight, bias=None, stride=1, pad_mode='valid', padding=0, dilation=1, groups=1)
      args: {pad_mode: {value: "'pad'", why: MindSpore takes a padding only with this mode}}
  support: conv2d
  bounded: true
  unless: [second_order, autocast]
  one_dtype: true
  differs:
    unbatched: {why: "MindSpore's `{api}` raises without a batch axis, and ms_support.conv2d does not", shows: [raises], routes: [native]}
  samples:
    - "f32(2,4,5,6), f32(6,2,3,2), f32(6), 2, 1, groups=2"
    - "f32(1,2,5,6), f32(3,2,2,4), padding='same', dilation=(1, 2)"
    - "f64(2,4,5), f64(3,2,3,2), None, (2, 1), (0, 2)"
  native:
    when: {weight: float32, stride: "int|tuple?", padding: "int|tuple?", dilation: "int|tuple?"}
    to: ops.conv2d(input, weight, bias=None, stride=1, pad_mode='valid', padding=0, dilation=1, groups=1)
    args: {pad_mode: {value: "'pad'", why: MindSpore takes a padding only with this mode}}
    samples: ["f32(2,2,4,5), f32(3,2,3,2), None, (2, 1), (0, 2)"]
  ascend: {to: mint.nn.functional.conv2d}

torch.nn.functional.conv3d:
  <<: *function
  aliases: [torch.conv3d]
  support: conv3d
  counterpart: ops.conv3d
  one_dtype: true
  samples: ["f32(2,4,3,4,5), f32(2,2,2,3,2), f32(2), (1, 2, 1), (0, 1, 2), 1, 2"]

torch.nn.functional.conv_transpose1d:
  <<: *transposed_function
  aliases: [torch.conv_transpose1d]
  support: conv_transpose1d
  one_dtype: true
  samples: ["f32(2,4,5), f32(4,3,3), f32(6), 2, 1, 1, 2"]

torch.nn.functional.conv_transpose2d:
  <<: *transposed_function
  aliases: [torch.conv_transpose2d]
  support: conv_transpose2d
  one_dtype: true
  samples:
    - "f32(2,2,3,4), f32(2,3,3,2), f32(3), 2, (1, 0), 1"
    - "f32(2,3,4), f32(2,3,2,2), output_padding=1, dilation=2"
  ascend: {to: mint.nn.functional.conv_transpose2d}

torch.nn.functional.conv_transpose3d:
  <<: *transposed_function
  aliases: [torch.conv_transpose3d]
  support: conv_transpose3d
  one_dtype: true
  samples: ["f32(1,2,2,3,2), f32(2,3,2,3,2), stride=2, padding=(0, 1, 0)"]

torch.convolution:
  sig: input, weight, bias, stride, padding, dilation, transposed, output_padding, groups
  support: convolution
  note: MindSpore has no one function for every kind of convolution on CPU
  samples: ["f32(1,2,3,4), f32(2,3,2,2), None, [2, 1], [0, 1], [1, 1], True, [1, 0], 1"]

# Sliding blocks

torch.nn.Unfold:
  kind: layer
  sig: kernel_size, dilation=1, padding=0, stride=1
  support: Unfold
  note: MindSpore's Unfold keeps the spatial axes, and has other arguments
  look_alikes: {nn.Unfold: it returns a map of patches and not a list of columns}
  samples: [{init: "(2, 3), 1, 1, 2", call: "f32(2,3,4,5)"}]
  ascend: {to: mint.nn.Unfold, isinstance: mint.nn.Unfold}

torch.nn.Fold:
  kind: layer
  sig: output_size, kernel_size, dilation=1, padding=0, stride=1
  support: Fold
  note: MindSpore has no such layer for CPU
  samples: [{init: "(4, 5), 2", call: "f32(2,8,12)"}]
  ascend: {to: mint.nn.Fold, isinstance: mint.nn.Fold}

torch.nn.functional.unfold:
  sig: input, kernel_size, dilation=1, padding=0, stride=1
  support: functional_unfold
  counterpart: ops.unfold
  note: MindSpore's `{api}` takes no unbatched input or NumPy integer
  samples: ["f32(2,3,4,5), (2, 3), padding=1, stride=2", "f32(2,5,4), 2, 2"]

torch.nn.functional.fold:
  sig: input, output_size, kernel_size, dilation=1, padding=0, stride=1
  support: fold
  counterpart: ops.fold
  note: MindSpore's `{api}` takes the output size as a tensor, and no unbatched input
  samples: ["f32(2,8,12), (4, 5), 2", "f32(4,9), 4, 2, 1, 1, 2"]
  ascend: {to: mint.nn.functional.fold}

# The helpers with which layers read their sizes

_sizes: &sizes
  sig: x
  returns: list
  note: MindSpore has no public helper that repeats a size for each axis
  samples: ["3", "[2, 5]"]

torch.nn.modules.utils._single:
  <<: *sizes
  aliases: [torch.nn.modules.conv._single]
  support: as_single

torch.nn.modules.utils._pair:
  <<: *sizes
  aliases: [torch.nn.modules.conv._pair]
  support: as_pair

torch.nn.modules.utils._triple:
  <<: *sizes
  aliases: [torch.nn.modules.conv._triple]
  support: as_triple

torch.nn.modules.utils._quadruple:
  <<: *sizes
  support: as_quadruple

torch.nn.modules.utils._ntuple:
  <<: *sizes
  sig: n, name='parse'
  support: ntuple
  returns: object
  samples: [{code: "result = torch.nn.modules.utils._ntuple(3)(2)"}]

torch.nn.modules.utils._reverse_repeat_tuple:
  <<: *sizes
  sig: t, n
  support: reverse_repeat_tuple
  samples: ["(1, 2, 3), 2"]

torch.conv_tbc:
  aliases: [torch.nn.functional.conv_tbc]
  sig: input, weight, bias, pad=0
  template: ms_support.conv1d($input.permute(1, 2, 0), $weight.permute(2, 1, 0), $bias, 1, $pad).permute(2, 0, 1)
  samples: ["f32(7,2,3), f32(3,3,4), f32(4)", "f32(7,2,3), f32(2,3,4), f32(4), 2"]
