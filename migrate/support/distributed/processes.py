"""`torch.multiprocessing`'s ways to start processes."""

import multiprocessing.context
import signal
import time
from collections.abc import Callable
from multiprocessing import set_start_method
from multiprocessing.connection import wait
from typing import Any

__all__ = ["Process", "set_start_method", "spawn"]


class Process(multiprocessing.context.SpawnProcess):
    """Never forks, since MindSpore hangs in a forked process."""


class ProcessContext:
    def __init__(self, processes: list[Process], has_returned: Any) -> None:
        self.processes, self._has_returned = processes, has_returned

    def _status(self, rank: int) -> int | None:
        """MindSpore now and then crashes in closing its connections, when all the work is done."""
        status = self.processes[rank].exitcode
        return 0 if status == -signal.SIGSEGV and self._has_returned[rank] else status

    def pids(self) -> list[int | None]:
        return [process.pid for process in self.processes]

    def join(self, timeout: float | None = None, grace_period: float | None = None) -> bool:
        """Whether all have ended, after a wait for one. If one failed, the others are stopped."""
        if running := {each.sentinel: each for each in self.processes if each.exitcode is None}:
            for sentinel in wait(list(running), timeout):
                running[sentinel].join()  # type: ignore[index]
        statuses = list(map(self._status, range(len(self.processes))))
        for rank, status in enumerate(statuses):
            if status:
                time.sleep(grace_period or 0)
                self.stop()
                raise RuntimeError(f"process {rank} terminated with exit code {status}")
        return None not in statuses

    def stop(self) -> None:
        running = [process for process in self.processes if process.is_alive()]
        for process in running:
            process.terminate()
        for process in running:
            process.join(10)
            process.kill()


def _run(fn: Callable[..., Any], has_returned: Any, rank: int, *args: Any) -> None:
    fn(rank, *args)
    has_returned[rank] = True


def spawn(
    fn: Callable[..., Any],
    args: tuple[Any, ...] = (),
    nprocs: int = 1,
    join: bool = True,
    daemon: bool = False,
    start_method: str = "spawn",
) -> ProcessContext | None:
    has_returned = multiprocessing.get_context("spawn").RawArray("b", nprocs)
    processes = [
        Process(target=_run, args=(fn, has_returned, rank, *args), daemon=daemon)
        for rank in range(nprocs)
    ]
    context = ProcessContext(processes, has_returned)
    try:
        for process in processes:
            process.start()
        while join and not context.join():
            pass
    except BaseException:
        context.stop()
        raise
    return None if join else context
