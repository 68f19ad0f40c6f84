"""`backward` and `autograd.grad` on MindSpore's eager tape."""

import contextlib
import re
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from mindspore import Tensor, ops

from ..base import private
from ..base.adapters import Cuts
from ..base.dispatch import any_receiver, method
from ..base.gradients import AFTER_PASS, HOOKS, add_gradients, leaves_of, requires_grad
from ..base.hooks import Hook
from ..base.modes import SecondOrder, Tape, TapeWish, set_grad_enabled
from .second_order import check_history, keeping_history

__all__ = [
    "autograd_backward",
    "autograd_grad",
    "backward",
    "register_post_accumulate_grad_hook",
    "retain_grad",
    "retains_grad",
    "start_tape",
    "stop_tape",
]

Reached = dict[int, dict[int, str]]

_passes: list[set[int]] = []  # those under way, each with the ids of its leaves
_RETAINS, _VIEWS = "_ms_support_retains", "_ms_support_view_nodes"
# Parts of the names of the nodes that, in PyTorch, save nothing and so serve any number of passes.
_VIEW = re.compile(
    "View|Reshape|Transpose|Slice|Narrow|Split|Unstack|Squeeze|Expand|Broadcast|Cast"
    "|^(Add|Sub|Neg|Concat|Stack)"
)


def start_tape(second_order: bool = False) -> None:
    """Record operations from here on, in this thread and in new ones, as PyTorch always does."""
    SecondOrder.is_expected |= second_order
    Tape.start()


def stop_tape() -> None:
    SecondOrder.is_expected = TapeWish.is_wanted = False
    private.set_tape(False)


def _may_keep_a_view(reached: Reached, leaves: Sequence[Tensor]) -> bool:
    """Whether a view or a sum of leaves may serve a later pass, so that the graph must stay.

    Most views are made anew in each step, and the second pass to reach a leaf shows that.
    """
    may_keep = False
    for leaf in leaves:
        users = reached.get(private.node_id(leaf) or 0, {})
        if nodes := {key for key, name in users.items() if _VIEW.search(name)}:
            before, was_kept = getattr(leaf, _VIEWS, (None, False))
            is_kept = was_kept or bool(before and before & nodes)
            setattr(leaf, _VIEWS, (nodes, is_kept))
            may_keep |= is_kept or before is None
    return may_keep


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
        if seed is not None and seed.shape != output.shape:
            raise RuntimeError(
                f"Mismatch in shape: a gradient of {list(seed.shape)} "
                f"for an output of {list(output.shape)}"
            )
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
    reached: Reached,
) -> tuple[Tensor | None, ...]:
    check_history(reached)
    # MindSpore stops at an input that is no leaf, so each of those gets a pass of its own.
    groups = [[x] for x in inputs if not private.is_leaf(x)]
    groups += [leaves] if (leaves := [x for x in inputs if private.is_leaf(x)]) else []
    keep = (create if keep is None else keep) or _may_keep_a_view(reached, leaves)
    found: dict[int, Tensor | None] = {}
    cuts = Cuts.count
    for group in groups:
        is_kept = keep or group is not groups[-1]
        with keeping_history(outputs) if create else contextlib.nullcontext():
            gradients = private.run_backward(outputs, seeds, group, bool(is_kept), bool(create))
        found.update(zip(map(id, group), gradients))
    for x in inputs if Cuts.count > cuts else ():
        if found[id(x)] is None and (private.node_id(x) in reached or not private.is_leaf(x)):
            found[id(x)] = ops.zeros(x.shape, x.dtype)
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
    reached = private.reached_leaves(outputs)
    leaves = leaves_of(reached) if inputs is None else _listed(inputs)
    _passes.append(set(map(id, leaves)))
    try:
        gradients = _differentiate(outputs, seeds, leaves, retain_graph, create_graph, reached)
    finally:
        touched = _passes.pop()
    with set_grad_enabled(create_graph):
        add_gradients(leaves, gradients)
    if _passes:  # within the `backward` of a Function
        _passes[-1] |= touched
    for finish in [] if _passes else list(AFTER_PASS):
        finish(touched)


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
    outputs, inputs = _listed(outputs), _listed(inputs)
    if is_grads_batched:
        options: dict[str, Any] = {
            "allow_unused": allow_unused,
            "materialize_grads": materialize_grads,
        }
        rows = [
            autograd_grad(outputs, inputs, seeds, True, create_graph, **options)
            for seeds in zip(*_listed(grad_outputs))
        ]
        return tuple(None if own[0] is None else ops.stack(own) for own in zip(*rows))
    if not all(map(private.needs_grad, inputs)):
        raise RuntimeError("one of the differentiated tensors does not require grad")
    seeds = _seeds(outputs, grad_outputs)
    reached = private.reached_leaves(outputs)
    found = _differentiate(outputs, seeds, inputs, retain_graph, create_graph, reached)
    if materialize_grads:
        return tuple(ops.zeros(x.shape, x.dtype) if g is None else g for x, g in zip(inputs, found))
    if not allow_unused and any(gradient is None for gradient in found):
        raise RuntimeError("a differentiated tensor was not used; pass allow_unused=True")
    return found


@method
def retain_grad(input: Tensor) -> None:
    """MindSpore's own needs a kernel that the CPU backend lacks."""
    if not requires_grad(input):
        raise RuntimeError("can't retain_grad on Tensor that has requires_grad=False")
    if private.is_leaf(input) or retains_grad(input):
        return
    setattr(input, _RETAINS, True)
    reference = weakref.ref(input)  # the tensor holds its node, and that holds the hook

    def keep(gradient: Tensor) -> None:
        if (tensor := reference()) is not None:
            add_gradients([tensor], [gradient])

    input.register_hook(keep)


@any_receiver
def retains_grad(tensor: Any) -> Any:
    return getattr(tensor, _RETAINS, False) if isinstance(tensor, Tensor) else tensor.retains_grad


@method
def register_post_accumulate_grad_hook(input: Tensor, hook: Callable[[Tensor], None]) -> Hook:
    if not (requires_grad(input) and private.is_leaf(input)):
        raise RuntimeError("this hook is only for a leaf tensor that requires grad")
    return Hook(hook, vars(input).setdefault(HOOKS, []))
