"""Find the files of a project, and decide which are converted, copied, linked or left out."""

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..analysis.layout import is_dependency
from ..errors import UserError
from ..findings import Code, Finding
from ..phrases import phrase
from . import ignoring
from .dependencies import lists_dependencies
from .ignoring import Ignores
from .manifest import CODE_SUFFIXES, LARGE_FILE, MANIFEST, STAGING
from .results import file_finding
from .support import finders

# A folder with no code in it is data past either of these.
LARGE_FOLDER, MANY_FILES = 100 * 2**20, 2_000

_SKIPPED = frozenset(
    f"""
    .git .hg .svn __pycache__ .mypy_cache .pytest_cache .ruff_cache .hypothesis .cache .tox .nox
    .eggs .ipynb_checkpoints node_modules __MACOSX {MANIFEST} {STAGING}
    """.split()
)
# What marks a virtual environment, a cache, or an earlier output of ours.
_SKIPPED_IF_HOLDING = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", MANIFEST)
_SHEBANG = re.compile(rb"#!.*\bpython[\d.]*\s")
_IMPORT = re.compile(rb"^[ \t]*(?:from|import) (.*)", re.MULTILINE)
_SHARED = phrase("the output shares it with the source, so writing into it changes both")


@dataclass
class SourceTree:
    root: Path
    is_folder: bool = True
    sources: dict[PurePosixPath, bytes] = field(default_factory=dict)  # scripts and notebooks
    lists: dict[PurePosixPath, bytes] = field(default_factory=dict)  # of dependencies
    others: dict[PurePosixPath, int] = field(default_factory=dict)  # to copy, with their sizes
    large: list[PurePosixPath] = field(default_factory=list)  # files to link
    links: dict[PurePosixPath, str] = field(default_factory=dict)  # with their targets
    folders: list[PurePosixPath] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def add(self, other: "SourceTree") -> None:
        self.sources |= other.sources
        self.lists |= other.lists
        self.others |= other.others
        self.large += other.large
        self.links |= other.links
        self.folders += other.folders
        self.findings += other.findings


def read_tree(src: Path, exclude: tuple[str, ...] = (), gitignore: bool = True) -> SourceTree:
    try:
        tree = _Walk(src, exclude, gitignore).tree() if src.is_dir() else _single_file(src)
    except FileNotFoundError as error:
        raise UserError(phrase("{src}: no such file or folder", src=src)) from error
    except OSError as error:
        raise UserError(
            phrase("{src}: cannot be read: {cause}", src=src, cause=error.strerror)
        ) from error
    if not tree.sources:
        hint = phrase("; see --exclude and --no-gitignore") if exclude or tree.findings else ""
        raise UserError(phrase("{src}: holds no Python file{hint}", src=src, hint=hint))
    return tree


def _single_file(src: Path) -> SourceTree:
    src.stat()
    if not (src.is_file() and is_code(src)):
        raise UserError(phrase("{src}: not a Python file or a notebook", src=src))
    return SourceTree(src.parent, False, {PurePosixPath(src.name): src.read_bytes()})


def is_code(file: Path) -> bool:
    if file.suffix:
        # macOS leaves a `._name` beside each file that it copies to another system.
        return file.suffix in CODE_SUFFIXES and not file.name.startswith("._")
    with file.open("rb") as opened:
        return bool(_SHEBANG.match(opened.readline(200)))


