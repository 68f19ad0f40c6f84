version: 2

_view: &view
  forms: [function, method]
  returns: view
_copy: &copy
  forms: [function, method]
_pieces: &pieces
  forms: [function, method]
  returns: views
_dim_is_axis: &dim_is_axis {dim: {name: axis}}

torch.Tensor.view:
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, dtype, /", when: {dtype: dtype}, template: "ms_support.view($input, $dtype)"}
    - {sig: "input, /, *sizes", to: same}
  support: view
  returns: view
  note: MindSpore's `view` takes other keywords, and copies where PyTorch's raises an error about strides
  samples: ["f32(2,3,4), -1, 6", "f32(2,3), size=[6]", "i32(2,4), dtype=torch.int16", "i64(2), torch.int32"]

torch.reshape:
  <<: *view
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, shape", to: ops.reshape, method: same}
    - {sig: "input, /, *sizes", to: same}
  support: reshape
  note: MindSpore's reshape takes no array as the shape
  samples: ["f32(2,3,4), (-1, 6)", "f32(1), shape=[]", {code: "result = torch.arange(6).reshape(3, -1)"}]

torch.Tensor.view_as: &like_other
  sig: input, other
  to: same
  returns: view
  samples: ["f32(2,3), i64(3,2)", "f32(2,3), other=f32(6)"]

torch.Tensor.reshape_as: *like_other

torch.Tensor.expand_as:
  <<: *like_other
  support: expand_as
  note: On CPU, the gradient of MindSpore's `{api}` has no kernel for bfloat16
  differs:
    bfloat16: &expand_as_bfloat16 {why: "On CPU, MindSpore lacks a kernel for bfloat16, or for its gradient", shows: [raises], routes: [native]}
  samples: ["f32(2,1), i64(4,2,3)", "f32(), other=f32(3)"]

torch.Tensor.resize:
  sig: input, *sizes
  template: $input.reshape($sizes)
  returns: view
  look_alikes: {Tensor.resize: it pads or cuts to any size}
  samples: ["f32(2,3), 3, 2"]

torch.Tensor.resize_as:
  sig: input, tensor
  template: $input.reshape_as($tensor)
  returns: view
  samples: ["f32(2,3), f32(3,2)"]

torch.flatten:
  <<: *view
  sig: input, start_dim=0, end_dim=-1
  when: {input: unaliased}
  to: mint.flatten
  method: same
  support: flatten
  note: MindSpore's method may copy where PyTorch's gives a view
  look_alikes: {ops.flatten: it keeps the first axis by default}
  differs: {bfloat16: *expand_as_bfloat16}
  samples:
    - "f32(2,3,4)"
    - "f32(2,3,4), 1"
    - "f32(2,3,4), start_dim=0, end_dim=-2"
    - code: |
        result = torch.zeros(2, 3, 4)
        result.flatten(1)[:, 5] = 1

torch.ravel:
  <<: *view
  sig: input
  to: ops.ravel
  method: same
  samples: ["f32(2,3)"]
  ascend: {to: mint.ravel}

torch.unflatten:
  <<: *view
  sig: input, dim, sizes
  support: unflatten
  note: MindSpore has unflatten only as a layer
  samples: ["f32(2,6,3), -2, (-1, 2)"]

torch.squeeze:
  <<: *view
  forms: [function, method, inplace]
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, dim=None, /", when: {dim: absent}, to: "ops.squeeze(input, dim=None, /)", method: same}
    - sig: input, dim
      when: {dim: int}
      to: ops.squeeze(input, axis)
      method: .squeeze(input, axis, /)
      args: *dim_is_axis
  support: squeeze
  note: MindSpore's squeeze calls `dim` `axis`, and takes an empty tuple for all axes
  samples: ["f32(2,1,3,1)", "f32(2,1,3), dim=-2", "f32(2,3), 1", "f32(1,2,1), (0, 1)"]

