"""Functions under the names of methods that arrays have too, for a receiver that may be either."""

from typing import Any

from mindspore import Tensor

from ..base.dispatch import method
from ..base.precision import widest_on_accelerator
from .bounds import clamp
from .matrices import matmul

__all__ = ["clip", "dot"]


@method
def clip(input: Tensor, min: Any = None, max: Any = None) -> Tensor:
    return clamp(input, min, max)


@method
@widest_on_accelerator
def dot(input: Tensor, tensor: Tensor) -> Tensor:
    return matmul(input, tensor)
