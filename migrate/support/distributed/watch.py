"""Stops this rank when another is gone. MindSpore would wait, and then mix its messages up.

Each pair of ranks holds a connection that carries no data but a goodbye.
"""

import atexit
import contextlib
import os
import selectors
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from .cluster import has_failed

__all__: list[str] = []

_GRACE = 20  # seconds, for the last message of a rank that has left to arrive
_KEEPALIVE = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 4}  # for a lost host


class Watch:
    def __init__(self, rank: int) -> None:
        self.rank = rank
        self._waiting: tuple[Sequence[int], float] = ((), 0.0)  # for whom, and since when

    def start(self, gather: Callable[[Any], list[Any]]) -> None:
        """`gather` gives each rank's value to all."""
        with socket.create_server((os.environ["MS_WORKER_IP"], 0)) as door:
            places = gather(door.getsockname())
            lines = {peer: socket.create_connection(places[peer]) for peer in range(self.rank)}
            for line in lines.values():
                line.sendall(self.rank.to_bytes(4, "big"))
            for _ in places[self.rank + 1 :]:
                line = door.accept()[0]
                lines[int.from_bytes(line.recv(4, socket.MSG_WAITALL), "big")] = line
        for line in lines.values():
            line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name in _KEEPALIVE.keys() & vars(socket).keys():
                line.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), _KEEPALIVE[name])
        threading.Thread(target=self._listen, args=(lines,), daemon=True).start()
        atexit.register(_say_goodbye, lines)

    @contextlib.contextmanager
    def waiting_for(self, ranks: Sequence[int]) -> Iterator[None]:
        self._waiting = (ranks, time.monotonic())
        try:
            yield
        except RuntimeError:
            self._stop(f"a collective failed:\n{traceback.format_exc()}")
        finally:
            self._waiting = ((), 0.0)

    def _listen(self, lines: dict[int, socket.socket]) -> None:
        selector, left = selectors.DefaultSelector(), {}
        for peer, line in lines.items():
            selector.register(line, selectors.EVENT_READ, peer)
        while True:
            for key, _ in selector.select(1):
                selector.unregister(key.fileobj)
                with contextlib.suppress(OSError):
                    if lines[key.data].recv(1):
                        left[key.data] = time.monotonic()
                        continue
                self._stop(f"rank {key.data} has died")
            ranks, since = self._waiting
            for peer in left.keys() & set(ranks):
                if time.monotonic() > max(since, left[peer]) + _GRACE:
                    self._stop(f"it waits for rank {peer}, which has ended")

    def _stop(self, cause: str) -> NoReturn:
        with contextlib.suppress(OSError, ValueError):
            sys.stdout.flush()
        os.write(2, f"RuntimeError: rank {self.rank} stops, since {cause}\n".encode())
        os._exit(1)


def _say_goodbye(lines: dict[int, socket.socket]) -> None:
    for line in lines.values():
        with contextlib.suppress(OSError):
            line.shutdown(socket.SHUT_WR) if has_failed() else line.sendall(b".")
