"""`--with` on a made-up package that is put together as Hugging Face's transformers is."""

import os
import sys

import pytest

import tomind
from trees import make_tree, python

LAZY = """
    import sys
    from typing import TYPE_CHECKING
    from {up}lazy import Lazy

    if TYPE_CHECKING:
        {typed}
    else:
        sys.modules[__name__] = Lazy(__name__, __path__, {homes})
    """
FOREIGN = "import tensorflow as tf\n\ndef TFTiny(x):\n    return tf.abs(x).size(0)\n"
INSTALLED = {
    "hub/__init__.py": LAZY.format(
        up=".",
        typed="from .auto import *; from .export import *; from .models.tiny import *",
        homes={"Auto": "auto", "Exporter": "export", "Tiny": "models.tiny"},
    ),
    "hub/lazy.py": """
        import importlib
        from types import ModuleType

        class Lazy(ModuleType):
            def __init__(self, name, path, homes):
                super().__init__(name)
                self.__path__, self._homes = path, homes

            def __getattr__(self, name):
                if name not in self._homes:
                    raise AttributeError(name)
                module = importlib.import_module("." + self._homes[name], self.__name__)
                return getattr(module, name)
        """,
    "hub/auto.py": """
        import importlib

        __all__ = ["Auto"]
        FOR_TENSORFLOW = {"tiny": "TFTiny"}

        class Auto:
            @classmethod
            def from_pretrained(cls, kind, path):
                module = importlib.import_module(f".{kind}", "hub.models")
                return getattr(module, kind.title()).from_pretrained(path)
        """,
    "hub/export.py": "import torch\n\n__all__ = ['Exporter']\n\nclass Exporter:\n    pass\n",
    "hub/optional.py": """
        import importlib.metadata
        import importlib.util

        def has(name):
            if importlib.util.find_spec(name) is None:
                return False
            return int(importlib.metadata.version(name).split(".")[0]) >= 2

        if has("torch"):
            from torch.nn.functional import scaled_dot_product_attention as attend
        else:
            attend = None
        """,
    "hub/base.py": """
        import contextlib
        import sys
        import torch
        from torch import nn
        from torch.distributed.tensor import Replicate
        from .optional import has

        if has("booster"):
            import booster

        class Plan:
            def __init__(self, layout=None):
                self.layout = layout or Replicate()

        PLANS = {"default": Plan(), "given": Plan(Replicate())}
        INITIALISERS = {
            "normal_": nn.init.normal_,
            "uniform_": nn.init.uniform_,
            "xavier_uniform_": nn.init.xavier_uniform_,
            "kaiming_uniform_": nn.init.kaiming_uniform_,
        }

        @contextlib.contextmanager
        def no_init():
            for name in INITIALISERS:
                setattr(torch.nn.init, name, lambda *args, **options: None)
            yield
            for name, function in INITIALISERS.items():
                setattr(torch.nn.init, name, function)

        def unless_loaded(name):
            def initialise(tensor, *args, **options):
                if not getattr(tensor, "is_loaded", False):
                    INITIALISERS[name](tensor, *args, **options)
            return initialise

        @contextlib.contextmanager
        def keeping_loaded():
            homes = ("torch.nn.init", "torch.nn.modules.activation", "torch.nn.modules.linear")
            modules = [sys.modules[home] for home in homes if home in sys.modules]
            places = [(m, name) for m in modules for name in INITIALISERS if hasattr(m, name)]
            for module, name in places:
                setattr(module, name, unless_loaded(name))
            yield
            for module, name in places:
                setattr(module, name, INITIALISERS[name])

        @contextlib.contextmanager
        def without_memory():
            kept = nn.Module.register_parameter

            def register(module, name, value):
                kept(module, name, value)

            nn.Module.register_parameter = register
            yield
            nn.Module.register_parameter = kept

        class Pretrained(nn.Module):
            @classmethod
            def from_pretrained(cls, path):
                with no_init(), without_memory():
                    model = cls()
                model.load_state_dict(torch.load(path), assign=True)
                model.head.weight = model.embed.weight
                for weight in model.parameters():
                    weight.is_loaded = True
                with keeping_loaded():
                    model.initialise()
                return model.eval()

            def initialise(self):
                self.head.reset_parameters()

            @torch.no_grad()
            def generate(self, tokens, count):
                for _ in range(count):
                    tokens = torch.cat([tokens, self(tokens)[:, -1:].argmax(-1)], dim=-1)
                return tokens
        """,
    "hub/models/__init__.py": "",
    "hub/models/tiny/__init__.py": LAZY.format(
        up="...",
        typed="from .modeling import *; from .modeling_tf import *",
        homes={"Tiny": "modeling"},
    ),
    "hub/models/tiny/modeling_tf.py": FOREIGN,
    "hub/models/tiny/modular.py": "import torch\n",
    "hub/models/tiny/modeling.py": """
        import torch
        from torch import nn
        from torch._dynamo._trace_wrapped_higher_order_op import TransformGetItemToIndex
        from ...base import Pretrained
        from ...optional import attend

        __all__ = ["Tiny"]

        def mask_for(tokens):
            def keeps(batch, query, key):
                return (key <= query) & (tokens[batch, key] < 99)

            for dims in ((None, None, 0), (None, 0, None), (0, None, None)):
                keeps = torch.vmap(keeps, in_dims=dims, out_dims=0)
            places = torch.arange(tokens.size(1))
            with TransformGetItemToIndex():
                return keeps(torch.arange(tokens.size(0)), places, places)

        class Tiny(Pretrained):
            def __init__(self):
                super().__init__()
                self.embed, self.head = nn.Embedding(9, 4), nn.Linear(4, 9)
                self.head.weight = self.embed.weight

            def forward(self, tokens):
                x = self.embed(tokens)
                return self.head(attend(x, x.roll(1, -1), x.flip(-1), attn_mask=mask_for(tokens)))
        """,
}
SCRIPT = """
    import torch
    from hub import Auto, Tiny

    class Mine(Tiny):
        def initialise(self):
            torch.nn.init.normal_(self.embed.weight, 0.0, 9.0)

    torch.manual_seed(0)
    torch.save(Tiny().state_dict(), "tiny.pt")
    model = Auto.from_pretrained("tiny", "tiny.pt")
    assert torch.equal(Mine.from_pretrained("tiny.pt").embed.weight, model.embed.weight)
    tokens = torch.randint(9, (2, 3))
    model(tokens).square().mean().backward()
    print([(name, round(p.grad.norm().item(), 3)) for name, p in model.named_parameters()])
    print(tokens.tolist(), model.generate(tokens, 3).tolist())
    """


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    site = make_tree(tmp_path / "site", INSTALLED)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


