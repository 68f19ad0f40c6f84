import numpy as np
import pytest
import torch

import tomind
from tomind import UserError
from tomind.verify.tensor_files import TensorReader, fingerprint

SCALE = """
    import torch
    from torch import nn

    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.head = nn.Linear(3, 2)

        def forward(self, x, mask=None, scale=1):
            y = self.head(x) * scale
            return y if mask is None else y * mask

    def batch():
        return {"mask": torch.tensor([True, False]), "scale": 3}
"""
SCALE_PORT = """
    from mindspore import nn

    class Net(nn.Cell):
        def __init__(self):
            super().__init__()
            self.fc = nn.Dense(3, 2)

        def construct(self, x, mask=None, scale=1):
            y = self.fc(x) * scale
            return y if mask is None else y * mask
"""


@pytest.fixture
def pair(folder):
    folder.write("net.py", SCALE)
    folder.write("port.py", SCALE_PORT)
    return folder


def test_a_conversion_agrees_in_both_modes_with_gradients_and_buffers(folder):
    folder.take("example")
    before = sorted(folder.path.rglob("*"))
    result = folder.verify("model.py:Net(3, 8)", inputs=["f32(2,3,8,8)"])
    assert (result.verdict, result.warnings) == ("agree", [])
    compared = {(p.phase, p.kind, p.module, p.name) for p in result.points if p.status == "agrees"}
    assert compared >= {
        ("eval", "variable", "Net", "gate"),
        ("train", "layer", "Net.norm", ""),
        ("train", "buffer", "Net.norm", "running_var"),
        ("train", "gradient", "Net.conv", "weight"),
        ("end to end", "output", "Net", ""),
    }
    assert result.environments["torch"].version == torch.__version__
    assert result.environments["mindspore"].device == "cpu"
    assert sorted(folder.path.rglob("*")) == before


def test_an_unpaired_weight_is_a_failure_until_it_is_renamed(pair):
    options = {"port": "port.py", "inputs": ["f32(4,3)"]}
    result = pair.verify("net.py:Net()", **options)
    assert result.verdict == "differ"
    assert {(p.module, p.problem.partition(";")[0]) for p in result.causes} == {
        ("Net.head", "the port has no such weight"),
        ("Net.fc", "PyTorch has no such weight"),
    }
    assert pair.verify("net.py:Net()", rename=["fc=head"], **options).verdict == "agree"


def test_a_checkpoint_an_array_and_a_factory_reach_the_model(pair):
    weight, x = torch.arange(6.0).view(2, 3), np.ones((1, 3), ">f4")
    state = {"module.head.weight": weight, "module.head.bias": torch.zeros(2)}
    torch.save({"epoch": 3, "state_dict": state}, pair.path / "last.pth")
    np.save(pair.path / "x.npy", x)
    pair.verify("net.py:Net", inputs=["x.npy", "net.py:batch"], weights="last.pth", record="t")
    key = fingerprint(output := np.array([[9, 0]], "float32"))
    assert TensorReader(pair.path / "t", {key})[key].tolist() == output.tolist()

    torch.save({"head.weight": weight}, pair.path / "part.pth")
    with pytest.raises(UserError, match="part.pth: does not fit the model.*head.bias"):
        pair.verify("net.py:Net", inputs=["x.npy"], weights="part.pth")


def test_jit_finds_what_holds_only_in_eager_mode(pair):
    write = "y = self.{}(x) * scale\n        row = y.view(-1)\n        row[0] = 7.0\n"
    pair.edit("net.py", "y = self.head(x) * scale\n", write.format("head"))
    pair.edit("port.py", "y = self.fc(x) * scale\n", write.format("fc"))
    options = {"port": "port.py", "inputs": ["f32(4,3)"], "rename": ["fc=head"]}
    result = pair.verify("net.py:Net", jit=True, eval_only=True, **options)
    assert {point.phase for point in result.points if point.differs} == {"compiled"}


def test_assert_parity_takes_arrays_and_fails_with_the_report(pair):
    options = {"rename": ["fc=head"], "base": pair.path, "jit": True}
    inputs = {"x": np.ones((4, 3), "float32"), "scale": 2}
    result = tomind.assert_parity("net.py:Net()", "port.py:Net()", inputs=inputs, **options)
    assert ("compiled train", "gradient") in {(point.phase, point.kind) for point in result.points}
    pair.edit("port.py", " * scale", "")
    options["jit"] = False
    with pytest.raises(AssertionError, match=r"net\.py:10 +port\.py:9\n +y = self\.head"):
        tomind.assert_parity("net.py:Net()", "port.py:Net()", inputs=inputs, **options)


def test_assert_parity_sees_the_environment_of_each_call(pair, monkeypatch):
    pair.edit("port.py", " * scale", ' * scale * int(__import__("os").environ["FACTOR"])')
    options = {"inputs": ["f32(4,3)"], "rename": ["fc=head"], "base": pair.path, "eval_only": True}
    monkeypatch.setenv("FACTOR", "1")
    tomind.assert_parity("net.py:Net()", "port.py:Net()", **options)
    monkeypatch.setenv("FACTOR", "2")
    with pytest.raises(AssertionError, match="differ"):
        tomind.assert_parity("net.py:Net()", "port.py:Net()", **options)


def test_a_saturated_tanh_is_rounding_and_a_like_error_elsewhere_is_not(pair):
    pair.edit("net.py", "self.head(x) * scale", "torch.tanh(x * 4)")
    pair.edit("port.py", "self.fc(x) * scale", "(x * 4).tanh()")
    options = {"port": "port.py", "rename": ["fc=head"], "eval_only": True}
    result = pair.verify("net.py:Net", inputs=["f32(99,3)"], **options)
    assert result.verdict == "agree"
    assert max(point.absolute for point in result.points) > 5e-5
    pair.edit("port.py", ".tanh()", ".tanh() * 1.0001")
    result = pair.verify("net.py:Net", inputs=["f32(99,3, high=0.5)"], **options)
    assert result.first_divergence.name == "y"


@pytest.mark.parametrize(
    "options", [{"device": "gpu"}, {"device": "ascend", "torch_device": "cpu"}], ids=str
)
def test_a_missing_device_is_an_error(pair, options):
    if torch.cuda.is_available() or hasattr(torch, "npu"):
        pytest.skip("this machine has an accelerator")
    with pytest.raises(UserError, match=f"finds no {options['device']} device"):
        pair.verify("net.py:Net", inputs=["f32(4,3)"], **options)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch finds no GPU")
def test_pytorch_on_a_gpu_against_mindspore_on_the_cpu(folder):
    options = {"inputs": ["f32(2,3,8,8)"], "torch_device": "gpu"}
    result = folder.take("example").verify("model.py:Net(3, 8)", **options)
    assert result.verdict == "agree"
    assert [each.device for each in result.environments.values()] == ["gpu", "cpu"]