torch.unsqueeze:
  <<: *view
  forms: [function, method, inplace]
  sig: input, dim
  to: ops.unsqueeze
  method: same
  support: unsqueeze
  note: MindSpore has no unsqueeze_
  samples: ["f32(2,3), 1", "f32(2,3), dim=-1"]
  ascend: {to: mint.unsqueeze}

torch.transpose: &transpose
  <<: *view
  forms: [function, method, inplace]
  sig: input, dim0, dim1
  to: mint.transpose
  method: same
  support: transpose
  note: MindSpore has no transpose_
  look_alikes: {ops.transpose: it takes a whole permutation}
  samples: ["f32(2,3,4), 0, -1", "f32(2,3,4), dim0=2, dim1=1"]

torch.swapdims:
  <<: *view
  sig: input, dim0, dim1
  to: ops.swapdims
  method: same
  differs:
    scalar: &swapdims_scalar {why: MindSpore raises an error for a 0-d tensor, shows: [raises], routes: [native]}
  samples: ["f32(2,3,4), 0, -1"]

torch.swapaxes:
  <<: *view
  sig: input, axis0, axis1
  to: ops.swapaxes
  method: same
  differs: {scalar: *swapdims_scalar}
  samples: ["f32(2,3,4), 0, axis1=-1"]
  ascend: {to: mint.swapaxes}

torch.Tensor.swapdims_:
  sig: input, dim0, dim1
  support: transpose_
  returns: same
  note: MindSpore changes no tensor's shape in place
  samples: ["f32(2,3,4), 0, -1"]

torch.Tensor.swapaxes_:
  sig: input, axis0, axis1
  template: ms_support.transpose_($input, $axis0, $axis1)
  returns: same
  samples: ["f32(2,3,4), 0, -1"]

torch.t:
  <<: *view
  sig: input
  to: .t(input)
  samples: ["f32(2,3)", "f32(3)"]

torch.adjoint:
  <<: *view
  sig: input
  support: adjoint
  note: MindSpore's adjoint takes no 0-d tensor
  samples: ["c64(2,3,4)", "f32(2,3)"]

torch.Tensor.t_:
  sig: input
  support: t_
  returns: same
  note: MindSpore changes no tensor's shape in place
  samples: ["f32(2,3)"]

torch.permute:
  <<: *view
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, dims", to: "ops.permute(input, axis)", method: same, args: {dims: {name: axis}}}
    - {sig: "input, /, *dims", to: same}
  support: permute
  note: MindSpore's permute takes the order only as integers, a tuple or a list
  samples: ["f32(2,3,4), (2, 0, -2)", "f32(2,3), dims=[1, 0]", {code: "result = torch.ones(2, 3).permute(1, 0)"}]

torch.movedim:
  <<: *view
  aliases: [torch.moveaxis]
  sig: input, source, destination
  to: ops.movedim(x, source, destination)
  method: same
  args: {input: {name: x}}
  differs: {scalar: *swapdims_scalar}
  samples: ["f32(2,3,4), 0, -1", "f32(2,3,4), (0, 1), destination=(2, 0)"]

torch.Tensor.expand:
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, /, *sizes", to: same}
  support: expand
  returns: view
  sized_by: [args]
  note: MindSpore's expand takes no keywords
  differs: {bfloat16: *expand_as_bfloat16}
  samples: ["f32(2,1), 4, -1, 3", "f32(1,3), size=[2, 3]"]

torch.broadcast_to:
  <<: *view
  sig: input, size
  when: {input: real}
  to: ops.broadcast_to(input, shape)
  method: .broadcast_to(input, shape)
  args: {size: {name: shape}}
  support: broadcast_to
  sized_by: [size]
  note: MindSpore calls `size` `shape`
  samples: ["f32(2,1), (4, 2, 3)", "f32(1,3), size=[2, -1]"]

torch.broadcast_tensors:
  aliases: [torch.functional.broadcast_tensors]
  sig: "*tensors"
  support: broadcast_tensors
  returns: any_tensors
  note: MindSpore has no broadcast_tensors
  shares: true
  samples: ["f32(2,1), i64(3), f32()"]

