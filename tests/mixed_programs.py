"""Seeded programs that mix dtypes, masks, views, writes and arrays, and hide where each is from."""

import random

PREAMBLE = """\
import numpy as np
import torch

stream = np.random.RandomState({seed})
globals()["hide"] = lambda value: value
hide = globals()["hi" + "de"]


def same(value):
    return value


def loaded(value):
    data = torch.utils.data.TensorDataset(value)
    return next(iter(torch.utils.data.DataLoader(data, batch_size=len(data))))[0]


store = {{}}
"""
_DTYPES = ("bool", "uint8", "int32", "int64", "float16", "float32", "float64")
_CARRIERS = ("X", "X", "hide(X)", "same(X)", "loaded(X)", "{'key': X}['key']", "hide([X])[0]")
# Each keeps the shape (3, 4). PyTorch refuses some for some dtypes, and those are drawn again.
_EXPRESSIONS = """
    X + X | X * X | X - 1 | X * 0.5 | X / 2 | X > X | X == X | ~X | X & X | X // 2 | X % 3
    X.abs() | X.sqrt().nan_to_num() | X.sigmoid() | X.clamp(0, 2) | torch.maximum(X, X) | X.floor()
    X.float() | X.long() | X.double() | X.bool() | X.to(X.dtype) | X.type_as(X) | X.clone()
    X.cumsum(1) | X.flip(0) | X.t().contiguous().view(3, 4) | X.sort(1)[0] | X.float().softmax(1)
    torch.cat([X[:1], X[1:]]) | torch.stack([X, X])[1] | torch.where(M, X, X) | X.masked_fill(M, 1)
    X + X[M].sum() | X + X[M & ~M].sum() | X * X.any() | X + X.max() | X + X.sum(0)
    X + X[3:].sum()
    X[I] | X[:, [3, -1, 0, 0]] | X[I.numpy()] | X + X[I[0]][I[1]]
    X.gather(0, I.abs()[:, None].expand(3, 4))
    torch.from_numpy(X.numpy().copy()) | torch.tensor(X.numpy().T).t() | X * np.int64(2)
    """
_TEMPLATES = [text.strip() for line in _EXPRESSIONS.split("\n") for text in line.split(" | ")]
# N is a new name, and O an old one.
_STATEMENTS = (
    "N = V",
    "N = V",
    "store['N'] = V\nN = store['N']",
    "N = hide(O)\nN += V",
    "N = O.clone()\nN *= V",
    "N = O.clone()\nN[M] = 1",
    "N = O\nhide(N)[I[0]][I[1]] += 1",
    "N = O\nfor row in N:\n    row[0] = 0",
    "N = O\npart = same(N)[:, 1:3]\npart.zero_()",
    "N = O\nstore['N'] = N[1]\nstore['N'] *= 2",
    "def write_N(it):\n    it = it.view(-1)\n    it[5] = 1\nN = O\nhide(write_N)(N)",
    "array_N = O.numpy()\narray_N[0] = 0\nN = torch.from_numpy(array_N)",
    "raw_N = hide(O).t().numpy()\nN = O\nN[1] = 1\nstore['N'] = torch.tensor(raw_N)",
    "raw_N = stream.randint(0, 3, (3, 4))\nN = torch.from_numpy(raw_N).float()\nraw_N += 1",
)


class _Program:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), []

    def carried(self, text):
        return self.random.choice(_CARRIERS).replace("X", text)

    def expanded(self, template, depth):
        parts = {
            "X": lambda: self.carried(self.expression(self.random.randrange(depth))),
            "V": lambda: self.expression(2),
            "O": lambda: self.random.choice(self.names),
            "M": lambda: self.carried("mask"),
            "I": lambda: self.carried("index"),
        }
        return "".join(parts[letter]() if letter in parts else letter for letter in template)

    def expression(self, depth):
        if not depth:
            return self.random.choice(self.names)
        return f"({self.expanded(self.random.choice([t for t in _TEMPLATES if t]), depth)})"


def _runs(source):
    try:
        exec(source, {})
    except (RuntimeError, TypeError, IndexError, ValueError, NotImplementedError):
        return False
    return True


def mixed_program(seed, statements=6):
    """It sets `result` to all of its tensors."""
    program, source = _Program(seed), PREAMBLE.format(seed=seed)
    source += "mask = torch.from_numpy(stream.rand(3, 4) > 0.5)\nindex = torch.tensor([-1, 0, 1])\n"
    for dtype in program.random.sample(_DTYPES, 3):
        program.names.append(name := f"t{len(program.names)}")
        source += f"{name} = torch.from_numpy(stream.randint(0, 4, (3, 4)).astype('{dtype}'))\n"
    while len(program.names) < 3 + statements:
        name = f"t{len(program.names)}"
        text = program.expanded(program.random.choice(_STATEMENTS).replace("N", name), 1) + "\n"
        if _runs(source + text):
            source += text
            program.names.append(name)
    return source + f"result = [{', '.join(program.names)}, *store.values()]\n"
