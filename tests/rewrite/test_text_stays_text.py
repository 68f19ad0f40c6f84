"""No string of the source becomes code in the output."""

import ast
import random

import pytest

from converting import convert

PLACES = [
    "getattr(torch, {})",
    "getattr(torch.nn, {})()",
    "getattr(torch.jit, {}, None)",
    "hasattr(torch, {})",
    "getattr(torch.ones(2), {})()",
    "setattr(torch.nn.Linear(1, 1), {}, 1)",
    "torch.__dict__[{}]",
    "vars(torch.nn)[{}]",
    "importlib.import_module({})",
    "__import__({})",
    "operator.methodcaller({})(torch.ones(2))",
    "mock.patch({})",
    "torch.ones(2).type({})",
    "f'''{{getattr(torch, {})}}'''",
]
PIECES = [
    *"\"'\\\n\r{}#.$;, \0é模\u2028\ud800",
    '"""',
    "$x",
    '") or MARK("',
    "') or MARK('",
    "\nMARK()\n",
]
PIECES += ["x", ".MARK()", "+MARK+"]


@pytest.mark.parametrize("place", PLACES)
def test_any_text(place):
    draws = random.Random(place)
    texts = ['x") if 0 else MARK("w") or ("']
    texts += ["".join(draws.choices(PIECES, k=draws.randint(1, 5))) for _ in range(40)]
    lines = [
        place.format(ascii(start + text)) for text in texts for start in ("", "torch.", "abs.")
    ]
    source = "import importlib, operator, torch\nfrom unittest import mock\n"
    source += "".join(f"{line}\n" for line in lines if _is_python(line))
    result = convert(source)
    nodes = list(ast.walk(ast.parse(result.output)))
    assert len(nodes) > 100 and "TM002" not in {finding.code for finding in result.findings}
    assert not [n for n in nodes if "MARK" in (getattr(n, "id", "") or getattr(n, "attr", ""))]


def _is_python(line):
    try:
        return bool(ast.parse(line))
    except SyntaxError:  # before Python 3.12, an f-string's field holds no backslash
        return False
