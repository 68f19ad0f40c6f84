"""Check one entry: convert each trial, run both sides, and see that every rule was reached."""

import importlib.util
import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import numpy as np

from ..analysis.values import Type
from ..findings import UNSUPPORTED
from ..maps.entries import AUTOCAST, NATIVE, SIGNATURE, TENSOR, Case, Entry
from ..maps.table import BUNDLED, load_table
from ..project.conversion import FileResult, convert_sources
from ..rewrite import autocast
from ..rewrite.options import Options
from ..verify.devices import Device
from .claims import claimed_type, false_claims
from .compare import TOLERANCES, Array, Failure, Strictness, differences, initial_differences
from .edges import autocast_edges, is_basic, layout_edges, prerequisite, value_edges, widened
from .graphs import NO_WRITE_IN_GRAPH, CompiledSide, graph_trials
from .sides import MindSporeSide, NativeSide, TorchSide
from .signatures import SignatureCheck, check_signatures
from .trials import DECLARING, HIDDEN, SHOWN, TYPED, Trial, trials_of
from .watch import Died, Watch

_NARROW_EDGES = ("half", "bfloat16", "autocast")


@dataclass(frozen=True)
class Settings:
    options: Options
    with_edges: bool
    torch_device: Device
    mindspore_device: Device
    share: float = 1  # of the variations
    seed: int = 0
    jit: bool = False  # compile the samples, in place of the eager check

    @property
    def expects_records(self) -> bool:
        """Whether each of an entry's `differs` must show. They were recorded on CPU."""
        is_whole = self.with_edges and self.share == 1
        return is_whole and self.torch_device.kind == self.mindspore_device.kind == "cpu"


@dataclass
class Verdict:
    problems: list[str] = field(default_factory=list)
    compared: int = 0
    edges: int = 0  # of those compared
    hidden: int = 0  # of those compared
    in_native_style: int = 0  # of those compared
    without_kernel: int = 0  # programs for Ascend that this device cannot run
    skipped: str = ""
    signatures: SignatureCheck = field(default_factory=SignatureCheck)
    # Why each spelling does not compile, or "". By PyTorch's name, and by the support's.
    native: dict[str, str] = field(default_factory=dict)
    support: dict[str, str] = field(default_factory=dict)


@dataclass
class Expected:
    """What PyTorch gave. A layer is run with `state`, and observed by (training, recording)."""

    initial: dict[str, Array]
    state: dict[str, Array]
    observed: dict[tuple[bool, bool], dict]


class _Refused(Exception):
    """PyTorch itself does not take the trial."""


