version: 2

torch.distributions:
  kind: namespace
  same_as: torch.distributions

_distribution: &distribution
  kind: class
  note: MindSpore's distributions are Cells with other parameters and methods; samples come from ms_support's random stream
  members: &members
    {"sample()": tensor, "rsample()": float_tensor, "sample_n()": tensor, "log_prob()": float_tensor,
     "entropy()": float_tensor, "perplexity()": float_tensor, "cdf()": float_tensor, "icdf()": float_tensor,
     "enumerate_support()": tensor, mean: float_tensor, mode: tensor, variance: float_tensor,
     stddev: float_tensor, loc: float_tensor, scale: float_tensor, probs: float_tensor, logits: float_tensor,
     rate: float_tensor, concentration: float_tensor, covariance_matrix: float_tensor,
     precision_matrix: float_tensor, scale_tril: float_tensor, batch_shape: shape, event_shape: shape,
     param_shape: shape, has_rsample: bool, has_enumerate_support: bool, support: object}

_transform: &transform
  kind: class
  note: MindSpore's bijectors have other parameters and methods
  members:
    {"log_abs_det_jacobian()": float_tensor, "forward_shape()": shape, "inverse_shape()": shape,
     domain: object, codomain: object, bijective: bool, event_dim: int}

torch.distributions.Distribution:
  <<: *distribution
  sig: batch_shape=(), event_shape=(), validate_args=None
  support: Distribution
  samples:
    - code: |
        from torch.distributions import Distribution, constraints
        from torch.distributions.utils import broadcast_all
        class Logistic(Distribution):
            arg_constraints = {"loc": constraints.real}
            support = constraints.real
            def __init__(self, loc):
                (self.loc,) = broadcast_all(loc)
                super().__init__(self.loc.size())
            def log_prob(self, value):
                self._validate_sample(value)
                return F.logsigmoid(value - self.loc) + F.logsigmoid(self.loc - value)
        logistic = Logistic(f32(2,3))
        result = logistic.log_prob(f32(3)), list(logistic.batch_shape)

torch.distributions.ExponentialFamily:
  <<: *distribution
  sig: batch_shape=(), event_shape=(), validate_args=None
  support: ExponentialFamily
  samples:
    - code: |
        class Decay(torch.distributions.ExponentialFamily):
            arg_constraints = {}
            _mean_carrier_measure = 0
            _natural_params = (-torch.tensor([0.5, 2.0]),)
            def _log_normalizer(self, x):
                return -torch.log(-x)
        result = Decay((2,)).entropy()

torch.distributions.Normal:
  <<: *distribution
  sig: loc, scale, validate_args=None
  support: Normal
  samples:
    - code: "result = torch.distributions.Normal(f32(2,3), pos(3)).log_prob(f32(3))"
    - {code: "result = torch.distributions.normal.Normal(1.0, 2).sample((2000,))"}

torch.distributions.Categorical:
  <<: *distribution
  sig: probs=None, logits=None, validate_args=None
  support: Categorical
  samples:
    - code: "result = torch.distributions.Categorical(logits=f32(2,3)).log_prob(i64(4,2,high=3))"
    - code: |
        d = torch.distributions.Categorical(pos(2,3))
        result = d.entropy().mean(dim=0), d.probs.max(dim=1).values, d.sample().size(0)

torch.distributions.Bernoulli:
  <<: *distribution
  sig: probs=None, logits=None, validate_args=None
  support: Bernoulli
  samples:
    - code: "result = torch.distributions.Bernoulli(unit(2,3)).log_prob(mask(3).float())"

torch.distributions.Cauchy:
  <<: *distribution
  sig: loc, scale, validate_args=None
  support: Cauchy
  samples:
    - code: "result = torch.distributions.Cauchy(f32(2,3), pos(3)).log_prob(f32(3))"

torch.distributions.Laplace:
  <<: *distribution
  sig: loc, scale, validate_args=None
  support: Laplace
  samples:
    - code: "result = torch.distributions.Laplace(f32(2,3), pos(3)).log_prob(f32(3))"

