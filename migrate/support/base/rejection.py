"""Single draws by the published rejection methods that PyTorch uses, from the same uniforms."""

import math
from collections.abc import Callable

Uniform = Callable[[], float]


def gamma(normal: Callable[[Uniform], float], uniform: Uniform, shape: float) -> float:
    """Marsaglia and Tsang (2000)."""
    if not 0 < shape < math.inf:
        return shape if shape >= 0 else math.nan
    boost = 1.0
    if shape < 1:
        boost, shape = (1 - uniform()) ** (1 / shape), shape + 1
    centre = shape - 1 / 3
    step = (9 * centre) ** -0.5
    while True:
        noise = normal(uniform)
        if (cube := (1 + step * noise) ** 3) <= 0:
            continue
        if math.log(1 - uniform()) < noise * noise / 2 + centre * (1 - cube + math.log(cube)):
            return boost * centre * cube


def poisson(uniform: Uniform, rate: float) -> float:
    """A product of uniforms for a small rate; else Hörmann's PTRS (1993)."""
    if rate in (0, math.inf):
        return rate
    if rate < 10:
        count, product, least = 0, uniform(), math.exp(-rate)
        while product > least:
            count, product = count + 1, product * uniform()
        return count
    b = 0.931 + 2.53 * math.sqrt(rate)
    a, squeeze = 0.02483 * b - 0.059, 0.9277 - 3.6224 / (b - 2)
    while True:
        count, margin, height = _proposal(uniform, a, b, rate + 0.43)
        if margin >= 0.07 and height <= squeeze:
            return count
        if count < 0 or (margin < 0.013 and height > margin):
            continue
        hat = height * (1.1239 + 1.1328 / (b - 3.4)) / (a / margin**2 + b)
        if math.log(hat) <= count * math.log(rate) - rate - math.lgamma(count + 1):
            return count


def binomial(uniform: Uniform, trials: float, chance: float) -> float:
    """Geometric waits for a small mean; else Hörmann's BTRS (1993)."""
    if trials <= 0 or chance <= 0:
        return 0
    if not math.isfinite(trials + chance):
        return math.nan
    if chance > 0.5:
        return trials - binomial(uniform, trials, 1 - chance)
    if trials * chance < 10:
        count, waited, per_trial = -1, 0, math.log1p(-chance)
        while waited <= trials:
            count, waited = count + 1, waited + math.ceil(math.log(uniform()) / per_trial)
        return count
    spread, mode = math.sqrt(trials * chance * (1 - chance)), math.floor((trials + 1) * chance)
    b = 1.15 + 2.53 * spread
    a, squeeze = 0.0248 * b + 0.01 * chance - 0.0873, 0.92 - 4.2 / b

    def log_mass(count: float) -> float:
        orders = math.lgamma(count + 1) + math.lgamma(trials - count + 1)
        return count * math.log(chance / (1 - chance)) - orders

    while True:
        count, margin, height = _proposal(uniform, a, b, trials * chance + 0.5)
        if not 0 <= count <= trials:
            continue
        if margin >= 0.07 and height <= squeeze:
            return count
        hat = height * (2.83 + 5.1 / b) * spread / (a / margin**2 + b)
        if math.log(hat) <= log_mass(count) - log_mass(mode):
            return count


def _proposal(uniform: Uniform, a: float, b: float, centre: float) -> tuple[int, float, float]:
    """A count, how far its uniform lay from the ends, and a second uniform to test it with."""
    offset = uniform() - 0.5
    margin = 0.5 - abs(offset)
    return math.floor((2 * a / margin + b) * offset + centre), margin, uniform()
