"""Files that appear whole or not at all."""

import hashlib
import os
import secrets
import shutil
import sys
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPException
from typing import IO, Any


@contextmanager
def replacing(target: Any) -> Iterator[IO[bytes]]:
    if not isinstance(target, str | os.PathLike):
        yield target
        target.flush()
    elif os.path.exists(target) and not os.path.isfile(target):  # a device or a pipe
        with open(target, "wb") as file:
            yield file
    else:
        path = os.path.realpath(target)
        if not os.path.isdir(folder := os.path.dirname(path)):
            raise RuntimeError(f"Parent directory {folder} does not exist.")
        unfinished = os.path.join(folder, f".saving-{secrets.token_hex(6)}")
        try:
            with open(unfinished, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there may be no old file, or no modes on this file system
                shutil.copymode(path, unfinished)
            os.replace(unfinished, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(unfinished)


def fetch(url: str, path: Any, algorithm: str, prefix: str) -> None:
    """The file is kept only if its digest starts with `prefix`."""
    digest = hashlib.new(algorithm, usedforsecurity=False)
    with urllib.request.urlopen(url, timeout=60) as response, replacing(path) as file:
        while chunk := response.read(2**20):
            digest.update(chunk)
            file.write(chunk)
        if file.tell() != int(announced := response.headers.get("Content-Length", file.tell())):
            raise OSError(f"{url} ended after {file.tell()} of {announced} bytes")
        if not (found := digest.hexdigest()).startswith(prefix):
            raise RuntimeError(f'invalid hash value (expected "{prefix}", got "{found}")')


def download(urls: Sequence[str], path: str, md5: str | None) -> None:
    """From the first address that has the right file."""
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    failures = []
    for url in urls:
        print(f"Downloading {url}", file=sys.stderr)
        try:
            return fetch(url, path, "md5", md5 or "")
        except (OSError, RuntimeError, HTTPException) as error:
            failures.append(f"{url}: {error}")
    raise RuntimeError(f"cannot download {path} ({'; '.join(failures)})")
