"""A cell's weights as plain tensors."""

from typing import Any

import mindspore as ms
from mindspore import nn

from ..base.dispatch import cell_method

__all__ = ["state_dict"]


@cell_method
def state_dict(
    cell: nn.Cell, destination: Any = None, prefix: str = "", keep_vars: bool = False
) -> Any:
    """Its tensors share the weights' memory, and need no gradient. MindSpore's are the weights."""
    state = nn.Cell.state_dict(cell, destination=destination, prefix=prefix, keep_vars=keep_vars)
    if not keep_vars:
        state.update(
            {k: value.data for k, value in state.items() if isinstance(value, ms.Parameter)}
        )
    return state
