"""Compare BERT, GPT-2, T5 and ViT, converted with their library, with PyTorch's results.

    python benchmarks/transformers_parity.py --python INTERPRETER [--pretrained] [-- OPTIONS]

The options are those of `convert`.
The interpreter's environment needs transformers and Pillow. This one needs MindSpore, and what
transformers requires. `--pretrained` downloads four models, about 1.2 GB, from Hugging Face.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

PROGRAM = Path(__file__).with_name("transformers_models.py")
TOLERANCE = 1e-4  # of the largest value


def results_in(folder: Path, python: str, arguments: list[str]) -> dict[str, np.ndarray]:
    subprocess.run([python, PROGRAM.name, *arguments], cwd=folder, check=True)
    return dict(np.load(folder / "results.npz"))


def distance(want: np.ndarray, got: np.ndarray) -> float:
    if want.shape != got.shape or want.dtype.kind != "f":
        return 0.0 if np.array_equal(want, got) else np.inf
    return float(np.abs(want - got).max() / np.abs(want).max())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--pretrained", action="store_true")
    parser.add_argument("options", nargs="*")
    given = parser.parse_args()
    arguments = ["--pretrained"] * given.pretrained
    with tempfile.TemporaryDirectory() as scratch:
        src, out = Path(scratch, "src"), Path(scratch, "out")
        src.mkdir()
        shutil.copy(PROGRAM, src)
        command = [sys.executable, "-m", "tomind", "convert", str(src), "--out", str(out)]
        command += ["--style", "exact", "--with", "auto", "--python", given.python]
        subprocess.run([*command, *given.options], check=True)
        wanted = results_in(src, given.python, arguments)
        found = results_in(out, sys.executable, arguments)
    distances = {name: distance(want, found[name]) for name, want in wanted.items()}
    for name, each in distances.items():
        print(f"{each:8.1e}  {name}")
    return int(not all(each <= TOLERANCE for each in distances.values()))


if __name__ == "__main__":
    sys.exit(main())
