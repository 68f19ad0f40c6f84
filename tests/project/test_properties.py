"""$SEEDS sets how many cases each property gets."""

import os
import random
import re
import sysconfig
from pathlib import Path, PurePosixPath

import pytest

from converting import convert, execute, execute_converted, serious
from harness import assert_same
from mixed_programs import mixed_program
from random_programs import tensor_program, with_comments
from tomind.project.conversion import convert_sources
from tomind.rewrite.options import Options

SEEDS = range(int(os.environ.get("SEEDS", 20)))
MODULES = [
    path
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    if path.stat().st_size < 16_000
]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program_agrees_in_both_frameworks(seed):
    source = tensor_program(seed)
    result = convert(source)
    assert serious(result) == []
    assert_same(execute(source), execute_converted(result.output), rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("style", ["auto", "exact"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program_of_hidden_dtypes_and_aliases_agrees(seed, style):
    source = mixed_program(seed)
    if style == "auto":  # where a sum with a 0-d tensor of unseen dtype may be wider
        source += "result = [(each.double(), each.is_floating_point()) for each in result]\n"
    result = convert(source, style=style)
    assert serious(result) == []
    assert_same(execute(source), execute_converted(result.output), rtol=2e-3, atol=1e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_comment_survives_once(seed):
    source, comments = with_comments(tensor_program(seed), seed)
    output = convert(source).output.decode()
    assert "torch" not in output
    assert sorted(re.findall(r"# 注释 \d+\.", output)) == sorted(comments)


@pytest.mark.parametrize("seed", SEEDS)
def test_code_with_no_torch_keeps_its_bytes_beside_code_that_has_it(seed):
    choose = random.Random(seed)
    ending, mark = choose.choice([b"\n", b"\r\n"]), choose.choice([b"", b"\xef\xbb\xbf"])
    source = mark + choose.choice(MODULES).read_bytes().replace(b"\n", ending)
    source += b"# The word torch makes the converter read it." + choose.choice([b"", ending])
    sources = {"own.py": source, "train.py": b"import torch\nx = torch.ones(2)\n"}
    sources = {PurePosixPath(name): text for name, text in sources.items()}
    own, train = convert_sources(sources, Options(strict=True))
    assert train.output != train.source
    assert (own.output.splitlines(True), serious(own)) == (source.splitlines(True), [])
