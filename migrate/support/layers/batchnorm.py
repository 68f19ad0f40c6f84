"""Batch and instance normalisation, which may keep running statistics, as functions."""

import math

import mindspore as ms
from mindspore import Tensor, ops

from ..base.adapters import tied
from ..base.dtypes import cast
from ..base.graphs import compiled_as, traced
from ..base.modes import no_grad
from ..base.private import in_graph
from ..base.writes import assign, clone
from .batchnorm_layers import normalize_batch
from .layer import per_channel, scalar

__all__ = ["batch_norm", "instance_norm"]


def _check_statistics(from_input: bool, mean: Tensor | None, var: Tensor | None) -> None:
    if not from_input and (mean is None or var is None):
        raise RuntimeError("running_mean and running_var must be defined in evaluation mode")


def _batch_norm_in_graph(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    if training and running_mean is not None and not isinstance(running_mean, ms.Parameter):
        raise RuntimeError("a graph takes a buffer for a constant; keep statistics in Parameters")
    return normalize_batch(input, running_mean, running_var, weight, bias, training, momentum, eps)


@compiled_as(_batch_norm_in_graph)
def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    _check_statistics(training, running_mean, running_var)
    if not input.size:
        return tied(clone(input), input, weight, bias)
    given = (running_mean, running_var)
    kept = [clone(x) if x is not None and not _owns_its_memory(x) else x for x in given]
    output = normalize_batch(input, kept[0], kept[1], weight, bias, training, momentum, eps)
    for vector, stand_in in zip(given, kept) if training else ():
        if stand_in is not vector:
            with no_grad():
                assign(vector, stand_in)
    return output


@traced
def instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    _check_statistics(use_input_stats, running_mean, running_var)
    if not use_input_stats:
        return normalize_batch(input, running_mean, running_var, weight, bias, False, 0.0, eps)
    count = math.prod(input.shape[2:])
    if count == 1:
        raise ValueError(
            f"Expected more than 1 spatial element when training, got input size {input.shape}"
        )
    if not input.size:
        return tied(clone(input), input, weight, bias)
    output = channel_affine(standardized_rows(widened(input), count, eps), weight, bias)
    if running_mean is not None or running_var is not None:
        with no_grad():
            mean, variance = moments(widened(input), tuple(range(2, input.ndim)))
            _track(running_mean, running_var, mean.mean(0), variance.mean(0), count, momentum)
    return cast(output, input.dtype)


def standardized_rows(input: Tensor, length: int, eps: float) -> Tensor:
    """Each run of `length` elements with a mean of 0 and a variance of 1."""
    if length == 1:
        return input * 0
    rows = input.reshape(1, -1, length, 1)
    # The kernel needs statistics to write, which a graph would keep among its constants.
    mean, var = (None, None) if in_graph() else (ops.zeros(rows.shape[1]), ops.ones(rows.shape[1]))
    return normalize_batch(rows, mean, var, None, None, True, 0.0, eps).reshape(input.shape)


def widened(input: Tensor) -> Tensor:
    """Statistics of half-precision values are taken in float32."""
    return input.float() if input.dtype in (ms.float16, ms.bfloat16) else input


def moments(input: Tensor, dims: tuple[int, ...]) -> tuple[Tensor, Tensor]:
    mean = input.mean(dims, True)
    return mean, ops.square(input - mean).mean(dims, True)


def channel_affine(input: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    if weight is not None:
        input = input * per_channel(cast(weight, input.dtype), input.ndim)
    return input if bias is None else input + per_channel(cast(bias, input.dtype), input.ndim)


def _owns_its_memory(vector: Tensor) -> bool:
    """The kernel's update of a view would not reach the base."""
    return bool(vector.untyped_storage().nbytes() == vector.nbytes)


def _track(
    running_mean: Tensor | None,
    running_var: Tensor | None,
    mean: Tensor,
    variance: Tensor,
    count: int,
    momentum: float,
) -> None:
    with no_grad():
        unbiased = variance * count / (count - 1)
        for running, seen in ((running_mean, mean), (running_var, unbiased)):
            if running is not None:
                step = (seen.reshape(running.shape) - running) * scalar(momentum, seen)
                assign(running, running + step)
