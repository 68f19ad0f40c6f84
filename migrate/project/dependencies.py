"""Swap PyTorch for MindSpore in requirements files, and flag it in other lists of dependencies."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import PurePosixPath

from ..analysis.layout import Layout
from ..findings import Code, Finding, Problem
from ..maps.table import REPLACED_PACKAGES, Table
from ..phrases import phrase
from .results import FileResult, file_finding

MINDSPORE, NUMPY = "mindspore>=2.10,<2.11", "numpy<2"
_ADVICE = phrase("Write {mindspore} and {numpy}", mindspore=MINDSPORE, numpy=NUMPY)
_NUMPY_WHY = phrase("MindSpore 2.10 needs NumPy 1.25 or 1.26")
_USABLE_NUMPY = ("1.25.0", "1.25.1", "1.25.2", "1.26.0", "1.26.1", "1.26.2", "1.26.3", "1.26.4")

_REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*) *(?:\[.*?\])? *((?:[<>=!~]=?=? *[\w.*+!]+[ ,]*)*)")
_PYTORCH_INDEX = re.compile(r"(-i|-f|--(extra-)?index-url|--find-links)\b.*pytorch")
_INSTALL = re.compile(
    r"^[^#]*\b(?:pip3?|conda|mamba|uv|poetry) +(?:-\S+ +)*(?:install|add) ([^#]*)"
)
_QUOTED = re.compile(r"""["']([\w.-]+)(?:\[[\w, -]*\])? *(?:[<>=!~;@][^"']*)?["']""")
# The names of dependencies on one line of each kind of file.
_LISTS = {
    "setup.py": _QUOTED,
    "pyproject.toml": re.compile(rf"^([\w.-]+) *= *[\"'{{]|{_QUOTED.pattern}"),
    "Pipfile": re.compile(r"^\"?([\w.-]+)\"? *="),
    "setup.cfg": re.compile(r"^(?:\s+|install_requires *= *)([\w.-]+)\s*(?:[<>=!~;\[]|$)"),
    **dict.fromkeys(
        ("*env*.y*ml", "conda*.y*ml", "meta.yaml"), re.compile(r"^\s*- +(?:[\w-]+::)?([\w.-]+)")
    ),
}
_IMPORT = re.compile(
    rb"^[ \t]*(?:from +(\w[\w.]*) +import +(\([^)]*|[\w ,*]*)|import +(\w[\w.]*))", re.MULTILINE
)
_METADATA = re.compile(r"^\s*(keywords|name|channels)\s*[=:]")
_SCRIPTS = ("Dockerfile*", "*.dockerfile", "*.sh", "*.bash", "*.slurm", "*.sbatch")


def is_requirements(path: PurePosixPath) -> bool:
    is_named = "requirements" in path.stem.lower() or path.parent.name == "requirements"
    return is_named and path.suffix in (".txt", ".in")


def is_shell_script(path: PurePosixPath) -> bool:
    return any(fnmatch(path.name, name) for name in _SCRIPTS)


def lists_dependencies(path: PurePosixPath) -> bool:
    return is_requirements(path) or any(fnmatch(path.name, name) for name in (*_LISTS, *_SCRIPTS))


def convert_list(path: PurePosixPath, source: bytes, table: Table) -> FileResult:
    text, encoding, errors = decoded(source)
    result = FileResult(path, source, source, is_code=False)
    if is_requirements(path):
        lines = text.splitlines(keepends=True)
        # With hashes, pip would refuse any line that has none.
        is_locked = "--hash=" in text
        names = _named(text)
        flagged = [(number, name) for number, name in names if is_locked or not _is_torch(name)]
        result.findings = _findings(path, flagged, table)
        if not is_locked and any(_is_torch(name) for _, name in names):
            result.output = _swapped(result, lines).encode(encoding, errors)
    elif is_shell_script(path):
        result.findings = install_findings(path, text, table)
    else:
        result.findings = _findings(path, _listed(path, text), table)
    return result


def add_requirements(result: FileResult, packages: list[str]) -> None:
    """To a list in which MindSpore has taken PyTorch's place, or to the advice that says so."""
    if is_requirements(result.path):
        result.output = requiring(result.output, packages)
    advice = _ADVICE
    if packages:
        advice = phrase(
            "{advice}, with {packages} for ms_support", advice=advice, packages=", ".join(packages)
        )
    result.findings = [
        replace(finding, advice=advice) if finding.advice == _ADVICE else finding
        for finding in result.findings
    ]


def requiring(data: bytes, packages: list[str]) -> bytes:
    """A requirements file that names MindSpore, with those of the packages that it lacks."""
    text, *codec = decoded(data)
    listed = {_plain(name) for _, name in _named(text)}
    missing = [name for name in packages if _plain(name) not in listed]
    if not missing or "mindspore" not in listed or "--hash=" in text:
        return data
    return _with_lines(text, missing).encode(*codec)


def can_be_edited(result: FileResult) -> bool:
    return is_requirements(result.path) and "--hash=" not in decoded(result.output)[0]


def replace_requirements(
    result: FileResult, is_gone: Callable[[str], bool], needs: list[str]
) -> list[tuple[int, str]]:
    """Turns those that are gone into comments, and returns their lines in the source."""
    gone = [(n, name) for n, name in _named(decoded(result.source)[0]) if is_gone(name)]
    text, *codec = decoded(result.output)
    names = dict(_named(text))
    if gone or "mindspore" in names.values():
        lines = enumerate(text.splitlines(keepends=True), 1)
        text = "".join(f"# {line}" if is_gone(names.get(n, "")) else line for n, line in lines)
        listed = set(map(_plain, names.values()))
        missing = [need for need in needs if _plain(_named(need)[0][1]) not in listed]
        result.output = _with_lines(text, missing).encode(*codec)
    return [(number, name) for number, name in gone if not _is_torch(name)]


