"""`--style native`: writes, and classes that are passed around, with and without support."""

from textwrap import dedent, indent

import pytest
import torch

from converting import HEADER, assert_agrees, convert, converted, execute, execute_converted
from harness import assert_same

NET = """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.arange(12).float().view(3, 4).cos())
        self.register_buffer("mean", torch.ones(4))
        self.register_buffer("count", torch.tensor(0))
        self.table = torch.zeros(2, 4)
        self.table[0, 1::2] = 3
        self.column = torch.zeros(4, 2)[:, 1]
    def forward(self, x):
{}
result = Net()
"""


def assert_same_training(body):
    """Over two steps: the output, both gradients and the buffers."""
    source = HEADER + NET.format(indent(dedent(body), " " * 8))
    done = convert(source, style="native")
    assert not any(finding.is_serious for finding in done.findings)
    original, x = execute(source), torch.arange(12.0).view(3, 4).sin().requires_grad_()
    run = dedent("""
        import mindspore as ms
        net, x = result, ms.ops.arange(12.0).view(3, 4).sin()
        step = ms.value_and_grad(lambda x: (net(x) * x).sum(), 0, [net.weight])
        result = [step(x), step(x), net.mean, net.count, net.table, net.column]
    """)
    wanted = []
    for _ in range(2):
        loss = (original(x) * x).sum()
        of_input, of_weight = torch.autograd.grad(loss, [x, original.weight])
        wanted.append([loss, [of_input, [of_weight]]])
    wanted += [original.mean, original.count, original.table, original.column]
    assert_same(wanted, execute_converted(done.output.decode() + run))
    return done.output.decode()


@pytest.mark.parametrize(
    "body",
    [
        "y = x * self.weight\ny.mul_(2).add_(x)\nreturn y",
        "y = x * self.weight\ny.masked_fill_(x > 0, 0.5)\nreturn y",
        "return (x * self.weight).clamp_(min=0.1).add_(1)",
        "y = x * self.weight\ny += x.float()\nreturn y",
        "y = torch.zeros(3, 4)\nfor i in range(3):\n    y[i] = x[2 - i] * self.weight[i]\nreturn y",
        "y = torch.zeros(3, 4)\ny[:, 0::2] = (x * self.weight)[:, :2]\nreturn y",
        "y = x * self.weight\ny[x > 0] = 2\nreturn y",
        "y = x * self.weight\ny[:, torch.tensor([0, -1])] = x[:, :2]\nreturn y",
        "return (x * self.weight)[:, torch.tensor([-1, 0, 0, 2])]",
        "self.mean.mul_(0.5).add_(x.detach()[0])\nreturn x * self.weight + self.mean",
        "self.mean.data.copy_(x[1])\nreturn x * self.weight + self.mean",
        "self.count.fill_(2)\nreturn x * self.weight",
        "self.weight.data *= 0.5\nreturn x * self.weight",
        "self.weight.data.clamp_(-0.5, 0.5)\nreturn x * self.weight",
        "a, b = (x * self.weight).chunk(2, dim=1)\nreturn torch.cat([b, a], 1)",
        "return self.weight.double().type(x.type()) * (x.type() == self.weight.type())",
        "return x * self.weight / np.sqrt(x.shape[1])",
    ],
)
def test_a_write_that_nothing_else_sees_needs_no_support(body):
    assert "ms_support" not in assert_same_training(body)


@pytest.mark.parametrize(
    "body",
    [
        "y = x * self.weight\nz = y\ny.mul_(2)\nreturn z",
        "y = x * self.weight\nrow = y[0]\ny[0] = x[1]\nreturn x + row",
        "y = x * self.weight\ny.view(-1).add_(1)\nreturn y",
        "y = x * self.weight\ny.add_(1).add_(y)\nreturn y",
        "y = x + self.weight\nwith torch.no_grad():\n    y.clamp_(min=0)\nreturn y",
        "y = x * self.weight\nreturn y + y.detach().clone().gt_(0)",
        "self.column.add_(1)\nself.column.data.mul_(2)\nreturn x * self.weight",
        "return (x * self.weight)[torch.tensor([-1, 0, 0])]",
    ],
)
def test_a_write_that_something_else_sees_keeps_its_meaning(body):
    assert_same_training(body)


