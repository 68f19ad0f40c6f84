"""Stochastic weight averaging, and moving averages of a model's weights."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from mindspore import Tensor, nn

from ..base.modes import no_grad
from ..base.writes import assign
from ..layers.batchnorm_layers import BatchNormNd
from ..layers.cells import deepcopy
from .optimizer import Optimizer
from .scheduler import LRScheduler, per_group

__all__ = [
    "SWALR",
    "AveragedModel",
    "get_ema_avg_fn",
    "get_ema_multi_avg_fn",
    "get_swa_avg_fn",
    "get_swa_multi_avg_fn",
    "update_bn",
]

Average = Callable[[Tensor, Tensor, Any], Tensor]
AverageInPlace = Callable[[list[Tensor], list[Tensor], Any], None]


def get_swa_avg_fn() -> Average:
    return lambda average, latest, count: average + (latest - average) / (int(count) + 1)


def get_ema_avg_fn(decay: float = 0.999) -> Average:
    return lambda average, latest, count: average * decay + latest * (1 - decay)


def _over_lists(average_of: Average) -> AverageInPlace:
    def update(averages: list[Tensor], latest: list[Tensor], count: Any) -> None:
        with no_grad():
            for average, tensor in zip(averages, latest):
                assign(average, average_of(average, tensor, count))

    return update


def get_swa_multi_avg_fn() -> AverageInPlace:
    return _over_lists(get_swa_avg_fn())


def get_ema_multi_avg_fn(decay: float = 0.999) -> AverageInPlace:
    return _over_lists(get_ema_avg_fn(decay))


class AveragedModel(nn.Cell):
    def __init__(
        self,
        model: nn.Cell,
        device: Any = None,
        avg_fn: Average | None = None,
        multi_avg_fn: AverageInPlace | None = None,
        use_buffers: bool = False,
    ) -> None:
        super().__init__()
        self.set_train()
        self.module = deepcopy(model)
        self.register_buffer("n_averaged", Tensor(0))
        self.avg_fn, self.multi_avg_fn, self.use_buffers = avg_fn, multi_avg_fn, use_buffers

    def construct(self, *args: Any, **kwargs: Any) -> Any:
        return self.module(*args, **kwargs)

    def update_parameters(self, model: nn.Cell) -> None:
        take_latest = _over_lists(lambda average, latest, count: latest)
        average = self.multi_avg_fn or _over_lists(self.avg_fn or get_swa_avg_fn())
        for members, averaged in (
            (nn.Cell.get_parameters, True),
            (nn.Cell.buffers, self.use_buffers),
        ):
            update = average if averaged and self.n_averaged.item() else take_latest
            with no_grad():
                update(list(members(self.module)), list(members(model)), self.n_averaged)
        assign(self.n_averaged, self.n_averaged + 1)


def update_bn(loader: Iterable[Any], model: nn.Cell, device: Any = None) -> None:
    """Estimate the running statistics anew, from one pass over the data."""
    cells = [cell for _, cell in model.cells_and_names()]
    momenta = [(cell, cell.momentum) for cell in cells if isinstance(cell, BatchNormNd)]
    if not momenta:
        return
    was_training = model.training
    model.set_train()
    for layer, _ in momenta:
        layer.reset_running_stats()
        layer.momentum = None
    with no_grad():
        for batch in loader:
            model(batch[0] if isinstance(batch, list | tuple) else batch)
    for layer, momentum in momenta:
        layer.momentum = momentum
    model.set_train(was_training)


class SWALR(LRScheduler):
    def __init__(
        self,
        optimizer: Optimizer,
        swa_lr: Any,
        anneal_epochs: int = 10,
        anneal_strategy: str = "cos",
        last_epoch: int = -1,
    ) -> None:
        if anneal_strategy not in ("cos", "linear") or anneal_epochs < 0:
            raise ValueError("anneal_strategy must be 'cos' or 'linear', and anneal_epochs >= 0")
        for group, rate in zip(optimizer.param_groups, per_group(optimizer, "swa_lr", swa_lr)):
            group["swa_lr"] = rate
        self.anneal_epochs, self._anneal_strategy = anneal_epochs, anneal_strategy
        super().__init__(optimizer, last_epoch)

    def _remaining(self, step: int) -> float:
        """The share of the way to `swa_lr` that is left after so many steps."""
        progress = min(max(step, 0) / self.anneal_epochs, 1) if self.anneal_epochs else 1
        linear = self._anneal_strategy == "linear"
        return 1 - progress if linear else (1 + math.cos(math.pi * progress)) / 2

    def get_lr(self) -> list[float]:
        before, now = self._remaining(self._step_count - 2), self._remaining(self._step_count - 1)
        kept = now / before if before else 0
        groups = self.optimizer.param_groups
        return [group["swa_lr"] + (group["lr"] - group["swa_lr"]) * kept for group in groups]
