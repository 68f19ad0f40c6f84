"""bfloat16 on CPU, where MindSpore has few kernels for it."""

import numpy as np
import pytest

from converting import (
    HEADER,
    assert_agrees,
    convert,
    converted,
    execute,
    execute_converted,
    serious,
)
from harness import as_array

PROGRAM = """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens, self.qkv, self.act = nn.Embedding(5, 4), nn.Linear(4, 12), nn.SiLU()
        self.norm, self.scale = nn.BatchNorm1d(3), nn.Parameter(torch.ones(4))

    def forward(self, tokens):
        x = self.norm(self.tokens(tokens))
        x = x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * self.scale
        q, k, v = self.qkv(x).view(2, 3, 3, 4).permute(2, 0, 1, 3)
        scores = (q @ k.transpose(1, 2) / 8).masked_fill(tokens[:, None] == 0, float("-inf"))
        x = torch.bmm(F.softmax(scores, -1), v) + self.scale.expand_as(x)
        x[:, 0] = 1 - abs(v[:, 1])
        x += nn.Tanh()(v) * (x > 9)
        return self.act(x)[:, :2].flatten(0, 1)

net = Net()
for weight in net.parameters():
    weight.data.copy_(torch.arange(weight.numel()).cos().view_as(weight))
net = net.to(torch.bfloat16)
optimizer = torch.optim.AdamW(net.parameters(), lr=0.02)
result = []
for _ in range(2):
    optimizer.zero_grad()
    out = net(torch.tensor([[1, 2, 0], [4, 3, 2]]))
    assert out.dtype == net.qkv.weight.dtype == torch.bfloat16
    loss = F.cross_entropy(out, torch.arange(4))
    loss.backward()
    result += [out.float(), loss.float(), net.qkv.bias.grad.float(), net.norm.running_var.float()]
    optimizer.step()
"""


@pytest.mark.parametrize("options", [{}, {"style": "exact"}, {"grad": "tape"}], ids=str)
def test_a_model_trains(options):
    result = convert(HEADER + PROGRAM, **options)
    assert serious(result) == []
    for want, got in zip(execute(HEADER + PROGRAM), execute_converted(result.output), strict=True):
        scale = np.abs(as_array(want)).max()
        np.testing.assert_allclose(as_array(got), as_array(want), atol=scale * 2**-4)


def test_a_write_to_a_view_reaches_its_base():
    assert_agrees("""
        base = torch.arange(12.0).view(3, 4).bfloat16()
        base.T.div_(2)
        base[1:, 1::2].add_(base[:2, :2])
        base[2, 2].neg_()
        result = base.float()
    """)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("print(x.dtype in (torch.float16, torch.bfloat16))", {}),
        ("act = getattr(torch, args.activation)", {}),
        ("net.bfloat16()", {"target": "ascend"}),
    ],
)
def test_mindspores_own_operators_stay_where_they_serve(line, options):
    output = converted(f"net = nn.Linear(2, 2)\ny = net(x) @ net.weight\n{line}", **options)
    assert "mint.nn.Linear(" in output and " @ " in output


def test_a_dtype_that_is_named_in_a_setting():
    program = PROGRAM.replace("torch.bfloat16", "kind")
    source = f"{HEADER}settings = {{'dtype': 'bfloat16'}}\nkind = getattr(torch, settings['dtype'])"
    got, want = execute_converted(convert(source + program).output), execute(source + program)
    np.testing.assert_allclose(as_array(got[-3]), as_array(want[-3]), rtol=2**-4)


def test_the_native_style_flags_it():
    result = convert(f"{HEADER}nn.Linear(2, 2).to(torch.bfloat16)", style="native")
    assert ("TM204", "torch.bfloat16") in serious(result)
