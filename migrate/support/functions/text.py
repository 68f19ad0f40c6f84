"""Tensors, dtypes and shapes in text, as PyTorch writes them."""

import string
from typing import Any

import mindspore as ms
from mindspore import Tensor

from ..base.operators import formattable
from .dtype_info import Size

__all__ = ["formatted", "shape_of", "shown"]


class _Name(str):
    def __repr__(self) -> str:
        return str(self)


def shown(value: Any) -> Any:
    """What to turn into text in the value's place: MindSpore writes a dtype as `Float32`."""
    if isinstance(value, ms.Type):
        return _Name(f"torch.{repr(value).rpartition('.')[2]}")
    return value


def shape_of(value: Any) -> Any:
    return Size(value.shape) if isinstance(value, Tensor) else value.shape


class _Formatter(string.Formatter):
    def get_field(self, field_name: str, args: Any, kwargs: Any) -> Any:
        value, key = super().get_field(field_name, args, kwargs)
        if field_name.endswith(".shape"):
            value = shape_of(super().get_field(field_name.removesuffix(".shape"), args, kwargs)[0])
        return shown(value), key

    def format_field(self, value: Any, format_spec: str) -> Any:
        return format(formattable(value), format_spec)


class formatted:
    """A format string whose fields may be tensors. Anything else keeps its own methods."""

    def __new__(cls, template: Any) -> Any:
        return super().__new__(cls) if isinstance(template, str) else template

    def __init__(self, template: str) -> None:
        self.template = template

    def format(self, /, *args: Any, **kwargs: Any) -> str:
        return _Formatter().vformat(self.template, args, kwargs)

    def format_map(self, mapping: Any, /) -> str:
        return _Formatter().vformat(self.template, (), mapping)
