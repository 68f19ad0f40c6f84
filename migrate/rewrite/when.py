"""Whether the `when` of a case holds for a call: surely, or on some assumptions."""

import functools
import importlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType

import libcst as cst

from ..analysis import tree, values
from ..analysis.tree import Expression
from ..analysis.values import Atom, Hazard, TensorFacts, Type
from ..maps.entries import VALUE_KINDS, Case, Condition, Entry
from ..maps.signature import Parameter, Passing
from . import syntax
from .arguments import Argument, Bound
from .assumptions import Assumption
from .context import Context

_ATOMS_OF_KIND = {
    "number": {"int", "float"},
    "tuple": {"tuple", "record"},
    "sequence": values.SEQUENCES,
}


@dataclass
class Subject:
    """The argument that a condition is about."""

    context: Context
    call: Expression | None  # an attribute, for a property; None where the API is used as a value
    bound: Bound
    parameter: Parameter
    argument: Argument | None  # None if it is absent

    @cached_property
    def node(self) -> Expression | None:
        """As it is written, or else its default. None if the converter made it up."""
        if self.argument:
            return self.argument.original
        return syntax.parse_expression(self.parameter.default or "...")

    @cached_property
    def written(self) -> str | None:
        return tree.literal(self.node)

    @cached_property
    def type(self) -> Type:
        if self.node is None:
            return values.UNKNOWN
        if self.argument is None:
            return _type_of_default(self.context, self.node)
        found = self.context.type_of(self.node)
        return values.item_of(found) if self.argument.star else found

    def is_always(self, test: Callable[[Atom], object]) -> bool:
        return bool(self.type) and all(map(test, self.type))

    def each_tensor(self, test: Callable[[TensorFacts], object]) -> bool:
        """Of the argument, or of its items. Nothing is known of one that cannot be seen."""
        return all(map(test, values.possible_tensors(self.type)))


def needed_assumptions(
    context: Context,
    call: Expression | None,
    case: Case,
    bound: Bound,
    assuming: Entry | None = None,
) -> list[Assumption] | None:
    """None if the case does not apply. Nothing is assumed unless its entry is given."""
    needed = []
    for name, whole in case.when.items():
        parameter = case.signature.parameters[name]
        is_rest = parameter.passing is Passing.REST
        if is_rest and not bound.rest and "absent" not in whole.kinds:
            return None
        for argument in bound.rest if is_rest else [bound.named.get(name)]:
            subject = Subject(context, call, bound, parameter, argument)
            for condition in whole.parts:
                if _is_met(condition, subject):
                    continue
                if not (assuming and (assumption := _assumed(assuming, case, condition, subject))):
                    return None
                needed.append(assumption)
    return needed


def _is_met(condition: Condition, subject: Subject) -> bool:
    if condition.literals:
        name = subject.argument and subject.context.external(subject.node)
        return (subject.written or name) in condition.literals
    # Each thing that the value may be must be of one of the kinds, and not all of the same.
    tests = [test for kind in condition.kinds if (test := _test_of_atoms(kind))]
    if tests and subject.is_always(lambda atom: any(test(atom) for test in tests)):
        return True
    others = (condition_named(kind) for kind in condition.kinds if not _test_of_atoms(kind))
    return any(module.holds(subject) for module in others)


def _assumed(entry: Entry, case: Case, condition: Condition, subject: Subject) -> Assumption | None:
    tests = [test for kind in condition.kinds if (test := _test_of_atoms(kind))]
    if tests and (condition.is_checked or entry.kind == "layer"):
        seen = (atom for atom in subject.type if not _is_unseen(atom))
        if all(any(test(atom) for test in tests) for atom in seen):
            return Assumption.KIND
    for kind in condition.kinds:
        module = None if _test_of_atoms(kind) else condition_named(kind)
        cause: Assumption | None = getattr(module, "ASSUMED", None)
        how = (entry.assumes | case.assumes).get(kind)
        if module and cause and how != "never" and module.is_plausible(subject):
            if how != "review":
                return cause
            # Where it would not raise, a slice that may be empty is warning enough.
            if subject.each_tensor(lambda facts: facts.hazard is not Hazard.SLICED):
                return cause.if_silent
    return None


def _is_unseen(atom: Atom) -> bool:
    return atom.kind in ("unknown", "foreign") or (atom.kind == "tensor" and atom.detail.guessed)


@functools.cache
def condition_named(name: str) -> ModuleType:
    return importlib.import_module(f"{__package__}.conditions.{name}")


@functools.cache
def _test_of_atoms(kind: str) -> Callable[[Atom], bool] | None:
    if kind in VALUE_KINDS:
        return functools.partial(is_of_kind, kind)
    return getattr(condition_named(kind), "accepts", None)


def is_of_kind(kind: str, atom: Atom) -> bool:
    if atom in values.INTEGRAL:
        return kind in ("int", "number")
    return atom.kind in _ATOMS_OF_KIND.get(kind, (kind,))


def _type_of_default(context: Context, node: Expression) -> Type:
    """A default is no node of the file."""
    if type(node) is cst.Name:
        return values.NONE if node.value == "None" else values.BOOL
    if tree.is_any(node, tree.DISPLAYS):
        return values.of("tuple" if type(node) is cst.Tuple else "list", values.UNKNOWN)
    number = node.expression if type(node) is cst.UnaryOperation else node
    is_plain = type(number) in (cst.Integer, cst.Float, cst.SimpleString)
    return context.type_of(number) if is_plain else values.UNKNOWN
