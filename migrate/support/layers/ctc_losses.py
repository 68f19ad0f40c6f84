"""Connectionist temporal classification."""

from typing import Any

import numpy as np
from mindspore import Tensor, mint, ops

from ..base.dtypes import cast
from ..base.precision import in_single_on_cpu
from .loss_base import Loss, chosen, reduced

__all__ = ["CTCLoss", "ctc_loss"]


def _host_integers(values: Any) -> np.ndarray:
    if isinstance(values, Tensor):
        return values.asnumpy().astype(np.int64)
    return np.array([int(value) for value in values] if np.iterable(values) else values, np.int64)


@in_single_on_cpu
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Any,
    target_lengths: Any,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    batched = log_probs.ndim == 3
    frames, lengths = (_host_integers(given).ravel() for given in (input_lengths, target_lengths))
    # The kernel takes one padded row of labels for each sequence.
    labels = _host_integers(targets)
    used = np.arange(max(lengths.max(), 1)) < lengths[:, None]
    padded = np.zeros(used.shape, np.int64)
    if labels.ndim == 2:
        padded[used] = labels[np.arange(labels.shape[1]) < lengths[:, None]]
    else:
        padded[used] = labels[: lengths.sum()]
    kernel = ops.CTCLossV2(int(blank), "none", bool(zero_infinity))
    scores = log_probs if batched else log_probs.unsqueeze(1)
    # It raises on a target that is longer than its input, which is just an infinite loss.
    losses = kernel(scores, Tensor(padded), Tensor(frames), Tensor(np.minimum(lengths, frames)))[0]
    if (too_long := lengths > frames).any():
        losses = mint.where(Tensor(too_long), float("inf"), losses)
    if zero_infinity:
        losses = mint.where(losses == float("inf"), 0, losses)
    if chosen(reduction) == "mean":
        losses = losses / cast(np.maximum(lengths, 1), losses.dtype)
    return reduced(losses if batched else losses.squeeze(0), reduction)


class CTCLoss(Loss):
    def __init__(
        self, blank: int = 0, reduction: str = "mean", zero_infinity: bool = False
    ) -> None:
        super().__init__(reduction=reduction)
        self.blank, self.zero_infinity = blank, zero_infinity

    def construct(
        self, log_probs: Tensor, targets: Tensor, input_lengths: Any, target_lengths: Any
    ) -> Tensor:
        options = (self.blank, self.reduction, self.zero_infinity)
        return ctc_loss(log_probs, targets, input_lengths, target_lengths, *options)
