"""A Function in a graph: a Cell whose `construct` and `bprop` are recorded from its methods."""

from collections.abc import Callable
from typing import Any

from mindspore import Tensor, nn, ops

from ..base import private
from ..base.dtypes import category
from ..base.graphs import ENTRY
from ..base.recording import Inputs, Listing, unchanged
from ..base.trees import leaves

__all__: list[str] = []


class RecordingCtx:
    """What a Function's methods get as `ctx`. Any attribute may hold a tensor for `backward`."""

    def __init__(self, inputs: tuple[Any, ...]) -> None:
        self.needs_input_grad = tuple(_is_real(value) for value in inputs)
        self.saved_tensors: Any = ()
        self.constant: Any = ()

    def save_for_backward(self, *tensors: Any) -> None:
        self.saved_tensors = self.saved_variables = tensors

    def mark_non_differentiable(self, *tensors: Any) -> None:
        self.constant = tensors

    def set_materialize_grads(self, value: bool) -> None:
        """A graph gives zeros for an output that was not used."""


def _is_real(value: Any) -> bool:
    return isinstance(value, Tensor) and category(value.dtype) >= 2


def with_own_gradient(
    forward: Callable[[Any], Any], backward: Callable[..., Any], args: Any, inputs: Inputs
) -> Callable[..., Any]:
    """Both take `ctx` first. `backward` gives a gradient, or None, for each of `args`."""
    ctx, tensors = RecordingCtx(args), [tensor for tensor, _ in inputs]
    with private.tracing() as forward_steps:
        result = forward(ctx)
    results = result if isinstance(result, tuple) else (result,)
    upstream = [ops.zeros_like(y) if isinstance(y, Tensor) else None for y in results]
    with private.tracing() as backward_steps:
        found = dict(zip(map(id, args), backward(ctx, *upstream)))
        gradients = [
            ops.zeros_like(x) if found.get(id(x)) is None else found[id(x)] for x in tensors
        ]
    if any(s.operation is unchanged and s.result is x for s in forward_steps for x in tensors):
        raise RuntimeError("a graph writes nothing in place; compute a new tensor")

    ahead = Listing([(x, f"x{n}") for n, x in enumerate(tensors)], forward_steps)
    # What `backward` reads of the forward pass is given as further outputs.
    read = leaves([gradients, [step.args for step in backward_steps]])
    saved = {id(x): x for x in read if isinstance(x, Tensor) and ahead.varies(x)}
    outputs = [y for y in results if isinstance(y, Tensor)]
    kept = [(x, f"out[{n}]") for n, x in enumerate(saved.values(), len(outputs))]
    seeds = [(x, f"dout[{n}]") for n, x in enumerate(y for y in upstream if y is not None)]
    parameters = ", ".join(["self", *(f"x{n}" for n in range(len(tensors)))])
    methods = {
        "construct": ahead.function(parameters, (*outputs, *saved.values())),
        "bprop": Listing(kept + seeds, backward_steps).function(
            f"{parameters}, out, dout", tuple(gradients)
        ),
    }
    steps = [private.Step(type("Function", (nn.Cell,), methods)(), tuple(tensors), outputs, True)]
    steps += [private.Step(ops.stop_gradient, (y,), y, True) for y in ctx.constant]
    return Listing(inputs, steps).function(ENTRY, result)
