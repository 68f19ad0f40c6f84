"""The reader for `weights_only=False`, which imports and calls what the file names.

A value that cannot be rebuilt becomes a stand-in, so that it does not cost the weights.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any

from mindspore import nn

from ..layers.cells import members
from . import objects, torch_modules
from .plain_values import Builder, SavedObject, as_written
from .rebuilding import CheckpointReader
from .unpickling import current_name

# NumPy and Python build their own values. The allow-list's builders take only the usual ones.
_OWN_BUILDERS = ("torch.", "ms_support.", "mindspore.", "copyreg.", "builtins.getattr")


class TrustingReader(CheckpointReader):
    def __init__(self) -> None:
        super().__init__({}, stand_ins=True)
        self.names = {
            key: made for key, made in self.names.items() if key.startswith(_OWN_BUILDERS)
        }
        self.names["copyreg._reconstructor"] = Builder(self._reconstructed)

    def trusts(self, value: Any) -> bool:
        return value is not None

    def find(self, module: str, name: str) -> Any:
        module, name = current_name(module, name)
        if (found := self.names.get(f"{module}.{name}")) is not None:
            return found
        if module.partition(".")[0] == "torch":
            found = torch_modules.counterpart(module, name)
            is_layer = found is None and module.startswith("torch.nn.modules.")
            advice = " (`tomind support --all` adds every layer)" if is_layer else ""
            return found or self._stand_in(f"{module}.{name}", advice)
        return objects.imported(module, name) or self._tried(
            f"{module}.{name}", lambda: _imported(module, name)
        )

    def cell_class(self, module: str, name: str) -> Any:
        found = self.find(module, name)
        return SavedObject(found.saved_class) if isinstance(found, SavedObject) else found

    def create(self, maker: Any, args: tuple[Any, ...]) -> Any:
        if isinstance(maker, Builder | SavedObject) or not callable(maker):
            return super().create(maker, args)
        return self._tried(_name_of(maker), lambda: maker(*map(as_written, args)), args)

    def allocate(self, kind: Any, args: tuple[Any, ...], keywords: Any = None) -> Any:
        make = functools.partial(super().allocate, kind, args, keywords)
        return self._tried(_name_of(kind), make, args) if isinstance(kind, type) else make()

    def build(self, target: Any, state: Any) -> Any:
        """At once, since what holds the object may need its attributes."""
        if not isinstance(target, SavedObject):
            given = tuple(map(as_written, state)) if type(state) is tuple else state
            failed = self._tried(_name_of(type(target)), lambda: self.restore(target, given))
            if failed is None:
                return target
            failed.saved_items.update(dict.items(target) if isinstance(target, dict) else ())
            target = failed
        self.fill(target, state)
        return target

    def add(self, target: Any, code: str, items: list[Any]) -> None:
        if isinstance(target, SavedObject) or code == "ADDITEMS":
            super().add(target, code, items)
        elif code.startswith("SET"):
            for key, value in zip(items[::2], items[1::2], strict=True):
                target[key] = value
        else:
            for item in items:
                target.append(item)

    def _reconstructed(self, kind: Any, base: Any, value: Any) -> Any:
        if base is object or isinstance(kind, SavedObject):
            return self.allocate(kind, () if value is None else (value,))
        made = base.__new__(kind, value)
        if base.__init__ is not object.__init__:
            base.__init__(made, value)
        return made

    def _member(self, owner: Any, name: str) -> Any:
        if isinstance(owner, SavedObject):
            is_function = owner.saved_class.startswith("torch._C._VariableFunctions")
            found = torch_modules.counterpart("torch", name) if is_function else None
            return found or self._stand_in(f"{owner.saved_class}.{name}")
        holder = members(owner) if isinstance(owner, nn.Cell) else owner
        return self._tried(name, lambda: getattr(holder, name))

    def _tried(self, name: str, make: Callable[[], Any], args: tuple[Any, ...] = ()) -> Any:
        try:
            return make()
        except Exception as error:
            return self._stand_in(name, f" ({type(error).__name__}: {error!s:.200})", args)

    def _stand_in(self, name: str, why: str = "", args: tuple[Any, ...] = ()) -> SavedObject:
        if not name.startswith("torch._C._VariableFunctionsClass") or name.count(".") > 2:
            self.stood_in_for[name + why] = None
        return SavedObject(name, args)


def _name_of(value: Any) -> str:
    return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', value)}"


def _imported(module: str, name: str) -> Any:
    found = functools.reduce(getattr, name.split("."), importlib.import_module(module))
    return torch_modules.unless_unconverted(found)
