"""What the support layers share: their base class, and the choice between kernel and formula."""

import functools
import itertools
from collections.abc import Callable, Iterable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.adapters import adapted_for_one_call
from ..base.dtypes import OF_PYTHON, as_dtype, cast
from ..base.modes import SecondOrder, no_grad
from ..base.writes import replace, update

_serial = itertools.count()


def kernel_takes(input: Tensor, twice: bool = False) -> bool:
    """Most fused kernels refuse float64 or round it to float32, and refuse an empty input.

    Few of them can be differentiated `twice`.
    """
    if SecondOrder.is_expected and not twice:
        return False
    return (input.dtype == ms.float32 or input.dtype == ms.float16) and input.size > 0


@functools.lru_cache(maxsize=1024, typed=True)
def primitive(kind: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """One primitive for each setting: building one takes longer than a small input does."""
    return kind(*args, **kwargs)


def scalar(value: Any, like: Tensor) -> Any:
    """A number as an operand of `like`. MindSpore would round it to float32 for a float64 one."""
    if isinstance(value, Tensor) or like.dtype == ms.float64 or not like.is_floating_point():
        return cast(value, like.dtype)
    return float(value)


def per_channel(vector: Tensor, ndim: int) -> Tensor:
    """A vector shaped to broadcast along axis 1."""
    return vector.reshape((vector.size,) + (1,) * (ndim - 2))


def with_batch_axis(input: Tensor, rank: int) -> Tensor:
    """An input of `rank` spatial axes as (batch, channels, ...), which it may be already."""
    if input.ndim not in (rank + 1, rank + 2):
        raise RuntimeError(
            f"expected a {rank + 1}D (unbatched) or {rank + 2}D (batched) input, "
            f"but got one of shape {list(input.shape)}"
        )
    return input if input.ndim == rank + 2 else input.unsqueeze(0)


def batched_like(input: Tensor, output: Tensor) -> Tensor:
    """Undo `with_batch_axis`."""
    return output if output.ndim == input.ndim else output.squeeze(0)


def for_each_axis(value: Any, rank: int) -> list[Any]:
    """One value for each axis, from one for all or a sequence."""
    listed = isinstance(value, Iterable) and getattr(value, "ndim", None) != 0
    values = list(value) if listed else [value] * rank
    if len(values) != rank:
        raise ValueError(f"the input has {rank} spatial dimensions, but got {value}")
    return values


def new_parameter(shape: Any, dtype: Any = None) -> ms.Parameter:
    dtype = as_dtype(dtype) or OF_PYTHON[float]
    return ms.Parameter(Tensor(np.zeros(shape, np.float32)).astype(dtype))


def new_state(name: str, value: Tensor) -> ms.Parameter:
    """A buffer that changes. A graph takes a plain one for a constant, and merges equal ones."""
    return ms.Parameter(Tensor.copy(value), f"{name}_{next(_serial)}", requires_grad=False)


def fill(tensor: Tensor | None, value: float) -> None:
    if tensor is not None and tensor.size:
        tensor.data.copy_(Tensor(np.full(tensor.shape, value, np.float32)).astype(tensor.dtype))


def maybe_in_place(inplace: bool, compute: Callable[[Tensor], Tensor], input: Tensor) -> Tensor:
    compute = adapted_for_one_call(compute)
    return update(input, compute) if inplace else compute(input)


class Layer(nn.Cell):
    """Starts in training mode. A layer of MindSpore's among its bases serves only `isinstance`."""

    def __init__(self, **settings: Any) -> None:
        own = [kind for kind in type(self).__mro__ if kind.__module__.startswith("mindspore.")]
        super([Layer, *own][own.index(nn.Cell)], self).__init__()  # type: ignore[arg-type]
        self._setting_names: tuple[str, ...] = ()
        self.keep_settings(**settings)
        self.set_train()

    def keep_settings(self, **settings: Any) -> None:
        self._setting_names += tuple(settings)
        for name, value in settings.items():
            setattr(self, name, value)

    def add_parameter(self, name: str, shape: Any, dtype: Any, wanted: Any = True) -> None:
        """One that is not wanted is a plain None: among the parameters, it would stop an export."""
        setattr(self, name, new_parameter(shape, dtype) if wanted else None)

    def extend_repr(self) -> str:
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in self._setting_names)


class AffineLayer(Layer):
    """Has an optional weight that starts at 1, and an optional bias that starts at 0."""

    def add_affine(self, shape: Any, dtype: Any, affine: bool, bias: bool) -> None:
        self.add_parameter("weight", shape, dtype, affine)
        self.add_parameter("bias", shape, dtype, affine and bias)

    def reset_parameters(self) -> None:
        fill(self.weight, 1)
        fill(self.bias, 0)


def become(layer: nn.Cell, twin: Layer) -> None:
    """Give a cell the class and the settings of its twin. It keeps its weights, mode and hooks."""
    for name in vars(twin).keys() - private.cell_attributes():
        object.__setattr__(layer, name, vars(twin)[name])
    object.__setattr__(layer, "__class__", type(twin))


class LazyLayer:
    """Mixed in before a layer, to take a size from the first input and then become that layer."""

    def shapes_for(self, input: Tensor) -> dict[str, tuple[int, ...]]:
        """Set the size that was left open, and give the shapes of the tensors that depend on it."""
        raise NotImplementedError

    def has_uninitialized_params(self) -> bool:
        return not getattr(self, "_sized", False)

    def reset_parameters(self) -> None:
        if not self.has_uninitialized_params():
            super().reset_parameters()  # type: ignore[misc]

    def initialize_parameters(self: Any, input: Tensor) -> None:
        if not self.has_uninitialized_params():
            return
        with no_grad():
            for name, shape in self.shapes_for(input).items():
                if (tensor := getattr(self, name)) is not None:
                    replace(tensor, ops.zeros(shape, tensor.dtype))
        self._sized = True
        self.reset_parameters()

    def construct(self, input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        self.initialize_parameters(input)
        output = super().construct(input, *args, **kwargs)  # type: ignore[misc]
        if type(self).__module__.startswith(str(__package__)):  # a user's subclass stays what it is
            object.__setattr__(self, "__class__", type(self).__bases__[-1])
        return output
