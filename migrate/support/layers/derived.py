"""Attributes of a layer that are computed from its parameters before each call."""

from dataclasses import dataclass
from typing import Any, TypeVar

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base.private import in_graph
from ..base.writes import clone

__all__: list[str] = []

_RULES = "_ms_support_derivations"


@dataclass
class Derivation:
    name: str

    def compute(self, module: nn.Cell) -> Tensor:
        raise NotImplementedError


Rule = TypeVar("Rule", bound=Derivation)


def _recompute(module: nn.Cell, args: Any) -> None:
    if in_graph():
        raise RuntimeError("a graph would freeze a derived weight; remove the norm first")
    for rule in getattr(module, _RULES).values():
        setattr(module, rule.name, rule.compute(module))


def derive(module: nn.Cell, rule: Derivation, first: Tensor) -> None:
    # The rules live on the layer and not in the hook, so a copy of the layer has its own.
    if not hasattr(module, _RULES):
        setattr(module, _RULES, {})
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
