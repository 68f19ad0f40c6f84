"""Convert scripts of pytorch/examples, and train them unedited in both frameworks.

python benchmarks/pytorch_examples.py CHECKOUT --torch-python A --mindspore-python B [--style exact]

A needs torch and torchvision, B only MindSpore; both need gymnasium and matplotlib. The data is
generated where the scripts look for it, so nothing is downloaded.
"""

import argparse
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

NUMBER = r"\s*(-?[\d.]+(?:e-?\d+)?)"
# The waves are saved as a NumPy array, which PyTorch no longer loads by default.
SETTINGS = {"GLOG_v": "3", "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
LANGUAGE = "--data ../text --epochs 2 --log-interval 5 --emsize 32 --nhid 32 --bptt 12"


@dataclass(frozen=True)
class Example:
    folder: str
    command: str
    figure: str  # what stands before the loss in a line of output
    stop_after: int = 0  # figures; for a script that would run for long
    before: str = ""


EXAMPLES = {
    "mnist": Example("mnist", "main.py --epochs 2 --log-interval 1", "\tLoss:"),
    "mnist_rnn": Example("mnist_rnn", "main.py --epochs 3 --lr 1 --log-interval 1", "\tLoss:"),
    "vae": Example("vae", "main.py --epochs 3 --log-interval 1", "\tLoss:"),
    "dcgan": Example(
        "dcgan",
        "main.py --dataset mnist --dataroot ../data --niter 1 --ngf 8 --ndf 8 --manualSeed 1",
        "Loss_D:",
    ),
    "regression": Example("regression", "main.py", "Loss:"),
    "time_sequence_prediction": Example(
        "time_sequence_prediction", "train.py --steps 1", "^loss:", before="short_waves.py"
    ),
    "word_language_model, LSTM": Example("word_language_model", f"main.py {LANGUAGE}", r"\| loss"),
    "word_language_model, Transformer": Example(
        "word_language_model", f"main.py {LANGUAGE} --model Transformer --lr 1", r"\| loss"
    ),
    "reinforce": Example("reinforcement_learning", "reinforce.py", "Average reward:", 10),
    "actor_critic": Example("reinforcement_learning", "actor_critic.py", "Average reward:", 6),
}


def write_digits(folder: Path) -> None:
    """MNIST's four files, with a bright row whose place is the label."""
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    for part, count in (("train", 640), ("t10k", 128)):
        labels = random.integers(0, 10, count).astype("uint8")
        images = random.integers(0, 60, (count, 28, 28)).astype("uint8")
        images[np.arange(count), :, 2 * labels + 4] = 255
        header = struct.pack(">4i", 2051, count, 28, 28)
        (folder / f"{part}-images-idx3-ubyte").write_bytes(header + images.tobytes())
        header = struct.pack(">2i", 2049, count)
        (folder / f"{part}-labels-idx1-ubyte").write_bytes(header + labels.tobytes())


def write_text(folder: Path) -> None:
    folder.mkdir()
    random = np.random.default_rng(0)
    for part, count in (("train", 600), ("valid", 40), ("test", 40)):
        lines = (
            " ".join(f"w{(n + i) % 50}" for i in range(9)) for n in random.integers(50, size=count)
        )
        (folder / f"{part}.txt").write_text("\n".join(lines) + "\n")


def prepare(checkout: Path, source: Path) -> None:
    for folder in {example.folder for example in EXAMPLES.values()}:
        shutil.copytree(checkout / folder, source / folder, ignore=shutil.ignore_patterns("data"))
    write_digits(source / "data" / "MNIST" / "raw")
    write_text(source / "text")
    waves = source / "time_sequence_prediction"
    generator = (waves / "generate_sine_wave.py").read_text()
    (waves / "short_waves.py").write_text(generator.replace("L = 1000", "L = 40"))


def figures(python: str, root: Path, example: Example) -> list[float]:
    folder, found = root / example.folder, []
    (folder / "results").mkdir(exist_ok=True)
    if example.before:
        subprocess.run([python, example.before], cwd=folder, check=True)
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(
            [python, "-u", *example.command.split()],
            cwd=folder,
            env=os.environ | SETTINGS,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        for line in process.stdout or ():
            found += [float(number) for number in re.findall(example.figure + NUMBER, line)]
            if example.stop_after and len(found) >= example.stop_after:
                process.kill()
                break
        else:
            if process.wait() or not found:
                errors.seek(0)
                print(errors.read()[-1500:], file=sys.stderr)
                return []
    return found


def first_and_last(found: list[float]) -> str:
    if not found:
        return "fails"
    return f"{found[0]:.4g} to {found[-1]:.4g}" if len(found) > 1 else f"ends at {found[0]:.4g}"


def largest_gap(before: list[float], after: list[float]) -> str:
    """Between the figures of the same step, as a share of PyTorch's."""
    gaps = [abs(ours - theirs) / (abs(theirs) or 1) for theirs, ours in zip(before, after)]
    return f"{max(gaps):.2%} of {len(gaps)}" if gaps else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--torch-python", help="default: leave PyTorch's side out")
    parser.add_argument("--mindspore-python", default=sys.executable)
    parser.add_argument("--only", default="", help="a pattern for the names")
    parser.add_argument("--style", default="auto")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        source, out, report = (Path(scratch, name) for name in ("src", "out", "report.json"))
        prepare(options.checkout, source)
        command = [sys.executable, "-m", "tomind", "convert", source, "--out", out]
        subprocess.run(
            [*command, "--style", options.style, "--report", report], stdout=subprocess.DEVNULL
        )
        findings = json.loads(report.read_text())["findings"]
        print("| Script | Findings left | PyTorch | MindSpore | Largest gap |\n" + "|---" * 5 + "|")
        for name, example in EXAMPLES.items():
            if not re.search(options.only, name):
                continue
            script = f"{example.folder}/{example.command.split()[0]}"
            left = {f["api"] for f in findings if f["severity"] != "note" and f["path"] == script}
            before = figures(options.torch_python, source, example) if options.torch_python else []
            after = figures(options.mindspore_python, out, example)
            cells = [name, ", ".join(sorted(left)) or "none"]
            cells += [first_and_last(before) if options.torch_python else "", first_and_last(after)]
            print("|", " | ".join([*cells, largest_gap(before, after)]), "|", flush=True)


if __name__ == "__main__":
    main()
