import json
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from tomind import UserError
from tomind.cli import app
from tomind.verify import plots
from tomind.verify.result import Point, Seen

MARKUP = "<img src=x onerror=alert(1)> [bold red] \x1b[2J"
SCRIPT = f"""
    import sys
    import torch
    w = torch.nn.Parameter(torch.ones(int(sys.argv[1])))
    optimizer = torch.optim.SGD([w], lr=0.1)
    for _ in range(2):
        loss = (w * w).sum()  # {MARKUP}
        loss.backward()
        optimizer.step()
"""
PORT = """
    import mindspore as ms
    w = ms.Parameter(ms.ops.ones(3))
    optimizer = ms.nn.SGD([w], 0.1)
    for _ in range(2):
        loss, gradients = ms.value_and_grad(lambda: (w * w).mean(), None, [w])()
        optimizer(gradients)
"""
CHECKS = f"""
    [[tool.tomind.checks]]
    name = "right"
    target = "ones.py"
    trace = "traces/ones"

    [[tool.tomind.checks]]
    name = {json.dumps(f"wrong {MARKUP}")}
    target = "train.py"
    port = "port.py"
    args = ["3"]
    trace = "traces/train"

    [[tool.tomind.checks]]
    name = "absent"
    target = "absent.py"
"""


def python(folder, *arguments):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=folder.path, capture_output=True, text=True)


@pytest.fixture(scope="module")
def project(module_folder):
    folder = module_folder
    folder.write("ones.py", "import torch\nx = torch.ones(2)\n")
    folder.write("train.py", SCRIPT)
    folder.write("port.py", PORT)
    folder.write("pyproject.toml", CHECKS)
    folder.verify("ones.py", record="traces/ones")
    folder.verify("train.py", args=["3"], record="traces/train")
    reports = [f"--report=out/report.{form}" for form in ("json", "xml", "html")]
    folder.done = python(folder, "tomind", "verify", *reports)
    return folder


def test_a_bare_verify_runs_every_listed_check(project):
    done = project.done
    assert done.returncode == 2
    assert "right: agrees in 2 comparisons, and unwatched" in done.stdout
    assert "differs, first at train.py:6" in done.stdout
    assert "1 of 3 checks passed" in done.stdout
    assert "tomind: absent.py: no such file" in done.stderr
    assert "[bold red]" in done.stdout and "\x1b" not in done.stdout


def test_the_json_report(project):
    report = json.loads((project.path / "out/report.json").read_text())
    assert report["version"] == 1
    assert [check["verdict"] for check in report["checks"]] == ["agree", "differ", "error"]
    first = report["checks"][1]["first_divergence"]
    assert (first["name"], first["absolute"]) == ("loss", 2)
    assert (first["mindspore"]["place"]["path"], first["torch"]["place"]["line"]) == ("port.py", 6)


def test_the_junit_report(project):
    (suite,) = ElementTree.parse(project.path / "out/report.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [case[0].tag for case in suite] == ["system-out", "failure", "error"]
    assert "port.py:5" in suite[1][0].text


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes).get("class")))

    def handle_data(self, data):
        self.text += data


def test_the_page_has_the_code_and_the_plots_and_keeps_text_as_text(project):
    page = Page((project.path / "out/report.html").read_text())
    assert f"loss = (w * w).sum()  # {MARKUP}" in page.text
    assert "Largest error of each step" in page.text
    assert {("circle", "cause-point"), ("circle", "agrees"), ("line", "series gradients")} <= {
        *page.tags
    }
    assert ("img", None) not in page.tags and page.tags.count(("script", None)) == 1


def test_a_long_run_is_plotted_with_few_marks_and_keeps_its_cause():
    def point(status, error):
        return Point("script", 0, "variable", "", "x", status, Seen(), Seen(), error, error)

    points = [point("agrees", 1e-7)] * 9000 + [point("cause", 1e-3), point("agrees", 0.0)]
    (plot,) = plots.plots(points)
    (cause,) = (mark for mark in plot.marks if mark.status == "cause")
    assert len(plot.marks) <= plots.MOST_MARKS and cause.y < plot.marks[0].y


def test_the_checks_are_items_of_pytest(project):
    done = python(project, "pytest", "-p", "tomind.verify.pytest_plugin", "-rA", "-k", "not absent")
    assert "PASSED pyproject.toml::right" in done.stdout
    assert "1 failed, 1 passed, 1 deselected" in done.stdout
    assert "differs, first at train.py:6" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "config", "message"),
    [
        ("", "", "name a script or a model"),
        ("--jit", "", "`jit` needs a script or a model"),
        ("--only b", "target = 'a.py'", "no check has this name; there are a.py"),
        ("", "target = 'a.py'\ninput = []", "unknown key `input`; did you mean `inputs`"),
        ("", "target = 'a.py'\nsteps = 'two'", "`steps` must be an integer"),
        ("", "name = 'a'", "`target` is missing"),
        ("a.py --report r.txt", "", "must end in .html, .json, .xml"),
        ("a.txt", "", "expected a script"),
        ("a.py:Net(", "", "no Python expression"),
        ("a.py --steps 0", "", "`steps` must be above zero"),
        ("a.py --input f32(2)", "", "`inputs` is for a model"),
        ("a.py:Net -- --epochs 1", "", "arguments after -- are for a script"),
        ("a.py:Net --rename fc", "", "expected PORT=TORCH"),
        ("a.py --port b.py", "", "b.py: no such file"),
        ("--replay nowhere", "", "nowhere: not a trace"),
    ],
)
def test_bad_input_is_refused_with_its_cause(folder, monkeypatch, arguments, config, message):
    monkeypatch.chdir(folder.path)
    folder.write("a.py", "")
    folder.write("pyproject.toml", config and f"[[tool.tomind.checks]]\n{config}\n")
    done = CliRunner().invoke(app, ["verify", *arguments.split()])
    assert isinstance(done.exception, UserError) or done.exit_code == 2
    assert message in f"{done.exception}{done.stderr}"
