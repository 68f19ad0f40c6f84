"""Convert the weights in a PyTorch checkpoint to a file that MindSpore reads. Needs no torch."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import UserError
from .phrases import joined, phrase
from .shards import Shards, shards_of
from .support.checkpoints.plain_values import Refused, SavedObject
from .support.checkpoints.pth import PthReader
from .support.checkpoints.safetensors_format import write_tensors
from .support.checkpoints.stored import Stored
from .support.checkpoints.unpickling import CheckpointError, explained

Weights = dict[str, Stored]


@dataclass(frozen=True)
class Written:
    path: Path
    key: str
    tensors: int
    values: int
    left_out: list[str]

    def summary(self) -> str:
        origin = phrase(" from {key}", key=repr(self.key)) if self.key else ""
        text = phrase(
            "Wrote {tensors} tensors ({values:,} values){origin} to {path}",
            tensors=self.tensors,
            values=self.values,
            origin=origin,
            path=self.path,
        )
        left_out = joined("{first}, {second}", self.left_out)
        return phrase("{text}\nLeft out: {what}", text=text, what=left_out) if left_out else text


def convert_weights(
    source: Path, out: Path | None = None, key: str | None = None, model: str | None = None
) -> Written:
    """`key` says which of several state dicts to take, as a dotted path.

    `model` is a converted one, such as `out/model.py:Net(3, 8)`, whose keys are to be written.
    """
    try:
        shards = shards_of(source)
        out = out or shards.whole.with_suffix(".ckpt")
        write = {".ckpt": _write_ckpt, ".safetensors": _write_safetensors}.get(out.suffix)
        if write is None:
            raise UserError(phrase("{out} must end in .ckpt or .safetensors", out=out))
        if out.resolve() in map(Path.resolve, shards.files):
            raise UserError(phrase("{out} is the source; name another file with --out", out=out))
        candidates = _read(shards)
        key = _choose(source, candidates, key)
        entries = candidates[key]
        weights = {name: value for name, value in entries.items() if isinstance(value, Stored)}
        left_out = [name for name in entries if name not in weights]
        weights = _for_model(weights, model) if model else weights
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent) as folder:
            write(weights, Path(folder, out.name))
            os.replace(Path(folder, out.name), out)
    except CheckpointError as error:
        raise UserError(str(error)) from error
    except OSError as error:
        raise UserError(f"{error.filename or out or source}: {error.strerror}") from error
    count = sum(tensor.values.size for tensor in weights.values())
    left_out += [
        phrase("the tensors of {path}", path=repr(path)) for path in candidates if path != key
    ]
    return Written(out, key, len(weights), count, left_out)


def _read(shards: Shards) -> dict[str, dict[str, Any]]:
    """The state dicts by their paths, each joined from its parts."""
    found: dict[str, dict[str, Any]] = {}
    for path in shards.files:
        with path.open("rb") as file, explained(path):
            for key, part in _state_dicts(PthReader().read(file, path), "", set()):
                if twice := found.setdefault(key, {}).keys() & part.keys():
                    raise Refused(phrase("an earlier shard holds {twice} too", twice=min(twice)))
                found[key] |= part
    if absent := [key for key in shards.keys if key not in found.get("", ())]:
        raise UserError(
            phrase(
                "the index of {whole} lists {absent}, which no shard holds",
                whole=shards.whole,
                absent=absent[0],
            )
        )
    return found


def _for_model(weights: Weights, model: str) -> Weights:
    try:
        from .native_weights import fitted
    except ImportError as error:
        raise UserError(
            phrase("--model builds the model, which needs MindSpore; install it")
        ) from error
    return fitted(weights, model)


def _state_dicts(value: Any, path: str, outer: set[int]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each dict of named tensors, with its path. An optimizer's state is not one."""
    if id(value) in outer:
        return
    outer = outer | {id(value)}
    if isinstance(value, SavedObject):
        is_module = "_modules" in vars(value) or "_cells" in vars(value)
        value = SavedObject.state_dict(value) if is_module else value.saved_items
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or "param_groups" in value:
        return
    if any(isinstance(name, str) and isinstance(part, Stored) for name, part in value.items()):
        yield path, {str(name): part for name, part in value.items()}
    for name, part in value.items():
        yield from _state_dicts(part, f"{path}.{name}" if path else str(name), outer)


def _choose(source: Path, candidates: dict[str, dict[str, Any]], key: str | None) -> str:
    if not candidates:
        raise UserError(
            phrase("{source} holds no dict of tensors, such as a state_dict()", source=source)
        )
    # A loss or a random state beside the model does not make the outer dict a state dict.
    inner = [path for path in candidates if not any(_within(path, other) for other in candidates)]
    if key is None and len(inner) == 1:
        return inner[0]
    if key in candidates:
        return key
    problem = (
        phrase("holds several state dicts")
        if key is None
        else phrase("has no state dict at {key}", key=repr(key))
    )
    choices = ", ".join(map(repr, inner if key is None else candidates))
    raise UserError(
        phrase(
            "{source} {problem}; choose with --key from {choices}",
            source=source,
            problem=problem,
            choices=choices,
        )
    )


def _within(outer: str, path: str) -> bool:
    return path != outer and (not outer or path.startswith(f"{outer}."))


def _write_safetensors(weights: Weights, path: Path) -> None:
    try:
        with path.open("wb") as file:
            write_tensors(weights, file)
    except ValueError as error:
        raise UserError(phrase("{error}; write .ckpt", error=error)) from error


def _write_ckpt(weights: Weights, path: Path) -> None:
    try:
        import mindspore as ms  # slow, and .safetensors does without it
    except ImportError as error:
        raise UserError(
            phrase("writing .ckpt needs MindSpore; install it, or pass --out FILE.safetensors")
        ) from error
    entries = []
    for name, tensor in weights.items():
        dtype = ms.bfloat16 if tensor.dtype == "bfloat16" else None
        entries.append({"name": name, "data": ms.Tensor(tensor.widened(), dtype)})
    ms.save_checkpoint(entries, str(path))
