version: 2

# The samples run in a group of one. tests/support/test_process_group.py compares larger ones.
_notes:
  - &own MindSpore's own collectives do not run on CPU, or skip views and refuse some dtypes there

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
            dist.gather(x * 3, parts)
            dist.scatter(whole, [x + 1])
            dist.reduce_scatter(whole, [whole * 2])
            dist.reduce_scatter_tensor(whole, whole + 1)
            dist.all_to_all_single(whole, whole * 2)
            dist.gather_object(objects[0], objects)
            dist.scatter_object_list(objects, [objects[0]])
            dist.barrier()
            dist.monitored_barrier()
            places = [dist.get_rank(group), dist.get_world_size(group), dist.get_process_group_ranks(group)]
            places += [dist.get_global_rank(group, 0), dist.get_group_rank(group, 0), isinstance(group, dist.ProcessGroup)]
            places += [group == dist.GroupMember.NON_GROUP_MEMBER]
            from torch.distributed.nn import functional as passing
            places += [passing.all_reduce(x), passing.all_gather(x)]
            if places[1] > 1:
                dist.send(x, 1)
                dist.recv(x, 1)
                dist.all_to_all(parts, [x])
            result = [places, x, parts, whole, objects, waited, dist.is_initialized(), str(dist.get_backend())]
        finally:
            dist.destroy_process_group()
    result.append(dist.is_initialized())

torch.distributed:
  kind: namespace
  unsupported:
    why: Groups, collectives and blocking sends are converted, and no stores or sends that return at once
    advice: use those, or mindspore.mint.distributed

torch.distributed.init_process_group:
  sig: backend=None, init_method=None, timeout=None, world_size=-1, rank=-1, store=None, group_name='', pg_options=None, device_id=None
  support: init_process_group
  counterpart: mint.distributed.init_process_group
  returns: none
  note: MindSpore takes its device's backend. Start several processes with msrun in place of torchrun
  samples: [code: *together]

torch.distributed.destroy_process_group:
  sig: group=None
  support: destroy_process_group
  counterpart: mint.distributed.destroy_process_group
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.is_initialized:
  sig: ""
  support: has_process_group
  counterpart: mint.distributed.is_initialized
  returns: bool
  note: *own
  samples: [code: *together]

torch.distributed.get_backend:
  sig: group=None
  support: get_backend
  counterpart: mint.distributed.get_backend
  returns: str
  note: *own
  samples: [code: *together]

torch.distributed.get_default_backend_for_device:
  sig: device
  support: default_backend
  returns: str
  note: *own
  samples: [code: "result = torch.distributed.get_default_backend_for_device(torch.device('cpu'))"]

torch.distributed.new_group:
  sig: ranks=None, *args, **kwargs
  support: new_group
  counterpart: mint.distributed.new_group
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.barrier:
  sig: group=None, async_op=False, device_ids=None, timeout=None
  support: barrier
  counterpart: mint.distributed.barrier
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.all_reduce:
  sig: tensor, op=None, group=None, async_op=False
  support: all_reduce
  counterpart: mint.distributed.all_reduce
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.reduce:
  sig: tensor, dst=None, op=None, group=None, async_op=False, group_dst=None
  support: reduce_to_rank
  counterpart: mint.distributed.reduce
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.broadcast:
  sig: tensor, src=None, group=None, async_op=False, group_src=None
  support: broadcast_to_group
  counterpart: mint.distributed.broadcast
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.broadcast_object_list:
  sig: object_list, src=None, group=None, device=None, group_src=None
  support: broadcast_object_list
  counterpart: mint.distributed.broadcast_object_list
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.all_gather:
  sig: tensor_list, tensor, group=None, async_op=False
  support: all_gather
  counterpart: mint.distributed.all_gather
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.all_gather_into_tensor:
  sig: output_tensor, input_tensor, group=None, async_op=False
  support: all_gather_into_tensor
  counterpart: mint.distributed.all_gather_into_tensor
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.all_gather_object:
  sig: object_list, obj, group=None
  support: all_gather_object
  counterpart: mint.distributed.all_gather_object
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.gather:
  sig: tensor, gather_list=None, dst=None, group=None, async_op=False, group_dst=None
  support: gather_to_rank
  counterpart: mint.distributed.gather
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.scatter:
  sig: tensor, scatter_list=None, src=None, group=None, async_op=False, group_src=None
  support: scatter_from_rank
  counterpart: mint.distributed.scatter
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.reduce_scatter:
  sig: output, input_list, op=None, group=None, async_op=False
  support: reduce_scatter
  counterpart: mint.distributed.reduce_scatter
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.reduce_scatter_tensor:
  sig: output, input, op=None, group=None, async_op=False
  support: reduce_scatter_tensor
  counterpart: mint.distributed.reduce_scatter_tensor
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.all_to_all:
  sig: output_tensor_list, input_tensor_list, group=None, async_op=False
  support: all_to_all
  counterpart: mint.distributed.all_to_all
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.all_to_all_single:
  sig: output, input, output_split_sizes=None, input_split_sizes=None, group=None, async_op=False
  support: all_to_all_single
  counterpart: mint.distributed.all_to_all_single
  returns: object
  note: *own
  samples: [code: *together]

