"""Scripts and packages in the output start as they did, and find the one ms_support."""

import os

import pytest

import tomind
from trees import SUPPORTED, codes, make_tree, python

SHOW = "from pkg import net\nprint(float(net.y), net.ms_support.__file__)\n"
# One interpreter, since MindSpore takes seconds to import; each start gets a fork of it.
STARTER = """
import ast, os, runpy, sys, traceback
import mindspore

sys.path.remove("")
for folder, kind, target in ast.literal_eval(sys.argv[1]):
    if os.fork() == 0:
        os.chdir(folder)
        sys.path.insert(0, os.path.abspath(os.path.dirname(target)))
        try:
            (runpy.run_module if kind == "-m" else runpy.run_path)(target, run_name="__main__")
        except BaseException:
            traceback.print_exc(file=sys.stdout)
        sys.stdout.flush()
        os._exit(0)
    os.wait()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_each_layout_starts_as_it_did(tmp_path):
    own = SUPPORTED + "import sys\nprint(float(y), sys.modules['ms_support'].__file__)\n"
    files = {
        "src/pkg/__init__.py": "",
        "src/pkg/net.py": SUPPORTED,
        "src/pkg/__main__.py": SHOW,
        "src/pkg/unguarded.py": own,
        "tools/deep/train.py": f"import sys\nsys.path.append('src')\n{SHOW}",
        "lib/space/part/job.py": own,
    }
    out = tomind.convert(make_tree(tmp_path / "project", files)).out
    package = {
        "__init__.py": '"""Nets."""\nfrom __future__ import annotations\n',
        "net.py": SUPPORTED,
        "show.py": SHOW,
    }
    package_out = tomind.convert(make_tree(tmp_path / "pkg", package)).out
    assert package_out == tmp_path / "pkg_ms/pkg"
    starts = [
        (str(out / "src"), "-m", "pkg"),
        (str(out), "", "src/pkg/unguarded.py"),
        (str(out), "", "tools/deep/train.py"),
        (str(out / "lib"), "-m", "space.part.job"),
        (str(package_out.parent), "-m", "pkg.show"),
    ]
    homes = [out] * 4 + [package_out]
    shown = python("-c", STARTER, starts, cwd=tmp_path).stdout
    assert shown.splitlines() == [f"2.0 {home}/ms_support/__init__.py" for home in homes]


@pytest.mark.parametrize(
    ("init", "above"),
    [
        (b"", 0),
        (b"# coding: gbk\r\n# \xd6\xd0\r\nx = 1\r\n", 2),
        (b'\xef\xbb\xbf"""Two\nlines."""', 2),
        (b"\xef\xbb\xbfx = 1\n", 0),
        (b"from __future__ import annotations\n\nimport os\n", 1),
    ],
)
def test_a_package_loads_its_finder_before_its_own_code(tmp_path, init, above):
    src = make_tree(tmp_path / "pkg", {"__init__.py": init, "net.py": SUPPORTED})
    output = (tomind.convert(src).out / "__init__.py").read_bytes()
    compile(output, "__init__.py", "exec")
    assert b"from . import _find_ms_support" in output.splitlines()[above]
    assert len(output.splitlines()) == len(init.splitlines()) + 1


def test_a_package_that_imports_itself_needs_its_name(tmp_path):
    src = make_tree(tmp_path / "pkg", {"__init__.py": "", "a.py": "import pkg.b\n", "b.py": ""})
    assert codes(tomind.convert(src, tmp_path / "other")) == [("a.py", "TM010")]
    assert codes(tomind.convert(src, tmp_path / "new/pkg")) == []


def test_the_example_trains_without_a_warning(tmp_path, pytestconfig):
    out = tomind.convert(pytestconfig.rootpath / "fixtures" / "example", tmp_path).out
    usual = {name: value for name, value in os.environ.items() if name != "GLOG_v"}
    done = python(out / "train.py", env=usual)
    assert (done.stdout.count("loss"), done.stderr) == (3, "")
