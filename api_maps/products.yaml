version: 2

_empty_inner: &empty_inner MindSpore leaves a product uninitialised when its inner dimension is empty, and drops terms of its second derivative

torch.matmul:
  forms: [function, method, out]
  aliases: [torch.linalg.matmul]
  sig: input, other
  cases:
    - when: {input: any_nonempty & first_order}
      to: ops.matmul
      method: .matmul(input, other, /)
    - to: ms_support.matmul(input, other)
      note: *empty_inner
  bounded: true
  one_dtype: true
  differs:
    bfloat16: &no_bfloat16 {why: "On CPU, MindSpore's own `{api}` has no kernel for bfloat16", shows: [raises], routes: [native]}
  unless: [autocast]
  samples:
    - "f32(2,3,4), f32(4,5)"
    - "f32(4), f32(2,4,3)"
    - "f32(2,1,3,4), other=f32(5,4,2)"
    - code: |
        x = f32(3,4)
        none = x[x[:, 0] > 9]
        result = torch.matmul(none.t(), none)
  assumes: {any_nonempty: review}
  ascend: {to: mint.matmul, when: {input: not_seen_empty}}

torch.mm:
  forms: [function, method, out]
  sig: input, mat2
  cases:
    - when: {input: any_nonempty}
      to: ops.mm
      method: same
    - to: ms_support.matmul(input, other)
      args: {mat2: {name: other}}
      note: *empty_inner
  bounded: true
  one_dtype: true
  differs: {bfloat16: *no_bfloat16}
  unless: [autocast]
  samples:
    - "f32(3,4), f32(4,5)"
    - "f32(3,4), mat2=f32(4,2)"
    - code: |
        x = f32(3,4)
        none = x[x[:, 0] > 9]
        result = torch.mm(none.t(), none)
  assumes: {any_nonempty: review}
  ascend: {to: mint.mm, when: {input: not_seen_empty}}

torch.bmm:
  forms: [function, method, out]
  sig: input, mat2
  cases:
    - when: {input: any_nonempty}
      to: ops.bmm(input_x, mat2)
      method: same
      args: {input: {name: input_x}}
    - to: ms_support.matmul(input, other)
      args: {mat2: {name: other}}
      note: *empty_inner
  bounded: true
  one_dtype: true
  differs: {bfloat16: *no_bfloat16}
  unless: [autocast]
  samples:
    - "f32(2,3,4), f32(2,4,5)"
    - "f32(2,3,4), mat2=f32(2,4,1)"
    - code: |
        x = f32(3,4)
        none = x[x[:, 0] > 9]
        result = torch.bmm(none.t().unsqueeze(0), none.unsqueeze(0))
  assumes: {any_nonempty: review}
  ascend: {to: mint.bmm, when: {input: not_seen_empty}}

torch.mv:
  forms: [function, method, out]
  sig: input, vec
  cases:
    - when: {input: any_nonempty & first_order}
      to: ops.matmul(input, other)
      args: {vec: {name: other}}
    - to: ms_support.mv
      note: *empty_inner
  one_dtype: true
  differs: {bfloat16: *no_bfloat16}
  unless: [autocast]
  samples:
    - "f32(3,4), f32(4)"
    - "f32(3,4), vec=f32(4)"
    - code: |
        x = f32(3,4)
        none = x[x[:, 0] > 9]
        result = torch.mv(none.t(), none[:, 0])
  assumes: {any_nonempty: review}
  ascend: {to: mint.mv, when: {input: not_seen_empty}}

torch.dot:
  forms: [function, method, out]
  sig: input, tensor
  cases:
    - when: {input: any_nonempty & first_order}
      to: ops.matmul(input, other)
      args: {tensor: {name: other}}
    - to: ms_support.dot
      note: *empty_inner
  look_alikes: {ops.dot: it needs inputs of two or more dimensions}
  one_dtype: true
  differs: {bfloat16: *no_bfloat16}
  unless: [autocast]
  samples:
    - "f32(4), f32(4)"
    - "f32(4), tensor=f32(4)"
    - code: |
        x = f32(3,4)
        none = x[x[:, 0] > 9]
        result = torch.dot(none[:, 0], none[:, 1])
  assumes: {any_nonempty: review}

