"""A row that is masked whole, as padding gives, must not spoil the other rows."""

import pytest

from converting import assert_agrees, converted

MASKED = """
    x = torch.tensor(np.random.randn(3, 2, 4, 4), dtype=torch.float32, requires_grad=True)
    barred = torch.ones(4, 4, dtype=torch.bool).triu(1)
    barred[:, 0] = True
    y = {}
    y = torch.where(y.isnan(), torch.zeros_like(y), y)
    (y * y).sum().backward()
    result = y.detach(), x.grad
"""


@pytest.mark.parametrize(
    "expression",
    [
        "x.masked_fill(barred, float('-inf')).softmax(-1)",
        "torch.softmax(x.masked_fill(barred, -np.inf), 3)",
        "F.softmax(x.masked_fill(barred, -torch.inf), dim=-1)",
        "nn.Softmax(dim=-1)(x.masked_fill(barred, -float('Inf')))",
        "F.softmin(x.masked_fill(barred, np.inf), -1)",
        "F.scaled_dot_product_attention(x, x.cos(), x.sin(), ~barred)",
    ],
)
def test_the_other_rows_are_right(expression):
    assert_agrees(MASKED.format(expression))


def test_softmax_is_mindspores_own_where_nothing_is_infinite():
    assert "ops.softmax(" in converted("y = F.softmax(torch.ones(2, 3), dim=-1)")


def test_a_softmax_over_one_element_does_not_spoil_later_gradients():
    # Six axes, so that no other test has been the first to ask MindSpore for this gradient.
    assert_agrees(
        """
        result = []
        for length in (1, 4):
            x = torch.tensor(np.random.randn(2, 1, 1, length, 1, 2), requires_grad=True)
            (x.float().softmax(3) * torch.arange(1.0, length + 1)[:, None, None]).sum().backward()
            result.append(x.grad)
        """,
        style="exact",
    )
