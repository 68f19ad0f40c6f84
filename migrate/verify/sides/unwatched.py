"""Run a script with PyTorch's first weights and draws, and with nothing put right after that."""

import ast
import itertools
import sys
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

from ...phrases import phrase
from ..course import LAST, OPERAND, SAVED, WEIGHT, Course, Numbers, Sample, Statement
from ..job import Job
from ..result import Failure
from ..tensor_files import TensorWriter
from ..trace import Event, Trace
from . import measure
from .courses import Comparison, Run, note_drift
from .follower import Follower
from .framework import BaseFramework
from .observer import Call, Moment, Observer
from .printing import MOST_NUMBERS, hurry_clocks, numbers_in, watch_output
from .sites import Site

_MOST_VISITS, _MOST_PRINTS, _MOST_SAVES, _MOST_MODELS = 50, 5000, 10, 8


class Unwatched(Observer):
    """Notes the course of the run. It reads a tensor only where the program prints or saves."""

    tensors_out: TensorWriter
    course_folder: Path

    def start_course(self, folder: Path, tensors: TensorWriter) -> None:
        self.course, self.course_folder, self.tensors_out = Course(), folder, tensors
        self._bindings: Counter[int] = Counter()
        self._saves = 0
        self._models: list[Any] = []  # which must outlast the function that made them
        watch_output(self.program, self._printed)

    def on_binding(self, site: Site, bound: dict[str, Any]) -> None:
        raise NotImplementedError

    def writer_of(self, tensor: Any) -> int:
        return -1

    def add_root(self, module: Any) -> None:
        self._models = [*self._models, module][-_MOST_MODELS:]
        super().add_root(module)

    def after(self, number: int) -> None:
        self.bind(number, sys._getframe(1))

    def bind(self, number: int, frame: FrameType) -> None:
        site = self.reach(number)
        if site.binds and self._bindings[number] < _MOST_VISITS and self.is_active:
            self._bindings[number] += 1
            with self.working():
                bound = {source: self.look_up(source, frame) for source in site.binds}
                for name, item in bound.items():
                    if type(item) in (int, float, bool) and not abs(item) > 1e300:
                        self.course.plain.append(Numbers(number, self.step, [item], [0], name))
                self.on_binding(site, bound)

    def returned(self, number: int, value: Any) -> Any:
        self.reach(number)
        return value

    def on_enter(self, moment: Moment, call: Call) -> None:
        """Layers are not compared."""

    def on_exit(self, moment: Moment, call: Call, output: Any) -> None:
        """As `on_enter`."""

    def _printed(self, things: Iterable[Any]) -> None:
        if not self.is_active or len(self.course.printed) >= _MOST_PRINTS:
            return
        with self.working():
            frame, site = next(self.program.frames(sys._getframe()))
            found = list(itertools.islice(numbers_in(self.framework, things), MOST_NUMBERS))
            values, units = ([pair[at] for pair in found] for at in (0, 1))
            text = " ".join(each for each in things if isinstance(each, str))[:200]
            self._sample_operands(site, frame)
            self.course.printed.append(Numbers(site.number, self.step, values, units, text=text))

    def _sample_operands(self, site: Site, frame: FrameType) -> None:
        self._bindings[~site.number] += 1
        if self._bindings[~site.number] <= _MOST_VISITS:
            found = {name: self.look_up(name, frame) for name in sorted(site.reads)}
            self._sample(OPERAND, found, len(self.course.printed), site.number)

    def _sample(self, kind: str, found: Mapping[str, Any], occasion: int, statement: int) -> None:
        for name, item in found.items():
            is_tensor = self.framework.is_tensor(item)
            if (is_tensor or kind == SAVED) and (array := self.framework.array(item)) is not None:
                key = self.tensors_out.add(measure.summary(array).reshape(-1))
                sample = Sample(kind, name, occasion, statement, list(array.shape), key)
                sample.written = self.writer_of(item) if is_tensor else -1
                self.course.samples.append(sample)

    def saved(self, content: Any) -> None:
        if not self.is_active or self._saves >= _MOST_SAVES:
            return
        with self.working():
            framework, site = self.framework, self.program.running()
            found: dict[str, Any] = {}
            for name, leaf in framework.leaves(content, ""):
                name = name.replace("']['", ".").replace("['", "").replace("']", "")
                is_module = isinstance(leaf, framework.module_type)
                found |= framework.state(leaf, name) if is_module else {name: leaf}
            found = {name.lstrip("."): item for name, item in found.items()}
            self._sample(SAVED, found, self._saves, site.number if site else -1)
            self._saves += 1

    def optimizer_step(
        self, optimizer: Any, weights: list[Any], gradients: list[Any] | None
    ) -> None:
        if gradients is not None and self.is_active:
            with self.working():
                groups = getattr(optimizer, "param_groups", None) or ()
                self.course.rates.append(
                    [float(g["lr"]) for g in groups if g.get("lr") is not None]
                )
                self.course.setters.append(self.rate_setter(optimizer))
        super().optimizer_step(optimizer, weights, gradients)

    def end_course(self, has_ended: bool) -> None:
        course = self.course
        course.steps, course.has_ended = self.step, has_ended
        self._sample(WEIGHT, self.state_of_roots(), 0, -1)
        if has_ended:
            self._sample(LAST, vars(sys.modules["__main__"]), 0, -1)
        course.statements = [
            Statement(
                s.place,
                s.key,
                s.function,
                s.guard,
                sorted(s.reads),
                list(s.binds),
                s.order,
                s.runs if isinstance(s.node, ast.For) else None,
            )
            for s in self.program.sites
        ]
        self.tensors_out.flush()
        course.save(self.course_folder)


