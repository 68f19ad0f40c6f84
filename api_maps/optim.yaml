version: 2
imports: {optim: mindspore.experimental.optim}

_optimizer: &optimizer
  kind: class
  members: &members
    param_groups: list
    defaults: object
    state: object
    "state_dict()": object
    "load_state_dict()": none
    "zero_grad()": none
    "add_param_group()": none
    "step()": any

torch.optim:
  kind: namespace
  unsupported: {why: This optimizer API has no conversion, advice: subclass ms_support.Optimizer and write its `step`}

torch.optim.Optimizer:
  <<: *optimizer
  aliases: [torch.optim.optimizer.Optimizer]
  sig: params, defaults
  support: Optimizer
  counterpart: ms.experimental.optim.Optimizer
  note: MindSpore's optimizers are called with the gradients, and have no `step`, `zero_grad` or state for each parameter
  samples:
    - code: |
        class SignDescent(torch.optim.Optimizer):
            def __init__(self, params, lr):
                super().__init__(params, dict(lr=lr))

            @torch.no_grad()
            def step(self, closure=None):
                for group in self.param_groups:
                    for p in group["params"]:
                        if p.grad is None:
                            continue
                        state = self.state[p]
                        if not state:
                            state["average"] = torch.zeros_like(p)
                        state["average"].mul_(0.5).add_(p.grad, alpha=0.5)
                        p.add_(state["average"].sign(), alpha=-group["lr"])

        used, late, unused = (nn.Parameter(torch.tensor([1.0, -2.0])) for _ in range(3))
        optimizer = SignDescent([used, unused], lr=0.1)
        optimizer.add_param_group({"params": late, "lr": 0.3})
        calls = []
        optimizer.register_step_post_hook(lambda *given: calls.append(len(given)))
        for _ in range(3):
            optimizer.zero_grad()
            (used * late).sum().backward()
            optimizer.step()
        optimizer.load_state_dict(optimizer.state_dict())
        result = [used.detach(), late.detach(), optimizer.state_dict(), repr(optimizer), calls]

torch.optim.optimizer.required:
  kind: value
  to: ms_support.required_option
  returns: object
  samples: [code: "from torch.optim.optimizer import required; result = repr(required)"]

torch.optim.optimizer._default_to_fused_or_foreach:
  sig: params, differentiable, use_fused=False
  support: fused_or_foreach
  returns: [bool, bool]
  note: As on PyTorch's CPU, an optimizer updates one tensor at a time unless it is asked otherwise
  samples: [code: "from torch.optim.optimizer import _default_to_fused_or_foreach as ask; result = ask([torch.ones(2)], False)"]

torch.optim.SGD:
  <<: *optimizer
  aliases: [torch.optim.sgd.SGD]
  sig: params, lr=0.001, momentum=0, dampening=0, weight_decay=0, nesterov=False, *, maximize=False, foreach=None, differentiable=False, fused=None
  support: SGD
  counterpart: ms.experimental.optim.SGD
  note: &called_with_gradients MindSpore's optimizer is called with the gradients, and keeps its rate in a Parameter
  look_alikes: {mint.optim.SGD: it updates nothing on CPU}
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.SGD([result], lr=0.1, momentum=0.9).step()
  native:
    sig: params, lr, momentum=0, dampening=0, weight_decay=0, nesterov=False
    when: {params: native_steps}
    to: optim.SGD(params, lr, momentum=0, dampening=0, weight_decay=0, nesterov=False)
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.SGD(net.parameters(), 0.1, 0.9, weight_decay=0.1, nesterov=True)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data

torch.optim.Adam:
  <<: *optimizer
  aliases: [torch.optim.adam.Adam]
  sig: params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0, amsgrad=False, *, foreach=None, maximize=False, capturable=False, differentiable=False, fused=None, decoupled_weight_decay=False
  support: Adam
  counterpart: ms.experimental.optim.Adam
  note:
    pytorch: PyTorch adds epsilon after it corrects the bias
    mindspore: MindSpore's Adam adds it before, and has one step count for all parameters
  look_alikes: {mint.optim.Adam: it updates nothing on CPU}
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.Adam([result], 0.1).step()
  native:
    cases:
      - sig: params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, *, amsgrad=False
        when: {params: native_steps}
        to: optim.AdamW(params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0.01, amsgrad=False)
        args: {weight_decay: {value: "0.0", why: "AdamW with no decay is PyTorch's Adam, where MindSpore's Adam adds epsilon before it corrects the bias"}}
      - sig: params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0
        when: {params: native_steps}
        to: optim.Adam(params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0)
        review:
          why: the conversion assumes gradients well above 1e-6
          advice: MindSpore's Adam adds epsilon before it corrects the bias, so smaller ones take shorter first steps
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.Adam(net.parameters(), 0.1)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.Adam(net.parameters(), 0.1, weight_decay=0.1)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data

