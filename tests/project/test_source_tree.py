"""The whole tree comes across, but for what should not."""

import os
import shutil
import subprocess

import pytest

import tomind
from tomind.project import manifest, source_tree
from trees import NATIVE, SUPPORTED, codes, make_tree, own_files, snapshot

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout


def test_other_files_are_copied_with_their_modes_and_caches_are_not(tmp_path):
    skipped = [".git/HEAD", "env/pyvenv.cfg", "env/a.py", "conda/conda-meta/x", "__pycache__/a.pyc"]
    files = {"a.py": NATIVE, "run.sh": "ls\n", "conf/a b.yaml": "a: 1\n", "._a.py": b"\0\5\xff"}
    src = make_tree(tmp_path / "src", files | dict.fromkeys(skipped, "x"))
    (src / "logs").mkdir()
    (src / "run.sh").chmod(0o750)
    (src / "a.py").chmod(0o544)
    done = tomind.convert(src)
    assert done.out == tmp_path / "src_ms" and codes(done) == []
    assert own_files(done.out) == sorted(files)
    assert [(done.out / n).stat().st_mode & 0o777 for n in ("run.sh", "a.py")] == [0o750, 0o544]
    assert (done.out / "logs").is_dir()


def test_a_script_with_no_extension_is_converted(tmp_path):
    src = make_tree(tmp_path / "src", {"bin/train": f"#!/usr/bin/env python3\n{NATIVE}"})
    assert "import torch" not in (tomind.convert(src).out / "bin/train").read_text()


def test_one_file_works_as_the_source(tmp_path):
    src = make_tree(tmp_path, {"net.py": NATIVE, "other.py": NATIVE})
    assert own_files(tomind.convert(src / "net.py").out) == ["net.py"]
    assert "mindspore" in (tmp_path / "net_ms/net.py").read_text()


@needs_git
def test_gitignore_leaves_out_what_git_does(tmp_path):
    ignore = "*.log\n!keep.log\n/build\nruns/\nout/*\n!out/keep.txt\n**/tmp/**\n!\n\\\n"
    names = """
        a.log keep.log build/x sub/build/x runs/1/keep.log out/a.txt out/keep.txt sub/tmp/x/y
        sub/a.log sub/b.log sub/b.csv b.csv sub/runs forced/a.log
    """.split()
    ignores = {".gitignore": ignore.replace("\n", "\r\n"), "sub/.gitignore": "*.csv\n!a.log\n"}
    src = make_tree(tmp_path / "src", {"a.py": NATIVE} | ignores | dict.fromkeys(names, "x"))
    git(src, "init", "-q")
    git(src, "add", "--force", "forced/a.log")
    wanted = git(src, "ls-files", "--cached", "--others", "--exclude-standard").decode().split()
    done = tomind.convert(src)
    assert own_files(done.out) == sorted(wanted)
    assert ("runs", "TM006") in codes(done)
    assert set(own_files(tomind.convert(src, gitignore=False).out)) > set(names)


def test_a_gitignore_above_the_source_counts_unless_it_names_the_source(tmp_path):
    files = {"a.py": NATIVE, "a.log": ""}
    repo = make_tree(tmp_path, {".git/HEAD": "", ".gitignore": "*.log\nvendor/\n"})
    assert own_files(tomind.convert(make_tree(repo / "src", files)).out) == ["a.py"]
    assert "a.py" in own_files(tomind.convert(make_tree(repo / "vendor/lib", files)).out)


def test_ignored_code_that_is_imported_needs_review(tmp_path):
    files = {".gitignore": "lib/\nold/\n", "a.py": "from lib import b\n"}
    src = make_tree(tmp_path / "src", files | {"lib/b.py": "", "old/c.py": ""})
    assert codes(tomind.convert(src)) == [("lib", "TM005"), ("old", "TM006")]


def test_exclude_takes_gitignore_patterns(tmp_path):
    names = ["a.py", "a_test.py", "docs/x.md", "sub/docs/y.md", "sub/b_test.py"]
    src = make_tree(tmp_path / "src", dict.fromkeys(names, ""))
    done = tomind.convert(src, exclude=["./docs", "*_test.py"])
    assert own_files(done.out) == ["a.py", "sub/docs/y.md"]


def test_large_data_is_linked_and_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(source_tree, "MANY_FILES", 5)
    monkeypatch.setattr(source_tree, "LARGE_FOLDER", 100)
    images = {f"data/{n % 2}/{n}.png": "x" for n in range(6)}
    src = make_tree(tmp_path / "src", {"a.py": "", "w.pth": "", "saved/a.pt": "x" * 101} | images)
    os.truncate(src / "w.pth", manifest.LARGE_FILE + 1)
    for _ in range(2):
        done = tomind.convert(src)
        assert codes(done) == [("data", "TM007"), ("saved", "TM007"), ("w.pth", "TM007")]
    assert (done.out / "data").resolve() == src / "data"
    for name in ("w.pth", "saved/a.pt"):
        # ms_support.save follows a symbolic link, and would replace the source's checkpoint.
        assert (done.out / name).samefile(src / name) and not (done.out / name).is_symlink()


def test_links_keep_their_meaning_and_loops_end(tmp_path):
    src = make_tree(tmp_path / "src", {"pkg/a.py": NATIVE})
    outside = make_tree(tmp_path / "else", {"images/1.png": "x", "code/b.py": NATIVE})
    targets = {"pkg/up": "..", "self": "self", "gone": "nowhere", "alias": src / "pkg"}
    targets |= {"images": "../else/images", "code": "../else/code", "same.py": "pkg/a.py"}
    for name, target in targets.items():
        (src / name).symlink_to(target)
    (outside / "code/again").symlink_to(".")
    before = snapshot(outside), snapshot(src)
    out = tomind.convert(src, tmp_path / "deep/er/out").out
    assert (out / "alias").resolve() == out / "pkg" and (out / "pkg/up").resolve() == out
    assert (out / "images/1.png").read_text() == "x"
    assert (out / "code/again").resolve() == out / "code"
    assert all("mindspore" in (out / name).read_text() for name in ("code/b.py", "same.py"))
    assert (snapshot(outside), snapshot(src)) == before


def test_a_pipe_is_reported_and_not_read(tmp_path):
    src = make_tree(tmp_path / "src", {"a.py": ""})
    os.mkfifo(src / "pipe.py")
    assert codes(tomind.convert(src)) == [("pipe.py", "TM005")]


def test_a_module_of_the_users_named_ms_support_is_not_overwritten(tmp_path):
    src = make_tree(tmp_path / "src", {"a.py": SUPPORTED, "ms_support.py": "mine = 1\n"})
    with pytest.raises(tomind.UserError, match="ms_support.py: the output needs the name"):
        tomind.convert(src)
