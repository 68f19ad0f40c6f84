"""The files of TensorBoard's embedding projector."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from .summaries import array, picture


def write_embedding(
    root: Path, step: str, tag: str, points: Any, labels: Any, header: Any, images: Any
) -> str:
    """Returns its part of projector_config.pbtxt."""
    points = array(points)
    if points.ndim != 2 or any(len(x) != len(points) for x in (labels, images) if x is not None):
        raise ValueError("add_embedding takes a matrix, and a label or an image for each row")
    folder = Path(step, tag.replace("%", "%25").replace("/", "%2f").replace("\\", "%5c"))
    (root / folder).mkdir(parents=True, exist_ok=True)

    def table(name: str, rows: Iterable[Iterable[Any]]) -> str:
        lines = ("\t".join(map(str, row)) + "\n" for row in rows)
        (root / folder / name).write_text("".join(lines), "utf-8")
        return _quoted(folder / name)

    fields = [f"tensor_name: {_quoted(f'{tag}:{step}')}"]
    fields.append(f"tensor_path: {table('tensors.tsv', points.tolist())}")
    if labels is not None:
        rows = [header, *labels] if header else [[label] for label in labels]
        fields.append(f"metadata_path: {table('metadata.tsv', rows)}")
    if images is not None:
        side, pixels = math.ceil(math.sqrt(len(points))), array(images)
        pixels = np.pad(pixels, [(0, side**2 - len(pixels)), (0, 0), (0, 0), (0, 0)])
        picture(pixels, "NCHW", side).save(root / folder / "sprite.png")
        sizes = f"single_image_dim: [{pixels.shape[3]}, {pixels.shape[2]}]"
        fields.append(f"sprite {{ image_path: {_quoted(folder / 'sprite.png')} {sizes} }}")
    return f"embeddings {{ {' '.join(fields)} }}\n"


def _quoted(name: object) -> str:
    return json.dumps(str(name), ensure_ascii=False)
