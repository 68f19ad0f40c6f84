"""Saving, restoring and forking the random stream, which the host and the accelerator share."""

import contextlib
import gc
import warnings
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from mindspore import Tensor, nn

from ..base.random import Generator, default_generator, seed_everything
from ..devices.devices import accelerator_count, has_accelerator
from ..layers.seeded_dropout import take_over_dropouts

__all__ = [
    "accelerator_manual_seed",
    "accelerator_seed",
    "fork_rng",
    "get_device_states",
    "get_rng_state",
    "get_rng_state_all",
    "manual_seed",
    "seed",
    "set_rng_state",
    "set_rng_state_all",
]

_CUDA_STATE_SIZE = 16
_cells_when_searched = 0


def _take_over_live_dropouts() -> None:
    """The search takes milliseconds, and a dataset may seed for each item."""
    global _cells_when_searched
    if _cells_when_searched != nn.Cell.total_instance_count:
        take_over_dropouts(gc.get_referrers(nn.Dropout))
        _cells_when_searched = nn.Cell.total_instance_count


def manual_seed(seed: int, numpy: bool = False) -> Generator:
    _take_over_live_dropouts()
    return seed_everything(seed, numpy)


def seed() -> int:
    return manual_seed(default_generator.seed()).initial_seed()


def accelerator_manual_seed(seed: int) -> None:
    if has_accelerator():
        manual_seed(seed)


def accelerator_seed() -> None:
    if has_accelerator():
        seed()


def get_rng_state(device: Any = None) -> Tensor:
    _take_over_live_dropouts()
    return default_generator.get_state()


def set_rng_state(new_state: Tensor, device: Any = None) -> None:
    _take_over_live_dropouts()
    if new_state.size == _CUDA_STATE_SIZE:
        # CUDA's stream cannot be continued. It seeds the kernels, and the host's stream goes on.
        own = default_generator.stream
        own.kernels, own.seeds_given = {}, zlib.crc32(new_state.asnumpy().tobytes())
        warnings.warn("this random state is of a CUDA device; it seeds a new stream", stacklevel=2)
    else:
        default_generator.set_state(new_state)


def get_rng_state_all() -> list[Tensor]:
    return [get_rng_state() for _ in range(accelerator_count())]


def set_rng_state_all(new_states: Iterable[Tensor]) -> None:
    for state in list(new_states)[: accelerator_count()]:
        set_rng_state(state)


def get_device_states(*args: Any) -> tuple[list[int], list[Tensor]]:
    """No device has a state apart from the host's."""
    return [], []


@contextlib.contextmanager
def fork_rng(
    devices: Any = None, enabled: bool = True, device_type: str | None = None
) -> Iterator[None]:
    before = get_rng_state()
    try:
        yield
    finally:
        if enabled:
            set_rng_state(before)
