"""Seeded random programs, for the property tests."""

import random

PREAMBLE = """\
import numpy as np
import torch
import torch.nn.functional as F

stream = np.random.RandomState({seed})
a = torch.tensor(stream.randn(3, 4).astype("float32"), requires_grad=True)
b = torch.from_numpy(stream.randn(3, 4).astype("float32"))
"""

# Each gives a float tensor of shape (3, 4), from others (X) and an axis (D). They are smooth or
# piecewise linear, so that rounding cannot grow.
_EXPRESSIONS = """
    X + X | X - 2 * X | X * X.tanh() | X / (X.abs() + 1) | -X | X.sigmoid() ** 2 | 1 - X
    torch.sin(X) | F.relu(X) | F.gelu(X) | F.leaky_relu(X, 0.2) | F.softplus(X) | X.clamp(-1, 1)
    X.softmax(D) | F.log_softmax(X, dim=D) | X.cumsum(D) | X.flip(D) | X.roll(1, D)
    X + X.sum(D, keepdim=True) | X - X.mean(dim=D).unsqueeze(D) | X * X.max(D, True)[0].tanh()
    X + X.min(dim=D, keepdim=True).values | X + X.logsumexp(D, True) | X - X.amax(D, True)
    X + (X + b).std(D, keepdim=True) | X + (X * 2 + b).norm() | X + X.var()
    X.t().contiguous().view(3, -1) | X.reshape(2, 6).permute(1, 0).reshape(b.size())
    X.flatten().view_as(b) | X[None].transpose(1, 2).squeeze(0).T | X[:, :2].repeat(1, 2)
    X[0].expand(3, -1) | X[[2, 0, 0]] | X[:, torch.tensor([3, 1, 1, 0])] | X[..., -1:] + X
    torch.cat([X[:, :1], X[:, 1:]], dim=1) | torch.stack([X, X]).mean(0)
    torch.cat(X.chunk(2, 1)[::-1], 1) | torch.cat(torch.split(X, 3, dim=1)[::-1], -1)
    torch.where(b > 0, X, X) | X.masked_fill(b < 0, 0.5) | X * (b > 0).float() | X * (b > 0)
    X @ X.tanh().t() @ b / 4 | torch.einsum("ij,kj->ik", X, b) @ b / 4 | X.tril()
    X.gather(1, b.argsort(1)) | F.pad(X, (1, 0))[:, :4] | F.normalize(X + b / 3, dim=D)
    F.layer_norm(X + b / 3, (4,)) | X.detach() + X | X.clone() | X.double().float()
    X / X.size(D) | X + torch.arange(4) | X + torch.ones_like(X) | X + X[b > 0].sum() / 8
    X + F.mse_loss(X.tanh(), b) | X + F.cross_entropy(X, b.argmax(1))
    """
_TEMPLATES = [text.strip() for line in _EXPRESSIONS.split("\n") for text in line.split("|")]
# V is a new tensor, and N is its name.
_STATEMENTS = (
    "N = V",
    "N = V",
    "N = X * 1\nN += V",
    "N = X * 1\nN[:, 1] = V[:, 0]",
    "N = X * 1\nN[b > 0] = 0",
    "N = X * 1\nrow = N[1]\nrow.add_(V[0])",
    "N = X\nfor _ in range(2):\n    N = N / 2 + V",
    "if b.sum() > 0:\n    N = V\nelse:\n    N = V",
    "def of_N(item):\n    return item.view(item.size(0), -1) + V\nN = of_N(X)",
    "N = {'key': [V]}['key'][0]",
    "with torch.no_grad():\n    N = V",
)


class _Program:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), ["a", "b"]

    def expression(self, depth):
        if not depth:
            return self.random.choice(self.names[-3:])
        template = self.random.choice([text for text in _TEMPLATES if text])
        template = template.replace("D", self.random.choice(["0", "1", "-1"]))
        return f"({self.filled(template, 'X', lambda: self.random.randrange(depth))})"

    def filled(self, template, mark, depth):
        first, *others = template.split(mark)
        return first + "".join(self.expression(depth()) + text for text in others)

    def statement(self):
        name = f"t{len(self.names)}"
        template = self.random.choice(_STATEMENTS).replace("N", name)
        text = self.filled(self.filled(template, "X", lambda: 0), "V", lambda: 2)
        self.names.append(name)
        return text + "\n"


def tensor_program(seed, statements=5):
    """It sets `result` to all of its tensors and a gradient."""
    program = _Program(seed)
    body = "".join(program.statement() for _ in range(statements))
    names = ", ".join(program.names)
    ending = f"sum((t * b).sum() for t in [{names}]).backward()\nresult = [{names}, a.grad]\n"
    return PREAMBLE.format(seed=seed) + body + ending


def with_comments(source, seed):
    """With numbered comments above lines, after them and within brackets; and those comments."""
    choose, comments = random.Random(seed), []

    def comment():
        comments.append(f"# 注释 {len(comments)}.")
        return comments[-1]

    text = ""
    for line in source.splitlines():
        if choose.random() < 0.3:
            text += f"{comment()}\n"
        depth, is_quoted = 0, False
        for character in line:
            is_quoted ^= character in "\"'"
            depth += (character in "([{") - (character in ")]}")
            text += character
            if depth and character in "([,)" and not is_quoted and choose.random() < 0.2:
                text += f"  {comment()}\n        "
        text += f"  {comment()}\n" if choose.random() < 0.3 else "\n"
    return text, comments
