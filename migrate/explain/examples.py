"""A short piece of PyTorch, and what the converter makes of it now."""

import ast
import re
import textwrap
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..findings import Finding
from ..maps.entries import Api, Sample
from ..project.conversion import convert_sources
from ..rewrite.options import Options

_IMPORTS = """\
import copy, math
import numpy as np
import torch, torchvision
import torch.nn.functional as F
from torch import nn
"""
# The makers of a sample's inputs, each with its dtype.
_INPUTS = dict.fromkeys("f16 f32 c64 spd pos unit".split(), "float32") | {
    "f64": "float64",
    "i64": "int64",
    "i32": "int32",
    "u8": "uint8",
    "mask": "bool",
}


@dataclass(frozen=True)
class Example:
    before: str
    after: str
    findings: list[Finding]


def convert_body(body: str, parameters: str, options: Options, preamble: str = "") -> Example:
    source = f"{_IMPORTS}{preamble}\ndef example({parameters}):\n{textwrap.indent(body, '    ')}\n"
    (result,) = convert_sources({PurePosixPath("example.py"): source.encode()}, options)
    after = re.split(r"^def example\(.*\n", result.output.decode(), maxsplit=1, flags=re.M)[1]
    return Example(body.strip(), textwrap.dedent(after).strip(), result.findings)


def example_for(api: Api, options: Options) -> Example | None:
    """From the entry's first sample that converts."""
    sample = next((sample for sample in api.entry.samples if not sample.expect), None)
    if sample is None:
        return None
    inputs = _Inputs()
    body = ast.unparse(inputs.visit(ast.parse(_statements(api, sample))))
    made = (f"{name} = torch.ones(2, dtype=torch.{dtype})" for name, dtype in inputs.dtypes.items())
    preamble = "\n".join([f"import {api.name.partition('.')[0]}", *made])
    return convert_body(body, "", options, preamble)


def _statements(api: Api, sample: Sample) -> str:
    if sample.code is not None:
        return sample.code
    name = api.name.replace("torch.nn.functional.", "F.").replace("torch.nn.", "nn.")
    if sample.init is not None:
        return f"layer = {name}({sample.init})\nresult = layer({sample.call})"
    call = ast.parse(f"f({sample.args or ''})", mode="eval").body
    assert isinstance(call, ast.Call)
    if api.is_member and call.args:
        name = f"({ast.unparse(call.args.pop(0))}).{api.short_name}"
    if api.entry.kind in ("attribute", "value"):
        return f"result = {name}"
    return f"result = {name}{ast.unparse(call)[1:]}"


@dataclass
class _Inputs(ast.NodeTransformer):
    """Gives a name to each tensor that a sample describes."""

    dtypes: dict[str, str] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.taken = set(re.findall(r"\w+", ast.unparse(node)))
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not (isinstance(node.func, ast.Name) and node.func.id in _INPUTS):
            return self.generic_visit(node)
        names = (*"xyzuvw", f"x{len(self.dtypes)}_")
        name = next(n for n in names if n not in self.taken and n not in self.dtypes)
        self.dtypes[name] = _INPUTS[node.func.id]
        return ast.Name(name, ast.Load())
