"""Saved random states, and the draws that MindSpore makes: in its layers, graphs and kernels."""

import copy
import importlib.util
import json
import sys
from pathlib import Path

import mindspore as ms
import numpy as np
import pytest
import torch
from mindspore import nn, ops

from harness import assert_same
from tomind.support.base import draws
from tomind.support.base.random import Generator, stream
from tomind.support.checkpoints.reading import load
from tomind.support.checkpoints.saving import save
from tomind.support.functions import random_tensors as ours
from tomind.support.layers.dropout import dropout
from tomind.support.loading.loader import DataLoader
from tomind.support.runtime.random_state import fork_rng, get_rng_state, manual_seed, set_rng_state

EARLIER = Path(__file__).parents[2] / "fixtures" / "stored" / "pcg_random_state.json"


def test_a_state_carries_over_in_both_directions(tmp_path):
    torch.manual_seed(3)
    torch.rand(1000), torch.randn(3)  # which leaves a spare normal
    torch.save({"rng": torch.get_rng_state()}, tmp_path / "theirs.pth")
    set_rng_state(load(tmp_path / "theirs.pth")["rng"])
    assert_same([torch.randn(2), torch.rand(700)], [ours.randn(2), ours.rand(700)])
    nn.Dense(3, 2).weight.init_data()
    save({"rng": get_rng_state()}, tmp_path / "ours.pth")
    torch.manual_seed(0)
    torch.set_rng_state(torch.load(tmp_path / "ours.pth")["rng"])
    assert_same([torch.randn(3), torch.rand(700)], [ours.randn(3), ours.rand(700)])
    assert torch.initial_seed() == 3


def test_an_earlier_state_goes_on_with_its_own_numbers():
    saved = json.loads(EARLIER.read_text())
    set_rng_state(ms.Tensor(saved["state"], ms.uint8))
    assert get_rng_state().tolist() == saved["state"]
    found = [ours.rand(3), ours.randn(20), ours.randint(9, (5,)), ours.randperm(6)]
    set_rng_state(get_rng_state())
    found += [dropout(ops.ones(9)), *DataLoader(range(6), 3, shuffle=True), ours.rand(3)]
    assert [values.tolist() for values in found] == saved["draws"]


def test_a_copy_of_a_generator_goes_its_own_way():
    generator = Generator().manual_seed(1)
    twin = copy.deepcopy(generator)
    assert ours.randn(3, generator=generator).tolist() == ours.randn(3, generator=twin).tolist()


def weights():
    return nn.Dense(3, 2).weight.asnumpy().tolist()


def test_mindspores_layers_draw_from_pytorchs_stream_and_not_from_numpys():
    np.random.seed(1)
    manual_seed(5)
    torch.manual_seed(5)
    layers = ms.mint.nn.Linear(3, 4), ms.nn.Conv2d(2, 3, 2, has_bias=True)
    for want, got in zip((torch.nn.Linear(3, 4), torch.nn.Conv2d(2, 3, 2)), layers):
        assert_same([want.weight, want.bias], [got.weight, got.bias])
    assert_same(torch.rand(3), ours.rand(3))
    manual_seed(5)
    first, second = weights(), weights()
    assert first != second
    assert np.random.rand() == np.random.RandomState(1).rand()
    manual_seed(5)
    with fork_rng():
        assert weights() == first
    assert [weights(), weights()] == [first, second]


def test_mindspores_own_seed_still_repeats_its_layers():
    found = []
    for _ in range(2):
        ms.set_seed(123)
        found.append(weights())
    assert found[0] == found[1]


# Each with its mean and deviation, for an input of ones.
BY_KERNEL = {
    "ours.rand(x.shape)": (0.5, 12**-0.5),
    "ours.randn(*x.shape)": (0, 1),
    "ours.rand_like(x, dtype=ms.float16)": (0.5, 12**-0.5),
    "ours.randn_like(x)": (0, 1),
    "ours.randint(2, 4, x.shape)": (2.5, 0.5),
    "ours.normal(x, x * 2)": (1, 2),
    "ours.bernoulli(x * 0.2)": (0.2, 0.4),
    "ours.multinomial(x.reshape(-1, 2), 1)": (0.5, 0.5),
    "ours.randperm(x.size) < 2000": (0.25, 0.433),
    "dropout(x, 0.2)": (1, 0.5),
    "alpha_dropout(x * 0, 0.5, True)": (0, 0.779),
    "layer(x)": (1, 0.5),
    "by_channel(x)": (1, 0.5),
}
ONES = ms.Tensor(np.ones((100, 80, 1, 1), np.float32))


