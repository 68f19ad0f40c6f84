"""Batch and instance normalisation, which may keep running statistics, as functions."""

import math

import mindspore as ms
from mindspore import Tensor, ops

from ..base.adapters import tied
from ..base.dtypes import cast
from ..base.modes import no_grad
from ..base.writes import assign, clone
from .layer import kernel_takes, per_channel, primitive, scalar

__all__ = ["batch_norm", "instance_norm"]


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
    if not input.size:
        return tied(clone(input), input, weight, bias)
    channels = input.shape[1]
    if training and input.size == channels:
        raise ValueError(
            f"Expected more than 1 value per channel when training, got input size {input.shape}"
        )
    if not training and (running_mean is None or running_var is None):
        raise RuntimeError("running_mean and running_var must be defined in evaluation mode")
    vectors = (weight, bias, running_mean, running_var)
    for vector in vectors:
        if vector is not None and vector.size != channels:
            raise RuntimeError(f"the input has {channels} channels, and the layer {vector.size}")
    if kernel_takes(input) and 0 < eps <= 1 and 0 <= momentum <= 1 and all(map(_is_plain, vectors)):
        kernel = primitive(ops.BatchNorm, bool(training), float(eps), float(momentum))
        maps = input
        if input.ndim != 4:
            maps = input.reshape(*input.shape[:2], math.prod(input.shape[2:]), 1)
        output = kernel(
            maps,
            ops.ones(channels, ms.float32) if weight is None else weight,
            ops.zeros(channels, ms.float32) if bias is None else bias,
            ops.zeros(channels, ms.float32) if running_mean is None else running_mean,
            ops.ones(channels, ms.float32) if running_var is None else running_var,
        )[0]
        return output if maps is input else output.reshape(input.shape)
    values = widened(input)
    if training:
        mean, variance = moments(values, (0, *range(2, input.ndim)))
        _track(running_mean, running_var, mean, variance, input.size // channels, momentum)
    else:
        mean, variance = (
            per_channel(cast(ops.stop_gradient(vector), values.dtype), input.ndim)
            for vector in (running_mean, running_var)
        )
    return cast(
        channel_affine(standardized(values, mean, variance, eps), weight, bias), input.dtype
    )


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
    if not use_input_stats:
        return batch_norm(input, running_mean, running_var, weight, bias, False, momentum, eps)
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
    return batch_norm(rows, None, None, training=True, eps=eps).reshape(input.shape)


def widened(input: Tensor) -> Tensor:
    """Statistics of half-precision values are taken in float32."""
    return input.float() if input.dtype in (ms.float16, ms.bfloat16) else input


def moments(input: Tensor, dims: tuple[int, ...]) -> tuple[Tensor, Tensor]:
    mean = input.mean(dims, True)
    return mean, ops.square(input - mean).mean(dims, True)


def standardized(input: Tensor, mean: Tensor, variance: Tensor, eps: float) -> Tensor:
    return (input - mean) / ops.sqrt(variance + scalar(eps, variance))


def channel_affine(input: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    if weight is not None:
        input = input * per_channel(cast(weight, input.dtype), input.ndim)
    return input if bias is None else input + per_channel(cast(bias, input.dtype), input.ndim)


def _is_plain(vector: Tensor | None) -> bool:
    """The kernel takes float32 vectors, and its update of a view would not reach the base."""
    if vector is None:
        return True
    whole = vector.untyped_storage().nbytes() == vector.nbytes
    return vector.dtype == ms.float32 and vector.ndim == 1 and whole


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
