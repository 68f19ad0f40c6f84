version: 2

_special: &special
  forms: [function, out]
  sig: input
  returns: float_tensor
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(2,3)"]

_of_positive: &of_positive
  <<: *special
  samples: ["pos(2,3)"]

_also_method: &also_method
  <<: *special
  forms: [function, method, inplace, inplace_function, out]

_of_floats: &of_floats
  <<: *also_method
  when: {input: floating}
  method: same
  note: MindSpore's `{api}` takes no integer or bool tensor
  samples: ["f32(2,3)", "i64(4)"]

_gamma: &gamma
  <<: *special
  forms: [function, method, inplace, out]
  note: MindSpore's `{api}` takes no integers, and is less precise in float64
  samples: ["pos(2,3)", "-unit(3)"]

_incomplete_gamma: &incomplete_gamma
  <<: *gamma
  sig: input, other
  note: MindSpore's `{api}` is less precise in float64, and differs at zero
  samples: ["i64(2,3, low=1) / 2, pos(3)"]

_bessel: &bessel
  <<: *of_positive
  note: MindSpore's function has another name, and takes no integers

_polynomial: &polynomial
  <<: *special
  sig: input, n
  samples: ["i64(2,3) / 3, i64(3, low=-1)"]

torch.erf:
  <<: *of_floats
  aliases: [torch.special.erf]
  to: ops.erf
  support: erf
  ascend: {to: mint.erf}

torch.erfc:
  <<: *of_floats
  aliases: [torch.special.erfc]
  to: ops.erfc
  support: erfc
  ascend: {to: mint.erfc}

torch.erfinv:
  <<: *special
  aliases: [torch.special.erfinv]
  support: erfinv
  forms: [function, method, inplace, out]
  note: on CPU, MindSpore's `{api}` is far off near -1 and 1
  samples: ["f32(2,3, low=-0.9, high=0.9)", "torch.tensor([0.999999, -1])"]

torch.special.erfcx:
  <<: *special
  support: erfcx

torch.special.ndtr:
  <<: *special
  support: ndtr

torch.special.log_ndtr:
  <<: *special
  support: log_ndtr

torch.special.ndtri:
  <<: *special
  support: ndtri
  samples: ["unit(2,3)"]

torch.logit:
  <<: *also_method
  aliases: [torch.special.logit]
  support: logit
  sig: input, eps=None
  note: MindSpore's `{api}` takes no integer or bool tensor
  samples: ["unit(2,3)", "f32(2,3), eps=0.1"]

torch.sinc:
  <<: *of_floats
  aliases: [torch.special.sinc]
  to: ops.sinc
  support: sinc
  note: MindSpore's `{api}` has no in-place form
  samples: ["f32(2,3)", "i64(3, high=1) / 2"]
  assumes: {floating: never}
  ascend: {to: mint.sinc}

torch.special.entr:
  <<: *of_positive
  support: entr

torch.xlogy:
  <<: *also_method
  aliases: [torch.special.xlogy]
  support: xlogy
  sig: input, other
  note: MindSpore's `{api}` takes no integers, and is not zero where both arguments are
  samples: ["f32(2,3), pos(3)", "f32(2,3) * 0, 0"]

torch.special.xlog1py:
  <<: *special
  support: xlog1py
  sig: input, other
  samples: ["f32(2,3), pos(3)", "2, pos(3)"]

torch.lgamma:
  <<: *gamma
  aliases: [torch.special.gammaln]
  support: lgamma

