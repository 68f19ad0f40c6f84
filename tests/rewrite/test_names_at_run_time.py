"""PyTorch's names in strings, and questions about what PyTorch has."""

import subprocess
import sys

import pytest

import tomind
from converting import HEADER, assert_agrees, convert, convert_files, execute_converted, serious

X = "x = torch.arange(6.0).reshape(2, 3) - 2\n"
# Names that no string of the program spells, as when they come from a file.
FROM_FILE = "def read(text):\n    return text[::-1]\n"


@pytest.mark.parametrize(
    "expression",
    [
        "getattr(nn, read('ULeRykaeL'))()(x)",
        "getattr(F, read('uleg'))(x)",
        "nn.__dict__[read('sulptfoS')]()(x)",
        "vars(nn).get(read('hsiM'))()(x)",
        "getattr(nn.modules.activation, read('ULE'))()(x)",
        "getattr(getattr(torch, read('glanil')), read('mron'))(x)",
        "x.to(getattr(torch, read('46taolf')))",
        "getattr(torch.optim, read('madA'))([nn.Parameter(x)], lr=0.5).defaults['lr']",
        "[hasattr(nn, read(name)) for name in ('ULeR', 'esneD', 'retemaraPdezilaitininU')]",
        "getattr(nn, read('esneD'), 'none')",
        "sorted(name for name in dir(nn) if name.endswith('Loss'))",
        "isinstance(nn.Conv2d(1, 1, 1), getattr(nn, read('d2vnoC')))",
        "getattr(x, read('dts'))(1)",
        "getattr(x, read('ezis'))(1)",
        "list(map(lambda it: getattr(it, read('rav'))(1).tolist(), [x, np.eye(2)]))",
        "getattr(nn.Dropout(), read('lave'))()(x)",
        "eval(read(')(ULeRykaeL.nn'))(x)",
        "eval('x.std(1) + F.gelu(x).size(0)')",
        "[eval(f'torch.{name}')(x) for name in ('std', 'median')]",
        "eval(read('ULEG.n'), {'n': nn})()(x)",
        "eval('nn.GELU', globals())()(x)",
        "(lambda nn: eval('nn + 1'))(2)",
        "getattr(importlib.import_module(read('nn.hcrot')), 'GELU')()(x)",
        "importlib.import_module('.functional', 'torch.nn').leaky_relu(x)",
        "importlib.import_module(read('htam')).pi",
        "pydoc.locate(read('ULEG.nn.hcrot'))()(x)",
        "__import__('torch').std(x)",
        "sys.modules['torch'].std(x)",
        "[read(name) in sys.modules for name in ('hcrot', 'xaj')]",
        "['torch' in sys.modules, importlib.util.find_spec('torch') is not None]",
    ],
)
def test_a_name_in_a_string(expression):
    assert_agrees(f"import importlib.util, pydoc, sys\n{FROM_FILE}{X}result = {expression}")


def test_an_import_by_a_call_is_an_import():
    source = "import pytest\ntorch = pytest.importorskip('torch')\ny = torch.ones(3).std()\n"
    output = convert(source).output.decode()
    assert "torch" not in output and ".ones(3)" in output and "std()" not in output


def test_exec_builds_layers():
    assert_agrees("""
        from torch.nn import *
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                for i in range(2):
                    exec(f"self.conv{i} = nn.Conv2d(1, 1, 3)")
                self.act = eval("GELU")()
        exec("net = Net().eval()")
        result = [list(net.state_dict()), net.conv1(torch.ones(1, 1, 4, 4)).shape, net.training]
    """)


def test_imported_names_are_found_among_the_globals():
    assert_agrees("""
        from torch.nn import GELU, LeakyReLU
        result = [globals()[name]()(-torch.ones(2)) for name in ("GELU", "LeakyReLU")]
    """)


@pytest.mark.parametrize(
    "statement",
    [
        "getattr(nn, 'Uninitialized' + 'Buffer')()",
        "exec('import torch.nn as n')",
        "setattr(F, 'relu', abs)",
    ],
)
def test_what_has_no_conversion_raises(statement):
    with pytest.raises(NotImplementedError, match="TM30"):
        execute_converted(convert(f"{HEADER}{statement}\n").output)


def test_a_whole_project_finds_layers_by_name(tmp_path):
    files = {
        "common.py": "import torch.nn as nn\nfrom torch.nn import GELU\n",
        "main.py": "import sys, torch, common\nfrom common import *\n"
        "for kind in (eval(sys.argv[1]), getattr(common, sys.argv[2])):\n"
        "    print(round(kind()(-torch.ones(())).item(), 4))\n",
    }
    (tmp_path / "src").mkdir()
    for name, text in files.items():
        (tmp_path / "src" / name).write_text(text)
    tomind.convert(tmp_path / "src", out=tmp_path / "out")
    command = [sys.executable, tmp_path / "out" / "main.py", "nn.LeakyReLU", "GELU"]
    assert subprocess.check_output(command, text=True).split() == ["-0.01", "-0.1587"]


def test_a_package_keeps_what_it_passes_on():
    files = {"pkg/__init__.py": "from torch.optim import Adam\n"}
    assert b"Adam = ms_support.Adam" in convert_files(files)["pkg/__init__.py"].output


def test_probes_have_pytorchs_answers():
    output = assert_agrees("""
        result = [
            hasattr(torch, "compile"), hasattr(torch, "npu"), hasattr(torch, "rfft"),
            hasattr(torch, "xpu") and torch.xpu.is_available(), hasattr(torch.backends, "mps"),
            hasattr(F, "scaled_dot_product_attention"), hasattr(torch.Tensor, "astype"),
            hasattr(nn.Module, "register_full_backward_hook"), getattr(torch.version, "hip", 1),
            getattr(nn, "SiLU", nn.ReLU)()(-torch.ones(1)),
            getattr(nn, "Swish", nn.ReLU)()(-torch.ones(1)),
            torch.jit.is_tracing(), torch._C._are_functorch_transforms_active(),
        ]
    """)
    assert "namespace" not in output


def test_what_pytorch_lacks_takes_the_fallback():
    assert_agrees("""
        try:
            from torch.nn import Swish
        except ImportError:
            Swish = None
        try:
            from torch.nn.functional import swish
        except ImportError:
            swish = torch.tanh
        try:
            fold = torch.nn.functional.fold_twice
        except AttributeError:
            fold = "none"
        result = [Swish is None, swish(torch.ones(1)), fold]
    """)


def test_quoted_annotations_can_be_evaluated():
    assert_agrees("""
        import typing
        from torch import Tensor
        from torch.jit.annotations import BroadcastingList2
        class Batch:
            x: "torch.Tensor"
            y: typing.Optional["Tensor"]
            net: 'dict[str, nn.Module]'
            mode: typing.Literal["nn"]
            graph: "torch.fx.Graph | None"
            size: BroadcastingList2[int]
            other: torch.fx.Graph | None
        hints = typing.get_type_hints(Batch, globals())
        x, net = torch.ones(1), typing.get_args(hints["net"])[1]
        result = [isinstance(x, hints["x"]), isinstance(x, hints["y"]), isinstance(nn.ReLU(), net)]
        result.append(typing.get_args(hints["mode"]))
    """)


@pytest.mark.parametrize(
    "statement",
    ["F.relu = abs", "nn.Conv2d.forward = f", "torch.Tensor.extra = f", "mock.patch('torch.std')"],
)
def test_replacing_a_part_of_pytorch_is_flagged(statement):
    assert [code for code, _ in serious(convert(f"{HEADER}{statement}\n"))] == ["TM201"]
