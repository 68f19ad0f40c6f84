version: 2

_random: &random
  note: MindSpore draws other numbers for the same seed, and the support package draws PyTorch's

_fills: &fills
  <<: *random
  returns: same

torch.rand: &rand
  <<: *random
  forms: [function, out]
  sig: "*shape, size=None, generator=None, dtype=None, device=None"
  cases:
    - sig: "*shape, dtype=None, device"
      when: {device: removable}
      to: ms_support.device_rand(*shape, dtype=None)
      args: {device: {drop: true, why: &drawn_there "An accelerator draws the numbers, and else the host does"}}
  support: rand
  counterpart: ops.rand
  returns: float_tensor
  sized_by: [size, shape]
  bounded: true
  samples: ["40, 50", "size=[2000], dtype=torch.float16", "40, 50, device='cpu'"]
  native:
    sig: "*shape, dtype=None, device=None"
    when: {shape: "int|shape?", dtype: "none|dtype?"}
    to: ops.rand(*shape, dtype=None)
    args: {device: {drop: true, why: MindSpore places tensors process-wide}}
    note: &own_numbers MindSpore draws other numbers for the same seed
    random: true
    samples: ["40, 50", "(40, 50)", "40, 50, dtype=torch.float64"]

torch.randn:
  <<: *rand
  cases:
    - sig: "*shape, dtype=None, device"
      when: {device: removable}
      to: ms_support.device_randn(*shape, dtype=None)
      args: {device: {drop: true, why: *drawn_there}}
  support: randn
  counterpart: ops.randn
  sized_by: [size, shape]
  bounded: true
  native:
    sig: "*shape, dtype=None, device=None"
    when: {shape: "int|shape?", dtype: "none|dtype?"}
    to: ops.randn(*shape, dtype=None)
    args: {device: {drop: true, why: MindSpore places tensors process-wide}}
    note: *own_numbers
    random: true
    samples: ["40, 50", "(40, 50)", "40, 50, dtype=torch.float64"]

torch.rand_like: &rand_like
  <<: *random
  sig: input, *, generator=None, dtype=None
  support: rand_like
  counterpart: ops.rand_like
  samples: ["f32(40,50)", "i64(2000), dtype=torch.float64"]
  native:
    sig: input
    when: {input: float32}
    to: ops.rand_like(input, /)
    note: *own_numbers
    random: true
    samples: ["f32(40,50)"]

torch.randn_like:
  <<: *rand_like
  support: randn_like
  counterpart: ops.randn_like
  native:
    sig: input
    when: {input: float32}
    to: ops.randn_like(input, /)
    note: *own_numbers
    random: true
    samples: ["f32(40,50)"]

torch.randint:
  <<: *random
  forms: [function, out]
  sig: low=0, high=None, size=None, *, generator=None, dtype=None
  support: randint
  counterpart: ops.randint
  returns: int_tensor
  samples: ["5, (40, 50)", "-3, 2, [2000], dtype=torch.float32", "4, size=(2000,)", "high=3, size=(2000,)"]
  native:
    sig: low, high, size
    when: {low: "int?", high: "int?", size: "tuple?"}
    to: ops.randint(low, high, size)
    note: *own_numbers
    random: true
    samples: ["-3, 50, (40, 50)"]

torch.randint_like:
  <<: *random
  sig: input, low=0, high=None, *, generator=None, dtype=None
  support: randint_like
  counterpart: ops.randint_like
  samples: ["f32(40,50), 5", "f32(2000), -3, 2, dtype=torch.int32"]

torch.randperm:
  <<: *random
  forms: [function, out]
  sig: n, *, generator=None, dtype=None
  support: randperm
  returns: index_tensor
  look_alikes: {ops.randperm: it gives the same order at every call unless its seed is -1}
  sized_by: [n]
  samples: ["50", "9, dtype=torch.int32"]

torch.normal:
  <<: *random
  forms: [function, out]
  sig: mean=0.0, std=1.0, size=None, *, generator=None, dtype=None
  support: normal
  returns: float_tensor
  look_alikes: {ops.normal: its first argument is the shape}
  samples: ["f32(40,50), pos(50)", "-2, 0.5, size=(40, 50)", "3.0, pos(2000)"]

