"""Compare PyTorch's results with MindSpore's."""

import mindspore as ms
import numpy as np
import torch


def as_array(value):
    if isinstance(value, torch.Tensor):
        return value.detach().numpy()
    return value.asnumpy() if isinstance(value, ms.Tensor) else np.asarray(value)


def assert_same(want, got, rtol=1e-4, atol=1e-5):
    """Equal structure, shapes and dtypes, and close values."""
    if isinstance(want, dict):
        assert list(got) == list(want)
        for key in want:
            assert_same(want[key], got[key], rtol, atol)
    elif isinstance(want, list | tuple):
        assert len(got) == len(want)
        for left, right in zip(want, got):
            assert_same(left, right, rtol, atol)
    elif want is None or isinstance(want, str):
        assert got == want
    else:
        assert isinstance(got, ms.Tensor) == isinstance(want, torch.Tensor)
        left, right = as_array(want), as_array(got)
        assert (right.shape, right.dtype) == (left.shape, left.dtype)
        np.testing.assert_allclose(right, left, rtol=rtol, atol=atol)
