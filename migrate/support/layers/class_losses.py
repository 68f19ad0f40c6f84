"""Losses for classification: cross-entropy, over many classes or two."""

from typing import Any

import mindspore as ms
from mindspore import Tensor, mint, ops

from ..base.dtypes import cast
from ..base.modes import SecondOrder
from ..functions.softmax import log_softmax
from .loss_base import Loss, WeightedLoss, chosen, reduced, reduction_enum

__all__ = [
    "BCELoss",
    "BCEWithLogitsLoss",
    "CrossEntropyLoss",
    "MultiLabelSoftMarginLoss",
    "NLLLoss",
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "cross_entropy",
    "multilabel_soft_margin_loss",
    "nll_loss",
]


def _rows(scores: Tensor) -> Tensor:
    """One row of class scores for each target. The kernels are fastest on these."""
    if scores.ndim == 2:
        return scores
    if scores.ndim == 1:
        return scores.unsqueeze(0)
    return scores.permute(0, *range(2, scores.ndim), 1).reshape(-1, scores.shape[1])


def _target_shape(scores: Tensor) -> tuple[int, ...]:
    return scores.shape[:1] + scores.shape[2:] if scores.ndim > 1 else ()


def _labels(scores: Tensor, target: Tensor) -> Tensor:
    if target.is_floating_point():
        raise RuntimeError(f"class indices must be integers, but found {target.dtype}")
    if target.shape != _target_shape(scores) and (scores.ndim, target.shape) != (1, (1,)):
        raise ValueError(f"Expected target size {_target_shape(scores)}, got {target.shape}")
    return cast(target if target.ndim == 1 else target.reshape(-1), ms.int64)


