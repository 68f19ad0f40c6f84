"""Write the converted project: each file whole or not at all, and never over a user's edit."""

import glob
import hashlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import UserError
from ..findings import Code, Finding
from ..phrases import phrase
from ..saving import write_whole
from . import manifest
from .manifest import MANIFEST, STAGING, Manifest
from .results import FileResult, Sources, file_finding
from .source_tree import SourceTree
from .support.finders import is_support

NEW_SUFFIX = ".tomind-new"


class Item(NamedTuple):
    """Something that the output should hold."""

    fingerprints: list[str]  # what it may look like once it is there
    create: Callable[[Path], object]
    mode_from: Path | None = None


def default_output(src: Path) -> Path:
    source = src.resolve()
    return source.parent / f"{source.stem if source.is_file() else source.name}_ms"


def check_output_folder(src: Path, folder: Path) -> None:
    source, resolved = src.resolve(), Path(os.path.realpath(folder))
    if source.is_dir():
        overlaps = resolved.is_relative_to(source) or source.is_relative_to(resolved)
    else:
        overlaps = resolved in (source.parent, src.parent.resolve())
    if overlaps:
        raise UserError(
            phrase(
                "{folder}: the output would overlap the source {src}; choose another --out",
                folder=folder,
                src=src,
            )
        )
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UserError(phrase("{folder}: --out must be a folder", folder=folder))


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """A second run into the folder waits: it must read what the first has written."""
    from filelock import FileLock  # slow to import

    name = hashlib.sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:20]
    lock = FileLock(Path(tempfile.gettempdir(), f"tomind-{name}.lock"), mode=0o666)
    try:
        lock.acquire()
    except OSError as error:
        raise UserError(
            phrase(
                "{lock_file}: cannot lock {folder}: {cause}",
                lock_file=lock.lock_file,
                folder=folder,
                cause=error.strerror,
            )
        ) from error
    try:
        yield
    finally:
        lock.release()


def items_of(
    tree: SourceTree, results: list[FileResult], generated: Mapping[PurePosixPath, bytes]
) -> dict[PurePosixPath, Item]:
    items = {path: _symlink(target) for path, target in tree.links.items()}
    for path in (*tree.others, *tree.large):
        source = (tree.root / path).resolve()
        fingerprints = [manifest.of_file(source) or ""]
        if path in tree.others:
            items[path] = Item(fingerprints, partial(shutil.copyfile, source), source)
        else:
            items[path] = Item(
                [*fingerprints, manifest.of_link(str(source))], partial(_share, source)
            )
    for result in results:
        if result.path in tree.sources or result.path in tree.lists:
            items[result.path] = _file(result.on_disk[1], tree.root / result.path)
    # A source that is half converted has a copy of its own, which the new one replaces.
    kept = {path: item for path, item in items.items() if not (generated and is_support(path))}
    return kept | file_items(generated)


def file_items(files: Mapping[PurePosixPath, bytes]) -> dict[PurePosixPath, Item]:
    return {path: _file(data) for path, data in files.items()}


def _file(data: bytes, mode_from: Path | None = None) -> Item:
    return Item([manifest.of_bytes(data)], lambda path: path.write_bytes(data), mode_from)


def _symlink(target: str) -> Item:
    return Item([manifest.of_link(target)], partial(os.symlink, target))


def _share(source: Path, path: Path) -> None:
    """A hard link where possible: saving a checkpoint under its name then spares the source's."""
    try:
        os.link(source, path)
    except OSError:
        os.symlink(source, path)