torch.optim.AdamW:
  <<: *optimizer
  aliases: [torch.optim.adamw.AdamW]
  sig: params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0.01, amsgrad=False, *, foreach=None, maximize=False, capturable=False, differentiable=False, fused=None
  support: AdamW
  counterpart: ms.experimental.optim.AdamW
  note: *called_with_gradients
  look_alikes: {nn.AdamWeightDecay: it does not correct the bias of its moments}
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.AdamW([result], 0.1).step()
  native:
    sig: params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0.01, amsgrad=False
    when: {params: native_steps}
    to: optim.AdamW(params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0.01, amsgrad=False)
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.AdamW(net.parameters(), 0.1, (0.8, 0.9), amsgrad=True)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data

torch.optim.RMSprop:
  <<: *optimizer
  aliases: [torch.optim.rmsprop.RMSprop]
  sig: params, lr=0.01, alpha=0.99, eps=1e-08, weight_decay=0, momentum=0, centered=False, capturable=False, foreach=None, maximize=False, differentiable=False
  support: RMSprop
  counterpart: ms.experimental.optim.RMSprop
  note: *called_with_gradients
  look_alikes: {nn.RMSProp: "it adds epsilon under the root, and starts its average at one"}
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.RMSprop([result], 0.1).step()
  native:
    sig: params, lr=0.01, alpha=0.99, eps=1e-08, weight_decay=0, momentum=0, centered=False
    when: {params: native_steps}
    to: optim.RMSprop(params, lr=0.01, alpha=0.99, eps=1e-08, weight_decay=0, momentum=0, centered=False)
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.RMSprop(net.parameters(), 0.01, 0.9, weight_decay=0.1, momentum=0.5, centered=True)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data

torch.optim.Adadelta:
  <<: *optimizer
  aliases: [torch.optim.adadelta.Adadelta]
  sig: params, lr=1.0, rho=0.9, eps=1e-06, weight_decay=0, foreach=None, *, capturable=False, maximize=False, differentiable=False
  support: Adadelta
  counterpart: ms.experimental.optim.Adadelta
  note: *called_with_gradients
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.Adadelta([result]).step()
  native:
    sig: params, lr=1.0, rho=0.9, eps=1e-06, weight_decay=0
    when: {params: native_steps}
    to: optim.Adadelta(params, lr=1.0, rho=0.9, eps=1e-06, weight_decay=0)
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.Adadelta(net.parameters(), 5.0, 0.8, weight_decay=0.1)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data

torch.optim.Adagrad:
  <<: *optimizer
  aliases: [torch.optim.adagrad.Adagrad]
  sig: params, lr=0.01, lr_decay=0, weight_decay=0, initial_accumulator_value=0, eps=1e-10, foreach=None, *, maximize=False, differentiable=False, fused=None
  support: Adagrad
  counterpart: ms.experimental.optim.Adagrad
  note: *called_with_gradients
  look_alikes: {nn.Adagrad: it starts its sum at 0.1}
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.Adagrad([result], 0.1).step()
  native:
    sig: params, lr=0.01, lr_decay=0, weight_decay=0
    when: {params: native_steps}
    to: optim.Adagrad(params, lr=0.01, lr_decay=0, weight_decay=0)
    samples:
      - code: |
          net = nn.Linear(3, 2)
          x = torch.arange(12.0).view(4, 3).cos()
          net.load_state_dict({"weight": x[:2] * 2, "bias": x[2, 1:]})
          optimizer = torch.optim.Adagrad(net.parameters(), 0.1, 0.2, 0.1)
          for _ in range(4):
              optimizer.zero_grad()
              net(x).pow(2).mean().backward()
              optimizer.step()
          result = net.weight.data

torch.optim.Adamax:
  <<: *optimizer
  aliases: [torch.optim.adamax.Adamax]
  sig: params, lr=0.002, betas=(0.9, 0.999), eps=1e-08, weight_decay=0, foreach=None, *, maximize=False, differentiable=False, capturable=False
  support: Adamax
  counterpart: ms.experimental.optim.Adamax
  note: *called_with_gradients
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.Adamax([result], 0.1).step()

torch.optim.NAdam:
  <<: *optimizer
  aliases: [torch.optim.nadam.NAdam]
  sig: params, lr=0.002, betas=(0.9, 0.999), eps=1e-08, weight_decay=0, momentum_decay=0.004, decoupled_weight_decay=False, *, foreach=None, maximize=False, capturable=False, differentiable=False
  support: NAdam
  counterpart: ms.experimental.optim.NAdam
  note: *called_with_gradients
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.NAdam([result], 0.1).step()

