"""Every use of MindSpore's private API, so that a new release is checked in one place."""

import contextlib
import functools
import importlib
import inspect
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from operator import getitem as _getitem
from typing import Any, NamedTuple

import mindspore as ms
from mindspore import Tensor, nn, ops

if not ms.__version__.startswith("2.10."):
    warnings.warn(f"ms_support is written for MindSpore 2.10, not {ms.__version__}", stacklevel=1)

from mindspore._c_expression import DeviceContextManager as _DeviceContextManager
from mindspore._c_expression import MSContext as _MSContext
from mindspore._c_expression import RuntimeConf as _RuntimeConf
from mindspore._c_expression import TraceRecorder as _TraceRecorder
from mindspore._c_expression import ms_ctx_param as _settings
from mindspore._c_expression import run_backward as _run_backward
from mindspore.graph.api import _pynative_executor as _executor
from mindspore.graph.jit_context import JitContext as _JitContext
from mindspore.graph.jit_context import jit_context as _trace_context
from mindspore.graph.jit_context import set_jit_context as _set_trace_context
from mindspore.graph.jit_trace import _convert_arg_for_operators as _as_operand
from mindspore.ops.auto_generate import gen_ops_prim as _generated
from mindspore.ops.operations import manually_defined as _defined

Function = ms._Function
_COMPILER = vars(sys.modules["mindspore.graph.api"])

# What a Cell keeps about its place in this process, and a new one starts without.
CELL_CACHES = frozenset(
    {"_compile_cache", "_compile_phase", "_compiled", "_create_time", "_exist_names"}
    | {"_exist_objs", "_lazy_construct_sig", "_phase_cache"}
)


def has_backend(name: str) -> bool:
    """The public `is_available` logs two warnings on a machine that lacks the device."""
    return bool(_MSContext.get_instance().is_pkg_support_device(name))


def run_in_order() -> bool:
    """Queued operations race with NumPy for shared memory, and raise late. A CPU needs no queue."""
    if any(map(has_backend, ("Ascend", "GPU"))):
        return False
    if _DeviceContextManager.get_instance().get_device_context("CPU") is None:
        ms.runtime.launch_blocking()  # which is heeded only before the first operation
    return bool(_RuntimeConf.get_instance().is_launch_blocking())


def device_name() -> str:
    """As `ms.get_context("device_target")`, which takes longer than a small draw."""
    return str(_MSContext.get_instance().get_param(_settings.device_target))


def card_name(target: str, index: int) -> str:
    """Its only public form is in `ms.hal`, which is deprecated."""
    return str(getattr(ms._c_expression, f"{target.lower()}_get_device_name")(index))


class _InGraph(ops.PrimitiveWithInfer):
    """Called to ask whether the calling code becomes part of a graph. The compiler folds it."""

    def __init__(self) -> None:
        super().__init__("InGraph")
        self.set_const_prim(True)

    def infer_value(self) -> bool:
        return True

    def __call__(self) -> bool:
        return _trace_context() is not None


in_graph = _InGraph()


class Expanding(ops.PrimitiveWithInfer):
    """In a graph, a call of the function that `choose` gives for what is known of the arguments."""

    def __init__(self, choose: Callable[..., Any]) -> None:
        super().__init__("Expanding")
        self.set_const_prim(True)
        self.add_prim_attr("constexpr_prim", True)
        self.add_prim_attr("forbid_reuse_result", True)
        self.choose = choose

    def __infer__(self, *known: Any) -> dict[str, Any]:
        return {"dtype": None, "shape": None, "value": None, "fn": (self.choose(*known),)}


_READING = "asnumpy item tolist numpy __array__ __bool__ __int__ __float__ __index__"
_UNTRACEABLE = frozenset(f"{_READING} apply assign_value_cpp compile untyped_storage".split())
_NOT_IN_GRAPH = re.compile("Inplace|setitem|NonZero|MaskedSelect|Unique|.*View$")


class Step(NamedTuple):
    """One operation of a trace: a primitive, a name or a function, and all that it was given."""

    operation: Any
    args: tuple[Any, ...]
    result: Any
    has_gradient: bool

    @property
    def is_pure(self) -> bool:
        is_random = "side_effect_hidden" in getattr(self.operation, "attrs", ())
        return isinstance(self.operation, str | ops.Primitive) and not is_random

    def for_compiler(self) -> tuple[Any, Sequence[Any]]:
        """A trace gives a primitive's settings after its inputs, and both in the kernel's form."""
        name = getattr(self.operation, "name", self.operation)
        if name == "getitem" or not isinstance(name, str):
            return _getitem if name == "getitem" else name, self.args
        if _NOT_IN_GRAPH.match(name):
            raise RuntimeError(f"a graph cannot hold {name}")
        args = [tuple(a) if isinstance(a, list) else _as_operand(a, name) for a in self.args]
        kind = getattr(_generated, name, None) or getattr(_defined, name, None)
        if kind is None:
            return self.operation, args
        primitive = kind.__new__(kind)
        ops.Primitive.__init__(primitive, name)
        for setting in reversed(list(inspect.signature(kind.__init__).parameters)[1:]):
            primitive._set_prim_arg(setting, args.pop())
        return primitive.add_prim_attr("Converted", True), args


