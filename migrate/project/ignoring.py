"""Which paths `.gitignore` and `--exclude` leave out."""

import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import UserError


@dataclass(frozen=True)
class Patterns:
    """Patterns in the syntax of .gitignore, each set with its folder. The last is the nearest."""

    layers: tuple[tuple[Path, Any], ...] = ()

    def with_lines(self, folder: Path, lines: Iterable[str]) -> "Patterns":
        from pathspec import GitIgnoreSpec

        return Patterns((*self.layers, (folder, GitIgnoreSpec.from_lines(lines))))

    def with_gitignore_of(self, folder: Path) -> "Patterns":
        try:
            text = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape")
        except OSError:
            return self
        try:
            return self.with_lines(folder, text.split("\n"))
        except ValueError:
            return self.with_lines(folder, filter(_is_pattern, text.split("\n")))

    def match(self, path: Path, is_folder: bool) -> bool:
        for folder, spec in reversed(self.layers):
            name = path.relative_to(folder).as_posix() + "/" * is_folder
            if (verdict := spec.check_file(name).include) is not None:
                return bool(verdict)
        return False


def _is_pattern(line: str) -> bool:
    """Git passes over a line that is not."""
    try:
        Patterns().with_lines(Path(), [line])
    except ValueError:
        return False
    return True


def excluded(root: Path, patterns: tuple[str, ...]) -> Patterns:
    if wrong := [pattern for pattern in patterns if not _is_pattern(pattern)]:
        raise UserError(f"--exclude {wrong[0]!r}: not a pattern in the syntax of .gitignore")
    # Shells complete a path as `./data`.
    lines = [pattern[1:] if pattern.startswith("./") else pattern for pattern in patterns]
    return Patterns().with_lines(root, lines) if lines else Patterns()


def ignored_from_above(root: Path) -> Patterns:
    """Those of the folders between `root` and the top of its repository."""
    folders = [root, *root.parents]
    top = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    patterns = Patterns()
    for folder in folders[top:0:-1]:
        patterns = patterns.with_gitignore_of(folder)
    # Someone who asks for an ignored folder wants what is in it.
    return Patterns() if patterns.match(root, True) else patterns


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
