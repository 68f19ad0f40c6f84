import json
import os
import subprocess
from pathlib import Path

import jsonschema
import pytest
from markdown_it import MarkdownIt

SOURCE = """\
import torch
a = torch.jit.load("a.pt")
b = torch.jit.load("b.pt")  # tomind: ignore[TM302]
c = torch.nn.DataParallel(a)
d = torch.nn.MaxPool2d(2)
e = torch.jit.load("e.pt")
"""


def test_the_full_form_shows_a_cause_once(project):
    project.write("m.py", SOURCE)
    assert project.convert("--check").stdout.startswith(
        "TM302 unsupported torch.jit.load: MindSpore cannot run a TorchScript file\n"
        "  --> src/m.py:2:5\n"
        "    1 | import torch\n"
        '    2 | a = torch.jit.load("a.pt")\n'
        "      |     ^\n"
        "      = help: convert the model's source, and load its state_dict\n"
        "      = 2 places in 1 file have this cause; the others:\n"
        "        src/m.py:6:5\n\n"
        "TM201 review torch.nn.DataParallel: "
    )


def test_check_writes_nothing_and_estimates(project):
    project.write("m.py", SOURCE)
    project.write("plain.py", "print(1)\n")
    *_, tally, estimate = project.convert("--check").stdout.splitlines()
    assert tally.startswith("1 of 2 files would change: 2 unsupported, 1 to review,")
    assert estimate == (
        "1 of 5 uses of PyTorch (20%) convert with nothing to check; 1 of 2 files need no work."
    )
    assert sorted(map(str, Path().rglob("*"))) == ["src", "src/m.py", "src/plain.py"]


def test_what_gitignore_leaves_out_is_named_and_not_counted(project):
    for name in ("plain.py", "data/rows.txt"):
        project.write(name, "1\n")
    project.write(".gitignore", "data\n")
    *_, remark, _, estimate = project.convert("--check").stdout.splitlines()
    assert remark == "Left out by .gitignore (see --no-gitignore): data"
    assert estimate.endswith("1 of 1 file need no work.")


def test_github_annotations_start_from_the_repository(project):
    Path(".git").mkdir()
    project.write("a,b%.py", SOURCE)
    first, second, *_ = project.convert("--check", "--output-format", "github").stdout.splitlines()
    assert first.startswith(
        "::error title=tomind TM302,file=src/a%2Cb%25.py,line=2,col=5::torch.jit.load: MindSpore"
    )
    assert second.startswith("::warning title=tomind TM201,")


def test_with_diff_only_the_diff_is_on_standard_output(project):
    project.write("m.py", "import torch\nx = torch.jit.load(1)\n")
    result = project.convert("--diff")
    assert all(line[0] in "-+@ " for line in result.stdout.splitlines())
    assert "TM302 unsupported" in result.stderr


def test_json(project):
    project.write("m.py", SOURCE)
    project.convert("--report", "r.json")
    report = json.loads(Path("r.json").read_text())
    assert (report["version"], report["summary"]["unsupported"]) == (1, 2)
    assert [(f["line"], f["settled_by"]) for f in report["settled"]] == [(3, "comment")]
    first = report["findings"][0]
    assert first["advice"] == "convert the model's source, and load its state_dict"
    assert "a.pt" in Path("src_ms/m.py").read_text().splitlines()[first["out_line"] - 1]


@pytest.fixture
def sarif(project):
    Path(".git").mkdir()
    project.write("模型 1.py", SOURCE)
    project.write("broken.py", "print 'a'\n")
    project.convert("--check", "--report", "r.sarif")
    return json.loads(Path("r.sarif").read_text())


def test_sarif(sarif):
    (run,) = sarif["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert all(rules[result["ruleIndex"]]["id"] == result["ruleId"] for result in run["results"])
    found = [result for result in run["results"] if result["ruleId"] == "TM302"]
    assert [result["level"] for result in found] == ["error", "error"]
    assert found[1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "src/%E6%A8%A1%E5%9E%8B%201.py", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 6, "startColumn": 5},
    }


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="$SARIF_SCHEMA names no schema file")
def test_sarif_is_valid(sarif):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    jsonschema.validate(sarif, schema)
    sarif["runs"][0]["results"][0]["level"] = "review"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(sarif, schema)


def test_markdown_keeps_source_and_names_as_text(project):
    project.write("<b>`a`.py", 'import torch\ntorch.jit.load("`` <img src=x> [a](b)")\n')
    project.write("fx.py", "import torch\ntorch.fx._own_\n")
    project.convert("--check", "--report", "r.md")
    html = MarkdownIt().render(Path("r.md").read_text())
    assert "<code>&lt;b&gt;`a`.py:2</code>" in html
    assert "<code>torch.jit.load(&quot;`` &lt;img src=x&gt; [a](b)&quot;)</code>" in html
    assert "torch.fx._own_</h3>" in html


def test_markdown_fits_a_pull_request_comment(project):
    names = [f"ours.f{number}" for number in range(150)]
    entries = "".join(f"{name}: {{unsupported: {name} {'is long ' * 60}}}\n" for name in names)
    project.write("../maps/ours.yaml", f"version: 1\n{entries}")
    project.write("m.py", "import ours\n" + "".join(f"{name}()\n" for name in names))
    project.convert("--check", "--maps", "maps", "--report", "r.md")
    text = Path("r.md").read_text()
    assert len(text) < 65_536
    assert text.endswith(" more causes.\n")


@pytest.mark.parametrize("in_repository", [False, True])
def test_git_turns_the_source_into_the_output_with_the_patch(project, in_repository):
    code = "import torch\n# 中文\x0c\nx = torch.einsum('i->', torch.ones(2))"
    project.write("no end.py", code)
    project.write("scripts/crlf.py", f"{code}\n".replace("\n", "\r\n").encode("utf-8-sig"))
    project.write('模型 "gbk".py', f"# coding: gbk\n{code}\n".encode("gbk"))
    project.write("plain.py", "print(1)\n")
    cell = {"cell_type": "code", "source": code, "metadata": {}, "outputs": []}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    project.write("book.ipynb", json.dumps(notebook))
    project.convert("--report", "r.patch")
    if in_repository:
        subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "apply", "../r.patch"], cwd="src", check=True)
    patched, output = (
        {p.relative_to(root): p.read_bytes() for p in Path(root).rglob("[!.]*") if p.is_file()}
        for root in ("src", "src_ms")
    )
    assert Path("ms_support/__init__.py") in patched
    assert patched == output


def test_sarif_follows_the_terminal_and_is_capped(project, monkeypatch):
    def run(*options):
        done = project.convert("--check", "--report", "r.sarif", *options)
        return json.loads(Path("r.sarif").read_text())["runs"][0], done.stdout

    project.write("m.py", "import torch\ntorch.nn.MaxPool2d(2)\n" + "torch.jit.load(a)\n" * 2)
    results = run()[0]["results"]
    assert [result["level"] for result in results] == ["error", "error"]
    prints = [result["partialFingerprints"] for result in results]
    project.write("m.py", "# moved\n" + Path("src/m.py").read_text())
    assert [r["partialFingerprints"] for r in run()[0]["results"]] == prints != prints[::-1]
    assert run("--fail-on", "note")[0]["results"][0]["level"] == "note"
    for module in ("sarif", "reporter"):
        monkeypatch.setattr(f"tomind.report.{module}.MOST_RESULTS", 2)
    capped, said = run("--fail-on", "note")
    assert [result["level"] for result in capped["results"]] == ["error", "error"]
    assert "2 gravest" in said and "2 gravest" in str(capped["invocations"])
