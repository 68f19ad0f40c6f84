"""A file gives the same result however it was saved, and a bad one says what is wrong with it."""

import os
from pathlib import PurePosixPath

import pytest

import tomind
from converting import assert_agrees
from tomind.project.conversion import convert_sources
from tomind.rewrite.options import Options
from trees import NATIVE, make_tree, python

CLEAN = '''\
# 第一行
"""训练。"""
import torch
from torch import nn


class 网络(nn.Module):
    def __init__(self):
        super().__init__()
        self.层 = nn.Linear(2, 2)  # 全连接

    def forward(self, 输入):
        return torch.cat(
            [self.层(输入), 输入],  # 拼接
            dim=1,
        )


模型 = 网络()
for 步 in range(2):
    损失 = 模型(torch.ones(1, 2)).sum()
    损失.backward()
    print("表乗", torch.novel())
'''
FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "two spaces": lambda text: text.replace("    ", "  ").encode(),
    "no last newline": lambda text: text[:-1].encode(),
    "gbk": lambda text: text.replace("第一行", "coding: gbk").replace("\n", "\r\n").encode("gbk"),
}


def convert(source):
    return convert_sources({PurePosixPath("a.py"): source}, Options(strict=True))[0]


def places(result):
    return [(finding.code, finding.line, finding.out_line) for finding in result.findings]


@pytest.mark.parametrize("form", FORMS)
def test_the_output_is_the_clean_files_in_the_same_form(form):
    clean, saved = convert(CLEAN.encode()), convert(FORMS[form](CLEAN))
    assert b"value_and_grad" in clean.output
    assert saved.output == FORMS[form](clean.output.decode())
    assert places(saved) == places(clean)


def test_python_3_12_syntax_is_converted_on_any_python():
    head = 'type Pair[T] = tuple[T, T]\nprint(f"{", ".join("ab")}")\n'
    source = NATIVE.replace("join(a, b)", "join[T](a, b)") + head
    result = convert(source.encode())
    expected = convert(NATIVE.encode()).output.decode().replace("join(a, b)", "join[T](a, b)")
    assert result.output.decode() == expected + head


def test_untouched_lines_keep_the_whitespace_that_libcst_drops():
    tail = b"try:\n    pass\nexcept OSError :\n    pass\n\x0cx = f'{1!r}'\n"
    assert convert(NATIVE.encode() + tail).output == convert(NATIVE.encode()).output + tail


@pytest.mark.parametrize(
    ("tail", "line", "cause"),
    [
        (b"print 'a'\n", 2, "Python 2"),
        (b"try: pass\nexcept OSError, e: pass\n", 3, "Python 2"),
        (b"x = 1\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> new\n", 3, "merge conflict"),
        ("\n\n# 中文\n".encode("gbk"), 4, "cannot be decoded"),
        (b"x = (\n", 2, "never closed"),
        (b"return 1\n", 2, "outside function"),
    ],
)
def test_a_file_that_is_not_python_3_is_copied_with_its_cause(tail, line, cause):
    result = convert(b"import torch\n" + tail)
    (finding,) = result.findings
    assert (finding.code, finding.line) == ("TM001", line) and cause in finding.message
    assert result.output == result.source


@pytest.mark.parametrize("source", [b"# coding: nonsense\n", "x = 1".encode("utf-16"), b"x\0\n"])
def test_bytes_that_python_cannot_read_are_flagged_with_no_torch_near(source):
    assert [finding.code for finding in convert(source).findings] == ["TM001"]


def test_paths_may_hold_spaces_and_chinese(tmp_path):
    files = {"模 型/网络.py": CLEAN, "模 型/训练.py": "from 网络 import 模型\n模型.forward(1)\n"}
    out = tomind.convert(make_tree(tmp_path / "我的 项目", files)).out
    assert "模型.construct(1)" in (out / "模 型/训练.py").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_may_have_a_mark_and_windows_line_ends(tmp_path, encoding):
    table = "version: 1\r\ntorch.novel:\r\n  unsupported: 没有\r\n".encode(encoding)
    maps = make_tree(tmp_path, {"own.yaml": table})
    _, findings = tomind.convert_code("import torch\ntorch.novel()\n", maps=[maps])
    assert [(finding.code, finding.message) for finding in findings] == [("TM302", "没有")]


def test_a_table_in_an_undeclared_encoding_is_refused(tmp_path):
    maps = make_tree(tmp_path, {"own.yaml": "version: 1\n# 没有\n".encode("gbk")})
    with pytest.raises(tomind.UserError, match="own.yaml: byte 16 is not UTF-8"):
        tomind.convert_code("", maps=[maps])


def test_code_with_no_space_around_its_keywords():
    assert_agrees(
        """
        x = torch.arange(3)
        def flipped():
            return~x
        def items():
            yield(x).size(0)
            yield from(x).size()
        if~x[0]:
            assert(x).size(0)
        while~x[0] > 0:
            pass
        for i in(x).split(2):
            last = i
        sizes = [x.size()for i in(x).size()if(x).size(0)for j in x.size()if x.size()]
        tests = [x.size()or(x).size(), not(x).size(0), x.size()in[(3,)], 3 in(x).size()]
        either = x.size()if(x).size()else(x).size()
        result = [flipped(), list(items()), last, sizes, tests, either]
        """
    )


def test_a_console_that_lacks_the_characters_of_a_source(tmp_path):
    make_tree(tmp_path, {"TRAIN.PY": "import torch\ntorch.jit.load('模')\n"})
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = python("-m", "tomind", "convert", tmp_path, "--check", env=narrow)
    assert (done.returncode, done.stderr) == (1, "")
    assert r"torch.jit.load('\u6a21')" in done.stdout
