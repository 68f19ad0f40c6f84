"""The MindSpore side."""

import functools
import os
import platform
from collections.abc import Callable, Mapping
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import nn
from mindspore.dataset import dataloader
from mindspore.experimental import optim

from ...phrases import phrase
from ..devices import choose_mindspore_device
from ..job import Refusal
from ..result import MINDSPORE, Environment
from .framework import BaseFramework, watch_saving, without_workers
from .mindspore_draws import replay_draws
from .observer import Observer


class Framework(BaseFramework):
    name = MINDSPORE
    tensor_type, module_type, chain_type = ms.Tensor, nn.Cell, nn.SequentialCell
    libraries = ("mindspore", "ms_support")

    def start(self, device: str, in_order: bool = True) -> Environment:
        if int(np.__version__.partition(".")[0]) >= 2:
            raise Refusal(
                phrase(
                    "MindSpore fails with NumPy {version}; pip install 'numpy<2'",
                    version=np.__version__,
                )
            )
        chosen = choose_mindspore_device(device)
        if in_order:
            ms.runtime.launch_blocking()  # so that the operation that causes an error raises it
        # A port's own ms.jit and graph mode would hide its statements.
        os.environ["MS_JIT"], set_context = "0", ms.set_context
        ms.set_context = ms.context.set_context = lambda mode=None, **rest: set_context(**rest)
        versions = platform.python_version(), np.__version__
        return Environment(ms.__version__, chosen.kind, chosen.name, *versions)

    def seed(self, seed: int) -> None:
        ms.set_seed(seed)

    def device_used(self) -> str | None:
        return str(ms.get_context("device_target")).lower()

    def install(self, observer: Observer) -> None:
        call = nn.Cell.__call__

        def observed_call(cell: Any, /, *args: Any, **kwargs: Any) -> Any:
            if not isinstance(cell, nn.Optimizer | optim.Optimizer):
                return observer.call_module(cell, call, args, kwargs)
            weights, gradients = list(cell.parameters), list([*args, *kwargs.values()][0])
            observer.optimizer_step(cell, weights, gradients)
            result = call(cell, *args, **kwargs)
            observer.optimizer_step(cell, weights, None)
            return result

        nn.Cell.__call__ = observed_call
        observer.watch_construction(nn.Cell)
        observer.program.on_import["ms_support.training.optimizer"] = functools.partial(
            _observe_steps, observer
        )
        observer.watch_construction(optim.lr_scheduler.LRScheduler)
        observer.program.on_import |= {
            "ms_support.training.scheduler": lambda m: observer.watch_construction(m.LRScheduler),
            "ms_support.checkpoints.saving": lambda m: watch_saving(observer, m, "save"),
            "ms_support.checkpoints.archive": lambda m: watch_saving(observer, m, "save_state"),
        }
        watch_saving(observer, ms, "save_checkpoint", _by_name)
        without_workers(dataloader.DataLoader)
        replay_draws(observer)

    def read(self, tensor: Any) -> np.ndarray:
        with ms._no_grad():
            return np.asarray((tensor.float() if tensor.dtype == ms.bfloat16 else tensor).asnumpy())

    def write(self, tensor: Any, array: np.ndarray) -> None:
        with ms._no_grad():
            values = self.tensor(array.reshape(tensor.shape), self.dtype(tensor))
            # Through `data`, so that a pending backward pass does not count it as a modification.
            if tensor.is_contiguous() and tensor.untyped_storage().nbytes() == tensor.nbytes:
                tensor.data.copy_(values)
            elif not tensor.ndim:
                tensor.data.unsqueeze(0)[:] = values.unsqueeze(0)
            elif 0 not in tensor.stride():
                tensor.data[:] = values

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        if dtype == "bfloat16":
            return ms.Tensor(np.array(array)).to(ms.bfloat16)
        return ms.Tensor(np.array(array, dtype, order="C"))

    def is_tracked(self, tensor: Any) -> bool:
        return bool(tensor._requires_grad and not tensor._is_leaf)

    def children(self, module: Any) -> Mapping[str, Any]:
        return vars(module).get("_cells", {})

    def parameters(self, module: Any) -> Mapping[str, Any]:
        return vars(module).get("_params", {})

    def buffers(self, module: Any) -> Mapping[str, Any]:
        return vars(module).get("_buffers", {})

    def runner(self, model: Any, training: bool, compiled: bool) -> Callable[..., Any]:
        model.set_train(training)
        if not compiled:
            return model
        os.environ["MS_JIT"] = "1"  # the compiled phases come last

        @ms.jit
        def run(*args: Any, **kwargs: Any) -> Any:
            return model(*args, **kwargs)

        return run

    def gradients(
        self, loss: Callable[[list[Any]], Any], inputs: list[Any], weights: list[Any]
    ) -> list[Any]:
        def anchored(anchor: Any, *given: Any) -> Any:
            total = loss(list(given))
            return anchor * 1 if total is None else anchor + total

        positions = tuple(range(len(inputs) + 1))
        found = ms.grad(anchored, positions, weights or None)(ms.Tensor(0.0), *inputs)
        of_inputs, of_weights = found if weights else (found, ())
        return [*(of_inputs[1:] if inputs else ()), *of_weights]


def _by_name(content: Any) -> Any:
    """`save_checkpoint` also takes a list of names and tensors."""
    is_listed = isinstance(content, list) and all(isinstance(each, dict) for each in content)
    return {each["name"]: each["data"] for each in content} if is_listed else content


def _observe_steps(observer: Observer, module: Any) -> None:
    """The support package's optimizers define `step` each for itself."""
    running: list[Any] = []

    def observed(step: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(step)
        def observed_step(optimizer: Any, *args: Any, **kwargs: Any) -> Any:
            if running:
                return step(optimizer, *args, **kwargs)
            weights = [weight for group in optimizer.param_groups for weight in group["params"]]
            observer.optimizer_step(
                optimizer, weights, [getattr(weight, "grad", None) for weight in weights]
            )
            running.append(optimizer)
            try:
                result = step(optimizer, *args, **kwargs)
            finally:
                running.pop()
            observer.optimizer_step(optimizer, weights, None)
            return result

        return observed_step

    def on_subclass(kind: Any) -> None:
        if "step" in vars(kind):
            kind.step = observed(kind.step)

    observer.watch_construction(module.Optimizer)
    module.Optimizer.__init_subclass__ = classmethod(on_subclass)
