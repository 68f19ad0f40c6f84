"""The support package within ms.jit: right, or refused."""

import copy
import gc
import importlib
import sys
import weakref
from textwrap import dedent, indent

import mindspore as ms
import numpy as np
import pytest
import torch

from converting import HEADER, convert
from harness import assert_same
from tomind.checkmaps.sides import SupportFromSource
from tomind.maps.compiling import load_advice
from tomind.support.base.graph_indexing import get_item, index
from tomind.support.base.graphs import traced
from tomind.support.functions.operators import iadd
from tomind.support.functions.overwriting import fill_
from tomind.support.layers.activations import leaky_relu
from tomind.support.layers.batchnorm import batch_norm

X = np.random.default_rng(0).normal(size=(2, 3, 4, 4)).astype("float32")

BODIES = {
    "an in-place activation between products": """
        y = F.conv2d(x, x[:1].detach(), padding=2)
        return F.conv2d(F.elu(identity(y), 0.5, True), x[:1, :1].detach())
    """,
    "a variable from a loop": "for k in (2, 3):\n    y = x * k\nreturn y",
    "deleted variables": "a, b = x + 1, x * 2\ny = a * b\ndel a, b\nreturn y",
    "a list that grows": """
        kept = list()
        for y in (x, x * x):
            kept.append(y + 1)
        return torch.cat([y * 2 for y in kept])
    """,
    "a decorator of the project's": "return halved(x)",
    "steps along inner axes": "return x[:, ::2, 1::2, 0]",
    "negative rows": "rows = (x[0, 0, 0] > 0).long() - 1; return x[rows, ..., rows]",
    "a new tensor that is written": """
        out, other = torch.zeros(2, 4, 4), torch.zeros(2, 4, 4)
        out[0] = x[1, 2]
        out[1] = out[0] + x[0, 0]
        return out + other
    """,
    "a number through a mask": "y = x * 1; y[x > 0] = 2.0; return y",
    "many tensors": "return torch.stack([identity(x * k) for k in range(15)], 1)",
    "a named field": "return x.max(1).values + x.transpose(1, 2).expand(2, 4, 3, 4)[:, :, 0]",
    "operators": """
        a, n = identity(x * 1), identity((x * 3).long())
        a += x; a -= 1; a *= 2; a /= 3; a %= 0.7
        n &= 6; n |= 1; n ^= 2
        return a + x.detach() // 0.3 + x % 0.3 + ~n
    """,
    "a function with no gradients": "return frozen(x) * x",
    "a block with no gradients": """
        with torch.no_grad():  # why
            nothing = identity(None)
            kept = x
            for k in (2, 3):
                y, count = x * k, x.shape[0]
            if y.ndim > 1:
                y = y + 1
        for k in (2, 3):
            with torch.no_grad():
                a, b = y * x, k
        return y * x * count + kept + a * b + fixed(x)
    """,
    "methods that write": """
        y = x * 1
        y.mul_(x).add_(1)
        y.masked_fill_(x > 1, 0.5)
        y.unsqueeze_(0)
        z = (x * 2).clamp_(min=0) + torch.ones(4).fill_(3) + (x * x).zero_()
        return F.relu_(y) + z + torch.zeros_like(x).copy_(x)
    """,
    "a gradient of its own": "return Sign.apply(x, 0.5) * x + Reverse.apply(x * x)",
    "a Function with two results": "a, b = Both.apply(x, x[0] * 2); return a * b",
    "instance norms of one size": "return F.instance_norm(F.instance_norm(x) * x)",
}
PRELUDE = """
import functools

identity = lambda x: x

@torch.no_grad()
def frozen(x):
    return x * 2

def fixed(x):
    with torch.no_grad():
        return x * x

def halving(function):
    @functools.wraps(function)
    def wrapper(x):
        return function(x) / 2

    return wrapper

@halving
def halved(x):
    return x * x

class Sign(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, limit):
        ctx.save_for_backward(x)
        ctx.limit = limit
        return x.sign()

    @staticmethod
    def backward(ctx, upstream):
        (x,) = ctx.saved_tensors
        gradient = upstream.clone()
        gradient[x.abs() > ctx.limit] = 0
        return gradient, None

class Reverse(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x

    @staticmethod
    def backward(ctx, upstream):
        return -upstream

class Both(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, y):
        ctx.inner = (x + y).sigmoid()
        return ctx.inner * 2, y.data + 1

    @staticmethod
    def backward(ctx, first, second):
        return first * ctx.inner, first + second

class Net(nn.Module):
    def forward(self, x):
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a failed compilation leaves a dump


@pytest.fixture
def load(tmp_path, monkeypatch):
    """The compiler reads source from files, and names from a module's own table."""

    def module_of(result):
        support = SupportFromSource("ms_support")
        vars(support).update({name: getattr(support, name) for name in result.support})
        monkeypatch.setitem(sys.modules, "ms_support", support)
        monkeypatch.syspath_prepend(tmp_path)
        (tmp_path / f"{tmp_path.name}.py").write_bytes(result.output)
        return importlib.import_module(tmp_path.name)

    return module_of


