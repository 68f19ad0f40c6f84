"""Check one entry: convert each trial, run both sides, and see that every rule was reached."""

import importlib.util
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import numpy as np

from ..maps.entries import Entry
from ..project.conversion import FileResult, convert_sources
from ..report.findings import UNSUPPORTED
from ..rewrite.context import Options
from .compare import Array, Strictness, difference, initial_difference
from .sides import MindSporeSide, TorchSide
from .trials import Trial, trials_of


@dataclass
class Verdict:
    problems: list[str] = field(default_factory=list)
    compared: int = 0
    skipped: str = ""


class _Refused(Exception):
    """PyTorch itself does not take the trial."""


def check_entry(entry: Entry, options: Options, with_edges: bool) -> Verdict:
    verdict, reached, differing = Verdict(), set(), set()
    forms_run: dict[str, bool] = {}
    for trial in trials_of(entry, with_edges):
        label = f"{trial.form} with {' '.join(str(trial.sample).split())[:70]}"
        (converted,) = convert_sources({PurePosixPath("sample.py"): trial.source.encode()}, options)
        reached |= converted.reached if trial.edge is None else set()
        try:
            problem = _check_trial(entry, trial, converted, verdict)
        except _Refused as refusal:
            forms_run.setdefault(trial.form, trial.edge is not None)
            problem = None if trial.optional else f"PyTorch raises {refusal}"
        else:
            forms_run[trial.form] = True
        if problem and trial.edge in entry.differs:
            differing.add(trial.edge)
        elif problem:
            verdict.problems.append(f"{label}: {problem}")
    for form, has_run in forms_run.items():
        if not has_run and form in {
            f"torch.Tensor.{entry.name.rpartition('.')[2]}{s}" for s in ("", "_")
        }:
            verdict.problems.append(f"PyTorch takes no sample as {form}")
    if with_edges and not verdict.skipped:
        stale = sorted(entry.differs.keys() - differing)
        verdict.problems += [f"`differs` records `{edge}`, which does not differ" for edge in stale]
    verdict.problems += _unreached(entry, reached)
    return verdict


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


def _check_trial(entry: Entry, trial: Trial, converted: FileResult, verdict: Verdict) -> str | None:
    codes = {finding.code for finding in converted.findings}
    refusals = [finding for finding in converted.findings if finding.severity == UNSUPPORTED]
    if trial.sample.expect and trial.sample.expect not in codes:
        return f"no finding {trial.sample.expect}, but {sorted(codes)}"
    if refusals and trial.sample.expect:
        return None
    if importlib.util.find_spec(trial.package) is None:
        verdict.skipped = f"{trial.package} is not installed"
        return f"flagged: {refusals[0].api}: {refusals[0].message}" if refusals else None
    sample = trial.sample
    strictness = Strictness(sample.check == "value", sample.random or entry.random, sample.tol)
    try:
        original = TorchSide(trial.source, trial)
        initial = original.build() if trial.build else {}
        state = _shaken(initial)
        wanted = dict(_observations(original, trial, state, strictness))
    except Exception as error:
        raise _Refused(_described(error)) from error
    if refusals:
        return f"flagged: {refusals[0].api}: {refusals[0].message}"
    line = converted.output.decode().rpartition("return " if not trial.build else "def build")[2]
    shown = " ".join(line.partition("def run")[0].rpartition("return ")[2].split())[:160]
    try:
        port = MindSporeSide(converted.output, trial)
        if trial.build and (problem := initial_difference(initial, port.build())):
            return f"{problem}  <- {shown}"
        for mode, want in wanted.items():
            if trial.build:
                port.load(state)
            exact = replace(strictness, random=False) if trial.build and not mode[0] else strictness
            if problem := difference(want, port.observe(*mode), "", exact):
                where = ("in training, " if trial.build and mode[0] else "") + "recording, " * mode[
                    1
                ]
                return f"{where}{problem}  <- {shown}"
    except Exception as error:
        return f"MindSpore raises {_described(error)}  <- {shown}"
    verdict.compared += 1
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
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
