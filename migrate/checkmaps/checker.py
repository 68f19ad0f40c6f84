"""Check one entry: convert each trial, run both sides, and see that every rule was reached."""

import importlib.util
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import numpy as np

from ..maps.entries import SIGNATURE, TENSOR, Case, Entry
from ..maps.table import REPLACED_PACKAGES
from ..project.conversion import FileResult, convert_sources
from ..report.findings import UNSUPPORTED
from ..rewrite.context import Options
from ..verify.devices import Device
from .compare import Array, Strictness, difference, initial_difference
from .edges import edges_of
from .sides import MindSporeSide, TorchSide
from .signatures import SignatureCheck, check_signatures
from .trials import Trial, trials_of
from .watch import Died, Watch


@dataclass(frozen=True)
class Settings:
    options: Options
    with_edges: bool
    torch_device: Device
    mindspore_device: Device

    @property
    def expects_records(self) -> bool:
        """Whether each of an entry's `differs` must show. They were recorded on CPU."""
        return self.with_edges and self.torch_device.kind == self.mindspore_device.kind == "cpu"


@dataclass
class Verdict:
    problems: list[str] = field(default_factory=list)
    compared: int = 0
    edges: int = 0  # of those compared
    skipped: str = ""
    signatures: SignatureCheck = field(default_factory=SignatureCheck)


@dataclass
class _Expected:
    """What PyTorch gave. A layer is run with `state`, and observed by (training, recording)."""

    initial: dict[str, Array]
    state: dict[str, Array]
    observed: dict[tuple[bool, bool], dict]


class _Refused(Exception):
    """PyTorch itself does not take the trial."""


def check_entry(entry: Entry, settings: Settings, watch: Watch) -> Verdict:
    return _Check(entry, settings, watch).run()


@dataclass
class _Check:
    entry: Entry
    settings: Settings
    watch: Watch
    verdict: Verdict = field(default_factory=Verdict)
    conversions: dict[str, FileResult] = field(default_factory=dict)
    edges_run: set[object] = field(default_factory=set)
    differing: set[str | None] = field(default_factory=set)
    steps: int = 0

    def run(self) -> Verdict:
        entry, problems = self.entry, self.verdict.problems
        self.verdict.signatures = signatures = check_signatures(entry)
        if signatures.problems and SIGNATURE in entry.differs:
            self.differing.add(SIGNATURE)
        else:
            problems += signatures.problems
        reached: set[object] = set()
        forms_run: dict[str, bool] = {}
        for trial in trials_of(entry):
            reached |= self._converted(trial).reached
            has_run = self._judged(trial)
            forms_run[trial.form] = has_run or forms_run.get(trial.form, False)
            if has_run and self.settings.with_edges and not trial.sample.expect:
                self._vary(trial)
        for suffix in ("", "_"):
            form = f"{TENSOR}.{entry.name.rpartition('.')[2]}{suffix}"
            if not forms_run.get(form, True):
                problems.append(f"PyTorch takes no sample as {form}")
        if self.settings.expects_records and not self.verdict.skipped:
            # What PyTorch's kernels make of NaN and infinity varies from one processor to another.
            stale = sorted(entry.differs.keys() - self.differing - {"nan"})
            problems += [f"`differs` records `{edge}`, which does not differ" for edge in stale]
        problems += _unreached(entry, reached)
        return self.verdict

    def _vary(self, trial: Trial) -> None:
        """Each edge runs once for each way of converting the entry, on the first sample it fits."""
        reached = self._converted(trial).reached
        case: Case | None = next((case for case in self.entry.cases if case in reached), None)
        route = case, bool(trial.is_method and case and case.method_target)
        for edge in edges_of(self.entry, trial) if not self.verdict.skipped else ():
            key = route, edge.edge, edge.variant
            if key not in self.edges_run and self._judged(edge):
                self.edges_run.add(key)

    def _converted(self, trial: Trial) -> FileResult:
        if (source := trial.source) not in self.conversions:
            files = {PurePosixPath("sample.py"): source.encode()}
            (self.conversions[source],) = convert_sources(files, self.settings.options)
        return self.conversions[source]

    def _judged(self, trial: Trial) -> bool:
        """Note the trial's problem, if it has one. False if PyTorch refuses it."""
        try:
            problem = self._problem(trial)
        except _Refused as refusal:
            if not trial.optional:
                self.verdict.problems.append(f"{trial}: PyTorch raises {refusal}")
            return False
        if problem and trial.edge in self.entry.differs:
            self.differing.add(trial.edge)
        elif problem:
            self.verdict.problems.append(f"{trial}: {problem}")
        return True

    def _problem(self, trial: Trial) -> str | None:
        sample, self.steps = trial.sample, self.steps + 2
        if sample.expect:
            codes = {finding.code for finding in self._converted(trial).findings}
            if sample.expect not in codes:
                return f"no finding {sample.expect}, but {sorted(codes)}"
            if _refusal(self._converted(trial)):
                return None
        if importlib.util.find_spec(trial.package) is None:
            if trial.package not in REPLACED_PACKAGES:
                return f"{trial.package} cannot be imported: install it, or run from its folder"
            self.verdict.skipped = f"{trial.package} is not installed"
            return _refusal(self._converted(trial))
        is_random = sample.random or self.entry.random
        strictness = Strictness(sample.check == "value", is_random, sample.tol)
        try:
            with self.watch.running(self.steps):
                expected = _expected(trial, strictness, self.settings.torch_device)
        except Exception as error:
            raise _Refused(_described(error)) from error
        converted = self._converted(trial)
        if refusal := _refusal(converted):
            return refusal
        try:
            with self.watch.running(self.steps + 1):
                problem = _mismatch(trial, converted, expected, strictness)
        except Died as death:
            problem = f"in MindSpore, {death}"
        except Exception as error:
            problem = f"MindSpore raises {_described(error)}"
        self.verdict.compared += 1
        self.verdict.edges += trial.edge is not None
        return problem and f"{problem}  <- {_converted_call(trial, converted)}"