class UnwatchedFollower(Unwatched, Follower):
    """The port; or PyTorch again, with the last bits of its weights moved at each step."""

    def __init__(self, framework: BaseFramework, job: Job, folder: Path, trace: Trace) -> None:
        super().__init__(framework, job, folder, trace)
        self.start_course(folder, TensorWriter(folder))
        self._given: dict[int, Any] = {}
        self._by_name: dict[str, deque[Event]] = defaultdict(deque)
        for event in trace.events:
            self.pairing.weight_names.update(value.name for value in event.values)
            for source in {value.source for value in event.values} - {""}:
                self._by_name[source].append(event)
        self._is_stopped = False
        if self.judge.calibrating:
            hurry_clocks(self.program)

    def on_binding(self, site: Site, bound: dict[str, Any]) -> None:
        original = self.judge.exact and self.pairing.original(site.place)
        event = original and self.find(self.moment(f"{original}:{site.ordinal}"))
        for source, item in bound.items():
            waiting = self._by_name.get(source)
            if waiting and (event or not self.judge.exact):
                is_module = isinstance(item, self.framework.module_type)
                parts = (
                    self.state(item, source) if is_module else self.framework.tensors(item, source)
                )
                if self._give(event or waiting[0], parts) and not event:
                    waiting.popleft()

    def _give(self, event: Event, parts: Mapping[str, Any], again: bool = True) -> bool:
        pairs = [(value, parts[value.name]) for value in event.values if value.name in parts]
        pairs = [(value, part) for value, part in pairs if self.judge.read(value, part).fits]
        for value, part in pairs:
            if again or id(part) not in self._given:
                self.judge.give(value, part)
                self._given[id(part)] = part
        return bool(pairs)

    def on_state(self, moment: Moment, root: Any) -> None:
        if event := self.find(moment):
            self._give(event, self.state(root, moment.module), again=not event.step)
            self._stop_after(event)

    def on_step(self, moment: Moment, weights: list[Any], gradients: list[Any] | None) -> None:
        if gradients is not None:
            return
        self.step += 1
        if (event := self.find(moment)) is None:
            self.finish()  # the count of steps shows it
        self._stop_after(event)
        for weight in weights if self.judge.calibrating else ():
            self.framework.write(weight, measure.nudged(self.framework.read(weight)))

    def _stop_after(self, event: Event) -> None:
        if self.trace.stopped and event is self.trace.events[-1]:
            self._is_stopped = True
            self.finish()

    def conclude(self, failure: Failure | None) -> None:
        self.end_course(has_ended=not (self._is_stopped or failure))
        job, trace = self.job, Path(self.job.trace)
        if self.judge.calibrating:
            note_drift(trace, self.folder)
        elif missed := self.missed_draws():
            self.outcome.warnings = [
                phrase("the draw at {missed} could not be replayed", missed=min(missed))
            ]
        elif not failure:
            runs, known = (Run(trace), Run(self.folder)), (self.trace.roots, set(job.agreed))
            comparison = Comparison(*runs, job.line_maps, job.renames, *known, job.rtol)
            self.outcome.points = comparison.points()


def is_overdue(started: float, job: Job, times: float = 1) -> bool:
    """Ranks must stop together, so only their steps count."""
    return not job.peers and time.monotonic() > started + times * job.run_seconds
