"""A name that was not converted raises where it is used, and not where a module is loaded."""

import importlib
import sys
import warnings

import pytest

from converting import assert_agrees, convert, execute_converted
from tomind.checkmaps.sides import SupportFromSource

LIBRARY = """
import functools, typing
import torch

TABLE = {"odd": torch.novel(torch.ones(2)), "twice": torch.novel_limit * 2}
Alias = typing.Optional[typing.Union[torch.Novel[int], int]]
registry = torch.library.Library("mine", "DEF")

def register():
    registry.define("op(Tensor x) -> Tensor")
    torch.novel.enabled = True
register()

@registry.impl("op")
def kernel(x, mode=torch.novel_mode("fast")):
    return x

@kernel.register_fake
def fake(x):
    return x

@functools.lru_cache
@torch.novel_decorator(option=1)
def decorated():
    return 1

class Base(torch.NovelBase, flavour="plain"):
    limit = torch.novel_limit()

def guarded(error):
    try:
        raise error
    except (torch.novel.Failure, KeyError):
        return "caught"

def is_quantized(x):
    return x.dtype in (torch.qint8, torch.quint8) or x.layout == torch.sparse_coo

try:
    torch.ops.load_library("mine.so")
    HAS_OPS = True
except Exception:
    HAS_OPS = False
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "ms_support", SupportFromSource("ms_support"))

    def load(source):
        (tmp_path / "library.py").write_bytes(convert(source).output)
        with warnings.catch_warnings(record=True) as given:
            warnings.simplefilter("always")
            module = importlib.import_module("library")
        return module, [str(warning.message) for warning in given]

    yield load
    sys.modules.pop("library", None)


def test_a_library_imports_and_says_what_it_skipped(load):
    library, skipped = load(LIBRARY)
    assert [text.split()[1] for text in skipped] == [
        "torch.library.Library.define",
        "torch.novel.enabled",
    ]
    assert library.guarded(KeyError()) == "caught"
    assert not library.HAS_OPS
    assert not library.is_quantized(sys.modules["ms_support"].arange(2))
    with pytest.raises(ValueError, match="other"):
        library.guarded(ValueError("other"))


def test_each_of_its_stand_ins_raises_when_used(load):
    library, _ = load(LIBRARY)
    uses = [
        lambda: library.TABLE["odd"] + 1,
        lambda: library.TABLE["odd"].sum(),
        lambda: f"{library.TABLE['twice']}",
        lambda: library.TABLE["twice"] == 4,
        lambda: library.kernel(1),
        lambda: library.decorated(),
        lambda: library.Base(),
        lambda: range(library.Base.limit),
        library.register,
    ]
    for use in uses:
        with pytest.raises(NotImplementedError, match=r"TM30\d: torch\."):
            use()


@pytest.mark.parametrize(
    "work", ["torch.novel(x)", "y = torch.novel_(x)", "if torch.novel(): pass"]
)
def test_work_that_a_module_does_while_it_loads_raises(load, work):
    with pytest.raises(NotImplementedError, match="TM301"):
        load(f"import torch\nx = torch.ones(2)\n{work}\n")


@pytest.mark.parametrize("work", ["result = torch.novel(torch.ones(2))", "torch.novel('file')"])
def test_the_work_of_a_script_raises(work):
    with pytest.raises(NotImplementedError, match="TM301"):
        execute_converted(convert(f"import torch\n{work}\n").output)


def test_a_script_may_keep_a_constant_that_it_does_not_use():
    assert execute_converted(convert("import torch\nA = torch.novel(2)\nresult = 1\n").output) == 1


def test_an_import_in_a_function_does_not_hide_an_earlier_use():
    assert_agrees("""
        def f(x):
            y = torch.einsum("i->", x)
            from torch._dynamo import allow_in_graph
            return allow_in_graph(abs)(y)
        result = f(torch.ones(2))
    """)
