"""Calls that only a tensor takes, though other types have a method of that name."""

import libcst as cst

from . import tree

_TENSOR_KEYWORDS = ("dim", "keepdim", "unbiased", "descending", "start_dim")


def is_tensor_call(call: cst.Call) -> bool:
    """Whether the arguments rule out the array's or builtin's method of the same name."""
    name, given = tree.word_of(call), tree.positional_arguments(call)
    if any(
        argument.keyword and argument.keyword.value in _TENSOR_KEYWORDS for argument in call.args
    ):
        return True
    if name == "view":
        return len(given) > 1 or any((tree.literal(a) or "").lstrip("-").isdigit() for a in given)
    return name == "repeat" and len(given) > 2
