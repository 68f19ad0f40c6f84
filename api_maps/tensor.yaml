version: 2

torch.is_tensor:
  sig: obj
  to: ops.is_tensor
  returns: bool
  samples: ["f32(2)", "[1.0]"]

torch.Tensor.size:
  sig: input, dim=None
  cases:
    - {sig: input, template: $input.shape, returns: shape}
    - {sig: "input, dim", template: "$input.shape[$dim]", returns: int}
  support: size
  returns: any
  note:
    pytorch: PyTorch's `size()` gives the shape
    mindspore: MindSpore's `size` is an attribute, the number of elements
  samples: ["f32(2,3)", "f32(2,3), -1"]

torch.Tensor.dim:
  aliases: [torch.Tensor.ndimension]
  sig: input
  to: same
  returns: int
  samples: ["f32(2,3)"]

torch.numel:
  forms: [function, method]
  sig: input
  to: ops.numel
  method: same
  returns: int
  samples: ["f32(2,3)"]

torch.Tensor.nelement:
  sig: input
  to: same
  returns: int
  samples: ["f32(2,3)"]

torch.Tensor.item:
  sig: input
  to: same
  returns: number
  samples: ["f32(1,1)"]

torch.Tensor.tolist:
  sig: input
  to: same
  returns: list
  samples: ["f32(2,3)"]

torch.Tensor.storage_offset:
  sig: input
  to: same
  returns: int
  differs:
    autocast: {why: "On CPU, a part of a bfloat16 tensor that carries gradients is a copy", shows: [values]}
    empty: &storage_offset_empty {why: An empty tensor has other strides, shows: [values], routes: [native]}
  samples: ["f32(2,3)[1]"]

