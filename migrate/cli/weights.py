"""`tomind weights`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import UserError
from ..language import translated
from ..phrases import phrase
from .speaking import Lang


def weights(
    source: Annotated[
        Path,
        typer.Argument(
            help="A file of torch.save or safetensors; of shards, their index or folder."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(help="FILE.ckpt or FILE.safetensors. Default: SOURCE as .ckpt.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(help="Which state dict, if the file has several: 'nets.ema'.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            help="A model converted with --style native, 'out/model.py:Net(3, 8)'. It is built, "
            "and the file gets its names for the weights, such as gamma."
        ),
    ] = None,
    lang: Lang = None,
) -> None:
    """Write the weights of a PyTorch checkpoint as a file that MindSpore reads."""
    try:
        from ..weights import convert_weights
    except ModuleNotFoundError as error:
        raise UserError(
            phrase("`weights` needs {name}; pip install 'numpy<2'", name=error.name)
        ) from error

    typer.echo(translated(convert_weights(source, out, key, model).summary()))
