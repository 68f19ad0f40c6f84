version: 2

_input_as_x: &input_as_x {input: {name: x}}

_unary: &unary
  forms: [function, method, inplace, inplace_function, out]
  sig: input
  samples: ["f32(2,3, low=-3, high=3)", "i64(4, low=1)"]

_of_floats: &of_floats
  <<: *unary
  when: {input: floating}
  method: same
  returns: float_tensor
  note: &no_integers MindSpore's `{api}` takes no integer or bool tensor

_rounding: &rounding
  <<: *of_floats
  returns: tensor
  note: MindSpore's `{api}` does not take every integer dtype

_binary: &binary
  forms: [function, method, inplace, out]
  sig: input, other
  samples: ["f32(2,3), f32(3)", "i64(2,3), i64(3, low=1)"]

# Arithmetic

torch.add:
  forms: [function, method, inplace, out]
  cases:
    - {sig: "input, other", when: {input: float32, other: usual_dtype}, to: ops.add, method: same}
  support: add
  bounded: true
  note:
    - MindSpore's `add` does not add two bool tensors
    - {given: [alpha], mindspore: "MindSpore's `{api}` has no `alpha`"}
  samples: ["f32(2,3), f32(3)", "f32(2,3), 0.1", "i64(2,3), other=i64(3), alpha=2", "f32(2,3), 0.5, f32(3)"]

torch.sub:
  forms: [function, method, inplace, out]
  aliases: [torch.subtract]
  cases:
    - {sig: "input, other", when: {input: usual_dtype, other: usual_dtype}, to: ops.sub, method: ".sub(input, other, /)"}
  support: sub
  bounded: true
  note: {given: [alpha], mindspore: "MindSpore's `{api}` has no `alpha`"}
  samples: ["f32(2,3), f32(3)", "i64(2,3), other=2", "f32(2,3), f32(3), alpha=0.5"]

torch.rsub:
  sig: input, other, alpha=1
  support: rsub
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(2,3), f32(3), alpha=2", "i64(3), 1.5"]

torch.mul:
  <<: *binary
  aliases: [torch.multiply]
  to: ops.mul
  method: .mul(input, other)
  support: mul
  bounded: true
  when: {input: usual_dtype, other: usual_dtype}
  note: on CPU, MindSpore's product of complex tensors has no gradient
  samples: ["f32(2,3), f32(3)", "f32(3), 0.1", "i64(2,3), other=3", {code: "result = torch.complex(f32(3), f32(3)).mul(f32(2,3))"}]

torch.div:
  forms: [function, method, inplace, out]
  aliases: [torch.divide]
  sig: input, other, *, rounding_mode=None
  cases:
    - {sig: "input, other", when: {input: usual_dtype, other: usual_dtype}, to: ops.div, method: ".div(input, other)", returns: float_tensor}
  support: div
  returns: tensor
  note:
    given: [rounding_mode]
    mindspore: on CPU, MindSpore's `div` method fails with a `rounding_mode`, and its function rounds large integers
  samples:
    - "f32(2,3), pos(3)"
    - "f32(2,3), other=0.3"
    - "f32(2,3), 0.3, rounding_mode='floor'"
    - "i64(2,3) * 2**40 + 3, -2, rounding_mode='trunc'"

torch.true_divide:
  <<: *binary
  to: ops.div
  support: true_divide
  method: .div(input, other)
  returns: float_tensor
  when: {input: usual_dtype, other: usual_dtype}
  note: MindSpore's `{api}` does not divide a complex tensor by a number
  samples: ["f32(2,3), pos(3)", "i64(2,3), 2"]

torch.floor_divide:
  <<: *binary
  support: floor_divide
  note: MindSpore rounds the quotient on the way, and on CPU its method takes no number

torch.remainder:
  <<: *binary
  support: remainder
  note: MindSpore rounds the quotient on the way, so its remainder of a large number is wrong
  samples: ["f32(2,3), pos(3)", "i64(2,3) * 2**60 + 1, -7"]

torch.fmod:
  <<: *binary
  support: fmod
  note: MindSpore rounds the quotient on the way, so its remainder of a large number is wrong
  samples: ["f32(2,3), pos(3)", "f32(2,3) * 1e8, 3"]

