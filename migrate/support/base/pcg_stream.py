"""The stream of a random state that an earlier ms_support saved."""

from typing import Any

import numpy as np

from .streams import Order, Shape, Stream


def pcg_bytes(source: np.random.Generator, seed: int) -> bytes:
    state: Any = source.bit_generator.state
    numbers = (*state["state"].values(), state["has_uint32"], state["uinteger"], seed)
    return b"".join(number.to_bytes(16, "little") for number in numbers)


class PcgStream(Stream):
    """Goes on from a state of 80 bytes, with the numbers that its release would have drawn."""

    STATE_SIZE = 80

    def __init__(self, data: bytes) -> None:
        position, increment, buffered, spare, seed = (
            int.from_bytes(data[start : start + 16], "little") for start in range(0, 80, 16)
        )
        super().__init__(seed % 2**64)
        self.seeds_given = seed >> 64
        self.source = np.random.Generator(np.random.PCG64(0))
        self.source.bit_generator.state = {
            "bit_generator": "PCG64",
            "state": {"state": position, "inc": increment},
            "has_uint32": buffered,
            "uinteger": spare,
        }

    def to_bytes(self) -> bytes:
        self.kernels = {}
        return pcg_bytes(self.source, self.seed + (self.seeds_given << 64))

    def seed_for_workers(self) -> int:
        return int(self.source.integers(2**62))

    def branch(self) -> Stream:
        return self

    def skip(self, words: int) -> None:
        """That release made no such draws."""

    def uniform(self, shape: Shape, precision: Any = np.float32, order: Order = None) -> np.ndarray:
        return self.source.random(shape, precision)

    def normal(self, shape: Shape, precision: Any = np.float32, order: Order = None) -> np.ndarray:
        return self.source.standard_normal(shape, np.promote_types(precision, np.float32))

    def exponential(self, shape: Shape, order: Order = None) -> np.ndarray:
        return self.source.exponential(size=shape)

    def earlier_mask(self, shape: Shape, chance: Any) -> np.ndarray:
        if isinstance(chance, np.ndarray):
            return self.source.random(shape) < chance
        return self.source.random(shape, np.float32) >= 1 - chance

    def integers(
        self, shape: Shape, low: int, high: int, order: Order = None, wide: bool | None = None
    ) -> np.ndarray:
        return self.source.integers(low, high, shape)

    def permutation(self, count: int) -> np.ndarray:
        return self.source.permutation(count)
