"""Samplers that draw PyTorch's orders, and yield Python ints."""

from collections.abc import Iterator, Sequence, Sized
from typing import Any

import numpy as np
from mindspore import Tensor
from mindspore.dataset import dataloader

from ..base import sampling
from ..base.random import Generator, stream
from .datasets import plain_index

__all__ = ["DistributedSampler", "RandomSampler", "SubsetRandomSampler", "WeightedRandomSampler"]


def _check_draws(num_samples: Any, replacement: Any) -> None:
    if not isinstance(replacement, bool):
        raise TypeError(f"replacement should be a bool, but got replacement={replacement!r}")
    if not isinstance(num_samples, int) or num_samples <= 0:
        raise ValueError(
            f"num_samples should be a positive integer value, but got num_samples={num_samples!r}"
        )


class RandomSampler(dataloader.RandomSampler):
    def __init__(
        self,
        data_source: Sized,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Generator | None = None,
    ) -> None:
        _check_draws(len(data_source) if num_samples is None else num_samples, replacement)
        super().__init__(data_source, replacement, num_samples)
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        count, own = len(self.data_source), stream(self.generator)
        own = own.branch() if self.generator is None else own
        # A part at a time, since an "endless" sampler asks for a huge number.
        step = 32 if self.replacement else count
        for done in range(0, self.num_samples, step):
            size = min(step, self.num_samples - done)
            drawn = own.integers((size,), 0, count) if self.replacement else own.permutation(count)
            yield from drawn[:size].tolist()
        if not self.replacement and self.num_samples % count == 0:
            own.skip(count - 1)  # PyTorch shuffles once more, for a remainder of none


class SubsetRandomSampler(dataloader.Sampler[int]):
    def __init__(self, indices: Sequence[int], generator: Generator | None = None) -> None:
        self.indices = indices
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        for position in stream(self.generator).permutation(len(self.indices)).tolist():
            yield plain_index(self.indices[position])

    def __len__(self) -> int:
        return len(self.indices)


class WeightedRandomSampler(dataloader.Sampler[int]):
    def __init__(
        self,
        weights: Any,
        num_samples: int,
        replacement: bool = True,
        generator: Generator | None = None,
    ) -> None:
        _check_draws(num_samples, replacement)
        self.weights = Tensor(np.asarray(weights, np.float64))
        if self.weights.ndim != 1:
            raise ValueError(
                f"weights should have one dimension, not the shape {self.weights.shape}"
            )
        self.num_samples = num_samples
        self.replacement = replacement
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        weights = np.asarray(self.weights, np.float64)[None]
        drawn = sampling.choices(
            stream(self.generator), weights, self.num_samples, self.replacement
        )
        yield from drawn[0].tolist()

    def __len__(self) -> int:
        return self.num_samples


class DistributedSampler(dataloader.DistributedSampler):
    """MindSpore's sampler, with PyTorch's order, `total_size` and tolerance of 0 and 1 as flags."""

    def __init__(
        self,
        dataset: Sized,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = True,
        seed: int = 0,
        drop_last: bool = False,
    ) -> None:
        super().__init__(dataset, num_replicas, rank, bool(shuffle), int(seed), bool(drop_last))
        self.total_size = self.total_samples

    def __iter__(self) -> Iterator[int]:
        count, generator = len(self.dataset), Generator().manual_seed(self.seed + self.epoch)
        order = stream(generator).permutation(count) if self.shuffle else np.arange(count)
        return iter(np.resize(order, self.total_size)[self.rank :: self.num_replicas].tolist())
