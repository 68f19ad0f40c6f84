"""Starts MindSpore's communication for a rank, however its process was started."""

import atexit
import contextlib
import os
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlparse

from mindspore import communication

from ..devices.devices import on_cpu
from .msrun import start_scheduler

__all__: list[str] = []


@contextlib.contextmanager
def hushed() -> Iterator[None]:
    """MindSpore warns of each step in forming a group. That is shown only if it fails."""
    sys.stderr.flush()
    with tempfile.TemporaryFile() as log, open(os.dup(2), "wb") as screen:
        os.dup2(log.fileno(), 2)
        try:
            yield
        except BaseException:
            log.seek(0)
            screen.write(log.read())
            raise
        finally:
            os.dup2(screen.fileno(), 2)


def join_cluster(address: str, rank: int, size: int, seconds: float) -> None:
    """`address` is an `init_method`. A rank of -1 is left to msrun's scheduler."""
    if os.environ.get("MS_ROLE") != "MS_WORKER":
        host, port = _meeting_place(address, rank, seconds)
        settings = {"MS_SCHED_HOST": host, "MS_SCHED_PORT": str(port), "MS_WORKER_NUM": str(size)}
        settings["MS_TOPO_TIMEOUT"] = str(int(seconds))
        if rank == 0:
            _host_scheduler(settings)
        os.environ.update(settings, MS_ROLE="MS_WORKER", MS_NODE_ID=str(rank))
    os.environ.setdefault("MS_WORKER_IP", _own_address(os.environ["MS_SCHED_HOST"]))
    # Also the longest wait in a collective, which is otherwise half a minute.
    os.environ.setdefault("MS_NODE_TIMEOUT", str(int(seconds)))
    with hushed():
        communication.init()
        if on_cpu():  # some functions look this group up, whichever they are given
            communication.create_group(communication.HCCL_WORLD_COMM_GROUP, list(range(size)))
    if rank == 0 and address.startswith("file:"):
        Path(urlparse(address).path).unlink(missing_ok=True)


def _own_address(toward: str) -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((toward, 1))  # sends nothing
        return str(probe.getsockname()[0])


def _meeting_place(address: str, rank: int, seconds: float) -> tuple[str, int]:
    parts = urlparse(address)
    if parts.scheme == "file":
        return _place_in_file(Path(parts.path), rank, seconds)
    if parts.scheme == "env":
        host, port = required("MASTER_ADDR"), int(required("MASTER_PORT"))
    elif parts.scheme == "tcp" and parts.hostname and parts.port:
        host, port = parts.hostname, parts.port
    else:
        raise ValueError(f"init_method must be env://, tcp://HOST:PORT or file://, not {address!r}")
    return socket.gethostbyname(host), port


def required(variable: str) -> str:
    if not os.environ.get(variable):
        raise ValueError(f"environment variable {variable} expected, but not set")
    return os.environ[variable]


def _place_in_file(file: Path, rank: int, seconds: float) -> tuple[str, int]:
    if rank == 0:
        with socket.create_server((socket.gethostbyname(socket.gethostname()), 0)) as free:
            file.write_text("{} {}\n".format(*free.getsockname()))
    deadline = time.monotonic() + seconds
    while not (file.exists() and (text := file.read_text()).endswith("\n")):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{file}: rank 0 has not written its address")
        time.sleep(0.1)
    host, port = text.split()
    return host, int(port)


def _host_scheduler(settings: dict[str, str]) -> None:
    """It outlives this process, for the other ranks' sake, unless this one fails."""
    import fcntl  # Windows has none, and runs a group of one

    place = settings["MS_SCHED_HOST"], int(settings["MS_SCHED_PORT"])
    socket.create_server(place).close()  # raises if the port is taken
    reading, _ = os.pipe()
    # When this process ends, the pipe closes, and SIGIO ends the scheduler.
    fcntl.fcntl(reading, fcntl.F_SETOWN, start_scheduler(settings, reading).pid)
    fcntl.fcntl(reading, fcntl.F_SETFL, os.O_ASYNC)
    atexit.register(lambda: has_failed() or fcntl.fcntl(reading, fcntl.F_SETFL, 0))


def has_failed() -> bool:
    """Whether the program is ending on an exception."""
    return hasattr(sys, "last_value") and not hasattr(sys, "ps1")
