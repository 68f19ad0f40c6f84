"""One job, in a child of the server."""

import builtins
import faulthandler
import os
import signal
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any, NoReturn

from ..course import UNWATCHED
from ..devices import MissingDevice
from ..job import OUTPUT, RECORD, STACK, SURVEY, Job, Outcome, Refusal, read_job
from ..trace import BadTrace, read_trace
from .failures import describe
from .models import run_model
from .observer import Observer
from .plain_random import seed_new_generators, seed_plain
from .program import is_library
from .sites import HOOK
from .statements import StatementFollower
from .survey import Surveyor
from .unwatched import UnwatchedFollower


def run_job(framework: Any, folder: Path) -> NoReturn:
    try:
        job = read_job(folder)
        job.trace = os.path.join(job.trace, UNWATCHED) if job.unwatched else job.trace
        _isolate(job, folder)
        _run(_observer(framework, job, folder))
    except (Refusal, MissingDevice, BadTrace) as error:
        Outcome(True, str(error)).save(folder)
    except Exception:
        Outcome(True, f"verify itself failed:\n{traceback.format_exc()}").save(folder)
    finally:
        os._exit(0)  # MindSpore's exit handlers wait for threads that a fork does not have


def _isolate(job: Job, folder: Path) -> None:
    output = os.open(folder / OUTPUT, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    stack = os.open(folder / STACK, os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(stack, all_threads=False)
    faulthandler.register(signal.SIGUSR1, stack, all_threads=False)
    tempfile.tempdir = os.environ["TMPDIR"] = tempfile.mkdtemp(dir=folder)
    os.environ["MS_OM_PATH"] = str(folder)  # where MindSpore dumps a graph that fails to compile
    if job.device == "cpu":  # a program that takes a GPU where there is one must find none
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    os.environ.update(job.variables)
    sys.dont_write_bytecode = True
    os.chdir(job.cwd)
    # PYTHONPATH or an editable install must lead to the copy, and not back to the original.
    for at, entry in enumerate(map(Path, sys.path)):
        if entry.is_relative_to(job.copied_from) and not is_library(entry):
            sys.path[at] = str(job.root / entry.relative_to(job.copied_from))


def _observer(framework: Any, job: Job, folder: Path) -> Observer:
    environment = framework.start(job.device, in_order=not job.unwatched)
    observer: Observer
    if job.task == SURVEY:
        observer = Surveyor(framework, job, folder)
    elif job.task == RECORD:
        from .recorder import Recorder
        from .unwatched_recorder import UnwatchedRecorder

        observer = (UnwatchedRecorder if job.unwatched else Recorder)(framework, job, folder)
    else:
        follower = UnwatchedFollower if job.unwatched else StatementFollower
        observer = follower(framework, job, folder, read_trace(Path(job.trace)))
    observer.outcome.environment = environment
    observer.outcome.save(folder)
    setattr(builtins, HOOK, observer)
    observer.program.install()
    framework.install(observer)
    seed_new_generators(observer.program, job.seed)
    framework.seed(job.seed)
    seed_plain(job.seed)
    return observer


def _run(observer: Observer) -> NoReturn:
    job, process = observer.job, os.getpid()
    try:
        if job.expression:
            run_model(observer)
        else:
            observer.program.run_script(Path(job.root, job.file), job.arguments)
    except Refusal:
        raise
    except BaseException as error:
        is_done = isinstance(error, SystemExit) and not error.code and not job.expression
        if not is_done and os.getpid() == process:
            with observer.working():
                observer.finish(describe(observer, error))
    if os.getpid() != process:  # a child that the program forked
        os._exit(0)
    observer.finish()
