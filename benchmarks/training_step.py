"""Time a training step in PyTorch, converted, and in hand-written MindSpore; and watch memory.

Each runs in a process of its own, as a user would start it: settings of one would slow another.

python benchmarks/training_step.py [--grad tape] [--style exact] [--memory-steps 1000]
"""

import argparse
import multiprocessing
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

STEPS = Path(__file__).parent / "steps"
MODELS = ("cnn", "lstm", "transformer")


def serve(file: Path, model: str, orders: Connection) -> None:
    """For each count, the seconds of one of that many steps, and the resident memory."""
    sys.path.insert(0, str(file.parent))
    step = runpy.run_path(str(file))["make_step"](model)
    for count in iter(orders.recv, None):
        step()
        start = time.perf_counter()
        for _ in range(count):
            step()
        orders.send(((time.perf_counter() - start) / count, psutil.Process().memory_info().rss))


class Variant:
    def __init__(self, file: Path, model: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.orders, theirs = context.Pipe()
        context.Process(target=serve, args=(file, model, theirs)).start()
        theirs.close()
        self.run(2)

    def run(self, count: int) -> tuple[float, int]:
        time.sleep(0.1)  # lets the threads of the variant before it go to sleep
        self.orders.send(count)
        return self.orders.recv()


def measure(files: dict[str, Path], model: str, rounds: int, memory_steps: int) -> list[str]:
    """The variants take turns, so that a busy moment slows all of them alike."""
    variants = {name: Variant(file, model) for name, file in files.items()}
    turns = [{name: each.run(5)[0] for name, each in variants.items()} for _ in range(rounds)]
    seconds = {name: statistics.median(turn[name] for turn in turns) for name in variants}
    early, late = (variants["converted"].run(memory_steps * n // 10)[1] for n in (1, 9))
    for variant in variants.values():
        variant.orders.send(None)
    ratios = (seconds["converted"] / seconds[name] for name in ("pytorch", "by hand"))
    times = (f"{1000 * each:.1f} ms" for each in seconds.values())
    return [*times, *(f"{ratio:.2f}" for ratio in (*ratios, late / early))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--grad", default="auto")
    parser.add_argument("--style", default="auto")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--memory-steps", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as out:
        source = STEPS / "in_pytorch.py"
        command = [sys.executable, "-m", "tomind", "convert", source, "--out", out]
        command += ["--grad", options.grad, "--style", options.style]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        files = {
            "pytorch": source,
            "converted": Path(out, source.name),
            "by hand": STEPS / "in_mindspore.py",
        }
        print("| Model | PyTorch | Converted | By hand | To PyTorch | To by hand | Memory |")
        print("|---|---|---|---|---|---|---|")
        for model in options.models:
            cells = measure(files, model, options.rounds, options.memory_steps)
            print(f"| {model} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
