import copy

import mindspore as ms
import numpy as np
import pytest
import torch

from harness import assert_same
from tomind.support.training import adam, adaptive, lbfgs, sgd
from tomind.support.training.update_rules import FUSED_FROM_SIZE

OURS = vars(adam) | vars(adaptive) | vars(lbfgs) | vars(sgd)
FUSED = [
    ("SGD", {}),
    ("SGD", {"momentum": 0.9, "weight_decay": 0.1}),
    ("SGD", {"momentum": 0.8, "nesterov": True, "maximize": True}),
    ("Adam", {}),
    ("Adam", {"betas": (0.5, 0.9), "weight_decay": 0.1}),
    ("AdamW", {"weight_decay": 0.3}),
    ("RMSprop", {}),
]
EVERY = [
    *FUSED,
    ("SGD", {"momentum": 0.9, "dampening": 0.3}),
    ("Adam", {"amsgrad": True, "betas": (0.9, 0.5)}),
    ("RMSprop", {"momentum": 0.5, "centered": True, "weight_decay": 0.1}),
    ("Adadelta", {"rho": 0.8}),
    ("Adagrad", {"lr_decay": 0.1, "initial_accumulator_value": 0.2}),
    ("Adamax", {"maximize": True}),
    ("NAdam", {"weight_decay": 0.1, "decoupled_weight_decay": True}),
    ("RAdam", {"weight_decay": 0.1}),
    ("ASGD", {"t0": 2, "lambd": 0.1}),
    ("Rprop", {"step_sizes": (0.02, 0.07)}),
]


def to_mindspore(value):
    if isinstance(value, dict):
        return {key: to_mindspore(item) for key, item in value.items()}
    if isinstance(value, list):
        return [to_mindspore(item) for item in value]
    return ms.Tensor(value.numpy().copy()) if isinstance(value, torch.Tensor) else value


