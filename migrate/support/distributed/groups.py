"""Starting and ending `torch.distributed`'s groups. A group of one needs no communication."""

import datetime
import os
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlparse

from mindspore import communication, mint

from ..base.unsupported import NotConverted
from .cluster import hushed, join_cluster, required
from .transfers import ProcessGroup
from .watch import Watch

__all__ = [
    "NON_GROUP_MEMBER",
    "WORLD",
    "default_backend",
    "destroy_process_group",
    "get_backend",
    "get_global_rank",
    "get_group_rank",
    "get_process_group_ranks",
    "get_rank",
    "get_world_size",
    "has_process_group",
    "init_process_group",
    "new_group",
]

_BACKENDS = {"cpu": "gloo", "cuda": "nccl", "xpu": "xccl", "mps": "gloo", "npu": "hccl"}
_backend: list[str] = []  # empty while there is no group
_made: set[str] = set()

NON_GROUP_MEMBER = -100
WORLD = ProcessGroup([0], "", Watch(0))


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: datetime.timedelta | None = None,
    world_size: int = -1,
    rank: int = -1,
    store: Any = None,
    group_name: str = "",
    pg_options: Any = None,
    device_id: Any = None,
) -> None:
    """MindSpore takes its device's backend. The one that is named only answers `get_backend`."""
    if _backend:
        raise ValueError("trying to initialize the default process group twice!")
    address = init_method or "env://"
    in_address = dict(parse_qsl(urlparse(address).query))
    if world_size == -1:
        counted = os.environ.get("WORLD_SIZE") or os.environ.get("MS_WORKER_NUM", "1")
        world_size = int(in_address.get("world_size", counted))
    if WORLD.size() > 1 and (world_size != WORLD.size() or rank not in (-1, WORLD.rank())):
        raise NotConverted("TM201: MindSpore cannot start a second group with other ranks")
    if WORLD.size() == 1 and world_size > 1:
        if rank == -1 and "MS_ROLE" not in os.environ:
            rank = int(in_address.get("rank") or required("RANK"))
        _start(address, rank, world_size, timeout.total_seconds() if timeout else 1800)
    _backend.append(backend or "undefined")


def _start(address: str, rank: int, size: int, seconds: float) -> None:
    join_cluster(address, rank, size, seconds)
    found = communication.get_rank(), communication.get_group_size()
    if found[1] != size or rank not in (-1, found[0]):
        raise ValueError(f"this is rank {found[0]} of {found[1]}, and not rank {rank} of {size}")
    WORLD.ranks, WORLD.name = list(range(size)), communication.GlobalComm.WORLD_COMM_GROUP
    WORLD.watch.rank = found[0]
    WORLD.watch.start(WORLD.gathered_objects)


def has_process_group() -> bool:
    """A group of MindSpore's own making counts too, so that nothing passes over its ranks."""
    return bool(_backend) or (WORLD.size() == 1 and mint.distributed.is_initialized())


def group_for(group: Any) -> ProcessGroup | None:
    """None for a rank that is no member."""
    if not _backend:
        raise ValueError("Default process group has not been initialized; call init_process_group")
    return None if group == NON_GROUP_MEMBER else group or WORLD


def destroy_process_group(group: Any = None) -> None:
    """MindSpore cannot start again, so its connections last as long as the process."""
    if group_for(group) is WORLD:
        _backend.clear()


def get_backend(group: Any = None) -> str:
    group_for(group)
    return _backend[0]


def default_backend(device: Any) -> str:
    return _BACKENDS[str(device).partition(":")[0]]


def new_group(ranks: Sequence[int] | None = None, *args: Any, **kwargs: Any) -> Any:
    group_for(None)
    members = WORLD.ranks if ranks is None else sorted(map(int, ranks))
    if len(set(members)) < len(members) or not set(members) <= set(WORLD.ranks):
        raise ValueError(f"{members} are no distinct ranks of a world of {WORLD.size()}")
    if WORLD.rank() not in members:
        return NON_GROUP_MEMBER
    name = WORLD.name if members == WORLD.ranks else "_".join(["ranks", *map(str, members)])
    if 1 < len(members) < WORLD.size() and name not in _made:
        _made.add(name)
        with hushed():
            communication.create_group(name, members)
    return ProcessGroup(members, name, WORLD.watch)


def get_rank(group: Any = None) -> int:
    return -1 if group == NON_GROUP_MEMBER else (group or WORLD).rank()


def get_world_size(group: Any = None) -> int:
    return -1 if group == NON_GROUP_MEMBER else (group or WORLD).size()


def get_process_group_ranks(group: ProcessGroup | None) -> list[int]:
    return list((group or WORLD).ranks)


def get_global_rank(group: ProcessGroup, group_rank: int) -> int:
    return group.ranks[group_rank]


def get_group_rank(group: ProcessGroup, global_rank: int) -> int:
    if global_rank not in group.ranks:
        raise ValueError(f"Global rank {global_rank} is not part of group {group.ranks}")
    return group.ranks.index(global_rank)
