# What `convert --jit` needs to know beyond compiled.yaml.
version: 1

# What rules write, and so no sample of an entry tries.
compiles: [
  absolute, bit_and, bit_or, bit_xor, detach_if_discrete, divided, floor_divided, for_any_input, get_item, has_accelerator,
  index, invert, is_above, is_at_least, is_at_most, is_below, is_cpu, is_cuda, is_equal, is_unequal, matrix_product, minus,
  modulo, operand, plus, reduction_enum, result_of, tensor_device, times, to_power,
  eager_no_grad, graph_no_grad, copy_, fill_, zero_,
]
assigned_back: [iadd, iand, ifloordiv, imod, imul, ior, ipow, isub, itruediv, ixor, set_item]

support:
  at: write the new tensor with ops.where or ops.cat
  backward: take gradients outside of construct, with ms.value_and_grad
  full_layer: read the layer's setting in __init__, and keep it in an attribute
  masked_select: keep the shape, and blank the other elements with ops.where
  no_grad: keep only assignments to names in the block, or put ops.stop_gradient around what it computes
  nonzero: keep the shape, and blank the other elements with ops.where
  update: compute a new tensor
  updating: write `x[i] = x[i] + y`
  view_of: a write through a view does not reach its base in a graph, so compute a new tensor

methods:
  item: keep the value in a tensor
  numpy: compute it with mindspore.ops, or outside of construct
  tolist: keep the values in a tensor
