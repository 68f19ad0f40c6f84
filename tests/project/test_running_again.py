"""Converting again loses nothing, whatever happened to the output or to the last run."""

import json
import os
import resource
import signal

import pytest

import tomind
from trees import NATIVE, SUPPORTED, codes, make_tree, offered, own_files, python, snapshot

FILES = {
    "a.py": NATIVE,
    "sub/b.py": SUPPORTED,
    "conf.yaml": "a: 1\n",
    "requirements.txt": "torch\n",
}


@pytest.fixture
def src(tmp_path):
    return make_tree(tmp_path / "src", FILES)


def in_child(work):
    """The exit status of `work` in a fork."""
    if (child := os.fork()) == 0:
        try:
            work()
            os._exit(0)
        finally:
            os._exit(3)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def test_output_is_the_same_whatever_the_processes_and_the_hash_seed(tmp_path, pytestconfig):
    programs, outputs = pytestconfig.rootpath / "fixtures/programs", []
    for number in ("1", "2"):
        out, report = tmp_path / number, tmp_path / f"{number}.json"
        arguments = "convert", programs, "--out", out, "--jobs", number, "--report", report
        python("-m", "tomind", *arguments, env=os.environ | {"PYTHONHASHSEED": number})
        outputs.append((snapshot(out), json.loads(report.read_text())["findings"]))
    assert outputs[0] == outputs[1]


def test_converting_the_output_changes_nothing(tmp_path, pytestconfig):
    once = tomind.convert(pytestconfig.rootpath / "fixtures", tmp_path / "a/fixtures")
    twice = tomind.convert(once.out, tmp_path / "b/fixtures")
    first, second = snapshot(once.out), snapshot(twice.out)
    del first[".tomind.json"], second[".tomind.json"]
    assert first == second
    assert {finding.code for finding in twice.findings} == {"TM203"}  # packages that need --with


def test_a_half_converted_project_keeps_the_support_that_it_had(src, tmp_path):
    half = tomind.convert(src).out
    new = "import torch\nfrom sub import b\ntorch.manual_seed(0)\n"
    out = tomind.convert(make_tree(half, {"new.py": new}), tmp_path / "whole").out
    assert (out / "sub/b.py").read_bytes() == (half / "sub/b.py").read_bytes()
    assert offered(out) > offered(half)


def test_an_edited_file_is_kept_and_the_new_version_goes_beside_it(src):
    out = tomind.convert(src).out
    clean = snapshot(out)
    make_tree(out, {"a.py": "mine", "conf.yaml": "mine"})
    done = tomind.convert(src)
    assert codes(done, "TM004") == [("a.py", "TM004"), ("conf.yaml", "TM004")]
    assert (out / "a.py").read_text() == "mine"
    assert (out / "a.py.tomind-new").read_bytes() == clean["a.py"]

    (out / "a.py.tomind-new").write_text("half merged")
    tomind.convert(src)
    assert (out / "a.py.tomind-new").read_text() == "half merged"
    assert (out / "a.py.tomind-new2").read_bytes() == clean["a.py"]

    (out / "a.py.tomind-new").unlink()
    assert codes(tomind.convert(src, force=True), "TM004") == []
    assert snapshot(out) == clean


def test_a_file_that_was_there_before_is_kept(src, tmp_path):
    out = make_tree(tmp_path / "out", {"a.py": "mine", "notes.txt": "mine"})
    assert codes(tomind.convert(src, out), "TM004") == [("a.py", "TM004")]
    assert (out / "a.py").read_text() == (out / "notes.txt").read_text() == "mine"


def test_the_output_follows_the_source(src, tmp_path):
    make_tree(src, {"old/c.py": "", "edited.py": ""})
    out = tomind.convert(src).out
    (out / "edited.py").write_text("mine")
    for name in ("old/c.py", "edited.py", "sub/b.py"):
        (src / name).unlink()
    (src / "old").rmdir()
    make_tree(src, {"a.py": "x = 1\n", "old": "now a file"})
    assert codes(tomind.convert(src), "TM004", "TM005") == []
    assert snapshot(out) == snapshot(tomind.convert(src, tmp_path / "new").out) | {
        "edited.py": b"mine"
    }


