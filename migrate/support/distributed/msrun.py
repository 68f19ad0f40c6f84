"""Makes a process that `msrun` started look like one of torchrun's. It acts when it is imported."""

import contextlib
import os
import subprocess
import sys
import threading
import time

import mindspore as ms
import psutil

__all__ = ["under_msrun"]

LOCAL_RANK = "{LOCAL_RANK}"  # in the script's arguments
_SCHEDULER = "from mindspore import communication; communication.init('mccl')"
_SILENCE = 30  # seconds without a heartbeat, after which the scheduler gives a rank up


def start_scheduler(settings: dict[str, str], stdin: int | None = None) -> subprocess.Popen[bytes]:
    """The process that introduces the ranks to each other. It runs none of the user's code."""
    role = {"MS_ROLE": "MS_SCHED", "MS_NODE_TIMEOUT": str(_SILENCE)}
    return subprocess.Popen(
        [sys.executable, "-c", _SCHEDULER],
        env={**os.environ, **settings, **role},
        stdin=stdin,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL if stdin else None,
    )


def _serve_as_scheduler(launcher: psutil.Process) -> None:
    """msrun waits for its scheduler, which would wait ten minutes for ranks that are gone."""
    scheduler, quiet = start_scheduler({}), 0
    while scheduler.poll() is None and quiet < 3:
        time.sleep(1)
        with contextlib.suppress(psutil.Error):
            quiet = 0 if _has_ranks(launcher, psutil.Process(scheduler.pid)) else quiet + 1
    scheduler.kill()
    os._exit(0 if quiet else scheduler.wait())


def _has_ranks(launcher: psutil.Process, scheduler: psutil.Process) -> bool:
    if not _is_waited_for(launcher):
        return True  # nothing tells which processes are the ranks
    others = [child for child in launcher.children() if child.pid != os.getpid()]
    return any(child.status() != psutil.STATUS_ZOMBIE for child in others) or any(
        each.status == psutil.CONN_ESTABLISHED for each in scheduler.net_connections()
    )


def _is_waited_for(launcher: psutil.Process) -> bool:
    return "--join=True" in launcher.cmdline()


def _end_with(launcher: psutil.Process) -> None:
    """msrun leaves its processes running when it is killed."""
    while os.getppid() == launcher.pid:
        time.sleep(1)
    for process in (*psutil.Process().children(recursive=True), psutil.Process()):
        with contextlib.suppress(psutil.Error):
            process.kill()


def _take_torchrun_settings() -> None:
    given = os.environ
    given.update(WORLD_SIZE=given["MS_WORKER_NUM"], MASTER_ADDR=given["MS_SCHED_HOST"])
    given.update(MASTER_PORT=given["MS_SCHED_PORT"], LOCAL_RANK=given.get("DEVICE_ID", "0"))
    if given.get("MS_NODE_ID", "").isdigit():
        given["RANK"] = given["MS_NODE_ID"]
    sys.argv[1:] = [word.replace(LOCAL_RANK, given["LOCAL_RANK"]) for word in sys.argv[1:]]
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]  # it is a log file


def _describe_host(launcher: psutil.Process) -> None:
    words = [part for word in launcher.cmdline() for part in word.split("=", 1)]
    options = dict(reversed(list(zip(words, words[1:]))))
    count = options.get("--local_worker_num", "8")
    os.environ.update(LOCAL_WORLD_SIZE=count, GROUP_RANK=options.get("--node_rank", "0"))
    if count != "1" and "OMP_NUM_THREADS" not in os.environ:
        os.environ["OMP_NUM_THREADS"] = "1"
        with contextlib.suppress(RuntimeError):
            ms.device_context.cpu.op_tuning.threads_num(1)


def _follow_msrun() -> bool:
    if (role := os.environ.get("MS_ROLE")) not in ("MS_SCHED", "MS_WORKER") or not os.getppid():
        return False
    launcher = psutil.Process(os.getppid())
    if not any(os.path.basename(word) == "msrun" for word in launcher.cmdline()[:2]):
        return False
    if _is_waited_for(launcher):
        threading.Thread(target=_end_with, args=(launcher,), daemon=True).start()
    if role == "MS_SCHED":
        _serve_as_scheduler(launcher)
    _take_torchrun_settings()
    _describe_host(launcher)
    return True


under_msrun = _follow_msrun()
