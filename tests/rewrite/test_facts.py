"""What is native follows from facts, and what is unknown is right all the same."""

import pytest

from converting import HEADER, assert_agrees, convert, convert_files, converted, serious
from hidden_types import FOLDER, snippets

SNIPPETS = {
    name: text for path in sorted(FOLDER.glob("*.py")) for name, text in snippets(path).items()
}
# An operand or a bound that turns out to be a NumPy number.
ONLY_EXACT = {"numpy_integer_slice_bound", "numpy_scalar_operand"}


@pytest.mark.parametrize("name", sorted(SNIPPETS.keys() - ONLY_EXACT))
def test_a_hidden_type(name):
    assert_agrees(SNIPPETS[name])


@pytest.mark.parametrize("name", sorted(ONLY_EXACT))
def test_a_hidden_type_in_the_exact_style(name):
    assert_agrees(SNIPPETS[name], style="exact")


def in_forward(body):
    lines = "".join(f"        {line}\n" for line in body.splitlines())
    return (
        "class Net(nn.Module):\n"
        "    def __init__(self):\n"
        "        super().__init__()\n"
        "        self.fc, self.block = nn.Linear(2, 2), nn.Sequential(nn.Linear(2, 2), nn.ReLU())\n"
        "    def heads(self, x):\n"
        "        return x.view(-1, 2)\n"
        f"    def forward(self, x, other):\n{lines}"
    )


@pytest.mark.parametrize(
    "body",
    [
        "return torch.sum(self.fc(x))",
        "return torch.sum(self.block(x)[:, 0])",
        "return torch.sum(self.heads(self.fc(x)))",
        "y = self.fc(x.view(-1, 2))\nreturn torch.sum(x)",
        "return torch.sum(torch.ones(self.fc(x).size(0), 3))",
    ],
)
def test_what_a_layer_gives_or_takes_stays_native(body):
    assert "ops.sum(" in converted(in_forward(body))


@pytest.mark.parametrize(
    "body",
    [
        "return torch.sum(x)",
        "return torch.sum(self.fc(x)[other])",
        "return torch.sum(self.fc(x)[1:])",
        "return torch.sum(self.fc(x[x > 0]))",
        "return torch.sum(self.fc(x) * other)",
    ],
)
def test_what_may_be_empty_takes_the_support(body):
    assert "ms_support.sum(" in converted(in_forward(body))


def test_only_a_private_function_has_just_the_callers_in_sight():
    source = "def {0}(x):\n    return torch.sum(x)\n{0}(torch.ones(2))"
    assert "ops.sum(x)" in converted(source.format("_total"))
    assert "ms_support.sum(x)" in converted(source.format("total"))


def test_a_test_of_the_type_narrows_it():
    output = converted("""
        def rows(x):
            if torch.is_tensor(x):
                return x.size(0)
            assert isinstance(x, np.ndarray)
            return x.std()
    """)
    assert "return x.shape[0]" in output
    assert "return x.std()" in output


def test_a_file_that_never_imports_torch_is_converted_where_tensors_may_come():
    results = convert_files(
        {
            "metrics.py": "def spread(a, b):\n    return (a - b).std()\n",
            "setup.py": "def read(names, key):\n    return names[key].split()\n",
        }
    )
    assert b"ms_support.std(a - b)" in results["metrics.py"].output
    assert results["setup.py"].output == results["setup.py"].source


@pytest.mark.parametrize(
    "body",
    [
        "return (1 - torch.cos(x)) / x",
        "top = x.exp() - 1\nreturn 2 * top / x",
        "wave = torch.cos(x)[0]\nrest = -1 + wave\nrest /= x[0]\nreturn rest",
        "return x, torch.empty(0)",
        "none = x.new_zeros((0, 4)).float()\nreturn {'boxes': none}",
        "def nothing():\n    return torch.Tensor()\nreturn [nothing()]",
    ],
)
def test_a_hazard_is_flagged_however_it_is_written(body):
    assert [code for code, _ in serious(convert(HEADER + in_forward(body)))] == ["TM201"]


@pytest.mark.parametrize(
    "body",
    [
        "return (x.exp() - 1) / (x.exp() + 1)",
        "return (1 - x.cos()) / 2",
        "out = torch.Tensor()\nfor row in x:\n    out = torch.cat([out, row])\nreturn out",
    ],
)
def test_what_only_looks_like_a_hazard_is_not_flagged(body):
    assert serious(convert(HEADER + in_forward(body))) == []
