"""`--target`: flag what is written with a MindSpore API that the device may lack."""

from collections.abc import Iterable, Iterator

import libcst as cst

from ..analysis import tree
from ..analysis.tree import Node, Replacement
from ..findings import Code
from ..maps.entries import MODULE, SUPPORT, Api, Case
from ..maps.platforms import load_platforms, methods_called
from ..maps.support_calls import apis_reached
from ..phrases import joined, phrase
from .context import Context
from .emitter import Need


def check_methods(context: Context, api: Api, case: Case) -> None:
    if context.options.target and not api.name.startswith(f"{MODULE}."):
        methods = methods_called(case, api.short_name, api.is_member)
        _flag(context, context.at, api.name, methods)


def emitted(
    context: Context, node: Replacement, seen: set[object]
) -> Iterator[tuple[Need, list[str]]]:
    """Each name that the rules wrote within converted statements, once, with its full path."""
    root = node
    path: list[str] = []
    while type(root) is cst.Attribute:
        path.insert(0, root.attr.value)
        root = root.value
    need = context.needs.get(id(root))
    if need is None:
        for child in node if isinstance(node, list) else tree.children(node):
            yield from emitted(context, child, seen)
    elif id(root) not in seen:
        seen.add(id(root))
        yield need, need.module.split(".") + ([need.member] if need.member else []) + path


def check_emitted(context: Context, node: Replacement) -> None:
    for need, (package, *rest) in emitted(context, node, context.on_target):
        api = api_at(context, need.at)
        if package != SUPPORT:
            _flag(context, need.at, api, [".".join([package, *rest])])
        elif rest:
            # Many support functions share a few kernels, so a file hears of each kernel once.
            names = apis_reached(rest[0]) - context.on_target
            context.on_target |= names
            _flag(context, need.at, api, names, f"{SUPPORT}.{rest[0]}")


def api_at(context: Context, node: Node) -> str:
    """PyTorch's name for what stands there: as another finding gives it, or as it was imported."""
    named = (remark.api for remark in reversed(context.remarks) if remark.node is node)
    callee = node.func if type(node) is cst.Call else node
    return context.external(callee) or next(named, None) or _member_name(callee)


def _member_name(node: Node) -> str:
    return f"torch.Tensor.{node.attr.value}" if type(node) is cst.Attribute else "torch.Tensor"


def _flag(context: Context, at: Node, api: str, names: Iterable[str], through: str = "") -> None:
    device, platforms = context.options.target or "", load_platforms()
    if problems := [p for name in sorted(names) if (p := platforms.objection(name, device))]:
        advice = phrase(
            "Run it there with `tomind verify --device {device}`, and replace it if it raises",
            device=device,
        )
        message = joined("{first}, and {second}", problems)
        if through:
            message = phrase(
                "{message}. {through} may call this, and so may later support calls in the file",
                message=message,
                through=through,
            )
        context.remark(Code.TARGET, api, message, advice, at)
