"""A cache for types that depend on each other, as in `x = f(x)` inside a loop."""

from collections.abc import Callable, Hashable

from .values import NOTHING, Type

_SETTLED = 1 << 30
# To work each member of a cycle out anew takes the square of its size, so a large one is kept.
_LARGE_CYCLE, _MOST_ROUNDS = 200, 4


class Memo:
    """A question that is asked again while it is being answered counts as no type yet."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Type] = {}
        self._distinct: dict[Type, Type] = {}  # most answers are equal, and are kept once
        self._open: dict[Hashable, int] = {}  # question -> its depth
        # Answers that lean on an open question, with its depth. They last until it closes.
        self._provisional: dict[Hashable, tuple[Type, int]] = {}
        self._leaning = _SETTLED
        self._last_round: dict[Hashable, Type] = {}

    def get(self, key: Hashable, compute: Callable[..., Type], *arguments: object) -> Type:
        if (found := self.known.get(key)) is not None:
            return found
        if key in self._open or key in self._provisional:
            so_far = self._provisional.get(key)
            found, depth = so_far or (self._last_round.get(key, NOTHING), self._open[key])
            self._leaning = min(self._leaning, depth)
            return found
        depth = self._open[key] = len(self._open)
        outer, earlier, rounds = self._leaning, len(self._provisional), 0
        while True:
            self._leaning, rounds = _SETTLED, rounds + 1
            found = compute(*arguments)
            if self._leaning < depth:
                self._provisional[key] = found, self._leaning
                outer = min(outer, self._leaning)
                break
            if len(self._provisional) == earlier:
                self._keep(key, found)
                break
            if self._close_cycle(key, found, earlier, rounds):
                break
        del self._open[key]
        self._leaning = outer
        return found

    def _keep(self, key: Hashable, found: Type) -> None:
        self.known[key] = self._distinct.setdefault(found, found)

    def _close_cycle(self, head: Hashable, found: Type, earlier: int, rounds: int) -> bool:
        """False if it needs another round, in which its open questions have this one's answers."""
        answers = {head: found}
        while len(self._provisional) > earlier:
            key, (answer, _) = self._provisional.popitem()
            answers[key] = answer
        if rounds == 1 and len(answers) < _LARGE_CYCLE:
            self._keep(head, found)
            return True
        is_stable = all(self._last_round.get(key) == answer for key, answer in answers.items())
        if not is_stable and rounds < _MOST_ROUNDS:
            self._last_round.update(answers)
            return False
        for key, answer in answers.items():
            self._keep(key, answer)
            self._last_round.pop(key, None)
        return True
