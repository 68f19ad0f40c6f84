"""Run a program against a trace: the port, or PyTorch again for the noise floor."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ...phrases import clauses, phrase
from ..job import Job
from ..result import AGREES, CONSEQUENCE, COPIED, HARMLESS, Failure, Point
from ..tensor_files import TensorReader
from ..trace import ORDER, Draw, Event, Trace, Value
from . import measure, pairing
from .backflow import Backflow
from .framework import BaseFramework
from .judge import FORWARD, OF_WEIGHTS, UNSTABLE, Judge, blank_point
from .observer import FREE_PHASES, Call, Moment, Observer
from .own_draws import DrawHistory


class Follower(Observer):
    """Compares weights, and what passes between modules. Statements come in a subclass."""

    def __init__(self, framework: BaseFramework, job: Job, folder: Path, trace: Trace) -> None:
        super().__init__(framework, job, folder, trace)
        self.tensors = TensorReader(Path(job.trace), trace.array_keys)
        if job.is_kept:
            self.tensors.require_intact()
        self.judge = Judge(framework, self.tensors, job, trace.draws)
        self.pairing = pairing.Pairing(trace, job, self.judge.exact)
        self.backflow = Backflow(self.judge)
        self.reached: dict[int, int] = {}  # each paired event, and how many points came before it
        self.passed = 0  # the event after the last paired one
        self.suspects: dict[str, Point] = {}  # variables that missed a write through an alias
        self._layers: dict[str, Moment] = {}
        self._histories: dict[Any, DrawHistory] = defaultdict(DrawHistory)
        self._has_saved = False

    def renamed(self, path: str) -> str:
        return pairing.renamed(path, self.job.renames)

    def start_phase(self, phase: str) -> None:
        super().start_phase(phase)
        self.judge.contaminated = False
        self.backflow.passed.clear()
        self.suspects.clear()

    def input(self, key: str, dtype: str) -> Any:
        return self.framework.tensor(self.judge.as_given(self.tensors[key], dtype), dtype)

    def take_draw(
        self, kinds: tuple[str, ...], size: int, own: Any = None
    ) -> tuple[str, np.ndarray] | None:
        """The kind and the values of PyTorch's next such draw here, if it made one.

        `own` is what the port drew itself, which is of the first of `kinds`.
        """
        if not self.is_active:
            return None
        number = self.pairing.draw(self.phase, self.step, self.place(), self.passed, kinds, size)
        if number is None:
            return None
        self.judge.replayed.add(number)
        draw = self.trace.draws[number]
        if own is not None:
            with self.working():
                self._look_at_draw(draw, kinds[0], self.framework.read(own))
        return draw.kind, self.tensors[draw.key]

    def _look_at_draw(self, draw: Draw, kind: str, own: np.ndarray) -> None:
        history = self._histories[draw.place, self.place()]
        if problem := history.problem((draw.kind, kind), self.tensors[draw.key], own):
            point = blank_point(self.phase, self.step, "draw", "", "")
            point.torch.place, point.mindspore.place = self.trace.place(draw.place), self.place()
            point.problem = problem
            self.judge.points.append(point)
            self.judge.independent.add(id(point))

    def find(self, moment: Moment) -> Event | None:
        number = self.pairing.numbers.get((self.phase, moment.key, moment.visit))
        return None if number is None else self.arrive(number)

    def arrive(self, number: int) -> Event:
        self.reached.setdefault(number, len(self.judge.points))
        self.passed = number + 1
        return self.trace.events[number]

    def depart(self) -> None:
        if self.passed < len(self.trace.events):
            self.step = self.trace.events[self.passed].step
        elif self.trace.stopped:
            self.finish()

    def point(self, event: Event, kind: str, name: str, moment: Moment) -> Point:
        trace, module = self.trace, event.module
        if kind in OF_WEIGHTS and name[:1].isdigit():
            module, _, name = name.rpartition(".")
        point = blank_point(event.phase, event.step, kind, trace.module_name(module), name)
        is_of_layer = kind in OF_WEIGHTS and kind != "update"  # that is the optimizer's work
        own = self._layers.get(module, moment) if is_of_layer else moment
        layer = self.pairing.layers.get(module, event) if is_of_layer else event
        point.torch.place = trace.place(event.place) or trace.place(layer.place)
        point.mindspore.place = moment.place or own.place
        point.torch.built, point.mindspore.built = trace.place(layer.built), own.built
        point.torch.layer = layer.layer
        return point

    def compare(
        self, event: Event, value: Value, item: Any, moment: Moment, least: float = 0.0
    ) -> Point:
        kind = "variable" if value.kind == "alias" else value.kind
        name = value.name.removeprefix("return") if kind == "return" else value.name
        point = self.point(event, kind, name, moment)
        self.judge.compare(point, value, item, self.phase not in FREE_PHASES, least)
        if self.judge.calibrating:
            return point
        site = self.program.running()
        if value.kind in FORWARD and self.framework.is_tensor(item) and self.phase != "eval":
            self.backflow.watch(point, value, item, site)
        if point.differs and value.kind == "alias":
            point.status, point.problem = (
                HARMLESS,
                phrase("PyTorch's write reaches it, and the port's does not"),
            )
            self.suspects.setdefault(name, point)
        elif point.differs:
            self._blame(point, value, site.reads if site else frozenset())
        else:
            self.suspects.pop(value.source, None)
        return point

    def _blame(self, point: Point, value: Value, reads: frozenset[str]) -> None:
        for name in reads & self.suspects.keys():
            self.suspects.pop(name).status = CONSEQUENCE
            self.judge.independent.discard(id(point))
        if written := self.trace.place(value.written):
            writes = (p for p in self.judge.points[::-1] if p.torch.place == written)
            if write := next(writes, None):
                point.move_to(
                    write,
                    phrase(
                        "it was written here, and is next used at {place}", place=point.torch.place
                    ),
                )
            else:
                point.problem = clauses(
                    point.problem,
                    phrase("PyTorch last wrote into it at {written}", written=written),
                )
        if not self._has_saved:  # in case the port goes on to crash
            self._has_saved = True
            self.judge.name_causes()
            self.outcome.points = self.judge.points
            self.outcome.save(self.folder)

    def compare_all(self, event: Event, found: Mapping[str, Any], moment: Moment) -> list[Point]:
        values = [value for value in event.values if value.name in found or not value.optional]
        return [self.compare(event, value, found.get(value.name), moment) for value in values]

    def is_wrapper(self, module: Any) -> bool:
        """Such as TrainOneStepCell: it holds the counterpart of PyTorch's next outermost module."""
        root = str(len(self.roots))
        wanted = {name for name in self.pairing.weight_names if name.startswith(f"{root}.")}

        def paired(member: Any) -> int:
            return len(wanted & self.pairing.weights(self.framework.state(member, root)).keys())

        _, *members = (member for _, member in self.framework.modules(module, ""))
        most = max(map(paired, members), default=0)
        holds_root = any(self.known(member).path.isdigit() for member in members)
        # It may list its member's weights as its own, too.
        is_spare = most >= max(paired(module), 1) or (holds_root and not paired(module))
        return is_spare and not self.judge.exact

    def state(self, module: Any, path: str) -> dict[str, Any]:
        """A port may keep a buffer as a plain attribute."""
        plain = {
            f"{prefix}.{name}": item
            for prefix, owner in self.framework.modules(module, path)
            for name, item in vars(owner).items()
            if self.framework.is_tensor(item)
        }
        return self.pairing.weights(plain | self.framework.state(module, path))

    def on_state(self, moment: Moment, root: Any) -> None:
        if not (event := self.find(moment)):
            return
        state = self.state(root, moment.module)
        if moment.visit == 1 and self.phase in ("script", "weights"):
            self._require_pairs(event, root, state, moment)
        if self.phase == "weights":
            for value in event.values:
                if value.name in state:
                    self.judge.give(value, state[value.name])
        else:
            self.compare_all(event, state, moment)
        self.depart()

    def _require_pairs(
        self, event: Event, root: Any, state: dict[str, Any], moment: Moment
    ) -> None:
        for path, member in self.framework.modules(root, moment.module):
            self._layers[self.renamed(path)] = Moment("", 0, built=self.known(member).built)
        points, taken = [], {id(state[v.name]) for v in event.values if v.name in state}
        for value in event.values:
            if value.name not in state and not value.optional:
                points.append(point := self.point(event, "weight", value.name, moment))
                point.torch.shape, point.torch.dtype = value.shape, value.dtype
                point.problem = phrase("the port has no such weight")
            elif value.name in state and not self.judge.read(value, state[value.name]).fits:
                if not value.optional:
                    points.append(self.compare(event, value, state[value.name], moment))
                    self.judge.points.pop()
                del state[value.name]
        learned = self.pairing.weights(self.framework.state(root, moment.module, "parameters"))
        for name, tensor in learned.items():
            is_extra = id(tensor) not in taken and name not in self.pairing.weight_names
            if is_extra and tensor.requires_grad:
                points.append(point := self.point(event, "weight", name, moment))
                point.mindspore.shape = list(tensor.shape)
                point.mindspore.dtype = self.framework.dtype(tensor)
                point.problem = phrase(
                    "PyTorch has no such weight; pair names with --rename PORT=TORCH"
                )
        if points and not self.judge.calibrating:
            self.judge.points += points
            self.judge.independent.update(map(id, points))
            self.trace.events = []  # nothing after this can be compared, or missed
            self.finish()

    def on_enter(self, moment: Moment, call: Call) -> None:
        call.first_point, event = len(self.judge.points), self.find(moment)
        call.event = self.passed - 1 if event else -2
        self._layers[moment.module] = moment
        if event:
            # A port may pass by keyword what the original passes by position.
            for value in (value for value in event.values if value.name in call.inputs):
                if self.compare(event, value, call.inputs[value.name], moment).status == AGREES:
                    self.on_agreeing_input(call.inputs[value.name])
            self.depart()

    def on_agreeing_input(self, tensor: Any) -> None:
        """A layer was given this, as PyTorch's was."""

    def on_exit(self, moment: Moment, call: Call, output: Any) -> None:
        if not (event := self.find(moment)):
            return
        judge, is_whole = self.judge, self.framework.is_whole(call.module)
        before = judge.points[call.first_point :] if is_whole else []
        is_fed_alike = bool(before) and all(point.status == AGREES for point in before)
        found = dict(self.framework.leaves(output, ""))
        found |= self.state(call.module, call.path) if is_whole else {}
        points = self.compare_all(event, found, moment)
        if event.training != call.module.training:
            ours, theirs = (phrase("eval"), phrase("training"))[:: 1 if event.training else -1]
            for point in (point for point in points if point.differs):
                why = phrase(
                    "The port's layer is in {ours} mode, and PyTorch's in {theirs} mode",
                    ours=ours,
                    theirs=theirs,
                )
                point.explanations = [
                    clauses(why, phrase("a Cell starts in eval mode, until `set_train()`"))
                ]
        if wrong := next((point for point in points if point.differs), None):
            self._blame_idle_layer(wrong, call)
        if is_fed_alike:
            judge.independent.update(map(id, points))
        outputs = [point for point in points if point.kind == "layer"]
        if outputs and all(point.status == AGREES for point in outputs):
            judge.dismiss(call.first_point)
        self.depart()

    def _blame_idle_layer(self, point: Point, call: Call) -> None:
        """A child that the port has, and that only PyTorch called."""
        for number in range(call.event + 1, self.passed) if call.event >= 0 else ():
            event = self.trace.events[number]
            if event.key.startswith("enter ") and number not in self.reached:
                if own := self._layers.get(event.module):
                    point.torch.built, point.mindspore.built = (
                        self.trace.place(event.built),
                        own.built,
                    )
                    point.problem = clauses(
                        point.problem,
                        phrase(
                            "the port did not run {module}",
                            module=self.trace.module_name(event.module),
                        ),
                    )
                    return

    def on_step(self, moment: Moment, weights: list[Any], gradients: list[Any] | None) -> None:
        if not (event := self.find(moment)):
            if not self.trace.stopped and not self.judge.calibrating:
                point = blank_point(self.phase, self.step, "update", "", "")
                point.mindspore.place = moment.place
                point.problem = phrase(
                    "the port takes more optimizer steps than PyTorch's {steps}",
                    steps=self.trace.steps,
                )
                self.judge.points.append(point)
            self.finish()
        state = self.pairing.weights(self.state_of_roots("parameters"))
        state |= {f"parameter {at}": weight for at, weight in enumerate(weights)}
        for value in event.values:
            if value.kind != "gradient":
                self.compare(event, value, state.get(value.name), moment)
        if gradients is not None:
            given = dict(zip(map(id, weights), gradients))
            self._compare_gradients(event, {n: given.get(id(w)) for n, w in state.items()}, moment)
        self.depart()

    def _compare_gradients(self, event: Event, found: Mapping[str, Any], moment: Moment) -> None:
        values = [value for value in event.values if value.kind == "gradient"]
        # Some are zero by cancellation, and are judged by their neighbours' size.
        sizes = (measure.typical(self.tensors[value.key]) for value in values if value.key)
        least = 1e-2 * max(sizes, default=0.0)
        # In the order of the backward pass.
        points = [self.compare(event, v, found.get(v.name), moment, least) for v in values[::-1]]
        if wrong := next((point for point in points if point.differs), None):
            if culprit := self.backflow.culprit():
                point, problem = culprit
                wrong.name = ".".join(filter(None, (wrong.module, wrong.name)))
                wrong.module = point.module
                wrong.move_to(point, problem)
        elif points and self.phase == "script":
            self.judge.dismiss(0, only_form=True)
        self.backflow.passed.clear()
        self.judge.blind = False

    def on_results(self, moment: Moment, kind: str, results: dict[str, Any]) -> None:
        if not (event := self.find(moment)):
            return
        if kind == "gradient":
            return self._compare_gradients(event, self.pairing.weights(results), moment)
        found = self.pairing.weights(results) if kind == "buffer" else results
        self.compare_all(event, found, moment)
        wanted = {value.name for value in event.values}
        for name in found.keys() - wanted if kind == "output" else ():
            if self.framework.is_tensor(found[name]) and not self.judge.calibrating:
                self.judge.points.append(point := self.point(event, kind, name, moment))
                point.mindspore.shape = list(found[name].shape)
                point.mindspore.dtype = self.framework.dtype(found[name])
                point.problem = phrase("the port returns a tensor that PyTorch does not")

    def conclude(self, failure: Failure | None) -> None:
        if self.judge.calibrating:
            return self.trace.save(Path(self.job.trace))
        if failure is None:
            self._report_unreached()
        self.judge.name_causes(failure is not None)
        self.outcome.points = self.judge.points
        self.outcome.warnings += self.warnings()

    def _report_unreached(self) -> None:
        own = {
            f"{self.pairing.original(site.place)}:{site.ordinal}": site.place
            for site in self.program.sites
        }
        environments = self.trace.environment, self.outcome.environment
        # A program may branch on its device.
        is_alike = self.judge.exact and len({each and each.device for each in environments}) == 1
        for number, event in enumerate(self.trace.events):
            is_step = event.key in ("gradients", "update")
            if number not in self.reached and (is_step or (is_alike and event.key in own)):
                moment = Moment("", 0, own.get(event.key))
                kind, name = ("update", "") if is_step else ("variable", event.values[0].name)
                point = self.point(event, kind, name, moment)
                point.problem = (
                    phrase("PyTorch took this step, and the port did not")
                    if is_step
                    else phrase("PyTorch ran this, and the port did not")
                )
                later = (at for other, at in self.reached.items() if other > number)
                self.judge.points.insert(min(later, default=len(self.judge.points)), point)
                return

    def missed_draws(self) -> set[str]:
        """Their places."""
        return {
            str(self.trace.place(draw.place))
            for number, draw in enumerate(self.trace.draws)
            if number not in self.judge.replayed
            and draw.kind not in ("empty", ORDER)
            and draw.position < self.passed
            and draw.phase not in ("build", *FREE_PHASES[1:])  # what a model builds is copied
        }

    def warnings(self) -> list[str]:
        copied = (p for p in self.judge.points if p.status == COPIED and p.kind != "weight")
        skipped = sum(p.kind in ("gradient", "output") or p.allowed >= UNSTABLE for p in copied)
        warnings: list[str] = [
            phrase(
                "PyTorch's random draw at {place} could not be replayed in the port", place=place
            )
            for place in sorted(self.missed_draws())
        ]
        if "torch" in sys.modules:
            warnings.append(
                phrase("The port imports torch, and what that computes is not compared")
            )
        if skipped:
            warnings.append(
                phrase(
                    "{skipped} values are random or unstable, and were not compared",
                    skipped=skipped,
                )
            )
        return warnings
