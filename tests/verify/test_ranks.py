import tomind
from tomind.verify.assertion import shared_servers
from tomind.verify.check import Check
from tomind.verify.runner import run_ranks
from tomind.verify.terminal import as_text

TRAINING = """
    import torch
    import torch.distributed as dist

    dist.init_process_group("gloo")
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(3, 1))
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    for step in range(5):
        x = torch.randn(4, 3)
        loss = model(x).pow(2).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total = loss.detach().clone()
        dist.all_reduce(total)
        share = total / (1 + dist.get_rank())
    """


def test_a_fault_is_found_on_the_rank_that_has_it(folder, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    folder.write("src/train.py", TRAINING)
    tomind.convert(folder.path / "src")
    folder.edit("src_ms/train.py", "(1 + ", "(1 + 2 * ")
    check = Check("train.py", "../src_ms/train.py", nproc=2, steps=2, base=folder.path / "src")
    first, second = run_ranks(check, shared_servers(), print)
    assert (first.verdict, first.steps, first.warnings) == ("agree", 2, []), as_text(first)
    assert {"gradient", "update"} <= {point.kind for point in first.points}
    assert (second.name, second.verdict) == ("train.py, rank 1", "differ")
    assert {point.name for point in second.causes} == {"share"}, as_text(second)