class Pair:
    """The same parameters and optimizer in both frameworks."""

    def __init__(self, name, options, shapes, dtype="float32", wrap=ms.Parameter):
        self.random, self.dtype = np.random.default_rng(0), dtype
        weights = [self.draw(shape) for shape in shapes]
        self.theirs = [torch.tensor(weight, requires_grad=True) for weight in weights]
        self.ours = [wrap(ms.Tensor(weight)) for weight in weights]
        self.reference = getattr(torch.optim, name)(self.theirs, lr=0.05, **options)
        self.optimizer = OURS[name](self.ours, lr=0.05, **options)

    def draw(self, shape, scale=1):
        values = self.random.normal(size=shape) * scale
        if self.dtype == "complex64":
            values = values + 1j * self.random.normal(size=shape)
        return np.asarray(values, self.dtype)

    def run(self, steps, scale=1, skipped=()):
        for _ in range(steps):
            given = [self.draw(parameter.shape, scale) for parameter in self.ours]
            for position, (theirs, ours) in enumerate(zip(self.theirs, self.ours)):
                theirs.grad = None if position in skipped else torch.tensor(given[position])
                ours.grad = None if position in skipped else ms.Tensor(given[position])
            self.reference.step()
            self.optimizer.step()
            for ours, gradient in zip(self.ours, given):
                assert ours.grad is None or np.array_equal(ours.grad.asnumpy(), gradient)

    def check(self, **tolerance):
        assert_same(self.theirs, self.ours, **tolerance)
        want, got = self.reference.state_dict(), self.optimizer.state_dict()
        assert got["param_groups"] == want["param_groups"]
        assert_same(want["state"], got["state"], rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("name, options", EVERY)
@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64"])
def test_steps_follow_pytorch_when_a_parameter_joins_late(name, options, dtype):
    pair = Pair(name, options, [(3, 4), (), (5,)], dtype)
    pair.run(2, skipped=[2])
    pair.run(7)
    pair.check(**({"rtol": 1e-7, "atol": 1e-7} if dtype == "float64" else {}))


@pytest.mark.parametrize("name, options", FUSED)
@pytest.mark.parametrize("scale", [1, 1e-7])
def test_fused_kernels_follow_pytorch_on_tiny_gradients_too(name, options, scale):
    pair = Pair(name, options, [(FUSED_FROM_SIZE + 3,)])
    pair.run(6, scale)
    pair.check()


@pytest.mark.parametrize("name, options", [FUSED[1], FUSED[3]])
@pytest.mark.parametrize("size", [4, FUSED_FROM_SIZE])
def test_a_parameter_that_is_a_view_is_updated(name, options, size):
    def as_view(tensor):
        return ms.Parameter(tensor.T.contiguous().T)

    pair = Pair(name, options, [(2, size)], wrap=as_view)
    pair.run(3)
    pair.check()


@pytest.mark.parametrize("size", [4, FUSED_FROM_SIZE])
def test_weights_and_state_may_be_replaced_between_steps(size):
    pair = Pair("Adam", {}, [(size,)])
    pair.run(2)
    pair.theirs[0].data, pair.ours[0].data = pair.theirs[0].data * 2, pair.ours[0] * 2
    for optimizer in (pair.reference, pair.optimizer):
        (state,) = optimizer.state.values()
        state["exp_avg"] = state["exp_avg"] * 3
    pair.run(2)
    pair.check()


@pytest.mark.parametrize("size", [4, FUSED_FROM_SIZE])
def test_a_step_waits_for_kernels_that_still_read_the_weight(size):
    weight, square = ms.Parameter(ms.ops.zeros(size)), ms.ops.ones((300, 300))
    weight.grad, optimizer, seen = ms.ops.ones(size), sgd.SGD([weight], lr=1), []
    for _ in range(20):
        seen.append((square @ square).min() * 0 + weight)
        optimizer.step()
    assert [before.asnumpy()[0] for before in seen] == list(range(0, -20, -1))


@pytest.mark.parametrize("name, options", EVERY)
def test_a_pytorch_checkpoint_resumes(name, options):
    pair = Pair(name, options, [(3, 4), (2,)])
    pair.reference.param_groups[0]["lr"] = pair.optimizer.param_groups[0]["lr"] = 0.02
    pair.run(3)
    saved = to_mindspore(copy.deepcopy(pair.reference.state_dict()))
    pair.optimizer = OURS[name](pair.ours)
    pair.optimizer.load_state_dict(saved)
    before = to_mindspore(copy.deepcopy(pair.reference.state_dict()))
    pair.run(4)
    pair.check()
    assert_same(
        *(
            [{k: v.asnumpy() for k, v in s.items()} for s in d["state"].values()]
            for d in (before, saved)
        )
    )


@pytest.mark.parametrize("name, options", EVERY)
def test_formulas_give_the_same_on_tensors_as_on_arrays(name, options):
    """Accelerators take the route through tensors."""
    optimizer = OURS[name]([ms.Parameter(ms.Tensor([0.0]))], **options)
    group = optimizer.param_groups[0]
    weight, gradient, old = np.random.default_rng(0).uniform(-1, 1, (3, 6)).astype("float32")
    results = []
    for xp, wrap in ((np, np.asarray), (ms.mint, ms.Tensor)):
        numbers = {"step": 7.0, "mu": 0.5, "eta": 0.1, "mu_product": 0.3}
        state = {key: wrap(np.abs(old)) for key in optimizer._initial_state(group)} | numbers
        results.append(optimizer._formula(xp, wrap(weight), wrap(gradient), state, group))
    assert_same(results[0], results[1].asnumpy())


def rosenbrock(point):
    x, y = point[:-1], point[1:]
    gradient = np.append(-400 * x * (y - x * x) - 2 * (1 - x), 0)
    gradient[1:] += 200 * (y - x * x)
    return float((100 * (y - x * x) ** 2 + (1 - x) ** 2).sum()), gradient


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "options",
    [
        {"lr": 0.1, "max_iter": 5, "history_size": 3},
        {"line_search_fn": "strong_wolfe", "max_iter": 6},
        {"line_search_fn": "strong_wolfe", "lr": 0.001, "max_iter": 3, "max_eval": 9},
        {"line_search_fn": "strong_wolfe", "lr": 30, "max_iter": 4, "max_eval": 25},
    ],
)
def test_lbfgs_tries_the_same_points_as_pytorch(seed, options):
    start = np.random.default_rng(seed).normal(size=4)
    theirs, ours = torch.tensor(start, requires_grad=True), ms.Parameter(ms.Tensor(start))
    reference, optimizer = torch.optim.LBFGS([theirs], **options), lbfgs.LBFGS([ours], **options)
    want, got = [], []

    def closure(parameter, point, visited, wrap):
        visited.append(point.copy())
        loss, gradient = rosenbrock(point)
        parameter.grad = wrap(gradient)
        return loss

    for step in range(3):
        if step == 2:
            optimizer.load_state_dict(to_mindspore(reference.state_dict()))
        reference.step(lambda: closure(theirs, theirs.detach().numpy(), want, torch.tensor))
        optimizer.step(lambda: closure(ours, ours.asnumpy(), got, ms.Tensor))
    assert_same([*want, theirs], [*got, ours], rtol=1e-6, atol=1e-8)


def test_bad_parameters_and_options_are_refused():
    weight = ms.Parameter(ms.Tensor([1.0]))
    with pytest.raises(ValueError, match="empty"):
        sgd.SGD([])
    with pytest.raises(ValueError, match="more than one"):
        sgd.SGD([{"params": weight}, {"params": [weight]}])
    with pytest.raises(ValueError, match="Invalid lr"):
        adam.Adam([weight], lr=-1)
    with pytest.raises(NotImplementedError):
        adam.Adam([weight], differentiable=True)
