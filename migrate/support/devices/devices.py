"""Devices. A MindSpore process computes on one, and "cuda" stands for the machine's accelerator."""

import contextlib
import functools
import operator
import warnings
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base.dispatch import any_receiver, method
from ..base.graphs import compiled_as, traced
from ..base.private import has_backend

__all__ = [
    "accelerator_count",
    "current_accelerator",
    "current_device",
    "device",
    "device_scope",
    "get_default_device",
    "get_device",
    "has_accelerator",
    "is_cpu",
    "is_cuda",
    "is_on_other_backend",
    "set_accelerator",
    "set_default_device",
    "tensor_device",
    "to_device",
]

_ACCELERATORS = ("cuda", "npu", "mps", "xpu")
_OTHERS = ("hpu", "ipu", "mtia", "xla")  # libraries compare a device with these
_chosen: list[bool] = []  # once the program has named a device: whether the card is settled too
_entered: list[str] = []


@functools.cache
def accelerator_target() -> str | None:
    """MindSpore's name for the machine's accelerator."""
    return next(filter(_card_count, ("Ascend", "GPU")), None)


def _card_count(target: str) -> int:
    """A build for the device also runs where there is no card, or all are hidden."""
    with contextlib.suppress(RuntimeError):
        return has_backend(target) and getattr(ms.device_context, target.lower()).device_count()
    return 0


_is_accelerated = ops.constexpr(lambda: accelerator_target() is not None)  # in a graph too


def has_accelerator() -> bool:
    return bool(_is_accelerated())


def accelerator_count() -> int:
    """The machine's cards, of which a process uses one."""
    return _card_count(target) if (target := accelerator_target()) else 0


class device:
    """Names a device. The first accelerator that a program names is the one that it runs on."""

    type: str
    index: int | None

    def __init__(self, type: Any, index: int | None = None) -> None:
        if isinstance(type, device):
            self.type, self.index = type.type, type.index
        elif isinstance(type, str):
            self.type, self.index = _parsed(type, index)
        else:
            self.type, self.index = "cuda", operator.index(type)
        if self.index is not None and self.index < 0:
            raise RuntimeError("Device index must not be negative")
        if self.type in _ACCELERATORS and not any(_chosen):
            select(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, device) and (self.type, self.index) == (other.type, other.index)

    def __hash__(self) -> int:
        return hash((self.type, self.index))

    def __str__(self) -> str:
        return self.type if self.index is None else f"{self.type}:{self.index}"

    def __repr__(self) -> str:
        index = "" if self.index is None else f", index={self.index}"
        return f"device(type={self.type!r}{index})"

    def as_torch_call(self) -> tuple[str, tuple[Any, ...]]:
        return "device", (self.type,) if self.index is None else (self.type, self.index)

    def __enter__(self) -> "device":
        select(self)
        _entered.append(self.type)
        return self

    def __exit__(self, *error: object) -> None:
        _entered.pop()  # MindSpore cannot go back to another device


def _parsed(text: str, index: int | None) -> tuple[str, int | None]:
    kind, colon, number = text.partition(":")
    if kind not in ("cpu", "meta", *_ACCELERATORS, *_OTHERS) or (colon and not number.isdigit()):
        raise RuntimeError(f"Invalid device string: {text!r}")
    if colon and index is not None:
        raise RuntimeError(f"the device index was passed twice: in {text!r}, and as {index}")
    return kind, int(number) if colon else index


def select(wanted: device) -> None:
    """Pass the program's first choice to MindSpore, which takes no second one."""
    accelerator = accelerator_target()
    if accelerator is None or wanted.type in ("meta", *_OTHERS):
        return
    target = "CPU" if wanted.type == "cpu" else accelerator
    in_use, index_in_use = ms.get_current_device()
    index = index_in_use if wanted.index is None else wanted.index
    if (target, index) != (in_use, index_in_use):
        if not _chosen or (target == in_use and not _chosen[0]):
            _set_device(target, index)
        if ms.get_current_device() != (target, index) and not (_chosen and target == "CPU"):
            warnings.warn(
                f"{wanted} was asked for, and MindSpore already runs on {in_use}:{index_in_use}; "
                "call mindspore.set_device at the start of the program to choose another",
                stacklevel=1,
            )
    _chosen[:] = [any(_chosen) or wanted.index is not None]


def _set_device(target: str, index: int) -> None:
    previous = ms.get_context("device_target")
    try:
        ms.set_device(target, index)
    except RuntimeError:
        # It refuses once an operator has run, but only after it has changed the target.
        ms.set_context(device_target=previous)


def on_cpu() -> bool:
    return not has_accelerator() or bool(ms.get_context("device_target") == "CPU")


def current_device() -> int:
    return int(ms.get_current_device()[1])


def get_default_device() -> device:
    return device("cpu") if on_cpu() else device("cuda", current_device())


def current_accelerator(check_available: bool = False) -> device | None:
    return device("cuda") if has_accelerator() else None


def set_default_device(device: Any) -> None:
    if device is not None:
        select(as_device(device))


def to_device(model: Any, device: Any) -> Any:
    """`model.to(device)`. Nothing moves, but a program's first such call chooses its device."""
    if isinstance(model, Tensor):
        return model
    if getattr(model.to, "__func__", None) is not nn.Cell.to:
        return model.to(device)
    set_default_device(device)
    return model


def set_accelerator(device: Any) -> None:
    """A negative index leaves the choice as it is."""
    if not isinstance(device, int) or device >= 0:
        set_default_device(device)


def as_device(value: Any) -> device:
    return value if isinstance(value, device) else device(value)


class device_scope:
    """`with torch.cuda.device(...)`, given a device, an index or a tensor."""

    def __init__(self, device: Any) -> None:
        self.device = None if isinstance(device, Tensor) else device

    def __enter__(self) -> None:
        set_accelerator(self.device)

    def __exit__(self, *error: object) -> None:
        """MindSpore cannot go back to another device."""


@traced
def _device_name(tensor: Any) -> str:
    return str(get_default_device())


@any_receiver
@compiled_as(_device_name)
def tensor_device(tensor: Any) -> Any:
    if _entered[-1:] == ["meta"] and isinstance(tensor, Tensor) and not tensor.size:
        return device("meta")  # by an empty tensor, a library learns that it is in such a block
    return get_default_device() if isinstance(tensor, Tensor) else tensor.device


@any_receiver
@traced
def is_cpu(tensor: Any) -> Any:
    return on_cpu() if isinstance(tensor, Tensor) else tensor.is_cpu


@any_receiver
@traced
def is_cuda(tensor: Any) -> Any:
    return not on_cpu() if isinstance(tensor, Tensor) else tensor.is_cuda


def is_on_other_backend(tensor: Tensor) -> bool:
    """`is_mps`, `is_meta` and their kin."""
    return False


@method
def get_device(input: Tensor) -> int:
    return -1 if on_cpu() else current_device()
