"""A softmax over many classes, with the rare ones in clusters of their own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from mindspore import Tensor, mint, nn, ops

from ..functions.extremes import argmax
from ..functions.gathering import index_select
from ..functions.reductions import mean
from ..functions.scattering import index_add
from ..functions.softmax import log_softmax
from .class_losses import cross_entropy
from .containers import ModuleList, Sequential
from .linear import Linear

__all__ = ["AdaptiveLogSoftmaxWithLoss"]


class AdaptiveOutput(NamedTuple):
    output: Tensor
    loss: Tensor


class AdaptiveLogSoftmaxWithLoss(nn.Cell):
    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        div_value: float = 4.0,
        head_bias: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.cutoffs = [*cutoffs, n_classes]
        if len(self.cutoffs) < 2 or min(np.diff([0, *self.cutoffs])) <= 0:
            raise ValueError("cutoffs should be increasing integers between 1 and n_classes - 1")
        self.in_features, self.n_classes = in_features, n_classes
        self.div_value, self.head_bias = div_value, head_bias
        self.shortlist_size, self.n_clusters = self.cutoffs[0], len(self.cutoffs) - 1
        self.head_size = self.shortlist_size + self.n_clusters
        self.head = Linear(in_features, self.head_size, head_bias, dtype=dtype)
        clusters = []
        for rank, classes in enumerate(np.diff(self.cutoffs).tolist(), 1):
            width = int(in_features // div_value**rank)
            narrow = Linear(in_features, width, False, dtype=dtype)
            clusters.append(Sequential(narrow, Linear(width, classes, False, dtype=dtype)))
        self.tail = ModuleList(clusters)
        self.set_train()

    def reset_parameters(self) -> None:
        for layer in (self.head, *(layer for cluster in self.tail for layer in cluster)):
            layer.reset_parameters()

    def construct(self, input_: Tensor, target_: Tensor) -> AdaptiveOutput:
        rows, labels = input_.reshape(-1, self.in_features), target_.asnumpy().ravel()
        if ((labels < 0) | (labels >= self.n_classes)).any():
            raise RuntimeError(f"Target values should be in [0, {self.n_classes - 1}]")
        clusters = np.searchsorted(self.cutoffs, labels, side="right") - 1
        in_head = np.where(clusters < 0, labels, self.shortlist_size + clusters)
        losses = cross_entropy(self.head(rows), Tensor(in_head), reduction="none")
        for cluster in np.unique(clusters[clusters >= 0]).tolist():
            members = Tensor(np.flatnonzero(clusters == cluster))
            within = Tensor(labels[clusters == cluster] - self.cutoffs[cluster])
            scores = self.tail[cluster](index_select(rows, 0, members))
            extra = cross_entropy(scores, within, reduction="none")
            losses = index_add(losses, 0, members, extra)
        return AdaptiveOutput(-losses.reshape(target_.shape), mean(losses))

    def log_prob(self, input: Tensor) -> Tensor:
        head = log_softmax(self.head(input), 1)
        shortlist, *shares = ops.split(head, [self.shortlist_size] + [1] * self.n_clusters, 1)
        tails = [log_softmax(tail(input), 1) + share for tail, share in zip(self.tail, shares)]
        return mint.cat([shortlist, *tails], 1)

    def predict(self, input: Tensor) -> Tensor:
        return argmax(self.log_prob(input), 1)
