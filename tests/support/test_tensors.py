"""What table samples cannot show about tensor creation, views and indexing."""

import mindspore as ms
import numpy as np
import pytest
import torch

from harness import assert_same
from tomind.support.base.random import Generator
from tomind.support.base.writes import update
from tomind.support.functions import creation, gathering, joining, random_tensors, reshaping
from tomind.support.functions.dtype_info import Size
from tomind.support.functions.overwriting import fill_, t_, unsqueeze_
from tomind.support.functions.scattering import scatter, scatter_reduce
from tomind.support.functions.tensor_types import FloatTensor, LongTensor
from tomind.support.runtime.random_state import manual_seed

DATA = np.random.default_rng(0).normal(size=(3, 4)).astype("float32")


def gradient(function, data=DATA):
    return ms.grad(function)(ms.Tensor(data))


def torch_gradient(function, data=DATA):
    x = torch.tensor(data, requires_grad=True)
    function(x).backward()
    return x.grad


@pytest.mark.parametrize(
    ("theirs", "ours", "args"),
    [
        (torch.Tensor.unfold, reshaping.tensor_unfold, (1, 1, 2)),
        (torch.as_strided, reshaping.as_strided, ((2, 2), (4, 1), 1)),
    ],
)
def test_writes_pass_between_a_tensor_and_windows_that_are_copies(theirs, ours, args):
    want, got = torch.tensor(DATA), ms.Tensor(DATA)
    want_windows, got_windows = theirs(want, *args), ours(got, *args)
    want_windows.fill_(2)
    fill_(got_windows, 2)
    assert_same(want, got)
    want.mul_(3)
    update(got, lambda x: x * 3)
    assert_same(want_windows, got_windows)


def test_a_shape_change_in_place_keeps_gradients():
    def theirs(x):
        y = x * x
        y.t_().unsqueeze_(0)
        return y[0, 1].sum()

    def ours(x):
        y = x * x
        unsqueeze_(t_(y), 0)
        return y[0, 1].sum()

    assert_same(torch_gradient(theirs), gradient(ours))


@pytest.mark.parametrize(
    "nothing",
    [
        lambda x: joining.split(x, [0, 3])[0],
        lambda x: reshaping.expand(x[:1], 0, 4),
        lambda x: gathering.index_select(x, 0, creation.zeros(0, dtype=ms.int64)),
    ],
)
def test_an_empty_piece_adds_nothing_to_the_gradient(nothing):
    assert_same(torch.ones(3, 4), gradient(lambda x: joining.cat([nothing(x), x]).sum()))


def test_tied_maxima_share_the_gradient_and_keep_their_value():
    data, index = np.array([0.1, 0.1, 0.1, -np.inf], "float32"), np.array([0, 0, 0, 1])

    def theirs(x):
        return torch.zeros(2).scatter_reduce(0, torch.tensor(index), x, "amax", include_self=False)

    def ours(x):
        return scatter_reduce(creation.zeros(2), 0, ms.Tensor(index), x, "amax", include_self=False)

    assert_same(theirs(torch.tensor(data)), ours(ms.Tensor(data)), rtol=0, atol=0)
    want = torch_gradient(lambda x: theirs(x)[0], data)
    assert_same(want, gradient(lambda x: ours(x)[0], data))


@pytest.mark.parametrize("index", [4, -1])
def test_scatter_rejects_an_index_out_of_range(index):
    with pytest.raises(RuntimeError, match="out of bounds"):
        scatter(ms.Tensor(DATA), 1, ms.Tensor([[index]]), 1.0)


def test_an_old_constructor_warns_where_a_tuple_may_be_a_shape():
    with pytest.warns(UserWarning, match="read as a shape"):
        assert FloatTensor((2, 3)).shape == (2, 3)
    with pytest.warns(UserWarning, match="read as data"):
        assert LongTensor((2, 3)).tolist() == [2, 3]
    assert LongTensor(Size((2, 3))).shape == (2, 3)
    assert FloatTensor((2, 0.5)).tolist() == [2, 0.5]


def test_a_seed_repeats_the_draws_and_leaves_numpy_alone():
    def draws():
        return [random_tensors.randn(3).tolist(), random_tensors.randperm(9).tolist()]

    state = np.random.get_state()[1].copy()
    manual_seed(1)
    first, second = draws(), draws()
    manual_seed(1)
    random_tensors.rand(2, generator=Generator())
    assert draws() == first != second
    assert (np.random.get_state()[1] == state).all()


def test_multinomial_draws_each_category_once_and_none_of_weight_zero():
    drawn = random_tensors.multinomial(ms.Tensor([[5.0, 0.0, 1.0, 0.1]] * 50), 3)
    assert all(sorted(row) == [0, 2, 3] for row in drawn.tolist())


@pytest.mark.parametrize("dtype", [ms.float16, ms.bfloat16])
def test_rand_never_rounds_to_one(dtype):
    assert random_tensors.rand(50_000, dtype=dtype).float().max().item() < 1
