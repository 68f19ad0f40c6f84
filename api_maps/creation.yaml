version: 2

_plain_dtype: &plain_dtype {dtype: none|dtype}
_uninitialised: &uninitialised The elements are zeros, where PyTorch leaves them undefined

torch.tensor:
  sig: data, *, dtype=None
  unless: [default_dtype]
  cases:
    - when: {data: ["[]", "()"], dtype: none|dtype}
      to: ms.tensor(input_data, dtype=None)
      args: {data: {name: input_data}}
      ragged: true
    - when: {data: numbers, dtype: none|dtype}
      to: ms.tensor(input_data, dtype=None)
      args: {data: {name: input_data}}
  support: tensor
  dtype_from: [data]
  bounded: true
  note: ms.tensor shares the memory and gradient of a tensor it is given, and reads a list of float64 arrays as float32
  samples:
    - "[[1, 2, 3], [4, -5, 6]]"
    - "-0.1, dtype=torch.float64"
    - "f32(2,3)"
    - "[]"
    - "[np.ones(2), np.zeros(2)]"
    - "[i32(1), i32(1)]"
    - "[1.5, 2j]"
    - "range(3), dtype=float"

torch.as_tensor:
  sig: data, *, dtype=None
  support: as_tensor
  counterpart: ms.tensor
  returns: view
  dtype_from: [data]
  note: ms.tensor copies an array, where as_tensor shares its memory
  samples: ["f32(2,3), dtype=torch.float64", "[1, -2.5]", "np.arange(6).reshape(2, 3).T"]

torch.asarray:
  sig: obj, *, dtype=None, copy=None
  support: asarray
  counterpart: ms.tensor
  returns: view
  dtype_from: [obj]
  note: ms.tensor has no `copy`, and takes no buffer
  samples: ["[1, -2], dtype=torch.float16", "i64(2,3), copy=True", "bytearray(b'abc'), dtype=torch.uint8"]

torch.from_numpy:
  sig: ndarray
  cases:
    - {when: {ndarray: unshared}, to: ms.from_numpy(array), args: {ndarray: {name: array}}}
    - {when: {ndarray: unaliased}, to: ms_support.from_numpy}
    - template: ms_support.from_numpy($ndarray, written=True)
  support: from_numpy
  returns: view
  note: MindSpore queues its operations, so one may read the array after a later line has changed it
  samples:
    - "np.arange(6.0)"
    - "np.arange(6.0).reshape(2, 3).T"
    - code: |
        array = np.ones(2)
        result = torch.from_numpy(array), array
    - code: |
        array = np.zeros((2, 3))
        column = torch.from_numpy(array[:, 1])
        array += 1
        column *= 2
        result = column, array
    - code: |
        array = np.zeros(3, np.float32)
        shared = torch.from_numpy(array)
        array[0] = 1
        shared[1] = 2
        result = shared, array

torch.frombuffer:
  sig: buffer, *, dtype, count=-1, offset=0
  support: frombuffer
  returns: any_tensor
  note: MindSpore has no frombuffer
  samples: ["bytearray(b'abcdefgh'), dtype=torch.int16, count=2, offset=2"]

torch.from_dlpack:
  aliases: [torch.utils.dlpack.from_dlpack]
  sig: ext_tensor, *, device=None, copy=None
  support: from_dlpack
  counterpart: ms.from_dlpack
  returns: any_tensor
  note: ms.from_dlpack takes only a capsule
  samples: ["np.arange(6.0).reshape(2, 3)"]

torch.utils.dlpack.to_dlpack:
  aliases: [torch.to_dlpack]
  sig: tensor
  template: ms.to_dlpack($tensor)
  returns: object
  samples:
    - code: result = torch.from_dlpack(torch.to_dlpack(torch.tensor([1.0, -2.0])))

