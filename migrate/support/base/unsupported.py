"""What stands in the place of code that was not converted."""

import dis
import functools
import numbers
import sys
import warnings
from types import FrameType
from typing import Any, NoReturn

from mindspore import Tensor, nn

from .trees import leaves

__all__ = ["NotConverted", "absent", "by_name", "unsupported"]

_FUNCTION_FLAG = 1  # CO_OPTIMIZED, which the code of a module or a class body lacks


class NotConverted(NotImplementedError):
    """The program reached code that the conversion left a finding for."""


class unsupported:
    """Can be imported, passed and inherited from. Using it raises NotConverted.

    While a module loads, a call only prepares for a use that may never come: its result is
    another stand-in, and a registration is skipped with a warning.
    """

    _code: str
    _api: str

    def __init__(self, code: str, api: str) -> None:
        vars(self).update(_code=code, _api=api)

    def _problem(self) -> str:
        return f"{self._code}: {self._api} was not converted; see the comment there"

    def fail(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotConverted(self._problem())

    def __call__(self, /, *args: Any, **kwargs: Any) -> "unsupported":
        caller = sys._getframe(1)
        given = leaves([args, kwargs])
        is_done_for_effect = self._api.endswith("_") or _discards_result(caller)
        if not self._can_wait(caller, given, is_done_for_effect):
            self.fail()
        if is_done_for_effect:
            warnings.warn(f"{self._problem()}. The call was skipped", stacklevel=2)
        if len(args) == 1 and hasattr(args[0], "__qualname__"):
            return self.decorator(args[0])
        is_class = self._api.rpartition(".")[2][:1].isupper()
        return (_Instance if is_class else unsupported)(self._code, self._api)

    def _can_wait(self, caller: FrameType, given: list[Any], is_done_for_effect: bool) -> bool:
        has_data = any(isinstance(value, Tensor | nn.Cell) for value in given)
        if _is_importing(caller):
            return not (has_data and is_done_for_effect)
        # The top level of a script is its work too.
        is_setup = not is_done_for_effect or "register" in self._api
        return is_setup and not has_data and not caller.f_code.co_flags & _FUNCTION_FLAG

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__"):
            vars(self)[name] = value
        elif _is_importing(sys._getframe(1)):
            warnings.warn(f"{self._problem()}. The assignment was skipped", stacklevel=2)
        else:
            self.fail()

    def _derived(self, *others: Any) -> "unsupported":
        caller = sys._getframe(1)
        if caller.f_code.co_flags & _FUNCTION_FLAG and not _is_importing(caller):
            self.fail()
        return self

    __getitem__ = __or__ = __ror__ = __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = _derived
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = __matmul__ = _derived
    __bool__ = __iter__ = __contains__ = __setitem__ = __enter__ = __exit__ = fail
    __lt__ = __gt__ = __le__ = __ge__ = __int__ = __float__ = __index__ = __str__ = fail

    def __eq__(self, other: object) -> bool:
        """No dtype, layout or class of converted code is this one. A plain value may be."""
        if type(other) is str or isinstance(other, numbers.Number | tuple | list | Tensor):
            self.fail()
        return isinstance(other, unsupported) and other._api == self._api

    def __hash__(self) -> int:
        return hash(self._api)

    def __getattr__(self, name: str) -> "unsupported":
        if name.startswith("__"):
            raise AttributeError(name)
        return unsupported(self._code, f"{self._api}.{name}")

    @property
    def __name__(self) -> str:
        return str(vars(self).get("__name__", self._api.rpartition(".")[2]))

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type]:
        members = {"__new__": self.fail, "__init_subclass__": lambda cls, **options: None}
        return (type("NotConvertedBase", (), members),)

    def __instancecheck__(self, instance: object) -> bool:
        return False

    __subclasscheck__ = __instancecheck__

    @property
    def error(self) -> type[NotConverted]:
        """For an exception class, which only the program's own `raise` can raise."""
        return _error_class(self._api)

    def decorator(self, decorated: Any) -> Any:
        """Defining the function is fine; calling it is not."""
        stand_in = _Decorated(self._code, self._api)
        for name in ("__name__", "__qualname__", "__module__", "__doc__"):
            setattr(stand_in, name, getattr(decorated, name, None))
        vars(stand_in)["__wrapped__"] = decorated
        return stand_in

    def decorator_with(self, *args: Any, **kwargs: Any) -> Any:
        return self.decorator

    def __repr__(self) -> str:
        return f"unsupported({self._code!r}, {self._api!r})"


class _Instance(unsupported):
    def __bool__(self) -> bool:  # type: ignore[override]
        """As in `layout or Default()`, in a table of settings that may never be used."""
        return _is_importing(sys._getframe(1)) or self.fail()


class _Decorated(unsupported):
    """The program's own function or class, under a decorator that was not converted."""

    def _can_wait(self, caller: FrameType, given: list[Any], is_done_for_effect: bool) -> bool:
        return _is_importing(caller) and not is_done_for_effect

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[name] = value

    def __getattr__(self, name: str) -> unsupported:
        # Tools such as pytest ask a function for marks that it does not have.
        if sys._getframe(1).f_code.co_flags & _FUNCTION_FLAG:
            raise AttributeError(self._problem())
        return super().__getattr__(name)


def absent(name: str) -> NoReturn:
    """For a name that the program tries, and that PyTorch lacks too."""
    raise AttributeError(f"PyTorch has no {name}")


@functools.cache
def _error_class(api: str) -> type[NotConverted]:
    return type(api.rpartition(".")[2], (NotConverted,), {})


def _is_importing(frame: FrameType | None) -> bool:
    while frame is not None:
        names, code = frame.f_globals, frame.f_code
        is_whole_file = code.co_name == "<module>" and code.co_filename == names.get("__file__")
        if is_whole_file and names.get("__spec__") and names.get("__name__") != "__main__":
            return True
        frame = frame.f_back
    return False


def _discards_result(caller: FrameType) -> bool:
    later = (step for step in dis.get_instructions(caller.f_code) if step.offset > caller.f_lasti)
    return next(later).opname == "POP_TOP"


class by_name:
    """Some members of a PyTorch namespace. Earlier conversions wrote this for `namespace`."""

    def __init__(self, namespace: str, /, **members: Any) -> None:
        self.__dict__.update(members)
        self.__name__ = namespace

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"TM301: {self.__name__}.{name} has no conversion")
