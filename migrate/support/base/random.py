"""One random stream for initial weights, shuffles and samples, apart from NumPy's global one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import mindspore as ms
import numpy as np

__all__ = ["Generator", "default_generator", "initial_seed", "manual_seed", "seed"]


class Generator:
    """A seedable random stream."""

    def __init__(self, device: Any = "cpu") -> None:
        self.device = device
        self.seed()

    def manual_seed(self, seed: int) -> "Generator":
        self._seed = int(seed) % 2**64
        self.stream = np.random.Generator(np.random.PCG64(self._seed))
        return self

    def seed(self) -> int:
        self.manual_seed(int(np.random.default_rng().integers(2**63)))
        return self._seed

    def initial_seed(self) -> int:
        return self._seed

    def get_state(self) -> ms.Tensor:
        state: Any = self.stream.bit_generator.state
        words = (state["state"]["state"], state["state"]["inc"], state["has_uint32"])
        data = b"".join(n.to_bytes(16, "little") for n in (*words, state["uinteger"], self._seed))
        return ms.Tensor(np.frombuffer(data, np.uint8).copy())

    def set_state(self, new_state: ms.Tensor) -> "Generator":
        data = new_state.asnumpy().tobytes()
        if len(data) != 80:
            raise RuntimeError("this random state was not saved by ms_support")
        position, increment, buffered, spare, self._seed = (
            int.from_bytes(data[start : start + 16], "little") for start in range(0, 80, 16)
        )
        self.stream.bit_generator.state = {
            "bit_generator": "PCG64",
            "state": {"state": position, "inc": increment},
            "has_uint32": buffered,
            "uinteger": spare,
        }
        return self


default_generator = Generator()


def stream(generator: Generator | None = None) -> np.random.Generator:
    """Where every support function draws from."""
    return (generator or default_generator).stream


@contextmanager
def numpy_stream_kept() -> Iterator[None]:
    """MindSpore's initialisers and set_seed use NumPy's global stream; undo that."""
    state = np.random.get_state()
    try:
        yield
    finally:
        np.random.set_state(state)


def manual_seed(seed: int, numpy: bool = False) -> Generator:
    """MindSpore's own layers draw their weights from NumPy: `numpy=True` seeds those too."""
    if numpy:
        ms.set_seed(int(seed) % 2**31)
    else:
        with numpy_stream_kept():
            ms.set_seed(int(seed) % 2**31)
    return default_generator.manual_seed(seed)


def initial_seed() -> int:
    return default_generator.initial_seed()


def seed() -> int:
    return manual_seed(default_generator.seed()).initial_seed()
