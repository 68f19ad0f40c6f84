"""Weights by URL, cached in PyTorch's folder so that earlier downloads are found."""

import os
import re
import sys
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any

from ..base.files import fetch
from .reading import load, read

__all__ = [
    "HASH_IN_NAME",
    "download_url_to_file",
    "get_cache_home",
    "get_hub_dir",
    "load_state_dict_from_url",
    "parse_url",
    "progress_bar",
    "set_hub_dir",
]

HASH_IN_NAME = re.compile(r"-([a-f0-9]*)\.")
_chosen_dir: list[str] = []
parse_url = urllib.parse.urlparse


def progress_bar(*args: Any, **kwargs: Any) -> Any:
    from tqdm import tqdm

    return tqdm(*args, **kwargs)


def get_cache_home() -> str:
    cache = os.path.join(os.getenv("XDG_CACHE_HOME", "~/.cache"), "torch")
    return os.path.expanduser(os.getenv("TORCH_HOME", cache))


def get_hub_dir() -> str:
    return (
        os.path.expanduser(_chosen_dir[0]) if _chosen_dir else os.path.join(get_cache_home(), "hub")
    )


def set_hub_dir(d: str | os.PathLike[str]) -> None:
    _chosen_dir[:] = [os.fspath(d)]


def download_url_to_file(
    url: str, dst: str | os.PathLike[str], hash_prefix: str | None = None, progress: bool = True
) -> None:
    """`dst` appears only once it is complete and checked."""
    target = Path(dst).expanduser()
    if progress:
        print(f'Downloading: "{url}" to {target}', file=sys.stderr)
    fetch(url, target, "sha256", hash_prefix or "")


def load_state_dict_from_url(
    url: str,
    model_dir: str | None = None,
    map_location: Any = None,
    progress: bool = True,
    check_hash: bool = False,
    file_name: str | None = None,
    weights_only: bool | None = None,
) -> Any:
    folder = Path(model_dir or os.path.join(get_hub_dir(), "checkpoints"))
    cached = folder / (file_name or os.path.basename(urllib.parse.urlparse(url).path))
    if not cached.exists():
        folder.mkdir(parents=True, exist_ok=True)
        found = HASH_IN_NAME.search(cached.name) if check_hash else None
        download_url_to_file(url, cached, found[1] if found else None, progress)
    # PyTorch's default lets a download run code. Here it must be asked for.
    is_unasked = weights_only is None
    return read(cached, stand_ins=True) if is_unasked else load(cached, weights_only=weights_only)