torch.outer:
  forms: [function, method, out]
  aliases: [torch.ger]
  sig: input, vec2
  to: ops.outer
  support: outer
  when: {input: real, vec2: real}
  note: MindSpore's outer has no gradient for complex numbers on CPU
  samples:
    - "f32(3), f32(4)"
    - "i64(3), vec2=f32(2)"
    - code: "result = torch.outer(c64(3), c64(2) + torch.tensor(1j))"

torch.vdot:
  forms: [function, method, out]
  sig: input, other
  support: vdot
  note: MindSpore has no dot product that conjugates its first argument
  samples: ["f32(4), f32(4)", "c64(3), c64(3)"]

torch.linalg.vecdot:
  forms: [function, out]
  sig: x, y, *, dim=-1
  support: vecdot
  note: The result is computed as a sum of products, which also has a gradient for complex numbers
  samples: ["f32(2,3), f32(3)", "c64(3,2), c64(3,2), dim=0"]

_scaled: &scaled_note >-
  MindSpore's `{api}` takes only Python numbers as factors, and keeps a NaN of the input when beta is 0

torch.addmm:
  forms: [function, method, inplace, out]
  sig: input, mat1, mat2, *older, beta=1, alpha=1
  cases:
    - {sig: "input, mat1, mat2", when: {mat1: nonempty&real, mat2: nonempty}, to: ops.addmm}
  support: addmm
  one_dtype: true
  note: *scaled_note
  unless: [autocast]
  samples:
    - "f32(3,5), f32(3,4), f32(4,5)"
    - "f32(3,5), f32(3,4), f32(4,5), beta=0.5, alpha=-2"
    - "f32(3,5), f32(3,4), f32(4,5), beta=0"
    - code: "result = torch.addmm(0.5, f32(5), 2, f32(3,4), f32(4,5)), f32(3,5).addmm_(1, -2, f32(3,4), f32(4,5))"
  assumes: {nonempty: review}

torch.baddbmm:
  forms: [function, method, inplace, out]
  sig: input, batch1, batch2, *older, beta=1, alpha=1
  cases:
    - {sig: "input, batch1, batch2", when: {batch1: nonempty&real, batch2: nonempty}, to: ops.baddbmm}
  support: baddbmm
  one_dtype: true
  note: *scaled_note
  unless: [autocast]
  samples:
    - "f32(2,3,5), f32(2,3,4), f32(2,4,5)"
    - "f32(2,3,5), f32(2,3,4), f32(2,4,5), beta=0.5, alpha=-2"
    - "f32(2,3,5), f32(2,3,4), f32(2,4,5), beta=0"
  assumes: {nonempty: review}

torch.addbmm:
  forms: [function, method, inplace, out]
  sig: input, batch1, batch2, *older, beta=1, alpha=1
  counterpart: ops.addbmm
  support: addbmm
  note: *scaled_note
  samples:
    - "f32(3,5), f32(2,3,4), f32(2,4,5)"
    - "f32(3,5), f32(2,3,4), f32(2,4,5), beta=0.5, alpha=-2"
    - "f32(3,5), f32(2,3,4), f32(2,4,5), beta=0"

torch.addmv:
  forms: [function, method, inplace, out]
  sig: input, mat, vec, *older, beta=1, alpha=1
  counterpart: ops.addmv
  support: addmv
  note: *scaled_note
  samples:
    - "f32(3), f32(3,4), f32(4)"
    - "f32(3), f32(3,4), f32(4), beta=0.5, alpha=-2"
    - "f32(3), f32(3,4), f32(4), beta=0"

torch.addr:
  forms: [function, method, inplace, out]
  sig: input, vec1, vec2, *older, beta=1, alpha=1
  counterpart: ops.addr
  support: addr
  note: *scaled_note
  samples:
    - "f32(3,4), f32(3), f32(4)"
    - "f32(3,4), f32(3), f32(4), beta=0.5, alpha=-2"
    - "f32(3,4), f32(3), f32(4), beta=0"

