version: 2

_reduction: &reduction
  forms: [function, method, out]
  sig: input, dim=None, keepdim=False, *, dtype=None
  returns: number_tensor
  note: MindSpore leaves the result unset when the tensor is empty

_over_axes: &over_axes
  sig: input, dim=None, keepdim=False
  when: {input: nonempty&real, keepdim: bool}
  method: same

_keep_dims: &keep_dims {dim: {name: axis}, keepdim: {name: keep_dims}}
_keepdims: &keepdims {dim: {name: axis}, keepdim: {name: keepdims}}
_values_indices: &values_indices {values: tensor, indices: int_tensor}

torch.sum:
  <<: *reduction
  cases:
    - {<<: *over_axes, to: ops.sum}
  support: sum
  bounded: true
  unless: [autocast]
  samples:
    - "f32(2,3,4), dim=[0, -1], keepdim=True"
    - "f32(2,3)"
    - "mask(2,3), 1"
    - "i64(2,3), 0, dtype=torch.float64"
    - code: "x = f32(2,3); result = x[x > 9].sum()"
    - code: "x, n = f32(2,3), 3; result = x[:, n:].sum(), x[:, n:].sum(1)"
  assumes: {nonempty: review}
  ascend: {sig: "input, dim=None, keepdim=False", to: mint.sum, when: {input: not_seen_empty}}

torch.mean:
  <<: *reduction
  cases:
    - <<: *over_axes
      when: {input: nonempty&real, keepdim: bool}
      to: ops.mean(x, axis=None, keep_dims=False)
      args: {<<: *keep_dims, input: {name: x}}
  support: mean
  bounded: true
  returns: float_tensor
  samples:
    - "f32(2,3)"
    - "f32(2,3,4), dim=[0, -1], keepdim=True"
    - "i64(2,3), 1, dtype=torch.float32"
    - code: "x = f32(2,3); result = x[x > 9].mean()"
    - "f32(2,3), axis=0, keepdims=True"
  ascend: {sig: "input, dim=None, keepdim=False", to: mint.mean, when: {input: not_seen_empty}}

torch.prod:
  unless: [second_order, autocast]
  <<: *reduction
  cases:
    - {<<: *over_axes, to: "ops.prod(input, axis=None, keep_dims=False)", args: *keep_dims}
  support: prod
  samples: ["f32(2,3), dim=1, keepdim=True", "f32(2,3).relu()", "i32(2,3), 0, dtype=torch.float32"]
  assumes: {nonempty: review}
  ascend: {sig: "input, dim=None, keepdim=False", to: mint.prod, when: {input: not_seen_empty}}

_skipping_nan: &skipping_nan
  <<: *reduction
  samples: ["f32(2,3)", "torch.tensor([[1.0, np.nan, 2], [np.nan, 4, 7]]), 1, True"]

torch.nansum:
  <<: *skipping_nan
  support: nansum
  note: MindSpore's `{api}` does not widen small integers to int64

torch.nanmean:
  <<: *skipping_nan
  support: nanmean
  returns: float_tensor
  note: MindSpore's `{api}` names its arguments `axis` and `keepdims`

_verdict: &verdict
  forms: [function, method, out]
  sig: input, dim=None, keepdim=False
  returns: verdict_tensor
  note: MindSpore's `{api}` can be wrong for a tensor that is not bool, or is empty
  samples: ["mask(2,3)", "mask(2,3,2), dim=-1, keepdim=True", "i64(3,2, high=3).float(), 1", "u8(2,3), (0, 1)"]

torch.any:
  <<: *verdict
  support: any
  cases:
    - <<: *over_axes
      when: {input: boolean & nonempty, dim: none|int, keepdim: bool}
      to: ops.any(input, axis=None, keep_dims=False)
      args: *keep_dims

torch.all:
  <<: *verdict
  support: all
  cases:
    - <<: *over_axes
      when: {input: boolean & nonempty, dim: none|int, keepdim: bool}
      to: ops.all(input, axis=None, keep_dims=False)
      args: *keep_dims

torch.count_nonzero:
  forms: [function, method]
  sig: input, dim=None
  support: count_nonzero
  returns: index_tensor
  note: MindSpore's `{api}` counts in int32, and takes no bool tensor
  samples: ["f32(2,3).round()", "mask(2,3,4), (0, 2)"]
  ascend: {to: mint.count_nonzero}

