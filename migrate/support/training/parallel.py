"""PyTorch's data-parallel wrappers and helpers, for one process with one device."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mindspore import Tensor, nn, ops

from .devices import accelerator_count

__all__ = [
    "DataParallel",
    "DistributedDataParallel",
    "data_parallel",
    "parallel_apply",
    "parallel_gather",
    "replicate",
]


class _Wrapper(nn.Cell):
    """Holds the model as `module`, which puts that prefix on its `state_dict` keys."""

    def __init__(self, module: nn.Cell, device_ids: Any, output_device: Any, dim: int) -> None:
        super().__init__()
        self.set_train()  # before the model is attached, so that it keeps its own mode
        self.module = module
        self.device_ids = list(device_ids or [0])[: accelerator_count()]
        self.output_device, self.dim = output_device, dim

    def construct(self, *inputs: Any, **kwargs: Any) -> Any:
        return self.module(*inputs, **kwargs)


class DataParallel(_Wrapper):
    def __init__(
        self, module: nn.Cell, device_ids: Any = None, output_device: Any = None, dim: int = 0
    ) -> None:
        super().__init__(module, device_ids, output_device, dim)


class DistributedDataParallel(_Wrapper):
    def __init__(
        self,
        module: nn.Cell,
        device_ids: Any = None,
        output_device: Any = None,
        dim: int = 0,
        *communication: Any,
        **options: Any,
    ) -> None:
        super().__init__(module, device_ids, output_device, dim)

    def no_sync(self) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()


def _arguments(inputs: Any) -> tuple[Any, ...]:
    return inputs if isinstance(inputs, tuple) else () if inputs is None else (inputs,)


def data_parallel(
    module: Callable[..., Any],
    inputs: Any,
    device_ids: Any = None,
    output_device: Any = None,
    dim: int = 0,
    module_kwargs: dict[str, Any] | None = None,
) -> Any:
    return module(*_arguments(inputs), **(module_kwargs or {}))


def replicate(network: nn.Cell, devices: Sequence[Any], detach: bool = False) -> list[nn.Cell]:
    if detach:
        raise NotImplementedError("replicas share the network's parameters, and cannot be detached")
    return [network] * len(devices)


def parallel_apply(
    modules: Sequence[Callable[..., Any]],
    inputs: Sequence[Any],
    kwargs_tup: Sequence[dict[str, Any]] | None = None,
    devices: Any = None,
) -> list[Any]:
    """One after the other."""
    calls = zip(modules, inputs, kwargs_tup or [{}] * len(modules), strict=True)
    return [
        module(*(given if isinstance(given, list | tuple) else [given]), **keywords)
        for module, given, keywords in calls
    ]


def parallel_gather(outputs: Sequence[Any], target_device: Any, dim: int = 0) -> Any:
    """Join the tensors of equally nested results."""
    first = outputs[0]
    if first is None:
        return None
    if isinstance(first, Tensor):
        return ops.cat(list(outputs), dim) if first.ndim else ops.stack(list(outputs))
    build: Any = getattr(first, "_make", type(first))
    if isinstance(first, Mapping):
        columns = {key: [output[key] for output in outputs] for key in first}
        return build((key, parallel_gather(column, None, dim)) for key, column in columns.items())
    return build(parallel_gather(column, None, dim) for column in zip(*outputs))
