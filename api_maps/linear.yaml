version: 2

_weights: &weights {weight: parameter, bias: parameter}

torch.nn.Linear:
  kind: layer
  aliases: [torch.nn.modules.linear.NonDynamicallyQuantizableLinear]
  sig: in_features, out_features, bias=True, device=None, dtype=None
  cases:
    - sig: &plain in_features, out_features, bias=True
      when: {bias: bool, in_features: positive_size, out_features: positive_size}
      to: mint.nn.Linear
    - sig: *plain
      when: {in_features: positive_size, out_features: positive_size}
      to: mint.nn.Linear
      args: {bias: {value: bool($bias), why: MindSpore takes only a bool}}
    - sig: in_features, out_features, bias=True, *, device
      when: {bias: bool, in_features: positive_size, out_features: positive_size}
      to: mint.nn.Linear(in_features, out_features, bias=True)
      args: {device: {drop: true, why: MindSpore places tensors process-wide}}
  support: Linear
  returns: features
  unless: [default_dtype]
  lacks: [reset_parameters(), (empty)]
  note: MindSpore's linear layer takes only positive Python integers
  look_alikes: {nn.Dense: its third argument is an initialiser and not the bias}
  members: {<<: *weights, in_features: int, out_features: int}
  differs:
    double: &linear_double {why: The gradient of a weight with no elements is float32, shows: [dtype], routes: [support]}
    bfloat16: *linear_double
    half: *linear_double
    kink: *linear_double
  samples:
    - {init: "12, 20", call: "f32(2,3,12)"}
    - {init: "4, 3, False", call: "f32(4)"}
    - {init: "4, 3, None", call: "f32(4)"}
    - {init: "4, 3, device='cpu'", call: "f32(4)"}
    - {init: "4 // 16, 3", call: "f32(2,0)"}
    - {init: "4, 3, dtype=torch.float64", call: "f64(2,4)"}
  native:
    cases:
      - &dense
        sig: *plain
        when: {bias: bool, in_features: positive_size, out_features: positive_size}
        to: nn.Dense(in_channels, out_channels, weight_init=None, bias_init=None, has_bias=True)
        args: &sizes {in_features: {name: in_channels}, out_features: {name: out_channels}, bias: {name: has_bias}}
      - <<: *dense
        when: {in_features: positive_size, out_features: positive_size}
        args: {<<: *sizes, bias: {name: has_bias, value: bool($bias), why: MindSpore takes only a bool}}
    isinstance: nn.Dense
    renames: {in_features: in_channels, out_features: out_channels}
    support_if_used: [.bias=]
    mixed_if_used: [torch.nn.LazyLinear, torch.nn.MultiheadAttention, torch.nn.Transformer,
      torch.nn.TransformerEncoderLayer, torch.nn.TransformerDecoderLayer]
    samples:
      - {init: "in_features=3, out_features=2, bias=False", call: "f32(2,3)"}
      - {init: "in_features=3, out_features=2, bias=0", call: "f32(2,3)"}
  ascend: {}

torch.nn.LazyLinear:
  kind: layer
  sig: out_features, bias=True, device=None, dtype=None
  support: LazyLinear
  returns: features
  note: MindSpore has no lazy layers, so call the support layer once before loading weights into it
  members: *weights
  samples:
    - code: |
        layer = nn.LazyLinear(3)
        shape = layer(torch.ones(2, 5)).shape
        result = [*shape, *layer.weight.shape, layer.in_features, type(layer).__name__]

torch.nn.Bilinear:
  kind: layer
  sig: in1_features, in2_features, out_features, bias=True, device=None, dtype=None
  support: Bilinear
  counterpart: nn.BiDense
  returns: features
  note: MindSpore's BiDense has other argument names and order
  members: *weights
  differs:
    nan: &bilinear_nan {why: "Infinities are summed in another order, which may give inf for NaN or the reverse", shows: [values], routes: [support]}
  samples: [{init: "3, 4, 5", call: "f32(2,6,3), f32(2,6,4)"}]

torch.nn.Identity:
  kind: layer
  to: nn.Identity
  support: Identity
  note: The support layer starts in training mode, as every PyTorch module does
  returns: view
  samples: [{init: "", call: "f32(2,3)"}, {init: "5, unused=True", call: "f32(2)"}]

torch.nn.Flatten:
  kind: layer
  sig: start_dim=1, end_dim=-1
  to: mint.nn.Flatten
  support: Flatten
  note: MindSpore's `{api}` takes no NumPy integer
  returns: view
  samples: [{init: "", call: "f32(2,3,4)"}, {init: "0, end_dim=-2", call: "f32(2,3,4)"}]

torch.nn.Unflatten:
  kind: layer
  sig: dim, unflattened_size
  support: Unflatten
  counterpart: nn.Unflatten
  note: MindSpore's `{api}` has other argument names, and takes only Python integers
  returns: view
  samples: [{init: "1, (2, 3)", call: "f32(4,6)"}, {init: "-1, [-1, 2]", call: "f32(2,3,4)"}]

torch.nn.functional.linear:
  sig: input, weight, bias=None
  when: {weight: nonempty&real}
  to: mint.nn.functional.linear
  support: linear
  bounded: true
  unless: [second_order, autocast]
  one_dtype: true
  note: MindSpore's `{api}` takes no bias that must be broadcast
  samples: ["f32(2,3,4), f32(5,4), f32(5)", "f32(4), weight=f32(5,4)", "f32(3,4), f32(4)", "f32(2,2,520), f32(520,520), f32(520)", "f32(520), f32(520,520)"]
  assumes: {nonempty: review}
  ascend: {to: mint.nn.functional.linear}

torch.nn.functional.bilinear:
  aliases: [torch.bilinear]
  sig: input1, input2, weight, bias=None
  support: bilinear
  counterpart: ops.bidense
  note: MindSpore's bidense needs a batch axis
  differs: {nan: *bilinear_nan}
  samples: ["f32(2,3), f32(2,4), f32(5,3,4), f32(5)", "f32(3), f32(4), f32(2,3,4)"]
