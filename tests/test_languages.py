"""Chinese: a whole catalogue, and nothing that is stored depends on the language."""

import json
import os
import re
from pathlib import Path

import pytest
from babel.messages import Catalog

from tomind import language, translating
from tomind.choices import Language
from trees import make_tree, python, snapshot

CHINESE = re.compile("[\u4e00-\u9fff]")
# Three words in a row, outside code.
ENGLISH = re.compile(r"(?<![\w.`'=-])[A-Za-z]+ [a-z]+ [a-z]+(?![\w.`(=-])")
SOURCE = """
    import timm
    import torch

    pool = torch.nn.MaxPool2d(2)
    net = torch.nn.DataParallel(pool)
    old = torch.jit.load("a.pt")
"""


def run(folder, *arguments, locale="C.UTF-8"):
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("LANG", "LC_"))}
    variables |= {"LANG": locale, "PYTHONUTF8": "1"}
    return python("-m", "tomind", *arguments, cwd=folder, env=variables, encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    return make_tree(tmp_path, {"src/net.py": SOURCE})


def test_no_translation_is_missing_or_stale():
    """If this fails, run `python -m tomind.translating`, and fill in what it lists."""
    assert list(translating.faults(language.catalogue(Language.zh))) == []


def test_each_kind_of_fault_in_a_catalogue_is_found():
    catalogue = Catalog("zh")
    catalogue.add("a text that is gone", "旧")
    catalogue.add("Written to {paths}", "已写入 {path}")
    catalogue.add("Export baseline", "导出基线", flags=["fuzzy"])
    faults = set(translating.faults(catalogue))
    assert {"stale: 'a text that is gone'", "other fields: 'Written to {paths}'"} <= faults
    assert {"missing: 'Export baseline'", "missing: 'Whole file'", "missing: 'Usage: '"} <= faults


def test_the_option_wins_over_the_configuration_and_that_over_the_locale(project):
    def is_chinese(*options, **locale):
        return bool(
            CHINESE.search(run(project, "convert", "src", "--check", *options, **locale).stdout)
        )

    assert not is_chinese() and is_chinese(locale="zh_CN.UTF-8")
    make_tree(project, {"src/pyproject.toml": "[tool.tomind]\nlang = 'zh'\n"})
    assert is_chinese() and not is_chinese("--lang=en", locale="zh_CN.UTF-8")


def test_only_what_is_read_by_people_changes(project):
    for name in ("en", "zh"):
        options = f"--lang {name} --out {name} --report {name}.json --report {name}.md".split()
        run(project, "convert", "src", *options)
        run(
            project,
            "convert",
            "src",
            *options[:4],
            "--baseline",
            f"{name}.txt",
            "--update-baseline",
        )
    assert snapshot(project / "en") == snapshot(project / "zh")
    assert (project / "en.txt").read_bytes() == (project / "zh.txt").read_bytes()
    english, chinese = (
        json.loads((project / f"{n}.json").read_text())["findings"] for n in ("en", "zh")
    )
    assert len(english) == len(chinese) > 3
    for one, other in zip(english, chinese):
        assert {key for key in one if one[key] != other[key]} <= {
            "message",
            "advice",
            "differences",
        }
        assert CHINESE.search(other["message"]) and not ENGLISH.search(other["advice"])
    assert "--with timm" in chinese[0]["advice"]
    assert not ENGLISH.search(re.sub("`.*?`", "", (project / "zh.md").read_text("utf-8")))


@pytest.mark.parametrize(
    "command",
    [
        "convert src --check --select TM",
        "convert absent",
        "explain nn.Conv2d",
        "explain TM107",
        "--help",
        "verify --help",
    ],
)
def test_no_english_sentence_is_left(project, command):
    done = run(project, *command.split(), "--lang", "zh")
    said = re.sub(r"`.*?`|.*\|.*|.*= .*\(.*", "", done.stdout + done.stderr)
    assert CHINESE.search(said) and not ENGLISH.findall(said)


def test_a_users_text_is_not_translated(project):
    make_tree(project, {"src/Overview": "", "src/{path}.py": "import torch\ntorch.none"})
    assert "{path}.py" in run(project, "convert", "src", "--check", "--lang", "zh").stdout
    assert "Overview：" in run(project, "convert", "Overview", "--lang", "zh").stderr


def test_a_verdict_comes_from_the_frameworks_process_in_chinese(tmp_path):
    original = "import torch\n\nrelu = torch.nn.LeakyReLU()\ny = relu(-torch.ones(3))\n"
    port = "from mindspore import nn, ops\n\nrelu = nn.LeakyReLU()\ny = relu(-ops.ones(3))\n"
    make_tree(tmp_path, {"a.py": original, "b.py": port})
    reports = "--report", "r.json", "--report", "r.html"
    done = run(tmp_path, "verify", "a.py", "--port", "b.py", "--lang", "zh", *reports)
    assert done.returncode == 1 and "不一致" in done.stdout and not ENGLISH.findall(done.stdout)
    (check,) = json.loads((tmp_path / "r.json").read_text())["checks"]
    first = check["first_divergence"]
    assert (check["verdict"], first["status"], first["problem"]) == ("differ", "cause", "值不同")
    page = re.sub(
        r"(?s)<(style|script).*?</\1>|<.*?>", " | ", Path(tmp_path, "r.html").read_text("utf-8")
    )
    assert "首个分歧" in page and not ENGLISH.findall(page)
