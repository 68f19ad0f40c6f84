"""A training step in MindSpore's way: `grad_fn` made once, then `optimizer(grads)`."""

from collections.abc import Sequence

import libcst as cst

from ...analysis import layers, tree, values
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code
from ...phrases import phrase
from .. import syntax
from ..closures import assignment, flow_of, statement, unused_name
from ..context import Context
from ..registry import rule
from ..steps import Step, steps_of
from . import backward, members, references

_UNUSED = phrase("the conversion assumes that each step uses every weight")
_MOVES = phrase("An unused weight gets a gradient of zeros, so weight decay and momentum move it")
_GROWING = ("append", "extend", "insert", "add_module", "register_module", "update")
_BLANK = [cst.EmptyLine(indent=False)]
_Lines = dict[int, list[tree.Line]]  # the new statements for each of a block's original ones


@rule(before=[references.on_call, members.on_call], style="native")
def on_replaced_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """on_block rewrites these lines, so the call must ask for no support."""
    is_taken = id(original.func) in steps_of(context).taken
    return updated.with_changes(func=cst.Name("_")) if is_taken else updated


@rule(wraps=True, style="native")
def on_rate(
    context: Context, original: cst.Call | cst.Subscript, updated: Expression
) -> Expression:
    if id(original) not in steps_of(context).rates:
        return updated
    context.remark(
        Code.BEHAVIOUR, "torch.optim", phrase("MindSpore keeps a learning rate in a tensor")
    )
    template = "list(map(float, $rate))" if type(original) is cst.Call else "float($rate)"
    return context.emit(template, {"rate": syntax.bare(updated)})


@rule(wraps=True, style="native")
def on_optimizer(context: Context, original: cst.Call, updated: Expression) -> Expression:
    steps = steps_of(context)
    if (bound := steps.optimizers.get(id(original))) is None:
        return updated
    api = context.table.find(context.external(original.func) or "")
    assert api
    options = api.entry.signature.parameters
    given = {name: parameter.default for name, parameter in options.items()}
    given |= {name: argument.literal for name, argument in bound.named.items()}
    # With no decay, a weight that no step uses stays put. Only plain SGD keeps no state at all.
    decays, has_momentum = (given.get(n) not in ("0", "0.0") for n in ("weight_decay", "momentum"))
    if decays or (steps.branches and (has_momentum or "eps" in options)):
        context.remark(Code.UNUSED_WEIGHTS, api.name, _UNUSED, _MOVES)
    line = context.line_owner(original)
    is_alone = type(line) is not cst.SimpleStatementLine or len(line.body) == 1
    if is_alone and _grows_containers(context):
        # An optimizer needs unique names, and a child that is added later gets no prefix.
        weights = cst.ensure_type(bound.named["params"].original, cst.Call)
        module = context.rewrite_again(tree.receiver(weights))
        call = context.emit("$module.update_parameters_name()", {"module": module})
        context.hoisted.setdefault(id(line), []).append(syntax.line(cst.Expr(call)))
    return updated


def _grows_containers(context: Context) -> bool:
    accesses = context.types.members.accesses
    places = (place for name in _GROWING for place in accesses.get(name, ()))
    return any(
        any(map(layers.is_layer, context.types.of(file, access.value))) for file, access in places
    )


@rule(before=[backward.on_block], style="native")
def on_block(
    context: Context,
    original: cst.IndentedBlock | cst.Module,
    updated: cst.IndentedBlock | cst.Module,
) -> Replacement:
    found = steps_of(context).found
    is_affected = (id(line) in found or id(line) in context.hoisted for line in original.body)
    if not found or not any(is_affected):
        return updated
    lines: _Lines = {id(line): [] for line in original.body}
    own = lines[id(original.body[0])]
    for line in tree.lines_of(updated):
        own = lines.get(id(context.origin_of(line)), own)
        own.append(line)
    for line in tree.lines_of(original):
        if step := found.get(id(line)):
            _rewrite(context, step, tree.lines_of(original), lines)
    body: list[Node] = []
    for key, group in lines.items():
        if group and (above := context.hoisted.pop(key, None)):
            has_gap = group[0].leading_lines and not group[0].leading_lines[0].comment
            if type(above[0]) is cst.FunctionDef and not has_gap:
                spaced = [*_BLANK, *group[0].leading_lines]
                group[0] = context.came_from(group[0].with_changes(leading_lines=spaced), group[0])
            body += above
        body += group
    return updated.with_changes(body=body)