torch.distributions.Gumbel:
  <<: *distribution
  sig: loc, scale, validate_args=None
  support: Gumbel
  samples:
    - code: "result = torch.distributions.Gumbel(f32(2,3), pos(3)).log_prob(f32(3))"

torch.distributions.LogNormal:
  <<: *distribution
  sig: loc, scale, validate_args=None
  support: LogNormal
  samples:
    - code: "result = torch.distributions.LogNormal(f32(2,3), pos(3)).log_prob(pos(3))"

torch.distributions.LogisticNormal:
  <<: *distribution
  sig: loc, scale, validate_args=None
  support: LogisticNormal
  samples:
    - code: "result = torch.distributions.LogisticNormal(f32(2), pos(2)).log_prob(torch.tensor([0.2, 0.5, 0.3]))"

torch.distributions.HalfNormal:
  <<: *distribution
  sig: scale, validate_args=None
  support: HalfNormal
  samples:
    - code: "result = torch.distributions.HalfNormal(pos(2,3)).log_prob(pos(3))"

torch.distributions.HalfCauchy:
  <<: *distribution
  sig: scale, validate_args=None
  support: HalfCauchy
  samples:
    - code: "result = torch.distributions.HalfCauchy(pos(2,3)).log_prob(pos(3))"

torch.distributions.Exponential:
  <<: *distribution
  sig: rate, validate_args=None
  support: Exponential
  samples:
    - code: "result = torch.distributions.Exponential(pos(2,3)).log_prob(pos(3))"

torch.distributions.Chi2:
  <<: *distribution
  sig: df, validate_args=None
  support: Chi2
  samples:
    - code: "result = torch.distributions.Chi2(pos(2,3)).log_prob(pos(3))"

torch.distributions.Gamma:
  <<: *distribution
  sig: concentration, rate, validate_args=None
  support: Gamma
  samples:
    - code: "result = torch.distributions.Gamma(pos(2,3), pos(3)).log_prob(pos(3))"

torch.distributions.InverseGamma:
  <<: *distribution
  sig: concentration, rate, validate_args=None
  support: InverseGamma
  samples:
    - code: "result = torch.distributions.InverseGamma(pos(2,3), pos(3)).log_prob(pos(3))"

torch.distributions.Weibull:
  <<: *distribution
  sig: scale, concentration, validate_args=None
  support: Weibull
  samples:
    - code: "result = torch.distributions.Weibull(pos(2,3), pos(3)).log_prob(pos(3))"

torch.distributions.FisherSnedecor:
  <<: *distribution
  sig: df1, df2, validate_args=None
  support: FisherSnedecor
  samples:
    - code: "result = torch.distributions.FisherSnedecor(pos(2,3), pos(3)).log_prob(pos(3))"

torch.distributions.VonMises:
  <<: *distribution
  sig: loc, concentration, validate_args=None
  support: VonMises
  samples:
    - code: "result = torch.distributions.VonMises(pos(2,3), pos(3)).log_prob(pos(3))"

torch.distributions.Beta:
  <<: *distribution
  sig: concentration1, concentration0, validate_args=None
  support: Beta
  samples:
    - code: "result = torch.distributions.Beta(pos(2,3), pos(3)).log_prob(unit(3))"

torch.distributions.Kumaraswamy:
  <<: *distribution
  sig: concentration1, concentration0, validate_args=None
  support: Kumaraswamy
  note: MindSpore has no such distribution; `mode` is the true one, where PyTorch's is always NaN
  samples:
    - code: "result = torch.distributions.Kumaraswamy(pos(2,3), pos(3)).log_prob(unit(3))"

torch.distributions.Uniform:
  <<: *distribution
  sig: low, high, validate_args=None
  support: Uniform
  samples:
    - code: "result = torch.distributions.Uniform(-pos(2,3), 1).log_prob(unit(3))"

torch.distributions.Pareto:
  <<: *distribution
  sig: scale, alpha, validate_args=None
  support: Pareto
  samples:
    - code: "result = torch.distributions.Pareto(unit(2,3), pos(3)).log_prob(1 + pos(3))"