torch.distributed.gather_object:
  sig: obj, object_gather_list=None, dst=None, group=None, group_dst=None
  support: gather_object
  counterpart: mint.distributed.gather_object
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.scatter_object_list:
  sig: scatter_object_output_list, scatter_object_input_list=None, src=None, group=None, group_src=None
  support: scatter_object_list
  counterpart: mint.distributed.scatter_object_list
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.send:
  sig: tensor, dst=None, group=None, tag=0, group_dst=None
  support: send_to_rank
  counterpart: mint.distributed.send
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.recv:
  sig: tensor, src=None, group=None, tag=0, group_src=None
  support: receive_from_rank
  counterpart: mint.distributed.recv
  returns: int
  note: *own
  samples: [code: *together]

torch.distributed.monitored_barrier:
  sig: group=None, timeout=None, wait_all_ranks=False
  support: monitored_barrier
  returns: none
  note: *own
  samples: [code: *together]

torch.distributed.get_process_group_ranks:
  sig: group
  support: get_process_group_ranks
  counterpart: mint.distributed.get_process_group_ranks
  returns: list
  note: *own
  samples: [code: *together]

torch.distributed.get_global_rank:
  sig: group, group_rank
  support: get_global_rank
  counterpart: mint.distributed.get_global_rank
  returns: int
  note: *own
  samples: [code: *together]

torch.distributed.get_group_rank:
  sig: group, global_rank
  support: get_group_rank
  counterpart: mint.distributed.get_group_rank
  returns: int
  note: *own
  samples: [code: *together]

torch.distributed.nn.functional.all_reduce:
  aliases: [torch.distributed.nn.all_reduce]
  sig: tensor, op=None, group=None
  support: all_reduce_with_gradient
  returns: tensor
  note: *own
  samples: [code: *together]

torch.distributed.nn.functional.all_gather:
  aliases: [torch.distributed.nn.all_gather]
  sig: tensor, group=None
  support: all_gather_with_gradient
  returns: tensors
  note: *own
  samples: [code: *together]

torch.distributed.ProcessGroup:
  kind: value
  to: ms_support.ProcessGroup
  note: MindSpore names a group by a string
  samples: [code: *together]

torch.distributed.GroupMember.NON_GROUP_MEMBER:
  kind: value
  to: ms_support.NON_GROUP_MEMBER
  note: MindSpore names a group by a string
  samples: [code: *together]

torch.distributed.ReduceOp:
  kind: value
  to: ms_support.ReduceOp
  note: *own
  samples: [code: *together]

torch.distributed.group.WORLD:
  aliases: [torch.distributed.GroupMember.WORLD]
  kind: value
  to: ms_support.WORLD
  note: *own
  samples: [code: *together]

torch.distributed.is_available:
  sig: ""
  to: mint.distributed.is_available
  returns: bool
  samples: [code: "result = torch.distributed.is_available()"]

torch.distributed.is_nccl_available:
  aliases: [torch.distributed.is_mpi_available, torch.distributed.is_ucc_available, torch.distributed.is_xccl_available]
  sig: ""
  template: "False"
  returns: bool
  note: MindSpore takes its device's backend, whichever is named
  samples: [code: "result = torch.distributed.is_ucc_available()"]

