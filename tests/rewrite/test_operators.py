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


@pytest.mark.parametrize(
    "line",
    [
        "y = x - x.long().float() * 9 + x.type_as(torch.arange(2)) * 2.5",
        "y = x + x.bool() * 9.5 + x.to(torch.int32) * 2.5 + x.type(torch.LongTensor) * 3.5",
        "mask = x > 0; y = mask * x + mask * x.sin()",
        "mask = x.gt(0) & (x < 1); y = mask.float() * x + (1 - mask.float()) * x.sin()",
    ],
)
def test_no_gradient_passes_through_integers_or_bools(line):
    assert_agrees(GRADIENT.format(line))


def test_labels_and_indices_keep_their_plain_casts():
    source = "def f(x: torch.Tensor, y: torch.Tensor):\n    return F.nll_loss(x, y.long())"
    assert "stop_gradient" not in converted(source)


@pytest.mark.parametrize(
    "line",
    [
        "y = x[torch.tensor([-1, 0, -1])]",
        "y = x[torch.tensor(-1)]",
        "rows = (x[:, 0, 0, 0] > 99).nonzero().view(-1); y = x + x[rows].sum()",
        "places = torch.where(x > 99); y = x + x[places].sum()",
    ],
)
def test_an_index_tensor_may_be_negative_or_empty(line):
    assert_agrees(GRADIENT.format(line))


@pytest.mark.parametrize(
    "gradient", ["loss.backward(); g = w.grad", "g, = torch.autograd.grad(loss, w)"]
)
def test_a_plain_leaf_is_stepped_by_hand(gradient):
    assert_agrees(f"""
        w = torch.ones(2, requires_grad=True)
        for _ in range(3):
            loss = (w * w).sum()
            {gradient}
            with torch.no_grad():
                w -= 0.1 * g
        result = w.detach()
    """)


@pytest.mark.parametrize("cast", ["t.to(dtype)", "t.type(dtype)", "t.to(t.device, dtype=dtype)"])
def test_a_cast_to_a_dtype_that_varies_has_a_gradient_only_for_floats(cast):
    lines = f"cast = lambda t, dtype: {cast}; y = cast(3 * x, torch.long) * cast(x, torch.float32)"
    assert_agrees(GRADIENT.format(lines))


def test_a_cast_like_a_tensor_of_integers_has_no_gradient():
    assert_agrees(GRADIENT.format("y = (3 * x).to(torch.arange(2)) * x"))


@pytest.mark.parametrize(
    "lines",
    [
        "n = 0; y = torch.cat([x[:, :n], x[:, n:] * 2], 1)",
        "n = 6; turned, kept = x[..., :n], x[..., n:]; y = torch.cat((turned.sin(), kept), dim=-1)",
    ],
)
def test_an_empty_slice_is_joined_with_a_gradient(lines):
    assert_agrees(GRADIENT.format(lines))


def test_an_in_place_layer_writes_to_what_a_walrus_names():
    assert_agrees(GRADIENT.format("y = nn.ReLU(inplace=True)(z := x * 1) + z"))


@pytest.mark.parametrize(
    "index", ["mask, :", "mask, 1:", "mask, None", "..., mask, :", "mask, ..."]
)
def test_a_mask_of_several_axes_beside_other_indices(index):
    assert_agrees(f"""
        x = torch.arange(30.0).reshape(2, 3, 5)
        mask = x[..., 0] > 7
        result = x[{index}]
    """)


def test_a_computed_number_is_found_again_in_a_tensor_of_unknown_width():
    output = assert_agrees("""
        def is_largest(x):
            return x == torch.finfo(x.dtype).max
        def has_label(x, labels):
            return [x == i for i in range(len(labels))]
        result = is_largest(torch.tensor([torch.finfo(torch.float64).max, 1], dtype=torch.float64))
    """)
    assert "x == i" in output


def test_a_number_that_is_looked_for_is_stored_exactly():
    assert_agrees("""
        def marks(values):
            largest = torch.finfo(values.dtype).max
            marked = torch.ones_like(values) * largest
            return marked != largest

        result = marks(torch.zeros(3, dtype=torch.float64))
    """)


def test_an_ellipsis_may_follow_another():
    assert_agrees("""
        def part(values, step=None):
            return values[..., ... if step is None else [step]]

        result = part(torch.arange(6.0).reshape(2, 3))
    """)


def test_an_integer_too_large_for_half_precision_is_compared():
    assert_agrees("result = torch.tensor([1e5, 2.0]).double() == 100_000")


@pytest.mark.parametrize(
    "value", ["x + y + table", "2 * x - table", "table + x", "y / x", "x[0] + y", "x * table[0, 0]"]
)
def test_dropout_after_arithmetic_on_a_transposed_tensor_has_pytorchs_mask(value):
    source = f"""
        torch.manual_seed(0)
        x, y, table = torch.rand(2, 4, 3).transpose(1, 2), torch.rand(2, 3, 4), torch.rand(1, 3, 4)
        embedded = {value}
        result = F.dropout(embedded), F.dropout(embedded * 2), embedded
    """
    assert_agrees(source, style="exact")
