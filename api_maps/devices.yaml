version: 2

_one_device: &one_device
  mindspore: A MindSpore process computes on one device, and "cuda" stands for the machine's accelerator
  routine: true
_stays: &stays
  mindspore: MindSpore moves data to the device that computes, so the tensor stays where it is
  routine: true
_no_move: &no_move
  mindspore: MindSpore moves data to the device that computes, so the move is left out
  routine: true

torch.device:
  kind: class
  sig: "*args, **kwargs"
  support: device
  returns: device
  members: {type: str, index: any}
  counterpart: ms.set_device
  note:
    mindspore: MindSpore has no device objects; the first accelerator that a program names goes to ms.set_device
    routine: true
  samples:
    - code: |
        devices = [torch.device("cpu"), torch.device("cuda:1"), torch.device(type="cuda", index=1)]
        result = [(str(d), repr(d), d.type, d.index, d == devices[1], d == "cpu") for d in devices]
        result.append([len(set(devices)), isinstance(devices[0], torch.device)])
    - code: |
        with torch.device("cuda" if torch.cuda.is_available() else "cpu") as device:
            result = torch.ones(2).device.type == device.type

torch.Tensor.device:
  kind: attribute
  support: tensor_device
  returns: device
  note: {mindspore: "MindSpore's `device` is a string, with no `type` or `index`", routine: true}
  samples:
    - code: |
        device = torch.ones(2).device
        result = [device.type, device.index, device == torch.device("cpu")]
    - code: |
        earlier = torch.ones(2)
        with torch.device("meta"):
            result = [str(torch.tensor([]).device), str(earlier.device)]
            with torch.device("cpu"):
                result.append(str(torch.tensor([]).device))
        result.append(str(torch.tensor([]).device))

torch.Tensor.is_cuda:
  kind: attribute
  support: is_cuda
  returns: bool
  note: {mindspore: "`is_cuda` is True of every tensor while the process runs on an accelerator", routine: true}
  samples: [code: "result = torch.ones(2).is_cuda"]
  native:
    template: ms.get_context("device_target") != "CPU"

torch.Tensor.is_cpu:
  kind: attribute
  support: is_cpu
  returns: bool
  note: {mindspore: "`is_cpu` is True of every tensor while the process runs on the CPU", routine: true}
  samples: [code: "result = torch.ones(2).is_cpu"]

torch.Tensor.is_mps:
  kind: attribute
  aliases: [torch.Tensor.is_xpu, torch.Tensor.is_xla, torch.Tensor.is_meta, torch.Tensor.is_mkldnn]
  support: is_on_other_backend
  returns: bool
  note: {mindspore: "MindSpore has no such backend, so the answer is False", routine: true}
  samples: [code: "result = torch.ones(2).is_mps"]

torch.get_device:
  forms: [function, method]
  sig: input
  support: get_device
  returns: int
  note: *one_device
  samples: ["f32(2)"]

torch.Tensor.to:
  sig: input, *args, **kwargs
  cases:
    - sig: input, dtype
      when: {dtype: dtype}
      to: same
    - {sig: input, template: $input, note: *no_move}
    - {sig: "input, place", when: {input: not_kept_on_host, place: removable_device}, template: $input, note: *no_move}
    - sig: input, place, dtype
      when: {place: removable_device, dtype: dtype}
      to: .to(input, dtype)
      args: {place: {drop: true, why: MindSpore moves data itself}}
  support: to
  returns: view
  dtype_from: [args]
  note:
    mindspore: MindSpore's `Tensor.to` takes no torch.device, and turns a Parameter into a plain tensor
    routine: true
  samples:
    - "f32(2,3), torch.float64"
    - "f32(2,3), 'cpu', torch.int64"
    - "f32(2,3), torch.device('cpu'), non_blocking=True"
    - "f32(2,3), device='cpu'"
    - "i64(2,3), f32(1), non_blocking=True"
    - "f32(2,3), dtype=torch.bool, device=torch.device('cpu')"
    - code: |
        weight = nn.Parameter(torch.ones(2))
        copied = weight.detach().to("cpu", None, False, True)
        copied += 1
        result = [weight.to(torch.device("cpu")) is weight, weight.detach(), copied]

