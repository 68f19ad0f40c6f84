"""Members that are named by a string."""

import pytest
import torch

from converting import HEADER, assert_agrees, convert, serious
from tomind.analysis.torch_members import MODULE_MEMBERS, TENSOR_MEMBERS
from tomind.maps import look_alikes

X = "x = torch.arange(6.0).reshape(2, 3) ** 2\n"


def test_hasattr_has_pytorchs_answers():
    names = TENSOR_MEMBERS | MODULE_MEMBERS | look_alikes.ARRAY_METHODS | {"value", "strides"}
    # Reading these raises or warns in PyTorch.
    names -= {"imag", "volatile", "compile"}
    asked = ", ".join(f"hasattr(it, {name!r})" for name in sorted(names))
    things = "torch.ones(2, 2), np.ones(2), 'text', {}"
    assert_agrees(f"result = list(map(lambda it: [{asked}], [{things}]))")
    asked = ", ".join(
        f"hasattr(it, {name!r})" for name in sorted(names & set(dir(torch.nn.ReLU())))
    )
    assert_agrees(f"result = list(map(lambda it: [{asked}], [nn.ReLU(), 3]))")


@pytest.mark.parametrize(
    "expression",
    [
        "getattr(x, 'std')(1)",
        "[getattr(it, 'var')(1).tolist() for it in (x, np.eye(2))]",
        "[getattr(it, 'size', None) is None for it in (x, 3)]",
        "[getattr(it, 'is_cuda', 'no') for it in (x, 3)]",
        "getattr(x.requires_grad_(), 'requires_grad', False)",
        "getattr(nn.Dropout(), 'eval')()(x)",
        "len(list(getattr(nn.Linear(2, 3), 'parameters', list)()))",
    ],
)
def test_getattr_finds_pytorchs_member(expression):
    assert ".dispatch(x" not in assert_agrees(f"{X}result = {expression}")


def test_a_method_that_cannot_be_followed_is_flagged():
    result = convert(f"{HEADER}import operator\n{X}operator.methodcaller('std')\n")
    assert [code for code, _ in serious(result)] == ["TM202"]


def test_a_field_that_is_chosen_at_run_time_is_left_alone():
    source = f"{HEADER}def pick(batch, name):\n    return getattr(batch, name)\n"
    assert convert(source).findings == []
