# Where runs on CPU disagree with MindSpore's docstrings. Each API has a call that shows it, in
# which `x` is a float32 tensor of shape (2, 4). The tests run every call.
version: 1

# Not documented for CPU. These are the ones that the tables and the support package use.
runs_on_cpu:
  mindspore.Tensor.copy_: ops.zeros((2, 4)).copy_(x)
  mindspore.Tensor.mm: x.mm(x.T)
  mindspore.Tensor.t: x.t()
  mindspore.from_dlpack: mindspore.from_dlpack(mindspore.to_dlpack(x))
  mindspore.mint.chunk: mint.chunk(x, 2, 1)
  mindspore.mint.distributed.get_world_size: mint.distributed.get_world_size()
  mindspore.mint.distributed.is_available: mint.distributed.is_available()
  mindspore.mint.distributed.is_initialized: mint.distributed.is_initialized()
  mindspore.mint.narrow: mint.narrow(x, 1, 1, 2)
  mindspore.mint.nn.Flatten: mint.nn.Flatten()(x)
  mindspore.mint.nn.GroupNorm: mint.nn.GroupNorm(1, x.shape[1])(x[..., None])
  mindspore.mint.nn.PReLU: mint.nn.PReLU()(x)
  mindspore.mint.nn.functional.nll_loss: mint.nn.functional.nll_loss(x, mindspore.tensor([0, 3]))
  mindspore.mint.transpose: mint.transpose(x, 0, 1)
  mindspore.nn.ReplicationPad2d: nn.ReplicationPad2d(1)(x[None, None])
  mindspore.ops.conv2d: ops.conv2d(x[None, None], x[None, None])
  mindspore.runtime.empty_cache: mindspore.runtime.empty_cache()
  mindspore.to_dlpack: mindspore.to_dlpack(x)

# Documented for CPU, where their kernel is missing.
fails_on_cpu:
  mindspore.mint.acos: mint.acos(x)
  mindspore.mint.acosh: mint.acosh(x)
  mindspore.mint.addcmul: mint.addcmul(x, x, x)
  mindspore.mint.arccos: mint.arccos(x)
  mindspore.mint.arccosh: mint.arccosh(x)
  mindspore.mint.arcsin: mint.arcsin(x)
  mindspore.mint.arcsinh: mint.arcsinh(x)
  mindspore.mint.arctan: mint.arctan(x)
  mindspore.mint.asin: mint.asin(x)
  mindspore.mint.asinh: mint.asinh(x)
  mindspore.mint.atan: mint.atan(x)
  mindspore.mint.exp2: mint.exp2(x)
  mindspore.mint.isneginf: mint.isneginf(x)
  mindspore.mint.nn.functional.one_hot: mint.nn.functional.one_hot(x.long(), 2)
  mindspore.mint.ones_like: mint.ones_like(x)
  mindspore.mint.zeros_like: mint.zeros_like(x)

# Not documented for CPU, where they run in a group of processes, as those of the tests do.
runs_in_a_group: [mindspore.ops.AllGather, mindspore.ops.Broadcast]

# Not documented for GPU, although its library has this kernel. The tests look for each there.
in_gpu_library:
  mindspore.Tensor.copy_: InplaceCopyGPU
  mindspore.mint.nn.functional.nll_loss: NLLLossGpuKernelMod
