"""Compare the gradients from the tape with finite differences.

A complex number counts as its two real parts, so one real Jacobian serves every dtype.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import cast, category
from ..base.gradients import requires_grad, requires_grad_
from ..base.modes import no_grad
from ..base.writes import assign
from .derivatives import pushed_forward, recording
from .tape import autograd_grad

__all__ = ["GradcheckError", "gradcheck", "gradgradcheck"]


class GradcheckError(RuntimeError):
    """The two ways to a derivative disagree."""


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def _is_continuous(value: Any) -> bool:
    return isinstance(value, Tensor) and category(value.dtype) >= 2


def _reals(tensor: Tensor) -> np.ndarray:
    """The numbers in a tensor, as a new flat array."""
    if not tensor.size:
        return np.zeros(0)
    with no_grad():
        array = (tensor.float() if tensor.dtype == ms.bfloat16 else tensor).asnumpy()
    return array.astype(np.complex128 if tensor.is_complex() else np.float64).ravel().view("f8")


def _like(tensor: Tensor, reals: np.ndarray) -> Tensor:
    values = reals.view(np.complex128) if tensor.is_complex() else reals
    return cast(values.reshape(tensor.shape), tensor.dtype)


def _width(tensor: Tensor) -> int:
    return int(tensor.size) * (1 + tensor.is_complex())


def _axes(tensor: Tensor) -> Iterator[np.ndarray]:
    return (1.0 * (np.arange(_width(tensor)) == axis) for axis in range(_width(tensor)))


@dataclass
class _Check:
    func: Callable[..., Any]
    arguments: tuple[Any, ...]
    eps: float
    atol: float
    rtol: float
    nondet_tol: float
    is_backward: bool
    is_forward: bool

    def __post_init__(self) -> None:
        self.inputs = [x for x in self.arguments if _is_continuous(x) and requires_grad(x)]
        if not self.inputs:
            raise ValueError("gradcheck expects at least one input tensor to require gradient")
        if any(x.dtype not in (ms.float64, ms.complex128) for x in self.inputs):
            warnings.warn("gradcheck is likely to fail below double precision", stacklevel=4)
        self.outputs = self.evaluate()

    def evaluate(self) -> list[Tensor]:
        return [y for y in _as_tuple(self.func(*self.arguments)) if _is_continuous(y)]

    def differences(self, input: Tensor, direction: np.ndarray) -> list[np.ndarray]:
        """The slope of each output. The input itself moves, since `func` may hold it too."""
        start, ends = _reals(input), []
        try:
            for step in (self.eps, -self.eps):
                _move(input, start + step * direction)
                ends.append([_reals(output) for output in self.evaluate()])
        finally:
            _move(input, start)
        return [(above - below) / (2 * self.eps) for above, below in zip(*ends)]

    def pulled(self, output: Tensor, seed: np.ndarray) -> list[np.ndarray]:
        """The gradient of each input."""
        found: Sequence[Tensor | None] = [None] * len(self.inputs)
        if requires_grad(output) and output.size:
            found = autograd_grad(output, self.inputs, _like(output, seed), True, allow_unused=True)
        if any(g is not None and g.shape != x.shape for g, x in zip(found, self.inputs)):
            raise GradcheckError("a gradient does not have the shape of its input")
        return [np.zeros(_width(x)) if g is None else _reals(g) for g, x in zip(found, self.inputs)]

    def pushed(self, input: Tensor, direction: np.ndarray) -> list[np.ndarray]:
        tangent = [_like(input, direction)]
        return list(map(_reals, pushed_forward(self.outputs, [input], tangent, False, False)))

    def compare(self, directions: Callable[[Tensor], Any], slack: bool) -> None:
        """Both Jacobians, each between these directions of the outputs and of the inputs."""
        across = [list(directions(output)) for output in self.outputs]
        pulled = [self._pulled_twice(*pair) for pair in zip(self.outputs, across)]
        for j, input in enumerate(self.inputs):
            for along in directions(input):
                slopes = self.differences(input, along)
                pushed = self.pushed(input, along) if self.is_forward else []
                for i, seeds in enumerate(across):
                    if not seeds:
                        continue
                    # An error of atol in each element adds up along a direction.
                    scale = along.sum() * seeds[0].sum() if slack else 1
                    seen = (lambda v: v @ seeds[0]) if slack else (lambda v: v)  # noqa: B023
                    found = [pulled[i][j] @ along] if self.is_backward else []
                    found += [seen(pushed[i])] if self.is_forward else []
                    for analytical in found:
                        self._agree(analytical, seen(slopes[i]), self.atol * scale, i, j)

    def _pulled_twice(self, output: Tensor, seeds: list[np.ndarray]) -> list[np.ndarray]:
        """For each input, a row for each seed."""
        if not self.is_backward:
            return []
        first, second = (
            [np.stack(rows) for rows in zip(*(self.pulled(output, seed) for seed in seeds))]
            for _ in range(2)
        )
        if any((np.abs(a - b) > self.nondet_tol).any() for a, b in zip(first, second)):
            raise GradcheckError("Backward is not reentrant: a second pass gave other gradients")
        return first

    def _agree(self, analytical: Any, numerical: Any, atol: float, output: int, input: int) -> None:
        if not np.allclose(analytical, numerical, self.rtol, atol):
            raise GradcheckError(
                f"Jacobian mismatch for output {output} with respect to input {input},\n"
                f"numerical:{numerical}\nanalytical:{analytical}"
            )

    def check_linearity(self) -> None:
        for output in self.outputs:
            if any(found.any() for found in self.pulled(output, np.zeros(_width(output)))):
                raise GradcheckError("backward not multiplied by grad_output")


def _move(input: Tensor, reals: np.ndarray) -> None:
    with no_grad():
        assign(input, _like(input, reals))


def gradcheck(
    func: Callable[..., Any],
    inputs: Any,
    *,
    eps: float = 1e-6,
    atol: float = 1e-5,
    rtol: float = 1e-3,
    raise_exception: bool = True,
    nondet_tol: float = 0.0,
    check_undefined_grad: bool = True,
    check_grad_dtypes: bool = False,
    check_batched_grad: bool = False,
    check_batched_forward_grad: bool = False,
    check_forward_ad: bool = False,
    check_backward_ad: bool = True,
    fast_mode: bool = False,
    masked: bool | None = None,
) -> bool:
    """`fast_mode` compares along one random direction for each input and output."""
    if not (check_forward_ad or check_backward_ad):
        raise AssertionError("Expected at least one of check_forward_ad or check_backward_ad")
    generator = np.random.default_rng(0)

    def one_at_random(tensor: Tensor) -> list[np.ndarray]:
        direction = generator.random(_width(tensor))
        return [direction / np.linalg.norm(direction)] if tensor.size else []

    with recording(second_order=check_forward_ad):
        check = _Check(
            func,
            _as_tuple(inputs),
            eps,
            atol,
            rtol,
            nondet_tol,
            check_backward_ad,
            check_forward_ad,
        )
        try:
            check.compare(one_at_random if fast_mode else _axes, slack=fast_mode)
            if check_backward_ad:
                check.check_linearity()
        except GradcheckError:
            if raise_exception:
                raise
            return False
    return True


def gradgradcheck(
    func: Callable[..., Any],
    inputs: Any,
    grad_outputs: Any = None,
    *,
    gen_non_contig_grad_outputs: bool = False,
    check_fwd_over_rev: bool = False,
    check_rev_over_rev: bool = True,
    **options: Any,
) -> bool:
    """`gradcheck` of the function that gives the gradients."""
    arguments = _as_tuple(inputs)

    def differentiable(values: Any) -> list[Tensor]:
        return [x for x in _as_tuple(values) if _is_continuous(x) and requires_grad(x)]

    def gradients(*values: Any) -> list[Tensor]:
        own, seeds = values[: len(arguments)], values[len(arguments) :]
        outputs, sources = differentiable(func(*own)), differentiable(own)
        found = autograd_grad(outputs, sources, seeds, create_graph=True, allow_unused=True)
        return [gradient for gradient in found if gradient is not None]

    with recording():
        if grad_outputs is None:
            generator = np.random.default_rng(0)
            drawn = (
                _like(y, generator.uniform(-1, 1, _width(y)))
                for y in differentiable(func(*arguments))
            )
            grad_outputs = [requires_grad_(ops.stop_gradient(seed)) for seed in drawn]
        options |= {"check_forward_ad": check_fwd_over_rev, "check_backward_ad": check_rev_over_rev}
        return gradcheck(gradients, arguments + _as_tuple(grad_outputs), **options)