torch.broadcast_shapes:
  aliases: [torch.functional.broadcast_shapes]
  sig: "*shapes"
  support: broadcast_shapes
  returns: shape
  note: MindSpore has no broadcast_shapes
  samples: ["(2, 1), [4, 1, 3], 3"]

torch.Tensor.sum_to_size:
  sig: input, *shape, size=None
  support: sum_to_size
  note: MindSpore's method takes no keyword
  returns: any_tensor
  samples: ["f32(2,3,4), 3, 1", "f32(2,3), (2, 3)"]

torch.meshgrid:
  aliases: [torch.functional.meshgrid]
  sig: "*tensors, indexing=None"
  when: {tensors: real}
  to: mint.meshgrid
  support: meshgrid
  returns: views
  note: The default indexing is 'ij', as in mint.meshgrid
  look_alikes: {ops.meshgrid: "its default indexing is 'xy', where PyTorch's is 'ij'"}
  samples: ["f32(2), f32(3)", "[i64(2), i64(3), i64(4)], indexing='xy'"]

torch.atleast_1d: &atleast
  aliases: [torch.functional.atleast_1d]
  sig: "*tensors"
  cases:
    - {sig: "input, /", when: {input: tensor}, template: ms_support.atleast_1d($input), returns: view}
  support: atleast_1d
  returns: any
  note: MindSpore's function takes several tensors only as one sequence
  samples: ["f32()", "f32(), f32(3), f32(2,3)", "[f32(2)]"]

torch.atleast_2d:
  <<: *atleast
  aliases: [torch.functional.atleast_2d]
  cases:
    - {sig: "input, /", when: {input: tensor}, template: ms_support.atleast_2d($input), returns: view}
  support: atleast_2d

torch.atleast_3d:
  <<: *atleast
  aliases: [torch.functional.atleast_3d]
  cases:
    - {sig: "input, /", when: {input: tensor}, template: ms_support.atleast_3d($input), returns: view}
  support: atleast_3d

torch.narrow:
  <<: *view
  sig: input, dim, start, length
  when: {input: nonempty&real, start: int, length: int}
  to: mint.narrow
  support: narrow
  sized_by: [length]
  note: MindSpore's method takes no negative start, no tensor as the start, and no length of 0
  samples: ["f32(3,4), -1, -3, 2", "f32(3,4), 0, torch.tensor(1), 2", "f32(3,4), 1, 4, 0"]
  ascend: {to: mint.narrow}

torch.narrow_copy:
  <<: *copy
  forms: [function, method, out]
  sig: input, dim, start, length
  template: ms_support.clone(ms_support.narrow($input, $dim, $start, $length))
  sized_by: [length]
  samples: ["f32(3,4), 1, 1, 2"]

torch.select:
  <<: *view
  sig: input, dim, index
  support: select
  look_alikes: {ops.select: it chooses between two tensors by a condition}
  note: The gradient of MindSpore's method has no CPU kernel
  samples: ["f32(2,3,4), 1, -1", "f32(3), 0, 1"]

torch.diagonal:
  <<: *view
  sig: input, offset=0, dim1=0, dim2=1
  cases:
    - {sig: input, when: {input: nonempty&real}, to: .diagonal(input)}
  support: diagonal
  sized_by: [any]
  note: MindSpore's method calls the axes `axis1` and `axis2`, and has no gradient for an empty diagonal
  samples: ["f32(3,4)", "f32(2,3,4), -1, dim1=-1, dim2=1", "f32(2,3), 5"]

torch.Tensor.unfold:
  sig: input, dimension, size, step
  support: tensor_unfold
  returns: view
  look_alikes: {Tensor.unfold: "it is nn.functional.unfold, which takes patches of images"}
  note: The windows are a copy, to and from which converted writes are carried
  samples: ["f32(2,7,3), 1, 3, 2", "f32(5), -1, size=2, step=1"]

