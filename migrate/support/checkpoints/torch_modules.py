"""A module that PyTorch pickled whole, as the Cell that its class was converted to."""

import inspect
import sys
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn

from ..base import private
from ..base.random import default_generator
from ..layers.cell_tables import TABLES
from ..layers.cells import Cell, cell_state, name_on
from ..layers.layer import Layer
from .objects import SUPPORT

# For each of PyTorch's modules, the support folders whose exports have the same names.
_HOMES = {
    "torch.nn.modules.": ("layers",),
    "torch.nn.parallel.": ("devices",),
    "torch.nn.functional.": ("layers", "functions"),
    "torch._C._nn.": ("layers", "functions"),
    "torch.": ("functions",),
}
_OTHER_NAMES = {"NonDynamicallyQuantizableLinear": "Linear", "log_sigmoid": "logsigmoid"}
_ALSO_IN_TORCH = ("relu", "softmax", "log_softmax")  # with other arguments
_MEMBERS = ("_modules", "_parameters", "_buffers")


def counterpart(module: str, name: str) -> Any:
    """The support's layer or function, if this copy of the package has it."""
    if (module, name) == ("torch.nn.modules.module", "Module"):
        return nn.Cell
    name = _OTHER_NAMES.get(name, name)
    if module == "torch.nn.functional" and name in _ALSO_IN_TORCH:
        name = f"functional_{name}"
    home = next((key for key in _HOMES if f"{module}.".startswith(key)), None)
    if home is None or (home == "torch." and module != "torch"):
        return None
    for folder in _HOMES[home]:
        for key, loaded in list(sys.modules.items()):
            if key.startswith(f"{SUPPORT}.{folder}.") and name in vars(loaded):
                if getattr(found := vars(loaded)[name], "__module__", "").startswith(SUPPORT):
                    return found
    return None


def is_support_class(value: Any) -> bool:
    return isinstance(value, type) and value.__module__.startswith(f"{SUPPORT}.")


def unless_unconverted(found: Any) -> Any:
    """An installed package may still be PyTorch's, and its modules would get foreign tensors."""
    if any(kind.__module__.startswith("torch.nn.") for kind in getattr(found, "__mro__", ())):
        raise ImportError("it is still a PyTorch module; convert its package with --with")
    return found


def cell_state_from(cell: nn.Cell, saved: Any) -> Any:
    """Give the cell the module's members, and return all of its attributes."""
    if not (isinstance(saved, dict) and "_modules" in saved):  # from a `__getstate__`
        return saved
    _construct(cell, saved)
    buffers = private.own_buffers(cell)
    statistics = {name: old.name for name, old in buffers.items() if isinstance(old, ms.Parameter)}
    for name, table in TABLES.items():
        table(cell).clear()
        table(cell).update(saved.get(name, ()))
    for name, weight in saved["_parameters"].items():
        vars(cell).pop(name, None)
        if weight is None:  # among the parameters, it would stop an export
            vars(cell)[name] = private.own_parameters(cell).pop(name)
    for name in saved["_modules"]:
        vars(cell).pop(name, None)
    for name, buffer in saved["_buffers"].items():
        if name in statistics and isinstance(buffer, Tensor):
            buffer = ms.Parameter(buffer, statistics[name], requires_grad=False)
        buffers[name] = buffer
    own = set(vars(cell))
    for name, value in saved.items():
        is_machinery = name in (*_MEMBERS, "training") or name[0] == "_" and "_hook" in name
        if name == "_non_persistent_buffers_set":
            private.unsaved_buffers(cell).update(value)
        elif not is_machinery and not (name[0] == "_" and name in own - private.cell_attributes()):
            vars(cell)[name_on(cell, name)] = value
    cell.add_flags(training=saved.get("training", True))
    if isinstance(cell, nn.SequentialCell):
        private.refresh_chain(cell)
    return cell_state(cell)


def _construct(cell: nn.Cell, saved: dict[str, Any]) -> None:
    """Run the constructor of the layer that the class extends, which derives private settings.

    A layer keeps each argument under its name. One that does not is only made of others.
    """
    layer: Any = next(filter(_has_constructor, type(cell).__mro__))
    if layer in (nn.Cell, Cell):
        return
    known = {name: value for name, value in saved.items() if name[0] != "_"}
    if "bias" not in known:
        biases = [value for name, value in saved["_parameters"].items() if name.endswith("bias")]
        known["bias"] = any(bias is not None for bias in biases) or not biases
    parameters = _parameters_of(layer)
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if any(p.default is p.empty and p.name not in known for p in named):
        vars(cell)["_setting_names"] = ()
        return
    random = default_generator.get_state()
    layer.__init__(cell, **{p.name: known[p.name] for p in named if p.name in known})
    default_generator.set_state(random)  # its own weights are not used


def _parameters_of(kind: Any) -> list[inspect.Parameter]:
    return list(inspect.signature(kind.__init__).parameters.values())[1:]


def _has_constructor(kind: type) -> bool:
    """Whether it is a layer of the support's or MindSpore's, which names all of its arguments."""
    is_library = kind.__module__.startswith((f"{SUPPORT}.", "mindspore."))
    if not (is_library and issubclass(kind, nn.Cell) and "__init__" in vars(kind)):
        return False
    return kind in (Cell, Layer) or all(p.kind is not p.VAR_KEYWORD for p in _parameters_of(kind))
