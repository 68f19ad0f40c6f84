"""Caches of functions of types. A type can hold a whole file, so they end with its group."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []


def remembered(function: Function) -> Function:
    """Its callers share each result, and must not change it."""
    cached = functools.lru_cache(4096)(function)
    _clearers.append(cached.cache_clear)
    return cast(Function, cached)


def forget_all() -> None:
    for clear in _clearers:
        clear()
