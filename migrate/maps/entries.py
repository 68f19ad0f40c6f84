"""What a table entry holds. docs/tables.md describes each field."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..findings import Problem
from ..phrases import joined
from .signature import Signature

TENSOR, MODULE = "torch.Tensor", "torch.nn.Module"
SUPPORT = "ms_support"
ROOTS = ("ms", "ops", "nn", "mint", SUPPORT, "math", "np", "init")
KINDS = ("function", "layer", "class", "value", "attribute", "namespace", "bridge")
FORMS = ("function", "method", "inplace", "inplace_function", "out")
EDGES = tuple(
    """
    nan kink int bool half bfloat16 double mixed double_scalar empty scalar strided unbatched
    negative_dim tuple_dim autocast
    """.split()
)
FAILURES = ("raises", "shape", "dtype", "values", "gradient", "rounding", "claim")
ROUTES = ("native", "exact", "support")  # `exact`: MindSpore's own spelling in that style
SIGNATURE = "signature"  # in `differs`, beside the edges
# A condition names one of these kinds of value, or a file of rewrite/conditions.
VALUE_KINDS = frozenset(
    "int float number bool str none tensor tuple list sequence record dtype".split()
)
# Released tables may name these. They never hold.
RETIRED_CONDITIONS = ("returned", "cancelled")
# Earlier names, which tables may still use.
RENAMED_CONDITIONS = {
    "any_filled": "any_nonempty",
    "certain": "sure_tensor",
    "chain": "own_sequential",
    "complete": "without_none",
    "constant": "without_gradient",
    "early": "at_start",
    "filled": "nonempty",
    "fraction": "not_one",
    "handed_over": "saved_or_loaded",
    "idle": "current_device",
    "inert": "removable",
    "margins": "padding_pairs",
    "opposite": "negated_argument",
    "optimized": "optimized_module",
    "passing": "not_kept_on_host",
    "place": "removable_device",
    "renamed": "renamed_weights",
    "single": "float32",
    "small": "small_integer",
    "state": "state_dict",
    "stepped": "native_steps",
    "unchained": "own_module",
    "unhalved": "not_half",
    "unselected": "not_seen_empty",
    "unsliced": "not_seen_empty_or_sliced",
    "unwatched": "without_apply",
    "usual": "usual_dtype",
    "whole": "positive_size",
}
AUTOCAST = "autocast"
SWITCHES = ("default_dtype", "tape", "second_order", "hooks", "initialisers", AUTOCAST)
# The keys under which an entry says what `--style native` writes, and what it writes for Ascend.
NATIVE, ASCEND = VARIANTS = ("native", "ascend")
# What a package that is converted too has under a name, where it is not what the entries say.
FROM_SOURCE, EMPTY = IF_CONVERTED = ("source", "empty")
ASSUMING = ("note", "review", "never")
UNSIZED = "any"  # in `sized_by`: no argument shows that the result has elements
TYPES = frozenset(
    """
    tensor any_tensor bool_tensor byte_tensor narrow_tensor int_tensor index_tensor number_tensor
    half_tensor single_tensor double_tensor float_tensor real_tensor complex_tensor features
    numeric_tensor verdict_tensor real_float_tensor any_tensors index_tensors
    parameter view same tensors views int float number bool str shape list array none dtype device
    module modules parameters named_modules named_parameters state object any
    """.split()
)
PLACEHOLDER = re.compile(r"\$(\w+)")

# A type's name, a list of them for a tuple, or a mapping for a named tuple.
Returns = Any


@dataclass(frozen=True)
class Rule:
    """What happens to one argument."""

    name: str | None = None
    value: str | None = None
    values: dict[str, str] | None = None
    only: tuple[str, ...] | None = None
    drop: bool = False
    why: str = ""


@dataclass(frozen=True)
class Note:
    """A difference, and the calls that it is about."""

    mindspore: str
    pytorch: str = ""
    given: tuple[str, ...] = ()  # one of these arguments is, with another value than its default
    omitted: str = ""  # this one is not
    is_routine: bool = False

    @property
    def text(self) -> str:
        return joined("{first}, while {second}", (self.pytorch, self.mindspore))


@dataclass(frozen=True)
class Condition:
    kinds: tuple[str, ...] = ()
    literals: tuple[str, ...] = ()
    also: "Condition | None" = None  # after an `&`
    is_checked: bool = False  # by a `?`: the target raises for another kind

    @cached_property
    def parts(self) -> list["Condition"]:
        return [self, *(self.also.parts if self.also else ())]

    @cached_property
    def groups(self) -> list[tuple[str, ...]]:
        """The kinds between each `&`."""
        return [part.kinds for part in self.parts]


@dataclass(frozen=True)
class Target:
    """A dotted name, `.method`, or `same`. With no signature, it has the original's."""

    name: str
    signature: Signature | None = None

    def __str__(self) -> str:
        return f"{self.name}({self.signature.text})" if self.signature else self.name