class Output:
    def __init__(self, folder: Path, source_name: str | None, force: bool) -> None:
        """With no source, only the support package is written."""
        self.folder, self.source_name, self.force = folder, source_name, force
        self.earlier = manifest.read_manifest(folder, force)
        self.findings: list[Finding] = []
        self._at = folder  # what is being written, for an error's message

    def staying(self, present: Sources, coming: Container[PurePosixPath]) -> Sources:
        """Of the files that are there, those that this run will neither replace nor remove."""
        replaceable = self._replaceable()

        def stays(path: PurePosixPath) -> bool:
            if self.force and (path in coming or self._was_support(path)):
                return False
            return str(path) not in replaceable or self._is_edited(path)

        return {path: data for path, data in present.items() if stays(path)}

    def write(
        self,
        items: dict[PurePosixPath, Item],
        folders: list[PurePosixPath],
        support: dict[str, list[str]],
        amended: Sources,
    ) -> None:
        """`amended` has the new contents of files that stay, and gain some lines."""
        staging = self.folder / STAGING
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            _remove(staging)
            staging.mkdir()
            self._write(items, support, amended)
            for path in folders:
                if not (self._blocker(path) or os.path.lexists(self.folder / path)):
                    (self.folder / path).mkdir(parents=True)
        except OSError as error:
            raise UserError(
                phrase(
                    "{at}: cannot be written: {cause}", at=self._at, cause=error.strerror or error
                )
            ) from error
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def _replaceable(self) -> set[str]:
        """What was written earlier, and no other source has a claim on."""
        earlier = self.earlier
        others = {p for name, ps in earlier.paths.items() if name != self.source_name for p in ps}
        own = earlier.fingerprints.keys() - others if self.source_name else set()
        return own | {name for name in earlier.fingerprints if is_support(PurePosixPath(name))}

    def _was_support(self, path: PurePosixPath) -> bool:
        return is_support(path) and str(path) in self.earlier.fingerprints

    def _is_edited(self, path: PurePosixPath) -> bool:
        return manifest.of_file(self.folder / path) not in self.earlier.fingerprints[str(path)]

    def _write(
        self, items: dict[PurePosixPath, Item], support: dict[str, list[str]], amended: Sources
    ) -> None:
        earlier, replaceable = self.earlier, self._replaceable()
        stale = map(PurePosixPath, sorted(replaceable - set(map(str, items))))
        unused = {str(path) for path in stale if self._remove_stale(path)}
        placed = {place: item for path, item in items.items() if (place := self._place(path, item))}
        named = {*map(str, items), *map(str, placed)}
        recorded = (earlier.fingerprints.keys() - replaceable) | named | unused
        final = Manifest(
            {name: known for name, known in earlier.fingerprints.items() if name in recorded},
            earlier.paths | ({self.source_name: sorted(named)} if self.source_name else {}),
            {name: names for name, names in (earlier.support | support).items() if names},
        )
        for path, data in amended.items():
            item = _file(data, self.folder / path)
            if str(path) in earlier.fingerprints and not self._is_edited(path):
                placed[path] = item  # it is still tomind's own
            elif not self._blocker(path):
                write_whole(self.folder / path, data)
        during = Manifest(dict(final.fingerprints), final.paths, final.support)
        for path, item in placed.items():
            known = {*earlier.fingerprints.get(str(path), ()), *item.fingerprints}
            during.fingerprints[str(path)] = sorted(known)
            final.fingerprints[str(path)] = sorted(item.fingerprints)
        self._put(PurePosixPath(MANIFEST), _file(during.as_bytes()))
        for path, item in placed.items():
            self._put(path, item)
        self._put(PurePosixPath(MANIFEST), _file(final.as_bytes()))

    def _place(self, path: PurePosixPath, item: Item) -> PurePosixPath | None:
        """Where the item can go without loss."""
        self._at = self.folder / path
        if blocker := self._blocker(path):
            if not self.force:
                problem = phrase(
                    "the file was not written, since {blocker} in the output is not a folder",
                    blocker=blocker,
                )
                advice = phrase("Move that away, or pass --force")
                self.findings.append(file_finding(path, Code.NOT_COPIED, problem, advice))
                return None
            (self.folder / blocker).unlink()
        if self._is_free(path, item) or (self.force and not _is_folder(self.folder / path)):
            return path
        names = (f"{path.name}{NEW_SUFFIX}{n if n > 1 else ''}" for n in itertools.count(1))
        beside = next(p for p in map(path.with_name, names) if self._is_free(p, item))
        is_edited = str(path) in self.earlier.fingerprints
        state = phrase("was edited") if is_edited else phrase("was not written by tomind")
        problem = phrase(
            "the output's file {state}, and was kept; the new version is {name}",
            state=state,
            name=beside.name,
        )
        advice = phrase("Merge the two, or pass --force to overwrite")
        self.findings.append(file_finding(path, Code.EDITED, problem, advice))
        return beside

    def _is_free(self, path: PurePosixPath, item: Item) -> bool:
        ours = self.earlier.fingerprints.get(str(path), ())
        return manifest.of_file(self.folder / path) in (None, *ours, *item.fingerprints)

    def _blocker(self, path: PurePosixPath) -> PurePosixPath | None:
        """A file or a link where a folder should be. Writing through a link could go anywhere."""
        for parent in reversed(path.parents[:-1]):
            if not _is_folder(self.folder / parent):
                return parent if os.path.lexists(self.folder / parent) else None
        return None

    def _remove_stale(self, path: PurePosixPath) -> bool:
        """Whether it is a support file that stays, since it was edited."""
        self._at = full = self.folder / path
        if self._blocker(path) or _is_folder(full) or not os.path.lexists(full):
            return False
        if self._is_edited(path) and not (self.force and is_support(path)):
            if is_support(path):
                problem = phrase(
                    "the file was edited, and was kept, but the support package no longer needs it"
                )
                advice = phrase("If its code has moved, make the edit there; then delete this file")
                self.findings.append(file_finding(path, Code.EDITED, problem, advice))
            return is_support(path)
        full.unlink()
        with suppress(OSError):  # at the first that is not empty
            for compiled in full.parent.glob(f"__pycache__/{glob.escape(path.stem)}.*.pyc"):
                compiled.unlink()
            for parent in path.parents[:-1]:
                with suppress(FileNotFoundError):
                    (self.folder / parent / "__pycache__").rmdir()
                (self.folder / parent).rmdir()
        return False

    def _put(self, path: PurePosixPath, item: Item) -> None:
        self._at = full = self.folder / path
        is_current = manifest.of_file(full) in item.fingerprints
        made = full if is_current else self.folder / STAGING / "unfinished"
        if not is_current:
            item.create(made)
        if item.mode_from:
            shutil.copymode(item.mode_from, made)
        if not is_current:
            full.parent.mkdir(parents=True, exist_ok=True)
            os.replace(made, full)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _remove(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
