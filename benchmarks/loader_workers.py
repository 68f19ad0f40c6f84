"""How much faster a converted loader is with two workers, for a dataset that computes in Python.

python benchmarks/loader_workers.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import tomind

PROGRAM = """
import time
import torch
from torch.utils.data import DataLoader, Dataset

class Slow(Dataset):
    def __len__(self):
        return 640

    def __getitem__(self, index):
        total = sum(n * n % (index + 2) for n in range(200_000))
        return torch.full((3, 32, 32), float(total)) / 7, index

def epoch(workers):
    started = time.perf_counter()
    sums = [x.sum().item() for x, _ in DataLoader(Slow(), 16, num_workers=workers)]
    return time.perf_counter() - started, sums

(alone, want), (helped, got) = epoch(0), epoch(2)
assert got == want
print(f"{alone:.1f} s with no workers, {helped:.1f} s with two: {alone / helped:.2f} times as fast")
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (src := Path(scratch, "src")).mkdir()
        (src / "load.py").write_text(PROGRAM)
        for name, folder in (("PyTorch", src), ("Converted", tomind.convert(src).out)):
            print(name, end=": ", flush=True)
            subprocess.run([sys.executable, "load.py"], cwd=folder, check=True)


if __name__ == "__main__":
    main()
