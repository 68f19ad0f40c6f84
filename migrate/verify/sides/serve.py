"""Import one framework, then run each job in a forked child. Started by path, as a script.

A line on stdin names a job's folder. The answers are the child's id, and then its exit code.
The server runs no operation itself, since MindSpore's children would then hang.
"""

import contextlib
import importlib
import json
import os
import select
import signal
import sys
import types
from pathlib import Path
from typing import TextIO

PACKAGE = "_tomind"


def main(framework: str) -> None:
    del sys.path[0]  # this folder, whose modules must not hide the user's
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    package = sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
    package.__path__ = [str(Path(__file__).resolve().parents[2])]
    try:
        side = importlib.import_module(f"{PACKAGE}.verify.sides.in_{framework}")
        run = importlib.import_module(f"{PACKAGE}.verify.sides.run")
    except Exception as error:
        print(json.dumps({"error": f"{type(error).__name__}: {error}"}), file=answers)
        return
    for line in requests:
        side.Framework.preload(run.read_job(Path(json.loads(line))))
        if not (child := os.fork()):
            os.setpgid(0, 0)
            requests.close()
            answers.close()
            run.run_job(side.Framework(), Path(json.loads(line)))
        print(json.dumps({"child": child}), file=answers)
        print(json.dumps({"exit": _wait(child, requests)}), file=answers)


def _wait(child: int, requests: TextIO) -> int:
    """Stdin closes when tomind ends, however it does; the child then goes too."""
    while True:
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended or select.select([requests], [], [], 0.01)[0]:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child, signal.SIGKILL)  # with whatever it started
            if not ended:
                os._exit(1)
            return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    main(sys.argv[1])
    os._exit(0)
