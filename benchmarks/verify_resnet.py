"""The time and memory that `tomind verify` takes for a ResNet-18, from start to exit.

    python benchmarks/verify_resnet.py [--batch 2]

Memory is the largest sum of the resident sizes of all its processes, sampled ten times a second;
pages that they share count once for each.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil  # MindSpore requires it

FOLDER = Path(__file__).parents[1] / "fixtures" / "verify"


def resident(root: psutil.Process) -> int:
    total = 0
    with contextlib.suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            total += process.memory_info().rss
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch", type=int, default=2)
    arguments = ["resnet.py:ResNet18()", "--input", f"f32({parser.parse_args().batch},3,224,224)"]
    started, peak = time.monotonic(), 0
    with subprocess.Popen(
        [sys.executable, "-m", "tomind", "verify", *arguments], cwd=FOLDER
    ) as run:
        root = psutil.Process(run.pid)
        while run.poll() is None:
            peak = max(peak, resident(root))
            time.sleep(0.1)
    seconds, used = time.monotonic() - started, os.times()
    print(
        f"{seconds:.1f} s ({used.children_user + used.children_system:.1f} s of CPU time) and "
        f"{peak / 1e9:.2f} GB on {os.cpu_count()} cores"
    )
    return run.returncode


if __name__ == "__main__":
    sys.exit(main())
