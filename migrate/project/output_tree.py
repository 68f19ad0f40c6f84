"""Write the converted project: each file whole or not at all, and never over a user's edit."""

import itertools
import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import UserError
from ..report.findings import Code, Finding
from . import manifest
from .manifest import MANIFEST, STAGING, Manifest
from .results import FileResult, file_finding
from .source_tree import SourceTree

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
            f"{folder}: the output would overlap the source {src}; choose another --out"
        )
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UserError(f"{folder}: --out must be a folder")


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
    return items | {path: _file(data) for path, data in generated.items()}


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
    def __init__(self, folder: Path, source_name: str, force: bool) -> None:
        self.folder, self.source_name, self.force = folder, source_name, force
        self.earlier = manifest.read_manifest(folder, force)
        self.findings: list[Finding] = []
        self._at = folder  # what is being written, for an error's message

    @property
    def support_of_others(self) -> set[str]:
        """What other sources that were converted into this folder use of ms_support."""
        others = (names for name, names in self.earlier.support.items() if name != self.source_name)
        return {name for names in others for name in names}

    def write(
        self, items: dict[PurePosixPath, Item], folders: list[PurePosixPath], support: set[str]
    ) -> None:
        staging = self.folder / STAGING
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            _remove(staging)
            staging.mkdir()
            self._write(items, support)
            for path in folders:
                if not (self._blocker(path) or os.path.lexists(self.folder / path)):
                    (self.folder / path).mkdir(parents=True)
        except OSError as error:
            raise UserError(f"{self._at}: cannot be written: {error.strerror or error}") from error
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def _write(self, items: dict[PurePosixPath, Item], support: set[str]) -> None:
        earlier = self.earlier
        shared = {
            p for name, paths in earlier.paths.items() if name != self.source_name for p in paths
        }
        for name in earlier.fingerprints.keys() - shared - set(map(str, items)):
            self._remove_stale(PurePosixPath(name))
        placed = {place: item for path, item in items.items() if (place := self._place(path, item))}
        named = {*map(str, items), *map(str, placed)}
        final = Manifest(
            {name: known for name, known in earlier.fingerprints.items() if name in shared | named},
            earlier.paths | {self.source_name: sorted(named)},
            earlier.support | {self.source_name: sorted(support)},
        )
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
                problem = f"it was not written, since {blocker} in the output is not a folder"
                advice = "Move that away, or pass --force"
                self.findings.append(file_finding(path, Code.NOT_COPIED, problem, advice))
                return None
            (self.folder / blocker).unlink()
        if self._is_free(path, item) or (self.force and not _is_folder(self.folder / path)):
            return path
        names = (f"{path.name}{NEW_SUFFIX}{n if n > 1 else ''}" for n in itertools.count(1))
        beside = next(p for p in map(path.with_name, names) if self._is_free(p, item))
        state = (
            "was edited" if str(path) in self.earlier.fingerprints else "was not written by tomind"
        )
        problem = f"the output's file {state}, and was kept; the new version is {beside.name}"
        advice = "Merge the two, or pass --force to overwrite"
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

    def _remove_stale(self, path: PurePosixPath) -> None:
        self._at = full = self.folder / path
        if self._blocker(path) or _is_folder(full):
            return
        if manifest.of_file(full) in self.earlier.fingerprints[str(path)]:
            full.unlink()
            with suppress(OSError):  # at the first that is not empty
                for parent in path.parents[:-1]:
                    (self.folder / parent).rmdir()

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
