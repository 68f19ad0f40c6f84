"""`--style native`: MindSpore's own layers and steps, and the findings for what it assumes."""

import importlib
import sys
from pathlib import Path
from textwrap import dedent, indent

import mindspore as ms
import pytest
import torch

from converting import HEADER, assert_agrees, convert, converted, execute, execute_converted
from harness import assert_same
from tomind import assert_parity
from tomind import convert as convert_tree
from tomind.checkmaps.sides import SupportFromSource
from tomind.maps.table import load_table
from tomind.report.review import causes_of
from tomind.support.native import names

EXAMPLE = Path(__file__).parents[2] / "fixtures" / "example"
NET = """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(3, 4, bias=False), nn.BatchNorm1d(4), nn.ReLU())
        self.head = nn.Linear(4, 2)
    def forward(self, x):
        return self.head(self.body(x))
def filled(net):
    for at, p in enumerate(net.parameters()):
        p.data = torch.arange(p.numel()).float().add(at).cos().view(p.shape)
    return net
net = filled(Net())
x = torch.arange(15).float().view(5, 3).sin()
"""
LOOP = """
for epoch in range(3):
    batch = x * (epoch + 1)
{}
result = [net.head.weight.data, net.body[1].running_var, loss.item()]
"""
STEP = "optimizer.zero_grad()\nloss = net(batch).pow(2).mean()\nloss.backward()\noptimizer.step()"
SGD = "optimizer = torch.optim.SGD(net.parameters(), lr=0.1, momentum=0.5)"


def training(step=STEP, optimizer=SGD):
    return NET + optimizer + LOOP.format(indent(dedent(step), "    "))


def findings(source, **options):
    return convert(HEADER + dedent(source), style="native", **options).findings


def codes(source):
    return {finding.code for finding in findings(source)}


def test_the_example_model_needs_no_support(tmp_path):
    done = convert_tree(EXAMPLE / "model.py", tmp_path / "out", style="native", jobs=1)
    assert [path.name for path in done.out.rglob("*.py")] == ["model.py"]
    assert not any(finding.is_serious for finding in done.findings)


def test_verify_takes_the_style():
    result = assert_parity("train.py", base=EXAMPLE, style="native", steps=2)
    assert any(
        "optimizer(grads)" in p.mindspore.place.code for p in result.points if p.kind == "update"
    )


def test_a_step_is_made_once_and_compiles(tmp_path, monkeypatch):
    text = assert_agrees(training(), style="native")
    assert text.index("ms.value_and_grad(") < text.index("for epoch")
    assert "optimizer(grads)" in text and "optim.SGD(net.trainable_params()" in text
    (tmp_path / "compiled_step.py").write_text(text.replace("def train_", "@ms.jit\ndef train_"))
    want = execute(HEADER + training())
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "ms_support", SupportFromSource("ms_support"))
    assert_same(want, importlib.import_module("compiled_step").result, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(
    ("step", "written"),
    [
        (
            """
            out = net(batch)
            loss = out.pow(2).mean()
            net.zero_grad()
            loss.backward()
            optimizer.step()
            loss = loss + out.mean()
            """,
            "has_aux=True",
        ),
        (
            """
            loss = net(batch).pow(2).mean()
            loss.backward()
            nn.utils.clip_grad_norm_(net.parameters(), 0.1)
            optimizer.step()
            optimizer.zero_grad()
            """,
            "ops.clip_by_norm(grads, 0.1)",
        ),
        (
            """
            optimizer.zero_grad()
            out = net(batch)
            rows = len(out)
            loss = out.pow(2).mean()
            loss.backward()
            half = loss / 2
            optimizer.step()
            loss = half * rows * optimizer.param_groups[0]["lr"]
            """,
            "global rows",
        ),
    ],
)
def test_the_forms_of_a_step(step, written):
    text = assert_agrees(training(step), style="native")
    assert written in text and "optimizer(grads)" in text


def test_two_optimizers_take_turns():
    made = f"{SGD}\ncritic = filled(nn.Linear(2, 1))\nother = torch.optim.Adam(critic.parameters())"
    step = """
        other.zero_grad()
        critic(net(batch)).pow(2).mean().backward()
        other.step()
        optimizer.zero_grad()
        loss = -critic(net(batch)).pow(3).mean()
        loss.backward()
        optimizer.step()
        """
    assert "train_step_2(batch)" in assert_agrees(training(step, made), style="native")


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (STEP.removeprefix("optimizer.zero_grad()\n"), "may add to earlier gradients"),
        (STEP.replace("optimizer.step", "if epoch:\n    optimizer.step"), "has no `step()`"),
        (STEP + "\noptimizer.param_groups[0]['lr'] *= 0.5", "uses `param_groups`"),
        (STEP + "\nloss = net.head.weight.grad.mean()", "uses `grad`"),
        (STEP + "\nnet.head.weight.requires_grad = False", "uses `requires_grad`"),
    ],
)
def test_what_mindspores_optimizers_cannot_do_keeps_the_support(step, cause):
    assert "ms_support.SGD" in assert_agrees(training(step), style="native")
    assert any(cause in finding.message for finding in findings(training(step)))


def test_weight_decay_is_flagged_for_the_weights_that_a_step_leaves_out():
    assert "TM214" in codes(training(optimizer=SGD.replace("momentum", "weight_decay")))
    branching = training().replace("self.head(self.body(x))", "self.head(x) if x.ndim else x")
    assert "TM214" in codes(branching)


