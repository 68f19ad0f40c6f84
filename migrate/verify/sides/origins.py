"""Remember the statement at which each tensor got its shape, to explain an error later."""

import weakref
from collections.abc import Iterable, Mapping
from types import FrameType
from typing import Any, NamedTuple

from ..result import Place
from .sites import Site


class _Origin(NamedTuple):
    shape: tuple[int, ...]
    place: Place | None
    of_rows: Place | None  # where the first axis got its size


class Origins:
    def __init__(self) -> None:
        self._of_tensor: dict[int, tuple[Any, _Origin]] = {}
        # `x = f(x)` has let go of the old tensor by the time that it is observed.
        self._of_variable: dict[tuple[Any, str], _Origin | None] = {}

    def of(self, tensor: Any) -> tuple[Place | None, Place | None]:
        """Of its shape, and of its first axis."""
        known = self._known(tensor)
        return (known.place, known.of_rows) if known else (None, None)

    def _known(self, tensor: Any) -> _Origin | None:
        if id(tensor) not in self._of_tensor:
            return None
        reference, origin = self._of_tensor[id(tensor)]
        return origin if reference() is tensor and tuple(tensor.shape) == origin.shape else None

    def note(
        self, tensors: Iterable[Any], place: Place | None, sources: Iterable[Any] = ()
    ) -> None:
        """A tensor with the shape of one that it was computed from takes over its origin."""
        self._inherit(tensors, place, map(self._known, sources))

    def note_statement(self, site: Site, frame: FrameType, bound: Mapping[str, Any]) -> None:
        code, variables = frame.f_code, frame.f_locals
        earlier = (
            self._of_variable.get((code, name))
            if name in bound
            else self._known(variables.get(name))
            for name in sorted(site.reads)
        )
        self._inherit(bound.values(), site.place, earlier)
        self._of_variable |= {(code, name): self._known(tensor) for name, tensor in bound.items()}

    def _inherit(
        self, tensors: Iterable[Any], place: Place | None, sources: Iterable[_Origin | None]
    ) -> None:
        table, earlier = self._of_tensor, list(filter(None, sources))
        whole = {each.shape: each.place for each in earlier}
        rows = {each.shape[:1]: each.of_rows for each in earlier}
        for tensor in tensors:
            if not self._known(tensor):
                key, shape = id(tensor), tuple(tensor.shape)
                reference = weakref.ref(tensor, lambda _, key=key: table.pop(key, None))  # type: ignore[misc]
                origin = _Origin(shape, whole.get(shape) or place, rows.get(shape[:1]) or place)
                table[key] = reference, origin