torch.as_strided:
  <<: *view
  forms: [function, method, inplace, inplace_function]
  sig: input, size, stride, storage_offset=None
  support: as_strided
  sized_by: [any]
  note: The result is a copy, to and from which converted writes are carried; strides that reach beyond the tensor's own elements raise an error
  samples: ["f32(3,4), (2, 3), (1, 2)", "f32(3,4), [2, 2], [4, 1], 5"]

torch.cat: &cat
  aliases: [torch.concat, torch.concatenate]
  forms: [function, out]
  sig: tensors, dim=0
  when: {tensors: uniform&not_seen_empty_or_sliced}
  to: ops.cat(tensors, axis=0)
  args: *dim_is_axis
  support: cat
  bounded: true
  note: ops.cat needs one dtype, and no tensor of shape (0,); an empty slice has no gradient
  samples:
    - "[f32(2,3), f32(1,3)]"
    - "(f32(2,3), f32(2,1)), dim=-1"
    - "[i64(2), f32(3)]"
    - code: |
        result = torch.Tensor()
        for _ in range(2):
            result = torch.cat([result, torch.ones(2, 3)], 1)
  ascend: {to: mint.cat, when: {tensors: uniform&not_seen_empty}}

torch.stack:
  <<: *cat
  aliases: []
  when: {tensors: uniform&nonempty}
  to: ops.stack(tensors, axis=0)
  support: stack
  bounded: true
  note: ops.stack needs one dtype
  samples: ["[f32(2,3), f32(2,3)]", "(f32(2,3), f32(2,3)), dim=-1", "[i64(2), f32(2)]"]
  ascend: {to: mint.stack, when: {tensors: uniform&not_seen_empty}}

torch.hstack: &hstack
  forms: [function, out]
  sig: tensors
  support: hstack
  note: MindSpore's function needs one dtype
  samples: ["[f32(2,3), f32(2,3)]", "(i64(1), f32())"]

torch.vstack: {<<: *hstack, aliases: [torch.row_stack], support: vstack}
torch.dstack: {<<: *hstack, support: dstack}
torch.column_stack: {<<: *hstack, support: column_stack}

torch.block_diag:
  aliases: [torch.functional.block_diag]
  sig: "*tensors"
  support: block_diag
  note: MindSpore's function needs one dtype
  differs:
    empty: {why: "After a block with no rows, PyTorch takes the gradient from the wrong column", shows: [gradient], routes: [support]}
  samples: ["f32(2,3), i64(2), f32()"]

torch.cartesian_prod:
  aliases: [torch.functional.cartesian_prod]
  sig: "*tensors"
  support: cartesian_prod
  note: MindSpore's function gives two dimensions for a single tensor
  samples: ["f32(2), f32(3)", "i64(3)"]

torch.vander:
  sig: x, N=None, increasing=False
  support: vander
  sized_by: [any]
  note: MindSpore's vander always gives increasing powers
  returns: number_tensor
  samples: ["i32(3)", "f32(3), 4, increasing=True"]

torch.combinations:
  sig: input, r=2, with_replacement=False
  support: combinations
  counterpart: ops.combinations
  sized_by: [any]
  note: Where there is no combination, MindSpore's function gives the shape (0,) in place of (0, r)
  samples: ["f32(4)", "i64(3), 3, True", "f32(2), r=3"]

torch.split:
  aliases: [torch.functional.split]
  sig: tensor, split_size_or_sections, dim=0
  when: {tensor: nonempty&real, split_size_or_sections: int|literal}
  to: ops.split(tensor, split_size_or_sections, axis=0)
  args: *dim_is_axis
  support: split
  returns: views
  sized_by: [split_size_or_sections]
  note:
    pytorch: The second argument of `split` is the size of each chunk, or a list of sizes
    mindspore: the `output_num` of ops.Split is the number of chunks
  look_alikes: &split_look_alikes
    ops.Split: its `output_num` is the number of chunks, not their size
  samples: &split_samples ["f32(5,2), 2", "f32(2,5), 2, dim=1", "f32(2,5), [1, 4], dim=-1", "f32(3,2), [np.int64(0), 3]"]
  ascend: {to: mint.split}

