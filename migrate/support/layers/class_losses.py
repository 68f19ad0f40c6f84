"""Losses for classification: cross-entropy, over many classes or two."""

from typing import Any

import mindspore as ms
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted, adapted_promoting, is_on_cpu, tied
from ..base.dtypes import cast
from ..base.precision import in_single
from ..base.private import in_graph
from ..functions.bounds import clamp_min
from ..functions.kernels import holds_nan, with_slopes
from ..functions.reductions import sum
from ..functions.softmax import log_softmax
from ..functions.transcendental import log1p
from .activations import surprise
from .layer import kernel_takes, scalar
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
    if weight is not None:
        weight = cast(weight.reshape(-1), rows.dtype)
    if not kernel_takes(rows):
        return _picked_by_mask(rows, labels, weight, ignore_index, reduction)
    loss = mint.nn.functional.nll_loss(rows, labels, weight, int(ignore_index), reduction)
    if reduction != "none":
        return loss
    # On CPU the kernel leaves the loss of an ignored label unset.
    return ops.where(labels != int(ignore_index), loss, cast(0, loss.dtype))


def _picked_by_mask(
    rows: Tensor, labels: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    """Slower than the kernel, which has no second derivative, and rounds to float32."""
    if (
        not in_graph()
        and (((labels < 0) | (labels >= rows.shape[1])) & (labels != ignore_index)).any()
    ):
        raise IndexError(f"a target is out of bounds for {rows.shape[1]} classes")
    column = labels.unsqueeze(1)
    mask = (column == ops.arange(rows.shape[1])) & (column != ignore_index)
    shares = cast(mask, rows.dtype) * (1 if weight is None else weight)
    losses = -(ops.where(mask, rows, cast(0, rows.dtype)) * shares).sum(1)
    return losses.sum() / shares.sum() if reduction == "mean" else reduced(losses, reduction)


def _of_nothing(scores: Tensor, reduction: str) -> Tensor:
    return reduced(tied(mint.zeros(_target_shape(scores), dtype=scores.dtype), scores), reduction)


@in_single
@adapted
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


@in_single
@adapted_promoting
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
    rows = log_softmax(_rows(input), 1)
    if target.shape == input.shape and target.is_floating_point():
        shares = _rows(target)
        if smoothing > 0:
            shares = shares * scalar(1 - smoothing, shares) + scalar(
                smoothing / rows.shape[1], shares
            )
        loss = reduced(-(rows * (shares if weight is None else shares * weight)).sum(1), reduction)
    else:
        labels = _labels(input, target)
        loss = _picked(rows, labels, weight, ignore_index, reduction)
        if smoothing > 0:
            spread = _against_uniform(rows, labels, weight, ignore_index, reduction)
            loss = loss * scalar(1 - smoothing, loss) + spread * scalar(smoothing, loss)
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


# At 0 and 1 the value and the slope each have their own cap, so neither follows the other.
_saturated_entropy = with_slopes(
    lambda p, target: (target - 1) * clamp_min(log1p(-p), -100) - target * clamp_min(p.log(), -100),
    lambda p, target: (p - target) / clamp_min(p * (1 - p), 1e-12),
    lambda p, target: log1p(-p) - p.log(),
)


def _is_unsaturated(chances: Tensor) -> bool:
    low, high = chances.min().item(), chances.max().item()
    if low < 0 or high > 1 or holds_nan(chances):
        raise RuntimeError("all elements of input should be between 0 and 1")
    return bool(low > 1e-12 and high < 1)


@in_single
@adapted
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
    if is_on_cpu(fixed) and not in_graph() and _is_unsaturated(fixed):
        losses = (target - 1) * (-input).log1p() - target * input.log()
    else:
        losses = _saturated_entropy(input, target)
    if weight is not None:
        losses = losses * cast(weight, losses.dtype)
    return reduced(losses, reduction, size_average, reduce)


@adapted_promoting
def _logistic(
    input: Tensor, target: Tensor, weight: Tensor | None, pos_weight: Tensor | None, reduction: str
) -> Tensor:
    losses = surprise(input)
    if pos_weight is not None:
        losses = losses * ((pos_weight - 1) * target + 1)
    losses = losses + (1 - target) * input
    return reduced(losses if weight is None else losses * weight, reduction)


@in_single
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
    loss = _logistic(input, target, weight, pos_weight, chosen(reduction, size_average, reduce))
    return cast(loss, target.dtype if target.is_floating_point() else input.dtype)


@adapted_promoting
def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    losses = target * surprise(input) + (1 - target) * surprise(-input)
    if weight is not None:
        losses = losses * weight
    return reduced(sum(losses, input.ndim - 1) / input.shape[-1], reduction, size_average, reduce)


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
