"""Random tensors, with PyTorch's numbers for the seed that `manual_seed` sets."""

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import draws, sampling
from ..base.adapters import tied
from ..base.dispatch import method
from ..base.draws import Source, by_kernel, fill_order, from_host, on_host, order_like
from ..base.dtypes import as_dtype, cast, category
from ..base.gradients import factory
from ..base.graphs import traced
from ..base.private import in_graph
from ..base.random import stream
from ..base.shapes import integers
from ..base.streams import Order, Shape
from ..base.writes import assign
from .creation import number, sizes
from .dtype_info import finfo, get_default_dtype, iinfo

__all__ = [
    "bernoulli",
    "bernoulli_",
    "binomial",
    "cauchy_",
    "device_rand",
    "device_randn",
    "exponential_",
    "geometric_",
    "log_normal_",
    "multinomial",
    "normal",
    "normal_",
    "poisson",
    "rand",
    "rand_like",
    "randint",
    "randint_like",
    "randn",
    "randn_like",
    "random_",
    "randperm",
    "uniform_",
]


@factory
def rand(
    *shape: Any, size: Any = None, generator: Source = None, dtype: Any = None, device: Any = None
) -> Tensor:
    dtype = _or(dtype, get_default_dtype())
    return draws.uniform(sizes(shape, size), dtype, generator, any_size=device is not None)


@factory
def randn(
    *shape: Any, size: Any = None, generator: Source = None, dtype: Any = None, device: Any = None
) -> Tensor:
    dtype = _or(dtype, get_default_dtype())
    return draws.normal(sizes(shape, size), dtype, generator, any_size=device is not None)


@factory
def rand_like(input: Tensor, *, generator: Source = None, dtype: Any = None) -> Tensor:
    dtype, order = _or(dtype, input.dtype), order_like(input)
    return draws.uniform(input.shape, dtype, generator, order=order, any_size=True)


@factory
def randn_like(input: Tensor, *, generator: Source = None, dtype: Any = None) -> Tensor:
    dtype, order = _or(dtype, input.dtype), order_like(input)
    return draws.normal(input.shape, dtype, generator, order=order, any_size=True)


@factory
def device_rand(*shape: Any, dtype: Any = None) -> Tensor:
    """On an accelerator, a kernel draws it however small it is."""
    return rand(*shape, dtype=dtype, device=True)


@factory
def device_randn(*shape: Any, dtype: Any = None) -> Tensor:
    return randn(*shape, dtype=dtype, device=True)


def _or(dtype: Any, default: ms.Type) -> Any:
    return default if dtype is None else as_dtype(dtype)


def _integers(
    shape: Shape, dtype: ms.Type, generator: Source, low: Any, high: Any, order: Order = None
) -> Tensor:
    start, end = (0, int(low)) if high is None else (int(low), int(high))
    if start >= end:
        raise RuntimeError(f"random_ expects 'from' to be less than 'to', but got {start} >= {end}")
    if start >= -(2**31) and end < 2**31 and end - start < 2**31 and by_kernel(shape, generator):
        return draws.integers_by_kernel(shape, start, end).astype(dtype)
    if category(dtype) < 2 and not _lowest(dtype) <= start < end <= _highest(dtype) + 1:
        raise RuntimeError(f"the range from {start} to {end} is out of bounds for {dtype}")
    return from_host(stream(generator).integers(shape, start, end, order), dtype)


def _lowest(dtype: ms.Type) -> int:
    return 0 if dtype == ms.bool_ else iinfo(dtype).min


def _highest(dtype: ms.Type) -> int:
    """Up to which the dtype holds every integer."""
    if category(dtype) == 2:
        return int(2 / finfo(dtype).eps)
    return 1 if dtype == ms.bool_ else iinfo(dtype).max


@factory
def randint(
    low: Any = 0, high: Any = None, size: Any = None, *, generator: Source = None, dtype: Any = None
) -> Tensor:
    if size is None:
        return _integers(integers(high), _or(dtype, ms.int64), generator, low, None)
    return _integers(integers(size), _or(dtype, ms.int64), generator, low, high)


@factory
def randint_like(
    input: Tensor, low: Any = 0, high: Any = None, *, generator: Source = None, dtype: Any = None
) -> Tensor:
    return _integers(input.shape, _or(dtype, input.dtype), generator, low, high, order_like(input))


@factory
def randperm(n: int, *, generator: Source = None, dtype: Any = None) -> Tensor:
    if in_graph() and generator is None:
        return ops.sort(draws.uniform((n,), ms.float32))[1].astype(_or(dtype, ms.int64))
    if n < 0:
        raise RuntimeError(f"n must be non-negative, got {n}")
    return from_host(stream(generator).permutation(int(n)), _or(dtype, ms.int64))


@factory
def normal(
    mean: Any = 0.0,
    std: Any = 1.0,
    size: Any = None,
    *,
    generator: Source = None,
    dtype: Any = None,
) -> Tensor:
    if size is not None:
        kind = _or(dtype, get_default_dtype())
        return draws.normal(integers(size), kind, generator, number(mean), number(std))
    if not isinstance(std, Tensor):
        return draws.normal(mean.shape, mean.dtype, generator, 0, number(std)) + _constant(mean)
    if not in_graph() and std.size and not on_host(std).min() >= 0:
        raise RuntimeError("normal expects all elements of std >= 0.0")
    centre = _constant(mean if isinstance(mean, Tensor) else cast(mean, std.dtype))
    noise = draws.normal((centre + _constant(std)).shape, centre.dtype, generator)
    return (noise * _constant(std) + centre).astype(centre.dtype)


