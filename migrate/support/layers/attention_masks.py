"""Combine the mask functions of flexible attention."""

import functools
import operator
from collections.abc import Callable
from typing import Any

from mindspore import Tensor

__all__ = ["and_masks", "or_masks"]

MaskFunction = Callable[..., Tensor]


def _combined(masks: tuple[MaskFunction, ...], join: Any, start: bool) -> MaskFunction:
    if not all(map(callable, masks)):
        raise RuntimeError(f"All inputs should be callable mask_mods: {masks}")

    def mask(b: Tensor, h: Tensor, q_idx: Tensor, kv_idx: Tensor) -> Tensor:
        return functools.reduce(join, (each(b, h, q_idx, kv_idx) for each in masks), Tensor(start))

    return mask


def and_masks(*mask_mods: MaskFunction) -> MaskFunction:
    return _combined(mask_mods, operator.and_, True)


def or_masks(*mask_mods: MaskFunction) -> MaskFunction:
    return _combined(mask_mods, operator.or_, False)
