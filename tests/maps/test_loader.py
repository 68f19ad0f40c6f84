"""A bad entry is refused with its file and line."""

import re

import pytest

from converting import convert
from tomind.maps.located import TableError
from tomind.maps.support_index import support_index
from tomind.maps.table import load_table

GOOD = 'version: 1\nmylib.twice:\n  sig: input, dim=0\n  samples: ["f32(2)"]\n'


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        ("mylib.f: {to: ops.abs}", 1, "version: 2"),
        (GOOD + "  too: ops.abs", 5, "unknown key 'too'"),
        (GOOD + "  to: ops.abs\n  to: ops.neg", 6, "duplicate key 'to'"),
        (GOOD + "  to: abs", 5, "a target starts with"),
        (GOOD + "  to: ops.abs(input)", 5, "no parameter 'dim'"),
        (GOOD + "  to: ops.abs(input, dim=1)", 5, "defaults of 'dim' differ"),
        (GOOD + "  template: $inptu * 2", 5, "$inptu is not in `sig`"),
        (GOOD + "  template: $input *", 5, "not a Python expression"),
        (GOOD + "  to: ops.abs\n  when: {dim: natural}", 6, "'natural' is not one of"),
        (GOOD + "  to: ops.abs\n  args: {dim: {drop: true}}", 6, "needs a `why`"),
        (GOOD + "  to: ops.abs\n  args: {dim: {only: [0], why: a}}", 6, "quote Python literals"),
        (GOOD + "  support: missing\n  note: a", 5, "exports no 'missing'"),
        (GOOD + "  to: ops.abs\n  differs: {int: {why: a}}", 6, "needs `why` and `shows`"),
        (GOOD + "  to: ops.abs\n  differs: {int: {why: a, shows: [b]}}", 6, "'b' is not one of"),
        (GOOD + "  to: [ops.abs", 6, "not valid YAML"),
        ("version: 1\nmylib.f:\n  to: ops.abs", 3, "has no sample"),
        ("version: 1\nmylib.f:\n  to: ops.abs\n  samples: [{args: a, tol: 1}]", 4, "needs a `why`"),
    ],
)
def test_a_bad_entry(tmp_path, text, line, problem):
    (tmp_path / "own.yaml").write_text(text + "\n")
    with pytest.raises(TableError, match=rf"own\.yaml:{line}: .*{re.escape(problem)}"):
        load_table((tmp_path,))


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teams_own_table_adds_and_overrides(tmp_path, saved):
    text = GOOD + "  template: $input * 2  # 两倍\n"
    text += 'torch.tanh: {sig: input, to: mint.tanh, samples: ["f32(2)"]}\n'
    (tmp_path / "own.yaml").write_bytes(text.replace("\n", "\r\n").encode(saved))
    result = convert("import torch, mylib\ny = mylib.twice(torch.tanh(x)).T\n", maps=(tmp_path,))
    assert result.output.endswith(b"y = (mint.tanh(x) * 2).T\n")


def test_support_names_are_unique_and_hide_no_subpackage():
    index = support_index()
    listed = [
        name
        for text in index.texts.values()
        for listing in re.findall(r"^__all__ = \[(.*?)\]", text, re.MULTILINE | re.DOTALL)
        for name in re.findall(r'"(\w+)"', listing)
    ]
    assert [name for name in set(listed) if listed.count(name) > 1] == []
    assert not set(listed) & {module.partition(".")[0] for module in index.texts}
