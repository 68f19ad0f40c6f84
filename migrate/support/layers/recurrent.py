"""Recurrent layers: stacked, in one or both directions, on padded or packed sequences."""

from typing import Any

from mindspore import Tensor, mint, ops

from ..base.shapes import integers
from .dropout import dropout
from .layer import Layer, new_parameter
from .packing import PackedSequence
from .recurrent_cells import State, reset_uniformly, rnn_mode
from .recurrent_scan import scan

__all__ = ["GRU", "LSTM", "RNN", "RNNBase"]

_GATES = {"RNN_TANH": 1, "RNN_RELU": 1, "LSTM": 4, "GRU": 3}


class RNNBase(Layer):
    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        if mode not in _GATES:
            raise ValueError(f"Unrecognized RNN mode: {mode}")
        if not 0 <= dropout <= 1:
            raise ValueError("dropout should be a number in range [0, 1]")
        if hidden_size <= 0 or num_layers <= 0:
            raise ValueError("hidden_size and num_layers must be greater than zero")
        if proj_size and not (mode == "LSTM" and 0 < proj_size < hidden_size):
            raise ValueError("proj_size is only for LSTM, and has to be smaller than hidden_size")
        self.mode, self.bias, self.batch_first = mode, bias, batch_first
        inputs, hidden, layers, self.proj_size = integers(
            input_size, hidden_size, num_layers, proj_size
        )
        self.keep_settings(input_size=inputs, hidden_size=hidden, num_layers=layers)
        self.dropout, self.bidirectional = float(dropout), bidirectional
        self._all_weights: list[list[str]] = []
        for layer in range(num_layers):
            for suffix in ("", "_reverse") if bidirectional else ("",):
                self._add_weights(layer, suffix, dtype)
        self._flat_weights_names = [name for names in self._all_weights for name in names]
        self.reset_parameters()

    def _add_weights(self, layer: int, suffix: str, dtype: Any) -> None:
        gates, width = _GATES[self.mode] * self.hidden_size, self.proj_size or self.hidden_size
        inputs = width * (2 if self.bidirectional else 1) if layer else self.input_size
        shapes: dict[str, Any] = {"weight_ih": (gates, inputs), "weight_hh": (gates, width)}
        if self.bias:
            shapes.update(bias_ih=gates, bias_hh=gates)
        if self.proj_size:
            shapes.update(weight_hr=(self.proj_size, self.hidden_size))
        self._all_weights.append([f"{role}_l{layer}{suffix}" for role in shapes])
        for name, shape in zip(self._all_weights[-1], shapes.values()):
            setattr(self, name, new_parameter(shape, dtype))

    @property
    def all_weights(self) -> list[list[Tensor]]:
        return [[getattr(self, name) for name in names] for names in self._all_weights]

    def reset_parameters(self) -> None:
        reset_uniformly(self, self.hidden_size)

    def flatten_parameters(self) -> None:
        """Nothing to do: PyTorch only rearranges memory for cuDNN here."""

    def construct(self, input: Any, hx: Any = None) -> tuple[Any, Any]:
        given = None if hx is None else tuple(hx) if self.mode == "LSTM" else (hx,)
        if isinstance(input, Tensor):
            output, state = self._run_padded(input, given)
        else:
            output, state = self._run_packed(input, given)
        return output, state if self.mode == "LSTM" else state[0]

    def _run_padded(self, input: Tensor, state: State | None) -> tuple[Any, State]:
        if input.ndim == 2:
            state = None if state is None else tuple([part.unsqueeze(1) for part in state])
            output, state = self._run_layers(input.unsqueeze(1), state)
            return output.squeeze(1), tuple([part.squeeze(1) for part in state])
        if input.ndim != 3:
            raise ValueError(f"Expected input to be 2D or 3D, got {input.ndim}D instead")
        if not self.batch_first:
            return self._run_layers(input, state)
        output, state = self._run_layers(input.swapaxes(0, 1), state)
        return output.swapaxes(0, 1), state

    def _run_packed(self, input: PackedSequence, state: State | None) -> tuple[Any, State]:
        state = state and _reordered(state, input.sorted_indices)
        data, state = self._run_layers(input.data, state, input.batch_sizes.tolist())
        return input._replace(data=data), _reordered(state, input.unsorted_indices)

    def _run_layers(
        self, steps: Tensor, state: State | None, batch_sizes: list[int] | None = None
    ) -> tuple[Tensor, State]:
        if steps.shape[-1] != self.input_size:
            raise RuntimeError(f"Expected {self.input_size} input features, got {steps.shape[-1]}")
        batch = batch_sizes[0] if batch_sizes else steps.shape[1]
        starts, directions = self._starts(steps, state, batch), 2 if self.bidirectional else 1
        ends = []
        for layer in range(self.num_layers):
            if layer and self.dropout and self.training:
                steps = dropout(steps, self.dropout)
            outputs = []
            for direction in range(directions):
                index = layer * directions + direction
                weights, start = self._weights(index), starts[index]
                output, end = scan(self.mode, weights, direction == 1, steps, start, batch_sizes)
                outputs.append(output)
                ends.append(end)
            steps = mint.cat(outputs, -1) if self.bidirectional else outputs[0]
        return steps, tuple([mint.cat([end[n] for end in ends]) for n in range(len(ends[0]))])

    def _weights(self, index: int) -> list[Tensor | None]:
        # Read on every call, since weight dropout and weight_norm replace the attributes.
        found = [getattr(self, name) for name in self._all_weights[index]]
        return found if self.bias else found[:2] + [None, None] + found[2:]

    def _starts(self, steps: Tensor, state: State | None, batch: int) -> list[State]:
        """The first state of each layer and direction."""
        count, widths = len(self._all_weights), [self.proj_size or self.hidden_size]
        widths = widths + [self.hidden_size] if self.mode == "LSTM" else widths
        if state is None:
            return [tuple([ops.zeros((1, batch, n), steps.dtype) for n in widths])] * count
        expected, shapes = [(count, batch, n) for n in widths], [part.shape for part in state]
        if shapes != expected:
            raise RuntimeError(f"Expected hidden size {expected}, got {shapes}")
        if count == 1:
            return [state]
        parts = [ops.split(part, 1) for part in state]
        return [tuple([pieces[n] for pieces in parts]) for n in range(count)]


def _reordered(state: State, order: Tensor | None) -> State:
    return state if order is None else tuple(ops.gather(part, order, 1) for part in state)


class RNN(RNNBase):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            rnn_mode(nonlinearity), input_size, hidden_size, num_layers, *args, **kwargs
        )
        self.nonlinearity = nonlinearity


class LSTM(RNNBase):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("LSTM", *args, **kwargs)


class GRU(RNNBase):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("GRU", *args, **kwargs)
