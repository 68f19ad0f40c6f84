"""The `_foreach_` functions: one operation on each tensor of a list."""

from collections.abc import Callable, Iterator
from typing import Any

from mindspore import Tensor

from ..base import writes
from ..base.dtypes import cast
from ..base.precision import autocasts
from . import (
    arithmetic,
    bounds,
    extremes,
    matrices,
    overwriting,
    reductions,
    rounding,
    special,
    transcendental,
    vector_norms,
)

__all__ = [
    "foreach_abs",
    "foreach_abs_",
    "foreach_acos",
    "foreach_acos_",
    "foreach_add",
    "foreach_add_",
    "foreach_addcdiv",
    "foreach_addcdiv_",
    "foreach_addcmul",
    "foreach_addcmul_",
    "foreach_asin",
    "foreach_asin_",
    "foreach_atan",
    "foreach_atan_",
    "foreach_ceil",
    "foreach_ceil_",
    "foreach_clamp_max",
    "foreach_clamp_max_",
    "foreach_clamp_min",
    "foreach_clamp_min_",
    "foreach_clone",
    "foreach_copy_",
    "foreach_cos",
    "foreach_cos_",
    "foreach_cosh",
    "foreach_cosh_",
    "foreach_div",
    "foreach_div_",
    "foreach_erf",
    "foreach_erf_",
    "foreach_erfc",
    "foreach_erfc_",
    "foreach_exp",
    "foreach_exp_",
    "foreach_expm1",
    "foreach_expm1_",
    "foreach_floor",
    "foreach_floor_",
    "foreach_frac",
    "foreach_frac_",
    "foreach_lerp",
    "foreach_lerp_",
    "foreach_lgamma",
    "foreach_lgamma_",
    "foreach_log",
    "foreach_log10",
    "foreach_log10_",
    "foreach_log1p",
    "foreach_log1p_",
    "foreach_log2",
    "foreach_log2_",
    "foreach_log_",
    "foreach_max",
    "foreach_maximum",
    "foreach_maximum_",
    "foreach_minimum",
    "foreach_minimum_",
    "foreach_mm",
    "foreach_mul",
    "foreach_mul_",
    "foreach_neg",
    "foreach_neg_",
    "foreach_norm",
    "foreach_pow",
    "foreach_pow_",
    "foreach_powsum",
    "foreach_reciprocal",
    "foreach_reciprocal_",
    "foreach_round",
    "foreach_round_",
    "foreach_rsqrt",
    "foreach_rsqrt_",
    "foreach_sigmoid",
    "foreach_sigmoid_",
    "foreach_sign",
    "foreach_sign_",
    "foreach_sin",
    "foreach_sin_",
    "foreach_sinh",
    "foreach_sinh_",
    "foreach_sqrt",
    "foreach_sqrt_",
    "foreach_sub",
    "foreach_sub_",
    "foreach_tan",
    "foreach_tan_",
    "foreach_tanh",
    "foreach_tanh_",
    "foreach_trunc",
    "foreach_trunc_",
    "foreach_zero_",
]

AnyFunction = Callable[..., Any]
# What PyTorch calls an operand when it is a list, or a number.
_OPERANDS: tuple[str, ...] = (
    "self",
    "src",
    "mat2",
    "tensors1",
    "tensor1",
    "tensor2",
    "other",
    "exponent",
)
_OPERANDS += ("scalar", "scalars", "value", "weight", "weights")