torch.pow:
  forms: [function, method, inplace, out]
  sig: input, exponent
  cases:
    - {when: {exponent: ["0", "0.0"]}, to: ms_support.pow}
    - {when: {input: not_half, exponent: literal&int}, to: ops.pow, method: same}
    - {when: {input: usual_dtype, exponent: literal&real}, to: ops.pow, method: same}
    - {when: {input: literal&real, exponent: usual_dtype}, to: ops.pow}
  support: pow
  differs: {bfloat16: {why: "MindSpore's `{api}` has no bfloat16 kernel on CPU", shows: [raises], routes: [native]}}
  note: at a base of zero, MindSpore's gradient is NaN for an exponent that is zero or learned
  unless: [autocast]
  samples:
    - "f32(2,3), 2"
    - "pos(2,3), 0.3"
    - "pos(2,3), f32(3)"
    - "f32(2,3).relu(), 0"
    - "f32(2,3).relu(), pos(3) + 1"
    - code: result = torch.pow(10, f32(2,3))
  ascend: {to: mint.pow}

torch.float_power:
  forms: [function, method, inplace, out]
  sig: input, exponent
  support: float_power
  returns: double_tensor
  note: at a base of zero, MindSpore's gradient is NaN for an exponent that is zero or learned
  samples: ["pos(2,3), f32(3)", "f64(2,3), 2"]
  ascend: {to: mint.float_power}

torch.addcmul:
  forms: [function, method, inplace, out]
  cases:
    - {sig: "input, tensor1, tensor2, *, value=1", when: {input: float32, tensor1: float32, tensor2: float32, value: number}, to: "ops.addcmul(input, tensor1, tensor2, value=1)"}
  support: addcmul
  note: MindSpore's `{api}` does not take `value` before the tensors, and is less precise in float64
  unless: [autocast]
  samples: ["f32(2,3), f32(3), f32(2,1), value=0.5", "f32(2,3), 2, f32(3), f32(3)"]

torch.addcdiv:
  forms: [function, method, inplace, out]
  support: addcdiv
  returns: float_tensor
  note: MindSpore's `{api}` does not take `value` before the tensors
  samples: ["f32(2,3), f32(3), pos(2,1), value=0.5", "f32(2,3), 2, f32(3), pos(3)"]

torch.lerp:
  forms: [function, method, inplace, out]
  sig: input, end, weight
  support: lerp
  note: on CPU, MindSpore's `{api}` takes no float64 tensor
  samples: ["f32(2,3), f32(3), 0.3", "f32(2,3), f32(2,3), weight=unit(3)"]

torch.abs:
  <<: *unary
  aliases: [torch.absolute]
  to: ops.abs
  support: abs
  method: .abs(input)
  returns: real_tensor
  bounded: true
  when: {input: real}
  note: MindSpore's abs of a complex tensor is complex too
  samples: ["f32(2,3)", "i64(4)", {code: "result = torch.complex(f32(3), f32(3)).abs()"}]
  ascend: {to: mint.abs}

torch.neg:
  <<: *unary
  aliases: [torch.negative]
  to: ops.neg
  support: neg
  method: .neg(input)
  bounded: true
  note: MindSpore's `{api}` has no in-place form
  ascend: {to: mint.neg}

torch.positive:
  forms: [function, method]
  sig: input
  template: $input
  returns: same
  samples: ["f32(2,3)"]

torch.square:
  <<: *rounding
  to: ops.square
  support: square
  unless: [autocast]
  note: MindSpore's `{api}` takes no bool tensor
  returns: numeric_tensor
  ascend: {to: mint.square}

torch.reciprocal:
  <<: *of_floats
  to: ops.reciprocal
  support: reciprocal
  unless: [autocast]
  when: {input: floating}
  note: MindSpore's `{api}` takes no bfloat16 tensor on CPU
  ascend: {to: mint.reciprocal}

torch.gcd:
  <<: *binary
  support: gcd
  forms: [function, method, inplace, inplace_function, out]
  note: MindSpore's `{api}` takes no 8-bit integers
  samples: ["i64(2,3), i64(3)", "u8(4, high=12), u8(4, high=12)"]

torch.lcm:
  <<: *binary
  support: lcm
  forms: [function, method, inplace, inplace_function, out]
  note: MindSpore's `{api}` takes no 8-bit integers
  samples: ["i64(2,3), i64(3)", "u8(4, high=12), u8(4, high=12)"]

