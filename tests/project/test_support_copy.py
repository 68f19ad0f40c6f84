"""A copy of ms_support holds what its names need, and no more."""

import ast
import random
import subprocess
import sys
from pathlib import Path

import pytest

import tomind
from tomind.maps.support_index import support_index
from tomind.project.support import package, source
from tomind.project.support.package import package_for
from tomind.project.support.printing import module_text
from tomind.project.support.selection import Selection
from tomind.project.support.source import Place
from tomind.project.support.uses import Uses
from trees import make_tree, python

EXPORTS = support_index().module_of


def written(folder, names):
    return make_tree(
        folder, {str(path): text for path, text in package_for(Uses(names)).files.items()}
    )


def lint(folder, rules):
    options = "--isolated", "--no-cache", "--line-length=100", "--output-format=concise"
    command = [sys.executable, "-m", "ruff", "check", *options, f"--select={rules}", folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[:3000] + done.stderr


class Text:
    """What a module's text offers and takes, found without the code under test."""

    def __init__(self, module, text):
        tree, self.takes = ast.parse(text), set()
        self.offers = set(compile(tree, module, "exec").co_names)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                path = ".".join([*module.split(".")[: -node.level], *filter(None, [node.module])])
                for alias in node.names:
                    if (whole := f"{path}.{alias.name}") not in support_index().texts:
                        self.takes.add((path, alias.name))
                        continue
                    self.takes.add((whole, "__doc__"))
                    self.takes |= {
                        (whole, each.attr)
                        for each in ast.walk(tree)
                        if isinstance(each, ast.Attribute)
                        and getattr(each.value, "id", "") == (alias.asname or alias.name)
                    }


def test_each_name_alone_gets_all_that_it_needs(tmp_path):
    texts = {}
    for name, home in EXPORTS.items():
        selection, copy = Selection([Place(home, name)]), {}
        for module in selection.modules:
            text = module_text(module, selection)
            copy[module] = texts[text] = texts.get(text) or Text(module, text)
        for module, taken in {(home, name)}.union(*(text.takes for text in copy.values())):
            assert taken in copy[module].offers, f"a copy for {name} lacks {module}.{taken}"
    assert len(texts) > len(EXPORTS) > 1500
    # No name is undefined, and no import is unused.
    lint(make_tree(tmp_path, {f"m{n}.py": text for n, text in enumerate(texts)}), "F")


def test_every_statement_is_in_the_whole_copy():
    """One that nothing reaches is dead, or has an effect that the selection does not know."""
    whole = package_for(Uses(set(EXPORTS), needs_former_homes=True)).selection
    whole.add([Place(package.STARTUP, "spare_numpy_stream")])
    modules = (name for name in support_index().texts if not name.endswith("__init__"))
    assert not [
        f"{name}: {statement.code.splitlines()[0]}"
        for name in modules
        for statement in source.module_named(name).statements
        if statement not in whole.statements and not statement.as_import
    ]


def test_copies_import_and_are_tidy(tmp_path):
    plain = sorted(name for name in EXPORTS if EXPORTS[name] != EXPORTS["namespace"])
    names = random.Random(0).sample(plain, 25)
    for name in names:
        written(tmp_path / name, {name})
    lint(tmp_path, "E501,F,I")
    program = """if True:
        import importlib, sys
        for name in sys.argv[1:]:
            sys.path[0] = name
            package = importlib.import_module("ms_support")
            print(*package.__all__, hasattr(package, name))
            for module in [m for m in sys.modules if m.startswith("ms_support")]:
                del sys.modules[module]
    """
    done = python("-c", program, *names, cwd=tmp_path)
    assert done.stdout.splitlines() == [f"{name} True" for name in names], done.stderr


def test_a_divergence_comes_with_its_two_distributions(tmp_path):
    written(tmp_path, {"kl_divergence", "Normal"})
    assert "class Dirichlet" not in "".join(map(Path.read_text, tmp_path.rglob("*.py")))
    program = (
        "from ms_support import *; print(float(kl_divergence(Normal(0., 1.), Normal(2., 1.))))"
    )
    done = python("-c", program, cwd=tmp_path)
    assert done.stdout == "2.0\n", done.stderr


SAMPLE = '''"""About it."""

import math
import os
from typing import Any, Optional

__all__ = ["area"]

TABLE = {}
# Why one is two.
TABLE[1] = 2
OTHER = []
OTHER.append(os.sep)
print("loaded")


class Later:
    pass


def unused(x: Optional[int]):
    return os.sep


# Above it.
def area(os: Any) -> "Later":
    return TABLE[1] * math.pi * os  # beside it
'''


@pytest.fixture
def sample(monkeypatch):
    monkeypatch.setitem(support_index().texts, "base.sample", SAMPLE)
    yield "base.sample"
    source.module_named.cache_clear()


def test_what_is_kept_keeps_its_text_its_changes_and_its_modules_effects(sample):
    expected = SAMPLE
    for dropped in (
        "import os\n",
        ", Optional",
        '__all__ = ["area"]\n\n',
        "OTHER = []\nOTHER.append(os.sep)\n",
        "def unused(x: Optional[int]):\n    return os.sep\n\n\n",
    ):
        expected = expected.replace(dropped, "", 1)
    assert module_text(sample, Selection([Place(sample, "area")])) == expected


def test_no_folder_hides_a_name():
    assert not {module.partition(".")[0] for module in support_index().texts} & EXPORTS.keys()
    assert package.STARTUP.rpartition(".")[2] not in EXPORTS


def test_layers_leave_a_seeded_numpy_stream_alone(tmp_path):
    program = """
        import numpy as np, torch
        np.random.seed(1)
        layer = torch.nn.Linear(3, 2)
        torch.einsum("ij->", layer.weight)
        print(np.random.rand() == np.random.RandomState(1).rand())
    """
    out = tomind.convert(make_tree(tmp_path / "src", {"a.py": program})).out
    assert not (out / "ms_support/base/random.py").exists()
    done = python(out / "a.py")
    assert done.stdout == "True\n", done.stderr
