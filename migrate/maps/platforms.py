"""The devices that each MindSpore API is documented for, corrected by runs on CPU."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

from ..phrases import joined, phrase
from .entries import PLACEHOLDER, Case
from .located import Located, read_yaml
from .table import BUNDLED

FORMAT_VERSION = 1
DEVICES = {"cpu": "CPU", "gpu": "GPU", "ascend": "Ascend"}
DOCUMENTED, OBSERVED = (BUNDLED / "platforms" / f"{n}.yaml" for n in ("documented", "observed"))
TENSOR = "mindspore.Tensor"

# A method call, unless it is a function of a namespace such as `ops` or `ms_support`.
_METHOD = re.compile(r"(?:[)\]]|\b_)\.(\w+)\(")


@dataclass(frozen=True)
class Platforms:
    release: str
    documented: dict[str, list[str]]  # only the APIs that lack a device
    runs_on_cpu: dict[str, str]  # each with a call that shows it
    fails_on_cpu: dict[str, str]
    runs_in_a_group: tuple[str, ...]
    in_gpu_library: dict[str, str]  # each with its kernel's name

    def objection(self, name: str, device: str) -> str | None:
        """Why the API may not run on the device."""
        if device == "cpu" and name in self.fails_on_cpu:
            return phrase("{name} fails on CPU, although it is documented for it", name=name)
        devices = self.documented.get(name)
        observed = {"cpu": (*self.runs_on_cpu, *self.runs_in_a_group), "gpu": self.in_gpu_library}
        if not devices or device in devices or name in observed.get(device, ()):
            return None
        listed = joined("{first} and {second}", map(DEVICES.__getitem__, devices))
        problem = phrase("{name} is documented only for {devices}", name=name, devices=listed)
        if name in self.runs_on_cpu:
            return phrase("{problem} (yet it runs on CPU)", problem=problem)
        return problem


def read_versioned(path: Path) -> Located:
    file = read_yaml(path)
    if file.get("version") != FORMAT_VERSION:
        file.fail(f"it must have `version: {FORMAT_VERSION}`", "version")
    return file


@functools.cache
def load_platforms() -> Platforms:
    documented, observed = read_versioned(DOCUMENTED), read_versioned(OBSERVED)
    return Platforms(
        documented.read("mindspore", str),
        documented.read("apis", Located),
        observed.reasons("runs_on_cpu"),
        observed.reasons("fails_on_cpu"),
        tuple(observed.texts("runs_in_a_group")),
        observed.reasons("in_gpu_library"),
    )


def methods_called(case: Case, name: str, as_method: bool) -> list[str]:
    """The methods of MindSpore's Tensor in a case's spelling of the API with this short name."""
    target = (case.method_target if as_method else None) or case.target
    if target is None:
        methods = _METHOD.findall(PLACEHOLDER.sub("_", case.template or ""))
    elif target.name == "same":
        methods = [name]
    else:
        methods = [target.name[1:]] if target.name[0] == "." else []
    return [f"{TENSOR}.{method}" for method in methods]