torch.distributions.GeneralizedPareto:
  <<: *distribution
  sig: loc, scale, concentration, validate_args=None
  support: GeneralizedPareto
  samples:
    - code: "result = torch.distributions.GeneralizedPareto(-pos(2,3), pos(3), unit(3)).log_prob(pos(3))"

torch.distributions.StudentT:
  <<: *distribution
  sig: df, loc=0.0, scale=1.0, validate_args=None
  support: StudentT
  samples:
    - code: "result = torch.distributions.StudentT(pos(2,3), f32(3), 2.0).log_prob(f32(3))"

torch._sample_dirichlet:
  sig: input
  template: ms_support.Dirichlet($input, False).sample()
  samples: [code: "torch.manual_seed(1); result = torch._sample_dirichlet(torch.tensor([[1.0, 1.0], [0.3, 2.0]]))"]

torch.distributions.Dirichlet:
  <<: *distribution
  sig: concentration, validate_args=None
  support: Dirichlet
  samples:
    - code: "result = torch.distributions.Dirichlet(pos(2,3)).log_prob(torch.tensor([0.2, 0.5, 0.3]))"

torch.distributions.Poisson:
  <<: *distribution
  sig: rate, validate_args=None
  support: Poisson
  samples:
    - code: "result = torch.distributions.Poisson(pos(2,3)).log_prob(torch.tensor([0.0, 2.0, 1.0]))"

torch.distributions.Geometric:
  <<: *distribution
  sig: probs=None, logits=None, validate_args=None
  support: Geometric
  samples:
    - code: "result = torch.distributions.Geometric(unit(2,3)).log_prob(torch.tensor([0.0, 2.0, 1.0]))"

torch.distributions.Binomial:
  <<: *distribution
  sig: total_count=1, probs=None, logits=None, validate_args=None
  support: Binomial
  samples:
    - code: "result = torch.distributions.Binomial(4, logits=f32(2,3)).log_prob(torch.tensor([0.0, 2.0, 1.0]))"

torch.distributions.NegativeBinomial:
  <<: *distribution
  sig: total_count, probs=None, logits=None, validate_args=None
  support: NegativeBinomial
  samples:
    - code: "result = torch.distributions.NegativeBinomial(pos(3), unit(2,3)).log_prob(torch.tensor([0.0, 2.0, 1.0]))"

torch.distributions.Multinomial:
  <<: *distribution
  sig: total_count=1, probs=None, logits=None, validate_args=None
  support: Multinomial
  samples:
    - code: "result = torch.distributions.Multinomial(3, pos(2,3)).log_prob(torch.tensor([0.0, 2.0, 1.0]))"

torch.distributions.OneHotCategorical:
  <<: *distribution
  sig: probs=None, logits=None, validate_args=None
  support: OneHotCategorical
  samples:
    - code: "result = torch.distributions.OneHotCategorical(pos(3)).log_prob(torch.eye(3))"

torch.distributions.OneHotCategoricalStraightThrough:
  <<: *distribution
  sig: probs=None, logits=None, validate_args=None
  support: OneHotCategoricalStraightThrough
  samples:
    - code: "result = torch.distributions.OneHotCategoricalStraightThrough(pos(3)).log_prob(torch.eye(3))"

torch.distributions.ContinuousBernoulli:
  <<: *distribution
  sig: probs=None, logits=None, lims=(0.499, 0.501), validate_args=None
  support: ContinuousBernoulli
  samples:
    - code: "result = torch.distributions.ContinuousBernoulli(logits=pos(2,3)).log_prob(unit(3))"

torch.distributions.RelaxedBernoulli:
  <<: *distribution
  sig: temperature, probs=None, logits=None, validate_args=None
  support: RelaxedBernoulli
  samples:
    - code: "result = torch.distributions.RelaxedBernoulli(pos(1), unit(2,3)).log_prob(unit(3))"

torch.distributions.RelaxedOneHotCategorical:
  <<: *distribution
  sig: temperature, probs=None, logits=None, validate_args=None
  support: RelaxedOneHotCategorical
  samples:
    - code: "result = torch.distributions.RelaxedOneHotCategorical(pos(1), pos(2,3)).log_prob(torch.tensor([0.2, 0.5, 0.3]))"

