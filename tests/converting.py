"""Convert source text, and run it beside its original."""

import sys
from pathlib import PurePosixPath
from textwrap import dedent

import numpy as np
import torch

from harness import assert_same
from tomind.checkmaps.sides import SupportFromSource
from tomind.project.conversion import convert_sources
from tomind.rewrite.options import Options

HEADER = """\
import copy
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
"""


def convert_files(files, **options):
    sources = {PurePosixPath(name): dedent(text).encode() for name, text in files.items()}
    results = convert_sources(sources, Options(strict=True, **options))
    return {str(result.path): result for result in results}


def convert(source, **options):
    return convert_files({"main.py": source}, **options)["main.py"]


def converted(source, **options):
    """The output for a snippet under the usual imports."""
    return convert(HEADER + dedent(source), **options).output.decode()


def serious(result):
    return [(finding.code, finding.api) for finding in result.findings if finding.is_serious]


def execute(source):
    np.random.seed(0)
    names = {"__name__": "snippet"}
    exec(compile(source, "<snippet>", "exec"), names)
    return names["result"]


def execute_converted(source):
    support = sys.modules["ms_support"] = SupportFromSource("ms_support")
    try:
        return execute(source)
    finally:
        support.stop_tape()
        support.set_grad_enabled(True)
        del sys.modules["ms_support"]


def assert_agrees(source, **options):
    """The snippet converts with nothing flagged, and sets `result` as the original does."""
    source = HEADER + dedent(source)
    result = convert(source, **options)
    assert serious(result) == []
    torch.manual_seed(0)
    assert_same(execute(source), execute_converted(result.output))
    return result.output.decode()
