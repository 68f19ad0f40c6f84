"""Convert groups of files on all cores, in processes, so that even a crash costs only one file."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from pathlib import PurePosixPath
from typing import Any

import typer

from ..analysis.layout import Layout
from ..phrases import phrase
from ..rewrite.options import Options
from ..rewrite.registry import rules_for
from .groups import convert_group, is_large, with_deep_stack
from .results import FileResult, Outline, Sources, internal_error

# A fork starts with libcst, the tables and the rules loaded. Elsewhere it is unsafe or absent.
_PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def convert_in_workers(
    groups: list[Sources],
    layout: Layout,
    options: Options,
    jobs: int,
    progress: bool,
    on_done: Callable[[list[FileResult]], None] = lambda results: None,
) -> list[FileResult]:
    todo = sorted(groups, key=_size)  # the largest is taken first, so that the cores end together
    results: list[FileResult] = []
    if todo:
        rules_for(options)  # once, for all the forks
    busy: dict[Any, _Worker] = {}  # by connection
    with _progress_bar(2 * sum(map(_size, groups)), progress) as advance:
        try:
            while todo or busy:
                while todo and len(busy) < jobs:
                    worker = _Worker(todo.pop(), layout, options)
                    busy[worker.connection] = worker
                for connection in wait(list(busy)):
                    worker = busy[connection]
                    known = len(results)
                    if not worker.listen(results, todo, advance):
                        busy.pop(connection).stop()
                    if len(results) > known:
                        on_done(results[known:])
        finally:
            for worker in busy.values():
                worker.stop()
    return results


class _Worker:
    def __init__(self, first: Sources, layout: Layout, options: Options) -> None:
        """A fork shares its first group, which is the largest, and needs no copy of it."""
        self._expect(first)
        self.connection, theirs = _PROCESSES.Pipe()
        arguments = theirs, self.connection, first, layout, options
        self.process = _PROCESSES.Process(target=_serve, args=arguments, daemon=True)
        self.process.start()
        theirs.close()

    def _expect(self, group: Sources) -> None:
        self.group, self.steps_left = group, 2 * _size(group)
        self.current: PurePosixPath | None = None

    def listen(
        self, results: list[FileResult], todo: list[Sources], advance: Callable[[int], None]
    ) -> bool:
        """Take one message. False if this worker is finished."""
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            self._after_crash(results, todo)
            return False
        if isinstance(message, Exception):
            raise message
        if not isinstance(message, list):
            steps = min(len(self.group[self.current]) + 1 if self.current else 0, self.steps_left)
            self.current, self.steps_left = message, self.steps_left - steps
            advance(steps)
            return True
        results += message
        advance(self.steps_left)
        if not todo:
            return False
        self._expect(todo.pop())
        with suppress(OSError):  # if it has died, the next `listen` finds out
            self.connection.send(self.group)
        return True

    def _after_crash(self, results: list[FileResult], todo: list[Sources]) -> None:
        self.process.join()
        status = self.process.exitcode
        how = signal.strsignal(-status) if status < 0 else phrase("status {status}", status=status)
        reason = internal_error(phrase("its process ended ({how})", how=how))
        lost = [self.current] if self.current else list(self.group)
        own = [path for path in lost if type(self.group[path]) is not Outline]
        results += [reason.result(path, self.group[path]) for path in own]
        if rest := {path: source for path, source in self.group.items() if path not in lost}:
            todo.append(rest)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def _serve(
    connection: Connection, other_end: Connection, first: Sources, layout: Layout, options: Options
) -> None:
    other_end.close()  # so that this process ends when its parent is killed
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    gc.freeze()  # a collection would touch, and so copy, the memory that a fork shares
    with suppress(EOFError, OSError):
        with_deep_stack(lambda: _convert_each(connection, first, layout, options))


def _convert_each(connection: Connection, group: Sources, layout: Layout, options: Options) -> None:
    def send(message: object) -> None:
        try:
            connection.send(message)
        except OSError:
            os._exit(1)

    while True:
        # To wake the parent is slow, and it knows which file a group of one is at.
        announce = send if len(group) > 1 else lambda path: None
        try:
            results = convert_group(group, layout, options, announce)
            if is_large(group):
                gc.collect(0)  # before the results are copied to be sent
            # Only check-maps reads which cases were reached, and they are slow to send.
            send([replace(result, reached=set()) for result in results])
        except Exception as error:
            send(error)
        group = connection.recv()
        gc.collect(0)  # the trees of the last group


def _size(group: Sources) -> int:
    return sum(len(source) + 1 for source in group.values())


@contextmanager
def _progress_bar(steps: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    if not (wanted and steps and sys.stderr.isatty()):
        yield lambda steps: None
        return
    with typer.progressbar(length=steps, label="Converting", file=sys.stderr) as bar:
        yield bar.update
