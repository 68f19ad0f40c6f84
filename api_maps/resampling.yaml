version: 2

torch.nn.functional.interpolate:
  aliases: [torch.nn.functional.upsample]
  sig: >-
    input, size=None, scale_factor=None, mode='nearest', align_corners=None,
    recompute_scale_factor=None, antialias=False
  cases:
    - sig: input, size, *, mode='nearest', align_corners=None
      when:
        input: float32 & nonempty
        size: shape|int
        mode: ["'nearest'", "'linear'", "'bilinear'", "'trilinear'"]
        align_corners: none|bool
      to: ops.interpolate(input, size=None, scale_factor=None, mode='nearest', align_corners=None)
  support: interpolate
  unless: [second_order, autocast]
  note: &note >-
    MindSpore's `{api}` takes no scale factor in most modes, gives other values in bicubic mode, and has no
    antialiasing
  differs:
    nan: &interpolate_nan {why: NaN and infinities reach other neighbours than in PyTorch, shows: [values], routes: [support]}
  samples:
    - "f32(2,3,4,5), scale_factor=2"
    - "f32(2,3,4,5), [7, 3]"
    - "f32(2,3,5), 7, mode='linear'"
    - "f32(1,2,2,3,4), (3, 5, 3), mode='trilinear', align_corners=False"
    - "f32(1,2,4,5), (7, 3), mode='bilinear', align_corners=True"
    - "f32(1,2,4,5), None, (1.7, 0.5), 'bicubic'"
    - "f32(1,2,9,7), [4, 3], mode='bilinear', antialias=True"
    - "f32(2,2,7), 3, mode='area'"
    - "u8(1,3,30,36, high=255), [20, 16], mode='bilinear', antialias=True"
    - "u8(1,3,12,14, high=255), [29, 9], mode='bicubic'"
    - "f32(1,2,2,3,4), scale_factor=1.5, mode='trilinear', recompute_scale_factor=True"
  native:
    cases:
      - &interpolating
        sig: input, size, *, mode='nearest', align_corners=None
        when:
          input: float32 & nonempty
          size: shape|int?
          mode: &modes ["'nearest'", "'linear'", "'bilinear'", "'trilinear'"]
          align_corners: none|bool?
        to: >-
          ops.interpolate(input, size=None, scale_factor=None, mode='nearest', align_corners=None,
          recompute_scale_factor=None)
      - &scaling
        <<: *interpolating
        sig: input, *, scale_factor, mode='nearest', align_corners=None
        when: {input: float32 & nonempty, mode: *modes, align_corners: "none|bool?"}
        args: &doubling
          scale_factor:
            values: {"2": "2.0", "2.0": "2.0", "4": "4.0", "4.0": "4.0", "8": "8.0", "8.0": "8.0"}
            why: MindSpore takes only a float
          recompute_scale_factor: &by_size {value: "True", why: "MindSpore then goes by the size, which a whole factor gives exactly"}
      - <<: *scaling
        when: {input: float32 & nonempty, scale_factor: int, mode: *modes, align_corners: "none|bool?"}
        args: &multiplying
          scale_factor: {value: float($scale_factor), why: MindSpore takes only a float}
          recompute_scale_factor: *by_size
    samples: ["f32(1,2,4,5), scale_factor=3, mode='bilinear', align_corners=True"]

_fixed_mode: &fixed_mode
  sig: input, size=None, scale_factor=None
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(1,2,3,4), (5, 6)", "f32(1,2,3,4), scale_factor=2"]

torch.nn.functional.upsample_nearest: {<<: *fixed_mode, support: upsample_nearest}

torch.nn.functional.upsample_bilinear:
  <<: *fixed_mode
  support: upsample_bilinear
  differs: {nan: *interpolate_nan}

torch.nn.Upsample:
  kind: layer
  sig: size=None, scale_factor=None, mode='nearest', align_corners=None, recompute_scale_factor=None
  support: Upsample
  counterpart: nn.Upsample
  bounded: true
  note: *note
  differs: {nan: *interpolate_nan}
  samples:
    - {init: "scale_factor=2", call: "f32(2,3,4,5)"}
    - {init: "(5, 3), mode='bilinear'", call: "f32(1,2,4,5)"}
  native:
    cases:
      - &resized
        sig: size, *, mode='nearest', align_corners=None
        when: {size: shape|int, mode: *modes, align_corners: none|bool}
        to: nn.Upsample(size=None, scale_factor=None, mode='nearest', align_corners=None, recompute_scale_factor=None)
      - <<: *resized
        sig: "*, scale_factor, mode='nearest', align_corners=None"
        when: {mode: *modes, align_corners: none|bool}
        args: *doubling
      - <<: *resized
        sig: "*, scale_factor, mode='nearest', align_corners=None"
        when: {scale_factor: int, mode: *modes, align_corners: none|bool}
        args: *multiplying
    isinstance: nn.Upsample
    samples: [{init: "scale_factor=1 + 2, mode='bilinear'", call: "f32(1,2,4,5)"}]

