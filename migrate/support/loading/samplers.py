"""Samplers that draw from the support package's random stream, and yield Python ints."""

from collections.abc import Iterator, Sequence, Sized
from typing import Any

import numpy as np
from mindspore import Tensor
from mindspore.dataset import dataloader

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
        count, random = len(self.data_source), stream(self.generator)
        # An epoch at a time, since an "endless" sampler asks for a huge number.
        for done in range(0, self.num_samples, count):
            drawn = (
                random.integers(count, size=count)
                if self.replacement
                else random.permutation(count)
            )
            yield from drawn[: self.num_samples - done].tolist()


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
        weights, random = np.asarray(self.weights, np.float64), stream(self.generator)
        if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.sum() > 0):
            raise RuntimeError("weights must be finite and not negative, with a sum above zero")
        if self.replacement:
            drawn = random.choice(len(weights), self.num_samples, p=weights / weights.sum())
        elif self.num_samples > len(weights):
            raise RuntimeError(f"cannot draw {self.num_samples} of {len(weights)} with no repeats")
        else:
            # A race of exponential clocks, in which zero weights come last, as in PyTorch.
            drawn = np.argsort(-weights / random.exponential(size=len(weights)))[: self.num_samples]
        yield from drawn.tolist()

    def __len__(self) -> int:
        return self.num_samples


class DistributedSampler(dataloader.DistributedSampler):
    """MindSpore's sampler, with PyTorch's `total_size` and its tolerance of 0 and 1 as flags."""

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
