"""See each random draw that PyTorch makes, and mark the tensors that are computed from it."""

import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.data import RandomSampler

from ..trace import ORDER
from .own_draws import CHOICE, DISTINCT

INITIAL = -1  # stands for the draws of initial weights, which are copied and not replayed
_KINDS = {
    "uniform": "uniform rand rand_like",
    "normal": "normal randn randn_like",
    "mask": "bernoulli native_dropout",
    "integers": "random randint randint_like",
    "permutation": "randperm",
    CHOICE: "multinomial",
    "exponential": "exponential",
    "poisson": "poisson",
    "binomial": "binomial",
    "standard_gamma": "standard_gamma",
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}
_EMPTY = frozenset({"empty", "empty_like", "empty_strided", "new_empty", "new_empty_strided"})
_OVERWRITING = frozenset({"fill", "zero", "copy"})
_MAX_MARKS = 64

AddDraw = Callable[[str, np.ndarray | None, int], int]


@dataclass
class Marks:
    """What is known about one block of memory."""

    draws: frozenset[int] = frozenset()  # went into it since it was last recorded
    since_state: frozenset[int] = frozenset()  # the same, since it was recorded as a weight
    written: int = -1
    key: str = ""  # of a weight's values, when they were last recorded

    def settle(self, as_weight: bool, partly: bool) -> frozenset[int]:
        """Once it is recorded, a port has the same values, and the draws are behind it."""
        draws = self.draws | self.since_state if as_weight else self.draws
        self.since_state = frozenset() if as_weight and not partly else self.since_state | draws
        self.draws = self.draws if partly else frozenset()
        return draws


def marks_of(tensor: Any) -> Marks:
    return vars(tensor.untyped_storage()).setdefault("tomind_marks", Marks())


def is_dense(tensor: Any) -> bool:
    is_plain = type(tensor) in (torch.Tensor, torch.nn.Parameter) or not torch.nn.parameter.is_lazy(
        tensor
    )
    is_strided = is_plain and tensor.layout == torch.strided and not tensor.is_nested
    return is_strided and not (tensor.is_meta or tensor.is_quantized or _is_wrapped(tensor))


def _is_wrapped(tensor: Any) -> bool:
    return bool(torch._C._functorch.is_functorch_wrapped_tensor(tensor))  # as inside vmap


def is_partial(tensor: Any) -> bool:
    return bool(tensor.numel() * tensor.element_size() < tensor.untyped_storage().nbytes())


def _tensors(values: Any) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list | tuple):
            yield from _tensors(value)
        elif isinstance(value, torch.Tensor) and is_dense(value):
            yield value


def _rng_state() -> list[bytes]:
    on_gpu = torch.cuda.get_rng_state_all() if torch.cuda.is_initialized() else []
    return [state.numpy().tobytes() for state in (torch.get_rng_state(), *on_gpu)]


def _as_inexact_tanh(result: Any) -> Any:
    """MindSpore's float32 tanh is up to 1e-4 off between 3 and 6, which is noise and no fault."""
    if result.dtype == torch.float32:
        is_inexact = (result.abs() > math.tanh(3)) & (result.abs() < math.tanh(6))
        result.mul_(torch.where(is_inexact, 1 - 1e-4 / 8, 1.0))  # 16 times the noise is allowed
    return result


