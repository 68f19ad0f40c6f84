"""Count how often a converted step would wait for an accelerator, or draw numbers on the host.

The kernels run on the CPU, while the support package is told that they run on a GPU.

python benchmarks/host_round_trips.py [--style exact]
"""

import argparse
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

STEPS = Path(__file__).parent / "steps"
FILES = dict.fromkeys(("cnn", "lstm", "transformer"), "in_pytorch.py") | {"noisy": "noisy.py"}
READS = ("asnumpy", "item", "tolist", "numpy", "__bool__", "__float__", "__int__", "__index__")
ANSWERS = {"is_on_cpu": False, "on_cpu": False, "device_name": "GPU"}


def pretend_accelerator() -> None:
    for name, module in list(sys.modules.items()):
        for asked in ANSWERS.keys() & vars(module).keys() if name.startswith("ms_support") else ():
            setattr(module, asked, lambda *args, answer=ANSWERS[asked]: answer)


def round_trips(step: Callable[[], float]) -> Counter[str]:
    """By the function of the support package that makes them."""
    from mindspore import Tensor

    found: Counter[str] = Counter()

    def watch(frame: Any, event: str, builtin: Any) -> None:
        if event == "c_call":
            is_trip = builtin.__name__ in READS and isinstance(builtin.__self__, Tensor)
        else:
            module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_name
            is_read = name in READS and module.startswith("mindspore")
            is_trip = event == "call" and (is_read or module == "ms_support.base.streams")
            frame = frame.f_back
        caller = frame.f_globals.get("__name__", "") if is_trip else ""
        if caller.startswith("ms_support") and not caller.endswith(".streams"):
            found[f"{caller}.{frame.f_code.co_name}"] += 1

    sys.setprofile(watch)
    try:
        step()
    finally:
        sys.setprofile(None)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", default="auto")
    parser.add_argument("--on-cpu", action="store_true", help="count what is done on a CPU")
    options, total = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "tomind", "convert", STEPS, "--out", out]
        subprocess.run([*command, "--style", options.style], check=True, stdout=subprocess.DEVNULL)
        sys.path.insert(0, out)
        print("| Model | Round trips in a step | Made by |\n|---|---|---|")
        for model, file in FILES.items():
            make_step = runpy.run_path(str(Path(out, file)))["make_step"]
            if not options.on_cpu:
                pretend_accelerator()
            step = make_step(model)
            step(), step()  # the first steps make the optimizer's state, and seed the kernels
            found = round_trips(step)
            total += found.total()
            print(f"| {model} | {found.total()} | {', '.join(sorted(found))} |")
    return int(total > 0 and not options.on_cpu)


if __name__ == "__main__":
    sys.exit(main())
