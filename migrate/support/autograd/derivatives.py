"""Jacobians, Hessians and their products with vectors, as in `torch.autograd.functional`."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import private
from ..base.dtypes import cast
from ..base.gradients import requires_grad_
from ..base.modes import SecondOrder, Tape, enable_grad
from ..base.trees import leaves, map_tree, rebuilt
from ..base.writes import clone
from ..functions.creation import zeros, zeros_like
from .tape import autograd_grad

__all__ = ["hessian", "hvp", "jacobian", "jvp", "vhp", "vjp"]

AnyFunction = Callable[..., Any]


@contextlib.contextmanager
def recording(second_order: bool = True) -> Iterator[None]:
    """Derivatives of a function are taken under `no_grad` too."""
    was_on, was_expected = private.is_tape_on(), SecondOrder.is_expected
    SecondOrder.is_expected |= second_order
    private.set_tape(True)
    try:
        with enable_grad():
            yield
    finally:
        private.set_tape(was_on or Tape.is_wanted)
        SecondOrder.is_expected = was_expected


def variables(tree: Any, joined: bool) -> Any:
    """Copies to differentiate by. `joined` ones pass gradients on to the originals."""

    def variable(tensor: Tensor) -> Tensor:
        if joined and private.needs_grad(tensor):
            return clone(tensor)
        return requires_grad_(clone(ops.stop_gradient(tensor)))

    return map_tree(variable, tree)


def released(tree: Any, joined: bool) -> Any:
    if joined:
        return tree
    return map_tree(lambda x: ops.stop_gradient(x) if isinstance(x, Tensor) else x, tree)


def pulled_back(outputs: Any, inputs: Any, seeds: Any, joined: bool, strict: bool = False) -> Any:
    """The gradients, nested as the inputs are. An unused input gets zeros, unless `strict`."""
    pairs = list(zip(leaves(outputs), leaves(map_tree(lambda _, seed: seed, outputs, seeds))))
    live = [(output, seed) for output, seed in pairs if private.needs_grad(output)]
    if strict and len(live) < len(pairs):
        raise RuntimeError("an output does not depend on the inputs, which strict mode forbids")
    if not live:
        return map_tree(zeros_like, inputs)
    found = autograd_grad(
        [output for output, _ in live],
        leaves(inputs),
        [seed for _, seed in live],
        retain_graph=True,
        create_graph=joined,
        materialize_grads=not strict,
    )
    return rebuilt(inputs, found)


def pushed_forward(outputs: Any, inputs: Any, tangents: Any, joined: bool, strict: bool) -> Any:
    """A pullback is linear in its seed, so its own pullback is the forward derivative."""
    seeds = variables(map_tree(zeros_like, outputs), False)
    return pulled_back(pulled_back(outputs, inputs, seeds, True, strict), seeds, tangents, joined)


def jacobians(outputs: Any, inputs: Any, joined: bool, strict: bool = False) -> Any:
    """For each output and then each input, a tensor with the axes of both."""

    def of_output(output: Tensor) -> Any:
        if not output.size:
            return map_tree(lambda x: zeros(output.shape + x.shape, dtype=x.dtype), inputs)
        seeds = (_one_at(position, output) for position in range(output.size))
        rows = [pulled_back(output, inputs, seed, joined, strict) for seed in seeds]
        return map_tree(
            lambda x, *own: ops.stack(own).reshape(output.shape + x.shape), inputs, *rows
        )

    return map_tree(of_output, outputs)


def _one_at(position: int, like: Tensor) -> Tensor:
    return cast((np.arange(like.size) == position).reshape(like.shape), like.dtype)


def _evaluated(func: AnyFunction, inputs: Any, joined: bool) -> tuple[Any, Any]:
    inputs = variables(inputs, joined)
    return inputs, func(*inputs) if isinstance(inputs, tuple) else func(inputs)


def _vectors(v: Any, like: Any) -> Any:
    """A lone tensor and a tuple of one are the same here. None is 1, for a single number."""
    return v if v is None else rebuilt(like, leaves(v))


def vjp(
    func: AnyFunction, inputs: Any, v: Any = None, create_graph: bool = False, strict: bool = False
) -> Any:
    with recording():
        inputs, outputs = _evaluated(func, inputs, create_graph)
        found = pulled_back(outputs, inputs, _vectors(v, outputs), create_graph, strict)
        return released((outputs, found), create_graph)


def jvp(
    func: AnyFunction, inputs: Any, v: Any = None, create_graph: bool = False, strict: bool = False
) -> Any:
    with recording():
        inputs, outputs = _evaluated(func, inputs, create_graph)
        found = pushed_forward(outputs, inputs, _vectors(v, inputs), create_graph, strict)
        return released((outputs, found), create_graph)


def jacobian(
    func: AnyFunction,
    inputs: Any,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    strategy: str = "reverse-mode",
) -> Any:
    with recording():
        inputs, outputs = _evaluated(func, inputs, create_graph)
        return released(jacobians(outputs, inputs, create_graph, strict), create_graph)


def hessian(
    func: AnyFunction,
    inputs: Any,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    outer_jacobian_strategy: str = "reverse-mode",
) -> Any:
    with recording():
        inputs, output = _evaluated(func, inputs, create_graph)
        slopes = pulled_back(output, inputs, None, True, strict)
        return released(jacobians(slopes, inputs, create_graph, strict), create_graph)


def vhp(
    func: AnyFunction, inputs: Any, v: Any = None, create_graph: bool = False, strict: bool = False
) -> Any:
    with recording():
        inputs, output = _evaluated(func, inputs, create_graph)
        slopes = pulled_back(output, inputs, None, True, strict)
        found = pulled_back(slopes, inputs, _vectors(v, inputs), create_graph, strict)
        return released((output, found), create_graph)


hvp = vhp  # a Hessian is symmetric
