"""What the support layers must do beyond one call: statistics, copies, seeds and subclasses."""

import copy

import mindspore as ms
import numpy as np
import pytest
import torch
from mindspore import nn

from harness import assert_same
from tomind.support.layers import (
    batchnorm,
    batchnorm_layers,
    convolution_layers,
    dropout,
    instancenorm_layers,
    linear,
)
from tomind.support.runtime.random_state import manual_seed

MAPS = np.random.default_rng(0).normal(size=(3, 2, 4, 4, 6)).astype("float32")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("BatchNorm2d", {}),
        ("BatchNorm2d", {"momentum": None}),
        ("BatchNorm2d", {"eps": 2.0, "affine": False}),
        ("InstanceNorm2d", {"track_running_stats": True}),
    ],
)
def test_running_statistics_follow_training_steps(name, options):
    theirs = getattr(torch.nn, name)(4, **options)
    ours = getattr(instancenorm_layers if "Instance" in name else batchnorm_layers, name)(
        4, **options
    )
    for batch in MAPS:
        theirs(torch.tensor(batch))
        ms.grad(lambda x: ours(x).sum())(ms.Tensor(batch))
    assert_same(dict(theirs.state_dict()), dict(ours.state_dict()))
    assert_same(theirs.eval()(torch.tensor(batch)), ours.set_train(False)(ms.Tensor(batch)))


def test_statistics_that_are_part_of_a_larger_tensor_are_updated():
    want, got = torch.ones(2, 4), ms.ops.ones((2, 4))
    torch.nn.functional.batch_norm(torch.tensor(MAPS[0]), want[0], want[1], training=True)
    batchnorm.batch_norm(ms.Tensor(MAPS[0]), got[0], got[1], training=True)
    assert_same(want, got)


def test_a_deep_copy_has_its_own_statistics():
    original = batchnorm_layers.BatchNorm2d(4)
    twin = copy.deepcopy(original)
    twin(ms.Tensor(MAPS[0]))
    assert twin.running_mean.asnumpy().all() and twin.num_batches_tracked == 1
    assert not original.running_mean.asnumpy().any() and original.num_batches_tracked == 0


def test_dropout_masks_vary_and_repeat_with_the_seed():
    first = dropout.Dropout()
    second = copy.deepcopy(first)

    def masks():
        manual_seed(3)
        return [each(ms.ops.ones(64)).asnumpy().tobytes() for each in (first, second, first)]

    assert len(set(masks())) == 3
    assert masks() == masks()


@pytest.mark.parametrize(("rank", "shape"), [(1, (40, 3)), (2, (5, 8, 3)), (3, (40, 1, 3, 1))])
def test_channels_are_dropped_whole(rank, shape):
    dropped = getattr(dropout, f"dropout{rank}d")(ms.ops.ones(shape)).asnumpy()
    assert {tuple(row) for row in dropped.reshape(40, 3)} == {(0, 0, 0), (2, 2, 2)}


def test_a_lazy_layer_fills_the_parameters_that_an_optimizer_already_holds():
    lazy = linear.LazyLinear(3)
    weights = lazy.trainable_params()
    slopes = ms.grad(lambda x: lazy(x).sum(), None, weights)(ms.ops.ones((2, 5)))
    assert weights[0] is lazy.weight and type(lazy) is linear.Linear
    assert_same(torch.full((3, 5), 2.0), slopes[0])


def test_a_second_base_class_is_initialised():
    class Counted(nn.Cell):
        def __init__(self):
            super().__init__()
            self.calls = 0

    class Both(convolution_layers.Conv2d, Counted):
        pass

    both = Both(2, 3, 1)
    assert both.calls == 0 and both.training and isinstance(both, nn.Conv2d)


def test_building_layers_leaves_the_stream_of_numpy_alone():
    before = np.random.get_state()[1].copy(), np.random.get_state()[2]
    convolution_layers.Conv2d(4, 3, 2)(ms.Tensor(MAPS[0])), linear.Linear(6, 2)(ms.Tensor(MAPS))
    assert (np.random.get_state()[1] == before[0]).all() and np.random.get_state()[2] == before[1]