torch.Tensor.cpu:
  sig: input
  when: {input: not_kept_on_host}
  template: $input
  support: cpu
  returns: same
  note: *stays
  samples: ["f32(2,3)", code: "result = f32(2,3).cpu() + 1"]

torch.Tensor.cuda:
  sig: input, device=None
  cases: [{when: {device: removable}, template: $input, note: *no_move}]
  support: cuda
  returns: same
  note: *stays
  samples:
    - code: |
        x = torch.ones(2)
        result = x.cuda() if torch.cuda.is_available() else x

torch.Tensor.pin_memory:
  sig: input
  template: $input
  support: pin_memory
  returns: same
  note: {mindspore: "MindSpore pins memory for Ascend only, so the same tensor is returned", routine: true}
  samples:
    - code: |
        x = torch.ones(2)
        result = x.pin_memory() if torch.cuda.is_available() else x

torch.Tensor.is_pinned:
  sig: input
  to: same
  returns: bool
  samples: ["f32(2)"]

torch.Tensor.record_stream:
  sig: input, stream
  support: no_effect
  returns: none
  note: {mindspore: "All work runs on one stream, so there is nothing to record", routine: true}
  samples:
    - code: |
        result = torch.ones(2)
        if result.is_cuda:
            result.record_stream(torch.cuda.current_stream())

torch.Tensor.share_memory_:
  sig: input
  template: $input
  returns: same
  review:
    why: The tensor is not shared, so a write in another process is not seen
    advice: send the new values through a queue
  samples: [{code: "result = torch.ones(2).share_memory_()", expect: TM201}]

torch.nn.Module.share_memory:
  unsupported:
    why: MindSpore tensors cannot be shared between processes
    advice: send values through a queue, or train with msrun

torch.nn.Module.to:
  sig: self, *args, **kwargs
  cases:
    - {sig: "self, device", when: {self: without_apply, device: current_device}, template: $self, note: *no_move}
    - sig: self, device
      when: {self: without_apply, device: removable_device}
      to: ms_support.to_device(model, device)
      args: {self: {name: model}}
      note:
        mindspore: Nothing moves, but the first move of a model chooses the device for the process
        routine: true
  support: to
  returns: same
  note: {mindspore: A Cell's `to` takes no torch.device, routine: true}
  samples:
    - code: |
        net = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3))
        weight = net[0].weight
        same = net.to(torch.device("cpu")).to(torch.ones(1, dtype=torch.float64)) is net
        result = [same, weight is net[0].weight, weight.requires_grad]
        result += [torch.zeros_like(value) for value in net.state_dict().values()]
    - code: |
        class Net(nn.Module):
            def to(self, *args):
                self.moved = True
                return super().to(*args)

        def move(things):
            return things["net"].to("cpu")
        result = move({"net": Net()}).moved
    - code: "net, x = nn.ReLU(), torch.ones(1); result = net.to(x.device) is net"

torch.nn.Module.cpu:
  sig: self
  template: $self
  support: cpu
  returns: same
  note: *stays
  samples: [code: "net = nn.ReLU(); result = net.cpu() is net"]

torch.nn.Module.cuda:
  aliases: [torch.nn.Module.xpu]
  sig: self, device=None
  cases: [{when: {device: current_device}, template: $self, note: *no_move}]
  support: cuda
  returns: same
  note: *stays
  samples: [code: "net = nn.ReLU(); result = [net.cuda(0) is net, net.cuda() is net]"]

torch.nn.Module.to_empty:
  sig: self, *, device, recurse=True
  support: to_empty
  returns: same
  note: {mindspore: "MindSpore has no tensors without values, so the cell keeps those that it has", routine: true}
  samples: [code: "result = nn.Linear(2, 3).to_empty(device='cpu').weight.shape"]

