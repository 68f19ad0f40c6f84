"""A SummaryWriter for scalars, text, images and histograms. It needs `tensorboard`."""

import io
import os
import platform
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor
from PIL import Image

__all__ = ["SummaryWriter"]

_IMAGES_IN_A_ROW = 8


class _EventFile:
    """Each event reaches the disk at once, so there is nothing to flush or close."""

    def __init__(self, folder: str, suffix: str = "") -> None:
        # Here, so that a program that writes no log starts without the package.
        from tensorboard.compat.proto.event_pb2 import Event
        from tensorboard.summary.writer.record_writer import RecordWriter

        self._event, self._records = Event, RecordWriter
        os.makedirs(folder, exist_ok=True)
        prefix = f"events.out.tfevents.{int(time.time())}."
        handle, self.path = tempfile.mkstemp(suffix, prefix, os.path.abspath(folder))
        os.close(handle)
        os.chmod(self.path, os.stat(folder).st_mode & 0o666)
        self.write(file_version="brain.Event:2")

    def write(self, step: int = 0, walltime: float | None = None, **content: Any) -> None:
        event = self._event(wall_time=walltime or time.time(), step=step, **content)
        with open(self.path, "ab") as file:
            self._records(file).write(event.SerializeToString())


def _array(value: Any) -> np.ndarray:
    if not isinstance(value, Tensor):
        return np.asarray(value)
    return (value.astype(ms.float32) if value.dtype == ms.bfloat16 else value).asnumpy()


def _scalar(value: Any) -> dict[str, Any]:
    return {"simple_value": float(_array(value).item())}


def _picture(images: np.ndarray, layout: str) -> Image.Image:
    """One image, or a batch in rows, with axes in the order that `layout` spells."""
    missing = "".join(axis for axis in "NC" if axis not in layout)
    images = images.reshape((1,) * len(missing) + images.shape)
    images = images.transpose([(missing + layout).index(axis) for axis in "NHWC"])
    if images.dtype != np.uint8:
        images = (images.astype(np.float32) * 255).clip(0, 255).astype(np.uint8)
    count, height, width, channels = images.shape
    columns = min(count, _IMAGES_IN_A_ROW)
    images = np.pad(images, [(0, -count % columns), (0, 0), (0, 0), (0, 0)])
    grid = images.reshape(-1, columns, height, width, channels).swapaxes(1, 2)
    grid = grid.reshape(-1, columns * width, channels)
    return Image.fromarray(grid.repeat(3, axis=2) if channels == 1 else grid)


def not_written(name: str) -> Callable[..., None]:
    def warn(self: Any, *args: Any, **kwargs: Any) -> None:
        warnings.warn(f"{name} has no conversion, and writes nothing", stacklevel=2)

    return warn


class SummaryWriter:
    def __init__(
        self,
        log_dir: Any = None,
        comment: str = "",
        purge_step: int | None = None,
        max_queue: int = 10,
        flush_secs: int = 120,
        filename_suffix: str = "",
    ) -> None:
        run = f"{time.strftime('%b%d_%H-%M-%S')}_{platform.node()}{comment}"
        self.log_dir = str(log_dir or os.path.join("runs", run))
        self._file, self._series = (
            _EventFile(self.log_dir, filename_suffix),
            dict[str, _EventFile](),
        )
        if purge_step is not None:
            self._file.write(purge_step, session_log={"status": "START"})

    def _write(
        self,
        tag: str,
        value: dict[str, Any],
        step: Any,
        walltime: float | None,
        file: _EventFile | None = None,
    ) -> None:
        summary = {"value": [{"tag": tag, **value}]}
        (file or self._file).write(0 if step is None else int(step), walltime, summary=summary)

    def add_scalar(
        self,
        tag: str,
        scalar_value: Any,
        global_step: Any = None,
        walltime: float | None = None,
        new_style: bool = False,
        double_precision: bool = False,
    ) -> None:
        self._write(tag, _scalar(scalar_value), global_step, walltime)

    def add_scalars(
        self,
        main_tag: str,
        tag_scalar_dict: Mapping[str, Any],
        global_step: Any = None,
        walltime: float | None = None,
    ) -> None:
        """Each series is a run of its own, which is how TensorBoard draws them in one chart."""
        for tag, value in tag_scalar_dict.items():
            folder = os.path.join(self.log_dir, f"{main_tag.replace('/', '_')}_{tag}")
            if folder not in self._series:
                self._series[folder] = _EventFile(folder)
            self._write(main_tag, _scalar(value), global_step, walltime, self._series[folder])

    def add_text(
        self, tag: str, text_string: str, global_step: Any = None, walltime: float | None = None
    ) -> None:
        shape = {"dim": [{"size": 1}]}
        tensor = {"dtype": "DT_STRING", "tensor_shape": shape, "string_val": [text_string.encode()]}
        value = {"tensor": tensor, "metadata": {"plugin_data": {"plugin_name": "text"}}}
        self._write(f"{tag}/text_summary", value, global_step, walltime)

    def add_image(
        self,
        tag: str,
        img_tensor: Any,
        global_step: Any = None,
        walltime: float | None = None,
        dataformats: str = "CHW",
    ) -> None:
        picture, png = _picture(_array(img_tensor), dataformats.upper()), io.BytesIO()
        picture.save(png, "PNG")
        image = {
            "height": picture.height,
            "width": picture.width,
            "colorspace": len(picture.getbands()),
            "encoded_image_string": png.getvalue(),
        }
        self._write(tag, {"image": image}, global_step, walltime)

    def add_images(
        self,
        tag: str,
        img_tensor: Any,
        global_step: Any = None,
        walltime: float | None = None,
        dataformats: str = "NCHW",
    ) -> None:
        self.add_image(tag, img_tensor, global_step, walltime, dataformats)

    def add_histogram(
        self,
        tag: str,
        values: Any,
        global_step: Any = None,
        bins: Any = "tensorflow",
        walltime: float | None = None,
        max_bins: int | None = None,
    ) -> None:
        values = _array(values).astype(np.float64).ravel()
        finite = values[np.isfinite(values)]  # the others are in no bucket, as in PyTorch's
        if isinstance(bins, str) and bins == "tensorflow":
            bins = max_bins or 100
        counts, edges = np.histogram(finite, bins)
        histogram = {
            "min": values.min(),
            "max": values.max(),
            "num": values.size,
            "sum": values.sum(),
            "sum_squares": values @ values,
            "bucket_limit": edges.tolist(),  # right edges, from an empty bucket on
            "bucket": [0, *counts.tolist()],
        }
        self._write(tag, {"histo": histogram}, global_step, walltime)

    add_audio = not_written("add_audio")
    add_embedding = not_written("add_embedding")
    add_figure = not_written("add_figure")
    add_graph = not_written("add_graph")
    add_hparams = not_written("add_hparams")
    add_pr_curve = not_written("add_pr_curve")
    add_video = not_written("add_video")

    def get_logdir(self) -> str:
        return self.log_dir

    def flush(self) -> None:
        """Every event is already on disk."""

    close = flush

    def __enter__(self) -> "SummaryWriter":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
