"""Image functions and datasets against torch, Pillow and NumPy, since torchvision is absent."""

import copy
import gzip
import io
import pickle
import struct
import tarfile

import mindspore as ms
import numpy as np
import pytest
import torch
import torch.nn.functional as F
from mindspore import nn
from PIL import Image
from scipy import ndimage

from harness import assert_same
from tomind.support.functions import boxes
from tomind.support.runtime.random_state import manual_seed
from tomind.support.vision import colours, geometry, pixels, transforms, warps
from tomind.support.vision import random_effects as effects
from tomind.support.vision import random_geometry as distortions
from tomind.support.vision.image_files import make_grid, save_image
from tomind.support.vision.image_folders import FakeData, ImageFolder
from tomind.support.vision.image_sets import CIFAR10, CIFAR100, MNIST, FashionMNIST

BYTES = np.random.default_rng(0).integers(20, 230, (7, 10, 3), dtype=np.uint8)
PICTURE = Image.fromarray(BYTES)
BATCH = np.random.default_rng(1).random((2, 3, 7, 10), np.float32)


def assert_like_torch(ours, theirs):
    """With and without a gradient, which take different paths."""
    source = torch.tensor(BATCH, requires_grad=True)
    want = theirs(source)
    assert_same(want, ours(ms.Tensor(BATCH)))
    weights = np.random.default_rng(2).random(want.shape, np.float32)
    (want * torch.tensor(weights)).sum().backward()
    gradient = ms.grad(lambda x: (ours(x) * ms.Tensor(weights)).sum())(ms.Tensor(BATCH))
    assert_same(source.grad, gradient)


@pytest.mark.parametrize("antialias", [True, False])
@pytest.mark.parametrize("mode", ["bilinear", "bicubic", "nearest", "nearest-exact"])
def test_resizing_a_tensor(mode, antialias):
    smooth = antialias and mode.startswith("bi")
    assert_like_torch(
        transforms.Resize((3, 17), mode, antialias=antialias),
        lambda x: F.interpolate(x, (3, 17), mode=mode, antialias=smooth),
    )


def test_one_size_is_that_of_the_shorter_edge():
    resized = transforms.Resize(5)(PICTURE)
    assert resized.tobytes() == PICTURE.resize((7, 5), Image.Resampling.BILINEAR).tobytes()
    assert transforms.Resize(14, max_size=16)(PICTURE).size == (16, 11)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (transforms.Normalize([0.5], [2]), lambda x: (x - 0.5) / 2),
        (transforms.Pad((1, 2), 3), lambda x: F.pad(x, (1, 1, 2, 2), value=3)),
        (transforms.Pad((1, 2, 3, 0), 0, "reflect"), lambda x: F.pad(x, (1, 3, 2, 0), "reflect")),
        (transforms.CenterCrop((3, 13)), lambda x: F.pad(x[..., 2:5, :], (1, 2))),
        (effects.RandomHorizontalFlip(1), lambda x: x.flip(-1)),
        (effects.RandomVerticalFlip(1), lambda x: x.flip(-2)),
        (effects.RandomSolarize(0.5, 1), lambda x: torch.where(x < 0.5, x, 1 - x)),
        (effects.ColorJitter(brightness=(2, 2)), lambda x: (x * 2).clamp(0, 1)),
        (effects.ColorJitter(hue=(1 / 3, 1 / 3)), lambda x: x.roll(1, -3)),
        (distortions.RandomRotation((180, 180)), lambda x: x.flip(-1, -2)),
        (lambda x: warps.image_affine(x, 0, (2, -1), 1, 0), lambda x: F.pad(x, (2, -2, -1, 1))),
    ],
)
def test_tensor_transforms(ours, theirs):
    assert_like_torch(ours, theirs)


def test_blur_matches_scipy():
    want = ndimage.gaussian_filter(BATCH, (2, 0.5), mode="mirror", radius=(2, 1), axes=(-2, -1))
    assert_same(torch.tensor(want), colours.gaussian_blur(ms.Tensor(BATCH), (3, 5), (0.5, 2)))