_cell_cast: &cell_cast
  sig: self
  returns: same
  note: A Cell's `to_float` casts its inputs, and leaves its parameters and buffers as they are

torch.nn.Module.float:
  <<: *cell_cast
  support: float
  samples: [code: "result = nn.BatchNorm1d(2).double().float().state_dict()"]

torch.nn.Module.double:
  <<: *cell_cast
  support: double
  samples: [code: "result = nn.BatchNorm1d(2).double().state_dict()"]

torch.nn.Module.half:
  <<: *cell_cast
  support: half
  samples: [code: "result = nn.BatchNorm1d(2).half().state_dict()"]

torch.nn.Module.bfloat16:
  <<: *cell_cast
  support: bfloat16
  samples: [code: "result = nn.Linear(2, 3).bfloat16().weight.dtype == torch.bfloat16"]

torch.nn.Module.type:
  <<: *cell_cast
  sig: self, dst_type
  support: cell_type
  samples: [code: "result = nn.BatchNorm1d(2).type(torch.float64).state_dict()"]

torch.get_default_device:
  sig: ""
  support: get_default_device
  returns: device
  counterpart: ms.get_current_device
  note: *one_device
  samples: [code: "result = str(torch.get_default_device())"]

torch.set_default_device:
  sig: device
  support: set_default_device
  returns: none
  counterpart: ms.set_device
  note: {mindspore: "MindSpore takes one choice of device, before its first operation", routine: true}
  samples: [code: "torch.set_default_device('cpu'); result = str(torch.ones(1).device); torch.set_default_device(None)"]

# Which accelerator there is

torch.cuda:
  kind: namespace
  unsupported:
    why: The API is particular to CUDA
    advice: see mindspore.runtime for streams and memory, and mindspore.device_context for settings

torch.accelerator:
  kind: namespace
  unsupported:
    why: MindSpore controls its device in other ways
    advice: see mindspore.runtime for streams and memory, and mindspore.device_context for settings

torch.mps: &absent_backend
  kind: namespace
  unsupported: {why: "MindSpore runs on CPU, GPU and Ascend only", advice: remove this branch}
torch.xpu: *absent_backend
torch.mtia: *absent_backend

torch.cpu:
  kind: namespace
  unsupported: {why: MindSpore controls the CPU in other ways, advice: see mindspore.device_context.cpu}

torch.cuda.is_available:
  aliases: [torch.accelerator.is_available, torch.cuda.is_initialized, torch.backends.cuda.is_built, torch.backends.cudnn.is_available]
  sig: ""
  support: has_accelerator
  returns: bool
  counterpart: ms.device_context.ascend.is_available
  note: {mindspore: The answer is True if MindSpore finds an Ascend or a GPU, routine: true}
  samples: [code: "result = torch.cuda.is_available()"]
  native:
    template: ms.get_context("device_target") != "CPU"
    note: {mindspore: The answer is True if MindSpore runs on an Ascend or a GPU, routine: true}

torch.backends.mps.is_available:
  aliases: [torch.backends.mps.is_built, torch.mps.is_available, torch.xpu.is_available, torch.mtia.is_available, torch.cuda.is_current_stream_capturing]
  sig: ""
  template: "False"
  returns: bool
  samples: [code: "result = torch.backends.mps.is_available()"]

torch.cpu.is_available:
  sig: ""
  to: ms.device_context.cpu.is_available
  returns: bool
  samples: [code: "result = torch.cpu.is_available()"]

torch.cuda.device_count:
  aliases: [torch.accelerator.device_count]
  sig: ""
  support: accelerator_count
  returns: int
  note:
    mindspore: The count is that of the machine's Ascend cards or GPUs, of which a MindSpore process uses one
    routine: true
  samples: [code: "result = torch.cuda.device_count()"]

torch.accelerator.current_accelerator:
  sig: check_available=False
  support: current_accelerator
  returns: device
  note: *one_device
  samples: [code: "result = str(torch.accelerator.current_accelerator(check_available=True))"]

