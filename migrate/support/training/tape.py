"""`backward` and `autograd.grad` on MindSpore's eager tape."""

import contextlib
import gc
from collections.abc import Iterable, Sequence
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base import private
from ..base.dispatch import method
from ..base.gradients import grad, known_leaves
from ..base.modes import SecondOrder, set_grad_enabled
from ..base.writes import clone
from .second_order import check_history, keeping_history

__all__ = [
    "autograd_backward",
    "autograd_grad",
    "backward",
    "retain_grad",
    "start_tape",
    "stop_tape",
]


def start_tape(second_order: bool = False) -> None:
    """Record operations from here on, in this thread, as PyTorch always does."""
    SecondOrder.is_expected |= second_order
    private.set_tape(True)


def stop_tape() -> None:
    SecondOrder.is_expected = False
    private.set_tape(False)


def leaves_of(outputs: Sequence[Tensor]) -> list[Tensor]:
    """The tensors that require a gradient, and that the outputs were computed from."""
    wanted = private.reached_leaves(outputs)
    found = [leaf for leaf in known_leaves.values() if private.node_id(leaf) in wanted]
    if len(found) < len(wanted):
        # MindSpore's layers make their parameters with no word to us; this finds each one once.
        for thing in gc.get_objects():
            if issubclass(type(thing), ms.Parameter):
                known_leaves[id(thing)] = thing
        found = [leaf for leaf in known_leaves.values() if private.node_id(leaf) in wanted]
    return found


def add_gradients(tensors: Iterable[Tensor], gradients: Iterable[Tensor | None]) -> None:
    seen: set[int] = set()
    for tensor, gradient in zip(tensors, gradients):
        if gradient is None:
            continue
        if (earlier := grad(tensor)) is not None:
            gradient = earlier + gradient
        elif not gradient.is_contiguous() or gradient.data_ptr() in seen:
            gradient = clone(gradient)  # code may write into one gradient and not the other
        seen.add(gradient.data_ptr())
        tensor.grad = gradient


def _listed(value: Any) -> list[Any]:
    return [value] if value is None or isinstance(value, Tensor) else list(value)


def _seeds(outputs: list[Tensor], given: Any) -> list[Tensor]:
    seeds = []
    for output, seed in zip(outputs, [None] * len(outputs) if given is None else _listed(given)):
        if not private.needs_grad(output):
            hint = (
                ""
                if private.is_tape_on()
                else "; call ms_support.start_tape() before the forward pass"
            )
            raise RuntimeError(f"this tensor does not require grad and has no history{hint}")
        if seed is None and output.size != 1:
            raise RuntimeError("grad can be implicitly created only for scalar outputs")
        seeds.append(
            ops.ones(output.shape, output.dtype) if seed is None else seed.to(output.dtype)
        )
    return seeds


def _differentiate(
    outputs: list[Tensor],
    seeds: list[Tensor],
    inputs: list[Tensor],
    keep: bool | None,
    create: bool,
) -> tuple[Tensor | None, ...]:
    check_history(outputs)
    # MindSpore stops at an input that is no leaf, so each of those gets a pass of its own.
    groups = [[x] for x in inputs if not private.is_leaf(x)]
    groups += [leaves] if (leaves := [x for x in inputs if private.is_leaf(x)]) else []
    found: dict[int, Tensor | None] = {}
    for group in groups:
        is_kept = (create if keep is None else keep) or group is not groups[-1]
        with keeping_history(outputs) if create else contextlib.nullcontext():
            gradients = private.run_backward(outputs, seeds, group, bool(is_kept), bool(create))
        found.update(zip(map(id, group), gradients))
    return tuple(found[id(x)] for x in inputs)


def autograd_backward(
    tensors: Any,
    grad_tensors: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    grad_variables: Any = None,
    inputs: Any = None,
) -> None:
    outputs = _listed(tensors)
    seeds = _seeds(outputs, grad_variables if grad_tensors is None else grad_tensors)
    leaves = leaves_of(outputs) if inputs is None else _listed(inputs)
    gradients = _differentiate(outputs, seeds, leaves, retain_graph, create_graph)
    with set_grad_enabled(create_graph):
        add_gradients(leaves, gradients)


@method
def backward(
    input: Tensor,
    gradient: Tensor | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Any = None,
) -> None:
    autograd_backward(input, gradient, retain_graph, create_graph, inputs=inputs)


def autograd_grad(
    outputs: Any,
    inputs: Any,
    grad_outputs: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    is_grads_batched: bool = False,
    materialize_grads: bool = False,
) -> tuple[Tensor | None, ...]:
    if is_grads_batched:
        raise NotImplementedError("MindSpore's tape has no batched gradients")
    outputs, inputs = _listed(outputs), _listed(inputs)
    if not all(map(private.needs_grad, inputs)):
        raise RuntimeError("one of the differentiated tensors does not require grad")
    seeds = _seeds(outputs, grad_outputs)
    found = _differentiate(outputs, seeds, inputs, retain_graph, create_graph)
    if materialize_grads:
        return tuple(ops.zeros(x.shape, x.dtype) if g is None else g for x, g in zip(inputs, found))
    if not allow_unused and any(gradient is None for gradient in found):
        raise RuntimeError("a differentiated tensor was not used; pass allow_unused=True")
    return found


@method
def retain_grad(input: Tensor) -> None:
    """MindSpore's own needs a kernel that the CPU backend lacks."""
    if not private.is_leaf(input):
        input.register_hook(lambda gradient: add_gradients([input], [gradient]))
