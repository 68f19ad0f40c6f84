"""What to verify and how: from the command line, from `[tool.tomind]`, or from Python."""

import ast
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, get_type_hints

from ..choices import Style
from ..config import Section, key_of
from ..errors import UserError
from ..phrases import labelled, phrase
from .devices import DEVICES

_TARGET = re.compile(r"(.+?\.py|[^:]+)(?::(.*))?", re.DOTALL)
_STYLES = [style.value for style in Style]
_FOR_MODELS = ("inputs", "weights", "jit", "eval_only")


@dataclass(frozen=True)
class Target:
    file: Path
    expression: str  # builds a model; empty for a script


@dataclass
class Check:
    """Relative paths start from `base`. docs/verify.md describes each field."""

    target: str = ""
    port: str | None = None
    style: str | None = None
    with_: list[str] = field(default_factory=list)
    name: str | None = None
    inputs: list[str] = field(default_factory=list)
    args: list[str] = field(default_factory=list)
    weights: str | None = None
    rename: list[str] = field(default_factory=list)
    jit: bool = False
    eval_only: bool = False
    steps: int = 5
    run_steps: int = 200
    nproc: int = 1
    seed: int = 0
    rtol: float | None = None
    root: str | None = None
    share: list[str] = field(default_factory=list)
    device: str = "cpu"
    torch_device: str | None = None
    torch_python: str | None = None
    mindspore_python: str | None = None
    record: str | None = None
    replay: str | None = None
    timeout: float = 600
    max_trace_mb: int = 2048
    base: Path = field(default_factory=Path.cwd)

    @property
    def title(self) -> str:
        return self.name or self.target or str(self.replay)

    @property
    def phases(self) -> list[str]:
        """Of a model."""
        phases = ["eval", "train", "end to end", *["compiled", "compiled train"] * self.jit]
        return [phase for phase in phases if not (self.eval_only and "train" in phase)]

    @property
    def recorded_settings(self) -> dict[str, Any]:
        """Those that a trace depends on."""
        names = "inputs", "args", "weights", "jit", "eval_only", "steps", "seed"
        return {name: getattr(self, name) for name in names}

    def python(self, side: str) -> str | None:
        """Links are kept, since a virtual environment is known by the link's own folder."""
        text = getattr(self, f"{side}_python")
        return str(self.base / Path(text).expanduser()) if text and "/" in text else text

    @property
    def dependencies(self) -> list[str]:
        return [str(self.path(text)) if "/" in text else text for text in self.with_]

    def path(self, text: str) -> Path:
        return (self.base / Path(text).expanduser()).resolve()

    def parse(self, text: str) -> Target:
        match = _TARGET.fullmatch(text)
        name, expression = match.groups() if match else ("", None)
        if not (name.endswith(".py") or self.path(name).is_file()):
            raise UserError(
                phrase(
                    "{text}: expected a script, train.py, or a model, 'model.py:Net(3, 8)'",
                    text=text,
                )
            )
        try:
            ast.parse("None" if expression is None else expression.strip(), mode="eval")
        except SyntaxError as error:
            raise UserError(
                phrase("{text}: what follows the colon is no Python expression", text=text)
            ) from error
        return Target(self.path(name), (expression or "").strip())

    def renames(self) -> dict[str, str]:
        if wrong := [text for text in self.rename if not re.fullmatch(r"[\w.]+=[\w.]+", text)]:
            raise UserError(
                phrase("--rename {wrong}: expected PORT=TORCH, as in body.fc=head", wrong=wrong[0])
            )
        return dict(text.split("=") for text in self.rename)

    def validate(self, is_model: bool) -> None:
        for device in (self.device, self.torch_device or self.device):
            if device not in DEVICES:
                raise self._error(
                    phrase(
                        "the device must be one of {devices}, not {device}",
                        devices=", ".join(DEVICES),
                        device=device,
                    )
                )
        if self.style not in (None, *_STYLES):
            raise self._error(
                phrase(
                    "`style` must be one of {styles}, not {style}",
                    styles=", ".join(_STYLES),
                    style=self.style,
                )
            )
        for name in ("steps", "nproc", "timeout", "max_trace_mb"):
            if not getattr(self, name) > 0:
                raise self._error(phrase("`{name}` must be above zero", name=name))
        if self.run_steps < 0:
            raise self._error(phrase("`run_steps` must not be negative"))
        if not 0 <= self.seed < 2**31:
            raise self._error(phrase("`seed` must be from 0 to 2147483647"))
        if self.rtol is not None and not 0 <= self.rtol < 0.5:
            raise self._error(phrase("`rtol` must be at least 0 and below 0.5"))
        if self.record and self.replay:
            raise self._error(phrase("give either --record or --replay"))
        if is_model and self.nproc > 1:
            raise self._error(phrase("`nproc` is for a script"))
        if is_model and self.args:
            raise self._error(phrase("arguments after -- are for a script; a model takes --input"))
        if not is_model and (given := [name for name in _FOR_MODELS if getattr(self, name)]):
            raise self._error(
                phrase("`{given}` is for a model, such as 'model.py:Net(3, 8)'", given=given[0])
            )
        if self.weights and not self.replay and not self.path(self.weights).is_file():
            raise UserError(phrase("{weights}: no such file", weights=self.weights))
        if missing := [path for path in self.share if not self.path(path).exists()]:
            raise UserError(phrase("--share {missing}: no such file or folder", missing=missing[0]))
        self.renames()

    def _error(self, problem: str) -> UserError:
        return UserError(labelled(self.title, problem))


def configured_checks(config: Section) -> list[Check]:
    kinds = get_type_hints(Check)
    names = {key_of(each.name): each.name for each in fields(Check)}
    del names["base"], names["record"], names["replay"]
    names["trace"] = "replay"
    checks = []
    for section in config.sections("checks"):
        section.allow_only(list(names))
        if "target" not in section.values:
            raise section.error(phrase("`target` is missing"))
        values: dict[str, Any] = {
            names[key]: section.get_option(key, kinds[names[key]]) for key in section.values
        }
        checks.append(Check(**values, base=config.file.parent))
    return checks
