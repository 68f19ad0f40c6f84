"""Run a script once, and note how its models are built and called."""

import argparse
import ast
import dataclasses
import functools
import sys
import types
from pathlib import Path
from typing import Any

import numpy as np

from ...phrases import phrase
from ..job import Job
from ..trace import Trace
from .constructors import constructors, is_literal
from .framework import BaseFramework
from .inputs import SPECS
from .observer import Call, Moment, Observer


class _Unwritable(Exception):
    """Its message says what cannot be written down."""


class Surveyor(Observer):
    def __init__(self, framework: BaseFramework, job: Job, folder: Path) -> None:
        super().__init__(framework, job, folder, Trace("script"))
        self._given: dict[int, tuple[Any, tuple[Any, ...], dict[str, Any]]] = {}
        self._seen: set[type] = set()
        framework.module_type.__init_subclass__ = classmethod(self._watch_class)

    def _watch_class(self, kind: Any, **options: Any) -> None:
        if "__init__" in vars(kind) and self.program.running():
            construct = kind.__init__

            @functools.wraps(construct)
            def noted(instance: Any, /, *args: Any, **kwargs: Any) -> None:
                if not constructors(instance, sys._getframe(1)):
                    self._given[id(instance)] = instance, args, kwargs
                construct(instance, *args, **kwargs)

            kind.__init__ = noted

    def call_module(self, module: Any, call: Any, args: Any, kwargs: Any) -> Any:
        is_whole = not self.calls and self.is_active and self.framework.state(module, "")
        inner = self.framework.children(module).get("module")
        model = inner if inner is not None and id(module) not in self._given else module
        if is_whole and type(model) not in self._seen:
            self._seen.add(type(model))
            with self.working():
                self.outcome.models.append(self._described(model, args, kwargs))
        self.calls.append(Call(module, "", {}, True))
        try:
            return call(module, *args, **kwargs)
        finally:
            self.calls.pop()

    def _described(self, model: Any, args: Any, kwargs: Any) -> dict[str, Any]:
        name, home = type(model).__name__, sys.modules.get(type(model).__module__)
        try:
            if not (path := self.program.relative(getattr(home, "__file__", None) or "/")):
                raise _Unwritable(phrase("its class is a library's"))
            if home is sys.modules["__main__"] and not _is_guarded(Path(self.job.root, path)):
                raise _Unwritable(
                    phrase(
                        'importing {path} runs it, since it has no `if __name__ == "__main__"`',
                        path=path,
                    )
                )
            target = f"{path}:{self._expression(model, vars(home))}"
            inputs = [*map(self._spec, args), *(f"{k}={self._spec(v)}" for k, v in kwargs.items())]
        except _Unwritable as problem:
            return {"name": name, "problem": str(problem)}
        return {"name": name, "target": target, "inputs": inputs}

    def _expression(self, value: Any, names: dict[str, Any]) -> str:
        """That gives the value again in the model's file, on either side."""
        if is_literal(value):
            return repr(value)
        kind: Any = type(value)
        if kind in (list, tuple):
            items = "".join(f"{self._expression(item, names)}, " for item in value)
            return f"[{items}]" if kind is list else f"({items})"
        if kind is dict:
            return (
                "{"
                + ", ".join(f"{k!r}: {self._expression(v, names)}" for k, v in value.items())
                + "}"
            )
        if isinstance(value, np.generic):
            return self._expression(value.item(), names)
        if kind.__module__ == "torch" and kind.__name__ == "device":
            return repr(str(value))
        if isinstance(value, type) or kind is types.FunctionType:
            name: str = value.__name__
            if not value.__module__.startswith("torch") and names.get(name) is value:
                return name
            raise _Unwritable(
                phrase("it is given {name}, which its file does not define", name=name)
            )
        maker, args, kwargs = self._making(value, names)
        given = [self._expression(each, names) for each in args]
        given += [f"{key}={self._expression(each, names)}" for key, each in kwargs.items()]
        return f"{maker}({', '.join(given)})"

    def _making(self, value: Any, names: dict[str, Any]) -> tuple[str, Any, dict[str, Any]]:
        kind = type(value)
        if kind in (argparse.Namespace, types.SimpleNamespace):
            return "__import__('argparse').Namespace", (), vars(value)
        if names.get(kind.__name__) is kind and id(value) in self._given:
            return kind.__name__, *self._given[id(value)][1:]
        if names.get(kind.__name__) is kind and dataclasses.is_dataclass(value):
            fields = (each.name for each in dataclasses.fields(value) if each.init)
            return kind.__name__, (), {name: getattr(value, name) for name in fields}
        if (
            names.get(kind.__name__) is kind
            and kind.__init__ is self.framework.module_type.__init__
        ):
            return kind.__name__, (), {}
        raise _Unwritable(phrase("it is built from a {type}", type=kind.__name__))

    def _spec(self, value: Any) -> str:
        if is_literal(value):
            return repr(value)
        if type(value) in (list, tuple):
            items = "".join(f"{self._spec(item)}, " for item in value)
            return f"[{items}]" if type(value) is list else f"({items})"
        if type(value) is dict:
            return (
                "{" + ", ".join(f"{key!r}: {self._spec(item)}" for key, item in value.items()) + "}"
            )
        if not self.framework.is_tensor(value) or self.framework.dtype(value) not in SPECS:
            raise _Unwritable(phrase("it is called with a {type}", type=type(value).__name__))
        array, options = self.framework.read(value), []
        if array.size and array.dtype == bool:
            options = [f"p={array.mean():.2g}"]
        elif array.dtype.kind in "iu":
            low, high = (int(array.min()), int(array.max())) if array.size else (0, 0)
            options = [f"low={low}"] * bool(low) + [f"high={high + 1}"]
        elif array.size and array.dtype.kind == "f" and 0 <= array.min() < array.max() < np.inf:
            options = [f"low={array.min():.3g}", f"high={array.max():.3g}"] * bool(
                array.max() > 1.01 * array.min()
            )
        return (
            f"{SPECS[self.framework.dtype(value)]}({', '.join([*map(str, array.shape), *options])})"
        )

    def on_step(self, moment: Moment, weights: list[Any], gradients: list[Any] | None) -> None:
        self.step += gradients is None
        if self.step >= self.job.steps:
            self.finish()

    def skips(self, site: Any) -> bool:
        return True


def _is_guarded(file: Path) -> bool:
    tests = (node.test for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.If))
    return any("__name__" in ast.unparse(test) for test in tests)
