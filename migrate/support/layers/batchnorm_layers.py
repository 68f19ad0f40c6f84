"""Batch normalisation, with PyTorch's buffers and momentum, in Python that compiles."""

import functools
import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base.dtypes import OF_PYTHON, as_dtype
from ..base.modes import SecondOrder
from ..base.private import is_exporting_cell
from .layer import AffineLayer, LazyLayer, fill, new_state

__all__ = [
    "BatchNorm1d",
    "BatchNorm2d",
    "BatchNorm3d",
    "BatchNormNd",
    "LazyBatchNorm1d",
    "LazyBatchNorm2d",
    "LazyBatchNorm3d",
    "NormBase",
]

_STATISTICS = ("running_mean", "running_var", "num_batches_tracked")


@ops.constexpr(check=False)
@functools.lru_cache(maxsize=1024)
def _kernel(shape: Any, dtype: Any, vectors: Any, training: Any, step: Any, eps: Any) -> Any:
    """None where the kernel cannot serve. A size is None if a graph leaves it open."""
    if any(vector and vector[0] != shape[1:2] for vector in vectors):
        raise RuntimeError(f"the input has {shape[1]} channels, and the layer {vectors[0][0]}")
    if training and None not in shape and math.prod(shape) == shape[1]:
        raise ValueError(f"Expected more than 1 value per channel when training, got {shape}")
    is_plain = dtype in (ms.float32, ms.float16) and set(vectors) == {(shape[1:2], ms.float32)}
    is_plain = is_plain and 0 not in shape and step is not None
    if is_plain and 0 < eps <= 1 and 0 <= step <= 1:
        return ops.BatchNorm(bool(training), float(eps), float(step))
    return None


def normalize_batch(
    input: Tensor, mean: Any, var: Any, weight: Any, bias: Any, training: bool, step: Any, eps: Any
) -> Tensor:
    """In training, `mean` and `var` move by `step` toward the batch's. They must be no views."""
    weight = ops.ones(input.shape[1]) if weight is None else weight
    bias = ops.zeros(input.shape[1]) if bias is None else bias
    vectors = [x if x is None else (x.shape, x.dtype) for x in (weight, bias, mean, var)]
    fixed = None if isinstance(step, Tensor) or SecondOrder.is_expected else step
    kernel = _kernel(input.shape, input.dtype, tuple(vectors), training, fixed, eps)
    if kernel is None:
        return _by_formula(input, mean, var, weight, bias, training, step, eps)
    if input.ndim == 4:
        return kernel(input, weight, bias, mean, var)[0]
    maps = input.reshape(input.shape[0], input.shape[1], -1, 1)
    return kernel(maps, weight, bias, mean, var)[0].reshape(input.shape)


def _by_formula(
    input: Tensor, mean: Any, var: Any, weight: Any, bias: Any, training: bool, step: Any, eps: Any
) -> Tensor:
    dtype = ms.float64 if input.dtype == ms.float64 else ms.float32
    values, shape = input.astype(dtype), (-1,) + (1,) * (input.ndim - 2)
    weight, bias = weight.astype(dtype).reshape(shape), bias.astype(dtype).reshape(shape)
    if 0 in input.shape:  # `where` keeps the unset sum of no gradients from the weights
        return (values + ops.where(Tensor(False), weight + bias, 0)).astype(input.dtype)
    if training:
        axes, count = (0,) + tuple(range(2, input.ndim)), input.size // input.shape[1]
        center = values.mean(axes)
        spread = ops.square(values - center.reshape(shape)).mean(axes)
        for kept, seen in ((mean, center), (var, spread * count / (count - 1))):
            if kept is not None:
                share = step.astype(dtype) if isinstance(step, Tensor) else Tensor(step, dtype)
                moved = ops.stop_gradient(kept + (seen - kept) * share).astype(kept.dtype)
                kept.data.copy_(moved) if kept.dtype == ms.bfloat16 else ops.assign(kept, moved)
    else:
        center, spread = ops.stop_gradient(mean).astype(dtype), ops.stop_gradient(var).astype(dtype)
    scale = ops.sqrt(spread + Tensor(eps, dtype)).reshape(shape)
    return ((values - center.reshape(shape)) / scale * weight + bias).astype(input.dtype)


class NormBase(AffineLayer):
    _input_ranks: tuple[int, ...] = ()
    _version = 2

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(num_features=num_features, eps=eps, momentum=momentum, affine=affine)
        self.keep_settings(track_running_stats=track_running_stats)
        shape, dtype = (int(num_features),), as_dtype(dtype) or OF_PYTHON[float]
        self.add_affine(shape, dtype, affine, bias)
        for name, value in zip(_STATISTICS, [ops.zeros(shape, dtype)] * 2 + [Tensor(0)]):
            self.register_buffer(name, new_state(name, value) if track_running_stats else None)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        for name, value in zip(_STATISTICS, (0, 1, 0)) if self.track_running_stats else ():
            fill(getattr(self, name), value)

    def reset_parameters(self) -> None:
        self.reset_running_stats()
        super().reset_parameters()

    def _check_input_dim(self, input: Tensor) -> None:
        if self._input_ranks and input.ndim not in self._input_ranks:
            raise ValueError(f"expected an input of rank {self._input_ranks}, not {input.ndim}")

    def __getattr__(self, name: str) -> Any:
        """The export of a Cell refuses a Parameter among the buffers, and takes a constant."""
        found = super().__getattr__(name)
        is_fixed = name in _STATISTICS and found is not None and not self.training
        return found.data if is_fixed and is_exporting_cell() else found

    def __setstate__(self, state: Any) -> None:
        """A deep copy of a tensor shares its memory; a copy of a layer needs its own statistics."""
        super().__setstate__(state)
        for name in _STATISTICS & dict(self.named_buffers(recurse=False)).keys():
            self.register_buffer(name, new_state(name, getattr(self, name)))


class BatchNormNd(NormBase):
    def construct(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        mean, var, step = self.running_mean, self.running_var, self.momentum or 0.0
        from_batch = self.training or (mean is None and var is None)
        if self.training and not self.track_running_stats:
            mean = var = None
        elif self.training and self.num_batches_tracked is not None:
            batches = self.num_batches_tracked + 1
            ops.assign(self.num_batches_tracked, batches)
            step = 1 / batches.astype(ms.float64) if self.momentum is None else step
        return normalize_batch(input, mean, var, self.weight, self.bias, from_batch, step, self.eps)


class BatchNorm1d(BatchNormNd):
    _input_ranks = (2, 3)


class BatchNorm2d(BatchNormNd):
    _input_ranks = (4,)


class BatchNorm3d(BatchNormNd):
    _input_ranks = (5,)


class LazyNorm(LazyLayer):
    def __init__(
        self,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        settings = (0, eps, momentum, affine, track_running_stats, *args)
        super().__init__(*settings, **kwargs)

    def shapes_for(self, input: Tensor) -> dict[str, tuple[int, ...]]:
        self.num_features = input.shape[1]
        names = ("weight", "bias", "running_mean", "running_var")
        return dict.fromkeys(names, (self.num_features,))


class LazyBatchNorm1d(LazyNorm, BatchNorm1d):
    pass


class LazyBatchNorm2d(LazyNorm, BatchNorm2d):
    pass


class LazyBatchNorm3d(LazyNorm, BatchNorm3d):
    pass
