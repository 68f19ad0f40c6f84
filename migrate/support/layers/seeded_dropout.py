"""MindSpore's own Dropout fixes its seed when it is built, and a copy repeats its masks."""

from collections.abc import Iterable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from ..base import draws, sampling
from ..base.random import stream


class SeededDropout(nn.Dropout):
    """It draws from the stream that `manual_seed` sets."""

    def construct(self, x: Tensor) -> Tensor:
        if not self.training or self.p == 0 or not x.size:
            return x
        if draws.by_kernel(x.shape, any_size=True):
            return draws.kernel(ops.Dropout, (x.shape, x.dtype), 1.0 - self.p)(x)[0]
        kept = sampling.mask(stream(), x.shape, 1 - self.p)
        precision = np.float64 if x.dtype == ms.float64 else np.float32
        factors = np.multiply(kept, 1 / (1 - self.p), dtype=precision)
        return x * Tensor(factors).astype(x.dtype)


def take_over_dropouts(cells: Iterable[Any]) -> None:
    for cell in [cell for cell in cells if type(cell) is nn.Dropout and cell.p is not None]:
        object.__setattr__(cell, "__class__", SeededDropout)