torch.Tensor.split:
  sig: input, split_size, dim=0
  cases:
    - {sig: "input, split_size, /, dim=0", when: {input: nonempty&real, split_size: int|literal}, to: same}
  support: split
  returns: views
  sized_by: [split_size]
  note:
    pytorch: "`split_size` is the size of each chunk, or a list of sizes"
    mindspore: the `output_num` of ops.Split is the number of chunks
  look_alikes: *split_look_alikes
  samples: *split_samples

torch.split_with_sizes:
  <<: *pieces
  sig: input, split_sizes, dim=0
  support: split_with_sizes
  counterpart: ops.split
  sized_by: [any]
  note: MindSpore has only split
  samples: ["f32(2,5), [1, 0, 4], -1"]

torch.chunk:
  <<: *pieces
  sig: input, chunks, dim=0
  when: {input: nonempty&real}
  to: ops.chunk(input, chunks, axis=0)
  method: same
  args: *dim_is_axis
  support: chunk
  note: MindSpore's chunk gives one piece for an axis of size 0
  samples: ["f32(5,2), 2", "f32(2,4), 3, dim=-1"]
  assumes: {nonempty: never}
  native:
    when: {input: nonempty&real&unpacked}
    to: ops.chunk(input, chunks, axis=0)
    method: same
    args: *dim_is_axis
    assumes: {nonempty: note}
    samples: [{code: "first, second = torch.chunk(f32(2,5), 2, dim=1); result = second, first"}]
  ascend: {to: mint.chunk}

torch.unbind:
  <<: *pieces
  sig: input, dim=0
  when: {input: real}
  to: ops.unbind
  method: same
  support: unbind
  note: MindSpore's unbind takes no NumPy integer
  samples: ["f32(2,3)", "f32(2,3), dim=-1"]

torch.tensor_split:
  <<: *pieces
  sig: input, tensor_indices_or_sections=None, dim=0, *, sections=None, indices=None
  support: tensor_split
  counterpart: ops.tensor_split
  sized_by: [any]
  note: MindSpore's function takes no tensor of indices
  samples: ["f32(7,2), 3", "f32(2,5), indices=(1, -2, 9), dim=1", "f32(5), torch.tensor([3, 1])"]

torch.hsplit: &hsplit
  <<: *pieces
  sig: input, sections=None, *, indices=None
  support: hsplit
  sized_by: [any]
  note: MindSpore's function takes other keywords
  samples: ["f32(2,4,6), 2", "f32(2,4,6), indices=[1, 3]"]

torch.vsplit: {<<: *hsplit, support: vsplit, sized_by: [any]}
torch.dsplit: {<<: *hsplit, support: dsplit, sized_by: [any]}

torch.Tensor.repeat:
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, first, second, /, *rest", when: {input: not_seen_empty&not_half}, template: "$input.tile(($first, $second, *$rest))"}
    - {sig: "input, count, /", when: {input: nonempty&not_half, count: int}, template: "$input.tile(($count,))"}
    - {sig: "input, repeats", when: {input: nonempty&not_half, repeats: tuple}, template: $input.tile($repeats)}
  support: repeat
  sized_by: [args]
  bounded: true
  differs: {bfloat16: {why: "MindSpore's `{api}` has no bfloat16 kernel on CPU", shows: [raises], routes: [native]}}
  note: MindSpore's repeat has no CPU kernel; tile computes the same
  samples: ["f32(2,3), 2, 1, 3", "f32(3), 2", "f32(2,3), (1, 2)", "f32(2,3), repeats=[2, 2]"]
  native:
    cases:
      - {sig: "input, repeats", when: {input: nonempty&not_half, repeats: list}, template: $input.tile(tuple($repeats))}
      - {sig: "input, repeats", when: {input: nonempty&not_half, repeats: "tuple?"}, template: $input.tile($repeats)}
    samples: ["f32(2,3), [2, 1, 2]", "f32(2,3), (2, 1)"]

