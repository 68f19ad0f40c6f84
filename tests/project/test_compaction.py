"""Large groups, whose equal whitespace is one node."""

from pathlib import Path, PurePosixPath

import libcst as cst

from converting import convert_files
from tomind.analysis.binder import bind
from tomind.analysis.compaction import Compactor
from tomind.project import groups

FIXTURES = Path(__file__).parents[2] / "fixtures"
COMMAS = """\
import torch
a = torch.cat(dim=1, tensors=[torch.ones(2, 2)], )
b = torch.nn.Conv2d(
    3, 8,  # channels
    bias=False,
    kernel_size=3,
    )
c = torch.sum(a,1,)
"""


def test_the_tree_stays_equal_and_shares_its_whitespace():
    source = b"a = f(x.y, k=1)  # one\nb = f(x.y,\n      k=2)\n\ndef g(k, *, j=(1,)): ...\n"
    file = bind(PurePosixPath("a.py"), source)
    module, parents = file.module, dict(file.parents)
    Compactor().compact(file)
    assert dict(file.parents) == parents and file.parent(module) is None
    assert module.deep_equals(cst.parse_module(source)) and module.bytes == source
    first, second = (line.body[0] for line in module.body[:2])
    assert first.targets[0].whitespace_after_equal is second.targets[0].whitespace_after_equal
    assert first.value.args[0].value.attr is second.value.args[0].value.attr
    assert first.value.func is not second.value.func


def test_a_large_group_converts_as_a_small_one(monkeypatch):
    files = {path.name: path.read_text() for path in sorted(FIXTURES.glob("programs/*.py"))}
    files["commas.py"] = COMMAS
    small = convert_files(files)
    monkeypatch.setattr(groups, "_LARGE_GROUP", 0)
    assert len(small) > 30 and convert_files(files) == small
