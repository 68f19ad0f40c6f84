"""Check an entry in each style that spells it in a way of its own."""

import re
from dataclasses import replace

from ..findings import Code
from ..maps.entries import ASCEND, NATIVE, Entry
from .assumed import is_reported
from .checker import Check, Expected, Settings, Verdict, unreached
from .compare import Failure
from .edges import layout_edges, value_edges
from .signatures import check_signatures
from .trials import TYPED, Trial, trials_of
from .watch import Watch

_REVIEWED = (Code.EMPTY.label, Code.INFINITE.label, Code.OTHER_DTYPE.label)
_NO_KERNEL = re.compile(
    r"kernel \w+ unregistered|Unsupported op|Select CPU operator|Not implement exception"
    r"|Not found op|Create kernelmod|[Nn]ot support\w* .*CPU|only .*Ascend"
)


def check_entry(entry: Entry, settings: Settings, watch: Watch) -> Verdict:
    """In the default style, in the native one, and in that for Ascend."""
    check = Check(entry, settings, watch)
    if settings.jit:
        return check.run_compiled()
    check.run()
    for key, target in ((NATIVE, None), (ASCEND, ASCEND)):
        if key in entry.variants or (key == NATIVE and any(case.when for case in entry.cases)):
            options = replace(settings.options, style=NATIVE, target=target)
            variant, own = entry.variants.get(key, entry), replace(settings, options=options)
            check = _NativeCheck(variant, own, watch, check.verdict, steps=check.steps)
            check.run()
    return check.verdict


class _NativeCheck(Check):
    """What only `--style native` writes: a variant's cases, and those that rest on assumptions."""

    agreeing = False  # some sample has

    def run(self) -> Verdict:
        entry, verdict = self.entry, self.verdict
        if entry.base:
            known = check_signatures(entry.base).problems
            verdict.problems += [p for p in check_signatures(entry).problems if p not in known]
        reached: set[object] = set()
        for trial in (replace(trial, style=NATIVE) for trial in trials_of(entry)):
            reached |= self._converted(trial).reached
            if self._judged(trial) and self.settings.with_edges and not trial.sample.expect:
                self._vary(trial)
        own = replace(entry, cases=tuple(c for c in entry.cases if c.variant == self._key))
        verdict.problems += (f"{self._key}: {p}" for p in unreached(own, reached) if own.cases)
        return verdict

    @property
    def _key(self) -> str:
        return self.settings.options.target or NATIVE

    def _vary(self, trial: Trial) -> None:
        """Each edge runs once for each spelling, on tensors of which nothing more is known."""
        if self._key == NATIVE and trial.inputs and trial.arguments and not self.verdict.skipped:
            typed = trial if trial.build else replace(trial, sight=TYPED)
            if self._is_own(typed):
                for edge in (*value_edges(self.entry, typed), *layout_edges(self.entry, typed)):
                    self._once(self._spelling(typed), edge)

    def _once(self, spelling: object, edge: Trial) -> None:
        key = spelling, edge.edge, edge.variant
        if key not in self.edges_run and self._is_drawn(*key[1:], share=self.settings.share):
            if self._judged(edge):
                self.edges_run.add(key)

    def _is_own(self, trial: Trial) -> bool:
        converted, base = self._converted(trial), self.entry.base
        if any(
            case.variant == self._key and case in converted.reached for case in self.entry.cases
        ):
            return True
        return self._key == NATIVE and (
            any(f.is_assumption or f.code in _REVIEWED for f in converted.findings)
            or bool(base and base.support != self.entry.support)
        )

    def _judged(self, trial: Trial) -> bool:
        return super()._judged(trial) if self._is_own(trial) else not trial.edge

    def _unexcused(self, trial: Trial, found: list[Failure], expected: Expected) -> list[Failure]:
        self.verdict.in_native_style += 1
        if self._key == ASCEND and self.settings.mindspore_device.kind != ASCEND:
            if any(kind == "raises" and _NO_KERNEL.search(text) for kind, text in found):
                self.verdict.without_kernel += 1
                return [failure for failure in found if failure.kind != "raises"]
        findings, wanted = self._converted(trial).findings, list(expected.observed.values())
        if trial.edge is None:
            # The default style's samples include the unusual calls that its support is for.
            is_shared = trial.sample in (self.entry.base or self.entry).samples
            reached = self._converted(trial).reached
            if any(c.variant and c.review and c in reached for c in self.entry.cases):
                # As it says. A result in another precision is also rounded in another way.
                if any(failure.kind == "dtype" for failure in found):
                    found = [f for f in found if f.kind not in ("dtype", "values", "gradient")]
            if is_shared and self.agreeing and any(finding.is_assumption for finding in findings):
                return [failure for failure in found if failure.kind != "raises"]
            self.agreeing |= not found
            return found
        return [f for f in found if not is_reported(findings, trial.edge, f.kind, wanted)]
