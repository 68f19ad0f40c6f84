"""The PyTorch side."""

import importlib
import platform
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from torch.optim import optimizer as optimizers
from torch.utils.data import DataLoader

from ..devices import choose_torch_device
from ..job import Job
from ..result import TORCH, Environment
from .framework import BaseFramework, watch_saving, without_workers
from .observer import Observer
from .torch_draws import DrawWatcher, is_dense, is_partial


class Framework(BaseFramework):
    name = TORCH
    tensor_type, module_type, chain_type = torch.Tensor, torch.nn.Module, torch.nn.Sequential
    libraries = ("torch",)
    is_partial = staticmethod(is_partial)

    @staticmethod
    def preload(job: Job) -> None:
        if not job.expression:
            importlib.import_module("torch._dynamo")  # an optimizer does, and it takes seconds

    def start(self, device: str, in_order: bool = True) -> Environment:
        chosen = choose_torch_device(device)
        self.device = chosen.target
        self.devices_used: set[str] = set()
        self._state_shape = torch.get_rng_state().shape
        # The fused kernels drop attention weights where it cannot be seen.
        torch.backends.cuda.enable_mem_efficient_sdp(False)
        torch.backends.cuda.enable_flash_sdp(chosen.kind == "cpu")
        versions = platform.python_version(), np.__version__
        return Environment(str(torch.__version__), chosen.kind, chosen.name, *versions)

    def seed(self, seed: int) -> None:
        torch.manual_seed(seed)

    def device_used(self) -> str | None:
        """A script chooses its own."""
        kinds = {{"cuda": "gpu", "npu": "ascend"}.get(kind, kind) for kind in self.devices_used}
        return max(kinds, key=lambda kind: kind != "cpu", default=None)

    def install(self, observer: Observer) -> None:
        call = self.module_type.__call__

        def observed_call(module: Any, /, *args: Any, **kwargs: Any) -> Any:
            return observer.call_module(module, call, args, kwargs)

        self.module_type.__call__ = observed_call
        observer.watch_construction(self.module_type)
        observer.watch_construction(optimizers.Optimizer)
        observer.watch_construction(torch.optim.lr_scheduler.LRScheduler)
        watch_saving(observer, torch, "save")
        running: list[Any] = []  # a subclass's step may call its parent's

        def before_step(optimizer: Any, *_: Any) -> None:
            running.append(optimizer)
            if len(running) == 1:
                weights = _weights(optimizer)
                observer.optimizer_step(
                    optimizer, weights, [_dense(weight.grad) for weight in weights]
                )

        def after_step(optimizer: Any, *_: Any) -> None:
            running.pop()
            if not running:
                observer.optimizer_step(optimizer, _weights(optimizer), None)

        optimizers.register_optimizer_step_pre_hook(before_step)
        optimizers.register_optimizer_step_post_hook(after_step)
        without_workers(DataLoader)
        DrawWatcher(observer, getattr(observer, "add_draw", None)).__enter__()

    def is_readable(self, tensor: Any) -> bool:
        # A generator's state means nothing to the other framework.
        return is_dense(tensor) and (tensor.dtype, tensor.shape) != (torch.uint8, self._state_shape)

    def in_backward(self) -> bool:
        return bool(torch._C._current_graph_task_id() != -1)

    def read(self, tensor: Any) -> np.ndarray:
        self.devices_used.add(tensor.device.type)
        data = tensor.detach().cpu().resolve_conj().resolve_neg()
        return (data.float() if data.dtype == torch.bfloat16 else data).numpy()

    def write(self, tensor: Any, array: np.ndarray) -> None:
        if 0 not in tensor.stride():
            with torch.inference_mode(tensor.is_inference()):
                tensor.data.copy_(torch.from_numpy(np.array(array)))

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        return torch.from_numpy(np.array(array)).to(self.device, getattr(torch, dtype))

    def is_tracked(self, tensor: Any) -> bool:
        return tensor.grad_fn is not None

    def is_weight(self, value: Any) -> bool:
        is_learned = self.is_tensor(value) and value.requires_grad and value.is_leaf
        return is_learned and not is_partial(value)

    def children(self, module: Any) -> Mapping[str, Any]:
        return vars(module).get("_modules", {})

    def parameters(self, module: Any) -> Mapping[str, Any]:
        return vars(module).get("_parameters", {})

    def buffers(self, module: Any) -> Mapping[str, Any]:
        return vars(module).get("_buffers", {})

    def runner(self, model: Any, training: bool, compiled: bool) -> Callable[..., Any]:
        model.train(training)
        return (
            model if training else lambda *args, **kwargs: torch.no_grad()(model)(*args, **kwargs)
        )

    def gradients(
        self, loss: Callable[[list[Any]], Any], inputs: list[Any], weights: list[Any]
    ) -> list[Any]:
        sources = [*(tensor.requires_grad_() for tensor in inputs), *weights]
        total = loss(inputs)
        if total is None or not total.requires_grad or not sources:
            return [None] * len(sources)
        return list(map(_dense, torch.autograd.grad(total, sources, allow_unused=True)))


def _weights(optimizer: Any) -> list[Any]:
    return [weight for group in optimizer.param_groups for weight in group["params"]]


def _dense(gradient: Any) -> Any:
    return gradient.to_dense() if gradient is not None and gradient.is_sparse else gradient
