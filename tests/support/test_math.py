"""What the table samples cannot show about the math, reduction and sorting functions."""

import mindspore as ms
import numpy as np
import pytest
import torch

from harness import assert_same
from tomind.support.functions import (
    arithmetic,
    bounds,
    comparison,
    counting,
    cumulative,
    extremes,
    reductions,
    sorting,
    special,
)

NAN = np.array([[1, np.nan, 3, np.nan], [4, -np.inf, np.inf, 0]], np.float32)


def test_a_receiver_that_is_no_tensor_keeps_its_own_method():
    values = np.array([[3, 1], [2, 5]])
    assert extremes.max(values, axis=1).tolist() == [3, 5]
    names = ["b", "a"]
    assert sorting.sort(names) is None
    assert names == ["a", "b"]
    seen = set()
    arithmetic.add(seen, 1)
    assert seen == {1}


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (extremes.max, ()),
        (extremes.max, (1,)),
        (extremes.amin, (0,)),
        (extremes.argmin, (1,)),
        (bounds.clamp, (0, 2)),
        (sorting.sort, (1, True)),
        (sorting.median, (1,)),
        (cumulative.cummax, (1,)),
    ],
)
def test_nan_is_passed_on(function, arguments):
    want = getattr(torch, function.__name__)(torch.tensor(NAN), *arguments)
    assert_same(want, function(ms.Tensor(NAN), *arguments))


def test_a_sum_over_an_empty_selection_has_a_gradient_of_zero():
    x = ms.Tensor([1.0, 2.0])
    loss, gradient = ms.value_and_grad(lambda x: reductions.sum(x[x > 9]))(x)
    assert (loss.item(), gradient.tolist()) == (0, [0, 0])


def test_a_function_computed_by_scipy_has_second_derivatives():
    values = np.array([0.5, 2.5], np.float32)
    slope = ms.grad(lambda x: special.lgamma(x).sum())
    curvature = ms.grad(lambda x: slope(x).sum())(ms.Tensor(values))
    assert_same(torch.polygamma(1, torch.tensor(values)), curvature)


def test_a_number_meets_float16_as_in_pytorch():
    values = np.array([0.1, 1000], np.float16)
    assert_same(torch.tensor(values) / 1e5, arithmetic.div(ms.Tensor(values), 1e5), rtol=1e-3)
    assert_same(torch.tensor(values) == 0.1, comparison.eq(ms.Tensor(values), 0.1))


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (reductions.mean, ()),
        (reductions.sum, (2,)),
        (reductions.sum, ((0, -1),)),
        (arithmetic.remainder, (0,)),
        (bounds.clamp, ()),
        (sorting.topk, (4,)),
        (sorting.kthvalue, (0,)),
        (sorting.quantile, (0.5,)),
        (counting.histc, (2, 3, 1)),
    ],
)
def test_what_pytorch_refuses_is_refused(function, arguments):
    with pytest.raises((RuntimeError, IndexError)) as refusal:
        getattr(torch, function.__name__)(torch.tensor([1, 2, 3]), *arguments)
    with pytest.raises(IndexError if refusal.type is IndexError else RuntimeError):
        function(ms.Tensor([1, 2, 3]), *arguments)
