"""The command line. Each command imports what it needs when it runs, so that help is quick."""

import errno
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import __version__, language
from ..errors import UserError
from ..language import say, translated
from .check_maps import check_maps
from .convert import convert
from .explain import explain
from .speaking import Command, Group, Lang, asked_language, configured_language
from .support import support
from .verify import verify
from .weights import weights

app = typer.Typer(
    help="Convert PyTorch projects to MindSpore, and show where the two differ.",
    cls=Group,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (convert, support, verify, check_maps, explain, weights):
    app.command(cls=Command)(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"tomind {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
    lang: Lang = None,
) -> None:
    pass


class _StandardOutput(io.FileIO):
    """What cannot be printed must not end a run in a traceback, or cost it its reports."""

    problem = ""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            self.problem = error.strerror or str(error)
            return len(data)


def main() -> None:
    gc.set_threshold(200_000)  # imports and tables make many objects, and no garbage
    raw = _StandardOutput(1, "w", closefd=False) if sys.stdout else _StandardOutput(os.devnull, "w")
    if not raw.isatty():  # a console has a class of its own on Windows
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), getattr(sys.stdout, "encoding", None))
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may lack a source's characters
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    chosen = asked_language(sys.argv[1:]) or configured_language(Path())
    language.use(chosen or language.of_locale())
    try:
        app()
    except UserError as error:
        print(f"tomind: {translated(str(error))}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # or Python searches them all for cycles as it exits
        sys.stdout.flush()
        if raw.problem and raw.problem != os.strerror(errno.EPIPE):  # its reader had enough
            problem = say("standard output cannot be written: {cause}", cause=raw.problem)
            print(f"tomind: {problem}", file=sys.stderr)
            sys.exit(2)