MODULE = """
import mindspore as ms
from tomind.support.functions import random_tensors as ours
from tomind.support.layers.dropout import Dropout, Dropout2d, alpha_dropout, dropout

layer, by_channel = Dropout(0.2), Dropout2d(0.2)

def twice(x):
    return {0}, {0}
"""


@pytest.fixture(autouse=True)
def _in_a_spare_folder(tmp_path, monkeypatch):
    """The compiler writes a file about each error."""
    monkeypatch.chdir(tmp_path)


def twice(text):
    """From a file, since the compiler reads the source."""
    Path("drawing.py").write_text(MODULE.format(text))
    spec = importlib.util.spec_from_file_location("drawing", Path("drawing.py").resolve())
    module = sys.modules["drawing"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.twice


def assert_fresh(samples, mean, deviation):
    arrays = [sample.asnumpy().astype(float) for sample in samples]
    assert len({array.tobytes() for array in arrays}) == len(arrays)
    assert (np.mean(arrays), np.std(arrays)) == pytest.approx((mean, deviation), abs=0.08)


@pytest.mark.parametrize("mode", ["ast", "trace"])
@pytest.mark.parametrize("text", BY_KERNEL)
def test_compiled_draws_differ_between_calls_and_within_one(text, mode):
    manual_seed(0)
    compiled = ms.jit(twice(text), capture_mode=mode)
    assert_fresh([sample for _ in range(3) for sample in compiled(ONES)], *BY_KERNEL[text])


def through_python(x):
    return x + ms.Tensor(eval("stream().uniform((1,))", {"stream": stream}))


def with_poisson(x):
    return ours.poisson(x)


OWN = Generator()


def with_generator(x):
    return x + ours.rand(1, generator=OWN)


@pytest.mark.parametrize("function", [through_python, with_poisson, with_generator])
def test_a_draw_on_the_host_is_never_frozen_into_a_graph(function):
    with pytest.raises(RuntimeError, match="compiled code would repeat"):
        ms.jit(function)(ONES)


def test_nor_into_a_trace():
    def refused(x):  # an error that left the function would leave MindSpore tracing
        with pytest.raises(RuntimeError, match="compiled code would repeat"):
            ours.poisson(x)
        return x + 1

    ms.jit(refused, capture_mode="trace")(ONES)


@pytest.mark.parametrize("text", [text for text in BY_KERNEL if "randperm" not in text])
def test_large_draws_on_an_accelerator(text, monkeypatch):
    monkeypatch.setitem(draws.HOST_LIMITS, "CPU", 100)
    manual_seed(0)
    assert_fresh(twice(text)(ONES), *BY_KERNEL[text])
    # Small draws stay on the host, whose stream the kernels have not used.
    assert_same(torch.rand(3, generator=torch.Generator().manual_seed(0)), ours.rand(3))


def test_kernels_follow_the_seed_and_a_restored_state(monkeypatch):
    monkeypatch.setitem(draws.HOST_LIMITS, "CPU", 100)
    runs = []
    for _ in range(2):
        manual_seed(1)
        first, longer = ours.rand(200).tolist(), ours.rand(300).tolist()
        with fork_rng():
            forked = ours.rand(200).tolist()
        assert forked == ours.rand(200).tolist() != first != longer[:200]
        runs.append(first + forked)
    assert runs[0] == runs[1]


def test_a_seed_reaches_a_dropout_that_exists_and_it_still_compiles():
    layer = nn.Dropout(p=0.2).set_train()
    masks = [(manual_seed(4), layer(ONES).tolist())[1] for _ in range(2)]
    assert masks[0] == masks[1] and isinstance(layer, nn.Dropout)
    compiled = ms.jit(layer.construct)
    assert_fresh([compiled(ONES) for _ in range(3)], 1, 0.5)
