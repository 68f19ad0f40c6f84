"""Workers, seeding and shuffles: what a table sample cannot compare."""

import os

import mindspore as ms
import numpy as np
import pytest
import torch
from mindspore import nn, ops

from harness import assert_same
from tomind.support.base.random import Generator, stream
from tomind.support.loading import datasets, samplers
from tomind.support.loading.loader import DataLoader
from tomind.support.loading.workers import get_worker_info
from tomind.support.runtime.random_state import manual_seed
from tomind.support.vision import transforms
from tomind.support.vision.image_folders import FakeData
from tomind.support.vision.random_effects import ColorJitter, RandomErasing
from tomind.support.vision.random_geometry import RandomResizedCrop


class Computed(datasets.Dataset):
    def __init__(self, compute, length=6):
        self.compute, self.length = compute, length

    def __getitem__(self, index):
        return self.compute(index)

    def __len__(self):
        return self.length


def flat(loader):
    return [value for batch in loader for value in batch.asnumpy().ravel().tolist()]


def test_workers_compute_with_tensors_after_the_parent_has():
    images, conv = ops.rand(6, 3, 64, 64), nn.Conv2d(3, 4, 3)
    dataset = Computed(lambda index: (conv(images[index][None]) @ images[0, 0]).sum())
    want = flat(DataLoader(dataset, 2))
    # A fork in the middle of the parent's work hangs in about one epoch of five.
    for _ in range(20):
        assert flat(DataLoader(dataset, 2, num_workers=2, timeout=30)) == want


def test_image_pipelines_run_in_processes_and_repeat_with_the_seed():
    (ops.ones((64, 64)) @ ops.ones((64, 64))).asnumpy()
    steps = [RandomResizedCrop(6), transforms.ToTensor(), ColorJitter(0.2, 0.2, 0.2, 0.1)]
    steps += [transforms.Normalize([0.5], [0.2]), RandomErasing(1.0), transforms.Resize(4)]
    same_image = datasets.Subset(FakeData(1, (3, 8, 8), 5, transforms.Compose(steps)), [0] * 4)
    loader = DataLoader(same_image, 2, num_workers=2, timeout=60)

    def epoch():
        return [images.asnumpy().tolist() for images, _ in loader]

    manual_seed(0)
    first, second = epoch(), epoch()
    manual_seed(0)
    assert epoch() == first != second and first[0] != first[1]


def test_a_batch_comes_whole_from_a_worker():
    held = ops.arange(12.0).reshape(3, 4)
    odd = [held[1], held.T, ops.zeros((0, 4)), held[0, 1], held > 3, held.to(ms.bfloat16)]

    class Batched(datasets.Dataset):
        def __len__(self):
            return 2

        def __getitems__(self, indices):
            return {"tensors": odd, "indices": indices, "array": np.ones(2)}

    (batch,) = DataLoader(Batched(), 2, num_workers=1, collate_fn=lambda samples: samples)
    assert (batch["indices"], type(batch["array"])) == ([0, 1], np.ndarray)
    for got, want in zip(batch["tensors"], odd, strict=True):
        assert (got.shape, got.dtype) == (want.shape, want.dtype)
        assert not want.size or got.float().tolist() == want.float().tolist()


@pytest.mark.parametrize("batch_size", [None, 2])
def test_workers_are_processes(batch_size):
    dataset = Computed(lambda index: np.array([os.getpid(), type(index) is int]))
    options = {"num_workers": 2, "persistent_workers": True}
    loader = DataLoader(dataset, batch_size, sampler=np.arange(4), timeout=60, **options)
    seen = flat(loader)
    assert len(set(seen[::2]) - {os.getpid()}) == 2 and all(seen[1::2]) and flat(loader) == seen


@pytest.mark.parametrize("options", [{}, {"drop_last": True}, {"batch_size": None}])
def test_workers_share_an_iterable_dataset_as_in_pytorch(options):
    def batches(base, loader, worker_info):
        class Numbers(base):
            start = 0

            def __iter__(self):
                return iter(np.arange(self.start, self.start + 3 + 4 * worker_info().id))

        def start(worker_id):
            worker_info().dataset.start = 100 * worker_id

        settings = {"batch_size": 2, "num_workers": 2, "worker_init_fn": start} | options
        return list(loader(Numbers(), **settings))

    data = torch.utils.data
    want = batches(data.IterableDataset, data.DataLoader, data.get_worker_info)
    assert_same(want, batches(datasets.IterableDataset, DataLoader, get_worker_info))
    assert get_worker_info() is None


def test_workers_have_random_streams_of_their_own():
    draws = Computed(lambda _: np.array([np.random.rand(), stream().uniform(())]))
    loader = DataLoader(draws, 1, num_workers=2)
    np.random.seed(1)
    manual_seed(1)
    first, second = flat(loader), flat(loader)
    assert np.random.rand() == np.random.RandomState(1).rand()
    manual_seed(1)
    assert flat(loader) == first and len({*first, *second}) == 24


@pytest.mark.parametrize("workers", [0, 2])
def test_an_error_keeps_its_type_and_the_epoch_goes_on(workers):
    batches = iter(DataLoader(Computed(lambda index: 6 // index), 2, num_workers=workers))
    with pytest.raises(ZeroDivisionError):
        next(batches)
    assert flat(batches) == [3, 2, 1, 1]


@pytest.mark.parametrize("indices", [np.array([2, 0]), ms.Tensor([2, 0])], ids=type)
def test_indices_are_python_ints(indices):
    dataset = Computed(lambda index: type(index) is int)
    assert all(flat(DataLoader(dataset, sampler=indices)))
    assert all(flat(DataLoader(dataset, batch_sampler=[indices])))
    assert all(flat(DataLoader(datasets.Subset(dataset, indices))))
    assert all(flat(DataLoader(dataset, sampler=samplers.SubsetRandomSampler(indices))))


def test_shuffles_follow_the_seed_and_leave_numpy_alone():
    loader, state = DataLoader(range(20), 3, shuffle=True), np.random.get_state()[1].copy()
    manual_seed(3)
    first, second = flat(loader), flat(loader)
    manual_seed(3)
    assert flat(loader) == first != second and sorted(first) == list(range(20))
    assert (np.random.get_state()[1] == state).all()
    own = [DataLoader(range(20), 3, True, generator=Generator().manual_seed(1)) for _ in "ab"]
    assert flat(own[0]) == flat(own[1])


def test_weighted_draws_follow_the_weights():
    manual_seed(0)
    drawn = list(samplers.WeightedRandomSampler([1, 0, 3], 4000))
    np.testing.assert_allclose(np.bincount(drawn) / 4000, [0.25, 0, 0.75], atol=0.03)
    once = [list(samplers.WeightedRandomSampler([1, 0, 3], 3, False)) for _ in range(1000)]
    assert {tuple(order) for order in once} == {(0, 2, 1), (2, 0, 1)}
    assert np.mean([order[0] == 2 for order in once]) == pytest.approx(0.75, abs=0.05)


def test_gradients_flow_through_batches():
    def loss(features, shortcut):
        dataset = datasets.TensorDataset(features)
        dataset = dataset if shortcut else Computed(dataset.__getitem__, 3)
        return next(iter(DataLoader(dataset, 2)))[0].sum()

    for shortcut in (True, False):
        assert ms.grad(loss)(ops.ones(3), shortcut).asnumpy().tolist() == [1, 1, 0]
