"""What Module offers and Cell does not: as functions of a cell, and a base for the rest."""

import copy
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.dispatch import any_receiver, cell_method, inherited
from ..base.writes import assign, clone
from .cell_tables import TABLES
from .seeded_dropout import take_over_dropouts

__all__ = [
    "Buffer",
    "Cell",
    "Parameter",
    "add_module",
    "children",
    "deepcopy",
    "eval",
    "get_parameter",
    "get_submodule",
    "is_training",
    "members",
    "modules",
    "named_children",
    "named_modules",
    "named_parameters",
    "parameters",
    "register_parameter",
    "set_member",
    "set_submodule",
    "train",
    "with_cell_names",
]

_PREFIX = "_weights_prefix"
_RENAMED = {"forward": "construct", "extra_repr": "extend_repr"}


def _is_reserved(name: str) -> bool:
    return hasattr(nn.Cell, name) or name in private.cell_attributes()


def _key(name: str) -> str:
    """Converted code writes `cells_` for the member that state_dict knows as `cells`."""
    return name[:-1] if name.endswith("_") and _is_reserved(name[:-1]) else name


def blank_cell(kind: type) -> nn.Cell:
    cell = nn.Cell.__new__(kind)
    nn.Cell.__init__(cell)
    return cell


def cell_state(cell: nn.Cell) -> dict[str, Any]:
    return {name: value for name, value in vars(cell).items() if name not in private.CELL_CACHES}


def _hidden_from_mindspore(lookup: Callable[[Any, str], Any]) -> Any:
    """Cell asks itself for optional members, such as `bprop`, even before it has any children."""

    @functools.wraps(lookup)
    def guarded(cell: Any, name: str) -> Any:
        is_cells_own = sys._getframe(1).f_globals.get("__name__") == nn.Cell.__module__
        return nn.Cell.__getattr__(cell, name) if is_cells_own else lookup(cell, name)

    guarded.is_guarded = True  # type: ignore[attr-defined]
    return guarded


class Cell(nn.Cell):
    """For a model that has buffers, overrides a part of Module, or uses a name that Cell has."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.training = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__getattr__ is not Cell.__getattr__ and not hasattr(cls.__getattr__, "is_guarded"):
            cls.__getattr__ = _hidden_from_mindspore(cls.__getattr__)  # type: ignore[method-assign]

    def __reduce_ex__(self, protocol: Any) -> Any:
        if type(self).__reduce__ is not object.__reduce__:
            return self.__reduce__()
        return blank_cell, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return cell_state(self)

    def __setstate__(self, state: Any) -> None:
        self.__dict__.update(
            state[1] if isinstance(state, tuple) else state
        )  # a tuple is Cell's own

    def __setattr__(self, name: str, value: Any) -> None:
        if "training" not in self.__dict__:  # Cell.__init__ has not run
            return super().__setattr__(name, value)
        key = _key(name)
        buffers = private.own_buffers(self)
        if _is_new_buffer(value):
            _add_buffer(self, key, value)
        elif key in buffers and not isinstance(value, ms.Parameter | nn.Cell):
            buffers[key] = value
        elif key != name and isinstance(value, ms.Parameter | nn.Cell):
            self.__dict__.pop(name, None)
            is_child = isinstance(value, nn.Cell)
            (private.children if is_child else private.own_parameters)(self)[key] = value
        else:
            super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        return super().__getattr__(_key(name))

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        private.own_buffers(self).setdefault(name, None)
        super().register_buffer(name, tensor, persistent)

    def update_parameters_name(self, prefix: str = "", recurse: bool = True) -> None:
        object.__setattr__(self, _PREFIX, prefix)
        super().update_parameters_name(prefix, recurse)

    def set_train(self, mode: bool = True) -> "Cell":
        super().add_flags_recursive(training=mode)
        return self

    def add_flags_recursive(self, **flags: Any) -> "Cell":
        # This is how a parent's set_train arrives, and it must reach the user's override.
        if flags.keys() == {"training"}:
            self.set_train(flags["training"])
            return self
        return super().add_flags_recursive(**flags)


def Buffer(data: Tensor | None = None, *, persistent: bool = True) -> Tensor:
    """A tensor on the same memory, which becomes a buffer of the cell that it is assigned to."""
    buffer = ops.zeros((0,), ms.float32) if data is None else data.data
    buffer.persistent = persistent
    return buffer


def _is_new_buffer(value: Any) -> bool:
    return isinstance(value, Tensor) and hasattr(value, "persistent")


def _add_buffer(cell: nn.Cell, name: str, buffer: Tensor) -> None:
    vars(cell).pop(name, None)
    cell.register_buffer(name, buffer, buffer.persistent)


class Parameter:
    """Makes a `mindspore.Parameter` that shares its memory with `data`."""

    def __new__(cls, data: Tensor | None = None, requires_grad: bool = True) -> Any:
        data = ops.zeros((0,), ms.float32) if data is None else data.data
        parameter = ms.Parameter(data, requires_grad=bool(requires_grad))
        if data.size and (data.is_contiguous() or all(data.stride())):  # not if it is expanded
            parameter.data = data
            if not data.is_contiguous() or data.untyped_storage().nbytes() != data.nbytes:
                parameter.__class__ = _on_view(parameter.__class__)
        return parameter


@functools.cache
def _on_view(kind: Any) -> type:
    """MindSpore's `data.copy_` has no effect on a parameter that is a part of other memory."""

    def read(parameter: Tensor) -> Tensor:
        data = kind.data.__get__(parameter)
        data.copy_ = functools.partial(assign, kind.data.__get__(parameter))
        return data

    return type(kind.__name__, (kind,), {"data": property(read, kind.data.__set__)})


