"""The record of what was written to an output folder, which tells our files from edited ones."""

import hashlib
import json
import os
import stat
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..errors import UserError
from ..phrases import phrase

MANIFEST, STAGING = ".tomind.json", ".tomind-tmp"
VERSION = 1
CODE_SUFFIXES = (".py", ".PY", ".pyw", ".ipynb")
LARGE_FILE = 20 * 2**20  # past this, a file that is not code is neither read nor copied


@dataclass
class Manifest:
    # A file has two while it is being replaced, so that a run may be killed at any point.
    fingerprints: dict[str, list[str]] = field(default_factory=dict)
    # By the name of each SRC that was converted into this folder.
    paths: dict[str, list[str]] = field(default_factory=dict)
    support: dict[str, list[str]] = field(default_factory=dict)

    def as_bytes(self) -> bytes:
        return (
            json.dumps({"version": VERSION, **vars(self)}, indent=1, sort_keys=True).encode()
            + b"\n"
        )


def read_manifest(out: Path, force: bool) -> Manifest:
    file = out / MANIFEST
    try:
        fields = json.loads(file.read_bytes())
        if (version := fields.pop("version")) > VERSION:
            raise UserError(
                phrase(
                    "{file}: it has version {version}, and this tomind reads {other_version}; "
                    "upgrade",
                    file=file,
                    version=version,
                    other_version=VERSION,
                )
            )
        manifest = Manifest(**fields)
        listings = [listing for table in vars(manifest).values() for listing in table.values()]
        if not all(type(each) is list and all(type(i) is str for i in each) for each in listings):
            raise ValueError(phrase("it holds something other than lists of text"))
        for path in map(PurePosixPath, manifest.fingerprints):
            if path.is_absolute() or ".." in path.parts or not path.parts:
                raise ValueError(phrase("{path} is not within the folder", path=path))
        return manifest
    except FileNotFoundError:
        return Manifest()
    except OSError as error:
        raise UserError(
            phrase("{file}: cannot be read: {cause}", file=file, cause=error.strerror)
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        if force:
            return Manifest()
        raise UserError(
            phrase(
                "{file}: it is damaged ({error}); delete it, or pass --force",
                file=file,
                error=error,
            )
        ) from error


def of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def of_link(target: str) -> str:
    return f"link to {target}"


def of_file(path: Path) -> str | None:
    """None if nothing is there."""
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISLNK(status.st_mode):
        return of_link(os.readlink(path))
    if not stat.S_ISREG(status.st_mode):
        return "not a file"
    if status.st_size > LARGE_FILE and path.suffix not in CODE_SUFFIXES:
        return f"{status.st_size} bytes at {status.st_mtime_ns}"
    return of_bytes(path.read_bytes())
