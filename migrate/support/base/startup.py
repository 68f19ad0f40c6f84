"""Sets MindSpore up. It is loaded first, since most of this must precede the first operation."""

import contextlib
import io
import os
import secrets
import warnings

import mindspore as ms
import numpy as np

from .private import run_in_order, seed_initializers_with

__all__ = ["check_numpy", "run_in_order"]


def check_numpy() -> None:
    if np.__version__.startswith("1."):
        return
    problem = "arithmetic with NumPy scalars and bfloat16 arrays raise errors"
    found = f"MindSpore {ms.__version__} is built for NumPy 1, and found {np.__version__}"
    warnings.warn(f"{found}: {problem}. Run: pip install 'numpy<2'", stacklevel=1)
    # Only the first operation with a Python number fails, after two pages from NumPy.
    with contextlib.suppress(SystemError), contextlib.redirect_stderr(io.StringIO()):
        ms.Tensor([0.0]) + 1


def spare_numpy_stream() -> None:
    """Unseeded layers would take their seeds from NumPy's global stream, as PyTorch's do not."""
    seed_initializers_with(lambda: secrets.randbits(63) if ms.get_seed() is None else None)


os.environ.setdefault("ONEDNN_MAX_CPU_ISA", "AVX2")  # convolutions crawl under AVX-512
# PyTorch's kernels heed this variable. MindSpore's do not, and small ones pay for that.
with contextlib.suppress(KeyError, ValueError, RuntimeError):
    ms.device_context.cpu.op_tuning.threads_num(int(os.environ["OMP_NUM_THREADS"]))
run_in_order()
check_numpy()
