"""Questions about the accelerator, and its streams and events, with answers for a CPU too."""

import contextlib
import time
from typing import Any

import mindspore as ms

from ..base.private import card_name, device_name
from .devices import accelerator_target, current_device, get_default_device, on_cpu

__all__ = ["Event", "Stream", "get_device_name", "is_bf16_supported", "synchronize"]


def synchronize(device: Any = None) -> None:
    if not on_cpu():
        ms.runtime.synchronize()


def get_device_name(device: Any = None) -> str:
    return "CPU" if on_cpu() else card_name(device_name(), current_device())


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return accelerator_target() == "Ascend"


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
