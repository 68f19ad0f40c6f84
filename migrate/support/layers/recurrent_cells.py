"""One time step of a recurrent network, as a function and as a layer."""

import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, mint, nn, ops

from ..base.adapters import adapted_on_cpu
from ..base.precision import autocasts, in_half
from ..functions.bounds import relu
from .init import init_uniform_
from .layer import Layer, new_parameter
from .linear import linear

__all__ = [
    "GRUCell",
    "LSTMCell",
    "RNNCell",
    "RNNCellBase",
    "gru_cell",
    "lstm_cell",
    "rnn_relu_cell",
    "rnn_tanh_cell",
]

State = tuple[Tensor, ...]


# A step takes the projected input, the projected hidden state, and the state itself.
def _tanh_step(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    return (mint.tanh(from_input + from_hidden),)


def _relu_step(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    return (relu(from_input + from_hidden),)


def _lstm_step(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    admit, keep, candidate, emit = ops.split(from_input + from_hidden, state[1].shape[-1], -1)
    memory = mint.sigmoid(keep) * state[1] + mint.sigmoid(admit) * mint.tanh(candidate)
    return mint.sigmoid(emit) * mint.tanh(memory), memory


def _gru_step(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    width = 2 * state[0].shape[-1]
    input_gates, input_news = ops.split(from_input, width, -1)
    hidden_gates, hidden_news = ops.split(from_hidden, width, -1)
    reset, keep = ops.split(mint.sigmoid(input_gates + hidden_gates), width // 2, -1)
    candidate = mint.tanh(input_news + reset * hidden_news)
    return (candidate + keep * (state[0] - candidate),)


STEPS = {"RNN_TANH": _tanh_step, "RNN_RELU": _relu_step, "LSTM": _lstm_step, "GRU": _gru_step}


def rnn_mode(nonlinearity: str) -> str:
    if nonlinearity not in ("tanh", "relu"):
        raise ValueError(f"Unknown nonlinearity '{nonlinearity}'. Select from 'tanh' or 'relu'.")
    return f"RNN_{nonlinearity.upper()}"


def reset_uniformly(layer: nn.Cell, hidden_size: int) -> None:
    bound = 1 / math.sqrt(hidden_size) if hidden_size > 0 else 0
    for parameter in layer.get_parameters():
        init_uniform_(parameter, -bound, bound)


def _is_wide(mode: str, hx: Any) -> bool:
    return mode in ("LSTM", "GRU") and (hx[1] if mode == "LSTM" else hx).dtype == ms.float32


def _cell_function(mode: str) -> Any:
    # On CPU, PyTorch's gated cells end with a product of the state, whose dtype they so keep.
    @autocasts("single", "half", when=lambda input, hx, *args, **kwargs: _is_wide(mode, hx))
    @in_half
    @adapted_on_cpu
    def cell(
        input: Tensor,
        hx: Any,
        w_ih: Tensor,
        w_hh: Tensor,
        b_ih: Tensor | None = None,
        b_hh: Tensor | None = None,
    ) -> Any:
        state = tuple(hx) if mode == "LSTM" else (hx,)
        for part in state:
            if part.shape[:-1] != input.shape[:-1]:
                raise RuntimeError(f"input {input.shape} and state {part.shape} differ in batch")
        state = STEPS[mode](linear(input, w_ih, b_ih), linear(state[0], w_hh, b_hh), state)
        return state if mode == "LSTM" else state[0]

    return cell


_CELLS = {mode: _cell_function(mode) for mode in STEPS}
rnn_tanh_cell = _CELLS["RNN_TANH"]
rnn_relu_cell = _CELLS["RNN_RELU"]
lstm_cell = _CELLS["LSTM"]
gru_cell = _CELLS["GRU"]


class RNNCellBase(Layer):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool,
        num_chunks: int,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size=input_size, hidden_size=hidden_size, bias=bias)
        gates = num_chunks * hidden_size
        self.weight_ih = new_parameter((gates, input_size), dtype)
        self.weight_hh = new_parameter((gates, hidden_size), dtype)
        self.bias_ih = new_parameter(gates, dtype) if bias else None
        self.bias_hh = new_parameter(gates, dtype) if bias else None
        self.reset_parameters()

    def reset_parameters(self) -> None:
        reset_uniformly(self, self.hidden_size)

    def _advance(self, mode: str, input: Tensor, hx: Any) -> Any:
        if input.ndim not in (1, 2):
            raise ValueError(f"Expected input to be 1D or 2D, got {input.ndim}D instead")
        if hx is None:
            zeros = mint.zeros((*input.shape[:-1], self.hidden_size), dtype=input.dtype)
            hx = (zeros, zeros) if mode == "LSTM" else zeros
        return _CELLS[mode](input, hx, self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh)


class RNNCell(RNNCellBase):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        nonlinearity: str = "tanh",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 1, device, dtype)
        self.nonlinearity = nonlinearity

    def construct(self, input: Tensor, hx: Tensor | None = None) -> Tensor:
        return self._advance(rnn_mode(self.nonlinearity), input, hx)


class LSTMCell(RNNCellBase):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 4, device, dtype)

    def construct(self, input: Tensor, hx: State | None = None) -> State:
        return self._advance("LSTM", input, hx)


class GRUCell(RNNCellBase):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 3, device, dtype)

    def construct(self, input: Tensor, hx: Tensor | None = None) -> Tensor:
        return self._advance("GRU", input, hx)
