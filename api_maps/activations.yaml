version: 2

_inplace: &inplace {drop: true, why: nothing else reads the input afterwards}
_wide: &wide ["f32(3,4) * 4"]

# Layers

_layer: &layer
  kind: layer
  sig: ""
  samples: [{init: "", call: "f32(3,4) * 4"}]

_switchable: &switchable
  kind: layer
  sig: inplace=False
  note: {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  samples: [{init: "False", call: "f32(3,4) * 4"}, {init: "inplace=True", call: "f32(3,4) * 4"}]

_native_switchable: &native_switchable
  <<: *switchable
  when: {inplace: unobserved}
  args: {inplace: *inplace}

torch.nn.ReLU:
  <<: *native_switchable
  to: nn.ReLU()
  support: ReLU
  bounded: true
  lacks: [inplace]
  differs:
    nan: &relu_nan {why: MindSpore turns NaN into 0, shows: [values], routes: [native]}
  ascend: {to: mint.nn.ReLU, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.ReLU}

torch.nn.ReLU6:
  <<: *native_switchable
  to: nn.ReLU6()
  support: ReLU6
  lacks: [inplace]
  note: &relu6
    - MindSpore's `{api}` passes a gradient at exactly 6
    - {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  differs:
    bool: &relu6_bool {why: MindSpore's layer takes only float16 and float32, shows: [raises], routes: [native]}
    int: *relu6_bool
    nan: *relu_nan
  ascend: {to: mint.nn.ReLU6, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.ReLU6}

torch.nn.SiLU:
  <<: *native_switchable
  to: nn.SiLU()
  support: SiLU
  bounded: true
  lacks: [inplace]
  ascend: {to: mint.nn.SiLU, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.SiLU}

torch.nn.Hardswish:
  <<: *native_switchable
  to: nn.HSwish()
  support: Hardswish
  lacks: [inplace]
  note: &hardswish
    - MindSpore's `{api}` has another gradient at exactly -3 and 3
    - {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  differs:
    nan: &hardswish_nan {why: "MindSpore gives 0 at -inf, and PyTorch NaN", shows: [values], routes: [native]}
  ascend: {to: mint.nn.Hardswish, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.Hardswish}

torch.nn.Hardsigmoid:
  <<: *native_switchable
  to: nn.HSigmoid()
  support: Hardsigmoid
  lacks: [inplace]
  differs:
    double: &hardsigmoid_double {why: "PyTorch's slope is 1/6 as float32, even in float64", shows: [rounding], routes: [native, support]}
    kink: *hardsigmoid_double
  ascend: {to: mint.nn.Hardsigmoid, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.Hardsigmoid}

torch.nn.LeakyReLU:
  kind: layer
  sig: negative_slope=0.01, inplace=False
  when: &sloped {negative_slope: number, inplace: unobserved}
  to: nn.LeakyReLU(alpha=0.2)
  args: &slope
    negative_slope: {name: alpha, why: MindSpore's default slope is 0.2}
    inplace: *inplace
  support: LeakyReLU
  bounded: true
  lacks: [inplace, negative_slope]
  note: &leaky
    - At exactly 0, the gradient of MindSpore's `{api}` is the mean of the two slopes
    - {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  differs:
    kink: &leakyrelu_kink {why: "At zero, MindSpore's gradient is the mean of the two slopes", shows: [gradient], routes: [native]}
  samples:
    - {init: "", call: "f32(3,4)"}
    - {init: "0.2, False", call: "f32(3,4)"}
    - {init: "0.3, True", call: "f32(3,4)"}

torch.nn.ELU:
  kind: layer
  sig: alpha=1.0, inplace=False
  when: {inplace: unobserved}
  to: nn.ELU()
  args: &unit_alpha
    alpha: {only: ["1.0", "1"], why: MindSpore's kernel takes no other alpha}
    inplace: *inplace
  support: ELU
  lacks: [inplace, alpha]
  note: &elu
    - {given: [alpha], mindspore: "MindSpore's `{api}` takes only alpha=1.0"}
    - {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  samples: [{init: "1.0, False", call: "f32(3,4)"}, {init: "0.5, True", call: "f32(3,4)"}]
  ascend: {to: mint.nn.ELU, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.ELU}

torch.nn.CELU:
  kind: layer
  sig: alpha=1.0, inplace=False
  support: CELU
  counterpart: nn.CELU
  note: &celu
    - {given: [alpha], mindspore: "MindSpore's `{api}` takes only a float as alpha"}
    - {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  samples: [{init: "2", call: "f32(3,4)"}]

torch.nn.SELU:
  <<: *switchable
  support: SELU
  note: &selu On CPU the gradient of MindSpore's `{api}` is wrong for negative inputs
  ascend: {to: mint.nn.SELU, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.SELU}

torch.nn.Mish:
  <<: *switchable
  support: Mish
  counterpart: nn.Mish
  note: &mish
    - MindSpore's `{api}` is exact to only four digits on CPU
    - {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  ascend: {to: mint.nn.Mish, when: {inplace: unobserved}, args: {inplace: *inplace}, isinstance: mint.nn.Mish}

torch.nn.GELU:
  kind: layer
  sig: approximate='none'
  to: nn.GELU(approximate=True)
  args:
    approximate:
      values: {"'none'": "False", "'tanh'": "True"}
      why: MindSpore's `{api}` uses the tanh approximation by default
  support: GELU
  bounded: true
  note:
    pytorch: PyTorch's `{api}` is exact by default
    mindspore: MindSpore's `{api}` uses the tanh approximation, and is told so by a bool
  differs:
    nan: &gelu_nan {why: "MindSpore gives inf at inf, and PyTorch NaN", shows: [values], routes: [native, support]}
  samples: [{init: "", call: "f32(3,4) * 2"}, {init: "'tanh'", call: "f32(3,4) * 2"}]
  ascend: {to: mint.nn.GELU, isinstance: mint.nn.GELU}

torch.nn.PReLU:
  kind: layer
  sig: num_parameters=1, init=0.25, device=None, dtype=None
  cases: [{sig: "num_parameters=1, init=0.25", to: mint.nn.PReLU}]
  support: PReLU
  returns: features
  unless: [default_dtype]
  lacks: [reset_parameters(), (empty)]
  note: MindSpore's `{api}` takes no float64
  look_alikes: {nn.PReLU: its parameter is named w}
  members: {weight: parameter}
  differs:
    empty: {why: "MindSpore's layer takes no empty input, and is replaced only where one is seen", shows: [raises], routes: [native]}
  samples: [{init: "", call: "f32(2,3,4)"}, {init: "3, 0.1", call: "f32(2,3)"}]

torch.nn.RReLU:
  kind: layer
  sig: lower=1/8, upper=1/3, inplace=False
  support: RReLU
  note: &rrelu
    pytorch: PyTorch uses the mean slope in evaluation mode
    mindspore: MindSpore's `{api}` draws random slopes there too
  samples: [{init: "0.1, 0.6", call: "f32(4,5)"}]

torch.nn.Threshold:
  kind: layer
  sig: threshold, value, inplace=False
  support: Threshold
  counterpart: nn.Threshold
  note: {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  samples: [{init: "0.2, -3", call: "f32(3,4)"}]
  ascend: {sig: "threshold, value", to: mint.nn.Threshold, isinstance: mint.nn.Threshold}

torch.nn.Hardtanh:
  kind: layer
  sig: min_val=-1.0, max_val=1.0, inplace=False, min_value=None, max_value=None
  support: Hardtanh
  counterpart: nn.Hardtanh
  note: &hardtanh
    pytorch: PyTorch passes no gradient at the bounds
    mindspore: MindSpore's `{api}` passes half of it
  samples: [{init: "", call: "f32(3,4)"}, {init: "0, 0.5, True", call: "f32(3,4).round()"}]
  ascend: {sig: "min_val=-1.0, max_val=1.0", to: mint.nn.Hardtanh, isinstance: mint.nn.Hardtanh}

torch.nn.Sigmoid:
  <<: *layer
  to: nn.Sigmoid
  support: Sigmoid
  returns: float_tensor
  bounded: true
  note: &floats MindSpore's `{api}` takes no integer or bool tensor
  differs:
    bool: &sigmoid_bool {why: "MindSpore's `{api}` takes no integer or bool tensor", shows: [raises], routes: [native]}
    int: *sigmoid_bool
  ascend: {to: mint.nn.Sigmoid, isinstance: mint.nn.Sigmoid}

torch.nn.Tanh:
  <<: *layer
  to: nn.Tanh
  support: Tanh
  returns: float_tensor
  bounded: true
  note: &tanh MindSpore's `{api}` takes no integer or bool tensor, and on CPU is exact to four digits
  differs:
    bool: *sigmoid_bool
    int: *sigmoid_bool
  samples: [{init: "", call: "f32(3,4)"}]
  ascend: {to: mint.nn.Tanh, isinstance: mint.nn.Tanh}

torch.nn.Softsign:
  <<: *layer
  to: nn.Softsign
  support: Softsign
  returns: float_tensor
  note: *floats
  differs:
    bool: *sigmoid_bool
    int: *sigmoid_bool

torch.nn.LogSigmoid:
  <<: *layer
  support: LogSigmoid
  counterpart: nn.LogSigmoid
  note: &logsigmoid MindSpore's `{api}` gives -inf for very negative inputs
  ascend: {to: mint.nn.LogSigmoid, isinstance: mint.nn.LogSigmoid}

torch.nn.Tanhshrink:
  <<: *layer
  support: Tanhshrink
  counterpart: nn.Tanhshrink
  note: *tanh
  returns: float_tensor

torch.nn.Softplus:
  kind: layer
  sig: beta=1.0, threshold=20.0
  support: Softplus
  note: &softplus MindSpore's `{api}` gives exactly 0 below about -16, so that its logarithm is -inf
  samples: [{init: "", call: "f32(3,4) * 4"}, {init: "2, 1", call: "f32(3,4)"}]

_shrink_layer: &shrink_layer
  kind: layer
  sig: lambd=0.5
  note: &shrink MindSpore's `{api}` takes no float64
  samples: [{init: "", call: "f32(3,4)"}, {init: "1", call: "f32(3,4)"}]

torch.nn.Hardshrink:
  <<: *shrink_layer
  support: Hardshrink
  counterpart: nn.HShrink
  ascend: {to: mint.nn.Hardshrink, isinstance: mint.nn.Hardshrink}
torch.nn.Softshrink:
  <<: *shrink_layer
  support: Softshrink
  counterpart: nn.SoftShrink
  ascend: {to: mint.nn.Softshrink, isinstance: mint.nn.Softshrink}

torch.nn.GLU:
  kind: layer
  sig: dim=-1
  to: nn.GLU(axis=-1)
  args: {dim: {name: axis}}
  support: GLU
  note: MindSpore's `{api}` calls `dim` `axis`
  samples: [{init: "", call: "f32(3,4)"}, {init: "dim=0", call: "f32(4,3)"}]
  ascend: {to: mint.nn.GLU, isinstance: mint.nn.GLU}

_softmax_layer: &softmax_layer
  kind: layer
  sig: dim=None
  note: &no_dim
    omitted: dim
    pytorch: With no `dim`, PyTorch takes axis 0 of a 1-D or 3-D tensor and else axis 1
    mindspore: MindSpore takes the last axis
  samples: [{init: "dim=1", call: "f32(2,3,4)"}, {init: "", call: "f32(2,3,4)"}]

torch.nn.Softmax:
  <<: *softmax_layer
  counterpart: nn.Softmax
  support: Softmax
  samples:
    - {init: "1", call: "f32(2,3,4)"}
    - {init: "", call: "f32(2,3,4)"}
  note: On CPU, MindSpore's `{api}` stops at a row that is all -inf, and leaves the rows after it unset
  native:
    sig: dim
    when: {dim: int}
    to: nn.Softmax(axis=-1)
    args: {dim: {name: axis}}
    review: &softmax_review
      why: the conversion assumes more than one element along the axis, and no row that is all -inf
      advice: on CPU, either spoils other rows or later gradients of MindSpore's softmax
    isinstance: nn.Softmax
    support_if_used: [.dim=]
  ascend: {to: mint.nn.Softmax, isinstance: mint.nn.Softmax}

torch.nn.LogSoftmax:
  <<: *softmax_layer
  cases: [{sig: dim, when: {dim: int}, to: nn.LogSoftmax(axis=-1), args: {dim: {name: axis}}}]
  support: LogSoftmax
  differs:
    nan: &logsoftmax_nan {why: "MindSpore does not spread NaN over a row that holds one, or an infinity", shows: [values], routes: [native]}
  ascend: {to: mint.nn.LogSoftmax, isinstance: mint.nn.LogSoftmax}

torch.nn.Softmin: {<<: *softmax_layer, support: Softmin, counterpart: nn.Softmin}

torch.nn.Softmax2d:
  <<: *layer
  counterpart: nn.Softmax2d
  support: Softmax2d
  note: On CPU, MindSpore's `{api}` stops at a row that is all -inf, and leaves the rows after it unset
  samples: [{init: "", call: "f32(2,3,4,2)"}]

# Functions

_function: &function
  sig: input
  samples: *wide

_writing: &writing
  sig: input, inplace=False
  note: {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  samples: ["f32(3,4) * 4, False", "f32(3,4), inplace=True"]

_native_writing: &native_writing
  <<: *writing
  when: {input: float32, inplace: unobserved}
  args: {inplace: *inplace}

torch.nn.functional.relu:
  <<: *native_writing
  when: {input: not_half, inplace: unobserved}
  to: ops.relu(input)
  support: functional_relu
  bounded: true
  unless: [second_order]
  differs:
    nan: *relu_nan
    bfloat16: {why: "On CPU, MindSpore lacks a kernel for bfloat16, or for its gradient", shows: [raises], routes: [native]}
  ascend: {to: mint.nn.functional.relu, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.relu6:
  <<: *native_writing
  to: ops.relu6(x)
  args: {input: {name: x}, inplace: *inplace}
  support: relu6
  unless: [second_order]
  note: *relu6
  differs: {nan: *relu_nan}
  ascend: {to: mint.nn.functional.relu6, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.silu:
  <<: *native_writing
  to: ops.silu(input)
  support: silu
  unless: [second_order]
  ascend: {to: mint.nn.functional.silu, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.hardswish:
  <<: *native_writing
  to: ops.hardswish(input)
  support: hardswish
  unless: [second_order]
  note: *hardswish
  differs: {nan: *hardswish_nan}
  ascend: {to: mint.nn.functional.hardswish, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.hardsigmoid:
  <<: *native_writing
  to: ops.hardsigmoid(input)
  support: hardsigmoid
  unless: [second_order]
  differs:
    double: &hardsigmoid_double_too {why: "PyTorch's slope is 1/6 as float32, even in float64", shows: [rounding], routes: [support]}
    kink: *hardsigmoid_double_too
  ascend: {to: mint.nn.functional.hardsigmoid, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.leaky_relu:
  sig: input, negative_slope=0.01, inplace=False
  when: {<<: *sloped, input: float32}
  to: ops.leaky_relu(input, alpha=0.2)
  args: *slope
  support: leaky_relu
  bounded: true
  unless: [second_order]
  note: *leaky
  differs: {kink: *leakyrelu_kink}
  samples: ["f32(3,4)", "f32(3,4), 0.3, False", "f32(3,4), 2, True"]
  ascend: {to: mint.nn.functional.leaky_relu, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.elu:
  sig: input, alpha=1.0, inplace=False
  when: {input: float32, inplace: unobserved}
  to: ops.elu(input_x)
  args: {<<: *unit_alpha, input: {name: input_x}}
  support: elu
  unless: [second_order]
  note: *elu
  samples: ["input=f32(3,4), alpha=1.0, inplace=False", "f32(3,4), 0.5, True"]
  ascend: {to: mint.nn.functional.elu, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.celu:
  aliases: [torch.celu]
  sig: input, alpha=1.0, inplace=False
  support: celu
  counterpart: ops.celu
  note: *celu
  samples: ["f32(3,4)", "f32(3,4), 2"]

torch.nn.functional.selu:
  <<: *function
  aliases: [torch.selu]
  sig: input, inplace=False
  support: selu
  note: *selu
  ascend: {sig: "input", to: mint.nn.functional.selu}

torch.nn.functional.mish:
  <<: *writing
  support: mish
  counterpart: ops.mish
  note: *mish
  ascend: {to: mint.nn.functional.mish, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.gelu:
  sig: input, approximate='none'
  when: {input: float32}
  to: ops.gelu
  support: gelu
  bounded: true
  unless: [second_order]
  note: MindSpore's `{api}` rounds its constants to float32
  differs: {nan: *gelu_nan}
  samples: ["f32(3,4) * 2", "f32(3,4) * 2, approximate='tanh'", "f64(3,4), approximate='tanh'"]

torch.prelu:
  forms: [function, method]
  aliases: [torch.nn.functional.prelu]
  sig: input, weight
  support: prelu
  counterpart: ops.prelu
  note: MindSpore's `{api}` takes no float64, and no 0-d weight
  samples: ["f32(2,3,4), f32(3)", "f32(4), f32(1)"]

torch.nn.functional.rrelu:
  aliases: [torch.rrelu]
  sig: input, lower=1/8, upper=1/3, training=False, inplace=False
  support: rrelu
  note: *rrelu
  samples: ["f32(3,4)", "f32(4,5), 0.1, 0.6, True"]

torch.nn.functional.threshold:
  aliases: [torch.threshold]
  sig: input, threshold, value, inplace=False
  support: threshold
  counterpart: ops.threshold
  note: {given: [inplace], mindspore: "MindSpore's `{api}` cannot write in place"}
  samples: ["f32(3,4), 0.2, -3"]
  ascend: {sig: "input, threshold, value", to: mint.nn.functional.threshold}

torch.nn.functional.hardtanh:
  sig: input, min_val=-1.0, max_val=1.0, inplace=False
  support: hardtanh
  counterpart: ops.hardtanh
  note: *hardtanh
  samples: ["f32(3,4)", "f32(3,4).round(), 0, 0.5, True"]
  ascend: {to: mint.nn.functional.hardtanh, when: {inplace: unobserved}, args: {inplace: *inplace}}

torch.nn.functional.sigmoid:
  <<: *function
  when: {input: floating}
  to: ops.sigmoid
  support: sigmoid
  returns: float_tensor
  unless: [second_order]
  note: *floats
  ascend: {to: mint.nn.functional.sigmoid}

torch.nn.functional.tanh:
  <<: *function
  when: {input: floating}
  to: ops.tanh
  support: tanh
  returns: float_tensor
  bounded: true
  unless: [second_order]
  note: *tanh
  samples: ["f32(3,4)"]
  ascend: {to: mint.nn.functional.tanh}

torch.nn.functional.softsign:
  <<: *function
  when: {input: floating}
  to: ops.softsign(x)
  args: {input: {name: x}}
  support: softsign
  returns: float_tensor
  unless: [second_order]
  note: *floats

torch.nn.functional.logsigmoid:
  <<: *function
  support: logsigmoid
  counterpart: ops.logsigmoid
  note: *logsigmoid
  samples: ["f32(3,4) * 4", "f32(3,4) * 200"]
  ascend: {to: mint.nn.functional.logsigmoid}

torch.nn.functional.tanhshrink:
  <<: *function
  support: tanhshrink
  counterpart: ops.tanhshrink
  note: *tanh
  returns: float_tensor

torch.nn.functional.softplus:
  sig: input, beta=1.0, threshold=20.0
  support: softplus
  counterpart: ops.softplus
  note: *softplus
  samples: ["f32(3,4) * 4", "f32(3,4), 2, 1", {code: "result = F.softplus(-30 * torch.ones(2)).log()"}]
  ascend: {to: mint.nn.functional.softplus}

_shrink: &shrink_function
  sig: input, lambd=0.5
  note: *shrink
  samples: ["f32(3,4)", "f32(3,4), lambd=1"]

torch.hardshrink:
  <<: *shrink_function
  forms: [function, method, out]
  aliases: [torch.nn.functional.hardshrink]
  support: hardshrink
  counterpart: ops.hardshrink

torch.nn.functional.softshrink:
  <<: *shrink_function
  support: softshrink
  counterpart: ops.softshrink
  ascend: {to: mint.nn.functional.softshrink}

torch.nn.functional.glu:
  sig: input, dim=-1
  when: {input: real}
  to: mint.nn.functional.glu
  support: glu
  unless: [second_order]
  note: MindSpore's `{api}` takes no NumPy integer as the axis
  samples: ["f32(3,4)", "f32(4,3), dim=0"]
  ascend: {to: mint.nn.functional.glu}

_softmax: &softmax
  sig: input, dim=None, _stacklevel=3, dtype=None
  note: *no_dim
  samples: ["f32(2,3,4), dim=1", "f32(2,3,4)", "f32(3,4), -1, dtype=torch.float64"]

_along: &along
  sig: input, dim
  when: {input: float32, dim: int}
  args: {dim: {name: axis}}

torch.nn.functional.softmax:
  <<: *softmax
  cases: [{<<: *along, when: {input: float32&finite&without_gradient, dim: int}, to: "ops.softmax(input, axis=-1)"}]
  support: functional_softmax
  bounded: true
  unless: [second_order, autocast]
  native:
    <<: *along
    when: {input: float32, dim: "int?"}
    to: ops.softmax(input, axis=-1)
    review: *softmax_review
  assumes: {finite: never}
  ascend: {sig: "input, dim=None", to: mint.nn.functional.softmax}

torch.nn.functional.log_softmax:
  <<: *softmax
  cases:
    - <<: *along
      to: ops.log_softmax(logits, axis=-1)
      args: {input: {name: logits}, dim: {name: axis}}
  support: functional_log_softmax
  unless: [second_order, autocast]
  differs: {nan: *logsoftmax_nan}
  native:
    <<: *along
    when: {input: float32, dim: "int?"}
    to: ops.log_softmax(logits, axis=-1)
    args: {input: {name: logits}, dim: {name: axis}}
  ascend: {sig: "input, dim=None", to: mint.nn.functional.log_softmax}

torch.nn.functional.softmin: {<<: *softmax, support: softmin, counterpart: ops.softmin}

torch.nn.functional.gumbel_softmax:
  sig: logits, tau=1, hard=False, eps=1e-10, dim=-1
  support: gumbel_softmax
  counterpart: ops.gumbel_softmax
  note: The noise comes from the support package's random stream
  samples: ["f32(200,5), 0.5", "f32(4,200), hard=True, dim=0"]

# In-place functions

_in_place: &in_place
  returns: same
  note: MindSpore's in-place activations have no CPU kernel
  samples: ["f32(3,4)"]

torch.nn.functional.relu_:
  <<: *in_place
  sig: input
  support: functional_relu_

torch.nn.functional.leaky_relu_:
  <<: *in_place
  sig: input, negative_slope=0.01
  support: leaky_relu_
  samples: ["f32(3,4), 0.3"]

torch.nn.functional.elu_:
  <<: *in_place
  sig: input, alpha=1.0
  support: elu_
  samples: ["f32(3,4), 0.5"]

torch.nn.functional.celu_:
  <<: *in_place
  aliases: [torch.celu_]
  sig: input, alpha=1.0
  support: celu_
  samples: ["f32(3,4), 2"]

torch.nn.functional.selu_:
  <<: *in_place
  aliases: [torch.selu_]
  sig: input
  support: selu_

torch.nn.functional.rrelu_:
  <<: *in_place
  aliases: [torch.rrelu_]
  sig: input, lower=1/8, upper=1/3, training=False
  support: rrelu_
  samples: ["f32(3,4), 0.1, 0.6"]

torch.nn.functional.threshold_:
  <<: *in_place
  aliases: [torch.threshold_]
  sig: input, threshold, value
  support: threshold_
  samples: ["f32(3,4), 0.2, -3"]

torch.nn.functional.hardtanh_:
  <<: *in_place
  sig: input, min_val=-1.0, max_val=1.0
  support: hardtanh_
  samples: ["f32(3,4), -0.5, 0.2"]
