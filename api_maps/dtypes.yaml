version: 2

torch.float32:
  kind: value
  aliases: [torch.float]
  to: ms.float32
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.float32)"}]

torch.float64:
  kind: value
  aliases: [torch.double]
  to: ms.float64
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.float64)"}]

torch.float16:
  kind: value
  aliases: [torch.half]
  to: ms.float16
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.float16)"}]

torch.bfloat16:
  kind: value
  to: ms.bfloat16
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.bfloat16)"}]

torch.int64:
  kind: value
  aliases: [torch.long]
  to: ms.int64
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.int64)"}]

torch.int32:
  kind: value
  aliases: [torch.int]
  to: ms.int32
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.int32)"}]

torch.int16:
  kind: value
  aliases: [torch.short]
  to: ms.int16
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.int16)"}]

torch.int8:
  kind: value
  to: ms.int8
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.int8)"}]

torch.uint8:
  kind: value
  to: ms.uint8
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.uint8)"}]

torch.uint16:
  kind: value
  to: ms.uint16
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.uint16)"}]

torch.uint32:
  kind: value
  to: ms.uint32
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.uint32)"}]

torch.uint64:
  kind: value
  to: ms.uint64
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.uint64)"}]

torch.bool:
  kind: value
  to: ms.bool_
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.bool)"}]

torch.complex64:
  kind: value
  aliases: [torch.cfloat]
  to: ms.complex64
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.complex64)"}]

torch.complex128:
  kind: value
  aliases: [torch.cdouble]
  to: ms.complex128
  returns: dtype
  samples: [{code: "result = torch.tensor([0, 1], dtype=torch.complex128)"}]

torch.float8_e4m3fn: &float8
  kind: value
  to: ms.float8_e4m3fn
  returns: dtype
  review: {why: MindSpore casts to and from 8-bit floats only on Ascend, advice: check the device}
  samples: [{code: result = torch.float8_e4m3fn.itemsize}]

torch.float8_e5m2:
  <<: *float8
  to: ms.float8_e5m2
  samples: [{code: result = torch.float8_e5m2.itemsize}]

torch.complex32:
  kind: value
  aliases: [torch.chalf]
  unsupported: {why: MindSpore has no half-precision complex dtype, advice: use ms.complex64}

torch.qint8:
  kind: value
  aliases: [torch.quint8, torch.qint32, torch.quint4x2, torch.quint2x4]
  unsupported:
    why: MindSpore has no quantized tensors
    advice: keep the integers and their scale in tensors of their own

torch.dtype:
  kind: value
  to: ms.Type
  returns: object
  samples: [{code: "result = isinstance(torch.float32, torch.dtype), isinstance(1, torch.dtype)"}]

torch.pi:
  kind: value
  to: math.pi
  returns: float
  samples: [{code: result = torch.pi}]

torch.e:
  kind: value
  to: math.e
  returns: float
  samples: [{code: result = torch.e}]

torch.inf:
  kind: value
  to: math.inf
  returns: float
  samples: [{code: result = torch.inf}]

torch.nan:
  kind: value
  to: math.nan
  returns: float
  samples: [{code: result = torch.nan}]

torch.newaxis:
  kind: value
  to: np.newaxis
  returns: none
  samples: [{code: "result = torch.ones(2)[torch.newaxis]"}]

torch.strided:
  kind: value
  support: strided
  returns: object
  note: Every MindSpore Tensor is dense
  samples: [{code: result = torch.ones(2).layout == torch.strided}]

torch.contiguous_format:
  kind: value
  aliases: [torch.legacy_contiguous_format]
  support: contiguous_format
  returns: object
  note: MindSpore chooses memory formats itself; values are the same
  samples: [{code: "result = torch.ones(2, 3).is_contiguous(memory_format=torch.contiguous_format)"}]

torch.preserve_format:
  kind: value
  support: preserve_format
  returns: object
  note: MindSpore chooses memory formats itself; values are the same
  samples: [{code: "result = torch.ones(2, 3).is_contiguous(memory_format=torch.preserve_format)"}]

