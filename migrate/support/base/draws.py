"""Random tensors: from the host, with PyTorch's numbers, or from MindSpore's kernels.

Kernels serve compiled code, into which a draw on the host would be frozen, and large tensors on an
accelerator. With a generator of its own, a draw stays on the host.
"""

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from . import sampling
from .dtypes import cast, category, numpy_type
from .private import as_input, device_name, in_graph
from .random import FROZEN, Generator, stream
from .streams import Order, Shape

Source = Generator | None

# By device, the most elements that are drawn on the host.
HOST_LIMITS: dict[str, float] = {"CPU": math.inf, "GPU": 2**16, "Ascend": 2**16}
_HALVES = (ms.float16, ms.bfloat16)
_COMPLEX = (ms.complex64, ms.complex128)


def by_kernel(shape: Shape, generator: Source = None, any_size: bool = False) -> bool:
    if in_graph():
        if generator is not None:
            raise RuntimeError(FROZEN)
        return True
    if generator is not None:
        return False
    limit = HOST_LIMITS[device_name()]
    return limit < math.inf if any_size else limit < math.prod(shape)


def kernel(kind: Any, use: Any, *settings: float) -> Any:
    """A random primitive. It starts anew for each shape and dtype, which `use` tells apart."""
    if in_graph():
        # With no seeds: a graph gives a function's seeds, and so its numbers, to all its calls.
        return kind(*settings)
    own, key = stream(), (kind, use, settings)
    if key not in own.kernels:  # MindSpore never frees one that has run
        first, second = divmod(own.seed_for_mindspore() % 2**60, 2**30)
        own.kernels[key] = kind(*settings, first + 1, second + 1)
    return own.kernels[key]


def uniform_by_kernel(shape: Shape) -> Tensor:
    return kernel(ops.UniformReal, shape)(shape)


def fill_order(target: Tensor) -> Order:
    """The order in which PyTorch writes draws into this tensor."""
    if in_graph():
        return None
    if target.is_contiguous():
        return None
    strides = target.stride()
    # An axis that is broadcast, or has one element, keeps its place.
    placed = [axis for axis, size in enumerate(target.shape) if strides[axis] and size > 1]
    outermost = iter(sorted(placed, key=lambda axis: -strides[axis]))
    order = tuple(next(outermost) if axis in placed else axis for axis in range(target.ndim))
    has_gaps = any(
        strides[axis] != math.prod(target.shape[axis + 1 :]) and size > 1
        for axis, size in enumerate(target.shape)
    )
    return order if has_gaps else None


def order_like(model: Tensor) -> Order:
    """The same for a new tensor, which takes the model's order of axes but has no gaps."""
    order = getattr(model, "_ms_support_order", None) or fill_order(model)
    return None if order == tuple(range(model.ndim)) else order


def from_host(values: Any, dtype: ms.Type) -> Tensor:
    """Takes over the array, which must have no other user."""
    if dtype == ms.bfloat16:
        return from_host(values, ms.float32).astype(dtype)
    return as_input(Tensor.from_numpy(np.require(values, numpy_type(dtype), "C")))


def on_host(given: Any) -> np.ndarray:
    """A parameter of a draw, in float64 if it has that precision and else in float32."""
    if not isinstance(given, Tensor):
        return np.asarray(given, np.float64)
    return (given if given.dtype == ms.float64 else cast(given, ms.float32)).asnumpy()


def precision_of(dtype: ms.Type) -> Any:
    if category(dtype) < 2:
        raise RuntimeError(f"this distribution needs a floating-point dtype, and got {dtype}")
    return np.float64 if dtype in (ms.float64, ms.complex128) else np.float32


def uniform(
    shape: Shape,
    dtype: ms.Type,
    generator: Source = None,
    low: float = 0,
    high: float = 1,
    order: Order = None,
    any_size: bool = False,
) -> Tensor:
    if low > high:
        raise RuntimeError(f"uniform_ expects from <= to, and got {low} and {high}")
    if dtype not in _COMPLEX and by_kernel(shape, generator, any_size):
        drawn = (uniform_by_kernel(shape) * (high - low) + low).astype(dtype)
    else:
        drawn = _uniform_on_host(shape, dtype, generator, low, high, order)
        if dtype not in _HALVES:
            return drawn
    # Rounding may have reached the upper bound.
    bounds = Tensor([low, high], ms.float32).astype(dtype).float()
    return ops.where(drawn.float() == bounds[1], bounds[0], drawn.float()).astype(dtype)


