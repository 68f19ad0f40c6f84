"""Every use of MindSpore's private API, so that a new release is checked in one place."""

import contextlib
import functools
import importlib
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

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
from mindspore.graph.jit_context import jit_context as _trace_context
from mindspore.graph.jit_context import set_jit_context as _set_trace_context
from mindspore.graph.jit_trace import TraceJitContext as _TraceJitContext
from mindspore.graph.jit_trace import _convert_arg_for_operators as _as_operand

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


def block_launches() -> bool:
    """Whether they do block: MindSpore only heeds this before its first operation."""
    if _DeviceContextManager.get_instance().get_device_context("CPU") is None:
        ms.runtime.launch_blocking()
    return bool(_RuntimeConf.get_instance().is_launch_blocking())


def device_name() -> str:
    """As `ms.get_context("device_target")`, which takes longer than a small draw."""
    return str(_MSContext.get_instance().get_param(_settings.device_target))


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


def run_while_compiling(function: Callable[..., Any]) -> Callable[..., Any]:
    """As `ms.jit(capture_mode="trace")` marks a function, with no effect on an eager call."""
    marked: Any = functools.wraps(function)(lambda *args: function(*args))
    marked.__trace_func__ = True
    return marked


_READING = "asnumpy item tolist numpy __array__ __bool__ __int__ __float__ __index__"
_UNRECORDED = "apply assign_value set_enable_grad untyped_storage"
_RAGGED = ("NonZero", "MaskedSelect", "Unique")
_UNTRACEABLE = frozenset(f"{_READING} {_UNRECORDED}".split())


class _Trace(_TraceJitContext):
    """MindSpore's own prints each tensor and reads the whole stack, for every operation."""

    def __init__(self) -> None:
        super().__init__()
        self.set_is_nested(True)
        self.written: list[Tensor] = []

    def args_preprocess(self, name: str, result: Any, *args: Any) -> tuple[Any, ...]:
        if name.endswith("View"):
            raise RuntimeError(f"in a graph on CPU, {name} gives zeros")
        if name.startswith(_RAGGED):
            raise RuntimeError(f"the shape that {name} gives depends on values")
        args = tuple(tuple(value) if isinstance(value, list) else value for value in args)
        return result, [__file__], [1], tuple(_as_operand(value, name) for value in args)

    def prepare_op(self, name: str, result: Any, *args: Any) -> tuple[Any, ...]:
        return self.args_preprocess(name, result, *args)

    def run_op(self, primitive: Any, result: Any, *args: Any) -> Any:
        *origin, args = self.args_preprocess(primitive.name, result, *args)
        _TraceRecorder.get_instance().new_node(primitive, (*origin, False), *args)
        return result


def _refuse_untraceable(frame: Any, event: str, builtin: Any) -> None:
    if event == "c_call":
        name = builtin.__name__
        is_own = isinstance(builtin.__self__, Tensor) or name == "apply"
    else:
        name = frame.f_code.co_name
        is_own = event == "call" and frame.f_globals.get("__name__", "").startswith("mindspore.")
    if is_own and name in _UNTRACEABLE:
        raise RuntimeError(f"it works on values outside the graph, through {name}")


@contextlib.contextmanager
def refusing_values() -> Iterator[list[Tensor]]:
    """A trace runs on blank tensors, so whatever it read of them would be frozen and wrong."""
    context, profiler = _trace_context(), sys.getprofile()
    own = _Trace()
    _set_trace_context(own)
    sys.setprofile(_refuse_untraceable)
    try:
        yield own.written
    finally:
        sys.setprofile(profiler)
        _set_trace_context(context)


def rebind_in_trace(target: Tensor, value: Tensor) -> None:
    """From here on, a trace takes `target` for `value`."""
    context = _trace_context()
    context.pass_trace_node(value, target)
    getattr(context, "written", []).append(target)


def is_compiling_cell() -> bool:
    """As GRAPH_MODE and the export of a Cell do, with another compiler than `ms.jit`."""
    frames = (frame for frame, _ in traceback.walk_stack(None) if frame.f_globals is _COMPILER)
    return any(frame.f_locals.get("self") is _COMPILER["_cell_graph_executor"] for frame in frames)


def is_called_by_compiler() -> bool:
    """The compiler runs what it cannot translate as Python, once, and keeps the result."""
    frame: Any = sys._getframe()
    while frame := frame.f_back:
        if frame.f_code.co_name == "compile" and frame.f_globals is _COMPILER:
            return True
    return False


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
    found = _run_backward(
        tuple(outputs),
        tuple(seeds),
        keep_graph,
        create_graph,
        tuple(inputs),
        True,
        accumulate_grad=False,
    )
    return tuple(found)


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
