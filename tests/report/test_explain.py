from pathlib import Path

import pytest
from typer.testing import CliRunner

from tomind.cli import app
from tomind.errors import UserError
from tomind.explain import comparison, reference, signatures
from tomind.explain.codes import account_of
from tomind.explain.command import EXAMPLE_PARAMETERS
from tomind.explain.examples import convert_body, example_for
from tomind.findings import Code
from tomind.maps.entries import Api
from tomind.maps.table import load_table
from tomind.rewrite.options import Options

DOCS = Path(__file__).parents[2] / "docs"


def explained(*arguments):
    result = CliRunner().invoke(app, ["explain", *arguments], catch_exceptions=False)
    assert result.exit_code == 0
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("name", ["torch.split", "split", "torch.split(x, 2)"])
def test_a_pytorch_api(name):
    text = explained(name)
    assert "torch.split(tensor, split_size_or_sections, dim=0)" in text
    assert "ops.split(tensor, split_size_or_sections, axis=0)" in text
    assert "the size of each piece" in text
    assert "Avoid ops.Split(axis=0, output_num=1): its `output_num` is the number of" in text
    assert "Example result = torch.split(x, 2) Converted result = ops.split(x, 2)" in text


@pytest.mark.parametrize("name", ["ops.Split", "ms.ops.Split", "mindspore.ops.Split"])
def test_a_mindspore_api(name):
    text = explained(name)
    assert text.startswith("ops.Split(axis=0, output_num=1) Not the same as torch.split:")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("F.gelu", "torch.nn.functional.gelu("),
        ("nn.BatchNorm2d", "nn.BatchNorm2d(num_features, eps=1e-05, momentum=0.9"),
        ("Tensor.add_", "the in-place form of torch.add("),
        ("ms_support.einsum", "Written for torch.einsum"),
        ("torch.fx.Interpreter", "Not converted, as part of torch.fx"),
        ("torch.linalg", "eigh, eigvals"),
        ("tm101", "Converted pool = nn.MaxPool2d(2, stride=2"),
        ("TM3", "TM301 unsupported: The tables have no entry for the API TM302"),
    ],
)
def test_other_names(name, expected):
    assert expected in explained(name)


def test_near_names():
    with pytest.raises(UserError, match=r"did you mean torch\.nn\.BatchNorm2d,"):
        explained("torch.nn.BatchNrom2d")
    with pytest.raises(UserError, match="TM999: there is no such code"):
        explained("TM999")
    assert "Near names torch.cuda.is_available" in explained("torch.cuda.is_availble")


def test_a_table_of_ones_own(tmp_path):
    entry = "ours.twice: {sig: input, template: 'ops.mul($input, 2)', samples: ['f32(2)']}"
    (tmp_path / "ours.yaml").write_text(f"version: 1\n{entry}\n")
    assert "Converted result = ops.mul(x, 2)" in explained("ours.twice", "--maps", str(tmp_path))


def test_a_parameter_means_what_its_api_does():
    entries = load_table().entries
    assert "new batch" in comparison.meaning(entries["torch.nn.BatchNorm2d"], "momentum")
    assert "last update" in comparison.meaning(entries["torch.optim.SGD"], "momentum")
    assert "cut" in comparison.meaning(entries["torch.nn.ConvTranspose2d"], "padding")


def test_entries_can_be_shown():
    for number, entry in enumerate(load_table().entries.values()):
        assert len(comparison.spellings(entry)) == len(entry.cases) + bool(entry.support)
        if number % 10 == 0 and (example := example_for(Api(entry.name, entry), Options())):
            compile(example.after, entry.name, "exec")


@pytest.mark.parametrize("code", Code, ids=lambda code: code.label)
def test_each_code_is_described_and_its_example_gives_it(code):
    account = account_of(code)
    assert account.text, "describe it in migrate/explain/codes.yaml"
    if account.example:
        example = convert_body(account.example, EXAMPLE_PARAMETERS, Options(strict=True))
        assert code.label in [finding.code for finding in example.findings]


def test_the_generated_pages_are_current():
    pages = reference.pages(load_table())
    stale = [name for name, text in pages.items() if (DOCS / name).read_text("utf-8") != text]
    assert not stale, f"run `{reference.COMMAND}`"


def test_the_recorded_signatures_are_mindspores():
    recorded = signatures.recorded()
    installed = {name: signatures.installed_signature(name) for name in recorded}
    assert installed == recorded, f"run `{reference.COMMAND} --signatures`"


def test_each_flag_says_what_differs_and_then_what_to_do():
    parts = [part for entry in load_table().entries.values() for part in (entry, *entry.cases)]
    messages = {message for part in parts for message in (part.review, part.unsupported)}
    assert sorted(message for message in messages if message and not message.advice) == []
