"""Start under NumPy 2 as well as MindSpore can. This is the first module that is loaded."""

import contextlib
import io
import warnings

import mindspore as ms
import numpy as np

from . import ordering  # noqa: F401  (it must come before the first operation)

__all__ = ["check_numpy"]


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


check_numpy()
