"""`torch.distributed` for a group of one process, so that a distributed script runs on one device.

MindSpore's own process groups need Ascend cards and `msrun`. A larger group is refused.
"""

import copy
import enum
import multiprocessing.context
import os
from collections.abc import Callable, Sequence
from multiprocessing import set_start_method
from multiprocessing.connection import wait
from typing import Any
from urllib.parse import parse_qs, urlparse

from mindspore import Tensor, mint

from ..base.modes import no_grad
from ..base.unsupported import NotConverted
from ..base.writes import assign

__all__ = [
    "WORLD",
    "Process",
    "ReduceOp",
    "all_gather",
    "all_gather_into_tensor",
    "all_gather_object",
    "all_reduce",
    "barrier",
    "broadcast_object_list",
    "broadcast_to_group",
    "default_backend",
    "destroy_process_group",
    "get_backend",
    "has_process_group",
    "init_process_group",
    "new_group",
    "reduce_to_rank",
    "set_start_method",
    "spawn",
]

_BACKENDS = {"cpu": "gloo", "cuda": "nccl", "xpu": "xccl", "mps": "gloo", "npu": "hccl"}
_SEVERAL = "for several cards, start it with msrun and use mindspore.mint.distributed"
_backend: list[str] = []  # empty until the group is started


class ReduceOp(enum.Enum):
    """Each leaves a single tensor as it is."""

    SUM, AVG, PRODUCT, MIN, MAX, BAND, BOR, BXOR = range(8)


class _Group:
    def rank(self) -> int:
        return 0

    def size(self) -> int:
        return 1


class _Finished:
    """What a call with `async_op=True` returns."""

    def wait(self, timeout: Any = None) -> bool:
        return True

    def is_completed(self) -> bool:
        return True


WORLD = _Group()


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: Any = None,
    world_size: int = -1,
    rank: int = -1,
    store: Any = None,
    group_name: str = "",
    pg_options: Any = None,
    device_id: Any = None,
) -> None:
    if _backend:
        raise ValueError("trying to initialize the default process group twice!")
    if world_size == -1:
        in_address = parse_qs(urlparse(init_method or "").query).get("world_size")
        world_size = int(in_address[0] if in_address else os.environ.get("WORLD_SIZE", 1))
    # msrun gives its count in a variable of its own.
    if (count := max(world_size, int(os.environ.get("MS_WORKER_NUM", 1)))) > 1:
        raise NotConverted(f"TM201: the group has {count} processes, and only 1 runs; {_SEVERAL}")
    _backend.append(backend or "undefined")


def has_process_group() -> bool:
    return bool(_backend) or mint.distributed.is_initialized()


def _check(*ranks: int | None) -> None:
    """Without this, the calls below would pass over the others in a group of MindSpore's."""
    if not _backend:
        raise ValueError(f"Default process group has not been initialized; {_SEVERAL}")
    if any(ranks):
        raise ValueError(f"The group has only rank 0, and not {max(filter(None, ranks))}")


def _work(async_op: bool) -> _Finished | None:
    return _Finished() if async_op else None


def destroy_process_group(group: Any = None) -> None:
    _check()
    if group is None or group is WORLD:
        _backend.clear()


def get_backend(group: Any = None) -> str:
    _check()
    return _backend[0]


def default_backend(device: Any) -> str:
    return _BACKENDS[str(device).partition(":")[0]]


def new_group(ranks: Sequence[int] | None = None, *args: Any, **kwargs: Any) -> _Group:
    _check(*ranks or ())
    return _Group()


def barrier(
    group: Any = None, async_op: bool = False, device_ids: Any = None, timeout: Any = None
) -> Any:
    _check()
    return _work(async_op)


def all_reduce(tensor: Tensor, op: Any = None, group: Any = None, async_op: bool = False) -> Any:
    return barrier(group, async_op)


def reduce_to_rank(
    tensor: Tensor,
    dst: int | None = None,
    op: Any = None,
    group: Any = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Any:
    _check(dst, group_dst)
    return _work(async_op)


def broadcast_to_group(
    tensor: Tensor,
    src: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Any:
    _check(src, group_src)
    return _work(async_op)


def broadcast_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: Any = None,
    device: Any = None,
    group_src: int | None = None,
) -> None:
    _check(src, group_src)


def all_gather(
    tensor_list: list[Tensor], tensor: Tensor, group: Any = None, async_op: bool = False
) -> Any:
    (output,) = tensor_list
    return all_gather_into_tensor(output, tensor, group, async_op)


def all_gather_into_tensor(
    output_tensor: Tensor, input_tensor: Tensor, group: Any = None, async_op: bool = False
) -> Any:
    _check()
    with no_grad():
        assign(output_tensor, input_tensor.reshape(output_tensor.shape))
    return _work(async_op)


def all_gather_object(object_list: list[Any], obj: Any, group: Any = None) -> None:
    _check()
    object_list[0] = copy.deepcopy(obj)


class Process(multiprocessing.context.SpawnProcess):
    """Never forks, since MindSpore hangs in a forked process."""


def spawn(
    fn: Callable[..., Any],
    args: tuple[Any, ...] = (),
    nprocs: int = 1,
    join: bool = True,
    daemon: bool = False,
    start_method: str = "spawn",
) -> None:
    if not join:
        raise NotConverted("TM201: spawn(join=False) was not converted; use multiprocessing")
    processes = [Process(target=fn, args=(rank, *args), daemon=daemon) for rank in range(nprocs)]
    running = {}
    try:
        for rank, process in enumerate(processes):
            process.start()
            running[process.sentinel] = rank
        while running:
            rank = running.pop(wait(list(running))[0])  # type: ignore[arg-type]
            processes[rank].join()
            if status := processes[rank].exitcode:
                raise RuntimeError(f"process {rank} terminated with exit code {status}")
    finally:
        for rank in running.values():
            processes[rank].terminate()