class members:
    """The members of an object of unknown type, by the names that they had in PyTorch."""

    def __init__(self, owner: Any) -> None:
        self.__dict__["_members_of"] = owner

    def __getattr__(self, name: str) -> Any:
        converted = name_on(self._members_of, name)
        is_renamed = converted != name and (
            name in _RENAMED or hasattr(self._members_of, converted)
        )
        return getattr(self._members_of, converted if is_renamed else name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._members_of, name_on(self._members_of, name), value)

    def __delattr__(self, name: str) -> None:
        delattr(self._members_of, name_on(self._members_of, name))


def with_cell_names(body: dict[str, Any]) -> dict[str, Any]:
    """The body of a class that may be a Cell."""
    return body | {new: body[old] for old, new in _RENAMED.items() if old in body}


def name_on(owner: Any, name: str) -> str:
    owner = getattr(owner, "__self__", owner) if type(owner) is super else owner
    if not isinstance(owner, nn.Cell) and not (
        isinstance(owner, type) and issubclass(owner, nn.Cell)
    ):
        return name
    return _RENAMED.get(name, f"{name}_" if _is_reserved(name) else name)


def set_member(owner: Any, name: str, value: Any) -> None:
    """`setattr`, which on a Cell would refuse a buffer, and not reach a SequentialCell's chain."""
    if isinstance(owner, nn.Cell) and isinstance(value, nn.Cell):
        if not _is_reserved(name):
            owner.__dict__.pop(name, None)
        inherited(add_module)(owner, name, value)
    elif isinstance(owner, nn.Cell) and _is_new_buffer(value):
        _add_buffer(owner, name, value)
    elif isinstance(owner, nn.Cell) and name in private.own_buffers(owner):
        private.own_buffers(owner)[name] = value
    elif isinstance(owner, nn.Cell) and name == "training":
        owner.add_flags(training=value)
    elif isinstance(owner, nn.Cell) and name in TABLES:
        table, entries = TABLES[name](owner), dict(value)
        table.clear()
        table.update(entries)
        if isinstance(owner, nn.SequentialCell):
            private.refresh_chain(owner)
    else:
        setattr(owner, name_on(owner, name) if name in _RENAMED else name, value)


def name_weights(owner: nn.Cell, key: str, child: nn.Cell | None) -> None:
    """As assigning a child does. A graph tells weights apart by their names."""
    for name, weight in child.parameters_and_names() if isinstance(child, nn.Cell) else ():
        weight.name = f"{vars(owner).get(_PREFIX, '')}{key}.{name}"


@cell_method
def add_module(cell: nn.Cell, name: str, module: nn.Cell | None) -> None:
    if not name or "." in name:
        raise KeyError(f"a child's name cannot be empty or contain a dot, but got {name!r}")
    private.children(cell)[name] = module
    name_weights(cell, name, module)
    if isinstance(cell, nn.SequentialCell):
        private.refresh_chain(cell)