@pytest.mark.parametrize(
    "function",
    [
        lambda image: geometry.image_pad(image, (1, 2, -1, 3), (9, 8, 7)),
        lambda image: geometry.image_pad(image, 2, padding_mode="symmetric"),
        lambda image: geometry.image_crop(image, -1, 4, 5, 9),
        lambda image: geometry.ten_crop(image, (3, 4))[8],
        lambda image: warps.image_rotate(image, 25, fill=5),
        lambda image: warps.image_affine(image, 25, (1, 2), 1.3, (10, 5), center=(3, 2)),
        lambda image: colours.adjust_contrast(image, 0.6),
        lambda image: colours.adjust_saturation(image, 1.4),
        lambda image: colours.adjust_sharpness(image, 1.4),
        lambda image: colours.adjust_gamma(image, 1.4),
        lambda image: colours.posterize(image, 3),
        colours.rgb_to_grayscale,
        colours.autocontrast,
        colours.image_invert,
    ],
)
def test_a_tensor_and_a_pillow_image_give_the_same_picture(function):
    want = pixels.pil_to_tensor(function(PICTURE)).asnumpy().astype(int)
    got = function(pixels.pil_to_tensor(PICTURE)).asnumpy()
    assert (got.shape, got.dtype) == (want.shape, np.uint8)
    assert abs(got - want).max() <= 1  # Pillow rounds where tensors are truncated


def test_conversions():
    want = torch.tensor(BYTES).permute(2, 0, 1)
    assert_same([want / 255] * 2, [pixels.to_tensor(PICTURE), pixels.to_tensor(BYTES)], 0, 0)
    assert_same(torch.ones(1, 2, 3).double(), pixels.to_tensor(np.ones((2, 3))))
    assert_same(want, pixels.convert_image_dtype(pixels.to_tensor(PICTURE), ms.uint8))
    assert pixels.to_pil_image(pixels.to_tensor(PICTURE)) == PICTURE


def test_random_crops_reach_every_place_and_keep_their_bounds():
    manual_seed(0)
    places = {distortions.RandomCrop.get_params(PICTURE, (6, 8))[:2] for _ in range(100)}
    assert places == {(top, left) for top in range(2) for left in range(3)}
    large = Image.new("L", (300, 200))
    for _ in range(100):
        top, left, height, width = distortions.RandomResizedCrop.get_params(
            large, (0.2, 0.4), (2, 3)
        )
        assert top + height <= 200 and left + width <= 300
        assert 0.19 < height * width / 60000 < 0.41 and 1.9 < width / height < 3.1


def test_chances_are_kept():
    manual_seed(0)
    flip = effects.RandomHorizontalFlip(0.2)
    assert np.mean([flip(PICTURE) != PICTURE for _ in range(1000)]) == pytest.approx(0.2, abs=0.05)


def test_transforms_are_cells_that_copy_and_pickle():
    steps = nn.SequentialCell(transforms.Resize(4), transforms.Normalize([0.5], [2]))
    want = steps(ms.Tensor(BATCH)).asnumpy()
    for again in (copy.deepcopy(steps), transforms.Compose(pickle.loads(pickle.dumps([*steps])))):
        np.testing.assert_array_equal(again(ms.Tensor(BATCH)).asnumpy(), want)


def test_grids():
    images = ms.Tensor(np.array([0, 2, 4], np.float32).reshape(3, 1, 1, 1))
    grid = make_grid(images, nrow=2, padding=1, normalize=True, pad_value=-1).asnumpy()
    assert grid.shape == (3, 5, 5) and grid[2, 1::2, 1::2].tolist() == [[0, 0.5], [1, -1]]
    assert (grid[:, ::2] == -1).all() and images.asnumpy().max() == 4
    save_image(pixels.to_tensor(PICTURE), file := io.BytesIO(), "png")
    assert Image.open(file).tobytes() == PICTURE.tobytes()


def test_boxes():
    corners = ms.Tensor([[0.0, 0, 2, 2], [1, 0, 3, 2], [2, 0, 4, 2], [9, 9, 10, 12]])
    scores, none = ms.Tensor([0.9, 0.8, 0.7, 0.95]), ms.Tensor(np.zeros((0, 4), np.float32))
    assert_same(torch.tensor([4.0, 4, 4, 3]), boxes.box_area(corners))
    assert_same(torch.tensor([[1, 1 / 3, 0, 0]]), boxes.box_iou(corners[:1], corners))
    assert_same(torch.tensor([3, 0, 2]), boxes.nms(corners, scores, 0.3))
    groups = ms.Tensor([0, 1, 1, 0])
    assert_same(torch.tensor([3, 0, 1]), boxes.batched_nms(corners, scores, groups, 0.3))
    assert boxes.box_iou(none, corners).shape == (0, 4)


