"""In-place operations: native where nothing can tell, and real writes where something can."""

from textwrap import dedent, indent

import pytest

from converting import assert_agrees, convert, converted, serious

BODIES = {
    "alias": "y = x * 1\nz = y\ny += x\nreturn z",
    "chained assignment": "y = z = x * 1\ny *= x\nreturn z",
    "kept in a list": "y = x * 1\nkept = [y]\ny -= 2\nreturn kept[0]",
    "appended in a loop": "y, kept = x * 1, []\nfor _ in range(2):\n"
    "    y += x\n    kept.append(y)\nreturn kept[0]",
    "items of a list": "ys = [x * 1, x * 2]\nfor y in ys:\n    y /= 2\nreturn ys[0] + ys[1]",
    "through a view": "y = x * 1\nflat = y.view(-1)\nflat.mul_(flat.detach().clone())\nreturn y",
    "through a flatten": "y = x * 1\ny.flatten()[1] = 7\nreturn y",
    "base under a view": "y = x * 1\nrow = y[0]\ny.add_(x).exp_()\nreturn row",
    "chunks": "y = x * 1\nleft = y[:, :1]\nright = y[:, 1:]\nright += left.clone()\nreturn y",
    "by a callee": "def clear(t):\n    t[0] = 0\ny = x * 1\nclear(y.t())\nreturn y",
    "masked": "y = x * 1\ny[y > 0] *= 3\ny[0, [0, 2]] = x[1, :2]\nreturn y",
    "into zeros": "y = torch.zeros(2, 3)\nfor i in range(2):\n"
    "    y[i] = x[i] * i\ny[:, 0] += x[:, 1]\nreturn y",
    "functional": "y = x * 1\nF.relu(y, inplace=True)\nreturn y",
    "layer": "act = nn.LeakyReLU(0.3, inplace=True)\ny = x * 1\nreturn act(y) + y",
    "first in a chain": "y = x * 1\nreturn nn.Sequential(nn.ReLU(True), nn.Tanh())(y) + y",
    "after an identity": "y = x * 1\nz = nn.Identity()(y)\nz += 1\nreturn y",
    "data": "y = x * 1\ny.data.clamp_(min=0)\ny.data[0] = 2\nreturn y",
    "tapped chain": (
        "layers, outs, y = [nn.Tanh(), nn.ReLU(True)], [], x.detach()\n"
        "for layer in layers:\n    y = layer(y)\n    outs.append(y)\nreturn outs[0] * x"
    ),
}


@pytest.mark.parametrize("ending", ["", "result.sum().backward()\nresult = [result, x.grad]"])
@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_every_alias_sees_the_write(body, ending):
    assert_agrees(
        f"def f(x):\n{indent(body, '    ')}\n"
        f"x = torch.tensor([[1.0, -2, 3], [-0.5, 0.25, 2]], requires_grad={bool(ending)})\n"
        f"result = f(x)\n{ending}"
    )


COMPLEX_WRITES = [
    "out[:, :2] = z[:, 1:]",
    "out[:, [0, 2]] = z[0, :2]",
    "out[:, 1:] += z[:, :2]",
    "out += z",
    "out[0].copy_(z[1])",
    "out[1] = x[0]",
    "out.real = x",
    "out += z; out.imag *= x",
    "out.imag[:, :2] = x[:, 1:]",
    "out += z; out.real[0] += x[1]",
    "out = z * 2; out.imag = 0",
    "array = np.zeros(2, 'F'); array.imag = 1; array.real[0] = 2; out += z * complex(array[0])",
]


@pytest.mark.parametrize("style", ["auto", "exact"])
@pytest.mark.parametrize("write", COMPLEX_WRITES)
def test_gradients_pass_through_a_write_to_a_complex_tensor(write, style):
    source = f"""
        x = torch.tensor([[1.0, -2, 3], [-0.5, 0.25, 2]], requires_grad=True)
        out, z = torch.zeros(2, 3, dtype=torch.cfloat), torch.complex(x, x.sin())
        {write}
        y = torch.fft.irfft(out, n=5)
        y.square().sum().backward()
        result = y, x.grad
    """
    assert_agrees(source, style=style)


def test_a_method_that_writes_to_a_part_is_flagged():
    source = "import torch\nz = torch.ones(2, dtype=torch.cfloat)\nz.real[0].zero_()\n"
    assert serious(convert(source)) == [("TM201", "torch.Tensor.real")]


