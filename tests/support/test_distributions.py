"""Each distribution and transform is built from the same text in both frameworks."""

import importlib
import itertools
import pkgutil

import mindspore as ms
import numpy as np
import pytest
import scipy.stats
import torch
from mindspore import ops

from harness import as_array, assert_same
from tomind.support import distributions
from tomind.support.base.random import default_generator
from tomind.support.runtime.random_state import manual_seed

OURS = {
    name: getattr(module, name)
    for found in pkgutil.iter_modules(distributions.__path__)
    for module in [importlib.import_module(f"{distributions.__name__}.{found.name}")]
    for name in module.__all__
}
THEIRS = {
    name: value
    for module in (
        torch.distributions.relaxed_bernoulli,
        torch.distributions.relaxed_categorical,
        torch.distributions,
    )
    for name, value in vars(module).items()
}
RNG = np.random.default_rng(0)
ARRAYS = {
    "x": RNG.normal(size=(2, 3)),
    "a": RNG.uniform(1.2, 6, (2, 3)),
    "b": RNG.uniform(0.6, 3, 3),
    "p": RNG.uniform(0.1, 0.9, (2, 3)),
    "m": RNG.normal(size=(3, 3)),
}
SPD = "m @ m.T + eye"

SCALAR = [
    "Normal(x, b)",
    "Cauchy(x, b)",
    "Laplace(x, b)",
    "Gumbel(x, b)",
    "HalfNormal(a)",
    "HalfCauchy(a)",
    "Uniform(p / 4, 0.5 + p / 3)",
    "Exponential(a)",
    "Pareto(b, a + 1)",
    "GeneralizedPareto(x, b, p - 0.6)",
    "Weibull(b, a)",
    "Kumaraswamy(a, b)",
    "VonMises(x, b)",
    "Gamma(a, b)",
    "Chi2(b + p)",
    "InverseGamma(a, b)",
    "Beta(a, b)",
    "StudentT(a, x, b)",
    "FisherSnedecor(a, 2 * b + 1)",
    "LogNormal(x, b)",
    "Bernoulli(p)",
    "Bernoulli(logits=x)",
    "Geometric(p)",
    "Binomial(5, logits=x)",
    "NegativeBinomial(a, p)",
    "Poisson(a)",
    "ContinuousBernoulli(logits=3 * x)",
    "RelaxedBernoulli(b[0] + 1, p)",
    "LogitRelaxedBernoulli(b[0], logits=x)",
]
STRUCTURED = [
    "Categorical(a)",
    "Categorical(logits=b)",
    "OneHotCategorical(logits=x)",
    "OneHotCategoricalStraightThrough(a)",
    "Multinomial(4, a)",
    "Dirichlet(a)",
    "LogisticNormal(x, p)",
    "RelaxedOneHotCategorical(b[0] + 1, a)",
    "ExpRelaxedCategorical(b[0], logits=x)",
    f"MultivariateNormal(x, {SPD})",
    f"MultivariateNormal(b, precision_matrix={SPD})",
    "LowRankMultivariateNormal(x, m[:, :2], b)",
    f"Wishart(b + 6, {SPD})",
    "LKJCholesky(4, b[0] + 1)",
    "Independent(Normal(x, b), 1)",
    "MixtureSameFamily(Categorical(a), Normal(x, b))",
    "MixtureSameFamily(Categorical(b[:2]), Independent(Normal(x, b), 1))",
    "TransformedDistribution(Normal(b, 1), [SigmoidTransform(), AffineTransform(x, -a)])",
    "TransformedDistribution(Normal(x, b), ReshapeTransform((2, 3), (3, 2)))",
]
TRANSFORMS = [
    "ExpTransform()",
    "SigmoidTransform()",
    "SoftplusTransform()",
    "TanhTransform(cache_size=1)",
    "AbsTransform()",
    "AffineTransform(b, -2.0, event_dim=1)",
    "SoftmaxTransform()",
    "StickBreakingTransform()",
    "CorrCholeskyTransform()",
    "LowerCholeskyTransform()",
    "PositiveDefiniteTransform()",
    "CumulativeDistributionTransform(Normal(b, 2))",
    "ComposeTransform([ExpTransform(), PowerTransform(b), ReshapeTransform((3,), (1, 3))])",
    "IndependentTransform(AffineTransform(1, b), 2).inv",
    "CatTransform([ExpTransform(), AffineTransform(0, 2)], -1, [1, 2])",
    "StackTransform([ExpTransform(), TanhTransform(), SigmoidTransform()], 1)",
    "biject_to(constraints.interval(-b, 2))",
    "biject_to(constraints.less_than(b))",
    "transform_to(constraints.independent(constraints.positive, 1))",
]


def leaves(make):
    return {name: make(array.astype("float32")) for name, array in ARRAYS.items()}


def ours(text, **names):
    return eval(text, OURS | leaves(ms.Tensor) | {"eye": ops.eye(3)} | names)


def theirs(text, **names):
    return eval(text, THEIRS | leaves(torch.tensor) | {"eye": torch.eye(3)} | names)