torch.optim.RAdam:
  <<: *optimizer
  aliases: [torch.optim.radam.RAdam]
  sig: params, lr=0.001, betas=(0.9, 0.999), eps=1e-08, weight_decay=0, decoupled_weight_decay=False, *, foreach=None, maximize=False, capturable=False, differentiable=False
  support: RAdam
  counterpart: ms.experimental.optim.RAdam
  note: *called_with_gradients
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.RAdam([result], 0.1).step()

torch.optim.ASGD:
  <<: *optimizer
  aliases: [torch.optim.asgd.ASGD]
  sig: params, lr=0.01, lambd=0.0001, alpha=0.75, t0=1000000.0, weight_decay=0, foreach=None, maximize=False, differentiable=False, capturable=False
  support: ASGD
  counterpart: ms.experimental.optim.ASGD
  note: *called_with_gradients
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.ASGD([result], 0.1).step()

torch.optim.Rprop:
  <<: *optimizer
  aliases: [torch.optim.rprop.Rprop]
  sig: params, lr=0.01, etas=(0.5, 1.2), step_sizes=(1e-06, 50), *, foreach=None, maximize=False, capturable=False, differentiable=False
  support: Rprop
  counterpart: ms.experimental.optim.Rprop
  note: *called_with_gradients
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        result.grad = torch.tensor([0.5, -3.0])
        torch.optim.Rprop([result], 0.1).step()

torch.optim.LBFGS:
  <<: *optimizer
  aliases: [torch.optim.lbfgs.LBFGS]
  sig: params, lr=1, max_iter=20, max_eval=None, tolerance_grad=1e-07, tolerance_change=1e-09, history_size=100, line_search_fn=None
  support: LBFGS
  note: MindSpore has no L-BFGS optimizer; the support package's version does its vector arithmetic on the host
  samples:
    - code: |
        result = nn.Parameter(torch.tensor([1.0, -2.0]))
        optimizer = torch.optim.LBFGS([result], max_iter=3, line_search_fn="strong_wolfe")
        def closure():
            optimizer.zero_grad()
            loss = ((result - 3) ** 4).sum()
            loss.backward()
            return loss
        optimizer.step(closure)

torch.optim.SparseAdam:
  unsupported:
    why: Gradients are dense here
    advice: Adam is nearest, but it also moves the rows that a batch did not use

torch.optim.Adafactor:
  unsupported:
    why: mindspore.nn.AdaFactor has other defaults and is called with the gradients
    advice: adapt the loop to it

torch.optim.swa_utils.AveragedModel:
  kind: layer
  sig: model, device=None, avg_fn=None, multi_avg_fn=None, use_buffers=False
  support: AveragedModel
  returns: any
  members: {module: module, "update_parameters()": none}
  note: &no_averaging MindSpore has no weight averaging
  samples: &averaging
    - code: |
        from torch.optim import swa_utils
        net, result = nn.BatchNorm1d(2), []
        batches = [torch.tensor([[1.0, -2.0], [3.0, 5.0]]) * scale for scale in (1, 2, 4)]
        for options in (
            {},
            {"avg_fn": swa_utils.get_swa_avg_fn()},
            {"avg_fn": swa_utils.get_ema_avg_fn(0.5)},
            {"multi_avg_fn": swa_utils.get_swa_multi_avg_fn()},
            {"multi_avg_fn": swa_utils.get_ema_multi_avg_fn(0.5), "use_buffers": True},
        ):
            average = swa_utils.AveragedModel(net, **options)
            for batch in batches:
                net(batch)
                net.weight.data.add_(1)
                average.update_parameters(net)
            result.append({key: value.clone() for key, value in average.state_dict().items()})
        swa_utils.update_bn(batches, average)
        result += [average.state_dict(), net.state_dict()]

torch.optim.swa_utils.update_bn:
  sig: loader, model, device=None
  support: update_bn
  <<: &averaging_function {returns: object, note: *no_averaging, samples: *averaging}

torch.optim.swa_utils.get_swa_avg_fn:
  <<: *averaging_function
  sig: ""
  support: get_swa_avg_fn

torch.optim.swa_utils.get_swa_multi_avg_fn:
  <<: *averaging_function
  sig: ""
  support: get_swa_multi_avg_fn

torch.optim.swa_utils.get_ema_avg_fn:
  <<: *averaging_function
  sig: decay=0.999
  support: get_ema_avg_fn

torch.optim.swa_utils.get_ema_multi_avg_fn:
  <<: *averaging_function
  sig: decay=0.999
  support: get_ema_multi_avg_fn