@dataclass
class Check:
    entry: Entry
    settings: Settings
    watch: Watch
    verdict: Verdict = field(default_factory=Verdict)
    conversions: dict[tuple[str, str | None], FileResult] = field(default_factory=dict)
    claims: dict[str, Type] = field(default_factory=dict)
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
            if has_run and (trial.sample.random or entry.random):
                self._judged(replace(trial, style="exact"))  # which must draw PyTorch's numbers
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
        problems += unreached(entry, reached)
        return self.verdict

    def run_compiled(self) -> Verdict:
        """A support name goes by its first sample. The others must only not be silently wrong."""
        tried: set[object] = set()
        for trial in graph_trials(self.entry):
            names = sorted(self._converted(trial).support - {"full_layer"})
            is_native = self._route(trial) != "support"
            if is_native and trial.sight != SHOWN:  # a case took the star that asks for the support
                continue
            key = None if is_native else tuple(names)
            is_drawn = self._is_drawn(trial.sample, key, share=self.settings.share)
            if key in tried and not (is_native or is_drawn):
                continue
            try:
                failures = self._failures(trial)
            except _Refused:
                continue
            if self.verdict.skipped:
                break
            failures = [failure for failure in failures if failure.kind != "claim"]
            why = next((text for _, text in failures), "")
            if not is_native and NO_WRITE_IN_GRAPH in why:  # which `--jit` flags by the argument
                continue
            if is_native:
                name = self.entry.name if trial.build else trial.form
                self.verdict.native[name] = self.verdict.native.get(name) or why
            else:
                if wrong := [text for kind, text in failures if kind != "raises"]:
                    self.verdict.problems.append(f"{trial}: compiled, {wrong[0]}")
                blamed = [name for name in names if name == self.entry.support] if why else []
                for name in blamed or names if key not in tried else ():
                    self.verdict.support[name] = why
            tried.add(key)
        return self.verdict

    def _vary(self, trial: Trial) -> None:
        entry = self.entry
        if not (trial.inputs and (trial.arguments or trial.in_place)) or self.verdict.skipped:
            return
        edges = list(value_edges(entry, trial))
        if not trial.in_place:
            # Shown, an edge runs once for each spelling, on the first sample that it fits.
            spelling = self._spelling(trial)
            for edge in (*edges, *layout_edges(entry, trial), *autocast_edges(entry, trial)):
                self._once(spelling, edge)
                if spelling and edge.edge in ("nan", "kink"):
                    self._once(("exact", spelling), replace(edge, style="exact"))
        for sight in (TYPED, HIDDEN) if entry.cases else (HIDDEN,):
            if not self._is_drawn(trial.form, trial.sample, sight, share=self.settings.share**0.5):
                continue
            unseen = replace(trial, sight=sight)
            self._judged(unseen)
            spelling = self._spelling(unseen)
            for edge in edges:
                self._once(spelling, replace(edge, sight=sight))

    def _once(self, spelling: object, edge: Trial) -> None:
        """Run an edge, unless the same spelling has run on it. Hidden, each sample counts anew."""
        is_shown = edge.sight == SHOWN
        sample = None if is_shown or edge.in_place else edge.sample
        key = spelling, sample, edge.in_place, edge.edge, edge.variant
        share = self.settings.share ** (1 if is_shown else 0.5)
        if key in self.edges_run:
            return
        if not self._is_drawn(sample, *key[2:], edge.style, share=share):
            if not is_basic(edge):
                return
            edge = replace(edge, with_gradients=False)
        if self._judged(edge) or sample:
            self.edges_run.add(key)

    def _is_drawn(self, *what: object, share: float) -> bool:
        """The same for a seed, whichever entries are checked and in whichever process."""
        words = " ".join(map(str, (self.settings.seed, self.entry.name, *what)))
        return share == 1 or random.Random(words).random() < share

    def _spelling(self, trial: Trial) -> tuple[Case, bool] | None:
        """The case that converts the trial, and whether by its `method`. None: the support."""
        reached = self._converted(trial).reached
        case = next((case for case in self.entry.cases if case in reached), None)
        return (case, bool(trial.is_method and case.method_target)) if case else None

    def _route(self, trial: Trial) -> str:
        spelling = self._spelling(trial)
        names_support = self.entry.support and self.entry.support in self._converted(trial).support
        if spelling[0].calls_support if spelling else names_support or not self.entry.cases:
            return "support"
        return trial.style or "native"

    def _converted(self, trial: Trial) -> FileResult:
        if (key := (trial.source, trial.style)) not in self.conversions:
            options = self.settings.options
            options = replace(options, style=trial.style or options.style)
            files = {PurePosixPath("sample.py"): trial.source.encode()}
            (self.conversions[key],) = convert_sources(files, options)
        return self.conversions[key]

    def _judged(self, trial: Trial) -> bool:
        """Note the trial's first failure that no record excuses. False if PyTorch refuses it."""
        try:
            failures = self._failures(trial)
        except _Refused as refusal:
            if not trial.optional:
                self.verdict.problems.append(f"{trial}: PyTorch raises {refusal}")
            return False
        edges = (trial.edge, "int") if prerequisite(trial) else (trial.edge,)
        records = {edge: self.entry.differs[edge] for edge in self.entry.differs if edge in edges}
        if trial.edge == AUTOCAST:  # what fails for a dtype fails for it in a region too
            narrow = "bfloat16" if trial.region == "bfloat16" else "half"
            records |= {
                edge: record for edge, record in self.entry.differs.items() if edge == narrow
            }
        for kind, text in failures:
            route = self._route(trial)
            if stating := {e for e, r in records.items() if kind in r.shows and route in r.routes}:
                self.differing |= stating
                continue
            call = _converted_call(trial, self._converted(trial))
            stated = f" [{kind}, {route}]" * bool(trial.edge)
            self.verdict.problems.append(f"{trial}{stated}: {text}  <- {call}")
            break
        return True

    def _failures(self, trial: Trial) -> list[Failure]:
        sample, self.steps = trial.sample, self.steps + 2
        if sample.expect:
            codes = {finding.code for finding in self._converted(trial).findings}
            if sample.expect not in codes:
                return [Failure("raises", f"no finding {sample.expect}, but {sorted(codes)}")]
            if _refusals(self._converted(trial)):
                return []
        if importlib.util.find_spec(trial.package) is None:
            if Path(self.entry.file).parent != BUNDLED:
                advice = "install it, or run from its folder"
                return [Failure("raises", f"{trial.package} cannot be imported: {advice}")]
            self.verdict.skipped = f"{trial.package} is not installed"
            return _refusals(self._converted(trial))
        strictness, device = (
            _strictness(self.entry, trial, self.settings.jit),
            self.settings.torch_device,
        )
        try:
            with self.watch.running(self.steps):
                if usual := prerequisite(trial):
                    _expected(usual, strictness, device)
                expected = _expected(trial, strictness, device)
        except Exception as error:
            raise _Refused(_described(error)) from error
        converted = self._converted(trial)
        if refusals := _refusals(converted):
            return refusals
        failures = list(self._false_claims(trial, expected))
        try:
            with self.watch.running(self.steps + 1):
                eager = NativeSide if trial.style == NATIVE else MindSporeSide
                is_compiled = self.settings.jit
                port = (
                    CompiledSide(converted, trial)
                    if is_compiled
                    else eager(converted.output, trial)
                )
                failures.extend(_mismatches(trial, port, expected, strictness, device))
        except Died as death:
            failures.append(Failure("raises", f"in MindSpore, {death}"))
        except Exception as error:
            failures.append(Failure("raises", f"MindSpore raises {_described(error)}"))
        self.verdict.compared += 1
        self.verdict.edges += trial.edge is not None
        self.verdict.hidden += trial.sight != SHOWN
        return self._unexcused(trial, failures, expected)

    def _unexcused(self, trial: Trial, found: list[Failure], expected: Expected) -> list[Failure]:
        return found

    def _false_claims(self, trial: Trial, expected: Expected) -> Iterator[Failure]:
        if trial.source not in self.claims:
            table = load_table(self.settings.options.maps)
            self.claims[trial.source] = claimed_type(trial.source, table)
        result = next(iter(expected.observed.values()))["result"]
        # By design, a layer's output is taken to be ordinary unless its input is seen to be empty.
        is_assumed = trial.sight != SHOWN or (trial.edge == "nan" and trial.build is not None)
        claimed = self.claims[trial.source]
        claimed = autocast.widened(claimed) if AUTOCAST in trial.source else claimed
        for claim in false_claims(claimed, result, is_assumed):
            yield Failure("claim", f"the result is taken to be {claim}")


