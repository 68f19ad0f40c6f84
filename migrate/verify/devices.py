"""Choose the device of each framework. One that was asked for and is missing is an error.

Each function imports only its own framework, and must be called before that runs an operation.
"""

import contextlib
import importlib
import platform
from dataclasses import dataclass

from ..phrases import phrase

DEVICES = ("cpu", "gpu", "ascend", "auto")


class MissingDevice(Exception):
    """Its message says which device, and for which framework."""


@dataclass(frozen=True)
class Device:
    kind: str  # cpu, gpu or ascend
    target: str  # as the framework spells it: "cuda", "GPU"
    name: str  # the hardware


def choose_torch_device(asked: str) -> Device:
    """Also turns TF32 off. The caller moves tensors and modules to `target`."""
    import torch

    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
    if asked in ("gpu", "auto") and torch.cuda.is_available():
        return Device("gpu", "cuda", torch.cuda.get_device_name())
    if asked == "ascend":
        with contextlib.suppress(ImportError):  # before torch 2.5, nothing else loads it
            importlib.import_module("torch_npu")
        if hasattr(torch, "npu") and torch.npu.is_available():
            torch.npu.conv.allow_hf32 = torch.npu.matmul.allow_hf32 = False
            return Device("ascend", "npu", torch.npu.get_device_name())
    if asked in ("cpu", "auto"):
        return Device("cpu", "cpu", platform.machine())
    raise MissingDevice(
        phrase(
            "PyTorch {version} finds no {asked} device here", version=torch.__version__, asked=asked
        )
    )


def choose_mindspore_device(asked: str) -> Device:
    """Makes it the process's device, with TF32 and HF32 off."""
    import mindspore as ms

    for kind, target in (("ascend", "Ascend"), ("gpu", "GPU")):
        context = getattr(ms.device_context, kind)
        if asked in (kind, "auto") and context.is_available():
            ms.set_device(target)
            for switch in (
                "matmul_allow_tf32",
                "conv_allow_tf32",
                "matmul_allow_hf32",
                "conv_allow_hf32",
            ):
                if hasattr(context.op_precision, switch):
                    getattr(context.op_precision, switch)(False)
            from ..support.base.private import card_name

            return Device(kind, target, card_name(target, 0))
    if asked in ("cpu", "auto"):
        ms.set_device("CPU")
        return Device("cpu", "CPU", platform.machine())
    raise MissingDevice(
        phrase(
            "MindSpore {version} finds no {asked} device here", version=ms.__version__, asked=asked
        )
    )
