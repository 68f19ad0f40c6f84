"""Operators that MindSpore's tensors lack."""

from typing import Any

import mindspore as ms
from mindspore import Tensor

__all__ = ["formattable", "invert"]


def invert(value: Any) -> Any:
    """`~value`. MindSpore's is a logical not, on integers too."""
    if not isinstance(value, Tensor) or value.dtype == ms.bool_:
        return ~value
    return ((255 if value.dtype == ms.uint8 else -1) - value).astype(value.dtype)


def formattable(value: Any) -> Any:
    """A 0-d tensor as its number: MindSpore's takes no format such as `.2f`."""
    return value.item() if isinstance(value, Tensor) and value.ndim == 0 else value