def _strictness(entry: Entry, trial: Trial, is_compiled: bool) -> Strictness:
    sample = trial.sample
    is_random = (sample.random or entry.random) and (is_compiled or trial.style != "exact")
    floats = {given.dtype for given in trial.inputs if given.array.dtype.kind in "fc"}
    floats |= {trial.region} if trial.region else set()
    # PyTorch rounds after each step in the narrowest dtype, whichever the result has.
    tolerance = max(sample.tol or 0, *(TOLERANCES.get(dtype, 0) for dtype in floats), 0)
    return Strictness(
        values=sample.check == "value" and not (is_random and trial.edge),
        random=is_random,
        tolerance=tolerance or None,
        double=floats == {"float64"} and trial.edge is not None,
    )


def unreached(entry: Entry, reached: set[object]) -> Iterator[str]:
    for number, case in enumerate(entry.cases, 1):
        if case not in reached:
            yield f"no sample reaches case {number}"
            continue
        for name in case.rules:
            if (case, name) not in reached:
                yield f"no sample reaches the rule for `{name}` in case {number}"
    if entry.support and entry not in reached and not entry.cases:
        yield "no sample uses the entry"


def _refusals(converted: FileResult) -> list[Failure]:
    found = (finding for finding in converted.findings if finding.severity == UNSUPPORTED)
    return [Failure("raises", f"flagged: {finding.api}: {finding.text}") for finding in found]


def _converted_call(trial: Trial, converted: FileResult) -> str:
    text = converted.output.decode()
    text = text.partition(f"if {DECLARING}")[0] if trial.build else text
    return " ".join(text.rpartition("return ")[2].split())[:160]


def _expected(
    trial: Trial, strictness: Strictness, device: Device, state: dict[str, Array] | None = None
) -> Expected:
    original = TorchSide(trial.source, trial, device.target)
    initial = original.build() if trial.build else {}
    state = state or _shaken(initial)
    return Expected(initial, state, dict(_observations(original, trial, state, strictness)))


def _mismatches(
    trial: Trial, port: MindSporeSide, expected: Expected, strictness: Strictness, device: Device
) -> Iterator[Failure]:
    if trial.build:
        built = port.like({"state": expected.initial}, {"state": port.build()})
        yield from initial_differences(expected.initial, built["state"])
    for (training, recording), want in expected.observed.items():
        if trial.build:
            port.load(expected.state)
        exact = replace(strictness, random=False) if trial.build and not training else strictness
        got = port.like(want, port.observe(training, recording))
        found = list(differences(want, got, "", exact))
        if found and trial.edge in _NARROW_EDGES:  # it may round less often than PyTorch
            wide = _expected(widened(trial), strictness, device, expected.state).observed
            closer = differences(wide[training, recording], got, "", exact)
            if all(failure.kind == "dtype" for failure in closer):
                found = [failure for failure in found if failure.kind == "dtype"]
        mode = "in training, " * bool(trial.build and training) + "recording, " * recording
        yield from (Failure(kind, mode + text) for kind, text in found)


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
    draws = np.random.default_rng(1)
    return {
        key: Array(a.dtype, np.asarray(a.data + draws.uniform(0, 0.3, a.data.shape), a.data.dtype))
        if a.data.dtype.kind == "f"
        else a
        for key, a in state.items()
    }


def _described(error: Exception) -> str:
    # MindSpore frames its messages in dashes, and appends its C++ stack.
    text = str(error).partition("- C++ Call Stack")[0]
    words = (word for word in text.split() if word.strip("-"))
    return f"{type(error).__name__}: {' '.join(words)[:200]}"
