"""`torch.multiprocessing`'s ways to start processes."""

import multiprocessing.context
import time
from collections.abc import Callable
from multiprocessing import set_start_method
from multiprocessing.connection import wait
from typing import Any

__all__ = ["Process", "set_start_method", "spawn"]


class Process(multiprocessing.context.SpawnProcess):
    """Never forks, since MindSpore hangs in a forked process."""


class ProcessContext:
    def __init__(self, processes: list[Process]) -> None:
        self.processes = processes

    def pids(self) -> list[int | None]:
        return [process.pid for process in self.processes]

    def join(self, timeout: float | None = None, grace_period: float | None = None) -> bool:
        """Whether all have ended, after a wait for one. If one failed, the others are stopped."""
        if running := {each.sentinel: each for each in self.processes if each.exitcode is None}:
            for sentinel in wait(list(running), timeout):
                running[sentinel].join()  # type: ignore[index]
        for rank, process in enumerate(self.processes):
            if status := process.exitcode:
                time.sleep(grace_period or 0)
                self.stop()
                raise RuntimeError(f"process {rank} terminated with exit code {status}")
        return all(process.exitcode == 0 for process in self.processes)

    def stop(self) -> None:
        running = [process for process in self.processes if process.is_alive()]
        for process in running:
            process.terminate()
        for process in running:
            process.join(10)
            process.kill()


def spawn(
    fn: Callable[..., Any],
    args: tuple[Any, ...] = (),
    nprocs: int = 1,
    join: bool = True,
    daemon: bool = False,
    start_method: str = "spawn",
) -> ProcessContext | None:
    processes = [Process(target=fn, args=(rank, *args), daemon=daemon) for rank in range(nprocs)]
    context = ProcessContext(processes)
    try:
        for process in processes:
            process.start()
        while join and not context.join():
            pass
    except BaseException:
        context.stop()
        raise
    return None if join else context