torch.tile:
  <<: *copy
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, dims", when: {input: nonempty&real, dims: tuple}, to: ops.tile, method: same}
  support: tile
  sized_by: [args]
  note: MindSpore's tile takes the counts only as a tuple
  samples: ["f32(2,3), (2,)", "f32(2,3), dims=[2, 1, 2]"]

torch.repeat_interleave:
  <<: *copy
  sig: input=None, repeats=None, dim=None, *, output_size=None
  cases:
    - sig: input, repeats, dim=None
      when: {input: floating, repeats: int}
      to: ops.repeat_interleave(input, repeats, axis=None)
      method: same
      args: *dim_is_axis
  support: repeat_interleave
  sized_by: [repeats]
  note: MindSpore's function takes no bool tensor, and no counts alone
  samples:
    - "f32(2,3), 2, dim=-1"
    - "f32(2,3), 2"
    - "f32(3,2), torch.tensor([2, 0, 1]), 0, output_size=3"
    - code: result = torch.repeat_interleave(torch.tensor([2, 0, 1]))

torch.flip:
  <<: *copy
  sig: input, *args, **kwargs
  cases:
    - {sig: "input, dims", when: {input: nonempty&real, dims: sequence}, to: ops.flip, method: same}
    - {sig: "input, dim, /", when: {input: nonempty&real, dim: int}, template: "$input.flip([$dim])"}
  support: flip
  note: MindSpore's flip takes the axes only as a sequence
  differs: {scalar: *swapdims_scalar}
  samples: ["f32(3,4), [0]", "f32(2,3,4), dims=(0, -1)", {code: "result = torch.eye(2, 3).flip(1), torch.eye(2, 3).flip(0, 1)"}]

torch.fliplr:
  <<: *copy
  sig: input
  when: {input: nonempty&real}
  to: ops.fliplr
  method: same
  support: fliplr
  note: &empty_flip Flipping an empty tensor can crash MindSpore
  samples: ["f32(2,3,4)"]

torch.flipud:
  <<: *copy
  sig: input
  when: {input: nonempty&real}
  to: ops.flipud
  method: same
  support: flipud
  note: *empty_flip
  samples: ["f32(2,3,4)"]

torch.roll:
  <<: *copy
  sig: input, shifts, dims=None
  support: roll
  counterpart: ops.roll
  note: MindSpore's roll has no CPU kernel
  samples: ["f32(3,4), (1, -5), (0, 1)", "f32(3,4), 2", "f32(3,4), 3, dims=0"]
  ascend: {to: mint.roll}

torch.rot90:
  <<: *copy
  sig: input, k=1, dims=(0, 1)
  support: rot90
  counterpart: ops.rot90
  note: MindSpore's function has no defaults
  samples: ["f32(2,3)", "f32(2,3,4), -1, [2, 0]", "f32(2,3), 2", "f32(2,3), k=4"]

torch.tril: &tril
  forms: [function, method, inplace, out]
  sig: input, diagonal=0
  when: {input: nonempty&real}
  to: ops.tril
  method: same
  support: tril
  note: MindSpore's function takes no complex tensor
  samples: ["f32(3,4)", "f32(2,4,3), diagonal=-1"]
  ascend: {to: mint.tril}

torch.triu:
  <<: *tril
  to: ops.triu
  support: triu
  ascend: {to: mint.triu}

torch.diag:
  forms: [function, method, out]
  sig: input, diagonal=0
  support: diag
  look_alikes: {ops.diag: "it makes a 4-D tensor of a matrix, where PyTorch takes the diagonal"}
  sized_by: [any]
  note: ops.diag takes no offset, and does not read the diagonal of a matrix
  samples: ["f32(3)", "f32(3), -1", "f32(3,4), diagonal=1"]
  ascend: {to: mint.diag}