torch.logsumexp:
  forms: [function, method, out]
  aliases: [torch.special.logsumexp]
  sig: input, dim, keepdim=False
  support: logsumexp
  returns: float_tensor
  note: MindSpore's `{api}` gives NaN where all the terms are -inf
  samples: ["f32(2,3), 1", "f32(2,3,4) * 100, (0, -1), True", "torch.full((2, 3), -np.inf), 1"]
  ascend: {to: mint.logsumexp}

# Extremes

_extreme: &extreme
  forms: [function, method, out]
  note: MindSpore's `{api}` takes no bool or empty tensor, passes over NaN, and returns a pair without names
  samples:
    - "f32(2,3)"
    - "f32(2,3), f32(3)"
    - "i64(3,4, high=2), dim=1, keepdim=True"
    - "mask(2,3), 0"
    - code: |
        class Extremes(nn.Module):
            def forward(self, x, dim):
                return torch.max(x, dim), x.min(dim)
        result = Extremes()(f32(2,3), *[1])
    - code: "x = f32(2,3); a, b = torch.max(x, 1); result = a, b, x.max(axis=0)[1], x.max(dim=1).values"
    - code: "x = f32(2,3); a, b = torch.min(x, 1); result = a, b, x.min(0)[1], x.min(dim=1).values"

torch.max:
  <<: *extreme
  cases:
    - {sig: input, when: {input: floating}, to: ops.amax(input), method: same, returns: tensor}
    - sig: input, other
      when: {input: float32 & nonempty, other: sure_tensor & usual_dtype & nonempty}
      to: ops.maximum
      method: .maximum(input, other)
      returns: tensor
    - sig: input, dim, keepdim=False
      when: {input: floating & nonempty, dim: int, keepdim: bool}
      to: ops.max(input, axis=None, keepdims=False)
      method: same
      args: *keepdims
      returns: *values_indices
  support: max
  returns: any
  differs:
    nan: &max_nan {why: "MindSpore's own `{api}` passes over NaN", shows: [values], routes: [native]}

torch.min:
  <<: *extreme
  cases:
    - {sig: input, when: {input: floating}, to: ops.amin(input), method: same, returns: tensor}
    - sig: input, other
      when: {input: float32 & nonempty, other: sure_tensor & usual_dtype & nonempty}
      to: ops.minimum
      method: .minimum(input, other)
      returns: tensor
    - sig: input, dim, keepdim=False
      when: {input: floating & nonempty, dim: int, keepdim: bool}
      to: ops.min(input, axis=None, keepdims=False)
      method: same
      args: *keepdims
      returns: *values_indices
  support: min
  returns: any
  differs: {nan: *max_nan}

_extreme_value: &extreme_value
  forms: [function, method, out]
  sig: input, dim=None, keepdim=False
  when: {input: floating & nonempty}
  args: *keepdims
  note: MindSpore's `{api}` takes no bool tensor, and passes over NaN
  samples: ["f32(2,3)", "f32(2,3,4).relu(), dim=(0, -1), keepdim=True", "mask(2,3), 1"]

torch.amax:
  unless: [second_order]
  <<: *extreme_value
  to: ops.amax(input, axis=None, keepdims=False)
  support: amax
  method: .amax(input, axis=None, keepdims=False)
  bounded: true
  differs: {nan: *max_nan}
  ascend: {to: mint.amax}

torch.amin:
  unless: [second_order]
  <<: *extreme_value
  to: ops.amin(input, axis=None, keepdims=False)
  support: amin
  method: .amin(input, axis=None, keepdims=False)
  differs: {nan: *max_nan}
  ascend: {to: mint.amin}

torch.aminmax:
  forms: [function, method, out]
  sig: input, *, dim=None, keepdim=False
  support: aminmax
  returns: {min: tensor, max: tensor}
  note: MindSpore's `{api}` reduces the first axis by default, and returns a pair without names
  samples: ["i64(2,3)", "i64(2,3), dim=1, keepdim=True"]

_position: &position
  forms: [function, method, out]
  sig: input, dim=None, keepdim=False
  returns: int_tensor
  samples: ["f32(2,3)", "i64(3,4, high=2), dim=-1, keepdim=True", "f32(2,3), keepdim=True"]

