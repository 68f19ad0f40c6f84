"""Which of the running program's classes and functions any checkpoint may name.

Only what is already imported is looked up, and a name never causes an import. Unless the file is
trusted, a Cell is rebuilt from its attributes, with no call of its `__init__` or `__setstate__`.
"""

import inspect
import pickle
import sys
from typing import Any

from mindspore import Parameter, nn, ops
from mindspore.common.initializer import Initializer

from ..base import private
from ..base.former_homes import find_moved

SUPPORT = __name__.rsplit(".", 2)[0]

# Modules that only compute. Those that run Python code or touch files are left out.
_OWN = tuple(
    f"{SUPPORT}.{part}." for part in ("functions", "layers", "vision.geometry", "vision.transforms")
)
_COMPUTING = (
    *_OWN,
    "mindspore.nn.layer.rnn_cells.",
    "mindspore.mint.nn.",
    "mindspore.ops.auto_generate.",
    "mindspore.ops.functional_overload.",
    "mindspore.ops.operations.manually_defined.",
    *(f"mindspore.ops.function.{kind}_func." for kind in ("array", "math", "nn", "random")),
    *(
        f"mindspore.ops.operations.{kind}_ops."
        for kind in ("array", "image", "math", "nn", "random")
    ),
    "mindspore.common.initializer.",
)


def imported(module: str, name: str) -> Any:
    """Through `__dict__`, since a module's `__getattr__` may import or compute."""
    first, *inner = name.split(".")
    found = getattr(sys.modules.get(module), "__dict__", {}).get(first)
    if found is None and module.startswith(f"{SUPPORT}."):
        found = find_moved(module, first)
    for part in inner:
        found = getattr(found, "__dict__", {}).get(part)
    return found


def is_cell_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, nn.Cell)


def only_computes(value: Any) -> bool:
    """Whether this is a function or a class of MindSpore's operators, or of the support layers."""
    home, name = getattr(value, "__module__", None), getattr(value, "__name__", "")
    return callable(value) and f"{home}.".startswith(_COMPUTING) and "dump" not in name.lower()


def is_plain_class(value: Any) -> bool:
    """Whether an instance is no more than its attributes."""
    if not isinstance(value, type) or not only_computes(value):
        return False
    return issubclass(value, Initializer) or f"{value.__module__}.".startswith(_OWN)


def check_pickle_module(module: Any) -> None:
    if module not in (None, pickle):
        raise ValueError("pickle_module is not supported: checkpoints have a reader of their own")


def name_of(value: Any) -> tuple[str, str]:
    """Where a class or a function can be found again."""
    module, name = getattr(value, "__module__", ""), getattr(value, "__qualname__", "")
    if imported(module, name) is value:
        return module, name
    # One that a factory of the support package made is known by the name that it was given there.
    for module in [name for name in sys.modules if name.startswith(f"{SUPPORT}.")]:
        for name, member in vars(sys.modules[module]).items():
            if member is value:
                return module, name
    raise LookupError(value)


def restore_cell(cell: nn.Cell, state: dict[str, Any]) -> None:
    vars(cell).update(dict.items(state))
    # MindSpore's optimizers tell parameters apart by name. The outermost Cell is restored last.
    _name_parameters(cell, "", set())


def _name_parameters(cell: nn.Cell, prefix: str, seen: set[int]) -> None:
    members = [*dict.items(private.own_parameters(cell)), *dict.items(private.children(cell))]
    for name, member in members:
        if member is not None and id(member) not in seen:
            seen.add(id(member))
            if isinstance(member, nn.Cell):
                _name_parameters(member, f"{prefix}{name}.", seen)
            elif isinstance(member, Parameter):
                member.name = prefix + name


def primitive_settings(operator: ops.Primitive) -> dict[str, Any]:
    if "name" not in operator.init_attrs:
        return dict(operator.init_attrs)
    # A few, such as Dropout2D, overwrite the record of their arguments.
    names = list(inspect.signature(type(operator).__init__).parameters)[1:]
    return {name: getattr(operator, name) for name in names}


def primitive(kind: Any, settings: dict[str, Any]) -> ops.Primitive:
    if not (isinstance(kind, type) and issubclass(kind, ops.Primitive) and only_computes(kind)):
        raise ValueError(f"{kind} is not an operator on the allow-list")
    return kind(**settings)
