"""`tomind support`."""

from pathlib import Path
from typing import Annotated

import typer

from ..language import translated
from .speaking import Lang


def support(
    out: Annotated[Path, typer.Argument(help="A folder that `tomind convert` wrote.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Write the whole package, whatever is used.")
    ] = False,
    force: Annotated[bool, typer.Option(help="Overwrite support files that were edited.")] = False,
    maps: Annotated[
        list[Path] | None, typer.Option(help="The folders of tables that `convert` was given.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Bring ms_support in line with what the code in OUT uses, after you have edited it.

    Exits with 1 if the code asks for a name that ms_support does not have.
    """
    from ..project.support.command import update_support

    done = update_support(out, everything, force, tuple(maps or ()))
    typer.echo("\n".join(translated(done.summary(out))))
    raise typer.Exit(1 if done.unknown else 0)
