"""Compare what the converter takes to be true of a result with what PyTorch gave."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

import libcst as cst
import numpy as np

from ..analysis import dtypes, values
from ..analysis.layout import Layout
from ..analysis.names import Names
from ..analysis.project import Project
from ..analysis.values import TensorFacts, Type
from ..maps.table import Table
from ..project import validity
from .compare import Array


def claimed_type(source: str, table: Table) -> Type:
    """Of what the source's last statement returns."""
    path, text = PurePosixPath("sample.py"), source.encode()
    file = validity.parse(path, text)
    project = Project(Names({path: file}, Layout({path: text}, ""), table))
    return project.types.of(file, file.nodes[cst.Return][-1].value)


def false_claims(claimed: Type, result: Any, dtype_only: bool) -> Iterator[str]:
    if values.is_open(claimed):
        return
    if isinstance(result, list):
        for position, item in enumerate(result):
            yield from false_claims(values.item_of(claimed, position), item, dtype_only)
    elif isinstance(result, Array) and " " not in result.dtype and values.tensors(claimed):
        facts = values.either(values.tensors(claimed))
        yield from _false_facts(TensorFacts(facts.dtypes) if dtype_only else facts, result)


def _false_facts(facts: TensorFacts, result: Array) -> Iterator[str]:
    allowed = facts.dtypes | dtypes.FLOATS if facts.dtypes >= dtypes.WEIGHTS else facts.dtypes
    if allowed.isdisjoint(dtypes.named(result.dtype)):
        yield f"{' or '.join(sorted(facts.dtypes))}, and is {result.dtype}"
    if facts.filled and not result.data.size:
        yield "filled, and is empty"
    if facts.finite and np.isinf(result.data).any():
        yield "finite, and holds an infinity"
    if facts.unsigned and result.data.dtype.kind == "i" and (result.data < 0).any():
        yield "unsigned, and holds a negative number"
