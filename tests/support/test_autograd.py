"""Functions with their own gradients, and where gradients are kept, as libraries write them."""

from textwrap import dedent

import pytest

from converting import assert_agrees

SETUP = """\
from torch.autograd import Function, gradcheck, gradgradcheck
from torch.autograd.function import once_differentiable
def leaf(*s): return torch.tensor(np.random.randn(*s).astype("f"), requires_grad=True)
def raises(f):
    try: f()
    except RuntimeError: return True
    return False
x = leaf(2,3)
"""
CASES = {
    "class methods and inheritance": """
        class A(Function):
            k = 2
            @classmethod
            def forward(cls, ctx, x, dim=-1):
                y = cls._g(x); ctx.save_for_backward(y); ctx.dim = dim
                return y
            @classmethod
            def _g(cls, x): return x * cls.k
            @classmethod
            def backward(cls, ctx, g):
                return g * cls.k * ctx.saved_tensors[0].sum(ctx.dim, keepdim=True), None
        class B(A):
            k = 3
        class C(B):
            @classmethod
            def forward(cls, ctx, x, n, dim):
                return super().forward(ctx, x * n, dim)
            @classmethod
            def backward(cls, ctx, g):
                return super().backward(ctx, g)[0], None, None
        class D(A):
            @staticmethod
            def forward(ctx, x): return A.forward(ctx, x) + 1
            @staticmethod
            def backward(ctx, g): return A.backward(ctx, g)[0] * 5
        f = C.apply
        table = {"b": B.apply}
        (A.apply(x) + table["b"](x, 0) + f(x, 2, 1) + D.apply(x)).sum().backward()
        result = x.grad
    """,
    "setup_context": """
        class A(Function):
            generate_vmap_rule = True
            @staticmethod
            def forward(x, k=2, name="a"): return x * k, x.argmax(), name
            @staticmethod
            def setup_context(ctx, inputs, output):
                x, ctx.k, _ = inputs
                ctx.save_for_backward(x); ctx.save_for_forward(x)
            @staticmethod
            def backward(ctx, g, gi, gn): return g * ctx.k * ctx.saved_tensors[0], None, None
        class B(A):
            @staticmethod
            def forward(x, k=5, name="b"): return x * k, x.argmax(), name
        y, i, n = A.apply(x); z, _, m = B.apply(x, name="q")
        (y + z).sum().backward()
        result = x.grad, i, n, m, i.requires_grad, y.requires_grad
    """,
    "what ctx tells and is told": """
        log = []
        class A(Function):
            @staticmethod
            def forward(ctx, a, b, c, l):
                log.append(ctx.needs_input_grad); ctx.set_materialize_grads(False)
                s = a.sign(); ctx.mark_non_differentiable(s)
                ctx.save_for_backward(a, None)
                return a * b, s, a + l[0]
            @staticmethod
            def backward(ctx, g, gs, g3):
                log.append([ctx.needs_input_grad, gs is None, g3 is None, ctx.saved_tensors[1]])
                return g, None, None, None
        y, s, _ = A.apply(x, torch.ones(3), 4, [x]); y.sum().backward()
        with torch.no_grad(): q = A.apply(x, x, 4, [x])
        result = log, s.requires_grad, x.grad, q[0].requires_grad
    """,
    "mark_dirty": """
        class A(Function):
            @staticmethod
            def forward(ctx, a):
                a.mul_(a); ctx.mark_dirty(a); ctx.save_for_backward(a); return a
            @staticmethod
            def backward(ctx, g): return g * 7 * ctx.saved_tensors[0]
        h = x * 2; o = A.apply(h); (h + o).sum().backward()
        c = torch.ones(2) * 3; A.apply(c)
        result = o is h, h, x.grad, c
    """,
    "once_differentiable": """
        class A(Function):
            @staticmethod
            @torch.amp.custom_fwd(device_type="cpu", cast_inputs=torch.float32)
            def forward(ctx, a): ctx.save_for_backward(a); return a * a
            @staticmethod
            @once_differentiable
            @torch.amp.custom_bwd(device_type="cpu")
            def backward(ctx, g): return g * 2 * ctx.saved_tensors[0]
        (g,) = torch.autograd.grad(A.apply(x).sin().sum(), x, create_graph=True)
        result = g, raises(lambda: g.sum().backward())
    """,
    "double backward": """
        class A(Function):
            @staticmethod
            def forward(ctx, a): y = a.exp(); ctx.save_for_backward(y); return y
            @staticmethod
            def vjp(ctx, g): return B.apply(g, ctx.saved_tensors[0])
        class B(Function):
            @staticmethod
            def forward(ctx, g, y): ctx.save_for_backward(g, y); return g * y
            @staticmethod
            def backward(ctx, u):
                g, y = ctx.saved_tensors
                return u * y, u * g
        (g,) = torch.autograd.grad(A.apply(x).sin().sum(), x, create_graph=True)
        g.square().sum().backward()
        result = x.grad, gradgradcheck(A.apply, x.detach().double().requires_grad_())
    """,
    "an input as the result": """
        class R(Function):
            @staticmethod
            def forward(ctx, a, k): ctx.k = k; return a.view_as(a)
            @staticmethod
            def backward(ctx, g): return g.neg() * ctx.k, None
        class I(Function):
            @staticmethod
            def forward(ctx, a): return a
            @staticmethod
            def backward(ctx, g): g = g.clone(); g[0] = 0; return g
        (R.apply(x, 2) + I().apply(x) * x).sum().backward(); result = x.grad, x.is_leaf
    """,
    "a backward pass inside backward": """
        w = nn.Linear(3, 3); nn.init.constant_(w.weight, .1); nn.init.zeros_(w.bias)
        class K(Function):
            @staticmethod
            def forward(ctx, f, a):
                ctx.f = f; ctx.save_for_backward(a)
                with torch.no_grad(): return f(a)
            @staticmethod
            def backward(ctx, g):
                a = ctx.saved_tensors[0].detach().requires_grad_()
                with torch.enable_grad(): y = ctx.f(a)
                torch.autograd.backward(y, g)
                return None, a.grad
        K.apply(lambda t: w(t).tanh(), x * 2).sum().backward(); result = x.grad, w.weight.grad
    """,
    "a kept gradient": """
        w = nn.Parameter(torch.ones(2)); v = nn.Parameter(torch.ones(2)); seed = torch.ones(2)
        (w + v).backward(seed); kept = w.grad; flat = w.grad.data.view(-1)
        (w * 3).sum().backward()
        a = kept.clone(), flat.clone(), v.grad.clone(), seed.clone(), kept is w.grad
        o = torch.optim.SGD([w], lr=1.); o.zero_grad(set_to_none=False); b = kept.clone()
        (w * 5).sum().backward()
        w.grad.data.mul_(2)
        w.grad.data += 1
        w.grad /= 2
        w.grad[0] = 9
        c = kept.clone()
        w.grad.data = w.grad.data.clamp(max=6); o.step()
        result = a, b, c, w.grad, w
    """,
    "flat buffers": """
        ps = [nn.Parameter(torch.ones(2)), nn.Parameter(torch.ones(1, 2))]
        buf = torch.zeros(4)
        flat = torch.arange(4.)
        for i, p in enumerate(ps):
            p.grad = buf[2 * i: 2 * i + 2].view_as(p)
            p.data = flat[2 * i: 2 * i + 2].view_as(p)
        (ps[0] * ps[1]).sum().backward(); flat -= buf
        result = buf, ps
    """,
    "_grad": """
        class Own:
            def __init__(self): self._grad = 1
        def hand(ps, qs):
            for p, q in zip(ps, qs):
                if getattr(q, "grad", None) is None or q._grad is None: q._grad = p.grad
        (x * x).sum().backward(); y = leaf(2, 3); o = Own(); o._grad = 5
        globals()["hand"]([x], [y]); z = leaf(2,3); z._grad, k = x.grad * 2, 1
        result = y.grad, x.grad, o._grad, z.grad
    """,
    "del": """
        (x * x).sum().backward(); del x.grad; y = leaf(2); del y.grad
        result = x.grad, y.grad
    """,
    "swapped data": """
        net = nn.Linear(3, 1)
        nn.init.ones_(net.weight)
        nn.init.ones_(net.bias)
        o = torch.optim.SGD(net.parameters(), lr=.1)
        old = [p.data for p in net.parameters()]
        for p in net.parameters(): p.data = p.data * 2
        net(x).sum().backward()
        for p, d in zip(net.parameters(), old): p.data = d
        o.step()
        a, b = leaf(2), leaf(2); a.data, b.data = b.data, a.data; (a * b * b).sum().backward()
        result = old, net.weight, x.grad, a, b, a.grad, b.grad
    """,
    "views that outlive a step": """
        w = nn.Parameter(torch.ones(2, 3)); o = torch.optim.SGD([w], lr=.1)
        tail = w.view(-1)[1:]
        for epoch in range(2):
            t = w.t()
            for i in range(3):
                o.zero_grad(); ((x @ t).sum() + (tail * tail).sum()).backward(); o.step()
        result = w, t, tail
    """,
    "a state_dict on the tape": """
        net = nn.PReLU()
        net(x).sum().backward(retain_graph=True)
        kept = {"net": net.state_dict()}
        for value in kept["net"].values():
            value *= 0.5
        result = net.weight, (kept["net"]["weight"] * 2).requires_grad
    """,
    "views of a weight that is initialised and loaded": """
        net, tied = nn.Linear(3, 2, bias=False), nn.Module()
        tied.back, tied.w = net.weight.t(), nn.Parameter(net.weight.t())
        nn.init.ones_(net.weight)
        before, state = [tied.back * 1, tied.w * 1], net.state_dict()
        net.load_state_dict({"weight": x.detach()})
        result = before, tied.back, tied.w, state
    """,
    "a sum that serves two passes": """
        moved = x + torch.ones(3)
        for _ in range(2):
            (moved * x).sum().backward()
        result = x.grad
    """,
    "a freed graph": """
        y = (x * x).sum(); y.backward(); result = raises(y.backward)
    """,
    "a weight tied to a transpose": """
        enc, dec = nn.Conv2d(2, 3, 1, bias=False), nn.Conv2d(3, 2, 1, bias=False)
        dec.weight = nn.Parameter(enc.weight.transpose(0, 1))
        with torch.no_grad(): enc.weight.copy_(torch.arange(6.).view(3, 2, 1, 1) / 5)
        o = torch.optim.SGD([enc.weight, dec.weight], lr=.01)
        for i in range(2):
            o.zero_grad(); dec(enc(torch.ones(1, 2, 2, 2))).sum().backward(); o.step()
        result = enc.weight, dec.weight
    """,
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        net = nn.Linear(3, 1); nn.init.ones_(net.weight)
        with ThreadPoolExecutor(1) as pool:
            ys = list(pool.map(net, [x, x * 2]))
            pool.submit(lambda: sum(ys).sum().backward()).result()
        result = net.weight.grad, x.grad
    """,
    "foreach": """
        ps = [nn.Parameter(torch.ones(2)), nn.Parameter(torch.ones(3))]
        ema = [p.detach().clone() * 2 for p in ps]
        sum(p.sum() for p in torch._foreach_mul(ps, ps)).backward()
        with torch.no_grad():
            torch._foreach_lerp_(ema, ps, .1)
            torch._foreach_add_(ps, [p.grad for p in ps], alpha=-.1)
            step = torch._foreach_div_; step([p.grad for p in ps], 4)
        norms = torch.stack(torch._foreach_norm(ema))
        result = ps, ema, [p.grad for p in ps], hasattr(torch, "_foreach_add_"), norms
    """,
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_gradients_agree(case):
    assert_agrees(SETUP + dedent(case))
