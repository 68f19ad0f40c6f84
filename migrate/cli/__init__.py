"""The command line. Each command imports what it needs when it runs, so that help is quick."""

import errno
import gc
import io
import os
import sys
from typing import Annotated, Any

import typer

from .. import __version__
from ..errors import UserError
from .check_maps import check_maps
from .convert import convert
from .explain import explain
from .support import support
from .verify import verify
from .weights import weights

app = typer.Typer(
    help="Convert PyTorch projects to MindSpore, and show where the two differ.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(convert)
app.command()(support)
app.command()(verify)
app.command()(check_maps)
app.command()(explain)
app.command()(weights)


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
    try:
        app()
    except UserError as error:
        print(f"tomind: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # or Python searches them all for cycles as it exits
        sys.stdout.flush()
        if raw.problem and raw.problem != os.strerror(errno.EPIPE):  # its reader had enough
            print(f"tomind: standard output cannot be written: {raw.problem}", file=sys.stderr)
            sys.exit(2)
