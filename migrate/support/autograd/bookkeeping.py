"""What PyTorch's autograd notes about a tensor's memory: its writes, and whose view it is."""

import zlib
from typing import Any

import mindspore as ms
from mindspore import Tensor

from ..base import views
from ..base.dispatch import any_receiver

__all__ = ["view_base", "write_count"]

_SEEN = "_ms_support_contents"


@any_receiver
def write_count(tensor: Any) -> Any:
    """`tensor._version`. MindSpore's misses writes, so this rises where the contents changed."""
    if not isinstance(tensor, Tensor):
        return tensor._version
    values = tensor.data.float() if tensor.dtype == ms.bfloat16 else tensor.data
    digest = zlib.crc32(values.asnumpy().tobytes())
    count, before = getattr(tensor, _SEEN, (0, digest))
    count += digest != before
    setattr(tensor, _SEEN, (count, digest))
    return count


@any_receiver
def view_base(tensor: Any) -> Any:
    """`tensor._base`, as far as `view_of` or an index has linked the two."""
    if not isinstance(tensor, Tensor):
        return tensor._base
    base = None
    while link := views.link_of(tensor) or views.index_link_of(tensor):
        base = tensor = link.base
    return base
