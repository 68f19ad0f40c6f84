"""Operators and indices that MindSpore's tensors take differently."""

import pytest

from converting import assert_agrees, converted

GRADIENT = """
    torch.manual_seed(0)
    x = torch.tensor(np.random.randn(2, 3, 4, 6), dtype=torch.float32, requires_grad=True)
    {}
    (y * y + y).sum().backward()
    result = y.detach(), x.grad
"""


@pytest.mark.parametrize(
    "index", ["..., ::2, 1::2", ":, ::2", "0, None, 1::2, ..., ::3", ":, 1:, ::2, 0", "..., ::2"]
)
def test_a_stepped_slice_has_a_gradient(index):
    assert_agrees(GRADIENT.format(f"y = x[{index}]"))


def test_a_write_to_a_stepped_slice_has_a_gradient():
    assert_agrees(GRADIENT.format("y = x * 2; y[:, :, ::2, ::2] = x[:, :, :2, :3].sin()"))


def test_a_written_value_may_keep_the_axis_that_is_indexed_away():
    assert_agrees(GRADIENT.format("y = torch.zeros(3, 2, 6); y[:, 1] = x[:1, :, 0]"))


@pytest.mark.parametrize(
    "expression", ["z * z.flip(0)", "x * z", "z * 1j", "z**2", "abs(z) + 0 * z", "z * 2"]
)
def test_complex_arithmetic_has_a_gradient(expression):
    line = f"z = torch.complex(x, x.sin()); y = torch.view_as_real({expression})"
    assert_agrees(GRADIENT.format(line))


def test_a_spectrum_is_filtered_in_place():
    line = "z = torch.fft.rfft(x); z *= torch.fft.rfft(x.cos()); y = torch.fft.irfft(z)"
    assert_agrees(GRADIENT.format(line))


def test_real_products_keep_their_operator_beside_complex_ones():
    assert converted("x = torch.ones(4)\nz = torch.fft.fft(x)\ny = z.real * x").endswith(" * x")


def test_sizes_are_written_as_one_tuple():
    output = converted("x = torch.ones(4)\nx.repeat(2, 1), x.repeat(3, 2, 1)")
    assert output.endswith("x.tile((2, 1)), x.tile((3, 2, 1))")


def test_integers_of_two_widths_are_joined():
    assert_agrees("""
        wide = torch.arange(3)
        short = torch.ones(3, dtype=torch.int16)
        result = torch.cat([wide.int(), wide]), torch.stack([wide, short])
    """)


def test_a_leaf_is_detached_in_place():
    assert_agrees("result = torch.ones(2, requires_grad=True).detach_().requires_grad")


def test_an_integer_result_requires_no_grad():
    assert_agrees(GRADIENT.format("y = x * x.bool().sum(1, True).requires_grad"))
