"""The old tensor types such as FloatTensor: as constructors, casts and isinstance tests."""

import warnings
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base.dispatch import any_receiver, method
from ..base.dtypes import cast
from ..base.graphs import traced
from .creation import as_tensor, zeros
from .dtype_info import Size, get_default_dtype, set_default_dtype

__all__ = [
    "BFloat16Tensor",
    "BoolTensor",
    "ByteTensor",
    "CharTensor",
    "DefaultTensor",
    "DoubleTensor",
    "FloatTensor",
    "HalfTensor",
    "IntTensor",
    "LongTensor",
    "ShortTensor",
    "as_subclass",
    "new",
    "set_default_tensor_type",
    "tensor_type",
]

_NAMES = {
    ms.bool_: "BoolTensor",
    ms.uint8: "ByteTensor",
    ms.int8: "CharTensor",
    ms.int16: "ShortTensor",
    ms.int32: "IntTensor",
    ms.int64: "LongTensor",
    ms.float16: "HalfTensor",
    ms.bfloat16: "BFloat16Tensor",
    ms.float32: "FloatTensor",
    ms.float64: "DoubleTensor",
    ms.complex64: "ComplexFloatTensor",
    ms.complex128: "ComplexDoubleTensor",
}
_DTYPES = {name: dtype for dtype, name in _NAMES.items()}
_LONGEST_SHAPE = 6


def _is_shape(given: Any, dtype: ms.Type) -> bool:
    """PyTorch tells a shape from a tuple of data by its class; MindSpore's shapes are tuples."""
    if type(given) is not tuple or len(given) > _LONGEST_SHAPE:
        return isinstance(given, Size)
    if not all(type(size) is int and size >= 0 for size in given):
        return False
    is_shape = dtype.is_floating_point
    warnings.warn(
        f"the tuple {given} may be a shape or data, and was read as "
        + ("a shape; pass data as a list" if is_shape else "data; pass a shape as *shape"),
        stacklevel=4,
    )
    return bool(is_shape)


def _construct(
    dtype: ms.Type, *args: Any, data: Any = None, size: Any = None, device: Any = None
) -> Tensor:
    if size is not None:
        return zeros(size, dtype=dtype)
    if data is not None:
        return as_tensor(data, dtype)
    if len(args) != 1:
        return zeros(args or (0,), dtype=dtype)
    if isinstance(args[0], int | np.integer) or _is_shape(args[0], dtype):
        return zeros(args[0], dtype=dtype)
    return as_tensor(args[0], dtype)


class TensorType(type):
    """Calling such a class makes a plain tensor; its instances are the tensors of its dtype."""

    is_cuda = is_sparse = False

    @property
    def dtype(cls) -> ms.Type:
        return _DTYPES[cls.__name__]

    def __call__(cls, *args: Any, **kwargs: Any) -> Tensor:
        return _construct(cls.dtype, *args, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, Tensor) and instance.dtype == cls.dtype


class _AsTensor(type(Tensor)):  # type: ignore[misc]
    """DefaultTensor is called as PyTorch's Tensor is, and compares as MindSpore's."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        made: Any = cls.__new__(cls, *args, **kwargs)
        if type.__instancecheck__(cls, made):
            made.__init__(*args, **kwargs)
        return made

    def _meaning(cls) -> Any:
        return Tensor if cls.__bases__[0] is Tensor else cls

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is _AsTensor._meaning(cls)

    def __hash__(cls) -> int:
        return object.__hash__(_AsTensor._meaning(cls))

    def __instancecheck__(cls, instance: Any) -> bool:
        return type.__instancecheck__(_AsTensor._meaning(cls), instance)

    def __subclasscheck__(cls, other: Any) -> bool:
        return type.__subclasscheck__(_AsTensor._meaning(cls), other)


class DefaultTensor(Tensor, metaclass=_AsTensor):
    """Only its subclasses have instances of their own. Most operations on those give a Tensor."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and isinstance(args[0], Tensor):
            return as_subclass(args[0], cls)
        made = _construct(get_default_dtype(), *args, **kwargs)
        return made if cls is DefaultTensor else as_subclass(made, cls)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """`__new__` has made the tensor."""

    def to(self, *args: Any, **kwargs: Any) -> Tensor:
        return self._as_own_class(super().to(*args, **kwargs))

    def _as_own_class(self, result: Tensor) -> Tensor:
        result.__class__ = type(self)
        vars(result).update({name: value for name, value in vars(self).items() if name != "grad"})
        return result


@method
def as_subclass(input: Tensor, cls: type) -> Tensor:
    alias = input.view(input.shape) if input.is_contiguous() else input.permute(*range(input.ndim))
    alias.__class__ = Tensor if cls is DefaultTensor else cls
    return alias


BoolTensor = TensorType("BoolTensor", (), {})
ByteTensor = TensorType("ByteTensor", (), {})
CharTensor = TensorType("CharTensor", (), {})
ShortTensor = TensorType("ShortTensor", (), {})
IntTensor = TensorType("IntTensor", (), {})
LongTensor = TensorType("LongTensor", (), {})
HalfTensor = TensorType("HalfTensor", (), {})
BFloat16Tensor = TensorType("BFloat16Tensor", (), {})
FloatTensor = TensorType("FloatTensor", (), {})
DoubleTensor = TensorType("DoubleTensor", (), {})


def dtype_named(kind: Any) -> Any:
    """The dtype that a tensor type, its name or a dtype stands for."""
    if kind is Tensor or kind is DefaultTensor or kind == "torch.Tensor":
        return get_default_dtype()
    if isinstance(kind, str):
        if (dtype := _DTYPES.get(kind.rpartition(".")[2])) is None:
            raise ValueError(f"invalid type: {kind!r}")
        return dtype
    return kind.dtype if isinstance(kind, TensorType) else kind


@any_receiver
@traced
def tensor_type(input: Any, dtype: Any = None, non_blocking: bool = False, **kwargs: Any) -> Any:
    """`input.type(...)`: a cast, or with no dtype PyTorch's name for the tensor's type."""
    if not isinstance(input, Tensor):
        return input.type(**kwargs) if dtype is None else input.type(dtype, **kwargs)
    return f"torch.{_NAMES[input.dtype]}" if dtype is None else cast(input, dtype_named(dtype))


@method
def new(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    return _construct(input.dtype, *args, **kwargs)


def set_default_tensor_type(t: Any) -> None:
    set_default_dtype(dtype_named(t))