torch.distributions.LogitRelaxedBernoulli:
  <<: *distribution
  sig: temperature, probs=None, logits=None, validate_args=None
  support: LogitRelaxedBernoulli
  samples:
    - code: "result = torch.distributions.relaxed_bernoulli.LogitRelaxedBernoulli(pos(1), unit(2,3)).log_prob(f32(3))"

torch.distributions.ExpRelaxedCategorical:
  <<: *distribution
  sig: temperature, probs=None, logits=None, validate_args=None
  support: ExpRelaxedCategorical
  samples:
    - code: "result = torch.distributions.relaxed_categorical.ExpRelaxedCategorical(pos(1), pos(2,3)).log_prob(f32(3))"

torch.distributions.MultivariateNormal:
  <<: *distribution
  sig: loc, covariance_matrix=None, precision_matrix=None, scale_tril=None, validate_args=None
  support: MultivariateNormal
  samples:
    - code: "result = torch.distributions.MultivariateNormal(f32(2,3), spd(3,3)).log_prob(f32(4,1,3))"

torch.distributions.LowRankMultivariateNormal:
  <<: *distribution
  sig: loc, cov_factor, cov_diag, validate_args=None
  support: LowRankMultivariateNormal
  samples:
    - code: "result = torch.distributions.LowRankMultivariateNormal(f32(2,3), f32(3,2), pos(3)).log_prob(f32(3))"

torch.distributions.Wishart:
  <<: *distribution
  sig: df, covariance_matrix=None, precision_matrix=None, scale_tril=None, validate_args=None
  support: Wishart
  samples:
    - code: "result = torch.distributions.Wishart(4.0, spd(3,3)).log_prob(spd(3,3))"

torch.distributions.LKJCholesky:
  <<: *distribution
  sig: dim, concentration=1.0, validate_args=None
  support: LKJCholesky
  samples:
    - code: "result = torch.distributions.LKJCholesky(2, pos(3)).log_prob(torch.tensor([[1.0, 0.0], [0.6, 0.8]]))"

torch.distributions.Independent:
  <<: *distribution
  sig: base_distribution, reinterpreted_batch_ndims, validate_args=None
  support: Independent
  samples:
    - code: "result = torch.distributions.Independent(torch.distributions.Normal(f32(2,3), 1.5), 1).log_prob(f32(3))"

torch.distributions.TransformedDistribution:
  <<: *distribution
  sig: base_distribution, transforms, validate_args=None
  support: TransformedDistribution
  samples:
    - code: "result = torch.distributions.TransformedDistribution(torch.distributions.Normal(f32(2,3), 1.5), [torch.distributions.TanhTransform()]).log_prob(unit(3))"

torch.distributions.MixtureSameFamily:
  <<: *distribution
  sig: mixture_distribution, component_distribution, validate_args=None
  support: MixtureSameFamily
  samples:
    - code: "result = torch.distributions.MixtureSameFamily(torch.distributions.Categorical(pos(3)), torch.distributions.Normal(f32(2,3), 1.5)).log_prob(f32(2))"

torch.distributions.kl_divergence:
  sig: p, q
  support: kl_divergence
  note: &kl MindSpore's kl_loss takes the name and parameters of the second distribution
  returns: float_tensor
  samples:
    - code: |
        from torch.distributions import Normal, kl
        result = kl.kl_divergence(Normal(f32(2,3), pos(3)), Normal(0, 1)).sum(dim=1)

torch.distributions.register_kl:
  sig: type_p, type_q
  support: register_kl
  note: *kl
  returns: object
  samples:
    - code: |
        from torch.distributions import Normal, kl_divergence, register_kl
        class Shifted(Normal):
            pass
        @register_kl(Shifted, Normal)
        def gap(p, q):
            return p.loc - q.loc
        result = kl_divergence(Shifted(f32(3), 1), Shifted(f32(3), 2))

