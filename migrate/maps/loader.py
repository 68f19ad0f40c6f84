"""Turn a table file into entries, refusing anything doubtful with its file and line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import entries as schema
from .entries import PLACEHOLDER, Case, Condition, EdgeDifference, Entry, Rule, Sample, Target
from .located import Located, read_yaml
from .prose import Prose
from .signature import Signature, canonical, parse_signature
from .support_index import support_index

FORMAT_VERSION = 2  # which gave fields to `note`, `review` and `unsupported`

Roots = tuple[str, ...]  # the names that a target may start with

_SPELLING_KEYS = {"when", "to", "method", "template", "args", "then"}
_MESSAGE_KEYS = ("note", "review", "unsupported")
_CASE_KEYS = {*_SPELLING_KEYS, *_MESSAGE_KEYS, "sig", "returns", "ragged", "sized_by", "assumes"}
_ENTRY_KEYS = _CASE_KEYS | set(
    """
    kind forms aliases cases support counterpart look_alikes members ragged isinstance
    dtype_from one_dtype bounded one_at_zero shares looks_up lacks sets unless
    support_if_used same_as as_installed if_converted random differs samples native ascend
    """.split()
)
_VARIANT_KEYS = _CASE_KEYS | set(
    "cases support isinstance renames support_if_used mixed_if_used random differs samples".split()
)
_RULE_KEYS = {"name", "value", "values", "only", "drop", "why"}
_SAMPLE_KEYS = {"args", "init", "call", "code", "expect", "random", "check", "grad", "tol", "why"}
_DIFFERS_KEYS = {*schema.EDGES, schema.SIGNATURE}
CONDITIONS = schema.VALUE_KINDS | {
    file.stem for file in (Path(__file__).parents[1] / "rewrite" / "conditions").glob("[!_]*.py")
}
_DOTTED = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*")
_TARGET = re.compile(r"(\.?[A-Za-z_][\w.]*)(?:\((.*)\))?", re.DOTALL)


def read_table(path: Path) -> Iterator[Entry]:
    table = read_yaml(path)
    if type(version := table.get("version")) is int and version > FORMAT_VERSION:
        table.fail(
            f"it has version {version}, and this tomind reads {FORMAT_VERSION}; upgrade", "version"
        )
    if version not in (1, FORMAT_VERSION):
        table.fail(f"a table must start with `version: {FORMAT_VERSION}`", "version")
    imports = _imports(table)
    for name in table:
        if not isinstance(name, str) or not _DOTTED.fullmatch(name):
            table.fail(f"{name!r} is not the dotted name of an API", name)
        if name not in ("version", "imports") and not name.startswith("_"):
            line = table.lines.get(name, table.line)
            yield _entry(table.read(name, Located), line, imports, Prose(name, version))


def _imports(table: Located) -> dict[str, str]:
    imports = table.reasons("imports")
    for root, module in imports.items():
        if not (str(root).isidentifier() and _DOTTED.fullmatch(module)):
            table["imports"].fail("an import is written as `name: package.module`", root)
        if root in (*schema.ROOTS, "same"):
            table["imports"].fail(f"{root!r} already has a meaning in targets", root)
    return imports


def _entry(raw: Located, line: int, imports: dict[str, str], prose: Prose) -> Entry:
    name = prose.api
    raw.allow(_ENTRY_KEYS, name)
    kind = _choice(raw, "kind", raw.read("kind", str, "function"), schema.KINDS)
    signature = _signature(raw, "sig", raw.read("sig", str, _implied_signature(kind)))
    is_member = name.rpartition(".")[0] in (schema.TENSOR, schema.MODULE)
    forms = raw.texts("forms") or ("method" if is_member else "function",)
    differs = raw.read("differs", Located, {})
    members = raw.read("members", Located, {})
    entry = Entry(
        name=name,
        file=raw.file,
        line=line,
        kind=kind,
        signature=signature,
        forms=tuple(_choice(raw, "forms", form, schema.FORMS) for form in forms),
        aliases=raw.texts("aliases"),
        cases=_cases(raw, signature, (*schema.ROOTS, *imports), prose),
        support=raw.read("support", str),
        notes=prose.notes(raw),
        review=prose.problem(raw, "review"),
        unsupported=prose.problem(raw, "unsupported"),
        counterpart=raw.read("counterpart", str, ""),
        look_alikes={n: prose.text(raw["look_alikes"], n) for n in raw.reasons("look_alikes")},
        returns=_returns(raw, "returns") or ("object" if kind in ("value", "class") else "tensor"),
        members={member: _returns(members, member) for member in members},
        ragged=raw.read("ragged", bool, False),
        sized_by=raw.texts("sized_by"),
        dtype_from=raw.texts("dtype_from"),
        one_dtype=raw.read("one_dtype", bool, False),
        bounded=raw.read("bounded", bool, False),
        one_at_zero=raw.read("one_at_zero", bool, False),
        shares=raw.read("shares", bool, False),
        looks_up=raw.read("looks_up", bool, False),
        isinstance=raw.read("isinstance", str),
        lacks=raw.texts("lacks"),
        sets=raw.read("sets", str) and _choice(raw, "sets", raw["sets"], schema.SWITCHES),
        unless=tuple(_choice(raw, "unless", name, schema.SWITCHES) for name in raw.texts("unless")),
        support_if_used=raw.texts("support_if_used"),
        same_as=raw.read("same_as", str),
        if_converted=raw.get("if_converted")
        and _choice(raw, "if_converted", raw["if_converted"], schema.IF_CONVERTED),
        as_installed=raw.read("as_installed", bool, False),
        random=raw.read("random", bool, False),
        differs={key: _difference(differs, key, prose) for key in differs},
        samples=tuple(_sample(raw, item) for item in raw.read("samples", list, [])),
        imports=imports,
        assumes=_assumes(raw),
    )
    _check_entry(entry, raw)
    for key in schema.VARIANTS:
        if key in raw:
            entry.variants[key] = _variant(entry, key, raw.read(key, Located), prose)
    return entry


def _assumes(raw: Located) -> dict[str, str]:
    given = raw.read("assumes", Located, {})
    return {
        _condition_name(given, name, name): _choice(given, name, given[name], schema.ASSUMING)
        for name in given
    }


def _variant(base: Entry, key: str, raw: Located, prose: Prose) -> Entry:
    """Its cases go before the entry's. A function's for Ascend also go before the native ones."""
    raw.allow(_VARIANT_KEYS, f"`{key}`")
    below = base if base.is_class else base.variants.get(schema.NATIVE, base)
    cases = _cases(raw, base.signature, (*schema.ROOTS, *base.imports), prose, has_messages=True)
    differs = raw.read("differs", Located, {})
    variant = replace(
        below,
        cases=(*(replace(case, variant=key) for case in cases), *below.cases),
        support=raw.read("support", str, below.support),
        notes=below.notes if cases else prose.notes(raw) or below.notes,
        isinstance=raw.read("isinstance", str, below.isinstance),
        renames=dict(raw.reasons("renames")),
        support_if_used=(*raw.texts("support_if_used"), *below.support_if_used),
        mixed_if_used=tuple(raw.texts("mixed_if_used")),
        random=raw.read("random", bool, below.random),
        differs=below.differs | {edge: _difference(differs, edge, prose) for edge in differs},
        samples=(*(_sample(raw, item) for item in raw.read("samples", list, [])), *below.samples),
        variants={},
        base=base,
    )
    _check_entry(variant, raw)
    return variant


def _difference(records: Located, edge: str, prose: Prose) -> EdgeDifference:
    _choice(records, edge, edge, _DIFFERS_KEYS)
    if not isinstance(raw := records[edge], Located):
        return EdgeDifference(prose.text(records, edge))
    raw.allow(("why", "shows", "routes"), "a difference")
    if not (raw.read("why", str) and raw.texts("shows")):
        raw.fail("a difference needs `why` and `shows`")
    return EdgeDifference(
        prose.text(raw, "why"),
        tuple(_choice(raw, "shows", kind, schema.FAILURES) for kind in raw.texts("shows")),
        tuple(_choice(raw, "routes", way, schema.ROUTES) for way in raw.texts("routes"))
        or schema.ROUTES,
    )


def _implied_signature(kind: str) -> str:
    return {"attribute": "input", "value": "", "namespace": ""}.get(kind, "*args, **kwargs")


def _check_entry(entry: Entry, raw: Located) -> None:
    if entry.kind == "namespace":
        if not (entry.unsupported or entry.same_as or entry.as_installed or entry.if_converted):
            raw.fail(f"the namespace {entry.name} needs `unsupported`, `same_as` or `as_installed`")
        return
    if not (entry.cases or entry.support or entry.unsupported):
        raw.fail(f"{entry.name} needs one of `to`, `template`, `cases`, `support`, `unsupported`")
    if not entry.samples and (entry.cases or entry.support):
        raw.fail(f"{entry.name} has no sample")
    if entry.support:
        _check_names(raw, "support", f"{schema.SUPPORT}.{entry.support}")
        if not (entry.notes or entry.review):
            raw.fail("`support` needs a `note` that says why MindSpore's own will not do")
    elif needing := {"support_if_used", "unless", "lacks"} & raw.keys():
        has_general_case = any(case.calls_support and not case.when for case in entry.cases)
        if not (has_general_case and needing == {"unless"} and entry.unless == (schema.AUTOCAST,)):
            raw.fail(f"`{min(needing)}` needs `support`", min(needing))
    signatures = (entry.signature, *(case.signature for case in entry.cases))
    known = {schema.UNSIZED, *(name for each in signatures for name in each.parameters)}
    for key in ("sized_by", "dtype_from"):
        for name in getattr(entry, key):
            _choice(raw, key, name, known)
    if entry.isinstance:
        _check_names(raw, "isinstance", entry.isinstance)


def _cases(
    raw: Located, signature: Signature, roots: Roots, prose: Prose, has_messages: bool = False
) -> tuple[Case, ...]:
    if "cases" not in raw:
        is_case = _SPELLING_KEYS & raw.keys()
        return (_case(raw, signature, roots, prose, inline=not has_messages),) if is_case else ()
    if stray := _SPELLING_KEYS & raw.keys():
        raw.fail(f"{min(stray)!r} belongs inside one of the `cases`", min(stray))
    for item in raw.read("cases", list):
        if not isinstance(item, Located):
            raw.fail("each case must be a mapping", "cases")
        item.allow(_CASE_KEYS, "a case")
    return tuple(_case(item, signature, roots, prose, inline=False) for item in raw["cases"])


def _case(raw: Located, signature: Signature, roots: Roots, prose: Prose, inline: bool) -> Case:
    if "sig" in raw:
        signature = _signature(raw, "sig", raw.read("sig", str))
    when, rules = raw.read("when", Located, {}), raw.read("args", Located, {})
    case = Case(
        signature=signature,
        when={name: _condition(when, name, signature) for name in when},
        target=_target(raw, "to", roots),
        method_target=_target(raw, "method", roots),
        template=_template(raw, "template", signature),
        rules={name: _rule(rules.read(name, Located), signature, prose) for name in rules},
        returns=_returns(raw, "returns"),
        ragged=raw.read("ragged", bool, False),
        sized_by=raw.texts("sized_by"),
        # On an inline case, the messages are the entry's.
        notes=() if inline else prose.notes(raw),
        review=None if inline else prose.problem(raw, "review"),
        unsupported=None if inline else prose.problem(raw, "unsupported"),
        then=raw.read("then", str, ""),
        assumes=_assumes(raw),
    )
    if case.then:
        _expression(raw, "then", f"_{case.then}")
    if case.target and case.template:
        raw.fail("a case has `to` or `template`, not both", "template")
    if not (case.target or case.template or case.method_target or case.unsupported):
        raw.fail("a case needs `to`, `method`, `template` or `unsupported`")
    _check_rules(case, raw)
    return case


def _check_rules(case: Case, raw: Located) -> None:
    targets = [t.signature for t in (case.target, case.method_target) if t and t.signature]
    for name, rule in case.rules.items():
        if name in case.signature.parameters:
            continue
        if rule.value is None or not all(name in t.parameters or t.keywords for t in targets):
            raw["args"].fail(f"{name!r} is neither in `sig`, nor a `value` for the target", name)
    if not (case.target and case.target.signature):
        return
    target = case.target.signature
    # The receiver of a method target needs no matching name.
    for parameter in list(case.signature.parameters.values())[case.target.name[0] == "." :]:
        rule = case.rules.get(parameter.name, Rule())
        if rule.drop or rule.only is not None:
            continue
        other = target.parameters.get(rule.name or parameter.name)
        if other is None:
            if not (target.keywords or target.rest):
                raw.fail(f"the target has no parameter {rule.name or parameter.name!r}", "to")
        elif None not in (parameter.default, other.default) and not rule.why:
            if parameter.default != other.default:
                raw.fail(f"the defaults of {parameter.name!r} differ: give it a `why`", "to")


def _rule(raw: Located, signature: Signature, prose: Prose) -> Rule:
    raw.allow(_RULE_KEYS, "an argument rule")
    values = raw.read("values", Located)
    only = tuple(_expression(raw, "only", text) for text in raw.texts("only"))
    rule = Rule(
        name=raw.read("name", str),
        value=_template(raw, "value", signature),
        values=values
        and {_expression(raw, "values", k): _expression(raw, "values", values[k]) for k in values},
        only=only if "only" in raw else None,
        drop=raw.read("drop", bool, False),
        why=prose.text(raw, "why"),
    )
    if len(raw.keys() & {"value", "values", "only", "drop"}) > 1:
        raw.fail("a rule takes one of `value`, `values`, `only` and `drop`")
    if not rule.why and raw.keys() != {"name"}:
        raw.fail("this rule needs a `why`")
    return rule


def _condition(when: Located, name: str, signature: Signature) -> Condition:
    if name not in signature.parameters:
        when.fail(f"`when` names {name!r}, which is not in `sig`", name)
    if isinstance(when[name], list):
        return Condition(literals=tuple(_expression(when, name, t) for t in when.texts(name)))
    condition = None
    for group in when.read(name, str).split("&"):
        written = (kind.strip() for kind in group.strip().removesuffix("?").split("|"))
        current = (kind for kind in written if kind not in schema.RETIRED_CONDITIONS)
        kinds = tuple(_condition_name(when, name, kind) for kind in current)
        condition = Condition(kinds=kinds, also=condition, is_checked=group.strip().endswith("?"))
    assert condition
    return condition


def _condition_name(raw: Located, key: str, written: str) -> str:
    return _choice(raw, key, schema.RENAMED_CONDITIONS.get(written, written), CONDITIONS)


def _target(raw: Located, key: str, roots: Roots) -> Target | None:
    if (text := raw.read(key, str)) is None:
        return None
    if not (match := _TARGET.fullmatch(text.strip())):
        raw.fail(f"{key!r} must be a name, with or without parameters; or use `template`", key)
    name, parameters = match.groups()
    if name != "same" and name[0] != "." and name.split(".")[0] not in roots:
        raw.fail(
            f"a target starts with one of: {', '.join(roots)}; add others under `imports`", key
        )
    _check_names(raw, key, name)
    return Target(name, None if parameters is None else _signature(raw, key, parameters))


def _template(raw: Located, key: str, signature: Signature) -> str | None:
    if (text := raw.read(key, str)) is None:
        return None
    for name in PLACEHOLDER.findall(text):
        if name not in signature.parameters:
            raw.fail(f"${name} is not in `sig`", key)
    _expression(raw, key, PLACEHOLDER.sub(r"_\1", text))
    _check_names(raw, key, text)
    return str(text.strip())


def _sample(entry: Located, item: Any) -> Sample:
    if isinstance(item, str):
        return Sample(entry.lines.get("samples", entry.line), args=item)
    if not isinstance(item, Located):
        entry.fail("a sample is quoted argument text, or a mapping", "samples")
    item.allow(_SAMPLE_KEYS, "a sample")
    if len(item.keys() & {"args", "init", "code"}) != 1 or ("init" in item) != ("call" in item):
        item.fail("a sample has `args`, or `init` and `call`, or `code`")
    texts = {key: item.read(key, str) for key in ("args", "init", "call", "code", "expect")}
    try:
        tolerance = float(item["tol"]) if "tol" in item else None
    except (TypeError, ValueError):
        item.fail("'tol' must be a number", "tol")
    sample = Sample(
        line=item.line,
        random=item.read("random", bool, False),
        check=_choice(item, "check", item.read("check", str, "value"), ("value", "shape")),
        grad=item.read("grad", bool, True),
        tol=tolerance,
        why=item.read("why", str, ""),
        **texts,
    )
    if sample.is_waived and not sample.why:
        item.fail("a sample that checks less needs a `why`")
    return sample


def _returns(raw: Located, key: str) -> schema.Returns:
    def checked(value: Any) -> Any:
        if isinstance(value, list):
            return [checked(item) for item in value]
        if isinstance(value, dict):
            return {name: checked(item) for name, item in value.items()}
        return _choice(raw, key, value, schema.TYPES)

    return checked(raw[key]) if key in raw else None


def _signature(raw: Located, key: str, text: str) -> Signature:
    try:
        return parse_signature(text)
    except SyntaxError as error:
        raw.fail(f"{key!r} is not a Python parameter list: {error.msg}", key)


def _expression(raw: Located, key: str, text: Any) -> str:
    if not isinstance(text, str):
        raw.fail(f"quote {text!r} in {key!r}: it is Python text", key)
    try:
        return canonical(text)
    except SyntaxError as error:
        raw.fail(f"{text!r} is not a Python expression: {error.msg}", key)


def _check_names(raw: Located, key: str, text: str) -> None:
    for name in re.findall(rf"\b{schema.SUPPORT}\.(\w+)", text):
        if name not in support_index().module_of:
            raw.fail(f"{schema.SUPPORT} exports no {name!r}", key)


def _choice(raw: Located, key: str, value: Any, known: Any) -> str:
    if not isinstance(value, str) or value not in known:
        raw.fail(f"{value!r} is not one of: {', '.join(sorted(known))}", key)
    return value
