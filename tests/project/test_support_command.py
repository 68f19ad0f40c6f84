"""Work goes on after the port: `tomind support`, and converting again."""

import json
import shutil

import pytest

import tomind
from tomind.maps.support_index import support_index
from tomind.project.support.command import update_support
from trees import SUPPORTED, codes, make_tree, offered, python, snapshot

CLIPPING = "import ms_support\nprint(ms_support.clip_grad_norm_.__name__)\n"


@pytest.fixture
def src(tmp_path):
    return make_tree(tmp_path / "src", {"a.py": SUPPORTED, "requirements.txt": "torch\ntqdm\n"})


@pytest.fixture
def out(src):
    return tomind.convert(src).out


def command(*arguments):
    return python("-m", "tomind", "support", *arguments)


def test_a_missing_name_says_what_to_run_and_that_helps(out):
    asking = """
        import ms_support
        print(hasattr(ms_support, "Adam"))
        for use in ("ms_support.clip_grad_norm_", "from ms_support import clip_grad_norm_"):
            try:
                exec(use)
            except Exception as error:
                print(type(error).__name__, "tomind support" in str(error))
    """
    done = python("-c", f"if True:{asking}", cwd=out)
    assert done.stdout == "False\nAttributeError True\nImportError True\n", done.stderr
    make_tree(out, {"tools/new.py": CLIPPING})
    assert command(out).returncode == 0
    done = python(out / "tools/new.py")
    assert done.stdout == "clip_grad_norm_\n", done.stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.py", "import ms_support as s\ns.Adam"),
        ("b.py", "import os, ms_support as s\n(s\n  .Adam)"),
        ("b.py", "from ms_support import (\n    einsum,  # a (comment)\n    Adam as A,\n)"),
        ("b.py", "from ms_support import einsum, \\\r\n    Adam"),
        ("b.py", "from ms_support import *\nAdam"),
        ("b.py", "from a import ms_support\ngetattr(ms_support, 'Adam')"),
        ("b.py", "def half_written(:\n    ms_support.Adam"),
        ("run", "#!/usr/bin/env python\nimport ms_support\nms_support.Adam"),
        (
            "b.ipynb",
            json.dumps({"cells": [{"cell_type": "code", "source": ["%ls\n", "ms_support.Adam"]}]}),
        ),
    ],
)
def test_each_way_to_name_it_counts(out, name, text):
    before = offered(out)
    done = update_support(make_tree(out, {name: text}))
    assert offered(out) == before | {"Adam"} and not done.unknown


def test_what_is_no_longer_used_goes(out):
    before = snapshot(out)
    update_support(out)
    assert snapshot(out) == before
    update_support(make_tree(out, {"sub/b.py": CLIPPING}))
    (out / "sub/b.py").unlink()
    update_support(out)
    assert snapshot(out) == before
    make_tree(out, {"ms_support/base/__pycache__/startup.cpython-311.pyc": "", "a.py": ""})
    update_support(out)
    assert not (out / "ms_support").exists()


def test_an_output_that_lost_its_manifest_is_still_served(out):
    (out / ".tomind.json").unlink()
    done = update_support(make_tree(out, {"a.py": CLIPPING}))
    assert offered(out) == {"clip_grad_norm_"} and not done.findings
    assert not [name for name in snapshot(out) if name.endswith(("-new", "contractions.py"))]


def test_tables_of_ones_own_are_not_dropped_from_the_name_table(tmp_path):
    table = "version: 1\nacme: {kind: namespace, unsupported: port it}\n"
    files = {
        "src/a.py": "import sys, torch\ngetattr(torch.nn, sys.argv[1])\n",
        "maps/a.yaml": table,
    }
    make_tree(tmp_path, files)
    out = tomind.convert(tmp_path / "src", maps=tmp_path / "maps").out
    before = snapshot(out)
    with pytest.raises(tomind.UserError, match="pass the same --maps"):
        update_support(out)
    update_support(out, maps=(tmp_path / "maps",))
    assert snapshot(out) == before


def test_all_lasts_until_support_runs_without_it(src, out):
    before = snapshot(out)
    assert command(out, "--all").returncode == 0
    tomind.convert(src)
    assert offered(out) == support_index().module_of.keys()
    done = python(
        "-c", "import ms_support as s; print(len([getattr(s, n) for n in s.__all__]))", cwd=out
    )
    assert done.stdout == f"{len(offered(out))}\n", done.stderr
    update_support(out)
    tomind.convert(src)
    assert snapshot(out) == before


def test_a_name_that_the_package_never_had_is_reported(out):
    text = "import ms_support  # ms_support.gone\n\nms_support.clip_grad_norm(ms_support.Adam)\n"
    done = command(make_tree(out, {"b.py": text}))
    assert done.returncode == 1 and "Adam" in offered(out) and "gone" not in done.stdout
    assert "b.py:3: ms_support has no clip_grad_norm; did you mean clip_grad_norm_?" in done.stdout


