"""Give the port PyTorch's random draws.

Draws are replaced in their standard form, so the port's own rate, mean and scale still apply.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import mint, ops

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
_BELOW_ONE = 1 - 2.0**-24


def replay_draws(observer: Any) -> None:
    take: Take = observer.take_draw
    for name, kind in _PRIMITIVES.items():
        primitive = getattr(ops, name)
        primitive.__call__ = _replayed(primitive.__call__, take, kind)
    ops.multinomial = _replayed_choice(ops.multinomial, observer)
    for primitive in (ops.Dropout, ops.Dropout2D, ops.Dropout3D):
        primitive.__call__ = _replayed_dropout(primitive.__call__, take, primitive is ops.Dropout)
    for owner, name in ((mint, "empty"), (mint, "empty_like")):
        setattr(owner, name, _zeroed(getattr(owner, name), take))
    if not observer.judge.exact:
        # MindSpore's layers and set_seed use up NumPy's stream, which is no fault of a port.
        # Converted code sees to this itself, and is held to it.
        ms.set_seed = keeping_numpy_stream(ms.set_seed)
        ms.Tensor.init_data = keeping_numpy_stream(ms.Tensor.init_data)

    def on_streams(module: Any) -> None:
        stream = module.stream
        replayed = functools.lru_cache(lambda own: _Stream(own, take))
        module.stream = lambda generator=None: replayed(stream(generator))
        module.default_generator.manual_seed(observer.job.seed)

    def on_functions(module: Any) -> None:
        module.multinomial = _replayed_choice(module.multinomial, observer)

    def on_categorical(module: Any) -> None:
        choices = module.ByWeights._choices

        def replayed_choices(distribution: Any, sample_shape: Any) -> np.ndarray:
            own = choices(distribution, sample_shape)
            if not (draw := take((CHOICE,), own.size)):
                return own
            batch = int(np.prod(distribution.batch_shape))
            return draw[1].reshape(batch, -1).T.reshape(own.shape)

        module.ByWeights._choices = replayed_choices

    observer.program.on_import |= {
        "ms_support.base.random": on_streams,
        "ms_support.functions.random_tensors": on_functions,
        "ms_support.distributions.categorical": on_categorical,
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


def _zeroed(function: Callable[..., Any], take: Take) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        own = function(*args, **kwargs)
        return ops.zeros(own.shape, own.dtype) if take(("empty",), own.size) else own

    return call


class _Stream:
    """Stands for the NumPy generator that the support package draws from."""

    def __init__(self, own: np.random.Generator, take: Take) -> None:
        self._own, self._take = own, take

    def __getattr__(self, method: str) -> Any:
        def draw(*args: Any, **kwargs: Any) -> Any:
            own = getattr(self._own, method)(*args, **kwargs)
            caller = sys._getframe(1)
            # Initial weights are copied, and choices are replaced whole.
            is_apart = caller.f_code.co_name in ("multinomial", "_choices")
            is_apart |= caller.f_globals["__name__"].endswith(".layers.init")
            if is_apart or not (found := self._take(_kinds(method, args), np.size(own))):
                return own
            kind, values = found[0], np.array(found[1]).reshape(np.shape(own))
            values = _as_drawn_by(method, args, kind, values, caller.f_code.co_name == "dropped")
            return np.asarray(values, np.asarray(own).dtype)[()]

        return draw


def _kinds(method: str, args: Any) -> tuple[str, ...]:
    return {
        "random": ("uniform", "mask"),
        "standard_normal": ("normal",),
        "gumbel": ("exponential",),
        "binomial": ("binomial", "mask"),
        # With one bound, it may be the grid on which `rand` draws.
        "integers": ("integers", "uniform") if len(args) == 1 else ("integers",),
    }.get(method, (method,))


def _as_drawn_by(method: str, args: Any, kind: str, values: np.ndarray, is_dropout: bool) -> Any:
    if method == "random" and kind == "mask":  # dropout keeps the high draws; bernoulli, the low
        return np.where(values == is_dropout, _BELOW_ONE, 0.0)
    if method == "integers" and kind == "uniform":
        return np.rint(values.astype(np.float64) * args[0])
    if method == "uniform":
        return args[0] + (args[1] - args[0]) * values.astype(np.float64)
    if method == "exponential":
        return values * (args[0] if args else 1)
    return -np.log(values) if method == "gumbel" else values
