"""The output reads well: no moves that do nothing, no empty lines of code, and plain calls."""

from pathlib import PurePosixPath
from textwrap import dedent

import pytest

from converting import HEADER, assert_agrees, convert, converted, execute, execute_converted
from harness import assert_same
from tomind.project.conversion import convert_sources
from tomind.rewrite.options import Options

DEVICE = 'device = torch.device("cuda" if torch.cuda.is_available() else "cpu")\n'
CHOSEN = 'device = torch.device("cpu")\n'


def body(source, start=DEVICE, **options):
    """What the source becomes, without the imports and the line that names the device."""
    output = converted(f"{start}START = 0\n{dedent(source).lstrip()}", **options)
    return output.partition("START = 0\n")[2]


@pytest.mark.parametrize("style", ["exact", "auto", "native"])
@pytest.mark.parametrize(
    "move",
    [
        "to(device)",
        "to(device, non_blocking=True)",
        "to(device=anything)",
        "to('cuda:1')",
        "to(x.device)",
        "to(torch.device('cpu'))",
        "cuda()",
        "cuda(anything, non_blocking=True)",
        "cpu()",
        "pin_memory()",
    ],
)
def test_a_tensor_does_not_move(move, style):
    assert body(f"x = torch.ones(2)\ny = x.{move}\n", style=style).endswith("\ny = x\n")


@pytest.mark.parametrize(
    "expression",
    [
        "x.to(things[0])",
        "x.to(device, things[1])",
        "x.to(things[1])",
        "x.to(device, torch.float64)",
        "x.to('cpu', copy=True).add_(1)",
        "cast(x, torch.float64)",
        "x.to(device=None, dtype=torch.int32)",
        "x.cpu().to(choose())",
    ],
)
def test_what_may_be_more_than_a_move_is_kept(expression):
    assert_agrees(f"""
        device = torch.device("cpu")
        x, calls = torch.ones(2), []
        things = list(map(lambda it: it, [torch.ones(1, dtype=torch.int32), torch.float64]))
        def cast(x, device):
            return x.to(device)
        def choose() -> torch.device:
            calls.append(1)
            return device
        result = [{expression}, x, calls]
    """)


@pytest.mark.parametrize(
    "start, move, expected",
    [
        (DEVICE, "to(device)", "net"),
        (DEVICE, "cuda()", "net"),
        (DEVICE, "cpu()", "net"),
        ('device = "cuda" if torch.cuda.is_available() else "cpu"\n', "to(device)", "net"),
        (CHOSEN, "to(device)", "ms_support.to_device(net, device)"),
        (DEVICE, "to('cuda:1')", "ms_support.to_device(net, 'cuda:1')"),
        (DEVICE, "cuda(1)", "ms_support.cuda(net, 1)"),
        (DEVICE + "nn.ReLU().to('cpu')\n", "cuda()", "ms_support.cuda(net)"),
        (DEVICE, "to(device, torch.half)", "ms_support.to(net, device, ms.float16)"),
    ],
)
def test_a_models_move_stays_where_it_may_choose_the_device(start, move, expected):
    assert body(f"net = nn.ReLU()\ny = net.{move}\n", start).endswith(f"\ny = {expected}\n")


@pytest.mark.parametrize(
    "line",
    [
        "best = {k: v.cpu() for k, v in net.state_dict().items()}",
        "history = [w.detach().to('cpu') for w in net.parameters()]",
        "history.append((1, net.weight.data.cpu().detach()))",
    ],
)
def test_a_move_that_keeps_a_copy_of_weights_stays(line):
    assert "cpu" in body(f"net = nn.Linear(2, 2)\n{line}\n").splitlines()[-1]
    assert "cpu" not in body("net = nn.Linear(2, 2)\nprint(net.weight.cpu().sum())\n")


def test_a_batch_does_not_move_and_what_may_be_a_model_does():
    source = """
        def train(model, helpers, loader):
            model.to(device)
            for helper in helpers:
                helper.to(device)
            for data, target in loader:
                data, target = data.to(device), target.to(device)
                yield data.cpu().tolist(), target
    """
    assert body(source, CHOSEN) == dedent("""\
        def train(model, helpers, loader):
            ms_support.to_device(model, device)
            for helper in helpers:
                ms_support.to_device(helper, device)
            for data, target in loader:
                yield data.tolist(), target
    """)


