"""backward() as a closure where that is provably right, and on the tape elsewhere."""

from textwrap import dedent, indent

import pytest

from converting import HEADER, assert_agrees, convert, serious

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
