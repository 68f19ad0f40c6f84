"""The likely cause of an exception, from its message in either framework and its operands."""

import itertools
import re
from collections.abc import Callable, Iterator

from ..phrases import phrase
from .result import MINDSPORE, Failure, Operand, Place

Diagnose = Callable[[Failure], str | None]


def likely_cause(failure: Failure) -> str:
    if failure.kind != "raised":
        return ""
    message = " ".join(failure.message.split())
    for pattern, general, specific in _CAUSES:
        if re.search(pattern, message):
            return (specific and specific(failure)) or general
    for pattern, cause in _OF_PORTS if failure.side == MINDSPORE else ():
        if re.search(pattern, message):
            return cause
    if "compiled" in failure.during:
        return phrase("It runs in eager mode, and ms.jit cannot compile something that it uses")
    return ""


def _pairs(failure: Failure) -> Iterator[tuple[Operand, Operand]]:
    return itertools.permutations((each for each in failure.operands if each.shape), 2)


def _shown(operand: Operand) -> str:
    return f"`{operand.name}` {operand.shape}"


def _since(place: Place | None) -> str:
    return phrase(", since {place}", place=place) if place else ""


def _own_weight(failure: Failure) -> tuple[Operand, Operand] | None:
    """The input of the layer that raised, and its weight."""
    weights = (o for o in failure.operands if o.name.endswith((".weight", ".gamma")))
    given = next((each for each in failure.operands if each.shape), None)
    weight = next(weights, None)
    return (given, weight) if given and weight and given is not weight else None


def _widths(failure: Failure) -> str | None:
    if (found := _own_weight(failure)) and len(found[1].shape) == 2:
        given, weight = found
        return phrase(
            "The layer takes {shape} features, and {given} has {other_shape}{since}. "
            "Build it for {other_shape}, or correct the convolution, pooling or "
            "flattening before it",
            shape=weight.shape[1],
            given=_shown(given),
            other_shape=given.shape[-1],
            since=_since(given.origin),
        )
    return None


def _channels(failure: Failure) -> str | None:
    if (found := _own_weight(failure)) and len(found[0].shape) > 1:
        given, weight = found
        wanted = weight.shape[min(1, len(weight.shape) - 1)]
        advice = phrase("; its channels seem to come last") if given.shape[-1] == wanted else ""
        return phrase(
            "The layer's weight is for {wanted} channels, and {given} has {shape} on axis "
            "1{since}{advice}",
            wanted=wanted,
            given=_shown(given),
            shape=given.shape[1],
            since=_since(given.origin),
            advice=advice,
        )
    return None


def _broadcast(failure: Failure) -> str | None:
    for left, right in _pairs(failure):
        for back, sizes in enumerate(zip(left.shape[::-1], right.shape[::-1]), 1):
            if sizes[0] != sizes[1] and 1 not in sizes:
                axis = max(len(left.shape), len(right.shape)) - back
                text = phrase(
                    "{left} and {right} do not broadcast: on axis {axis} they have "
                    "{sizes} and {other_sizes}",
                    left=_shown(left),
                    right=_shown(right),
                    axis=axis,
                    sizes=sizes[0],
                    other_sizes=sizes[1],
                )
                for each in (left, right):
                    if each.origin and re.search(r"\b(split|chunk)", each.origin.code, re.I):
                        return phrase(
                            "{text}. `{name}` was cut at {origin}: `split` takes the size "
                            "of a piece, and `chunk` and `ops.Split` the number of pieces",
                            text=text,
                            name=each.name,
                            origin=each.origin,
                        )
                return text
    return None


def _destination(failure: Failure) -> str | None:
    small, large = re.findall(r"\[[\d, ]*\]", failure.message)[:2]
    for each in failure.operands:
        if str(each.shape) == small:
            return phrase(
                "The result has the shape {large}, and is written into {each}{since}. A "
                "destination does not grow: compute a new tensor, or give the destination "
                "that shape first",
                large=large,
                each=_shown(each),
                since=_since(each.origin),
            )
    return None