@pytest.mark.parametrize(
    "definition",
    [
        "def to(self, device): return 'own'\n    def cuda(self): return 'own'",
        "def __getattr__(self, name): return lambda *given: name",
    ],
)
def test_the_projects_own_moves_are_called(definition):
    assert_agrees(
        f"class Batch:\n    {definition}\n"
        "batches = map(lambda it: it, [Batch()])\n"
        "result = [(batch.to('cpu'), batch.cuda()) for batch in batches]\n"
    )


def test_a_method_that_only_shares_a_moves_name_is_called():
    assert_agrees("""
        from types import SimpleNamespace
        things = map(lambda it: it, [SimpleNamespace(cpu=lambda: 0.5, to=len)])
        result = [(thing.cpu(), thing.to("km")) for thing in things]
    """)


def test_a_move_that_is_tried_may_still_fail():
    assert_agrees("""
        result = []
        for thing in map(lambda it: it, [torch.ones(1), [2.0]]):
            try:
                result.append(thing.to("cpu"))
            except AttributeError:
                result.append(torch.tensor(thing))
    """)


def test_a_move_still_reaches_an_override_of_apply():
    assert_agrees("""
        class Net(nn.Module):
            def _apply(self, fn):
                self.applied = True
                return self
        result = nn.Sequential(Net()).to("cpu")[0].applied
    """)


@pytest.mark.parametrize(
    "source, expected",
    [
        ("x = x.cpu()", ""),
        ("x.cuda()", ""),
        ("x = x.cuda(); y = y.cuda()", ""),
        ("x = x.cuda(); y = -x", "pass; y = -x"),
        ("x, y = x.cuda(), y.cuda()", ""),
        ("x, y = y.cuda(), x.cuda()", "x, y = y, x"),
        ("x, y = x.cuda(), y.cuda() + x", "y = y + x"),
        ("x, x = y.cuda(), x.cuda()", "x, x = y, x"),
        ("box.item = box.item.cuda()", ""),
        ("x = x", "x = x"),
        ("# above\nx = x.cpu()  # beside", "# above\n# beside"),
        ("if fast:\n    # inside\n    x = x.cuda()\nelse:\n    x = x.cpu()", "# inside"),
        ("if fast: x = x.cuda()", ""),
        ("if fast:\n    y = -x\nelif slow:\n    x = x.cuda()", "if fast:\n    y = -x"),
        ("if fast:\n    x = x.cuda()\nelse:\n    y = -x", "if fast:\n    pass\nelse:\n    y = -x"),
        ("if fast():\n    x = x.cuda()", "if fast():\n    pass"),
        ("for key in box.keys():\n    box[key] = box[key].cuda()", ""),
        ("for y in stream:\n    x = x.cuda()", "for y in stream:\n    pass"),
        ("def f():\n    global x\n    x = x.cuda()", "def f():\n    global x"),
        ("class A:\n    x = x.cuda()", "class A:\n    x = x"),
    ],
)
def test_a_statement_with_nothing_left_to_do_goes(source, expected):
    start = "from elsewhere import fast, slow, stream\nbox = stream()\nx = y = torch.ones(2)\n"
    assert body(f"{source}\nEND = 0\n", start).removesuffix("END = 0\n").strip() == expected


def test_an_assignment_to_a_property_stays():
    assert_agrees("""
        class Box:
            writes = 0
            @property
            def item(self):
                return torch.ones(2)
            @item.setter
            def item(self, value):
                self.writes += 1
        box = Box()
        box.item = box.item.cpu()
        result = box.writes
    """)


def test_a_forward_pass_may_start_with_a_line_that_goes():
    output = assert_agrees("""
        net = nn.Linear(2, 1)
        nn.init.ones_(net.weight)
        def step(x):
            x = x.cpu()
            out = net(x)
            out = out.cpu()
            loss = out.sum()
            loss.backward()
        step(torch.ones(3, 2))
        result = net.weight.grad
    """)
    assert "forward_fn" in output and "pass" not in output