class DrawWatcher(TorchDispatchMode):
    """Also fills uninitialised tensors with zeros, as converted code does."""

    def __init__(self, observer: Any, add_draw: AddDraw | None) -> None:
        super().__init__()
        self.observer, self.add_draw = observer, add_draw
        self._epoch: tuple[FrameType | None, int] = None, 0

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or PyTorch imports its compiler, which takes seconds

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, observer = kwargs or {}, self.observer
        if observer.busy:
            return func(*args, **kwargs)
        name = func.overloadpacket.__name__.strip("_")
        is_random = torch.Tag.nondeterministic_seeded in func.tags and self.add_draw is not None
        state = None
        if is_random and name not in _KIND_OF:
            with self:  # in inference mode, dropout arrives whole
                if (result := func.decompose(*args, **kwargs)) is not NotImplemented:
                    return result
            state = None if kwargs.get("generator") else _rng_state()
        result = func(*args, **kwargs)
        outputs = list(_tensors([result]))
        if name in _EMPTY and outputs:
            result.zero_()
        if self.add_draw is None:
            return _as_inexact_tanh(result) if name == "tanh" else result
        observer.ran_backward |= observer.framework.in_backward()
        sources = list(_tensors([*args, *kwargs.values()]))
        if func._schema.is_mutable and not outputs:  # the `_foreach` updates return nothing
            outputs = list(_tensors(args[:1]))
        overwrites = func._schema.is_mutable and (name in _OVERWRITING or name in _KIND_OF)
        overwrites = overwrites and bool(outputs) and not is_partial(outputs[0])
        draws = frozenset().union(*(marks_of(source).draws for source in sources[overwrites:]))
        if outputs and (name in _EMPTY or is_random and (state is None or state != _rng_state())):
            with observer.working():
                draws |= self._record(name, func, args, kwargs, outputs)
        if name in ("topk", "sort") and len(outputs) == 2:
            with observer.working():
                draws |= self._open_order(func, args, kwargs, outputs)
        if len(draws) > _MAX_MARKS:
            draws = frozenset(sorted(draws)[:: len(draws) // _MAX_MARKS + 1])
        for marks in map(marks_of, outputs) if draws or overwrites else ():
            marks.draws = draws if overwrites else marks.draws | draws
        return result

    def _open_order(self, func: Any, args: Any, kwargs: Any, outputs: list[Any]) -> set[int]:
        """With ties, only the values are certain. Unsorted, neither result has an order."""
        assert self.add_draw is not None
        given = dict(zip((each.name for each in func._schema.arguments), args)) | kwargs
        values, indices = map(self.observer.framework.read, outputs)
        if given.get("stable") or not values.ndim or not values.size:
            return set()
        axis, is_descending = (
            given.get("dim", -1),
            given.get("largest", "k" in given) or given.get("descending"),
        )
        ranked = np.moveaxis(np.sort(self.observer.framework.read(args[0]), axis), axis, -1)
        rivals = ranked[..., :: -1 if is_descending else 1][..., : values.shape[axis] + 1]
        has_ties = bool((rivals[..., 1:] == rivals[..., :-1]).any())
        if not has_ties and given.get("sorted", True):
            return set()
        certain = [values] if has_ties else [values, indices]
        return {self.add_draw(ORDER, each, each.size) for each in certain}

    def _record(self, name: str, func: Any, args: Any, kwargs: Any, outputs: list[Any]) -> set[int]:
        assert self.add_draw is not None
        frames = self._library_frames()
        result = outputs[-1] if name == "native_dropout" else outputs[0]
        if name in _EMPTY:
            if not frames:
                self.add_draw("empty", np.zeros(0), result.numel())
            return set()
        if self._is_surplus(name, frames):
            return set()
        if any(frame.f_globals["__name__"] == "torch.nn.init" for frame in frames):
            return {INITIAL}
        if name not in _KIND_OF or result.is_complex():
            return {self.add_draw(name, None, result.numel())}
        given = dict(zip((each.name for each in func._schema.arguments), args)) | kwargs
        is_distinct = given.get("num_samples", 1) > 1 and not given.get("replacement")
        kind = DISTINCT if is_distinct else _KIND_OF[name]
        values = self._standard(kind, self.observer.framework.read(result), given)
        return {self.add_draw(kind, values, values.size)}

    def _standard(self, kind: str, values: np.ndarray, given: dict[str, Any]) -> np.ndarray:
        def parameter(name: str, default: float) -> Any:
            return self.observer.framework.array(given.get(name, default)).astype(np.float64)

        if kind == "uniform":
            offset, scale = parameter("from", 0), parameter("to", 1) - parameter("from", 0)
        elif kind == "normal":
            offset, scale = parameter("mean", 0), parameter("std", 1)
        elif kind == "exponential":
            offset, scale = 0, 1 / parameter("lambd", 1)
        else:
            return values.astype(bool) if kind == "mask" else values
        if np.all(offset == 0) and np.all(scale == 1):
            return values
        return np.asarray((values - offset) / np.where(scale == 0, 1, scale))

    def _library_frames(self) -> list[FrameType]:
        """PyTorch's own, between the operation and the user's line."""
        frames, frame = [], sys._getframe().f_back
        while frame and not self.observer.program.site_at(frame.f_code.co_filename, frame.f_lineno):
            frames += [frame] if frame.f_globals.get("__name__", "").startswith("torch.") else []
            frame = frame.f_back
        return frames

    def _is_surplus(self, name: str, frames: list[FrameType]) -> bool:
        """A loader draws seeds, and one more order than it uses; no port makes those draws."""
        if not frames or not frames[0].f_globals["__name__"].startswith("torch.utils.data"):
            return False
        sampler = frames[0].f_locals.get("self")
        if name != "randperm" or not isinstance(sampler, RandomSampler):
            return name == "random"
        drawn = self._epoch[1] if self._epoch[0] is frames[0] else 0
        self._epoch = frames[0], drawn + len(sampler.data_source)
        return bool(drawn >= sampler.num_samples)