torch.distributions.Transform:
  <<: *transform
  sig: cache_size=0
  support: Transform
  samples:
    - code: |
        class Cube(torch.distributions.transforms.Transform):
            domain = codomain = torch.distributions.constraints.real
            bijective = True
            def _call(self, x):
                return x.pow(3)
            def _inverse(self, y):
                return y.pow(1 / 3)
            def log_abs_det_jacobian(self, x, y):
                return (3 * x * x).log()
        cubed = torch.distributions.TransformedDistribution(torch.distributions.Normal(f32(3), 1), Cube(cache_size=1))
        result = cubed.log_prob(pos(3))

torch.distributions.AbsTransform:
  <<: *transform
  sig: cache_size=0
  support: AbsTransform
  samples:
    - code: "result = torch.distributions.AbsTransform()(f32(2,3))"

torch.distributions.ExpTransform:
  <<: *transform
  sig: cache_size=0
  support: ExpTransform
  samples:
    - code: "result = torch.distributions.ExpTransform()(f32(2,3))"

torch.distributions.SigmoidTransform:
  <<: *transform
  sig: cache_size=0
  support: SigmoidTransform
  samples:
    - code: "result = torch.distributions.SigmoidTransform()(f32(2,3))"

torch.distributions.SoftplusTransform:
  <<: *transform
  sig: cache_size=0
  support: SoftplusTransform
  samples:
    - code: "result = torch.distributions.SoftplusTransform()(f32(2,3))"

torch.distributions.TanhTransform:
  <<: *transform
  sig: cache_size=0
  support: TanhTransform
  samples:
    - code: "result = torch.distributions.TanhTransform()(f32(2,3))"

torch.distributions.SoftmaxTransform:
  <<: *transform
  sig: cache_size=0
  support: SoftmaxTransform
  samples:
    - code: "result = torch.distributions.SoftmaxTransform()(f32(2,3))"

torch.distributions.StickBreakingTransform:
  <<: *transform
  sig: cache_size=0
  support: StickBreakingTransform
  samples:
    - code: "result = torch.distributions.StickBreakingTransform()(f32(2,3))"

torch.distributions.CorrCholeskyTransform:
  <<: *transform
  sig: cache_size=0
  support: CorrCholeskyTransform
  samples:
    - code: "result = torch.distributions.CorrCholeskyTransform()(f32(2,3))"

torch.distributions.LowerCholeskyTransform:
  <<: *transform
  sig: cache_size=0
  support: LowerCholeskyTransform
  samples:
    - code: "result = torch.distributions.LowerCholeskyTransform()(f32(3,3))"

torch.distributions.PositiveDefiniteTransform:
  <<: *transform
  sig: cache_size=0
  support: PositiveDefiniteTransform
  samples:
    - code: "result = torch.distributions.PositiveDefiniteTransform()(f32(3,3))"

torch.distributions.AffineTransform:
  <<: *transform
  sig: loc, scale, event_dim=0, cache_size=0
  support: AffineTransform
  samples:
    - code: "result = torch.distributions.AffineTransform(f32(3), 2)(f32(2,3))"

torch.distributions.PowerTransform:
  <<: *transform
  sig: exponent, cache_size=0
  support: PowerTransform
  samples:
    - code: "result = torch.distributions.PowerTransform(f32(3))(pos(2,3))"

torch.distributions.ReshapeTransform:
  <<: *transform
  sig: in_shape, out_shape, cache_size=0
  support: ReshapeTransform
  samples:
    - code: "result = torch.distributions.ReshapeTransform((2, 3), (6,))(f32(2,3))"

torch.distributions.CumulativeDistributionTransform:
  <<: *transform
  sig: distribution, cache_size=0
  support: CumulativeDistributionTransform
  samples:
    - code: "result = torch.distributions.CumulativeDistributionTransform(torch.distributions.Normal(0, 1))(f32(2,3))"

torch.distributions.IndependentTransform:
  <<: *transform
  sig: base_transform, reinterpreted_batch_ndims, cache_size=0
  support: IndependentTransform
  samples:
    - code: "result = torch.distributions.IndependentTransform(torch.distributions.ExpTransform(), 1)(f32(2,3))"

torch.distributions.ComposeTransform:
  <<: *transform
  sig: parts, cache_size=0
  support: ComposeTransform
  samples:
    - code: "result = torch.distributions.ComposeTransform([torch.distributions.ExpTransform(), torch.distributions.TanhTransform()])(f32(2,3))"

