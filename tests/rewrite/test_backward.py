"""backward() as a closure where that is provably right, and on the tape elsewhere."""

from textwrap import dedent, indent

import pytest

from converting import HEADER, assert_agrees, convert, convert_files, execute_converted, serious

SETUP = """\
def layer():
    made = nn.Linear(3, 3)
    made.weight.data.copy_(torch.arange(9.0).view(3, 3).cos() / 2)
    made.bias.data.fill_(0.1)
    return made
net, spare = layer(), layer()
scale = nn.Parameter(torch.ones(3))
weights = [*net.parameters(), *spare.parameters(), scale]
optimizer = torch.optim.SGD(weights, lr=0.1, momentum=0.9, weight_decay=0.1)
data = [torch.arange(6.0).view(2, 3).sin() * i for i in (1, 2, 3)]
log = []
"""
CLOSURES = {
    "plain": """
        for x in data:
            optimizer.zero_grad()
            loss = net(x).pow(2).mean()
            loss.backward()
            optimizer.step()
            log.append(loss.item())
    """,
    "values used afterwards": """
        for x in data:
            y = net(x)
            count = 2
            (y.sum() / count).backward()
            log.append([y.detach(), count])
    """,
    "a weight outside any module": """
        for x in data:
            loss = (net(x) * scale).sum()
            loss.backward()
            optimizer.step()
    """,
    "a branch that leaves a module unused": """
        for step, x in enumerate(data):
            optimizer.zero_grad()
            y = net(x)
            if step == 1:
                y = spare(y)
            y.sum().backward()
            optimizer.step()
    """,
    "a sum built in an inner loop": """
        loss = 0
        for x in data:
            loss = loss + net(x).sum()
        loss.backward()
    """,
    "frozen weights": """
        net.requires_grad_(False)
        loss = spare(net(data[0])).sum()
        loss.backward()
    """,
}
TAPES = {
    "a forward pass from before the loop": """
        y = net(data[0])
        for _ in range(1):
            loss = spare(y).sum()
            loss.backward()
    """,
    "losses gathered over iterations": """
        losses = []
        for step, x in enumerate(data):
            losses.append(net(x).sum())
            if step == 2:
                (sum(losses) + spare(x).sum()).backward()
    """,
    "a function that reads an earlier result": """
        def penalty():
            return hidden.sum()
        hidden = net(data[0])
        for x in data[:1]:
            loss = spare(x).sum() + penalty()
            loss.backward()
    """,
    "a retained graph": """
        y = net(data[0])
        y.sum().backward(retain_graph=True)
        y.pow(2).sum().backward()
    """,
    "a module that keeps state": """
        class Memory(nn.Module):
            def __init__(self):
                super().__init__()
                self.state = torch.zeros(2, 3)
            def forward(self, x):
                self.state = net(self.state + x)
                return self.state
        memory = Memory()
        memory(data[0])
        for x in data[:1]:
            loss = memory(x).sum()
            loss.backward()
    """,
    "a gradient penalty": """
        x = data[0].clone().requires_grad_()
        (slope,) = torch.autograd.grad(net(x).tanh().sum(), x, create_graph=True)
        slope.pow(2).sum().backward()
    """,
}


def program(body, in_function):
    body = dedent(body)
    if in_function:
        body = f"def train():{indent(body, '    ')}train()\n"
    return SETUP + body + "result = [log, [w.detach() for w in weights], [w.grad for w in weights]]"


@pytest.mark.parametrize("in_function", [False, True])
@pytest.mark.parametrize("body", CLOSURES.values(), ids=CLOSURES)
def test_a_forward_pass_in_one_block_becomes_a_closure(body, in_function):
    output = assert_agrees(program(body, in_function))
    assert "ms.value_and_grad(" in output
    assert "start_tape" not in output


@pytest.mark.parametrize("in_function", [False, True])
@pytest.mark.parametrize("body", TAPES.values(), ids=TAPES)
def test_any_other_runs_on_the_tape(body, in_function):
    assert "value_and_grad" not in assert_agrees(program(body, in_function))


@pytest.mark.parametrize("body", CLOSURES.values(), ids=CLOSURES)
def test_the_tape_can_be_asked_for(body):
    assert "value_and_grad" not in assert_agrees(program(body, False), grad="tape")


def test_functional_mode_flags_what_it_cannot_express():
    result = convert(HEADER + program(TAPES["a retained graph"], False), grad="functional")
    assert serious(result)[0] == ("TM304", "torch.Tensor.backward")
    assert b"start_tape" not in result.output


def test_functional_mode_says_that_unused_weights_get_zeros():
    result = convert(HEADER + program(CLOSURES["plain"], False), grad="functional")
    assert serious(result) == [("TM201", "torch.Tensor.backward")]
    assert b"watch" not in result.output


