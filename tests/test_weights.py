"""`tomind weights`."""

import collections
import functools
import json
import subprocess
import sys

import mindspore as ms
import numpy as np
import pytest
import safetensors.torch
import torch

from harness import assert_same
from tomind import convert_code
from tomind.errors import UserError
from tomind.support.checkpoints.saving import save
from tomind.support.checkpoints.whole_models import load_whole
from tomind.weights import convert_weights


@pytest.fixture
def model():
    return torch.nn.Sequential(torch.nn.Linear(2, 3), torch.nn.BatchNorm1d(3))


@pytest.mark.parametrize("suffix", ["ckpt", "safetensors"])
def test_mindspore_reads_the_result(tmp_path, model, suffix):
    state = model.state_dict() | {"mask": torch.tensor([True]), "turned": torch.randn(2, 3).T}
    torch.save(state | {"short": torch.tensor([1.5, -3]).bfloat16()}, tmp_path / "net.pth")
    written = convert_weights(tmp_path / "net.pth", tmp_path / "new" / f"net.{suffix}")
    loaded = ms.load_checkpoint(str(written.path), format=suffix)
    short = loaded.pop("short")
    assert (short.dtype, short.float().asnumpy().tolist()) == (ms.bfloat16, [1.5, -3])
    assert_same(dict(sorted(state.items())), dict(sorted(loaded.items())), 0, 0)


@pytest.mark.parametrize("whole", [False, True])
def test_the_model_is_found_in_a_training_checkpoint(tmp_path, model, whole):
    optimizer = torch.optim.Adam(model.parameters())
    (loss := model(torch.randn(4, 2)).sum()).backward()
    optimizer.step()
    saved = {"net": model if whole else model.state_dict(), "opt": optimizer.state_dict()}
    torch.save(saved | {"loss": loss}, tmp_path / "run.pt")
    written = convert_weights(tmp_path / "run.pt", tmp_path / "run.safetensors")
    assert written.key == "net"
    torch.testing.assert_close(safetensors.torch.load_file(written.path), model.state_dict())


def test_one_of_several_models_must_be_chosen(tmp_path, model):
    torch.save({"nets": [model.state_dict(), model[0].state_dict()]}, path := tmp_path / "gan.pth")
    with pytest.raises(UserError, match="--key from 'nets.0', 'nets.1'"):
        convert_weights(path)
    written = convert_weights(path, key="nets.1")
    assert (written.path, written.tensors, written.values) == (tmp_path / "gan.ckpt", 2, 9)


@pytest.mark.parametrize(
    ("source", "out", "message"),
    [
        ("absent.pth", None, "absent.pth: No such file"),
        ("numbers.pth", None, "holds no dict of tensors"),
        ("numbers.pth", "numbers.bin", "must end in .ckpt or .safetensors"),
        ("lightning.ckpt", None, "is the source"),
    ],
)
def test_what_cannot_run_says_why(tmp_path, source, out, message):
    torch.save({"epoch": 1}, tmp_path / "numbers.pth")
    with pytest.raises(UserError, match=message):
        convert_weights(tmp_path / source, out and tmp_path / out)


def test_the_command(tmp_path, model):
    def run():
        command = ["-c", "from tomind.cli import main; main()", "weights", "net.pth"]
        command += ["--out", "net.safetensors"]
        return subprocess.run(
            [sys.executable, *command], cwd=tmp_path, capture_output=True, text=True
        )

    torch.save(model.state_dict(), path := tmp_path / "net.pth")
    assert run().stdout == "Wrote 7 tensors (22 values) to net.safetensors\n"
    path.write_bytes(path.read_bytes()[:300])
    failed = run()
    assert failed.returncode == 2 and "net.pth: it is truncated or corrupt" in failed.stderr


NATIVE_MODEL = """\
from torch import nn
def build(width):
    return nn.Sequential(nn.Conv1d(2, width, 2), nn.BatchNorm1d(width), nn.LayerNorm(3))
"""