torch.diag_embed:
  <<: *copy
  sig: input, offset=0, dim1=-2, dim2=-1
  support: diag_embed
  counterpart: ops.diag_embed
  note: {mindspore: MindSpore has no such method, routine: true}
  samples: ["f32(2,3)", "f32(2,3), 1, 2, 0"]

torch.diagflat:
  <<: *copy
  sig: input, offset=0
  support: diagflat
  counterpart: ops.diagflat
  note: MindSpore's function takes no NumPy integer
  samples: ["f32(2,2)", "f32(3), offset=-1"]

torch.expand_copy:
  sig: input, size
  template: ms_support.clone(ms_support.expand($input, $size))
  sized_by: [any]
  samples: ["f32(2,1), (2, 3)"]

torch.view_copy:
  sig: input, size
  template: ms_support.clone(ms_support.view($input, $size))
  samples: ["f32(2,3), (3, 2)"]

torch.permute_copy:
  sig: input, dims
  template: ms_support.clone(ms_support.permute($input, $dims))
  samples: ["f32(2,3), (1, 0)"]

torch.transpose_copy:
  sig: input, dim0, dim1
  template: ms_support.clone(ms_support.transpose($input, $dim0, $dim1))
  samples: ["f32(2,3), 0, 1"]

torch.squeeze_copy:
  sig: input, dim=None
  template: ms_support.clone(ms_support.squeeze($input, $dim))
  samples: ["f32(2,1)"]

torch.unsqueeze_copy:
  sig: input, dim
  template: ms_support.clone(ms_support.unsqueeze($input, $dim))
  samples: ["f32(2), 0"]

torch.select_copy:
  sig: input, dim, index
  template: ms_support.clone(ms_support.select($input, $dim, $index))
  samples: ["f32(2,3), 1, -1"]

torch.diagonal_copy:
  sig: input, offset=0, dim1=0, dim2=1
  template: ms_support.clone(ms_support.diagonal($input, $offset, $dim1, $dim2))
  sized_by: [any]
  samples: ["f32(2,3), 1"]

torch.unfold_copy:
  sig: input, dimension, size, step
  template: ms_support.clone(ms_support.tensor_unfold($input, $dimension, $size, $step))
  samples: ["f32(5), 0, 2, 2"]

torch.as_strided_copy:
  sig: input, size, stride, storage_offset=None
  template: ms_support.clone(ms_support.as_strided($input, $size, $stride, $storage_offset))
  sized_by: [any]
  samples: ["f32(6), (2, 2), (1, 2)"]

torch.unsafe_chunk:
  <<: *pieces
  sig: input, chunks, dim=0
  template: ms_support.chunk($input, $chunks, $dim)
  samples: ["f32(5), 2"]

torch.unsafe_split:
  <<: *pieces
  sig: input, split_size, dim=0
  template: ms_support.split($input, $split_size, $dim)
  sized_by: [any]
  samples: ["f32(5), 2"]

torch.alias_copy:
  sig: input
  template: ms_support.clone($input)
  samples: ["f32(2,3)"]

torch.detach_copy:
  sig: input
  template: ms_support.clone(ops.stop_gradient($input))
  samples: [{args: "f32(2,3)", grad: false, why: PyTorch's has no derivative}]

torch.t_copy:
  sig: input
  template: ms_support.clone($input.t())
  samples: ["f32(2,3)"]

torch.unbind_copy:
  sig: input, dim=0
  template: tuple(map(ms_support.clone, ms_support.unbind($input, $dim)))
  returns: tensors
  samples: ["f32(2,3), -1"]

torch.split_copy:
  sig: input, split_size, dim=0
  template: tuple(map(ms_support.clone, ms_support.split($input, $split_size, $dim)))
  returns: tensors
  sized_by: [any]
  samples: ["f32(2,5), 2, 1"]

torch.split_with_sizes_copy:
  sig: input, split_sizes, dim=0
  template: tuple(map(ms_support.clone, ms_support.split($input, $split_sizes, $dim)))
  returns: tensors
  sized_by: [any]
  samples: ["f32(2,5), [1, 4], 1"]
