"""PyTorch's data-parallel wrapper and helpers, for one process with one device."""

from collections.abc import Callable, Iterable
from typing import Any

from mindspore import Tensor, nn, ops

from ..base.dtypes import promoted
from ..functions.reshaping import narrow
from .devices import accelerator_count

__all__ = ["DataParallel", "data_parallel", "flatten_dense_tensors", "unflatten_dense_tensors"]


class Wrapper(nn.Cell):
    """Holds the model as `module`, which puts that prefix on its `state_dict` keys."""

    def __init__(self, module: nn.Cell, device_ids: Any, output_device: Any, dim: int) -> None:
        super().__init__()
        self.set_train()  # before the model is attached, so that it keeps its own mode
        self.module = module
        self.device_ids = list(device_ids or [0])[: min(accelerator_count(), 1)]
        self.output_device, self.dim = output_device, dim

    def construct(self, *inputs: Any, **kwargs: Any) -> Any:
        return self.module(*inputs, **kwargs)


class DataParallel(Wrapper):
    def __init__(
        self, module: nn.Cell, device_ids: Any = None, output_device: Any = None, dim: int = 0
    ) -> None:
        super().__init__(module, device_ids, output_device, dim)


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


def flatten_dense_tensors(tensors: Iterable[Tensor]) -> Tensor:
    return ops.cat(promoted(*(tensor.reshape(-1) for tensor in tensors)))


def unflatten_dense_tensors(flat: Tensor, tensors: Iterable[Tensor]) -> tuple[Tensor, ...]:
    parts, start = [], 0
    for tensor in tensors:
        parts.append(narrow(flat, 0, start, tensor.size).reshape(tensor.shape))
        start += tensor.size
    return tuple(parts)
