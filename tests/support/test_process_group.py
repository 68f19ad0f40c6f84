import os

import pytest

import tomind
from converting import converted, execute_converted
from trees import make_tree, python

TRAINING = """
    import sys
    import torch
    import torch.distributed as dist
    from torch.nn.parallel import DistributedDataParallel
    from torch.utils.data import DataLoader, DistributedSampler, TensorDataset

    def work(rank, address):
        dist.init_process_group("gloo", address, world_size=1, rank=rank)
        net = torch.nn.Linear(3, 1, bias=False)
        torch.nn.init.constant_(net.weight, 0.5)
        net = DistributedDataParallel(net)
        optimizer = torch.optim.SGD(net.parameters(), 0.01)
        rows = TensorDataset(torch.arange(12.0).reshape(4, 3) / 4)
        for (x,) in DataLoader(rows, 2, sampler=DistributedSampler(rows, shuffle=False)):
            loss = net(x).pow(2).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total = loss.detach()
            dist.all_reduce(total)
            print(f"{total.item() / dist.get_world_size():.3f}", *net.state_dict())
        dist.destroy_process_group()
        sys.exit(3)

    if __name__ == "__main__":
        torch.multiprocessing.spawn(work, (sys.argv[1],))
    """


def test_a_spawned_group_of_one_trains_as_it_did_and_its_failure_is_raised(tmp_path):
    src = make_tree(tmp_path / "src", {"train.py": TRAINING})
    conversion = tomind.convert(src)
    assert {f.code for f in conversion.findings if f.is_serious} == {"TM201"}
    want, got = (
        python(folder / "train.py", (tmp_path / "group").as_uri())
        for folder in (src, conversion.out)
    )
    assert got.stdout == want.stdout
    assert got.stdout.count("module.weight") == 2
    assert "process 0 terminated with exit code 3" in got.stderr


@pytest.mark.parametrize(
    ("arguments", "variable"),
    [
        ("world_size=2, rank=0", None),
        ("init_method='file:///group?rank=0&world_size=2'", None),
        ("", "WORLD_SIZE"),
        ("world_size=1", "MS_WORKER_NUM"),
    ],
)
def test_a_larger_group_is_refused(monkeypatch, arguments, variable):
    code = converted(f"torch.distributed.init_process_group({arguments})")
    monkeypatch.setattr(os, "environ", {variable: "2"})
    with pytest.raises(NotImplementedError, match="the group has 2 processes"):
        execute_converted(code)


def test_a_collective_needs_its_group():
    with pytest.raises(ValueError, match="has not been initialized"):
        execute_converted(converted("torch.distributed.all_reduce(torch.ones(2))"))
