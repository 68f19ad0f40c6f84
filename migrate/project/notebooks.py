"""A notebook converts as one script, so that names carry across its cells."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import libcst as cst

from ..findings import Code, Finding
from ..maps.table import Table
from ..phrases import phrase
from . import validity
from .dependencies import install_findings
from .magics import Magics
from .results import FileResult, Unconvertible, file_finding, internal_error

_HEADING = "# %% cell {} of the notebook\n"
_HEADINGS = re.compile("^" + _HEADING.format(r"(\d+)"), re.MULTILINE)


class Notebook:
    def __init__(self, path: PurePosixPath, saved: bytes) -> None:
        self.path, self.saved = path, saved
        self.document = _read(saved)
        self.magics = Magics()
        self.findings: list[Finding] = []
        self.headings: dict[int, int] = {}  # the script's line for each cell; both count from 1
        self.masked: dict[int, str] = {}
        line = 1
        for number, cell in enumerate(self.document.cells if _is_python(self.document) else (), 1):
            if cell.cell_type == "code":
                self.headings[number] = line
                self.masked[number] = self._masked(_lines_of(cell.source), line)
                line += 1 + self.masked[number].count("\n")
        text = "".join(_HEADING.format(number) + code for number, code in self.masked.items())
        self.script = text.encode()

    def _masked(self, code: str, heading: int) -> str:
        """Valid Python, line for line. A cell that is not costs only itself."""
        masked = self.magics.mask(code)
        try:
            source = masked.encode(errors="surrogatepass")
            validity.check_text(b"\n\n" + source)  # a coding line means nothing in a cell
            if validity.compile_error(source):
                validity.parse(self.path, source)
        except Unconvertible as reason:
            code_, problem, advice, line, column = reason.args
            line = heading + min(line, masked.count("\n"))
            problem = phrase("this cell was left as it is: {problem}", problem=problem)
            self.findings.append(file_finding(self.path, code_, problem, advice, line, column))
            return self.magics.mask_all(code)
        if "torch" in code and "torch" not in masked and code.startswith(("%%writefile", "%%file")):
            problem = phrase("this cell writes a file that uses PyTorch, and was left as it is")
            advice = phrase("Keep the file beside the notebook, and convert again")
            self.findings.append(file_finding(self.path, Code.UNSURE, problem, advice, heading + 1))
        return masked

    def result(self, converted: FileResult, table: Table) -> FileResult:
        """The result for `script`, with the magics back in it and the notebook's new bytes."""
        _, *parts = _HEADINGS.split(converted.output.decode())
        cells = dict(zip(map(int, parts[::2]), parts[1::2]))
        if list(cells) != list(self.masked) or any(map(self._is_cut, cells, cells.values())):
            converted = internal_error(phrase("code would move between cells")).result(
                self.path, self.script
            )
            cells = self.masked
        changed = {number: code for number, code in cells.items() if code != self.masked[number]}
        source, output = (
            self.magics.unmask(script.decode()) for script in (self.script, converted.output)
        )
        findings = [*self.findings, *install_findings(self.path, source, table)]
        findings = [_placed(finding, converted.line_map) for finding in findings]
        return replace(
            converted,
            source=source.encode(errors="replace"),
            output=output.encode(errors="replace"),
            findings=sorted(converted.findings + findings),
            saved=(self.saved, self._written(changed) if changed else self.saved),
            cells=self.headings,
        )

    def _is_cut(self, number: int, code: str) -> bool:
        if code == self.masked[number] or not validity.compile_error(code.encode()):
            return False
        try:
            cst.parse_module(code)
        except validity.PARSE_ERRORS:
            return True
        return False

    def _written(self, changed: dict[int, str]) -> bytes:
        import nbformat

        for number, code in changed.items():
            cell = self.document.cells[number - 1]
            code = self.magics.unmask(code)
            code = code if cell.source.endswith("\n") else code.removesuffix("\n")
            cell.source = code.replace("\n", "\r\n") if "\r\n" in cell.source else code
        text = nbformat.v4.writes(self.document) + "\n"
        # A lone surrogate in an output goes back to the escape that JSON had for it.
        data = text.encode(errors="backslashreplace")
        return data.replace(b"\n", b"\r\n") if b"\r\n" in self.saved else data


def _read(saved: bytes) -> Any:
    import nbformat  # slow, and most projects have no notebook

    try:
        # Not `nbformat.reads`, which gives random ids to cells that have none.
        document = nbformat.reader.reads(saved)
        if document.nbformat < 4:
            document = nbformat.convert(document, 4)
            for number, cell in enumerate(document.cells, 1):
                cell.id = f"cell-{number}"
        odd = {cell.cell_type for cell in document.cells} - {"code", "markdown", "raw"}
        if odd and document.nbformat_minor <= nbformat.current_nbformat_minor:  # else it may be new
            raise ValueError(phrase("a cell has the unknown type {repr}", repr=min(map(repr, odd))))
        if not all(cell.cell_type != "code" or type(cell.source) is str for cell in document.cells):
            raise ValueError(phrase("the source of a cell is not text"))
        _is_python(document)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        cause = error.__cause__ or error
        problem = phrase(
            "the file is not a valid notebook: {cause}", cause=str(cause).splitlines()[0]
        )
        advice = phrase("Open it in Jupyter, save it and convert again")
        line = getattr(cause, "lineno", 1)
        raise Unconvertible(Code.UNREADABLE, problem, advice, line) from error
    return document


def _is_python(document: Any) -> bool:
    metadata = document.metadata
    language = metadata.get("kernelspec", {}).get("language")
    return "python" in (language or metadata.get("language_info", {}).get("name", "python")).lower()


def _lines_of(code: str) -> str:
    code = code.replace("\r\n", "\n").replace("\r", "\n")
    return code if code.endswith("\n") or not code else code + "\n"


def _placed(finding: Finding, line_map: dict[int, int]) -> Finding:
    above = max((line for line in line_map if line <= finding.line), default=None)
    shift = line_map[above] - above if above else 0
    return replace(finding, out_line=finding.line + shift)
