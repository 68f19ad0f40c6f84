import pytest

import tomind
from trees import codes, make_tree

REST = "--join=True --log_dir=msrun_log/$$"
TWO = f"msrun --worker_num=2 --local_worker_num=2 --master_port=29500 {REST}"
CONVERTED = {
    "torchrun --nproc_per_node=2 tools/train.py -x | tee log": f"{TWO} tools/train.py -x | tee log",
    'A=1 exec torchrun --nproc-per-node 2 "$(dirname "$0")"/train.py "$@"': None,
    "torchrun --nproc 2 -m tools.train": f"{TWO} python -m tools.train",
    "python3 -u -m torch.distributed.launch --nproc_per_node=2 $HOME/train.py x": (
        f"{TWO} python3 $HOME/train.py --local_rank={{LOCAL_RANK}} x"
    ),
    "python -m torch.distributed.launch --nproc=2 --use_env ./train.py": f"{TWO} ./train.py",
    'torchrun --nnodes=$N --nproc="$G" \\\n  --node_rank=$R --rdzv_endpoint=$H:$P train.py': (
        'msrun --worker_num=$(($N * $G)) --local_worker_num="$G" --node_rank=$R --master_addr=$H '
        f"--master_port=$P {REST} \\\n  train.py"
    ),
    "torchrun --standalone --nnodes=1:1 --nproc_per_node=2 train.py": (
        f"{TWO.replace('29500', '$((20000 + $$ % 10000))')} train.py"
    ),
}
KEPT = [
    "torchrun --nproc_per_node=gpu train.py",
    "torchrun --nnodes=1:4 --node_rank=0 train.py",
    "torchrun --nnodes=2 --rdzv_endpoint=head:1 train.py",
    "torchrun --max_restarts=3 train.py",
    "torchrun --tee 3 train.py",
    "torchrun $OPTIONS train.py",
    'RUN="torchrun --nproc_per_node=2"',
]
TRAIN = '"""Trains."""\nimport argparse\n'


def convert(folder, script):
    files = {"run.sh": script.encode(), "tools/train.py": TRAIN, "other.py": TRAIN}
    conversion = tomind.convert(make_tree(folder / "src", files))
    return conversion, (conversion.out / "run.sh").read_bytes().decode()


@pytest.mark.parametrize("command", CONVERTED)
def test_a_launcher_becomes_msrun_and_its_script_is_made_ready(tmp_path, command):
    conversion, script = convert(tmp_path, f"# don't torchrun twice\n{command}\n")
    wanted = CONVERTED[command] or command.replace("torchrun --nproc-per-node 2", TWO)
    assert script == f"# don't torchrun twice\n{wanted}\n"
    assert codes(conversion) == [("run.sh", "TM011")]
    lines = (conversion.out / "tools/train.py").read_text().splitlines()
    assert lines[1].startswith("from ms_support import under_msrun")
    assert (conversion.out / "tools/ms_support.py").exists()
    assert (conversion.out / "other.py").read_text() == TRAIN


@pytest.mark.parametrize("command", KEPT)
def test_what_msrun_cannot_do_is_kept_and_flagged(tmp_path, command):
    conversion, script = convert(tmp_path, f"echo torchrun is next\r\n{command}\r\n")
    assert script == f"echo torchrun is next\r\n{command}\r\n"
    assert [(f.code, f.line) for f in conversion.findings] == [("TM012", 2)]
