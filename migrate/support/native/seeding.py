"""MindSpore's own seed and data loader, with what they leave unseeded."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore.dataset import dataloader

__all__ = ["SeededLoader", "set_seed"]


def _seed_own_stream(seed: int) -> None:
    """The support package has one only if something in the program draws from it."""
    if module := sys.modules.get(__name__.replace("native.seeding", "base.random")):
        module.default_generator.manual_seed(seed)


def set_seed(seed: int) -> None:
    ms.set_seed(int(seed) % 2**31)
    _seed_own_stream(seed)


def _start_worker(then: Callable[[int], Any] | None, number: int) -> None:
    _seed_own_stream(dataloader.get_worker_info().seed)
    if then is not None:
        then(number)


class SeededLoader(dataloader.DataLoader[Any]):
    """MindSpore's own shuffles differently in each run, whatever the seed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("generator", np.random.default_rng(np.random.randint(2**31)))
        super().__init__(*args, **kwargs)
        self.worker_init_fn: Any = functools.partial(_start_worker, self.worker_init_fn)