torch.digamma:
  <<: *gamma
  aliases: [torch.special.digamma, torch.special.psi]
  support: digamma
  differs:
    kink: {why: "At a pole the result is infinite, where PyTorch's is merely huge", shows: [gradient], routes: [support]}
    double: {why: PyTorch's trigamma has only eight digits, shows: [rounding], routes: [support]}

torch.mvlgamma:
  <<: *gamma
  aliases: [torch.special.multigammaln]
  support: mvlgamma
  sig: input, p
  samples: ["pos(2,3) + 1, 3"]

torch.polygamma:
  <<: *special
  aliases: [torch.special.polygamma]
  support: polygamma
  sig: n, input
  note: MindSpore's `{api}` takes `n` only as a tensor
  differs:
    kink: {why: "At a pole the result is infinite, where PyTorch's is merely huge", shows: [values, gradient], routes: [support]}
    nan: &polygamma_nan {why: "an infinite input has the limit, or an infinity, where PyTorch gives NaN", shows: [values], routes: [support]}
  samples: ["1, pos(2,3)", "0, pos(3)"]

torch.Tensor.polygamma:
  <<: *special
  support: polygamma_method
  forms: [method, inplace]
  sig: input, n
  note: {mindspore: MindSpore has no such method, routine: true}
  differs:
    nan: *polygamma_nan
    signature: "PyTorch's operator takes `n` first, and its method the receiver"
  samples: ["pos(2,3), 2"]

torch.igamma:
  <<: *incomplete_gamma
  aliases: [torch.special.gammainc]
  support: igamma
  differs:
    double: &igamma_double {why: "For a float32 `input` and a float64 `other`, PyTorch takes its lgamma in float32", shows: [rounding], routes: [support]}
    kink: *igamma_double

torch.igammac:
  <<: *incomplete_gamma
  aliases: [torch.special.gammaincc]
  support: igammac
  differs: {double: *igamma_double, kink: *igamma_double}

torch.special.zeta:
  <<: *special
  support: zeta
  sig: input, other
  note: MindSpore's `{api}` takes no integer tensor
  samples: ["i64(2,3, low=2), pos(3)"]

torch.i0:
  <<: *of_floats
  aliases: [torch.special.i0, torch.special.modified_bessel_i0]
  to: ops.i0
  support: i0

torch.special.i1:
  <<: *bessel
  aliases: [torch.special.modified_bessel_i1]
  support: i1
  samples: ["f32(2,3)", "f32(2,3).relu()"]

torch.special.i0e:
  <<: *bessel
  support: i0e
  samples: ["f32(2,3)"]

torch.special.i1e:
  <<: *bessel
  support: i1e
  samples: ["f32(2,3)"]

torch.special.bessel_j0:
  <<: *bessel
  support: bessel_j0

torch.special.bessel_j1:
  <<: *bessel
  support: bessel_j1

torch.special.bessel_y0:
  <<: *bessel
  support: bessel_y0

torch.special.bessel_y1:
  <<: *bessel
  support: bessel_y1

torch.special.modified_bessel_k0:
  <<: *bessel
  support: modified_bessel_k0

torch.special.modified_bessel_k1:
  <<: *bessel
  support: modified_bessel_k1

torch.special.scaled_modified_bessel_k0:
  <<: *bessel
  support: scaled_modified_bessel_k0

torch.special.scaled_modified_bessel_k1:
  <<: *bessel
  support: scaled_modified_bessel_k1

torch.special.spherical_bessel_j0:
  <<: *special
  support: spherical_bessel_j0

torch.special.airy_ai:
  <<: *special
  support: airy_ai

torch.special.chebyshev_polynomial_t:
  <<: *polynomial
  support: chebyshev_polynomial_t

torch.special.chebyshev_polynomial_u:
  <<: *polynomial
  support: chebyshev_polynomial_u

torch.special.chebyshev_polynomial_v:
  <<: *polynomial
  support: chebyshev_polynomial_v

torch.special.chebyshev_polynomial_w:
  <<: *polynomial
  support: chebyshev_polynomial_w

torch.special.shifted_chebyshev_polynomial_t:
  <<: *polynomial
  support: shifted_chebyshev_polynomial_t

torch.special.shifted_chebyshev_polynomial_u:
  <<: *polynomial
  support: shifted_chebyshev_polynomial_u

torch.special.shifted_chebyshev_polynomial_v:
  <<: *polynomial
  support: shifted_chebyshev_polynomial_v

torch.special.shifted_chebyshev_polynomial_w:
  <<: *polynomial
  support: shifted_chebyshev_polynomial_w

torch.special.hermite_polynomial_h:
  <<: *polynomial
  support: hermite_polynomial_h

torch.special.hermite_polynomial_he:
  <<: *polynomial
  support: hermite_polynomial_he

torch.special.laguerre_polynomial_l:
  <<: *polynomial
  support: laguerre_polynomial_l

torch.special.legendre_polynomial_p:
  <<: *polynomial
  support: legendre_polynomial_p
