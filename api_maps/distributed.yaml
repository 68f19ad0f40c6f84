version: 1

# MindSpore's process groups need Ascend cards. A group of one process converts, on any device.
_notes:
  - &of_one MindSpore's needs Ascend cards, and this one serves a group of one process

_samples:
  - &together |
    import tempfile
    import torch.distributed as dist
    with tempfile.TemporaryDirectory() as folder:
        dist.init_process_group("gloo", f"file://{folder}/group", world_size=1, rank=0)
        try:
            x, parts, whole, objects = f32(2,3), [torch.zeros(2, 3)], torch.zeros(2, 3), [None]
            group = dist.new_group([0])
            dist.all_reduce(x, dist.ReduceOp.MAX, dist.group.WORLD)
            dist.reduce(x, 0, op=dist.ReduceOp.SUM, group=group)
            waited = dist.broadcast(x, 0, async_op=True).wait()
            dist.all_gather(parts, x)
            dist.all_gather_into_tensor(whole, x * 2)
            dist.all_gather_object(objects, {"loss": 0.5})
            dist.broadcast_object_list(objects, 0)
            dist.barrier()
            result = [x, parts, whole, objects, waited, dist.is_initialized(), str(dist.get_backend())]
        finally:
            dist.destroy_process_group()
    result.append(dist.is_initialized())

torch.distributed:
  kind: namespace
  unsupported: >-
    Only a group of one process and its common collectives are converted; for several cards, start
    the program with msrun and use mindspore.mint.distributed, which has most of these calls

torch.distributed.init_process_group:
  sig: backend=None, init_method=None, timeout=None, world_size=-1, rank=-1, store=None, group_name='', pg_options=None, device_id=None
  support: init_process_group
  counterpart: mint.distributed.init_process_group
  review: >-
    This runs with a world size of 1, and raises an error with more; for several Ascend cards, start
    the program with msrun and take the group and its calls from mindspore.mint.distributed
  returns: none
  note: *of_one
  samples: [code: *together]

torch.distributed.destroy_process_group:
  sig: group=None
  support: destroy_process_group
  counterpart: mint.distributed.destroy_process_group
  returns: none
  note: *of_one
  samples: [code: *together]

torch.distributed.is_initialized:
  sig: ""
  support: has_process_group
  counterpart: mint.distributed.is_initialized
  returns: bool
  note: *of_one
  samples: [code: *together]

torch.distributed.get_backend:
  sig: group=None
  support: get_backend
  counterpart: mint.distributed.get_backend
  returns: str
  note: *of_one
  samples: [code: *together]

torch.distributed.get_default_backend_for_device:
  sig: device
  support: default_backend
  returns: str
  note: *of_one
  samples: [code: "result = torch.distributed.get_default_backend_for_device(torch.device('cpu'))"]

torch.distributed.new_group:
  sig: ranks=None, *args, **kwargs
  support: new_group
  counterpart: mint.distributed.new_group
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.barrier:
  sig: group=None, async_op=False, device_ids=None, timeout=None
  support: barrier
  counterpart: mint.distributed.barrier
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.all_reduce:
  sig: tensor, op=None, group=None, async_op=False
  support: all_reduce
  counterpart: mint.distributed.all_reduce
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.reduce:
  sig: tensor, dst=None, op=None, group=None, async_op=False, group_dst=None
  support: reduce_to_rank
  counterpart: mint.distributed.reduce
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.broadcast:
  sig: tensor, src=None, group=None, async_op=False, group_src=None
  support: broadcast_to_group
  counterpart: mint.distributed.broadcast
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.broadcast_object_list:
  sig: object_list, src=None, group=None, device=None, group_src=None
  support: broadcast_object_list
  counterpart: mint.distributed.broadcast_object_list
  returns: none
  note: *of_one
  samples: [code: *together]

torch.distributed.all_gather:
  sig: tensor_list, tensor, group=None, async_op=False
  support: all_gather
  counterpart: mint.distributed.all_gather
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.all_gather_into_tensor:
  sig: output_tensor, input_tensor, group=None, async_op=False
  support: all_gather_into_tensor
  counterpart: mint.distributed.all_gather_into_tensor
  returns: object
  note: *of_one
  samples: [code: *together]

torch.distributed.all_gather_object:
  sig: object_list, obj, group=None
  support: all_gather_object
  counterpart: mint.distributed.all_gather_object
  returns: none
  note: *of_one
  samples: [code: *together]

torch.distributed.ReduceOp:
  kind: value
  to: ms_support.ReduceOp
  note: *of_one
  samples: [code: *together]

