"""What findings say: about this call, in fields, and in whole sentences."""

import re

import pytest

import tomind
from converting import convert
from tomind import translating
from tomind.explain import comparison
from tomind.maps.table import load_table
from tomind.report.review import causes_of
from trees import make_tree


def findings_of(body):
    header = "import torch\nimport torch.nn.functional as F\nfrom torch import nn\n"
    return convert(f"{header}def f(x, y, flag):\n    return {body}\n", style="exact").findings


@pytest.mark.parametrize(
    ("call", "words", "is_told"),
    [
        ("F.log_softmax(x)", "With no `dim`", True),
        ("F.log_softmax(x, dim=None)", "With no `dim`", True),
        ("F.log_softmax(x, dim=1)", "With no `dim`", False),
        ("F.log_softmax(x, 1)", "With no `dim`", False),
        ("F.log_softmax(*y)", "With no `dim`", True),
        ("F.relu6(x, inplace=flag)", "in place", True),
        ("F.relu6(x, inplace=False)", "in place", False),
        ("F.mse_loss(x, y, size_average=False)", "size_average", True),
        ("F.mse_loss(x, y)", "size_average", False),
    ],
)
def test_a_note_is_about_this_call(call, words, is_told):
    messages = [finding.message for finding in findings_of(call)]
    assert messages and any(words in message for message in messages) == is_told


def test_a_difference_has_its_fields():
    findings = convert("from torch import nn\npool = nn.MaxPool2d(2)\n").findings
    (stride,) = next(finding for finding in findings if finding.code == "TM101").differences
    assert stride.as_fields() == {
        "argument": "stride",
        "pytorch": "the step of the window; by default its size",
        "mindspore": "MindSpore's stride is 1 by default",
        "done": "set to `kernel_size`",
    }


@pytest.mark.parametrize(
    ("version", "written", "said"),
    [
        (1, "it is slow; very slow; drop it", ("it is slow", "very slow; drop it")),
        (2, "it is slow; very slow", ("it is slow; very slow", "")),
        (2, "{why: slow; very slow, advice: drop it}", ("slow; very slow", "drop it")),
    ],
)
def test_only_a_table_of_version_1_has_its_advice_in_the_text(tmp_path, version, written, said):
    make_tree(tmp_path, {"a.yaml": f"version: {version}\ntorch.slow:\n  unsupported: {written}\n"})
    _, (finding,) = tomind.convert_code("import torch\ntorch.slow()\n", maps=[tmp_path])
    assert (finding.message, finding.advice) == said and type(finding.message) is str


@pytest.mark.parametrize("name", ["fraction", "not_one"])
def test_a_condition_keeps_its_earlier_name(tmp_path, name):
    entry = f"torch.new: {{sig: p, when: {{p: {name}}}, to: ops.new, samples: ['0.5']}}"
    make_tree(tmp_path, {"a.yaml": f"version: 1\n{entry}\n"})
    text, _ = tomind.convert_code("import torch\ntorch.new(0.5)\ntorch.new(1)\n", maps=[tmp_path])
    assert "ops.new(0.5)" in text and "ops.new(1)" not in text


def test_notes_that_teach_come_before_those_that_are_many():
    moves = ", ".join(["torch.ones(2).to(flag)"] * 9)
    first, *_, last = causes_of(findings_of(f"{moves}, F.log_softmax(x)"))
    assert first.first.api.endswith("log_softmax") and len(last.findings) == 9


def test_no_text_lacks_its_noun():
    verbs = "is|has|takes|cannot|does|gives|passes|returns|needs|keeps|runs|makes|may|uses"
    bare = re.compile(rf"MindSpore's( own)? ({verbs})\b|^not \w+\.")
    assert [text for text in translating.templates() if bare.search(str(text))] == []


def test_explain_knows_what_each_parameter_means():
    rows = (
        (entry.name, row)
        for entry in load_table().entries.values()
        for spelling in comparison.spellings(entry)
        for row in spelling.rows
    )
    named = [(name, row) for name, row in rows if row.pytorch not in ("", "*args", "**kwargs")]
    assert len(named) > 4000
    assert [(name, row.pytorch) for name, row in named if not row.meaning] == []