torch.ldexp:
  <<: *binary
  when: {input: usual_dtype, other: usual_dtype}
  to: ops.ldexp(x, other)
  support: ldexp
  forms: [function, method, inplace, inplace_function, out]
  method: same
  args: *input_as_x
  returns: float_tensor
  note: MindSpore's `{api}` has no in-place form
  samples: ["f32(2,3), i64(3)"]

# Roots, exponentials and logarithms

torch.sqrt:
  <<: *of_floats
  to: ops.sqrt(x)
  support: sqrt
  when: {input: inexact}
  note: MindSpore's `{api}` takes no bfloat16 tensor on CPU
  samples: ["pos(2,3)", "i64(4, low=1)"]
  args: *input_as_x
  ascend: {to: mint.sqrt}

torch.rsqrt:
  <<: *of_floats
  to: ops.rsqrt
  support: rsqrt
  when: {input: inexact}
  unless: [autocast]
  samples: ["pos(2,3)", "i64(4, low=1)"]
  ascend: {to: mint.rsqrt}

torch.log:
  <<: *of_floats
  to: ops.log
  support: log
  when: {input: inexact}
  unless: [autocast]
  samples: ["pos(2,3)", "i64(4, low=1)"]
  ascend: {to: mint.log}

torch.log2:
  <<: *of_floats
  to: ops.log2
  support: log2
  when: {input: floating}
  unless: [autocast]
  samples: ["pos(2,3)", "i64(4, low=1)"]
  ascend: {to: mint.log2}

torch.log10:
  <<: *of_floats
  to: ops.log10
  support: log10
  when: {input: floating}
  unless: [autocast]
  samples: ["pos(2,3)", "i64(4, low=1)"]
  ascend: {to: mint.log10}

torch.exp:
  <<: *unary
  when: {input: inexact}
  to: ops.exp
  method: same
  support: exp
  returns: float_tensor
  one_at_zero: true
  note: *no_integers
  unless: [autocast]
  samples:
    - "f32(2,3, low=-3, high=3)"
    - "i64(4, low=1)"
  ascend: {to: mint.exp}

torch.exp2:
  <<: *unary
  aliases: [torch.special.exp2]
  support: exp2
  returns: float_tensor
  one_at_zero: true
  note: {mindspore: MindSpore has no such method, routine: true}
  ascend: {to: mint.exp2}

torch.expm1:
  <<: *unary
  aliases: [torch.special.expm1]
  support: expm1
  returns: float_tensor
  note: on CPU, MindSpore's `{api}` loses the digits of a small input
  samples: ["f32(2,3)", {code: "result = torch.expm1(f32(3) * 1e-9) * 1e9"}]

torch.log1p:
  <<: *unary
  aliases: [torch.special.log1p]
  support: log1p
  returns: float_tensor
  note: on CPU, MindSpore's `{api}` loses the digits of a small input
  samples: ["pos(2,3) - 1", {code: "result = torch.log1p(f32(3) * 1e-9) * 1e9"}]

torch.logaddexp:
  <<: *binary
  support: logaddexp
  forms: [function, method, out]
  returns: float_tensor
  note: MindSpore's `{api}` gives NaN for two equal infinities
  samples: ["f32(2,3), f32(3)", "f32(3) * 200, f32(3)"]
  ascend: {to: mint.logaddexp}

torch.logaddexp2:
  <<: *binary
  support: logaddexp2
  forms: [function, method, out]
  returns: float_tensor
  note: MindSpore's `{api}` gives NaN for two equal infinities
  samples: ["f32(2,3), f32(3)", "f32(3) * 200, f32(3)"]
  ascend: {to: mint.logaddexp2}

torch.sigmoid:
  <<: *of_floats
  aliases: [torch.special.expit]
  to: ops.sigmoid
  support: sigmoid
  bounded: true
  when: {input: inexact}
  ascend: {to: mint.sigmoid}

# Trigonometry

torch.sin:
  <<: *of_floats
  to: ops.sin
  support: sin
  when: {input: inexact}
  ascend: {to: mint.sin}

torch.cos:
  <<: *unary
  when: {input: inexact}
  to: ops.cos
  method: same
  support: cos
  returns: float_tensor
  one_at_zero: true
  note: *no_integers
  samples:
    - "f32(2,3, low=-3, high=3)"
    - "i64(4, low=1)"
  ascend: {to: mint.cos}

