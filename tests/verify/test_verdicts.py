"""What "agrees" rests on, and what is said where it does not hold."""

import json

import pytest
from typer.testing import CliRunner

from tomind.cli import app
from tomind.errors import UserError
from tomind.verify.page import as_html
from tomind.verify.terminal import as_text

TORCH = "import torch\nfrom torch import nn\n"
PORT = "import mindspore as ms\nfrom mindspore import nn, ops\n"

TRAINING = """
    import argparse, copy, datetime, time
    import torch
    import torch.nn.functional as F
    from torch import nn

    class Net(nn.Module):
        def __init__(self, width, options):
            super().__init__()
            self.body = nn.Sequential(nn.Linear(4, width), nn.BatchNorm1d(width), nn.ReLU())
            self.codes, self.head = nn.Embedding(5, width), nn.Linear(width, options.classes)

        def forward(self, x, codes):
            return self.head(F.dropout(self.body(x), 0.1, self.training) + self.codes(codes))

    def never(x):
        return torch.flatten(x).std()

    def main():
        parser = argparse.ArgumentParser()
        parser.add_argument("--classes", type=int)
        net, began = Net(6, parser.parse_args()), time.time()
        average, optimizer = copy.deepcopy(net), torch.optim.Adam(net.parameters(), 0.01)
        x, codes = torch.randn(8, 4), torch.arange(8) % 5
        print(net, datetime.datetime.now(), torch.__version__)
        for step in range(30):
            optimizer.zero_grad()
            loss = F.cross_entropy(net(x, codes), codes % 3)
            loss.backward()
            optimizer.step()
            print(f"{step}: {loss.item():.3f} in {time.time() - began:.2f} s", loss)
            with torch.no_grad():
                for kept, weight in zip(average.parameters(), net.parameters()):
                    kept.lerp_(weight, 0.1)
        print(average(x, codes).mean().item())
        torch.save({"model": net.state_dict(), "optimizer": optimizer.state_dict()}, "net.pt")

    if __name__ == "__main__":
        main()
"""


def test_a_conversion_agrees_unwatched_and_says_what_did_not_run(folder):
    folder.write("train.py", TRAINING)
    result = folder.verify("train.py", args=["--classes", "3"])
    assert (result.verdict, result.warnings) == ("agree", []), as_text(result)
    kinds = {p.kind for p in result.points if p.phase == "unwatched" and p.status == "agrees"}
    assert kinds == {"printed", "checkpoint", "last weight"}
    assert [str(place) for place in result.reach.missed] == ["train.py:16"]
    assert "unwatched to the end" in (text := " ".join(as_text(result).split()))
    assert "% of the converted lines ran" in text
    page = as_html([result]).decode()
    assert "train.py:16" in page and "that differ" not in page
    assert (
        folder.verify("train.py", args=["--classes", "3"], run_steps=9).unwatched == "over 9 steps"
    )


def test_init_writes_checks_that_pass(folder, monkeypatch):
    folder.write("kit/__init__.py", "")
    folder.write("kit/train.py", TRAINING)
    folder.write("pyproject.toml", "[project]\nname = 'kit'")
    monkeypatch.chdir(folder.path)
    for _ in range(2):
        done = CliRunner().invoke(
            app, ["verify", "--init", "--", "-m", "kit.train", "--classes", "3"]
        )
        assert done.exit_code == 0, done.output
    text = (folder.path / "pyproject.toml").read_text()
    assert (
        text.startswith("[project]\nname = 'kit'\n") and text.count("[[tool.tomind.checks]]") == 2
    )
    assert "Net(6, __import__('argparse').Namespace(classes=3))" in text
    assert 'inputs = ["f32(8, 4)", "i64(8, high=5)"]' in text
    assert "2 of 2 checks passed" in CliRunner().invoke(app, ["verify"]).output


def test_init_says_why_a_model_has_no_check(folder, monkeypatch):
    folder.write("run.py", f"{TORCH}nn.Linear(2, 2)(torch.ones(2))\n")
    monkeypatch.chdir(folder.path)
    done = CliRunner().invoke(app, ["verify", "--init", "--", "run.py"])
    assert "no check for Linear: its class is a library's" in done.output
    assert (folder.path / "pyproject.toml").read_text().count("target") == 1


