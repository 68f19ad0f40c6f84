import io
import struct

import mindspore as ms
import numpy as np
import pytest
import torch.utils.tensorboard
from google.protobuf import text_format
from matplotlib.figure import Figure
from PIL import Image
from tensorboard.backend.event_processing import event_accumulator as reader
from tensorboard.plugins.hparams.plugin_data_pb2 import HParamsPluginData
from tensorboard.plugins.projector import ProjectorConfig

from tomind.support.monitoring.tensorboard import SummaryWriter


def test_a_scalar_is_on_disk_before_the_writer_closes(tmp_path):
    SummaryWriter(tmp_path).add_scalar("loss", ms.Tensor([0.25]), 3)
    (path,) = tmp_path.glob("events.out.tfevents.*")
    assert b"loss\x15" + struct.pack("<f", 0.25) in path.read_bytes()


def test_what_cannot_be_written_warns(tmp_path):
    with pytest.warns(UserWarning, match="add_graph"):
        SummaryWriter(tmp_path).add_graph(ms.nn.ReLU())


@pytest.mark.parametrize(
    ("values", "counted"), [([1.0, np.inf, 2.0, -np.inf], 2), ([np.nan, 3.0], 1), ([np.nan], 0)]
)
def test_a_histogram_counts_the_finite_values(values, counted, tmp_path):
    SummaryWriter(tmp_path).add_histogram("gradients", ms.Tensor(values).astype(ms.bfloat16))
    (event,) = reader.EventAccumulator(str(tmp_path)).Reload().Histograms("gradients")
    assert (event.histogram_value.num, sum(event.histogram_value.bucket)) == (len(values), counted)
    assert np.isfinite(event.histogram_value.bucket_limit).all()


def test_tensorboard_reads_every_kind_of_event(tmp_path):
    images = np.random.default_rng(0).integers(256, size=(9, 3, 4, 5), dtype=np.uint8)
    with SummaryWriter(tmp_path, purge_step=0) as writer:
        writer.add_scalar("loss", ms.Tensor(0.5), ms.Tensor(300))
        writer.add_scalars("a/b", {"train": 2})
        writer.add_text("notes", "héllo")
        writer.add_images("batch", ms.Tensor(images))
        writer.add_image("gray", ms.ops.ones((4, 5)), dataformats="HW")
        writer.add_histogram("weights", ms.Tensor([1.0, 2.0, 2.0]), bins=2)
    events = reader.EventAccumulator(str(tmp_path)).Reload()
    assert [(event.step, event.value) for event in events.Scalars("loss")] == [(300, 0.5)]
    assert (
        reader.EventAccumulator(str(tmp_path / "a_b_train")).Reload().Scalars("a/b")[0].value == 2
    )
    assert events.Tensors("notes/text_summary")[0].tensor_proto.string_val == ["héllo".encode()]
    batch, gray = (
        np.array(Image.open(io.BytesIO(events.Images(tag)[0].encoded_image_string)))
        for tag in ("batch", "gray")
    )
    assert batch.shape == (8, 40, 3) and (gray == 255).all()
    np.testing.assert_array_equal(batch[:4, 5:10], images[1].transpose(1, 2, 0))
    histogram = events.Histograms("weights")[0].histogram_value
    assert (histogram.sum, histogram.bucket_limit, histogram.bucket) == (5, [1, 1.5, 2], [0, 1, 2])


def written(kind, tensor, folder):
    """What TensorBoard finds after one call of each of the rarer methods."""
    scores, figure = np.linspace(0, 1, 5, dtype="f4"), Figure((0.3, 0.2), facecolor="red")
    points, faces = np.arange(10.0).reshape(5, 2), np.tile(scores[:, None, None, None], (3, 2, 2))
    with kind(str(folder)) as writer:
        writer.add_figure("figure", figure)
        writer.add_audio("sound", tensor(scores[None] * 3 - 1), sample_rate=8)
        writer.add_pr_curve("curve", tensor(np.array([0, 1, 0, 1, 1])), tensor(scores), 2, 4)
        settings = {"rate": 0.1, "name": "a", "layers": tensor(np.array([3])), "absent": None}
        writer.add_hparams(settings, {"loss": tensor(scores[1:2])}, {"name": ["a", "b"]}, "run")
        writer.add_embedding(tensor(points), list("abcde"), tensor(faces), 3, "é/x")
        writer.add_embedding(points, [[1, 2]] * 5, metadata_header=["p", "q"])
    events, run = (reader.EventAccumulator(str(at)).Reload() for at in (folder, folder / "run"))
    config = (folder / "projector_config.pbtxt").read_text("utf-8")
    picture = io.BytesIO(events.Images("figure")[0].encoded_image_string)
    return [
        [np.array(Image.open(file)).tolist() for file in (picture, *folder.rglob("*.png"))],
        events.Audio("sound")[0].encoded_audio_string,
        events.Tensors("curve")[0].tensor_proto,
        events.PluginTagToContent("pr_curves"),
        {k: HParamsPluginData.FromString(v) for k, v in run.PluginTagToContent("hparams").items()},
        run.Scalars("loss")[0].value,
        text_format.Parse(config, ProjectorConfig()),
        {file.relative_to(folder): file.read_text() for file in folder.rglob("*.tsv")},
    ]


def test_the_rarer_events_are_pytorchs(tmp_path):
    want = written(torch.utils.tensorboard.SummaryWriter, torch.tensor, tmp_path / "torch")
    assert written(SummaryWriter, ms.Tensor, tmp_path / "mindspore") == want