def test_a_buffer_that_takes_a_gradient_is_not_written_behind_its_back():
    body = "self.mean.mul_(0.5).add_(x[0])\nreturn x * self.mean"
    assert ".data.copy_" not in converted(NET.format(indent(body, " " * 8)), style="native")


RESNET = """
class Unit(nn.Sequential):
    def __init__(self, width, norm):
        super().__init__(nn.Conv2d(2, width, 1), norm(width))
def activation():
    return nn.ReLU(inplace=True)
class Net(nn.Module):
    def __init__(self, width, norm_layer=None, last=torch.tanh):
        super().__init__()
        if norm_layer is None:
            norm_layer = nn.BatchNorm2d
        self.body = nn.Sequential(Unit(width, norm_layer), nn.GroupNorm(2, width), activation())
        self.head = nn.Linear(width, width // 2)
        self.last = last
        for m in self.modules():
            if isinstance(m, nn.Conv2d) or isinstance(m, nn.Linear):
                nn.init.constant_(m.weight, 0.5)
                m.bias.data.zero_()
            elif isinstance(m, (nn.BatchNorm2d, nn.GroupNorm)):
                nn.init.constant_(m.weight, 2)
    def forward(self, x):
        return self.last(self.head(self.body(x)[:, :, 0, 0]) / 9)
net = Net(4)
result = [net(torch.arange(24).float().view(3, 2, 2, 2).sin()), [1 for _layer in net.body[0]]]
"""


def test_a_class_that_is_passed_around_is_mindspores():
    output = assert_agrees(RESNET, style="native")
    assert "norm(width).set_train()" in output and "class Unit(nn.SequentialCell)" in output
    assert "ms_support" not in output


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("norm(width)", "norm(width, momentum=0.5)"),
        ("norm(width)", "norm(width) if norm == nn.BatchNorm2d else nn.Tanh()"),
        ("norm(width))", "norm(width))\n        self.add_module('more', nn.Tanh())"),
        ("norm(width))", "norm(width))\n        self.more = nn.Tanh()"),
        ("width // 2", "width // 8"),
    ],
)
def test_what_mindspores_class_would_misread_keeps_the_support_class(old, new):
    assert "ms_support" in assert_agrees(RESNET.replace(old, new), style="native")


def test_a_layer_that_starts_frozen_stays_so():
    frozen = """
class Frozen(nn.BatchNorm2d):
    def __init__(self, width):
        super().__init__(width)
        self.eval()
net = Net(4, {"frozen": Frozen}.get("frozen"))"""
    assert_agrees(RESNET.replace("\nnet = Net(4)", frozen), style="native")


def test_an_activation_from_a_function_still_writes_where_that_shows():
    assert_agrees("""
        def activation():
            return nn.ReLU(inplace=True)
        def run(x, act):
            y = x * 2
            return act(y) + y
        result = run(torch.arange(4.0) - 2, activation())
    """)


def test_a_test_of_the_class_name_tells_which_names_a_layer_has():
    output = assert_agrees(
        """
        def start(m):
            name = m.__class__.__name__
            if name.find("Conv") != -1:
                m.weight.data.fill_(1)
                m.bias.data.fill_(0)
            elif "BatchNorm" in name:
                m.weight.data.fill_(2)
        net = nn.Sequential(nn.Conv2d(1, 2, 1), nn.BatchNorm2d(2))
        net.apply(start)
        result = net(torch.arange(8.0).view(2, 1, 2, 2))
        """,
        style="native",
    )
    assert output.count("torch_names") == 1


@pytest.mark.parametrize(
    ("style", "spelling"), [("auto", "mint.nn.Linear"), ("native", "nn.Dense")]
)
def test_linear_has_one_spelling(style, spelling):
    source = """
        class Gate(nn.Module):
            def __init__(self, width, reduction=4):
                super().__init__()
                self.down = nn.Linear(width, width // reduction)
                self.up = nn.Linear(width // reduction, width)
                self.attention = nn.MultiheadAttention(width, 2)
        net = Gate(8)
        result = sum(isinstance(m, nn.Linear) for m in net.modules())
    """
    assert assert_agrees(source, style=style).count(f"= {spelling}(") == 2
