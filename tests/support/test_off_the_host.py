"""The ways that the support package takes so as not to wait for an accelerator, run on CPU."""

import subprocess
import sys

import pytest

from converting import HEADER, convert, execute, execute_converted
from harness import assert_same

START = """
x = (torch.arange(24.0).view(2, 3, 4) / 8).sin().requires_grad_()
rows, pairs = torch.tensor([1, -1, 0]), torch.tensor([[0, -2, 1], [2, 2, 0]])
nan = torch.tensor([[[1.0, float("nan"), 0, 2], [3, 2, -1, 5], [0, 7, 1, 1]]])
y = x * 1
"""


@pytest.mark.parametrize(
    "lines",
    [
        "y = x[rows]",
        "y = x[rows, pairs]",
        "y = x[rows, :, pairs]",
        "y = x[..., None, pairs]",
        "y = x[1, 1:, rows]",
        "y[y > 0.5] = 2; y[y[:, 0, 0] > 0] = x.sum()",
        "y[:, torch.tensor([2, -3])] = x[:, :1] * 3",
        "y = F.binary_cross_entropy(x.clamp(0, 1), (x > 0.5).float(), reduction='none') / 1e6",
        "y = F.max_pool2d(x, 2, 1, 1) + F.max_pool2d(nan, 2, 1, 1).isnan()",
        "y = x.max(1).values * nan.argmax(1) + x.relu().amin(1)",
        "y = x * torch.maximum(nan, x).isnan()",
        "y = F.scaled_dot_product_attention(x, x, x, is_causal=True)",
        "y = x[0] * F.one_hot(rows.abs(), 4)",
        "x.sum().backward(); nn.utils.clip_grad_norm_(x, 2.0)",
        "x.sum().backward(); nn.utils.clip_grad_norm_(x, 20.0)",
    ],
)
def test_they_give_pytorchs_results(lines, monkeypatch):
    source = f"{HEADER}{START}{lines}\ny.square().sum().backward()\nresult = y.detach(), x.grad"
    output = convert(source, style="exact").output
    execute_converted(output)  # which loads the modules
    for name, module in list(sys.modules.items()):
        if name.startswith("tomind.support") and "is_on_cpu" in vars(module):
            monkeypatch.setattr(module, "is_on_cpu", lambda tensor: False)
    assert_same(execute(source), execute_converted(output))


def test_no_step_of_the_benchmark_asks_the_host(pytestconfig):
    script = pytestconfig.rootpath / "benchmarks/host_round_trips.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.count("| 0 |") == 4, done.stdout + done.stderr
