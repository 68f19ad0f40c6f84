"""`--with`, on small packages that are made up and installed for a Python of their own."""

import json
import os
import sys

import pytest

import tomind
from tomind.project import pipeline
from tomind.project.vendor import converting
from trees import codes, make_tree, python, snapshot

METADATA = """\
Metadata-Version: 2.1
Name: Net-Zoo
Version: 1.4
Requires-Dist: torch>=2
Requires-Dist: pyyaml>=5
Requires-Dist: sphinx; extra == "docs"
"""
INSTALLED = {
    "Net_Zoo-1.4.dist-info/METADATA": METADATA,
    "Net_Zoo-1.4.dist-info/RECORD": "zoo/__init__.py,,\n",
    "Net_Zoo-1.4.dist-info/licenses/LICENSE": "Free to use.\n",
    "zoo/__init__.py": """
        import importlib
        from typing import TYPE_CHECKING

        _HOMES = {"Block": "blocks", "build": "factory", "Rare": "rare", "Wide": "models.wide"}
        if TYPE_CHECKING:
            from .blocks import Block
            from .factory import build
            from .models.wide import Wide
            from .rare import Rare

        def __getattr__(name):
            if name not in _HOMES:
                raise AttributeError(name)
            return getattr(importlib.import_module("." + _HOMES[name], __name__), name)
        """,
    "zoo/checks.py": """
        import importlib.metadata
        import importlib.util

        def installed(name):
            return importlib.util.find_spec(name) and importlib.metadata.version(name)

        if installed("torch"):
            from torch.nn import Linear
        else:
            Linear = None
        """,
    "zoo/mixins.py": """
        class Counting:
            def count(self):
                return sum(weight.numel() for weight in self.parameters())

            def twice(self, x):
                return self.forward(self.forward(x))
        """,
    "zoo/blocks.py": """
        import contextlib
        import torch
        from torch import nn
        from .checks import Linear
        from .mixins import Counting
        from scaling import scaled

        @contextlib.contextmanager
        def no_init():
            kept = {"uniform_": nn.init.uniform_, "kaiming_uniform_": nn.init.kaiming_uniform_}
            for name in kept:
                setattr(nn.init, name, lambda *args, **options: None)
            yield
            for name, function in kept.items():
                setattr(nn.init, name, function)

        class Block(nn.Module, Counting):
            def __init__(self):
                super().__init__()
                self.cells = Linear(3, 3)
                self.register_buffer("calls", torch.zeros(()))

            def forward(self, x):
                return scaled(self.cells(x))

            def exported(self):
                return torch.jit.save(self, "block.pt")
        """,
    "zoo/factory.py": """
        import importlib
        from pathlib import Path

        def build():
            name = (Path(__file__).parent / "data" / "default.txt").read_text()
            return importlib.import_module(f"zoo.models.{name}").Net()
        """,
    "zoo/data/default.txt": "deep",
    "zoo/models/__init__.py": "",
    "zoo/models/deep.py": """
        from ..blocks import Block

        class Net(Block):
            def forward(self, x):
                return super().forward(x).tanh()
        """,
    "zoo/models/wide.py": "from ..blocks import Block\n\nclass Wide(Block):\n    pass\n",
    "zoo/rare.py": "import torch\n\nclass Rare:\n    pass\n",
    "scaling.py": "import torch\n\ndef scaled(x):\n    return x * torch.arange(x.size(1))\n",
    "needs_torch-1.dist-info/METADATA": "Name: needs_torch\nVersion: 1\nRequires-Dist: torch\n",
    "needs_torch.py": "",
    "plain/__init__.py": """
        try:
            from .extra import convert
        except ImportError:
            pass

        def double(x):
            return 2 * x
        """,
    "plain/extra.py": "import torch\n\ndef convert(x):\n    return torch.tensor(x)\n",
}
PROJECT = {
    "model.py": """
        import zoo

        class Mine(zoo.Block):
            def forward(self, x):
                self.calls = self.calls + 1
                return super().forward(x) + self.cells.bias
        """,
    "tools/train.py": """
        import importlib.metadata
        import sys
        sys.path.append(".")
        import torch
        from model import Mine
        from zoo import build
        from zoo.blocks import no_init
        from zoo.checks import installed

        torch.manual_seed(0)
        with no_init():
            build()
        for net in (build(), Mine()):
            optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
            for _ in range(2):
                optimizer.zero_grad()
                loss = net.twice(torch.ones(2, 3)).square().mean()
                loss.backward()
                optimizer.step()
            print(f"{loss.item():.3f} {net.count()} {net.calls.item()}", list(net.state_dict()))
        is_loaded = "torch.nn" in list(sys.modules)
        import plain  # which is not converted, and loads PyTorch where that is installed
        print(plain.double(2), importlib.metadata.version("Net-Zoo"), installed("absent"))
        print(bool(installed("needs_torch")), is_loaded)
        """,
    "requirements.txt": "net_zoo==1.4\nplain\n",
}


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "cache of test_with"
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: folder)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Only an interpreter that is started sees it."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    return make_tree(tmp_path / "site", INSTALLED)


