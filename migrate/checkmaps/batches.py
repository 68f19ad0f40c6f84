"""Check entries in forked children, so that a crash or a hang costs one trial.

The parent only imports the frameworks: a child hangs if its parent has run an operation.
"""

import gc
import multiprocessing
import os
import signal
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from typing import Any

import mindspore as ms
import torch

from ..errors import UserError
from ..maps.entries import Entry
from ..verify.devices import Device, MissingDevice, choose_mindspore_device, choose_torch_device
from .checker import Settings, Verdict
from .styles import check_entry
from .watch import Watch

_BATCH_SIZE = 120  # each child pays once for what the frameworks load lazily
_FORKING = multiprocessing.get_context("fork")


@dataclass
class _Batch:
    entries: list[Entry]
    watch: Watch = field(default_factory=Watch)  # its deaths are those of the first entry


def choose_devices(for_torch: str, for_mindspore: str) -> tuple[Device, Device, str]:
    """The two devices, and a line that names them. Chosen in a child, since it starts them."""
    with ProcessPoolExecutor(1, _FORKING) as child:
        try:
            original, port = child.submit(_use_devices, for_torch, for_mindspore).result()
        except MissingDevice as error:
            raise UserError(str(error)) from error
    described = (
        f"PyTorch {torch.__version__} on {original.kind} ({original.name}), "
        f"MindSpore {ms.__version__} on {port.kind} ({port.name})"
    )
    return original, port, described


def _use_devices(for_torch: str, for_mindspore: str) -> tuple[Device, Device]:
    return choose_torch_device(for_torch), choose_mindspore_device(for_mindspore)


def check_entries(
    entries: Sequence[Entry], settings: Settings, jobs: int
) -> Iterator[tuple[Entry, Verdict]]:
    size = max(1, min(_BATCH_SIZE, -(-len(entries) // jobs)))
    waiting = [_Batch(list(entries[at : at + size])) for at in range(0, len(entries), size)]
    running: dict[Any, tuple[Any, _Batch]] = {}
    gc.freeze()  # or each collection in a child walks, and so copies, both frameworks
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                batch, (reader, writer) = waiting.pop(0), _FORKING.Pipe(duplex=False)
                child = _FORKING.Process(target=_serve, args=(batch, settings, writer))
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
                    if not batch.entries:
                        continue
                    waiting.insert(0, batch)
                    cause = _cause_of_death(child.exitcode)
                    if batch.watch.blame(cause):
                        continue
                    verdict = Verdict([cause])
                batch.watch.deaths.clear()
                yield batch.entries.pop(0), verdict
    finally:
        for child, _ in running.values():
            child.kill()


def _cause_of_death(code: int | None) -> str:
    return "timed out" if code == -signal.SIGALRM else f"the process died (exit code {code})"


def _serve(batch: _Batch, settings: Settings, results: Connection) -> None:
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(silence, stream)
    os.environ["MS_OM_PATH"] = tempfile.gettempdir()  # where a failed compilation leaves a dump
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    _use_devices(settings.torch_device.kind, settings.mindspore_device.kind)
    if settings.torch_device.kind != "cpu":
        torch.set_default_device(settings.torch_device.target)
    ms.runtime.launch_blocking()  # so that an error is raised by the operation that caused it
    for entry in batch.entries:
        try:
            verdict = check_entry(entry, settings, batch.watch)
        except Exception as error:
            verdict = Verdict([f"a sample cannot be converted: {type(error).__name__}: {error}"])
        batch.watch.deaths.clear()
        results.send(verdict)
    os._exit(0)  # MindSpore's exit handlers wait for threads that a fork does not have
