version: 2

_comparison: &comparison
  forms: [function, method, inplace, out]
  sig: input, other
  returns: bool_tensor
  note: MindSpore's `{api}` has no in-place form
  samples: ["i64(2,3) / 2, i64(3)", "i64(2,3), other=1", "f32(2,3), 0"]

_value_test: &value_test
  forms: [function, method]
  sig: input
  returns: bool_tensor
  note: MindSpore's `{api}` does not take every integer and complex dtype
  samples: ["i64(2,4) / torch.tensor([0, 0, 1, 2])", "i64(3)"]

_logical: &logical
  <<: *comparison
  method: same
  note: MindSpore's `{api}` has no in-place form
  samples: ["mask(2,3), mask(3)", "f32(2,3).relu(), other=i64(3)"]

_bitwise: &bitwise
  forms: [function, method, inplace, out]
  sig: input, other
  note: MindSpore's `{api}` has no in-place form
  samples: ["i64(2,3), i32(3)", "mask(2,3), mask(3)", "u8(4, high=200), other=6"]

_shift: &shift
  <<: *bitwise
  samples: ["i64(2,3), i64(3, high=4)", "u8(4, high=200), other=2"]

_closeness: &closeness
  forms: [function, method]
  sig: input, other, rtol=1e-05, atol=1e-08, equal_nan=False
  note: MindSpore's `{api}` takes no complex tensor
  samples: ["f32(2,3), f32(3), 0.5, atol=0.5", "unit(3), unit(3), atol=1", "c64(3), c64(3), equal_nan=True"]

torch.eq:
  <<: *comparison
  cases:
    - {when: {input: usual_dtype, other: usual_dtype}, to: ops.eq, method: same}
    # Predicted classes, against labels of whatever dtype.
    - {when: {input: integer&usual_dtype, other: tensor&not_half}, to: ops.eq, method: same}
  support: eq
  samples: ["i64(2,3) / 2, i64(3)", "i64(2,3), other=1", "f32(2,3), 0", "i64(2,3), u8(3)"]

torch.ne:
  <<: *comparison
  aliases: [torch.not_equal]
  to: ops.ne
  support: ne
  method: .ne(input, other)
  when: {input: usual_dtype, other: usual_dtype}
  ascend: {to: mint.ne}

torch.gt:
  <<: *comparison
  aliases: [torch.greater]
  cases:
    - &gt {when: {input: not_half, other: small_integer}, to: ops.gt, method: ".gt(input, other)"}
    - {<<: *gt, when: {input: usual_dtype, other: usual_dtype}}
  support: gt
  differs: &no_bfloat16
    bfloat16: {why: "MindSpore's `{api}` has no bfloat16 kernel on CPU", shows: [raises], routes: [native]}
  ascend: {to: mint.gt}

torch.ge:
  <<: *comparison
  aliases: [torch.greater_equal]
  cases:
    - &ge {when: {input: not_half, other: small_integer}, to: ops.ge, method: ".ge(input, other)"}
    - {<<: *ge, when: {input: usual_dtype, other: usual_dtype}}
  support: ge
  differs: *no_bfloat16

torch.lt:
  <<: *comparison
  aliases: [torch.less]
  cases:
    - &lt {when: {input: not_half, other: small_integer}, to: ops.less, method: ".lt(input, other)"}
    - {<<: *lt, when: {input: usual_dtype, other: usual_dtype}}
  support: lt
  differs: *no_bfloat16

torch.le:
  <<: *comparison
  aliases: [torch.less_equal]
  cases:
    - &le {when: {input: not_half, other: small_integer}, to: ops.le, method: ".le(input, other)"}
    - {<<: *le, when: {input: usual_dtype, other: usual_dtype}}
  support: le
  differs: *no_bfloat16
  ascend: {to: mint.le}

torch.equal:
  forms: [function, method]
  sig: input, other
  support: equal
  returns: bool
  note:
    pytorch: PyTorch's `equal` gives one bool
    mindspore: MindSpore's `{api}` compares element by element and returns a tensor
  look_alikes: {ops.equal: it is PyTorch's `eq`}
  samples: ["f32(2,3), f32(2,3)", "f32(2,3) * 0, f32(2,3) * 0", "f32(2,3) * 0, f32(3) * 0"]
  ascend: {to: mint.equal}

torch.isclose:
  <<: *closeness
  support: isclose
  returns: bool_tensor

torch.allclose:
  <<: *closeness
  support: allclose
  returns: bool

torch.isnan:
  <<: *value_test
  to: ops.isnan
  support: isnan
  when: {input: floating}
  method: same

torch.isinf:
  <<: *value_test
  to: ops.isinf
  support: isinf
  when: {input: floating}
  method: same
  ascend: {to: mint.isinf}

torch.isfinite:
  <<: *value_test
  to: ops.isfinite
  support: isfinite
  when: {input: floating}
  method: same
  ascend: {to: mint.isfinite}

torch.isposinf:
  <<: *value_test
  support: isposinf
  forms: [function, method, out]

torch.isneginf:
  <<: *value_test
  support: isneginf
  forms: [function, method, out]
  ascend: {to: mint.isneginf}

torch.isreal:
  <<: *value_test
  support: isreal
  method: same
  when: {input: nonempty}
  to: ops.isreal
  note:
    mindspore: MindSpore's `{api}` is the same, and the support function serves a receiver of unknown type
    routine: true
  samples: ["f32(2,3)", "c64(2,3)"]

torch.logical_and:
  <<: *logical
  when: {input: real, other: real}
  to: ops.logical_and
  support: logical_and
  ascend: {to: mint.logical_and}

torch.logical_or:
  <<: *logical
  when: {input: real, other: real}
  to: ops.logical_or
  support: logical_or
  ascend: {to: mint.logical_or}

torch.logical_xor:
  <<: *logical
  when: {input: real, other: real}
  to: ops.logical_xor
  support: logical_xor
  ascend: {to: mint.logical_xor}

torch.logical_not:
  <<: *logical
  when: {input: real}
  to: ops.logical_not
  support: logical_not
  sig: input
  samples: ["mask(2,3)", "f32(2,3).relu()"]
  ascend: {to: mint.logical_not}

torch.bitwise_and:
  <<: *bitwise
  when: {input: usual_dtype, other: usual_dtype}
  to: ops.bitwise_and
  support: bitwise_and
  method: same
  ascend: {to: mint.bitwise_and}

torch.bitwise_or:
  <<: *bitwise
  when: {input: usual_dtype, other: usual_dtype}
  to: ops.bitwise_or
  support: bitwise_or
  method: same
  ascend: {to: mint.bitwise_or}

torch.bitwise_xor:
  <<: *bitwise
  when: {input: usual_dtype, other: usual_dtype}
  to: ops.bitwise_xor
  support: bitwise_xor
  method: same
  ascend: {to: mint.bitwise_xor}

torch.bitwise_not:
  <<: *bitwise
  support: bitwise_not
  sig: input
  note: {pytorch: PyTorch flips each bit, mindspore: "MindSpore's `~` is a logical not, on integers too"}
  samples: ["i64(2,3)", "mask(3)", "u8(4, high=200)"]

torch.bitwise_left_shift:
  <<: *shift
  support: bitwise_left_shift

torch.bitwise_right_shift:
  <<: *shift
  support: bitwise_right_shift