@pytest.fixture
def src(tmp_path, site):
    return make_tree(tmp_path / "src", PROJECT)


def convert(src, *wanted, **options):
    return tomind.convert(src, with_=wanted, python=sys.executable, jobs=1, **options)


def taken(done):
    return {str(file.path).removeprefix("ms_deps/") for file in done.dependency_files}


@pytest.mark.parametrize("part_bytes", [2**20, 0], ids=["as one", "file by file"])
def test_a_project_runs_on_its_converted_packages(src, monkeypatch, part_bytes):
    monkeypatch.setattr(converting, "_PART_BYTES", part_bytes)
    done = convert(src, "auto", style="exact")
    assert not [finding for finding in done.findings if finding.is_serious]
    before, after = (python("tools/train.py", cwd=folder) for folder in (src, done.out))
    assert after.returncode == 0, after.stderr
    *wanted, last = before.stdout.splitlines()
    assert len(wanted) == 3 and last == "True True"
    assert after.stdout.splitlines() == [*wanted, "False False"]


def test_only_what_is_reached_is_taken(src):
    done = convert(src, "auto")
    assert taken(done) == {
        "scaling.py",
        *(f"zoo/{name}.py" for name in ("__init__", "blocks", "checks", "factory", "mixins")),
        *(f"zoo/models/{name}.py" for name in ("__init__", "deep", "wide")),
    }
    failure = python("-c", "import zoo; zoo.Rare", cwd=done.out).stderr
    assert "add --with zoo.rare" in failure.splitlines()[-1]


def test_a_module_can_be_named_and_a_registry_narrowed(src):
    patterns = ["ms_deps/zoo/models/*", "!ms_deps/zoo/models/deep", "ms_deps/zoo/blocks"]
    found = taken(convert(src, "zoo.rare", exclude=patterns, write=False))
    assert {"zoo/rare.py", "zoo/models/deep.py", "zoo/blocks.py"} <= found
    assert not {"zoo/models/wide.py", "scaling.py"} & found


def test_a_string_in_the_project_reaches_a_lazy_member(src):
    make_tree(src, {"pick.py": "import zoo\n\nkind = getattr(zoo, {'r': 'Rare'}['r'])\n"})
    assert "zoo/rare.py" in taken(convert(src, "zoo", write=False))


def test_licences_versions_and_requirements_come_along(src):
    files = snapshot(convert(src, "Net-Zoo", "scaling").out)
    assert files["ms_deps/Net_Zoo-1.4.dist-info/licenses/LICENSE"] == b"Free to use.\n"
    needs = ["mindspore>=2.10,<2.11", "numpy<2", "pyyaml>=5"]
    assert files["requirements.txt"].decode().split("\n")[:5] == ["# net_zoo==1.4", "plain", *needs]
    heading, *listed = files["ms_deps/requirements.txt"].decode().splitlines()
    assert "zoo 1.4" in heading and listed[:3] == needs


def test_without_the_option_a_finding_names_it(src):
    make_tree(src, {"more.py": "from plain import convert\n"})
    found = [f for f in convert(src, write=False).findings if f.code == "TM203"]
    assert {(f.path, f.api) for f in found} >= {("model.py", "zoo"), ("more.py", "plain")}
    assert all(f"--with {f.api}" in f.advice for f in found)
    (src / "more.py").unlink()
    assert {f.api for f in convert(src, write=False).findings if f.code == "TM203"} == {"zoo"}


