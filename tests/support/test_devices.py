import mindspore as ms
import numpy as np
import pytest
import torch
from mindspore import nn

from harness import assert_same
from tomind.support.base.random import stream
from tomind.support.devices import accelerator, devices, parallel, placement
from tomind.support.distributed import replicas
from tomind.support.runtime import random_state


@pytest.mark.parametrize("value", [ms.Parameter(ms.Tensor([1.0])), nn.ReLU()])
def test_moving_gives_the_same_object_on_any_machine(value):
    assert placement.to(value, "cuda:0", non_blocking=True) is value
    assert placement.to(value, 0, ms.float32) is value
    assert placement.cuda(value, device=0) is value
    assert placement.cpu(value) is value


def test_other_receivers_keep_their_methods():
    class Net(nn.Cell):
        def to(self, where):
            return f"moved to {where}"

    class Batch:
        def cuda(self, non_blocking):
            return non_blocking

    assert placement.to(Net(), devices.device("cpu")) == "moved to cpu"
    assert placement.cuda(Batch(), non_blocking=True) is True


@pytest.mark.parametrize("given", [("gpu",), ("cuda:x",), ("cuda:0", 1), ("cuda", -1)])
def test_bad_device_names_are_refused_as_in_pytorch(given):
    for device in (torch.device, devices.device):
        with pytest.raises(RuntimeError):
            device(*given)


def test_a_refused_choice_leaves_mindspore_on_its_device():
    ms.Tensor([1.0]).exp().asnumpy()
    before = ms.get_current_device()
    devices._set_device(before[0], 3)
    assert ms.get_current_device() == before


def test_wrappers_call_the_model_and_prefix_its_keys():
    net, x = nn.Dense(3, 2), ms.ops.ones((4, 3))
    wrapped = replicas.DistributedDataParallel(net, [0], find_unused_parameters=True)
    assert list(wrapped.state_dict()) == ["module.weight", "module.bias"]
    with wrapped.no_sync():
        assert_same(net(x).asnumpy(), wrapped(x).asnumpy())
    assert_same(net(x).asnumpy(), parallel.data_parallel(net, x, range(2)).asnumpy())


def test_events_measure_time_once_recorded():
    start, end = accelerator.Event(enable_timing=True), accelerator.Event()
    start.record()
    with pytest.raises(ValueError):
        start.elapsed_time(end)
    end.record()
    assert start.elapsed_time(end) > 0


def test_a_random_state_from_cuda_leaves_the_hosts_stream_alone():
    before = random_state.get_rng_state()
    with pytest.warns(UserWarning, match="of a CUDA device"):
        random_state.set_rng_state(ms.Tensor(np.arange(16, dtype=np.uint8)))
    drawn = stream().uniform((3,))
    random_state.set_rng_state(before)
    np.testing.assert_array_equal(drawn, stream().uniform((3,)))
