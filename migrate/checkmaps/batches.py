"""Check entries in forked children, so that a crash or a hang costs one entry.

The parent only imports the frameworks: a child hangs if its parent has run an operation.
"""

import multiprocessing
import os
import signal
import warnings
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

import mindspore as ms
import torch

from ..maps.entries import Entry
from ..rewrite.context import Options
from .checker import Verdict, check_entry

_BATCH_SIZE = 40
_SECONDS_PER_ENTRY = 180


def check_entries(
    entries: Sequence[Entry], options: Options, with_edges: bool, jobs: int
) -> Iterator[tuple[Entry, Verdict]]:
    waiting = [list(entries[at : at + _BATCH_SIZE]) for at in range(0, len(entries), _BATCH_SIZE)]
    running: dict[Any, tuple[Any, list[Entry]]] = {}
    forking = multiprocessing.get_context("fork")
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                batch, (reader, writer) = waiting.pop(0), forking.Pipe(duplex=False)
                child = forking.Process(target=_serve, args=(batch, options, with_edges, writer))
                child.start()
                writer.close()
                running[reader] = child, batch
            for reader in wait(list(running)):  # type: ignore[assignment]
                child, batch = running[reader]
                try:
                    verdict = reader.recv()
                except EOFError:
                    child.join()
                    del running[reader]
                    if not batch:
                        continue
                    verdict = Verdict([_cause_of_death(child.exitcode)])
                    waiting += [batch[1:]] if batch[1:] else []
                yield batch.pop(0), verdict
    finally:
        for child, _ in running.values():
            child.kill()


def _cause_of_death(code: int | None) -> str:
    return "timed out" if code == -signal.SIGALRM else f"the process died (exit code {code})"


def _serve(batch: list[Entry], options: Options, with_edges: bool, results: Connection) -> None:
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(silence, stream)
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    ms.runtime.launch_blocking()  # so that an error is raised by the operation that caused it
    for entry in batch:
        signal.alarm(_SECONDS_PER_ENTRY)
        try:
            verdict = check_entry(entry, options, with_edges)
        except Exception as error:
            verdict = Verdict([f"a sample cannot be converted: {type(error).__name__}: {error}"])
        results.send(verdict)
    os._exit(0)  # MindSpore's exit handlers wait for threads that a fork does not have
