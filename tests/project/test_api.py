import re

import pytest

import tomind


def test_the_documented_examples_run(pytestconfig, monkeypatch, capsys):
    monkeypatch.chdir(pytestconfig.rootpath)
    page = (pytestconfig.rootpath / "docs" / "python-api.md").read_text("utf-8")
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {})
    printed = capsys.readouterr().out
    assert "model.py:13: TM101 torch.nn.MaxPool2d: " in printed
    assert "rows = ops.ones((2, 3)).shape[0]\n" in printed


@pytest.mark.parametrize(
    ("options", "message"),
    [({"grad": "eager"}, "grad must be one of auto"), ({"jobs": 0}, "jobs must be at least 1")],
)
def test_a_wrong_argument(tmp_path, options, message):
    with pytest.raises(tomind.UserError, match=message):
        tomind.convert(tmp_path, **options)
