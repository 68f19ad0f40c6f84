"""einsum and its relatives, lowered to matmul: MindSpore has no einsum kernel for CPU."""

import functools
import itertools
import math
import operator
import re
import string
from collections.abc import Collection, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from mindspore import Tensor

from ..base.adapters import tied
from ..base.dispatch import method
from ..base.dtypes import cast, promote_types
from ..base.precision import autocasts
from ..base.shapes import axis, integers
from .arithmetic import mul
from .kernels import from_array
from .matrices import matmul, times, total
from .reshaping import diagonal

__all__ = ["einsum", "inner", "kron", "tensordot"]

_LETTERS = string.ascii_uppercase + string.ascii_lowercase


class _Term(NamedTuple):
    """A tensor with a label for each axis."""

    tensor: Tensor
    labels: Sequence[Hashable]

    def arranged(self, labels: Sequence[Hashable], shape: Sequence[int]) -> Tensor:
        """The axes in the order of `labels`, less those it lacks, and then reshaped."""
        order = tuple(self.labels.index(label) for label in labels if label in self.labels)
        tensor = self.tensor if order == tuple(sorted(order)) else self.tensor.permute(order)
        return tensor if tensor.shape == tuple(shape) else tensor.reshape(tuple(shape))

    def summed_to(self, kept: Collection[Hashable]) -> "_Term":
        axes = [place for place, label in enumerate(self.labels) if label not in kept]
        return _Term(total(self.tensor, axes), [label for label in self.labels if label in kept])

    def without_repeats(self) -> "_Term":
        tensor, labels = self.tensor, list(self.labels)
        for label in self.labels:
            while labels.count(label) > 1:
                first = labels.index(label)
                second = labels.index(label, first + 1)
                if tensor.shape[first] != tensor.shape[second]:
                    raise RuntimeError(f"einsum(): subscript {label} is repeated with two sizes")
                tensor = diagonal(tensor, 0, first, second)
                del labels[second], labels[first]
                labels.append(label)
        return _Term(tensor, labels)


@autocasts(None, "half")
def einsum(*args: Any) -> Tensor:
    """`einsum("ij,jk->ik", a, b)`, or with lists: `einsum(a, [0, 1], b, [1, 2], [0, 2])`."""
    if isinstance(args[0], str):
        equation, *operands = args
        if len(operands) == 1 and isinstance(operands[0], list | tuple):
            operands = list(operands[0])
    else:
        operands = list(args[:-1:2])
        equation = ",".join(map(_spelled, args[1::2]))
        if len(args) % 2:
            equation += "->" + _spelled(args[-1])
    inputs, output = _parsed(equation, tuple(operand.ndim for operand in operands))
    return _contracted(list(map(_Term, operands, inputs)), output)


@autocasts(None, "widest")
def tensordot(a: Tensor, b: Tensor, dims: Any = 2) -> Tensor:
    if isinstance(dims, Tensor):
        dims = dims.item() if dims.size == 1 else dims.tolist()
    if not isinstance(dims, Sequence):
        count = operator.index(dims)
        if not 0 <= count <= min(a.ndim, b.ndim):
            raise RuntimeError(f"tensordot cannot contract {count} dimensions of these tensors")
        dims = (range(-count, 0), range(count))
    of_a, of_b = map(integers, dims)
    paired = {axis(j, b.ndim): axis(i, a.ndim) for i, j in zip(of_a, of_b, strict=True)}
    left, right = range(a.ndim), [paired.get(j, a.ndim + j) for j in range(b.ndim)]
    output = [label for label in (*left, *right) if label not in paired.values()]
    return _contracted([_Term(a, left), _Term(b, right)], output)


@method
def inner(input: Tensor, other: Tensor) -> Tensor:
    return tensordot(input, other, ([-1], [-1])) if input.ndim and other.ndim else mul(input, other)


@method
def kron(input: Tensor, other: Tensor) -> Tensor:
    rank = max(input.ndim, other.ndim)
    left, right = ((1,) * (rank - x.ndim) + x.shape for x in (input, other))
    product = tensordot(input.reshape(-1), other.reshape(-1), 0).reshape(left + right)
    interleaved = [place for i in range(rank) for place in (i, rank + i)]
    return _Term(product, range(2 * rank)).arranged(interleaved, [*map(operator.mul, left, right)])


