version: 2

_each: &each
  sig: "*args, **kwargs"
  returns: any_tensors
  note: MindSpore has no such function; the support package's version goes through the list, a tensor at a time

_both: &both
  <<: *each
  forms: [function, inplace_function]

_unary: &unary
  <<: *both
  samples: ["[unit(2,3), unit(4)]"]

_binary: &binary
  <<: *both
  samples:
    - "[pos(2,3), pos(4)], [pos(3), pos(4)]"
    - "[pos(2,3), pos(4)], 1.5"
    - "(pos(2,3), pos(4)), [2, 0.5]"

_scaled: &scaled
  <<: *both
  samples:
    - "[f32(2), f32(3)], [f32(2), f32(3)], [pos(2), pos(1)], value=-0.5"
    - "[f32(2), f32(3)], [f32(2), f32(3)], [pos(2), pos(1)], [2, 0.5]"
    - "[f32(2), f32(3)], [f32(2), f32(3)], [pos(2), pos(1)], torch.tensor([2, 0.5])"

torch._foreach_abs: {<<: *unary, support: foreach_abs}
torch._foreach_acos: {<<: *unary, support: foreach_acos}
torch._foreach_asin: {<<: *unary, support: foreach_asin}
torch._foreach_atan: {<<: *unary, support: foreach_atan}
torch._foreach_ceil: {<<: *unary, support: foreach_ceil}
torch._foreach_cos: {<<: *unary, support: foreach_cos}
torch._foreach_cosh: {<<: *unary, support: foreach_cosh}
torch._foreach_erf: {<<: *unary, support: foreach_erf}
torch._foreach_erfc: {<<: *unary, support: foreach_erfc}
torch._foreach_exp: {<<: *unary, support: foreach_exp}
torch._foreach_expm1: {<<: *unary, support: foreach_expm1}
torch._foreach_floor: {<<: *unary, support: foreach_floor}
torch._foreach_frac: {<<: *unary, support: foreach_frac}
torch._foreach_lgamma: {<<: *unary, support: foreach_lgamma}
torch._foreach_log: {<<: *unary, support: foreach_log}
torch._foreach_log10: {<<: *unary, support: foreach_log10}
torch._foreach_log1p: {<<: *unary, support: foreach_log1p}
torch._foreach_log2: {<<: *unary, support: foreach_log2}
torch._foreach_neg: {<<: *unary, support: foreach_neg}
torch._foreach_reciprocal: {<<: *unary, support: foreach_reciprocal}
torch._foreach_round: {<<: *unary, support: foreach_round}
torch._foreach_rsqrt: {<<: *unary, support: foreach_rsqrt}
torch._foreach_sigmoid: {<<: *unary, support: foreach_sigmoid}
torch._foreach_sign: {<<: *unary, support: foreach_sign}
torch._foreach_sin: {<<: *unary, support: foreach_sin}
torch._foreach_sinh: {<<: *unary, support: foreach_sinh}
torch._foreach_sqrt: {<<: *unary, support: foreach_sqrt}
torch._foreach_tan: {<<: *unary, support: foreach_tan}
torch._foreach_tanh: {<<: *unary, support: foreach_tanh}
torch._foreach_trunc: {<<: *unary, support: foreach_trunc}

torch._foreach_sub: {<<: *binary, support: foreach_sub}
torch._foreach_mul: {<<: *binary, support: foreach_mul}
torch._foreach_div: {<<: *binary, support: foreach_div}
torch._foreach_clamp_max: {<<: *binary, support: foreach_clamp_max}
torch._foreach_clamp_min: {<<: *binary, support: foreach_clamp_min}
torch._foreach_maximum: {<<: *binary, support: foreach_maximum}
torch._foreach_minimum: {<<: *binary, support: foreach_minimum}
torch._foreach_addcdiv: {<<: *scaled, support: foreach_addcdiv}
torch._foreach_addcmul: {<<: *scaled, support: foreach_addcmul}

torch._foreach_add:
  <<: *both
  support: foreach_add
  samples: ["[f32(2,3), f32(4)], other=[f32(3), f32(4)], alpha=-2", "[f32(2), f32(3)], f32()", "[f32(2)], 1"]

torch._foreach_pow:
  <<: *both
  support: foreach_pow
  samples:
    - "[pos(2,3), pos(4)], [2, 0.5]"
    - code: result = torch._foreach_pow(0.9, [f32(2), f32()])

torch._foreach_lerp:
  <<: *both
  support: foreach_lerp
  samples: ["[f32(2), f32(3)], [f32(2), f32(3)], weight=0.1", "[f32(2)], [f32(2)], [unit(2)]"]

torch._foreach_clone: {<<: *each, support: foreach_clone, samples: ["[f32(2,3), i64(4)]"]}
torch._foreach_max: {<<: *each, support: foreach_max, samples: ["[f32(2,3), f32(4)]"]}
torch._foreach_mm: {<<: *each, support: foreach_mm, samples: ["[f32(2,3)], [f32(3,4)]"]}
torch._foreach_norm: {<<: *each, support: foreach_norm, samples: ["[f32(2,3), f32(4)]", "[f32(2,3)], ord=1"]}
torch._foreach_powsum: {<<: *each, support: foreach_powsum, samples: ["[f32(2,3), f32(4)], 3"]}

torch._foreach_copy_:
  <<: *each
  support: foreach_copy_
  samples:
    - code: torch._foreach_copy_(result := [f32(2,3) * 1, i64(4)], [f32(3), i64(4)], non_blocking=True)

torch._foreach_zero_:
  <<: *each
  support: foreach_zero_
  samples:
    - code: torch._foreach_zero_(result := [f32(2,3) * 1, i64(4)])