torch.argmax:
  <<: *position
  cases:
    - {sig: input, when: {input: real}, to: ops.argmax, method: same}
    - {when: {input: nonempty&real, dim: int}, to: ops.argmax, method: same}
  support: argmax
  returns: index_tensor
  note: MindSpore's `{api}` takes no empty tensor, passes over NaN, and ignores `keepdim` without `dim`
  differs: {nan: *max_nan}
  ascend: {to: mint.argmax}

torch.argmin:
  <<: *position
  support: argmin
  returns: index_tensor
  note: MindSpore's indices are int32
  ascend: {to: mint.argmin}

# Spread

_spread: &spread
  forms: [function, method, out]
  sig: input, dim=None, unbiased=True, keepdim=False, *, correction=None
  samples:
    - "f32(2,3)"
    - "f32(2,3), False"
    - "f32(2,1).relu() * torch.ones(3), 1, keepdim=True"
    - "f32(2,3,4), (0, 2), unbiased=False"
    - "f32(2,4), [1], correction=2"

_ddof: &ddof
  <<: *keepdims
  unbiased: {name: ddof, values: {"True": "1", "False": "0"}, why: MindSpore divides by n by default}

torch.var:
  <<: *spread
  cases:
    - sig: input, dim=None, unbiased=True, keepdim=False
      when: {input: nonempty&real, dim: none|int|tuple}
      to: .var(input, axis=None, ddof=0, keepdims=False)
      args: *ddof
  support: var
  returns: real_tensor
  note:
    - on CPU, MindSpore's `{api}` takes no list of axes
    - {given: [correction], mindspore: "MindSpore's `{api}` takes no `correction` on CPU"}
  native:
    differs:
      empty: {why: "For an empty tensor of integers, which PyTorch takes, MindSpore's result has no axes", shows: [shape], routes: [native]}
  ascend: {sig: "input, dim=None, *, keepdim=False", to: mint.var, when: {dim: none|int|tuple}}

torch.std:
  <<: *spread
  support: std
  returns: real_tensor
  note:
    - The gradient of MindSpore's `{api}` is NaN where the values are all equal
    - {given: [correction], mindspore: "MindSpore's `{api}` takes no `correction` on CPU"}
  counterpart: ops.std
  ascend: {sig: "input, dim=None, *, keepdim=False", to: mint.std, when: {dim: none|int|tuple}}

torch.var_mean:
  <<: *spread
  support: var_mean
  forms: [function]
  returns: [tensor, tensor]
  note:
    pytorch: PyTorch divides by n - 1 by default
    mindspore: MindSpore's `{api}` divides by n, and has no `correction`
  differs:
    nan: &var_mean_nan {why: "The mean of data with an infinity is infinite, where PyTorch's is NaN", shows: [values], routes: [support]}

torch.std_mean:
  <<: *spread
  support: std_mean
  forms: [function]
  returns: [tensor, tensor]
  note:
    pytorch: PyTorch divides by n - 1 by default
    mindspore: MindSpore's `{api}` divides by n, and has no `correction`
  differs: {nan: *var_mean_nan}

# Along one axis

_running: &running
  forms: [function, method, inplace, out]
  sig: input, dim, *, dtype=None
  returns: number_tensor
  samples: ["f32(2,5), 1", "f32(2,5).relu(), 1", "mask(2,3), dim=0", "u8(2,3, high=200), -1", "i64(2,3), 1, dtype=torch.float32"]

_running_extreme: &running_extreme
  forms: [function, method, out]
  sig: input, dim
  returns: *values_indices
  note: on CPU, MindSpore's `{api}` has no gradient
  samples: ["f32(2,4), 1", "i64(5,2, high=3), 0"]

torch.cumsum:
  <<: *running
  support: cumsum
  note: MindSpore's `{api}` does not widen bool and small integers to int64
  native:
    sig: input, dim
    when: {input: floating&nonempty}
    to: ops.cumsum(x, axis)
    method: .cumsum(input, axis, /)
    args: {input: {name: x}, dim: {name: axis}}
    assumes: {floating: never}
  ascend: {sig: "input, dim", to: mint.cumsum}

torch.cumprod:
  <<: *running
  support: cumprod
  note: MindSpore's gradient is wrong where the input holds a zero
  ascend: {sig: "input, dim", to: mint.cumprod}

