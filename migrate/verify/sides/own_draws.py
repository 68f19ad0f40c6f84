"""Replay would hide a port that draws wrongly, so its own draws are looked at before they go."""

import math
from dataclasses import dataclass, field

import numpy as np

from ...phrases import phrase
from ..tensor_files import fingerprint

CHOICE, DISTINCT = "choice", "distinct"  # with replacement, and without
_SIGMAS = 6
_LEAST_FOR_MEAN = 64
_LEAST_FOR_REPEAT = 10  # so many values are not drawn twice by chance
_VARIED = ("normal", "uniform", "permutation")


@dataclass
class DrawHistory:
    """Of one place in the port. Each array has PyTorch's figure, and then the port's."""

    count: int = 0
    sums: np.ndarray = field(default_factory=lambda: np.zeros(2))
    squares: np.ndarray = field(default_factory=lambda: np.zeros(2))
    last: tuple[str, ...] = ("", "")

    def problem(self, kinds: tuple[str, str], theirs: np.ndarray, own: np.ndarray) -> str:
        if set(kinds) == {CHOICE, DISTINCT}:
            which = phrase("the port") if kinds[1] == CHOICE else "PyTorch"
            return phrase("only {which} draws with replacement", which=which)
        before, self.last = self.last, (fingerprint(theirs), fingerprint(own))
        is_repeat = before[0] != self.last[0] and before[1] == self.last[1]
        if is_repeat and kinds[0] in _VARIED and own.size >= _LEAST_FOR_REPEAT:
            return phrase("the port draws the same values every time, and PyTorch new ones")
        both = np.stack([theirs.ravel(), own.ravel()]).astype(np.float64)
        self.count += own.size
        self.sums += both.sum(1)
        self.squares += (both**2).sum(1)
        if self.count < _LEAST_FOR_MEAN:
            return ""
        means = self.sums / self.count
        variance = max((self.squares / self.count - means**2).sum(), 0)
        if abs(means[0] - means[1]) > _SIGMAS * math.sqrt(variance / self.count):
            what = phrase("share of ones") if kinds[0] == "mask" else phrase("mean")
            return phrase(
                "the {what} of the port's draws is {ours:.3g}, and of PyTorch's {theirs:.3g}",
                what=what,
                ours=means[1],
                theirs=means[0],
            )
        return ""
