"""Methods convert by the type of their receiver, and never by their name alone."""

import numpy as np
import pytest
import torch

from converting import assert_agrees, convert, convert_files, converted, execute, execute_converted
from harness import assert_same
from tomind.analysis import torch_members
from tomind.maps import look_alikes


@pytest.mark.parametrize(
    "source",
    [
        "def f(x: torch.Tensor):\n    return x.size(0)",
        "x = torch.zeros(3)\nx.size(0)",
        "def make():\n    return torch.ones(2), 1\nx, _ = make()\nx.size(0)",
        "def f(x):\n    return x.size(0)\nf(torch.ones(2))",
        "class A(nn.Module):\n    def forward(self, x):\n        return x.size(0)",
        "class A:\n    def a(self): self.x = torch.ones(2)\n    def b(self): self.x.size(0)",
        "xs = []\nxs.append(torch.ones(2))\nfor x in xs:\n    x.size(0)",
        "def f(x):\n    x.unsqueeze(0)\n    return x.size(0)",
    ],
)
def test_a_tensor_is_inferred(source):
    assert "x.shape[0]" in converted(source)


def test_a_positional_dimension_gives_named_results():
    assert_agrees("""
        x = torch.tensor([[1.0, -2.0, 3.0], [0.5, 4.0, -1.0]])
        result = x.max(1).values, torch.min(x, 0).indices.size(0), x.max(x.flip(0)).size(1)
    """)


def test_a_field_of_a_batch_is_not_taken_for_a_tensor_method():
    source = "class A(nn.Module):\n    def forward(self, batch):\n        return batch.indices"
    assert converted(source).endswith("return batch.indices")


@pytest.mark.parametrize(
    "body",
    [
        "x = np.ones(3)\ny = x.std(), x.size, x.max(0), x.repeat(2)",
        "def f(x: np.ndarray):\n    return x.std()",
        "def f(line):\n    return line.split(',')",
        "def f(names):\n    names.sort()",
        "class B:\n    def size(self): pass\n    def forward(self): pass\nB().size(B().forward)",
        "x = torch.ones(2)\nx = x.numpy()\ny = x.std()",
    ],
)
def test_other_types_keep_their_methods(body):
    assert converted(body).endswith(body.rpartition("\n")[2])


def test_the_entries_of_a_sparse_buffer_are_found_and_other_values_left_alone():
    source = """
import torch

class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("heads", torch.eye(2, 3).flip(1).to_sparse())

    def forward(self, batch, table):
        return batch.values, batch.indices, list(table.values())

def entries(model):
    heads = model.heads
    return heads.indices().T, heads.values(), model.heads.coalesce().values(), heads._nnz()

result = entries(*[Net()])
"""
    output = convert(source).output
    assert b"return batch.values, batch.indices, list(table.values())" in output
    assert_same(execute(source), execute_converted(output))


def test_an_unknown_receiver_is_tested_at_run_time():
    assert_agrees("""
        class Box:
            def size(self, axis):
                return 7
            def std(self):
                return 8
        def describe(things):
            return [thing.size(0) for thing in things[:2]], [thing.std() for thing in things]
        result = eval("describe")([torch.arange(6.0), Box(), np.arange(6.0)])
    """)


@pytest.mark.parametrize("given, is_native", [("torch.ones(3)", True), ("torch.load('x')", False)])
def test_types_cross_files(given, is_native):
    results = convert_files(
        {
            "metrics.py": "def _centre(x):\n    return x.mean(dim=0)\n",
            "main.py": f"import torch\nfrom metrics import _centre\n_centre({given})\n",
        }
    )
    assert (b"ms_support.mean" not in results["metrics.py"].output) == is_native


def test_numpy_values_as_operands_and_indices():
    assert_agrees("""
        x = torch.arange(6.0).view(2, 3)
        order = np.array([2, 0, 1])
        result = [np.sqrt(2) * x, x + np.ones(3, "float32"), x == order[0]]
        result += [x[:, order], x[order[1]]]
    """)


def test_a_tensor_in_a_format():
    assert_agrees("""
        loss = torch.tensor(1.5)
        result = [f"{loss:.2f}", "{:.1f} {}".format(loss, "a")]
    """)


def test_bitwise_not_of_integers():
    assert_agrees("result = [~torch.arange(3), ~(torch.arange(3) > 1)]")


def test_the_lists_of_members_are_those_of_the_libraries():
    def public(thing):
        return {name for name in dir(thing) if not name.startswith("_")}

    assert public(torch.Tensor) == torch_members.TENSOR_MEMBERS
    assert public(torch.nn.Module()) == torch_members.MODULE_MEMBERS
    assert public(np.ndarray) == look_alikes.ARRAY_METHODS | look_alikes.ARRAY_ATTRIBUTES