def _rows(args: tuple[Any, ...], options: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """The operands for each tensor, taken out of `options` too. What is no list serves all."""
    operands = [*args, *(options.pop(name) for name in _OPERANDS if name in options)]
    sizes = {len(operand) for operand in operands if isinstance(operand, list | tuple)}
    if len(sizes) != 1 or 0 in sizes:
        raise RuntimeError(f"Tensor lists must have one length above zero, and have {sizes}")
    (size,) = sizes
    return zip(*(o if isinstance(o, list | tuple) else [o] * size for o in operands))


def _each(function: AnyFunction) -> AnyFunction:
    @autocasts(None, "kept")
    def call(*args: Any, **options: Any) -> tuple[Tensor, ...]:
        return tuple(function(*row, **options) for row in _rows(args, options))

    return call


def _each_in_place(function: AnyFunction) -> AnyFunction:
    def call(*args: Any, **options: Any) -> Any:
        targets = args[0] if args else options["self"]
        _each(function)(*args, **options)
        return targets

    return call


def _both(function: AnyFunction) -> tuple[AnyFunction, AnyFunction]:
    return _each(function), _each_in_place(writes.in_place(function))


def _both_scaled(function: AnyFunction) -> tuple[AnyFunction, AnyFunction]:
    """The factor comes by position, and may be a tensor with an element for each."""

    def listing(form: AnyFunction) -> AnyFunction:
        def call(self: Any, tensor1: Any, tensor2: Any, value: Any = 1, scalars: Any = None) -> Any:
            factors = value if scalars is None else scalars
            factors = factors.tolist() if isinstance(factors, Tensor) else factors
            return form(self, tensor1, tensor2, factors)

        return call

    plain, in_place = _both(lambda x, a, b, factor: function(x, a, b, value=factor))
    return listing(plain), listing(in_place)


def _power_sum(input: Tensor, ord: float = 2, dtype: Any = None) -> Tensor:
    return reductions.sum(arithmetic.pow(arithmetic.abs(cast(input, dtype)), ord))


foreach_abs, foreach_abs_ = _both(arithmetic.abs)
foreach_acos, foreach_acos_ = _both(transcendental.acos)
foreach_add, foreach_add_ = _both(arithmetic.add)
foreach_addcdiv, foreach_addcdiv_ = _both_scaled(arithmetic.addcdiv)
foreach_addcmul, foreach_addcmul_ = _both_scaled(arithmetic.addcmul)
foreach_asin, foreach_asin_ = _both(transcendental.asin)
foreach_atan, foreach_atan_ = _both(transcendental.atan)
foreach_ceil, foreach_ceil_ = _both(rounding.ceil)
foreach_clamp_max, foreach_clamp_max_ = _both(bounds.clamp_max)
foreach_clamp_min, foreach_clamp_min_ = _both(bounds.clamp_min)
foreach_cos, foreach_cos_ = _both(transcendental.cos)
foreach_cosh, foreach_cosh_ = _both(transcendental.cosh)
foreach_div, foreach_div_ = _both(arithmetic.div)
foreach_erf, foreach_erf_ = _both(special.erf)
foreach_erfc, foreach_erfc_ = _both(special.erfc)
foreach_exp, foreach_exp_ = _both(transcendental.exp)
foreach_expm1, foreach_expm1_ = _both(transcendental.expm1)
foreach_floor, foreach_floor_ = _both(rounding.floor)
foreach_frac, foreach_frac_ = _both(rounding.frac)
foreach_lerp, foreach_lerp_ = _both(arithmetic.lerp)
foreach_lgamma, foreach_lgamma_ = _both(special.lgamma)
foreach_log, foreach_log_ = _both(transcendental.log)
foreach_log10, foreach_log10_ = _both(transcendental.log10)
foreach_log1p, foreach_log1p_ = _both(transcendental.log1p)
foreach_log2, foreach_log2_ = _both(transcendental.log2)
foreach_maximum, foreach_maximum_ = _both(bounds.clamp_min)
foreach_minimum, foreach_minimum_ = _both(bounds.clamp_max)
foreach_mul, foreach_mul_ = _both(arithmetic.mul)
foreach_neg, foreach_neg_ = _both(arithmetic.neg)
foreach_pow, foreach_pow_ = _both(arithmetic.pow)
foreach_reciprocal, foreach_reciprocal_ = _both(arithmetic.reciprocal)
foreach_round, foreach_round_ = _both(rounding.round)
foreach_rsqrt, foreach_rsqrt_ = _both(transcendental.rsqrt)
foreach_sigmoid, foreach_sigmoid_ = _both(transcendental.sigmoid)
foreach_sign, foreach_sign_ = _both(rounding.sign)
foreach_sin, foreach_sin_ = _both(transcendental.sin)
foreach_sinh, foreach_sinh_ = _both(transcendental.sinh)
foreach_sqrt, foreach_sqrt_ = _both(transcendental.sqrt)
foreach_sub, foreach_sub_ = _both(arithmetic.sub)
foreach_tan, foreach_tan_ = _both(transcendental.tan)
foreach_tanh, foreach_tanh_ = _both(transcendental.tanh)
foreach_trunc, foreach_trunc_ = _both(rounding.trunc)
foreach_clone = _each(writes.clone)
foreach_copy_ = _each_in_place(overwriting.copy_)
foreach_max = _each(extremes.max)
foreach_mm = _each(matrices.matmul)
foreach_norm = _each(lambda x, ord=2, dtype=None: vector_norms.vector_norm(x, ord, dtype=dtype))
foreach_powsum = _each(_power_sum)
foreach_zero_ = _each_in_place(overwriting.zero_)
