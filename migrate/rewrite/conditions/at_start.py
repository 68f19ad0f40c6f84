"""in a call at the start of a one-file program, before any layer can have been made"""

from collections.abc import Iterable, Iterator

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Node
from ..context import Context
from ..when import Subject


def holds(subject: Subject) -> bool:
    context, file = subject.context, subject.context.file
    # A notebook's cells run in any order.
    is_alone = len(context.project.files) == 1 and not context.types.switches.unseen
    if not is_alone or file.path.suffix == ".ipynb" or subject.call is None:
        return False
    line = file.enclosing(subject.call, (cst.SimpleStatementLine,))
    main = file.enclosing(subject.call, (cst.FunctionDef,))
    top = file.module.body
    body = tree.lines_of(main.body) if main else top
    if (
        line is None
        or line not in body
        or (main and (main not in top or tree.code_of(main.params)))
    ):
        return False
    earlier = [node for each in body[: body.index(line)] for node in _evaluated(each)]
    own = {
        node.name.value for node in tree.descendants(file.module) if tree.is_any(node, _DEFINITIONS)
    }
    if main:  # which only the top level may call
        outer = [node for each in top for node in _evaluated(each)]
        uses = _mentions(main.name, tree.descendants(file.module))
        if not 0 < uses == _mentions(main.name, outer):
            return False
        earlier += outer
        own.remove(main.name.value)
    return not any(_may_give_layer(context, node, own) for node in earlier)


_DEFINITIONS: tuple[type[cst.FunctionDef | cst.ClassDef], ...] = (cst.FunctionDef, cst.ClassDef)


def _evaluated(node: Node) -> Iterator[Node]:
    """Without what a function does once it is called, and the name and bases of a class."""
    yield node
    if type(node) is cst.FunctionDef:
        inner = [*node.decorators, *(each.default for each in node.params.params if each.default)]
    else:
        inner = [node.body] if type(node) is cst.ClassDef else list(tree.children(node))
    for child in inner:
        yield from _evaluated(child)


def _mentions(name: cst.Name, nodes: Iterable[Node]) -> int:
    return sum(type(n) is cst.Name and n.value == name.value and n is not name for n in nodes)


def _may_give_layer(context: Context, node: Node, own: set[str]) -> bool:
    if type(node) is cst.Name and node.value in own:
        return True
    if type(node) is not cst.Call:
        return False
    name = context.external(node.func) or tree.dotted(node.func) or "load"
    api = context.table.find(name)
    return "load" in name or name == "eval" or bool(api and api.entry.kind == "layer")
