"""Git's ignore rules, other runs, and a standard output that takes nothing."""

import json
import random
import shutil
import subprocess
import sys

import pytest

import tomind
from tomind.project.source_tree import read_tree
from trees import make_tree

COMMAND = [sys.executable, "-m", "tomind", "convert"]
FILES = "a.py b.txt models/net.py models/b.txt models/deep/a.py data/models/a.py data/x.py".split()
PATTERNS = "* */ *.py *.txt models models/ /models models/* models/** **/deep data/**/a.py ** d?ta/"


@pytest.mark.skipif(not shutil.which("git"), reason="git is the reference")
def test_what_is_ignored_is_what_git_ignores(tmp_path):
    make_tree(tmp_path, dict.fromkeys(FILES, "x = 1\n") | {"kept.py": "x = 1\n"})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    (tmp_path / ".git/info").mkdir(exist_ok=True)
    draws, choices = random.Random(0), [f"{n}{p}" for p in PATTERNS.split() for n in ("", "!")]
    cases = [(["*", "!*/", "!*.py"], [], [])]
    cases += [[draws.sample(choices, draws.randint(0, n)) for n in (4, 2, 1)] for _ in range(200)]
    for top, inner, own in cases:
        (tmp_path / ".gitignore").write_text("\n".join([*top, "!/kept.py"]))
        (tmp_path / "models/.gitignore").write_text("\n".join(inner))
        (tmp_path / ".git/info/exclude").write_text("\n".join(own))
        command = "git -c core.excludesFile= ls-files --others --exclude-standard".split()
        kept = subprocess.check_output(command, cwd=tmp_path, text=True).split()
        tree = read_tree(tmp_path)
        found = set(map(str, [*tree.sources, *tree.others]))
        assert found & set(FILES) == set(kept) & set(FILES), (top, inner, own)


def test_conversions_into_one_folder_take_turns(tmp_path):
    for name in "abc":
        files = {f"{name}{n}.py": f"import torch\n{name} = {n}\n" for n in range(60)}
        make_tree(tmp_path / name, files)
    commands = ([*COMMAND, name, "--out", "out", "--jobs", "1"] for name in "abc")
    runs = [subprocess.Popen(each, cwd=tmp_path, stdout=subprocess.DEVNULL) for each in commands]
    assert [run.wait() for run in runs] == [0, 0, 0]
    record = (tmp_path / "out/.tomind.json").read_text()
    for name, n in ((name, n) for name in "abc" for n in range(60)):
        assert f"{name} = {n}\n" in (tmp_path / f"out/{name}{n}.py").read_text()
        assert f"{name}{n}.py" in record


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize(
    ("redirection", "status", "said"),
    [("> /dev/full", 2, "standard output cannot be written: No space"), (">&-", 0, "")],
)
def test_a_standard_output_that_takes_nothing(tmp_path, redirection, status, said):
    make_tree(tmp_path, {"src/m.py": "import torch\ntorch.ones(2)\n"})
    command = f'"$@" src --diff --report r.json {redirection}'
    done = subprocess.run(
        ["sh", "-c", command, "sh", *COMMAND], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == status and said in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "r.json").exists()


def test_a_notebook_of_a_later_minor_version(tmp_path):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [code | {"id": "a", "source": "import torch\ntorch.ones(2)"}]
    cells.append({"cell_type": "slide", "id": "b", "metadata": {}, "shapes": [1]})
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 99}
    make_tree(tmp_path, {"src/n.ipynb": json.dumps(notebook)})
    assert not any(f.is_serious for f in tomind.convert(tmp_path / "src").findings)
    written = json.loads((tmp_path / "src_ms/n.ipynb").read_text())
    assert written["cells"][1] == cells[1] and "ops.ones" in str(written["cells"][0])
