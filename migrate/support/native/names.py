"""PyTorch's names for the weights and members of MindSpore's own layers."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import mindspore as ms
from mindspore import nn

from ..base.dispatch import any_receiver, cell_method

__all__ = [
    "load_torch_state",
    "own_state",
    "torch_named_parameters",
    "torch_names",
    "torch_parameters",
    "torch_state",
]

Function = TypeVar("Function", bound=Callable[..., Any])

_AFFINE = {"weight": "gamma", "bias": "beta"}
_STATISTICS = {"running_mean": "moving_mean", "running_var": "moving_variance"}
_COUNTER = "num_batches_tracked"
_OWN_NAMES: dict[type, dict[str, str]] = {
    nn.BatchNorm1d: _AFFINE | _STATISTICS,
    nn.BatchNorm2d: _AFFINE | _STATISTICS,
    nn.GroupNorm: _AFFINE,
    nn.LayerNorm: _AFFINE | {"eps": "epsilon"},
    nn.Embedding: {
        "weight": "embedding_table",
        "num_embeddings": "vocab_size",
        "embedding_dim": "embedding_size",
    },
    nn.Dense: {"in_features": "in_channels", "out_features": "out_channels"},
}
_WITH_ROW_AXIS = (nn.Conv1d, nn.Conv1dTranspose)  # their weights have a third axis of size 1


class _Renamed:
    def __init__(self, layer: nn.Cell) -> None:
        vars(self).update(_layer=layer, _names=_OWN_NAMES[type(layer)])

    def __getattr__(self, name: str) -> Any:
        return getattr(self._layer, self._names.get(name, name))

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._layer, self._names.get(name, name), value)


def torch_names(layer: Any) -> Any:
    """The layer, answering to `weight` if it has `gamma`. Anything else is left as it is."""
    return _Renamed(layer) if type(layer) in _OWN_NAMES else layer


def _torch_keys(cell: nn.Cell, named: Mapping[str, Any]) -> dict[str, str]:
    """For each of the cell's keys, PyTorch's. A shared layer has several."""
    leaves = {
        (id(getattr(layer, own)), own): name
        for _, layer in cell.cells_and_names()
        for name, own in _OWN_NAMES.get(type(layer), {}).items()
    }
    split = ((key, *key.rpartition(".")) for key in named)
    return {
        key: head + dot + leaves.get((id(named[key]), last), last) for key, head, dot, last in split
    }


def _with_row_axis(cell: nn.Cell) -> set[int]:
    layers = (layer for _, layer in cell.cells_and_names())
    return {id(layer.weight) for layer in layers if type(layer) in _WITH_ROW_AXIS}


def _is_statistic(own: str, key: str) -> bool:
    return own != key and key.rpartition(".")[2] in _STATISTICS


def _as_method(name: str) -> Callable[[Function], Function]:
    """A receiver that has its own method of that name keeps it, and may come back by `super()`."""

    def decorate(function: Function) -> Function:
        function.__name__ = name
        return cell_method(function)

    return decorate


@any_receiver
@_as_method("named_parameters")
def torch_named_parameters(
    cell: Any, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
) -> Iterator[tuple[str, ms.Parameter]]:
    """Without the statistics of batch norms, which are parameters in MindSpore."""
    named = dict(cell.parameters_and_names(prefix, recurse))
    if recurse and not remove_duplicate:
        state = cell.state_dict(prefix=prefix and f"{prefix}.")
        named = {key: value for key, value in state.items() if isinstance(value, ms.Parameter)}
    keys = _torch_keys(cell, named).items()
    weights = ((key, named[own]) for own, key in keys)
    statistics = (*_STATISTICS, _COUNTER)
    return ((key, weight) for key, weight in weights if key.rpartition(".")[2] not in statistics)


@any_receiver
@_as_method("parameters")
def torch_parameters(cell: Any, recurse: bool = True) -> Iterator[ms.Parameter]:
    return (weight for _, weight in torch_named_parameters(cell, recurse=recurse))


@any_receiver
@_as_method("state_dict")
def torch_state(
    cell: Any, destination: Any = None, prefix: str = "", keep_vars: bool = False
) -> Any:
    """`state_dict()` with PyTorch's keys, order and shapes. Its tensors share their memory."""
    state = nn.Cell.state_dict(cell, destination=destination, prefix=prefix, keep_vars=keep_vars)
    found, statistics, rows = OrderedDict(), {}, _with_row_axis(cell)
    for own, key in _torch_keys(cell, state).items():
        value = state[own]
        if isinstance(value, ms.Parameter) and not keep_vars:
            value = value.data.squeeze(2) if id(value) in rows else value.data
        if _is_statistic(own, key):
            statistics[key] = value
            continue
        found[key] = value
        if statistics and own.endswith("beta"):  # MindSpore's layer counts no batches
            found.update(statistics | {key.removesuffix("bias") + _COUNTER: ms.tensor(0)})
            statistics = {}
    state.clear()
    state.update(found)
    return state


def own_state(cell: nn.Cell, state: Mapping[str, Any]) -> dict[str, Any]:
    """PyTorch's weights with the keys and shapes that the cell has. Other keys are kept."""
    named, rows = nn.Cell.state_dict(cell), _with_row_axis(cell)
    keys = {key: own for own, key in _torch_keys(cell, named).items()}
    counters = {
        key.removesuffix("running_mean") + _COUNTER
        for key, own in keys.items()
        if _is_statistic(own, key)
    }
    found = {keys.get(key, key): value for key, value in state.items() if key not in counters}
    for key, value in found.items():
        if id(named.get(key)) in rows and getattr(value, "ndim", 0) == 3:
            found[key] = value.reshape(*value.shape[:2], 1, -1)
    return found


@any_receiver
@_as_method("load_state_dict")
def load_torch_state(cell: Any, state_dict: Any, strict: bool = True, assign: bool = False) -> Any:
    """`load_state_dict()` of PyTorch's keys, or of MindSpore's, into the memory that it has."""
    weights = () if assign else (*cell.get_parameters(), *cell.buffers())
    held = [(weight, weight.data) for weight in weights if weight.size]
    report = nn.Cell.load_state_dict(cell, own_state(cell, state_dict), strict)
    for weight, memory in held:
        if (weight.shape, weight.dtype) == (memory.shape, memory.dtype):
            memory.copy_(weight.data)
            weight.data = memory
    keys = _torch_keys(cell, nn.Cell.state_dict(cell))
    report.missing_keys[:] = [keys.get(key, key) for key in report.missing_keys]
    return report
