"""The files of a checkpoint that is split into several, as Hugging Face's are."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from .errors import UserError
from .phrases import phrase

_INDEX = ".index.json"
_NUMBERED = re.compile(r"(.*)-(\d+)-of-(\d+)(\.\w+)")
_USUAL_NAMES = ("model.safetensors", "pytorch_model.bin", "diffusion_pytorch_model.safetensors")


@dataclass(frozen=True)
class Shards:
    whole: Path  # the name that they would have as one file
    files: list[Path]
    keys: list[str] = field(default_factory=list)  # those that an index promises


def shards_of(source: Path) -> Shards:
    """`source` is a file, an index, any one of the numbered files, or their folder."""
    if source.is_dir():
        return shards_of(_chosen_in(source))
    if source.name.endswith(_INDEX):
        return _indexed(source)
    if not (found := _NUMBERED.fullmatch(source.name)):
        return Shards(source, [source])
    stem, number, count, suffix = found.groups()
    whole = source.with_name(stem + suffix)
    if (index := whole.with_name(whole.name + _INDEX)).exists():
        return _indexed(index)
    names = (f"{stem}-{n:0{len(number)}}-of-{count}{suffix}" for n in range(int(count) + 1))
    files = [source.with_name(name) for name in names]
    return Shards(whole, files[:-1] if files[0].exists() else files[1:])  # some count from 0


def _chosen_in(folder: Path) -> Path:
    usual = (folder / f"{name}{end}" for name in _USUAL_NAMES for end in (_INDEX, ""))
    found = [*filter(Path.is_file, usual)][:1] or sorted(folder.glob(f"*{_INDEX}"))
    if len(found) != 1:
        raise UserError(
            phrase(
                "{folder} is a folder with no model.safetensors or index; name the file",
                folder=folder,
            )
        )
    return found[0]


def _indexed(index: Path) -> Shards:
    try:
        places = json.loads(index.read_bytes())["weight_map"]
        files = [index.parent / name for name in dict.fromkeys(places.values())]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            phrase(
                "{index} is no JSON with a `weight_map` of file names: {error}",
                index=index,
                error=error,
            )
        ) from error
    return Shards(index.with_name(index.name.removesuffix(_INDEX)), files, list(places))