torch.sinh:
  <<: *of_floats
  to: ops.sinh
  support: sinh
  unless: [autocast]
  ascend: {to: mint.sinh}

torch.cosh:
  <<: *of_floats
  to: ops.cosh
  support: cosh
  unless: [autocast]
  one_at_zero: true
  ascend: {to: mint.cosh}

torch.tanh:
  <<: *of_floats
  to: ops.tanh
  support: tanh
  bounded: true
  when: {input: inexact}
  ascend: {to: mint.tanh}

torch.tan:
  <<: *of_floats
  to: ops.tan
  support: tan
  unless: [autocast]
  samples: ["f32(2,3, low=-0.9, high=0.9)", "mask(4)"]
  ascend: {to: mint.tan}

torch.asin:
  <<: *of_floats
  aliases: [torch.arcsin]
  to: ops.asin
  support: asin
  method: .asin(input)
  unless: [autocast]
  samples: ["f32(2,3, low=-0.9, high=0.9)", "mask(4)"]
  ascend: {to: mint.asin}

torch.acos:
  <<: *of_floats
  aliases: [torch.arccos]
  to: ops.acos
  support: acos
  method: .acos(input)
  unless: [autocast]
  samples: ["f32(2,3, low=-0.9, high=0.9)", "mask(4)"]
  ascend: {to: mint.acos}

torch.atan:
  <<: *of_floats
  aliases: [torch.arctan]
  to: ops.atan
  support: atan
  method: .atan(input)
  when: {input: inexact}
  ascend: {to: mint.atan}

torch.asinh:
  <<: *of_floats
  aliases: [torch.arcsinh]
  to: ops.asinh
  support: asinh
  method: .asinh(input)
  ascend: {to: mint.asinh}

torch.acosh:
  <<: *of_floats
  aliases: [torch.arccosh]
  to: ops.acosh
  support: acosh
  method: .acosh(input)
  samples: ["f32(2,3, low=1.1, high=4)", "i64(4, low=1)"]
  ascend: {to: mint.acosh}

torch.atanh:
  <<: *of_floats
  aliases: [torch.arctanh]
  to: ops.atanh
  support: atanh
  method: .atanh(input)
  samples: ["f32(2,3, low=-0.9, high=0.9)", "mask(4)"]
  ascend: {to: mint.atanh}

torch.atan2:
  <<: *binary
  aliases: [torch.arctan2]
  support: atan2
  returns: float_tensor
  note: MindSpore's `{api}` takes no integers, and its gradient at the origin is NaN
  samples: ["f32(2,3), f32(3)", "f32(3) * 0, f32(3).relu()", "i64(2,3), i64(3)"]
  ascend: {to: mint.atan2}

torch.hypot:
  <<: *binary
  support: hypot
  returns: float_tensor
  note: on CPU, MindSpore's `{api}` takes no float16, and its float64 gradient is less precise
  samples: ["f32(2,3), f32(3)"]

torch.deg2rad:
  <<: *of_floats
  when: {input: float32}
  to: ops.deg2rad(x)
  support: deg2rad
  args: *input_as_x

torch.rad2deg:
  <<: *of_floats
  when: {input: float32}
  to: ops.rad2deg(x)
  support: rad2deg
  args: *input_as_x

# Rounding and signs

torch.floor:
  <<: *rounding
  to: ops.floor
  support: floor
  ascend: {to: mint.floor}

torch.ceil:
  <<: *rounding
  to: ops.ceil
  support: ceil

torch.trunc:
  <<: *rounding
  aliases: [torch.fix]
  to: ops.trunc
  support: trunc
  method: .trunc(input)
  ascend: {to: mint.trunc}

torch.sign:
  <<: *rounding
  to: ops.sign
  support: sign
  forms: [function, method, inplace, out]
  ascend: {to: mint.sign}

torch.round:
  forms: [function, method, inplace, inplace_function, out]
  aliases: [torch.special.round]
  sig: input, *, decimals=0
  cases:
    - {sig: input, when: {input: floating}, to: ops.round, method: same}
  support: round
  note: {given: [decimals], mindspore: "on CPU, MindSpore's `{api}` takes no `decimals`"}
  samples: ["f32(2,3, low=-3, high=3)", "f32(2,3), decimals=1", "f32(4) * 300, decimals=-2"]