def test_converting_again_keeps_what_edited_and_added_files_use(src, out):
    make_tree(out, {"a.py": CLIPPING, "tools/b.py": "from ms_support import Adam\n"})
    make_tree(src, {"a.py": "x = 1\n"})
    tomind.convert(src)
    assert offered(out) == {"clip_grad_norm_", "Adam"} and (out / "tools/ms_support.py").exists()
    tomind.convert(src, force=True)
    assert offered(out) == {"Adam"}


@pytest.mark.parametrize("again", [update_support, lambda out: tomind.convert(out.parent / "src")])
def test_an_edited_support_file_is_kept_and_still_serves(out, again):
    update_support(make_tree(out, {"b.py": "from ms_support import StepLR\n"}))
    edits = {
        support_index().module_of["StepLR"]: "from ..base.trees import map_tree\nMINE = map_tree\n",
        "__init__": "OWN = 7\n",
    }
    files = {out / "ms_support" / f"{name.replace('.', '/')}.py": t for name, t in edits.items()}
    for file, text in files.items():
        file.write_text(file.read_text() + text)
    before = {file: file.read_text().splitlines() for file in files}
    make_tree(out, {"b.py": "from ms_support import OWN, ExponentialLR, Adam\nprint(OWN)\n"})
    done = again(out)
    assert len(codes(done, "TM004")) == 2 and not getattr(done, "unknown", ())
    for file, lines in before.items():
        rest = iter(file.read_text().splitlines())
        assert all(line in rest for line in lines)
    ran = python(out / "b.py")
    assert ran.stdout == "7\n", ran.stderr
    settled = snapshot(out)
    again(out)
    assert snapshot(out) == settled
    update_support(out, force=True)
    assert b"MINE" not in b"".join(snapshot(out).values())


def test_an_edited_support_file_that_is_not_needed_is_kept_and_reported(out):
    update_support(make_tree(out, {"b.py": CLIPPING}))
    name = f"ms_support/{support_index().module_of['clip_grad_norm_'].replace('.', '/')}.py"
    done = update_support(make_tree(out, {"b.py": "", name: "mine = 1\n"}))
    assert codes(done) == [(name, "TM004")] and (out / name).read_text() == "mine = 1\n"


def test_a_package_that_had_no_support_gets_its_finder(tmp_path):
    src = make_tree(tmp_path / "pkg", {"__init__.py": "", "net.py": "x = 1\n"})
    out = tomind.convert(src, tmp_path / "new/pkg").out
    update_support(make_tree(out, {"clip.py": CLIPPING}))
    assert codes(tomind.convert(src, out)) == []
    done = python("-c", "import pkg.clip", cwd=out.parent)
    assert done.stdout == "clip_grad_norm_\n", done.stderr


def test_requirements_name_what_the_support_code_imports(src, out):
    listed = "mindspore>=2.10,<2.11\nnumpy<2\ntqdm\n"
    assert (out / "requirements.txt").read_text() == listed
    update_support(make_tree(out, {"b.py": "from ms_support import SummaryWriter\n"}))
    assert (out / "requirements.txt").read_text() == f"{listed}Pillow\ntensorboard\n"
    assert codes(tomind.convert(src), "TM004") == []

    uses = "import torch, torchvision\ntorchvision.transforms.ToTensor()\ntorch.matrix_exp(x)\n"
    make_tree(
        src, {"a.py": uses, "requirements.txt": "pillow>9\ntorch", "Pipfile": "torch = '*'\n"}
    )
    done = tomind.convert(src, out.with_name("other"))
    assert (done.out / "requirements.txt").read_text().split()[-2:] == ["numpy<2", "scipy"]
    assert (done.out / "ms_support/requirements.txt").read_text().endswith("Pillow\nscipy\n")
    assert any("Pillow, scipy" in f.advice for f in done.findings if f.path == "Pipfile")


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("nowhere", "no such folder"),
        ("src_ms/a.py", "not a folder"),
        ("src", "not an output"),
        ("src_ms/ms_support", "did you mean"),
        (".", "did you mean"),
        ("damaged", "it is damaged"),
        ("foreign", "did not write this"),
    ],
)
def test_bad_input_is_refused_and_nothing_changes(out, tmp_path, folder, message):
    shutil.copytree(out, tmp_path / "damaged")
    make_tree(tmp_path, {"damaged/.tomind.json": "{", "foreign/ms_support.py": "import ms_support"})
    before, done = snapshot(tmp_path), command(tmp_path / folder)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr
    assert snapshot(tmp_path) == before