torch.distributed.group.WORLD:
  kind: value
  to: ms_support.WORLD
  note: *of_one
  samples: [code: *together]

torch.distributed.is_available:
  sig: ""
  to: mint.distributed.is_available
  returns: bool
  samples: [code: "result = torch.distributed.is_available()"]

torch.distributed.is_nccl_available:
  aliases: [torch.distributed.is_mpi_available, torch.distributed.is_ucc_available, torch.distributed.is_xccl_available, torch.distributed.is_torchelastic_launched]
  sig: ""
  template: "False"
  returns: bool
  note: The program runs as a single process
  samples: [code: "result = torch.distributed.is_torchelastic_launched()"]

torch.distributed.get_world_size:
  sig: group=None
  to: mint.distributed.get_world_size
  returns: int
  note: A single process gets 1, where PyTorch raises
  samples: [code: "result = torch.distributed.get_world_size() if torch.distributed.is_initialized() else 1"]

torch.distributed.get_rank:
  sig: group=None
  to: mint.distributed.get_rank
  returns: int
  note: A single process gets 0, where PyTorch raises
  samples: [code: "result = torch.distributed.get_rank() if torch.distributed.is_initialized() else 0"]

# Other ways to spread a model

torch.distributed.rpc:
  kind: namespace
  aliases: [torch.distributed.autograd, torch.distributed.nn.RemoteModule, torch.distributed.optim.DistributedOptimizer]
  unsupported: >-
    MindSpore has no remote calls or gradients across them; run the parts in one process, or pass
    arrays between processes with Python's multiprocessing

torch.distributed.fsdp:
  kind: namespace
  aliases: [torch.distributed._composable.fsdp]
  unsupported: >-
    MindSpore shards weights only in a compiled network; on one device use the model without this,
    and on several wrap it in mindspore.parallel.auto_parallel.AutoParallel and call `hsdp()`

torch.distributed.tensor:
  kind: namespace
  aliases: [torch.distributed._tensor, torch.distributed.device_mesh]
  unsupported: >-
    MindSpore has no tensor that spans devices in eager mode; on one device leave this out, and on
    several give each layer a mindspore.parallel.Layout with mindspore.parallel.shard

torch.distributed.pipelining:
  kind: namespace
  aliases: [torch.distributed.pipeline]
  unsupported: >-
    MindSpore pipelines only a compiled network; on one device call the stages in turn, and on
    several use mindspore.parallel.nn.Pipeline

torch.distributed.checkpoint:
  kind: namespace
  aliases: [torch.distributed._shard.checkpoint]
  unsupported: >-
    PyTorch's sharded checkpoints cannot be read or written; save the whole `state_dict()` with
    ms_support.save, and join an old one with torch.distributed.checkpoint.format_utils

torch.distributed.algorithms._checkpoint:
  kind: namespace
  unsupported: >-
    MindSpore has no wrapper that recomputes activations; call `recompute()` on those layers

# Processes

torch.multiprocessing:
  kind: namespace
  unsupported: >-
    MindSpore's tensors are copied between processes and not shared, and it hangs in a forked one;
    take this from Python's `multiprocessing.get_context("spawn")`

torch.multiprocessing.spawn:
  aliases: [torch.multiprocessing.start_processes]
  sig: fn, args=(), nprocs=1, join=True, daemon=False, start_method='spawn'
  support: spawn
  returns: none
  note: MindSpore has no such function
  review: &copied >-
    Each process gets a copy of the arguments, where PyTorch shares their tensors; check that no
    process counts on another's writes
  samples:
    - code: |
        import sys
        result = torch.multiprocessing.spawn(sys.exit, nprocs=0)

torch.multiprocessing.Process:
  kind: class
  sig: group=None, target=None, name=None, args=(), kwargs={}, *, daemon=None
  support: Process
  returns: object
  note: This always starts a fresh interpreter, since MindSpore hangs in a forked process
  review: *copied
  samples:
    - code: |
        process = torch.multiprocessing.Process(target=print, name="reader", daemon=True)
        result = [process.name, process.daemon, process.is_alive()]

torch.multiprocessing.set_start_method:
  sig: method, force=False
  support: set_start_method
  returns: none
  note: This is Python's own function
  samples:
    - code: |
        import multiprocessing
        before = multiprocessing.get_start_method()
        torch.multiprocessing.set_start_method("spawn", force=True)
        result = multiprocessing.get_start_method()
        torch.multiprocessing.set_start_method(before, force=True)

torch.futures:
  kind: namespace
  unsupported: >-
    MindSpore has no futures; use Python's concurrent.futures
