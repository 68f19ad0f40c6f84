"""A cell's weights as plain tensors, read and written through the memory that they have."""

from typing import Any

import mindspore as ms
from mindspore import nn

from ..base.dispatch import cell_method
from ..base.modes import no_grad
from ..base.views import share_memory
from ..base.writes import assign as write

__all__ = ["load_state_dict", "state_dict"]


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


@cell_method
def load_state_dict(
    cell: nn.Cell, state_dict: Any, strict: bool = True, assign: bool = False
) -> Any:
    """MindSpore's gives each weight new memory, which a view or a state_dict would not follow."""
    tensors = () if assign else (*cell.get_parameters(), *cell.buffers())
    held = [(tensor, tensor.data) for tensor in tensors if tensor.size]
    report = nn.Cell.load_state_dict(cell, state_dict, strict)
    with no_grad():
        for tensor, memory in held:
            is_alike = (tensor.shape, tensor.dtype) == (memory.shape, memory.dtype)
            if is_alike and not share_memory(tensor, memory):
                tensor.data = write(memory, tensor.data)
    return report
