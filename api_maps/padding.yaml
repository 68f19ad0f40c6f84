version: 2

torch.nn.functional.pad:
  sig: input, pad, mode='constant', value=None
  cases:
    - when: {input: float32 & nonempty, pad: padding_pairs, mode: ["'constant'"], value: none|number}
      to: ops.pad(input_x, padding, mode='constant', value=None)
      args: {input: {name: input_x}, pad: {name: padding}}
  support: pad
  unless: [second_order, autocast]
  note: MindSpore's `{api}` takes no bool or empty tensor, and on CPU gives wrong values for some negative amounts
  samples:
    - "f32(2,3,4), (1, 2)"
    - "f32(2,3,4), [0, 0, 1, 0, 2, 3], 'constant', value=-2"
    - "f32(2,3,4), [2, -1, 0, 1], value=-1.5"
    - "mask(2,3), (1, 0), 'constant', True"
    - "f32(1,2,3,4), (1, 3, 2, 0), 'reflect'"
    - "f32(2,3,4), (5, 1), mode='replicate'"
    - "f32(2,3,4), (2, 1, 0, 3), 'circular'"
  native:
    when: {input: float32 & nonempty, pad: "sequence?", mode: ["'reflect'", "'replicate'"], value: none}
    to: ops.pad(input_x, padding, mode='constant', value=None)
    args: {input: {name: input_x}, pad: {name: padding}}
    samples: ["f32(1,2,3,4), (2, -1, -1, 1), 'reflect'", "f32(1,2,3,4), (2, -1, -1, 1), 'replicate'"]
  ascend: {to: mint.nn.functional.pad}

torch.constant_pad_nd:
  sig: input, pad, value=0
  support: constant_pad_nd
  note: MindSpore's pad takes no bool or empty tensor
  samples: ["f32(2,3), (1, -1, 0, 2), 2.5"]

_layer: &layer
  kind: layer
  sig: padding
  note: MindSpore's padding layer takes no list, negative amount or NumPy integer

_constant: &constant
  <<: *layer
  sig: padding, value

_circular: &circular
  <<: *layer
  note: {mindspore: MindSpore has no such layer, routine: true}

torch.nn.ZeroPad1d:
  <<: *layer
  support: ZeroPad1d
  samples: [{init: "(1, 2)", call: "f32(2,3,7)"}]
  ascend: {to: mint.nn.ZeroPad1d, isinstance: mint.nn.ZeroPad1d}

torch.nn.ZeroPad2d:
  <<: *layer
  counterpart: nn.ZeroPad2d
  bounded: true
  note: On CPU MindSpore's `{api}` gives wrong values for some negative amounts
  support: ZeroPad2d
  samples: [{init: "(1, 2, 0, 3)", call: "f32(2,3,5,6)"}, {init: "2", call: "f32(3,5,6)"}]
  native:
    when: {padding: small_integer|padding_pairs}
    to: nn.ZeroPad2d
    isinstance: nn.ZeroPad2d
    support_if_used: [.padding]
  ascend: {to: mint.nn.ZeroPad2d, isinstance: mint.nn.ZeroPad2d}

torch.nn.ZeroPad3d:
  <<: *layer
  support: ZeroPad3d
  samples: [{init: "(1, 2, 0, 3, 2, 1)", call: "f32(2,2,4,5,6)"}]
  ascend: {to: mint.nn.ZeroPad3d, isinstance: mint.nn.ZeroPad3d}

torch.nn.ConstantPad1d:
  <<: *constant
  support: ConstantPad1d
  samples: [{init: "(1, 2), 1.5", call: "f32(2,3,7)"}]
  ascend: {to: mint.nn.ConstantPad1d, isinstance: mint.nn.ConstantPad1d}

torch.nn.ConstantPad2d:
  <<: *constant
  support: ConstantPad2d
  samples: [{init: "(1, 2, 0, 3), 1.5", call: "f32(2,3,5,6)"}]
  ascend: {to: mint.nn.ConstantPad2d, isinstance: mint.nn.ConstantPad2d}

torch.nn.ConstantPad3d:
  <<: *constant
  support: ConstantPad3d
  samples: [{init: "(1, 2, 0, 3, 2, 1), 1.5", call: "f32(2,2,4,5,6)"}]
  ascend: {to: mint.nn.ConstantPad3d, isinstance: mint.nn.ConstantPad3d}

torch.nn.ReflectionPad1d:
  <<: *layer
  support: ReflectionPad1d
  samples: [{init: "(1, 2)", call: "f32(2,3,7)"}]
  native:
    when: {padding: int|tuple}
    to: nn.ReflectionPad1d
    isinstance: nn.ReflectionPad1d
    support_if_used: [.padding]
  ascend: {to: mint.nn.ReflectionPad1d, isinstance: mint.nn.ReflectionPad1d}

torch.nn.ReflectionPad2d:
  <<: *layer
  when: {padding: int}
  to: nn.ReflectionPad2d
  support: ReflectionPad2d
  lacks: [padding]
  bounded: true
  samples: [{init: "(1, 2, 0, 3)", call: "f32(2,3,5,6)"}, {init: "2", call: "f32(3,5,6)"}]
  native:
    when: {padding: int|tuple}
    to: nn.ReflectionPad2d
  ascend: {to: mint.nn.ReflectionPad2d, isinstance: mint.nn.ReflectionPad2d}

torch.nn.ReflectionPad3d:
  <<: *layer
  support: ReflectionPad3d
  samples: [{init: "(1, 2, 0, 3, 2, 1)", call: "f32(2,2,4,5,6)"}]
  ascend: {to: mint.nn.ReflectionPad3d, isinstance: mint.nn.ReflectionPad3d}

torch.nn.ReplicationPad1d:
  <<: *layer
  support: ReplicationPad1d
  samples: [{init: "(1, 2)", call: "f32(2,3,7)"}]
  ascend: {to: mint.nn.ReplicationPad1d, isinstance: mint.nn.ReplicationPad1d}

torch.nn.ReplicationPad2d:
  <<: *layer
  when: {padding: int}
  to: nn.ReplicationPad2d
  support: ReplicationPad2d
  lacks: [padding]
  bounded: true
  samples: [{init: "(1, 2, 0, 3)", call: "f32(2,3,5,6)"}, {init: "2", call: "f32(3,5,6)"}]
  native:
    when: {padding: int|tuple}
    to: nn.ReplicationPad2d
  ascend: {to: mint.nn.ReplicationPad2d, isinstance: mint.nn.ReplicationPad2d}

torch.nn.ReplicationPad3d:
  <<: *layer
  support: ReplicationPad3d
  samples: [{init: "(1, 2, 0, 3, 2, 1)", call: "f32(2,2,4,5,6)"}]
  ascend: {to: mint.nn.ReplicationPad3d, isinstance: mint.nn.ReplicationPad3d}

torch.nn.CircularPad1d:
  <<: *circular
  support: CircularPad1d
  samples: [{init: "(1, 2)", call: "f32(2,3,7)"}]

torch.nn.CircularPad2d:
  <<: *circular
  support: CircularPad2d
  samples: [{init: "(1, 2, 0, 3)", call: "f32(2,3,5,6)"}]

torch.nn.CircularPad3d:
  <<: *circular
  support: CircularPad3d
  samples: [{init: "(1, 2, 0, 3, 2, 1)", call: "f32(2,2,4,5,6)"}]
