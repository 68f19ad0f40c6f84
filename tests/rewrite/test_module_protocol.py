"""What libraries override in a module, and read from its insides."""

import sys
import types

import pytest

import converting
from converting import assert_agrees, convert_files


@pytest.fixture
def importable(monkeypatch):
    """Pickle finds a class through its module."""

    def execute(source):
        module = types.ModuleType("snippet")
        monkeypatch.setitem(sys.modules, "snippet", module)
        exec(source, vars(module))
        return module.result

    monkeypatch.setattr(converting, "execute", execute)


def test_casts_go_through_an_override_of_apply():
    assert_agrees("""
        class Head(nn.Module):
            def __init__(self):
                super().__init__()
                self.scale, self.stride = nn.Parameter(torch.ones(1)), torch.ones(1)
            def _apply(self, fn, *args, **kwargs):
                self = super()._apply(fn, *args, **kwargs)
                self.stride = fn(self.stride)
                return self
        nets = nn.Sequential(Head()).double(), nn.Sequential(Head()).to("cpu", torch.float16)
        result = [[net[0].stride, net[0].scale.data] for net in nets]
    """)


def test_a_wrapper_and_a_proxy_hand_members_on():
    assert_agrees("""
        class Inner(nn.Module):
            width = 3
            def forward(self, x):
                return x * 2 if self.training else x
        class Wrap(nn.Module):
            def __init__(self, module):
                super().__init__()
                self.module = module
            def __getattr__(self, name):
                if name in self.__dict__.get("_modules", {}):
                    return self._modules[name]
                return getattr(self.module, name)
            def forward(self, x):
                return self.module(x)
        class Proxy:
            def __init__(self, inner):
                self.inner = inner
            def __getattr__(self, name):
                return getattr(self.inner, name)
        x, net = torch.ones(2, 3), copy.deepcopy(Wrap(Inner()))
        result = [net.width, net(x), hasattr(net, "depth")]
        proxy = Proxy(net)
        proxy.eval()
        result += [proxy.forward(x), proxy.training, list(proxy.parameters()), Proxy(x).size(1)]
        result.append(Wrap(nn.Conv2d(2, 2, 1, groups=2)).groups)
    """)


@pytest.mark.parametrize(
    "twin",
    [
        "pickle.loads(pickle.dumps({'net': net}))['net']",
        "copy.deepcopy(net)",
        "torch.save(net, file) or file.seek(0) or torch.load(file, weights_only=False)",
    ],
)
def test_a_copied_module_has_its_layers_and_its_own_state(importable, twin):
    assert_agrees(f"""
        import io, pickle, threading
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.lock, self.restored = threading.Lock(), 0
                self.body = nn.Sequential(
                    nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.ReLU(), nn.MaxPool2d(2),
                    nn.Dropout(0.2), nn.AvgPool2d(1), nn.Flatten(), nn.Linear(2, 3),
                    nn.LeakyReLU(0.3), nn.Softmax(1),
                )
            def forward(self, x):
                return self.body(x)
            def __getstate__(self):
                state = self.__dict__.copy()
                del state["lock"]
                return state
            def __setstate__(self, state):
                super().__setstate__(state)
                self.lock, self.restored = threading.Lock(), self.restored + 1
        net, x, file = Net().eval(), torch.rand(2, 1, 4, 4), io.BytesIO()
        before = net(x)
        twin = {twin}
        net.body[0].weight.data.mul_(3)
        result = [torch.equal(twin(x), before), twin.restored, twin.training]
        result += twin.state_dict()
    """)


