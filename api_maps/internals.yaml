version: 2

# What libraries take from PyTorch's private modules, and the questions that they ask about the build.

torch._VF: {kind: namespace, same_as: torch}
torch._C._VariableFunctions: {kind: namespace, same_as: torch}
torch.functional.F: {kind: namespace, same_as: torch.nn.functional}
torch.functional: {kind: namespace, same_as: torch}
torch._tensor: {kind: namespace, same_as: torch}
torch._C._nn: {kind: namespace, same_as: torch.nn.functional}

# Probes

torch.backends.mkl.is_available:
  aliases:
    - torch.backends.openmp.is_available
    - torch.backends.mkldnn.is_available
    - torch.backends.cuda.flash_sdp_enabled
    - torch.backends.cuda.mem_efficient_sdp_enabled
    - torch.backends.cuda.math_sdp_enabled
    - torch.backends.cuda.cudnn_sdp_enabled
    - torch.backends.mha.get_fastpath_enabled
    - torch._dynamo.is_dynamo_supported
    - torch._dynamo.eval_frame.is_dynamo_supported
    - torch.is_autocast_cache_enabled
    - torch.is_anomaly_check_nan_enabled
    - torch.cpu.is_initialized
    - torch.distributed.is_gloo_available
  sig: ""
  template: "True"
  returns: bool
  samples: [code: "result = torch.backends.cuda.math_sdp_enabled()"]

torch.xpu.is_initialized:
  aliases:
    - torch.mtia.is_initialized
    - torch.cuda._is_in_bad_fork
    - torch.cuda.is_tf32_supported
    - torch.backends.cuda.is_flash_attention_available
    - torch.backends.cusparselt.is_available
    - torch.jit.onednn_fusion_enabled
  sig: ""
  template: "False"
  returns: bool
  samples: [code: "result = torch.xpu.is_initialized()"]

torch._C._functorch.is_batchedtensor:
  aliases:
    - torch._C._functorch.is_functorch_wrapped_tensor
    - torch._C._functorch.is_gradtrackingtensor
    - torch._subclasses.fake_tensor.is_fake
    - torch._is_functional_tensor
    - torch.backends.cudnn.is_acceptable
    - torch.backends.mps.is_macos_or_newer
    - torch.backends.mps.is_macos13_or_newer
    - torch.masked.is_masked_tensor
    - torch.is_storage
    - torch.is_distributed
  sig: "*args"
  support: has_overrides
  returns: bool
  note: Converted code has only plain tensors, on one of MindSpore's devices
  samples: [code: "result = torch.is_storage(torch.ones(2))"]

torch.xpu.device_count:
  aliases: [torch.mps.device_count, torch.mtia.device_count]
  sig: ""
  template: "0"
  returns: int
  samples: [code: "result = torch.xpu.device_count()"]

torch.cpu.device_count:
  sig: ""
  template: "1"
  returns: int
  samples: [code: "result = torch.cpu.device_count()"]

torch.backends.cudnn.version:
  sig: ""
  template: None
  returns: none
  samples: [code: "result = torch.backends.cudnn.version() if not torch.backends.cudnn.is_available() else None"]

torch.backends.cpu.get_cpu_capability:
  sig: ""
  template: "'AVX2'"
  returns: str
  note: Libraries ask for the capability to choose among PyTorch's kernels, and ms_support follows those for AVX2
  samples: [code: "result = torch.backends.cpu.get_cpu_capability().isupper()"]

torch.has_lapack:
  kind: value
  aliases: [torch.has_mkl, torch.has_openmp, torch.has_spectral, torch.has_mkldnn, torch._C.has_lapack, torch._C.has_mkl]
  template: "True"
  returns: bool
  samples: [code: "result = torch.has_lapack"]

torch._C._has_xpu:
  kind: value
  aliases: [torch.has_mps, torch._C._has_mps, torch.version.debug, torch.cuda.has_magma, torch.autograd.profiler._is_profiler_enabled]
  template: "False"
  returns: bool
  samples: [code: "result = torch._C._has_xpu"]

