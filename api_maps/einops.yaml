version: 2

_note: &note einops does not know MindSpore's tensors, so the support package gives it a backend for them

einops.layers.torch:
  kind: namespace
  unsupported: {why: the module is built on PyTorch, advice: "import Rearrange, Reduce or EinMix by name"}

einops.rearrange:
  aliases: [einops.einops.rearrange]
  sig: tensor, pattern, **axes_lengths
  cases: [{when: {tensor: sure_tensor}, to: ms_support.rearrange, returns: view}]
  support: rearrange
  returns: any
  note: *note
  samples:
    - "f32(2,6,4), 'b (h d) n -> b h n d', h=2"
    - "[f32(2,3), f32(2,3)], 'k a b -> a (b k)'"
    - code: |
        import einops
        result = einops.rearrange(np.ones((2, 3)), "a b -> b a").size

einops.repeat:
  aliases: [einops.einops.repeat]
  sig: tensor, pattern, **axes_lengths
  cases: [{when: {tensor: sure_tensor}, to: ms_support.einops_repeat, returns: view}]
  support: einops_repeat
  returns: any
  note: *note
  samples: ["f32(2,3), 'a b -> c a (b d)', c=2, d=4"]

einops.reduce:
  aliases: [einops.einops.reduce]
  sig: tensor, pattern, reduction, **axes_lengths
  cases: [{when: {tensor: sure_tensor}, to: ms_support.einops_reduce, returns: any_tensor}]
  support: einops_reduce
  returns: any
  note: *note
  samples:
    - "f32(2,3,4), 'b ... -> b', 'mean'"
    - "f32(2,3,4), 'b c (n k) -> c n 1', 'max', k=2"
    - "f32(2,3,4), 'b c n -> c', 'prod'"
    - "mask(2,3,4), 'b c n -> c', 'any'"

einops.einsum:
  aliases: [einops.einops.einsum]
  sig: "*tensors_and_pattern"
  support: einops_einsum
  returns: any
  note: *note
  samples: ["f32(2,3,4), f32(4,5), 'batch row inner, inner column -> batch column row'"]

einops.pack:
  aliases: [einops.packing.pack]
  sig: tensors, pattern
  support: pack
  returns: any
  note: *note
  samples: ["[f32(2,3,4), f32(2,4)], 'b * d'"]

einops.unpack:
  aliases: [einops.packing.unpack]
  sig: tensor, packed_shapes, pattern
  support: unpack
  returns: any
  note: *note
  samples: ["f32(2,7,4), [(2, 3), ()], 'b * d'"]

einops.parse_shape:
  sig: x, pattern
  support: parse_shape
  returns: object
  note: *note
  samples: ["f32(2,3,4), 'b _ d'"]

einops.asnumpy:
  sig: tensor
  support: einops_asnumpy
  returns: array
  note: *note
  samples: [{args: "f32(2,3)", grad: false, why: An array has no history}]

einops.layers.torch.Rearrange:
  kind: layer
  sig: pattern, **axes_lengths
  support: Rearrange
  returns: view
  note: &layer einops has no layers for MindSpore
  samples: [{init: "'b (h p) w -> b h (p w)', p=2", call: "f32(2,6,3)"}]

einops.layers.torch.Reduce:
  kind: layer
  sig: pattern, reduction, **axes_lengths
  support: Reduce
  returns: any_tensor
  note: *layer
  samples: [{init: "'b n d -> b d', 'mean'", call: "f32(2,5,3)"}]

einops.layers.torch.EinMix:
  kind: layer
  sig: pattern, weight_shape, bias_shape=None, **axes_lengths
  support: EinMix
  note: *layer
  samples:
    - {init: "'b t c -> b t d', weight_shape='c d', bias_shape='d', c=30, d=40", call: "f32(2,5,30)"}
    - {init: "'b (g c) -> b (g d)', weight_shape='g c d', g=2, c=30, d=4", call: "f32(2,60)"}