@pytest.mark.filterwarnings("ignore:in a graph")
@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_compiled_model_has_pytorchs_values_and_gradients(body, load):
    source = HEADER + PRELUDE + indent(dedent(body).strip(), " " * 8)
    exec(source, original := {})
    given = torch.tensor(X, requires_grad=True)
    want = original["Net"]()(given)
    want.square().sum().backward()

    result = convert(source, jit=True)
    assert all("makes a new tensor" in f.message for f in result.findings if f.is_serious)
    model = load(result).Net()

    @ms.jit
    def compiled(x):
        return model(x)

    compiled(ms.Tensor(X))  # a run must leave nothing behind for the next
    assert_same(want, compiled(ms.Tensor(X)), atol=1e-4)
    got = ms.grad(lambda x: compiled(x).square().sum())(ms.Tensor(X))
    assert_same(given.grad, got, rtol=1e-3, atol=1e-3)


NORMS = [
    f"nn.utils.{kind}{name}_norm"
    for kind in ("", "parametrizations.")
    for name in ("weight", "spectral")
]


@pytest.mark.parametrize("norm", NORMS)
def test_a_derived_weight_follows_its_sources_in_a_graph(norm, load):
    source = f"{HEADER}model = nn.Sequential({norm}(nn.Conv2d(3, 2, 3)), {norm}(nn.Linear(2, 3)))"
    exec(source, original := {})
    converted = load(convert(source, jit=True))
    want, model = original["model"], converted.model
    model.load_state_dict({k: ms.Tensor(v.numpy()) for k, v in want.state_dict().items()})
    model = copy.deepcopy(model).set_train()
    names, weights = zip(*((n, w) for n, w in model.parameters_and_names()))

    @ms.jit
    def loss(x):
        return model(x).square().sum()

    for _ in range(2):
        want.zero_grad()
        want(torch.tensor(X)).square().sum().backward()
        gradients = dict(zip(names, ms.grad(loss, None, weights)(ms.Tensor(X))))
    for name, weight in want.named_parameters():
        assert_same(weight.grad, gradients[name], rtol=1e-3, atol=1e-3)
    for name, value in want.state_dict().items():
        assert_same(value, model.state_dict()[name], atol=1e-4)


OPERATORS = "plus minus times divided to_power matrix_product is_equal is_unequal is_below "
OPERATORS += "is_at_most is_above is_at_least"


@pytest.mark.parametrize("name", [*OPERATORS.split(), "bit_and", "bit_or", "bit_xor"])
def test_the_operators_that_rules_write_compile(name):
    assert name in load_advice().compiles
    function = getattr(SupportFromSource("ms_support"), name)
    values = ms.Tensor(X > 0 if name.startswith("bit") else np.abs(X))

    def apply(x):
        return function(x.copy(), x[:1].copy())

    assert_same(torch.tensor(apply(values).asnumpy()), ms.jit(apply)(values))


@traced
def scaled_by_its_sum(x):
    return x * x.sum().item()


@traced
def doubled(x):
    return x * 2


def reads_values(x):
    return scaled_by_its_sum(x)


def has_open_shape(x):
    return doubled(x[x > 0])


def has_open_bound(x):
    return get_item(x, index[: (x.sum() > 0).int().item() + 1])


def writes_in_place(x):
    fill_(x, 1)
    return x


def moves_constant_statistics(x):
    return batch_norm(x, ms.ops.zeros(3), ms.ops.ones(3), training=True)


def is_plain(x):
    return doubled(x)


@pytest.mark.parametrize(
    "function",
    [reads_values, has_open_shape, has_open_bound, writes_in_place, moves_constant_statistics],
)
def test_what_a_graph_would_get_wrong_is_refused(function):
    with pytest.raises(RuntimeError, match="does not compile|a graph"):
        ms.jit(function)(ms.Tensor(X))
    assert_same(torch.tensor(X * 2), ms.jit(is_plain)(ms.Tensor(X)))


def adds_to_argument(x):
    return iadd(x, 1)


def test_a_write_that_a_graph_leaves_out_is_announced():
    with pytest.warns(UserWarning, match="other names for its argument keep the old values"):
        assert_same(torch.tensor(X + 1), ms.jit(adds_to_argument)(ms.Tensor(X)))


class Doubling(ms.nn.Cell):
    def construct(self, x):
        return doubled(x)


def test_a_cell_is_exported_as_it_is():
    ms.export(Doubling(), ms.Tensor(X), file_name="model", file_format="MINDIR")
    assert_same(torch.tensor(-2 * X), ms.nn.GraphCell(ms.load("model.mindir"))(ms.Tensor(-X)))


def test_an_eager_call_keeps_nothing_of_its_arguments():
    slopes = ms.Tensor(X)
    kept = weakref.ref(slopes)
    leaky_relu(ms.Tensor(X), slopes)
    del slopes
    gc.collect()
    assert kept() is None
