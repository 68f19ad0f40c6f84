"""Follow a running program: its statements, the calls of its modules and its optimizer steps."""

import contextlib
import functools
import itertools
import os
import sys
import threading
import time
import traceback
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from ...phrases import phrase
from ..job import PROGRESS, Job, Outcome, read_outcome
from ..result import Failure, Place
from ..trace import Trace
from .constructors import real_call
from .framework import BaseFramework
from .origins import Origins
from .plain_random import seed_plain
from .program import Program
from .sites import Site, compiled

MISSING = object()
RETURN = "return"
# In these phases only a model's results are compared, and nothing inside it is resynchronised.
FREE_PHASES = ("end to end", "compiled", "compiled train")
_IDLE_VISITS = 200  # after so many with no tensor, a statement is taken for plain Python

_LINGERING = 60  # seconds


@dataclass
class Moment:
    """Where the program is. It becomes an Event, or is paired with one."""

    key: str
    visit: int
    place: Place | None = None
    built: Place | None = None
    module: str = ""


@dataclass
class Call:
    """A module that is running."""

    module: Any
    path: str  # its own, or that of the nearest caller that has one
    inputs: dict[str, Any]
    opaque: bool  # the layers that it calls are not compared
    event: int = -1
    first_point: int = 0


@dataclass
class _Known:
    reference: Any  # its callback removes this record
    path: str = ""
    built: Place | None = None
    scheduler: Place | None = None  # of an optimizer


