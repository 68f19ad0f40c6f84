"""The collectives of `torch.distributed`. Each has finished when it returns."""

import enum
import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base.memory import copied
from ..base.modes import no_grad
from ..base.unsupported import NotConverted
from ..base.writes import assign
from .groups import group_for
from .transfers import ProcessGroup

__all__ = [
    "ReduceOp",
    "all_gather",
    "all_gather_into_tensor",
    "all_gather_object",
    "all_reduce",
    "all_to_all",
    "all_to_all_single",
    "barrier",
    "broadcast_object_list",
    "broadcast_to_group",
    "gather_object",
    "gather_to_rank",
    "monitored_barrier",
    "receive_from_rank",
    "reduce_scatter",
    "reduce_scatter_tensor",
    "reduce_to_rank",
    "scatter_from_rank",
    "scatter_object_list",
    "send_to_rank",
]


class ReduceOp(enum.Enum):
    SUM, AVG, PRODUCT, MIN, MAX, BAND, BOR, BXOR = range(8)


_HOW = dict(zip(ReduceOp, ("sum", "sum", "prod", "min", "max", "and", "or", "xor")))


class _Finished:
    """What a call with `async_op=True` returns."""

    def wait(self, timeout: Any = None) -> bool:
        return True

    def is_completed(self) -> bool:
        return True


