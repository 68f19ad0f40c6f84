"""Leave out a `with torch.no_grad():` that stands where MindSpore records nothing."""

import libcst as cst

from ...analysis import tree
from ...analysis.scopes import Scope
from ...analysis.tree import Node
from ...findings import Code
from ...maps.entries import SUPPORT
from ...phrases import phrase
from ..context import Context
from ..registry import rule
from ..steps import steps_of

_MODES = ("torch.no_grad", "torch.inference_mode")


@rule(wraps=True, style="native")
def on_block(
    context: Context, original: cst.IndentedBlock | cst.Module, updated: tree.Block
) -> tree.Block:
    if updated is original or not steps_of(context).found:
        return updated
    body: list[Node] = []
    for line in tree.lines_of(updated):
        source = context.origin_of(line)
        if type(source) is cst.With and (block := _idle_block(context, source, line)):
            message = phrase(
                "the block is left out, since MindSpore records only within value_and_grad"
            )
            context.remarks[:] = [r for r in context.remarks if r.node is not source.items[0].item]
            context.remark(Code.BEHAVIOUR, _MODES[0], message, at=source.body.body[0])
            first, *others = tree.lines_of(block)
            comment = [cst.EmptyLine(comment=c) for c in [block.header.comment] if c]
            above = [*line.leading_lines, *comment, *first.leading_lines]
            body += [context.came_from(first.with_changes(leading_lines=above), first), *others]
        else:
            body.append(line)
    is_same = list(map(id, body)) == list(map(id, updated.body))
    return updated if is_same else updated.with_changes(body=body)


def _idle_block(context: Context, original: cst.With, updated: Node) -> cst.IndentedBlock | None:
    """What it holds, if it can be left out."""
    (item, *others), file = original.items, context.file
    call = item.item
    if type(updated) is not cst.With or type(block := updated.body) is not cst.IndentedBlock:
        return None
    if others or item.asname or type(call) is not cst.Call or call.args:
        return None
    if context.external(call.func) not in _MODES:
        return None
    if block.footer or "torch.is_grad_enabled" in context.types.switches.mentions:
        return None
    needs = (context.needs.get(id(node)) for node in tree.descendants(block))
    if any(need and need.module == SUPPORT for need in needs):
        return None  # the support package's writes heed the mode
    return block if _runs_outside_steps(context, original, {file.scope_of(original)}) else None


def _runs_outside_steps(context: Context, node: Node, seen: set[Scope]) -> bool:
    """Whether it is reached only from the top of the file, through plain calls."""
    file, scope = context.file, context.file.scope_of(node)
    moved = {id(s) for step in steps_of(context).found.values() for s in step.forward.statements}
    line: Node | None = node
    while line is not None:
        if id(line) in moved:
            return False
        line = file.parent(line)
    if scope.parent is None:
        return True
    function = scope.node
    if type(function) is not cst.FunctionDef or scope.parent.parent or function.decorators:
        return False
    name = function.name.value
    bindings = (b for other in context.project.files.values() for b in other.bindings.values())
    if any(b.imported and b.imported.member == name for b in bindings):
        return False
    accesses = context.types.members.accesses.get(name, ())
    if any(context.project.names.referents(*place) for place in accesses):
        return False
    uses = file.bindings[id(function)].uses
    return bool(uses) and all(
        file.call_of(use.node)
        and use.scope not in seen
        and _runs_outside_steps(context, use.node, seen | {scope})
        for use in uses
    )
