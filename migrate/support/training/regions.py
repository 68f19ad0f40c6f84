"""Autocast: a block of code in which products run in half precision, and losses in float32."""

import contextlib
import functools
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import mindspore as ms
from mindspore import Tensor

from ..base.dtypes import cast
from ..base.precision import Rule, region
from ..base.trees import leaves, map_tree
from ..devices.devices import has_accelerator, on_cpu

__all__ = [
    "AcceleratorAutocast",
    "Autocast",
    "CpuAutocast",
    "autocast",
    "custom_bwd",
    "custom_fwd",
    "get_autocast_dtype",
    "is_autocast_enabled",
]

_HALVES = (ms.float16, ms.bfloat16)
_ELIGIBLE = (*_HALVES, ms.float32)


class _Setting(NamedTuple):
    enabled: bool
    dtype: ms.Type


class _Settings(threading.local):
    def __init__(self) -> None:
        self.by_kind = {"cpu": _Setting(False, ms.bfloat16), "cuda": _Setting(False, ms.float16)}


_settings = _Settings()


def _kind(device_type: str) -> str:
    kind = device_type.partition(":")[0]
    return "cuda" if kind == "npu" else kind


def _setting(kind: str) -> _Setting:
    return _settings.by_kind.get(kind, _Setting(False, ms.float16))


def _is_eligible(value: Any) -> bool:
    return isinstance(value, Tensor) and value.dtype in _ELIGIBLE


def _as(dtype: ms.Type, arguments: Any) -> Any:
    """An argument that is given twice stays one tensor: attention projects it once."""
    made = {id(x): cast(x, dtype) for x in leaves(arguments) if _is_eligible(x)}
    return map_tree(lambda x: made.get(id(x), x), arguments)


def _call(
    kind: str,
    half: ms.Type,
    cpu: Rule,
    accelerator: Rule,
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> Any:
    rule = cpu if kind == "cpu" else accelerator
    is_foreign = args and not isinstance(args[0], Tensor) and hasattr(args[0], function.__name__)
    if rule is None or is_foreign:  # the second, as in `logger.log(loss)`
        return function(*args, **kwargs)
    if rule == "widest":
        is_narrow = all(x.dtype == half for x in leaves((args, kwargs)) if _is_eligible(x))
        rule = "kept" if is_narrow else "single"
    if rule != "kept":
        args, kwargs = _as(half if rule == "half" else ms.float32, (args, kwargs))
    caller, region.caller = region.caller, None
    try:
        return function(*args, **kwargs)
    finally:
        region.caller = caller


@contextlib.contextmanager
def casting(kind: str, dtype: ms.Type | None) -> Iterator[None]:
    """By the rules of this kind of device, whichever one computes. None turns them off."""
    outer = region.caller
    region.caller = None if dtype is None else functools.partial(_call, kind, dtype)
    try:
        yield
    finally:
        region.caller = outer


class Autocast(contextlib.ContextDecorator):
    """It reaches the functions and layers of this package, and not MindSpore's own."""

    def __init__(
        self,
        device_type: str,
        dtype: Any = None,
        enabled: bool = True,
        cache_enabled: bool | None = None,
    ) -> None:
        self.device = _kind(device_type)
        self.fast_dtype = _setting(self.device).dtype if dtype is None else dtype
        self._enabled, self._exits = bool(enabled), list[contextlib.ExitStack]()
        if self._enabled and self.device == "cuda" and not has_accelerator():
            self._disable("there is no accelerator")
        if self._enabled and self.device == "cpu" and self.fast_dtype not in _HALVES:
            self._disable(f"on CPU it takes float16 or bfloat16, and not {self.fast_dtype}")

    def _disable(self, reason: str) -> None:
        warnings.warn(f"autocast is disabled: {reason}", stacklevel=3)
        self._enabled = False

    def _recreate_cm(self) -> "Autocast":
        """A decorated function may run in several threads at once."""
        again = Autocast.__new__(type(self))
        vars(again).update(vars(self), _exits=[])
        return again

    def __enter__(self) -> "Autocast":
        undo, by_kind = contextlib.ExitStack(), _settings.by_kind
        undo.callback(by_kind.__setitem__, self.device, _setting(self.device))
        by_kind[self.device] = _Setting(self._enabled, self.fast_dtype)
        if self.device == ("cpu" if on_cpu() else "cuda"):
            undo.enter_context(casting(self.device, self.fast_dtype if self._enabled else None))
        self._exits.append(undo)
        return self

    def __exit__(self, *error: object) -> None:
        self._exits.pop().close()


class AcceleratorAutocast(Autocast):
    def __init__(
        self, enabled: bool = True, dtype: Any = ms.float16, cache_enabled: bool = True
    ) -> None:
        super().__init__("cuda", dtype, enabled)


class CpuAutocast(Autocast):
    def __init__(
        self, enabled: bool = True, dtype: Any = ms.bfloat16, cache_enabled: bool = True
    ) -> None:
        super().__init__("cpu", dtype, enabled)


class autocast(contextlib.nullcontext, contextlib.ContextDecorator):
    """Casts nothing. For code with MindSpore's own layers, which `Autocast` does not reach."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(self)


def is_autocast_enabled(device_type: str = "cuda") -> bool:
    return _setting(_kind(device_type)).enabled


def get_autocast_dtype(device_type: str) -> ms.Type:
    return _setting(_kind(device_type)).dtype


def custom_fwd(fwd: Any = None, *, device_type: str = "cuda", cast_inputs: Any = None) -> Any:
    if fwd is None:
        return functools.partial(custom_fwd, device_type=device_type, cast_inputs=cast_inputs)

    @functools.wraps(fwd)
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        enabled, dtype = _setting(_kind(device_type))
        ctx._region = _Setting(enabled and cast_inputs is None, dtype)
        if not enabled or cast_inputs is None:
            return fwd(ctx, *args, **kwargs)
        args, kwargs = _as(cast_inputs, (args, kwargs))
        with Autocast(device_type, enabled=False):
            return fwd(ctx, *args, **kwargs)

    return forward


def custom_bwd(bwd: Any = None, *, device_type: str = "cuda") -> Any:
    if bwd is None:
        return functools.partial(custom_bwd, device_type=device_type)

    @functools.wraps(bwd)
    def backward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        with Autocast(device_type, ctx._region.dtype, ctx._region.enabled):
            return bwd(ctx, *args, **kwargs)

    return backward
