"""Time a training step in PyTorch, converted, and in hand-written MindSpore; and watch memory.

python benchmarks/training_step.py [--grad tape] [--memory-steps 1000]
"""

import argparse
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

STEPS = Path(__file__).parent / "steps"
MODELS = ("cnn", "lstm", "transformer")
Step = Callable[[], float]


def median_seconds(steps: dict[str, Step], rounds: int, per_round: int = 5) -> dict[str, float]:
    """The variants take turns, so that a busy moment slows all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(rounds + 1):
        for name, step in steps.items():
            step()  # lets the threads of the variant before it go to sleep
            start = time.perf_counter()
            for _ in range(per_round):
                step()
            times[name].append((time.perf_counter() - start) / per_round)
    return {name: statistics.median(found[1:]) for name, found in times.items()}


def memory_growth(step: Step, count: int) -> float:
    """Resident memory after `count` steps, over that after a tenth of them."""
    sizes = []
    for done in range(1, count + 1):
        step()
        if done in (count // 10, count):
            sizes.append(psutil.Process().memory_info().rss)
    return sizes[1] / sizes[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--grad", default="auto")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--memory-steps", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as out:
        source = STEPS / "in_pytorch.py"
        command = [sys.executable, "-m", "tomind", "convert", source, "--out", out]
        subprocess.run([*command, "--grad", options.grad], check=True, stdout=subprocess.DEVNULL)
        sys.path.insert(0, out)
        files = {
            "pytorch": source,
            "converted": Path(out, source.name),
            "idiomatic": STEPS / "in_mindspore.py",
        }
        makers = {name: runpy.run_path(str(path))["make_step"] for name, path in files.items()}
        print("| Model | PyTorch | Converted | Idiomatic | Converted / idiomatic | Memory |")
        print("|---|---|---|---|---|---|")
        for model in options.models:
            steps = {name: make(model) for name, make in makers.items()}
            if options.grad == "tape":
                steps["converted"] = on_the_tape(steps["converted"])
            seconds = median_seconds(steps, options.rounds)
            cells = [f"{1000 * seconds[name]:.1f} ms" for name in files]
            cells.append(f"{seconds['converted'] / seconds['idiomatic']:.2f}")
            cells.append(f"{memory_growth(steps['converted'], options.memory_steps):.3f}")
            print(f"| {model} | {' | '.join(cells)} |", flush=True)


def on_the_tape(step: Step) -> Step:
    """The idiomatic step's value_and_grad turns the tape off, in the process that they share."""

    def run() -> float:
        sys.modules["ms_support"].start_tape()
        return step()

    return run


if __name__ == "__main__":
    main()
