"""PyTorch's random numbers on CPU: the same words of a Mersenne Twister, put to the same use.

Each method gives a distribution's standard form as a NumPy array. `order` lists the axes from the
outermost in memory to the innermost, which is how PyTorch fills a tensor that is not contiguous.
"""

import math
import struct
from typing import Any

import numpy as np

Shape = tuple[int, ...]
Order = tuple[int, ...] | None

_WORDS = 624
# The seed, words left, "is seeded", the next word, the words, a field that PyTorch leaves at zero,
# the spare normal, and whether there is one.
_STATE = struct.Struct(f"<QiiQ{_WORDS}QQd8xi12x")
_BLOCK = 16
CHUNK = 2**14  # draws at a time, which stay in the processor's cache


class Stream:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.spare_normal: float | None = None
        self.seeds_given = 0
        self.kernels: dict[Any, Any] = {}
        bits = np.random.MT19937(0)
        np.random.RandomState(bits).seed(seed % 2**32)
        self.source = np.random.Generator(bits)

    def to_bytes(self) -> bytes:
        # A kernel's position cannot be read, so new ones start here, as after `from_bytes`.
        self.kernels = {}
        state: Any = self.source.bit_generator.state["state"]
        words, used = state["key"].tolist(), state["pos"]
        is_fresh = used == _WORDS and words[0] == self.seed % 2**32
        head = self.seed, _WORDS + 1 - used, 1, 0 if is_fresh else used
        spare = self.spare_normal
        return _STATE.pack(*head, *words, self.seeds_given, spare or 0, spare is not None)

    @staticmethod
    def from_bytes(data: bytes) -> "Stream":
        if len(data) != _STATE.size:
            raise RuntimeError(f"a random state has {_STATE.size} bytes, and not {len(data)}")
        seed, left, is_seeded, _, *words, seeds_given, spare, has_spare = _STATE.unpack(data)
        if not (is_seeded and 0 < left <= _WORDS):
            raise RuntimeError("Invalid mt19937 state")
        stream = Stream(seed)
        state = {"key": np.array(words, np.uint32), "pos": _WORDS + 1 - left}
        stream.source.bit_generator.state = {"bit_generator": "MT19937", "state": state}
        stream.seeds_given, stream.spare_normal = seeds_given, spare if has_spare else None
        return stream

    def seed_for_mindspore(self) -> int:
        """For an initialiser or a kernel. It uses no word, so PyTorch's numbers stay in step."""
        self.seeds_given += 1
        mixed = np.random.SeedSequence([self.seed, self.seeds_given]).generate_state(1, np.uint64)
        return int(mixed[0]) % (2**63 - 1) + 1

    def seed_for_workers(self) -> int:
        return int(self.words(1, wide=True)[0]) % 2**63

    def branch(self) -> "Stream":
        """The stream that a sampler with no generator starts for each epoch."""
        return Stream(self.seed_for_workers())

    def skip(self, words: int) -> None:
        """In place of a draw that PyTorch makes and does not use."""
        self.words(words)

    def uniform(self, shape: Shape, precision: Any = np.float32, order: Order = None) -> np.ndarray:
        return laid_out(self.shares(math.prod(shape), precision), shape, order)

    def normal(self, shape: Shape, precision: Any = np.float32, order: Order = None) -> np.ndarray:
        """Any `order`, even the usual one, means one draw after the other, in float64.

        float16 stands for both half precisions, which are computed in float32.
        """
        count = math.prod(shape)
        if order is not None or count < _BLOCK:
            return laid_out(self._normal_pairs(count), shape, order)
        whole = count - count % _BLOCK
        if precision == np.float16:  # these draw nothing for the ragged end at first
            precision, values = np.float32, np.resize(self.shares(whole, np.float32), count)
        else:
            values = self.shares(count, precision)
        _to_normal_blocks(values[:whole])
        if whole < count:
            values[-_BLOCK:] = self.shares(_BLOCK, precision)
            _to_normal_blocks(values[-_BLOCK:])
        return values.reshape(shape)

    def exponential(self, shape: Shape, order: Order = None) -> np.ndarray:
        return laid_out(-np.log1p(-self.shares(math.prod(shape))), shape, order)

    def integers(
        self, shape: Shape, low: int, high: int, order: Order = None, wide: bool | None = None
    ) -> np.ndarray:
        """`wide` takes two words for each, which by default only a large range does."""
        span = high - low
        words = self.words(math.prod(shape), span >= 2**28 if wide is None else wide)
        if span < 2 ** (8 * words.itemsize):
            words %= words.dtype.type(span)
        words = words.astype(np.uint64, copy=False)
        words += np.uint64(low % 2**64) if span < 2**64 else np.uint64(0)
        return laid_out(words.view(np.int64), shape, order)

    def permutation(self, count: int) -> np.ndarray:
        steps = np.arange(count)
        partners = steps.copy()
        partners[:-1] += self.words(max(count - 1, 0)) % (count - steps[:-1])
        return _after_swaps(partners)

    def words(self, count: int, wide: bool = False) -> np.ndarray:
        if wide:  # the first of two words is the high half, in NumPy too
            return self.source.integers(2**64, size=count, dtype=np.uint64)
        return self.source.integers(2**32, size=count, dtype=np.uint32)

    def shares(self, count: int, precision: Any = np.float64) -> np.ndarray:
        digits = 53 if precision == np.float64 else 24
        words = self.words(count, wide=digits == 53)
        words &= words.dtype.type(2**digits - 1)
        values = words.view(np.int64 if digits == 53 else np.int32).astype(precision)
        values *= precision(2.0**-digits)
        return values

    def _normal_pairs(self, count: int) -> np.ndarray:
        spare = [] if self.spare_normal is None else [self.spare_normal]
        turns, shares = self.shares((count - len(spare) + 1) // 2 * 2).reshape(-1, 2).T
        pairs = np.sqrt(-2 * np.log1p(-shares)) * np.exp(1j * math.tau * turns)
        values = np.concatenate([spare, pairs.view(np.float64)])
        self.spare_normal = float(values[count]) if len(values) > count else None
        return values[:count]


def laid_out(values: np.ndarray, shape: Shape, order: Order) -> np.ndarray:
    if order is None:
        return values.reshape(shape)
    return values.reshape([shape[axis] for axis in order]).transpose(np.argsort(order).tolist())


def _to_normal_blocks(values: np.ndarray) -> None:
    """Box and Muller's transform in place, which pairs each block's first half with its second."""
    kind = values.dtype.type
    for start in range(0, len(values), CHUNK):
        halves = values[start : start + CHUNK].reshape(-1, 2, _BLOCK // 2).swapaxes(0, 1)
        shares, turns = halves.copy()
        radius, angle = np.sqrt(kind(-2) * np.log(kind(1) - shares)), kind(math.tau) * turns
        halves[0], halves[1] = radius * np.cos(angle), radius * np.sin(angle)


def _after_swaps(partners: np.ndarray) -> np.ndarray:
    """A range after each place in turn is swapped with its partner, which is never before it."""
    steps = np.arange(len(partners))
    places, by_place = np.divmod(np.sort(partners * len(steps) + steps), max(len(steps), 1))
    is_repeat = places[1:] == places[:-1]
    # What a step moves away was put there by the last step to name its place, and so on back.
    is_last = np.append(~is_repeat, True)[: len(steps)]
    moved = steps.copy()
    moved[places[is_last]] = by_place[is_last]
    while not np.array_equal(further := moved[moved], moved):
        moved = further
    # A step gets its partner's own number, unless an earlier step had the same partner.
    found = partners.copy()
    found[by_place[1:][is_repeat]] = moved[by_place[:-1][is_repeat]]
    return found