def _spelled(sublist: Sequence[Any]) -> str:
    return "".join("..." if label is ... else _LETTERS[label] for label in sublist)


@functools.lru_cache(maxsize=1024)
def _parsed(equation: str, ranks: tuple[int, ...]) -> tuple[list[list[Hashable]], list[Hashable]]:
    """The labels of the operands and of the result. An ellipsis's axes are -n to -1."""
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    if len(terms) != len(ranks):
        raise RuntimeError(f"einsum(): {equation!r} does not fit {len(ranks)} operands")
    hidden = [rank - len(term.replace("...", "")) for term, rank in zip(terms, ranks)]
    inputs = list(map(_labels, terms, hidden))
    if tuple(map(len, inputs)) != ranks:
        raise RuntimeError(f"einsum(): {equation!r} does not fit operands of ranks {ranks}")
    if not arrow:
        right = "..." + "".join(letter for letter in _LETTERS if left.count(letter) == 1)
    output = _labels(right, max(hidden))
    if len(set(output)) < len(output) or not set(output) <= set().union(*inputs):
        raise RuntimeError(f"einsum(): {equation!r} has a repeated or unknown output subscript")
    return inputs, output


def _labels(term: str, hidden: int) -> list[Hashable]:
    if not re.fullmatch(r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*", term):
        raise RuntimeError(f"einsum(): invalid subscripts {term!r}")
    before, ellipsis, after = term.partition("...")
    return [*before, *range(-hidden if ellipsis else 0, 0), *after]


def _contracted(terms: list[_Term], output: Sequence[Hashable]) -> Tensor:
    dtype = functools.reduce(promote_types, (term.tensor.dtype for term in terms))
    terms = [_Term(cast(tensor, dtype), labels).without_repeats() for tensor, labels in terms]
    sizes: dict[Hashable, int] = {}
    for tensor, labels in terms:
        for label, size in zip(labels, tensor.shape):
            if sizes.setdefault(label, size) == 1:
                sizes[label] = size
            elif size not in (1, sizes[label]):
                raise RuntimeError(f"subscript {label} has sizes {sizes[label]} and {size}")
    if 0 in sizes.values():
        zeros = from_array(np.zeros([sizes[label] for label in output]), dtype)
        return tied(zeros, *(term.tensor for term in terms))
    terms = [_without_broadcast_axes(term, sizes) for term in terms]

    def needed_after(pair: tuple[int, int]) -> set[Hashable]:
        return set(output).union(*(t.labels for i, t in enumerate(terms) if i not in pair))

    def result_size(pair: tuple[int, int]) -> int:
        present = {label for i in pair for label in terms[i].labels}
        return math.prod(sizes[label] for label in present & needed_after(pair))

    while len(terms) > 1:
        # The pair with the smallest product goes first, which bounds the memory.
        first, second = min(itertools.combinations(range(len(terms)), 2), key=result_size)
        terms[first] = _product(terms[first], terms[second], needed_after((first, second)), sizes)
        del terms[second]
    return terms[0].summed_to(output).arranged(output, [sizes[label] for label in output])


def _without_broadcast_axes(term: _Term, sizes: dict[Hashable, int]) -> _Term:
    full = [label for label, size in zip(term.labels, term.tensor.shape) if size == sizes[label]]
    return _Term(term.arranged(full, [sizes[label] for label in full]), full)


def _product(a: _Term, b: _Term, needed: set[Hashable], sizes: dict[Hashable, int]) -> _Term:
    a, b = a.summed_to({*needed, *b.labels}), b.summed_to({*needed, *a.labels})
    shared = [label for label in a.labels if label in b.labels]
    batch = [label for label in shared if label in needed]
    summed = [label for label in shared if label not in needed]
    rows = [label for label in a.labels if label not in shared]
    columns = [label for label in b.labels if label not in shared]

    def grouped(term: _Term, *groups: list[Hashable]) -> Tensor:
        shape = [math.prod(sizes[label] for label in group) for group in groups]
        return term.arranged(list(itertools.chain(*groups)), shape)

    left, right = grouped(a, batch, rows, summed), grouped(b, batch, summed, columns)
    product = matmul(left, cast(right, left.dtype)) if summed else times(left, right)
    labels = batch + rows + columns
    return _Term(product.reshape(tuple(sizes[label] for label in labels)), labels)
