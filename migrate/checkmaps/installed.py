"""The signatures that the installed libraries really have, one for each overload."""

import functools
import inspect
import pkgutil
import re
from typing import Any

import torch
from torch.fx.operator_schemas import get_signature_for_torch_op

from ..maps.entries import TENSOR
from ..maps.signature import Parameter, Passing, Signature, parse_signature

_PASSING = dict(zip(inspect._ParameterKind, Passing))
_DOCUMENTED = r"^\s*(?:\.\. method:: Tensor\.)?{}\((.*)\)\s*->"


def find(name: str) -> Any:
    """None where this release has no such name."""
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return None


def signatures_of(name: str) -> list[Signature]:
    """Empty where the library does not tell. A method's first parameter is its receiver."""
    found = find(name)
    if own := signature_of(found):
        return [own]
    if name.startswith("mindspore.Tensor."):
        return _documented(name.rpartition(".")[2], found)
    return _schemas(name, found) if found and name.startswith("torch.") else []


def signature_of(function: Any) -> Signature | None:
    """Of a function or class in Python that says more than `*args, **kwargs`."""
    is_class = isinstance(function, type)
    try:
        # A class's own signature may be that of its metaclass or of `__new__`.
        found = inspect.signature(function.__init__ if is_class else function)
    except (TypeError, ValueError):
        return None
    signature = _converted(list(found.parameters.values())[is_class:])
    is_vague = signature.rest and signature.keywords and len(signature.positional) <= 1
    return None if is_vague else signature


def _converted(given: list[inspect.Parameter]) -> Signature:
    parameters = {
        p.name: Parameter(
            p.name, _PASSING[p.kind], None if p.default is p.empty else repr(p.default)
        )
        for p in given
    }
    stars = {Passing.REST: "*", Passing.KEYWORDS: "**"}
    words = (
        stars.get(p.passing, "") + p.name + (f"={p.default}" if p.default else "")
        for p in parameters.values()
    )
    return Signature(", ".join(words), parameters)


def _schemas(name: str, function: Any) -> list[Signature]:
    """PyTorch's compiled functions have those of their operator."""
    owner, _, short = name.rpartition(".")
    if owner == TENSOR:
        function = getattr(torch.ops.aten, short, None)
    try:
        found = get_signature_for_torch_op(function) or []
    except Exception:  # a schema with a type that has no name in Python
        return []
    return [_converted(list(signature.parameters.values())) for signature in found]


@functools.cache
def _documented(name: str, method: Any) -> list[Signature]:
    """MindSpore's compiled methods give theirs in the docstring."""
    texts = re.findall(_DOCUMENTED.format(name), getattr(method, "__doc__", "") or "", re.MULTILINE)
    try:
        return [parse_signature(f"self, {text}") for text in texts]
    except SyntaxError:
        return []
