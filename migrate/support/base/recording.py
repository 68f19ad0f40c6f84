"""Run a function on blank tensors, and write the operations that it calls as a new function."""

import ast
import linecache
import os
from collections.abc import Callable, Sequence
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from . import private
from .trees import leaves

__all__: list[str] = []

Inputs = list[tuple[Tensor, str]]  # each with the expression that gives it

_SOURCE: list[str] = []


def unchanged(value: Any) -> Any:
    return value


class Listing:
    """Straight-line source. What depends on no input is computed already, and is a constant."""

    def __init__(self, inputs: Inputs, steps: Sequence[private.Step]) -> None:
        self.names = {id(tensor): text for tensor, text in inputs}
        self.memory = {_memory(tensor): text for tensor, text in inputs}
        self.aliases: set[int] = set()
        self.constants: dict[str, Any] = {}
        self.lines: list[tuple[str, str, bool]] = []
        for step in steps:
            self._add(step)

    def _add(self, step: private.Step) -> None:
        if (
            step.operation is unchanged
            and self.varies(step.result)
            and id(step.result) in self.aliases
        ):
            raise RuntimeError("in a graph, a write to a detached tensor does not reach its source")
        if getattr(step.operation, "name", None) == "StopGradient":
            self.aliases.add(id(step.result))
        if step.is_pure and not any(map(self.varies, leaves(step.args))):
            return
        operation, args = step.for_compiler()
        name, call = f"v{len(self.lines)}_", self.text(operation) + self.text(tuple(args))
        call = call if step.has_gradient else f"{self.text(ops.stop_gradient)}({call})"
        self.lines.append((name, call, isinstance(step.result, ms.Parameter)))
        is_one = isinstance(step.result, Tensor)
        for place, tensor in enumerate([step.result] if is_one else step.result or ()):
            self.names[id(tensor)] = name if is_one else f"{name}[{place}]"
            self.memory[_memory(tensor)] = self.names[id(tensor)]

    def varies(self, value: Any) -> bool:
        if isinstance(value, ms.Parameter):
            return True
        if isinstance(value, Tensor) and value.size and id(value) not in self.names:
            if alias := self.memory.get(_memory(value)):  # `.data` is no operation
                self.aliases.add(id(value))
                self.names[id(value)] = f"{self.text(ops.stop_gradient)}({alias})"
        return id(value) in self.names

    def text(self, value: Any) -> str:
        if isinstance(value, tuple | list):  # a named tuple would pass no gradient on
            items = "".join(self.text(item) + ", " for item in value)
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        if self.varies(value) and id(value) in self.names:
            return self.names[id(value)]
        if isinstance(value, ms.Parameter) and not value.requires_grad:
            value = value.data if private.is_exporting_cell() else value  # it may be a buffer
        name = f"c{len(self.constants)}_"
        self.constants[name] = value.contiguous() if type(value) is Tensor else value
        return name

    def function(self, parameters: str, result: Any) -> Callable[..., Any]:
        body = f"return {self.text(result)}\n"
        for name, call, writes in reversed(self.lines):
            body = f"{name} = {call}\n        {body}" if writes or name in body else body
        source = f"def make({', '.join(self.constants)}):\n"
        source += f"    def recorded({parameters}):\n        {body}    return recorded\n"
        module = ast.increment_lineno(ast.parse(source), len(_SOURCE))
        _SOURCE.extend(source.splitlines(True))
        linecache.cache[os.devnull] = (0, None, _SOURCE, os.devnull)  # the path must exist
        made: dict[str, Any] = {"__name__": __name__}
        exec(compile(module, os.devnull, "exec"), made)
        return made["make"](**self.constants)


def _memory(tensor: Tensor) -> tuple[Any, ...]:
    return tensor.data_ptr(), tensor.shape, tensor.dtype, tuple(tensor.stride())
