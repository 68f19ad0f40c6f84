"""Prepare the PyTorch model: its weights, its device and its inputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ...phrases import phrase
from ..job import Refusal
from ..tensor_files import can_store
from . import inputs
from .recorder import Recorder

_USUAL_KEYS = ("state_dict", "model", "model_state_dict", "net")


def prepare(recorder: Recorder, model: Any, evaluate: Any) -> None:
    job, framework = recorder.job, recorder.framework

    def store(value: Any) -> dict[str, str] | None:
        if isinstance(value, torch.Tensor):
            value = inputs.Given(framework.read(value), framework.dtype(value))
        elif isinstance(value, np.ndarray) and can_store(value):
            value = inputs.Given(value, value.dtype.name)
        if not isinstance(value, inputs.Given):
            return None
        return {"tensor": recorder.add_input(value.array), "dtype": value.dtype}

    args, kwargs = inputs.read_inputs(job.inputs, Path(job.base), job.seed, evaluate)
    recorder.trace.inputs = inputs.packed((args, kwargs), store)
    recorder.trace.lazy = any(map(torch.nn.parameter.is_lazy, model.parameters()))


def set_weights(recorder: Recorder, model: Any) -> None:
    if recorder.job.weights:
        return _load(model, Path(recorder.job.weights))
    # Zeros and ones would hide a weight that the port drops or swaps.
    statistics = [b for name, b in model.named_buffers() if name.endswith(("_mean", "_var"))]
    for tensor in (*model.parameters(), *statistics):
        if tensor.is_floating_point() and tensor.numel() and tensor.min() == tensor.max():
            tensor.data += 0.2 * torch.rand_like(tensor)


def _load(model: Any, path: Path) -> None:
    try:
        saved = torch.load(str(path), "cpu", weights_only=True)
    except Exception as error:  # each format has errors of its own
        problem = str(error).strip().partition("\n")[0] or type(error).__name__
        raise Refusal(
            phrase("{path}: cannot be read as weights: {problem}", path=path, problem=problem)
        ) from error
    wanted = model.state_dict().keys()
    inner = (
        [saved[key] for key in (*_USUAL_KEYS, *saved) if key in saved]
        if isinstance(saved, Mapping)
        else []
    )
    states = [
        {
            key if key in wanted else str(key).removeprefix("module."): item
            for key, item in each.items()
        }
        for each in (saved, *inner)
        if isinstance(each, Mapping)
    ]
    try:
        model.load_state_dict(max(states, key=lambda state: len(wanted & state.keys()), default={}))
    except RuntimeError as error:
        raise Refusal(
            phrase(
                "{path}: does not fit the model: {error}",
                path=path,
                error=" ".join(str(error).split()),
            )
        ) from error
