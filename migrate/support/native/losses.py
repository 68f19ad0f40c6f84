"""MindSpore's own losses, where only a check of their inputs is in the way."""

from mindspore import Tensor, nn, ops

__all__ = ["CrossEntropy"]


class CrossEntropy(nn.CrossEntropyLoss):
    """It also takes int64 labels, as the function that it calls does."""

    def construct(self, logits: Tensor, labels: Tensor) -> Tensor:
        options = self.weight, self.ignore_index, self.reduction, self.label_smoothing
        return ops.cross_entropy(logits, labels, *options)
