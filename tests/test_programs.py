"""Whole programs, written after public bug reports, give PyTorch's results."""

from pathlib import Path

import pytest

from converting import convert, execute, execute_converted, serious
from harness import assert_same

PROGRAMS = sorted((Path(__file__).parent.parent / "fixtures" / "programs").glob("*.py"))
TRAINING = [path for path in PROGRAMS if ".backward(" in path.read_text()]


def check(path, grad):
    result = convert(path.read_text(), grad=grad)
    assert {api for _, api in serious(result)} <= {"torch.nn.DataParallel"}
    assert_same(execute(path.read_text()), execute_converted(result.output), rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_program(path):
    check(path, "auto")


@pytest.mark.parametrize("path", TRAINING, ids=lambda path: path.stem)
def test_program_on_the_tape(path):
    check(path, "tape")


@pytest.mark.parametrize("name", ["conv_gru_split", "loop_in_method"])
def test_a_plain_loop_comes_out_as_value_and_grad(name):
    (path,) = (path for path in PROGRAMS if path.stem == name)
    assert b"ms.value_and_grad(forward_fn" in convert(path.read_text()).output