torch.cuda.current_device:
  aliases: [torch.accelerator.current_device_index, torch.accelerator.current_device_idx]
  sig: ""
  support: current_device
  returns: int
  counterpart: ms.get_current_device
  note: *one_device
  samples: [code: "result = torch.cuda.current_device() if torch.cuda.is_available() else 0"]

torch.cuda.set_device:
  aliases: [torch.accelerator.set_device_index, torch.accelerator.set_device_idx, torch.cpu.set_device]
  sig: device
  support: set_accelerator
  returns: none
  counterpart: ms.set_device
  note: {mindspore: "MindSpore takes one choice of device, before its first operation", routine: true}
  samples: [code: "torch.cuda.set_device(-1); result = str(torch.ones(1).device)"]

torch.cuda.device:
  kind: class
  aliases: [torch.cuda.device_of, torch.accelerator.device_index]
  sig: device
  support: device_scope
  note: *one_device
  samples:
    - code: |
        x = torch.ones(2)
        with torch.cuda.device(-1), torch.cuda.device_of(x):
            result = x * 2

torch.cuda.get_device_name:
  sig: device=None
  support: get_device_name
  returns: str
  note: *one_device
  samples: [code: "result = torch.cuda.get_device_name(0) if torch.cuda.is_available() else 'CPU'"]

torch.cuda.get_device_properties:
  aliases: [torch.cuda.get_device_capability, torch.cuda.mem_get_info]
  unsupported:
    why: The fields depend on the hardware
    advice: read them from mindspore.hal.get_device_properties(index)

torch.cuda.is_bf16_supported:
  sig: including_emulation=True
  support: is_bf16_supported
  returns: bool
  note: {mindspore: The answer is True on Ascend only, routine: true}
  samples: [code: "result = torch.cuda.is_bf16_supported()"]

torch.cuda._initialized:
  kind: value
  template: ms_support.has_accelerator()
  returns: bool
  samples: [code: "result = torch.cuda._initialized"]

torch.cuda.comm:
  kind: namespace
  unsupported:
    why: A MindSpore process uses one device
    advice: start one for each card with msrun, and use mindspore.mint.distributed

# Memory

torch.OutOfMemoryError:
  kind: value
  aliases: [torch.cuda.OutOfMemoryError]
  to: ms_support.OutOfMemoryError
  returns: object
  samples:
    - code: |
        try:
            raise torch.cuda.OutOfMemoryError("full")
        except torch.OutOfMemoryError as error:
            result = [str(error), isinstance(error, RuntimeError)]

torch.cuda.empty_cache:
  aliases: [torch.accelerator.empty_cache, torch.mps.empty_cache, torch.xpu.empty_cache, torch.cuda.memory.empty_cache]
  sig: ""
  to: ms.runtime.empty_cache
  returns: none
  samples: [code: "result = torch.cuda.empty_cache()"]

torch.cuda.memory_allocated:
  aliases: [torch.accelerator.memory_allocated]
  <<: &statistic
    sig: device=None
    args: {device: {drop: true, why: a MindSpore process uses one device}}
    returns: int
  to: ms.runtime.memory_allocated()
  samples: [code: "result = torch.cuda.memory_allocated(None)"]

torch.cuda.max_memory_allocated:
  aliases: [torch.accelerator.max_memory_allocated]
  <<: *statistic
  to: ms.runtime.max_memory_allocated()
  samples: [code: "result = torch.cuda.max_memory_allocated(None)"]

torch.cuda.memory_reserved:
  aliases: [torch.accelerator.memory_reserved, torch.cuda.memory_cached]
  <<: *statistic
  to: ms.runtime.memory_reserved()
  samples: [code: "result = torch.cuda.memory_reserved(None)"]

torch.cuda.max_memory_reserved:
  aliases: [torch.accelerator.max_memory_reserved, torch.cuda.max_memory_cached]
  <<: *statistic
  to: ms.runtime.max_memory_reserved()
  samples: [code: "result = torch.cuda.max_memory_reserved(None)"]

