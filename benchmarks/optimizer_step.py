"""Time one step of ms_support's optimizers, and of MindSpore's own, on the same parameters."""

import statistics
import time

import mindspore as ms
import numpy as np
from mindspore import nn

from tomind.support.training.adam import Adam, AdamW
from tomind.support.training.adaptive import Adadelta, RMSprop
from tomind.support.training.sgd import SGD

SIZES = {
    "30 of 1k": [1024] * 30,
    "30 of 16k": [16384] * 30,
    "4 of 1M, 4 of 1k": [2**20, 1024] * 4,
}
PAIRS = {
    "SGD": (lambda p: SGD(p, 0.01, 0.9), lambda p: nn.Momentum(p, 0.01, 0.9)),
    "Adam": (Adam, nn.Adam),
    "AdamW": (AdamW, lambda p: nn.AdamWeightDecay(p, weight_decay=0.01)),
    "RMSprop": (RMSprop, nn.RMSProp),
    "Adadelta": (Adadelta, nn.Adadelta),
}


def milliseconds(make, sizes):
    random = np.random.default_rng(0)
    gradients = tuple(ms.Tensor(random.normal(size=size), ms.float32) for size in sizes)
    parameters = [ms.Parameter(gradient * 1, f"p{i}") for i, gradient in enumerate(gradients)]
    optimizer, times = make(parameters), []
    for parameter, gradient in zip(parameters, gradients):
        parameter.grad = gradient
    for _ in range(25):
        start = time.perf_counter()
        if isinstance(optimizer, nn.Cell):
            optimizer(gradients)
        else:
            optimizer.step()
        parameters[-1].asnumpy()  # waits for the step
        times.append(time.perf_counter() - start)
    return statistics.median(times[5:]) * 1000


if __name__ == "__main__":
    print("Milliseconds for a step: ms_support / MindSpore")
    for name, pair in PAIRS.items():
        for label, sizes in SIZES.items():
            ours, theirs = (milliseconds(make, sizes) for make in pair)
            print(f"{name:9} {label:17} {ours:6.1f} / {theirs:.1f}")
