"""What `--style native` takes for granted where a fact is unknown, and how that is reported."""

from collections.abc import Iterable
from enum import Enum

from ..analysis import dtypes, values
from ..analysis.dtypes import Dtypes
from ..analysis.values import TensorFacts, Type
from ..findings import Code
from ..phrases import phrase
from .context import Context

USUAL = dtypes.FLOAT | dtypes.WEIGHTS | dtypes.INT | dtypes.BOOL
_RAISES = phrase("MindSpore raises an error otherwise")
_SETTLE = phrase("Check that, or annotate or test the value and convert again")


class Assumption(Enum):
    """A cause. Its findings have one text, whatever the API, so that reports group them."""

    KIND = (
        Code.ASSUMED_KIND,
        phrase(
            "the conversion assumes arguments of the usual kinds, such as int; {raises}",
            raises=_RAISES,
        ),
        "",
    )
    TENSOR = (
        Code.ASSUMED_KIND,
        phrase("the conversion assumes that the receiver is a tensor; {raises}", raises=_RAISES),
        "",
    )
    CALLS = (
        Code.ASSUMED_KIND,
        phrase("the conversion assumes that only the calls in sight use it, as they stand"),
        "",
    )
    RANK = (
        Code.ASSUMED_KIND,
        phrase(
            "the conversion assumes that the value has no more axes than its place; {raises}",
            raises=_RAISES,
        ),
        "",
    )
    DTYPE = (
        Code.ASSUMED_DTYPE,
        phrase(
            "the conversion assumes the usual dtypes: float32, int64 and bool; with another, "
            "MindSpore raises an error, or computes in another precision"
        ),
        "",
    )
    ELEMENTS = (
        Code.ASSUMED_ELEMENTS,
        phrase("the conversion assumes that the tensors have elements; {raises}", raises=_RAISES),
        "",
    )
    INPUT = (
        Code.ASSUMED_INPUT,
        phrase("the conversion assumes a batch of float32 with elements; {raises}", raises=_RAISES),
        "",
    )
    FLOAT32 = (
        Code.OTHER_DTYPE,
        phrase("the conversion assumes float32"),
        phrase(
            "With another dtype, MindSpore gives other values or another dtype. {settle}",
            settle=_SETTLE,
        ),
    )
    NOT_EMPTY = (
        Code.EMPTY,
        phrase("the conversion assumes that the tensor is not empty"),
        phrase(
            "On CPU, MindSpore leaves a sum over nothing unset. Where a selection or a slice "
            "can leave no elements, test the size first"
        ),
    )
    FINITE = (
        Code.INFINITE,
        phrase("the conversion assumes that no score is -inf"),
        phrase("MindSpore's loss is then NaN. Mask with a large negative number instead"),
    )

    def __init__(self, code: Code, message: str, advice: str) -> None:
        self.code, self.message, self.advice = code, message, advice

    @property
    def if_silent(self) -> "Assumption":
        """The same, for an API that does not raise when it is false."""
        return {"DTYPE": Assumption.FLOAT32, "ELEMENTS": Assumption.NOT_EMPTY}.get(self.name, self)


def report(context: Context, api: str, assumptions: Iterable[Assumption]) -> None:
    for assumption in dict.fromkeys(assumptions):
        context.remark(assumption.code, api, assumption.message, assumption.advice)


def may_have_dtype(facts: TensorFacts, allowed: Dtypes) -> bool:
    """Whether it has one of them, or the code shows nothing of its width."""
    return facts.dtypes <= allowed or facts.dtypes >= dtypes.FLOAT | dtypes.DOUBLE | dtypes.HALF


def has_usual_dtypes(found: Type) -> bool:
    """As far as the code shows."""
    return all(may_have_dtype(facts, USUAL) for facts in values.possible_tensors(found))
