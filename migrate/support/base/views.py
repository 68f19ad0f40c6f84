"""Links between a tensor and its views, which MindSpore's tape does not keep."""

import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from mindspore import Tensor

from . import private

__all__ = ["view_of"]

_LINK, _VIEWS = "_ms_support_link", "_ms_support_views"


@dataclass(frozen=True)
class Layout:
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    @classmethod
    def of(cls, tensor: Tensor) -> "Layout":
        return cls(tensor.shape, tuple(tensor.stride()), tensor.storage_offset())

    def addresses(self) -> np.ndarray:
        found = np.full(self.shape, self.offset, np.int64)
        for steps, stride in zip(np.indices(self.shape, sparse=True), self.strides):
            found += steps * stride
        return found


@dataclass(frozen=True)
class Link:
    """Which elements of a base tensor a view shows."""

    base: Tensor
    base_layout: Layout | None = None
    view_layout: Layout | None = None
    index: Any = None
    picks: np.ndarray | None = None

    def positions(self) -> np.ndarray:
        """For each element of the view, its position in the flattened base."""
        if self.picks is not None:
            return self.picks
        if self.base_layout is None or self.view_layout is None:
            return np.asarray(np.arange(self.base.size).reshape(self.base.shape)[self.index])
        addresses = self.base_layout.addresses().ravel()
        position_at = np.zeros(addresses.max() + 1, np.int64)
        position_at[addresses] = np.arange(addresses.size)
        return np.asarray(position_at[self.view_layout.addresses()])


def view_of(base: Any, view: Any) -> Any:
    """Return `view`, linked to `base` if they share memory, so that writes reach both."""
    if isinstance(view, tuple | list):
        for part in view:
            view_of(base, part)
    elif isinstance(base, Tensor) and isinstance(view, Tensor) and _shows(view, base):
        attach(view, Link(base, Layout.of(base), Layout.of(view)))
    return view


def attach(view: Tensor, link: Link) -> Tensor:
    """Carry writes between `view` and the link's base, whether or not they share memory."""
    setattr(view, _LINK, link)
    setattr(link.base, _VIEWS, [*map(weakref.ref, views_of(link.base)), weakref.ref(view)])
    return view


def _shows(view: Tensor, base: Tensor) -> bool:
    if view is base or not view.size or hasattr(view, _LINK):
        return False
    return share_memory(view, base)


def share_memory(first: Tensor, second: Tensor) -> bool:
    return bool(first.untyped_storage().data_ptr() == second.untyped_storage().data_ptr())


def link_of(view: Tensor) -> Link | None:
    return getattr(view, _LINK, None)


def index_link_of(view: Tensor) -> Link | None:
    """The link that MindSpore itself keeps for `base[0]` or `base[:, 1:]`."""
    base, index = private.indexed_from(view)
    if base is None or not is_basic(index):
        return None
    link = Link(base, index=index)
    return link if link.positions().shape == view.shape else None


def views_of(base: Tensor) -> Iterator[Tensor]:
    for reference in getattr(base, _VIEWS, ()):
        if (view := reference()) is not None:
            yield view


def is_basic(index: Any) -> bool:
    """Whether indexing with this gives a view, and not a copy."""
    parts = index if isinstance(index, tuple) else (index,)
    return all(part is None or part is ... or type(part) in (int, slice) for part in parts)
