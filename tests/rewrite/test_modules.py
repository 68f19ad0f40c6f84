"""Module classes as Cells."""

import mindspore as ms
import pytest
import torch

from converting import assert_agrees, convert_files, converted
from tomind.maps.look_alikes import CELL_RESERVED


def test_a_module_is_recognised_through_a_base_in_another_file():
    results = convert_files(
        {
            "base.py": "from torch import nn\nclass Base(nn.Module):\n    pass\n",
            "net.py": """
                import base
                class Net(base.Base):
                    def forward(self, x):
                        return super().forward(x.size(0))
            """,
        }
    )
    output = results["net.py"].output.decode()
    assert "def construct(self, x):\n        return super().construct(x.shape[0])" in output


def test_forward_in_every_role():
    assert_agrees("""
        class Mixin:
            def forward(self, x):
                return x + 1
        class A(Mixin, nn.Module):
            pass
        class B(nn.Module):
            def run(self, x):
                return x * 2
            forward = run
        class Plain:
            def forward(self, x):
                return x * 5
        x = torch.ones(2)
        result = [A()(x), B().forward(x), [m.forward(x) for m in eval("[A(), B(), Plain()]")]]
    """)


def test_classes_as_values_and_in_isinstance():
    assert_agrees("""
        def block(norm=nn.BatchNorm2d, conv=nn.Conv2d, **options):
            return nn.Sequential(conv(2, 3, 3, **options), norm(3), nn.Conv2d(3, 1, 1))
        net = block(bias=False)
        kinds = [isinstance(m, nn.Conv2d) for m in net], [type(m) == nn.BatchNorm2d for m in net]
        result = [kinds, list(net.state_dict()), net(torch.ones(2, 2, 5, 5)).shape]
    """)


def test_a_subclass_of_a_layer():
    assert_agrees("""
        class Doubled(nn.Conv2d):
            def __init__(self, *args, **kwargs):
                super().__init__(*args, **kwargs)
                nn.init.constant_(self.weight, 0.5)
                self.bias.data.zero_()
            def forward(self, x):
                again = F.conv2d(x, self.weight, None, self.stride, self.padding)
                return super().forward(x) + again
        result = Doubled(2, 3, 3, padding=(1, 0))(torch.ones(1, 2, 4, 5))
    """)


@pytest.mark.parametrize("name", ["cells", "phase", "recompute", "cell_type", "_params"])
@pytest.mark.parametrize("value", ["nn.Linear(2, 2)", "nn.Parameter(torch.ones(2))", "'text'"])
def test_names_that_cell_reserves(name, value):
    assert_agrees(f"""
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.{name} = {value}
            def forward(self, x):
                return isinstance(self.{name}, str)
        net = Net().eval()
        result = [net(1), list(net.state_dict()), isinstance(net.{name}, nn.Module)]
    """)


def test_every_public_name_of_cell_is_known_to_be_reserved():
    own = set(dir(ms.nn.Cell())) - set(dir(torch.nn.Module()))
    assert {name for name in own if name[0].islower()} <= CELL_RESERVED


def test_buffers_can_be_assigned():
    assert_agrees("""
        class Mean(nn.Module):
            def __init__(self):
                super().__init__()
                self.register_buffer("mean", torch.zeros(2))
                self.register_buffer("count", torch.tensor(0))
            def forward(self, x):
                self.mean = self.mean * 0.5 + x
                self.count += 1
        net = Mean()
        net(torch.ones(2)), net(torch.ones(2))
        result = net.state_dict()
    """)


def test_an_override_of_train_is_reached_from_a_parent():
    assert_agrees("""
        class Frozen(nn.Module):
            def __init__(self):
                super().__init__()
                self.norm = nn.BatchNorm1d(2)
            def train(self, mode=True):
                super().train(mode)
                self.norm.eval()
                return self
        inner = Frozen()
        result = [inner.training, inner.norm.training]
        nn.Sequential(inner).train()
        result += [inner.training, inner.norm.training, inner.eval().training]
    """)


def test_a_training_loop_called_train_keeps_its_name():
    assert_agrees("""
        class Agent(nn.Module):
            def train(self, data, epochs):
                return data * epochs
        result = Agent().train(2, 3)
    """)


def test_a_module_with_no_constructor_starts_in_training():
    assert_agrees("""
        class Noise(nn.Module):
            def forward(self, x):
                return self.training
        result = Noise()(1)
    """)


def test_replacing_a_child_of_a_sequential_by_name():
    assert_agrees("""
        from collections import OrderedDict
        net = nn.Sequential(OrderedDict(act=nn.Tanh()))
        net.act = nn.Sigmoid()
        setattr(net, "last", nn.Tanh())
        result = net(torch.ones(2))
    """)


def test_native_layers_leave_numpys_stream_alone():
    assert "= mint.nn.Linear(2, 3)" in converted("layer = nn.Linear(2, 3)")
    assert_agrees("layers = nn.Linear(2, 3), nn.Conv2d(2, 3, 1)\nresult = np.random.rand(3)")


def test_a_subclass_of_a_layer_assigns_the_layers_buffers():
    assert_agrees("""
        class Counting(nn.BatchNorm1d):
            def forward(self, x):
                self.num_batches_tracked += 1
                self.running_mean = x.mean(0)
                return x
        layer = Counting(2)
        layer(torch.ones(3, 2))
        result = dict(layer.state_dict())["running_mean"] * 1, layer.num_batches_tracked.item()
    """)


def test_forward_is_found_and_replaced_by_name():
    assert_agrees("""
        def doubled(module):
            inner = getattr(module, "forward") if hasattr(module, "forward") else None
            setattr(module, "forward", lambda x: 2 * inner(x))
            return module
        result = doubled(nn.Tanh())(torch.ones(2))
    """)


def test_a_transform_may_be_a_module():
    assert_agrees("""
        class Shift(torch.distributions.Transform, nn.Module):
            def __init__(self):
                super().__init__()
                self.by = nn.Parameter(torch.ones(2))
        result = list(Shift().state_dict())
    """)


@pytest.mark.parametrize("data", ["torch.ones(2, requires_grad=True)", "first * 2", "doubled"])
def test_a_parameter_made_from_a_tracked_tensor_is_a_leaf(data):
    source = f"""
        first = nn.Parameter(torch.ones(2))
        doubled = first * 2
        second = nn.Parameter({data})
        nn.init.constant_(second, 3)
        (second * second + first).sum().backward()
        result = first.grad, second.grad
    """
    assert_agrees(source, grad="tape")


@pytest.mark.parametrize(
    "method",
    [
        "def double(*args): return super(Net, args[0]).double()",
        "double = lambda this: super().double()",
        "def double(self): return (lambda other: super(Net, self).double())(3)",
        "def double(self): parent = super(); return parent.double()",
        "def double(self): step = super().double; return step()",
        "def double(self): step = super().to; return step(torch.float64)",
    ],
)
def test_a_method_of_super_gets_the_instance_however_that_is_written(method):
    assert_agrees(
        f"""
        import torch

        class Net(torch.nn.Linear):
            {method}

        result = str(Net(2, 2).double().weight.dtype)
        """
    )