class _Trace(_JitContext):
    def __init__(self) -> None:
        super().__init__()
        self.steps: list[Step] = []

    def prepare_op(self, name: str, result: Any, *args: Any) -> tuple[Any, ...]:
        return self.run_op(name, result, *args), [__file__], [1], ()

    def run_op(self, operation: Any, result: Any, *args: Any) -> Any:
        self.steps.append(Step(operation, args, result, is_grad_enabled()))
        return result

    def pass_trace_node(self, before: Any, after: Any) -> None:
        """For an argument that is given another form, such as a list that becomes a tuple."""


def _refuse_untraceable(frame: Any, event: str, builtin: Any) -> None:
    if event == "c_call":
        name = builtin.__name__
        is_own = isinstance(builtin.__self__, Tensor) or name == "apply"
    else:
        name = frame.f_code.co_name
        module = frame.f_globals.get("__name__", "")
        is_own = event == "call" and module.startswith("mindspore.") and ".nn." not in module
        if is_own and name == "_run_op" and "side_effect_mem" in frame.f_locals["obj"].attrs:
            name = "assign_value_cpp"  # it would put blanks into what it writes
    if is_own and name in _UNTRACEABLE:
        raise RuntimeError(f"it works on values outside the graph, through {name}")


@contextlib.contextmanager
def tracing() -> Iterator[list[Step]]:
    """It runs on blank tensors, so whatever it read of them would be frozen and wrong."""
    trace, profiler, recorder = _Trace(), sys.getprofile(), _TraceRecorder.get_instance()
    recorder.begin_graph("", "", [__file__], [1])  # or Tensor's methods report nothing
    was_enabled = is_grad_enabled()
    set_grad_enabled(True)
    _set_trace_context(trace)
    sys.setprofile(_refuse_untraceable)
    try:
        yield trace.steps
    finally:
        # A second start drops the graph. Its complaint would write a dump, so it is cut short.
        with contextlib.suppress(TypeError):
            sys.setprofile(_interrupt)
            recorder.begin_graph("", "", [__file__], [1])
        sys.setprofile(profiler)
        _set_trace_context(None)
        set_grad_enabled(was_enabled)


def _interrupt(frame: Any, event: str, builtin: Any) -> None:
    if event == "call":
        raise TypeError


def steps_so_far() -> list[Step]:
    return list(_trace_context().steps)


def add_to_trace(function: Callable[..., Any], result: Tensor, *args: Any) -> None:
    """From here on, a trace takes `result` for `function(*args)`."""
    _trace_context().run_op(function, result, *args)


def is_called_by_compiler() -> bool:
    """The compiler runs what it cannot translate as Python, once, and keeps the result."""
    frames = (frame for frame, _ in traceback.walk_stack(None) if frame.f_globals is _COMPILER)
    return any(frame.f_code.co_name == "compile" for frame in frames)


def is_exporting_cell() -> bool:
    return any(frame.f_code.co_name == "_cell_info" for frame, _ in traceback.walk_stack(None))


def fill_initializers_with(uniform: Callable[..., bool], normal: Callable[..., bool]) -> None:
    """Each takes an array and two settings, and says whether it filled the array."""
    module: Any = importlib.import_module("mindspore.common.initializer")
    own_uniform, own_normal = module._random_uniform, module._random_normal
    module._random_uniform = lambda seed, *given: uniform(*given) or own_uniform(seed, *given)
    module._random_normal = lambda seed, *given: normal(*given) or own_normal(seed, *given)


def seed_initializers_with(new_seed: Callable[[], int | None]) -> None:
    """MindSpore's initialisers take their seeds from NumPy's global stream, unless given one."""
    module: Any = importlib.import_module("mindspore.common.initializer")
    from_numpy = module._numpy_seed
    module._numpy_seed = lambda: new_seed() or from_numpy()


def is_recording() -> bool:
    """Whether operations are being written to the tape right now, or to a graph."""
    return bool(_executor.requires_grad()) or _trace_context() is not None


def is_tape_on() -> bool:
    return bool(_executor.grad_flag())


def set_tape(on: bool) -> None:
    _executor.set_grad_flag(on)


def is_grad_enabled() -> bool:
    return bool(_executor.enable_grad())


def set_grad_enabled(enabled: bool) -> None:
    _executor.set_enable_grad(enabled)


def needs_grad(tensor: Tensor) -> bool:
    return bool(tensor._requires_grad) or _trace_context() is not None


