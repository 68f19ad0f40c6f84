"""Pair the port's statements with the original's: by the line map, or else by variable name."""

import re
import weakref
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from ...phrases import phrase
from ..job import Job
from ..result import AGREES, HARMLESS, Point
from ..trace import Event, Trace, Value
from . import pairing
from .follower import Follower
from .framework import NUMBER, BaseFramework
from .observer import MISSING, Moment
from .sites import Site


class StatementFollower(Follower):
    def __init__(self, framework: BaseFramework, job: Job, folder: Path, trace: Trace) -> None:
        super().__init__(framework, job, folder, trace)
        self._tried: dict[tuple[int, str], list[Point]] = {}  # by event and variable
        self._doubted: dict[str, tuple[Any, int]] = {}  # by variable: its tensor and its event
        self._agreed: dict[tuple[Any, str], tuple[Any, Value, Point]] = {}  # by code and variable

    def skips(self, site: Site) -> bool:
        return not self.judge.exact and super().skips(site)

    def on_statement(
        self, site: Site, frame: FrameType, bound: dict[str, Any], found: dict[str, Any]
    ) -> None:
        if not self.judge.exact:
            for source, item in bound.items():
                self._by_name(site, frame, source, item)
        elif original := self.pairing.original(site.place):
            moment = self.moment(f"{original}:{site.ordinal}", site.place, built=self.loss_at(site))
            if event := self.find(moment):
                self._compare_bound(event, event.values, frame, bound, moment)

    def warnings(self) -> list[str]:
        """With pairing by name, agreement may rest on few statements."""
        events = list(enumerate(self.trace.events))
        places = {e.place for _, e in events if any(value.source for value in e.values)}
        paired = {event.place for number, event in events if number in self.reached}
        if self.judge.exact or 2 * len(places & paired) >= len(places):
            return super().warnings()
        share = phrase(
            "{count} of the original's {other_count} statements with tensors",
            count=len(places & paired),
            other_count=len(places),
        )
        return [
            *super().warnings(),
            phrase("Only {share} found a variable of their name in the port", share=share),
        ]

    def _parts(self, source: str, item: Any) -> dict[str, Any]:
        if isinstance(item, self.framework.module_type):
            return self.framework.state(item, source)
        return dict(self.framework.leaves(item, source))

    def _compare_bound(
        self,
        event: Event,
        values: list[Value],
        frame: FrameType,
        bound: dict[str, Any],
        moment: Moment,
    ) -> list[Point]:
        points = []
        # Conversion adds an underscore to a name that Cell reserves.
        spelled = {re.sub(r"_\b", "", source): item for source, item in bound.items()} | bound
        spelled |= {re.sub(r"\.grad$", "._grad", source): item for source, item in bound.items()}
        for source in dict.fromkeys(value.source for value in values):
            item = spelled[source] if source in spelled else self.look_up(source, frame)
            if item is MISSING:
                continue
            parts = self._parts(source, item)
            for value in (value for value in values if value.source == source):
                # A checkpoint's dicts may hold other things.
                if value.name in parts or not ("['" in value.name or value.dtype == NUMBER):
                    found = parts.get(value.name, item if value.name == source else None)
                    points.append(point := self.compare(event, value, found, moment))
                    if point.differs:
                        self._blame_shared_memory(point, frame)
                    elif point.status == AGREES and self.framework.is_tensor(found):
                        self._agreed[frame.f_code, value.name] = weakref.ref(found), value, point
        self.depart()
        return points

    def _blame_shared_memory(self, point: Point, frame: FrameType) -> None:
        """An operand may have changed since it agreed, being no copy of what it was made from."""
        site, read = self.program.running(), self.framework.read
        tensors = {n: item for n, item in frame.f_locals.items() if self.framework.is_tensor(item)}
        for name in sorted(site.reads & tensors.keys() - set(site.binds) if site else ()):
            if not (known := self._agreed.get((frame.f_code, name))) or name in self.suspects:
                continue
            reference, value, earlier = known
            if reference() is tensors[name] and not self.judge.read(value, tensors[name]).agrees:
                for other in sorted(tensors.keys() - {name}):
                    if np.may_share_memory(read(tensors[name]), read(tensors[other])):
                        why = phrase(
                            "the port's `{name}` shares memory with `{other}` and changed too",
                            name=name,
                            other=other,
                        )
                        return point.move_to(
                            earlier,
                            phrase(
                                "{why}, which shows at {place}", why=why, place=point.torch.place
                            ),
                        )

    def _of_last_step(self, call: int, site: Site, source: str) -> list[int]:
        variables = self.pairing.variables(self.phase, self.step - 1, call, site.function)
        return (
            variables[source].events[-1:]
            if call == -1 and source in variables and not site.writes
            else []
        )

    def _by_name(self, site: Site, frame: FrameType, source: str, item: Any) -> None:
        parts = self.compared_parts(site, source, item)
        call = self.calls[-1].event if self.calls else -1
        variables = self.pairing.variables(self.phase, self.step, call, site.function)
        if self._completes(site, frame, item) or source not in variables:
            return
        events, bindings = self.trace.events, variables[source]
        if isinstance(item, np.ndarray):  # it may stand for a tensor, unless that needs a gradient
            wanted = (v for n in bindings.ahead()[:1] for v in pairing.values_of(events[n], source))
            parts = {source: item} if any(value.tracked for value in wanted) else parts
        if not parts:
            return

        def agrees(number: int, name: str) -> bool:
            values = pairing.values_of(events[number], name)
            found = (parts.get(source + value.name[len(name) :]) for value in values)
            return all(self.judge.read(value, part).agrees for value, part in zip(values, found))

        number = next((each for each in bindings.ahead() if agrees(each, source)), None)
        if number is not None:
            bindings.matched = bindings.tried = bindings.events.index(number) + 1
            for point in self._tried.pop((number, source), ()):  # the port took two steps for it
                point.status = HARMLESS
        elif bindings.tried == len(bindings.events):
            return
        elif any(agrees(each, source) for each in self._of_last_step(call, site, source)):
            return  # `loss = train_step(...)` is bound only after the step
        elif any(agrees(n, name) for name, other in variables.items() for n in other.ahead()[:1]):
            return  # another variable's value, under this name
        else:
            number = bindings.events[bindings.tried]
            bindings.tried += 1
            is_random = any(value.draws for value in pairing.values_of(events[number], source))
            if self.phase == "build" and not is_random:  # what matters of it shows in the outputs
                return
        event = self.arrive(number)
        values = pairing.values_of(event, source) + [v for v in event.values if v.kind == "alias"]
        moment = Moment("", 0, site.place, self.loss_at(site))
        points = self._compare_bound(event, values, frame, {source: item}, moment)
        self._tried[number, source] = [point for point in points if point.differs]
        if self._tried[number, source] and self.framework.is_tensor(item):
            self._doubted[source] = weakref.ref(item), number

    def on_agreeing_input(self, tensor: Any) -> None:
        """The variable holds an intermediate of PyTorch's statement, and not its result."""
        for source, (reference, number) in list(self._doubted.items()):
            if reference() is tensor:
                self._acquit(source, number)

    def _acquit(self, source: str, number: int) -> None:
        del self._doubted[source]
        for point in self._tried.pop((number, source), ()):
            point.status = HARMLESS

    def _completes(self, site: Site, frame: FrameType, item: Any) -> bool:
        """Whether it goes on from a variable that differed, to far nearer what that should be."""
        for source in sorted(site.reads & self._doubted.keys() - set(site.binds)):
            number = self._doubted[source][1]
            event, earlier = self.trace.events[number], self._tried.get((number, source))
            value, *others = pairing.values_of(event, source)
            if others or not earlier or not (reading := self.judge.read(value, item)).fits:
                continue
            if reading.distance.error < min(earlier[0].error or 1, 1) / 10:
                self._acquit(source, number)
                self.compare(event, value, item, Moment("", 0, site.place, self.loss_at(site)))
                return True
        return False
