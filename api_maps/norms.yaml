version: 2

_floor: &floor MindSpore's norm of a zero vector is 1e-12, or has a NaN gradient

torch.norm:
  forms: [function, method]
  aliases: [torch.functional.norm]
  sig: input, p='fro', dim=None, keepdim=False, out=None, dtype=None
  counterpart: ops.norm
  look_alikes: {ms.Tensor.norm: "with p=1 or p=2 and no dim, it gives a matrix norm, or None for 3-D input"}
  support: norm
  returns: real_tensor
  note: MindSpore's norm reads a matrix as an operator, and gives 1e-12 or a NaN gradient for a zero vector
  differs:
    kink: &norm_kink {why: "Where singular values or eigenvalues repeat, the gradient depends on an arbitrary basis", shows: [gradient], routes: [support]}
  samples:
    - "f32(2,3,4)"
    - "f32(3,4), 2, 1, True"
    - "f32(2,3,4), p=1.5, dim=(0, -1)"
    - "f32(3,4), 'nuc'"
    - "f32(3,4), float('inf'), 0, dtype=torch.float64"
    - code: "result = (f32(3,4) * 0).norm(dim=1), torch.norm(f32(3) * 0, 1)"
  native:
    cases:
      - sig: input, p='fro', dim=None, keepdim=False
        when: {input: float32&nonempty, p: ["'fro'", "2", "2.0"], dim: int}
        template: ops.norm($input, 2, $dim, $keepdim)
    samples: ["f32(2,3,4), 2, 1, True"]
  ascend: {sig: "input, p='fro', dim=None, keepdim=False", to: mint.norm}

torch.linalg.norm:
  forms: [function, out]
  sig: input, ord=None, dim=None, keepdim=False, *, dtype=None
  counterpart: ops.norm
  support: linalg_norm
  returns: real_tensor
  note: *floor
  samples: ["f32(2,3,4)", "f32(3,4), 2", "f32(2,3,4), -1, (2, 0), True", "c64(3,4), 3, dim=1"]

torch.linalg.vector_norm:
  forms: [function, out]
  sig: x, ord=2, dim=None, keepdim=False, *, dtype=None
  counterpart: ops.vector_norm
  support: vector_norm
  returns: real_tensor
  note: *floor
  samples:
    - "f32(3,4)"
    - "f32(3,4), 0, 1"
    - "f32(2,3,4), -float('inf'), [0, 2], True"
    - "f32(3,4), ord=-2, dim=0"

torch.linalg.matrix_norm:
  forms: [function, out]
  sig: input, ord='fro', dim=(-2, -1), keepdim=False, *, dtype=None
  counterpart: ops.matrix_norm
  support: matrix_norm
  returns: real_tensor
  note: *floor
  differs: {kink: *norm_kink}
  samples: ["f32(2,3,4)", "f32(3,4), float('inf')", "f32(2,3,4), -2, (0, 1), True"]

torch.frobenius_norm:
  forms: [function, out]
  sig: input, dim, keepdim=False
  template: ms_support.vector_norm($input, 2, $dim, $keepdim)
  samples: ["f32(2,3,4), (0, 2)"]

torch.nuclear_norm:
  forms: [function, out]
  sig: input, dim=(0, 1), keepdim=False
  template: ms_support.matrix_norm($input, 'nuc', $dim, $keepdim)
  differs: {kink: *norm_kink}
  samples: ["f32(3,4)"]

torch.dist:
  forms: [function, method]
  sig: input, other, p=2
  counterpart: ops.dist
  support: dist
  returns: real_tensor
  note: *floor
  samples: ["f32(3,4), f32(4)", "f32(3), f32(3), p=0.5"]

torch.cdist:
  aliases: [torch.functional.cdist]
  sig: x1, x2, p=2.0, compute_mode='use_mm_for_euclid_dist_if_necessary'
  counterpart: ops.cdist
  support: cdist
  note: MindSpore's cdist does not broadcast batches
  differs:
    nan: {why: "With p=inf, PyTorch passes over NaN", shows: [values], routes: [support]}
  samples:
    - "f32(2,3,4), f32(5,4)"
    - "f32(30,3), f32(2,3)"
    - "f32(3,2), f32(4,2), 1"
    - "f32(3,2), f32(2,1,4,2), p=float('inf')"

torch.pdist:
  aliases: [torch.nn.functional.pdist]
  sig: input, p=2
  counterpart: ops.pdist
  support: pdist
  sized_by: [any]
  note: The distances are taken from cdist, which has a kernel on every device
  samples: ["f32(4,3)", "f32(3,2), p=3"]

torch.renorm:
  forms: [function, method, inplace, out]
  sig: input, p, dim, maxnorm
  counterpart: ops.renorm
  support: renorm
  note: The result is composed from a norm, so that it has a gradient and takes any real order
  samples: ["f32(4,3), 2, 0, 1.5", "f32(2,3,4), p=1.5, dim=-1, maxnorm=3"]
