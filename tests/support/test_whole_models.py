"""With `weights_only=False`, what PyTorch pickled comes back in the converted project's classes."""

import io
import subprocess
import sys

import mindspore as ms
import pytest
import torch
from torch import nn

import tomind
from converting import converted
from harness import assert_same
from tomind.support.checkpoints.reading import safe_globals
from tomind.support.checkpoints.unpickling import CheckpointError
from tomind.support.checkpoints.whole_models import load_whole
from tomind.support.layers.state import state_dict

MAPS, ROWS = (2, 4, 6, 6), (2, 5, 4)
LAYERS = {
    "nn.Conv2d(4, 2, 3, 2, 1, groups=2, bias=False, padding_mode='reflect')": MAPS,
    "nn.Sequential(nn.ConvTranspose2d(4, 2, 3, 2), nn.BatchNorm2d(2), nn.SiLU(True))": MAPS,
    "nn.Sequential(nn.MaxPool2d(2), nn.Upsample(scale_factor=2), nn.AvgPool2d(3, 1, 1))": MAPS,
    "nn.Sequential(nn.InstanceNorm2d(4, affine=True), nn.GroupNorm(2, 4), nn.PReLU(4))": MAPS,
    "nn.Sequential(nn.ReflectionPad2d(1), nn.ZeroPad2d(1), nn.PixelShuffle(2), nn.ReLU6())": MAPS,
    "nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(), nn.Identity())": MAPS,
    "nn.Sequential(nn.Linear(4, 3, False), nn.LayerNorm(3), nn.GELU(), nn.Softmax(1))": ROWS,
    "nn.LSTM(4, 3, 2, batch_first=True, bidirectional=True)": ROWS,
    "nn.RNN(4, 3, nonlinearity='relu', bias=False)": ROWS,
    "nn.GRUCell(4, 3)": (2, 4),
    "nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 8, activation='gelu'), 2)": ROWS,
    "nn.DataParallel(nn.Linear(4, 2))": ROWS,
}


def pickled(value):
    torch.save(value, file := io.BytesIO())
    return io.BytesIO(file.getvalue())


@pytest.mark.filterwarnings("error:.*not rebuilt", "ignore:enable_nested")
@pytest.mark.parametrize("text", LAYERS)
def test_pytorchs_layers(text):
    model, x = eval(text), torch.randn(LAYERS[text])
    model(x)  # which moves the statistics
    cell = load_whole(pickled(model.eval()), weights_only=False)
    assert not cell.training and "(" in repr(cell)
    assert_same(model.state_dict(), state_dict(cell), 0, 0)
    assert_same(model(x), cell(ms.Tensor(x.numpy())))


def test_only_listed_layers_load_by_default():
    with safe_globals([ms.nn.SequentialCell, ms.nn.ReLU]):
        assert isinstance(load_whole(pickled(nn.Sequential(nn.ReLU())))[0], ms.nn.ReLU)
        with pytest.raises(CheckpointError, match="Tanh, which is not on the allow-list"):
            load_whole(pickled(nn.Sequential(nn.Tanh())))


@pytest.mark.parametrize(
    ("code", "is_whole"),
    [
        ("torch.load(p).to('cpu').eval()", True),
        ("c = torch.load(p)\nm = (c.get('ema') or c['model']).float()\nm(x)", True),
        ("def f(): return torch.load(p, weights_only=False)", True),
        ("c = torch.load(p, weights_only=False)\nm.load_state_dict(c['model'])\nf(c['a'])", False),
        ("f(torch.load(p).to('cpu'))", False),
    ],
)
def test_every_layer_is_copied_only_for_a_model(code, is_whole):
    assert ("load_whole" in converted(code)) == is_whole


PARTS = """
import collections, dataclasses, enum, functools, typing
import torch
from torch import nn
import torch.nn.functional as F

class Mode(enum.Enum):
    FAST = 1

class Size(typing.NamedTuple):
    rows: int
    columns: int

@dataclasses.dataclass(frozen=True)
class Key:
    name: str

class Config(dict):
    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(name)
        return self[name]

class Depthwise(nn.Conv2d):
    def __init__(self, channels):
        super().__init__(channels, channels, 3, padding=1, groups=channels)

class Block(nn.Sequential):
    def __init__(self):
        super().__init__(Depthwise(2), nn.BatchNorm2d(2))

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.cells = nn.ModuleList([Block(), Block()])
        self.heads = nn.ModuleDict({"a": nn.Linear(4, 4), "b": nn.Linear(4, 4)})
        self.heads["b"].weight = self.heads["a"].weight
        self.scale = nn.Parameter(torch.ones(1))
        self.register_buffer("shift", torch.rand(4))
        self.register_buffer("cache", torch.rand(4), persistent=False)
        self.phase, self.stride = 2, torch.tensor([8.0])
        self.acts = [torch.tanh, F.relu, functools.partial(F.leaky_relu, negative_slope=0.3)]
        self.cells[0].index = 7

    def forward(self, x):
        for cell, act in zip(self.cells, self.acts[::2]):
            x = act(cell(x))
        x = self.heads["b"](self.heads["a"](x))
        return x * self.scale * self.phase + self.shift + self.cache

    def fuse(self):
        self.forward = self.fused
        return self

    def fused(self, x):
        return x * self.stride
"""
SAVING = """
import collections, torch, numpy as np, pathlib, re
from zoo.parts import *
extras = [Mode.FAST, Size(2, 3), {Key("a"): 1}, re.compile("a+"), np.random.RandomState(0)]
saved = {"model": Net().half(), "fused": Net().fuse(), "config": Config(rate=0.5), "extras": extras}
torch.save(saved, "../run.pt")
"""
USING = """
import torch
saved = torch.load("../run.pt", weights_only=False)
model, x = saved["model"].float(), torch.arange(48.0).reshape(2, 2, 3, 4).sin()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for _ in range(2):
    optimizer.zero_grad()
    loss = model(x).pow(2).mean()
    loss.backward()
    optimizer.step()
    print(f"{loss.item():.3f}")
torch.save(model, "again.pt")
again = torch.load("again.pt", weights_only=False).eval()
print(f"{again(x).mean().item():.3f}", list(again.state_dict()), again.cells[0].index)
mode, size, keyed, pattern, random = saved["extras"]
config = saved["config"]
print(mode, size.rows, keyed, pattern, random.rand(), config.get("rate"), len(config), vars(config))
print(type(model).__name__, f"{saved['fused'](x).max().item():.3f}")
"""


@pytest.mark.parametrize("style", ["auto", "exact"])
def test_a_project_gets_its_own_classes_back(tmp_path, style):
    def run(folder, script):
        command = [sys.executable, "-W", "error::UserWarning:__main__", script]
        done = subprocess.run(command, cwd=tmp_path / folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "src/zoo").mkdir(parents=True)
    seeded = f"import torch; torch.manual_seed(0)\n{SAVING}"
    for name, text in {"zoo/parts.py": PARTS, "saving.py": seeded, "using.py": USING}.items():
        (tmp_path / "src" / name).write_text(text)
    tomind.convert(tmp_path / "src", tmp_path / "out", style=style)
    run("src", "saving.py")
    assert run("out", "using.py") == run("src", "using.py")