def test_no_grad_goes_only_where_no_step_can_reach_it():
    def function(name):
        return f"def {name}(x):\n    with torch.no_grad():\n        return net(x) * 2\n"

    step = STEP.replace("net(batch)", "(net(batch) - teach(batch))") + "\nloss = test(x).mean()"
    text = assert_agrees(training(step, function("teach") + function("test") + SGD), style="native")
    assert text.count("no_grad") == 1 and "def test(x):\n    return" in text


def test_an_unknown_fact_is_a_note_if_mindspore_raises_and_else_a_review():
    source = "def f(x: torch.Tensor):\n    return torch.log(x), torch.exp(x), torch.sum(x)\n"
    assert "ms_support" not in converted(source, style="native")
    assumed = [f for f in findings(source) if f.is_assumption or f.is_serious]
    causes = {cause.first.code: len(cause.findings) for cause in causes_of(assumed)}
    assert causes == {"TM211": 1, "TM122": 3}


@pytest.mark.parametrize("value", ["x[x > 0].sum()", "x[2:].sum()", "torch.log(x.long())"])
def test_what_the_code_shows_is_not_assumed_away(value):
    assert "ms_support" in converted(f"def f(x: torch.Tensor):\n    return {value}", style="native")


def test_members_get_mindspores_names():
    source = """
        net = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3), nn.LayerNorm(3))
        def fill(m):
            if hasattr(m, "weight"):
                m.weight.data.fill_(0.5)
        net.apply(fill)
        for m in net.modules():
            if isinstance(m, nn.BatchNorm1d):
                nn.init.constant_(m.bias, 2)
        table = nn.Embedding(4, 3)
        result = [net[2].weight.data, net[1].bias.data, table.weight.shape, net[0].in_features]
        result.append([name for name, _ in net.named_parameters()])
        """
    text = assert_agrees(source, style="native")
    assert "m.beta" in text and "table.embedding_table" in text and "nn.LayerNorm((3,)" in text


def test_a_class_that_is_also_a_value_is_tested_for_in_both_forms():
    source = """
        def make(norm=nn.BatchNorm1d):
            return norm(2)
        layers = [make(), nn.BatchNorm1d(3), nn.ReLU()]
        result = [m.weight.shape for m in layers if isinstance(m, nn.BatchNorm1d)]
        """
    assert "nn.BatchNorm1d(3).set_train()" in assert_agrees(source, style="native")


@pytest.mark.parametrize(
    "use",
    ["layer[1].num_batches_tracked", "type(layer[0]).__name__", "len(list(layer.buffers()))"],
)
def test_a_line_that_needs_pytorchs_layer_gets_it(use):
    source = f"layer = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2))\nresult = {use}"
    assert_agrees(source, style="native")
    assert "TM111" in codes(source)


def test_the_support_and_the_tables_have_the_same_names():
    entries = load_table().in_style("native", None).entries.values()
    stated = {entry.isinstance: entry.renames for entry in entries if entry.renames}
    for kind in names._WITH_ROW_AXIS:
        assert stated.pop(f"nn.{kind.__name__}") == {"weight": "weight"}
    assert stated == {f"nn.{kind.__name__}": own for kind, own in names._OWN_NAMES.items()}


def test_pytorchs_checkpoint_loads_through_torch_load(tmp_path):
    build = """nn.Sequential(
        nn.Embedding(5, 4), nn.LayerNorm(4), nn.Conv1d(3, 2, 2), nn.BatchNorm1d(2), nn.Linear(3, 2)
    )"""
    net = eval(build, {"nn": torch.nn})
    for tensor in net.state_dict().values():
        tensor += torch.rand(tensor.shape).to(tensor.dtype)
    torch.save(net.state_dict(), tmp_path / "net.pt")
    source = HEADER + (
        f"net = {build}\nreport = net.load_state_dict(torch.load({str(tmp_path / 'net.pt')!r}))\n"
        "result = [net.eval()(torch.tensor([[0, 4, 2]])), report.missing_keys, net]"
    )
    *got, model = execute_converted(convert(source, style="native").output)
    assert {"0.embedding_table", "1.gamma", "3.moving_mean"} <= model.state_dict().keys()
    assert type(model[2]) is ms.nn.Conv1d
    assert_same(execute(source)[:2], got, rtol=1e-4, atol=1e-5)


def test_a_saved_state_has_pytorchs_keys_also_through_an_override():
    source = """
        import io
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.conv, self.norm = nn.Conv1d(1, 2, 3), nn.BatchNorm1d(2)
            def load_state_dict(self, state):
                return super().load_state_dict({k: v * 2 for k, v in state.items()})
        net, file = Net(), io.BytesIO()
        torch.save(net.state_dict(), file)
        saved = torch.load(io.BytesIO(file.getvalue()))
        net.load_state_dict(saved)
        result = [{key: value.shape for key, value in saved.items()}, net.norm.running_var]
        """
    assert "moving_variance" in assert_agrees(source, style="native")


def test_for_ascend_mint_comes_first():
    source = "net = nn.Sequential(nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.Linear(2, 2))\n"
    source += "y = torch.cumsum(torch.ones(2), 0)"
    text = converted(source, style="native", target="ascend")
    for name in ("nn.Conv2d(1, 2, 3)", "nn.BatchNorm2d(2).set_train()", "nn.Linear", "cumsum"):
        assert f"mint.{name}" in text
    assert "mint.nn.Conv2d" not in converted(source, target="ascend")
