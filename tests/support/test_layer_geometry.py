"""Random sizes and settings for the functions whose faults hide in corners."""

import random
from functools import partial

import mindspore as ms
import numpy as np
import pytest
import torch
import torch.nn.functional as F

from harness import assert_same
from tomind.support.layers import (
    batchnorm,
    convolution,
    fractional_pooling,
    grids,
    normalization,
    padding,
    pooling,
    resampling,
    unpooling,
    windows,
)


class Draw(random.Random):
    """Draws calls as (PyTorch's function, ours, arguments); shapes become arrays of `dtype`."""

    def __init__(self, seed, dtype):
        super().__init__(seed)
        self.arrays, self.dtype = np.random.default_rng(seed), dtype

    def array(self, *shape):
        return self.arrays.standard_normal(shape).astype(self.dtype)

    def sizes(self, count, low, high):
        return tuple(self.randint(low, high) for _ in range(count))

    def flag(self):
        return self.random() < 0.5

    def maps(self, rank, channels=2):
        batch = self.choice([(2,), (2,), (1,), ()])
        return self.array(*batch, channels, *self.sizes(rank, 1, 9 - rank))

    def pair(self, module, name):
        return getattr(F, name), getattr(module, name)

    def conv(self):
        rank, groups, inputs, outputs = self.randint(1, 3), self.randint(1, 2), 2, 3
        weight = self.array(groups * outputs, inputs, *self.sizes(rank, 1, 4))
        edges = self.choice([self.sizes(rank, 0, 4), "same", "valid"])
        stride = 1 if edges == "same" else self.sizes(rank, 1, 3)
        tensors = (self.maps(rank, groups * inputs), weight, self.array(groups * outputs))
        settings = (stride, edges, self.sizes(rank, 1, 2), groups)
        return *self.pair(convolution, f"conv{rank}d"), (*tensors, *settings)

    def conv_transpose(self):
        rank, groups = self.randint(1, 3), self.randint(1, 2)
        weight = self.array(groups * 2, 3, *self.sizes(rank, 1, 3))
        stride, dilation = self.sizes(rank, 1, 3), self.sizes(rank, 1, 2)
        extra = tuple(self.randrange(max(pair)) for pair in zip(stride, dilation))
        tensors = (self.maps(rank, groups * 2), weight, self.array(groups * 3))
        settings = (stride, self.sizes(rank, 0, 3), extra, groups, dilation)
        return *self.pair(convolution, f"conv_transpose{rank}d"), (*tensors, *settings)

    def window(self, rank):
        kernel = self.sizes(rank, 1, 4)
        edges = tuple(self.randint(0, size // 2) for size in kernel)
        return kernel, self.sizes(rank, 1, 3), edges if self.flag() else 0

    def max_pool(self):
        rank = self.randint(1, 3)
        settings = (*self.window(rank), self.randint(1, 2), self.flag(), self.flag())
        return *self.pair(pooling, f"max_pool{rank}d"), (self.maps(rank).round(), *settings)

    def avg_pool(self):
        rank = self.randint(1, 3)
        divisor = (self.choice([None, None, 3]),) if rank > 1 else ()
        settings = (*self.window(rank), self.flag(), self.flag(), *divisor)
        return *self.pair(pooling, f"avg_pool{rank}d"), (self.maps(rank), *settings)

    def lp_pool(self):
        rank = self.randint(1, 3)
        settings = (self.choice([1, 2, 2.5, float("inf")]), *self.sizes(2, 1, 3), self.flag())
        return *self.pair(pooling, f"lp_pool{rank}d"), (abs(self.maps(rank)), *settings)

    def adaptive_pool(self):
        rank, (kind, *more) = self.randint(1, 3), self.choice([("avg",), ("max", True)])
        size = self.choice([1, self.sizes(rank, 1, 6)])
        pair = self.pair(pooling, f"adaptive_{kind}_pool{rank}d")
        return *pair, (self.maps(rank).round(), size, *more)

    def fractional_pool(self):
        rank = self.randint(2, 3)
        samples = self.arrays.random((2, 2, rank)).astype(self.dtype)
        settings = (self.sizes(rank, 1, 3), self.sizes(rank, 1, 4), None, True)
        theirs, ours = self.pair(fractional_pooling, f"fractional_max_pool{rank}d")
        theirs = partial(theirs, _random_samples=torch.tensor(samples))
        ours = partial(ours, _random_samples=ms.Tensor(samples))
        return theirs, ours, (self.array(2, 2, *self.sizes(rank, 6, 9)), *settings)

    def unpool(self):
        rank = self.randint(1, 3)
        maps = torch.tensor(self.array(2, 2, *self.sizes(rank, 4, 6)))
        window = self.window(rank)
        found = getattr(F, f"max_pool{rank}d")(maps, *window, return_indices=True)
        arguments = (*(part.numpy() for part in found), *window, tuple(maps.shape))
        return *self.pair(unpooling, f"max_unpool{rank}d"), arguments

    def unfold(self):
        kernel, stride, edges = self.window(2)
        settings, maps = (kernel, self.randint(1, 2), edges, stride), self.array(2, 2, 7, 8)
        if self.flag():
            return F.unfold, windows.functional_unfold, (maps, *settings)
        blocks = self.array(*F.unfold(torch.tensor(maps), *settings).shape)
        return F.fold, windows.fold, (blocks, (7, 8), *settings)

    def pad(self):
        rank, mode = (
            self.randint(1, 3),
            self.choice(["constant", "reflect", "replicate", "circular"]),
        )
        maps = self.array(*self.choice([(2, 2), (3,)]), *self.sizes(rank, 3, 5))
        value = 1.1 if mode == "constant" else None
        return (
            F.pad,
            padding.pad,
            (maps, self.sizes(2 * rank, -(mode != "circular" and self.flag()), 3), mode, value),
        )

    def interpolate(self):
        smooth = {"linear": 1, "bilinear": 2, "bicubic": 2, "lanczos": 2, "trilinear": 3}
        mode = self.choice([*smooth, "nearest", "nearest-exact", "area"])
        rank = smooth.get(mode) or self.randint(1, 3)
        factors = tuple(self.choice([0.5, 0.7, 1.5, 2.0, 3.0]) for _ in range(rank))
        target = (self.sizes(rank, 2, 12), None) if self.flag() else (None, factors)
        corners = self.flag() and mode != "lanczos" if mode in smooth else None
        antialias = mode == "lanczos" or smooth.get(mode) == 2 and self.flag()
        settings = (*target, mode, corners, bool(target[1]) and self.flag(), antialias)
        maps = self.array(1, 2, *self.sizes(rank, 4, 9))
        return F.interpolate, resampling.interpolate, (maps, *settings)

    def grid_sample(self):
        mode = self.choice(["bilinear", "nearest", "bicubic"])
        rank = 2 if mode == "bicubic" else self.randint(2, 3)
        maps = self.array(2, 3, *self.sizes(rank, 1, 5))
        grid = self.array(2, *self.sizes(rank, 1, 4), rank)
        settings = (mode, self.choice(["zeros", "border", "reflection"]), self.flag())
        return F.grid_sample, grids.grid_sample, (maps, grid, *settings)

    def norm(self):
        maps = self.array(3, 4, *self.sizes(self.randint(1, 3), 2, 4))
        affine = (self.array(4), self.array(4)) if self.flag() else (None, None)
        tail = maps.shape[-self.randint(1, 2) :]
        return self.choice(
            [
                (*self.pair(batchnorm, "batch_norm"), (maps, None, None, *affine, True)),
                (*self.pair(batchnorm, "instance_norm"), (maps, None, None, *affine)),
                (*self.pair(normalization, "group_norm"), (maps, 2, *affine)),
                (*self.pair(normalization, "layer_norm"), (maps, tail, self.array(*tail))),
                (*self.pair(normalization, "rms_norm"), (maps, tail, self.array(*tail))),
                (*self.pair(normalization, "local_response_norm"), (maps, len(maps.shape), 0.3)),
            ]
        )


FAMILIES = [
    *("conv", "conv_transpose", "unfold", "pad", "interpolate", "grid_sample", "norm"),
    *("max_pool", "avg_pool", "lp_pool", "adaptive_pool", "fractional_pool", "unpool"),
]


def first(result):
    return result[0] if isinstance(result, tuple) else result


def agrees(theirs, ours, arguments):
    """Compare values and gradients. False if PyTorch itself refuses the call."""
    places = [n for n, value in enumerate(arguments) if isinstance(value, np.ndarray)]
    floats = tuple(n for n, place in enumerate(places) if arguments[place].dtype.kind == "f")

    def call(function, tensors):
        given = dict(zip(places, tensors))
        return function(*(given.get(n, value) for n, value in enumerate(arguments)))

    leaves = [torch.tensor(arguments[at], requires_grad=n in floats) for n, at in enumerate(places)]
    try:
        want = call(theirs, leaves)
    except RuntimeError:
        return False
    if not first(want).numel() or not first(want).isfinite().all():  # it saw only padding
        return False
    tensors = [ms.Tensor(arguments[place]) for place in places]
    tolerance = 1e-9 if first(want).dtype == torch.float64 else 1e-4
    assert_same(want, call(ours, tensors), tolerance, tolerance)
    weights = torch.arange(first(want).numel()).cos().reshape(first(want).shape)
    slopes = torch.autograd.grad(
        (first(want) * weights).sum(), [leaves[n] for n in floats], materialize_grads=True
    )
    found = ms.grad(lambda *xs: (first(call(ours, xs)) * ms.Tensor(weights.numpy())).sum(), floats)(
        *tensors
    )
    assert_same(slopes, found if isinstance(found, tuple) else (found,), tolerance, tolerance)
    return True


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("family", FAMILIES)
def test_random_calls_match(family, dtype):
    draw = Draw(0, dtype)
    assert sum(agrees(*getattr(draw, family)()) for _ in range(16)) >= 4
