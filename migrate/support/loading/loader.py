"""MindSpore's DataLoader, with PyTorch's arguments, seeding and batches."""

import functools
import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from mindspore.dataset import dataloader

from ..base.random import Generator, stream
from .collate import default_collate, default_convert
from .datasets import gathered, plain_index, samples_at
from .samplers import RandomSampler
from .workers import BaseSeed, TurnWorker, runs_no_operator, start_process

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
        self._workers: list[TurnWorker] = []
        self._processes: Any = None

    def __iter__(self) -> Iterator[Any]:
        if not self.num_workers:
            order = self._order()
            stream(self.generator).skip(2)  # PyTorch draws a seed for workers even with none
            return _Epoch(self, self._batches(self.dataset, order))
        if self.multiprocessing_context or runs_no_operator([self.dataset, self.collate_fn]):
            return _Epoch(self, self._from_processes())
        return _Epoch(self, self._in_turns())

    def _order(self) -> Iterator[Any]:
        return iter(self.sampler if self.batch_sampler is None else self.batch_sampler)

    def _batches(self, dataset: Any, order: Iterator[Any]) -> Iterator[Any]:
        if isinstance(dataset, dataloader.IterableDataset):
            samples = dataset
            if self.batch_size is not None:
                samples = dataloader.BatchSampler(dataset, self.batch_size, self.drop_last)
            return map(self.collate_fn, samples)
        # A map, unlike a generator, goes on after a batch has raised.
        return map(functools.partial(self._fetch, dataset), order)

    def _fetch(self, dataset: Any, chosen: Any) -> Any:
        if self.batch_sampler is None:
            return self.collate_fn(dataset[plain_index(chosen)])
        if self.collate_fn is default_collate and (rows := gathered(dataset, chosen)):
            return rows
        return self.collate_fn(samples_at(dataset, chosen))

    def _in_turns(self) -> Iterator[Any]:
        workers = self._workers or self._start_workers()
        if self.persistent_workers:
            self._workers = workers
        # The sampler draws in the main process's turn, so its order does not depend on workers.
        order, assigned = self._order(), deque[Any]()
        # PyTorch asks it for batches ahead, which settles when it draws.
        ahead = deque(itertools.islice(order, (self.prefetch_factor or 2) * len(workers)))
        waiting: deque[tuple[TurnWorker, Iterator[Any]]] = deque()
        for worker in workers:
            with worker.turn():
                batches = self._batches(worker.info.dataset, iter(assigned.pop, _NEVER))
            waiting.append((worker, batches))

        def next_batch() -> Any:
            ahead.extend(itertools.islice(order, 1))
            if not ahead:
                raise StopIteration
            assigned.append(ahead.popleft())
            while waiting:
                worker, batches = waiting[0]
                waiting.rotate(-1)
                with worker.turn():
                    if (batch := next(batches, _NEVER)) is not _NEVER:
                        return batch
                waiting.pop()
            raise StopIteration

        return map(lambda _: next_batch(), itertools.count())

    def _start_workers(self) -> list[TurnWorker]:
        count, seed = self.num_workers, stream(self.generator).seed_for_workers()
        workers = [TurnWorker(number, count, seed, self.dataset) for number in range(count)]
        for worker in workers if self.worker_init_fn else ():
            with worker.turn():
                self.worker_init_fn(worker.info.id)
        return workers

    def _from_processes(self) -> Iterator[Any]:
        if self._processes is None or not self.persistent_workers:
            order: dict[str, Any] = {"batch_size": self.batch_size, "drop_last": self.drop_last}
            if not isinstance(self.dataset, dataloader.IterableDataset):
                batched = self.batch_sampler is not None
                order = {"batch_sampler": _PlainIndices(self.batch_sampler)} if batched else {}
                order = order or {"batch_size": None, "sampler": _PlainIndices(self.sampler)}
            self._processes = dataloader.DataLoader(
                self.dataset,
                num_workers=self.num_workers,
                collate_fn=self.collate_fn,
                timeout=self.timeout,
                worker_init_fn=functools.partial(start_process, self.worker_init_fn),
                multiprocessing_context=self.multiprocessing_context,
                generator=BaseSeed(stream(self.generator).seed_for_workers()),
                prefetch_factor=self.prefetch_factor,
                persistent_workers=self.persistent_workers,
                in_order=self.in_order,
                **order,
            )
        return iter(self._processes)


_NEVER = object()


class _Epoch:
    def __init__(self, loader: DataLoader[Any], batches: Iterator[Any]) -> None:
        self.loader, self.batches = loader, batches

    def __iter__(self) -> "_Epoch":
        return self

    def __next__(self) -> Any:
        return next(self.batches)

    def __len__(self) -> int:
        return len(self.loader)


class _PlainIndices:
    def __init__(self, sampler: Any) -> None:
        self.sampler = sampler

    def __iter__(self) -> Iterator[Any]:
        for chosen in self.sampler:
            batch = isinstance(chosen, list) or getattr(chosen, "ndim", 0) > 0
            yield [plain_index(index) for index in chosen] if batch else plain_index(chosen)
