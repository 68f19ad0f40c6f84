"""DataLoader workers: when they may be forked, and how they take turns when they may not.

A MindSpore operator in a forked process hangs now and then, even through
`mindspore.multiprocessing`. So only a dataset that surely runs no operator is forked. Any other
is read in the main process, where each worker keeps its own dataset, seed and random streams.
"""

import contextvars
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from mindspore import Tensor, bfloat16
from mindspore.dataset import dataloader

from ..base.random import default_generator

__all__ = ["get_worker_info"]

_OWN_FOLDERS = (__package__, __name__.rsplit(".", 2)[0] + ".vision")
# The attributes in which datasets and transforms hold what they call or index.
_PARTS: tuple[str, ...] = ("dataset", "datasets", "tensors", "loader", "lambd")
_PARTS += ("transform", "transforms", "target_transform")


@dataclass(frozen=True)
class WorkerInfo:
    id: int
    num_workers: int
    seed: int
    dataset: Any


_at_work: contextvars.ContextVar[WorkerInfo | None] = contextvars.ContextVar("worker", default=None)


def get_worker_info() -> Any:
    return _at_work.get() or dataloader.get_worker_info()


def runs_no_operator(part: Any) -> bool:
    """True for this package's datasets and transforms, which compute with Pillow and NumPy."""
    if part is None:
        return True
    if isinstance(part, list | tuple):
        return all(map(runs_no_operator, part))
    if getattr(part, "__module__", "").rpartition(".")[0] not in _OWN_FOLDERS:
        return False
    if getattr(part, "inplace", False) or any(isinstance(x, Tensor) for x in vars(part).values()):
        return False
    if getattr(part, "dtype", None) == bfloat16:  # NumPy has none, so operators do the work
        return False
    return all(runs_no_operator(getattr(part, name, None)) for name in _PARTS)


class BaseSeed(np.random.Generator):
    """Hands a seed to MindSpore's loader, which draws its workers' seed from a NumPy generator."""

    def __init__(self, seed: int) -> None:
        super().__init__(np.random.PCG64(seed))
        self.seed = seed

    def integers(self, *args: Any, **kwargs: Any) -> Any:
        return self.seed


def start_process(worker_init_fn: Callable[[int], None] | None, worker_id: int) -> None:
    """MindSpore has seeded `random` and NumPy in the new process; this stream is left."""
    default_generator.manual_seed(dataloader.get_worker_info().seed)
    if worker_init_fn is not None:
        worker_init_fn(worker_id)


class TurnWorker:
    """What a worker process would hold."""

    def __init__(self, worker_id: int, num_workers: int, base_seed: int, dataset: Any) -> None:
        seed = base_seed + worker_id
        self.info = WorkerInfo(worker_id, num_workers, seed, _own_copy(dataset))
        self.streams = _streams()
        entropy = [worker_id, base_seed % 2**32, base_seed >> 32, 0]
        with self.turn():
            random.seed(seed)
            np.random.seed(np.random.SeedSequence(entropy).generate_state(4))
            default_generator.manual_seed(seed)

    @contextmanager
    def turn(self) -> Iterator[None]:
        outer, token = _streams(), _at_work.set(self.info)
        _restore(*self.streams)
        try:
            yield
        finally:
            self.streams = _streams()
            _restore(*outer)
            _at_work.reset(token)


def _streams() -> tuple[Any, ...]:
    return random.getstate(), np.random.get_state(), dict(vars(default_generator))


def _restore(python: Any, numpy: Any, own: dict[str, Any]) -> None:
    random.setstate(python)
    np.random.set_state(numpy)
    vars(default_generator).update(own)


def _own_copy(value: Any) -> Any:
    """Datasets, and those inside them, are copied one level deep; what they hold is shared."""
    if isinstance(value, list) and value and isinstance(value[0], dataloader.Dataset):
        return [_own_copy(part) for part in value]
    if not isinstance(value, dataloader.Dataset):
        return value
    try:
        # copy.copy would call __getstate__ and __getattr__, which a fork does not.
        copied = object.__new__(type(value))
    except TypeError:  # it also derives from a built-in type, such as list
        return value
    vars(copied).update({name: _own_copy(part) for name, part in vars(value).items()})
    return copied
