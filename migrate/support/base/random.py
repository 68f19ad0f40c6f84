"""Seeds and generators. A seed gives PyTorch's numbers, and leaves NumPy's global stream alone."""

import secrets
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np

from . import private
from .former_homes import serve_former_modules
from .optional import register_with
from .pcg_stream import PcgStream, pcg_bytes
from .streams import Stream

__all__ = ["Generator", "default_generator", "initial_seed", "plain_manual_seed"]

_FIRST_SEED = 67280421310721  # of every new generator in PyTorch
FROZEN = (
    "this draw is made on the host, and compiled code would repeat its numbers at every call; "
    "draw outside the compiled function, and pass the result in"
)


class Generator:
    """A seedable random stream."""

    def __init__(self, device: Any = "cpu") -> None:
        self.device = device
        self.manual_seed(_FIRST_SEED)

    def manual_seed(self, seed: int) -> "Generator":
        self.stream = Stream(int(seed) % 2**64)
        return self

    def seed(self) -> int:
        return self.manual_seed(secrets.randbits(63)).initial_seed()

    def initial_seed(self) -> int:
        return self.stream.seed

    def get_state(self) -> ms.Tensor:
        return ms.Tensor(np.frombuffer(self.stream.to_bytes(), np.uint8).copy())

    def set_state(self, new_state: ms.Tensor) -> "Generator":
        self.stream = _stream_of({"state": new_state.asnumpy().tobytes()})
        return self

    def clone_state(self) -> "Generator":
        return Generator(self.device).set_state(self.get_state())

    def __getstate__(self) -> dict[str, Any]:
        return {"device": self.device, "state": self.stream.to_bytes()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self.device, self.stream = saved["device"], _stream_of(saved)


_earlier_readers: list[Callable[[dict[str, Any]], Stream | None]] = []


def _stream_of(saved: dict[str, Any]) -> Stream:
    earlier = (read(saved) for read in _earlier_readers)
    return next(filter(None, earlier), None) or Stream.from_bytes(saved["state"])


@register_with(serve_former_modules, _earlier_readers)
def _as_pcg(saved: dict[str, Any]) -> Stream | None:
    data = saved.get("state") or pcg_bytes(saved["stream"], saved["_seed"])
    return PcgStream(data) if len(data) == PcgStream.STATE_SIZE else None


default_generator = Generator()
default_generator.seed()
_mindspore_seed: int | None = None


def stream(generator: Generator | None = None) -> Stream:
    """Where every draw on the host comes from."""
    if private.in_graph() or private.is_called_by_compiler():
        raise RuntimeError(FROZEN)
    return (generator or default_generator).stream


def seed_everything(seed: int, numpy: bool = False) -> Generator:
    """Seeds MindSpore's own layers and operators too, and NumPy's global stream if asked."""
    global _mindspore_seed
    _mindspore_seed, before = int(seed) % 2**31, np.random.get_state()
    ms.set_seed(_mindspore_seed)
    if not numpy:
        np.random.set_state(before)
    return default_generator.manual_seed(seed)


plain_manual_seed = seed_everything  # `manual_seed`, while no Dropout has fixed a seed of its own


def initial_seed() -> int:
    return default_generator.initial_seed()


def _initializer_seed() -> int | None:
    """After a call of `ms.set_seed` itself, layers draw as they do with no ms_support."""
    is_ours = ms.get_seed() == _mindspore_seed
    return default_generator.stream.seed_for_mindspore() if is_ours else None


def _fill_uniform(array: np.ndarray, low: float, high: float) -> bool:
    if is_ours := ms.get_seed() == _mindspore_seed:
        array[...] = default_generator.stream.uniform(array.shape) * (high - low) + low
    return is_ours


def _fill_normal(array: np.ndarray, mean: float, std: float) -> bool:
    if is_ours := ms.get_seed() == _mindspore_seed:
        array[...] = default_generator.stream.normal(array.shape) * std + mean
    return is_ours


private.seed_initializers_with(_initializer_seed)
private.fill_initializers_with(_fill_uniform, _fill_normal)
