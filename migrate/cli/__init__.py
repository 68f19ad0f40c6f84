"""The command line. Each command imports what it needs when it runs, so that help is quick."""

import sys

import typer

from ..errors import UserError
from .check_maps import check_maps
from .convert import convert
from .weights import weights

app = typer.Typer(
    help="Convert PyTorch projects to MindSpore, and show where the two differ.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(convert)
app.command()(check_maps)
app.command()(weights)


def main() -> None:
    try:
        app()
    except UserError as error:
        print(f"tomind: {error}", file=sys.stderr)
        sys.exit(2)
