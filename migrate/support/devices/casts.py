"""`half`, `float` and their kin. A cell casts its weights, and the rest have their own method."""

from typing import Any

from mindspore import Tensor, nn

from ..base.dispatch import any_receiver, cell_method, is_overridden
from ..functions.tensor_types import tensor_type
from .placement import cell_bfloat16, cell_double, cell_float, cell_half, cell_type

__all__ = ["bfloat16", "double", "float", "half", "type"]


@cell_method
def bfloat16(cell: nn.Cell) -> nn.Cell:
    return cell_bfloat16(cell)


@cell_method
def double(cell: nn.Cell) -> nn.Cell:
    return cell_double(cell)


@cell_method
def float(cell: nn.Cell) -> nn.Cell:
    return cell_float(cell)


@cell_method
def half(cell: nn.Cell) -> nn.Cell:
    return cell_half(cell)


@any_receiver
def type(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    if isinstance(owner, Tensor):
        return tensor_type(owner, *args, **kwargs)
    if is_overridden(owner, "type"):
        return owner.type(*args, **kwargs)
    return cell_type(owner, *args, **kwargs)