def _unreached(entry: Entry, reached: set[object]) -> Iterator[str]:
    for number, case in enumerate(entry.cases, 1):
        if case not in reached:
            yield f"no sample reaches case {number}"
            continue
        for name in case.rules:
            if (case, name) not in reached:
                yield f"no sample reaches the rule for `{name}` in case {number}"
    if entry.support and entry not in reached and not entry.cases:
        yield "no sample uses the entry"


def _refusal(converted: FileResult) -> str | None:
    refusals = (finding for finding in converted.findings if finding.severity == UNSUPPORTED)
    return next((f"flagged: {finding.api}: {finding.text}" for finding in refusals), None)


def _converted_call(trial: Trial, converted: FileResult) -> str:
    text = converted.output.decode()
    text = text.partition("def run")[0] if trial.build else text
    return " ".join(text.rpartition("return ")[2].split())[:160]


def _expected(trial: Trial, strictness: Strictness, device: Device) -> _Expected:
    original = TorchSide(trial.source, trial, device.target)
    initial = original.build() if trial.build else {}
    state = _shaken(initial)
    return _Expected(initial, state, dict(_observations(original, trial, state, strictness)))


def _mismatch(
    trial: Trial, converted: FileResult, expected: _Expected, strictness: Strictness
) -> str | None:
    port = MindSporeSide(converted.output, trial)
    if trial.build and (problem := initial_difference(expected.initial, port.build())):
        return problem
    for (training, recording), want in expected.observed.items():
        if trial.build:
            port.load(expected.state)
        exact = replace(strictness, random=False) if trial.build and not training else strictness
        if problem := difference(want, port.observe(training, recording), "", exact):
            mode = "in training, " * bool(trial.build and training) + "recording, " * recording
            return mode + problem
    return None


def _observations(
    side: TorchSide, trial: Trial, state: dict[str, Array], strictness: Strictness
) -> Iterator[tuple[tuple[bool, bool], dict]]:
    """By (training, recording)."""
    differentiates = trial.with_gradients and trial.sample.grad and strictness.values
    modes = [(False, False), (True, False)] if trial.build else [(True, False)]
    if differentiates and not strictness.random:
        modes.append((True, True))
    for mode in modes:
        if trial.build:
            side.load(state)
        try:
            yield mode, side.observe(*mode)
        except Exception:
            if not mode[1]:
                raise  # with gradients, PyTorch just has no derivative here


def _shaken(state: dict[str, Array]) -> dict[str, Array]:
    """Zeros and ones would hide a weight that is dropped or swapped."""
    random = np.random.default_rng(1)
    return {
        key: Array(a.dtype, np.asarray(a.data + random.uniform(0, 0.3, a.data.shape), a.data.dtype))
        if a.data.dtype.kind == "f"
        else a
        for key, a in state.items()
    }


def _described(error: Exception) -> str:
    # MindSpore frames its messages in dashes, and appends its C++ stack.
    text = str(error).partition("- C++ Call Stack")[0]
    words = (word for word in text.split() if word.strip("-"))
    return f"{type(error).__name__}: {' '.join(words)[:200]}"
