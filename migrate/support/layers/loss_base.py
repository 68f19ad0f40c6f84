"""What all losses share: reductions, their old spellings, and the base classes."""

from typing import Any

from mindspore import Tensor, nn

from ..base.graphs import traced
from ..functions.reductions import mean, sum
from .cells import Cell
from .layer import Layer

__all__ = ["Loss", "WeightedLoss", "reduction_enum", "reduction_name", "reduction_name_enum"]

_REDUCTIONS = {"none": 0, "mean": 1, "elementwise_mean": 1, "sum": 2}


@traced
def reduction_enum(reduction: str) -> int:
    if reduction not in _REDUCTIONS:
        raise ValueError(f"{reduction} is not a valid value for reduction")
    return _REDUCTIONS[reduction]


def reduction_name(size_average: Any, reduce: Any, emit_warning: bool = True) -> str:
    """The reduction that the two old flags stand for. Each is true unless given."""
    if reduce is not None and not reduce:
        return "none"
    return "mean" if size_average is None or size_average else "sum"


def reduction_name_enum(size_average: Any, reduce: Any, emit_warning: bool = True) -> int:
    return reduction_enum(reduction_name(size_average, reduce))


def chosen(reduction: str, size_average: Any = None, reduce: Any = None) -> str:
    """Either old flag overrides `reduction`."""
    if size_average is not None or reduce is not None:
        return reduction_name(size_average, reduce)
    return "mean" if reduction == "elementwise_mean" else reduction


def reduced(losses: Tensor, reduction: str, size_average: Any = None, reduce: Any = None) -> Tensor:
    reduction = chosen(reduction, size_average, reduce)
    if not reduction_enum(reduction):
        return losses
    return sum(losses) if reduction == "sum" else mean(losses)


class Loss(Layer, Cell, nn.LossBase):
    """A support Cell, because subclasses assign to the buffer that holds the class weights."""

    def __init__(
        self, size_average: Any = None, reduce: Any = None, reduction: str = "mean"
    ) -> None:
        super().__init__(reduction=chosen(reduction, size_average, reduce))


class WeightedLoss(Loss):
    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.register_buffer("weight", weight)
