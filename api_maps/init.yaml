version: 2

torch.nn.init.constant_:
  aliases: [torch.nn.init.constant]
  sig: tensor, val
  when: {tensor: weight, val: number}
  template: $tensor.data.copy_(ops.full_like($tensor, $val))
  support: constant_
  unless: [initialisers]
  returns: same
  note: &fills MindSpore's initialisers make a new tensor; the support package's version fills an existing one
  samples:
    - code: |
        layer = nn.Linear(3, 2)
        nn.init.constant_(layer.bias, 0.5)
        (layer.bias * f32(2)).sum().backward()
        result = [layer.bias.data, layer.bias.grad]
    - "f32(2,3), 0.5"
    - "i64(3), val=2"
    - code: |
        layer = nn.Linear(3, 2)
        nn.init.constant_(layer.weight.data, 2)
        nn.init.constant_(layer.weight[1], 3)
        nn.init.constant(layer.bias, -1)
        result = layer(torch.ones(3))
  native:
    when: {tensor: weight, val: "number?"}
    template: $tensor.data.copy_(ops.full_like($tensor, $val))

torch.nn.init.zeros_:
  sig: tensor
  when: {tensor: weight}
  template: $tensor.data.copy_(ops.zeros_like($tensor))
  support: zeros_
  unless: [initialisers]
  returns: same
  note: *fills
  samples:
    - "f32(2,3)"
    - code: |
        layer = nn.Linear(3, 2)
        nn.init.zeros_(layer.bias)
        (layer.bias * f32(2)).sum().backward()
        result = [layer.bias.data, layer.bias.grad]

torch.nn.init.ones_:
  sig: tensor
  when: {tensor: weight}
  template: $tensor.data.copy_(ops.ones_like($tensor))
  support: ones_
  unless: [initialisers]
  returns: same
  note: *fills
  samples:
    - "f32(2,3)"
    - code: |
        layer = nn.Linear(3, 2)
        nn.init.ones_(layer.bias)
        (layer.bias * f32(2)).sum().backward()
        result = [layer.bias.data, layer.bias.grad]

torch.nn.init.eye_:
  aliases: [torch.nn.init.eye]
  sig: tensor
  support: eye_
  returns: same
  note: *fills
  samples: ["f32(2,3)"]

torch.nn.init.dirac_:
  aliases: [torch.nn.init.dirac]
  sig: tensor, groups=1
  support: dirac_
  returns: same
  note: *fills
  samples: ["f32(3,2,3,4)", "f32(4,3,3), groups=2"]

torch.nn.init.uniform_:
  aliases: [torch.nn.init.uniform]
  sig: tensor, a=0.0, b=1.0, generator=None
  cases:
    - sig: tensor, a, b
      when: {tensor: weight, a: negated_argument, b: number}
      template: $tensor.data.copy_(init.initializer(init.Uniform($b), $tensor.shape, $tensor.dtype).init_data())
  support: init_uniform_
  unless: [initialisers]
  returns: same
  random: true
  note: *fills
  samples:
    - "f32(40,50)"
    - "f32(40,50), -3, b=-1"
    - code: |
        layer, bound = nn.Linear(50, 40), 3
        nn.init.uniform_(layer.weight, -bound, bound)
        result = layer.weight.data
  native:
    cases:
      - sig: tensor, a, b
        when: {tensor: weight, a: negated_argument, b: "number?"}
        template: $tensor.data.copy_(init.initializer(init.Uniform($b), $tensor.shape, $tensor.dtype).init_data())
      - {sig: tensor, when: {tensor: weight}, template: $tensor.data.copy_(ops.rand($tensor.shape))}
    samples: [{code: "layer = nn.Linear(50, 40); nn.init.uniform_(layer.weight); result = layer.weight.data"}]

torch.nn.init.normal_:
  aliases: [torch.nn.init.normal]
  sig: tensor, mean=0.0, std=1.0, generator=None
  cases:
    - sig: tensor, mean=0.0, std=1.0
      when: {tensor: weight, mean: number, std: number}
      template: $tensor.data.copy_(init.initializer(init.Normal(sigma=$std, mean=$mean), $tensor.shape, $tensor.dtype).init_data())
  support: init_normal_
  unless: [initialisers]
  returns: same
  random: true
  note: *fills
  samples:
    - "f32(40,50)"
    - "f32(40,50), 2, std=0.1"
    - code: |
        layer = nn.Conv2d(30, 8, 3)
        nn.init.normal_(layer.weight, 2, 0.1)
        result = layer.weight.data
  native:
    sig: tensor, mean=0.0, std=1.0
    when: {tensor: weight, mean: "number?", std: "number?"}
    template: $tensor.data.copy_(init.initializer(init.Normal(sigma=$std, mean=$mean), $tensor.shape, $tensor.dtype).init_data())

torch.nn.init.trunc_normal_:
  sig: tensor, mean=0.0, std=1.0, a=-2.0, b=2.0, generator=None
  support: trunc_normal_
  returns: same
  note: *fills
  samples: ["f32(40,50)", "f32(40,50), 1, 2, a=3, b=4"]

