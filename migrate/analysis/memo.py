"""A cache for types that depend on each other, as in `x = f(x)` inside a loop."""

from collections.abc import Callable, Hashable

from .values import NOTHING, Type

_SETTLED = 1 << 30


class Memo:
    """A question that is asked again while it is being answered counts as no type yet."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Type] = {}
        self._distinct: dict[Type, Type] = {}  # most answers are equal, and are kept once
        self._open: dict[Hashable, int] = {}  # question -> its depth
        # Answers that lean on an open question, with its depth. They last until it closes.
        self._provisional: dict[Hashable, tuple[Type, int]] = {}
        self._leaning = _SETTLED

    def get(self, key: Hashable, compute: Callable[..., Type], *arguments: object) -> Type:
        if (found := self.known.get(key)) is not None:
            return found
        if key in self._open or key in self._provisional:
            found, depth = self._provisional.get(key) or (NOTHING, self._open[key])
            self._leaning = min(self._leaning, depth)
            return found
        depth = self._open[key] = len(self._open)
        outer, self._leaning, earlier = self._leaning, _SETTLED, len(self._provisional)
        found = compute(*arguments)
        del self._open[key]
        if self._leaning >= depth:
            self.known[key], self._leaning = self._distinct.setdefault(found, found), outer
            while len(self._provisional) > earlier:
                self._provisional.popitem()
        else:
            self._provisional[key] = found, self._leaning
            self._leaning = min(outer, self._leaning)
        return found