torch.cuda.reset_peak_memory_stats:
  aliases: [torch.accelerator.reset_peak_memory_stats, torch.cuda.reset_max_memory_allocated, torch.cuda.reset_max_memory_cached]
  <<: *statistic
  to: ms.runtime.reset_peak_memory_stats()
  returns: none
  samples: [code: "result = torch.cuda.reset_peak_memory_stats(0) if torch.cuda.is_available() else None"]

torch.cuda.memory_summary:
  sig: device=None, abbreviated=False
  args:
    device: {drop: true, why: a MindSpore process uses one device}
    abbreviated: {drop: true, why: MindSpore has one form of summary}
  to: ms.runtime.memory_summary()
  returns: str
  samples: [code: "result = bool(torch.cuda.memory_summary(0, True)) if torch.cuda.is_available() else True"]

# Streams and events

torch.cuda.synchronize:
  aliases: [torch.accelerator.synchronize, torch.cpu.synchronize, torch.mps.synchronize, torch.xpu.synchronize]
  sig: device=None
  support: synchronize
  returns: none
  counterpart: ms.runtime.synchronize
  note: {mindspore: "MindSpore's `{api}` logs an error on CPU", routine: true}
  samples: [code: "result = torch.cpu.synchronize()"]

torch.cuda.Stream:
  kind: class
  aliases: [torch.Stream, torch.cpu.Stream, torch.cuda.streams.Stream]
  sig: "*args, **kwargs"
  support: Stream
  counterpart: ms.runtime.Stream
  note: &one_stream
    mindspore: All work stays on the default stream, in the program's order, and so does not overlap
    routine: true
  samples: &stream_samples
    - code: |
        side = torch.cpu.Stream()
        with torch.cpu.stream(side):
            result = torch.ones(2) * 2
        torch.cpu.current_stream().wait_stream(side)

torch.cuda.current_stream:
  aliases: [torch.cuda.default_stream, torch.cpu.current_stream, torch.accelerator.current_stream]
  sig: device=None
  support: Stream
  returns: object
  note: *one_stream
  samples: *stream_samples

torch.cuda.stream:
  aliases: [torch.cpu.stream, torch.cuda.StreamContext]
  sig: stream
  support: plain_scope
  returns: object
  note: *one_stream
  samples: *stream_samples

torch.cuda.Event:
  kind: class
  aliases: [torch.Event, torch.cpu.Event, torch.mps.Event, torch.cuda.streams.Event]
  sig: "*args, **kwargs"
  support: Event
  members: {"elapsed_time()": float, "query()": bool}
  counterpart: ms.runtime.Event
  note: MindSpore has no events on CPU; the support package's version waits for the device, and reads the host's clock
  samples: [code: "event = torch.cpu.Event(); event.record(); event.synchronize(); result = event.query()"]

# Seeds and random state

torch.manual_seed:
  aliases: [torch.random.manual_seed]
  sig: seed
  cases: [{when: {seed: at_start}, to: ms_support.plain_manual_seed}]
  support: manual_seed
  returns: object
  counterpart: ms.set_seed
  note: Draws are PyTorch's on CPU. MindSpore's own layers draw other weights, and shift the draws after them; `--style exact` uses none
  samples:
    - code: |
        def run():
            torch.manual_seed(3)
            net = nn.Sequential(nn.Linear(4, 30), nn.Dropout(0.5))
            return F.dropout(net(torch.randn(2000, 4)), 0.3)
        result = torch.equal(run(), run())
    - code: |
        np.random.seed(1)
        result = [torch.manual_seed(5).initial_seed(), np.random.rand()]
  native:
    to: ms_support.set_seed
    note: MindSpore's draws are not PyTorch's, and a Dropout that exists already keeps its own sequence
    support_if_used: [numpy.random, torch.get_rng_state, torch.random.fork_rng, torch.initial_seed]
    samples:
      - code: |
          def run():
              torch.manual_seed(3)
              return nn.Linear(4, 3)(torch.randn(2, 4)) + torch.randperm(3)
          result = torch.equal(run(), run())
        grad: false
        why: The result is no tensor

