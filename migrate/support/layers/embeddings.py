"""Lookup tables, bags of their rows, and one-hot codes."""

import operator
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted_on_cpu, is_on_cpu, tied
from ..base.dtypes import cast
from ..base.graphs import traced
from ..base.indexing import at
from ..base.modes import no_grad
from ..base.private import in_graph
from ..functions.gathering import index_select
from ..functions.kernels import widened
from ..functions.vector_norms import vector_norm
from .cells import Parameter
from .init import init_normal_
from .layer import Layer, new_parameter, scalar

__all__ = [
    "Embedding",
    "EmbeddingBag",
    "embedding",
    "embedding_bag",
    "embedding_renorm_",
    "one_hot",
]


@traced
def one_hot(input: Tensor, num_classes: Any = -1) -> Tensor:
    classes = operator.index(num_classes)
    if not input.size:
        if classes <= 0:
            raise RuntimeError("Can not infer total number of classes from empty tensor.")
        return mint.zeros((*input.shape, classes), dtype=ms.int64)
    if classes > 0 and (in_graph() or not is_on_cpu(input)):
        return ops.one_hot(input, classes)
    low, high = input.min().item(), input.max().item()
    classes = high + 1 if classes == -1 else classes
    if low < 0 or high >= classes:
        raise RuntimeError(f"Class values must be in [0, {classes}), but span {low} to {high}.")
    return ops.one_hot(input, classes)


def _padding_row(padding_idx: Any, rows: int) -> int | None:
    if padding_idx is None:
        return None
    if not -rows <= padding_idx < rows:
        raise AssertionError("padding_idx must be within num_embeddings")
    return operator.index(padding_idx) % rows


