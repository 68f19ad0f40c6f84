version: 2

_reads: &reads
  forms: [function, method, out]
_writes: &writes
  forms: [function, method, inplace]
_writes_or_out: &writes_or_out
  forms: [function, method, inplace, out]

torch.gather:
  unless: [second_order]
  <<: *reads
  sig: input, dim, index, *, sparse_grad=False
  cases:
    - {sig: "input, dim, index", when: {input: nonempty&real, index: nonempty}, to: ops.gather_elements, method: same}
  support: gather
  look_alikes: {ops.gather: "it takes whole slices, as index_select does"}
  note: MindSpore's gather_elements takes no empty input, and no `sparse_grad`
  samples: ["f32(3,4), 1, i64(2,5,high=4)", "f32(2,3,4), dim=-2, index=i64(2,1,4,high=3), sparse_grad=False"]
  ascend: {sig: "input, dim, index", to: mint.gather}

torch.index_select:
  <<: *reads
  sig: input, dim, index
  support: index_select
  counterpart: ops.index_select
  note: MindSpore's function takes no 0-d index, and has no gradient for an empty one
  samples: ["f32(3,4), -1, i64(5,high=4)", "f32(3,4), 0, torch.tensor(1)", "f32(3,4), 1, i64(0)"]
  native:
    when: {input: float32&nonempty, dim: "int?", index: nonempty&vector}
    to: ops.index_select(input, axis, index)
    args: {dim: {name: axis}}
  ascend: {to: mint.index_select}

torch.take:
  <<: *reads
  sig: input, index
  support: take
  note: MindSpore's method clips an index that is out of range
  samples: ["f32(3,4), i64(2,3)"]
  ascend: {to: mint.take}

torch.take_along_dim:
  <<: *reads
  sig: input, indices, dim=None
  support: take_along_dim
  counterpart: ops.gather_elements
  note: gather_elements does not broadcast
  samples: ["f32(3,4), i64(1,2,high=4), 1", "f32(3,4), i64(2,2,high=12)"]

torch.masked_select:
  <<: *reads
  sig: input, mask
  when: {input: real}
  to: ops.masked_select
  method: same
  support: masked_select
  ragged: true
  note: MindSpore's function takes no bfloat16 on CPU
  samples: ["f32(3,4), mask(3,4)", "f32(4), mask=mask(3,1)"]
  ascend: {to: mint.masked_select}

torch.nonzero:
  <<: *reads
  sig: input, *, as_tuple=False
  cases:
    - {sig: input, to: ms_support.nonzero}
    - {sig: "input, *, as_tuple", when: {as_tuple: ["True"]}, to: ms_support.nonzero, returns: index_tensors}
  support: nonzero
  counterpart: ops.nonzero
  returns: index_tensor
  ragged: true
  note:
    - On CPU, MindSpore's `{api}` takes no 0-d tensor
    - {given: [as_tuple], mindspore: "MindSpore's `{api}` has no `as_tuple` on CPU"}
  samples:
    - "i64(3,4,high=2)"
    - code: result = torch.eye(2, 3).nonzero(as_tuple=True), torch.nonzero(torch.tensor(0), as_tuple=True)

torch.argwhere:
  forms: [function, method]
  sig: input
  support: argwhere
  counterpart: ops.argwhere
  returns: index_tensor
  ragged: true
  note: On CPU, MindSpore's function takes no 0-d tensor
  samples: ["i64(3,4,high=2)"]

torch.nonzero_static:
  forms: [function, method]
  sig: input, *, size, fill_value=-1
  support: nonzero_static
  returns: int_tensor
  sized_by: [any]
  note: MindSpore has no nonzero_static
  samples: ["mask(2,3), size=7", "mask(3,4), size=1, fill_value=0"]

torch.unravel_index:
  sig: indices, shape
  support: unravel_index
  returns: index_tensors
  note: MindSpore has no such function in ops or mint
  samples: ["i64(2,2,high=12), (3, 4)"]

torch.masked_fill:
  <<: *writes
  sig: input, mask, value
  when: {input: float32, value: number}
  to: .masked_fill(input, mask, value)
  support: masked_fill
  bounded: true
  note: MindSpore's method rounds the value to float32, and needs a tensor value to have the input's dtype
  dtype_from: [input]
  samples: ["f32(3,4), mask(4), -1e9", "f64(3,4), mask(3,4), 0.1", "f32(3,4), mask(3,1), f32()"]
  native:
    when: {input: float32, value: "number?"}
    to: .masked_fill(input, mask, value)

torch.masked_scatter:
  <<: *writes
  sig: input, mask, source
  support: masked_scatter
  note: MindSpore has masked_scatter only as a method
  samples: ["f32(3,4), mask(4), f32(2,6)"]

