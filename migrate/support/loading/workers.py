"""A DataLoader's worker processes. MindSpore's own hang now and then, and reorder errors."""

import contextlib
import io
import itertools
import multiprocessing
import os
import pickle
import queue
import random
import threading
import time
import traceback
import weakref
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor
from mindspore.dataset import dataloader

from ..base.private import as_input
from ..base.random import default_generator

__all__ = ["get_worker_info"]

_at_work: list[SimpleNamespace] = []


def _is_any_thread_awake() -> bool:
    for thread in Path("/proc/self/task").glob("*"):
        with contextlib.suppress(OSError):  # it has ended
            state = (thread / "stat").read_bytes().rpartition(b") ")[2][:1]
            if state != b"S" and int(thread.name) != threading.get_native_id():
                return True
    return False


def let_threads_rest() -> None:
    """After an operator, MindSpore's threads spin on a lock. A fork that copies it held hangs."""
    deadline = time.monotonic() + 5  # a thread of the user's may never rest
    while (_is_any_thread_awake() or _is_any_thread_awake()) and time.monotonic() < deadline:
        time.sleep(0.005)


os.register_at_fork(before=let_threads_rest)


def get_worker_info() -> Any:
    return _at_work[0] if _at_work else dataloader.get_worker_info()


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if type(value) is not Tensor:
            return NotImplemented
        array = (value.float() if value.dtype == ms.bfloat16 else value).asnumpy()
        return _tensor_of, (array.copy(), value.dtype == ms.bfloat16)


def _tensor_of(array: np.ndarray, is_bfloat16: bool) -> Tensor:
    return Tensor(array).to(ms.bfloat16) if is_bfloat16 else as_input(Tensor(array))


def _packed(value: Any) -> bytes:
    _Packer(data := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return data.getvalue()


def _serve(reading: Any, info: SimpleNamespace, tasks: Any, answers: Any) -> None:
    """A task is an epoch and what the sampler chose. An answer has the epoch too."""
    _at_work[:], base, current = [info], info.seed - info.id, None
    assigned: list[Any] = []
    ms.set_seed(info.seed % 2**31)  # first, since it seeds the others too
    random.seed(info.seed)
    np.random.seed(np.random.SeedSequence([info.id, base % 2**32, base >> 32, 0]).generate_state(4))
    default_generator.manual_seed(info.seed)
    answers.cancel_join_thread()
    for epoch, chosen in iter(tasks.get, None):
        try:
            if current is None and reading.worker_init_fn:
                reading.worker_init_fn(info.id)
            if epoch != current:
                batches, current = reading.batches(map(assigned.pop, itertools.repeat(0))), epoch
            assigned[:] = [pickle.loads(chosen)]
            # One block passes through shared memory, where an empty tensor would lose its shape.
            answers.put((epoch, Tensor(np.frombuffer(_packed(next(batches)), np.uint8))))
        except Exception as error:
            kind = type(error) if "<locals>" not in type(error).__qualname__ else RuntimeError
            answers.put((epoch, (kind, traceback.format_exc())))


def _dismiss(workers: list[Any], parent: int) -> None:
    if os.getpid() != parent:
        return
    for _, tasks, _ in workers:
        tasks.put(None)
        tasks.cancel_join_thread()
    for process, _, _ in workers:
        process.join(1)
        process.kill()


class Workers:
    """Each is given batches in turn, so the order and the draws are PyTorch's."""

    def __init__(self, reading: Any, count: int, seed: int, context: Any) -> None:
        if not hasattr(context, "Process"):
            context = multiprocessing.get_context(context)
        is_forked = context.get_start_method() == multiprocessing.get_start_method() == "fork"
        start = ms.multiprocessing.Process if is_forked else context.Process
        self.workers: list[Any] = []
        self.epoch = 0
        weakref.finalize(self, _dismiss, self.workers, os.getpid())
        for number in range(count):
            info = SimpleNamespace(id=number, num_workers=count, seed=seed + number)
            info.dataset, queues = reading.dataset, (context.Queue(), context.Queue())
            process = start(target=_serve, args=(reading, info, *queues), daemon=True)
            process.start()
            self.workers.append((process, *queues))

    def read(self, order: Iterator[Any], ahead: int, timeout: float) -> Iterator[Any]:
        """One epoch. It goes on after a batch has raised."""
        self.epoch = epoch = self.epoch + 1
        active, awaited = deque(self.workers), deque[Any]()

        def assign(count: int) -> None:
            for chosen in itertools.islice(order, count if active else 0):
                active[0][1].put((epoch, _packed(chosen)))
                awaited.append(active[0])
                active.rotate(-1)

        def next_batch(_: Any) -> Any:
            while awaited and epoch == self.epoch:
                if (worker := awaited.popleft()) not in active:
                    continue
                answer = _answer(worker, epoch, timeout)
                if has_ended := isinstance(answer, tuple) and answer[0] is StopIteration:
                    active.remove(worker)
                assign(1)
                if isinstance(answer, Tensor):
                    return pickle.loads(answer.asnumpy().data)
                if not has_ended:
                    raise _error_like(*answer)
            raise StopIteration

        assign(ahead * len(active))
        return map(next_batch, itertools.count())


def _answer(worker: Any, epoch: int, timeout: float) -> Any:
    (process, _, answers), started = worker, time.monotonic()
    while not timeout or time.monotonic() < started + timeout:
        with contextlib.suppress(queue.Empty):
            if (found := answers.get(timeout=min(timeout or 1, 1)))[0] == epoch:
                return found[1]
        if not process.is_alive():
            raise RuntimeError(f"DataLoader worker (pid {process.pid}) exited unexpectedly")
    raise RuntimeError(f"DataLoader timed out after {timeout} seconds")


def _error_like(kind: type[Exception], text: str) -> Exception:
    message = f"Caught {kind.__name__} in a DataLoader worker process.\n{text}"
    with contextlib.suppress(Exception):  # it takes other arguments
        return kind(message)
    return RuntimeError(message)
