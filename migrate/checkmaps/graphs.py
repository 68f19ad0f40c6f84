"""`check-maps --jit`: the trials that are compiled, and the side that compiles them."""

import contextlib
import itertools
import linecache
import sys
import types
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import mindspore as ms
import torch

from ..maps.entries import SUPPORT, Entry
from ..project.results import FileResult
from .sides import MindSporeSide, TorchSide
from .trials import ALL, REST, TYPED, Trial, trials_of

NO_WRITE_IN_GRAPH = "gives a new tensor, and other names"
_serial = itertools.count()


def graph_trials(entry: Entry) -> Iterator[Trial]:
    """The plain calls of each sample, as the converter would spell them, and by the support."""
    for trial in trials_of(entry):
        if trial.sample.expect or trial.form == "*args" or not trial.arguments:
            continue
        if trial.build and not trial.inputs:
            continue
        if _draws(trial):  # a graph has MindSpore's own numbers
            trial = replace(trial, sample=replace(trial.sample, random=True))
        yield trial
        if entry.support and entry.cases and entry.kind == "layer":
            yield replace(trial, style="exact", sight=TYPED)
        elif any(case.calls_support for case in entry.cases) and not entry.support:
            yield replace(trial, sight=TYPED)  # such a case serves where sizes are unknown
        elif entry.support and entry.cases and entry.kind != "attribute":
            # No case takes a call with a star.
            body = trial.body.replace(ALL, f"*(), {ALL}").replace(REST, f"*(), {REST}")
            yield replace(trial, body=body, sight=TYPED)


def _draws(trial: Trial) -> bool:
    with contextlib.suppress(Exception):  # the check itself hears of it
        side = TorchSide(trial.source, trial, "cpu")
        if trial.build:
            side.build()
        state = torch.get_rng_state()
        side.observe(training=True, recording=False)
        return not torch.equal(state, torch.get_rng_state())
    return False


class CompiledSide(MindSporeSide):
    """Compiles `run`, with the inputs as its parameters. The compiler needs a module's source."""

    def __init__(self, converted: FileResult, trial: Trial) -> None:
        names = [f"a{i}" for i in range(len(trial.inputs))]
        inputs = "".join(f"{name}, " for name in names)
        self.text = converted.output.decode().replace("def run():", f"def run({inputs}):")
        self.text = self.text.replace("full_layer(layer)(", "for_any_input(layer)(")  # as by --jit
        self.text += f"\ndef around({inputs}):\n    return run({inputs}), [{inputs}]\n"
        super().__init__(self.text, trial)
        support, used = sys.modules[SUPPORT], {*converted.support, "for_any_input"}
        vars(support).update({name: getattr(support, name) for name in used})

    def run(self, inputs: list[Any]) -> dict[str, Any]:
        # Anew each time, since a layer's mode is fixed in its graph.
        module = types.ModuleType(name := f"sample_{next(_serial)}")
        linecache.cache[name] = (0, None, self.text.splitlines(keepends=True), name)
        vars(module).update(self.names, __name__=name)
        exec(compile(self.text, name, "exec"), vars(module))
        sys.modules[name] = module
        with warnings.catch_warnings():
            warnings.filterwarnings("error", "in a graph")  # that it leaves an argument unwritten
            return dict(zip(("result", "argument"), ms.jit(module.around)(*inputs)))