torch.distributed.is_torchelastic_launched:
  sig: ""
  template: ms_support.under_msrun
  returns: bool
  note: msrun takes the place of torchrun
  samples: [code: "result = torch.distributed.is_torchelastic_launched()"]

torch.distributed.get_world_size:
  sig: group=None
  cases: [{sig: "", to: mint.distributed.get_world_size}]
  support: get_world_size
  returns: int
  note: A single process gets 1, where PyTorch raises
  samples: [code: "result = torch.distributed.get_world_size() if torch.distributed.is_initialized() else 1", code: *together]

torch.distributed.get_rank:
  sig: group=None
  cases: [{sig: "", to: mint.distributed.get_rank}]
  support: get_rank
  returns: int
  note: A single process gets 0, where PyTorch raises
  samples: [code: "result = torch.distributed.get_rank() if torch.distributed.is_initialized() else 0", code: *together]

# Other ways to spread a model

torch.distributed.rpc:
  kind: namespace
  aliases: [torch.distributed.autograd, torch.distributed.nn.RemoteModule, torch.distributed.optim.DistributedOptimizer]
  unsupported:
    why: MindSpore has no remote calls or gradients across them
    advice: run the parts in one process, or pass arrays between processes with Python's multiprocessing

torch.distributed.fsdp:
  kind: namespace
  aliases: [torch.distributed._composable.fsdp]
  unsupported:
    why: MindSpore shards weights only in a compiled network
    advice: >-
      on one device use the model without this, and on several wrap it in
      mindspore.parallel.auto_parallel.AutoParallel and call `hsdp()`

torch.distributed.tensor:
  kind: namespace
  aliases: [torch.distributed._tensor, torch.distributed.device_mesh]
  unsupported:
    why: MindSpore has no tensor that spans devices in eager mode
    advice: >-
      on one device leave this out, and on several give each layer a mindspore.parallel.Layout with
      mindspore.parallel.shard

torch.distributed.pipelining:
  kind: namespace
  aliases: [torch.distributed.pipeline]
  unsupported:
    why: MindSpore pipelines only a compiled network
    advice: on one device call the stages in turn, and on several use mindspore.parallel.nn.Pipeline

torch.distributed.checkpoint:
  kind: namespace
  aliases: [torch.distributed._shard.checkpoint]
  unsupported:
    why: PyTorch's sharded checkpoints cannot be read or written
    advice: >-
      save the whole `state_dict()` with ms_support.save, and join an old one with
      torch.distributed.checkpoint.format_utils

torch.distributed.algorithms._checkpoint:
  kind: namespace
  unsupported: {why: MindSpore has no wrapper that recomputes activations, advice: call `recompute()` on those layers}

# Processes

torch.multiprocessing:
  kind: namespace
  unsupported:
    why: MindSpore's tensors are copied between processes and not shared, and it hangs in a forked one
    advice: take this from Python's `multiprocessing.get_context("spawn")`

torch.multiprocessing.spawn:
  aliases: [torch.multiprocessing.start_processes]
  sig: fn, args=(), nprocs=1, join=True, daemon=False, start_method='spawn'
  support: spawn
  returns: none
  note: {mindspore: MindSpore has no such function, routine: true}
  review: &copied
    why: Each process gets a copy of the arguments, where PyTorch shares their tensors
    advice: check that no process counts on another's writes
  samples:
    - code: |
        import sys
        result = torch.multiprocessing.spawn(sys.exit, nprocs=0)

torch.multiprocessing.Process:
  kind: class
  sig: group=None, target=None, name=None, args=(), kwargs={}, *, daemon=None
  support: Process
  returns: object
  note: The process always starts a fresh interpreter, since MindSpore hangs in a forked one
  review: *copied
  samples:
    - code: |
        process = torch.multiprocessing.Process(target=print, name="reader", daemon=True)
        result = [process.name, process.daemon, process.is_alive()]

torch.multiprocessing.set_start_method:
  sig: method, force=False
  support: set_start_method
  returns: none
  note: The function is Python's own
  samples:
    - code: |
        import multiprocessing
        before = multiprocessing.get_start_method()
        torch.multiprocessing.set_start_method("spawn", force=True)
        result = multiprocessing.get_start_method()
        torch.multiprocessing.set_start_method(before, force=True)

torch.futures:
  kind: namespace
  unsupported: {why: MindSpore has no futures, advice: use Python's concurrent.futures}