def test_a_trusted_checkpoint_gives_back_the_programs_own_objects(importable):
    assert_agrees("""
        import collections, dataclasses, enum, io, pickle
        class Mode(enum.Enum):
            FAST = 1
        @dataclasses.dataclass(frozen=True, slots=True)
        class Config:
            mode: Mode
        class Meter:
            __slots__ = ("total",)
        Pair = collections.namedtuple("Pair", "a b")
        meter, file = Meter(), io.BytesIO()
        meter.total = torch.ones(1)
        torch.save([Config(Mode.FAST), Pair(1, 2), meter], file)
        file.seek(0)
        config, pair, meter = torch.load(file, weights_only=False)
        result = [config == Config(Mode.FAST), pair.b, meter.total, isinstance(meter, Meter)]
        file.seek(0)
        try:
            torch.load(file, weights_only=True)
        except pickle.UnpicklingError:
            result.append("refused")
    """)


def test_the_mode_of_a_module_of_unknown_type():
    assert_agrees("""
        class Bare(nn.Module):
            pass
        nets = [nn.ReLU(), nn.Linear(1, 1), Bare(), nn.ReLU().eval(), nn.Tanh(), Bare()]
        for net in nets[4:]:
            net.training = False
        result = list(map(lambda net: net.training, nets))
    """)


def test_members_of_a_module_of_unknown_type():
    assert_agrees("""
        import types
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.phase, self.cells = "warm", nn.ModuleList([nn.Linear(1, 1)])
                self.register_buffer("count", torch.zeros(1))
        def use(net, options):
            net.count = net.count + 1
            switch = net.eval if options.phase == "test" else net.train
            switch()
            return [net.phase, len(net.cells), net.training, net.count, list(net.state_dict())]
        result = list(map(use, [Net()], [types.SimpleNamespace(phase="test")]))
    """)


def test_a_base_that_is_chosen_at_run_time():
    assert_agrees("""
        def shifted(base):
            class Shifted(base):
                def forward(self, x):
                    return super().forward(x) + 1
            return Shifted
        class Plain:
            def forward(self, x):
                return x * 3
        doubling = type("Doubling", (nn.Tanh,), {"forward": lambda self, x: x * 2})
        x = torch.ones(1)
        result = [shifted(nn.GELU)()(x), shifted(Plain)().forward(x), doubling()(x)]
    """)


def test_a_function_in_a_class_is_not_a_method():
    assert_agrees("""
        class Net(nn.Module):
            conv, pool = None, None
            act = torch.relu
            spread = torch.std if pool is None else torch.var
            def forward(self, x):
                return self.conv(self.act(x), weight=x) + self.spread(x)
        Net.conv = torch.conv1d
        result = Net()(torch.arange(-1.0, 3).view(1, 1, 4))
    """)


def test_classes_that_select_a_function():
    assert_agrees("""
        import functools
        @functools.singledispatch
        def kind(value):
            match value:
                case nn.ReLU():
                    return "relu"
            return "other"
        kind.register(torch.Tensor)(lambda value: "tensor")
        kind.register(nn.Tanh)(lambda value: "tanh")
        result = [kind(value) for value in (torch.ones(1), nn.Tanh(), nn.ReLU(), 1)]
        result.append({torch.Tensor: nn.Module.__name__}[type(torch.ones(1))])
    """)


def test_methods_that_are_named_in_a_list():
    assert_agrees("""
        net = nn.Sequential(nn.Linear(1, 1))
        for name in ("eval", "double", "lacking"):
            if hasattr(net, name):
                getattr(net, name)()
        result = [net.training, net[0].weight.dtype == torch.float64]
    """)


def test_an_unrelated_class_changes_no_other_file():
    model = """
        import torch.nn as nn
        class Bare(nn.Module):
            pass
        def use(net, value):
            net.count = value
            return net.phase
    """
    other = """
        import model
        import torch.nn as nn
        class Other(nn.Module):
            def __init__(self, count):
                super().__init__()
                self.phase = nn.Tanh()
                self.register_buffer("count", count)
        def mode(net):
            return net.training
    """
    alone = convert_files({"model.py": model})["model.py"].output
    assert convert_files({"model.py": model, "other.py": other})["model.py"].output == alone