def test_a_field_named_real_is_left_alone():
    body = "class Gan:\n    def load(self, batch):\n        self.real = batch\n"
    assert converted(body).endswith(body)


def test_out_writes_into_the_destination():
    assert_agrees("""
        result = torch.zeros(2, 3)
        torch.add(torch.ones(3), 2, out=result[1])
    """)


def test_a_parameter_shares_memory_with_its_data():
    assert_agrees("""
        data = torch.empty(2, 3)
        weight = nn.Parameter(data)
        nn.init.constant_(data, 4)
        result = weight.detach()
    """)


def test_a_residual_block_needs_no_support():
    output = converted(
        dedent("""
        class Block(nn.Module):
            def __init__(self):
                super().__init__()
                self.conv = nn.Conv2d(4, 4, 1)
                self.relu = nn.ReLU(inplace=True)
                self.tail = nn.Sequential(nn.Conv2d(4, 4, 1), nn.ReLU(True))
            def forward(self, x):
                out = self.relu(self.conv(x))
                out = self.conv(out)
                out += x
                out = self.relu(out)
                return self.tail(out)
        """)
    )
    assert "ms_support" not in output
    assert "out += x" in output


def test_counters_are_left_alone():
    body = "def f(items, total=0):\n    for item in items:\n        total += 1\n    return total\n"
    assert converted(body).endswith(body)


def test_mindspore_fills_a_weight_in_its_own_memory():
    output = assert_agrees("""
        def fill(m):
            kept = m.bias.data
            nn.init.constant_(m.bias, 2)
            nn.init.normal_(m.weight, 3, 0)
            result.append(kept)

        result = []
        first, tied = nn.Linear(2, 3), nn.Linear(3, 2)
        tied.weight = nn.Parameter(first.weight.t())
        tied.apply(fill)
        result += [first.weight * 1, tied.weight * 1]
    """)
    assert "m.bias.data.copy_(ops.full_like(m.bias, 2))" in output
    assert "init.initializer(init.Normal(sigma=0, mean=3), m.weight.shape" in output


def test_a_function_that_is_chosen_at_run_time_takes_out():
    assert_agrees("""
        def gram(x, into):
            product = torch.baddbmm if x.ndim > 2 else torch.addmm
            product(into, x, x.mT, beta=0.0, out=into)
            return product(into, x, x.mT)

        into = torch.ones(2, 2)
        result = gram(torch.arange(6.0).reshape(2, 3), into), into
    """)


@pytest.mark.parametrize("options", [{"style": "exact"}, {"style": "exact", "grad": "tape"}])
def test_large_data_can_still_be_written_and_loaded_into(options):
    assert_agrees(
        """
        import torch
        from torch import nn

        torch.manual_seed(0)
        net = nn.Conv2d(2, 2, 3)
        net.place = nn.Parameter(torch.randn(1, 2, 30, 30))
        net.load_state_dict({name: value * 2 for name, value in net.state_dict().items()})
        images = torch.randn(1, 2, 30, 30)
        seen = net(images).mean()
        images = torch.randn(1, 2, 30, 30)
        images.add_(net.place)
        (seen + net(images).mean()).backward()
        result = net.place.grad, net.weight.grad, images.detach()
        """,
        **options,
    )


@pytest.mark.parametrize(
    "made",
    [
        "next(iter(DataLoader(TensorDataset(torch.ones(2, 2, 30, 30)), batch_size=2)))[0]",
        "(lambda shape: torch.rand(shape))((2, 2, 30, 30))",
        "seen_by_a_layer(torch.ones(2, 2, 30, 30))",
    ],
)
def test_large_data_can_be_written_wherever_it_came_from(made):
    assert_agrees(
        f"""
        import torch
        from torch import nn
        from torch.utils.data import DataLoader, TensorDataset

        torch.manual_seed(0)
        net = nn.Conv2d(2, 2, 3)

        def seen_by_a_layer(images):
            net(images)
            return images

        net.place = nn.Parameter({made})
        net.load_state_dict({{name: value * 2 for name, value in net.state_dict().items()}})
        images = {made}
        images.add_(net.place)
        net(images).mean().backward()
        result = net.place.grad, net.weight.grad, images.detach()
        """,
        style="exact",
        grad="tape",
    )
