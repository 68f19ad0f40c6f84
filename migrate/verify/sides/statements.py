"""Pair the port's statements with the original's: by the line map, or else by variable name."""

from pathlib import Path
from types import FrameType
from typing import Any

from ..job import Job
from ..result import HARMLESS, Point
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

    def skips(self, site: Site) -> bool:
        return not self.judge.exact and super().skips(site)

    def on_statement(
        self, site: Site, frame: FrameType, bound: dict[str, Any], found: dict[str, Any]
    ) -> None:
        if not self.judge.exact:
            for source, item in bound.items():
                self._by_name(site, frame, source, item)
        elif original := self.pairing.original(site.place):
            moment = self.moment(f"{original}:{site.ordinal}", site.place)
            if event := self.find(moment):
                self._compare_bound(event, event.values, frame, bound, moment)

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
        for source in dict.fromkeys(value.source for value in values):
            item = bound[source] if source in bound else self.look_up(source, frame)
            if item is MISSING:  # conversion renamed it
                continue
            parts = self._parts(source, item)
            for value in (value for value in values if value.source == source):
                # A checkpoint's dicts may hold other things.
                if value.name in parts or not ("['" in value.name or value.dtype == NUMBER):
                    found = parts.get(value.name, item if value.name == source else None)
                    points.append(self.compare(event, value, found, moment))
        self.depart()
        return points

    def _by_name(self, site: Site, frame: FrameType, source: str, item: Any) -> None:
        parts = self.framework.tensors(item, source, numbers=site.reads_out)
        call = self.calls[-1].event if self.calls else -1
        variables = self.pairing.variables(self.phase, self.step, call, site.function)
        if not parts or source not in variables:
            return
        events, bindings, moment = self.trace.events, variables[source], Moment("", 0, site.place)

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
        points = self._compare_bound(event, values, frame, {source: item}, moment)
        self._tried[number, source] = [point for point in points if point.differs]
