"""Questions about the accelerator, and its streams and events, with answers for a CPU too."""

import contextlib
import time
from collections.abc import Callable
from typing import Any

import mindspore as ms

from .devices import accelerator_target, current_device, get_default_device, on_cpu

__all__ = [
    "Event",
    "Stream",
    "current_stream",
    "empty_cache",
    "get_device_name",
    "is_bf16_supported",
    "max_memory_allocated",
    "max_memory_reserved",
    "memory_allocated",
    "memory_reserved",
    "memory_summary",
    "on_stream",
    "reset_peak_memory_stats",
    "synchronize",
]


def synchronize(device: Any = None) -> None:
    if not on_cpu():
        ms.runtime.synchronize()


def empty_cache() -> None:
    if not on_cpu():
        ms.runtime.empty_cache()


def get_device_name(device: Any = None) -> str:
    return "CPU" if on_cpu() else str(ms.hal.get_device_name(current_device()))


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return accelerator_target() == "Ascend"


def _statistic(read: Callable[[], Any], without_accelerator: Any) -> Callable[..., Any]:
    return lambda device=None: without_accelerator if on_cpu() else read()


max_memory_allocated = _statistic(ms.runtime.max_memory_allocated, 0)
max_memory_reserved = _statistic(ms.runtime.max_memory_reserved, 0)
memory_allocated = _statistic(ms.runtime.memory_allocated, 0)
memory_reserved = _statistic(ms.runtime.memory_reserved, 0)
reset_peak_memory_stats = _statistic(ms.runtime.reset_peak_memory_stats, None)


def memory_summary(device: Any = None, abbreviated: bool = False) -> str:
    return str(ms.runtime.memory_summary())


class Event:
    """Recording waits for the device, so an event is always complete."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._recorded_at: float | None = None

    def record(self, stream: Any = None) -> None:
        synchronize()
        self._recorded_at = time.perf_counter()

    def elapsed_time(self, end_event: "Event") -> float:
        """In milliseconds."""
        if self._recorded_at is None or end_event._recorded_at is None:
            raise ValueError("Both events must be recorded before calculating elapsed time.")
        return (end_event._recorded_at - self._recorded_at) * 1000

    def query(self) -> bool:
        return True

    def wait(self, stream: Any = None) -> None:
        """There is nothing left to wait for."""

    synchronize = wait


class Stream(contextlib.nullcontext):
    """Every stream is MindSpore's default one, where work runs in the order of the program."""

    def __init__(self, device: Any = None, priority: int = 0, **kwargs: Any) -> None:
        super().__init__(self)
        self.device, self.priority = get_default_device(), priority

    def wait_stream(self, stream: Any) -> None:
        """The work is already in order."""

    def wait_event(self, event: Event) -> None:
        event.wait(self)

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event

    def synchronize(self) -> None:
        synchronize()

    def query(self) -> bool:
        synchronize()
        return True


def current_stream(device: Any = None) -> Stream:
    return Stream(device)


def on_stream(stream: Stream | None) -> contextlib.nullcontext[None]:
    return contextlib.nullcontext()
