import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import tomind
from converting import converted, execute_converted
from trees import make_tree, python

PROGRAMS = Path(__file__).parents[2] / "fixtures" / "distributed"
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "GLOO_SOCKET_IFNAME": "lo",
    "OMP_NUM_THREADS": "1",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def project(folder, name, **others):
    src = make_tree(folder / "src", {name: (PROGRAMS / name).read_bytes(), **others})
    return src, tomind.convert(src)


def assert_close(got, want, place=""):
    if isinstance(want, dict):
        assert got.keys() == want.keys(), place
        for key in want:
            assert_close(got[key], want[key], f"{place}/{key}")
    elif isinstance(want, list):
        assert len(got) == len(want), place
        for own, wanted in zip(got, want):
            assert_close(own, wanted, place)
    else:
        assert got == (pytest.approx(want, 1e-4, 1e-5) if isinstance(want, float) else want), place


def assert_none_is_left(folder):
    def works_there(process):
        return process.info["cwd"] == str(folder)

    left = list(filter(works_there, psutil.process_iter(["cwd"])))
    _, alive = psutil.wait_procs(left, 60)
    assert not [each.cmdline() for each in alive if each.status() != psutil.STATUS_ZOMBIE]


def test_three_spawned_ranks_compute_and_train_as_under_gloo(tmp_path):
    src, conversion = project(tmp_path, "collectives.py")
    assert not [f for f in conversion.findings if f.is_serious and "spawn" not in f.api]
    for folder in (src, conversion.out):
        done = python("collectives.py", (folder / "group").as_uri(), cwd=folder, env=ENVIRONMENT)
        assert done.returncode == 0, done.stderr
    for rank in range(3):
        want, got = (json.loads((f / f"{rank}.json").read_text()) for f in (src, conversion.out))
        assert_close(got, want)
    assert_none_is_left(conversion.out)


def test_a_launched_job_has_torchruns_settings_output_and_status(tmp_path):
    launch = "python -m torch.distributed.launch --nproc_per_node=2 --master_port $1 job.py"
    script = f"{launch} --status $2\n"
    _, conversion = project(tmp_path, "job.py", **{"run.sh": script})
    out = conversion.out
    jobs = [  # side by side
        subprocess.Popen(
            ["sh", "run.sh", str(free_port()), status],
            cwd=out,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        for status in ("0", "3")
    ]
    good, bad = (job.communicate(timeout=280)[0].splitlines() for job in jobs)
    assert [job.returncode for job in jobs] == [0, 1]
    assert sorted(line for line in good if line.startswith("rank")) == [
        "rank 0 of 2, local 0 and 0 of 2, sum 3.0",
        "rank 1 of 2, local 1 and 1 of 2, sum 3.0",
    ]
    assert not [line for line in bad if line.startswith("rank")]
    assert len(list(out.glob("started-0-*"))) == 2  # and not in the scheduler
    assert_none_is_left(out)


@pytest.mark.parametrize(("how", "cause"), [("kill", "rank 1 has died"), ("leave", "has ended")])
def test_a_rank_stops_when_the_one_that_it_waits_for_is_gone(tmp_path, how, cause):
    out = project(tmp_path, "job.py")[1].out
    place = {"MASTER_ADDR": "localhost", "MASTER_PORT": str(free_port()), "WORLD_SIZE": "2"}
    ranks = [
        subprocess.Popen(
            [sys.executable, "job.py", "--end", how],
            cwd=out,
            env=ENVIRONMENT | place | {"RANK": str(rank)},
            stderr=subprocess.PIPE,
            text=True,
        )
        for rank in range(2)
    ]
    errors = [rank.communicate(timeout=280)[1] for rank in ranks]
    assert ranks[0].returncode == 1
    assert cause in errors[0]
    assert_none_is_left(out)


def test_the_failure_of_a_spawned_process_is_raised():
    code = converted("import sys\ntorch.multiprocessing.spawn(sys.exit, nprocs=2)")
    with pytest.raises(RuntimeError, match="process 1 terminated with exit code 1"):
        execute_converted(code)


def test_a_collective_needs_its_group():
    with pytest.raises(ValueError, match="has not been initialized"):
        execute_converted(converted("torch.distributed.all_reduce(torch.ones(2))"))


def test_the_native_style_keeps_the_step_that_averages(tmp_path):
    source = """
        import torch
        net = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(2, 1))
        optimizer = torch.optim.SGD(net.parameters(), 0.1)
        for x in [torch.ones(3, 2)]:
            optimizer.zero_grad()
            loss = net(x).mean()
            loss.backward()
            optimizer.step()
        """
    conversion = tomind.convert(make_tree(tmp_path / "src", {"train.py": source}), style="native")
    assert any("averages gradients" in finding.message for finding in conversion.findings)
    assert "optimizer(grads)" not in (conversion.out / "train.py").read_text()