@dataclass(frozen=True, eq=False)
class Case:
    signature: Signature
    when: dict[str, Condition]
    target: Target | None
    method_target: Target | None
    template: str | None
    rules: dict[str, Rule]
    returns: Returns = None
    ragged: bool = False
    sized_by: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    review: Problem | None = None
    unsupported: Problem | None = None
    then: str = ""  # a call that is chained to the result
    assumes: dict[str, str] = field(default_factory=dict)
    variant: str = ""  # the key of its entry under which it stands

    @cached_property
    def calls_support(self) -> bool:
        return (self.template or str(self.target)).startswith(f"{SUPPORT}.")

    @property
    def is_rename(self) -> bool:
        """Whether the target serves whatever the arguments are."""
        target = self.target
        return bool(target and not (target.signature or self.when or self.rules))


@dataclass(frozen=True)
class Sample:
    line: int
    args: str | None = None
    init: str | None = None
    call: str | None = None
    code: str | None = None
    expect: str | None = None
    random: bool = False
    check: str = "value"
    grad: bool = True
    tol: float | None = None
    why: str = ""

    @property
    def is_waived(self) -> bool:
        return self.check != "value" or not self.grad or self.tol is not None

    def __str__(self) -> str:
        if self.init is not None:
            return f"({self.init})({self.call})"
        return (self.code if self.args is None else self.args) or "no arguments"


@dataclass(frozen=True)
class EdgeDifference:
    """A record in `differs`, and the failures that it excuses."""

    why: str
    shows: tuple[str, ...] = FAILURES
    routes: tuple[str, ...] = ROUTES


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    file: str
    line: int
    kind: str
    signature: Signature
    forms: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    support: str | None = None
    notes: tuple[Note, ...] = ()
    review: Problem | None = None
    unsupported: Problem | None = None
    counterpart: str = ""
    look_alikes: dict[str, str] = field(default_factory=dict)
    returns: Returns = "tensor"
    members: dict[str, Returns] = field(default_factory=dict)
    ragged: bool = False
    sized_by: tuple[str, ...] = ()
    dtype_from: tuple[str, ...] = ()
    one_dtype: bool = False
    bounded: bool = False
    one_at_zero: bool = False
    shares: bool = False
    looks_up: bool = False
    isinstance: str | None = None
    lacks: tuple[str, ...] = ()
    sets: str | None = None
    unless: tuple[str, ...] = ()
    support_if_used: tuple[str, ...] = ()
    same_as: str | None = None
    as_installed: bool = False  # of a namespace: `--with auto` leaves it alone
    if_converted: str | None = None
    random: bool = False
    differs: dict[str, EdgeDifference] = field(default_factory=dict)
    samples: tuple[Sample, ...] = ()
    imports: dict[str, str] = field(default_factory=dict)  # its table's further roots of targets
    assumes: dict[str, str] = field(default_factory=dict)  # by condition: one of ASSUMING
    renames: dict[str, str] = field(default_factory=dict)  # a variant's names for a layer's members
    mixed_if_used: tuple[str, ...] = ()  # APIs that build the default style's layer inside
    variants: dict[str, "Entry"] = field(default_factory=dict)
    base: "Entry | None" = None  # of a variant

    @property
    def is_class(self) -> bool:
        return self.kind in ("layer", "class")


@dataclass(frozen=True)
class Api:
    """One spelling of an entry: an alias, its method, or its in-place form."""

    name: str
    entry: Entry
    in_place: bool = False  # derived from an entry that returns a new tensor

    @cached_property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @cached_property
    def is_member(self) -> bool:
        return self.name.rpartition(".")[0] in (TENSOR, MODULE)

    @cached_property
    def mutates(self) -> bool:
        """PyTorch's convention: one trailing underscore."""
        return self.name.endswith("_") and not self.name.endswith("__")
