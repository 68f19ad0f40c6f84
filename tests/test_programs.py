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


TRAPS = sorted((PROGRAMS[0].parent.parent / "traps").glob("*.py"))
ONLY_EXACT = {"nan_swallowed", "leaky_relu_gradient_at_zero"}
# Each breaks an assumption of the native style.
NATIVE_FLAGGED = {
    "amp_overflow",
    "empty_sum_unproven",
    "softmax_after_masked_row",
    "ema_swap_resume",
    "gan_two_players",
}
NATIVE_RAISING = {"cat_mixed_dtype", "cat_mixed_floats", "integer_math"}


@pytest.mark.parametrize("style", ["auto", "exact"])
@pytest.mark.parametrize("path", TRAPS, ids=lambda path: path.stem)
def test_trap(path, style, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = convert(path.read_text(), style=style)
    if path.stem in ONLY_EXACT and style == "auto":
        assert any(finding.severity == "note" for finding in result.findings)
    else:
        want, got = execute(path.read_text()), execute_converted(result.output)
        assert_same(want, got, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("path", PROGRAMS + TRAPS, ids=lambda path: path.stem)
def test_the_native_style_is_never_silently_wrong(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = convert(path.read_text(), style="native")
    if path.stem in NATIVE_FLAGGED:
        assert serious(result)
    elif path.stem in NATIVE_RAISING:
        assert any(finding.is_assumption for finding in result.findings)
        with pytest.raises((RuntimeError, TypeError)):
            execute_converted(result.output)
    elif path.stem not in ONLY_EXACT:
        want, got = execute(path.read_text()), execute_converted(result.output)
        assert_same(want, got, rtol=1e-3, atol=1e-4)