def _collective(function: Callable[..., Any]) -> Callable[..., Any]:
    """Finds `group`, where a rank outside it does nothing, and answers `async_op`."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        if (group := group_for(given.get("group"))) is None:
            return None
        with no_grad():
            result = function(**{**given, "group": group})
        return _Finished() if given.get("async_op") else result

    return call


def _root(group: ProcessGroup, in_world: int | None, in_group: int | None) -> int:
    root = (in_world or 0) if in_group is None else group.ranks[in_group]
    if root not in group.ranks:
        raise ValueError(f"Global rank {root} is not part of group {group.ranks}")
    return root


def _reduced(group: ProcessGroup, tensor: Tensor, op: ReduceOp | None) -> Tensor:
    result = group.reduced(tensor, _HOW[op or ReduceOp.SUM])
    return result / group.size() if op is ReduceOp.AVG and group.size() > 1 else result


def _write(targets: Sequence[Tensor], values: Sequence[Tensor]) -> None:
    if len(targets) != len(values):
        raise ValueError(f"expected a list of {len(values)} tensors, and got {len(targets)}")
    for target, value in zip(targets, values):
        if (target.size, target.dtype) != (value.size, value.dtype):
            kinds = (f"{list(each.shape)} of {each.dtype}" for each in (value, target))
            raise ValueError("{} does not fit into {}".format(*kinds))
        if target.size and value is not target:
            assign(target, value.reshape(target.shape))


@_collective
def barrier(
    group: Any = None, async_op: bool = False, device_ids: Any = None, timeout: Any = None
) -> None:
    group.reduced(ops.zeros(1, ms.float32)).item()


def monitored_barrier(group: Any = None, timeout: Any = None, wait_all_ranks: bool = False) -> None:
    barrier(group)


@_collective
def all_reduce(tensor: Tensor, op: Any = None, group: Any = None, async_op: bool = False) -> None:
    _write([tensor], [_reduced(group, tensor, op)])


@_collective
def reduce_to_rank(
    tensor: Tensor,
    dst: int | None = None,
    op: Any = None,
    group: Any = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> None:
    root, result = _root(group, dst, group_dst), _reduced(group, tensor, op)
    if group.watch.rank == root:
        _write([tensor], [result])


@_collective
def broadcast_to_group(
    tensor: Tensor,
    src: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> None:
    _write([tensor], [group.broadcast(tensor, _root(group, src, group_src))])


@_collective
def all_gather(
    tensor_list: list[Tensor], tensor: Tensor, group: Any = None, async_op: bool = False
) -> None:
    if all(each.size == tensor.size for each in tensor_list):
        return _write(tensor_list, group.gathered(tensor))
    given = [*tensor_list[: group.rank()], tensor, *tensor_list[group.rank() + 1 :]]
    _write(tensor_list, [group.broadcast(*pair) for pair in zip(given, group.ranks)])


@_collective
def all_gather_into_tensor(
    output_tensor: Tensor, input_tensor: Tensor, group: Any = None, async_op: bool = False
) -> None:
    _write([output_tensor], [ops.stack(group.gathered(input_tensor))])


@_collective
def gather_to_rank(
    tensor: Tensor,
    gather_list: list[Tensor] | None = None,
    dst: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> None:
    root, parts = _root(group, dst, group_dst), group.gathered(tensor)
    if group.watch.rank == root:
        _write(gather_list or (), parts)


@_collective
def scatter_from_rank(
    tensor: Tensor,
    scatter_list: list[Tensor] | None = None,
    src: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> None:
    root = _root(group, src, group_src)
    parts = scatter_list if group.watch.rank == root else [tensor] * group.size()
    if not parts or len(parts) != group.size():
        raise ValueError(f"the source needs a scatter_list of {group.size()} tensors")
    _write([tensor], [[group.broadcast(part, root) for part in parts][group.rank()]])


@_collective
def reduce_scatter(
    output: Tensor,
    input_list: list[Tensor],
    op: Any = None,
    group: Any = None,
    async_op: bool = False,
) -> None:
    _write([output], [[_reduced(group, part, op) for part in input_list][group.rank()]])


@_collective
def reduce_scatter_tensor(
    output: Tensor, input: Tensor, op: Any = None, group: Any = None, async_op: bool = False
) -> None:
    _write([output], [_reduced(group, input, op).reshape(group.size(), -1)[group.rank()]])


@_collective
def all_to_all(
    output_tensor_list: list[Tensor],
    input_tensor_list: list[Tensor],
    group: Any = None,
    async_op: bool = False,
) -> None:
    """Pair by pair, the lower rank first, so that no two wait for each other."""
    own, parts = group.watch.rank, []
    for peer, like, outgoing in zip(group.ranks, output_tensor_list, input_tensor_list):
        if own < peer:
            group.send(outgoing, peer)
        parts.append(copied(outgoing) if own == peer else group.received(like, peer))
        if own > peer:
            group.send(outgoing, peer)
    _write(output_tensor_list, parts)


@_collective
def all_to_all_single(
    output: Tensor,
    input: Tensor,
    output_split_sizes: Sequence[int] | None = None,
    input_split_sizes: Sequence[int] | None = None,
    group: Any = None,
    async_op: bool = False,
) -> None:
    def pieces(whole: Tensor, sizes: Sequence[int] | None) -> list[Tensor]:
        sizes = sizes or [len(whole) // group.size()] * group.size()
        if sum(sizes) != len(whole):
            raise RuntimeError("Split sizes doesn't match total dim 0 size")
        return [whole[sum(sizes[:n]) : sum(sizes[: n + 1])] for n in range(len(sizes))]

    all_to_all(pieces(output, output_split_sizes), pieces(input, input_split_sizes), group)


def _check_address(rank: int | None, rank_in_group: int | None, tag: int) -> None:
    if tag or (rank is None and rank_in_group is None):
        raise NotConverted("TM201: MindSpore takes messages in order, from one rank, with no tag")


@_collective
def send_to_rank(
    tensor: Tensor,
    dst: int | None = None,
    group: Any = None,
    tag: int = 0,
    group_dst: int | None = None,
) -> None:
    _check_address(dst, group_dst, tag)
    group.send(tensor, _root(group, dst, group_dst))


@_collective
def receive_from_rank(
    tensor: Tensor,
    src: int | None = None,
    group: Any = None,
    tag: int = 0,
    group_src: int | None = None,
) -> int:
    _check_address(src, group_src, tag)
    root = _root(group, src, group_src)
    _write([tensor], [group.received(tensor, root)])
    return root


@_collective
def all_gather_object(object_list: list[Any], obj: Any, group: Any = None) -> None:
    for place, value in enumerate(group.gathered_objects(obj)):
        object_list[place] = value


@_collective
def gather_object(
    obj: Any,
    object_gather_list: Any = None,
    dst: int | None = None,
    group: Any = None,
    group_dst: int | None = None,
) -> None:
    is_root = group.watch.rank == _root(group, dst, group_dst)
    all_gather_object(object_gather_list if is_root else [None] * group.size(), obj, group)


@_collective
def broadcast_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: Any = None,
    device: Any = None,
    group_src: int | None = None,
) -> None:
    root = _root(group, src, group_src)
    values = group.broadcast_object(object_list, root) if group.size() > 1 else ()
    if group.watch.rank != root:
        object_list[:] = values


@_collective
def scatter_object_list(
    scatter_object_output_list: list[Any],
    scatter_object_input_list: Sequence[Any] | None = None,
    src: int | None = None,
    group: Any = None,
    group_src: int | None = None,
) -> None:
    values = group.broadcast_object(scatter_object_input_list, _root(group, src, group_src))
    scatter_object_output_list[0] = values[group.rank()]