def _constant(parameter: Tensor) -> Tensor:
    return ops.stop_gradient(parameter)


@method
@factory
def bernoulli(input: Tensor, p: Any = None, *, generator: Source = None) -> Tensor:
    return draws.mask(input.shape, input.dtype, input if p is None else p, generator)


@factory
def poisson(input: Tensor, generator: Source = None) -> Tensor:
    return tied(from_host(sampling.poisson(stream(generator), on_host(input)), input.dtype), input)


@traced
def binomial(count: Tensor, prob: Tensor, generator: Source = None) -> Tensor:
    return from_host(
        sampling.binomial(stream(generator), on_host(count), on_host(prob)), count.dtype
    )


@method
@factory
def multinomial(
    input: Tensor, num_samples: int, replacement: bool = False, *, generator: Source = None
) -> Tensor:
    count = int(num_samples)
    if input.ndim not in (1, 2) or count <= 0:
        raise RuntimeError("multinomial expects weights of 1 or 2 dimensions, and num_samples > 0")
    if (count == 1 or not replacement) and by_kernel(input.shape, generator):
        speeds = input.float() / draws.exponential(input.shape, ms.float32)
        return ops.topk(ops.stop_gradient(speeds), count)[1].astype(ms.int64)
    weights = np.atleast_2d(on_host(input))
    drawn = sampling.choices(stream(generator), weights, count, replacement, order_like(input))
    return from_host(drawn if input.ndim == 2 else drawn[0], ms.int64)


@method
def normal_(input: Tensor, mean: Any = 0, std: Any = 1, *, generator: Source = None) -> Tensor:
    settings = number(mean), number(std), fill_order(input)
    return assign(input, draws.normal(input.shape, input.dtype, generator, *settings))


@method
def uniform_(
    input: Tensor, low: Any = 0, /, to: Any = 1, *, generator: Source = None, **start: Any
) -> Tensor:
    """`start` takes the keyword `from`, which cannot name a parameter."""
    settings = number(_start(start, low)), number(to), fill_order(input)
    return assign(input, draws.uniform(input.shape, input.dtype, generator, *settings))


@method
def random_(
    input: Tensor, low: Any = None, /, to: Any = ..., *, generator: Source = None, **start: Any
) -> Tensor:
    """`random_()`, `random_(to)` or `random_(from, to)`; no `to` means the dtype's limit."""
    shape, dtype, order = input.shape, input.dtype, fill_order(input)
    if to is ... and low is None and not start:
        is_wide = dtype in (ms.int64, ms.float64)
        drawn = stream(generator).integers(shape, 0, _highest(dtype) + 1, order, is_wide)
        return assign(input, from_host(drawn, dtype))
    low, to = (0, low) if to is ... and not start else (_start(start, low or 0), to)
    to = _highest(dtype) + 1 if to is None or to is ... else to
    return assign(input, _integers(shape, dtype, generator, low, to, order))


def _start(keywords: dict[str, Any], default: Any) -> Any:
    if unknown := keywords.keys() - {"from"}:
        raise TypeError(f"unexpected keyword arguments: {sorted(unknown)}")
    return keywords.get("from", default)


def _positive(name: str, value: Any) -> float:
    if not number(value) > 0:
        raise RuntimeError(f"expected {name} > 0.0, but found {name}={value}")
    return number(value)


@method
def bernoulli_(input: Tensor, p: Any = 0.5, *, generator: Source = None) -> Tensor:
    return assign(input, draws.mask(input.shape, input.dtype, p, generator, fill_order(input)))


@method
def exponential_(input: Tensor, lambd: float = 1, *, generator: Source = None) -> Tensor:
    settings = _positive("lambda", lambd), fill_order(input)
    return assign(input, draws.exponential(input.shape, input.dtype, generator, *settings))


@method
def geometric_(input: Tensor, p: float, *, generator: Source = None) -> Tensor:
    if not 0 < (chance := number(p)) < 1:
        raise RuntimeError(f"geometric_ expects p to be in (0, 1), but got p={p}")
    shares = stream(generator).uniform(input.shape, np.float64, fill_order(input))
    return assign(input, from_host(np.ceil(np.log(shares) / math.log1p(-chance)), input.dtype))


@method
def cauchy_(
    input: Tensor, median: float = 0, sigma: float = 1, *, generator: Source = None
) -> Tensor:
    scale = _positive("sigma", sigma)
    drawn = number(median) + scale * sampling.cauchy(
        stream(generator), input.shape, fill_order(input)
    )
    return assign(input, from_host(drawn, input.dtype))


@method
def log_normal_(
    input: Tensor, mean: float = 1, std: float = 2, *, generator: Source = None
) -> Tensor:
    scale, order = _positive("std", std), fill_order(input) or tuple(range(input.ndim))
    noise = stream(generator).normal(input.shape, np.float64, order)
    return assign(input, from_host(np.exp(number(mean) + scale * noise), input.dtype))