def test_the_weights_get_the_names_of_a_native_model(tmp_path):
    text, _ = convert_code(NATIVE_MODEL, style="native")
    (tmp_path / "native_net.py").write_text(text)
    original, port = {}, {}
    exec(NATIVE_MODEL, original)
    exec(text, port)
    model, loaded = original["build"](4).eval(), port["build"](4).set_train(False)
    for tensor in model.state_dict().values():
        tensor += torch.rand(tensor.shape).to(tensor.dtype)
    torch.save(model.state_dict(), tmp_path / "net.pth")
    target = f"{tmp_path / 'native_net.py'}:build"
    written = convert_weights(tmp_path / "net.pth", model=f"{target}(4)")
    loaded.load_state_dict(ms.load_checkpoint(str(written.path)))
    x = torch.randn(3, 2, 4)
    assert_same(model(x), loaded(ms.Tensor(x.numpy())), rtol=1e-4, atol=1e-5)
    with pytest.raises(UserError, match=r"0.weight has the shape \(4, 2, 1, 2\)"):
        convert_weights(tmp_path / "net.pth", model=f"{target}(5)")


def test_odd_values_do_not_cost_the_weights(tmp_path, model):
    odd = [np.matrix([1]), np.rec.array([(1, 2.0)]), np.ma.array([1]), np.random.RandomState(0)]
    odd += [collections.defaultdict(functools.partial(int)), torch.eye(2).to_sparse(), odd]
    torch.save({"net": model.state_dict(), "odd": odd}, tmp_path / "run.pt")
    assert convert_weights(tmp_path / "run.pt", tmp_path / "run.safetensors").tensors == 7


def write_shards(folder, state, suffix):
    places = {key: f"model-0000{n % 2 + 1}-of-00002.{suffix}" for n, key in enumerate(state)}
    for name in set(places.values()):
        part = {key: state[key] for key in state if places[key] == name}
        (torch.save if suffix == "bin" else safetensors.torch.save_file)(part, folder / name)
    return json.dumps({"weight_map": places})


@pytest.mark.parametrize("suffix", ["bin", "safetensors"])
@pytest.mark.parametrize("source", ["model.{}.index.json", "model-00002-of-00002.{}", "."])
def test_shards_are_joined(tmp_path, model, suffix, source):
    state = model.bfloat16().state_dict()
    index = write_shards(tmp_path, state, suffix)
    if "-of-" not in source:
        (tmp_path / f"model.{suffix}.index.json").write_text(index)
    written = convert_weights(tmp_path / source.format(suffix))
    loaded = ms.load_checkpoint(str(written.path))
    assert written.path == tmp_path / "model.ckpt" and sorted(loaded) == sorted(state)
    assert loaded["0.weight"].dtype == ms.bfloat16
    assert_same(state["0.weight"].float(), loaded["0.weight"].float(), 0, 0)


def test_damaged_shards_are_named(tmp_path, model):
    text = write_shards(tmp_path, model.state_dict(), "safetensors")
    index, second = tmp_path / "m.index.json", tmp_path / "model-00002-of-00002.safetensors"
    for contents, message in ((text[:-1], "is no JSON"), (text.replace("0.bias", "x"), "lists x")):
        index.write_text(contents)
        with pytest.raises(UserError, match=message):
            convert_weights(index)
    second.write_bytes(second.read_bytes()[:-4])
    with pytest.raises(UserError, match="00002.safetensors: it is truncated"):
        convert_weights(index)
    second.unlink()
    with pytest.raises(UserError, match="00002-of-00002.safetensors: No such file"):
        convert_weights(index)
    assert not list(tmp_path.glob("*.ckpt"))


def test_a_whole_cell_gives_its_weights(tmp_path, model):
    model.register_buffer("cache", torch.ones(1), persistent=False)
    torch.save(model, path := tmp_path / "net.pt")
    save(load_whole(path, weights_only=False), path)
    written = convert_weights(path, tmp_path / "net.safetensors")
    torch.testing.assert_close(safetensors.torch.load_file(written.path), model.state_dict())