def test_a_package_that_only_takes_tensors_stays_as_it_is(tmp_path):
    text = "import torch\nfrom tensorboardX import SummaryWriter\nwriter = SummaryWriter()\n"
    files = snapshot(convert(make_tree(tmp_path / "src", {"log.py": text}), "auto").out)
    assert b"writing_tensors(SummaryWriter)" in files["log.py"]
    assert not any(name.startswith("ms_deps") for name in files)


def test_a_package_that_stays_as_installed_is_flagged_for_its_part_that_needs_torch(tmp_path):
    names = {"a.py": "hf_hub_download", "b.py": "PyTorchModelHubMixin"}
    files = {path: f"from huggingface_hub import {name}\n" for path, name in names.items()}
    (finding,) = convert(make_tree(tmp_path / "src", files), write=False).findings
    assert finding.path == "b.py" and "--with huggingface_hub" in finding.advice


@pytest.mark.parametrize("has_record", [True, False])
def test_a_package_that_never_names_torch_may_stand_on_one_that_does(site, tmp_path, has_record):
    files = {"wrapper.py": "import plain, cyclic\nfrom zoo.blocks import Block\n"}
    files["cyclic.py"] = "import json, cyclic_too\n"
    files["cyclic_too.py"] = "import cyclic\n"
    if has_record:
        files["wrapper-1.dist-info/METADATA"] = (
            "Name: wrapper\nVersion: 1\nRequires-Dist: Net-Zoo\n"
        )
        files["wrapper-1.dist-info/RECORD"] = "wrapper.py,,\n"
    make_tree(site, files)
    src = make_tree(tmp_path / "src", {"a.py": "import cyclic\nfrom wrapper import Block\n"})
    assert [f.api for f in convert(src, write=False).findings if f.code == "TM203"] == ["wrapper"]
    packages = {path.split("/")[0] for path in taken(convert(src, "auto", write=False))}
    assert packages == {"wrapper.py", "zoo", "scaling.py"}


def test_functions_that_hide_their_modules_are_followed_to_an_end(tmp_path, site):
    """As sympy's `simplify`, which is a package, a module in that, and a function in that."""
    hiding = "from .tidy import tidy\n"
    files = {"algebra/__init__.py": hiding, "algebra/tidy/__init__.py": hiding}
    make_tree(site, files | {"algebra/tidy/tidy.py": "import torch\n\ndef tidy(): ...\n"})
    src = make_tree(tmp_path / "src", {"main.py": "from algebra import tidy\n"})
    assert "ms_deps/algebra/tidy/tidy.py" in snapshot(convert(src, "auto").out)


def test_findings_in_a_dependency_are_apart(src, tmp_path):
    settings = f'[tool.tomind]\nwith = ["../site/zoo", "auto"]\npython = "{sys.executable}"\n'
    make_tree(src, {"pyproject.toml": settings})
    reports = [f"--report={tmp_path}/r.{kind}" for kind in ("json", "md", "html")]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = python("-m", "tomind", "convert", src, "--check", *reports, env=environment)
    assert done.returncode == 0 and not (tmp_path / "src_ms").exists()
    assert "zoo 1.4, in ms_deps: 8 modules; 1 unsupported, 2 to review" in done.stdout
    report = json.loads((tmp_path / "r.json").read_text())
    assert report["summary"]["unsupported"] == 0
    _, zoo = report["dependencies"]
    assert ("ms_deps/zoo/blocks.py", "torch.jit.save") in [
        (f["path"], f["api"]) for f in zoo["findings"]
    ]
    assert all("zoo 1.4" in (tmp_path / f"r.{kind}").read_text() for kind in ("md", "html"))


@pytest.fixture
def converted(monkeypatch):
    """The files that are given to workers."""
    converted = []
    run = pipeline.convert_in_workers

    def recording(groups, *args, **options):
        converted.extend(str(p) for g in groups for p, text in g.items() if type(text) is bytes)
        return run(groups, *args, **options)

    monkeypatch.setattr("tomind.project.pipeline.convert_in_workers", recording)
    return converted


