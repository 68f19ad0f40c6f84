"""Notebooks convert cell by cell."""

import json

import nbformat
import pytest
from nbformat import v4

import tomind
from converting import execute, execute_converted
from harness import assert_same
from trees import codes, make_tree


def notebook(*cells, **metadata):
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return (nbformat.writes(v4.new_notebook(cells=cells, metadata=metadata)) + "\n").encode()


def convert(tmp_path, saved, **others):
    files = {"net.ipynb": saved} | {f"{name}.py": text for name, text in others.items()}
    done = tomind.convert(make_tree(tmp_path / "src", files))
    return done, (done.out / "net.ipynb").read_bytes()


def sources(saved):
    document = nbformat.reads(saved.decode(), 4)
    nbformat.validate(document)
    return [cell.source for cell in document.cells]


def test_names_carry_across_cells_and_all_else_is_kept(tmp_path):
    shown = v4.new_code_cell("x.size(0)", outputs=[v4.new_output("stream", text="二\n")])
    saved = notebook(
        v4.new_markdown_cell("torch.ones"), "import torch as T", "", "x = T.ones(2)\n", shown
    )
    done, output = convert(tmp_path, saved)
    assert sources(output)[::2] == ["torch.ones", "", "x.shape[0]"]
    assert "T." not in sources(output)[3] and "mindspore" in sources(output)[1]
    before, after = json.loads(saved), json.loads(output)
    for cell in (*before["cells"], *after["cells"]):
        del cell["source"]
    assert before == after and codes(done) == []


def test_magics_are_kept_and_the_python_in_them_is_converted(tmp_path):
    kept = [
        "%matplotlib inline\n!echo \\\n  torch.ones(\nx.size?\npip install tqdm",
        "%%bash\nfor f in torch.ones; do ls; done",
        "for n in range(2):\n    !echo {n}\nfiles = !ls\nwhere = %pwd",
        "n = (7\n     % 2\n     != 0)\ntext = '''\n%time x.size(0)\n'''\ncat = 1",
    ]
    timed = ["%%time\nx.size(0)", "%timeit -n 5 n = x.size(0)\nawait f(x.size(0))"]
    done, output = convert(tmp_path, notebook("import torch\nx = torch.ones(2)", *kept, *timed))
    assert sources(output)[1:] == kept + [cell.replace("size(0)", "shape[0]") for cell in timed]
    assert codes(done) == []


def test_training_across_cells_agrees_when_each_runs_on_its_own(tmp_path):
    cells = [
        "import torch\nfrom torch import nn",
        "net = nn.Linear(2, 1)\nnn.init.constant_(net.weight, 0.5)\nnn.init.zeros_(net.bias)",
        "loss = net(torch.ones(3, 2)).pow(2).sum()",
        "loss.backward()\nresult = net.weight.grad",
    ]
    _, output = convert(tmp_path, notebook(*cells))
    assert sources(output)[2].startswith("loss = ")
    one_by_one = "".join(f"exec({cell!r})\n" for cell in sources(output))
    assert_same(execute("\n".join(cells)), execute_converted(one_by_one))


def test_the_tape_starts_after_the_cell_that_installs_and_in_no_shell_cell(tmp_path):
    cells = ["%%bash\nls", "!pip install tqdm\nx = 1", "import torch", "torch.ones(1).backward(x)"]
    _, output = convert(tmp_path, notebook(*cells))
    assert sources(output)[:2] == cells[:2] and "start_tape()" in sources(output)[2]


def test_a_notebook_imports_the_module_of_its_own_name(tmp_path):
    net = "import torch\ndef make(): return torch.ones(2)\n"
    _, output = convert(tmp_path, notebook("from net import make", "make().size(0)"), net=net)
    assert sources(output)[1] == "make().shape[0]"


def test_findings_point_at_a_cell_and_at_readable_text(tmp_path):
    cells = ["!pip install torch", "import torch", "if x:\n  broken(", "x = 1\ntorch.novel()"]
    done, output = convert(tmp_path, notebook(*cells))
    (result,) = done.files
    found = [(finding.code, result.cell_of(finding.line)) for finding in result.findings]
    assert found == [("TM009", (1, 1)), ("TM001", (3, 2)), ("TM301", (4, 2))]
    assert result.source.splitlines()[result.findings[2].line - 1] == b"torch.novel()"
    assert b"unsupported(" in result.output.splitlines()[result.findings[2].out_line - 1]
    assert sources(output)[2] == cells[2] and result.on_disk[1] == output


def test_line_ends_are_kept_and_a_mark_is_read(tmp_path):
    saved = notebook("import torch\r\nx = torch.ones(2)\r\nx.size(0)").replace(b"\n", b"\r\n")
    _, output = convert(tmp_path, b"\xef\xbb\xbf" + saved)
    assert sources(output)[0].endswith("\r\nx.shape[0]") and output.endswith(b"\r\n}\r\n")


def test_a_version_3_notebook_is_upgraded_the_same_way_each_time(tmp_path):
    cell = {"cell_type": "code", "input": "import torch\ntorch.ones(1)", "language": "python"}
    sheets = [{"cells": [cell | {"outputs": [], "metadata": {}}], "metadata": {}}]
    saved = json.dumps({"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": sheets})
    outputs = [convert(tmp_path, saved)[1] for _ in range(2)]
    assert outputs[0] == outputs[1] and "torch" not in sources(outputs[0])[0]


@pytest.mark.parametrize(
    ("saved", "found"),
    [
        (json.dumps(json.loads(notebook("x = 1"))).encode(), []),
        (notebook("x <- torch_ones(", language_info={"name": "R"}), []),
        (b"", ["TM001"]),
        (notebook("import torch").replace(b'"code"', b'"Code"'), ["TM001"]),
        (b"[1]", ["TM001"]),
        (b'{"nbformat": 9}', ["TM001"]),
        (notebook("x").replace(b'"x"', b"1"), ["TM001"]),
    ],
)
def test_a_notebook_with_nothing_to_convert_keeps_its_bytes(tmp_path, saved, found):
    done, output = convert(tmp_path, saved)
    assert output == saved and [finding.code for finding in done.findings] == found
