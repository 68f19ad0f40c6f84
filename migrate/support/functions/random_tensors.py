"""Random tensors, all drawn from the one stream that `manual_seed` sets."""

from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base.dispatch import method
from ..base.dtypes import as_dtype, category
from ..base.gradients import factory
from ..base.random import Generator, stream
from ..base.shapes import integers
from ..base.writes import assign
from .creation import from_array, number, sizes
from .dtype_info import finfo, get_default_dtype, iinfo

__all__ = [
    "bernoulli",
    "bernoulli_",
    "binomial",
    "cauchy_",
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

Source = Generator | None
Shape = tuple[int, ...]


def _values(given: Any) -> np.ndarray:
    return np.asarray(given.asnumpy() if isinstance(given, Tensor) else given, np.float64)


def _both_parts(draw: Callable[[], np.ndarray], dtype: ms.Type) -> np.ndarray:
    if category(dtype) < 2:
        raise RuntimeError(f"this distribution needs a floating-point dtype, and got {dtype}")
    return draw() + 1j * draw() if category(dtype) == 3 else draw()


def _uniform(shape: Shape, dtype: ms.Type, generator: Source, low: Any, high: Any) -> Tensor:
    def draw() -> np.ndarray:
        # On the dtype's own grid, so that rounding never gives 1.
        steps = int(2 / finfo(dtype).eps)
        return low + (high - low) * (stream(generator).integers(steps, size=shape) / steps)

    return from_array(_both_parts(draw, dtype), dtype)


def _normal(shape: Shape, dtype: ms.Type, generator: Source, mean: Any, std: Any) -> Tensor:
    if np.any(std < 0):
        raise RuntimeError("normal expects std >= 0")
    precision = np.float64 if dtype in (ms.float64, ms.complex128) else np.float32
    noise = _both_parts(lambda: stream(generator).standard_normal(shape, precision), dtype)
    return from_array(mean + noise * (std * 0.5**0.5 if category(dtype) == 3 else std), dtype)


@factory
def rand(*shape: Any, size: Any = None, generator: Source = None, dtype: Any = None) -> Tensor:
    return _uniform(sizes(shape, size), as_dtype(dtype) or get_default_dtype(), generator, 0, 1)


@factory
def randn(*shape: Any, size: Any = None, generator: Source = None, dtype: Any = None) -> Tensor:
    return _normal(sizes(shape, size), as_dtype(dtype) or get_default_dtype(), generator, 0, 1)


@factory
def rand_like(input: Tensor, *, generator: Source = None, dtype: Any = None) -> Tensor:
    return rand(input.shape, generator=generator, dtype=dtype or input.dtype)


@factory
def randn_like(input: Tensor, *, generator: Source = None, dtype: Any = None) -> Tensor:
    return randn(input.shape, generator=generator, dtype=dtype or input.dtype)


@factory
def randint(
    low: Any = 0, high: Any = None, size: Any = None, *, generator: Source = None, dtype: Any = None
) -> Tensor:
    if size is None:
        high, size = None, high
    low, high = (0, low) if high is None else (low, high)
    drawn = stream(generator).integers(int(low), int(high), integers(size))
    return from_array(drawn, dtype or ms.int64)


@factory
def randint_like(
    input: Tensor, low: Any = 0, high: Any = None, *, generator: Source = None, dtype: Any = None
) -> Tensor:
    return randint(low, high, input.shape, generator=generator, dtype=dtype or input.dtype)


@factory
def randperm(n: int, *, generator: Source = None, dtype: Any = None) -> Tensor:
    return from_array(stream(generator).permutation(int(n)), dtype or ms.int64)


@factory
def normal(
    mean: Any = 0.0,
    std: Any = 1.0,
    size: Any = None,
    *,
    generator: Source = None,
    dtype: Any = None,
) -> Tensor:
    dtypes = [given.dtype for given in (mean, std) if isinstance(given, Tensor)]
    dtype = as_dtype(dtype) or (dtypes[0] if dtypes and size is None else get_default_dtype())
    mean, std = _values(mean), _values(std)
    shape = np.broadcast_shapes(mean.shape, std.shape) if size is None else integers(size)
    return _normal(shape, dtype, generator, mean, std)


@method
@factory
def bernoulli(input: Tensor, p: Any = None, *, generator: Source = None) -> Tensor:
    chance = _values(input if p is None else p)
    if not np.all((chance >= 0) & (chance <= 1)):
        raise RuntimeError("bernoulli expects probabilities from 0 to 1")
    return from_array(stream(generator).random(input.shape) < chance, input.dtype)


@factory
def poisson(input: Tensor, generator: Source = None) -> Tensor:
    return from_array(stream(generator).poisson(_values(input)), input.dtype)


def binomial(count: Tensor, prob: Tensor, generator: Source = None) -> Tensor:
    drawn = stream(generator).binomial(_values(count).astype(np.int64), _values(prob))
    return from_array(drawn, count.dtype)


@method
@factory
def multinomial(
    input: Tensor, num_samples: int, replacement: bool = False, *, generator: Source = None
) -> Tensor:
    weights, count = np.atleast_2d(_values(input)), int(num_samples)
    if input.ndim not in (1, 2):
        raise RuntimeError("multinomial expects weights of 1 or 2 dimensions")
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any(-1).all()):
        raise RuntimeError("multinomial expects finite weights, none negative and not all zero")
    source = stream(generator)
    if replacement:
        drawn = np.array([source.choice(len(row), count, p=row / row.sum()) for row in weights])
    elif count > weights.shape[-1]:
        raise RuntimeError("cannot draw more samples than there are weights without replacement")
    else:
        # Exponential clocks with these rates ring in the order of draws without replacement.
        drawn = np.argsort(-weights / source.exponential(size=weights.shape))[:, :count]
    return from_array(drawn.reshape(*input.shape[:-1], count), ms.int64)


