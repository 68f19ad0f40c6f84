"""Losses between a prediction and a real-valued target."""

import math
from typing import Any

from mindspore import Tensor, mint, nn, ops

from ..base.adapters import adapted, adapted_promoting
from ..base.dtypes import cast, floating, promoted
from ..base.precision import in_single
from ..functions.bounds import clamp_min
from .layer import scalar
from .loss_base import Loss, chosen, reduced

__all__ = [
    "GaussianNLLLoss",
    "HuberLoss",
    "KLDivLoss",
    "L1Loss",
    "MSELoss",
    "PoissonNLLLoss",
    "SmoothL1Loss",
    "gaussian_nll_loss",
    "huber_loss",
    "kl_div",
    "l1_loss",
    "mse_loss",
    "poisson_nll_loss",
    "smooth_l1_loss",
]


def _weighted(errors: Tensor, weight: Tensor | None, reduction: str) -> Tensor:
    if weight is None:
        return reduced(errors, reduction)
    if reduction == "mean":
        return reduced(errors * weight, "sum") / reduced(weight, "sum")
    return reduced(errors * weight, reduction)


@in_single
@adapted_promoting
def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    return _weighted((input - target).abs(), weight, chosen(reduction, size_average, reduce))


@in_single
@adapted_promoting
def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    return _weighted((input - target).square(), weight, chosen(reduction, size_average, reduce))


@in_single
@adapted_promoting
def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> Tensor:
    if beta < 0:
        raise RuntimeError("smooth_l1_loss does not support negative values for beta")
    errors, beta = (input - target).abs(), float(beta)
    if beta:
        errors = floating(errors)
        bend = scalar(beta, errors)
        errors = mint.where(errors < bend, errors.square() * (0.5 / bend), errors - 0.5 * bend)
    return reduced(errors, reduction, size_average, reduce)


@in_single
@adapted
def huber_loss(
    input: Tensor,
    target: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    weight: Tensor | None = None,
) -> Tensor:
    if delta <= 0:
        raise RuntimeError("huber_loss does not support non-positive values for delta")
    target = cast(target, input.dtype)
    errors = smooth_l1_loss(input, target, reduction="none", beta=delta) * scalar(delta, input)
    return reduced(errors if weight is None else errors * weight, reduction)


@in_single
@adapted_promoting
def kl_div(
    input: Tensor,
    target: Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> Tensor:
    input, target = promoted(input, target)
    if log_target:
        losses = target.exp() * (target - input)
    else:
        losses = target * ((target + (target == 0)).log() - input)  # 0 log 0 counts as 0
    if chosen(reduction, size_average, reduce) == "batchmean":
        return reduced(losses, "sum") / (input.shape[0] if input.ndim else 1)
    return reduced(losses, reduction, size_average, reduce)


@in_single
@adapted_promoting
def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: Any = None,
    eps: float = 1e-8,
    reduce: Any = None,
    reduction: str = "mean",
) -> Tensor:
    input = floating(input)
    if log_input:
        losses = input.exp() - target * input
    else:
        losses = input - target * (input + scalar(eps, input)).log()
    if full:
        count = clamp_min(floating(target), 1)
        stirling = count * count.log() - count + 0.5 * (count * scalar(2 * math.pi, count)).log()
        losses = losses + stirling * (target > 1)
    return reduced(losses, reduction, size_average, reduce)


@adapted_promoting
def gaussian_nll_loss(
    input: Tensor,
    target: Tensor,
    var: Tensor | float,
    full: bool = False,
    eps: float = 1e-6,
    reduction: str = "mean",
) -> Tensor:
    input, target = promoted(input, target)
    variance = var if isinstance(var, Tensor) else cast(var, input.dtype)
    if variance.size and variance.min() < 0:
        raise ValueError("var has negative entry/entries")
    if variance.shape == input.shape[:-1]:
        variance = variance.unsqueeze(-1)
    # The floor moves the value, and leaves the gradient as it is.
    fixed = ops.stop_gradient(variance)
    variance = clamp_min(fixed, eps) + (variance - fixed)
    losses = 0.5 * (variance.log() + (input - target).square() / variance)
    constant = scalar(0.5 * math.log(2 * math.pi), losses)
    return reduced(losses + constant if full else losses, reduction)


class L1Loss(Loss, nn.L1Loss):
    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return l1_loss(input, target, reduction=self.reduction)


class MSELoss(Loss, nn.MSELoss):
    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return mse_loss(input, target, reduction=self.reduction)


class SmoothL1Loss(Loss):
    def __init__(
        self,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
        beta: float = 1.0,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.beta = beta

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return smooth_l1_loss(input, target, reduction=self.reduction, beta=self.beta)


class HuberLoss(Loss):
    def __init__(self, reduction: str = "mean", delta: float = 1.0) -> None:
        super().__init__(reduction=reduction)
        self.delta = delta

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return huber_loss(input, target, self.reduction, self.delta)


class KLDivLoss(Loss):
    def __init__(
        self,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
        log_target: bool = False,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.log_target = log_target

    def construct(self, input: Tensor, target: Tensor) -> Tensor:
        return kl_div(input, target, reduction=self.reduction, log_target=self.log_target)


class PoissonNLLLoss(Loss):
    def __init__(
        self,
        log_input: bool = True,
        full: bool = False,
        size_average: Any = None,
        eps: float = 1e-8,
        reduce: Any = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.log_input, self.full, self.eps = log_input, full, eps

    def construct(self, log_input: Tensor, target: Tensor) -> Tensor:
        return poisson_nll_loss(
            log_input, target, self.log_input, self.full, eps=self.eps, reduction=self.reduction
        )


class GaussianNLLLoss(Loss):
    def __init__(self, *, full: bool = False, eps: float = 1e-6, reduction: str = "mean") -> None:
        super().__init__(reduction=reduction)
        self.full, self.eps = full, eps

    def construct(self, input: Tensor, target: Tensor, var: Tensor | float) -> Tensor:
        return gaussian_nll_loss(input, target, var, self.full, self.eps, self.reduction)