torch.scalar_tensor:
  sig: s, *, dtype=None
  support: scalar_tensor
  counterpart: ms.tensor
  note: {pytorch: PyTorch's `scalar_tensor` gives a float, mindspore: ms.tensor keeps an integer as one}
  samples: ["3", "-2.5, dtype=torch.int32"]

torch.zeros: &zeros
  forms: [function, out]
  sig: "*args, **kwargs"
  unless: [default_dtype]
  cases:
    - &scalar_zero
      sig: size, *, dtype=None
      when: {size: ["()", "[]"], dtype: absent}
      template: ms.tensor(0.0)
    - &scalar_zero_of
      sig: size, *, dtype
      when: {size: ["()", "[]"]}
      template: ms_support.zeros((), dtype=$dtype)
    - &zeros_of
      sig: "*size, dtype"
      when: *plain_dtype
      template: ops.zeros($size, dtype=$dtype)
    - &zeros_plain
      sig: "*size"
      template: ops.zeros($size)
  support: zeros
  returns: float_tensor
  sized_by: [args]
  bounded: true
  note: ops.zeros takes the shape as one argument, and on CPU no empty one
  samples:
    - "2, 3"
    - "[2, 3], dtype=torch.int32"
    - "()"
    - "0"
    - "[], dtype=torch.int64"
    - "size=(3,), dtype=bool"

torch.ones:
  <<: *zeros
  cases:
    - {<<: *scalar_zero, template: ms.tensor(1.0)}
    - {<<: *scalar_zero_of, template: "ms_support.ones((), dtype=$dtype)"}
    - {<<: *zeros_of, template: "ops.ones($size, dtype=$dtype)"}
    - {<<: *zeros_plain, template: ops.ones($size)}
  support: ones
  sized_by: [args]
  bounded: true
  note: ops.ones takes the shape as one argument, and on CPU no empty one
  samples:
    - "2, 3"
    - "[2, 3], dtype=torch.int32"
    - "()"
    - "0"
    - "[], dtype=torch.int64"
    - "size=(3,), dtype=bool"

torch.empty:
  <<: *zeros
  sized_by: [args]
  note: *uninitialised
  samples:
    - code: |
        made = torch.empty(2, 3), torch.empty([2], dtype=torch.int32), torch.empty(()), torch.empty(0)
        made += torch.empty([], dtype=torch.int64), torch.empty(size=(3,), dtype=bool)
        result = [each.fill_(1) for each in made]

torch.empty_strided:
  sig: size, stride, *, dtype=None
  unsupported: {why: MindSpore cannot choose a new tensor's strides, advice: use ops.zeros(size) and permute it}

torch.full:
  forms: [function, out]
  sig: size, fill_value, *, dtype=None
  unless: [default_dtype]
  cases:
    - {sig: "size, fill_value", when: {fill_value: tensor}, to: ms_support.full, returns: any_tensor}
    - when: {fill_value: number, dtype: dtype}
      to: ops.full
    - sig: size, fill_value
      when: {fill_value: float}
      to: ops.full(size, fill_value, *, dtype=None)
      args: {dtype: {value: ms.float32, why: ops.full makes int64 whatever the value}}
  support: full
  dtype_from: [fill_value]
  sized_by: [size]
  bounded: true
  note: ops.full makes int64 by default, whatever the value
  samples: ["(2, 3), -1.5", "[2], 7, dtype=torch.float16", "(2,), True", "(), i32()"]

torch.zeros_like: &zeros_like
  sig: input, *, dtype=None
  when: *plain_dtype
  to: ops.zeros_like
  support: zeros_like
  bounded: true
  note: ops.zeros_like takes no Python type as its dtype
  samples: ["f32(2,3)", "i64(3), dtype=torch.bool", "f32(2), dtype=int"]

torch.ones_like:
  <<: *zeros_like
  when: {<<: *plain_dtype, input: real}
  to: ops.ones_like
  support: ones_like
  bounded: true
  note: ops.ones_like takes no Python type as its dtype

torch.empty_like:
  <<: *zeros_like
  note: *uninitialised
  samples:
    - code: |
        x = torch.ones(2, 3)
        result = torch.empty_like(x).fill_(1), torch.empty_like(x, dtype=int).fill_(2)

torch.full_like:
  sig: input, fill_value, *, dtype=None
  when: {input: real, fill_value: number, dtype: none|dtype}
  to: ops.full_like
  support: full_like
  note: ops.full_like takes no Python type as its dtype
  dtype_from: [input]
  samples: ["f32(2,3), -2.3", "i64(3), 2.5, dtype=torch.float32", "i64(2), f32()"]

torch.Tensor.new_zeros: &new_zeros
  sig: input, *args, **kwargs
  cases:
    - &new_of
      sig: input, *size, dtype
      when: *plain_dtype
      template: $input.new_zeros($size, dtype=$dtype)
    - &new_plain
      sig: input, *size
      template: $input.new_zeros($size)
  support: new_zeros
  sized_by: [args]
  note: MindSpore's method takes the shape as one argument
  samples: ["i64(2), 2, 3", "f32(2), (), dtype=torch.int32", "f64(2), size=[3], dtype=bool"]

torch.Tensor.new_ones:
  <<: *new_zeros
  cases:
    - {<<: *new_of, template: "$input.new_ones($size, dtype=$dtype)"}
    - {<<: *new_plain, template: $input.new_ones($size)}
  support: new_ones
  sized_by: [args]

torch.Tensor.new_empty:
  <<: *new_zeros
  sized_by: [args]
  note: *uninitialised
  samples:
    - code: |
        x = torch.ones(2, dtype=torch.int32)
        made = x.new_empty(2, 3), x.new_empty((2,), dtype=torch.float16), x.new_empty(size=(1,))
        result = [each.fill_(1) for each in made]

torch.Tensor.new_full:
  sig: input, size, fill_value, *, dtype=None
  support: new_full
  counterpart: ops.full
  sized_by: [size]
  note: MindSpore's new_full has no CPU kernel
  samples: ["i64(2), (2, 3), -2.5", "f32(2), [2], 7, dtype=torch.float64"]

torch.Tensor.new_tensor:
  sig: input, data, *, dtype=None
  support: new_tensor
  counterpart: ms.tensor
  sized_by: [any]
  note: MindSpore has no new_tensor
  samples: ["f64(2), [[1, 2], [3, -4]]", "f32(2), f32(3), dtype=torch.int64"]

torch.Tensor.new:
  sig: input, *args, **kwargs
  cases:
    - {sig: input, template: $input.new_zeros(0), ragged: true}
    - sig: input, size, /
      when: {size: int|size}
      template: $input.new_zeros($size)
    - sig: input, rows, columns, /, *rest
      template: $input.new_zeros(($rows, $columns, *$rest))
    - sig: input, data, /
      when: {data: record}
      template: ms_support.new_tensor($input, $data)
  support: new
  sized_by: [any]
  note: >-
    Where the origin of a tuple of integers is unknown, it is taken for a shape in a float tensor and for data in
    others, with a warning
  samples:
    - "f64(2), [1, -2]"
    - "f32(2), (1, -2)"
    - "i32(2)"
    - code: |
        x = torch.ones(2, 3, dtype=torch.int32)
        result = x.new(x.size()).fill_(1), x.new(4).fill_(2), x.new(1, 2, 3).fill_(3)

torch.arange:
  forms: [function, out]
  sig: "*args, **kwargs"
  cases:
    - sig: end, /, *, dtype=None
      when: {end: int, dtype: none|dtype}
      to: ops.arange(end, /, *, dtype=None)
      sized_by: [end]
    - sig: start, end, step=1, *, dtype=None
      when: {start: int, end: int, step: int, dtype: none|dtype}
      to: ops.arange
  support: arange
  dtype_from: [args]
  sized_by: [any]
  bounded: true
  note: ops.arange computes in float32, which changes float64 values and at times the count, and takes no NumPy integer
  samples:
    - "5"
    - "7, -2, -3, dtype=torch.float32"
    - "1, 1.3, 0.1"
    - "0, 0.3, 0.1, dtype=torch.float64"
    - "np.int64(3)"
    - "-1.5, 3.5, 1.5, dtype=torch.int64"

torch.range:
  forms: [function, out]
  sig: start=0, end=None, step=1, *, dtype=None
  support: closed_range
  returns: float_tensor
  look_alikes: {ops.range: it leaves out the end}
  sized_by: [any]
  note: {pytorch: PyTorch's `range` includes the end, mindspore: ops.range leaves it out}
  samples: ["1, 4", "-1, 2, 0.4, dtype=torch.float64"]

torch.linspace:
  forms: [function, out]
  sig: start, end, steps, *, dtype=None
  unless: [default_dtype]
  cases:
    - sig: start, end, steps
      when: {start: number, end: number}
      to: ops.linspace
  support: linspace
  returns: float_tensor
  sized_by: [steps]
  note: ops.linspace has no dtype, and may round the last digit otherwise
  samples: ["-1, 1, 7", "0, 10.5, 4, dtype=torch.int64", "f32(), 0.1, steps=3, dtype=torch.float64"]

torch.logspace:
  forms: [function, out]
  sig: start, end, steps, base=10.0, *, dtype=None
  support: logspace
  counterpart: ops.logspace
  returns: float_tensor
  sized_by: [steps]
  note: ops.logspace takes only an integer base
  samples: ["-1, 2, 4", "0, 1, 3, 2.5, dtype=torch.float64"]

torch.eye:
  forms: [function, out]
  sig: n, m=None, *, dtype=None
  unless: [default_dtype]
  when: *plain_dtype
  to: ops.eye(n, m=None, dtype=None)
  support: eye
  sized_by: [n]
  note: ops.eye takes no Python type as its dtype
  samples: ["3", "2, 3, dtype=torch.int64", "2, dtype=bool"]

torch.tril_indices: &tril_indices
  sig: row, col, offset=0, *, dtype=None
  support: tril_indices
  returns: index_tensor
  sized_by: [any]
  note: MindSpore's function takes no NumPy integers
  samples: ["3, 4", "4, 3, -1, dtype=torch.int32"]

torch.triu_indices:
  <<: *tril_indices
  support: triu_indices
  returns: index_tensor
  sized_by: [any]

torch.Size:
  kind: class
  sig: sizes=()
  support: Size
  isinstance: tuple
  returns: shape
  note: MindSpore's shapes are plain tuples
  samples:
    - code: |
        x = torch.ones(2, 3)
        size = torch.Size([2, 3])
        result = x.shape == size, isinstance(x.shape, torch.Size), list(size[1:]), size.numel()
  native:
    template: tuple($sizes)
    when: {sizes: shape}
    samples: [code: "result = list(torch.Size([2, 3]) + (4,))"]

torch.Size.numel:
  sig: size
  template: math.prod($size)
  returns: int
  samples:
    - code: result = torch.ones(2, 3, 4).shape[1:].numel()

torch.Tensor:
  kind: class
  sig: "*args, **kwargs"
  isinstance: ms.Tensor
  unless: [default_dtype]
  cases: &float_cases
    - {sig: "", template: ops.zeros(0), ragged: true}
    - {sig: "data, /", when: {data: ["[]", "0"]}, template: ops.zeros(0), ragged: true}
    - {sig: "size, /", when: {size: int|size}, template: ops.zeros($size)}
    - {sig: "rows, columns, /, *rest", template: "ops.zeros(($rows, $columns, *$rest))"}
    - {sig: "data, /", when: {data: numbers&list}, template: "ms.tensor($data, ms.float32)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.float32)"}
  support: DefaultTensor
  returns: float_tensor
  sized_by: [any]
  note:
    pytorch: PyTorch's `Tensor` takes sizes, or data that it casts to float
    mindspore: ms.Tensor(3) is a scalar and ms.Tensor([1, 2]) holds integers
  samples:
    - "[[1, 2], [3, -4]]"
    - "(1, -2)"
    - "np.arange(3)"
    - ""
    - "[]"
    - code: |
        x = torch.Tensor(2, 3, 4).fill_(1)
        result = x, torch.Tensor(x.shape).fill_(2), torch.Tensor(3).fill_(3), isinstance(x, torch.Tensor)

torch.Tensor.as_subclass:
  sig: input, cls
  support: as_subclass
  returns: view
  note: {mindspore: MindSpore has no such method, routine: true}
  samples:
    - code: |
        x, kernels = f32(2,3), dict([(torch.Tensor, 1)])
        result = [x.T.as_subclass(torch.Tensor), x.sum().as_subclass(torch.Tensor), kernels[type(x)]]
    - expect: TM201
      code: |
        class Boxes(torch.Tensor):
            def __new__(cls, data, size):
                return torch.as_tensor(data).as_subclass(cls)
            def __init__(self, data, size):
                self.canvas = size
            def spread(self):
                return self.std(self.dim() - 1).as_subclass(torch.Tensor) / self.canvas
        x = f32(2,4)
        boxes = Boxes(x, 3)
        result = [boxes.spread(), boxes.size(1), isinstance(x, Boxes), issubclass(Boxes, torch.Tensor), type(x) is torch.Tensor]
        result += [type(each).__name__ for each in (boxes, boxes.clone(), boxes.detach(), boxes.to(torch.float64))]

torch.FloatTensor: &tensor_type
  kind: class
  aliases: [torch.cuda.FloatTensor]
  sig: "*args, **kwargs"
  isinstance: ms_support.FloatTensor
  cases: *float_cases
  support: FloatTensor
  returns: single_tensor
  sized_by: [any]
  note: MindSpore has one Tensor class for all dtypes; a tensor made from sizes is filled with zeros
  samples:
    - "[[1, 2], [0, 4]]"
    - "(1, -2)"
    - "np.arange(3)"
    - ""
    - "[]"
    - code: |
        x = torch.FloatTensor(2, 3, 4).fill_(1)
        result = x, torch.FloatTensor(x.shape).fill_(2), isinstance(x, torch.FloatTensor)

torch.LongTensor:
  <<: *tensor_type
  aliases: [torch.cuda.LongTensor]
  isinstance: ms_support.LongTensor
  cases:
    - {sig: "", template: "ops.zeros(0, ms.int64)", ragged: true}
    - {sig: "size, /", when: {size: int|size}, template: "ops.zeros($size, ms.int64)"}
    - {sig: "data, /", when: {data: numbers&list}, template: "ms.tensor($data, ms.int64)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.int64)"}
  support: LongTensor
  returns: int_tensor
  samples:
    - "[[1, 2], [0, -4]]"
    - "(1, -2)"
    - ""
    - code: result = torch.LongTensor(3).fill_(1), torch.LongTensor(2, 3).fill_(2)

torch.DoubleTensor:
  <<: *tensor_type
  aliases: [torch.cuda.DoubleTensor]
  isinstance: ms_support.DoubleTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.float64)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.float64)"}
  support: DoubleTensor
  returns: double_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.DoubleTensor(torch.ones(2, 3).shape).zero_()"]

torch.HalfTensor:
  <<: *tensor_type
  aliases: [torch.cuda.HalfTensor]
  isinstance: ms_support.HalfTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.float16)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.float16)"}
  support: HalfTensor
  returns: half_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.HalfTensor(torch.ones(2, 3).shape).zero_()"]