def write_mnist(root, name, suffix=""):
    (raw := root / name / "raw").mkdir(parents=True)
    pack = gzip.compress if suffix else bytes
    images = struct.pack(">4I", 2051, 2, 2, 3) + bytes(range(12))
    (raw / f"t10k-labels-idx1-ubyte{suffix}").write_bytes(pack(struct.pack(">2I2B", 2049, 2, 7, 1)))
    (path := raw / f"t10k-images-idx3-ubyte{suffix}").write_bytes(pack(images))
    return path


@pytest.mark.parametrize(("kind", "suffix"), [(MNIST, ""), (FashionMNIST, ".gz")])
def test_mnist_reads_the_files_in_place(tmp_path, kind, suffix):
    path = write_mnist(tmp_path, kind.__name__, suffix)
    data = kind(tmp_path, train=False, transform=np.array)
    assert_same((np.arange(6, 12, dtype=np.uint8).reshape(2, 3), 1), data[np.int64(1)])
    assert_same(torch.tensor([7, 1]), data.targets)
    path.write_bytes(path.read_bytes()[:-3])
    with pytest.raises(RuntimeError, match=f"{path} is truncated"):
        kind(tmp_path, train=False)


@pytest.mark.parametrize(
    ("kind", "files", "folder"),
    [
        (MNIST, "train-images-idx3-ubyte.gz, train", "MNIST/raw"),
        (CIFAR100, "train, meta", "cifar-100"),
    ],
)
def test_absent_files_are_named_with_their_place(tmp_path, kind, files, folder):
    with pytest.raises(RuntimeError, match=f"download=True.*{files}.* in {tmp_path}/{folder}"):
        kind(tmp_path)
    assert not list(tmp_path.iterdir())


def python2_pickle(value):
    """CIFAR's files have Python 2's strings where Python 3 writes bytes."""

    class Pickler(pickle._Pickler):
        def save(self, value, save_persistent_id=True):
            if not isinstance(value, bytes):
                return super().save(value)
            self.write(pickle.BINSTRING + struct.pack("<i", len(value)) + value)

    Pickler(file := io.BytesIO(), 2).dump(value)
    return file.getvalue()


@pytest.mark.parametrize("packed", [False, True])
def test_cifar_reads_its_folder_or_its_archive(tmp_path, packed):
    rows = np.random.default_rng(0).integers(256, size=(5, 3072), dtype=np.uint8)
    (folder := tmp_path / ("staged" if packed else "cifar-10-batches-py")).mkdir()
    (folder / "batches.meta").write_bytes(python2_pickle({b"label_names": [b"ship", b"frog"]}))
    for n in range(5):
        batch = {b"data": rows[n : n + 1], b"labels": [n % 2]}
        (folder / f"data_batch_{n + 1}").write_bytes(python2_pickle(batch))
    if packed:
        with tarfile.open(tmp_path / "cifar-10-python.tar.gz", "w:gz") as archive:
            archive.add(folder, "cifar-10-batches-py")
    data = CIFAR10(str(tmp_path), transform=pixels.pil_to_tensor)
    assert_same((torch.tensor(rows[3]).reshape(3, 32, 32), 1), data[3])
    assert (len(data), data.class_to_idx) == (5, {"ship": 0, "frog": 1})


def test_image_folders_are_sorted_by_class_and_path(tmp_path):
    for shade, name in enumerate(["dog/b.png", "dog/a.PNG", "cat/deep/c.bmp", "cat/d.gif"]):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", (3, 2), shade).save(tmp_path / name)
    data = ImageFolder(tmp_path, lambda image: image.getpixel((0, 0)), str)
    assert list(data) == [((2, 2, 2), "0"), ((1, 1, 1), "1"), ((0, 0, 0), "1")]
    (tmp_path / "eel").mkdir()
    with pytest.raises(FileNotFoundError, match="class eel"):
        ImageFolder(tmp_path)


def test_fake_data_depends_on_the_index_alone():
    first, shifted = FakeData(3, (1, 4, 5)), FakeData(3, (1, 4, 5), random_offset=1)
    assert first[1] == shifted[0] != first[0] and first[0][0].size == (5, 4)