def _picked(
    rows: Tensor, labels: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    reduction_enum(reduction)
    if rows.dtype in (ms.float16, ms.bfloat16):
        return _picked(rows.float(), labels, weight, ignore_index, reduction).astype(rows.dtype)
    if weight is not None:
        weight = cast(weight.reshape(-1), rows.dtype)
    if SecondOrder.is_expected:
        return _picked_by_mask(rows, labels, weight, ignore_index, reduction)
    loss = mint.nn.functional.nll_loss(rows, labels, weight, int(ignore_index), reduction)
    if reduction != "none":
        return loss
    # On CPU the kernel leaves the loss of an ignored label unset.
    return ops.where(labels != int(ignore_index), loss, cast(0, loss.dtype))


def _picked_by_mask(
    rows: Tensor, labels: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    """Slower than the kernel, which has no second derivative."""
    column = labels.unsqueeze(1)
    mask = (column == ops.arange(rows.shape[1])) & (column != ignore_index)
    shares = cast(mask, rows.dtype) * (1 if weight is None else weight)
    losses = -(ops.where(mask, rows, cast(0, rows.dtype)) * shares).sum(1)
    return losses.sum() / shares.sum() if reduction == "mean" else reduced(losses, reduction)


def _of_nothing(scores: Tensor, reduction: str) -> Tensor:
    return reduced(mint.zeros(_target_shape(scores), dtype=scores.dtype), reduction)


def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: Any = None,
    ignore_index: int = -100,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    reduction = chosen(reduction, size_average, reduce)
    if not input.size:
        return _of_nothing(input, reduction)
    loss = _picked(_rows(input), _labels(input, target), weight, ignore_index, reduction)
    return loss.reshape(_target_shape(input)) if reduction == "none" else loss


def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: Any = None,
    ignore_index: int = -100,
    reduce: Any = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    reduction, smoothing = chosen(reduction, size_average, reduce), float(label_smoothing)
    if smoothing > 1:
        raise RuntimeError(f"label_smoothing must be between 0.0 and 1.0. Got: {smoothing}")
    if not input.size:
        return _of_nothing(input, reduction)
    rows = (log_softmax if SecondOrder.is_expected else ops.log_softmax)(_rows(input), 1)
    if target.shape == input.shape and target.is_floating_point():
        shares = _rows(target)
        if smoothing > 0:
            shares = shares * (1 - smoothing) + smoothing / rows.shape[1]
        loss = reduced(-(rows * (shares if weight is None else shares * weight)).sum(1), reduction)
    else:
        labels = _labels(input, target)
        loss = _picked(rows, labels, weight, ignore_index, reduction)
        if smoothing > 0:
            spread = _against_uniform(rows, labels, weight, ignore_index, reduction)
            loss = loss * (1 - smoothing) + spread * smoothing
    return loss.reshape(_target_shape(input)) if reduction == "none" else loss


def _against_uniform(
    rows: Tensor, labels: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    """The loss against equal probabilities, with the same denominator as that against labels."""
    counted = labels != int(ignore_index)
    losses = mint.where(counted, -(rows if weight is None else rows * weight).mean(1), 0)
    if reduction != "mean":
        return reduced(losses, reduction)
    shares = counted if weight is None else ops.gather(weight, labels * counted, 0) * counted
    return losses.sum() / cast(shares, losses.dtype).sum()


def _check_same_shape(input: Tensor, target: Tensor) -> None:
    if target.shape != input.shape:
        raise ValueError(f"Target size {target.shape} must be the same as input size {input.shape}")


def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    _check_same_shape(input, target)
    if not input.size:
        return reduced(input, reduction, size_average, reduce)
    fixed, target = ops.stop_gradient(input), cast(target, input.dtype)
    low, high = fixed.min().item(), fixed.max().item()
    if low < 0 or high > 1:
        raise RuntimeError("all elements of input should be between 0 and 1")
    if low > 1e-12 and high < 1:
        losses = (target - 1) * (-input).log1p() - target * input.log()
    else:
        # At 0 and 1 the value and the slope each have their own cap, so neither follows the other.
        log_yes, log_no = fixed.log().clamp(min=-100), (-fixed).log1p().clamp(min=-100)
        slope = (fixed - ops.stop_gradient(target)) / (fixed * (1 - fixed)).clamp(min=1e-12)
        losses = (target - 1) * log_no - target * log_yes + slope * (input - fixed)
    if weight is not None:
        losses = losses * cast(weight, losses.dtype)
    return reduced(losses, reduction, size_average, reduce)


def _logistic(input: Tensor, target: Tensor, pos_weight: Tensor | None = None) -> Tensor:
    surprise = ops.softplus(-input)
    if pos_weight is not None:
        surprise = surprise * ((pos_weight - 1) * target + 1)
    return (1 - target) * input + surprise


def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    _check_same_shape(input, target)
    losses = _logistic(input, target, pos_weight) if input.size else input
    if weight is not None:
        losses = losses * weight
    dtype = target.dtype if target.is_floating_point() else input.dtype
    return reduced(cast(losses, dtype), reduction, size_average, reduce)


def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    losses = _logistic(input, target)
    if weight is not None:
        losses = losses * weight
    return reduced(losses.sum(input.ndim - 1) / input.shape[-1], reduction, size_average, reduce)


class NLLLoss(WeightedLoss):
    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: Any = None,
        ignore_index: int = -100,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.ignore_index = ignore_index

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return nll_loss(
            input, target, self.weight, ignore_index=self.ignore_index, reduction=self.reduction
        )


class CrossEntropyLoss(WeightedLoss):
    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: Any = None,
        ignore_index: int = -100,
        reduce: Any = None,
        reduction: str = "mean",
        label_smoothing: float = 0.0,
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.ignore_index, self.label_smoothing = ignore_index, label_smoothing

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return cross_entropy(
            input,
            target,
            self.weight,
            ignore_index=self.ignore_index,
            reduction=self.reduction,
            label_smoothing=self.label_smoothing,
        )


class BCELoss(WeightedLoss):
    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return binary_cross_entropy(input, target, self.weight, reduction=self.reduction)


class BCEWithLogitsLoss(Loss):
    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
        pos_weight: Tensor | None = None,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.register_buffer("weight", weight)
        self.register_buffer("pos_weight", pos_weight)

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(
            input, target, self.weight, reduction=self.reduction, pos_weight=self.pos_weight
        )


class MultiLabelSoftMarginLoss(WeightedLoss):
    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return multilabel_soft_margin_loss(input, target, self.weight, reduction=self.reduction)