torch.BFloat16Tensor:
  <<: *tensor_type
  aliases: [torch.cuda.BFloat16Tensor]
  isinstance: ms_support.BFloat16Tensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.bfloat16)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.bfloat16)"}
  support: BFloat16Tensor
  returns: any_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.BFloat16Tensor(torch.ones(2, 3).shape).zero_()"]

torch.IntTensor:
  <<: *tensor_type
  aliases: [torch.cuda.IntTensor]
  isinstance: ms_support.IntTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.int32)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.int32)"}
  support: IntTensor
  returns: narrow_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.IntTensor(torch.ones(2, 3).shape).zero_()"]

torch.ShortTensor:
  <<: *tensor_type
  aliases: [torch.cuda.ShortTensor]
  isinstance: ms_support.ShortTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.int16)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.int16)"}
  support: ShortTensor
  returns: narrow_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.ShortTensor(torch.ones(2, 3).shape).zero_()"]

torch.CharTensor:
  <<: *tensor_type
  aliases: [torch.cuda.CharTensor]
  isinstance: ms_support.CharTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.int8)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.int8)"}
  support: CharTensor
  returns: narrow_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.CharTensor(torch.ones(2, 3).shape).zero_()"]

torch.ByteTensor:
  <<: *tensor_type
  aliases: [torch.cuda.ByteTensor]
  isinstance: ms_support.ByteTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.uint8)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.uint8)"}
  support: ByteTensor
  returns: byte_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.ByteTensor(torch.ones(2, 3).shape).zero_()"]

torch.BoolTensor:
  <<: *tensor_type
  aliases: [torch.cuda.BoolTensor]
  isinstance: ms_support.BoolTensor
  cases:
    - {sig: "size, /", when: {size: size}, template: "ms_support.zeros($size, dtype=ms.bool_)"}
    - {sig: "data, /", when: {data: record}, template: "ms_support.tensor($data, dtype=ms.bool_)"}
  support: BoolTensor
  returns: bool_tensor
  samples: ["[1, 0]", "(True, 0)", code: "result = torch.BoolTensor(torch.ones(2, 3).shape).zero_()"]
