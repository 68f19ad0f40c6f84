"""Build a model and run it through the phases of a check, the same way on each side."""

from pathlib import Path
from typing import Any

import numpy as np

from ...phrases import phrase
from ..job import RECORD, Refusal
from ..result import TORCH
from . import inputs
from .observer import Observer


def run_model(observer: Any) -> None:
    job, framework, trace = observer.job, observer.framework, observer.trace
    model = _evaluate(observer, Path(job.root, job.file), job.expression)
    if not isinstance(model, framework.module_type):
        wanted = "torch.nn.Module" if framework.name == TORCH else "mindspore.nn.Cell"
        raise Refusal(
            phrase(
                "{file}: {expression} is a {type}, not a {wanted}",
                file=job.file,
                expression=job.expression,
                type=type(model).__name__,
                wanted=wanted,
            )
        )
    if framework.name == TORCH:
        model.to(framework.device)
    with observer.paused():
        if job.task == RECORD:
            from . import torch_model

            torch_model.prepare(observer, model, lambda *given: _evaluate(observer, *given))
        if trace.lazy:
            args, kwargs = inputs.unpacked(trace.inputs, observer.input)
            framework.runner(model, False, False)(*args, **kwargs)
        if job.task == RECORD:
            torch_model.set_weights(observer, model)
    observer.start_phase("weights")
    with observer.working():
        observer.add_root(model)
        observer.on_state(observer.moment("state 0", module="0"), model)
    for phase in job.phases:
        observer.start_phase(phase)
        run = framework.runner(model, "train" in phase, "compiled" in phase)
        if "train" in phase:
            _train(observer, model, run)
        else:
            args, kwargs = inputs.unpacked(trace.inputs, observer.input)
            observer.results("output", _outputs(observer, run(*args, **kwargs)))


def _evaluate(observer: Observer, file: Path, expression: str) -> Any:
    """A class or a function that is named with no parentheses is called."""
    names = vars(observer.program.import_file(file))
    code = compile(expression, "<command line>", "eval")
    if missing := [name for name in code.co_names[:1] if name not in names]:
        raise Refusal(phrase("{name} defines no `{missing}`", name=file.name, missing=missing[0]))
    found = eval(code, names)
    is_factory = callable(found) and not isinstance(found, observer.framework.module_type)
    return found() if is_factory else found


def _outputs(observer: Observer, output: Any) -> dict[str, Any]:
    """With the attributes of a plain object, such as a distribution."""
    framework = observer.framework
    found: dict[str, Any] = {}
    for name, leaf in framework.leaves(output, ""):
        is_object = hasattr(leaf, "__dict__") and not isinstance(leaf, framework.tensor_type)
        members = vars(leaf).items() if is_object else ()
        public = {f"{name}.{key}": item for key, item in members if not key.startswith("_")}
        found |= {key: item for key, item in public.items() if framework.is_tensor(item)} or {
            name: leaf
        }
    return found


def _train(observer: Any, model: Any, run: Any) -> None:
    framework = observer.framework
    made: list[Any] = []

    def make(key: str, dtype: str) -> Any:
        made.append(observer.input(key, dtype))
        return made[-1]

    args, kwargs = inputs.unpacked(observer.trace.inputs, make)
    given = (
        framework.tensors(item, f"input {at}") for at, item in (*enumerate(args), *kwargs.items())
    )
    floats = {name: t for each in given for name, t in each.items() if t.is_floating_point()}
    learned = framework.state(model, "0", "parameters")
    learned = {name: weight for name, weight in learned.items() if weight.requires_grad}
    weights = list({id(weight): weight for weight in learned.values()}.values())

    def loss(leaves: list[Any]) -> Any:
        # A copy is no leaf, so the model may write into it.
        copies = {id(tensor): leaf * 1 for tensor, leaf in zip(floats.values(), leaves)}
        tensors = iter(copies.get(id(tensor), tensor) for tensor in made)
        args, kwargs = inputs.unpacked(observer.trace.inputs, lambda *_: next(tensors))
        outputs = _outputs(observer, run(*args, **kwargs))
        observer.results("output", outputs)
        live = [t for t in outputs.values() if framework.is_tensor(t) and t.is_floating_point()]
        terms = [
            (t.float() * _probe(observer, t.shape, at)).sum()
            for at, t in enumerate(live)
            if t.numel()
        ]
        observer.is_differentiating = True
        return sum(terms[1:], terms[0]) if terms else None

    found = framework.gradients(loss, list(floats.values()), weights)
    by_weight = dict(zip(map(id, weights), found[len(floats) :]))
    of_weights = {name: by_weight[id(weight)] for name, weight in learned.items()}
    observer.results("gradient", dict(zip(floats, found)) | of_weights)
    kinds = "buffers" if framework.name == TORCH else "parameters buffers"
    observer.results("buffer", framework.state(model, "0", kinds))


def _probe(observer: Observer, shape: Any, seed: int) -> Any:
    """Uneven weights for an output, so that a gradient in the wrong place shows."""
    values = np.asarray(np.random.RandomState(seed).normal(0.5, 1, tuple(shape)), np.float32)
    return observer.framework.tensor(values, "float32")