@cell_method
def register_parameter(cell: nn.Cell, name: str, param: ms.Parameter | None) -> None:
    parameters = private.own_parameters(cell)
    if param is None:  # among the parameters, it would stop an export
        parameters.pop(name, None)
        vars(cell)[name] = None
    else:
        vars(cell).pop(name, None)
        parameters[name] = param
        param.name = vars(cell).get(_PREFIX, "") + name


@any_receiver
def is_training(cell: Any) -> Any:
    """A new Cell says that it is not, until its mode is set."""
    is_new = isinstance(cell, nn.Cell) and not private.has_chosen_mode(cell)
    return is_new or cell.training


@cell_method
def train(cell: nn.Cell, mode: bool = True) -> nn.Cell:
    return cell.set_train(mode)


@cell_method
def eval(cell: nn.Cell) -> nn.Cell:
    return cell.set_train(False)


@cell_method
def named_children(cell: nn.Cell) -> Iterator[tuple[str, nn.Cell]]:
    return iter(cell.name_cells().items())


@cell_method
def children(cell: nn.Cell) -> Iterator[nn.Cell]:
    return iter(cell.cells())


def _descendants(
    cell: nn.Cell, prefix: str, seen: set[nn.Cell] | None
) -> Iterator[tuple[str, nn.Cell]]:
    # Cell.cells_and_names passes over empty containers.
    if seen is not None:
        if cell in seen:
            return
        seen.add(cell)
    yield prefix, cell
    for name, child in private.children(cell).items():
        if child is not None:
            yield from _descendants(child, f"{prefix}.{name}" if prefix else name, seen)


@cell_method
def named_modules(
    cell: nn.Cell, memo: set[nn.Cell] | None = None, prefix: str = "", remove_duplicate: bool = True
) -> Iterator[tuple[str, nn.Cell]]:
    return _descendants(
        cell, prefix, (set() if memo is None else memo) if remove_duplicate else None
    )


@cell_method
def modules(cell: nn.Cell, remove_duplicate: bool = True) -> Iterator[nn.Cell]:
    return (found for _, found in _descendants(cell, "", set() if remove_duplicate else None))


def _weights(
    cell: nn.Cell, prefix: str, recurse: bool, remove_duplicate: bool
) -> Iterator[tuple[str, ms.Parameter]]:
    seen: set[int] = set()
    owners = _descendants(cell, prefix, set() if remove_duplicate else None)
    for path, owner in owners if recurse else [(prefix, cell)]:
        for name, weight in private.own_parameters(owner).items():
            if weight is not None and not (remove_duplicate and id(weight) in seen):
                seen.add(id(weight))
                yield f"{path}.{name}" if path else name, weight


@cell_method
def named_parameters(
    cell: nn.Cell, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
) -> Iterator[tuple[str, ms.Parameter]]:
    return _weights(cell, prefix, recurse, remove_duplicate)


@cell_method
def parameters(cell: nn.Cell, recurse: bool = True) -> Iterator[ms.Parameter]:
    return (weight for _, weight in _weights(cell, "", recurse, True))


def _member(cell: nn.Cell, path: str, table: Callable[[nn.Cell], dict[str, Any]]) -> Any:
    parent, _, name = path.rpartition(".")
    owner = _member(cell, parent, private.children) if parent else cell
    if table(owner).get(name) is None:
        raise AttributeError(f"{type(owner).__name__} has no such member as `{name}`")
    return table(owner)[name]


@cell_method
def get_submodule(cell: nn.Cell, target: str) -> nn.Cell:
    return _member(cell, target, private.children) if target else cell


@cell_method
def set_submodule(cell: nn.Cell, target: str, module: nn.Cell, strict: bool = False) -> None:
    if strict:
        get_submodule(cell, target)
    parent, _, name = target.rpartition(".")
    set_member(get_submodule(cell, parent), name, module)


@cell_method
def get_parameter(cell: nn.Cell, target: str) -> ms.Parameter:
    return _member(cell, target, private.own_parameters)


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    """`copy.deepcopy`, whose copies of tensors would share memory with the originals."""
    memo = {} if memo is None else memo
    earlier = set(memo)
    result = copy.deepcopy(x, memo)
    take_over_dropouts(memo.values())
    for key in memo.keys() - earlier:
        if isinstance(duplicate := memo[key], Tensor) and duplicate.size:
            needed = private.needs_grad(duplicate)
            private.take_over(duplicate, clone(duplicate.data))
            private.set_needs_grad(duplicate, needed)
    return result
