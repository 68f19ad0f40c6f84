"""MindSpore's DataLoader, with PyTorch's arguments, seeding and batches."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from mindspore.dataset import dataloader

from ..base.random import Generator, stream
from .collate import default_collate, default_convert
from .datasets import gathered, plain_index, samples_at
from .samplers import RandomSampler
from .workers import Workers

__all__ = ["DataLoader"]

Batch = TypeVar("Batch", covariant=True)


class DataLoader(dataloader.DataLoader[Batch]):
    def __init__(
        self,
        dataset: Any,
        batch_size: int | None = 1,
        shuffle: bool | None = None,
        sampler: Iterable[Any] | None = None,
        batch_sampler: Iterable[Any] | None = None,
        num_workers: int = 0,
        collate_fn: Callable[[Any], Any] | None = None,
        pin_memory: bool = False,
        drop_last: bool = False,
        timeout: float = 0,
        worker_init_fn: Callable[[int], None] | None = None,
        multiprocessing_context: Any = None,
        generator: Generator | None = None,
        *,
        prefetch_factor: int | None = None,
        persistent_workers: bool = False,
        pin_memory_device: str = "",
        in_order: bool = True,
    ) -> None:
        unordered = sampler is None and batch_sampler is None
        if shuffle and unordered and not isinstance(dataset, dataloader.IterableDataset):
            sampler, shuffle = RandomSampler(dataset, generator=generator), False
        batched = batch_size is not None or batch_sampler is not None
        if drop_last and not batched:
            raise ValueError("drop_last cannot be specified with batch_size=None")
        super().__init__(
            dataset,
            batch_size,
            bool(shuffle),
            sampler,
            batch_sampler,
            int(num_workers),
            collate_fn or (default_collate if batched else default_convert),
            pin_memory=bool(pin_memory),
            drop_last=bool(drop_last),
            timeout=timeout,
            worker_init_fn=worker_init_fn,
            multiprocessing_context=multiprocessing_context,
            prefetch_factor=prefetch_factor,
            persistent_workers=bool(persistent_workers),
            in_order=bool(in_order),
        )
        self.generator = generator
        self.multiprocessing_context = multiprocessing_context
        self.pin_memory_device = pin_memory_device
        self._workers: Workers | None = None

    def __iter__(self) -> Iterator[Any]:
        reading = _Reading(self)
        order = self.sampler if self.batch_sampler is None else self.batch_sampler
        chosen = itertools.repeat(None) if reading.is_stream else iter(order)
        if not self.num_workers:
            stream(self.generator).skip(2)  # PyTorch draws a seed for workers even with none
            return _Epoch(self, reading.batches(chosen))
        if (workers := self._workers) is None:
            seed = stream(self.generator).seed_for_workers()
            workers = Workers(reading, self.num_workers, seed, self.multiprocessing_context)
        self._workers = workers if self.persistent_workers else None
        return _Epoch(self, workers.read(chosen, self.prefetch_factor or 2, self.timeout))


class _Reading:
    """What a process needs of the loader to make batches."""

    def __init__(self, loader: DataLoader[Any]) -> None:
        self.dataset, self.collate_fn = loader.dataset, loader.collate_fn
        self.batch_size, self.drop_last = loader.batch_size, loader.drop_last
        self.is_stream = isinstance(self.dataset, dataloader.IterableDataset)
        self.is_batched = loader.batch_sampler is not None
        self.worker_init_fn = loader.worker_init_fn

    def batches(self, order: Iterator[Any]) -> Iterator[Any]:
        """A map, unlike a generator, goes on after a batch has raised."""
        if not self.is_stream:
            return map(self._fetch, order)
        samples = self.dataset
        if self.batch_size is not None:
            samples = dataloader.BatchSampler(samples, self.batch_size, self.drop_last)
        return map(self.collate_fn, samples)

    def _fetch(self, chosen: Any) -> Any:
        if not self.is_batched:
            return self.collate_fn(self.dataset[plain_index(chosen)])
        if self.collate_fn is default_collate and (rows := gathered(self.dataset, chosen)):
            return rows
        return self.collate_fn(samples_at(self.dataset, chosen))


class _Epoch:
    def __init__(self, loader: DataLoader[Any], batches: Iterator[Any]) -> None:
        self.loader, self.batches = loader, batches

    def __iter__(self) -> "_Epoch":
        return self

    def __next__(self) -> Any:
        return next(self.batches)

    def __len__(self) -> int:
        return len(self.loader)