torch.scatter:
  <<: *writes_or_out
  sig: input, dim, index, src=None, *, value=None, reduce=None
  support: scatter
  counterpart: ops.scatter
  note: MindSpore's scatter needs `src` to have the shape of `index`
  samples:
    - "f32(3,4), 1, torch.tensor([[3, 0], [1, 2]]), f32(2,2)"
    - "i64(3,4), 0, torch.tensor([[2, 0]]), i64(3,4)"
    - "f32(3,4), -1, i64(3,1,high=4), value=1"
    - "i64(3,4), 1, i64(3,5,high=4), 2, reduce='multiply'"

torch.scatter_add:
  <<: *writes_or_out
  sig: input, dim, index, src
  support: scatter_add
  look_alikes: {ops.scatter_add: it adds whole rows to a Parameter}
  note: MindSpore's method has no CPU kernel
  samples: ["f32(3,4), 1, i64(2,5,high=4), f32(2,5)"]
  ascend: {to: mint.scatter_add}

torch.scatter_reduce:
  <<: *writes_or_out
  sig: input, dim, index, src, reduce, *, include_self=True
  support: scatter_reduce
  note: MindSpore has no scatter_reduce
  samples:
    - "f32(3,4), 1, i64(2,5,high=4), f32(2,5), 'amax'"
    - "f32(4), 0, i64(6,high=3), f32(6), 'prod'"
    - "f32(4), 0, i64(6,high=3), f32(6), 'mean', include_self=False"
    - "i64(4), 0, i64(6,high=3), i64(6), 'amin', include_self=False"

torch.index_add:
  <<: *writes_or_out
  sig: input, dim, index, source, *, alpha=1
  support: index_add
  look_alikes: {ops.index_add: "it writes into a Parameter, and takes the axis last"}
  note: MindSpore's index_add needs an int32 index
  differs:
    empty: {why: "an index into an empty axis raises an error, where PyTorch does not check it", shows: [raises], routes: [support]}
  samples: ["f32(3,4), 1, i64(5,high=4), f32(3,5)", "f32(3,2), 0, i32(2,high=3), f32(2,2), alpha=-0.5"]

torch.index_reduce:
  <<: *writes_or_out
  sig: input, dim, index, source, reduce, *, include_self=True
  support: index_reduce
  note: MindSpore has no index_reduce
  samples: ["f32(3,4), 1, i64(5,high=4), f32(3,5), 'mean'", "f32(3), 0, i64(4,high=2), f32(4), 'amin', include_self=False"]

torch.index_copy:
  <<: *writes_or_out
  sig: input, dim, index, source
  support: index_copy
  note: MindSpore has no index_copy
  samples: ["f32(3,4), 1, torch.tensor([3, 0]), f32(3,2)"]

torch.index_fill:
  <<: *writes
  sig: input, dim, index, value
  support: index_fill
  counterpart: ops.index_fill
  note: MindSpore's function needs an int32 index
  dtype_from: [input]
  samples: ["f32(3,4), 1, i64(3,high=4), -1", "f32(3,4), 0, torch.tensor([-1, 0, 0]), f32()"]

torch.index_put:
  forms: [function, method, inplace, inplace_function]
  sig: input, indices, values, accumulate=False
  support: index_put
  note: MindSpore has index_put only as a method
  samples: ["f32(3,4), (i64(5,high=3), i64(5,high=4)), f32(5), True", "f32(3,4), [mask(3)], f32(4)"]

torch.put:
  <<: *writes
  sig: input, index, source, accumulate=False
  support: put
  note: MindSpore has no put
  samples: ["f32(3,4), torch.tensor([[7], [-1]]), f32(2,1)", "f32(3), i64(5,high=3), f32(5), accumulate=True"]

torch.select_scatter:
  forms: [function, method]
  sig: input, src, dim, index
  support: select_scatter
  counterpart: ops.select_scatter
  note: MindSpore's function calls `dim` `axis`
  dtype_from: [input]
  samples: ["f32(3,4), f32(3), 1, -2"]

torch.slice_scatter:
  <<: *reads
  sig: input, src, dim=0, start=None, end=None, step=1
  support: slice_scatter
  counterpart: ops.slice_scatter
  note: MindSpore's function calls `dim` `axis`
  dtype_from: [input]
  samples: ["f32(3,6), f32(3,2), 1, 1, 5, 2", "f32(3,2), f32(1,2), start=-1"]

torch.diagonal_scatter:
  forms: [function, method]
  sig: input, src, offset=0, dim1=0, dim2=1
  support: diagonal_scatter
  counterpart: ops.diagonal_scatter
  note: MindSpore's function computes with a mask, so that an infinity gives NaN
  dtype_from: [input]
  samples: ["f32(3,4), f32(3)", "f32(2,3,4), f32(2,2), 1, 2, 1"]

torch.as_strided_scatter:
  forms: [function, method]
  sig: input, src, size, stride, storage_offset=None
  support: as_strided_scatter
  note: The gradient of `input` comes from the elements that are kept; PyTorch's comes from those that are replaced
  dtype_from: [input]
  samples:
    - args: f32(3,4), f32(2,2), (2, 2), (1, 4), 1
      grad: false
      why: PyTorch's gradient of `input` is that of the replaced elements, which is wrong
