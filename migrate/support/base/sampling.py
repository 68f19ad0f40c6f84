"""Masks and the rarer distributions, drawn from a stream as PyTorch draws them."""

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from . import rejection
from .streams import CHUNK, Order, Shape, Stream, laid_out

_LOW_53 = np.uint64(2**53 - 1)


def mask(own: Stream, shape: Shape, chance: Any, order: Order = None) -> np.ndarray:
    """True by a chance that is one number, or an array whose precision the draws take."""
    if hasattr(own, "earlier_mask"):  # the stream of an earlier release
        return own.earlier_mask(shape, chance)
    count = math.prod(shape)
    if isinstance(chance, np.ndarray):
        precision = np.float64 if chance.dtype == np.float64 else np.float32
        return laid_out(own.shares(count, precision), shape, order) < chance
    # As a float64 uniform below the chance, but in integers: dropout spends its time here.
    found, bound = np.empty(count, bool), np.uint64(math.ceil(chance * 2**53))
    for start in range(0, count, CHUNK):
        words = own.words(min(CHUNK, count - start), wide=True)
        np.less(np.bitwise_and(words, _LOW_53, words), bound, found[start : start + CHUNK])
    return laid_out(found, shape, order)


def cauchy(own: Stream, shape: Shape, order: Order = None) -> np.ndarray:
    return laid_out(np.tan(math.pi * (own.shares(math.prod(shape)) - 0.5)), shape, order)


def choices(
    own: Stream, weights: np.ndarray, count: int, replacement: bool, order: Order = None
) -> np.ndarray:
    """`count` positions in each row of `weights`."""
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any(-1).all()):
        raise RuntimeError("the weights must be finite, none negative and not all zero")
    if not replacement and count > weights.shape[-1]:
        raise RuntimeError("cannot draw more samples than there are weights with no repeats")
    if count == 1 or not replacement:
        # Exponential clocks with these rates ring in the order of draws without replacement.
        clocks = laid_out(-np.log1p(-own.shares(weights.size)), weights.shape, order)
        with np.errstate(all="ignore"):
            speeds = weights / clocks.astype(weights.dtype)
        if count == 1:
            return speeds.argmax(-1)[:, None]
        return np.argsort(-speeds, kind="stable")[:, :count]
    edges = weights.cumsum(-1)
    edges /= edges[:, -1:].copy()
    points = own.shares(len(edges) * count).reshape(len(edges), count)
    if len(edges) > edges.shape[-1]:
        return sum(edge[:, None] < points for edge in edges.T) + np.zeros(points.shape, int)
    return np.array(list(map(np.searchsorted, edges, points)), int).reshape(points.shape)


def gamma(own: Stream, concentration: np.ndarray) -> np.ndarray:
    def normal(uniform: rejection.Uniform) -> float:
        spare, own.spare_normal = own.spare_normal, None
        if spare is None:
            angle, radius = math.tau * uniform(), math.sqrt(-2 * math.log1p(-uniform()))
            spare, own.spare_normal = radius * math.cos(angle), radius * math.sin(angle)
        return spare

    return _one_by_one(own, functools.partial(rejection.gamma, normal), concentration)


def poisson(own: Stream, rate: np.ndarray) -> np.ndarray:
    if not (rate >= 0).all():
        raise RuntimeError("invalid Poisson rate, expected rate to be non-negative")
    return _one_by_one(own, rejection.poisson, rate)


def binomial(own: Stream, count: np.ndarray, chance: np.ndarray) -> np.ndarray:
    return _one_by_one(own, rejection.binomial, *np.broadcast_arrays(count, chance))


def _one_by_one(own: Stream, draw: Callable[..., float], *parameters: np.ndarray) -> np.ndarray:
    """For draws that use as many uniforms as they need. Those left over are put back."""
    size, bits = min(4 * parameters[0].size + 8, CHUNK), own.source.bit_generator
    before, chunk = bits.state, iter([0.0] * size)

    def chunks() -> Iterator[Iterator[float]]:
        nonlocal before, chunk
        while True:
            before, chunk = bits.state, iter(own.shares(size).tolist())
            yield chunk

    uniform = itertools.chain.from_iterable(chunks()).__next__
    columns = (parameter.ravel().tolist() for parameter in parameters)
    values = list(map(draw, itertools.repeat(uniform), *columns))
    bits.state = before
    own.words(size - operator.length_hint(chunk), wide=True)
    return np.array(values, np.float64).reshape(parameters[0].shape)
