"""PyTorch's arithmetic keeps the order of axes in memory, and dropout draws in that order."""

from collections.abc import Callable
from typing import Any

from mindspore import Tensor

from ..base.draws import order_like
from ..base.graphs import traced

__all__ = ["keeping_order"]


@traced
def keeping_order(operator: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """The result is contiguous, and remembers the order that PyTorch's would have."""
    result = operator(left, right)
    first = next(filter(_has_order, (left, right)), None)
    if isinstance(result, Tensor) and first is not None and (order := order_like(first)):
        added = result.ndim - first.ndim
        result._ms_support_order = (*range(added), *(axis + added for axis in order))
    return result


def _has_order(value: Any) -> bool:
    return isinstance(value, Tensor) and sum(size > 1 for size in value.shape) > 1
