"""Run one direction of one recurrent layer along a batch of sequences."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import mindspore as ms
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted_on_cpu
from ..base.precision import autocasts, in_half
from ..base.private import as_input
from .layer import primitive
from .linear import linear
from .recurrent_cells import STEPS, State

# From steps (time, batch, features) and a state of (1, batch, features), the outputs and new state.
Scan = Callable[[Tensor, State], tuple[Tensor, State]]


class Weights(NamedTuple):
    weight_ih: Tensor
    weight_hh: Tensor
    bias_ih: Tensor | None = None
    bias_hh: Tensor | None = None
    weight_hr: Tensor | None = None


def _is_wide_gru(mode: str, weights: Any, reverse: bool, steps: Any, state: State, _: Any) -> bool:
    return mode == "GRU" and state[0].dtype == ms.float32


@autocasts("single", "half", when=_is_wide_gru)
@in_half
def scan(
    mode: str, weights: Any, reverse: bool, steps: Tensor, state: State, batch_sizes: Any
) -> tuple[Tensor, State]:
    """`weights` are in the order of `Weights`. With `batch_sizes`, the steps are packed."""
    run = _scanner(mode, Weights(*weights), reverse)
    if batch_sizes:
        return _scan_packed(run, steps, batch_sizes, state, reverse)
    return run(steps, state)


def _scanner(mode: str, weights: Weights, reverse: bool) -> Scan:
    # The fused kernel has no projection, and its float64 gradients are wrong.
    plain = weights.weight_hr is None and weights.weight_ih.dtype == ms.float32
    if mode == "LSTM" and plain and ms.get_context("device_target") == "CPU":
        return _fused_lstm(weights, reverse)
    return functools.partial(_step_by_step, mode, weights, reverse)


@adapted_on_cpu
def _step_by_step(
    mode: str, weights: Weights, reverse: bool, steps: Tensor, state: State
) -> tuple[Tensor, State]:
    projected = ops.split(linear(steps, weights.weight_ih, weights.bias_ih), 1)
    outputs = []
    for from_input in projected[::-1] if reverse else projected:
        from_hidden = linear(state[0], weights.weight_hh, weights.bias_hh)
        state = STEPS[mode](from_input, from_hidden, state)
        if weights.weight_hr is not None:
            state = (linear(state[0], weights.weight_hr), state[1])
        outputs.append(state[0])
    return mint.cat(outputs[::-1] if reverse else outputs), state


def _fused_lstm(weights: Weights, reverse: bool) -> Scan:
    parts = [weights.weight_ih, weights.weight_hh]
    if weights.bias_ih is not None:
        parts.append(weights.bias_ih + weights.bias_hh)
    flat = mint.cat([part.reshape(-1) for part in parts]).reshape(-1, 1, 1)
    sizes = (weights.weight_ih.shape[1], weights.weight_hh.shape[1])
    kernel = primitive(ops.LSTM, *sizes, 1, weights.bias_ih is not None, False, 0.0)

    def scan(steps: Tensor, state: State) -> tuple[Tensor, State]:
        if not steps.size:
            return _step_by_step("LSTM", weights, reverse, steps, state)
        ordered = steps.flip((0,)) if reverse else as_input(steps)
        outputs, hidden, memory, _, _ = kernel(ordered, *state, flat)
        return outputs.flip((0,)) if reverse else outputs, (hidden, memory)

    return scan


def _scan_packed(
    scan: Scan, data: Tensor, batch_sizes: Sequence[int], state: State, reverse: bool
) -> tuple[Tensor, State]:
    """Each stretch of time in which no sequence ends is one rectangular batch."""
    stretches = [(len(list(times)), size) for size, times in itertools.groupby(batch_sizes)]
    blocks = list(zip(ops.split(data, [times * size for times, size in stretches]), stretches))
    batch, outputs = batch_sizes[0], []
    for block, (times, size) in blocks[::-1] if reverse else blocks:
        steps = block.reshape(times, size, -1)
        if size == batch:
            output, state = scan(steps, state)
        else:
            running, resting = zip(*(ops.split(part, [size, batch - size], 1) for part in state))
            output, running = scan(steps, running)
            state = tuple(mint.cat(pair, 1) for pair in zip(running, resting))
        outputs.append(output.reshape(times * size, -1))
    return mint.cat(outputs[::-1] if reverse else outputs), state