def decoded(data: bytes) -> tuple[str, str, str]:
    """The text, and the arguments that encode it again."""
    encoding = json.detect_encoding(data)  # PowerShell's `pip freeze >` writes UTF-16
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return data.decode(encoding, errors), encoding, errors


def _named(text: str) -> list[tuple[int, str]]:
    """The number and the package of each line that requires one."""
    lines = enumerate(text.splitlines(), 1)
    return [(n, found[1]) for n, line in lines if (found := _REQUIREMENT.match(line.strip()))]


def _plain(name: str) -> str:
    return name.lower().replace("_", "-").removesuffix("-simd")


def _with_lines(text: str, lines: list[str]) -> str:
    ending = "\r\n" if "\r\n" in text else "\n"
    text += ending if lines and not text.endswith("\n") else ""
    return text + "".join(f"{line}{ending}" for line in lines)


def _listed(path: PurePosixPath, text: str) -> Iterator[tuple[int, str]]:
    pattern = next(pattern for name, pattern in _LISTS.items() if fnmatch(path.name, name))
    metadata_depth = None
    for number, line in enumerate(text.split("\n"), 1):
        depth = len(line) - len(line.lstrip(" \t-"))
        if _METADATA.match(line):
            metadata_depth = depth
        elif metadata_depth is None or depth <= metadata_depth:
            metadata_depth = None
            for found in pattern.finditer(line.partition("#")[0].rstrip()):
                yield number, found[found.lastindex or 0]


def _swapped(result: FileResult, lines: list[str]) -> str:
    ending = "\r\n" if lines[0].endswith("\r\n") else "\n"
    listed = {found[1].lower() for line in lines if (found := _REQUIREMENT.match(line.strip()))}
    missing = [
        new for name, new in (("mindspore", MINDSPORE), ("numpy", NUMPY)) if name not in listed
    ]
    output: list[str] = []
    for number, line in enumerate(lines, 1):
        found = _REQUIREMENT.match(line.strip())
        new, api, message = [line], "", ""
        if _PYTORCH_INDEX.match(line):
            new, api, message = [f"# {line}"], "torch", phrase("PyTorch's index has no MindSpore")
        elif found and _is_torch(found[1]):
            new = [f"{requirement}{ending}" for requirement in missing]
            new += [f"# {line}"] if "#" in line else []
            api, message = (
                found[1],
                phrase("{mindspore} and {numpy} take its place", mindspore=MINDSPORE, numpy=NUMPY),
            )
            missing = []
        elif found and found[1].lower() == "numpy" and (pin := _numpy_pin(found[2].strip())):
            new, api, message = [line.replace(found[0].rstrip(), pin, 1)], "numpy", _NUMPY_WHY
        result.line_map[number] = len(output) + 1
        if message:
            finding = file_finding(result.path, Code.REQUIREMENT, message, line=number, api=api)
            result.findings.append(finding)
        output += new
    result.findings = sorted(
        replace(finding, out_line=min(result.line_map[finding.line], max(len(output), 1)))
        for finding in result.findings
    )
    return "".join(output)


def _numpy_pin(versions: str) -> str | None:
    """None if the user's own will do."""
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        allowed = SpecifierSet(versions)
    except InvalidSpecifier:
        return NUMPY
    if not any(version in allowed for version in _USABLE_NUMPY):
        return NUMPY
    if "2.0.0" not in allowed and "2.0.2" not in allowed:
        return None
    return f"numpy{versions},<2" if versions else NUMPY


def install_findings(path: PurePosixPath, text: str, table: Table) -> list[Finding]:
    """For commands such as `pip install torch`."""
    names = (
        (number, name)
        for number, line in enumerate(text.split("\n"), 1)
        if (command := _INSTALL.match(line))
        for name in re.findall(r"(?<!-c )(?<![^\s\"'])[A-Za-z][\w.-]*", command[1])
    )
    return _findings(path, names, table)


def library_findings(
    path: PurePosixPath, source: bytes, layout: Layout, table: Table
) -> list[Finding]:
    """For a file that is not rewritten, and imports a package that is built on PyTorch."""
    findings = []
    for found in _IMPORT.finditer(source):
        module = (found[1] or found[3]).decode()
        members = (f"{module}.{name.decode()}" for name in re.findall(rb"\w+", found[2] or b""))
        problems = (table.library_problem(name, layout.left_out) for name in (module, *members))
        problem = next(filter(None, problems), None)
        if problem and layout.locate(path, 0, module) is None:
            line = source.count(b"\n", 0, found.start()) + 1
            findings.append(_library_finding(path, line, *problem))
    return findings


def _library_finding(path: PurePosixPath, line: int, api: str, problem: Problem) -> Finding:
    return file_finding(path, Code.LIBRARY, *problem, line, api=api)


def _findings(path: PurePosixPath, names: Iterable[tuple[int, str]], table: Table) -> list[Finding]:
    findings = []
    for line, name in dict.fromkeys(names):
        if _is_torch(name):
            message = phrase("the converted code needs MindSpore in its place")
            findings.append(file_finding(path, Code.DEPENDENCY, message, _ADVICE, line, api=name))
        elif problem := table.library_problem(name.lower().replace("-", "_")):
            findings.append(_library_finding(path, line, name, problem[1]))
    return findings


def _is_torch(name: str) -> bool:
    return name.lower() in (*REPLACED_PACKAGES, "pytorch")