def _batches(failure: Failure) -> str | None:
    for logits, labels in _pairs(failure):
        if "float" not in logits.dtype or len(logits.shape) < 2 or "int" not in labels.dtype:
            continue
        if logits.shape[1:] == labels.shape and len(logits.shape) > 2:
            where = phrase(" at {place}", place=logits.origin) if logits.origin else ""
            return phrase(
                "{logits} and {labels} are one sample: the batch axis was lost{where}, so "
                "the {shape} classes are taken for a batch. Pass the whole batch, or "
                "unsqueeze(0) both",
                logits=_shown(logits),
                labels=_shown(labels),
                where=where,
                shape=logits.shape[0],
            )
        if logits.shape[:-1] == labels.shape and len(logits.shape) > 2:
            return phrase(
                "The classes of {logits} come last, and the loss wants them on axis 1",
                logits=_shown(logits),
            )
        if logits.shape[0] != labels.shape[0]:
            return phrase(
                "{logits} has {shape} rows{since}, and {labels} has "
                "{other_shape}{other_since}. A slice, a filter or a reshape changed the "
                "batch size of one and not of the other",
                logits=_shown(logits),
                shape=logits.shape[0],
                since=_since(logits.rows_origin),
                labels=_shown(labels),
                other_shape=labels.shape[0],
                other_since=_since(labels.rows_origin),
            )
    return None


# A pattern for both frameworks' messages, the cause in general, and what finds the particulars.
_CAUSES: list[tuple[str, str, Diagnose | None]] = [
    (
        r"shapes cannot be multiplied|'MatMul' the input dimensions|shape1\[-1\] must be equal",
        phrase("The last axis of the left operand must match the first of the right"),
        _widths,
    ),
    (
        r"output with shape \[[\d, ]*\] doesn't match the broadcast shape \[[\d, ]*\]",
        phrase("The destination is smaller than the result, and a destination does not grow"),
        _destination,
    ),
    (
        r"must match the size of tensor|need to broadcast|(can ?not|could not) (be )?broadcast",
        phrase("The operands' shapes do not broadcast"),
        _broadcast,
    ),
    (
        r"to have \d+ channels|'C_in' of input|running_mean should contain|scale.shape\[0\] should",
        phrase("The layer was built for another number of channels"),
        _channels,
    ),
    (
        r"Expected \dD \(unbatched\)|x shape size must be equal to",
        phrase(
            "The convolution takes [batch, channels, ...], and its input has another number "
            "of axes; unlike PyTorch, MindSpore needs the batch axis"
        ),
        None,
    ),
    (
        r"Kernel size can't be greater|after padding must be greater|Output size is too small",
        phrase(
            "The input is smaller than the kernel: it is too small for so many strides and poolings"
        ),
        None,
    ),
    (
        r"is invalid for input of size",
        phrase(
            "The new shape does not have the tensor's number of elements: a size that is "
            "written there no longer fits the batch or the layers before"
        ),
        None,
    ),
    (
        r"must match except in",
        phrase(
            "The joined tensors must agree on every other axis; padding or an odd size often "
            "leaves two branches one apart"
        ),
        None,
    ),
    (
        r"must have the same dtype|should be same as 'x1'|Input type .* should be the same",
        phrase("The operands' dtypes differ; an array from NumPy is float64 unless it is cast"),
        None,
    ),
    (
        r"to match target batch_size|shape of 'logits' should be|Expected target size",
        phrase("The loss takes logits [batch, classes, ...] and labels [batch, ...]"),
        _batches,
    ),
    (
        r"Target -?\d+ is out of bounds|'GatherD', the value of 'index'|index out of range in self",
        phrase("A label or an index is not below the number of classes or rows; they count from 0"),
        None,
    ),
    (
        r"stack expects each tensor to be equal size|Cannot batch tensors with different shapes",
        phrase(
            "The samples of a batch differ in shape: pad or resize them, or collate them yourself"
        ),
        None,
    ),
]
_OF_PORTS = [
    (r"'labels' should be Int32", phrase("Use ops.cross_entropy, or labels.int()")),
    (r"'int' object is not callable", phrase("MindSpore's `size` is a number: write x.shape[0]")),
    (r"'pad' must be zero when 'pad_mode'", phrase("Padding needs pad_mode='pad'")),
    (
        r"in the 'net' are not loaded",
        phrase("The checkpoint has PyTorch's names; see `tomind weights`"),
    ),
    (
        r"size mismatch for .*weight",
        phrase("MindSpore's Conv1d keeps its weight as [out, in, 1, kernel]"),
    ),
    (
        r"returned a result with an exception set|Unable to avoid copy",
        phrase("MindSpore needs numpy<2"),
    ),
    (
        r"kernel \w+ unregistered|Create kernelmod for op|is not supported on this device",
        phrase(
            "MindSpore has no kernel for this operation on this device; where it is from "
            "`mint`, the one in `ops` or `nn` often has"
        ),
    ),
    (
        r"Unsupported data type",
        phrase("MindSpore's kernel on this device does not take this dtype"),
    ),
    (
        r"its name .* already exists",
        phrase("Two parameters have one name: call update_parameters_name()"),
    ),
]
