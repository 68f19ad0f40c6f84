"""`tomind convert`. Each option is also a key of `[tool.tomind]`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .. import language
from ..choices import FailOn, Grad, OutputFormat, Style, Target
from .speaking import Lang, asked_language


def _load_defaults(context: typer.Context, src: Path) -> Path:
    from ..config import convert_defaults

    if not context.resilient_parsing:
        context.default_map = convert_defaults(Path(src))
    return src


def convert(
    src: Annotated[
        Path,
        typer.Argument(
            help="A folder, or one Python file. Never written to.",
            is_eager=True,
            callback=_load_defaults,
        ),
    ],
    out: Annotated[Path | None, typer.Option(help="Default: SRC_ms, beside the source.")] = None,
    grad: Annotated[Grad, typer.Option(help="How backward() is written.")] = Grad.auto,
    style: Annotated[
        Style,
        typer.Option(
            help="exact: also PyTorch's random numbers, NaN and rounding of scalars. "
            "native: MindSpore's own layers, losses and optimizers, with each assumption reported."
        ),
    ] = Style.auto,
    target: Annotated[
        Target | None, typer.Option(help="Flag MindSpore APIs that this device may lack.")
    ] = None,
    jit: Annotated[
        bool, typer.Option(help="Prefer what compiles under ms.jit, and flag lines that will not.")
    ] = False,
    with_: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            help="Convert a dependency too: a package's name, a folder, or auto for every "
            "imported package that is built on PyTorch. Repeatable.",
        ),
    ] = None,
    python: Annotated[
        str | None,
        typer.Option(
            help="The interpreter whose environment has the dependencies. Default: this one."
        ),
    ] = None,
    maps: Annotated[
        list[Path] | None, typer.Option(help="A folder of further tables. Repeatable.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(help="Leave out paths, as in .gitignore. Repeatable.")
    ] = None,
    gitignore: Annotated[bool, typer.Option(help="Leave out what .gitignore names.")] = True,
    force: Annotated[
        bool, typer.Option(help="Overwrite files that were edited in the output.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
    cache: Annotated[
        bool, typer.Option(help="Reuse the last run's results for files that no edit can affect.")
    ] = True,
    diff: Annotated[bool, typer.Option(help="Print a diff, and write no output.")] = False,
    check: Annotated[
        bool, typer.Option(help="Say how much would convert, and write no output.")
    ] = False,
    report: Annotated[
        list[Path] | None,
        typer.Option(help="A file that ends in .html, .json, .sarif, .md or .patch. Repeatable."),
    ] = None,
    output_format: Annotated[
        OutputFormat, typer.Option(help="How findings are printed.")
    ] = OutputFormat.full,
    fail_on: Annotated[
        FailOn, typer.Option(help="The least severity that makes the exit status 1.")
    ] = FailOn.review,
    select: Annotated[
        list[str] | None,
        typer.Option(help="Report only these, such as TM302, TM2, review or 'torch.fx.*'."),
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(help="Do not report these. Written as for --select.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="A file of findings that are settled.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option(help="Settle today's findings, by writing them to --baseline.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Rewrite a PyTorch project for MindSpore. Exits with 1 if findings are left to review.

    Each option can also be set under [tool.tomind] in the pyproject.toml nearest to SRC.
    """
    from ..project.pipeline import TreeOptions
    from ..report.command import run
    from ..report.reporter import Reporting
    from ..rewrite.options import Options

    if lang and not asked_language(sys.argv[1:]):  # it is from the source's pyproject.toml
        language.use(lang)
    reporting = Reporting(
        reports=report or (),
        diff=diff,
        check=check,
        output_format=output_format.value,
        fail_on=fail_on.value,
        select=select or (),
        ignore=ignore or (),
        baseline=baseline,
        update_baseline=update_baseline,
    )
    options = Options(
        grad=grad.value,
        style=style.value,
        target=target.value if target else None,
        jit=jit,
        maps=tuple(maps or ()),
    )
    tree_options = TreeOptions(
        tuple(exclude or ()), gitignore, force, jobs, True, tuple(with_ or ()), python, cache
    )
    raise typer.Exit(run(src, out, reporting, options, tree_options))
