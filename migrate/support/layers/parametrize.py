"""A layer's tensor as a function of other parameters, computed whenever it is read."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.modes import no_grad
from ..base.writes import assign, clone, replace
from .containers import ModuleDict, ModuleList
from .derived import new_leaf, trace_whole

__all__ = [
    "ParametrizationList",
    "cached_parametrizations",
    "is_parametrized",
    "register_parametrization",
    "remove_parametrizations",
    "type_before_parametrizations",
]

_caches: list[dict[tuple[int, str], Tensor]] = []


@contextlib.contextmanager
def cached_parametrizations() -> Iterator[None]:
    """Within this block, each parametrized tensor is computed once."""
    _caches.append({})
    try:
        yield
    finally:
        _caches.pop()


class ParametrizationList(ModuleList):
    """The steps to apply in turn, and what they start from: `original`, or `original0`, ..."""

    def __init__(self, modules: Sequence[nn.Cell], original: Tensor, unsafe: bool = False) -> None:
        super().__init__(modules)
        start, self.unsafe = self._inverted(original), unsafe
        self.is_tensor = isinstance(start, Tensor)
        self.ntensors = 1 if self.is_tensor else len(start)
        if self.is_tensor:
            _overwrite(original, start)
            _register(self, "original", original)
            return
        for index, part in enumerate(start):
            if isinstance(original, ms.Parameter):
                part = new_leaf(part, original, f".original{index}")
                part.requires_grad = original.requires_grad
            _register(self, f"original{index}", part)

    @no_grad
    def _inverted(self, value: Any) -> Any:
        for step in reversed(list(self)):
            if hasattr(step, "right_inverse"):
                with contextlib.suppress(NotImplementedError):
                    value = step.right_inverse(value)
        return value

    def originals(self) -> list[Tensor]:
        if self.is_tensor:
            return [self.original]
        return [getattr(self, f"original{index}") for index in range(self.ntensors)]

    def right_inverse(self, value: Tensor) -> None:
        if not all(hasattr(step, "right_inverse") for step in self):
            raise RuntimeError("a parametrization with no right_inverse cannot be assigned to")
        start = self._inverted(value)
        for original, part in zip(self.originals(), [start] if self.is_tensor else start):
            _overwrite(original, part)

    def construct(self) -> Tensor:
        first, *rest = self
        return functools.reduce(lambda value, step: step(value), rest, first(*self.originals()))


@no_grad
def _overwrite(target: Tensor, value: Tensor) -> None:
    if value.shape == target.shape:
        assign(target, value)
    else:
        replace(target, clone(ops.stop_gradient(value)))


def _register(module: nn.Cell, name: str, tensor: Tensor) -> None:
    if isinstance(tensor, ms.Parameter):
        setattr(module, name, tensor)
    else:
        module.register_buffer(name, tensor)


def _property(name: str) -> property:
    def read(module: nn.Cell) -> Tensor:
        cache, key = _caches[0] if _caches else {}, (id(module), name)
        if key not in cache:
            cache[key] = module.parametrizations[name]()
        return cache[key]

    return property(read, lambda module, value: module.parametrizations[name].right_inverse(value))


def _update_class(module: nn.Cell, plain: type) -> None:
    """Properties belong to a class, so the layer gets a new one, which no copy of it shares."""
    properties = {name: _property(name) for name in getattr(module, "parametrizations", ())}
    name = f"Parametrized{plain.__name__}"
    module.__class__ = type(name, (plain,), properties) if properties else plain


def is_parametrized(module: nn.Cell, tensor_name: str | None = None) -> bool:
    found = getattr(module, "parametrizations", None)
    if not isinstance(found, ModuleDict):
        return False
    return len(found) > 0 if tensor_name is None else tensor_name in found


def type_before_parametrizations(module: nn.Cell) -> type:
    return type(module).__bases__[0] if is_parametrized(module) else type(module)


def register_parametrization(
    module: Any, tensor_name: str, parametrization: nn.Cell, *, unsafe: bool = False
) -> Any:
    parametrization.set_train(module.training)
    before = getattr(module, tensor_name, None)
    if is_parametrized(module, tensor_name):
        module.parametrizations[tensor_name].append(parametrization)
    elif tensor_name in {**private.own_parameters(module), **private.own_buffers(module)}:
        plain = type_before_parametrizations(module)
        steps = ParametrizationList([parametrization], before, unsafe)
        delattr(module, tensor_name)
        if not is_parametrized(module):
            module.parametrizations = ModuleDict()
        module.parametrizations[tensor_name] = steps
        _update_class(module, plain)
        trace_whole(module)
    else:
        raise ValueError(f"the layer has no parameter or buffer named '{tensor_name}'")
    if not unsafe and getattr(module, tensor_name).shape != getattr(before, "shape", None):
        raise ValueError("a parametrization may change the tensor's shape only with unsafe=True")
    return module


def remove_parametrizations(module: Any, tensor_name: str, leave_parametrized: bool = True) -> Any:
    if not is_parametrized(module, tensor_name):
        raise ValueError(f"the layer has no parametrization on '{tensor_name}'")
    steps, plain = module.parametrizations[tensor_name], type_before_parametrizations(module)
    kept = steps.originals()[0]
    if steps.is_tensor:
        if leave_parametrized:
            _overwrite(kept, steps())
    elif leave_parametrized:
        kept = new_leaf(steps(), kept) if isinstance(kept, ms.Parameter) else steps()
    else:
        raise ValueError("a tensor that is made from several cannot be left unparametrized")
    del module.parametrizations[tensor_name]
    if not is_parametrized(module):
        delattr(module, "parametrizations")
    _update_class(module, plain)
    _register(module, tensor_name, kept)
    return module
