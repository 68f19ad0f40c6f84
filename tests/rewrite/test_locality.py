"""A line that cannot reach a place never changes how that place converts."""

import random
from pathlib import Path

import pytest

from converting import convert_files
from random_programs import tensor_program
from tomind.rewrite import engine, registry

FIXTURES = Path(__file__).parents[2] / "fixtures"
SOURCES = [path.read_text() for path in sorted((FIXTURES / "programs").glob("*.py"))]
SOURCES += [(FIXTURES / "example" / "model.py").read_text(), *map(tensor_program, range(4))]
UNRELATED = """
    print("loss is inf") | far = 1j | torch.manual_seed(0) | far = float("-inf")
    numpy.random.seed(0) | far = numpy.random.rand(3) | far = copy.deepcopy([1])
    far = torch.ones(2).double() | far = torch.float64 | far = torch.fft.fft(torch.ones(2))
    print(options.padding, options.groups, options.inplace, options.reduction)
    options.bias = options.weight = options.p = options.stride = 1 | options.insert(0, 1)
    print("Sequential ConvTranspose ReLU") | far = {torch.nn.Linear: 1, torch.nn.Conv2d: 2}
    far = type(options) == torch.nn.Linear
    far = isinstance(options, torch.nn.modules.conv._ConvNd)
    options.reset_parameters() | print(options.training) | far = dict(output_size=3)
    far = torch.finfo(torch.float32).min | far = torch.nn.Linear(1, 1).double()
    far = torch.nn.Module(); far.register_buffer("weight", torch.ones(1))
    class Far(torch.nn.Module): phase = cells = 1
    class Far: size = view = sum = mean = to = detach = split = lambda self: 1
    def far(x): return x[x > 0].long()
    """
UNRELATED = [
    text.strip() for line in UNRELATED.splitlines() for text in line.split("|") if text.strip()
]
HEAD = "import copy, numpy, torch\nfrom settings import options\n"


def output_with(source, statements):
    train = HEAD + "import model\n" + "".join(f"{text}\n" for text in statements)
    return convert_files({"model.py": source, "train.py": train})["model.py"].output.decode()


@pytest.mark.parametrize("number", range(len(SOURCES)))
def test_a_statement_in_another_file_changes_nothing(number):
    statements = random.Random(number).sample(UNRELATED, len(UNRELATED))
    assert output_with(SOURCES[number], statements) == output_with(SOURCES[number], [])


@pytest.mark.parametrize("seed", range(12))
def test_a_statement_in_the_same_file_changes_no_other_line(seed):
    choose = random.Random(seed)
    source = HEAD + choose.choice(SOURCES)
    added = "".join(f"{text}\n" for text in choose.sample(UNRELATED, 8))
    before, after = (
        convert_files({"main.py": text})["main.py"].output.decode().splitlines()
        for text in (source, source + added)
    )
    before, after = (
        [line for line in lines if line and "import " not in line] for lines in (before, after)
    )
    assert after[: len(before)] == before


@pytest.mark.parametrize(
    ("setting", "affected"),
    [
        ("torch.set_default_dtype(torch.float64)", "torch.zeros(2)"),
        ("torch.autograd.grad(y, x, create_graph=True)", "nn.Tanh()"),
        ("net.register_forward_hook(keep)", "nn.Sequential(nn.Linear(1, 1), nn.ReLU(True))"),
    ],
)
def test_what_holds_for_the_whole_process_names_its_line(setting, affected):
    model = f"import torch\nfrom torch import nn\nmade = {affected}\n"
    results = convert_files({"model.py": model, "train.py": f"import torch, model\n\n{setting}\n"})
    notes = [finding for finding in results["model.py"].findings if finding.code == "TM111"]
    assert notes and all("train.py:3" in note.message for note in notes)


def test_rules_do_not_depend_on_the_order_in_which_they_are_found(monkeypatch):
    sources = [*SOURCES, *(path.read_text() for path in sorted((FIXTURES / "traps").glob("*.py")))]
    files = {f"case_{number}.py": text for number, text in enumerate(sources)}
    usual = convert_files(files)
    monkeypatch.setattr(registry, "_registered", dict(reversed(registry._registered.items())))
    monkeypatch.setattr(engine, "rules_for", registry.rules_for.__wrapped__)
    for name, result in convert_files(files).items():
        assert result.output == usual[name].output


def test_a_conftest_shares_its_process_with_the_tests_below_it():
    files = {
        "tests/conftest.py": "import torch\ntorch.set_default_dtype(torch.float64)\n",
        "tests/test_it.py": "import library\n",
        "library.py": "import torch\ndef blank():\n    return torch.zeros(2)\n",
    }
    assert b"ms_support.zeros(2)" in convert_files(files)["library.py"].output