@no_grad
def embedding_renorm_(input: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> Tensor:
    """Shrink the rows that `indices` name to at most `max_norm`, in the table itself."""
    used = np.unique(indices.asnumpy())
    rows = widened(index_select(input, 0, Tensor(used)))
    norms = vector_norm(rows, norm_type, 1, True)
    if (too_long := norms > max_norm).any():
        at(input)[used] = mint.where(
            too_long, rows * (scalar(max_norm, rows) / (norms + scalar(1e-7, rows))), rows
        )
    return input


@traced
def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    if max_norm is not None and input.size:
        embedding_renorm_(weight, input, max_norm, norm_type)
    if not input.size or weight.dtype == ms.bfloat16:
        rows = index_select(weight, 0, input).reshape(input.shape + weight.shape[1:])
    else:
        rows = ops.gather(weight, input, 0)
    return _with_options(rows, input, _padding_row(padding_idx, len(weight)), scale_grad_by_freq)


@adapted_on_cpu
def _with_options(
    rows: Tensor, input: Tensor, padding: int | None, scale_grad_by_freq: bool
) -> Tensor:
    """The same values, with the gradients that the options ask for."""
    if scale_grad_by_freq:
        indices, fixed = input.asnumpy(), ops.stop_gradient(rows)
        uses = cast(np.bincount(indices.ravel())[indices[..., None]], rows.dtype)
        rows = fixed + (rows - fixed) / uses
    if padding is not None:
        rows = mint.where((input == padding).unsqueeze(-1), ops.stop_gradient(rows), rows)
    return rows


def _bag_bounds(input: Tensor, offsets: Tensor | None, include_last_offset: bool) -> np.ndarray:
    """Where each bag starts in the flattened input, and where the last one ends."""
    if input.ndim == 2 and offsets is None:
        return np.arange(input.shape[0] + 1) * input.shape[1]
    if input.ndim != 1 or offsets is None:
        raise ValueError("input has to be 1D with offsets, or 2D without")
    bounds = offsets.asnumpy()
    if bounds.size and bounds[0]:
        raise RuntimeError("offsets[0] has to be 0")
    return bounds if include_last_offset else np.append(bounds, input.size)


def _bag_maxima(rows: Tensor, sizes: np.ndarray) -> Tensor:
    # A short bag repeats its last row, which changes neither its maximum nor that row's gradient.
    ends = np.cumsum(sizes)[:, None]
    positions = np.minimum(ends - sizes[:, None] + np.arange(sizes.max()), ends - 1).clip(0)
    maxima = mint.max(ops.gather(rows, Tensor(positions), 0), 1)[0]
    return mint.where(Tensor(sizes[:, None] > 0), maxima, 0)


@traced
def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    if mode not in ("sum", "mean", "max"):
        raise ValueError("mode has to be one of sum, mean or max")
    if per_sample_weights is not None and mode != "sum":
        raise NotImplementedError("per_sample_weights is only supported for mode='sum'")
    if max_norm is not None and input.size:
        embedding_renorm_(weight, input, max_norm, norm_type)
    spans = np.diff(_bag_bounds(input, offsets, include_last_offset))
    bags, indices = np.repeat(np.arange(len(spans)), spans), input.long().asnumpy().ravel()
    padding = _padding_row(padding_idx, weight.shape[0])
    kept = np.flatnonzero(indices[: len(bags)] != (-1 if padding is None else padding))
    if not kept.size:
        return tied(mint.zeros((len(spans), weight.shape[1]), dtype=weight.dtype), weight)
    rows = widened(embedding(Tensor(indices[kept]), weight, scale_grad_by_freq=scale_grad_by_freq))
    sizes = np.bincount(bags[kept], minlength=len(spans))
    if mode == "max":
        return cast(_bag_maxima(rows, sizes), weight.dtype)
    if per_sample_weights is not None:
        rows = rows * ops.gather(widened(per_sample_weights).reshape(-1, 1), Tensor(kept), 0)
    totals = ops.unsorted_segment_sum(rows, Tensor(bags[kept]), len(spans))
    if mode == "mean":
        totals = totals / cast(sizes.clip(1)[:, None], totals.dtype)
    return cast(totals, weight.dtype)


class _Table(Layer):
    def __init__(
        self,
        shape: tuple[int, int],
        padding_idx: int | None,
        max_norm: float | None,
        norm_type: float,
        scale_grad_by_freq: bool,
        sparse: bool,
        weight: Tensor | None,
        dtype: Any,
    ) -> None:
        super().__init__(num_embeddings=shape[0], embedding_dim=shape[1])
        self.padding_idx = _padding_row(padding_idx, self.num_embeddings)
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq, self.sparse = scale_grad_by_freq, sparse
        if weight is None:
            self.weight = new_parameter(shape, dtype)
            self.reset_parameters()
        elif weight.shape == shape:
            self.weight = Parameter(weight)
        else:
            raise AssertionError("Shape of weight does not match num_embeddings and embedding_dim")

    def reset_parameters(self) -> None:
        init_normal_(self.weight)
        self._fill_padding_idx_with_zero()

    @no_grad
    def _fill_padding_idx_with_zero(self) -> None:
        if self.padding_idx is not None:
            at(self.weight)[self.padding_idx] = 0

    @classmethod
    def _around(cls: Any, embeddings: Tensor, freeze: bool, **options: Any) -> Any:
        if embeddings.ndim != 2:
            raise AssertionError("Embeddings parameter is expected to be 2-dimensional")
        table = cls(*embeddings.shape, _weight=embeddings, **options)
        table.weight.requires_grad = not freeze
        return table


class Embedding(_Table):
    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        options = (padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse)
        super().__init__((num_embeddings, embedding_dim), *options, _weight, dtype)
        self.weight.requires_grad = not _freeze

    def construct(self, input: Tensor) -> Tensor:
        options = (self.padding_idx, self.max_norm, self.norm_type, self.scale_grad_by_freq)
        return embedding(input, self.weight, *options)

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
    ) -> "Embedding":
        return cls._around(
            embeddings,
            freeze,
            padding_idx=padding_idx,
            max_norm=max_norm,
            norm_type=norm_type,
            scale_grad_by_freq=scale_grad_by_freq,
            sparse=sparse,
        )


class EmbeddingBag(_Table):
    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        _weight: Tensor | None = None,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        options = (padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse)
        super().__init__((num_embeddings, embedding_dim), *options, _weight, dtype)
        self.mode, self.include_last_offset = mode, include_last_offset

    def construct(
        self, input: Tensor, offsets: Tensor | None = None, per_sample_weights: Tensor | None = None
    ) -> Tensor:
        options = (self.max_norm, self.norm_type, self.scale_grad_by_freq, self.mode, self.sparse)
        bagging = (per_sample_weights, self.include_last_offset, self.padding_idx)
        return embedding_bag(input, self.weight, offsets, *options, *bagging)

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
    ) -> "EmbeddingBag":
        return cls._around(
            embeddings,
            freeze,
            max_norm=max_norm,
            norm_type=norm_type,
            scale_grad_by_freq=scale_grad_by_freq,
            mode=mode,
            sparse=sparse,
            include_last_offset=include_last_offset,
            padding_idx=padding_idx,
        )
