"""PyTorch's unwatched run. Its trace holds the draws, the first weights and the steps."""

import sys
import time
from pathlib import Path
from typing import Any

from ...phrases import phrase
from ..job import Job
from ..result import Failure
from .in_torch import Framework
from .observer import Moment
from .recorder import Recorder
from .sites import Site
from .torch_draws import INITIAL, marks_of
from .unwatched import Unwatched, is_overdue


class UnwatchedRecorder(Unwatched, Recorder):
    def __init__(self, framework: Framework, job: Job, folder: Path) -> None:
        super().__init__(framework, job, folder)
        self.start_course(Path(job.trace), self.tensors)
        self._started = time.monotonic()

    def after(self, number: int) -> None:
        if is_overdue(self._started, self.job, 2) and self.is_active:
            self.course.obstacle = phrase(
                "PyTorch's run is long, and has no step at which to stop it"
            )
            self._stop()
        site, frame = self.program.sites[number], sys._getframe(1)
        if site.writes and self.is_active:
            with self.working():
                for item in (self.look_up(source, frame) for source in site.binds):
                    if self.framework.is_tensor(item):
                        marks_of(item).written = number
        self.bind(number, frame)

    def writer_of(self, tensor: Any) -> int:
        return marks_of(tensor).written

    def on_binding(self, site: Site, bound: dict[str, Any]) -> None:
        moment, values = self.moment(f"{site.place}:{site.ordinal}", site.place), []
        for source, item in bound.items():
            is_module = isinstance(item, self.framework.module_type)
            parts = (self.framework.state if is_module else self.framework.tensors)(item, source)
            drawn = {name: x for name, x in parts.items() if INITIAL in marks_of(x).draws}
            values += self._values("variable", drawn, source=source, whole=True)
        if values:
            self._add(moment, values)

    def on_state(self, moment: Moment, root: Any) -> None:
        state = self.framework.state(root, moment.module) if moment.visit == 1 else {}
        if self.step:  # it may have learned from another model by now
            marked = ((name, marks_of(x)) for name, x in state.items())
            state = {
                n: state[n] for n, marks in marked if INITIAL in marks.draws | marks.since_state
            }
        is_last = not self.step and moment.visit > 1 and self._is_enough()
        if state or is_last:
            self._add(moment, self._values("weight", state, whole=True))
        if is_last:
            self._stop()

    def on_step(self, moment: Moment, weights: list[Any], gradients: list[Any] | None) -> None:
        if gradients is None:
            self._add(moment, [])
            self.step += 1
            if self.step >= self.job.steps or self._is_enough():
                self._stop()

    def _is_enough(self) -> bool:
        is_full = self.tensors.size > self.job.max_trace_bytes / 4 and not self.job.peers
        return is_full or is_overdue(self._started, self.job)

    def _stop_at_cap(self) -> None:
        if self.tensors.size > self.job.max_trace_bytes:
            self.course.obstacle = phrase("PyTorch's draws passed the trace's cap")
            self._stop()

    def conclude(self, failure: Failure | None) -> None:
        for value in (value for event in self.trace.events for value in event.values):
            value.draws, value.written = [], -1
        self.end_course(has_ended=not self.trace.stopped)
        super().conclude(failure)