torch.cummax:
  <<: *running_extreme
  support: cummax

torch.cummin:
  <<: *running_extreme
  support: cummin

torch.logcumsumexp:
  forms: [function, method, out]
  sig: input, dim
  support: logcumsumexp
  note: MindSpore's `{api}` treats infinities and NaN differently
  samples: ["f32(2,5), 1", "f32(3,2) * 100, 0"]

_softmax: &softmax
  forms: [function, method, out]
  sig: input, dim, dtype=None
  note: MindSpore's `{api}` takes no 0-d tensor, and does not spread NaN over a row
  samples: ["f32(2,3), dim=-1", "f32(2,3,4) * 50, 1", "i64(2,3), 0, dtype=torch.float64"]

torch.softmax:
  <<: *softmax
  aliases: [torch.special.softmax]
  cases:
    - sig: input, dim
      when: {input: finite&real&without_gradient}
      to: ops.softmax(input, axis=-1)
      method: .softmax(input, axis)
      args: {dim: {name: axis}}
  support: softmax
  bounded: true
  unless: [second_order, autocast]
  note: MindSpore's `{api}` takes no 0-d tensor, and on CPU leaves unset what follows a row that is all -inf
  differs:
    nan: &softmax_nan {why: "MindSpore does not spread NaN over a row that holds one, or an infinity", shows: [values], routes: [native]}
    scalar: &softmax_scalar {why: "MindSpore's own `{api}` raises an error", shows: [raises], routes: [native]}
  native:
    sig: input, dim
    when: {input: float32, dim: "int?"}
    to: ops.softmax(input, axis=-1)
    method: .softmax(input, axis)
    args: {dim: {name: axis}}
    review:
      why: the conversion assumes more than one element along the axis, and no row that is all -inf
      advice: on CPU, either spoils other rows or later gradients of MindSpore's softmax
  assumes: {finite: never}
  ascend: {sig: "input, dim", to: mint.softmax}

torch.log_softmax:
  <<: *softmax
  aliases: [torch.special.log_softmax]
  cases:
    - sig: input, dim
      when: {input: float32}
      to: ops.log_softmax(logits, axis=-1)
      args: {input: {name: logits}, dim: {name: axis}}
  support: log_softmax
  unless: [second_order, autocast]
  differs:
    nan: *softmax_nan
    scalar: *softmax_scalar

# Differences and integrals

torch.diff:
  forms: [function, method, out]
  sig: input, n=1, dim=-1, prepend=None, append=None
  support: diff
  sized_by: [any]
  note: MindSpore's `{api}` takes only n=1, and no empty tensor
  samples: ["f32(2,4)", "f32(3,2), 2, 0, append=f32(1,2)", "mask(5), prepend=mask(1)"]
  ascend: {to: mint.diff}

_trapezoid: &trapezoid
  sig: y, x=None, *, dx=1, dim=-1
  returns: float_tensor
  samples: ["f32(2,4)", "f32(4,2), pos(4), dim=0", "f32(2,4), x=f32(2,4)", "i64(2,4), dx=0.5"]

torch.trapezoid:
  <<: *trapezoid
  aliases: [torch.trapz]
  support: trapezoid
  note: MindSpore calls the function trapz, which takes only a float for `dx`

torch.cumulative_trapezoid:
  <<: *trapezoid
  support: cumulative_trapezoid
  sized_by: [any]
  note: {mindspore: MindSpore has no such function, routine: true}

torch.gradient:
  sig: input, *, spacing=1, dim=None, edge_order=1
  support: gradient
  returns: any_tensors
  note: MindSpore's `{api}` takes no coordinates, and only an `edge_order` of 1
  differs:
    nan: {why: a NaN or an infinity also spoils the slope at its own place, shows: [values], routes: [support]}
    bool: &gradient_bool {why: "Where two coordinates are equal, inf and NaN fall on other places", shows: [values], routes: [support]}
    mixed: *gradient_bool
    kink: *gradient_bool
  samples:
    - "f32(2,4)"
    - "f32(3,4), spacing=[2.0, 0.5], edge_order=2"
    - "f32(4,3), spacing=(pos(4).cumsum(0),), dim=0, edge_order=2"
