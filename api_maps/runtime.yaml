version: 2

# Versions and settings

torch.__version__:
  kind: value
  aliases: [torch.version.__version__]
  to: ms_support.torch_version
  returns: str
  note: >-
    The version is that of the PyTorch release whose behaviour the conversion follows, so that version checks take the
    same branches
  samples:
    - code: |
        version = torch.__version__
        result = [version.split(".")[0], version >= "1.5.0", version < (2, 2), version > "2.3"]
    - code: |
        import io
        file = io.BytesIO()
        torch.save({"version": torch.__version__}, file)
        file.seek(0)
        result = str(torch.load(file, weights_only=False)["version"]) == str(torch.__version__)

torch.version.git_version:
  kind: value
  template: "'unknown'"
  returns: str
  samples: [code: "result = isinstance(torch.version.git_version, str)"]

torch.version.cuda:
  kind: value
  aliases: [torch.version.hip, torch.version.xpu]
  template: None
  returns: none
  samples: [code: "result = torch.version.hip"]

torch.backends:
  kind: namespace
  unsupported: {why: The API tunes one of PyTorch's own backends, advice: "remove it, or see mindspore.device_context"}

_flag: &flag
  kind: value
  returns: any
  note: The flag keeps its value, and MindSpore chooses its kernels as before; see mindspore.device_context

torch.backends.cudnn.enabled:
  <<: *flag
  to: ms_support.backend_flags.enabled
  samples: [code: "result = torch.backends.cudnn.enabled"]

torch.backends.cudnn.benchmark:
  <<: *flag
  to: ms_support.backend_flags.benchmark
  samples:
    - code: |
        import torch.backends.cudnn as cudnn
        cudnn.benchmark = True
        result = torch.backends.cudnn.benchmark

torch.backends.cudnn.deterministic:
  <<: *flag
  to: ms_support.backend_flags.deterministic
  note: &deterministic Turning the flag on calls ms.set_deterministic, which cannot be undone
  samples: [code: "torch.backends.cudnn.deterministic = True; result = torch.backends.cudnn.deterministic"]

torch.backends.cudnn.allow_tf32:
  <<: *flag
  to: ms_support.backend_flags.allow_tf32
  samples: [code: "torch.backends.cudnn.allow_tf32 = False; result = torch.backends.cudnn.allow_tf32"]

torch.backends.cuda.matmul.allow_tf32:
  <<: *flag
  to: ms_support.backend_flags.matmul_allow_tf32
  samples: [code: "result = torch.backends.cuda.matmul.allow_tf32"]

torch.backends.fp32_precision:
  <<: *flag
  aliases: [torch.backends.cudnn.fp32_precision, torch.backends.cuda.matmul.fp32_precision, torch.backends.cudnn.conv.fp32_precision]
  to: ms_support.backend_flags.fp32_precision
  samples: [code: "result = torch.backends.fp32_precision"]

torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction:
  <<: *flag
  aliases: [torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction]
  to: ms_support.backend_flags.reduced_precision_reduction
  samples: [code: "result = torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction"]

torch.backends.mkldnn.enabled:
  <<: *flag
  to: ms_support.backend_flags.mkldnn_enabled
  samples: [code: "result = torch.backends.mkldnn.enabled"]

torch.backends.cudnn.flags:
  sig: enabled=False, benchmark=False, benchmark_limit=10, deterministic=False, allow_tf32=True, fp32_precision='none', depthwise_kernel='auto'
  support: backend_flags_set
  returns: object
  note: The flags keep their values, and only `deterministic` reaches MindSpore
  samples:
    - code: |
        with torch.backends.cudnn.flags(enabled=False):
            result = [torch.backends.cudnn.enabled]
        result.append(torch.backends.cudnn.enabled)

torch.set_float32_matmul_precision:
  sig: precision
  support: set_float32_matmul_precision
  returns: none
  note: The setting is kept, and does not change how MindSpore multiplies; see mindspore.device_context
  samples: &precision
    - code: |
        torch.set_float32_matmul_precision("high")
        result = torch.get_float32_matmul_precision()
        torch.set_float32_matmul_precision("highest")

torch.get_float32_matmul_precision:
  sig: ""
  template: ms_support.backend_flags.matmul_precision
  returns: str
  samples: *precision

torch.use_deterministic_algorithms:
  aliases: [torch.set_deterministic]
  sig: mode, *, warn_only=False
  support: use_deterministic_algorithms
  returns: none
  counterpart: ms.set_deterministic
  note: *deterministic
  samples: &determinism
    - code: |
        torch.use_deterministic_algorithms(True, warn_only=True)
        result = [torch.are_deterministic_algorithms_enabled(), torch.get_deterministic_debug_mode()]
        result.append(torch.is_deterministic_algorithms_warn_only_enabled())
        torch.set_deterministic_debug_mode("default")
        result.append(torch.get_deterministic_debug_mode())

torch.are_deterministic_algorithms_enabled:
  sig: ""
  template: ms_support.backend_flags.deterministic_algorithms
  returns: bool
  samples: *determinism

torch.is_deterministic_algorithms_warn_only_enabled:
  sig: ""
  template: ms_support.backend_flags.warn_only
  returns: bool
  samples: *determinism

torch.set_deterministic_debug_mode:
  sig: debug_mode
  support: set_deterministic_debug_mode
  returns: none
  note: *deterministic
  samples: *determinism

torch.get_deterministic_debug_mode:
  sig: ""
  support: get_deterministic_debug_mode
  returns: int
  note: MindSpore does not report operators that are not deterministic
  samples: *determinism

torch.set_num_threads:
  sig: num, /
  support: set_num_threads
  returns: none
  counterpart: ms.device_context.cpu.op_tuning.threads_num
  note: &first_count Only the first count that is set reaches MindSpore
  samples: &threads [code: "torch.set_num_threads(1); result = torch.get_num_threads()"]

torch.get_num_threads:
  sig: ""
  support: get_num_threads
  returns: int
  note: &last_count >-
    MindSpore does not report its threads, so the answer is the count last set, or else that of the cores
  samples: *threads

torch.set_num_interop_threads:
  sig: num, /
  support: set_num_interop_threads
  returns: none
  counterpart: ms.runtime.dispatch_threads_num
  note: *first_count
  samples: [code: "torch.set_num_interop_threads(2); result = torch.get_num_interop_threads()"]

torch.get_num_interop_threads:
  sig: ""
  support: get_num_interop_threads
  returns: int
  note: *last_count
  samples: [code: "result = torch.get_num_interop_threads() > 0"]

torch.set_printoptions:
  sig: precision=None, threshold=None, edgeitems=None, linewidth=None, profile=None, sci_mode=None
  support: set_printoptions
  returns: none
  note: MindSpore prints through NumPy, so these options apply to arrays too
  samples: [code: "torch.set_printoptions(precision=2); result = '0.12]' in str(torch.tensor([0.1234]))"]

torch._C._log_api_usage_once:
  aliases:
    - torch._C._jit_set_profiling_executor
    - torch._C._jit_set_profiling_mode
    - torch._C._jit_override_can_fuse_on_cpu
    - torch._C._jit_override_can_fuse_on_gpu
    - torch._C._jit_set_texpr_fuser_enabled
    - torch._C._jit_set_nvfuser_enabled
    - torch._dynamo.graph_break
    - torch._dynamo.mark_dynamic
    - torch._dynamo.mark_static
    - torch._dynamo.reset
    - torch._dynamo.maybe_mark_dynamic
    - torch._dynamo.mark_static_address
    - torch._dynamo.decorators.mark_unbacked
    - torch._inductor.cudagraph_mark_step_begin
    - torch._logging.set_logs
    - torch._prims_common.alert_not_deterministic
    - torch._C._jit_clear_class_registry
    - torch._C._set_graph_executor_optimize
    - torch._check_is_size
    - torch.onnx.register_custom_op_symbolic
    - torch.onnx.unregister_custom_op_symbolic
    - torch.jit._builtins._register_builtin
    - torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp
    - torch.set_autocast_cache_enabled
    - torch.backends.cuda.enable_cudnn_sdp
    - torch.backends.cuda.enable_flash_sdp
    - torch.backends.cuda.enable_math_sdp
    - torch.backends.cuda.enable_mem_efficient_sdp
    - torch.backends.mha.set_fastpath_enabled
    - torch.clear_autocast_cache
    - torch.compiler.cudagraph_mark_step_begin
    - torch.compiler.reset
    - torch.cuda.init
    - torch.cuda.ipc_collect
    - torch.cuda.nvtx.mark
    - torch.cuda.nvtx.range_pop
    - torch.cuda.nvtx.range_push
    - torch.jit.enable_onednn_fusion
    - torch.jit.set_fusion_strategy
    - torch.multiprocessing.set_sharing_strategy
    - torch.set_flush_denormal
    - torch.set_warn_always
  sig: "*args, **kwargs"
  support: no_effect
  returns: none
  note: The call tunes or informs PyTorch's runtime, and means nothing to MindSpore
  samples: [code: "result = torch._C._log_api_usage_once('model')"]

# Mixed precision

torch.autocast:
  kind: class
  aliases: [torch.amp.autocast, torch.amp.autocast_mode.autocast]
  sig: device_type, dtype=None, enabled=True, cache_enabled=None
  support: Autocast
  sets: autocast
  counterpart: ms.amp.auto_mixed_precision
  note: &on_network MindSpore sets mixed precision on a network, and not on a block of code
  samples:
    - code: |
        @torch.autocast("cpu", enabled=False)
        def square(x):
            return x @ x
        with torch.autocast("cpu"):
            result = square(torch.ones(2, 2)), torch.ones(2, 2) @ torch.ones(2, 2)
    - code: |
        with torch.autocast(device_type="cpu", dtype=torch.float16):
            result = F.linear(f32(2,3), f32(4,3))
  native: &uncast
    cases:
      - when: {enabled: ["False"]}
        to: ms_support.autocast
      - to: ms_support.autocast
        review:
          why: Nothing is cast, so results are float32 where PyTorch's are half precision
          advice: for its speed, pass the network to ms.amp.auto_mixed_precision
    support: autocast

torch.cuda.amp.autocast:
  kind: class
  aliases: [torch.cuda.amp.autocast_mode.autocast]
  sig: enabled=True, dtype=torch.float16, cache_enabled=True
  support: AcceleratorAutocast
  sets: autocast
  counterpart: ms.amp.auto_mixed_precision
  note: *on_network
  samples:
    - code: |
        with torch.cuda.amp.autocast(), torch.cuda.amp.autocast(False):
            result = torch.ones(2, 2) @ torch.ones(2, 2)
  native: *uncast

torch.cpu.amp.autocast:
  kind: class
  sig: enabled=True, dtype=torch.bfloat16, cache_enabled=True
  support: CpuAutocast
  sets: autocast
  counterpart: ms.amp.auto_mixed_precision
  note: *on_network
  samples:
    - code: |
        with torch.cpu.amp.autocast():
            result = torch.ones(2, 2) @ torch.ones(2, 2)
    - code: |
        with torch.cpu.amp.autocast(False):
            result = torch.ones(2, 2) @ torch.ones(2, 2)
  native: *uncast

torch.is_autocast_enabled:
  sig: device_type='cuda'
  support: is_autocast_enabled
  returns: bool
  note: *on_network
  samples:
    - code: |
        with torch.autocast("cpu"):
            result = [torch.is_autocast_enabled("cpu"), torch.is_autocast_enabled()]
        result.append(torch.is_autocast_enabled("cpu"))

torch.is_autocast_cpu_enabled:
  sig: ""
  template: ms_support.is_autocast_enabled("cpu")
  returns: bool
  samples: [code: "result = torch.is_autocast_cpu_enabled()"]

torch.get_autocast_dtype:
  sig: device_type
  support: get_autocast_dtype
  returns: dtype
  note: *on_network
  samples:
    - code: |
        with torch.autocast("cpu", torch.float16):
            result = [torch.get_autocast_dtype("cpu") == torch.float16]
        result.append(torch.get_autocast_dtype("cpu") == torch.bfloat16)

torch.get_autocast_gpu_dtype:
  sig: ""
  template: ms_support.get_autocast_dtype("cuda")
  returns: dtype
  samples: [code: "result = torch.get_autocast_gpu_dtype() == torch.float16"]

torch.get_autocast_cpu_dtype:
  sig: ""
  template: ms_support.get_autocast_dtype("cpu")
  returns: dtype
  samples: [code: "result = torch.get_autocast_cpu_dtype() == torch.bfloat16"]

torch.amp.custom_fwd:
  aliases: [torch.cuda.amp.custom_fwd]
  sig: "*args, **kwargs"
  support: custom_fwd
  returns: any
  note: *on_network
  samples: &custom_regions
    - code: |
        class Square(torch.autograd.Function):
            @staticmethod
            @torch.amp.custom_fwd(device_type="cpu")
            def forward(ctx, x):
                ctx.save_for_backward(x)
                return x @ x

            @staticmethod
            @torch.amp.custom_bwd(device_type="cpu")
            def backward(ctx, outer):
                (x,) = ctx.saved_tensors
                return outer @ x.t() + x.t() @ outer

        class Exact(torch.autograd.Function):
            @staticmethod
            @torch.amp.custom_fwd(device_type="cpu", cast_inputs=torch.float32)
            def forward(ctx, x):
                return x @ x

        weight = nn.Parameter(torch.tensor([[1.0, 2.0], [0.5, -1.0]]))
        with torch.autocast("cpu", torch.float16):
            squared = Square.apply(weight)
            exact = Exact.apply(squared.detach())
        squared.float().sum().backward()
        result = squared.detach(), exact, weight.grad

torch.amp.custom_bwd:
  aliases: [torch.cuda.amp.custom_bwd]
  sig: "*args, **kwargs"
  support: custom_bwd
  returns: any
  note: *on_network
  samples: *custom_regions

torch.amp.GradScaler:
  kind: class
  aliases: [torch.GradScaler, torch.amp.grad_scaler.GradScaler]
  sig: device='cuda', init_scale=65536.0, growth_factor=2.0, backoff_factor=0.5, growth_interval=2000, enabled=True
  support: GradScaler
  members: &scaler {"scale()": tensor, "get_scale()": float, "state_dict()": object, "load_state_dict()": none, "step()": any}
  counterpart: ms.amp.DynamicLossScaler
  note: &scaler_note MindSpore's scaler takes gradients as arguments, and leaves it to the caller to skip a step
  samples:
    - code: |
        weight = nn.Parameter(torch.tensor([1.0, -2.0]))
        optimizer = torch.optim.SGD([weight], lr=0.1)
        scaler = torch.amp.GradScaler("cpu", init_scale=8, growth_interval=2)
        result = []
        for factor in (1.0, 2.0, float("inf"), 3.0):
            optimizer.zero_grad()
            scaler.scale((weight * weight).sum() * factor).backward()
            if factor == 2:
                scaler.unscale_(optimizer)
                result.append(weight.grad.clone())
            scaler.step(optimizer)
            scaler.update()
            result += [weight.detach().clone(), scaler.state_dict()]

torch.cuda.amp.GradScaler:
  kind: class
  aliases: [torch.cuda.amp.grad_scaler.GradScaler]
  sig: init_scale=65536.0, growth_factor=2.0, backoff_factor=0.5, growth_interval=2000, enabled=True
  support: AcceleratorGradScaler
  members: *scaler
  counterpart: ms.amp.DynamicLossScaler
  note: *scaler_note
  samples: [code: "scaler = torch.cuda.amp.GradScaler(4.0); result = [scaler.scale(torch.ones(1)), scaler.state_dict()]"]

# Compilers

torch.jit:
  kind: namespace
  unsupported:
    why: TorchScript has no conversion
    advice: ms.jit compiles a function, and ms.export writes a network as MindIR

torch._jit_internal:
  kind: namespace
  unsupported: {why: The API is internal to TorchScript, advice: remove it}

torch.compiler: &dynamo
  kind: namespace
  unsupported: {why: The API configures PyTorch's compiler, advice: "remove it, and compile with ms.jit"}
torch._dynamo: *dynamo
torch._inductor: *dynamo

torch._dynamo._trace_wrapped_higher_order_op.TransformGetItemToIndex:
  sig: ""
  support: indexing_by_grids
  returns: object
  review:
    why: >-
      Within the block, nested vmaps over indices call their function once, on whole grids, and compare ten places
      with single calls
    advice: check that the function treats each index on its own, as a mask's does
  samples:
    - code: |
        from torch._dynamo._trace_wrapped_higher_order_op import TransformGetItemToIndex
        padding = mask(2,5)
        def keeps(batch, query, key):
            return query.new_ones((), dtype=torch.bool) & (key <= query + 1) & padding[batch, key]
        def counts(batch, query, key):
            return padding[batch].sum() + torch.stack([query, key]).max()
        result = []
        for function in (keeps, counts, lambda batch, query, key: key > 2):
            for dims in ((None, None, 0), (None, 0, None), (0, None, None)):
                function = torch.vmap(function, in_dims=dims, out_dims=0)
            with TransformGetItemToIndex():
                result.append(function(torch.arange(2), torch.arange(1, 4), torch.arange(5)))

torch._dynamo.config:
  kind: value
  aliases: [torch._inductor.config, torch._functorch.config, torch.compiler.config]
  to: ms_support.compiler_options
  returns: object
  note: Nothing is compiled, so the compiler's options keep their values and have no effect
  samples:
    - code: |
        torch._dynamo.config.verbose = False
        torch._inductor.config.triton.cudagraphs = False
        result = [torch._dynamo.config.verbose, torch._dynamo.config.cache_size_limit]

torch.compiler.list_backends:
  aliases: [torch._dynamo.list_backends]
  sig: "*args, **kwargs"
  support: compiler_backends
  returns: list
  note: Nothing is compiled, so only the default backend is listed, and any name is taken
  samples: [code: "result = 'inductor' in torch.compiler.list_backends()"]

torch.jit.script:
  aliases: [torch.compile, torch.compiler.compile, torch.jit.script_method, torch.jit.script_if_tracing, torch.jit.freeze, torch.jit.optimize_for_inference]
  sig: "*args, **kwargs"
  support: eager
  returns: any
  counterpart: ms.jit
  note: The code runs eagerly, and has no `save` or `graph`; ms.jit compiles it, once `tomind verify --jit` agrees
  samples:
    - code: |
        result = torch.jit.script(nn.ReLU())(torch.tensor([1.0, -2.0]))
    - code: |
        @torch.compile(disable=True)
        def double(x):
            return x * 2
        result = double(torch.ones(2))

torch.jit.ignore:
  aliases:
    - torch.jit.unused
    - torch.jit.export
    - torch.jit.interface
    - torch.jit._overload
    - torch.jit._overload_method
    - torch.jit._script_if_tracing
    - torch._jit_internal.weak_module
    - torch._jit_internal.weak_script
    - torch._jit_internal.weak_script_method
    - torch._jit_internal._copy_to_script_wrapper
    - torch.compiler.allow_in_graph
    - torch.compiler.assume_constant_result
    - torch.compiler.disable
    - torch._dynamo.allow_in_graph
    - torch._dynamo.disable
    - torch._dynamo.assume_constant_result
    - torch._dynamo.disallow_in_graph
    - torch._dynamo.forbid_in_graph
    - torch._dynamo.run
    - torch._disable_dynamo
    - torch._jit_internal.unused
    - torch._jit_internal.ignore
    - torch._jit_internal.export
    - torch._jit_internal._overload
    - torch._jit_internal._overload_method
    - torch.fx.has_side_effect
    - torch.fx.node.has_side_effect
    - torch.fx._symbolic_trace.wrap
    - torch.fx.wrap
  sig: "*args, **kwargs"
  support: eager
  returns: any
  note: The decorator marks code for a compiler, and means nothing when it runs eagerly
  samples:
    - code: |
        class Net(nn.Module):
            @torch.jit.unused
            @property
            def width(self):
                return 3

            @torch.jit.ignore()
            def forward(self, x):
                return x * self.width
        result = Net()(torch.ones(2))

torch.jit.ScriptModule:
  kind: layer
  sig: optimize=None
  support: ScriptModule
  returns: any
  note: The class is a Cell that runs eagerly, and has no `save` or `graph`
  samples:
    - code: |
        net = torch.jit.ScriptModule()
        result = [isinstance(net, nn.Module), isinstance(nn.Module(), torch.jit.ScriptModule)]

torch.jit.trace:
  aliases: [torch.jit.trace_module]
  sig: "*args, **kwargs"
  support: eager_trace
  returns: any
  counterpart: ms.jit
  note: The code runs eagerly
  review:
    why: Nothing is traced, so branches and the training mode are not frozen, and there is no `save`
    advice: ms.export writes a network as MindIR
  samples: [code: "result = torch.jit.trace(nn.ReLU(), torch.ones(2))(torch.tensor([1.0, -2.0]))"]

torch.jit.load:
  unsupported:
    why: MindSpore cannot run a TorchScript file
    advice: convert the model's source, and load its state_dict

torch.jit.is_scripting:
  aliases:
    - torch.jit.is_tracing
    - torch._jit_internal.is_scripting
    - torch.compiler.is_compiling
    - torch.compiler.is_dynamo_compiling
    - torch.compiler.is_exporting
    - torch._dynamo.is_compiling
    - torch._utils.is_compiling
    - torch._dynamo.external_utils.is_compiling
    - torch.fx._symbolic_trace.is_fx_tracing
    - torch.fx._symbolic_trace.is_fx_symbolic_tracing
    - torch._C._is_tracing
    - torch._C._are_functorch_transforms_active
    - torch._C._is_torch_function_mode_enabled
    - torch.autograd._profiler_enabled
    - torch.is_anomaly_enabled
    - torch.is_warn_always_enabled
    - torch.is_vulkan_available
    - torch.onnx.is_in_onnx_export
  sig: ""
  template: "False"
  returns: bool
  samples: [code: "result = torch.jit.is_scripting()"]

torch._C._get_tracing_state:
  sig: ""
  template: None
  returns: none
  samples: [code: "result = torch._C._get_tracing_state()"]

torch.jit.annotate:
  sig: the_type, the_value
  template: $the_value
  support: annotated_value
  returns: any
  note: A type for TorchScript means nothing to eager code
  samples: ["int, 3"]

torch.jit.Attribute:
  sig: value, type
  template: $value
  args: {type: {drop: true, why: eager code has no use for the type}}
  returns: any
  note: The result is the value itself, as it is inside a ScriptModule
  samples: [code: "made = torch.jit.Attribute(2.0, float); result = getattr(made, 'value', made)"]

torch.jit._unwrap_optional:
  sig: x
  template: $x
  returns: same
  samples: ["f32(2)"]

torch.jit.isinstance:
  sig: obj, target_type
  support: matches_annotation
  returns: bool
  note: MindSpore has no `isinstance` for types such as List[Tensor]
  samples:
    - code: |
        from typing import Dict, List, Optional, Tuple
        values = [[torch.ones(1)], [1], (1, "a"), {"a": 1}, None]
        kinds = [List[torch.Tensor], Tuple[int, str], Dict[str, int], Optional[int]]
        result = [torch.jit.isinstance(value, kind) for value in values for kind in kinds]

torch.jit.annotations.List:
  kind: value
  aliases: [torch._jit_internal.List]
  to: ms_support.type_hints.List
  returns: object
  samples: [code: "import typing; result = torch.jit.annotations.List is typing.List"]

torch.jit.annotations.Dict:
  kind: value
  aliases: [torch._jit_internal.Dict]
  to: ms_support.type_hints.Dict
  returns: object
  samples: [code: "import typing; result = torch.jit.annotations.Dict is typing.Dict"]

torch.jit.annotations.Tuple:
  kind: value
  aliases: [torch._jit_internal.Tuple]
  to: ms_support.type_hints.Tuple
  returns: object
  samples: [code: "import typing; result = torch.jit.annotations.Tuple is typing.Tuple"]

torch.jit.annotations.Optional:
  kind: value
  aliases: [torch._jit_internal.Optional]
  to: ms_support.type_hints.Optional
  returns: object
  samples: [code: "import typing; result = torch.jit.annotations.Optional is typing.Optional"]

torch.jit.Final:
  kind: value
  aliases: [torch._jit_internal.Final]
  to: ms_support.type_hints.Final
  returns: object
  samples: [code: "import typing; result = torch.jit.Final is typing.Final"]

torch.fx:
  kind: namespace
  unsupported:
    why: MindSpore does not trace to an editable graph
    advice: mindspore.rewrite edits a network's source, and hooks read its layers' outputs

torch.export: &export
  kind: namespace
  unsupported:
    why: MindSpore does not capture PyTorch's graphs
    advice: write the network with ms.export(net, *inputs, file_name=..., file_format="MINDIR")
torch.package: *export
torch.utils.mobile_optimizer: *export

torch.onnx:
  kind: namespace
  unsupported:
    why: PyTorch's exporter cannot read a Cell
    advice: write ms.onnx.export(net, *inputs, file_name=...), which compiles the network first

torch.onnx.operators.shape_as_tensor:
  aliases: [torch._shape_as_tensor]
  sig: x
  template: ms.tensor($x.shape, dtype=ms.int64)
  returns: int_tensor
  samples: [code: "result = torch._shape_as_tensor(torch.ones(2, 3))"]

torch.onnx.operators.reshape_from_tensor_shape:
  aliases: [torch._reshape_from_tensor]
  sig: x, shape
  template: $x.reshape($shape.tolist())
  returns: view
  samples: [code: "result = torch._reshape_from_tensor(torch.arange(6), torch.tensor([3, 2]))"]

torch.utils.cpp_extension: &native
  kind: namespace
  unsupported:
    why: Code built against PyTorch cannot be loaded
    advice: port the kernel to ops.Custom or ops.CustomOpBuilder
torch.ops: *native
torch.library: *native
torch.classes: *native

torch.utils.cpp_extension.CUDA_HOME:
  kind: value
  aliases: [torch.utils.cpp_extension.ROCM_HOME]
  template: None
  returns: none
  note: Extensions for PyTorch cannot be built, so code that checks takes its fallback
  samples: [code: "from torch.utils.cpp_extension import ROCM_HOME; result = ROCM_HOME"]

torch.ao: &quantization
  kind: namespace
  unsupported:
    why: MindSpore itself neither quantizes nor prunes
    advice: use its separate package, MindSpore Golden Stick
torch.quantization: *quantization
torch.nn.quantized: *quantization
torch.nn.intrinsic: *quantization
torch.nn.qat: *quantization

torch._C: &internal
  kind: namespace
  unsupported: {why: "The API is internal to PyTorch, and has no counterpart", advice: use a public API}
torch._utils: *internal

torch.overrides:
  kind: namespace
  unsupported: {why: MindSpore has no __torch_function__ protocol, advice: call the subclass's own functions directly}

torch.overrides.has_torch_function:
  aliases: [torch.overrides.has_torch_function_unary, torch.overrides.has_torch_function_variadic,
    torch.nn.functional.has_torch_function, torch.nn.functional.has_torch_function_unary,
    torch.nn.functional.has_torch_function_variadic]
  sig: "*args"
  support: has_overrides
  returns: bool
  note: MindSpore has no __torch_function__ protocol
  samples: ["[f32(2)]"]

torch._utils._flatten_dense_tensors:
  sig: tensors
  support: flatten_dense_tensors
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["[f32(2,3), f32(4)]"]

torch._utils._unflatten_dense_tensors:
  sig: flat, tensors
  support: unflatten_dense_tensors
  returns: views
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(10), [f32(2,3), f32(4)]"]

# Profilers and debugging

torch.profiler: &profiler
  kind: namespace
  unsupported:
    why: MindSpore's profiler writes its results to a folder, and has no table of events to print
    advice: write `with mindspore.profiler.profile(...)`
torch.autograd.profiler: *profiler
torch.utils.benchmark:
  kind: namespace
  unsupported:
    why: MindSpore has no such timer, and launches work asynchronously
    advice: use timeit, and read a result in each run

torch.profiler.record_function:
  kind: class
  aliases:
    - torch.autograd.profiler.record_function
    - torch.autograd.profiler.emit_nvtx
    - torch.cuda.nvtx.range
    - torch.backends.cuda.sdp_kernel
    - torch.jit.optimized_execution
    - torch.jit.fuser
    - torch._C.DisableTorchFunction
    - torch._C.DisableTorchFunctionSubclass
    - torch._C._DisableTorchDispatch
    - torch._C._DisableFuncTorch
    - torch._dynamo.config.patch
    - torch._inductor.config.patch
    - torch.compiler.set_stance
    - torch.jit.strict_fusion
  sig: "*args, **kwargs"
  support: plain_scope
  note: The call labels or tunes a block for PyTorch's runtime, and means nothing to MindSpore
  samples:
    - code: |
        with torch.profiler.record_function("double"):
            result = torch.ones(2) * 2

torch.autograd.set_detect_anomaly:
  kind: class
  aliases: [torch.autograd.anomaly_mode.set_detect_anomaly]
  sig: mode, check_nan=True
  cases:
    - when: {mode: ["False"]}
      to: ms_support.plain_scope
    - to: ms_support.plain_scope
      review: &no_anomalies
        why: Nothing checks the backward pass for NaN
        advice: test the gradients with ops.isfinite
  support: plain_scope
  note: &anomaly_note MindSpore has no anomaly mode
  samples:
    - code: |
        with torch.autograd.set_detect_anomaly(True), torch.autograd.set_detect_anomaly(False):
            result = f32(2) * 2

torch.autograd.detect_anomaly:
  kind: class
  aliases: [torch.autograd.anomaly_mode.detect_anomaly]
  sig: check_nan=True
  support: plain_scope
  note: *anomaly_note
  review: *no_anomalies
  samples:
    - code: |
        with torch.autograd.detect_anomaly():
            result = f32(2) * 2

torch.utils.checkpoint.get_device_states:
  sig: "*args"
  support: get_device_states
  returns: any
  note: &host_state The host and the accelerator share one random stream, which `get_rng_state` covers
  samples: [code: "from torch.utils.checkpoint import get_device_states; result = get_device_states(f32(2))"]

torch.utils.checkpoint.set_device_states:
  sig: devices, states, *, device_type=None
  support: no_effect
  returns: none
  note: *host_state
  samples: [code: "from torch.utils.checkpoint import set_device_states; result = set_device_states([], [], device_type='cpu')"]

torch.autograd._is_checkpoint_valid:
  sig: ""
  template: "True"
  returns: bool
  samples: [code: "result = torch.autograd._is_checkpoint_valid()"]

torch.types:
  kind: namespace
  unsupported: {why: The names are aliases for annotations, advice: write the Python types}

torch.utils._pytree:
  kind: namespace
  unsupported: {why: Of these internals only the common functions are converted, advice: use tree_flatten or tree_map}

# Several devices and processes

torch.nn.parallel:
  kind: namespace
  unsupported:
    why: A MindSpore process uses one device
    advice: use DistributedDataParallel, with a process for each card

torch.nn.DataParallel:
  kind: layer
  aliases: [torch.nn.parallel.DataParallel, torch.nn.parallel.data_parallel.DataParallel]
  sig: module, device_ids=None, output_device=None, dim=0
  cases:
    - to: ms_support.DataParallel
      review: &not_split
        why: The model runs on one device, so its arguments are no longer split along dimension 0
        advice: check memory, batch statistics and results that had a row for each device
  support: DataParallel
  returns: any
  members: {module: module}
  note: MindSpore has no DataParallel; the support package's wrapper keeps the `module.` prefix of the keys
  samples:
    - {init: "nn.Linear(3, 2)", call: "f32(4,3)"}
    - code: |
        net = nn.DataParallel(nn.Dropout().eval())
        result = [net.training, net.module.training, isinstance(net, nn.DataParallel)]

torch.nn.parallel.DistributedDataParallel:
  kind: layer
  aliases: [torch.nn.parallel.distributed.DistributedDataParallel]
  sig: module, *args, **kwargs
  support: DistributedDataParallel
  returns: any
  members: {module: module}
  counterpart: ms.parallel.distributed.DistributedDataParallel
  note: >-
    MindSpore's `{api}` does not run on CPU; the support package's wrapper averages gradients after `backward()`, and
    keeps the `module.` prefix of the keys
  samples:
    - code: |
        net = nn.ReLU()
        if torch.distributed.is_initialized():
            net = nn.parallel.DistributedDataParallel(net)
        result = isinstance(net, nn.parallel.DistributedDataParallel)

torch.nn.parallel.data_parallel:
  aliases: [torch.nn.parallel.data_parallel.data_parallel]
  sig: module, inputs, device_ids=None, output_device=None, dim=0, module_kwargs=None
  support: data_parallel
  returns: any
  note: The module is simply called, on one device
  review: *not_split
  samples:
    - code: |
        net, x = nn.ReLU(), torch.tensor([1.0, -2.0])
        result = nn.parallel.data_parallel(net, x, [0]) if x.is_cuda else net(x)

# Checks

torch._check:
  sig: cond, message=None
  support: check_that
  returns: none
  note: {mindspore: MindSpore has no such function, routine: true}
  samples:
    - code: |
        try:
            torch._check(torch.ones(2).dim() == 2, lambda: "needs a matrix")
        except RuntimeError as error:
            result = str(error)

torch._assert_async:
  sig: input, assert_msg='Expected Tensor with single nonzero value, but got zero'
  support: check_nonzero
  returns: none
  note: {mindspore: MindSpore has no such function, routine: true}
  samples:
    - code: |
        torch._assert_async(torch.ones(2).sum() == 2)
        try:
            torch._assert_async(torch.ones(2).sum() > 2, "too small")
        except RuntimeError as error:
            result = str(error)

torch._assert:
  sig: condition, message
  support: assert_that
  returns: none
  note: {mindspore: MindSpore has no such function, routine: true}
  samples:
    - code: |
        try:
            torch._assert(torch.ones(2).dim() == 2, "needs a matrix")
        except AssertionError as error:
            result = str(error)

# Logs and downloads

torch.utils.tensorboard:
  kind: namespace
  unsupported:
    why: Of TensorBoard's writers only SummaryWriter is converted
    advice: MindSpore's own writer is ms.SummaryRecord

torch.utils.tensorboard.SummaryWriter:
  kind: class
  aliases: [torch.utils.tensorboard.writer.SummaryWriter]
  sig: log_dir=None, comment='', purge_step=None, max_queue=10, flush_secs=120, filename_suffix=''
  support: SummaryWriter
  counterpart: ms.SummaryRecord
  note: >-
    The support package writes the same events for TensorBoard; graphs, videos, meshes and custom layouts give a
    warning
  samples:
    - code: |
        import importlib.util, os, tempfile
        result = []
        if importlib.util.find_spec("tensorboard"):  # PyTorch's writer needs it
            from torch.utils.tensorboard import SummaryWriter
            with tempfile.TemporaryDirectory() as folder, SummaryWriter(folder) as writer:
                writer.add_scalars("loss", {"train": torch.tensor(0.5)}, 3)
                result = sorted(name.split(".")[0] for name in os.listdir(folder))

torch.hub:
  kind: namespace
  unsupported:
    why: The API runs PyTorch code from another repository
    advice: convert that repository too, and import the model from it

torch.hub.load_state_dict_from_url:
  aliases: [torch.utils.model_zoo.load_url]
  sig: url, model_dir=None, map_location=None, progress=True, check_hash=False, file_name=None, weights_only=False
  support: load_state_dict_from_url
  returns: state
  note: MindSpore cannot read PyTorch's files, so the support package does, and uses PyTorch's cache folder
  samples:
    - code: |
        import pathlib, tempfile
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "net.pth")
            torch.save({"weight": torch.ones(2)}, path)
            torch.hub.load_state_dict_from_url(path.as_uri(), folder + "/cache", progress=False)
            path.unlink()
            result = torch.hub.load_state_dict_from_url(path.as_uri(), folder + "/cache")

torch.hub.download_url_to_file:
  sig: url, dst, hash_prefix=None, progress=True
  support: download_url_to_file
  returns: none
  note: MindSpore has no such function; the support package's version shows no progress bar
  samples:
    - code: |
        import os, pathlib, tempfile
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "source")
            path.write_text("abc")
            torch.hub.download_url_to_file(path.as_uri(), folder + "/good", "ba7816bf", False)
            try:
                torch.hub.download_url_to_file(path.as_uri(), folder + "/bad", "0000", False)
            except RuntimeError:
                result = sorted(os.listdir(folder))

torch.hub.get_dir:
  sig: ""
  support: get_hub_dir
  returns: str
  note: &hub_folder Downloads stay in PyTorch's cache folder
  samples: &hub_dir
    - code: |
        before = torch.hub.get_dir()
        torch.hub.set_dir("weights")
        result = [before, torch.hub.get_dir()]
        torch.hub.set_dir(before)

torch.hub._get_torch_home:
  sig: ""
  support: get_cache_home
  returns: str
  note: *hub_folder
  samples: [code: "result = torch.hub._get_torch_home()"]

torch.hub.HASH_REGEX:
  kind: value
  to: ms_support.HASH_IN_NAME
  returns: object
  samples: [code: "result = torch.hub.HASH_REGEX.search('net-0a1b.pth')[1]"]

torch.hub.urlparse:
  kind: value
  to: ms_support.parse_url
  returns: object
  samples: [code: "result = torch.hub.urlparse('file:///weights/net.pth').path"]

torch.hub.tqdm:
  aliases: [torch.utils.model_zoo.tqdm]
  sig: "*args, **kwargs"
  support: progress_bar
  returns: object
  note: The class is tqdm's own, which must be installed
  samples:
    - code: |
        with torch.hub.tqdm(total=3, disable=True) as bar:
            result = bar.update(2)

torch.hub.set_dir:
  sig: d
  support: set_hub_dir
  returns: none
  note: *hub_folder
  samples: *hub_dir

# Control flow and numbers for the compiler, which eager code writes in plain Python

torch.cond:
  sig: pred, true_fn, false_fn, operands=()
  template: ($true_fn if $pred else $false_fn)(*$operands)
  returns: any
  samples: [code: "result = torch.cond(False, torch.sin, torch.cos, (f32(2,3).data,))"]

torch.sym_int:
  sig: a
  template: int($a)
  returns: int
  samples: ["-2.5"]

torch.sym_float:
  sig: a
  template: float($a)
  returns: float
  samples: ["2"]

torch.sym_max:
  sig: a, b
  template: max($a, $b)
  returns: number
  samples: ["2, -3"]

torch.sym_min:
  sig: a, b
  template: min($a, $b)
  returns: number
  samples: ["2, -3"]

torch.sym_not:
  sig: a
  template: not $a
  returns: bool
  samples: ["True"]

torch.sym_ite:
  sig: b, t, f
  template: $t if $b else $f
  returns: any
  samples: ["False, 1, 2"]

torch.while_loop:
  unsupported: {why: The function builds a loop for PyTorch's compiler, advice: write a Python while loop}