_lowered: &lowered The product is lowered to matmul, which has a kernel and a gradient on every device

torch.einsum:
  aliases: [torch.functional.einsum]
  sig: "*args"
  counterpart: ops.einsum
  support: einsum
  bounded: true
  one_dtype: true
  note: MindSpore's einsum has no CPU kernel; the support package's version is lowered to matmul
  differs:
    bool: {why: "A sum over bools gives integers, and is taken to give bools", shows: [claim], routes: [support]}
  samples:
    - code: "result = torch.einsum('bij,bjk->bik', f32(2,3,4), f32(2,4,5))"
    - "'...ii,...i', f32(2,3,3), f32(4,1,3)"
    - "'bn,anm,bm->ba', [f32(2,5), f32(3,5,4), f32(2,4)]"
    - "f32(3,4), [0, 1], f32(2,1), [..., 1], [..., 0]"
    - "'b h i, h -> i b h', c64(2,3,4), c64(3)"

torch.tensordot:
  forms: [function, out]
  aliases: [torch.functional.tensordot]
  sig: a, b, dims=2
  counterpart: ops.tensor_dot
  support: tensordot
  note: *lowered
  samples: ["f32(2,3,4), f32(3,4,5)", "f32(2,3,4), f32(4,2,5), dims=([0, -1], [1, 0])", "f32(2), f32(3), 0"]

torch.inner:
  forms: [function, method, out]
  sig: input, other
  counterpart: ops.inner
  support: inner
  note: *lowered
  samples: ["f32(2,3), f32(4,2,3)", "f32(2,3), f32()"]

torch.kron:
  forms: [function, method, out]
  sig: input, other
  counterpart: ops.kron
  support: kron
  note: MindSpore's kron has no gradient for complex numbers on CPU
  samples: ["f32(2,3), f32(3,2)", "c64(2), c64(2,1,3)"]

torch.linalg.multi_dot:
  forms: [function, out]
  sig: tensors
  support: multi_dot
  note: The matrices are multiplied from left to right, which may cost more than PyTorch's order
  samples: ["[f32(3), f32(3,4), f32(4,2)]"]

torch.chain_matmul:
  forms: [function, out]
  sig: "*matrices"
  support: chain_matmul
  note: The matrices are multiplied from left to right, which may cost more than PyTorch's order
  differs:
    nan: {why: another order of the products turns other infinities into NaN, shows: [values], routes: [support]}
  samples: ["f32(2,3), f32(3,4), f32(4,2)"]

torch.cross:
  forms: [function, method, out]
  sig: input, other, dim=None
  counterpart: ops.cross
  support: cross
  note: &cross The result is composed from products, so that inputs broadcast
  samples: ["f32(2,3,3), f32(2,3,3)", "f32(4,3), f32(1,3), dim=-1"]

torch.linalg.cross:
  forms: [function, out]
  sig: input, other, *, dim=-1
  counterpart: ops.cross
  support: linalg_cross
  note: *cross
  samples: ["f32(3,3), f32(3,3)", "f32(3,1), f32(3,2), dim=0"]

torch.trace:
  forms: [function, method]
  sig: input
  when: {input: floating}
  to: ops.trace
  support: trace
  note: MindSpore's trace keeps a narrow integer dtype, and takes no complex numbers
  returns: number_tensor
  unless: [autocast]
  samples:
    - "f32(3,4)"
    - "i32(4,3)"
    - code: "result = torch.trace(c64(3,3) + torch.tensor(1j))"
  assumes: {floating: never}
  ascend: {to: mint.trace}

torch.cov:
  forms: [function, method]
  sig: input, *, correction=1, fweights=None, aweights=None
  counterpart: ops.cov
  support: cov
  note: &covariance The result is composed from matmul, for every dtype and with gradients
  returns: float_tensor
  samples: ["f32(3,5)", "f32(2,4), correction=2, fweights=i64(4,low=1,high=4), aweights=pos(4)", "c64(5)"]

torch.corrcoef:
  forms: [function, method]
  sig: input
  support: corrcoef
  note: *covariance
  returns: float_tensor
  samples: ["f32(3,5)", "f32(4)"]