torch.initial_seed:
  aliases: [torch.random.initial_seed, torch.cuda.initial_seed]
  sig: ""
  support: initial_seed
  returns: int
  counterpart: ms.get_seed
  note: &own_stream {mindspore: MindSpore's own seeds and states do not give PyTorch's numbers, routine: true}
  samples: [code: "torch.manual_seed(2**40); result = torch.initial_seed()"]

torch.seed:
  aliases: [torch.random.seed]
  sig: ""
  support: seed
  returns: int
  note: *own_stream
  samples: [code: "result = torch.seed() == torch.initial_seed()"]

torch.cuda.manual_seed:
  aliases: [torch.cuda.manual_seed_all, torch.cuda.random.manual_seed, torch.cuda.random.manual_seed_all, torch.mps.manual_seed, torch.xpu.manual_seed, torch.xpu.manual_seed_all]
  sig: seed
  support: accelerator_manual_seed
  returns: none
  note: &shared_stream {mindspore: The host and the accelerator share one random stream, routine: true}
  samples: [code: "torch.manual_seed(1); torch.cuda.manual_seed_all(2); result = torch.initial_seed()"]

torch.cuda.seed:
  aliases: [torch.cuda.seed_all]
  sig: ""
  support: accelerator_seed
  returns: none
  note: *shared_stream
  samples: [code: "torch.manual_seed(1); torch.cuda.seed(); result = torch.initial_seed()"]

torch.Generator:
  kind: class
  aliases: [torch._C.Generator]
  sig: device='cpu'
  support: Generator
  members: {"seed()": int, "initial_seed()": int, "clone_state()": object, "get_state()": int_tensor}
  note: *own_stream
  samples:
    - code: |
        generator = torch.Generator().manual_seed(7)
        state = generator.get_state()
        first = torch.rand(3, generator=generator)
        generator.set_state(state)
        result = [generator.initial_seed(), torch.equal(first, torch.rand(3, generator=generator))]

torch.default_generator:
  kind: value
  aliases: [torch.random.default_generator]
  to: ms_support.default_generator
  returns: object
  samples: [code: "torch.manual_seed(4); result = torch.default_generator.initial_seed()"]

torch.get_rng_state:
  aliases: [torch.random.get_rng_state, torch.cuda.get_rng_state]
  sig: device=None
  support: get_rng_state
  returns: byte_tensor
  note: *own_stream
  samples: &replay
    - code: |
        state = torch.get_rng_state()
        first = torch.rand(3)
        torch.set_rng_state(state)
        result = torch.equal(first, torch.rand(3))

torch.set_rng_state:
  aliases: [torch.random.set_rng_state, torch.cuda.set_rng_state]
  sig: new_state, device=None
  support: set_rng_state
  returns: none
  note: *own_stream
  review: &no_replay
    why: Dropout masks come from MindSpore's own kernels, and do not repeat after this call
    advice: check code that runs a block twice
  samples: *replay

torch.cuda.get_rng_state_all:
  sig: ""
  support: get_rng_state_all
  returns: tensors
  note: *shared_stream
  samples: [code: "result = len(torch.cuda.get_rng_state_all())"]

torch.cuda.set_rng_state_all:
  sig: new_states
  support: set_rng_state_all
  returns: none
  note: *shared_stream
  review: *no_replay
  samples: [code: "result = torch.cuda.set_rng_state_all(torch.cuda.get_rng_state_all())"]

torch.random.fork_rng:
  sig: devices=None, enabled=True, *, device_type=None
  support: fork_rng
  returns: object
  note: *own_stream
  review: *no_replay
  samples:
    - code: |
        with torch.random.fork_rng(devices=[]):
            first = torch.rand(3)
        result = torch.equal(first, torch.rand(3))