_fixed_mode_layer: &fixed_mode_layer
  kind: layer
  sig: size=None, scale_factor=None
  note: {mindspore: MindSpore has no such layer, routine: true}
  samples: [{init: "scale_factor=2", call: "f32(1,2,3,4)"}]

torch.nn.UpsamplingNearest2d: {<<: *fixed_mode_layer, support: UpsamplingNearest2d}

torch.nn.UpsamplingBilinear2d:
  <<: *fixed_mode_layer
  support: UpsamplingBilinear2d
  differs: {nan: *interpolate_nan}

# Grids

torch.nn.functional.grid_sample:
  sig: input, grid, mode='bilinear', padding_mode='zeros', align_corners=None
  support: grid_sample
  counterpart: ops.grid_sample
  one_dtype: true
  note: &grid_note On CPU the gradient of MindSpore's `{api}` can crash the process, and it has no bicubic mode
  samples:
    - "f32(2,3,4,5), f32(2,3,2,2)"
    - "f32(1,2,4,5), f32(1,3,2,2), 'bicubic', 'reflection', True"
    - "f32(1,2,3,4,2), f32(1,2,3,2,3), padding_mode='border'"

torch.grid_sampler:
  aliases: [torch.grid_sampler_2d, torch.grid_sampler_3d]
  sig: input, grid, interpolation_mode, padding_mode, align_corners
  support: grid_sampler
  note: *grid_note
  samples: ["f32(2,3,4,5), f32(2,3,2,2), 0, 1, True"]

torch.nn.functional.affine_grid:
  aliases: [torch.affine_grid_generator]
  sig: theta, size, align_corners=None
  support: affine_grid
  counterpart: ops.affine_grid
  note: MindSpore's `{api}` takes the size only as a tuple of Python integers
  samples: ["f32(2,2,3), (2, 3, 4, 5)", "f32(1,3,4), [1, 2, 1, 3, 4], True"]

# Shuffles

_shuffle: &shuffle
  note: MindSpore's `{api}` takes no NumPy integer as the factor

torch.nn.PixelShuffle:
  <<: *shuffle
  kind: layer
  sig: upscale_factor
  to: nn.PixelShuffle
  support: PixelShuffle
  bounded: true
  samples: [{init: "2", call: "f32(2,8,2,3)"}]
  ascend: {to: mint.nn.PixelShuffle, isinstance: mint.nn.PixelShuffle}

torch.nn.PixelUnshuffle:
  <<: *shuffle
  kind: layer
  sig: downscale_factor
  to: nn.PixelUnshuffle
  support: PixelUnshuffle
  differs:
    empty: &pixelunshuffle_empty {why: "PyTorch keeps the shape of an empty input, and MindSpore unshuffles it", shows: [shape], routes: [native, support]}
  samples: [{init: "2", call: "f32(2,3,4,6)"}]

torch.nn.functional.pixel_shuffle:
  <<: *shuffle
  aliases: [torch.pixel_shuffle]
  sig: input, upscale_factor
  to: ops.pixel_shuffle
  support: pixel_shuffle
  unless: [second_order]
  samples: ["f32(2,8,2,3), 2", "f32(9,1,2), upscale_factor=3"]

torch.nn.functional.pixel_unshuffle:
  <<: *shuffle
  aliases: [torch.pixel_unshuffle]
  sig: input, downscale_factor
  to: ops.pixel_unshuffle
  support: pixel_unshuffle
  unless: [second_order]
  differs: {empty: *pixelunshuffle_empty}
  samples: ["f32(2,3,4,6), 2", "f32(2,3,6), downscale_factor=3"]

torch.nn.ChannelShuffle:
  kind: layer
  sig: groups
  support: ChannelShuffle
  counterpart: nn.ChannelShuffle
  note: MindSpore's `{api}` takes no NumPy integer
  samples: [{init: "2", call: "f32(2,6,2,3)"}]

torch.nn.functional.channel_shuffle:
  aliases:
    - torch.channel_shuffle
    - torch.native_channel_shuffle
    - torch.nn.functional.native_channel_shuffle
  sig: input, groups
  support: channel_shuffle
  counterpart: ops.channel_shuffle
  note: MindSpore's `{api}` takes only 4-D input
  samples: ["f32(2,6,2,3), 2", "f32(2,6,4), groups=3"]