def _uniform_on_host(
    shape: Shape, dtype: ms.Type, generator: Source, low: float, high: float, order: Order
) -> Tensor:
    precision = precision_of(dtype)
    shape, order = _with_parts(shape, order, dtype)
    return _joined(between(stream(generator).uniform(shape, precision, order), low, high), dtype)


def between(shares: np.ndarray, low: float, high: float) -> np.ndarray:
    """Uniform draws moved to these bounds. PyTorch rounds only once, and never gives `high`."""
    if (low, high) == (0, 1):
        return shares
    start, end = shares.dtype.type(low), shares.dtype.type(high)
    wide = np.multiply(shares, end - start, out=np.empty(shares.shape), dtype=np.float64)
    values = np.add(wide, float(start), out=wide).astype(shares.dtype, copy=False)
    values[values == end] = start
    return values


def normal(
    shape: Shape,
    dtype: ms.Type,
    generator: Source = None,
    mean: float = 0,
    std: float = 1,
    order: Order = None,
    any_size: bool = False,
) -> Tensor:
    if std < 0:
        raise RuntimeError(f"normal expects std >= 0.0, but found std {std}")
    if dtype not in _COMPLEX and by_kernel(shape, generator, any_size):
        return (kernel(ops.StandardNormal, shape)(shape) * std + mean).astype(dtype)
    return _normal_on_host(shape, dtype, generator, mean, std, order)


def _normal_on_host(
    shape: Shape, dtype: ms.Type, generator: Source, mean: float, std: float, order: Order
) -> Tensor:
    precision = np.float16 if dtype in _HALVES else precision_of(dtype)
    shape, order = _with_parts(shape, order, dtype)
    values = stream(generator).normal(shape, precision, order)
    std = std / math.sqrt(2) if dtype in _COMPLEX else std
    return _joined(values if (mean, std) == (0, 1) else values * std + mean, dtype)


def _with_parts(shape: Shape, order: Order, dtype: ms.Type) -> tuple[Shape, Order]:
    """A complex tensor is drawn as a real one with a last axis of two."""
    if dtype not in _COMPLEX:
        return shape, order
    return (*shape, 2), order and (*order, len(shape))


def _joined(values: np.ndarray, dtype: ms.Type) -> Tensor:
    return from_host(values[..., 0] + 1j * values[..., 1] if dtype in _COMPLEX else values, dtype)


def exponential(
    shape: Shape, dtype: ms.Type, generator: Source = None, rate: float = 1, order: Order = None
) -> Tensor:
    if by_kernel(shape, generator):
        # Never zero, whose logarithm would be taken.
        shares = ops.maximum(uniform_by_kernel(shape), 2.0**-25)
        return (ops.log1p(-shares) / -rate).astype(dtype)
    precision_of(dtype)
    return from_host(stream(generator).exponential(shape, order) / rate, dtype)


def integers_by_kernel(shape: Shape, low: int, high: int) -> Tensor:
    bounds = Tensor(low, ms.int32), Tensor(high, ms.int32)
    return kernel(ops.UniformInt, shape)(shape, *bounds)


def mask(
    shape: Shape, dtype: ms.Type, chance: Any, generator: Source = None, order: Order = None
) -> Tensor:
    """Ones by a chance, which is a number or a tensor, and else zeros."""
    if by_kernel(shape, generator):
        return ops.stop_gradient((uniform_by_kernel(shape) < chance).astype(dtype))
    return _mask_on_host(shape, dtype, chance, generator, order)


def _mask_on_host(
    shape: Shape, dtype: ms.Type, chance: Any, generator: Source, order: Order
) -> Tensor:
    chance = on_host(chance) if isinstance(chance, Tensor) else float(chance)
    if not np.all((chance >= 0) & (chance <= 1)):
        raise RuntimeError("bernoulli expects probabilities from 0 to 1")
    return from_host(sampling.mask(stream(generator), shape, chance, order), dtype)