@pytest.fixture
def done(tmp_path, site):
    src = make_tree(tmp_path / "src", {"run.py": SCRIPT})
    return tomind.convert(src, with_="auto", python=sys.executable, style="exact", jobs=1)


def test_an_initialiser_is_one_that_the_package_can_replace(tmp_path, site):
    source = """
        import torch, hub.base

        layer = torch.nn.Linear(2, 3)
        torch.nn.init.normal_(layer.weight, 0.0, 0.02)
        """
    src = make_tree(tmp_path / "src", {"run.py": source})
    out = tomind.convert(src, with_="hub", python=sys.executable, jobs=1).out
    assert "ms_support.init_normal_(layer.weight" in (out / "run.py").read_text()


def test_a_model_loads_learns_and_generates(done, tmp_path):
    before, after = (python("run.py", cwd=folder) for folder in (tmp_path / "src", done.out))
    assert (before.returncode, after.returncode) == (0, 0), before.stderr + after.stderr
    assert after.stdout == before.stdout and len(before.stdout.splitlines()) == 2
    assert not [finding for finding in done.findings if finding.is_serious]

    hub = done.out / "ms_deps/hub"
    assert (hub / "models/tiny/modeling_tf.py").read_text() == FOREIGN
    for unreached in ("export.py", "models/tiny/modular.py"):
        assert "was left out" in (hub / unreached).read_text()