torch.distributions.CatTransform:
  <<: *transform
  sig: tseq, dim=0, lengths=None, cache_size=0
  support: CatTransform
  samples:
    - code: "result = torch.distributions.CatTransform([torch.distributions.ExpTransform(), torch.distributions.TanhTransform()], 1, [1, 2])(f32(2,3))"

torch.distributions.StackTransform:
  <<: *transform
  sig: tseq, dim=0, cache_size=0
  support: StackTransform
  samples:
    - code: "result = torch.distributions.StackTransform([torch.distributions.ExpTransform(), torch.distributions.TanhTransform()])(f32(2,3))"

torch.distributions.identity_transform:
  kind: value
  to: ms_support.identity_transform
  samples:
    - code: "result = torch.distributions.identity_transform(f32(3))"

torch.distributions.constraints:
  kind: value
  to: ms_support.constraints
  samples:
    - code: |
        from torch.distributions.constraints import interval, simplex
        result = interval(0, 1).check(f32(5)), simplex.check(torch.eye(2))

torch.distributions.biject_to:
  kind: value
  to: ms_support.biject_to
  samples:
    - code: "result = torch.distributions.biject_to(torch.distributions.constraints.simplex)(f32(2,3))"

torch.distributions.transform_to:
  kind: value
  to: ms_support.transform_to
  samples:
    - code: "result = torch.distributions.transform_to(torch.distributions.constraints.simplex)(f32(2,3))"

_helper: &helper MindSpore has no such helper for distributions

torch.distributions.ConstraintRegistry:
  sig: ""
  kind: class
  support: ConstraintRegistry
  note: *helper
  samples:
    - code: |
        from torch.distributions import ExpTransform, constraint_registry, constraints
        registry = constraint_registry.ConstraintRegistry()
        registry.register(constraints.positive, lambda constraint: ExpTransform())
        result = registry(constraints.positive)(f32(3))

torch.distributions.utils.broadcast_all:
  sig: "*values"
  support: broadcast_all
  note: *helper
  returns: views
  samples: ["f64(2,1), 2, f64(3)"]

torch.distributions.utils.logits_to_probs:
  sig: logits, is_binary=False
  support: logits_to_probs
  note: *helper
  returns: float_tensor
  samples: ["f32(2,3)", "f32(3), True"]

torch.distributions.utils.probs_to_logits:
  sig: probs, is_binary=False
  support: probs_to_logits
  note: *helper
  samples: ["unit(2,3)", "unit(3), is_binary=True"]

torch.distributions.utils.clamp_probs:
  sig: probs
  support: clamp_probs
  note: *helper
  samples: ["f32(2,3)"]

torch.distributions.utils._sum_rightmost:
  sig: value, dim
  support: sum_rightmost
  note: *helper
  returns: any_tensor
  differs:
    negative_dim: {why: "`dim` counts axes, and a negative count sums none", shows: [shape, gradient], routes: [support]}
  samples: ["f32(2,3,4), 2"]

torch.distributions.utils._standard_normal:
  sig: shape, dtype, device
  to: ms_support.randn(size, *, dtype)
  args:
    shape: {name: size}
    device: {drop: true, why: MindSpore runs on one device}
  samples:
    - {args: "(2000,), torch.float32, 'cpu'"}

torch.distributions.utils.tril_matrix_to_vec:
  sig: mat, diag=0
  support: tril_matrix_to_vec
  note: *helper
  samples: ["f32(2,3,3)", "f32(3,3), -1"]

torch.distributions.utils.vec_to_tril_matrix:
  sig: vec, diag=0
  support: vec_to_tril_matrix
  note: *helper
  samples: ["f32(2,6)", "f32(3), diag=-1"]

torch.distributions.utils.lazy_property:
  sig: wrapped
  kind: class
  support: lazy_property
  note: *helper
  samples:
    - code: |
        class Holder:
            @torch.distributions.utils.lazy_property
            def zeros(self):
                return torch.zeros(2)
        holder = Holder()
        result = holder.zeros, holder.zeros is holder.zeros