def test_a_line_that_went_has_no_partner_and_its_note_is_at_the_next():
    result = convert("import torch\nx = torch.ones(2)\nx = x.cuda()\ny = x + 1\n")
    assert result.output.splitlines()[result.line_map[4] - 1] == b"y = x + 1"
    assert 3 not in result.line_map
    assert {f.out_line for f in result.findings if f.line == 3} == {result.line_map[4]}


@pytest.mark.parametrize(
    "call, things, spelling",
    [
        ("half().dtype", "x", "ms_support.half(its[0])"),
        ("double().weight.dtype", "nn.Linear(2, 2)", "ms_support.double(its[0])"),
        ("type(torch.DoubleTensor).double() is its[0]", "x, nn.ReLU()", "ms_support.type(its[0], "),
        ("clip(0, 0.5).tolist()", "x, np.ones(2)", "ms_support.clip(its[0], 0, 0.5)"),
        ("dot(its[0]).tolist()", "x, np.ones(2)", "ms_support.dot(its[0], its[0])"),
        (
            "matmul(its[0]).item()",
            "x",
            'ms_support.call_method(its[0], "matmul", ms_support.matmul, its[0])',
        ),
        ("register_module('a', None)", "nn.ReLU()", "ms_support.call_cell_method(its[0], "),
    ],
)
def test_a_method_of_an_unknown_receiver_is_one_call(call, things, spelling):
    source = (
        f"x = torch.ones(2)\nresult = list(map(lambda its: str(its[0].{call}), zip([{things}])))"
    )
    assert spelling in assert_agrees(source)


def test_linear_is_mindspores_unless_it_may_have_no_features():
    output = converted("WIDTH = 64\nnn.Linear(WIDTH, WIDTH // 4)\nnn.Linear(2, 3, device='cpu')\n")
    assert output.endswith("mint.nn.Linear(WIDTH, WIDTH // 4)\nmint.nn.Linear(2, 3)\n")
    assert_agrees("WIDTH = 2\nresult = nn.Linear(WIDTH, WIDTH // 4).weight.shape")


def test_a_plain_number_is_formatted_as_it_is():
    line = 'text = f"{loss.item():.2f} {len(rows) // 2 + 1:3d}"\n'
    assert converted(f"from elsewhere import loss, rows\n{line}").endswith(line)


def test_a_line_that_grew_too_long_is_broken():
    convolution = "nn.Conv2d(channels, channels, 3)"
    source = f"""
        def make(channels):
            net = nn.Sequential({convolution}, nn.ReLU(), {convolution})  # two
            return net
        result = make(2)(torch.ones(1, 2, 5, 5)).shape
    """
    longer = "nn.Conv2d(channels, channels, 3, has_bias=True, pad_mode='pad')"
    lines = ["net = nn.SequentialCell(", f"    {longer},", "    nn.ReLU(),", f"    {longer},"]
    assert "\n    ".join([*lines, ")  # two"]) in assert_agrees(source)


@pytest.mark.parametrize("ending, indent", [("\n", "    "), ("\r\n", "\t")])
@pytest.mark.parametrize(
    "value",
    [
        " + ".join(["x.std()"] * 7),
        " + ".join(["x.std()"] * 10),
        f"sum({' * '.join(['x.std()'] * 8)} for _ in range(2))",
        "len(f'" + "{x.std():.1f} " * 6 + "')",
    ],
)
def test_a_broken_line_computes_the_same(value, ending, indent):
    source = f"{HEADER}def f(x):\n{indent}return {value}\nresult = f(torch.arange(3.0))\n"
    source = source.replace("\n", ending).encode()
    (result,) = convert_sources({PurePosixPath("main.py"): source}, Options(strict=True))
    assert_same(execute(source), execute_converted(result.output))
    assert result.output.count(b"\n") == result.output.count(ending.encode())
    assert f"{ending}{indent * 2}".encode() in result.output


def test_a_line_that_was_long_keeps_its_layout():
    source = f"{HEADER}y = torch.cat([{', '.join(['torch.ones(2)'] * 12)}])\n"
    assert convert(source).output.splitlines()[-1].startswith(b"y = ")