torch.bernoulli:
  <<: *random
  forms: [function, method, out]
  sig: input, p=None, *, generator=None
  support: bernoulli
  look_alikes: {ops.bernoulli: it takes only the shape from its first argument}
  differs: {signature: "with no `p`, the function reads the chances from `input`, where the in-place operator takes 0.5"}
  samples: ["unit(40,50).t() * 0.4"]

torch.multinomial:
  <<: *random
  forms: [function, method, out]
  sig: input, num_samples, replacement=False, *, generator=None
  support: multinomial
  returns: index_tensor
  look_alikes: {ops.multinomial: "it draws with replacement by default, and gives int32"}
  sized_by: [any]
  samples: ["pos(5), 2000, True", "pos(1000,5), 2"]

torch.poisson:
  <<: *random
  sig: input, generator=None
  support: poisson
  counterpart: ops.random_poisson
  samples: ["pos(40,50)"]

torch.binomial:
  <<: *random
  sig: count, prob, generator=None
  support: binomial
  samples: ["i64(2000,high=9).float(), unit(2000)"]

torch.Tensor.normal_:
  <<: *fills
  sig: input, mean=0, std=1, *, generator=None
  cases:
    - sig: input, mean=0, std=1
      when: {input: weight, mean: number, std: number}
      template: $input.data.copy_(init.initializer(init.Normal(sigma=$std, mean=$mean), $input.shape, $input.dtype).init_data())
  support: normal_
  random: true
  samples:
    - "f32(40,50)"
    - "f64(2000), -2, std=0.1"
    - code: |
        layer = nn.Linear(50, 40)
        layer.weight.data.normal_(2, 0.1)
        result = layer.weight.data
  native:
    sig: input, mean=0, std=1
    when: {input: weight, mean: "number?", std: "number?"}
    template: $input.data.copy_(init.initializer(init.Normal(sigma=$std, mean=$mean), $input.shape, $input.dtype).init_data())

torch.Tensor.uniform_:
  <<: *fills
  sig: input, low=0, /, to=1, *, generator=None, **start
  cases:
    - sig: input, low, /, to
      when: {input: weight, low: negated_argument, to: number}
      template: $input.data.copy_(init.initializer(init.Uniform($to), $input.shape, $input.dtype).init_data())
  support: uniform_
  random: true
  samples:
    - "f32(40,50)"
    - "f32(2000), -3, 1"
    - "f64(2000), **{'from': 2, 'to': 3}"
    - code: |
        wide, none = nn.Linear(50, 40), nn.Linear(3, 2)
        wide.weight.data.uniform_(-2.5, 2.5)
        none.weight.data.uniform_(-0, 0)
        result = [wide.weight.data, none.weight.data]
  native:
    cases:
      - sig: input, low, /, to
        when: {input: weight, low: negated_argument, to: "number?"}
        template: $input.data.copy_(init.initializer(init.Uniform($to), $input.shape, $input.dtype).init_data())
      - {sig: input, when: {input: weight}, template: $input.data.copy_(ops.rand($input.shape))}
    samples: [{code: "layer = nn.Linear(50, 40); layer.weight.data.uniform_(); result = layer.weight.data"}]

torch.Tensor.random_:
  <<: *fills
  sig: input, low=None, /, to=None, *, generator=None, **start
  support: random_
  samples: ["f32(40,50), 5", "i64(2000), -3, 2", "u8(2000)", "f32(2000), to=3", "mask(2000)"]

torch.Tensor.bernoulli_:
  <<: *fills
  sig: input, p=0.5, *, generator=None
  support: bernoulli_
  samples: ["f32(40,50), 0.2", "i64(40,50), unit(50)"]

torch.Tensor.exponential_:
  <<: *fills
  sig: input, lambd=1, *, generator=None
  support: exponential_
  samples: ["f32(40,50), 4"]

torch.Tensor.geometric_:
  <<: *fills
  sig: input, p, *, generator=None
  support: geometric_
  samples: ["f32(40,50), 0.3"]

torch.Tensor.log_normal_:
  <<: *fills
  sig: input, mean=1, std=2, *, generator=None
  support: log_normal_
  samples: ["f32(40,50), -1, 0.3"]

torch.Tensor.cauchy_:
  <<: *fills
  sig: input, median=0, sigma=1, *, generator=None
  support: cauchy_
  samples: ["f32(4,5), 3, 0.5"]