def test_two_sources_share_an_output(tmp_path):
    src = make_tree(tmp_path, {"a.py": SUPPORTED, "b.py": "import torch\ntorch.manual_seed(0)\n"})
    first = offered(tomind.convert(src / "a.py", tmp_path / "out").out)
    out = tomind.convert(src / "b.py", tmp_path / "out").out
    assert own_files(out) == ["a.py", "b.py"]
    assert offered(out) > first


@pytest.mark.parametrize("force", [False, True])
def test_nothing_is_written_through_a_link_in_the_output(src, tmp_path, force):
    out, before = tmp_path / "out", snapshot(src)
    out.mkdir()
    (out / "sub").symlink_to(src / "sub")
    (out / "a.py").symlink_to(src / "a.py")
    done = tomind.convert(src, out, force=force)
    assert snapshot(src) == before
    assert (("sub/b.py", "TM005") in codes(done)) != force
    assert (out / "a.py").is_symlink() != force


@pytest.mark.parametrize("out", ["src", "src/out", ".", "link/out"])
def test_an_output_that_overlaps_the_source_is_refused(src, tmp_path, out):
    (tmp_path / "link").symlink_to(src)
    with pytest.raises(tomind.UserError, match="would overlap the source"):
        tomind.convert(src, tmp_path / out, force=True)
    assert sorted(snapshot(src)) == sorted(FILES)


def test_one_file_is_not_converted_onto_itself(src):
    with pytest.raises(tomind.UserError, match="would overlap the source"):
        tomind.convert(src / "a.py", src, force=True)


def test_a_run_that_is_killed_at_any_write_leaves_whole_files(tmp_path):
    versions = [{"a.py": f"x = {n}\n", "sub/b.txt": str(n), f"only{n}.txt": ""} for n in range(3)]
    sources = [make_tree(tmp_path / str(n) / "src", files) for n, files in enumerate(versions)]
    clean = [snapshot(tomind.convert(src).out) for src in sources]

    def killed_at(step, out):
        steps, replace = iter(range(100)), os.replace

        def replace_or_die(*paths):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            replace(*paths)

        os.replace = replace_or_die
        tomind.convert(sources[1], out)

    for step in range(5):  # three files, between two writes of the manifest
        out = tomind.convert(sources[0], tmp_path / f"out{step}").out
        assert in_child(lambda: killed_at(step, out)) == -signal.SIGKILL  # noqa: B023
        for name, data in snapshot(out).items():
            assert name.startswith(".tomind") or data in (clean[0].get(name), clean[1].get(name))
        assert codes(tomind.convert(sources[2], out)) == []
        assert snapshot(out) == clean[2]


def test_a_write_that_runs_out_of_room_leaves_no_part_of_a_file(src, tmp_path):
    make_tree(src, {"big.txt": "x" * 200_000})

    def without_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        with pytest.raises(tomind.UserError, match="big.txt: cannot be written"):
            tomind.convert(src)

    assert in_child(without_room) == 0
    clean, left = (
        snapshot(tomind.convert(src, tmp_path / "clean").out),
        snapshot(tmp_path / "src_ms"),
    )
    assert "big.txt" not in left and left.items() <= clean.items()
    assert snapshot(tomind.convert(src).out) == clean


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('{"version": 2}', "it has version 2, and this tomind reads 1"),
        ("<<<<<<<", "it is damaged"),
        ('{"version": 1, "fingerprints": {"../src/a.py": []}}', "not within the folder"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_is_refused(src, tmp_path, manifest, message):
    with pytest.raises(tomind.UserError, match=f".tomind.json: .*{message}"):
        tomind.convert(src, make_tree(tmp_path / "out", {".tomind.json": manifest}))