torch._C._has_cuda:
  kind: value
  aliases: [torch.has_cuda, torch.has_cudnn]
  template: ms_support.has_accelerator()
  returns: bool
  samples: [code: "result = torch._C._has_cuda and torch.cuda.is_available()"]

torch.torch_version.TorchVersion:
  kind: class
  support: Version
  note: The version compares releases number by number, as `torch.__version__` does
  samples: [code: "result = torch.torch_version.TorchVersion('1.9') < '1.10'"]

torch.multiprocessing.cpu_count:
  sig: ""
  to: ms_support.processes.cpu_count
  returns: int
  samples: [code: "result = torch.multiprocessing.cpu_count()"]

torch.multiprocessing.current_process:
  sig: ""
  to: ms_support.processes.current_process
  returns: object
  samples: [code: "result = torch.multiprocessing.current_process().name"]

torch.amp.is_autocast_available:
  aliases: [torch.amp.autocast_mode.is_autocast_available, torch._dynamo.utils.is_compile_supported]
  sig: device_type
  template: $device_type in ("cpu", "cuda")
  returns: bool
  samples: ["'cpu'", "'meta'"]

torch.overrides.is_tensor_like:
  aliases: [torch.autograd.is_tensor_like]
  sig: inp
  template: isinstance($inp, ms.Tensor)
  returns: bool
  samples: ["f32(2)", "3"]

# Classes of tracers and compilers

torch.fx.Proxy:
  kind: value
  aliases:
    - torch.fx.proxy.Proxy
    - torch.fx.Node
    - torch.SymInt
    - torch.SymFloat
    - torch.SymBool
    - torch._subclasses.FakeTensor
    - torch._subclasses.fake_tensor.FakeTensor
    - torch._dynamo.OptimizedModule
    - torch._dynamo.eval_frame.OptimizedModule
    - torch.jit.RecursiveScriptModule
    - torch.jit._script.RecursiveScriptModule
    - torch.jit.ScriptFunction
    - torch.jit.TracedModule
    - torch.jit.TopLevelTracedModule
  to: ms_support.NeverMade
  returns: object
  note: Nothing is traced or compiled, so no value is an instance of this class
  samples: [code: "result = isinstance(torch.ones(2), torch.fx.Proxy)"]

torch.jit.TracerWarning:
  kind: value
  to: ms_support.TracerWarning
  returns: object
  samples: [code: "result = issubclass(torch.jit.TracerWarning, Warning)"]

torch.library.register_fake:
  aliases: [torch.library.impl_abstract, torch._custom_ops.impl_abstract]
  sig: "*args, **kwargs"
  support: tracing_registration
  returns: any
  note: Only PyTorch's compilers call the function that is registered
  samples:
    - code: |
        @torch.library.custom_op("samples::thrice", mutates_args=())
        def thrice(x: torch.Tensor) -> torch.Tensor:
            return x * 3

        @torch.library.register_fake("samples::thrice")
        def fake(x):
            return x
        result = thrice(torch.ones(2))

torch.library.custom_op:
  sig: "*args, **kwargs"
  support: custom_op
  returns: any
  counterpart: ops.Custom
  note: The Python function runs as it is, with the gradient that is registered on it
  samples:
    - code: |
        @torch.library.custom_op("samples::scale", mutates_args=())
        def scale(x: torch.Tensor, by: float = 2.0) -> torch.Tensor:
            return x * by

        @scale.register_fake
        def fake(x, by=2.0):
            return x

        def setup(ctx, inputs, output):
            ctx.by = inputs[1]

        scale.register_autograd(lambda ctx, gradient: (gradient * ctx.by * 5, None), setup_context=setup)
        x = f32(3).requires_grad_()
        scale(x).sum().backward()
        result = [scale(x, by=3.0), x.grad]

# Types

torch.types.Number:
  kind: value
  aliases: [torch._prims_common.NumberType]
  template: int | float | bool
  returns: object
  samples: [code: "result = [isinstance(x, torch.types.Number) for x in (1, 2.0, '3')]"]

