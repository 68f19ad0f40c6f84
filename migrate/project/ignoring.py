"""Which paths `.gitignore` and `--exclude` leave out."""

import os
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..phrases import phrase

_END = "\x01"
_TRAILING_SPACE = re.compile(r"(?<!\\) +$")


class Patterns:
    """Those of `--exclude`. Each also matches whatever lies below a match."""

    def __init__(self, root: Path, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._root, self._spec = root, GitIgnoreSpec.from_lines(lines)

    def match(self, path: Path, is_folder: bool) -> bool:
        return self._spec.match_file(path.relative_to(self._root).as_posix() + "/" * is_folder)


@dataclass(frozen=True)
class Ignores:
    """As git walks a tree: a pattern decides for what it names, not for what is below that."""

    rules: tuple[tuple[Path, Any, bool], ...] = ()  # a folder, a pattern, whether only for folders

    def with_file(self, folder: Path, name: str = ".gitignore") -> "Ignores":
        from pathspec import GitIgnoreSpec

        try:
            lines = (folder / name).read_text("utf-8-sig", "surrogateescape").split("\n")
        except OSError:
            return self
        rules = []
        for line in (_TRAILING_SPACE.sub("", line) for line in lines if not line.startswith("#")):
            if line.strip("!/"):
                with suppress(ValueError):  # git passes over a line that is no pattern
                    spec = GitIgnoreSpec.from_lines([_for_whole_path(line)])
                    rules.append((folder, spec, line.endswith("/")))
        return Ignores((*self.rules, *rules))

    def match(self, path: Path, is_folder: bool) -> bool:
        for folder, spec, is_for_folders in reversed(self.rules):
            if is_folder or not is_for_folders:
                name = f"{path.relative_to(folder).as_posix()}/{_END}"
                if (verdict := spec.check_file(name).include) is not None:
                    return bool(verdict)
        return False


def _for_whole_path(line: str) -> str:
    """pathspec also matches whatever lies below a match. Nothing lies below `_END`."""
    negation, pattern = "!" * line.startswith("!"), line.removeprefix("!").removesuffix("/")
    anchored = pattern if "/" in pattern else f"**/{pattern}"
    return f"{negation}{anchored}{'/*' * anchored.endswith('/**')}/{_END}"


def _is_pattern(line: str) -> bool:
    try:
        Patterns(Path(), [line])
    except ValueError:
        return False
    return True


def excluded(root: Path, patterns: tuple[str, ...]) -> Patterns:
    if wrong := [pattern for pattern in patterns if not _is_pattern(pattern)]:
        raise UserError(
            phrase(
                "--exclude {wrong}: not a pattern in the syntax of .gitignore", wrong=repr(wrong[0])
            )
        )
    # Shells complete a path as `./data`.
    lines = [pattern[1:] if pattern.startswith("./") else pattern for pattern in patterns]
    return Patterns(root, lines)


def ignored_from_above(root: Path) -> Ignores:
    """Those of the repository, and of the folders between its top and `root`."""
    folders = [root, *root.parents]
    top = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    ignores = Ignores().with_file(folders[top], ".git/info/exclude")
    for index in range(top, 0, -1):
        ignores = ignores.with_file(folders[index])
        if ignores.match(folders[index - 1], True):
            return Ignores()  # someone who asks for an ignored folder wants what is in it
    return ignores


def tracked_paths(root: Path) -> set[Path]:
    """The files that git tracks in spite of .gitignore, and their folders."""
    # A repository's own configuration could name a program as its monitor.
    command = "git -c core.fsmonitor=false ls-files -z --cached --ignored --exclude-standard"
    try:
        listed = subprocess.run(command.split(), cwd=root, capture_output=True).stdout
    except OSError:
        return set()
    files = [root / os.fsdecode(name) for name in listed.split(b"\0") if name]
    return {path for file in files for path in (file, *file.parents)}