class Observer:
    def __init__(self, framework: BaseFramework, job: Job, folder: Path, trace: Trace) -> None:
        self.framework, self.job, self.folder, self.trace = framework, job, folder, trace
        self.program, self.origins, self.outcome = Program(Path(job.root)), Origins(), Outcome()
        self.phase, self.step = "build" if job.expression else "script", 0
        self.calls: list[Call] = []
        self.roots: list[Any] = []  # weak references to the outermost modules
        self.failed_call: tuple[BaseException, Call] | None = None
        self.busy = self.is_differentiating = False
        self._known: dict[int, _Known] = {}
        self._losses: dict[Place | None, Place | None] = {}
        self._order = itertools.count(1)
        self._visits: Counter[tuple[str, str]] = Counter()
        self._thread, self._progress_time = threading.get_ident(), 0.0
        os.register_at_fork(after_in_child=lambda: setattr(self, "busy", True))

    def on_statement(
        self, site: Site, frame: FrameType, bound: dict[str, Any], found: dict[str, Any]
    ) -> None:
        """`bound` is by expression; `found` holds the tensors in it."""

    def on_state(self, moment: Moment, root: Any) -> None:
        """Before each call of an outermost module."""

    def on_enter(self, moment: Moment, call: Call) -> None:
        """Before a call of any module of a model."""

    def on_exit(self, moment: Moment, call: Call, output: Any) -> None:
        """After it."""

    def on_step(self, moment: Moment, weights: list[Any], gradients: list[Any] | None) -> None:
        """Before an optimizer's step, and after it with no gradients."""

    def on_results(self, moment: Moment, kind: str, results: dict[str, Any]) -> None:
        """A model's outputs, gradients or buffers."""

    def conclude(self, failure: Failure | None) -> None:
        """The program has ended, or is stopped."""

    def is_wrapper(self, module: Any) -> bool:
        return False

    def renamed(self, path: str) -> str:
        return path

    @property
    def is_active(self) -> bool:
        is_own = not self.busy and threading.get_ident() == self._thread
        return is_own and not self.framework.in_backward()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        before, self.busy = self.busy, True
        try:
            yield
        finally:
            self.busy = before

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """Nothing is observed meanwhile, and no error of ours reaches the user's handlers."""
        try:
            with self.paused():
                yield
        except Exception:
            self.outcome.refusal = f"verify itself failed:\n{traceback.format_exc()}"
            self.leave()

    def start_phase(self, phase: str) -> None:
        self.phase, self.is_differentiating = phase, False
        # Each run has drawn its own share by now, for weights and inputs.
        self.framework.seed(self.job.seed)
        seed_plain(self.job.seed)

    def finish(self, failure: Failure | None = None) -> NoReturn:
        with self.working():
            self.outcome.failure = failure
            for site in (site for site in self.program.sites if site.is_hooked):
                (self.outcome.ran if site.order else self.outcome.idle).append(site.place)
            self._check_device()
            self.conclude(failure)
        self.leave()

    def _check_device(self) -> None:
        used, environment = self.framework.device_used(), self.outcome.environment
        if used and environment and used != environment.device:
            if self.job.device != "auto":
                self.outcome.refusal = phrase(
                    "{file}: the device {device} was asked for, and the program put its "
                    "tensors on the {used}",
                    file=self.job.file,
                    device=self.job.device,
                    used=used,
                )
            environment.device, environment.device_name = used, ""

    def leave(self) -> NoReturn:
        self.outcome.finished = True
        self.outcome.save(self.folder)
        with contextlib.suppress(Exception):  # the program may have closed or replaced it
            sys.stdout.flush()
        # The other ranks would take this one's end for a failure.
        deadline = time.monotonic() + _LINGERING * (not self.outcome.failure)
        for peer in map(Path, self.job.peers):
            while time.monotonic() < deadline and not read_outcome(peer).finished:
                time.sleep(0.2)
        os._exit(0)

    def moment(self, key: str, place: Place | None = None, **details: Any) -> Moment:
        self._visits[self.phase, key] += 1
        if (now := time.monotonic()) > self._progress_time:
            self._progress_time = now + 0.5
            stage = f"step {self.step + 1}" if self.phase == "script" else self.phase
            (self.folder / PROGRESS).write_text(f"{stage}, {place}" if place else stage)
        details.setdefault("module", self.calls[-1].path if self.calls else "")
        return Moment(key, self._visits[self.phase, key], place, **details)

    def place(self) -> Place | None:
        site = self.program.running()
        return site.place if site else None

    def loss_at(self, site: Site) -> Place | None:
        """Where the layer was built that this statement calls, if that is part of no model."""
        built = self._losses.get(site.place)
        return built if built and built.line != site.place.line else None

    def look_up(self, expression: str, frame: FrameType) -> Any:
        try:
            return eval(compiled(expression), frame.f_globals, frame.f_locals)
        except Exception:
            return MISSING

    def reach(self, number: int) -> Site:
        site = self.program.sites[number]
        site.order, site.runs = site.order or next(self._order), site.runs + 1
        return site

    def saved(self, content: Any) -> None:
        """What the program is about to write as a checkpoint."""

    def after(self, number: int) -> None:
        site = self.reach(number)
        if self.is_active and self.phase not in FREE_PHASES and not self.skips(site):
            frame = sys._getframe(1)
            with self.working():
                self._statement(site, frame, {e: self.look_up(e, frame) for e in site.binds})

    def returned(self, number: int, value: Any) -> Any:
        site = self.reach(number)
        if self.is_active and self.phase not in FREE_PHASES and not self.skips(site):
            frame = sys._getframe(1)
            with self.working():
                self._statement(site, frame, {RETURN: value})
        return value

    def compared_parts(self, site: Site, source: str, item: Any) -> dict[str, Any]:
        """Its tensors; numbers that were read out of some; and arrays that NumPy drew."""
        kinds = (np.ndarray, np.generic, int, float) if site.reads_out else ()
        return self.framework.tensors(item, source, kinds + (np.ndarray,) * site.draws_arrays)

    def skips(self, site: Site) -> bool:
        return site.idle_visits > _IDLE_VISITS

    def _statement(self, site: Site, frame: FrameType, bound: dict[str, Any]) -> None:
        found: dict[str, Any] = {}
        for expression, value in bound.items():
            found |= self.framework.tensors(value, expression)
        if found:
            self.origins.note_statement(site, frame, found)
        site.idle_visits = 0 if found or site.reads_out else site.idle_visits + 1
        self.on_statement(site, frame, bound, found)

    def known(self, module: Any) -> _Known:
        table, key = self._known, id(module)
        if key not in table:
            table[key] = _Known(weakref.ref(module, lambda _: table.pop(key, None)))
        return table[key]

    def watch_construction(self, kind: Any) -> None:
        construct = kind.__init__

        @functools.wraps(construct)
        def observed_construct(instance: Any, /, *args: Any, **kwargs: Any) -> None:
            call = real_call(instance, sys._getframe(1))
            construct(instance, *args, **kwargs)
            self._constructed(instance, call)

        kind.__init__ = observed_construct

    def _constructed(self, made: Any, call: str) -> None:
        for frame, site in self.program.frames(sys._getframe()):
            if frame.f_code.co_name != "__init__" or frame.f_locals.get("self") is not made:
                # One line of a long Sequential(...) says more than the whole statement.
                built = self.known(made).built = replace(
                    self.program.line_of(frame, site), call=call
                )
                if {"last_epoch", "optimizer"} <= vars(made).keys():
                    self.known(made.optimizer).scheduler = built
                return

    def rate_setter(self, optimizer: Any) -> Place | None:
        return self.known(optimizer).scheduler or self.known(optimizer).built

    def add_root(self, module: Any) -> None:
        members = list(self.framework.modules(module, str(len(self.roots))))
        self.roots.append(weakref.ref(module))
        for path, member in reversed(members):
            self.known(member).path = self.renamed(path)

    def state_of_roots(self, kinds: str = "parameters buffers") -> dict[str, Any]:
        alive = ((str(number), root()) for number, root in enumerate(self.roots))
        states = (self.framework.state(root, at, kinds) for at, root in alive if root is not None)
        return {name: tensor for state in states for name, tensor in state.items()}

    def call_module(self, module: Any, call: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        if not self.is_active:
            return call(module, *args, **kwargs)
        with self.working():
            current, is_compared = self._enter(module, args, kwargs)
        try:
            output = call(module, *args, **kwargs)
        except BaseException as error:
            if self.failed_call is None or self.failed_call[0] is not error:
                self.failed_call = error, current
            raise
        finally:
            self.calls.pop()
        with self.working():
            place = self.place()
            outputs = self.framework.tensors(output, "")
            self.origins.note(outputs.values(), place, current.inputs.values())
            if is_compared:
                details = {"built": self.known(module).built, "module": current.path}
                self.on_exit(self.moment(f"exit {current.path}", place, **details), current, output)
            elif not self.calls:
                self._losses[place] = self.known(module).built
        return output

    def _enter(self, module: Any, args: Any, kwargs: Any) -> tuple[Call, bool]:
        framework, known, place = self.framework, self.known(module), self.place()
        outer = self.calls[-1] if self.calls else Call(None, "", {}, False)
        is_seen = not outer.opaque and self.phase not in FREE_PHASES
        is_new = is_seen and not known.path and bool(framework.state(module, ""))
        is_wrapper = is_new and self.is_wrapper(module)
        if is_new and not is_wrapper:
            self.add_root(module)
        is_compared = is_seen and bool(known.path)
        inputs: dict[str, Any] = {}
        for name, value in (*enumerate(args), *kwargs.items()):
            inputs |= framework.tensors(value, str(name))
        self.origins.note(inputs.values(), place)
        path = known.path or outer.path
        is_opaque = outer.opaque or (framework.is_whole(module) and not is_wrapper)
        call = Call(module, path, inputs, is_opaque, outer.event)
        if is_compared:
            details = {"built": known.built, "module": path}
            if path.isdigit() or not outer.path:
                self.on_state(self.moment(f"state {path}", place, **details), module)
            self.on_enter(self.moment(f"enter {path}", place, **details), call)
        self.calls.append(call)
        return call, is_compared

    def optimizer_step(
        self, optimizer: Any, weights: list[Any], gradients: list[Any] | None
    ) -> None:
        if self.is_active:
            with self.working():
                key = "update" if gradients is None else "gradients"
                moment = self.moment(key, self.place(), built=self.known(optimizer).built)
                self.on_step(moment, weights, gradients)

    def results(self, kind: str, results: dict[str, Any]) -> None:
        with self.working():
            self.on_results(self.moment(f"model {kind}", module="0"), kind, results)
