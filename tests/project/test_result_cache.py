"""A second run reuses the groups that have not changed, and gives what a first would."""

import json
import os
import time

import pytest
from typer.testing import CliRunner

from tomind.cli import app
from tomind.maps import cache
from tomind.maps.cache import Slot
from tomind.project import pipeline

MODEL = "import torch\n\n\ndef blank():\n    return torch.zeros(2)\n"


@pytest.fixture
def src(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    (src := tmp_path / "src").mkdir()
    (src / "model.py").write_text(MODEL)
    (src / "train.py").write_text("import torch\nimport model\n")
    (src / "other.py").write_text("import torch\nimport acme\nprint(acme.f(torch.ones(2)).std())\n")
    return src


@pytest.fixture
def run(src, monkeypatch):
    """Converts, checks the result against a run with no cache, and names the files converted."""
    converted, real = [], pipeline.convert_in_workers

    def watched(groups, *arguments, **options):
        converted.extend(path.name for group in groups for path in group)
        return real(groups, *arguments, **options)

    monkeypatch.setattr(pipeline, "convert_in_workers", watched)

    def once(out, *options):
        converted.clear()
        report = src.parent / "report.json"
        words = ["convert", src, "--out", out, "--report", report, "--fail-on", "never", *options]
        result = CliRunner().invoke(app, list(map(str, words)))
        assert result.exit_code == 0, result.output
        files = {path.relative_to(out): path.read_bytes() for path in out.rglob("*.py")}
        return files, json.loads(report.read_text())["findings"]

    def both(*options):
        expected = once(src.parent / "fresh", "--no-cache", *options)
        assert once(src.parent / "out", *options) == expected
        return sorted(converted)

    return both


def test_only_the_group_of_an_edited_file_is_converted_again(src, run):
    assert run() == ["model.py", "other.py", "train.py"]
    assert run() == []
    (src / "other.py").write_text("import torch\n")
    assert run() == ["other.py"]


def test_an_edit_reaches_the_files_that_it_is_connected_with(src, run):
    run()
    with (src / "train.py").open("a") as file:
        file.write("torch.set_default_dtype(torch.float64)\n")
    assert run() == ["model.py", "train.py"]
    assert "ms_support.zeros(2)" in (src.parent / "out/model.py").read_text()


def test_a_new_file_can_change_where_an_import_leads(src, run):
    (src / "plots.py").write_text("import torch\nimport torchmetrics\n")
    run()
    (src / "torchmetrics").mkdir()
    (src / "torchmetrics/unused.py").write_text("")
    assert "plots.py" in run()


def test_other_options_and_changed_tables_are_not_served_from_the_cache(src, run):
    (maps := src.parent / "maps").mkdir()
    run()
    assert len(run("--style", "native")) == 3
    for problem in ("first", "other"):
        (maps / "ours.yaml").write_text(f"version: 1\nacme.f: {{unsupported: {problem}}}\n")
        assert len(run("--maps", maps)) == 3


def test_a_damaged_cache_is_made_again(src, run):
    run()
    for file in (src.parent / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert len(run()) == 3 and run() == []


def test_the_cache_can_be_turned_off_in_the_configuration(src, run):
    (src / "pyproject.toml").write_text("[tool.tomind]\ncache = false\n")
    assert run() == run() == ["model.py", "other.py", "train.py"]


def test_files_that_have_not_been_used_for_a_month_are_removed(src):
    old, recent, used = (Slot(name, "") for name in ("old", "recent", "used"))
    for slot, days in ((old, 31), (recent, 29), (used, 31)):
        slot.store(1)
        os.utime(slot.file, (time.time() - days * 24 * 3600,) * 2)
    assert used.load() == 1
    cache._remove_old_files.cache_clear()  # as in a new process
    Slot("new", "").store(1)
    assert [slot.load() for slot in (old, recent, used)] == [None, 1, 1]
