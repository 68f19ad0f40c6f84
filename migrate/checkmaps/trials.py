"""The small PyTorch programs that one sample stands for."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..maps.entries import TENSOR, Entry, Sample
from ..maps.table import spellings_of
from .inputs import Extractor, Input

_IMPORTS = {
    "copy": "import copy",
    "math": "import math",
    "np": "import numpy as np",
    "F": "import torch.nn.functional as F",
    "nn": "from torch import nn",
}
_PACKED = "args, kwargs = (lambda *args, **kwargs: (args, kwargs))({})\n"
ALL, _RECEIVER, REST = "<arguments>", "<receiver>", "<rest>"
# Each side defines these outside of the source: an identity function, and False.
HIDE, DECLARING = "hidden", "declaring"
# What the converter is told about the inputs: all, only that they are tensors, or nothing.
SHOWN, TYPED, HIDDEN = "shown", "typed", "hidden"


@dataclass(frozen=True)
class Trial:
    """`run()` gives the result, from the globals `a0`, `a1`... and the `layer` of `build()`."""

    sample: Sample
    form: str
    body: str
    inputs: tuple[Input, ...]
    package: str = "torch"
    build: str | None = None
    optional: bool = False  # PyTorch may refuse this form of the sample
    with_gradients: bool = False
    # What fills the slots of `body` and `build`, in a trial that edges may vary.
    arguments: ast.Call | None = None
    edge: str | None = None
    variant: str = ""  # tells the trials of one edge apart
    unvaried: tuple[Input, ...] = ()  # the inputs that an edge was made from
    sight: str = SHOWN
    style: str | None = None  # if not the one that was asked for
    layer_cast: str = ""  # the method that gives a layer the dtype of its inputs
    region: str = ""  # the dtype of the autocast region that it runs in
    in_place: bool = False
    is_script: bool = False  # the converter sees who calls `run`

    @property
    def is_method(self) -> bool:
        return _RECEIVER in self.body

    @cached_property
    def source(self) -> str:
        declarations = [self._declared(f"a{i}", given) for i, given in enumerate(self.inputs)]
        text = ""
        if (build := self.build) is not None:
            if self.layer_cast:
                before, _, layer = build.rpartition("return ")
                layer = layer if self.sight == SHOWN else f"{HIDE}({layer})"
                build = f"{before}return {layer}.{self.layer_cast}()"
            text = _block("def build():", build)
            declarations.append("layer = build()")
        if declarations:  # they never run, and only tell the converter about the globals
            text += _block(f"if {DECLARING}:", "\n".join(declarations))
        region = f'with torch.autocast("cpu", torch.{self.region}):'
        text += _block("def run():", _block(region, self.body) if self.region else self.body)
        if self.is_script:
            text += _block(f"if {DECLARING}:", "run()")
        text = _filled(text, self.arguments) if self.arguments else text
        words = set(re.findall(r"(?<![\w.])\w+", text))
        imports = [line for name, line in _IMPORTS.items() if name in words]
        parts = re.findall(rf"\b{self.package}[\w.]*\.torch\b", text)  # not loaded with a package
        imports += [f"import {name}" for name in dict.fromkeys(("torch", self.package, *parts))]
        return "\n".join(["from __future__ import annotations", *imports, text])

    def _declared(self, name: str, given: Input) -> str:
        if self.sight == SHOWN:
            return f"{name} = {given.stand_in}"
        return f"{name}{': torch.Tensor' * (self.sight == TYPED)} = {HIDE}(...)"

    def __str__(self) -> str:
        edge = self.edge and f"edge `{self.edge}`{f' ({self.variant})' * bool(self.variant)} of "
        how = [self.sight] * (self.sight != SHOWN) + [f"{self.style} style"] * bool(self.style)
        form = self.form + f" ({', '.join(how)})" * bool(how)
        return f"{edge or ''}{form} with {' '.join(str(self.sample).split())[:70]}"


def _block(heading: str, body: str) -> str:
    return f"{heading}\n{textwrap.indent(body, '    ')}\n"


def trials_of(entry: Entry) -> Iterator[Trial]:
    for position, sample in enumerate(entry.samples):
        package = "torchvision" if "torchvision" in f"{entry.name} {sample}" else entry.name
        package = package.partition(".")[0]
        trials = [replace(t, package=package) for t in _forms(entry, sample, position == 0)]
        yield from [replace(trials[0], optional=False)] if sample.expect else trials


def _forms(entry: Entry, sample: Sample, is_first: bool) -> Iterator[Trial]:
    extractor = Extractor()
    if sample.code is not None:
        body = ast.unparse(extractor.visit(ast.parse(sample.code))) + "\nreturn result"
        differentiates = any(word in sample.code for word in ("backward", "grad", "optim"))
        trial = Trial(sample, "code", body, tuple(extractor.inputs))
        conditions = (condition for case in entry.cases for condition in case.when.values())
        is_script = any("at_start" in condition.kinds for condition in conditions)
        yield replace(trial, with_gradients=not differentiates, is_script=is_script)
        return
    call = extractor.visit(ast.parse(f"f({sample.call or sample.args or ''})", mode="eval")).body
    if sample.init is None:
        yield from _calls(entry, sample, call, tuple(extractor.inputs), is_first)
        return
    init = extractor.visit(ast.parse(f"f({sample.init})", mode="eval")).body
    body = f"return layer({_inside(call)})"
    trial = Trial(sample, "layer", body, tuple(extractor.inputs), with_gradients=True)
    yield replace(trial, build=f"return {entry.name}({ALL})", arguments=init)
    if entry.support and entry.cases:
        build = _PACKED.format(ALL) + f"return {entry.name}(*args, **kwargs)"
        yield replace(trial, form="*args", build=build, arguments=init)


def _inside(call: ast.Call, skipped: int = 0) -> str:
    return ", ".join(ast.unparse(part) for part in (*call.args[skipped:], *call.keywords))


def _filled(text: str, call: ast.Call) -> str:
    text = text.replace(_RECEIVER, f"({ast.unparse(call.args[0])})") if call.args else text
    return text.replace(ALL, _inside(call)).replace(REST, _inside(call, 1))


def _calls(
    entry: Entry, sample: Sample, call: ast.Call, inputs: tuple[Input, ...], is_first: bool
) -> Iterator[Trial]:
    own_names = (entry.name.rpartition(".")[2], entry.name.rpartition(".")[2] + "_")
    for api in spellings_of(entry):
        is_main = api.name == entry.name
        is_alias = api.short_name not in own_names or (api.name in entry.aliases)
        if is_alias and not is_first:
            continue
        trial = Trial(sample, api.name, "", inputs, optional=not is_main)
        trial = replace(trial, with_gradients=not is_alias, in_place=api.in_place and not is_alias)
        suffix = "" if entry.kind in ("attribute", "value") else "({})"
        access = f".{api.short_name}{suffix.format(REST)}"
        if api.is_member and not call.args:
            continue
        body = f"return {_RECEIVER}{access}" if api.is_member else f"return {api.name}{suffix}"
        body = body.replace("{}", ALL)
        if is_alias or api.in_place:
            yield replace(trial, body=_filled(body, call))
        else:
            yield replace(trial, body=body, arguments=call)
        if api.is_member and is_first and not is_alias:
            body = f"globals().update(it={_RECEIVER})\nreturn globals()['it']{access}"
            form = f"{api.name} on an unknown receiver"
            yield replace(trial, form=form, body=_filled(body, call))
        if not is_main or not suffix:
            continue
        if entry.support and entry.cases and (api.name.startswith(TENSOR) or not api.is_member):
            called = f"{_RECEIVER}.{api.short_name}" if api.is_member else api.name
            body = _PACKED.format(REST if api.is_member else ALL)
            body += f"return {called}(*args, **kwargs)"
            yield replace(trial, form="*args", body=body, arguments=call)
        if is_first and "out" in entry.forms:
            body = (
                f"made = {api.name}({ALL})\n"
                "blank = lambda like: like.clone().fill_(1)\n"
                "out = tuple(map(blank, made)) if isinstance(made, tuple) else blank(made)\n"
                f"{api.name}({ALL}, out=out)\nreturn out"
            )
            yield Trial(sample, "out=", _filled(body, call), inputs)