torch.Tensor.numpy:
  sig: input, *, force=False
  cases:
    - {sig: input, when: {input: unaliased}, to: same}
  support: numpy
  returns: array
  shares: true
  note: {pytorch: PyTorch's array shares the tensor's memory, mindspore: MindSpore's `numpy` gives a copy of a view}
  samples:
    - "i64(2,3)"
    - "f32(2), force=True"
    - code: |
        result = torch.ones(2, 3)
        column = result[:, 1].numpy()
        column *= 5

torch.Tensor.stride:
  sig: input, dim=None
  to: same
  returns: object
  differs: {empty: *storage_offset_empty}
  samples: ["f32(2,3).t()", "f32(2,3), 0"]

torch.Tensor.data_ptr:
  sig: input
  to: same
  returns: int
  samples:
    - code: |
        x = torch.ones(2, 3)
        result = x[1].data_ptr() - x.data_ptr()

torch.Tensor.is_contiguous:
  sig: input, memory_format=torch.contiguous_format
  cases:
    - {sig: input, to: same}
  support: is_contiguous
  returns: bool
  note: MindSpore's method takes no memory format
  differs:
    empty: &is_contiguous_empty {why: An empty tensor has other strides, shows: [values], routes: [support]}
  samples: ["f32(2,3).t()", "f32(2,3,4,5).permute(0, 3, 1, 2), memory_format=torch.channels_last"]

torch.Tensor.contiguous:
  sig: input
  to: same
  returns: view
  samples: ["f32(2,3)", "f32(2,3).t()"]

torch.clone:
  forms: [function, method]
  sig: input
  support: clone
  look_alikes: {Parameter.clone: it gives a new Parameter and no gradient to the old one}
  bounded: true
  note: MindSpore's clone has no CPU kernel
  samples: ["f32(2,3)"]
  native:
    when: {input: real}
    to: ops.deepcopy(input_x)
    args: {input: {name: input_x}}
    samples:
      - code: |
          x = f32(2,3).data * 1
          twin = x.clone()
          twin[0] = 5
          x[1].mul_(2)
          result = [x, twin]
      - "input=f32(2,3)"
  ascend: {to: mint.clone}

torch.is_floating_point:
  forms: [function, method]
  sig: input
  to: ops.is_floating_point
  method: same
  returns: bool
  samples: ["f32(2)", "i64(2)"]

torch.is_complex:
  forms: [function, method]
  sig: input
  to: .is_complex(input)
  returns: bool
  samples: ["f32(2)", "c64(2)"]

torch.is_signed:
  forms: [function, method]
  sig: input
  support: is_signed
  returns: bool
  note: MindSpore's method is false for float16
  samples: ["f16(2)", "u8(2)"]

torch.is_nonzero:
  forms: [function, method]
  sig: input
  support: is_nonzero
  returns: bool
  note: {mindspore: MindSpore has no such method, routine: true}
  samples: ["f32(1)", "i64(1,1,high=1)"]

torch.is_same_size:
  forms: [function, method]
  sig: input, other
  support: is_same_size
  returns: bool
  note: MindSpore has no is_same_size
  samples: ["f32(2,3), i64(2,3)", "f32(2), f32(3)"]

torch.Tensor.is_set_to:
  sig: input, tensor
  support: is_set_to
  returns: bool
  note: MindSpore has no is_set_to
  samples: ["f32(2), f32(2)"]

torch.Tensor.element_size:
  sig: input
  template: $input.itemsize
  support: element_size
  returns: int
  note: MindSpore has no element_size
  samples: ["f64(2)"]

torch.Tensor.dim_order:
  sig: input, *, ambiguity_check=False
  support: dim_order
  returns: object
  note: MindSpore has no dim_order
  differs: {empty: *is_contiguous_empty}
  samples: ["f32(2,3,4).permute(2, 0, 1)"]

torch.is_conj:
  forms: [function, method]
  aliases: [torch.is_neg]
  sig: input
  template: "False"
  returns: bool
  review:
    why: MindSpore conjugates and negates at once, so the answer is False even after conj()
    advice: drop the test
  samples: ["c64(2)"]

torch.Tensor.storage:
  aliases: [torch.Tensor.storage_type]
  sig: input
  unsupported:
    why: MindSpore's storages hold bytes and cannot be indexed
    advice: use the tensor itself, or its data_ptr()

torch.ByteStorage:
  kind: namespace
  aliases: [torch.FloatStorage, torch.DoubleStorage, torch.HalfStorage, torch.IntStorage,
    torch.LongStorage, torch.UntypedStorage, torch.TypedStorage, torch.Storage]
  unsupported: {why: MindSpore builds no tensor on a storage, advice: "use ms.Tensor(numpy.frombuffer(data, dtype))"}

torch.ByteStorage.from_buffer:
  sig: buffer
  template: ms_support.frombuffer(bytearray($buffer), dtype=ms.uint8)
  returns: byte_tensor
  note: MindSpore has no storages, so the result is a tensor of the bytes
  samples: [code: "result = torch.ByteTensor(torch.ByteStorage.from_buffer(b'abc'))"]

torch.Tensor.name:
  kind: attribute
  unsupported:
    why: "`name` is always None in PyTorch, and a key in MindSpore"
    advice: take names from named_parameters()

torch.Tensor.index:
  unsupported: {why: First-class dimensions have no conversion, advice: "index with `x[...]` or index_select"}

torch.Tensor.volatile:
  kind: attribute
  template: "False"
  returns: bool
  samples: [code: "result = f32(2,3).volatile"]

torch.Tensor.untyped_storage:
  sig: input
  to: same
  returns: object
  samples: [{code: "result = torch.ones(2, 3)[1].untyped_storage().nbytes()"}]

torch.Tensor.float:
  sig: input
  to: same
  returns: single_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.double:
  sig: input
  to: same
  returns: double_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.half:
  sig: input
  to: same
  returns: half_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.bfloat16:
  sig: input
  to: same
  returns: any_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.long:
  sig: input
  to: same
  returns: int_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.int:
  sig: input
  to: same
  returns: narrow_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.short:
  sig: input
  to: same
  returns: narrow_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.byte:
  sig: input
  to: same
  returns: byte_tensor
  shares: true
  samples: ["pos(2,3)", "i32(3)"]

torch.Tensor.bool:
  sig: input
  to: same
  returns: bool_tensor
  shares: true
  samples: ["f32(2,3)", "i32(3)"]

torch.Tensor.char:
  sig: input
  template: $input.astype(ms.int8)
  returns: narrow_tensor
  shares: true
  samples: ["i32(2,3)"]

torch.Tensor.cfloat:
  sig: input
  template: $input.astype(ms.complex64)
  returns: complex_tensor
  shares: true
  samples: ["i32(2,3)"]

torch.Tensor.cdouble:
  sig: input
  template: $input.astype(ms.complex128)
  returns: complex_tensor
  shares: true
  samples: ["i32(2,3)"]

torch.Tensor.type:
  sig: input, dtype=None, non_blocking=False
  cases:
    - sig: input, dtype
      when: {dtype: [torch.FloatTensor, torch.cuda.FloatTensor]}
      template: $input.float()
      returns: single_tensor
    - sig: input, dtype
      when: {dtype: [torch.LongTensor, torch.cuda.LongTensor]}
      template: $input.long()
      returns: int_tensor
    - {sig: "input, dtype", when: {dtype: dtype}, to: same}
    - {sig: input, template: ms_support.tensor_type($input), returns: str}
  support: tensor_type
  shares: true
  returns: any_tensor
  note: MindSpore's method takes only a dtype, and names a type as in 'Float32'
  samples:
    - "f32(2,3), torch.float64"
    - "i64(2), torch.FloatTensor"
    - "f32(2), torch.LongTensor"
    - "f32(2), 'torch.IntTensor'"
    - "f32(2), dtype=torch.DoubleTensor, non_blocking=True"
    - "i64(2)"

torch.Tensor.type_as:
  sig: input, other
  to: same
  shares: true
  dtype_from: [other]
  samples: ["f32(2,3), f64(1)", "f32(2), other=i64(1)"]

torch.Tensor.shape:
  kind: attribute
  to: same
  returns: shape
  samples: ["f32(2,3)"]

torch.Tensor.ndim:
  kind: attribute
  to: same
  returns: int
  samples: ["f32(2,3)"]

torch.Tensor.itemsize:
  kind: attribute
  to: same
  returns: int
  samples: ["f64(2)"]

torch.Tensor.nbytes:
  kind: attribute
  to: same
  returns: int
  samples: ["f32(2,3)"]

torch.Tensor.data:
  kind: attribute
  to: same
  returns: view
  samples: ["f32(2,3)"]

torch.Tensor.T:
  kind: attribute
  to: same
  returns: view
  samples: ["f32(2,3)"]

torch.Tensor.mT:
  kind: attribute
  to: same
  returns: view
  differs:
    scalar: {why: MindSpore raises an error for a 0-d tensor, shows: [raises], routes: [native]}
  samples: ["f32(2,3,4)"]

torch.Tensor.H:
  kind: attribute
  cases: &conjugate_transpose
    - {when: {input: tensor}, template: ms_support.adjoint($input)}
    - to: same
  returns: view
  differs:
    empty: &h_empty {why: "On CPU, MindSpore's `{api}` raises for an empty complex tensor", shows: [raises], routes: [native]}
  samples: ["c64(2,3)"]

torch.Tensor.mH:
  kind: attribute
  cases: *conjugate_transpose
  returns: view
  differs: {empty: *h_empty}
  samples: ["c64(2,3,4)"]

torch.Tensor.dtype:
  kind: attribute
  to: same
  returns: dtype
  note: A dtype prints as `Float32`, not as `torch.float32`
  samples: [{code: result = torch.ones(2).dtype == torch.float32}]

torch.Tensor.layout:
  kind: attribute
  template: ms_support.strided
  returns: object
  samples: [{code: result = torch.ones(2).layout == torch.strided}]

torch.Tensor.is_sparse:
  kind: attribute
  aliases: [torch.Tensor.is_sparse_csr, torch.Tensor.is_quantized, torch.Tensor.is_nested]
  template: "False"
  returns: bool
  samples: ["f32(2)"]

torch.Tensor.fill_:
  aliases: [torch.fill_]
  sig: input, value
  when: {input: weight, value: number}
  template: $input.data.copy_(ops.full_like($input, $value))
  support: fill_
  returns: same
  note: MindSpore's fill_ has no CPU kernel
  samples:
    - "f32(2,3), -1.5"
    - "i64(3), f32()"
    - code: layer = nn.Linear(3, 2); layer.bias.data.fill_(0.5); (layer.bias * f32(2)).sum().backward(); result = [layer.bias.grad, layer.bias.data]

torch.fill:
  sig: input, value
  support: fill
  look_alikes: {ops.fill: it takes a dtype and a shape}
  note: MindSpore's fill makes a tensor from a shape
  samples: ["i64(2,3), -1"]

torch.Tensor.zero_:
  aliases: [torch.zero_]
  sig: input
  when: {input: weight}
  template: $input.data.copy_(ops.zeros_like($input))
  support: zero_
  returns: same
  note: MindSpore's zero_ has no CPU kernel
  samples:
    - "f32(2,3)"
    - code: layer = nn.Linear(3, 2); layer.bias.data.zero_(); (layer.bias * f32(2)).sum().backward(); result = [layer.bias.grad, layer.bias.data]

torch.Tensor.copy_:
  sig: input, other, non_blocking=False
  cases:
    - sig: input, other
      when: {input: weight, other: sure_tensor&usual_dtype}
      template: $input.data.copy_($other)
  support: copy_
  returns: same
  note: MindSpore's copy_ has no effect on a view
  differs:
    bfloat16: {why: "On CPU, MindSpore cannot write into a view of bfloat16 that has gaps", shows: [raises], routes: [support]}
  samples:
    - "f32(2,3), f32(2,3)"
    - "f32(2,3), i64(3)"
    - "f32(2,3)[:, 1], 2"
    - code: |
        layer = nn.Linear(3, 2)
        layer.weight.data.copy_(f32(3,2).t())
        layer.bias.data.copy_(i64(1))
        layer(f32(3)).sum().backward()
        result = [layer.weight.data, layer.bias.data, layer.weight.grad]
  native:
    sig: input, other
    when: {input: weight, other: "tensor? & usual_dtype"}
    template: $input.data.copy_($other)

torch.Tensor.fill_diagonal_:
  sig: input, fill_value, wrap=False
  support: fill_diagonal_
  returns: same
  note: MindSpore's fill_diagonal_ has no CPU kernel
  samples: ["f32(3,4), -1.5", "i64(7,3), 9, wrap=True", "f32(2,2,2), 0"]

torch.Tensor.apply_:
  sig: input, callable
  support: apply_
  returns: same
  note: MindSpore has no apply_
  samples: ["i64(2,3), lambda value: value * 2"]

torch.Tensor.map_:
  sig: input, other, callable
  support: map_
  returns: same
  note: MindSpore has no map_
  samples: ["i64(2,3), i64(3), max"]

torch.Tensor.set_:
  sig: input, source=None, storage_offset=0, size=None, stride=()
  support: set_
  returns: same
  sized_by: [any]
  note: The source must be a tensor; a storage raises an error
  samples: ["i64(2), i64(2,3)", "i64(2)", "i64(2), i64(8), 1, (2, 2), (3, 1)"]

torch.Tensor.resize_:
  sig: input, *shape, size=None
  support: resize_
  returns: same
  sized_by: [any]
  note: New elements are zeros, and those that are cut off do not come back when the tensor grows again
  samples:
    - "i64(2,3), 2, 2"
    - "i64(2,3).t(), (6,)"
    - code: result = torch.arange(3).resize_(2, 4)[0, :3], torch.Tensor().resize_(2).fill_(1)

torch.Tensor.resize_as_:
  aliases: [torch.resize_as_]
  sig: input, the_template
  support: resize_as_
  returns: same
  sized_by: [any]
  note: New elements are zeros
  samples: ["i64(2,3), i64(3,2)"]
