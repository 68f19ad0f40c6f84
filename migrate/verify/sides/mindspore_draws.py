"""Give the port PyTorch's random draws.

Draws are replaced in their standard form, so the port's own rate, mean and scale still apply.
"""

import functools
import inspect
import sys
import traceback
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import mint, ops
from mindspore.dataset import dataloader

from .own_draws import CHOICE, DISTINCT
from .plain_random import keeping_numpy_stream

Take = Callable[..., tuple[str, np.ndarray] | None]  # Follower.take_draw

_PRIMITIVES = {
    "StandardNormal": "normal",
    "UniformReal": "uniform",
    "UniformInt": "integers",
    "Bernoulli": "mask",
    "Multinomial": CHOICE,
    "RandpermV2": "permutation",
}
# Methods of the support package's Stream, and functions that take one.
_STREAM_DRAWS = {
    **{name: name for name in ("uniform", "normal", "exponential", "mask", "integers")},
    **{name: name for name in ("permutation", "poisson", "binomial")},
    "gamma": "standard_gamma",
    "choices": CHOICE,
}


def replay_draws(observer: Any) -> None:
    take: Take = observer.take_draw
    for name, kind in _PRIMITIVES.items():
        primitive = getattr(ops, name)
        primitive.__call__ = _replayed(primitive.__call__, take, kind)
    ops.multinomial = _replayed_choice(ops.multinomial, observer)
    for primitive in (ops.Dropout, ops.Dropout2D, ops.Dropout3D):
        primitive.__call__ = _replayed_dropout(primitive.__call__, take, primitive is ops.Dropout)
    dataloader.RandomSampler.__iter__ = _replayed_order(dataloader.RandomSampler.__iter__, take)
    for owner, name in ((mint, "empty"), (mint, "empty_like")):
        setattr(owner, name, _zeroed(getattr(owner, name), take))
    if not observer.judge.exact:
        # MindSpore's layers and set_seed use up NumPy's stream, which is no fault of a port.
        # Converted code sees to this itself, and is held to it.
        ms.set_seed = keeping_numpy_stream(ms.set_seed)
        ms.Tensor.init_data = keeping_numpy_stream(ms.Tensor.init_data)

    def replay_stream(owner: Any) -> None:
        for name in vars(owner).keys() & _STREAM_DRAWS.keys():
            setattr(owner, name, _from_stream(getattr(owner, name), take, _STREAM_DRAWS[name]))

    def on_startup(module: Any) -> None:
        # It takes this run's `ms.set_seed` for the program's, and would let layers use NumPy's.
        seeds = np.random.default_rng(observer.job.seed)
        initializers: Any = sys.modules["mindspore.common.initializer"]
        initializers._numpy_seed = lambda: int(seeds.integers(1, 2**63))

    def on_random(module: Any) -> None:
        seed = getattr(module, "seed_everything", module.default_generator.manual_seed)
        seed(observer.job.seed)

    observer.program.on_import |= {
        "ms_support.base.startup": on_startup,
        "ms_support.base.streams": lambda module: replay_stream(getattr(module, "Stream", object)),
        "ms_support.base.sampling": replay_stream,
        "ms_support.base.random": on_random,
    }


def _replayed(function: Callable[..., Any], take: Take, kind: str) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return _replaced(function(*args, **kwargs), take, (kind,))

    return call


def _replaced(own: Any, take: Take, kinds: tuple[str, ...]) -> Any:
    draw = take(kinds, own.size, own) if isinstance(own, ms.Tensor) else None
    return ms.Tensor(np.array(draw[1]).reshape(own.shape)).to(own.dtype) if draw else own


def _replayed_choice(multinomial: Callable[..., Any], observer: Any) -> Callable[..., Any]:
    signature = inspect.signature(multinomial)

    @functools.wraps(multinomial)
    def call(*args: Any, **kwargs: Any) -> Any:
        with observer.paused():
            own = multinomial(*args, **kwargs)
        given = signature.bind(*args, **kwargs)
        given.apply_defaults()
        is_distinct = own.shape[-1] > 1 and not given.arguments["replacement"]
        kinds = (DISTINCT, CHOICE) if is_distinct else (CHOICE, DISTINCT)
        return _replaced(own, observer.take_draw, kinds)

    return call


def _replayed_dropout(function: Callable[..., Any], take: Take, by_element: bool) -> Any:
    def call(primitive: Any, input: Any) -> Any:
        shape = input.shape if by_element else input.shape[:2] + (1,) * (input.ndim - 2)
        if not (draw := take(("mask",), int(np.prod(shape)))):
            return function(primitive, input)
        kept = ms.Tensor(np.array(draw[1]).reshape(shape))
        return input * (kept.to(input.dtype) / primitive.keep_prob), kept

    return call


def _replayed_order(function: Callable[..., Any], take: Take) -> Callable[..., Any]:
    def call(sampler: Any) -> Any:
        draw = None if sampler.replacement else take(("permutation",), len(sampler))
        yield from draw[1].tolist() if draw else function(sampler)

    return call


def _zeroed(function: Callable[..., Any], take: Take) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        own = function(*args, **kwargs)
        return ops.zeros(own.shape, own.dtype) if take(("empty",), own.size) else own

    return call


def _from_stream(method: Callable[..., np.ndarray], take: Take, kind: str) -> Any:
    """A draw of the support package, which is an array in the standard form."""
    kinds = (kind, DISTINCT) if kind == CHOICE else (kind,)

    @functools.wraps(method)
    def draw(*args: Any, **kwargs: Any) -> np.ndarray:
        own = method(*args, **kwargs)
        if _is_for_initial_weights() or not (found := take(kinds, own.size)):
            return own
        return np.array(found[1], own.dtype).reshape(own.shape)

    return draw


def _is_for_initial_weights() -> bool:
    """Those are copied, and not replayed."""
    callers = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
    return "ms_support.layers.init" in callers
