"""Sets MindSpore up. It is loaded first, since most of this must precede the first operation."""

import contextlib
import io
import opcode
import os
import secrets
import sys
import warnings

import mindspore as ms
import numpy as np

from . import private

__all__ = ["check_numpy", "run_in_order"]


def run_in_order() -> bool:
    """Queued operations race with NumPy for shared memory, and raise late. A CPU needs no queue."""
    if any(map(private.has_backend, ("Ascend", "GPU"))):
        return False
    if not private.has_run_operations():
        ms.runtime.launch_blocking()
    return private.is_launch_blocking()


def check_numpy() -> None:
    if np.__version__.startswith("1."):
        return
    warnings.warn(
        f"MindSpore {ms.__version__} is built for NumPy 1, and found {np.__version__}: arithmetic "
        "with NumPy scalars and bfloat16 arrays raise errors. Run: pip install 'numpy<2'",
        stacklevel=1,
    )
    # Only the first operation with a Python number fails, after two pages from NumPy.
    with contextlib.suppress(SystemError), contextlib.redirect_stderr(io.StringIO()):
        ms.Tensor([0.0]) + 1


def missing(name: str) -> Exception:
    # `from ms_support import x` would put its own message in place of an AttributeError's.
    user = sys._getframe(2)
    is_import = user.f_code.co_code[user.f_lasti] == opcode.opmap["IMPORT_FROM"]
    advice = "run `tomind support` on the folder that holds it, to add what the code there uses"
    return (ImportError if is_import else AttributeError)(f"ms_support has no {name!r}; {advice}")


# PyTorch's kernels heed this variable. MindSpore's do not, and small ones pay for that.
with contextlib.suppress(KeyError, ValueError, RuntimeError):
    ms.device_context.cpu.op_tuning.threads_num(int(os.environ["OMP_NUM_THREADS"]))
run_in_order()
check_numpy()
private.seed_initializers_with(lambda: secrets.randbits(63) if ms.get_seed() is None else None)
