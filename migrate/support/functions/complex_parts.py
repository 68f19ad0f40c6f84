"""Writes to the real or imaginary part of a tensor. What is no tensor passes through."""

from typing import Any

from mindspore import Tensor

from ..base.indexing import at
from ..base.writes import assign, clone
from .complex_numbers import complex, imag, real

__all__ = ["items_of_part", "parts_of"]

_READERS = {"real": real, "imag": imag}


class _Part:
    def __init__(self, tensor: Tensor, name: str) -> None:
        self.tensor, self.name = tensor, name

    def __getitem__(self, index: Any) -> Tensor:
        return clone(at(_READERS[self.name](self.tensor))[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        before = self.tensor.reshape(self.tensor.shape)  # the tape's stand-in, as in `update`
        part = clone(_READERS[self.name](before))
        at(part)[index] = value
        if before.is_complex():
            part = (
                complex(part, imag(before)) if self.name == "real" else complex(real(before), part)
            )
        assign(self.tensor, part)


class _Parts:
    def __init__(self, tensor: Tensor) -> None:
        vars(self)["tensor"] = tensor

    def __getattr__(self, name: str) -> Tensor:
        return _Part(self.tensor, name)[...]

    def __setattr__(self, name: str, value: Any) -> None:
        _Part(self.tensor, name)[...] = value


def parts_of(owner: Any) -> Any:
    """For `parts_of(z).real = x`."""
    return _Parts(owner) if isinstance(owner, Tensor) else owner


def items_of_part(owner: Any, name: str) -> Any:
    """For `items_of_part(z, "real")[index] = x`."""
    return _Part(owner, name) if isinstance(owner, Tensor) else getattr(owner, name)