torch.channels_last:
  kind: value
  support: channels_last
  returns: object
  note: MindSpore chooses memory formats itself; values are the same
  samples: [{code: "result = torch.ones(2, 3).is_contiguous(memory_format=torch.channels_last)"}]

torch.channels_last_3d:
  kind: value
  support: channels_last_3d
  returns: object
  note: MindSpore chooses memory formats itself; values are the same
  samples: [{code: "result = torch.ones(2, 3).is_contiguous(memory_format=torch.channels_last_3d)"}]

torch.finfo:
  kind: class
  sig: type=None
  support: finfo
  returns: object
  members: {bits: int, eps: float, max: float, min: float, tiny: float, smallest_normal: float, resolution: float}
  note: MindSpore has no finfo
  samples:
    - code: |
        dtypes = torch.float16, torch.bfloat16, torch.float32, torch.float64, torch.complex64
        limits = [torch.finfo(dtype) for dtype in dtypes]
        result = [repr((x.bits, x.eps, x.min, x.max, x.tiny, x.resolution, x.dtype)) for x in limits]

torch.iinfo:
  kind: class
  sig: type
  support: iinfo
  returns: object
  members: {bits: int, max: int, min: int}
  note: MindSpore has no iinfo
  samples:
    - code: |
        limits = torch.iinfo(torch.uint8), torch.iinfo(torch.int64)
        result = [(x.bits, x.min, x.max, x.dtype) for x in limits]

torch.get_default_dtype:
  sig: ""
  unless: [default_dtype]
  template: ms.float32
  support: get_default_dtype
  returns: dtype
  note: MindSpore has no default dtype to set
  samples: [{code: result = torch.get_default_dtype() == torch.float32}]

torch.set_default_dtype:
  sig: d
  cases:
    - when: {d: [torch.float32, torch.float]}
      to: ms_support.set_default_dtype
    - to: ms_support.set_default_dtype
      review: &only_factories
        why: >-
          Factories such as zeros and tensor follow the default dtype, but MindSpore's own layers and the division of
          integers stay float32
        advice: cast those
  support: set_default_dtype
  returns: none
  sets: default_dtype
  note: MindSpore has no default dtype to set
  samples:
    - code: |
        torch.set_default_dtype(torch.float64)
        result = torch.tensor([0.1]), torch.ones(2), torch.Tensor([1]), torch.arange(2.0)
        result = result, nn.Linear(2, 2).weight.dtype, nn.BatchNorm1d(2).running_var.dtype
        torch.set_default_dtype(torch.float32)

torch.set_default_tensor_type:
  sig: t
  cases:
    - when: {t: [torch.FloatTensor, torch.cuda.FloatTensor, "'torch.FloatTensor'", "'torch.cuda.FloatTensor'"]}
      to: ms_support.set_default_tensor_type
    - to: ms_support.set_default_tensor_type
      review: *only_factories
  support: set_default_tensor_type
  returns: none
  sets: default_dtype
  note: Only the dtype counts; MindSpore has one device for the whole process
  samples:
    - code: |
        torch.set_default_tensor_type(torch.DoubleTensor)
        result = torch.tensor([0.1])
        torch.set_default_tensor_type("torch.FloatTensor")

torch.result_type:
  sig: tensor, other
  template: ms_support.result_type($tensor, $other)
  support: result_type
  returns: dtype
  note: mindspore.numpy's function does not follow PyTorch's rules
  samples:
    - code: |
        x = torch.ones(2, dtype=torch.uint8)
        result = torch.result_type(x, other=1) == torch.uint8, torch.result_type(x, 0.5) == torch.float32

torch.promote_types:
  sig: type1, type2
  support: promote_types
  returns: dtype
  note: MindSpore has promote_types only in mindspore.numpy
  samples: [{code: "result = torch.promote_types(torch.uint8, torch.int8) == torch.int16"}]

torch.can_cast:
  sig: from_, to
  support: can_cast
  returns: bool
  note: MindSpore has no can_cast
  samples: ["torch.float64, torch.float16", "torch.float32, torch.int64"]
