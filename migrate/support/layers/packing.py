"""Batches of sequences of unequal lengths, padded or packed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted_on_cpu
from ..base.dtypes import cast
from ..base.writes import clone, replace
from ..functions.gathering import index_select
from ..functions.joining import cat, unbind
from ..functions.reshaping import narrow

__all__ = [
    "PackedSequence",
    "invert_permutation",
    "pack_padded_sequence",
    "pack_sequence",
    "pad_packed_sequence",
    "pad_sequence",
    "unpack_sequence",
    "unpad_sequence",
]


class _Fields(NamedTuple):
    data: Tensor
    batch_sizes: Tensor
    sorted_indices: Tensor | None
    unsorted_indices: Tensor | None


class PackedSequence(_Fields):
    """The steps of all sequences in time order, and within one time the longest sequence first."""

    def __new__(
        cls,
        data: Any,
        batch_sizes: Any = None,
        sorted_indices: Tensor | None = None,
        unsorted_indices: Tensor | None = None,
    ) -> "PackedSequence":
        if batch_sizes is None:
            data, batch_sizes = data
        if unsorted_indices is None:
            unsorted_indices = invert_permutation(sorted_indices)
        return super().__new__(cls, data, batch_sizes, sorted_indices, unsorted_indices)

    def to(self, *args: Any, **kwargs: Any) -> "PackedSequence":
        """Only a dtype has an effect: MindSpore picks one device for the whole process."""
        for given in (*args, *kwargs.values()):
            if isinstance(given, ms.Type | Tensor):
                return self._replace(data=cast(self.data, getattr(given, "dtype", given)))
        return self

    cpu = cuda = pin_memory = to

    def double(self) -> "PackedSequence":
        return self.to(ms.float64)

    def float(self) -> "PackedSequence":
        return self.to(ms.float32)

    def half(self) -> "PackedSequence":
        return self.to(ms.float16)

    def long(self) -> "PackedSequence":
        return self.to(ms.int64)

    def int(self) -> "PackedSequence":
        return self.to(ms.int32)

    @property
    def is_cuda(self) -> bool:
        return ms.get_context("device_target") != "CPU"


def invert_permutation(permutation: Tensor | None) -> Tensor | None:
    return None if permutation is None else Tensor(np.argsort(permutation.asnumpy()))


def _host_lengths(lengths: Any) -> np.ndarray:
    if isinstance(lengths, Tensor):
        return lengths.asnumpy().astype(np.int64)
    return np.array([int(length) for length in lengths], np.int64)


@adapted_on_cpu
def _rows_or_padding(rows: Tensor, positions: np.ndarray, padding_value: Any) -> Tensor:
    """The rows at `positions`, and padding where a position is -1."""
    padding = cast(np.full((1, *rows.shape[1:]), float(padding_value)), rows.dtype)
    if not positions.size or not padding.size:
        return mint.zeros(positions.shape + rows.shape[1:], dtype=rows.dtype)
    table = mint.cat([padding, rows]) if rows.size else padding
    return ops.gather(table, Tensor(np.ascontiguousarray(positions) + 1), 0)


def pack_padded_sequence(
    input: Tensor, lengths: Any, batch_first: bool = False, enforce_sorted: bool = True
) -> PackedSequence:
    lengths = _host_lengths(lengths)
    grid = np.arange(input.shape[0] * input.shape[1]).reshape(input.shape[:2])
    grid = grid.T if batch_first else grid
    if lengths.shape != grid.shape[1:]:
        raise RuntimeError(f"Expected {grid.shape[1]} lengths, but got shape {lengths.shape}")
    if lengths.min() <= 0 or lengths.max() > len(grid):
        raise RuntimeError(f"Every length has to be between 1 and {len(grid)}")
    if enforce_sorted and (np.diff(lengths) > 0).any():
        raise RuntimeError("`lengths` must be in decreasing order when `enforce_sorted` is True")
    order = np.argsort(-lengths, kind="stable")
    running = np.arange(lengths.max())[:, None] < lengths[order]
    positions = grid[: len(running), order][running]
    data = index_select(input.reshape(grid.size, *input.shape[2:]), 0, Tensor(positions))
    return PackedSequence(data, Tensor(running.sum(1)), None if enforce_sorted else Tensor(order))


def pad_packed_sequence(
    sequence: PackedSequence,
    batch_first: bool = False,
    padding_value: float = 0.0,
    total_length: int | None = None,
) -> tuple[Tensor, Tensor]:
    sizes = _host_lengths(sequence.batch_sizes)
    if total_length is not None:
        if total_length < len(sizes):
            raise ValueError(f"total_length {total_length} is below the longest, {len(sizes)}")
        sizes = np.pad(sizes, (0, int(total_length) - len(sizes)))
    running = np.arange(sizes[0]) < sizes[:, None]
    positions = np.full(running.shape, -1)
    positions[running] = np.arange(sizes.sum())
    if sequence.unsorted_indices is not None:
        positions = positions[:, sequence.unsorted_indices.asnumpy()]
    padded = _rows_or_padding(
        sequence.data, positions.T if batch_first else positions, padding_value
    )
    return padded, Tensor((positions >= 0).sum(0))


def pad_sequence(
    sequences: Iterable[Tensor],
    batch_first: bool = False,
    padding_value: float = 0.0,
    padding_side: str = "right",
) -> Tensor:
    if padding_side not in ("left", "right"):
        raise RuntimeError(f"Expected padding_side to be left or right, but got {padding_side}")
    parts = list(sequences)
    if not parts:
        raise RuntimeError("received an empty list of sequences")
    lengths = np.array([part.shape[0] for part in parts])
    running = np.arange(lengths.max()) < lengths[:, None]
    positions = np.full(running.shape, -1)
    positions[running if padding_side == "right" else running[:, ::-1]] = np.arange(lengths.sum())
    filled = [cast(part, parts[0].dtype) for part in parts if part.size]
    rows = cat(filled or parts)
    return _rows_or_padding(rows, positions if batch_first else positions.T, padding_value)


def unpad_sequence(
    padded_sequences: Tensor, lengths: Any, batch_first: bool = False
) -> list[Tensor]:
    batch = padded_sequences
    if not batch_first:
        batch = replace(batch, clone(batch.swapaxes(0, 1)))  # PyTorch transposes the argument too
    ends = np.minimum(_host_lengths(lengths), batch.shape[1])
    return [narrow(row, 0, 0, end) for row, end in zip(unbind(batch), ends)]


def pack_sequence(sequences: list[Tensor], enforce_sorted: bool = True) -> PackedSequence:
    lengths = [part.shape[0] for part in sequences]
    return pack_padded_sequence(pad_sequence(sequences), lengths, enforce_sorted=enforce_sorted)


def unpack_sequence(packed_sequences: PackedSequence) -> list[Tensor]:
    return unpad_sequence(*pad_packed_sequence(packed_sequences, True), True)
