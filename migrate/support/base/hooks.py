"""A function that is registered to be called, until it is removed."""

from collections.abc import Callable
from typing import Any

__all__: list[str] = []


class Hook:
    """The handle of a registered hook."""

    def __init__(self, hook: Callable[..., Any], hooks: list["Hook"]) -> None:
        self.hook, self._hooks = hook, hooks
        hooks.append(self)

    def remove(self) -> None:
        if self in self._hooks:
            self._hooks.remove(self)
