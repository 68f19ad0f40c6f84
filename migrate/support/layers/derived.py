"""Attributes of a layer that are computed from its parameters before each call."""

import types
from dataclasses import dataclass
from typing import Any, TypeVar

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.graphs import compiled_as, traced
from ..base.private import in_graph
from ..base.recording import unchanged
from ..base.writes import clone

__all__: list[str] = []

_RULES = "_ms_support_derivations"


@dataclass
class Derivation:
    name: str

    def compute(self, module: nn.Cell) -> Tensor:
        raise NotImplementedError


Rule = TypeVar("Rule", bound=Derivation)


def _update(module: nn.Cell) -> None:
    for rule in derivations(module).values():
        setattr(module, rule.name, rule.compute(module))


def _recompute(module: nn.Cell, args: Any) -> None:
    if not in_graph():
        _update(module)


@traced
def _whole_layer(module: nn.Cell, *args: Any, **kwargs: Any) -> Any:
    """A graph runs no hook within a SequentialCell, and sets no attribute."""
    for weight in module.get_parameters():  # or what reads its `.data` would be a constant
        private.add_to_trace(ops.stop_gradient, weight.data, weight)
    _update(module)
    result = type(module).construct(module, *args, **kwargs)
    written = {id(step.result) for step in private.steps_so_far() if step.operation is unchanged}
    if written & set(map(id, module.buffers())):
        raise RuntimeError("a buffer is a constant of the graph; keep it in a Parameter")
    return result


def _construct_in_graph(self: nn.Cell, *args: Any, **kwargs: Any) -> Any:
    return _whole_layer(self, *args, **kwargs)


@compiled_as(_construct_in_graph)
def construct(self: nn.Cell, *args: Any, **kwargs: Any) -> Any:
    return type(self).construct(self, *args, **kwargs)


def trace_whole(module: nn.Cell) -> None:
    vars(module)["construct"] = types.MethodType(construct, module)


class _Rules(dict[str, Derivation]):
    """On the layer and not in the hook, so that a copy of the layer has its own."""

    def __init__(self, module: nn.Cell) -> None:
        self.module = module
        trace_whole(module)

    def __reduce__(self) -> Any:
        """Pickle finds `construct` again by its name, so it must be in place by then."""
        return _Rules, (self.module,), None, None, iter(self.items())


def derive(module: nn.Cell, rule: Derivation, first: Tensor) -> None:
    if not hasattr(module, _RULES):
        setattr(module, _RULES, _Rules(module))
        module.register_forward_pre_hook(_recompute)
    getattr(module, _RULES)[rule.name] = rule
    setattr(module, rule.name, first)


def derivations(module: nn.Cell) -> dict[str, Derivation]:
    return getattr(module, _RULES, {})


def derivation_of(module: nn.Cell, name: str, kind: type[Rule]) -> Rule:
    rule = derivations(module).get(name)
    if not isinstance(rule, kind):
        raise ValueError(f"there is nothing to remove from '{name}' of {type(module).__name__}")
    return rule


def new_leaf(value: Tensor, like: ms.Parameter, suffix: str = "") -> ms.Parameter:
    """A Parameter with its own memory. Its name stays unique, which checkpoints depend on."""
    return ms.Parameter(clone(ops.stop_gradient(value)), like.name + suffix)


def stop_deriving(module: nn.Cell, rule: Derivation, *suffixes: str) -> nn.Cell:
    """Make the attribute a Parameter again, and drop its sources, of which the first is one."""
    weight = new_leaf(rule.compute(module), getattr(module, rule.name + suffixes[0]))
    weight.name = weight.name.removesuffix(suffixes[0])
    del derivations(module)[rule.name]
    for suffix in ("", *suffixes):
        delattr(module, rule.name + suffix)
    setattr(module, rule.name, weight)
    return module
