"""The in-place writes of a file, and the views through which they must be seen."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import libcst as cst

from . import tree, values
from .aliases import Aliases
from .results import called_methods
from .scopes import Origin, SourceFile
from .tree import Expression, Node


@dataclass
class SharedViews:
    steps: set[int] = field(default_factory=set)  # every operation that must really give a view
    bases: dict[int, Expression] = field(default_factory=dict)  # to link, by view expression


def shared_views(aliases: Aliases) -> SharedViews:
    found = SharedViews()
    todo = [
        (file, target)
        for file in aliases.types.names.files.values()
        for target in _written(aliases, file)
    ]
    seen: set[int] = set()
    while todo:
        file, target = todo.pop()
        if id(target) in seen:
            continue
        seen.add(id(target))
        _mark(aliases, file, target, found, is_kept=False)
        _mark_results(aliases, file, target, found)
        for binding in aliases.family(file, target).bindings:
            if binding.origin is Origin.VALUE and binding.node is not None:
                _mark(aliases, binding.scope.file, binding.node, found, is_kept=True)
                _mark_results(aliases, binding.scope.file, binding.node, found)
            elif binding.origin is Origin.PARAMETER:
                passed = aliases.types.parameters.arguments_for(binding)
                todo += [(caller, argument) for caller, argument in passed if argument]
    return found


def _written(aliases: Aliases, file: SourceFile) -> Iterator[Node]:
    """The targets of the writes that something else may see."""
    candidates: list[tuple[Node, str | None]] = [
        (node.target, tree.dotted(node.target))
        for node in file.nodes[cst.AugAssign]
        if type(node.target) is not cst.Subscript
    ]
    candidates += [
        (node.value, tree.dotted(node.value))
        for node in file.nodes[cst.Subscript]
        if file.is_target(node) and not _is_keyed(aliases, file, node)
    ]
    for call in file.nodes[cst.Call]:
        if (out := tree.keyword_argument(call, "out")) is not None:
            candidates.append((out, tree.dotted(out)))
        if type(call.func) is cst.Attribute and call.func.attr.value.endswith("_"):
            if api := aliases.sharing.tensor_api(file, call.func):
                is_write = api.short_name not in ("requires_grad_", "detach_", "share_memory_")
                candidates += [(call.func.value, tree.dotted(call.func.value))] * is_write
        called = aliases.types.names.external(file, call.func) or ""
        if called.startswith("torch.") and called.endswith("_") and tree.positional_arguments(call):
            candidates.append((call.args[0].value, tree.dotted(call.args[0].value)))
        flag = tree.keyword_argument(call, "inplace")
        if flag is not None and tree.literal(flag) != "False" and tree.positional_arguments(call):
            candidates.append((call.args[0].value, None))
    for target, name in candidates:
        if _may_have_views(aliases, file, target) and not aliases.is_private(file, target, name):
            yield target


def _is_keyed(aliases: Aliases, file: SourceFile, subscript: cst.Subscript) -> bool:
    return aliases.types.of(file, tree.index_parts(subscript)[0]) == values.STR


def _may_have_views(aliases: Aliases, file: SourceFile, node: Node) -> bool:
    is_array = "array" in values.kinds(aliases.types.of(file, node))
    return (is_array and aliases.reach.imports_torch(file)) or aliases.reach.may_be_tensor(
        file, node
    )


def _mark_results(aliases: Aliases, file: SourceFile, call: Node, found: SharedViews) -> None:
    """Where what is written comes from a function of the project, the view is made there."""
    callee = aliases.types.of(file, call.func) if type(call) is cst.Call else values.NOTHING
    scopes = [*values.details(callee, "function"), *values.details(callee, "method")]
    scopes += [s for cls in values.details(callee, "instance") for s in called_methods(cls)]
    for scope in scopes:
        for result in filter(None, scope.results):
            use = scope.file.uses.get(id(result))
            bound = (b.node for b in use.reaching if b.origin is Origin.VALUE) if use else [result]
            for view in filter(None, bound):
                _mark(aliases, scope.file, view, found, is_kept=True)


def _mark(
    aliases: Aliases, file: SourceFile, view: Node, found: SharedViews, is_kept: bool
) -> None:
    if not isinstance(view, Expression):
        return
    base, steps, is_detached = view, [], False
    while type(base) in (cst.Call, cst.Subscript, cst.Attribute):
        member = base.func if type(base) is cst.Call else base
        name = member.attr.value if type(member) is cst.Attribute else ""
        is_known = (
            type(base) is cst.Subscript
            or aliases.types.names.external(file, member)
            or (type(member) is cst.Attribute and aliases.sharing.tensor_api(file, member))
        )
        operands = aliases.sharing.operands(file, base) if is_known else []
        if len(operands) != 1 or not _may_have_views(aliases, file, operands[0]):
            break
        is_detached |= name in ("data", "detach")
        is_detached |= not aliases.reach.may_be_tensor(file, operands[0])
        is_detached |= not aliases.reach.may_be_tensor(file, base)
        if not name.endswith("_") and name not in ("to", "cpu", "cuda"):
            steps.append(base)
        base = operands[0]
    found.steps.update(map(id, steps))
    # MindSpore itself carries a write from `x[0]` to `x`, though not from `x` to a kept `x[0]`.
    needs_link = is_kept or any(type(step) is not cst.Subscript for step in steps)
    if not (steps and needs_link and not is_detached and tree.is_pure(base)):
        return
    # A base that nothing reads again needs no link.
    if not aliases.is_private(file, base):
        found.bases[id(steps[0])] = base
