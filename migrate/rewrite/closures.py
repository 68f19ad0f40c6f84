"""How the variables of a forward pass get into the function that it becomes, and out again."""

from dataclasses import dataclass

import libcst as cst

from ..analysis import tree, values
from ..analysis.forward_pass import ForwardPass
from ..analysis.scopes import Binding, SourceFile
from ..analysis.tree import Expression, Node
from .context import Context

_AUXILIARY = {"tensor", "unknown", "record", "tuple"}  # what `has_aux` takes


@dataclass
class Flow:
    loss: str
    inputs: list[str]
    outputs: list[str]
    declarations: list[cst.SimpleStatementLine]  # `nonlocal` and `global`, for what is not passed
    placeholders: list[cst.SimpleStatementLine]  # the assignments that a `nonlocal` needs
    varying: set[str]  # the variables that the loop sets

    def varies(self, node: Node) -> bool:
        return type(node) is cst.Name and node.value in self.varying


def flow_of(
    context: Context, forward: ForwardPass, result: Expression, loop: tree.Loop | None
) -> Flow:
    """As arguments and results where that is right, since only those can be compiled."""
    file, scope = context.file, context.file.scope_of(result)
    start, end = file.spans[id(forward.statements[0])][0], file.spans[id(forward.statements[-1])][1]
    first, last = file.spans[id(loop)] if loop else (start, end)
    own = [b for b in file.bindings.values() if b.scope is scope and b.name]
    in_loop = [binding for binding in own if first <= binding.order <= last]
    shared, unbound = shared_names(context, forward, result)
    loss = result.value if type(result) is cst.Name else unused_name(context, "loss")
    passed = [
        name
        for name in (*shared["global"], *shared["nonlocal"])
        if name not in scope.declared_outer
        and _can_be_returned(context, forward, [b for b in own if b.name == name], start, end)
    ]
    kept = {word: [n for n in names if n not in passed] for word, names in shared.items()}
    declared = {name for names in kept.values() for name in names}
    wanted = {binding.name for binding in in_loop} | set(passed)
    reads = sorted(
        (use.order, binding.name)
        for binding in own
        for use in binding.uses
        if start < use.order <= end and not start < binding.order < use.order
        if binding.name in wanted - declared and _is_surely_bound(file, own, binding.name, forward)
    )
    inputs = list(dict.fromkeys(name for _, name in reads))
    unbound = [name for name in unbound if name in declared]
    return Flow(
        loss,
        inputs,
        [name for name in passed if name != loss],
        [statement(f"{word} {', '.join(names)}") for word, names in kept.items() if names],
        [statement(f"{' = '.join(unbound)} = None")] if unbound else [],
        {binding.name for binding in in_loop},
    )


def _can_be_returned(
    context: Context, forward: ForwardPass, bindings: list[Binding], start: int, end: int
) -> bool:
    file = context.file
    inside = [binding for binding in bindings if start < binding.order <= end]
    lines = (file.statement_of(binding.target or binding.node) for binding in inside)
    is_always_set = any(
        type(line) is cst.SimpleStatementLine and any(line is own for own in forward.statements)
        for line in lines
    )
    uses = [use for binding in bindings for use in binding.uses]
    is_read_elsewhere = any(
        tree.is_any(use.scope.node, tree.FUNCTIONS) and use.scope is not bindings[0].scope
        for use in uses
    )
    comes_in = any(
        start < use.order <= end and not start < binding.order < use.order
        for binding in bindings
        for use in binding.uses
    )
    held = values.kinds(values.union(map(context.types.of_binding, inside)))
    is_given = not comes_in or _is_surely_bound(file, bindings, bindings[0].name, forward)
    return is_always_set and is_given and not is_read_elsewhere and held <= _AUXILIARY


def _is_surely_bound(
    file: SourceFile, bindings: list[Binding], name: str, forward: ForwardPass
) -> bool:
    """Whether a line before the forward pass, in a block around it, sets the variable."""
    start = file.spans[id(forward.statements[0])][0]
    for binding in bindings:
        if binding.name == name and binding.order <= start:
            line = file.statement_of(binding.target or binding.node)
            is_simple = type(line) is cst.SimpleStatementLine
            holder = file.enclosing(line, tree.STATEMENTS) if is_simple else line
            if holder is None or (
                file.spans[id(holder)][0] <= start < file.spans[id(holder)][1]
                and (not is_simple or _holds(file, file.parent(line), forward.statements[0]))
            ):
                return True
    return False


def _holds(file: SourceFile, block: Node | None, node: Node | None) -> bool:
    while node is not None and node is not block:
        node = file.parent(node)
    return node is block


def shared_names(
    context: Context, forward: ForwardPass, result: Expression
) -> tuple[dict[str, list[str]], list[str]]:
    """The variables to declare in the closure, and those among them that exist only in it."""
    file = context.file
    scope = file.scope_of(result)
    start, end = file.spans[id(forward.statements[0])][0], file.spans[id(forward.statements[-1])][1]
    shared: dict[str, list[str]] = {"global": [], "nonlocal": []}
    unbound = []
    inside = {
        b.name
        for b in file.bindings.values()
        if b.scope is scope and b.name and start < b.order <= end
    }
    for name in sorted(inside):
        bindings = scope.bindings.get(name, [])
        uses = [use for binding in bindings for use in binding.uses]
        is_read_outside = any(not start < use.order <= end for use in uses)
        comes_in = any(
            start < use.order <= end and not start < binding.order < use.order
            for binding in bindings
            for use in binding.uses
        )
        is_returned = name == tree.dotted(result)
        if name in scope.declared_outer:
            shared["global" if scope.declared_outer[name] else "nonlocal"].append(name)
        elif comes_in or (is_read_outside and not is_returned):
            shared["nonlocal" if scope.parent else "global"].append(name)
            is_only_inside = all(start < binding.order <= end for binding in bindings)
            unbound += [name] if scope.parent and is_only_inside and not is_returned else []
    return shared, unbound


def unused_name(context: Context, name: str) -> str:
    taken = {binding.name for binding in context.file.bindings.values()}
    taken |= {use.node.value for use in context.file.uses.values()}
    while name in taken:
        name += "_"
    return name


def statement(text: str) -> cst.SimpleStatementLine:
    return cst.ensure_type(cst.parse_statement(f"{text}\n"), cst.SimpleStatementLine)


def assignment(target: str, value: Expression) -> cst.SimpleStatementLine:
    line = statement(f"{target} = _")
    return line.with_changes(body=[line.body[0].with_changes(value=value)])
