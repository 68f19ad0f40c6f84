"""Run a trial in PyTorch, or its conversion in MindSpore."""

import functools
import importlib
import sys
import types
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from numbers import Number
from typing import Any

import mindspore as ms
import numpy as np
import torch

from ..maps.entries import SUPPORT
from ..maps.support_index import support_index
from ..project.support import name_table
from .compare import GRADIENTS, TRACKED, Array, leaves
from .inputs import Input
from .trials import DECLARING, HIDE, Trial


class Side(ABC):
    tensor_type: Any
    dtype_type: type

    def __init__(self, source: str | bytes, trial: Trial) -> None:
        self.trial, self.names = (
            trial,
            {"__name__": "sample", HIDE: lambda value: value, DECLARING: False},
        )
        self.reset()
        exec(_compiled(source), self.names)
        self.layer: Any = None

    @abstractmethod
    def reset(self) -> None: ...

    @abstractmethod
    def tensor(self, array: np.ndarray) -> Any: ...

    @abstractmethod
    def read(self, tensor: Any) -> np.ndarray: ...

    @abstractmethod
    def set_training(self, training: bool) -> None: ...

    @abstractmethod
    def is_tracked(self, tensor: Any) -> bool: ...

    @abstractmethod
    def gradients(self, loss: Callable[[list[Any]], Any], inputs: list[Any]) -> dict[str, Any]: ...

    def inputs(self) -> list[Any]:
        return [self._input(given) for given in self.trial.inputs]

    def _input(self, given: Input) -> Any:
        if not given.strided:
            tensor = self.tensor(given.array.copy())
            return tensor.bfloat16() if given.bfloat16 else tensor
        return self.tensor(given.array.T.copy()).permute(*range(given.array.ndim)[::-1])

    def call(self, function: str, inputs: list[Any]) -> Any:
        self.names.update({f"a{i}": given for i, given in enumerate(inputs)})
        defined: Any = self.names[function]
        return defined()

    def build(self) -> dict[str, Array]:
        self.layer = self.names["layer"] = self.call("build", self.inputs())
        return self.plain(self.state())

    def state(self) -> dict[str, Any]:
        return dict(self.layer.state_dict())

    def load_state(self, state: dict[str, Any]) -> None:
        self.layer.load_state_dict(state)

    def load(self, state: dict[str, Array]) -> None:
        given = {key: Input(a.data, bfloat16=a.dtype == "bfloat16") for key, a in state.items()}
        self.load_state({key: self._input(value) for key, value in given.items()})

    def run(self, inputs: list[Any]) -> dict[str, Any]:
        return {"result": self.call("run", inputs), "argument": inputs}

    def observe(self, training: bool, recording: bool) -> dict[str, Any]:
        if self.layer is not None:
            self.set_training(training)
        seen: dict[str, Any] = {}

        def loss(inputs: list[Any]) -> Any:
            seen.update(self.run([x * 1 if x.is_floating_point() else x for x in inputs]))
            live = [t for t in leaves(seen) if isinstance(t, self.tensor_type)]
            if self.trial.edge == "empty":  # or `backward()` of a loss over nothing would raise
                results = (t for t in leaves(seen["result"]) if isinstance(t, self.tensor_type))
                seen[TRACKED] = any(map(self.is_tracked, results))
            return sum(self._weighted_sum(t) for t in live if t.is_floating_point())

        if recording:
            gradients = self.gradients(loss, self.inputs())
            seen[GRADIENTS] = gradients
        else:
            seen = self.run(self.inputs())
        if self.layer is not None:
            seen["state"] = self.state()
        return self.plain(seen)

    def _weighted_sum(self, tensor: Any) -> Any:
        if not tensor.numel():
            return self.sum_of_nothing(tensor).float()
        return (tensor.float() * self.tensor(_probe(tuple(tensor.shape)))).sum()

    def sum_of_nothing(self, tensor: Any) -> Any:
        return tensor.sum()

    def plain(self, value: Any) -> Any:
        if isinstance(value, self.tensor_type):
            return Array(_dtype_name(value.dtype), self.read(value))
        if isinstance(value, self.dtype_type):
            return f"dtype {_dtype_name(value)}"
        if isinstance(value, np.ndarray | np.generic):
            return Array(f"numpy {value.dtype}", np.array(value))
        if isinstance(value, Number):
            return Array(f"Python {type(value).__name__}", np.array(value))
        if isinstance(value, Mapping):
            return {str(key): self.plain(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.plain(item) for item in value]
        if value is None or isinstance(value, str | bytes):
            return value
        raise TypeError(f"a {type(value).__name__} cannot be compared; use a `code` sample")


@functools.lru_cache(maxsize=64)
def _compiled(source: str | bytes) -> types.CodeType:
    return compile(source, "<sample>", "exec")


def _dtype_name(dtype: Any) -> str:
    return str(dtype).lower().rpartition(".")[2]


@functools.cache
def _probe(shape: tuple[int, ...]) -> np.ndarray:
    """Uneven weights, so that a gradient in the wrong place shows."""
    return np.asarray(np.random.default_rng(7).uniform(0.5, 1.5, shape), "float32")


class TorchSide(Side):
    tensor_type, dtype_type = torch.Tensor, torch.dtype

    def __init__(self, source: str, trial: Trial, device: str) -> None:
        self.device = device
        super().__init__(source, trial)

    def reset(self) -> None:
        torch.default_generator.manual_seed(0)
        torch.set_grad_enabled(True)
        torch.set_default_dtype(torch.float32)
        np.random.seed(0)

    def tensor(self, array: np.ndarray) -> Any:
        return torch.from_numpy(array).to(self.device)

    def read(self, tensor: Any) -> np.ndarray:
        data = tensor.detach().cpu().resolve_conj().resolve_neg()
        return np.array((data.float() if data.dtype == torch.bfloat16 else data).numpy())

    def set_training(self, training: bool) -> None:
        self.layer.train(training)

    def is_tracked(self, tensor: Any) -> bool:
        return bool(tensor.requires_grad)

    def gradients(self, loss: Callable[[list[Any]], Any], inputs: list[Any]) -> dict[str, Any]:
        sources = {
            f"a{i}": x.requires_grad_() for i, x in enumerate(inputs) if x.is_floating_point()
        }
        named = () if self.layer is None else self.layer.named_parameters()
        sources |= {name: weight for name, weight in named if weight.requires_grad}
        found = torch.autograd.grad(loss(inputs), list(sources.values()), materialize_grads=True)
        return dict(zip(sources, found))


class MindSporeSide(Side):
    tensor_type, dtype_type = ms.Tensor, ms.Type

    def reset(self) -> None:
        support = sys.modules.setdefault(SUPPORT, SupportFromSource(SUPPORT))
        support.manual_seed(0)
        support.set_grad_enabled(True)
        support.stop_tape()
        np.random.seed(0)

    def tensor(self, array: np.ndarray) -> Any:
        return ms.Tensor(array)

    def read(self, tensor: Any) -> np.ndarray:
        return np.array((tensor.float() if tensor.dtype == ms.bfloat16 else tensor).asnumpy())

    def sum_of_nothing(self, tensor: Any) -> Any:
        return sys.modules[SUPPORT].sum(tensor)

    def run(self, inputs: list[Any]) -> dict[str, Any]:
        # Some kernels leave a part of their result unset, which fresh memory would hide.
        litter = [ones * 12345.0 for ones in _ones_to_litter_with()]
        del litter
        return super().run(inputs)

    def set_training(self, training: bool) -> None:
        self.layer.set_train(training)

    def named_weights(self) -> Any:
        return self.layer.parameters_and_names()

    def like(self, want: dict[str, Any], got: dict[str, Any]) -> dict[str, Any]:
        return got

    def is_tracked(self, tensor: Any) -> bool:
        return bool(sys.modules[SUPPORT].requires_grad(tensor))

    def gradients(self, loss: Callable[[list[Any]], Any], inputs: list[Any]) -> dict[str, Any]:
        floats = {i: x for i, x in enumerate(inputs) if x.is_floating_point()}
        named = () if self.layer is None else self.named_weights()
        weights = {name: weight for name, weight in named if weight.requires_grad}

        def of_floats(anchor: Any, *given: Any) -> Any:
            replaced = dict(zip(floats, given))
            return anchor + loss([replaced.get(i, x) for i, x in enumerate(inputs)])

        positions = tuple(range(len(floats) + 1))
        found = ms.grad(of_floats, positions, list(weights.values()) or None)(
            ms.Tensor(0.0), *floats.values()
        )
        of_inputs, of_weights = found if weights else (found, ())
        of_inputs = of_inputs[1:] if floats else ()
        return dict(zip([*(f"a{i}" for i in floats), *weights], [*of_inputs, *of_weights]))


class NativeSide(MindSporeSide):
    """A layer's weights go by PyTorch's names and shapes, as converted code maps them."""

    def state(self) -> dict[str, Any]:
        return dict(sys.modules[SUPPORT].torch_state(self.layer))

    def load_state(self, state: dict[str, Any]) -> None:
        sys.modules[SUPPORT].load_torch_state(self.layer, state)

    def named_weights(self) -> Any:
        return sys.modules[SUPPORT].torch_named_parameters(self.layer)

    def gradients(self, loss: Callable[[list[Any]], Any], inputs: list[Any]) -> dict[str, Any]:
        state = {} if self.layer is None else self.state()
        found = super().gradients(loss, inputs).items()
        return {name: g.reshape(state[name].shape) if name in state else g for name, g in found}

    def like(self, want: dict[str, Any], got: dict[str, Any]) -> dict[str, Any]:
        """MindSpore's batch norm counts no batches, and its RNNs order their weights by kind."""
        if isinstance(self.layer, ms.nn.BatchNorm1d | ms.nn.BatchNorm2d):
            got["state"] |= {k: v for k, v in want["state"].items() if k == "num_batches_tracked"}
        if isinstance(self.layer, ms.nn.LSTM | ms.nn.GRU):
            for part in got.keys() & {"state", GRADIENTS}:
                got[part] = {key: got[part][key] for key in want[part] if key in got[part]} | got[
                    part
                ]
        return got


@functools.cache
def _ones_to_litter_with() -> list[Any]:
    return [ms.mint.ones(size) for size in (128, 128, 128, 4096)]


class SupportFromSource(types.ModuleType):
    """Stands where `convert` would have copied the package."""

    def __getattr__(self, name: str) -> Any:
        if name == name_table.MODULE_NAME:
            table = vars(self)[name] = types.ModuleType(name)
            exec(name_table.generate(())[0], vars(table))
            return table
        if name not in support_index().module_of:
            raise AttributeError(f"{SUPPORT} exports no {name!r}")
        module = f"..support.{support_index().module_of[name]}"
        return getattr(importlib.import_module(module, __package__), name)
