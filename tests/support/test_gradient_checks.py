"""gradcheck passes and fails where PyTorch's does."""

import pytest

from converting import assert_agrees

CHECKS = """
    from torch.autograd import gradcheck, gradgradcheck
    def faulty(slope):
        class Square(torch.autograd.Function):
            @staticmethod
            def forward(ctx, x):
                ctx.save_for_backward(x)
                return x * x
            @staticmethod
            def backward(ctx, upstream):
                return slope(ctx.saved_tensors[0], upstream)
        return Square.apply
    x = torch.tensor(np.random.randn(2, 3), requires_grad=True)
    before = x.detach().clone()
    result = [{}({}, x, raise_exception=False, fast_mode=fast) for fast in (False, True)]
    assert result == [{}] * 2 and x.grad is None and torch.equal(x, before)
"""


@pytest.mark.parametrize(
    ("check", "function", "passes"),
    [
        ("gradcheck", "faulty(lambda x, g: 2 * x * g)", True),
        ("gradcheck", "faulty(lambda x, g: 2.02 * x * g)", False),
        ("gradcheck", "faulty(lambda x, g: 2 * x)", False),
        ("gradcheck", "faulty(lambda x, g: 2 * x * g.flip(1))", False),
        ("gradcheck", "faulty(lambda x, g: None)", False),
        ("gradcheck", "lambda _: x.t().exp()", True),
        ("gradcheck", "lambda x: (x, x[:0], x.argmax(), torch.ones(2))", True),
        ("gradcheck", "lambda x: x.detach()", False),
        ("gradcheck", "lambda x: torch.complex(x, x * x)", True),
        ("gradgradcheck", "faulty(lambda x, g: 2 * x * g)", True),
        ("gradgradcheck", "faulty(lambda x, g: 2 * x.detach() * g)", False),
    ],
)
def test_the_verdict_is_that_of_pytorch(check, function, passes):
    assert_agrees(CHECKS.format(check, function, passes))
