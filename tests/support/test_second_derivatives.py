import pytest

from converting import assert_agrees, converted, execute_converted

STEPS = {
    "sums": "x.sum(0) * x.mean(1) * x.sum() + x.var(0) + x.norm()",
    "repeats": "x.repeat(2, 1, 3) * w[0].repeat_interleave(3)",
    "pieces": "x.unbind(0)[1] * x.roll(1, 0) * x.trace() + x.diff().sum()",
    "picks": "x.sort(1)[0] * x.min(0).values * x.gather(1, torch.tensor([[0, 0, 3, 1]]))",
    "products of elements": "x.prod(1) + x[:3].prod() + x.amax(0)",
    "instance norm": "F.instance_norm((x * w).view(2, 2, 2, 2))",
    "volumes": "F.conv3d(x.view(1, 2, 2, 2, 2), w.view(8, 2, 1, 1, 1))",
    "joined views": "torch.cat([x, x * x]).sigmoid()",
    "products": "x @ w @ x[0] + torch.einsum('ab,bc->a', x, w) + x[None].matmul(w[None])",
    "linear": "F.linear(x[None], w, w[0]).sigmoid() + F.linear(x, w)",
    "fused layers": "F.layer_norm(F.elu(x * w), (4,)).softmax(1)",
    "images": "F.avg_pool2d(F.conv2d(x.view(1, 1, 4, 4), w.view(4, 1, 2, 2), w[0]).sigmoid(), 2)",
    "attention": "F.scaled_dot_product_attention(x[None], w[None], x[None], is_causal=True)",
    "cross entropy": "F.cross_entropy(x @ w, torch.tensor([0, 3, -100, 1]), torch.arange(4.0) + 1)",
}
PENALTY = """
    x, w = (torch.tensor(np.random.randn(4, 4).astype("f"), requires_grad=True) for _ in "xw")
    slopes = torch.autograd.grad(({}).sin().sum() + w.sum(), [x, w], create_graph=True)
    sum(slope.square().sum() for slope in slopes).backward()
    result = [x.grad / 100, *(slope.detach() for slope in slopes)]
"""


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_gradient_penalty_agrees(step):
    assert_agrees(PENALTY.format(step))


def test_third_derivative_through_a_network():
    assert_agrees("""
        net = nn.Sequential(nn.Linear(2, 5), nn.Sigmoid(), nn.Linear(5, 1))
        for weight in net.parameters():
            weight.data.copy_(torch.tensor(np.random.randn(*weight.shape)))
        x, t = torch.linspace(0, 1, 6)[:, None].requires_grad_(), torch.ones(6, 1)
        u = net(torch.cat([x, t], 1))
        (u_x,) = torch.autograd.grad(u.sum(), x, create_graph=True)
        (u_xx,) = torch.autograd.grad(u_x, x, torch.ones_like(x), create_graph=True)
        (u_xx - u).square().mean().backward()
        result = [weight.grad for weight in net.parameters()]
    """)


def test_a_step_that_loses_terms_raises():
    output = converted(PENALTY.format("x.prod(1)")).replace("second_order=True", "")
    with pytest.raises(NotImplementedError, match="second derivative of"):
        execute_converted(output)


def test_first_order_code_keeps_the_native_product():
    source = (
        "x = torch.ones(2, 2, requires_grad=True)\nresult = torch.autograd.grad((x @ x).sum(), x)"
    )
    assert "x @ x" in assert_agrees(source)
