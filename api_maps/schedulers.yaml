version: 2
imports: {optim: mindspore.experimental.optim}

_scheduler: &scheduler
  kind: class
  note: MindSpore's schedulers hold the rate in a tensor, ignore edits to `group["lr"]`, and have no `state_dict`
  members:
    base_lrs: list
    "get_lr()": list
    "get_last_lr()": list
    "state_dict()": object
    "load_state_dict()": none
    "step()": none

torch.optim.lr_scheduler.LRScheduler:
  <<: *scheduler
  aliases: [torch.optim.lr_scheduler._LRScheduler]
  sig: optimizer, last_epoch=-1, verbose=None
  support: LRScheduler
  samples:
    - code: |
        class Warmup(torch.optim.lr_scheduler._LRScheduler):
            def __init__(self, optimizer, steps):
                self.steps = steps
                super().__init__(optimizer, -1)

            def get_lr(self):
                return [rate * min(1, self._step_count / self.steps) for rate in self.base_lrs]

        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = Warmup(optimizer, 4)
        schedule.step()
        result = [optimizer.param_groups[0]["lr"], schedule.state_dict()["last_epoch"]]

torch.optim.lr_scheduler.LambdaLR:
  <<: *scheduler
  sig: optimizer, lr_lambda, last_epoch=-1, verbose=None
  support: LambdaLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda epoch: 0.5**epoch)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.MultiplicativeLR:
  <<: *scheduler
  sig: optimizer, lr_lambda, last_epoch=-1, verbose=None
  support: MultiplicativeLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.MultiplicativeLR(optimizer, lambda epoch: 0.5)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.StepLR:
  <<: *scheduler
  sig: optimizer, step_size, gamma=0.1, last_epoch=-1, verbose=None
  support: StepLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.StepLR(optimizer, 1, gamma=0.5)
        schedule.step()
        result = schedule.get_last_lr()
  native:
    sig: optimizer, step_size, gamma=0.1
    when: {optimizer: native_steps}
    to: optim.lr_scheduler.StepLR
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.SGD(net.parameters(), 0.2)
          schedule = torch.optim.lr_scheduler.StepLR(optimizer, 2, 0.5)
          for _ in range(6):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
              schedule.step()
          result = net.weight.data

torch.optim.lr_scheduler.MultiStepLR:
  <<: *scheduler
  sig: optimizer, milestones, gamma=0.1, last_epoch=-1, verbose=None
  support: MultiStepLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.MultiStepLR(optimizer, [1, 3])
        schedule.step()
        result = schedule.get_last_lr()
  native:
    sig: optimizer, milestones, gamma=0.1
    when: {optimizer: native_steps}
    to: optim.lr_scheduler.MultiStepLR
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.SGD(net.parameters(), 0.2)
          schedule = torch.optim.lr_scheduler.MultiStepLR(optimizer, [1, 4], 0.5)
          for _ in range(6):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
              schedule.step()
          result = net.weight.data

torch.optim.lr_scheduler.ConstantLR:
  <<: *scheduler
  sig: optimizer, factor=0.3333333333333333, total_iters=5, last_epoch=-1, verbose=None
  support: ConstantLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.ConstantLR(optimizer, 0.5, 1)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.LinearLR:
  <<: *scheduler
  sig: optimizer, start_factor=0.3333333333333333, end_factor=1.0, total_iters=5, last_epoch=-1, verbose=None
  support: LinearLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 0.5)
        schedule.step()
        result = schedule.get_last_lr()
  native:
    sig: optimizer, start_factor=1.0/3, end_factor=1.0, total_iters=5
    when: {optimizer: native_steps}
    to: optim.lr_scheduler.LinearLR
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.SGD(net.parameters(), 0.2)
          schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 0.1, total_iters=3)
          for _ in range(6):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
              schedule.step()
          result = net.weight.data

