"""Many parameters as one flat vector, and back."""

from collections.abc import Iterable

from mindspore import Tensor, mint

from ..base.dtypes import promoted
from ..base.modes import no_grad
from ..base.writes import assign

__all__ = ["parameters_to_vector", "vector_to_parameters"]


def parameters_to_vector(parameters: Iterable[Tensor]) -> Tensor:
    return mint.cat(promoted(*(parameter.reshape(-1) for parameter in parameters)))


@no_grad
def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor]) -> None:
    if not isinstance(vec, Tensor):
        raise TypeError(f"expected a Tensor, but got: {type(vec).__name__}")
    start = 0
    for parameter in parameters:
        assign(parameter, vec[start : start + parameter.size].reshape(parameter.shape))
        start += parameter.size
