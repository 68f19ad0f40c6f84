"""Remember the statement at which each tensor got its shape, to explain an error later."""

import weakref
from collections.abc import Iterable, Mapping
from types import FrameType
from typing import Any

from ..result import Place
from .sites import Site

Shape = tuple[int, ...]


class Origins:
    def __init__(self) -> None:
        self._of_tensor: dict[int, tuple[Any, Shape, Place | None]] = {}
        # `x = f(x)` has let go of the old tensor by the time that it is observed.
        self._of_variable: dict[tuple[Any, str], tuple[Shape, Place | None]] = {}

    def of(self, tensor: Any) -> Place | None:
        known = self._known(tensor)
        return known and known[1]

    def _known(self, tensor: Any) -> tuple[Shape, Place | None] | None:
        reference, shape, place = self._of_tensor.get(id(tensor), (None, (), None))
        is_current = reference is not None and reference() is tensor
        return (shape, place) if is_current and tuple(tensor.shape) == shape else None

    def note(
        self, tensors: Iterable[Any], place: Place | None, sources: Iterable[Any] = ()
    ) -> None:
        """A tensor with the shape of one that it was computed from takes over its origin."""
        self._inherit(tensors, place, dict(filter(None, map(self._known, sources))))

    def note_statement(self, site: Site, frame: FrameType, bound: Mapping[str, Any]) -> None:
        code, variables = frame.f_code, frame.f_locals
        earlier = (
            self._of_variable.get((code, name))
            if name in bound
            else self._known(variables.get(name))
            for name in sorted(site.reads)
        )
        self._inherit(bound.values(), site.place, dict(filter(None, earlier)))
        for name, tensor in bound.items():
            self._of_variable[code, name] = tuple(tensor.shape), self.of(tensor)

    def _inherit(
        self, tensors: Iterable[Any], place: Place | None, earlier: dict[Shape, Place | None]
    ) -> None:
        table = self._of_tensor
        for tensor in tensors:
            if not self._known(tensor):
                key, shape = id(tensor), tuple(tensor.shape)
                reference = weakref.ref(tensor, lambda _, key=key: table.pop(key, None))  # type: ignore[misc]
                table[key] = reference, shape, earlier.get(shape) or place
