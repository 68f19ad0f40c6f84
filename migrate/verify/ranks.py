"""One job as several processes of a group, as torchrun would start them."""

import socket
from dataclasses import replace
from pathlib import Path

from .job import Job


def trace_folders_of(folder: Path, count: int) -> list[Path]:
    return [folder] if count == 1 else [folder / f"rank-{rank}" for rank in range(count)]


def jobs_for_ranks(job: Job, folders: list[Path]) -> list[Job]:
    """`folders` are the jobs' own."""
    if len(folders) == 1:
        return [job]
    with socket.create_server(("127.0.0.1", 0)) as free:
        shared = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free.getsockname()[1])}
    shared |= dict.fromkeys(("WORLD_SIZE", "LOCAL_WORLD_SIZE"), str(len(folders)))
    return [
        replace(
            job,
            trace=str(trace),
            seed=job.seed + rank,  # processes that set no seed do not draw alike
            variables=shared | dict.fromkeys(("RANK", "LOCAL_RANK"), str(rank)),
            peers=list(map(str, folders)),
        )
        for rank, trace in enumerate(trace_folders_of(Path(job.trace), len(folders)))
    ]
