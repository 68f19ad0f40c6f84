"""`loss.backward()` as `value_and_grad` over a closure, or else on the tape."""

import libcst as cst

from ...analysis import tree
from ...analysis.forward_pass import ForwardPass, is_backward, needs_tape
from ...analysis.tree import Expression, Replacement
from ...findings import Code, Problem
from ...phrases import phrase
from .. import syntax
from ..calls import refuse
from ..closures import assignment, shared_names, statement, unused_name
from ..context import Context
from ..registry import rule
from . import members, references

_API = "torch.Tensor.backward"
_ZEROS = phrase(
    "value_and_grad gives zeros where backward leaves None, so weight decay and momentum "
    "move unused weights, and only the weights of the modules called here get gradients"
)


@rule(before=[references.on_call, members.on_call])
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    types, file, mode = context.types, context.file, context.options.grad
    is_method = is_backward(types, file, original)
    if not is_method and not needs_tape(types, file, original):
        return updated
    api = _API if is_method else context.external(original.func) or _API
    obstacle = (
        _obstacle(context, original) if is_method else phrase("it takes a result, not a function")
    )
    if obstacle is None:
        return tree.receiver(updated)  # on_block makes this the closure's result
    if mode == "functional":
        problem = Problem(
            phrase(
                "the call cannot be written with value_and_grad, since {obstacle}",
                obstacle=obstacle,
            ),
            phrase("use --grad auto"),
        )
        return updated.with_changes(func=refuse(context, api, Code.NOT_FUNCTIONAL, problem, None))
    context.starts_tape = True
    if mode == "auto":
        context.remark(
            Code.TAPE,
            api,
            phrase(
                "the backward pass runs on MindSpore's eager tape, since {obstacle}",
                obstacle=obstacle,
            ),
        )
    return updated


def _obstacle(context: Context, call: cst.Call) -> str | None:
    if context.options.grad == "tape":
        return phrase("--grad tape was given")
    passes = context.project.forward_passes
    if id(call) in passes.obstacles:
        return passes.obstacles[id(call)]
    # A closure frees its graph and turns the tape off, so the two do not mix.
    tape, is_auto = context.tape, context.options.grad == "auto"
    cause = tape.cause_for(context.file) if is_auto else tape.input_for(context.file)
    return cause and context.told(cause)


@rule(wraps=True)
def on_use_of_tape(
    context: Context, original: cst.Attribute | cst.Call, updated: Expression
) -> Expression:
    tape, api = context.tape, "torch.autograd"
    is_read = id(original) in tape.reads
    if is_read and context.options.grad == "functional":
        problem = Problem(
            phrase("outside value_and_grad, a computed tensor has no history"),
            phrase("use --grad auto"),
        )
        context.remark(Code.MAY_DIFFER, f"torch.Tensor.{tree.word_of(original)}", problem)
    elif (is_read or id(original) in tape.inputs) and context.options.grad != "functional":
        if not context.starts_tape and context.options.grad == "auto":
            context.remark(
                Code.TAPE, api, phrase("the eager tape is started, since this line needs it")
            )
        context.starts_tape = True
    return updated


@rule(wraps=True)
def on_module(context: Context, original: cst.Module, updated: Replacement) -> Replacement:
    """What a file computes on import may be the start of another file's forward pass."""
    tape, file = context.tape, context.file
    if context.starts_tape or context.options.grad == "functional":
        return updated
    if (work := tape.early_work(file)) is not None and (cause := tape.cause_for(file)):
        message = phrase(
            "the eager tape is started for this line, since {cause}", cause=context.told(cause)
        )
        context.remark(Code.TAPE, "torch.autograd", message, at=work)
        context.starts_tape = True
    return updated


@rule()
def on_block(
    context: Context,
    original: cst.IndentedBlock | cst.Module,
    updated: cst.IndentedBlock | cst.Module,
) -> Replacement:
    if updated is original or "backward" not in context.types.members.accesses:
        return updated
    body = list(tree.lines_of(updated))
    for line in original.body:
        small = line.body[0] if type(line) is cst.SimpleStatementLine else None
        call = getattr(small, "value", None)
        if type(call) is not cst.Call or not is_backward(context.types, context.file, call):
            continue
        if _obstacle(context, call) is None:
            forward = context.project.forward_passes.found[id(call)]
            sources = [id(context.origin_of(new)) for new in body]
            first, last = (sources.index(id(forward.statements[end])) for end in (0, -1))
            context.at = call
            body[first : last + 1] = _closure(context, forward, body[first : last + 1])
    is_same = list(map(id, body)) == list(map(id, updated.body))
    return updated if is_same else updated.with_changes(body=body)


def _closure(context: Context, forward: ForwardPass, lines: list[tree.Line]) -> list[tree.Line]:
    *moved, site = lines
    function, collector, gradients = (
        unused_name(context, name) for name in ("forward_fn", "gradients", "grads")
    )
    loss, result = syntax.expression_on(site), tree.receiver(forward.call)
    shared, unbound = shared_names(context, forward, result)
    if context.options.grad == "functional":
        advice = phrase(
            "Check that every weight is used in every step, or convert with --grad auto"
        )
        context.remark(Code.MAY_DIFFER, _API, _ZEROS, advice)
    else:
        context.remark(
            Code.CLOSURE, _API, phrase("the forward pass became a function for value_and_grad")
        )
        loss = context.emit(f"{collector}.watch($loss)", {"loss": loss})
    declarations = [
        statement(f"{word} {', '.join(names)}") for word, names in shared.items() if names
    ]
    ending = site.with_changes(body=[cst.Return(loss)])
    body = [*declarations, *moved, ending]
    above = lines[0].leading_lines
    start = len(declarations)
    body[start] = context.came_from(body[start].with_changes(leading_lines=()), lines[0])
    definition = cst.FunctionDef(
        cst.Name(function),
        cst.Parameters(),
        cst.IndentedBlock(body),
        leading_lines=above or [cst.EmptyLine(indent=False)],
    )
    cells = map(context.rewrite_again, forward.cells)
    value = result.value if type(result) is cst.Name else "_"
    steps: list[tree.Line] = [
        assignment(collector, context.support("Gradients", *cells)),
        assignment(
            f"{value}, {gradients}",
            context.emit(f"ms.value_and_grad({function}, None, {collector}.weights)()"),
        ),
        statement(f"{collector}.accumulate({gradients})"),
    ]
    steps[0] = steps[0].with_changes(leading_lines=[cst.EmptyLine(indent=False)])
    comments = context.comments.pop(id(forward.statements[-1]), [])
    steps[1] = context.came_from(syntax.with_comments_above(steps[1], comments), site)
    before = [statement(f"{' = '.join(unbound)} = None")] if unbound else []
    return [*before, definition, *steps]
