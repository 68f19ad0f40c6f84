"""Parse a source, or say plainly why it is not Python 3; and check that its output compiles."""

import ast
import importlib.util
import re
import sys
from pathlib import PurePosixPath

import libcst as cst

from ..analysis.binder import bind
from ..analysis.scopes import SourceFile
from ..findings import Code
from ..phrases import phrase
from . import limits
from .results import Unconvertible, internal_error

PARSE_ERRORS = (cst.ParserSyntaxError, cst.CSTValidationError, SyntaxError, ValueError)
_MERGE_MARKER = re.compile(rb"^(<{7}|>{7})( |\r?$)", re.MULTILINE)
_PYTHON_2 = re.compile("Missing parentheses in call|multiple exception types|leading zeros")
_FIX = phrase("Fix the file and convert again")


def check_text(source: bytes) -> None:
    """That it decodes, and is within the limits."""
    limits.check_size(source)
    try:
        text = importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError, LookupError) as error:
        line = source.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = phrase("Save it as UTF-8, or name its encoding on the first line: `# coding: gbk`")
        problem = phrase("the file cannot be decoded: {error}", error=error)
        raise Unconvertible(Code.UNREADABLE, problem, advice, line) from error
    limits.check_depth(text)


def parse(path: PurePosixPath, source: bytes) -> SourceFile:
    try:
        return bind(path, source)
    except PARSE_ERRORS as error:
        # Python's own message is plainer than libcst's, and its line is more often right.
        if own := compile_error(source):
            raise _unreadable(own, source) from error
        cause = getattr(error, "message", str(error)).splitlines()[0]
        problem = phrase("the file is valid Python that libcst cannot parse: {cause}", cause=cause)
        line = getattr(error, "raw_line", 1)
        raise Unconvertible(Code.UNREADABLE, problem, _FIX, line) from error


def compile_error(source: bytes) -> SyntaxError | None:
    try:
        # Notebooks may await anywhere.
        compile(source, "<source>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or phrase("it is too deeply nested for Python"))
    return None


def check_output(file: SourceFile, source: bytes, output: bytes) -> None:
    if not (error := compile_error(output)):
        return
    if not (own := compile_error(source)):
        raise internal_error(phrase("its output would not compile: {cause}", cause=error.msg))
    # libcst reads newer syntax than this Python may, and also lets some Python 2 pass.
    if not (_may_be_newer(file) or file.path.suffix == ".ipynb"):
        raise _unreadable(own, source)
    try:
        cst.parse_module(output)
    except PARSE_ERRORS as failure:
        raise internal_error(phrase("its output would not parse")) from failure


def _may_be_newer(file: SourceFile) -> bool:
    nodes = file.nodes
    definitions: list[cst.FunctionDef | cst.ClassDef] = [
        *nodes[cst.FunctionDef],
        *nodes[cst.ClassDef],
    ]
    is_generic = nodes[cst.TypeAlias] or any(node.type_parameters for node in definitions)
    unpacks = any(node.star for node in nodes[cst.Index]) or any(
        type(node.annotation) is cst.StarredElement for node in nodes[cst.Annotation]
    )
    features = {
        (3, 11): nodes[cst.TryStar] or unpacks,
        (3, 12): nodes[cst.FormattedString],
        (3, 13): is_generic,
        (3, 14): nodes[cst.TemplatedString],
    }
    return any(used and sys.version_info < version for version, used in features.items())


def _unreadable(error: SyntaxError, source: bytes) -> Unconvertible:
    if marker := _MERGE_MARKER.search(source):
        line = source.count(b"\n", 0, marker.start()) + 1
        advice = phrase("Finish the merge and convert again")
        return Unconvertible(
            Code.UNREADABLE, phrase("the file holds a merge conflict marker"), advice, line
        )
    position = max(error.lineno or 1, 1), max(error.offset or 1, 1)
    if _PYTHON_2.match(error.msg):
        problem, advice = (
            phrase("the code is Python 2: {cause}", cause=error.msg),
            phrase("Port it to Python 3 and convert again"),
        )
        return Unconvertible(Code.UNREADABLE, problem, advice, *position)
    return Unconvertible(Code.UNREADABLE, error.msg, _FIX, *position)
