"""The small PyTorch programs that one sample stands for."""

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..maps.entries import EDGES, TENSOR, Entry, Sample
from ..maps.table import spellings_of
from .inputs import Extractor, Input, at_edge

_HEADER = """from __future__ import annotations
import copy, math
import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
"""
_PACKED = "args, kwargs = (lambda *args, **kwargs: (args, kwargs))({})\n"


@dataclass(frozen=True)
class Trial:
    """`run(*inputs)` gives the result. For a layer, `build(*inputs)` gives its last argument."""

    sample: Sample
    form: str
    body: str
    inputs: tuple[Input, ...]
    package: str = "torch"
    build: str | None = None
    optional: bool = False  # PyTorch may refuse this form of the sample
    with_gradients: bool = False
    edge: str | None = None

    @property
    def source(self) -> str:
        names = ", ".join(f"a{i}: {given.annotation}" for i, given in enumerate(self.inputs))
        body = self.body
        if self.edge == "empty":  # never runs, but shows that the size depends on the data
            body = f"a0 = a0 if a0 is not None else a0[a0 > 0]\n{body}"
        text = _HEADER + f"import {self.package}\n"
        if self.build is not None:
            text += f"def build({names}):\n{textwrap.indent(self.build, '    ')}\n"
            names += ", layer" if names else "layer"
        return text + f"def run({names}):\n{textwrap.indent(body, '    ')}\n"


def trials_of(entry: Entry, with_edges: bool) -> Iterator[Trial]:
    for position, sample in enumerate(entry.samples):
        package = "torchvision" if "torchvision" in f"{entry.name} {sample}" else entry.name
        package = package.partition(".")[0]
        main, *others = (replace(t, package=package) for t in _forms(entry, sample, position == 0))
        yield main
        if sample.expect:
            continue
        yield from others
        if with_edges and position == 0 and not (sample.code or sample.random or entry.random):
            yield from _edges(main)


def _forms(entry: Entry, sample: Sample, is_first: bool) -> Iterator[Trial]:
    extractor = Extractor()
    if sample.code is not None:
        body = ast.unparse(extractor.visit(ast.parse(sample.code))) + "\nreturn result"
        differentiates = any(word in sample.code for word in ("backward", "grad", "optim"))
        yield Trial(
            sample, "code", body, tuple(extractor.inputs), with_gradients=not differentiates
        )
        return
    call = extractor.visit(ast.parse(f"f({sample.call or sample.args or ''})", mode="eval")).body
    if sample.init is None:
        yield from _calls(entry, sample, call, tuple(extractor.inputs), is_first)
        return
    init = _inside(extractor.visit(ast.parse(f"f({sample.init})", mode="eval")).body)
    trial = Trial(sample, "layer", f"return layer({_inside(call)})", tuple(extractor.inputs))
    yield replace(trial, build=f"return {entry.name}({init})", with_gradients=True)
    if entry.support and entry.cases:
        build = _PACKED.format(init) + f"return {entry.name}(*args, **kwargs)"
        yield replace(trial, form="*args", build=build, with_gradients=True)


def _inside(call: ast.Call) -> str:
    return ", ".join(ast.unparse(part) for part in (*call.args, *call.keywords))


def _calls(
    entry: Entry, sample: Sample, call: ast.Call, inputs: tuple[Input, ...], is_first: bool
) -> Iterator[Trial]:
    text = _inside(call)
    receiver = f"({ast.unparse(call.args[0])})" if call.args else None
    rest = _inside(ast.Call(call.func, call.args[1:], call.keywords))
    own_names = (entry.name.rpartition(".")[2], entry.name.rpartition(".")[2] + "_")
    for api in spellings_of(entry):
        is_main = api.name == entry.name
        is_alias = api.short_name not in own_names or (api.name in entry.aliases)
        if is_alias and not is_first:
            continue
        trial = Trial(sample, api.name, "", inputs, optional=not is_main)
        trial = replace(trial, with_gradients=not is_alias)
        suffix = "" if entry.kind in ("attribute", "value") else "({})"
        if not api.is_member:
            yield replace(trial, body=f"return {api.name}{suffix.format(text)}")
        elif receiver:
            access = f".{api.short_name}{suffix.format(rest)}"
            yield replace(trial, body=f"return {receiver}{access}")
            if is_first and not is_alias:
                body = f"globals().update(it={receiver})\nreturn globals()['it']{access}"
                yield replace(trial, form=f"{api.name} on an unknown receiver", body=body)
        if not is_main or not suffix:
            continue
        if entry.support and entry.cases and (api.name.startswith(TENSOR) or not api.is_member):
            called = f"{receiver}.{api.short_name}" if api.is_member else api.name
            body = _PACKED.format(rest if api.is_member else text)
            yield replace(trial, form="*args", body=body + f"return {called}(*args, **kwargs)")
        if is_first and "out" in entry.forms:
            body = (
                f"made = {api.name}({text})\n"
                "blank = lambda like: like.clone().fill_(1)\n"
                "out = tuple(map(blank, made)) if isinstance(made, tuple) else blank(made)\n"
                f"{api.name}({text}, out=out)\nreturn out"
            )
            yield Trial(sample, "out=", body, inputs)


def _edges(main: Trial) -> Iterator[Trial]:
    for edge in EDGES if main.inputs else ():
        if varied := at_edge(main.inputs[0], edge):
            inputs = (varied, *main.inputs[1:])
            yield replace(
                main,
                form=f"edge `{edge}`",
                inputs=inputs,
                optional=True,
                with_gradients=False,
                edge=edge,
            )