def set_needs_grad(tensor: Tensor, needed: bool) -> None:
    tensor._requires_grad = needed


def as_input(tensor: Tensor) -> Tensor:
    """A convolution's gradient is ten times as slow for data that the tape has never heard of."""
    if tensor.size <= 1024 or needs_grad(tensor) or isinstance(tensor, ms.Parameter):
        return tensor
    if tensor.is_floating_point() and ms.get_current_device().device_target == "CPU":
        # On an alias, since a tensor that has been an input can never take over another's memory.
        alias, was_on = tensor.data, _executor.grad_flag()
        alias._requires_grad = True
        _executor.set_grad_flag(True)
        tensor = ops.stop_gradient(alias)
        _executor.set_grad_flag(was_on)
    return tensor


def is_leaf(tensor: Tensor) -> bool:
    return bool(tensor._is_leaf)


def grad_node(tensor: Tensor) -> Any:
    return tensor._grad_node


def node_id(tensor: Tensor) -> int | None:
    node = tensor._grad_node
    return None if node is None else int(node._unique_id())


def reached_leaves(outputs: Sequence[Tensor]) -> dict[int, dict[int, str]]:
    """By id, each leaf node behind the outputs, with the ids and names of the nodes that use it."""
    seen: set[int] = set()
    leaves: dict[int, dict[int, str]] = {}
    todo = [(output._grad_node, None) for output in outputs]
    while todo:
        node, user = todo.pop()
        if node is None:
            continue
        key = node._unique_id()
        if node.is_leaf():
            users = leaves.setdefault(key, {})
            if user is not None:
                users[user._unique_id()] = user.name()
        elif key not in seen:
            seen.add(key)
            todo += [(parent, node) for parent, _ in node.next_functions]
    return leaves


def inner_nodes(outputs: Sequence[Tensor]) -> list[Any]:
    """The nodes of the operations that the outputs were computed by."""
    found: dict[int, Any] = {}
    todo = [output._grad_node for output in outputs]
    while todo:
        node = todo.pop()
        if node is not None and not node.is_leaf() and node._unique_id() not in found:
            found[node._unique_id()] = node
            todo += [parent for parent, _ in node.next_functions]
    return list(found.values())


def run_backward(
    outputs: Sequence[Tensor],
    seeds: Sequence[Tensor],
    inputs: Sequence[Tensor],
    keep_graph: bool,
    create_graph: bool,
) -> tuple[Tensor | None, ...]:
    # accumulate_grad=True needs a Clone kernel, which the CPU backend lacks.
    given = tuple(outputs), tuple(seeds), keep_graph, create_graph, tuple(inputs)
    return tuple(_run_backward(*given, True, accumulate_grad=False))


def take_over(target: Tensor, value: Tensor) -> None:
    """The same Python object gets the value's memory and history, which `copy_` does not do."""
    target.assign_value_cpp(value)


def indexed_from(tensor: Tensor) -> tuple[Tensor | None, Any]:
    """The tensor and index that this one was read with, where MindSpore kept them."""
    return tensor.parent_tensor_, tensor.index_of_parent_


def children(cell: nn.Cell) -> dict[str, nn.Cell | None]:
    return cell._cells


def own_parameters(cell: nn.Cell) -> dict[str, ms.Parameter | None]:
    return cell._params


def own_buffers(cell: nn.Cell) -> dict[str, Tensor | None]:
    return cell._buffers


def unsaved_buffers(cell: nn.Cell) -> set[str]:
    return cell._non_persistent_buffers_set


def hook_table(cell: nn.Cell, kind: str) -> dict[int, Any]:
    """`kind` is as in `_forward_pre_hooks`, PyTorch's name for the table."""
    return getattr(cell, kind.replace("_hooks", "_hook"))


def has_chosen_mode(cell: nn.Cell) -> bool:
    """Whether `training` was set, and is not just what a new Cell starts with."""
    return hasattr(cell, "_func_graph_flags") and "training" in cell._func_graph_flags


@functools.cache
def cell_attributes() -> frozenset[str]:
    """What Cell's constructor sets on every instance."""
    return frozenset(vars(nn.Cell()))


def as_weight(tensor: Tensor) -> Tensor:
    """A stand-in for the tensor that may be put among a cell's parameters."""
    stand_in = tensor.reshape(tensor.shape)
    stand_in.inited_param = None
    return stand_in


def prepare_for_calls(cell: nn.Cell) -> None:
    """What a Cell does to its parameters before its first call."""
    if not (cell._init_flag or cell._is_check_and_refresh):
        cell._init_check()
        cell._self_check()


def refresh_chain(chain: nn.SequentialCell) -> None:
    """A SequentialCell runs a list of its own, which does not follow its table of children."""
    chain.cell_list = list(chain._cells.values())
    chain._is_dynamic_name = [name.isdigit() for name in chain._cells]