torch.nn.init.xavier_uniform_:
  aliases: [torch.nn.init.xavier_uniform]
  sig: tensor, gain=1.0, generator=None
  cases:
    - sig: tensor, gain=1.0
      when: {tensor: weight, gain: number}
      template: $tensor.data.copy_(init.initializer(init.XavierUniform($gain), $tensor.shape, $tensor.dtype).init_data())
  support: xavier_uniform_
  unless: [initialisers]
  returns: same
  random: true
  note: *fills
  samples:
    - "f32(40,50)"
    - "f32(8,30,3,3), gain=4"
    - code: |
        layer = nn.Conv2d(30, 8, 3)
        nn.init.xavier_uniform_(layer.weight, 4)
        result = layer.weight.data

torch.nn.init.xavier_normal_:
  aliases: [torch.nn.init.xavier_normal]
  sig: tensor, gain=1.0, generator=None
  cases:
    - sig: tensor, gain=1.0
      when: {tensor: weight, gain: number}
      template: $tensor.data.copy_(init.initializer(init.XavierNormal($gain), $tensor.shape, $tensor.dtype).init_data())
  support: xavier_normal_
  unless: [initialisers]
  returns: same
  random: true
  note: *fills
  samples:
    - "f32(40,50)"
    - "f32(8,30,3,3), gain=4"
    - code: |
        layer = nn.Conv2d(30, 8, 3)
        nn.init.xavier_normal_(layer.weight.data, gain=3)
        result = layer.weight.data

torch.nn.init.kaiming_uniform_:
  aliases: [torch.nn.init.kaiming_uniform]
  sig: tensor, a=0, mode='fan_in', nonlinearity='leaky_relu', generator=None
  cases:
    - sig: tensor, a=0, mode='fan_in', nonlinearity='leaky_relu'
      when: {tensor: weight, a: number, nonlinearity: ["'relu'", "'leaky_relu'", "'linear'", "'tanh'", "'sigmoid'"]}
      template: $tensor.data.copy_(init.initializer(init.HeUniform($a, $mode, $nonlinearity), $tensor.shape, $tensor.dtype).init_data())
  support: kaiming_uniform_
  unless: [initialisers]
  returns: same
  random: true
  note: *fills
  samples:
    - "f32(40,50), 2"
    - "f32(8,30,3,3), mode='fan_out', nonlinearity='relu'"
    - code: |
        layer = nn.Conv2d(30, 8, 3)
        nn.init.kaiming_uniform_(layer.weight, 2)
        result = layer.weight.data

torch.nn.init.kaiming_normal_:
  aliases: [torch.nn.init.kaiming_normal]
  sig: tensor, a=0, mode='fan_in', nonlinearity='leaky_relu', generator=None
  cases:
    - sig: tensor, a=0, mode='fan_in', nonlinearity='leaky_relu'
      when: {tensor: weight, a: number, nonlinearity: ["'relu'", "'leaky_relu'", "'linear'", "'tanh'", "'sigmoid'"]}
      template: $tensor.data.copy_(init.initializer(init.HeNormal($a, $mode, $nonlinearity), $tensor.shape, $tensor.dtype).init_data())
  support: kaiming_normal_
  unless: [initialisers]
  returns: same
  random: true
  note: *fills
  samples:
    - "f32(40,50), 2"
    - "f32(8,30,3,3), mode='fan_out', nonlinearity='relu'"
    - code: |
        layer = nn.Conv2d(30, 8, 3)
        nn.init.kaiming_normal_(layer.weight, mode='fan_out', nonlinearity='relu')
        result = layer.weight.data

torch.nn.init.orthogonal_:
  aliases: [torch.nn.init.orthogonal]
  sig: tensor, gain=1, generator=None
  support: orthogonal_
  returns: same
  note: *fills
  samples:
    - "f32(40,50)"
    - "f32(5,3), 2"

torch.nn.init.sparse_:
  aliases: [torch.nn.init.sparse]
  sig: tensor, sparsity, std=0.01, generator=None
  support: sparse_
  returns: same
  note: *fills
  samples: ["f32(40,50), 0.7, std=2"]

torch.nn.init.calculate_gain:
  sig: nonlinearity, param=None
  support: calculate_gain
  returns: number
  note: &private MindSpore has no public counterpart
  samples: ["'tanh'", "'leaky_relu', 0.2", "'conv2d'"]

torch.nn.init._calculate_fan_in_and_fan_out:
  sig: tensor
  support: calculate_fan_in_and_fan_out
  returns: [int, int]
  note: *private
  samples: ["f32(2,3,4,5)"]

torch.nn.init._calculate_correct_fan:
  sig: tensor, mode
  support: calculate_correct_fan
  returns: int
  note: *private
  samples: ["f32(2,3,4), 'fan_out'", "f32(2,3), 'fan_in'"]

torch.nn.init._no_grad_uniform_:
  sig: tensor, a, b, generator=None
  support: init_uniform_
  returns: same
  note: *fills
  samples: ["f32(40,50), -1, 2"]

torch.nn.init._no_grad_normal_:
  sig: tensor, mean, std, generator=None
  support: init_normal_
  returns: same
  note: *fills
  samples: ["f32(40,50), 1, 2"]

torch.nn.init._no_grad_trunc_normal_:
  sig: tensor, mean, std, a, b, generator=None
  support: trunc_normal_
  returns: same
  note: *fills
  samples: ["f32(40,50), 0, 1, -1, 2"]

torch.nn.init._no_grad_fill_:
  sig: tensor, val
  support: constant_
  returns: same
  note: *fills
  samples: ["f32(2,3), 2"]

torch.nn.init._no_grad_zero_:
  sig: tensor
  support: zeros_
  returns: same
  note: *fills
  samples: ["f32(2,3)"]
