"""The reader that gives MindSpore's tensors, Cells, and the classes that the program has listed."""

import enum
import re
from collections.abc import Mapping
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn

from ..base.gradients import requires_grad_
from ..devices.devices import device
from ..functions.dtype_info import Size
from ..layers.cells import Cell, blank_cell
from . import objects, torch_modules
from .plain_values import Builder, Refused, SavedObject
from .pth import DTYPES, PthReader
from .stored import Stored

MINDSPORE_DTYPES = {name: getattr(ms, "bool_" if name == "bool" else name) for name in DTYPES}

# The parts of sparse, quantized and float8 tensors, which PyTorch's own allow-list has.
_OF_ODD_TENSORS = re.compile(
    r"torch\.(_utils\._rebuild\w+|serialization\._get_layout|\w+Storage|(float|complex|q|per_)\w+)"
)


def tensor_of(stored: Stored) -> Tensor:
    """On the same memory, unless it is bfloat16."""
    if stored.dtype == "bfloat16":
        return Tensor(stored.widened(), ms.bfloat16)
    return ms.from_numpy(stored.values) if stored.values.size else Tensor(stored.values)


class CheckpointReader(PthReader):
    """It calls nothing but its own builders, and what is `listed`."""

    def __init__(self, listed: Mapping[str, Any], stand_ins: bool) -> None:
        super().__init__()
        self.listed, self.stand_ins = listed, stand_ins
        # Only what was made for this file gets attributes from it, and nothing of the program.
        self._made: dict[int, Any] = {}
        self._from_torch: set[int] = set()
        self.names["ms_support.cell"] = Builder(self._cell)
        self.names["ms_support.primitive"] = Builder(objects.primitive)
        self.names["builtins.getattr"] = Builder(self._member)
        self.names["mindspore.common.parameter.ParameterTuple"] = Builder(
            lambda parameters: tuple.__new__(ms.ParameterTuple, parameters)
        )

    def tensor(self, stored: Stored, requires_grad: bool) -> Tensor:
        return requires_grad_(tensor_of(stored)) if requires_grad else tensor_of(stored)

    def parameter(self, tensor: Any, requires_grad: bool) -> ms.Parameter:
        if not isinstance(tensor, Tensor):
            raise ValueError(f"a parameter holds a {type(tensor).__name__}")
        return ms.Parameter(tensor, requires_grad=requires_grad)

    def dtype(self, name: str) -> ms.Type:
        return MINDSPORE_DTYPES[name]

    def device(self, kind: str, index: int | None = None) -> Any:
        named = object.__new__(device)  # the constructor would also choose the process's device
        named.type, named.index = kind, index
        return named

    def size(self, sizes: tuple[int, ...]) -> Size:
        return Size(sizes)

    def find(self, module: str, name: str) -> Any:
        if (found := super().find(module, name)) is not None:
            return found
        if f"{module}.{name}" in self.listed:
            return self.listed[f"{module}.{name}"]
        if self.trusts(found := torch_modules.counterpart(module, name)):
            return found
        found = objects.imported(module, name)
        return found if objects.is_cell_class(found) or objects.only_computes(found) else None

    def trusts(self, value: Any) -> bool:
        """A support layer is listed along with the layer of MindSpore's that it extends."""
        is_layer = torch_modules.is_support_class(value)
        kinds = (value, *(value.__bases__ if is_layer else ()))
        return any(kind is each for kind in kinds for each in self.listed.values())

    def unknown(self, name: str) -> Any:
        if self.stand_ins or _OF_ODD_TENSORS.fullmatch(name):
            return super().unknown(name)
        raise Refused(
            f"it holds {name}, which is not on the allow-list. For a file that you trust, pass "
            "weights_only=False"
        )

    def allocate(self, kind: Any, args: tuple[Any, ...], keywords: Any = None) -> Any:
        if not (isinstance(kind, type) and self.trusts(kind)):
            return super().allocate(kind, args, keywords)
        if not issubclass(kind, nn.Cell):
            return self._own(kind.__new__(kind, *args, **(keywords or {})))
        self._from_torch.add(id(cell := self._own(blank_cell(kind))))  # `save` spells it otherwise
        return cell

    def create(self, maker: Any, args: tuple[Any, ...]) -> Any:
        if callable(maker) and not isinstance(maker, SavedObject) and self.trusts(maker):
            is_shared = isinstance(maker, enum.EnumMeta)
            return maker(*args) if is_shared else self._own(maker(*args))
        if objects.is_plain_class(maker) and not objects.is_cell_class(maker):
            if issubclass(maker, enum.Enum):
                return maker(args[0])
            if not args:
                return self._own(object.__new__(maker))
        return super().create(maker, args)

    def fill(self, target: Any, state: Any) -> None:
        if id(target) in self._made:
            self.restore(target, state)
        else:
            super().fill(target, state)

    def restore(self, target: Any, state: Any) -> None:
        is_trusted = self.trusts(type(target))
        if id(target) in self._from_torch:
            state = torch_modules.cell_state_from(target, state)
        if isinstance(target, nn.Cell):
            has_own_way = is_trusted and isinstance(target, Cell)
            if has_own_way:
                target.__setstate__(state)
            objects.restore_cell(target, {} if has_own_way else state)
        elif is_trusted and hasattr(type(target), "__setstate__"):
            target.__setstate__(state)
        else:
            attributes, slots = state if isinstance(state, tuple) else (state, {})
            if attributes:
                vars(target).update(dict.items(attributes))
            for name, value in dict.items(slots) if is_trusted else ():
                object.__setattr__(target, name, value)

    def _own(self, made: Any) -> Any:
        return self._made.setdefault(id(made), made)

    def _member(self, owner: Any, name: str) -> Any:
        """How some releases of Python save the member of an enum."""
        if isinstance(owner, enum.EnumMeta):
            return owner[name]
        return self.unknown(f"{getattr(owner, 'saved_class', 'builtins.getattr')}.{name}")

    def cell_class(self, module: str, name: str) -> Any:
        kind = objects.imported(module, name)
        if not objects.is_cell_class(kind):
            raise Refused(
                f"it holds a {module}.{name}, and the program has imported no such Cell class; "
                "import it before loading, or pass weights_only=False"
            )
        return kind

    def _cell(self, module: str, name: str) -> Any:
        kind = self.cell_class(module, name)
        return self._own(blank_cell(kind)) if objects.is_cell_class(kind) else kind
