"""What turns the result of `mindspore.value_and_grad` into the effect of `backward()`."""

from collections.abc import Sequence

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.gradients import AFTER_PASS, add_gradients, leaves_of
from ..base.modes import TapeWish, no_grad

__all__ = ["Gradients"]


class Gradients:
    """Collects one backward pass into the `grad` attributes of the weights of some cells."""

    def __init__(self, *cells: nn.Cell) -> None:
        unique = {id(weight): weight for cell in cells for weight in cell.trainable_params()}
        self.weights: list[ms.Parameter] = list(unique.values())
        self._used: set[int] | None = None

    def watch(self, loss: Tensor) -> Tensor:
        """Return the loss, noting the weights behind it: the others get zeros, and want None."""
        if loss.size != 1:
            raise RuntimeError("grad can be implicitly created only for scalar outputs")
        if not private.needs_grad(loss):
            raise RuntimeError("the loss does not require grad and has no history")
        self._used = set(map(id, reached := leaves_of(private.reached_leaves([loss]))))
        listed = set(map(id, self.weights))
        if others := [leaf for leaf in reached if id(leaf) not in listed]:
            seed = ops.ones(loss.shape, loss.dtype)
            found = private.run_backward([loss], [seed], others, True, False)
            with no_grad():
                add_gradients(others, found)
        return loss

    def accumulate(self, gradients: Sequence[Tensor]) -> None:
        used = self._used
        pairs = [(w, g) for w, g in zip(self.weights, gradients) if used is None or id(w) in used]
        add_gradients((weight for weight, _ in pairs), (gradient for _, gradient in pairs))
        for finish in list(AFTER_PASS):
            finish(used or set(map(id, self.weights)))
        TapeWish.resume()