def assert_agrees(text, **arrays):
    """Values, and gradients where those are finite. What PyTorch lacks is passed over."""
    tensors = leaves(lambda array: torch.tensor(array, requires_grad=True))
    try:
        want = theirs(text, **tensors, **{k: torch.tensor(v) for k, v in arrays.items()})
    except NotImplementedError:
        return
    given = {name: ms.Tensor(array) for name, array in arrays.items()}
    print(text)
    assert_same(want, ours(text, **given), rtol=1e-3, atol=1e-4)
    if not (isinstance(want, torch.Tensor) and want.requires_grad and want.isfinite().all()):
        return
    weights = RNG.uniform(0.5, 1.5, want.shape).astype("float32")
    try:
        want.backward(torch.tensor(weights))
    except NotImplementedError:
        return

    def loss(*values):
        return (ours(text, **dict(zip(ARRAYS, values)), **given) * ms.Tensor(weights)).sum()

    grads = ms.grad(loss, tuple(range(len(ARRAYS))))(*leaves(ms.Tensor).values())
    for tensor, grad in zip(tensors.values(), grads):
        if tensor.grad is not None and tensor.grad.isfinite().all():
            assert_same(tensor.grad, grad, rtol=2e-3, atol=1e-3)


@pytest.mark.parametrize("text", SCALAR + STRUCTURED)
def test_statistics_and_scores(text):
    torch.manual_seed(0)
    value = as_array(theirs(text).sample((2,)))
    for member in (
        "batch_shape",
        "event_shape",
        "mean",
        "mean" if text.startswith("Kumaraswamy") else "mode",  # its mode has a test of its own
        "stddev",
        "entropy()",
        "enumerate_support()",
        "log_prob(value)",
        "cdf(value)",
        "icdf(p)" if text in SCALAR else "has_rsample",
    ):
        assert_agrees(f"{text}.{member}", value=value)
    assert_agrees(f"(lambda d: d.expand((2, *d.batch_shape)))({text}).log_prob(value)", value=value)


@pytest.mark.parametrize("text", [text for text in SCALAR + STRUCTURED if "Wishart" not in text])
def test_a_seed_gives_pytorchs_samples(text):
    torch.manual_seed(0)
    manual_seed(0)
    for shape in (), (1,), (5, 7):
        assert_same(theirs(text).sample(shape), ours(text).sample(shape), rtol=1e-3, atol=1e-4)
    assert_same(torch.get_rng_state()[:-32], default_generator.get_state()[:-32])


def test_tiny_concentrations_keep_their_proportions():
    test_a_seed_gives_pytorchs_samples("Beta(p / 50, p / 40)")


@pytest.mark.parametrize("text", [text for text in STRUCTURED if "Wishart" in text])
def test_samples_follow_the_same_law(text):
    torch.manual_seed(0)
    manual_seed(0)
    want, got = (as_array(build(text).sample((3000,))) for build in (theirs, ours))
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    for left, right in zip(want.reshape(3000, -1).T, got.reshape(3000, -1).T):
        assert scipy.stats.ks_2samp(left, right, method="asymp").pvalue > 1e-5


@pytest.mark.parametrize("text", ["Normal(x, a)", "Gamma(a, b)", "Beta(a, b)", "Dirichlet(a)"])
def test_rsample_carries_the_gradient_of_the_second_moment(text):
    manual_seed(0)
    a = leaves(torch.tensor)["a"].requires_grad_()
    exact = theirs(text, a=a)
    (exact.variance + exact.mean**2).sum().backward()
    estimate = ms.grad(lambda a: ours(text, a=a).rsample((20000,)).square().mean(0).sum())
    assert_same(a.grad, estimate(ms.Tensor(as_array(a))), rtol=0.05, atol=2e-3)


def test_the_mode_that_pytorch_gives_as_nan_is_the_peak():
    assert theirs("Kumaraswamy(2.0, 3.0)").mode.isnan()
    grid = torch.linspace(0.001, 0.999, 999)
    peak = grid[theirs("Kumaraswamy(2.0, 3.0)").log_prob(grid).argmax()]
    assert_same(peak, ours("Kumaraswamy(2.0, 3.0)").mode, atol=1e-3)


def test_sample_carries_no_gradient():
    gradient = ms.grad(lambda x: (ours("Normal(x, 1)", x=x).sample() + x).sum())
    assert_same(torch.ones(3), gradient(ops.zeros(3)))


def test_every_divergence_that_pytorch_has():
    for p, q in itertools.product(SCALAR + STRUCTURED, repeat=2):
        if (type(theirs(p)), type(theirs(q))) in torch.distributions.kl._KL_REGISTRY:
            shifted = f"(lambda x, a, b, p: {q})(x / 2, a + 1, b * 0.9, p * 0.9)"
            if theirs(p).event_shape == theirs(q).event_shape and "Transformed" not in p:
                assert_agrees(f"kl_divergence({p}, {shifted})")


def test_masked_logits_keep_entropy_and_divergence_finite():
    logits = np.array([0, -np.inf, 1], "float32")
    assert_agrees("Categorical(logits=x + logits).entropy()", logits=logits)
    assert_agrees("kl_divergence(Categorical(logits=x + logits), Categorical(a))", logits=logits)
    assert 1 not in as_array(ours("Categorical(logits=z)", z=ms.Tensor(logits)).sample((200,)))


@pytest.mark.parametrize(
    "text",
    [
        "Normal(x, -b)",
        "Bernoulli()",
        "Categorical(x)",
        "Exponential(b).log_prob(-a)",
        "Uniform(b, 0)",
    ],
)
def test_invalid_arguments_raise(text):
    for build in (theirs, ours):
        with pytest.raises(ValueError):
            build(text)


@pytest.mark.parametrize("text", TRANSFORMS)
def test_transforms(text):
    for use in (
        "t(m)",
        "t.inv(t(m) + 0)",
        "t.log_abs_det_jacobian(m, t(m))",
        "t.inverse_shape(t.forward_shape((3, 3)))",
        "t.codomain.check(t(m))",
        "(t.domain.event_dim, t.codomain.event_dim, t.bijective)",
    ):
        assert_agrees(f"(lambda t: {use})({text})")
