"""Say what a converted use of an API made up for, and what is left to review."""

from collections.abc import Iterator, Sequence

from ..findings import Code, Difference
from ..maps.entries import ASCEND, NATIVE, SUPPORT, Api, Case, EdgeDifference, Entry, Note
from ..maps.meanings import action, meaning
from ..maps.signature import Signature
from ..phrases import clauses, labelled, phrase
from . import assumptions, graphs, target
from .arguments import Argument, bind
from .cases import Applied
from .context import Context

_FOR_ASCEND = phrase(
    "on Ascend, `mint` follows PyTorch; tomind's tables were not run on that device"
)


def report_case(
    context: Context, api: Api, applied: Applied, arguments: list[Argument] | None = None
) -> None:
    entry, case = api.entry, applied.case
    context.reached |= {case, *((case, name) for name in applied.rules)}
    if not case.variant:
        context.cases[id(context.at)] = (entry.base or entry).cases.index(case)
    assumptions.report(context, api.name, applied.assumptions)
    if case.variant == ASCEND:
        context.remark(Code.BEHAVIOUR, api.name, _FOR_ASCEND)
    if case.variant == NATIVE and (entry.kind == "layer" or "unbatched" in entry.differs):
        assumptions.report(context, api.name, [assumptions.Assumption.INPUT])
    elif case.variant == NATIVE and entry.is_class:
        assumptions.report(context, api.name, [assumptions.Assumption.KIND])
    target.check_methods(context, api, case)
    if not case.variant:
        graphs.check_native(context, api)
    if changes := list(_changed_arguments(entry, applied)):
        reasons = (labelled(f"`{change.argument}`", change.mindspore) for change in changes)
        context.note(Code.ARGUMENT, api.name, clauses(*reasons), changes)
    if notes := case.notes or (() if entry.support else entry.notes):
        told = _about(notes, entry, case.signature, arguments)
    else:
        told = _look_alikes(entry, case)
    _report_notes(context, Code.BEHAVIOUR, api, told, case.target.name if case.target else "")
    if not case.calls_support and (records := _silent_differences(entry)):
        why = records[0].why
        if entry.support:
            why = phrase("{difference}, and --style exact makes up for it", difference=why)
        context.note(Code.BEHAVIOUR, api.name, why, [Difference(records[0].why)])
    if review := case.review or entry.review:
        context.remark(Code.MAY_DIFFER, api.name, review)


def report_support(context: Context, api: Api, arguments: list[Argument] | None = None) -> None:
    """Where the arguments are not known, each note may apply."""
    entry = api.entry
    context.reached.add(entry)
    if entry.is_class and entry.support != (entry.base or entry).support:
        assumptions.report(context, api.name, [assumptions.Assumption.KIND])
    notes = _about(entry.notes, entry, entry.signature, arguments)
    if entry.notes and not notes:
        text = phrase("MindSpore's own API is not sure to give PyTorch's result for every input")
        notes = [(Note(text, is_routine=True), "")]
    written = f"{SUPPORT}.{entry.support}" if entry.support else ""
    _report_notes(context, Code.WRITE if api.mutates else Code.BEHAVIOUR, api, notes, written)
    if entry.review:
        context.remark(Code.MAY_DIFFER, api.name, entry.review)


def report_notes(context: Context, name: str, entry: Entry) -> None:
    """For a use that a rule converts in its own way."""
    _report_notes(
        context,
        Code.BEHAVIOUR,
        Api(name, entry),
        _about(entry.notes, entry, entry.signature, None),
        "",
    )


def _report_notes(
    context: Context, code: Code, api: Api, notes: list[tuple[Note, str]], written: str
) -> None:
    if notes:
        done = phrase("`{name}` is written", name=written) if written not in ("", "same") else ""
        found = [Difference(n.mindspore, n.pytorch, name, done, n.is_routine) for n, name in notes]
        context.note(code, api.name, clauses(*(note.text for note, _ in notes)), found)


def _about(
    notes: Sequence[Note], entry: Entry, signature: Signature, arguments: list[Argument] | None
) -> list[tuple[Note, str]]:
    """Those that apply to the call, each with the argument that it is about."""
    is_for_some_calls = any(note.given or note.omitted for note in notes)
    bound = bind(signature, arguments) if is_for_some_calls and arguments is not None else None
    if bound is None:
        return [(note, note.omitted or next(iter(note.given), "")) for note in notes]
    defaults = {name: each.default for name, each in entry.signature.parameters.items()}
    given = {argument.keyword for argument in bound.keywords} | {
        name
        for name, argument in bound.named.items()
        if argument.literal is None or argument.literal != defaults.get(name)
    }
    found = []
    for note in notes:
        name = next((name for name in note.given if name in given), note.omitted)
        if (name or not note.given) and note.omitted not in given:
            found.append((note, name))
    return found


def _changed_arguments(entry: Entry, applied: Applied) -> Iterator[Difference]:
    for name, rule in applied.rules.items():
        if rule.why:
            is_left_out = rule.drop or rule.only is not None
            done = action(applied.case, name)
            yield Difference(rule.why, meaning(entry, name), name, done, is_left_out)


def _look_alikes(entry: Entry, case: Case) -> list[tuple[Note, str]]:
    written = case.target and case.target.name
    return [
        (Note(phrase("`{name}` only looks the same, since {why}", name=name, why=why)), "")
        for name, why in entry.look_alikes.items()
        if name != written
    ]


def _silent_differences(entry: Entry) -> list[EdgeDifference]:
    """Those on NaN or at a kink, which MindSpore's own spelling is kept in spite of."""
    records = (entry.differs.get(edge) for edge in ("nan", "kink"))
    return [r for r in records if r and "native" in r.routes and set(r.shows) != {"raises"}]