def test_the_cache_goes_by_content(src, site, converted):
    first = snapshot(convert(src, "auto").out)
    converted.clear()
    assert snapshot(convert(src, "auto").out) == first
    assert sorted(converted) == ["model.py", "tools/train.py"]
    make_tree(site, {"zoo/mixins.py": "class Counting:\n    changed = True\n"})
    assert b"changed" in (convert(src, "auto").out / "ms_deps/zoo/mixins.py").read_bytes()
    assert "ms_deps/scaling.py" not in converted


def test_one_more_import_leaves_the_other_parts_cached(src, site, converted, monkeypatch):
    monkeypatch.setattr(converting, "_PART_BYTES", 150)
    source = "import torch\n\nsize = torch.ones({}).size(0)  # " + "-" * 50 + "\n"
    modules = {f"many/m{n}.py": source.format(n) for n in range(6)}
    make_tree(site, modules | {"many/__init__.py": "", "other.py": "import torch\n"})
    make_tree(src, {"more.py": "from many import m1, m2, m3, m4, m5\n"})
    convert(src, "auto", write=False)
    converted.clear()
    make_tree(src, {"more.py": "import other\nfrom many import m0, m1, m2, m3, m4, m5\n"})
    convert(src, "auto", write=False)
    again = {path.removeprefix("ms_deps/") for path in converted if "ms_deps" in path}
    assert again == {"other.py", "many/__init__.py", "many/m0.py", "many/m1.py"}


def test_converting_again(src, tmp_path):
    out = convert(src, "auto").out
    first = snapshot(out)
    again = convert(out, "auto", out=tmp_path / "again")
    assert not [finding for finding in again.findings if finding.is_serious]
    assert {**snapshot(again.out), ".tomind.json": 0} == {**first, ".tomind.json": 0}
    assert python("-m", "tomind", "support", out).returncode == 0
    assert {**snapshot(out), ".tomind.json": 0} == {**first, ".tomind.json": 0}
    (out / "ms_deps/scaling.py").write_text("# mine\n")
    assert codes(convert(src, "auto"), "TM004") == [("ms_deps/scaling.py", "TM004")]
    convert(src)
    assert [name for name in snapshot(out) if "zoo" in name] == []
    assert (out / "ms_deps/scaling.py").read_text() == "# mine\n"


def test_a_source_that_is_a_package_finds_them(site, tmp_path):
    package = make_tree(tmp_path / "mine", {"__init__.py": "import scaling\n"})
    out = convert(package, "auto", out=tmp_path / "out/mine").out
    shown = python("-c", "import mine; print(mine.scaling.__file__)", cwd=out.parent)
    assert shown.stdout == f"{out}/ms_deps/scaling.py\n"


def test_a_repository_gives_its_package_and_licence(tmp_path):
    files = {
        "LICENSE.txt": "Mine.\n",
        "src/kit/__init__.py": "import torch\n",
        "tests/__init__.py": "",
    }
    repository = make_tree(tmp_path / "kit-main", files)
    src = make_tree(tmp_path / "src", {"a.py": "import kit\n"})
    done = tomind.convert(src, with_=repository)
    assert taken(done) == {"kit/__init__.py"}
    assert (done.out / "ms_deps/kit.licenses/LICENSE.txt").read_text() == "Mine.\n"


def test_verify_converts_them_too(src):
    tomind.assert_parity(
        "model.py:Mine()",
        inputs=["f32(2,3)"],
        with_=["auto"],
        torch_python=sys.executable,
        base=src,
    )


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"with_": "absent"}, "--with absent: it is not installed for"),
        ({"with_": "./absent"}, "absent: no such file or folder"),
        ({"with_": "torch"}, "torch is not a package that is built on PyTorch"),
        ({"with_": "zoo.absent", "python": sys.executable}, "zoo has no such module"),
        ({"python": "/absent/python"}, "/absent/python: cannot be started"),
        ({"python": "false"}, "false: it is not a working Python"),
    ],
)
def test_a_wrong_option_is_refused(src, tmp_path, options, problem):
    with pytest.raises(tomind.UserError, match=problem):
        tomind.convert(src, **options)
    assert not (tmp_path / "src_ms").exists()


def test_the_folder_cannot_be_the_projects_own(src):
    with pytest.raises(tomind.UserError, match="ms_deps is kept for converted packages"):
        tomind.convert(make_tree(src, {"ms_deps/mine.py": ""}))