def _rewrite(context: Context, step: Step, block: Sequence[tree.Line], lines: _Lines) -> None:
    *inner, site = step.forward.statements
    context.at = call = step.forward.call
    context.remark(
        Code.CLOSURE, "torch.Tensor.backward", phrase("the step became functions, made once")
    )
    forward_fn, grad_fn, train_step, grads = _names(context, site)
    host = _host(context, step)
    flow = flow_of(context, step.forward, tree.receiver(call), host)
    parameters, results = ", ".join(flow.inputs), ", ".join([flow.loss, *flow.outputs])

    _remove(context, block, lines, step.clearing)
    (ending,), lines[id(site)] = lines[id(site)], []
    loss = syntax.expression_on(ending)
    slots = {"loss": syntax.bare(loss)}
    returned = context.emit(", ".join(["$loss", *flow.outputs]), slots)
    body = [line for old in inner for line in lines[id(old)]]
    body.append(context.came_from(ending.with_changes(body=[cst.Return(returned)]), ending))
    above = body[0].leading_lines
    body[0] = context.came_from(body[0].with_changes(leading_lines=()), body[0])
    lines |= {id(old): [] for old in inner}

    optimizer = {"optimizer": context.rewrite_again(step.optimizer)}
    has_aux = ", has_aux=True" * bool(flow.outputs)
    made = f"ms.value_and_grad({forward_fn}, None, $optimizer.parameters{has_aux})"
    definitions: list[tree.Line] = [
        *flow.placeholders,
        _function(forward_fn, parameters, [*flow.declarations, *body]),
        assignment(grad_fn, context.emit(made, optimizer)).with_changes(leading_lines=_BLANK),
    ]
    target = f"({results})" if flow.outputs else results
    run = statement(f"{target}, {grads} = {grad_fn}({parameters})")
    if step.clipping:
        clipping = cst.ensure_type(syntax.expression_on(lines[id(step.clipping)][0]), cst.Call)
        limit = clipping.args[1].value
        bound = "$limit" if type(limit) is cst.Float else "float($limit)"
        clipped = context.emit(f"ops.clip_by_norm({grads}, {bound})", {"limit": limit})
        _replace(context, lines, step.clipping, assignment(grads, clipped).body[0])
    _replace(context, lines, step.update, cst.Expr(context.emit(f"$optimizer({grads})", optimizer)))

    rest = block[_position(block, site) + 1 : _position(block, step.update) + 1]
    limits = tree.descendants(step.clipping) if step.clipping else ()
    is_whole = all(old is step.clipping or old is step.update for old in rest)
    if host and is_whole and not any(flow.varies(node) for node in limits):
        updates = [line for old in rest for line in lines[id(old)]]
        lines |= {id(old): [] for old in rest}
        steps = [run, *updates, statement(f"return {results}")]
        definitions.append(_function(train_step, parameters, steps))
        run = statement(f"{results} = {train_step}({parameters})")
    lines[id(site)] = [run.with_changes(leading_lines=above)]
    context.hoisted.setdefault(id(host or site), []).extend(definitions)


def _names(context: Context, site: tree.Line) -> list[str]:
    """Numbered, where one function has several steps."""
    file, found = context.file, steps_of(context).found
    sites = [
        line
        for line in file.nodes[cst.SimpleStatementLine]
        if id(line) in found and file.scope_of(line) is file.scope_of(site)
    ]
    sites.sort(key=lambda line: file.spans[id(line)])
    suffix = f"_{_position(sites, site) + 1}" if sites[1:] else ""
    names = f"forward_fn{suffix}", f"grad_fn{suffix}", f"train_step{suffix}", "grads"
    return [unused_name(context, name) for name in names]


def _host(context: Context, step: Step) -> tree.Loop | None:
    """The outermost loop of its function throughout which the step has one optimizer."""
    file, host = context.file, None
    scope = file.scope_of(step.update)
    name = tree.dotted(step.optimizer) or ""
    changes = [
        binding.order
        for binding in file.bindings.values()
        if f"{name}.".startswith(f"{binding.name or tree.dotted(binding.target)}.")
    ]
    while (loop := file.enclosing(host or step.update, tree.LOOPS)) and file.scope_of(
        loop
    ) is scope:
        start, end = file.spans[id(loop)]
        is_own = values.kinds(context.type_of(step.optimizer)) and "." not in name
        # A method that the loop calls may give an attribute another optimizer.
        is_fixed = is_own or len(_assignments_of(context, name)) <= 1
        if not is_fixed or any(start <= order <= end for order in changes):
            break
        host = loop
    return host


def _assignments_of(context: Context, name: str) -> list[Node]:
    accesses = context.types.members.accesses.get(name.rpartition(".")[2], ())
    stored = ((file, access) for file, access in accesses if file.is_target(access))
    scopes = (file.scope_of(access).node for file, access in stored)
    # Outside a constructor, one assignment can run many times.
    return [
        scope
        for scope in scopes
        for _ in range(1 if tree.dotted(getattr(scope, "name", None)) == "__init__" else 2)
    ]


def _position(statements: Sequence[Node], wanted: Node) -> int:
    return next(at for at, line in enumerate(statements) if line is wanted)


def _function(name: str, parameters: str, body: Sequence[tree.Line]) -> tree.Line:
    header = cst.parse_statement(f"def {name}({parameters}): pass\n")
    return header.with_changes(body=cst.IndentedBlock(body), leading_lines=_BLANK)


def _replace(context: Context, lines: _Lines, old: tree.Line, small: Node) -> None:
    (line,) = lines[id(old)]
    lines[id(old)] = [context.came_from(line.with_changes(body=[small]), old)]


def _remove(context: Context, block: Sequence[tree.Line], lines: _Lines, old: tree.Line) -> None:
    """The blank lines above it go to the next statement, and its comments go with it."""
    (line,), lines[id(old)] = lines[id(old)], []
    following = (lines[id(other)] for other in block[_position(block, old) + 1 :])
    if group := next(filter(None, following), None):
        kept = [*line.leading_lines, *group[0].leading_lines]
        group[0] = context.came_from(group[0].with_changes(leading_lines=kept), group[0])