class _Walk:
    def __init__(self, src: Path, exclude: tuple[str, ...], gitignore: bool) -> None:
        self.src, self.root, self.gitignore = src, src.resolve(), gitignore
        self.excluded = ignoring.excluded(self.root, exclude)
        # Each folder that is walked, by its real path, and its place in the tree.
        self.entered = {self.root: self.root}
        self.left_out: list[Path] = []  # by .gitignore

    def tree(self) -> SourceTree:
        ignored = ignoring.ignored_from_above(self.root) if self.gitignore else Ignores()
        tree = self._folder(self.root, ignored, False)
        lines = (line for text in tree.sources.values() for line in _IMPORT.findall(text))
        imported = set(re.findall(rb"\w+", b" ".join(lines))) if self.left_out else set()
        for full in self.left_out:
            code, problem = Code.IGNORED, phrase("the path is in .gitignore, and was left out")
            if os.fsencode(full.stem) in imported and (
                full.suffix == ".py" or any(full.glob("*.py"))
            ):
                code, problem = (
                    Code.NOT_COPIED,
                    phrase("{problem}, although the project imports it", problem=problem),
                )
            advice = phrase("If the output needs it, convert with --no-gitignore")
            tree.findings.append(file_finding(self._relative(full), code, problem, advice))
        return tree

    @cached_property
    def tracked(self) -> set[Path]:
        return ignoring.tracked_paths(self.root)

    def _folder(self, folder: Path, ignored: Ignores, is_ignored: bool) -> SourceTree:
        tree = SourceTree(self.src, folders=[self._relative(folder)])
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        ignored = ignored.with_file(folder) if self.gitignore else ignored
        for entry in entries:
            full = folder / entry.name
            path = self._relative(full)
            try:
                is_folder = entry.is_dir(follow_symlinks=False)
                if is_skipped(full, is_folder) or self.excluded.match(full, os.path.isdir(full)):
                    continue
                matches = is_ignored or ignored.match(full, is_folder)
                if matches and full not in self.tracked:
                    self.left_out.append(full)
                elif is_folder or (entry.is_symlink() and self._enters(full)):
                    tree.add(self._as_data(self._folder(full, ignored, matches), full))
                elif entry.is_symlink() and not (os.path.isfile(full) and is_code(full)):
                    tree.links[path] = self._target_of(full)
                elif entry.is_file():
                    self._add_file(tree, full, path)
                else:
                    raise OSError(0, phrase("it is a pipe, a socket or a device"))
            except OSError as error:
                problem = phrase("the path cannot be read: {cause}", cause=error.strerror)
                tree.findings.append(file_finding(path, Code.NOT_COPIED, problem))
        return tree

    def _relative(self, full: Path) -> PurePosixPath:
        return PurePosixPath(*full.parts[len(self.root.parts) :])

    def _add_file(self, tree: SourceTree, full: Path, path: PurePosixPath) -> None:
        if not os.access(full, os.R_OK):
            raise PermissionError(0, phrase("permission denied"))
        size = full.stat().st_size
        if is_code(full) and not finders.is_generated(self.root, path):
            tree.sources[path] = full.read_bytes()
        elif size > LARGE_FILE:
            tree.large.append(path)
            problem = phrase(
                "the file has {size:,.0f} MB and was linked; {shared}",
                size=size / 2**20,
                shared=_SHARED,
            )
            tree.findings.append(file_finding(path, Code.LINKED, problem))
        elif lists_dependencies(path) and not is_dependency(path):
            tree.lists[path] = full.read_bytes()
        else:
            tree.others[path] = size

    def _as_data(self, tree: SourceTree, folder: Path) -> SourceTree:
        path, count, size = self._relative(folder), len(tree.others), sum(tree.others.values())
        if tree.sources or tree.lists or (count <= MANY_FILES and size <= LARGE_FOLDER):
            return tree
        if count > MANY_FILES:
            tree = SourceTree(self.src, links={path: str(folder)})
        else:
            tree.large += tree.others
            tree.others = {}
        problem = phrase(
            "the folder has {count:,} files of {size:,.0f} MB and was linked; {shared}",
            count=count,
            size=size / 2**20,
            shared=_SHARED,
        )
        tree.findings.append(file_finding(path, Code.LINKED, problem))
        return tree

    def _enters(self, link: Path) -> bool:
        """Code that is kept outside the tree is converted too, once."""
        target = Path(os.path.realpath(link))
        is_new = not any(
            target.is_relative_to(known) or known.is_relative_to(target) for known in self.entered
        )
        if is_new and os.path.isdir(target) and any(target.glob("*.py")):
            self.entered[target] = link
            return not is_skipped(target, True)
        return False

    def _target_of(self, link: Path) -> str:
        """A link within the tree stays within the output, and any other keeps its target."""
        target = Path(os.path.realpath(link))
        for real, place in self.entered.items():
            if target.is_relative_to(real):
                twin = place / target.relative_to(real)
                return os.path.relpath(twin, link.parent)
        return str(target)


def is_skipped(full: Path, is_folder: bool) -> bool:
    if full.name in _SKIPPED:
        return True
    return is_folder and (
        full.suffix == ".egg-info" or any(os.path.exists(full / n) for n in _SKIPPED_IF_HOLDING)
    )
