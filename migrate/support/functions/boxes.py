"""Bounding boxes: areas, overlaps and non-maximum suppression."""

from collections.abc import Sequence

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import numpy_type
from ..base.graphs import traced

__all__ = [
    "batched_nms",
    "box_area",
    "box_convert",
    "box_iou",
    "clip_boxes_to_image",
    "generalized_box_iou",
    "nms",
    "remove_small_boxes",
]

_FORMATS = ("xyxy", "xywh", "cxcywh")


def _check_formats(*formats: str) -> None:
    for name in formats:
        if name not in _FORMATS:
            raise ValueError(f"the box format {name!r} is not supported; use one of {_FORMATS}")


def _no_boxes(shape: Sequence[int], dtype: ms.Type) -> Tensor:
    """MindSpore's operators fail on empty tensors, and an image may have no boxes."""
    return Tensor(np.zeros(shape, numpy_type(dtype)))


@traced
def box_convert(boxes: Tensor, in_fmt: str, out_fmt: str) -> Tensor:
    _check_formats(in_fmt, out_fmt)
    if in_fmt == out_fmt or not boxes.size:
        return boxes.copy()
    first, second = boxes[..., :2], boxes[..., 2:]
    if in_fmt == "xywh":
        second = first + second
    elif in_fmt == "cxcywh":
        first, second = first - second / 2, first + second / 2
    if out_fmt != "xyxy":
        first, second = first if out_fmt == "xywh" else (first + second) / 2, second - first
    return ops.cat([first, second.astype(first.dtype)], -1)


def _widened(boxes: Tensor) -> Tensor:
    """Areas overflow 16 bits."""
    if boxes.itemsize >= 4:
        return boxes
    return boxes.astype(ms.float32 if boxes.is_floating_point() else ms.int32)


def _area(sides: Tensor) -> Tensor:
    return sides[..., 0] * sides[..., 1]


@traced
def box_area(boxes: Tensor, fmt: str = "xyxy") -> Tensor:
    _check_formats(fmt)
    if not boxes.size:
        return _no_boxes(boxes.shape[:-1], boxes.dtype)
    boxes = _widened(boxes)
    return _area(boxes[..., 2:] - boxes[..., :2] if fmt == "xyxy" else boxes[..., 2:])


def _overlaps(boxes1: Tensor, boxes2: Tensor, fmt: str, generalized: bool) -> Tensor:
    if not boxes1.size or not boxes2.size:
        dtype = ms.float64 if boxes1.dtype == ms.float64 else ms.float32
        return _no_boxes((*boxes1.shape[:-1], boxes2.shape[-2]), dtype)
    rows = box_convert(_widened(boxes1), fmt, "xyxy").unsqueeze(-2)
    columns = box_convert(_widened(boxes2), fmt, "xyxy").unsqueeze(-3)
    low, high = ops.minimum(rows, columns), ops.maximum(rows, columns)
    shared = _area((low[..., 2:] - high[..., :2]).clamp(min=0))
    union = box_area(rows) + box_area(columns) - shared
    if not generalized:
        return shared / union
    hull = _area((high[..., 2:] - low[..., :2]).clamp(min=0))
    return shared / union - (hull - union) / hull


@traced
def box_iou(boxes1: Tensor, boxes2: Tensor, fmt: str = "xyxy") -> Tensor:
    return _overlaps(boxes1, boxes2, fmt, generalized=False)


@traced
def generalized_box_iou(boxes1: Tensor, boxes2: Tensor) -> Tensor:
    return _overlaps(boxes1, boxes2, "xyxy", generalized=True)


@traced
def clip_boxes_to_image(boxes: Tensor, size: Sequence[int]) -> Tensor:
    if not boxes.size:
        return boxes
    height, width = map(float, size)
    return ops.minimum(boxes.clamp(min=0), Tensor([width, height] * 2).astype(boxes.dtype))


@traced
def remove_small_boxes(boxes: Tensor, min_size: float) -> Tensor:
    corners = boxes.asnumpy()
    return Tensor(np.flatnonzero((corners[:, 2:] - corners[:, :2] >= min_size).all(1)))


def _survivors(boxes: Tensor, scores: Tensor, groups: np.ndarray, limit: float) -> Tensor:
    if boxes.ndim != 2 or boxes.shape[1] != 4 or scores.shape != boxes.shape[:1]:
        raise RuntimeError(
            f"expected boxes of [N, 4] and scores of [N], but got {boxes.shape} and {scores.shape}"
        )
    corners = _widened(boxes).asnumpy()
    areas = (corners[:, 2:] - corners[:, :2]).prod(1)
    left, kept = np.argsort(-scores.asnumpy(), kind="stable"), []
    while left.size:
        best, left = left[0], left[1:]
        kept.append(best)
        low = np.maximum(corners[left, :2], corners[best, :2])
        shared = (np.minimum(corners[left, 2:], corners[best, 2:]) - low).clip(min=0).prod(1)
        with np.errstate(invalid="ignore", divide="ignore"):
            covered = shared / (areas[best] + areas[left] - shared) > limit
        left = left[~(covered & (groups[left] == groups[best]))]
    return Tensor(np.array(kept, np.int64))


@traced
def nms(boxes: Tensor, scores: Tensor, iou_threshold: float) -> Tensor:
    """The indices of the boxes that no better box overlaps, best first."""
    return _survivors(boxes, scores, np.zeros(scores.shape), float(iou_threshold))


@traced
def batched_nms(boxes: Tensor, scores: Tensor, idxs: Tensor, iou_threshold: float) -> Tensor:
    """As `nms`, within each category of `idxs`."""
    return _survivors(boxes, scores, idxs.asnumpy(), float(iou_threshold))
