"""`tomind check-maps`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ..choices import Device
from .speaking import Lang


def check_maps(
    glob: Annotated[str, typer.Argument(help="Entries to check, such as 'torch.nn.Conv*'.")] = "*",
    file: Annotated[
        list[str] | None, typer.Option(help="Only this table, such as 'pooling'. Repeatable.")
    ] = None,
    edges: Annotated[bool, typer.Option(help="Also try edge inputs.")] = True,
    sample: Annotated[
        float, typer.Option(min=0, max=100, help="The percentage of the edge inputs to try.")
    ] = 100,
    seed: Annotated[int, typer.Option(help="Which of them --sample takes.")] = 0,
    jit: Annotated[
        bool, typer.Option(help="Compile the samples with ms.jit, in place of the edge inputs.")
    ] = False,
    record: Annotated[
        bool, typer.Option(help="With --jit: write which spellings compile into the tables.")
    ] = False,
    maps: Annotated[
        list[Path] | None,
        typer.Option(help="A folder of further tables. Repeatable. Default: as in pyproject.toml."),
    ] = None,
    device: Annotated[Device, typer.Option(help="Where both frameworks run.")] = Device.cpu,
    torch_device: Annotated[
        Device | None, typer.Option(help="Where PyTorch runs, if not on --device.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Processes.")] = os.cpu_count() or 1,
    lang: Lang = None,
) -> None:
    """Convert the samples of the tables, and compare them in both frameworks."""
    from ..checkmaps.command import run

    devices = (torch_device or device).value, device.value
    chosen = glob, file or [], edges, tuple(maps or ())
    raise typer.Exit(run(*chosen, jobs, devices, sample, seed, jit, record))