def test_a_module_in_an_attribute_of_a_plain_class_is_part_of_the_forward_pass():
    output = assert_agrees("""
        head = nn.Linear(2, 1)
        class Trainer:
            def __init__(self):
                self.body = nn.Linear(3, 2)
            def step(self):
                features = self.body(torch.ones(1, 3))
                loss = head(features).sum()
                loss.backward()
        nn.init.ones_(head.weight)
        trainer = Trainer()
        trainer.step()
        result = trainer.body.weight.grad
    """)
    assert "Gradients(self.body, head)" in output or "Gradients(head, self.body)" in output


LOOP = HEADER + program(CLOSURES["plain"], False) + "\n"


@pytest.mark.parametrize(
    "line",
    [
        "class Node:\n    is_leaf = grad_fn = None\nprint(Node().is_leaf, Node().grad_fn)",
        "def walk(node): return node.is_leaf()",
        "def freeze(part): part.requires_grad_(False)",
        "data[0].requires_grad = False",
        "spare.requires_grad_(True)",
        "extra = nn.Parameter(torch.ones(2, requires_grad=True))",
        "print(scale.is_leaf, net.weight.requires_grad, torch.ones(2).requires_grad)",
        "def live(m): return filter(lambda p: p.requires_grad, m.parameters())",
        "def live(group): return [p for p in group['params'] if p.requires_grad]",
    ],
)
def test_a_line_that_does_not_need_the_tape_leaves_the_closure(line):
    output = convert(LOOP + line).output
    assert b"value_and_grad" in output and b"start_tape" not in output


@pytest.mark.parametrize(
    "line",
    [
        "print(net(data[0]).grad_fn)",
        "def is_live(y): return y.requires_grad",
        "data[0].requires_grad_()",
        "x = torch.ones(1, requires_grad=True)",
        "def slope(y, x): return torch.autograd.grad(y, x)",
        "def step(loss): loss.backward()",
    ],
)
def test_the_note_names_the_line_that_needs_the_tape(line):
    other = f"from train import data, net\nimport torch\n{line}\n"
    train = convert_files({"train.py": LOOP, "other.py": other})["train.py"]
    (note,) = (finding for finding in train.findings if finding.code == "TM107")
    assert "other.py:3 " in note.message and b"start_tape" in train.output


def test_a_script_that_only_shares_a_module_keeps_its_closure():
    files = {
        "shared.py": "import torch\ndef one(): return torch.ones(1)\n",
        "train.py": "import shared\n" + LOOP,
        "other.py": "import shared\ndef step(loss): loss.backward()\n",
    }
    results = convert_files(files)
    assert b"start_tape" not in results["train.py"].output + results["shared.py"].output


def test_a_file_that_computes_before_the_tape_would_start_starts_it():
    files = {
        "weights.py": "import torch\nw = torch.nn.Parameter(torch.ones(2))\nhalf = w / 2\n",
        "steps.py": "import torch\ndef step(loss): loss.backward()\n",
        "main.py": "from weights import half\nfrom steps import step\nstep(half.sum())\n",
    }
    results = convert_files(files)
    (note,) = (finding for finding in results["weights.py"].findings if finding.code == "TM107")
    assert note.line == 3 and "steps.py:2 " in note.message
    assert b"start_tape" in results["weights.py"].output
    assert b"start_tape" not in results["main.py"].output


def test_computed_tensors_answer_as_in_pytorch_with_no_backward():
    assert_agrees("""
        y = nn.Linear(2, 2)(torch.ones(2))
        result = [y.requires_grad, y.grad_fn is None, y.is_leaf, y.detach().requires_grad]
    """)


def test_functional_mode_flags_a_read_of_the_tape_and_a_gradient_of_an_input():
    read = convert(LOOP + "print(net(data[0]).grad_fn)", grad="functional")
    assert ("TM201", "torch.Tensor.grad_fn") in serious(read)
    tracked = convert(LOOP + "data[0].requires_grad_()", grad="functional")
    assert serious(tracked) == [("TM304", "torch.Tensor.backward")]


def test_a_library_differentiates_inside_and_after_a_callers_value_and_grad():
    library = HEADER + dedent("""
        scale = nn.Parameter(torch.tensor(3.0))
        def force(x):
            x = x.detach().requires_grad_()
            return torch.autograd.grad((scale * x**2).sum(), x, create_graph=True)[0].sum()
    """)
    caller = dedent("""
        import mindspore
        x = mindspore.Tensor([1.0, 2.0])
        value, (slope,) = mindspore.value_and_grad(force, None, [scale])(x)
        result = [value.item(), slope.item(), force(x).item()]
    """)
    assert execute_converted(convert(library).output.decode() + caller) == [18, 6, 18]
