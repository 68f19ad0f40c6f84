import copy
import math

import mindspore as ms
import pytest
import torch

from tomind.support.training import adam, cyclic_schedules, decay_schedules, scheduler, sgd

OURS = vars(scheduler) | vars(decay_schedules) | vars(cyclic_schedules) | vars(sgd) | vars(adam)
THEIRS = vars(torch.optim) | vars(torch.optim.lr_scheduler)
SINGLE = [
    "LambdaLR(o, [lambda e: 1 / (e + 1), lambda e: 0.9**e], last_epoch=last)",
    "MultiplicativeLR(o, lambda e: 0.9, last)",
    "StepLR(o, 3, 0.5, last)",
    "MultiStepLR(o, [2, 5, 5, 9], 0.5, last)",
    "ConstantLR(o, 0.25, 8, last)",
    "LinearLR(o, 0.1, 0.8, 9, last)",
    "ExponentialLR(o, 0.8, last)",
    "PolynomialLR(o, 9, 2.0, last)",
    "CosineAnnealingLR(o, 4, 0.001, last)",
    "CosineAnnealingWarmRestarts(o, 2, 2, 0.001, last)",
    "CosineAnnealingWarmRestarts(o, 4, last_epoch=last)",
    "CyclicLR(o, 0.01, [0.1, 0.2], 2, 3, 'triangular2', last_epoch=last)",
    "CyclicLR(o, 0.01, 0.1, 3, mode='exp_range', gamma=0.9, last_epoch=last)",
    "CyclicLR(o, 0.01, 0.1, 3, scale_fn=lambda c: 1 / c, cycle_momentum=False, last_epoch=last)",
    "OneCycleLR(o, [0.1, 0.3], 15, last_epoch=last)",
    "OneCycleLR(o, 0.1, None, 3, 5, 0.25, 'linear', three_phase=True, last_epoch=last)",
]
COMPOSITE = [
    "SequentialLR(o, [LinearLR(o, 0.1, 1, 3), CosineAnnealingLR(o, 5), StepLR(o, 2)], [3, 9])",
    "SequentialLR(o, [LinearLR(o, total_iters=0), ExponentialLR(o, 0.9)], [0])",
    "ChainedScheduler([ConstantLR(o, 0.5, 3), ExponentialLR(o, 0.9)])",
    "ReduceLROnPlateau(o, patience=1, cooldown=1, min_lr=[0.002, 0])",
    "ReduceLROnPlateau(o, 'max', 0.5, 0, 0.3, 'abs')",
]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class Run:
    def __init__(self, names, text, optimizer="SGD"):
        def weight():
            return torch.ones(1) if names is THEIRS else ms.Tensor([1.0])

        groups = [{"params": weight()}, {"params": weight(), "lr": 0.3}]
        self.names, self.text, self.optimizer = names, text, names[optimizer](groups, lr=0.1)
        self.seen = []
        self.restart(-1)

    def restart(self, last):
        self.scheduler = eval(self.text, self.names | {"o": self.optimizer, "last": last})

    def steps(self, count, *epoch):
        for step in range(count):
            self.scheduler.step(*([math.sin(step)] if "Plateau" in self.text else epoch))
            self.seen += self.scheduler.get_last_lr()
            for group in self.optimizer.param_groups:
                self.seen += [group["lr"], group.get("momentum", 0), *group.get("betas", ())]


def compare(text, scenario, optimizer="SGD"):
    theirs, ours = Run(THEIRS, text, optimizer), Run(OURS, text, optimizer)
    scenario(theirs)
    scenario(ours)
    assert ours.seen == pytest.approx(theirs.seen, rel=1e-9, abs=1e-15)


@pytest.mark.parametrize("text", SINGLE + COMPOSITE)
@pytest.mark.parametrize("optimizer", ["SGD", "Adam"])
def test_rates_follow_pytorch_through_an_edit(text, optimizer):
    def scenario(run):
        run.steps(6)
        run.optimizer.param_groups[0]["lr"] *= 0.5
        run.steps(8)

    compare(text, scenario, optimizer)


@pytest.mark.parametrize("text", SINGLE)
def test_last_epoch_and_explicit_epochs(text):
    def scenario(run):
        run.steps(5)
        run.restart(5)
        run.steps(3)
        for epoch in (0, 1, 7.5, 12, 3):
            run.steps(1, epoch)

    compare(text, scenario)


@pytest.mark.parametrize("text", SINGLE + COMPOSITE)
def test_a_pytorch_checkpoint_resumes(text):
    theirs, ours = Run(THEIRS, text), Run(OURS, text)
    theirs.steps(5)
    assert ours.scheduler.state_dict().keys() == theirs.scheduler.state_dict().keys()
    ours.optimizer.load_state_dict(theirs.optimizer.state_dict())
    ours.scheduler.load_state_dict(copy.deepcopy(theirs.scheduler.state_dict()))
    theirs.seen.clear()
    theirs.steps(8)
    ours.steps(8)
    assert ours.seen == pytest.approx(theirs.seen, rel=1e-9, abs=1e-15)
