"""`--jit`: what is flagged in a construct, and what is left alone."""

from textwrap import dedent, indent

import pytest

import tomind
from converting import HEADER, convert, convert_files, execute_converted
from trees import python

PRELUDE = """
import random
from typing import NamedTuple

class Pair(NamedTuple):
    first: torch.Tensor

class Net(nn.Module):
    def forward(self, x):
"""
LINES = {
    "if (y := x * 2).ndim:\n    return y": "assign on a line of its own",
    "try:\n    return x\nexcept ValueError:\n    pass": "test for the case",
    "x += 1": "no other name reads the old one",
    "return F.elu(x, inplace=True)": "no other name reads the old one",
    "x.mul_(2)": "no other name reads the old one",
    "x[0].mul_(2)": "compute a new tensor",
    "for k in x: x = apply(lambda: x * k)": "define it above the loop",
    "del x[0]": "remove the line",
    "self.last = x": "return the value",
    "return x * x.sum().item()": "keep the value in a tensor",
    "with torch.no_grad():\n    seen.append(x * 2)": "ops.stop_gradient",
    "return x.nonzero()": "ops.where",
    "return Pair(x)": "plain tuple",
    "return x * random.random()": "mindspore.ops",
}


def flagged(result):
    return [finding for finding in result.findings if finding.code == "TM210"]


@pytest.mark.parametrize(("body", "advice"), LINES.items())
def test_a_line_that_will_not_compile_is_flagged_with_what_to_write(body, advice):
    source = HEADER + PRELUDE + indent(body, " " * 8)
    (finding,) = flagged(convert(source, jit=True))
    assert advice in finding.advice
    assert finding.line == (HEADER + PRELUDE).count("\n") + 1
    assert flagged(convert(source)) == []


def test_only_what_a_construct_calls_is_looked_at():
    files = {
        "helpers.py": """
            import torch
            def used(x: torch.Tensor):
                return x.sum().item()
            def unused(x: torch.Tensor):
                return x.transpose(0, 1).sum().item()
        """,
        "model.py": """
            from torch import nn
            from helpers import used
            class Net(nn.Module):
                def forward(self, x):
                    return self.inner(x)
                def inner(self, x):
                    return used(x)
        """,
    }
    helpers = convert_files(files, jit=True)["helpers.py"]
    assert [finding.line for finding in flagged(helpers)] == [4]
    assert "x.transpose(0, 1)" in helpers.output.decode()


def test_weights_that_are_appended_get_unique_names():
    source = HEADER + dedent("""
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.a, self.b = nn.ModuleList(), nn.ModuleList()
                self.a.append(nn.Linear(2, 2))
                self.b.append(nn.Linear(2, 2))
        result = Net()
    """)
    model = execute_converted(convert(source, jit=True).output)
    names = [weight.name for weight in model.get_parameters()]
    assert names == ["a.0.weight", "a.0.bias", "b.0.weight", "b.0.bias"]


def test_a_static_pass_and_a_decorator_that_is_applied_by_hand_compile(tmp_path):
    source = HEADER + dedent("""
        import functools

        def doubling(function):
            @functools.wraps(function)
            def wrapper(x):
                return 2 * function(x)
            return wrapper

        def halve(x):
            return x / 2

        same = doubling(halve)

        class Square(nn.Module):
            @staticmethod
            def forward(x):
                return same(x) * x
    """)
    (tmp_path / "model.py").write_text(source)
    conversion = tomind.convert(tmp_path / "model.py", out := tmp_path / "out", jit=True)
    assert not [finding for finding in conversion.findings if finding.is_serious]
    run = """
        import mindspore as ms, model
        net = model.Square()
        def call(x):
            return net(x)
        print(ms.jit(call)(ms.Tensor(3.0)))
    """
    (out / "run.py").write_text(dedent(run))
    done = python("run.py", cwd=out)
    assert done.stdout.split() == ["9.0"], done.stderr
