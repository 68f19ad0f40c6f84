"""The processes that run the frameworks. Each is imported once, and serves many jobs."""

import contextlib
import importlib.util
import json
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..phrases import joined, phrase
from .job import OUTPUT, PROGRESS, STACK, Job, Outcome, read_outcome, write_job
from .result import FRAMEWORK_NAMES, MINDSPORE, TORCH, Failure, Place

_SERVE = Path(__file__).parent / "sides" / "serve.py"
_ENVIRONMENT = {
    "GLOG_v": "3",
    "MPLBACKEND": "Agg",  # a window would wait for a click
    "PYTHONHASHSEED": "0",  # sets iterate alike on both sides
    "PYTHONUNBUFFERED": "1",
    "PYTORCH_JIT": "0",  # compiled code would hide its statements
    "TORCHDYNAMO_DISABLE": "1",
}
_PACKAGES = {TORCH: "torch", MINDSPORE: '"mindspore>=2.10,<2.11"'}
_FRAME = re.compile(r'File "(.+)", line (\d+) in ')
_OUTPUT_BYTES = 2000


def require_frameworks(sides: list[str]) -> None:
    """In this interpreter."""
    if missing := [side for side in sides if not importlib.util.find_spec(side)]:
        names = joined("{first} and {second}", (FRAMEWORK_NAMES[side] for side in missing))
        raise UserError(
            phrase("verify needs {names}: {advice}", names=names, advice=_advice(missing))
        )


def _advice(sides: list[str]) -> str:
    packages = " ".join(_PACKAGES[side] for side in sides)
    options = joined("{first} and {second}", (f"--{side}-python" for side in sides))
    other = (
        phrase("--replay needs only MindSpore")
        if TORCH in sides
        else phrase("--record needs only PyTorch")
    )
    return phrase(
        'pip install {packages} "numpy<2", or name another interpreter with {options}; {other}',
        packages=packages,
        options=options,
        other=other,
    )


def _variables() -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    return own | _ENVIRONMENT


class Server:
    def __init__(self, side: str, python: str) -> None:
        self.side, self.python = side, python
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._child: int | None = None
        self.variables = _variables()
        try:
            self._process = subprocess.Popen(
                [python, str(_SERVE), side],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=self.variables,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise UserError(
                phrase("{python}: cannot be run: {cause}", python=python, cause=error.strerror)
            ) from error

    @property
    def is_alive(self) -> bool:
        return not self._log.closed

    def run(
        self, job: Job, folder: Path, deadline: float, progress: Callable[[str], None]
    ) -> Outcome:
        """A child that gives no outcome of its own gets one with a Failure."""
        folder.mkdir()
        write_job(job, folder)
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # the answer says why
            self._process.stdin.write(json.dumps(str(folder)).encode() + b"\n")
        try:
            code = self._wait(folder, deadline, progress)
        except BaseException:
            self.close()
            raise
        outcome = read_outcome(folder)
        if outcome.refusal:
            raise UserError(outcome.refusal)
        if not outcome.finished:
            outcome.failure = self._sudden_end(code, folder, Path(job.root))
        if outcome.failure and (folder / OUTPUT).exists():
            with (folder / OUTPUT).open("rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - _OUTPUT_BYTES))
                outcome.failure.output = file.read().decode(errors="replace").strip()
        return outcome

    def _wait(self, folder: Path, deadline: float, progress: Callable[[str], None]) -> int | None:
        """The child's exit code, or None if the time ran out."""
        answers = self._process.stdout
        assert answers
        while (left := deadline - time.monotonic()) > 0:
            if not select.select([answers], [], [], min(left, 0.5))[0]:
                is_known = (folder / PROGRESS).exists()
                if text := (folder / PROGRESS).read_text() if is_known else "starting":
                    progress(text)
                continue
            answer: dict[str, Any] = json.loads(answers.readline() or "{}")
            self._child = answer.get("child")
            if "exit" in answer:
                return answer["exit"]
            if not self._child:
                raise self._cannot_start(answer.get("error"))
        if self._child:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._child, signal.SIGUSR1)  # it writes where it is
                time.sleep(0.5)
        self.close()
        return None

    def _cannot_start(self, error: str | None) -> UserError:
        self._log.seek(0)
        said = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        problem, advice = error or said or phrase("the process ended"), _advice([self.side])
        return UserError(
            phrase(
                "{python} cannot run {framework}: {problem}; {advice}",
                python=self.python,
                framework=FRAMEWORK_NAMES[self.side],
                problem=problem,
                advice=advice,
            )
        )

    def _sudden_end(self, code: int | None, folder: Path, root: Path) -> Failure:
        if code is None:
            failure = Failure(
                self.side, "timed out", phrase("it was still running at the --timeout")
            )
        elif code < 0:
            name = f"{signal.Signals(-code).name} ({signal.strsignal(-code)})"
            failure = Failure(
                self.side, "crashed", phrase("the process was ended by {name}", name=name)
            )
        else:
            failure = Failure(
                self.side, "exited", phrase("the process ended itself, with code {code}", code=code)
            )
        stack = (folder / STACK).read_text(errors="replace") if (folder / STACK).exists() else ""
        for name, line in _FRAME.findall(stack):
            file = Path(name.encode().decode("unicode_escape"))  # faulthandler writes ASCII
            if file.is_relative_to(root) and {"ms_support", "site-packages"}.isdisjoint(file.parts):
                code_line = file.read_text(errors="replace").split("\n")[int(line) - 1].strip()
                failure.place = Place(file.relative_to(root).as_posix(), int(line), code_line)
                break
        return failure

    def close(self) -> None:
        if not self.is_alive:
            return
        for group in filter(None, (self._child, self._process.pid)):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)
        with self._process, self._log:
            self._child = None


class Servers:
    """One for each framework, interpreter and rank, started when first asked for."""

    def __init__(self) -> None:
        self._running: dict[tuple[str, str, int], Server] = {}

    def get(self, side: str, python: str | None, rank: int = 0) -> Server:
        key = side, python or sys.executable, rank
        if (old := self._running.get(key)) and old.is_alive and old.variables != _variables():
            old.close()  # as where a test has set one, which the program must see
        if not (old and old.is_alive):
            self._running[key] = Server(*key[:2])
        return self._running[key]

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()