def test_the_values_are_shown(folder):
    folder.write("a.py", f"{TORCH}loss = torch.ones(6).sum().item()\nx = torch.arange(4.0)\n")
    folder.write("b.py", f"{PORT}loss = ops.ones(2).sum().item()\nx = ops.arange(4.0)\n")
    point = folder.verify("a.py", port="b.py").first_divergence
    assert (point.torch.values, point.mindspore.values) == (["6.0"], ["2.0"])
    assert point.explanations == ["`ops.ones(2)` does not mean PyTorch's `torch.ones(6)`"]
    folder.write("b.py", f"{PORT}x = ms.tensor([0.0, 1, 7, 3])\n")
    point = folder.verify("a.py", port="b.py").first_divergence
    assert (point.torch.values, point.mindspore.values) == (["[2]: 2.0"], ["[2]: 7.0"])
    assert point.explanations == []


def test_a_first_step_of_two_is_not_blamed(folder):
    folder.write("a.py", f"{TORCH}x = torch.arange(4.0)\nh = torch.tanh(x + 1) * 9.0\n")
    folder.write("b.py", f"{PORT}x = ops.arange(4.0)\nh = x + 1\ny = ops.tanh(h) * 9.1\n")
    assert folder.verify("a.py", port="b.py").first_divergence.mindspore.place.line == 5


def test_a_fresh_conversion_is_named_by_the_users_lines(folder):
    lines = ["x = torch.ones(2)", "assert type(x).__module__ == 'torch'"]
    folder.write("a.py", "import torch\n" + "nn = torch.nn.DataParallel\n" + "\n".join(lines))
    assert str(folder.verify("a.py").failure.place) == "a.py:4"


@pytest.mark.parametrize(
    ("picked", "verdict"),
    [("[[5, 9, 7], [3, 1, 4]]", "agree"), ("[[5, 9, 2], [3, 1, 0]]", "differ")],
)
def test_an_unsorted_top_k_has_any_order(folder, picked, verdict):
    start = "x = {}.tensor([2.0, 9, 1, 5, 7])\n"
    folder.write("a.py", TORCH + start.format("torch") + "top, at = x.topk(3, sorted=False)\n")
    results = "top, at = ms.tensor(a).float(), ms.tensor(b)"
    folder.write("b.py", f"{PORT}{start.format('ms')}a, b = {picked}\n{results}\n")
    assert folder.verify("a.py", port="b.py").verdict == verdict


def test_ties_have_any_order(folder):
    folder.write("a.py", f"{TORCH}x = torch.tensor([1.0, 0, 1, 0])\norder = x.argsort()\n")
    folder.write("b.py", f"{PORT}x = ms.tensor([1.0, 0, 1, 0])\norder = ms.tensor([3, 1, 2, 0])\n")
    assert folder.verify("a.py", port="b.py").verdict == "agree"


@pytest.mark.parametrize("made", ["super().__new__(cls)", "nn.Linear(2, 2)"])
def test_a_module_with_its_own_new(folder, made):
    folder.write(
        "m.py",
        f"""
        from torch import nn
        class Net(nn.Module):
            def __new__(cls, *args):
                return {made}
            def __init__(self, width):
                super().__init__()
                self.fc = nn.Linear(width, 2)
            def forward(self, x):
                return self.fc(x)
        """,
    )
    folder.write("run.py", "import torch\nfrom m import Net\ny = Net(2)(torch.ones(3, 2))\n")
    for result in (folder.verify("m.py:Net(2)", inputs=["f32(3,2)"]), folder.verify("run.py")):
        assert result.verdict == "agree", as_text(result)


def test_a_script_with_no_suffix(folder):
    folder.write("bin/train", f"#!/usr/bin/env python\n{TORCH}x = torch.ones(3).std()\n")
    assert folder.verify("bin/train").verdict == "agree"


@pytest.mark.parametrize(
    "name", ["tensors-0000.safetensors", "trace.json", "unwatched/course.json"]
)
def test_one_flipped_bit_is_damage(folder, name):
    folder.write("a.py", f"{TORCH}x = torch.ones(3) * 2\nprint(x.sum().item())\n")
    folder.verify("a.py", record="trace")
    index = folder.path / "trace/trace.json"
    index.write_text(json.dumps(json.loads(index.read_text()), indent=2), newline="\r\n")
    assert folder.verify("a.py", replay="trace").unwatched == "to the end"
    data = bytearray((file := folder.path / "trace" / name).read_bytes())
    data[data.rfind(b"3") if name.endswith("json") else -2] ^= 1
    file.write_bytes(data)
    with pytest.raises(UserError, match="the trace is damaged"):
        folder.verify("a.py", replay="trace")
