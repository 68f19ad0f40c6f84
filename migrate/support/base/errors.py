"""MindSpore's errors, under the classes that PyTorch raises for the same fault."""

import dis
import re
import sys
from typing import Any

__all__ = ["OutOfMemoryError", "caught", "expected"]

_FROM_CPP = "C++ Call Stack"
_NO_MEMORY = re.compile(
    r"out of memory|memory (is ?n.?t|not) enough|(malloc|alloc\w*)\b.* fail|bad_alloc",
    re.IGNORECASE,
)
_BAD_AXIS = re.compile(r"Dimension out of range|(axis|dim)\w*'? (value )?(must be in|out of range)")
_BAD_INDEX = re.compile(r"indices' should be in the range")
_SAME_IN_BOTH = re.compile(r"Failed calling|0-[dD] tensor|converted to Python scalars")


class OutOfMemoryError(RuntimeError):
    """MindSpore has no class for it, so `caught` tells it by its message."""


def _is_mindspores(error: BaseException) -> bool:
    if (last := error.__traceback__) is None:
        return False
    while last.tb_next:
        last = last.tb_next
    frame = last.tb_frame
    if frame.f_code.co_code[last.tb_lasti] != dis.opmap["RAISE_VARARGS"]:
        return _FROM_CPP in str(error)
    return str(frame.f_globals.get("__name__")).startswith("mindspore.")


def _in_pytorch(error: BaseException) -> tuple[type, ...]:
    """The classes of which PyTorch would have raised one."""
    kind, text = type(error), str(error).partition(_FROM_CPP)[0]
    if kind not in (ValueError, TypeError, RuntimeError, MemoryError) or not _is_mindspores(error):
        return (kind,)
    if _NO_MEMORY.search(text):
        return (OutOfMemoryError,)
    if _BAD_AXIS.search(text):
        return (IndexError,)
    if _BAD_INDEX.search(text):
        return IndexError, RuntimeError
    if _SAME_IN_BOTH.search(text):
        return (kind,)
    # PyTorch too checks some arguments in Python, and raises ValueError there.
    return (RuntimeError,) if _FROM_CPP in str(error) else (RuntimeError, kind)


def _matches(error: BaseException, kinds: Any) -> bool:
    return any(issubclass(kind, kinds) for kind in _in_pytorch(error))


def caught(*kinds: Any) -> Any:
    """For an `except` clause, which Python evaluates once there is an error to look at."""
    error = sys.exc_info()[1]
    return type(error) if error is not None and _matches(error, kinds) else ()


class _Expected(type):
    kinds: tuple[Any, ...]

    def __instancecheck__(cls, error: Any) -> bool:
        return isinstance(error, BaseException) and _matches(error, cls.kinds)

    def __subclasscheck__(cls, kind: type) -> bool:
        error = sys.exc_info()[1]
        return isinstance(error, cls) if type(error) is kind else issubclass(kind, cls.kinds)


def expected(*kinds: Any) -> Any:
    """For `pytest.raises` and its like, which are given a class before there is an error."""
    name = " or ".join(getattr(kind, "__name__", "") for kind in kinds)
    return _Expected(name, (Exception,), {"kinds": kinds})