torch.types.Device:
  kind: value
  aliases:
    - torch.types._size
    - torch.types._TensorOrTensors
    - torch._prims_common.DeviceLikeType
    - torch._jit_internal.Any
    - torch.jit.annotations.Any
    - torch.optim.optimizer.ParamsT
    - torch.nn.common_types._size_any_t
    - torch.nn.common_types._size_1_t
    - torch.nn.common_types._size_2_t
    - torch.nn.common_types._size_3_t
    - torch.nn.common_types._size_4_t
    - torch.nn.common_types._size_6_t
    - torch.nn.common_types._size_any_opt_t
    - torch.nn.common_types._size_2_opt_t
    - torch.nn.common_types._size_3_opt_t
    - torch.nn.common_types._ratio_2_t
    - torch.nn.common_types._ratio_any_t
  to: ms_support.type_hints.Any
  returns: object
  samples: [code: "import typing; result = typing.Optional[torch.types.Device] is not None"]

torch._C.TensorBase:
  kind: value
  aliases: [torch._C._TensorBase]
  to: ms.Tensor
  returns: object
  samples: [code: "result = isinstance(torch.ones(2), torch._C.TensorBase)"]

torch.typename:
  sig: obj, /
  support: typename
  returns: str
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["f32(2)", "i64(2)", "3", "dict"]

# torch._six, which PyTorch has removed

torch._six.string_classes:
  kind: value
  template: (str, bytes)
  returns: object
  samples:
    - code: |
        try:
            from torch._six import string_classes
        except ImportError:
            string_classes = (str, bytes)
        result = isinstance("a", string_classes)

torch._six.int_classes:
  kind: value
  template: int
  returns: object
  samples: [code: "result = isinstance(1, torch._six.int_classes if type(f32(1)).__module__ != 'torch' else int)"]

torch._six.container_abcs:
  kind: value
  to: ms_support.container_abcs
  returns: object
  samples: [code: "result = type(f32(1)).__module__ == 'torch' or isinstance([], torch._six.container_abcs.Iterable)"]

torch._six.inf:
  kind: value
  to: math.inf
  returns: float
  samples: [code: "result = type(f32(1)).__module__ == 'torch' or torch._six.inf > 1e308"]

torch._six.PY3:
  kind: value
  aliases: [torch._six.PY37]
  template: "True"
  returns: bool
  samples: [code: "result = type(f32(1)).__module__ == 'torch' or torch._six.PY3"]

# Helpers

_none_such: &none_such {mindspore: MindSpore has no such function, routine: true}

torch._C._nn._parse_to:
  sig: "*args, **kwargs"
  support: parse_to
  returns: [device, dtype, bool, object]
  note: *none_such
  samples:
    - code: |
        calls = [("cpu",), (torch.float64, True), (torch.ones(2),), (torch.device("cpu"), torch.int64)]
        found = [torch._C._nn._parse_to(*args) for args in calls]
        result = [[str(device), dtype == torch.float64, flag, form] for device, dtype, flag, form in found]

torch._utils._accumulate:
  sig: "*args"
  support: running_totals
  returns: any
  note: PyTorch has removed this function, which is itertools.accumulate
  samples: [code: "result = [1, 3] if type(f32(1)).__module__ == 'torch' else list(torch._utils._accumulate([1, 2]))"]

torch._utils._element_size:
  sig: dtype
  template: $dtype.itemsize
  returns: int
  samples: ["torch.float64"]

torch.nn.modules.module._addindent:
  sig: s_, numSpaces
  support: add_indent
  returns: str
  note: *none_such
  samples: ["'a\\nb\\nc', 2", "'a', 2"]

torch.nn.modules.module._EXTRA_STATE_KEY_SUFFIX:
  kind: value
  template: '"_extra_state"'
  returns: str
  samples: [code: "result = torch.nn.modules.module._EXTRA_STATE_KEY_SUFFIX"]

torch.nn.modules.module._IncompatibleKeys:
  kind: class
  sig: missing_keys, unexpected_keys
  support: IncompatibleKeys
  note: MindSpore's class for this is private
  samples: [code: "result = torch.nn.modules.module._IncompatibleKeys(['a'], []).missing_keys"]

