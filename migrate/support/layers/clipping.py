"""Limit the gradients of parameters, in place."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

from mindspore import Tensor

from ..base.adapters import NARROW, is_on_cpu
from ..base.dtypes import cast
from ..base.gradients import grad
from ..base.graphs import traced
from ..base.modes import no_grad
from ..base.writes import replace
from ..functions.arithmetic import mul
from ..functions.bounds import clamp
from ..functions.joining import stack
from ..functions.vector_norms import vector_norm

__all__ = ["clip_grad_norm_", "clip_grad_value_", "clip_grads_with_norm_", "get_total_norm"]

Tensors: TypeAlias = Tensor | Iterable[Tensor]


def _listed(tensors: Tensors) -> list[Tensor]:
    return [tensors] if isinstance(tensors, Tensor) else list(tensors)


def _gradients(parameters: Tensors) -> list[Tensor]:
    found = map(grad, _listed(parameters))
    return [gradient for gradient in found if gradient is not None and gradient.size]


def _overwrite(gradients: list[Tensor], values: list[Tensor]) -> None:
    # All values are computed first, since two parameters may hold the same gradient.
    for gradient, value in zip(gradients, values):
        replace(gradient, cast(value, gradient.dtype))


@no_grad
@traced
def get_total_norm(
    tensors: Tensors,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    parts = [tensor for tensor in _listed(tensors) if tensor.size]
    if not parts:
        return Tensor(0.0)
    if float(norm_type) == 2 and not any(part.dtype in NARROW for part in parts):
        total = stack([part.square().sum() for part in parts]).sum().sqrt()
    else:
        total = vector_norm(stack([vector_norm(part, norm_type) for part in parts]), norm_type)
    if error_if_nonfinite and not math.isfinite(total.item()):
        raise RuntimeError(f"The total norm of order {norm_type} is non-finite, so it cannot clip")
    return total


@no_grad
def clip_grads_with_norm_(
    parameters: Tensors, max_norm: float, total_norm: Any, foreach: bool | None = None
) -> None:
    if isinstance(total_norm, Tensor) and not is_on_cpu(total_norm):  # reading it would wait
        factor = clamp(float(max_norm) / (total_norm.float() + 1e-6), max=1.0)
    elif (factor := float(max_norm) / (float(total_norm) + 1e-6)) >= 1:
        return
    gradients = _gradients(parameters)
    _overwrite(gradients, [mul(gradient, factor) for gradient in gradients])


def clip_grad_norm_(
    parameters: Tensors,
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    parameters = _listed(parameters)
    total = get_total_norm(_gradients(parameters), norm_type, error_if_nonfinite)
    clip_grads_with_norm_(parameters, max_norm, total)
    return total


@no_grad
def clip_grad_value_(parameters: Tensors, clip_value: float, foreach: bool | None = None) -> None:
    gradients, limit = _gradients(parameters), float(clip_value)
    _overwrite(gradients, [clamp(gradient, -limit, limit) for gradient in gradients])
