"""Find the trace's event, weight or random draw that belongs to a moment of the port."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..job import Job
from ..result import Place
from ..trace import Event, Trace, Value
from .judge import OF_WEIGHTS

# MindSpore's names for PyTorch's weights and layers.
_WEIGHT_NAMES = {
    "gamma": "weight",
    "beta": "bias",
    "moving_mean": "running_mean",
    "moving_variance": "running_var",
    "embedding_table": "weight",
    "w": "weight",
}
_LAYER_NAMES = {"dense1": "linear1", "dense2": "linear2"}
_LOOK_AHEAD = 8


@dataclass
class Bindings:
    """The values that one variable takes in one call, for pairing by name."""

    events: list[int] = field(default_factory=list)
    matched: int = 0  # those before are behind the port
    tried: int = 0  # those before have been set against a value that differed

    def ahead(self) -> list[int]:
        return self.events[self.matched : max(self.matched, self.tried) + _LOOK_AHEAD]


def renamed(path: str, renames: Mapping[str, str]) -> str:
    root, _, rest = path.partition(".")
    for old, new in renames.items():
        rest = f".{rest}.".replace(f".{old}.", f".{new}.", 1).strip(".")
    return f"{root}.{rest}" if rest else root


def under_torch_name(own: str, renames: Mapping[str, str], known: Container[str]) -> str:
    name = renamed(own, renames)
    *layers, last = name.split(".")
    layers = [_LAYER_NAMES.get(layer, layer) for layer in layers]
    mapped = _WEIGHT_NAMES.get(last, last)
    spellings = name, f"{name.rpartition('.')[0]}.{mapped}", ".".join([*layers, mapped])
    return next((each for each in spellings if each in known), name)


class Pairing:
    def __init__(self, trace: Trace, job: Job, exact: bool) -> None:
        self.trace, self.job, self.exact = trace, job, exact
        self.numbers = {(e.phase, e.key, e.visit): at for at, e in enumerate(trace.events)}
        self.weight_names = {v.name for e in trace.events for v in e.values if v.kind in OF_WEIGHTS}
        self.layers = {e.module: e for e in reversed(trace.events) if e.key.startswith("enter ")}
        maps = job.line_maps or {}
        self._lines = {path: {out: line for out, line in pairs} for path, pairs in maps.items()}
        self._scopes: dict[Any, dict[str, Bindings]] = defaultdict(dict)
        for number, event in enumerate(() if exact else trace.events):
            sources = {value.source for value in event.values if value.kind != "alias"} - {""}
            for function in (event.function, None):
                scope = self._scopes[self._scope(event.phase, event.step, event.call, function)]
                for source in sources:
                    scope.setdefault(source, Bindings()).events.append(number)
        self._draws: dict[Any, deque[int]] = defaultdict(deque)
        for number, draw in enumerate(trace.draws):
            if draw.key:
                place = trace.place(draw.place) if exact else None
                self._draws[draw.phase, draw.step, place and str(place)].append(number)

    def original(self, place: Place) -> str | None:
        """`file:line` in the original, for a statement of converted code."""
        line = self._lines[place.path].get(place.line) if place.path in self._lines else place.line
        return None if line is None else f"{place.path}:{line}"

    @staticmethod
    def _scope(phase: str, step: int, call: int, function: str | None) -> Any:
        return phase, call, step if call == -1 else None, function

    def variables(self, phase: str, step: int, call: int, function: str) -> dict[str, Bindings]:
        """Of the function with this name; failing that, of any, as for a port's `forward_fn`."""
        scope = self._scopes.get(self._scope(phase, step, call, function))
        if scope is None and call == -1:
            scope = self._scopes.get(self._scope(phase, step, call, None))
        return scope or {}

    def weights(self, state: Mapping[str, Any]) -> dict[str, Any]:
        """A port's weights under PyTorch's names, where they have one."""
        renames, known = self.job.renames, self.weight_names
        return {under_torch_name(own, renames, known): tensor for own, tensor in state.items()}

    def draw(
        self,
        phase: str,
        step: int,
        place: Place | None,
        reached: int,
        kinds: Iterable[str],
        size: int,
    ) -> int | None:
        waiting = self._draws[phase, step, place and self.original(place) if self.exact else None]
        while self.exact and waiting and self.trace.draws[waiting[0]].position < reached:
            waiting.popleft()  # of an earlier run of the statement
        for number in waiting:
            draw = self.trace.draws[number]
            if draw.size == size and draw.kind in kinds:
                waiting.remove(number)
                return number
        return None


def values_of(event: Event, source: str) -> list[Value]:
    return [value for value in event.values if value.source == source and value.kind != "alias"]
