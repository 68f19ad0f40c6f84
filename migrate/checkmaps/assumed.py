"""Which failures on an edge the findings of a native conversion have told the user about."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..findings import Code, Finding
from .compare import Array, leaves

_DTYPE_EDGES = ("int", "bool", "half", "bfloat16", "double", "mixed", "double_scalar")
_WIDTH_EDGES = ("half", "bfloat16", "double", "mixed", "double_scalar", "scalar")
_EDGES_OF = {
    Code.EMPTY.label: ("empty",),
    Code.INFINITE.label: ("nan",),
    Code.OTHER_DTYPE.label: _DTYPE_EDGES,
}


def is_reported(findings: Iterable[Finding], edge: str, failure: str, wanted: Any) -> bool:
    """An error needs a note, as do rounding and what PyTorch makes NaN. Else it takes a review."""
    for finding in findings:
        if finding.code == Code.MAY_DIFFER.label or edge in _EDGES_OF.get(finding.code, ()):
            return True
        if finding.is_assumption and (failure == "raises" or _has_nan(wanted)):
            return True
        is_width = failure == "rounding" or (failure == "dtype" and edge in _WIDTH_EDGES)
        if is_width and finding.code in (Code.ASSUMED_DTYPE.label, Code.ASSUMED_INPUT.label):
            return True
    return False


def _has_nan(value: Any) -> bool:
    arrays = (leaf.data for leaf in leaves(value) if isinstance(leaf, Array))
    return any(data.dtype.kind == "f" and np.isnan(data).any() for data in arrays)