torch.nn.modules.utils.consume_prefix_in_state_dict_if_present:
  sig: state_dict, prefix
  support: consume_prefix
  returns: none
  note: *none_such
  samples:
    - code: |
        result = {"module.a": 1, "b": 2, "module.module.c": 3}
        nn.modules.utils.consume_prefix_in_state_dict_if_present(result, "module.")

torch.nn.modules.utils._list_with_default:
  sig: out_size, defaults
  support: with_defaults
  returns: any
  note: *none_such
  samples: ["(None, 2), [1, 5, 7]", "3, [1, 5]"]

torch.utils.hooks.RemovableHandle:
  kind: class
  sig: hooks_dict, *, extra_dict=None
  support: RemovableHandle
  note: MindSpore's class for this is private
  samples:
    - code: |
        import collections
        hooks = collections.OrderedDict()
        with torch.utils.hooks.RemovableHandle(hooks) as handle:
            hooks[handle.id] = print
            result = [len(hooks)]
        result.append(len(hooks))

# Nested containers

_tree: &tree
  returns: any
  note: MindSpore has no functions for nested containers

torch.utils._pytree.tree_flatten:
  <<: *tree
  sig: tree, is_leaf=None
  support: tree_flatten
  samples: &round_trip
    - code: |
        import collections
        from torch.utils._pytree import TreeSpec, tree_flatten, tree_unflatten
        Pair = collections.namedtuple("Pair", "a b")
        leaves, spec = tree_flatten({"z": [1, None, (f32(2),)], "a": Pair(2, collections.OrderedDict(k=3)), "s": {4}})
        again = tree_unflatten(range(6), spec)
        result = [leaves[:5], again, again["a"].b, spec.num_leaves, type(spec) is TreeSpec]

torch.utils._pytree.tree_unflatten:
  <<: *tree
  sig: leaves, treespec
  support: tree_unflatten
  samples: *round_trip

torch.utils._pytree.TreeSpec:
  <<: *tree
  kind: class
  support: TreeSpec
  samples: *round_trip

torch.utils._pytree.tree_leaves:
  <<: *tree
  sig: tree, is_leaf=None
  support: tree_leaves
  samples: [code: "result = torch.utils._pytree.tree_leaves([1, {'a': (2, 3)}], lambda node: type(node) is tuple)"]

torch.utils._pytree.tree_structure:
  <<: *tree
  sig: tree, is_leaf=None
  support: tree_structure
  samples: [code: "of = torch.utils._pytree.tree_structure; result = [of([1, 2]) == of(x) for x in ([3, 4], (3, 4))]"]

torch.utils._pytree.tree_map:
  <<: *tree
  sig: func, tree, *rests, is_leaf=None
  support: tree_map
  samples: [code: "result = torch.utils._pytree.tree_map(lambda a, b: [a, b], {'a': 1, 'b': [2]}, {'b': [[3]], 'a': 4})"]

torch.utils._pytree.tree_map_only:
  <<: *tree
  sig: type_or_types_or_pred, /, func, tree, is_leaf=None
  support: tree_map_only
  samples: [code: "result = torch.utils._pytree.tree_map_only(torch.Tensor, torch.neg, [1, {'a': f32(2)}])"]

torch.utils._pytree.tree_all:
  <<: *tree
  sig: pred, tree, is_leaf=None
  support: tree_all
  samples: [code: "result = torch.utils._pytree.tree_all(bool, [1, {'a': 0}])"]

torch.utils._pytree.tree_any:
  <<: *tree
  sig: pred, tree, is_leaf=None
  support: tree_any
  samples: [code: "result = torch.utils._pytree.tree_any(bool, [1, {'a': 0}])"]

torch.utils._pytree.register_pytree_node:
  <<: *tree
  aliases: [torch.utils._pytree._register_pytree_node]
  sig: "*args, **kwargs"
  support: register_pytree_node
  samples:
    - code: |
        class Box:
            def __init__(self, item):
                self.item = item
        torch.utils._pytree.register_pytree_node(Box, lambda box: ([box.item], None), lambda items, _: Box(*items))
        result = torch.utils._pytree.tree_map(abs, [Box(-2)])[0].item
