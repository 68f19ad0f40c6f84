"""Losses that ask for a margin between scores or distances."""

import functools
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted, adapted_promoting
from ..base.dtypes import cast, floating, promoted
from ..base.graphs import traced
from ..base.precision import in_single
from ..functions.arithmetic import add, mul, neg, sub
from ..functions.bounds import clamp_min, minimum
from ..functions.reductions import sum
from .activations import surprise
from .distances import PairwiseDistance, pairwise_distance
from .layer import scalar
from .loss_base import Loss, WeightedLoss, chosen, reduced

__all__ = [
    "CosineEmbeddingLoss",
    "HingeEmbeddingLoss",
    "MarginRankingLoss",
    "MultiLabelMarginLoss",
    "MultiMarginLoss",
    "SoftMarginLoss",
    "TripletMarginLoss",
    "TripletMarginWithDistanceLoss",
    "cosine_embedding_loss",
    "hinge_embedding_loss",
    "margin_ranking_loss",
    "multi_margin_loss",
    "multilabel_margin_loss",
    "soft_margin_loss",
    "triplet_margin_loss",
    "triplet_margin_with_distance_loss",
]

Distance = Callable[[Tensor, Tensor], Tensor]


def _hinge(shortfall: Tensor) -> Tensor:
    return clamp_min(shortfall, 0)


@in_single
@adapted_promoting
def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    losses = _hinge(add(mul(neg(target), sub(input1, input2)), float(margin)))
    return reduced(losses, reduction, size_average, reduce)


@in_single
@adapted_promoting
def hinge_embedding_loss(
    input: Tensor,
    target: Tensor,
    margin: float = 1.0,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    apart = mint.where(target != 1, _hinge(scalar(margin, input) - input), 0)
    return reduced(apart + mint.where(target != -1, input, 0), reduction, size_average, reduce)


@in_single
@adapted
def soft_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    losses = surprise(input * cast(target, input.dtype))
    return reduced(losses, reduction, size_average, reduce)


@in_single
@adapted_promoting
def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    left, right = map(floating, promoted(input1, input2))
    least = scalar(1e-12, left)
    squares = (sum(left.square(), -1) + least) * (sum(right.square(), -1) + least)
    cosine = sum(left * right, -1) / squares.sqrt()
    apart = mint.where(target == -1, _hinge(cosine - scalar(margin, cosine)), 0)
    return reduced(apart + mint.where(target == 1, 1 - cosine, 0), reduction, size_average, reduce)


@in_single
@adapted
def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    if p not in (1, 2):
        raise ValueError("only p == 1 and p == 2 supported")
    classes = input.shape[-1] if input.ndim else 1
    scores, labels = input.reshape(-1, classes), cast(target, ms.int64).reshape(-1, 1)
    shortfall = scalar(margin, scores) - mint.gather(scores, 1, labels) + scores
    wrong = (labels != Tensor(np.arange(classes))) & (shortfall > 0)
    losses = mint.where(wrong, shortfall if p == 1 else shortfall.square(), 0).mean(1)
    if weight is not None:
        losses = losses * ops.gather(weight, labels.reshape(-1), 0)
    return reduced(losses.reshape(target.shape), reduction, size_average, reduce)


@in_single
@adapted
def multilabel_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    classes = input.shape[-1] if input.ndim else 1
    scores, labels = input.reshape(-1, classes), target.asnumpy().reshape(-1, classes)
    # A row's labels end at its first negative one, and may repeat.
    rows, columns = np.nonzero(np.logical_and.accumulate(labels >= 0, axis=1))
    counts = np.zeros(labels.shape, np.int64)
    np.add.at(counts, (rows, labels[rows, columns]), 1)
    pairs = cast(counts[:, :, None] * (counts == 0)[:, None, :], input.dtype)
    shortfall = 1 - scores.unsqueeze(2) + scores.unsqueeze(1)
    losses = (mint.where(shortfall > 0, shortfall, 0) * pairs).sum((1, 2)) / classes
    return reduced(losses.reshape(input.shape[:-1]), reduction, size_average, reduce)


@traced
def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Distance | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> Tensor:
    if margin <= 0:
        raise ValueError(f"margin must be greater than 0, got {margin}")
    distance = pairwise_distance if distance_function is None else distance_function
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = minimum(far, distance(positive, negative))
    return reduced(_hinge(sub(add(near, float(margin)), far)), reduction)


@in_single
@adapted_promoting
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    return triplet_margin_with_distance_loss(
        anchor,
        positive,
        negative,
        distance_function=functools.partial(pairwise_distance, p=p, eps=eps),
        margin=margin,
        swap=swap,
        reduction=chosen(reduction, size_average, reduce),
    )


class _PairLoss(Loss):
    def __init__(
        self,
        margin: float = 0.0,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin


class MarginRankingLoss(_PairLoss):
    def construct(self, input1: Tensor, input2: Tensor, target: Tensor) -> Tensor:
        return margin_ranking_loss(input1, input2, target, self.margin, reduction=self.reduction)


class CosineEmbeddingLoss(_PairLoss):
    def construct(self, input1: Tensor, input2: Tensor, target: Tensor) -> Tensor:
        return cosine_embedding_loss(input1, input2, target, self.margin, reduction=self.reduction)


class HingeEmbeddingLoss(_PairLoss):
    def __init__(
        self,
        margin: float = 1.0,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(margin, size_average, reduce, reduction)

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return hinge_embedding_loss(input, target, self.margin, reduction=self.reduction)


class SoftMarginLoss(Loss):
    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return soft_margin_loss(input, target, reduction=self.reduction)


class MultiLabelMarginLoss(Loss):
    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return multilabel_margin_loss(input, target, reduction=self.reduction)


class MultiMarginLoss(WeightedLoss):
    def __init__(
        self,
        p: int = 1,
        margin: float = 1.0,
        weight: Tensor | None = None,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.p, self.margin = p, margin

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return multi_margin_loss(
            input, target, self.p, self.margin, self.weight, reduction=self.reduction
        )


class TripletMarginLoss(_PairLoss):
    def __init__(
        self,
        margin: float = 1.0,
        p: float = 2.0,
        eps: float = 1e-6,
        swap: bool = False,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(margin, size_average, reduce, reduction)
        self.p, self.eps, self.swap = p, eps, swap

    def construct(self, anchor: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        options = (self.margin, self.p, self.eps, self.swap)
        return triplet_margin_loss(anchor, positive, negative, *options, reduction=self.reduction)


class TripletMarginWithDistanceLoss(_PairLoss):
    def __init__(
        self,
        *,
        distance_function: Distance | None = None,
        margin: float = 1.0,
        swap: bool = False,
        reduction: str = "mean",
    ) -> None:
        super().__init__(margin, reduction=reduction)
        self.distance_function = (
            PairwiseDistance() if distance_function is None else distance_function
        )
        self.swap = swap

    def construct(self, anchor: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        return triplet_margin_with_distance_loss(
            anchor,
            positive,
            negative,
            distance_function=self.distance_function,
            margin=self.margin,
            swap=self.swap,
            reduction=self.reduction,
        )
