"""`check-maps --jit`: the trials that are compiled, and the side that compiles them."""

import itertools
import linecache
import sys
import types
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import mindspore as ms

from ..maps.entries import SUPPORT, Entry
from ..project.results import FileResult
from .sides import MindSporeSide
from .trials import ALL, REST, TYPED, Trial, trials_of

_serial = itertools.count()


def graph_trials(entry: Entry) -> Iterator[Trial]:
    """The plain calls of each sample, as the converter would spell them, and by the support."""
    for trial in trials_of(entry):
        if trial.sample.expect or trial.form == "*args" or not (trial.arguments or trial.in_place):
            continue
        if trial.build and not trial.inputs:
            continue
        yield trial
        if entry.support and entry.cases and trial.arguments and entry.kind != "attribute":
            # No case takes a call with a star.
            body = trial.body.replace(ALL, f"*(), {ALL}").replace(REST, f"*(), {REST}")
            build = trial.build and trial.build.replace(ALL, f"*(), {ALL}")
            yield replace(trial, body=body, build=build, sight=TYPED)


class CompiledSide(MindSporeSide):
    """Compiles `run`, with the inputs as its parameters. The compiler needs a module's source."""

    def __init__(self, converted: FileResult, trial: Trial) -> None:
        parameters = ", ".join(f"a{i}" for i in range(len(trial.inputs)))
        self.text = converted.output.decode().replace("def run():", f"def run({parameters}):")
        super().__init__(self.text, trial)
        support = sys.modules[SUPPORT]
        vars(support).update({name: getattr(support, name) for name in converted.support})

    def call(self, function: str, inputs: list[Any]) -> Any:
        if function != "run":
            return super().call(function, inputs)
        # Anew each time, since a layer's mode is fixed in its graph.
        module = types.ModuleType(name := f"sample_{next(_serial)}")
        linecache.cache[name] = (0, None, self.text.splitlines(keepends=True), name)
        vars(module).update(self.names, __name__=name)
        exec(compile(self.text, name, "exec"), vars(module))
        sys.modules[name] = module
        return ms.jit(module.run)(*inputs)
