"""Results as one HTML page."""

from collections.abc import Sequence

from ..report.html.rendering import render
from ..report.html.side_by_side import coloured
from . import plots, wording
from .result import Result

_MOST_ROWS = 200


def as_html(results: Sequence[Result]) -> bytes:
    values = {"results": results, "wording": wording, "plots": plots, "coloured": coloured}
    return render("verify.html", ["verify.css"], [], most_rows=_MOST_ROWS, **values)
