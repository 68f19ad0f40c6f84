"""Write what the PyTorch program computes into a trace."""

import ast
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from ...phrases import counted, phrase
from ..job import Job
from ..result import Failure, Place
from ..tensor_files import TensorWriter
from ..trace import Draw, Event, Trace, Value
from .in_torch import Framework
from .measure import summary
from .observer import RETURN, Call, Moment, Observer
from .own_draws import CHOICE, DISTINCT
from .sites import Site
from .torch_draws import INITIAL, marks_of

MAX_VISITS = 100  # of one statement or layer, between two optimizer steps
MAX_EVENTS = 100_000
MAX_ELEMENTS = 2**24  # a larger activation is summarised


class Recorder(Observer):
    framework: Framework

    def __init__(self, framework: Framework, job: Job, folder: Path) -> None:
        mode = "model" if job.expression else "script"
        target = f"{job.file}:{job.expression}" if job.expression else job.file
        trace = Trace(mode, target, phases=job.phases)
        super().__init__(framework, job, folder, trace)
        self.tensors = TensorWriter(Path(job.trace))
        self.ran_backward = self._has_moved = False  # since the last step
        self._places: dict[Place, int] = {}
        self._recorded: Counter[tuple[str, int, str]] = Counter()
        self._weights: dict[str, str] = {}  # the key of each one's last recorded values
        self._inputs: dict[str, np.ndarray] = {}
        self._orders: dict[int, list[int]] = {}  # the last shuffle at each place
        self._notes: dict[str, None] = {}

    def _number(self, place: Place | None) -> int:
        return -1 if place is None else self._places.setdefault(place, len(self._places))

    def add_draw(self, kind: str, values: np.ndarray | None, size: int) -> int:
        key = "" if values is None else self.tensors.add(values)
        place, position = self._number(self.place()), len(self.trace.events)
        self.trace.draws.append(Draw(kind, size, key, self.phase, self.step, place, position))
        if kind in ("permutation", CHOICE, DISTINCT):
            self._orders[place] = [len(self.trace.draws) - 1]
        self._stop_at_cap()
        return len(self.trace.draws) - 1

    def add_input(self, array: np.ndarray) -> str:
        self._inputs[key := self.tensors.add(array)] = array
        return key

    def input(self, key: str, dtype: str) -> Any:
        return self.framework.tensor(self._inputs[key], dtype)

    def _value(
        self, kind: str, name: str, item: Any, whole: bool = False, **more: Any
    ) -> Value | None:
        framework = self.framework
        if (array := framework.array(item)) is None:
            return None
        value = Value(kind, name, list(array.shape), framework.dtype(item), "", **more)
        if framework.is_tensor(item):
            marks, value.tracked = marks_of(item), framework.is_tracked(item)
            value.draws = sorted(marks.settle(kind == "weight", framework.is_partial(item)))
            value.written = marks.written if kind == "weight" else -1
        is_large = array.size > MAX_ELEMENTS or self.tensors.size > self.job.max_trace_bytes
        if is_large and not whole and not value.draws and (part := summary(array)) is not array:
            array, value.summary = part, True
            self._notes[
                phrase(
                    "Tensors past the trace's cap are compared by {size} elements", size=part.size
                )
            ] = None
        value.key = self.tensors.add(array)
        if framework.is_weight(item) and not value.summary:
            marks = marks_of(item)
            has_moved = marks.key != value.key and INITIAL not in value.draws
            value.before = marks.key if has_moved or kind == "update" else ""
            marks.key = value.key
        if value.tracked and kind != "alias":
            item.register_hook(lambda gradient: self._keep_gradient(value, gradient))
        return value

    def _keep_gradient(self, value: Value, gradient: Any) -> None:
        if not value.gradient and self.framework.is_tensor(gradient):
            with self.working():
                value.gradient = self.tensors.add(summary(self.framework.read(gradient)))

    def _values(self, kind: str, found: dict[str, Any], **details: Any) -> list[Value]:
        values = (self._value(kind, name, item, **details) for name, item in found.items())
        return [value for value in values if value]

    def _has_room(self, moment: Moment) -> bool:
        if self._recorded[self.phase, self.step, moment.key] < MAX_VISITS:
            return True
        self._notes[
            phrase(
                "Only the first {max_visits} runs of a statement in a step are compared",
                max_visits=MAX_VISITS,
            )
        ] = None
        return False

    def _add(self, moment: Moment, values: list[Value], **details: Any) -> None:
        where = self._number(moment.place), self._number(moment.built), moment.module
        event = Event(self.phase, moment.key, moment.visit, self.step, values, *where, **details)
        event.call = self.calls[-1].event if self.calls else -1
        self.trace.events.append(event)
        self._recorded[self.phase, self.step, moment.key] += 1
        self._stop_at_cap()

    def _stop_at_cap(self) -> None:
        is_full = self.tensors.size > self.job.max_trace_bytes
        if self.phase == "script" and (is_full or len(self.trace.events) >= MAX_EVENTS):
            cap = (
                f"{self.job.max_trace_bytes >> 20} MB" if is_full else counted(MAX_EVENTS, "event")
            )
            self._notes[phrase("The script was stopped at the trace's cap of {cap}", cap=cap)] = (
                None
            )
            self._stop()

    def _stop(self) -> None:
        self.trace.stopped = True
        self.finish()

    def _count_step(self) -> None:
        self.step, self.ran_backward, self._has_moved = self.step + 1, False, False
        if self.step >= self.job.steps:
            self._stop()

    def on_statement(
        self, site: Site, frame: FrameType, bound: dict[str, Any], found: dict[str, Any]
    ) -> None:
        moment = self.moment(f"{site.place}:{site.ordinal}", site.place, built=self.loss_at(site))
        framework = self.framework
        if not self._has_room(moment):
            return
        values = []
        for source, item in bound.items():
            parts = self.compared_parts(site, source, item)
            if isinstance(item, framework.module_type) and self.phase == "script":
                state = framework.state(item, source)
                parts = {name: part for name, part in state.items() if marks_of(part).draws}
            values += self._values(RETURN if source == RETURN else "variable", parts, source=source)
        if isinstance(site.node, ast.For):  # a loader's order reaches its batches as plain numbers
            for value in values:
                value.draws += self._orders.get(self._number(site.place), ())
        if site.writes and found:
            written = {id(marks): marks for marks in map(marks_of, found.values())}
            for marks in written.values():
                marks.written = self._number(site.place)
            for name, item in list(frame.f_locals.items()):
                if (
                    name not in found
                    and framework.is_tensor(item)
                    and id(marks_of(item)) in written
                ):
                    values += self._values("alias", {name: item}, source=name)
        if values:
            self._add(moment, values, function=site.function)
        # With neither optimizer nor module, a step is over once moved weights are used again.
        if self._has_moved and any(value.tracked for value in values):
            self._count_step()
        elif self.ran_backward and self.phase == "script":
            self._has_moved |= any(value.before for value in values)

    def _weight_values(self, state: dict[str, Any]) -> list[Value]:
        values = self._values("weight", state, whole=True)
        for value in values:
            value.optional = value.name.endswith(".num_batches_tracked")
        return values

    def on_state(self, moment: Moment, root: Any) -> None:
        framework, path = self.framework, moment.module
        values = self._weight_values(framework.state(root, path))
        changed = [value for value in values if self._weights.get(value.name) != value.key]
        learned = framework.state(root, path, "parameters")
        has_learned = any(v.name in learned and v.name in self._weights for v in changed)
        self._weights |= {value.name: value.key for value in changed}
        saved = {f"{path}.{name}" for name in root.state_dict()} if changed else set()
        for value in changed:
            value.optional |= value.name not in saved and value.name not in learned
        if changed:
            self._add(moment, changed)
        if has_learned and self.ran_backward and self.phase == "script":  # with no optimizer
            self._count_step()

    def add_root(self, module: Any) -> None:
        name, roots = type(module).__name__, self.trace.roots
        taken = sum(root.partition("#")[0] == name for root in roots)
        roots.append(f"{name}#{taken + 1}" if taken else name)
        super().add_root(module)

    def _layer(self, call: Call) -> str:
        return type(call.module).__name__ if self.framework.is_whole(call.module) else ""

    def on_enter(self, moment: Moment, call: Call) -> None:
        call.event = len(self.trace.events) if self._has_room(moment) else -2
        if call.event >= 0:
            self._add(moment, self._values("input", call.inputs), layer=self._layer(call))

    def on_exit(self, moment: Moment, call: Call, output: Any) -> None:
        if call.event < 0:
            return
        values = self._values("layer", self.framework.tensors(output, ""))
        if self.framework.is_whole(call.module) and call.module.training:
            buffers = self.framework.state(call.module, call.path, "buffers")
            values += self._values("buffer", buffers, optional=True)
        self._add(moment, values, training=call.module.training, layer=self._layer(call))

    def on_step(self, moment: Moment, weights: list[Any], gradients: list[Any] | None) -> None:
        known = self.state_of_roots("parameters")
        names = {id(tensor): name for name, tensor in known.items()}
        own = {names.get(id(w), f"parameter {at}"): w for at, w in enumerate(weights)}
        # Frozen weights too: the port may move them.
        state = own | {name: known[name] for name in names.values()}
        if gradients is None:
            values = self._values("update", state, whole=True)
            for value in values:
                value.before = self._weights.get(value.name, "")  # frozen ones too
        else:
            values = self._weight_values(state)
            values += self._gradient_values(dict(zip(own, gradients)), whole=True)
        self._weights |= {value.name: value.key for value in values if value.kind != "gradient"}
        self._add(moment, values)
        if gradients is None:
            self._count_step()

    def _gradient_values(self, gradients: dict[str, Any], whole: bool) -> list[Value]:
        absent = [Value("gradient", name, [], "", "") for name, g in gradients.items() if g is None]
        return self._values("gradient", gradients, whole=whole) + absent

    def on_results(self, moment: Moment, kind: str, results: dict[str, Any]) -> None:
        if kind == "gradient":
            self._add(moment, self._gradient_values(results, whole=False))
        else:
            self._add(moment, self._values(kind, results, optional=kind == "buffer"))

    def conclude(self, failure: Failure | None) -> None:
        trace = self.trace
        trace.environment, trace.sources = self.outcome.environment, self.program.digests
        trace.places, trace.steps = list(self._places), self.step
        trace.warnings += self._notes
        if failure is None:
            self.tensors.flush()
            trace.save(Path(self.job.trace))
