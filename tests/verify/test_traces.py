import json
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from tomind import UserError
from tomind.verify.tensor_files import TensorReader, TensorWriter
from tomind.verify.trace import write_sealed

MODEL = """
    from torch import nn

    def build(width):
        return nn.Sequential(nn.Linear(3, width), nn.Dropout(0.5), nn.BatchNorm1d(width))
"""
SCRIPT = """
    import torch
    from model import build

    model = build(4)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    loss = model(torch.randn(5, 3)).pow(3).sum()
    loss.backward()
    optimizer.step()
"""
CHECKS = """
    [[tool.tomind.checks]]
    name = "model"
    target = "model.py:build(4)"
    inputs = ["f32(5,3)"]
    trace = "traces/model"

    [[tool.tomind.checks]]
    name = "script"
    target = "train.py"
    trace = "traces/script"
"""


def python_without(folder, *packages):
    """A virtual environment with links to all that this one has, except `packages`."""
    venv.create(folder, symlinks=True)
    own = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    homes = [entry for entry in sys.path if entry.endswith("-packages")] + site.getsitepackages()
    for path in (path for home in homes for path in Path(home).glob("*")):
        leads_away = path.suffix == ".pth" and "tomind" not in path.name
        if not (leads_away or path.name.startswith(packages) or (own / path.name).exists()):
            (own / path.name).symlink_to(path)
    return folder / "bin" / "python"


def run(python, folder, *arguments):
    command = [python, "-m", *arguments]
    return subprocess.run(command, cwd=folder.path, capture_output=True, text=True)


def test_traces_from_pytorch_alone_replay_with_mindspore_alone(folder, tmp_path_factory):
    folder.write("model.py", MODEL)
    folder.write("train.py", SCRIPT)
    folder.write("pyproject.toml", CHECKS)
    with_torch = python_without(tmp_path_factory.mktemp("torch"), "mindspore", "safetensors")
    with_mindspore = python_without(tmp_path_factory.mktemp("mindspore"), "torch")
    for python, missing in ((with_torch, '"mindspore>='), (with_mindspore, "torch")):
        refused = run(python, folder, "tomind", "verify", "train.py")
        assert refused.returncode == 2 and f"pip install {missing}" in refused.stderr

    recorded = run(with_torch, folder, "tomind", "verify", "--update-traces")
    assert recorded.returncode == 0, recorded.stderr
    assert {path.suffix for path in folder.path.glob("traces/**/*.*")} == {".json", ".safetensors"}
    replayed = run(with_mindspore, folder, "tomind", "verify", "--report", "report.json")
    assert replayed.returncode == 0, replayed.stdout + replayed.stderr
    for check in json.loads((folder.path / "report.json").read_text())["checks"]:
        assert "gradient" in {p["kind"] for p in check["points"] if p["status"] == "agrees"}
        assert (check["verdict"], check["warnings"]) == ("agree", [])


def test_with_no_framework_verify_says_what_to_install(folder, tmp_path_factory):
    bare = python_without(tmp_path_factory.mktemp("bare"), "torch", "mindspore", "numpy")
    folder.write("train.py", SCRIPT)
    refused = run(bare, folder, "tomind", "verify", "train.py")
    assert refused.returncode == 2
    assert 'pip install torch "mindspore>=2.10,<2.11" "numpy<2"' in refused.stderr
    with pytest.raises(UserError, match="python cannot run PyTorch: ModuleNotFoundError"):
        folder.verify("train.py", torch_python=str(bare), record="trace")


@pytest.fixture(scope="module")
def original(module_folder):
    module_folder.write("model.py", MODEL)
    module_folder.verify("model.py:build(4)", inputs=["f32(5,3)"], record="trace")
    return module_folder


@pytest.fixture
def recorded(original, folder):
    shutil.copytree(original.path, folder.path, dirs_exist_ok=True)
    return folder


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("model.py", "0.5", "0.4", "out of date: model.py has changed"),
        ("trace/trace.json", '"version": 2', '"version": 3', "has version 3.*upgrade"),
        ("trace/trace.json", '"places"', '"other"', "the trace is damaged"),
        ("trace/trace.json", '{"model.py"', '{"../model.py"', "not within a project"),
        ("trace/trace.json", "py:build(4)", "py:build(print())", "more than a call with literals"),
    ],
)
def test_a_trace_that_does_not_fit_is_refused(recorded, name, old, new, message):
    recorded.edit(name, old, new)
    if name.endswith(".json") and new.endswith(('py"', "())")):  # whoever forges one can seal it
        content = json.loads((recorded.path / name).read_text())
        del content["digest"]
        write_sealed(recorded.path / name, content)
    with pytest.raises(UserError, match=message):
        recorded.verify(replay="trace")


def test_a_trace_of_other_settings_is_refused(recorded):
    with pytest.raises(UserError, match=r"`inputs` was \['f32\(5,3\)'\]"):
        recorded.verify("model.py:build(4)", inputs=["f32(6,3)"], replay="trace")


def test_lost_tensors_are_reported(recorded):
    (shard,) = recorded.path.glob("trace/*.safetensors")
    shard.write_bytes(shard.read_bytes()[:-4])
    with pytest.raises(UserError, match="tensors-0000.safetensors is cut short"):
        recorded.verify(replay="trace")
    shard.unlink()
    with pytest.raises(UserError, match="tensors are in none of its files"):
        recorded.verify(replay="trace")


def test_recording_replaces_nothing_but_a_trace(recorded):
    with pytest.raises(UserError, match="which is no part of a trace"):
        recorded.verify("model.py:build(4)", inputs=["f32(5,3)"], record=".")


def test_tensors_past_the_cap_are_summarised_and_still_compared(folder):
    folder.write(
        "net.py",
        """
        from torch import nn

        class Net(nn.Module):
            def forward(self, x):
                for _ in range(4):
                    x = x * 2
                return x
        """,
    )
    folder.write("port.py", (folder.path / "net.py").read_text().replace("torch", "mindspore"))
    folder.edit("port.py", "Module):\n    def forward", "Cell):\n    def construct")
    folder.edit("port.py", "return x", "return x + 1")
    folder.verify("net.py:Net", inputs=["f32(512,512)"], max_trace_mb=1, record="trace")
    assert sum(path.stat().st_size for path in folder.path.glob("trace/*")) < 2.5 * 2**20
    result = folder.verify(replay="trace", port="port.py")
    assert result.first_divergence.mindspore.place.code == "return x + 1"
    assert "compared by 4096 elements" in result.warnings[0]


def test_the_files_are_what_the_safetensors_package_reads(tmp_path):
    arrays = [np.arange(6).reshape(2, 3).T.astype(t) for t in ("bool", "f2", "f8", "i1", "i8")]
    arrays += [np.zeros((0, 2), "float32"), np.array(1.5, "float32")]
    writer = TensorWriter(tmp_path)
    keys = [writer.add(array) for array in arrays]
    writer.flush()
    theirs = safetensors.numpy.load_file(next(tmp_path.iterdir()))
    for stored in (theirs, TensorReader(tmp_path, set(keys))):
        for key, array in zip(keys, arrays):
            np.testing.assert_array_equal(stored[key], array, strict=True)