torch.frac:
  <<: *unary
  when: {input: floating}
  to: ops.frac(x)
  support: frac
  method: same
  note: MindSpore's `{api}` has no in-place form
  samples: ["f32(2,3, low=-3, high=3)"]
  args: *input_as_x
  ascend: {to: mint.frac}

torch.sgn:
  <<: *unary
  support: sgn
  forms: [function, method, inplace, out]
  note: MindSpore's `{api}` has no in-place form
  samples: ["i64(2,3)", "c64(3)"]

torch.signbit:
  <<: *unary
  support: signbit
  forms: [function, method, out]
  returns: bool_tensor
  note: MindSpore's `{api}` takes -0.0 for positive
  samples: ["f32(2,3)", "f32(4) * 0"]

torch.copysign:
  <<: *binary
  support: copysign
  returns: float_tensor
  note: MindSpore's `{api}` takes -0.0 for positive
  samples: ["f32(2,3), f32(3)", "i64(2,3), -0.0"]

torch.heaviside:
  <<: *binary
  support: heaviside
  sig: input, values
  note: MindSpore's `{api}` takes no bool tensor
  samples: ["i64(2,3, low=-1, high=2), i64(3)"]

torch.nextafter:
  <<: *binary
  support: nextafter
  note: on CPU, MindSpore's `{api}` takes no float16
  samples: ["f32(2,3), f32(3)"]

torch.frexp:
  <<: *unary
  support: frexp
  forms: [function, method, out]
  returns: {mantissa: tensor, exponent: narrow_tensor}
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(2,3)"]

torch.nan_to_num:
  forms: [function, method, inplace, inplace_function, out]
  sig: input, nan=0.0, posinf=None, neginf=None
  support: nan_to_num
  note: on CPU, MindSpore's `{api}` takes only float16 and float32
  samples: ["f32(2,3)", "i64(2,4) / torch.tensor([0, 0, 1, 2]), 1.5, neginf=-9"]
  ascend: {sig: "input, *, posinf=None, neginf=None", to: mint.nan_to_num}

# Bounds and choices

_bound_note: &bound_note MindSpore's `{api}` takes no bool tensor, and replaces NaN by the bound
torch.clamp:
  forms: [function, method, inplace, inplace_function, out]
  aliases: [torch.clip]
  sig: input, min=None, max=None
  when: {input: float32, min: float32, max: float32}
  to: ops.clamp
  method: .clamp(input, min=None, max=None)
  support: clamp
  note: *bound_note
  differs:
    nan: &clamp_nan {why: MindSpore replaces NaN by the bound, shows: [values], routes: [native]}
  samples: ["f32(2,3), -0.5, 0.5", "f32(2,3), max=f32(3)", "i64(2,3), min=0", "f32(2,3) * 2, 0, 1"]

torch.clamp_min:
  forms: [function, method, inplace, inplace_function, out]
  sig: input, min
  when: {input: float32, min: float32}
  template: $input.clamp(min=$min)
  support: clamp_min
  note: *bound_note
  differs: {nan: *clamp_nan}
  samples: ["f32(2,3), 0.2", "i64(2,3), min=i64(3)"]

torch.clamp_max:
  forms: [function, method, inplace, inplace_function, out]
  sig: input, max
  when: {input: float32, max: float32}
  template: $input.clamp(max=$max)
  support: clamp_max
  note: *bound_note
  differs: {nan: *clamp_nan}
  samples: ["f32(2,3), 0.2", "i64(2,3), max=i64(3)"]

torch.relu:
  <<: *unary
  forms: [function, method, inplace, inplace_function]
  to: ops.relu
  support: relu
  bounded: true
  when: {input: real}
  note: MindSpore's tensors have no such method, and its function turns NaN into 0
  differs:
    nan: {why: MindSpore turns NaN into 0, shows: [values], routes: [native]}

_pairwise: &pairwise
  <<: *binary
  forms: [function, method, out]

torch.maximum:
  <<: *pairwise
  to: ops.maximum
  support: maximum
  when: {input: float32 & nonempty, other: usual_dtype & nonempty}
  method: same
  note: MindSpore's `{api}` takes no empty tensor, and does not always pass NaN on
  differs:
    nan: &maximum_nan {why: MindSpore may choose the number over NaN, shows: [values], routes: [native]}
  ascend: {to: mint.maximum}

