"""tensorboardX and wandb, which write the logs themselves once they are given arrays."""

import functools
import sys
from typing import Any

import numpy as np
from mindspore import Tensor

from ..monitoring.tensorboard import not_written
from .arrays import as_array, as_arrays, taking_tensors

__all__ = ["channels_first", "logging_tensors", "not_watching", "writing_tensors"]


@functools.cache
def writing_tensors(writer: type) -> Any:
    """A subclass of tensorboardX's writer."""
    names = [name for name in dir(writer) if name.startswith("add_")]
    methods = {name: taking_tensors(getattr(writer, name)) for name in names}
    methods |= {"add_graph": not_written("add_graph"), "add_images": _stacking(writer)}
    return type(writer.__name__, (writer,), methods)


def _stacking(writer: Any) -> Any:
    """Its own `add_images` imports PyTorch to join a list."""

    def add_images(
        self: Any,
        tag: str,
        img_tensor: Any,
        global_step: Any = None,
        walltime: float | None = None,
        dataformats: str = "NCHW",
    ) -> None:
        if isinstance(img_tensor, list) and dataformats.upper() in ("CHW", "HWC"):
            img_tensor, dataformats = np.stack(as_arrays(img_tensor)), f"N{dataformats}"
        taking_tensors(writer.add_images)(self, tag, img_tensor, global_step, walltime, dataformats)

    return add_images


def logging_tensors(init: Any) -> Any:
    """`wandb.init`, whose run then takes tensors in its log and its summary."""

    def start(*args: Any, **kwargs: Any) -> Any:
        run = taking_tensors(init)(*args, **kwargs)
        vars(sys.modules["wandb"])["log"] = vars(run)["log"] = taking_tensors(run.log)
        vars(run)["watch"] = not_watching(None)
        if (summary := getattr(run, "summary", None)) is not None:
            vars(summary)["update"] = taking_tensors(summary.update)  # assigning an item calls it
        return run

    return start


def not_watching(watch: Any) -> Any:
    return functools.partial(not_written("wandb.watch"), None)


def channels_first(image: Any) -> Any:
    """`wandb.Image`, which reads a tensor as (C, H, W) and an array as (H, W, C)."""

    def make(data_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(data_or_path, Tensor) and data_or_path.ndim == 3:
            data_or_path = as_array(data_or_path).transpose(1, 2, 0)
        return taking_tensors(image)(data_or_path, *args, **kwargs)

    return make
