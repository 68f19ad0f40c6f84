import json
from pathlib import Path
from typing import get_type_hints

import pytest

from tomind.cli.convert import convert as convert_command
from tomind.config import CONVERT_OPTIONS
from tomind.errors import UserError

MIXED = """\
import torch
a = torch.jit.load("a.pt")
b = torch.nn.DataParallel(a)
c = torch.nn.MaxPool2d(2)
"""
UNSUPPORTED, REVIEW, NOTE = "m.py:2 TM302", "m.py:3 TM201", "m.py:4 TM101"


@pytest.mark.parametrize(
    ("lines", "statuses"),
    [([2], [1, 1, 1, 0]), ([3], [1, 1, 0, 0]), ([4], [1, 0, 0, 0]), ([], [0, 0, 0, 0])],
)
def test_fail_on(project, lines, statuses):
    source = MIXED.splitlines(keepends=True)
    project.write("m.py", "".join(source[number - 1] for number in [1, *lines]))
    levels = ("note", "review", "unsupported", "never")
    assert [project.convert("--check", "--fail-on", to).exit_code for to in levels] == statuses


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [UNSUPPORTED, REVIEW]),
        ("--select TM3", [UNSUPPORTED]),
        ("--select tm101,review", [REVIEW, NOTE]),
        ("--ignore TM302", [REVIEW]),
        ("--ignore torch.jit", [REVIEW]),
        ("--ignore torch.nn.Data*", [UNSUPPORTED]),
        ("--select TM302 --ignore TM3", [UNSUPPORTED]),
        ("--select TM3 --select TM2 --ignore TM302", [REVIEW]),
        ("--select TM302 --ignore TM302", []),
    ],
)
def test_select_and_ignore(project, options, expected):
    project.write("m.py", MIXED)
    assert project.open_findings(*options.split()) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--select TM9", "--select TM9: expected a code"),
        ("--ignore notes", "--ignore notes: expected a code"),
        ("--report r.txt", "r.txt: a report's name must end in"),
        ("--baseline b.json", "b.json: no such baseline; --update-baseline writes one"),
        ("--update-baseline", "needs --baseline"),
        ("--baseline b.json --report b.json", "would overwrite the baseline"),
    ],
)
def test_a_wrong_option_stops_before_anything_is_written(project, options, message):
    project.write("m.py", MIXED)
    with pytest.raises(UserError, match=message):
        project.convert(*options.split())
    assert [path.name for path in Path().iterdir()] == ["src"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_ignore_comments(project, ending):
    source = """\
import torch
torch.jit.load(1)  # tomind: ignore[TM302] we ship no TorchScript
torch.jit.load(2)  # noqa: E501  # tomind: ignore[TM201, TM3]
# tomind: ignore[TM302]

torch.jit.load(3)
print(
    torch.jit.load(4),
)  # tomind: ignore
if torch.jit.load(5):  # tomind: ignore[TM302]
    torch.jit.load(6)
torch.jit.load(7)  # tomind: ignore[TM201]
torch.jit.load("# tomind: ignore[TM302]")
"""
    project.write("m.py", source.replace("\n", ending).encode("utf-8-sig"))
    assert project.open_findings() == ["m.py:11 TM302", "m.py:12 TM302", "m.py:13 TM302"]


def test_a_comment_for_the_file(project):
    project.write("m.py", MIXED + "# tomind: ignore-file[TM302]\n")
    project.write("broken.py", "# tomind: ignore-file[TM001]\nprint 'a' (\n")
    assert project.open_findings() == [REVIEW]


@pytest.mark.parametrize(
    ("comment", "problem"),
    [("ignore[TM999]", "there is no code 'TM999'"), ("ignore TM302", "this comment has no effect")],
)
def test_a_wrong_comment_settles_nothing_and_says_so(project, comment, problem):
    project.write("m.py", f"import torch\ntorch.jit.load(1)  # tomind: {comment}\n")
    result = project.convert("--check")
    assert result.exit_code == 1
    assert f"src/m.py:2: {problem}" in result.stdout


def test_a_baseline_survives_moved_lines_and_lets_new_findings_through(project):
    project.write("m.py", MIXED)
    assert project.convert("--check", "--baseline", "b.json", "--update-baseline").exit_code == 0
    moved = """\
    import torch

    def build():
        b = torch.nn.DataParallel( a )
        a = torch.jit.load("a.pt")
        new = torch.jit.load("new.pt")
    """
    project.write("m.py", moved)
    assert project.open_findings("--baseline", "b.json") == ["m.py:6 TM302"]


def test_a_copy_of_a_settled_line_is_the_one_reported(project):
    settled = "def old():\n    torch.jit.load(path)\n    return 1\n"
    project.write("m.py", f"import torch\n{settled}")
    project.convert("--check", "--baseline", "b.json", "--update-baseline")
    project.write("m.py", f"import torch\ndef new():\n    torch.jit.load(path)\n{settled}")
    assert project.open_findings("--baseline", "b.json") == ["m.py:3 TM302"]


def test_updating_drops_what_is_gone_and_keeps_what_is_not_selected(project):
    project.write("m.py", MIXED)
    options = "--check", "--baseline", "b.json"
    project.convert(*options, "--update-baseline")
    project.write("m.py", MIXED.replace('torch.jit.load("a.pt")', "None"))
    assert "b.json: 1 settled finding no longer found" in project.convert(*options).stdout
    project.convert(*options, "--update-baseline", "--select", "TM3")
    marks = json.loads(Path("b.json").read_text())["baseline"]
    assert [mark["source"] for mark in marks] == ["b = torch.nn.DataParallel(a)"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a baseline"),
        ('{"version": 1, "findings": []}', "not a baseline"),
        ('{"version": 3}', "it has version 3, and this tomind reads 2"),
        ('{"version": 1, "baseline": [{"path": 3}]}', "item 1 needs"),
    ],
)
def test_a_wrong_baseline_is_refused_and_kept(project, text, message):
    project.write("m.py", MIXED)
    Path("b.json").write_text(text)
    with pytest.raises(UserError, match=f"b.json: {message}"):
        project.convert("--baseline", "b.json", "--update-baseline")
    assert Path("b.json").read_text() == text


