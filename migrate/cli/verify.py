"""`tomind verify`. An option that is not given takes its default from `verify.check.Check`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..choices import Device, Style
from .speaking import Lang


def verify(
    context: typer.Context,
    target: Annotated[
        str | None,
        typer.Argument(
            help="A script, train.py, or a model, 'model.py:Net(3, 8)'. "
            "Default: the checks in pyproject.toml."
        ),
    ] = None,
    args: Annotated[list[str] | None, typer.Argument(help="After --, the script's own.")] = None,
    port: Annotated[
        str | None, Option(help="The MindSpore script or model. Default: a fresh conversion.")
    ] = None,
    style: Annotated[
        Style | None, Option(help="That of the conversion. Default: as for `convert`.")
    ] = None,
    with_: Annotated[
        list[str] | None,
        Option("--with", help="A dependency to convert too. Default: as for `convert`."),
    ] = None,
    inputs: Annotated[
        list[str] | None,
        Option(
            "--input",
            help="An argument of the model: 'f32(2,3)', 'i64(2,5, high=10)', 'mask=mask(2,5)', "
            "x.npy or 'data.py:batch()'. Repeatable.",
        ),
    ] = None,
    weights: Annotated[str | None, Option(help="A PyTorch checkpoint for the model.")] = None,
    rename: Annotated[
        list[str] | None, Option(help="PORT=TORCH, for a layer with another name. Repeatable.")
    ] = None,
    jit: Annotated[bool, Option("--jit", help="Also run the MindSpore model compiled.")] = False,
    eval_only: Annotated[
        bool, Option("--eval-only", help="Leave out training mode and gradients.")
    ] = False,
    steps: Annotated[int | None, Option(help="A script's optimizer steps. Default: 5.")] = None,
    run_steps: Annotated[
        int | None, Option(help="The most steps of its unwatched runs; 0 for none. Default: 200.")
    ] = None,
    nproc: Annotated[
        int | None, Option(help="Run a script as this many ranks, as torchrun would.")
    ] = None,
    seed: Annotated[int | None, Option(help="For inputs, weights and draws. Default: 0.")] = None,
    rtol: Annotated[float | None, Option(help="Allow at least this relative error.")] = None,
    root: Annotated[
        str | None, Option(help="The project's folder. Default: the working folder.")
    ] = None,
    share: Annotated[
        list[str] | None, Option(help="Data to link into a script's copy. Repeatable.")
    ] = None,
    device: Annotated[Device | None, Option(help="Where both sides run. Default: cpu.")] = None,
    torch_device: Annotated[
        Device | None, Option(help="Where PyTorch runs, if not on --device.")
    ] = None,
    torch_python: Annotated[str | None, Option(help="The interpreter with PyTorch.")] = None,
    mindspore_python: Annotated[str | None, Option(help="The interpreter with MindSpore.")] = None,
    record: Annotated[str | None, Option(help="Run only PyTorch, and keep a trace here.")] = None,
    replay: Annotated[str | None, Option(help="Run only MindSpore, against this trace.")] = None,
    timeout: Annotated[float | None, Option(help="Seconds for a check. Default: 600.")] = None,
    max_trace_mb: Annotated[int | None, Option(help="The trace's cap. Default: 2048.")] = None,
    only: Annotated[
        list[str] | None, Option(help="Of the listed checks, those with this name or glob.")
    ] = None,
    update_traces: Annotated[
        bool, Option("--update-traces", help="Record the trace of each listed check that has one.")
    ] = False,
    init: Annotated[
        bool,
        Option(
            "--init", help="Run the script, or -m MODULE, and write checks into pyproject.toml."
        ),
    ] = False,
    report: Annotated[
        list[Path] | None, Option(help="A file that ends in .html, .json or .xml. Repeatable.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Run PyTorch and MindSpore on the same tensors, and name the first line where they part.

    Exits with 1 if they differ, and with 2 if they could not be compared.
    """
    from ..verify import command

    given = {
        name: list(value) if isinstance(value, tuple) else getattr(value, "value", value)
        for name, value in context.params.items()
        if name not in ("only", "update_traces", "report", "init", "lang")
        and value is not False
        and value not in (None, (), [])
    }
    if init:
        raise typer.Exit(command.init(given))
    checks = command.checks_to_run(given, only or (), update_traces)
    raise typer.Exit(command.run(checks, report or ()))