torch.optim.lr_scheduler.ExponentialLR:
  <<: *scheduler
  sig: optimizer, gamma, last_epoch=-1, verbose=None
  support: ExponentialLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
        schedule.step()
        result = schedule.get_last_lr()
  native:
    sig: optimizer, gamma
    when: {optimizer: native_steps}
    to: optim.lr_scheduler.ExponentialLR
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.SGD(net.parameters(), 0.2)
          schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
          for _ in range(6):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
              schedule.step()
          result = net.weight.data

torch.optim.lr_scheduler.PolynomialLR:
  <<: *scheduler
  sig: optimizer, total_iters=5, power=1.0, last_epoch=-1, verbose=None
  support: PolynomialLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.PolynomialLR(optimizer, 4, 2.0)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.CosineAnnealingLR:
  <<: *scheduler
  sig: optimizer, T_max, eta_min=0.0, last_epoch=-1, verbose=None
  support: CosineAnnealingLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, T_max=4)
        schedule.step()
        result = schedule.get_last_lr()
  native:
    sig: optimizer, T_max, eta_min=0.0
    when: {optimizer: native_steps}
    to: optim.lr_scheduler.CosineAnnealingLR
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.SGD(net.parameters(), 0.2)
          schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, 3, 0.01)
          for _ in range(6):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
              schedule.step()
          result = net.weight.data

torch.optim.lr_scheduler.CosineAnnealingWarmRestarts:
  <<: *scheduler
  sig: optimizer, T_0, T_mult=1, eta_min=0.0, last_epoch=-1, verbose=None
  support: CosineAnnealingWarmRestarts
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.CosineAnnealingWarmRestarts(optimizer, 3)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.CyclicLR:
  <<: *scheduler
  sig: optimizer, base_lr, max_lr, step_size_up=2000, step_size_down=None, mode='triangular', gamma=1.0, scale_fn=None, scale_mode='cycle', cycle_momentum=True, base_momentum=0.8, max_momentum=0.9, last_epoch=-1, verbose=None
  support: CyclicLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.CyclicLR(optimizer, 0.01, 0.1, 4)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.OneCycleLR:
  <<: *scheduler
  sig: optimizer, max_lr, total_steps=None, epochs=None, steps_per_epoch=None, pct_start=0.3, anneal_strategy='cos', cycle_momentum=True, base_momentum=0.85, max_momentum=0.95, div_factor=25.0, final_div_factor=10000.0, three_phase=False, last_epoch=-1, verbose=None
  support: OneCycleLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.5, total_steps=10)
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.ReduceLROnPlateau:
  <<: *scheduler
  sig: optimizer, mode='min', factor=0.1, patience=10, threshold=0.0001, threshold_mode='rel', cooldown=0, min_lr=0, eps=1e-08, verbose=None
  support: ReduceLROnPlateau
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        schedule = torch.optim.lr_scheduler.ReduceLROnPlateau(optimizer, patience=0)
        schedule.step(1.0); schedule.step(torch.tensor(2.0))
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.SequentialLR:
  <<: *scheduler
  sig: optimizer, schedulers, milestones, last_epoch=-1, verbose=None
  support: SequentialLR
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        halving = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
        schedule = torch.optim.lr_scheduler.SequentialLR(optimizer, [halving], [])
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.lr_scheduler.ChainedScheduler:
  <<: *scheduler
  sig: schedulers, optimizer=None
  support: ChainedScheduler
  samples:
    - code: |
        optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
        halving = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
        schedule = torch.optim.lr_scheduler.ChainedScheduler([halving])
        schedule.step()
        result = schedule.get_last_lr()

torch.optim.swa_utils.SWALR:
  <<: *scheduler
  sig: optimizer, swa_lr, anneal_epochs=10, anneal_strategy='cos', last_epoch=-1
  support: SWALR
  samples:
    - code: |
        result = []
        for options in ((3, "cos"), (2, "linear"), (0,)):
            optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1)
            schedule = torch.optim.swa_utils.SWALR(optimizer, 0.02, *options)
            for _ in range(5):
                result += schedule.get_last_lr()
                schedule.step()
