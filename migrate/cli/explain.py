"""`tomind explain`."""

from pathlib import Path
from typing import Annotated

import typer

from .speaking import Lang


def explain(
    name: Annotated[
        str, typer.Argument(help="Such as torch.split, F.gelu, mindspore.ops.Split or TM302.")
    ],
    maps: Annotated[
        list[Path] | None, typer.Option(help="A folder of further tables. Repeatable.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Show how a PyTorch API and MindSpore's differ, or what a code means."""
    from ..config import convert_defaults
    from ..explain.command import run
    from ..rewrite.options import Options

    run(name, Options(maps=tuple(maps or convert_defaults(Path.cwd()).get("maps", ()))))
