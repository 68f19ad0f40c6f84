"""Datasets that hold tensors, or are made of other datasets."""

import bisect
import itertools
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from mindspore import Tensor, bfloat16, ops
from mindspore.dataset import dataloader

from ..base.random import Generator, stream

__all__ = [
    "ChainDataset",
    "ConcatDataset",
    "Dataset",
    "IterableDataset",
    "StackDataset",
    "Subset",
    "TensorDataset",
    "random_split",
]

Sample = TypeVar("Sample", covariant=True)


def plain_index(index: Any) -> Any:
    """A NumPy or tensor integer as a Python int: MindSpore's tensors refuse NumPy's as an index."""
    if isinstance(index, np.integer) or (isinstance(index, Tensor) and index.ndim == 0):
        return index.item()
    return index


def samples_at(dataset: Any, indices: Iterable[Any]) -> Any:
    """One batch of samples, in one call where the dataset offers that."""
    indices = [plain_index(index) for index in indices]
    if getattr(dataset, "__getitems__", None):
        return dataset.__getitems__(indices)
    return [dataset[index] for index in indices]


def gathered(dataset: Any, indices: Iterable[Any]) -> list[Tensor] | None:
    """A collated batch, where the dataset has a quicker way. A subclass may read otherwise."""
    gather = vars(type(dataset)).get("_gathered")
    return gather and gather(dataset, [plain_index(index) for index in indices])


class Dataset(dataloader.Dataset[Sample]):
    # MindSpore's own __init__ would end the chain of a class with several bases.
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super(dataloader.Dataset, self).__init__(*args, **kwargs)

    def __add__(self, other: Any) -> "Dataset[Sample]":
        return ConcatDataset([self, other])


class IterableDataset(Dataset[Sample], dataloader.IterableDataset[Sample]):
    def __add__(self, other: Any) -> "Dataset[Sample]":
        return ChainDataset([self, other])


class TensorDataset(Dataset[tuple[Tensor, ...]]):
    def __init__(self, *tensors: Tensor) -> None:
        if len({tensor.shape[0] for tensor in tensors}) > 1:
            sizes = [tensor.shape[0] for tensor in tensors]
            raise AssertionError(f"Size mismatch between tensors: their lengths are {sizes}")
        self.tensors = tensors

    def __getitem__(self, index: Any) -> tuple[Tensor, ...]:
        index = index.tolist() if isinstance(index, np.ndarray) else plain_index(index)
        return tuple(tensor[index] for tensor in self.tensors)

    def __len__(self) -> int:
        return self.tensors[0].shape[0]

    def _gathered(self, indices: list[Any]) -> list[Tensor] | None:
        if not all(map(_can_gather, self.tensors)):
            return None
        every = range(len(self))
        rows = Tensor(np.array([every[index] for index in indices], np.int64))
        return [ops.gather(tensor, rows, 0) for tensor in self.tensors]


def _can_gather(tensor: Any) -> bool:
    if not isinstance(tensor, Tensor):
        return False
    # A strided tensor would be copied whole for each batch.
    return bool(tensor.size and tensor.is_contiguous() and tensor.dtype != bfloat16)


class StackDataset(Dataset[Any]):
    """Samples of several datasets side by side: a tuple, or a dict if they are named."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if bool(args) == bool(kwargs):
            raise ValueError("StackDataset takes datasets either by position or by name")
        lengths = {len(dataset) for dataset in args or kwargs.values()}
        if len(lengths) > 1:
            raise ValueError(f"Size mismatch between datasets: their lengths are {sorted(lengths)}")
        self.datasets = args or kwargs
        self._length = lengths.pop()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(self.datasets, dict):
            return {name: dataset[index] for name, dataset in self.datasets.items()}
        return tuple(dataset[index] for dataset in self.datasets)

    def __len__(self) -> int:
        return self._length


class ConcatDataset(Dataset[Sample]):
    def __init__(self, datasets: Iterable[Any]) -> None:
        self.datasets = list(datasets)
        if not self.datasets:
            raise AssertionError("ConcatDataset needs at least one dataset")
        if any(isinstance(dataset, dataloader.IterableDataset) for dataset in self.datasets):
            raise AssertionError("ConcatDataset takes no IterableDataset; use ChainDataset")
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Iterable[Any]) -> list[int]:
        return list(itertools.accumulate(map(len, sequence)))

    def __getitem__(self, idx: Any) -> Sample:
        idx = plain_index(idx)
        if idx < -len(self):
            raise ValueError(f"index {idx} is out of range for {len(self)} samples")
        idx = idx + len(self) if idx < 0 else idx
        part = bisect.bisect_right(self.cumulative_sizes, idx)
        return self.datasets[part][idx - (self.cumulative_sizes[part - 1] if part else 0)]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class ChainDataset(IterableDataset[Any]):
    def __init__(self, datasets: Iterable[Any]) -> None:
        self.datasets = datasets

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(self.datasets)

    def __len__(self) -> int:
        return sum(map(len, self.datasets))


class Subset(Dataset[Sample]):
    def __init__(self, dataset: Any, indices: Sequence[int]) -> None:
        self.dataset = dataset
        self.indices = indices

    def __getitem__(self, idx: Any) -> Sample:
        if isinstance(idx, list):
            return self.dataset[[plain_index(self.indices[one]) for one in idx]]
        return self.dataset[plain_index(self.indices[plain_index(idx)])]

    def __getitems__(self, indices: list[int]) -> list[Sample]:
        if type(self).__getitem__ is not Subset.__getitem__:
            return [self[index] for index in indices]
        return samples_at(self.dataset, [self.indices[index] for index in indices])

    def __len__(self) -> int:
        return len(self.indices)

    def _gathered(self, indices: list[Any]) -> list[Tensor] | None:
        return gathered(self.dataset, (self.indices[index] for index in indices))


def random_split(
    dataset: Any, lengths: Sequence[float], generator: Generator | None = None
) -> list[Subset[Any]]:
    """`lengths` are counts, or fractions that add up to one."""
    total = len(dataset)
    if math.isclose(sum(lengths), 1) and sum(lengths) <= 1:
        lengths = _counts(lengths, total)
    if sum(lengths) != total:
        raise ValueError(f"the lengths add up to {sum(lengths)}, but the dataset has {total}")
    order = stream(generator).permutation(total).tolist()
    ends = itertools.accumulate(lengths)
    return [Subset(dataset, order[end - length : end]) for end, length in zip(ends, lengths)]


def _counts(fractions: Sequence[float], total: int) -> list[int]:
    if min(fractions) < 0:
        raise ValueError(f"the fractions {list(fractions)} must lie between 0 and 1")
    counts = [math.floor(total * fraction) for fraction in fractions]
    for spare in range(total - sum(counts)):
        counts[spare % len(counts)] += 1
    if 0 in counts:
        warnings.warn(f"split {counts.index(0)} has no samples", stacklevel=3)
    return counts
