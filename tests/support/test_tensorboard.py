import io
import struct

import mindspore as ms
import numpy as np
import pytest
from PIL import Image
from tensorboard.backend.event_processing import event_accumulator as reader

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
