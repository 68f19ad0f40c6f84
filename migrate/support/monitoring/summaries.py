"""What TensorBoard is told of each kind of value, as the fields of its `Summary.Value`."""

import importlib
import io
import wave
from collections.abc import Mapping
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor
from PIL import Image

Fields = dict[str, Any]


def array(value: Any) -> np.ndarray:
    if not isinstance(value, Tensor):
        return np.asarray(value)
    return (value.astype(ms.float32) if value.dtype == ms.bfloat16 else value).asnumpy()


def scalar(value: Any) -> Fields:
    return {"simple_value": float(array(value).item())}


def _for_plugin(name: str, content: Any = None) -> Fields:
    encoded = b"" if content is None else content.SerializeToString()
    return {"metadata": {"plugin_data": {"plugin_name": name, "content": encoded}}}


def _tensor(dtype: str, shape: tuple[int, ...], **values: Any) -> Fields:
    sizes = {"dim": [{"size": size} for size in shape]}
    return {"tensor": {"dtype": dtype, "tensor_shape": sizes, **values}}


def text(string: str) -> Fields:
    return _tensor("DT_STRING", (1,), string_val=[string.encode()]) | _for_plugin("text")


def picture(images: np.ndarray, layout: str, columns: int = 8) -> Image.Image:
    """One image, or a batch in rows, with axes in the order that `layout` spells."""
    missing = "".join(axis for axis in "NC" if axis not in layout)
    images = images.reshape((1,) * len(missing) + images.shape)
    images = images.transpose([(missing + layout).index(axis) for axis in "NHWC"])
    if images.dtype != np.uint8:
        images = (images.astype(np.float32) * 255).clip(0, 255).astype(np.uint8)
    count, height, width, channels = images.shape
    columns = min(count, columns)
    images = np.pad(images, [(0, -count % columns), (0, 0), (0, 0), (0, 0)])
    grid = images.reshape(-1, columns, height, width, channels).swapaxes(1, 2)
    grid = grid.reshape(-1, columns * width, channels)
    return Image.fromarray(grid.repeat(3, axis=2) if channels == 1 else grid)


def image(images: Any, layout: str) -> Fields:
    whole = picture(array(images), layout.upper())
    whole.save(png := io.BytesIO(), "PNG")
    sizes = {"height": whole.height, "width": whole.width, "colorspace": len(whole.getbands())}
    return {"image": sizes | {"encoded_image_string": png.getvalue()}}


def drawn(figure: Any, close: bool) -> np.ndarray:
    """The pixels of one of Matplotlib's figures, as (H, W, C)."""
    # By name, since the output's requirements need not list what only its own figures bring.
    canvas = importlib.import_module("matplotlib.backends.backend_agg").FigureCanvasAgg(figure)
    pixels, (width, height) = canvas.print_to_buffer()
    if close:
        importlib.import_module("matplotlib.pyplot").close(figure)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3]


def histogram(given: Any, bins: Any) -> Fields:
    values = array(given).astype(np.float64).ravel()
    finite = values[np.isfinite(values)]  # the others are in no bucket, as in PyTorch's
    counts, edges = np.histogram(finite, bins)
    fields = {
        "min": values.min(),
        "max": values.max(),
        "num": values.size,
        "sum": values.sum(),
        "sum_squares": values @ values,
        "bucket_limit": edges.tolist(),  # right edges, from an empty bucket on
        "bucket": [0, *counts.tolist()],
    }
    return {"histo": fields}


def audio(given: Any, rate: int) -> Fields:
    sound = np.atleast_1d(array(given).squeeze())
    if sound.ndim != 1:
        raise ValueError(f"add_audio takes one channel, and not the shape {sound.shape}")
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, rate, len(sound), "NONE", ""))
        writer.writeframes((sound.clip(-1, 1) * (2**15 - 1)).astype("<i2").tobytes())
    form = {"sample_rate": rate, "num_channels": 1, "length_frames": len(sound)}
    return {"audio": form | {"encoded_audio_string": file.getvalue(), "content_type": "audio/wav"}}


def pr_curve(labels: Any, scores: Any, count: int, weights: Any) -> Fields:
    from tensorboard.plugins.pr_curve.plugin_data_pb2 import PrCurvePluginData

    count, truth = min(count, 127), array(labels).astype(np.float64)
    steps = np.floor(array(scores) * (count - 1))
    weights = 1.0 if weights is None else array(weights)
    right, wrong = (
        np.histogram(steps, count, (0, count - 1), weights=part * weights)[0][::-1].cumsum()[::-1]
        for part in (truth, 1 - truth)
    )
    precision, recall = (right / np.maximum(whole, 1e-7) for whole in (right + wrong, right[0]))
    rows = np.stack([right, wrong, wrong[0] - wrong, right[0] - right, precision, recall])
    plugin = _for_plugin("pr_curves", PrCurvePluginData(num_thresholds=count))
    return _tensor("DT_FLOAT", rows.shape, float_val=rows.ravel().tolist()) | plugin


def hyperparameters(
    settings: Mapping[str, Any], metrics: Mapping[str, Any], choices: Mapping[str, Any]
) -> dict[str, Fields]:
    """By their tags."""
    from tensorboard.plugins.hparams.plugin_data_pb2 import HParamsPluginData

    values = {name: _setting(name, value) for name, value in settings.items() if value is not None}
    kinds = {"bool_value": "BOOL", "string_value": "STRING", "number_value": "FLOAT64"}
    columns = [
        {"name": name, "type": f"DATA_TYPE_{kinds[min(value)]}"}
        | (
            {"domain_discrete": {"values": [_setting(name, each) for each in choices[name]]}}
            if name in choices
            else {}
        )
        for name, value in values.items()
    ]
    results = [{"name": {"tag": name}} for name in metrics]
    parts = {
        "experiment": {"hparam_infos": columns, "metric_infos": results},
        "session_start_info": {"hparams": values},
        "session_end_info": {"status": "STATUS_SUCCESS"},
    }
    return {
        f"_hparams_/{name}": _for_plugin("hparams", HParamsPluginData(**{name: part}))
        for name, part in parts.items()
    }


def _setting(name: str, value: Any) -> Fields:
    if isinstance(value, bool | str):
        return {"bool_value" if isinstance(value, bool) else "string_value": value}
    if not isinstance(value, int | float | Tensor):
        raise ValueError(f"the hyperparameter {name} is no number, string, bool or tensor")
    return {"number_value": float(array(value).flat[0])}
