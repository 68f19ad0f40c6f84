version: 2

# No converted tensor is sparse: a constructor gives the dense tensor of the same values, and is flagged.
_dense: &dense
  why: >-
    The tensor is held dense, so products and sums give the same values, but every zero takes memory, none counts as
    stored, and `is_sparse` is False
  advice: check that it fits, or else hold it in an ms.CSRTensor

torch.sparse_coo_tensor:
  sig: indices=None, values=None, size=None, *, dtype=None, check_invariants=None, is_coalesced=None
  review: *dense
  counterpart: ms.COOTensor
  support: sparse_coo_tensor
  returns: any_tensor
  samples:
    - {code: "result = torch.sparse_coo_tensor(torch.tensor([[0, 1, 1, 1], [2, 0, 2, 2]]), f32(4), (2, 4)).to_dense()"}
    - code: "result = torch.sparse_coo_tensor([[0, 2]], [[1, 2], [3, 4]]).to_dense()"

torch.sparse.FloatTensor:
  aliases: [torch.sparse.DoubleTensor, torch.sparse.LongTensor, torch.cuda.sparse.FloatTensor]
  sig: "*args"
  review: *dense
  counterpart: ms.COOTensor
  support: sparse_tensor
  samples:
    - code: "result = torch.sparse.FloatTensor(torch.tensor([[0, 1, 1, 1], [2, 0, 2, 2]]), f32(4), torch.Size([2, 4])).to_dense()"

torch.sparse_csr_tensor:
  sig: crow_indices, col_indices, values, size=None, *, dtype=None, check_invariants=None
  review: *dense
  counterpart: ms.CSRTensor
  support: sparse_csr_tensor
  samples:
    - code: "result = torch.sparse_csr_tensor([0, 1, 3], [2, 0, 1], f32(3).detach()).to_dense()"

torch.Tensor.to_sparse:
  aliases: [torch.Tensor.to_sparse_coo, torch.Tensor.to_sparse_csr, torch.Tensor.to_sparse_csc]
  sig: input
  template: ms_support.clone($input)
  review: *dense
  samples:
    - code: "result = f32(2,3).to_sparse().to_dense()"

torch.Tensor.to_dense:
  sig: input
  template: $input
  returns: same
  samples: ["f32(2,3)"]

torch.Tensor.coalesce:
  sig: input
  template: $input
  returns: same
  samples:
    - code: "result = f32(2,3).to_sparse().coalesce().to_dense()"

torch.Tensor.dense_dim:
  sig: input
  template: $input.ndim
  returns: int
  samples: ["f32(2,3)"]

torch.sparse.mm:
  aliases: [torch.spmm, torch.dsmm]
  sig: mat1, mat2, /
  to: ops.matmul(input, other)
  args: {mat1: {name: input}, mat2: {name: other}}
  samples:
    - code: "result = torch.sparse.mm(f32(3,4).to_sparse(), f32(4,2))"

torch.sparse.addmm:
  sig: input, mat1, mat2, *, beta=1, alpha=1
  support: addmm
  note: Sparse tensors are held dense, so the dense addmm is used
  samples:
    - code: "result = torch.sparse.addmm(f32(3,2), f32(3,4).to_sparse(), f32(4,2), alpha=2)"

torch.dequantize:
  forms: [function, method]
  sig: input
  template: $input.float()
  returns: float_tensor
  samples: ["i64(2,3)"]

torch.sparse:
  kind: namespace
  unsupported:
    why: Sparse tensors are held dense
    advice: use the dense function with a mask, or MindSpore's COOTensor and CSRTensor

torch.Tensor.indices:
  aliases: [torch.Tensor._indices]
  sig: input
  support: sparse_indices
  review: &stored
    why: The tensor is held dense, so its entries are the elements that are not zero, in order and once each
    advice: check that it stores no zero, and has no dense dimension
  returns: index_tensor
  ragged: true
  samples:
    - code: |
        def rows(holder):
            return holder.heads.indices()[0], holder.edges.indices()
        import types
        heads = torch.tensor([[False, True], [True, True]]).to_sparse()
        result = rows(types.SimpleNamespace(heads=heads, edges=types.SimpleNamespace(indices=list)))
        result += heads._indices(), torch.zeros(2, 3).to_sparse().indices(), torch.arange(3).topk(1).indices

torch.Tensor._values:
  sig: input
  support: sparse_values
  review: *stored
  ragged: true
  samples:
    - code: "result = torch.tensor([[0, 1.5], [-2, 0]]).to_sparse()._values()"

torch.Tensor._nnz:
  sig: input
  support: sparse_count
  review: *stored
  returns: int
  samples:
    - code: "result = torch.tensor([[0, 1.5], [-2, 0]]).to_sparse()._nnz()"

torch.Tensor.values:
  sig: input
  support: tracked_sparse_values
  review: *stored
  ragged: true
  samples:
    - code: "result = torch.sparse_coo_tensor(torch.tensor([[1, 0, 1], [2, 1, 2]]), f32(3), (2, 4)).coalesce().values()"
    - code: "result = [i64(3,4).to_sparse().values(), torch.zeros(2, 3).to_sparse().values()]"

torch.Tensor.crow_indices:
  aliases: [torch.Tensor.col_indices, torch.Tensor.ccol_indices, torch.Tensor.row_indices,
    torch.Tensor.is_coalesced, torch.Tensor.sparse_dim, torch.Tensor.sparse_mask]
  unsupported: {why: Sparse tensors are held dense, advice: find the stored entries with nonzero()}

torch.sparse_csc_tensor:
  aliases: [torch.sparse_bsr_tensor, torch.sparse_bsc_tensor, torch.sparse_compressed_tensor,
    torch.Tensor.to_sparse_bsr, torch.Tensor.to_sparse_bsc]
  unsupported: {why: This sparse layout has no conversion, advice: build the tensor with torch.sparse_coo_tensor}

torch.smm:
  aliases: [torch.hspmm, torch.sspaddmm, torch.Tensor.smm, torch.Tensor.sspaddmm]
  unsupported: {why: Sparse results have no conversion, advice: use torch.mm or torch.addmm}

torch.nested:
  kind: namespace
  unsupported: {why: MindSpore has no nested tensors, advice: "pad to one length and keep a mask, or keep a list"}

torch.masked:
  kind: namespace
  unsupported: {why: MindSpore has no masked tensors, advice: fill the masked elements with masked_fill before reducing}

torch.quantize_per_tensor:
  aliases: [torch.quantize_per_channel, torch.quantize_per_tensor_dynamic, torch.quantized_batch_norm,
    torch.quantized_max_pool1d, torch.quantized_max_pool2d, torch.Tensor.int_repr, torch.Tensor.q_scale,
    torch.Tensor.q_zero_point, torch.Tensor.qscheme, torch.Tensor.q_per_channel_scales,
    torch.Tensor.q_per_channel_zero_points, torch.Tensor.q_per_channel_axis]
  unsupported:
    why: Quantized tensors have no conversion
    advice: convert the float model, and quantize it with MindSpore Golden Stick

torch.fake_quantize_per_tensor_affine:
  aliases: [torch.fake_quantize_per_channel_affine]
  unsupported:
    why: MindSpore has no such function
    advice: round x / scale + zero_point, clamp, scale back, and pass the gradient with x + (y - x).detach()
