"""What the observer needs from a framework, and how values are taken apart."""

import dataclasses
import functools
import inspect
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..job import Job
from ..result import Environment
from ..tensor_files import can_store

if TYPE_CHECKING:
    from .observer import Observer

MAX_ITEMS, MAX_DEPTH = 256, 4  # of a container that a statement binds
NUMBER = "number"  # the dtype of a Python number, or of a NumPy array


class BaseFramework(ABC):
    name: str
    tensor_type: Any
    module_type: Any
    chain_type: Any
    libraries: tuple[str, ...]  # the packages whose layers are compared whole

    @staticmethod  # noqa: B027
    def preload(job: Job) -> None:
        """In the server: import once what each child would."""

    @abstractmethod
    def start(self, device: str, in_order: bool = True) -> Environment: ...

    @abstractmethod
    def seed(self, seed: int) -> None: ...

    @abstractmethod
    def device_used(self) -> str | None: ...

    @abstractmethod
    def install(self, observer: "Observer") -> None:
        """Report module calls, optimizer steps and random draws from here on."""

    @abstractmethod
    def read(self, tensor: Any) -> np.ndarray:
        """May share the tensor's memory."""

    @abstractmethod
    def write(self, tensor: Any, array: np.ndarray) -> None:
        """Into its memory, with no effect on the record of gradients."""

    @abstractmethod
    def tensor(self, array: np.ndarray, dtype: str) -> Any: ...

    @abstractmethod
    def is_tracked(self, tensor: Any) -> bool:
        """Whether it was computed from something that wants a gradient."""

    @abstractmethod
    def children(self, module: Any) -> Mapping[str, Any]:
        """None, of a module that `__new__` has only just made."""

    @abstractmethod
    def parameters(self, module: Any) -> Mapping[str, Any]:
        """Its own, as are `buffers`. Either may hold None."""

    @abstractmethod
    def buffers(self, module: Any) -> Mapping[str, Any]: ...

    @abstractmethod
    def runner(self, model: Any, training: bool, compiled: bool) -> Callable[..., Any]: ...

    @abstractmethod
    def gradients(
        self, loss: Callable[[list[Any]], Any], inputs: list[Any], weights: list[Any]
    ) -> list[Any]:
        """Of `loss(inputs)`, which may be None, by each input and then each weight."""

    def is_readable(self, tensor: Any) -> bool:
        return True

    def in_backward(self) -> bool:
        return False

    def is_tensor(self, value: Any) -> bool:
        return isinstance(value, self.tensor_type) and self.is_readable(value)

    def is_whole(self, module: Any) -> bool:
        """Whether it is a library's layer, whose insides may differ freely."""
        is_library = type(module).__module__.partition(".")[0] in self.libraries
        is_wrapper = isinstance(module, self.chain_type) or "module" in self.children(module)
        return is_library and not is_wrapper

    def dtype(self, value: Any) -> str:
        if not isinstance(value, self.tensor_type):
            return NUMBER
        return str(value.dtype).lower().rpartition(".")[2]

    def array(self, value: Any) -> np.ndarray | None:
        """Of a tensor, an array or a number."""
        if self.is_tensor(value):
            return self.read(value)
        if isinstance(value, np.ndarray | np.generic | int | float):
            return array if can_store(array := np.asarray(value)) else None
        return None

    def modules(self, module: Any, path: str) -> Iterator[tuple[str, Any]]:
        """A shared module comes under each of its paths."""
        todo: list[tuple[str, Any, tuple[int, ...]]] = [(path, module, ())]
        while todo:
            path, module, above = todo.pop()
            yield path, module
            above += (id(module),)
            for name, child in reversed(list(self.children(module).items())):
                if child is not None and id(child) not in above:
                    todo.append((f"{path}.{name}", child, above))

    def state(self, module: Any, path: str, kinds: str = "parameters buffers") -> dict[str, Any]:
        return {
            f"{prefix}.{name}": tensor
            for prefix, owner in self.modules(module, path)
            for kind in kinds.split()
            for name, tensor in getattr(self, kind)(owner).items()
            if self.is_tensor(tensor)
        }

    def leaves(self, value: Any, name: str, depth: int = 0) -> Iterator[tuple[str, Any]]:
        """What a value holds, through lists, tuples, mappings and dataclasses."""
        parts: Any
        if isinstance(value, list | tuple):
            parts = ((f"{name}[{index}]", item) for index, item in enumerate(value))
        elif isinstance(value, Mapping):
            keyed = itertools.islice(value.items(), MAX_ITEMS)
            parts = ((f"{name}[{key!r}]", item) for key, item in keyed if type(key) in (str, int))
        elif dataclasses.is_dataclass(value) and hasattr(value, "__dict__"):
            parts = ((f"{name}.{key}", item) for key, item in vars(value).items())
        else:
            yield name, value
            return
        for part, item in itertools.islice(parts, MAX_ITEMS if depth < MAX_DEPTH else 0):
            yield from self.leaves(item, part, depth + 1)

    def tensors(self, value: Any, name: str, also: tuple[type, ...] = ()) -> dict[str, Any]:
        found = itertools.islice(self.leaves(value, name), 4 * MAX_ITEMS)
        return {
            part: item for part, item in found if self.is_tensor(item) or isinstance(item, also)
        }


def without_workers(loader_type: Any) -> None:
    """Make a DataLoader class load in this process, where its draws are seen."""
    construct = loader_type.__init__
    signature = inspect.signature(construct)
    for_workers = "num_workers timeout prefetch_factor persistent_workers multiprocessing_context"

    @functools.wraps(construct)
    def in_process(loader: Any, /, *args: Any, **kwargs: Any) -> None:
        _, *given = signature.bind(loader, *args, **kwargs).arguments.items()
        construct(loader, **{name: item for name, item in given if name not in for_workers.split()})

    loader_type.__init__ = in_process


def watch_saving(
    observer: "Observer", owner: Any, name: str, content: Callable[[Any], Any] = lambda x: x
) -> None:
    if (save := getattr(owner, name, None)) is None:  # a copy of the support package may lack it
        return

    @functools.wraps(save)
    def observed_save(*args: Any, **kwargs: Any) -> Any:
        observer.saved(content([*args, *kwargs.values()][0]))
        with observer.paused():
            return save(*args, **kwargs)

    setattr(owner, name, observed_save)
