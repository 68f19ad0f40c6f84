"""Gradients through packed sequences, self-attention and reparametrized weights."""

import mindspore as ms
import numpy as np
import pytest
import torch
from mindspore import mint, nn
from torch.nn import utils

from harness import assert_same
from tomind.support.layers import packing, parametrizations, recurrent, weight_norms
from tomind.support.layers.cells import deepcopy
from tomind.support.layers.convolution_layers import ConvTranspose1d
from tomind.support.layers.multihead import MultiheadAttention
from tomind.support.layers.parametrize import remove_parametrizations

DATA = np.random.default_rng(0).normal(size=(3, 4, 4)).astype("float32")


def copy_weights(module, cell):
    assert list(cell.state_dict()) == list(module.state_dict())
    cell.load_state_dict({key: ms.Tensor(w.numpy()) for key, w in module.state_dict().items()})


def assert_same_step(module, cell, run_module, run_cell=None):
    """Equal losses, gradients and buffers, for functions from a layer and data to outputs."""

    def loss(outputs):
        return sum(output.sin().sum() for output in outputs)

    x = torch.tensor(DATA, requires_grad=True)
    want = loss(run_module(module, x))
    want_gradients = torch.autograd.grad(want, [x, *module.parameters()])
    step = ms.value_and_grad(
        lambda x: loss((run_cell or run_module)(cell, x)), 0, cell.trainable_params()
    )
    got, (of_input, of_weights) = step(ms.Tensor(DATA))
    assert_same([want, *want_gradients], [got, of_input, *of_weights], atol=1e-4)
    assert_same(dict(module.state_dict()), dict(cell.state_dict()))


@pytest.mark.parametrize("kind", ["LSTM", "GRU"])
def test_packed_sequences_give_the_same_gradients(kind):
    torch.manual_seed(0)
    module, cell = (
        getattr(home, kind)(4, 3, 2, bidirectional=True) for home in (torch.nn, recurrent)
    )
    copy_weights(module, cell)

    def runner(rnn):
        def run(layer, x):
            output, state = layer(rnn.pack_padded_sequence(x, [2, 3, 1, 3], enforce_sorted=False))
            return rnn.pad_packed_sequence(output)[0], *state

        return run

    assert_same_step(module, cell, runner(utils.rnn), runner(packing))


def test_attention_shares_projections_of_the_same_tensor():
    torch.manual_seed(0)
    module, cell = torch.nn.MultiheadAttention(4, 2), MultiheadAttention(4, 2)
    copy_weights(module, cell)
    assert_same_step(module, cell, lambda layer, x: layer(x, x, x) + layer(x[:2], x, x))


LAYERS = {
    "linear": (lambda: torch.nn.Linear(4, 2), lambda: mint.nn.Linear(4, 2)),
    "conv": (
        lambda: torch.nn.Conv2d(3, 2, 2),
        lambda: nn.Conv2d(3, 2, 2, pad_mode="pad", has_bias=True),
    ),
    "transposed": (lambda: torch.nn.ConvTranspose1d(4, 2, 3), lambda: ConvTranspose1d(4, 2, 3)),
}


def remove_from_module(module):
    return utils.parametrize.remove_parametrizations(module, "weight")


def remove_from_cell(cell):
    return remove_parametrizations(cell, "weight")


NORMS = {
    "weight": (
        utils.weight_norm,
        weight_norms.weight_norm,
        utils.remove_weight_norm,
        weight_norms.remove_weight_norm,
    ),
    "spectral": (
        utils.spectral_norm,
        weight_norms.spectral_norm,
        utils.remove_spectral_norm,
        weight_norms.remove_spectral_norm,
    ),
    "parametrized weight": (
        utils.parametrizations.weight_norm,
        parametrizations.parametrized_weight_norm,
        remove_from_module,
        remove_from_cell,
    ),
    "parametrized spectral": (
        utils.parametrizations.spectral_norm,
        parametrizations.parametrized_spectral_norm,
        remove_from_module,
        remove_from_cell,
    ),
}


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("norm", NORMS)
def test_a_copy_of_a_normalised_layer_trains_alike(norm, layer):
    torch.manual_seed(0)
    wrap_module, wrap_cell, unwrap_module, unwrap_cell = NORMS[norm]
    module, original = wrap_module(LAYERS[layer][0]()), wrap_cell(LAYERS[layer][1]().set_train())
    cell = deepcopy(original)
    copy_weights(module, cell)

    def twice(net, x):  # as a discriminator is called, before one backward pass
        x = x.unsqueeze(0) if layer == "conv" else x
        return net(x), net(x * 2)

    assert_same_step(module, cell, twice)
    assert_same_step(module.eval(), cell.set_train(False), twice)
    assert_same_step(unwrap_module(module), unwrap_cell(cell), twice)
    assert list(original.state_dict()) != list(cell.state_dict())
