"""Which tensors need gradients, and where a gradient is kept: in a `grad` attribute."""

import functools
import gc
import inspect
import weakref
from collections.abc import Callable, Collection, Iterable
from typing import Any
from typing import cast as typed

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from . import private
from .dispatch import any_receiver, cell_method, in_class_of, method, own_keywords
from .dtypes import category
from .graphs import AnyFunction, traced
from .memory import copied, overwrite
from .modes import Tape
from .writes import assign_out, replace

__all__ = [
    "detach",
    "detach_",
    "detach_if_discrete",
    "grad",
    "grad_fn",
    "gradient_of",
    "is_leaf",
    "private_grad",
    "requires_grad",
    "requires_grad_",
    "set_requires_grad",
    "zero_grad",
]

HOOKS = "_ms_support_hooks"  # the attribute with what runs after a gradient is added
AFTER_PASS: list[Callable[[Collection[int]], None]] = []  # each gets the ids of the leaves
# The tape names its leaves by node only, so their tensors are looked up here.
known_leaves: "weakref.WeakValueDictionary[int, Tensor]" = weakref.WeakValueDictionary()


@any_receiver
def grad(tensor: Any) -> Any:
    """`tensor.grad`, which is None until a backward pass has reached the tensor."""
    return getattr(tensor, "grad", None) if isinstance(tensor, Tensor) else tensor.grad


@any_receiver
def private_grad(tensor: Any) -> Any:
    """`tensor._grad`, which in MindSpore is another gradient than converted code uses."""
    return grad(tensor) if isinstance(tensor, Tensor) else tensor._grad


class _GradientSlot:
    def __init__(self, tensor: Tensor) -> None:
        vars(self)["tensor"] = tensor

    def __getattr__(self, name: str) -> Any:
        return grad(self.tensor)

    def __setattr__(self, name: str, value: Any) -> None:
        self.tensor.grad = value

    def __delattr__(self, name: str) -> None:
        self.tensor.grad = None


def gradient_of(owner: Any) -> Any:
    """Its `_grad` or `grad`, set or deleted, is a tensor's `grad`; other objects pass through."""
    return _GradientSlot(owner) if isinstance(owner, Tensor) else owner


@any_receiver
def requires_grad(tensor: Any) -> Any:
    if not isinstance(tensor, Tensor):
        return tensor.requires_grad
    # MindSpore's tape also marks integers that were cast from a tracked tensor.
    return private.needs_grad(tensor) and (tensor.is_floating_point() or tensor.is_complex())


@any_receiver
def is_leaf(tensor: Any) -> Any:
    return private.is_leaf(tensor) if isinstance(tensor, Tensor) else tensor.is_leaf


@any_receiver
def grad_fn(tensor: Any) -> Any:
    if not isinstance(tensor, Tensor):
        return tensor.grad_fn
    return None if private.is_leaf(tensor) else private.grad_node(tensor)


@any_receiver
def requires_grad_(target: Any, requires_grad: bool = True) -> Any:
    """For a tensor, or for every parameter of a cell."""
    if isinstance(target, nn.Cell):
        for parameter in target.get_parameters():
            parameter.requires_grad = bool(requires_grad)
    elif isinstance(target, Tensor):
        set_requires_grad(target, requires_grad)
    else:
        return target.requires_grad_(requires_grad)
    return target


def set_requires_grad(target: Any, value: Any) -> None:
    """`target.requires_grad = value`."""
    if isinstance(target, ms.Parameter):
        target.requires_grad = bool(value)
    elif isinstance(target, Tensor):
        if value and category(target.dtype) < 2:
            raise RuntimeError("only Tensors of floating point dtype can require gradients")
        if private.is_leaf(target):
            private.set_needs_grad(target, bool(value))
            known_leaves[id(target)] = target
        if value:
            Tape.start()  # whoever calls this code, what follows is meant to be recorded
    elif not isinstance(target, nn.Cell):  # on a module it is a plain attribute, with no effect
        target.requires_grad = value


@method
def detach(input: Tensor) -> Tensor:
    return in_class_of(input, ops.stop_gradient(input))


@method
def detach_(input: Tensor) -> Tensor:
    if isinstance(input, ms.Parameter) or private.is_leaf(input):
        return requires_grad_(input, False)
    return replace(input, ops.stop_gradient(input))


@traced
def detach_if_discrete(tensor: Tensor) -> Tensor:
    """PyTorch passes no gradient through a tensor of integers or bools, and MindSpore does."""
    return tensor if category(tensor.dtype) >= 2 else ops.stop_gradient(tensor)


def leaves_of(wanted: Collection[int]) -> list[Tensor]:
    """The tensors that these leaf nodes stand for."""
    found = [leaf for leaf in known_leaves.values() if private.node_id(leaf) in wanted]
    if len(found) < len(wanted):
        # MindSpore's layers make their parameters with no word to us; this finds each one once.
        for thing in gc.get_objects():
            if issubclass(type(thing), ms.Parameter):
                known_leaves[id(thing)] = thing
        found = [leaf for leaf in known_leaves.values() if private.node_id(leaf) in wanted]
    return found


def add_gradients(tensors: Iterable[Tensor], gradients: Iterable[Tensor | None]) -> None:
    for tensor, gradient in zip(tensors, gradients):
        if gradient is None:
            continue
        if (earlier := getattr(tensor, "grad", None)) is None:
            tensor.grad = copied(gradient)  # it will be written to, and the tape shares gradients
        elif private.is_recording() and any(map(private.needs_grad, (earlier, gradient))):
            tensor.grad = earlier + gradient
        else:
            overwrite(earlier, (earlier + gradient).astype(earlier.dtype))
        for handle in list(getattr(tensor, HOOKS, ())):
            handle.hook(tensor)


def clear_gradients(tensors: Iterable[Tensor], set_to_none: bool = True) -> None:
    for tensor in tensors:
        if (old := getattr(tensor, "grad", None)) is None:
            continue
        if set_to_none:
            tensor.grad = None
        else:
            if not private.is_leaf(old):
                old = tensor.grad = ops.stop_gradient(old)
            private.set_needs_grad(old, False)
            overwrite(old, Tensor(np.zeros(old.shape, np.float32)).astype(old.dtype))


@cell_method
def zero_grad(cell: nn.Cell, set_to_none: bool = True) -> None:
    clear_gradients(cell.get_parameters(), set_to_none)


def factory(function: AnyFunction) -> AnyFunction:
    """Accept the keywords of every tensor factory, which may arrive in `**kwargs`."""
    own = inspect.signature(function).parameters

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        out = None if "out" in own else kwargs.pop("out", None)
        needed = kwargs.pop("requires_grad", False)
        made = assign_out(out, function(*args, **own_keywords(function, kwargs)))
        return requires_grad_(made) if needed else made

    return typed(AnyFunction, traced(call))