def test_options_come_from_pyproject_and_the_command_line_wins(project):
    project.write("m.py", MIXED)
    settings = """\
    [tool.tomind]
    check = true
    fail-on = "unsupported"
    ignore = ["TM302"]
    report = ["../reports/r.json"]
    """
    project.write("pyproject.toml", settings)
    assert project.convert().exit_code == 0
    assert json.loads(Path("reports/r.json").read_text())["summary"]["unsupported"] == 0
    assert not Path("src_ms").exists()
    assert project.convert("--ignore", "TM201", "--no-check").exit_code == 1
    assert Path("src_ms/m.py").exists()


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("fail_on = 'note'", "unknown key `fail_on`; did you mean `fail-on`"),
        ("fail-on = 'all'", "`fail-on` must be one of note, review, unsupported, never"),
        ("select = 'TM3'", "`select` must be a list"),
        ("check = 'yes'", "`check` must be true or false"),
        ("version = 2", "it has version 2"),
    ],
)
def test_wrong_settings(project, setting, message):
    project.write("m.py", MIXED)
    project.write("pyproject.toml", f"[tool.tomind]\n{setting}\n")
    with pytest.raises(UserError, match=rf"pyproject.toml: \[tool.tomind\]: {message}"):
        project.convert()


TWINS = "import torch\n" + "".join(
    f"def {name}():\n    x = 1\n    torch.jit.load(path)\n    return x\n" for name in "abc"
)
IN_A_ROW = "import torch\n" + "torch.jit.load(path)\n" * 3


def settle_only(project, source, position, version=2):
    project.write("m.py", source)
    project.convert("--check", "--baseline", "b.json", "--update-baseline")
    marks = sorted(json.loads(Path("b.json").read_text())["baseline"], key=lambda m: m["among"])
    mark = {key: text for key, text in marks[position].items() if version > 1 or ":" not in text}
    Path("b.json").write_text(json.dumps({"version": version, "baseline": [mark]}))


def open_lines(project, source):
    project.write("m.py", source)
    return [int(f.split()[0][5:]) for f in project.open_findings("--baseline", "b.json")]


def test_a_mark_stays_with_its_own_of_equal_lines(project):
    settle_only(project, TWINS, 1)
    assert open_lines(project, TWINS) == [4, 12]
    assert open_lines(project, TWINS.replace("torch.jit.load(path)", "pass", 1)) == [12]
    fixed = TWINS.replace("b():\n    x = 1\n    torch.jit.load(path)", "b():\n    x = 1\n    pass")
    assert open_lines(project, fixed) == [4, 12]


def test_where_it_is_in_doubt_which_line_went_all_stay_open(project):
    settle_only(project, IN_A_ROW, 0)
    assert open_lines(project, f"# moved\n{IN_A_ROW}") == [4, 5]
    assert open_lines(project, IN_A_ROW.replace("torch.jit.load(path)\n", "", 1)) == [2, 3]


def test_a_mark_of_version_1_settles_only_what_it_can_tell_apart(project):
    settle_only(project, TWINS, 1, version=1)
    assert open_lines(project, TWINS) == [4, 8, 12]
    settle_only(project, IN_A_ROW, 1, version=1)
    assert open_lines(project, IN_A_ROW) == [2, 4]


def test_each_option_of_convert_is_a_key_of_the_configuration():
    hints = get_type_hints(convert_command)
    assert hints.keys() - {"src", "return"} == CONVERT_OPTIONS.keys()
    assert all(hints[name] in (kind, kind | None) for name, kind in CONVERT_OPTIONS.items())
