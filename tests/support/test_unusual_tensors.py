"""The support package on what the converter cannot rule out: dtypes, NaN, kinks, no elements."""

import pytest

from converting import assert_agrees

HIDING = "def hidden(value):\n    return globals().get('nothing', value)\n"


@pytest.mark.parametrize(
    "expression",
    [
        "F.relu(x)",
        "F.relu6(x)",
        "x.clamp(-0.5, 0.5)",
        "x.max()",
        "x.argmax()",
        "x.min(3)[0]",
        "torch.maximum(x, torch.zeros(4))",
        "F.max_pool2d(x, 2, return_indices=True)[1]",
        "F.adaptive_max_pool2d(x, 1)",
        "x.softmax(-1)",
        "F.log_softmax(x, 2)",
        "F.soft_margin_loss(x, torch.ones_like(x), reduction='none')",
    ],
)
def test_the_exact_style_passes_nan_on(expression):
    assert_agrees(
        "x = torch.linspace(-2, 7, 64).reshape(2, 2, 4, 4)\n"
        "x[0, 1, 2, 1] = x[1, 0, 0, 3] = x[1, 0, 1, 2] = float('nan')\n"
        f"result = {expression}",
        style="exact",
    )


@pytest.mark.parametrize(
    "expression",
    [
        "F.leaky_relu(x, 0.2)",
        "F.relu6(x)",
        "F.hardswish(x)",
        "x[:2].std()",
        "torch.zeros(2).scatter_reduce(0, torch.arange(5) // 3, x, 'amax', include_self=False)",
    ],
)
def test_the_exact_style_has_pytorchs_gradient_at_a_kink(expression):
    assert_agrees(
        "x = torch.tensor([0.0, 0.0, -3.0, 3.0, 6.0], requires_grad=True)\n"
        f"({expression}).sum().backward()\nresult = x.grad",
        style="exact",
    )


@pytest.mark.parametrize(
    "expression",
    [
        "F.linear(rows, w, w[0])",
        "F.conv1d(rows[..., None], w[..., None], w[0])",
        "F.smooth_l1_loss(rows * w[0], rows, reduction='sum')",
        "torch.einsum('ij,jk->k', rows, w)",
        "torch.cdist(rows, w)",
        "hidden(rows @ w)",
        "hidden(w[3:])",
        "torch.cat([hidden(rows * w[0]), torch.ones(1, 3)])",
    ],
)
def test_a_loss_over_nothing_gives_zero_gradients(expression):
    assert_agrees(
        HIDING
        + "w = hidden(torch.ones(3, 3, requires_grad=True))\nrows = hidden(torch.ones(0, 3))\n"
        f"loss = ({expression}).sum()\nloss.backward()\nresult = loss.detach(), w.grad"
    )


@pytest.mark.parametrize(
    "expression",
    [
        "F.cross_entropy(x, torch.tensor([0, 2]), label_smoothing=0.1)",
        "F.binary_cross_entropy_with_logits(x, x.detach().sigmoid())",
        "F.huber_loss(x, x.detach() / 3, delta=0.3)",
        "F.scaled_dot_product_attention(x, x, x).square().sum()",
        "torch.cdist(x, x.detach() + 1).sum()",
    ],
)
def test_float64_is_precise_enough_for_gradcheck(expression):
    assert_agrees(
        HIDING + "x = hidden(torch.tensor(np.random.randn(2, 3), requires_grad=True))\n"
        "fixed = x.detach().clone()\n"
        f"loss = lambda x: {expression.replace('x.detach()', 'fixed')}\n"
        "result = torch.autograd.gradcheck(loss, (x,), atol=1e-8, rtol=1e-7)"
    )


def test_a_model_trains_in_bfloat16():
    assert_agrees(
        HIDING + "x = hidden(torch.arange(32.0).reshape(1, 2, 4, 4).bfloat16())\n"
        "w = hidden(torch.ones(2, 2, 1, 1).bfloat16().requires_grad_())\n"
        "y = F.max_pool2d(torch.relu(F.conv2d(F.pad(x, (1, 1, 1, 1), 'reflect'), w)), 3)\n"
        "y.narrow(1, 0, 1).sum().backward()\nresult = y.detach().float(), w.grad.float()"
    )


@pytest.mark.parametrize(
    "expression",
    [
        "z / (z + 3)",
        "1 / z",
        "z / z.abs()",
        "z * 1e25 / (z.conj() * 1e25)",
        "z.reciprocal()",
        "torch.addcdiv(z, z, z + 3)",
        "z.log2()",
        "z.log10()",
        "torch.fft.fftshift(z)",
        "z.chunk(2, 1)[1]",
        "z.diagonal()",
    ],
)
def test_complex_gradients(expression):
    assert_agrees(
        "x = torch.tensor(np.random.randn(2, 2, 4).astype('f'), requires_grad=True)\n"
        f"z = torch.complex(x[0], x[1])\ny = {expression}\n"
        "(y.real + 2 * y.imag).sum().backward()\nresult = y.real, y.imag, x.grad"
    )


def test_complex_operands_that_are_not_shown():
    assert_agrees("""
        def whiten(spectrum, other):
            return spectrum * other / (other + 3) + 1 / other

        x = torch.tensor(np.random.randn(2, 6).astype("f"), requires_grad=True)
        y = torch.fft.irfft(whiten(*torch.fft.rfft(x)))
        y.square().sum().backward()
        result = y, x.grad
    """)
