"""`tomind convert`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer


class Grad(str, Enum):
    auto = "auto"
    functional = "functional"
    tape = "tape"


def convert(
    src: Annotated[Path, typer.Argument(help="A folder, or one Python file. Never written to.")],
    out: Annotated[Path | None, typer.Option(help="Default: SRC_ms, beside the source.")] = None,
    report: Annotated[
        list[Path] | None, typer.Option(help="Write the findings to FILE.json. Repeatable.")
    ] = None,
    diff: Annotated[bool, typer.Option("--diff", help="Print a diff, and write nothing.")] = False,
    grad: Annotated[Grad, typer.Option(help="How backward() is written.")] = Grad.auto,
    maps: Annotated[
        list[Path] | None, typer.Option(help="A folder of further tables. Repeatable.")
    ] = None,
) -> None:
    """Rewrite a PyTorch project for MindSpore. Exits with 1 if findings are left to review."""
    from ..project.command import run
    from ..rewrite.context import Options

    options = Options(grad=grad.value, maps=tuple(maps or ()))
    raise typer.Exit(run(src, out, report or [], diff, options))
