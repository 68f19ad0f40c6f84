"""What `check-maps --jit` found, against what the tables record."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..maps.compiling import Record, load_record
from ..maps.entries import SUPPORT, Entry

if TYPE_CHECKING:
    from .checker import Verdict


def record_of(verdicts: Sequence["Verdict"], earlier: Record) -> Record:
    """What was not tried this time keeps its earlier verdict."""
    native = {name: why for verdict in verdicts for name, why in verdict.native.items()}
    support = [pair for verdict in verdicts for pair in verdict.support.items()]
    fails = earlier.native_fails - native.keys() | {name for name in native if native[name]}
    kept = earlier.support_compiles - dict(support).keys()
    return Record(fails, kept | {name for name, why in support if not why})


def unrecorded(entry: Entry, verdict: "Verdict") -> Iterator[str]:
    record = load_record()
    for name, why in verdict.native.items():
        if bool(why) != (name in record.native_fails):
            yield f"MindSpore's spelling of {name} {_outcome(why)}"
    name = entry.support or ""
    if name in verdict.support and bool(verdict.support[name]) == (name in record.support_compiles):
        yield f"{SUPPORT}.{name} {_outcome(verdict.support[name])}"


def _outcome(why: str) -> str:
    return f"does not compile: {why}" if why else "compiles, and the tables do not record that"


def summary(verdicts: Sequence["Verdict"]) -> list[str]:
    tried = [[*v.native.values(), *v.support.values()] for v in verdicts if v.native or v.support]
    native = [why for verdict in verdicts for why in verdict.native.values()]
    support = {name for verdict in verdicts for name in verdict.support}
    return [
        f"Entries with a call to compile: {len(tried)}; "
        f"{sum(not all(whys) for whys in tried)} have a spelling that compiles",
        f"MindSpore's own spellings: {native.count('')} of {len(native)} compile",
        f"Support names: {len(record_of(verdicts, Record()).support_compiles)} of {len(support)}",
    ]
