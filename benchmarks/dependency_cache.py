"""Time a conversion with `--with`, first with an empty cache and then with a full one.

    python benchmarks/dependency_cache.py --python INTERPRETER [-- OPTIONS OF CONVERT]

The interpreter's environment needs transformers. The script that is converted uses an Auto class,
and so reaches every model. It is edited between the runs, and each run writes a new output.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRIPT = """\
import torch
from transformers import AutoModelForSequenceClassification

model = AutoModelForSequenceClassification.from_pretrained("model")
model(torch.ones(1, {length}, dtype=torch.long)).logits.sum().backward()
"""
LARGEST_SHARE, LARGEST_MEMORY = 1 / 5, 2 * 2**30


def memory_of(process: int) -> int:
    """With its workers. Memory that they share is counted once."""
    try:
        sizes = Path(f"/proc/{process}/smaps_rollup").read_text()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:  # it has just ended
        return 0
    own = sum(int(line.split()[1]) for line in sizes.splitlines() if line.startswith("Pss:"))
    return 1024 * own + sum(memory_of(int(child)) for child in children)


def measured(command: list[str], cache: Path) -> tuple[float, float, int]:
    """Seconds on the clock and of CPU, and the most memory."""
    started, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    process, peak = subprocess.Popen(command, env=os.environ | {"XDG_CACHE_HOME": str(cache)}), 0
    while process.poll() is None:
        peak = max(peak, memory_of(process.pid))
        time.sleep(0.2)
    if process.returncode:
        sys.exit(f"the conversion ended with status {process.returncode}")
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    return time.monotonic() - started, used, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--cache", type=Path, help="a new folder, in which the cache is kept")
    parser.add_argument("options", nargs="*")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        script, cache, runs = Path(scratch, "train.py"), given.cache or Path(scratch, "cache"), []
        cache.mkdir()
        for length in (4, 8):
            script.write_text(SCRIPT.format(length=length))
            command = [sys.executable, "-m", "tomind", "convert", str(script), *given.options]
            command += ["--out", f"{scratch}/out{length}", "--output-format", "concise"]
            command += ["--with", "transformers", "--python", given.python]
            runs.append(measured(command, cache.resolve()))
    for name, (seconds, cpu, memory) in zip(("first", "cached"), runs):
        print(f"{name:7}{seconds:7.1f} s, {cpu:6.1f} s of CPU, {memory / 2**20:5.0f} MB")
    (first_seconds, first_cpu, memory), (seconds, cpu, _) = runs
    shares = seconds / first_seconds, cpu / first_cpu
    print(f"cached against first: {shares[0]:.3f} of the time, {shares[1]:.3f} of the CPU")
    return int(max(shares) > LARGEST_SHARE or memory > LARGEST_MEMORY)


if __name__ == "__main__":
    sys.exit(main())
