import mindspore as ms
import numpy as np
import pytest
import torch

from harness import assert_same
from tomind.support.base.gradients import detach_
from tomind.support.base.indexing import at
from tomind.support.base.views import view_of
from tomind.support.base.writes import assign, clone, replace, update

DATA = np.random.default_rng(0).normal(size=(2, 3, 4)).astype("float32")
VIEWS = [
    "x",
    "x.view(-1)",
    "x[1]",
    "x[:, 1]",
    "x[:, 1:, ::2]",
    "x.transpose(0, 1)[1]",
    "x.narrow(1, 1, 2)",
    "x[0, 1, 2]",
    "x.unsqueeze(0)",
    "x.permute(2, 0, 1)",
]
INDICES = [
    1,
    (slice(None), -1),
    (..., slice(1, None, 2)),
    (None, 0, slice(None), 1),
    (0, 1, 2),
    np.int64(1),
    (slice(np.int64(1), None),),
    np.array([1, 0]),
    (0, slice(None), [0, 1]),
    (range(2), [2, 0]),
    ([0, 1], slice(None), [3, 1]),
    DATA > 0,
    (slice(None), DATA[0, :, 0] > 99),
    (slice(None), DATA[0] > 0),
    (..., np.array([[0, 1], [3, 2]])),
    slice(1, 1),
]


def run_both(on_torch, on_mindspore, recording):
    leaf = torch.tensor(DATA, requires_grad=recording)
    want = on_torch(leaf * 1)
    if not recording:
        return assert_same(want, on_mindspore(ms.Tensor(DATA) * 1))
    want.square().sum().backward()
    got = []

    def loss(x):
        got.append(on_mindspore(x * 1))
        return (got[0] * got[0]).reshape(-1).sum() + x.sum() * 0

    gradient = ms.grad(loss)(ms.Tensor(DATA))
    assert_same([want, leaf.grad], [got[0], gradient])


@pytest.mark.parametrize("recording", [False, True])
@pytest.mark.parametrize("view", VIEWS)
def test_a_write_to_a_view_reaches_its_base_and_back(view, recording):
    def on_torch(x):
        part = eval(view)
        part.copy_(part.clone().sin())
        x.copy_(x * 2 + 1)
        return x + part.sum()

    def on_mindspore(x):
        part = view_of(x, eval(view))
        update(part, ms.ops.sin)
        assign(x, x * 2 + 1)
        return x + part.sum()

    run_both(on_torch, on_mindspore, recording)


@pytest.mark.parametrize("recording", [False, True])
@pytest.mark.parametrize("index", INDICES, ids=range(len(INDICES)))
def test_reading_and_writing_by_index(index, recording):
    def on_torch(x):
        x[index] = x[index].clone().sin()
        x[index] += 2
        return x

    def on_mindspore(x):
        assert at(x)[index].shape == torch.tensor(DATA)[index].shape
        at(x)[index] = at(x)[index].sin()
        at(x)[index] += 2
        return x

    run_both(on_torch, on_mindspore, recording)


def test_a_write_leaves_what_the_tape_saved():
    def on_torch(x):
        pooled = torch.nn.functional.max_pool2d(x[None], 2)
        return pooled.add_(5)

    def on_mindspore(x):
        pooled = ms.ops.MaxPool(2, 2)(x[None])
        return assign(pooled, pooled + 5)

    run_both(on_torch, on_mindspore, recording=True)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int32", "int64", "float16", "float64"])
def test_a_clone_has_its_own_memory(dtype):
    original = ms.Tensor(np.ones((2, 3), dtype))
    copy = assign(clone(original), 0)
    at(original)[:, 1] = 0
    assert copy.dtype == original.dtype
    assert not copy.asnumpy().any()
    assert original.asnumpy().astype(int).tolist() == [[1, 0, 1]] * 2


def test_a_tensor_can_take_another_shape():
    def on_mindspore(x):
        replace(x, x.unsqueeze(1))
        return x

    run_both(lambda x: x.unsqueeze_(1), on_mindspore, recording=True)


def test_detaching_in_place_cuts_the_history():
    run_both(lambda x: x * (x * 2).detach_(), lambda x: x * detach_(x * 2), recording=True)


def test_a_destination_never_grows():
    with pytest.raises(RuntimeError, match=r"\[1, 3, 4\]"):
        assign(ms.Tensor(DATA[:1]), ms.Tensor(DATA))
