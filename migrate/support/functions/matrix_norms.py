"""Norms of matrices, and the functions that choose between them and norms of vectors."""

import math
from typing import Any

from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.precision import in_single_on_accelerator
from ..base.shapes import axis, integers
from ..base.writes import assign_out
from .extremes import amax, amin
from .reductions import sum
from .spectra import svdvals
from .vector_norms import vector_norm

__all__ = ["linalg_norm", "matrix_norm", "norm"]


@method
@in_single_on_accelerator
def norm(
    input: Tensor,
    p: Any = "fro",
    dim: Any = None,
    keepdim: bool = False,
    out: Tensor | None = None,
    dtype: Any = None,
) -> Tensor:
    return assign_out(out, _norm(input, p, dim, keepdim, dtype))


def _norm(input: Tensor, p: Any, dim: Any, keepdim: bool, dtype: Any) -> Tensor:
    if isinstance(p, str) and p != "fro":
        return matrix_norm(input, p, (0, 1) if dim is None else dim, keepdim, dtype=dtype)
    return vector_norm(
        input, 2 if p is None or isinstance(p, str) else p, dim, keepdim, dtype=dtype
    )


@in_single_on_accelerator
def linalg_norm(
    input: Tensor, ord: Any = None, dim: Any = None, keepdim: bool = False, *, dtype: Any = None
) -> Tensor:
    axes = tuple(range(input.ndim)) if dim is None else integers(dim)
    if ord is None or len(axes) == 1:
        return vector_norm(input, 2 if ord is None else ord, dim, keepdim, dtype=dtype)
    return matrix_norm(input, ord, axes, keepdim, dtype=dtype)


@in_single_on_accelerator
def matrix_norm(
    input: Tensor,
    ord: Any = "fro",
    dim: Any = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: Any = None,
) -> Tensor:
    x = cast(input, dtype)
    axes = [axis(d, x.ndim) for d in integers(dim)]
    if len(set(axes)) != 2:
        raise RuntimeError(f"a matrix norm needs two different dimensions, and got {dim}")
    x = ops.movedim(x, tuple(axes), (-2, -1))
    if ord == "fro":
        found = vector_norm(x, 2, (-2, -1))
    elif ord == "nuc":
        found = sum(svdvals(x), -1)
    elif ord in (2, -2):
        found = (
            (amax if ord > 0 else amin)(svdvals(x), -1) if x.size else vector_norm(x, 2, (-2, -1))
        )
    elif ord in (1, -1, math.inf, -math.inf):
        found = vector_norm(vector_norm(x, 1, -2 if abs(ord) == 1 else -1), ord * math.inf, -1)
    else:
        raise RuntimeError(f"a matrix norm of order {ord} is not defined")
    if keepdim:
        return found.reshape(tuple(1 if d in axes else n for d, n in enumerate(input.shape)))
    return found
