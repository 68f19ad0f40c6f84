"""A file that is too large, too deep or fatal to the converter costs only itself."""

import os
import signal

import pytest

import tomind
from tomind.analysis.names import Names
from tomind.project import groups, limits, validity
from trees import NATIVE, codes, make_tree

DEEP = {
    "sum": lambda n: "x = " + " + ".join(["a"] * n),
    "sum over lines": lambda n: "x = (\n" + " or  # ,\n".join(["f(a, b)"] * n) + ")",
    "methods": lambda n: "x = a" + ".b()" * n,
    "strings": lambda n: "x = (" + "'a,'\n" * n + ")",
    "branches": lambda n: "if a: pass\n" + "elif a: pass\n" * n,
    "brackets": lambda n: "x = " + "[" * (n // 5) + "]" * (n // 5),
}


def convert_beside_others(tmp_path, text):
    """All three files import each other."""
    files = {"a.py": f"import bad\n{NATIVE}", "bad.py": f"import torch\n{text}\n"}
    src = make_tree(tmp_path / "src", files | {"c.py": f"import bad\n{NATIVE}"})
    done = tomind.convert(src)
    assert all("mindspore" in (done.out / name).read_text() for name in ("a.py", "c.py"))
    is_copied = (done.out / "bad.py").read_bytes() == (src / "bad.py").read_bytes()
    assert is_copied == bool(codes(done))
    return done


@pytest.mark.parametrize("shape", DEEP)
def test_code_past_the_nesting_limit_is_refused(tmp_path, shape):
    assert codes(convert_beside_others(tmp_path, DEEP[shape](10_000))) == [("bad.py", "TM003")]


@pytest.mark.parametrize("shape", DEEP)
def test_deep_code_within_the_limit_is_converted(tmp_path, shape):
    assert codes(convert_beside_others(tmp_path, DEEP[shape](400))) == []


def test_long_lists_strings_and_comments_are_not_deep():
    limits.check_depth(f"x = [{'-1.5, ' * 9000}]\n'''{'(+' * 9000}'''  # {'(+' * 9000}\n")
    limits.check_depth("if a: b.c\nelif d: pass\n" * 9000)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    done = convert_beside_others(tmp_path, "#" * limits.MAX_BYTES)
    assert codes(done) == [("bad.py", "TM003")]


def fail_on_bad(monkeypatch, owner, name, failure):
    original = getattr(owner, name)

    def failing(*arguments):
        if any(str(getattr(each, "path", each)) == "bad.py" for each in arguments[:2]):
            failure()
        return original(*arguments)

    monkeypatch.setattr(owner, name, failing)


@pytest.mark.parametrize("stage", [(validity, "parse"), (groups, "convert_file")])
def test_a_process_that_dies_costs_one_file(tmp_path, monkeypatch, stage):
    fail_on_bad(monkeypatch, *stage, lambda: os.kill(os.getpid(), signal.SIGKILL))
    assert codes(convert_beside_others(tmp_path, "x = 1")) == [("bad.py", "TM002")]


@pytest.mark.parametrize(
    "stage", [(validity, "parse"), (Names, "_resolve"), (groups, "convert_file")]
)
def test_an_internal_error_names_its_file(tmp_path, monkeypatch, stage):
    fail_on_bad(monkeypatch, *stage, lambda: 1 / 0)
    done = convert_beside_others(tmp_path, "def f(x): return x.size(0)\nf(torch.ones(1))")
    assert codes(done) == [("bad.py", "TM002")]
    assert any("ZeroDivisionError" in finding.message for finding in done.findings)


def test_output_that_would_not_compile_is_not_written(tmp_path, monkeypatch):
    convert_file = groups.convert_file

    def spoiling(project, file, *others):
        done = convert_file(project, file, *others)
        done.text += "return\n" * (file.path.name == "bad.py")
        return done

    monkeypatch.setattr(groups, "convert_file", spoiling)
    assert codes(convert_beside_others(tmp_path, "x = 1")) == [("bad.py", "TM002")]