def _fill(input: Tensor, drawn: Any) -> Tensor:
    return assign(input, from_array(drawn, input.dtype))


@method
def normal_(input: Tensor, mean: Any = 0, std: Any = 1, *, generator: Source = None) -> Tensor:
    return assign(input, _normal(input.shape, input.dtype, generator, number(mean), number(std)))


@method
def uniform_(
    input: Tensor, low: Any = 0, /, to: Any = 1, *, generator: Source = None, **start: Any
) -> Tensor:
    """`start` takes the keyword `from`, which cannot name a parameter."""
    low, high = number(_start(start, low)), number(to)
    if low > high:
        raise RuntimeError(f"uniform_ expects from <= to, and got {low} and {high}")
    return assign(input, _uniform(input.shape, input.dtype, generator, low, high))


@method
def random_(
    input: Tensor, low: Any = None, /, to: Any = ..., *, generator: Source = None, **start: Any
) -> Tensor:
    """`random_()`, `random_(to)` or `random_(from, to)`; no `to` means the dtype's limit."""
    low, to = (0, low) if to is ... and not start else (_start(start, low or 0), to)
    if to is None or to is ...:
        kind = category(input.dtype)
        last = int(2 / finfo(input.dtype).eps) if kind == 2 else kind and iinfo(input.dtype).max
        to = max(last, 1) + 1
    return _fill(input, stream(generator).integers(int(low), int(to), input.shape))


def _start(keywords: dict[str, Any], default: Any) -> Any:
    if unknown := keywords.keys() - {"from"}:
        raise TypeError(f"unexpected keyword arguments: {sorted(unknown)}")
    return keywords.get("from", default)


@method
def bernoulli_(input: Tensor, p: Any = 0.5, *, generator: Source = None) -> Tensor:
    return assign(input, bernoulli(input, p, generator=generator))


@method
def exponential_(input: Tensor, lambd: float = 1, *, generator: Source = None) -> Tensor:
    return _fill(input, stream(generator).exponential(1 / number(lambd), input.shape))


@method
def geometric_(input: Tensor, p: float, *, generator: Source = None) -> Tensor:
    return _fill(input, stream(generator).geometric(number(p), input.shape))


@method
def cauchy_(
    input: Tensor, median: float = 0, sigma: float = 1, *, generator: Source = None
) -> Tensor:
    drawn = stream(generator).standard_cauchy(input.shape)
    return _fill(input, number(median) + number(sigma) * drawn)


@method
def log_normal_(
    input: Tensor, mean: float = 1, std: float = 2, *, generator: Source = None
) -> Tensor:
    return _fill(input, stream(generator).lognormal(number(mean), number(std), input.shape))