torch.minimum:
  <<: *pairwise
  to: ops.minimum
  support: minimum
  when: {input: float32 & nonempty, other: usual_dtype & nonempty}
  method: same
  note: MindSpore's `{api}` takes no empty tensor, and does not always pass NaN on
  differs: {nan: *maximum_nan}
  ascend: {to: mint.minimum}

torch.fmax:
  <<: *pairwise
  support: fmax
  note: MindSpore's `{api}` takes no uint8 or bool tensor

torch.fmin:
  <<: *pairwise
  support: fmin
  note: MindSpore's `{api}` does not run on CPU

torch.where:
  forms: [function, out]
  cases:
    - {sig: condition, to: ms_support.where, returns: index_tensors, ragged: true}
    - {sig: "condition, input, other", when: {input: usual_dtype, other: usual_dtype}, to: ops.where}
  support: where
  returns: tensor
  bounded: true
  note: MindSpore's `{api}` needs the two choices, and a bool condition
  dtype_from: [input, other]
  samples: ["mask(2,3), f32(2,3), f32(3)", "mask(3), i64(2,3), other=0.5", "mask(3), 1, 0", "mask(2,3)"]

torch.Tensor.where:
  sig: input, condition, other
  when: {input: usual_dtype, other: usual_dtype}
  template: ops.where($condition, $input, $other)
  support: where_method
  note: MindSpore's `{api}` names `other` differently
  samples: ["f32(2,3), mask(3), other=f32(3)", "i64(2,3), mask(2,3), 0"]

# Complex numbers

_part: &part
  sig: input
  returns: float_tensor
  note: in MindSpore `{api}` is a method, and makes a copy, so a write to the result does not reach the tensor
  samples: ["c64(2,3)"]

_from_parts: &from_parts
  returns: complex_tensor
  forms: [function, out]
  samples: ["pos(2,3), f32(3)"]

torch.real:
  <<: *part
  support: real
  returns: real_tensor
  note: MindSpore's `{api}` makes a copy, so a write to the result does not reach the tensor

torch.imag:
  <<: *part
  support: imag
  returns: real_tensor
  note: MindSpore's `{api}` makes a copy, so a write to the result does not reach the tensor

torch.Tensor.real:
  <<: *part
  support: real
  kind: attribute
  returns: real_tensor
  samples: [{code: "result = c64(2,3).real"}]

torch.Tensor.imag:
  <<: *part
  support: imag
  kind: attribute
  returns: real_tensor
  samples: [{code: "result = c64(2,3).imag"}]

torch.complex:
  <<: *from_parts
  support: complex
  sig: real, imag
  note: MindSpore's `{api}` does not broadcast its arguments

torch.polar:
  <<: *from_parts
  support: polar
  sig: abs, angle
  note: MindSpore's `{api}` does not broadcast its arguments

torch.view_as_real:
  <<: *part
  aliases: [torch.view_as_real_copy]
  support: view_as_real
  returns: real_tensor
  note: the result is a copy, so a write to it does not reach the tensor

torch.view_as_complex:
  <<: *part
  aliases: [torch.view_as_complex_copy]
  support: view_as_complex
  returns: complex_tensor
  note: the result is a copy, so a write to it does not reach the tensor
  samples: ["f32(3,4,2)"]

torch.angle:
  <<: *part
  support: angle
  forms: [function, method, out]
  note: MindSpore's `{api}` takes only complex tensors
  returns: real_float_tensor
  samples: ["f32(2,3)", "c64(2,3)"]

torch.conj:
  <<: *part
  support: conj
  forms: [function, method]
  returns: view
  note: MindSpore's `{api}` takes no bool or empty tensor
  samples: ["f32(2,3)", "c64(2,3)"]

torch.conj_physical:
  <<: *part
  support: conj_physical
  forms: [function, method, inplace, inplace_function, out]
  returns: view
  note: {mindspore: MindSpore has no such function, routine: true}

torch.resolve_conj:
  forms: [function, method]
  aliases: [torch.resolve_neg]
  sig: input
  template: $input
  returns: same
  note: MindSpore conjugates and negates at once, so there is nothing to resolve
  samples: ["c64(2,3).conj()"]
