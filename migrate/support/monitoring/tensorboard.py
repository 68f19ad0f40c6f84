"""A SummaryWriter for all but graphs, videos and meshes. It needs `tensorboard`."""

import os
import platform
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from . import summaries
from .projector import write_embedding

__all__ = ["SummaryWriter"]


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
        self._embeddings = ""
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
        self._write(tag, summaries.scalar(scalar_value), global_step, walltime)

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
            self._write(
                main_tag, summaries.scalar(value), global_step, walltime, self._series[folder]
            )

    def add_text(
        self, tag: str, text_string: str, global_step: Any = None, walltime: float | None = None
    ) -> None:
        self._write(f"{tag}/text_summary", summaries.text(text_string), global_step, walltime)

    def add_image(
        self,
        tag: str,
        img_tensor: Any,
        global_step: Any = None,
        walltime: float | None = None,
        dataformats: str = "CHW",
    ) -> None:
        self._write(tag, summaries.image(img_tensor, dataformats), global_step, walltime)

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
        if isinstance(bins, str) and bins == "tensorflow":
            bins = max_bins or 100
        self._write(tag, summaries.histogram(values, bins), global_step, walltime)

    def add_figure(
        self,
        tag: str,
        figure: Any,
        global_step: Any = None,
        close: bool = True,
        walltime: float | None = None,
    ) -> None:
        figures = figure if isinstance(figure, list) else [figure]
        pixels = [summaries.drawn(each, close) for each in figures]
        self.add_image(tag, pixels, global_step, walltime, "NHWC")

    def add_audio(
        self,
        tag: str,
        snd_tensor: Any,
        global_step: Any = None,
        sample_rate: int = 44100,
        walltime: float | None = None,
    ) -> None:
        self._write(tag, summaries.audio(snd_tensor, sample_rate), global_step, walltime)

    def add_pr_curve(
        self,
        tag: str,
        labels: Any,
        predictions: Any,
        global_step: Any = None,
        num_thresholds: int = 127,
        weights: Any = None,
        walltime: float | None = None,
    ) -> None:
        curve = summaries.pr_curve(labels, predictions, num_thresholds, weights)
        self._write(tag, curve, global_step, walltime)

    def add_hparams(
        self,
        hparam_dict: Mapping[str, Any],
        metric_dict: Mapping[str, Any],
        hparam_domain_discrete: Mapping[str, Any] | None = None,
        run_name: str | None = None,
        global_step: Any = None,
    ) -> None:
        parts = summaries.hyperparameters(hparam_dict, metric_dict, hparam_domain_discrete or {})
        file = _EventFile(os.path.join(self.log_dir, run_name or str(time.time())))
        parts |= {name: summaries.scalar(value) for name, value in metric_dict.items()}
        for tag, value in parts.items():
            self._write(tag, value, global_step, None, file)

    def add_embedding(
        self,
        mat: Any,
        metadata: Any = None,
        label_img: Any = None,
        global_step: Any = None,
        tag: str = "default",
        metadata_header: Any = None,
    ) -> None:
        root, step = Path(self.log_dir), f"{int(global_step or 0):05}"
        self._embeddings += write_embedding(
            root, step, tag, mat, metadata, metadata_header, label_img
        )
        (root / "projector_config.pbtxt").write_text(self._embeddings, "utf-8")

    add_custom_scalars = not_written("add_custom_scalars")
    add_graph = not_written("add_graph")
    add_mesh = not_written("add_mesh")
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
