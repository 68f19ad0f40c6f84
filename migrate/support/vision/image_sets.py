"""MNIST, CIFAR and their kin, in the folders that torchvision has them in."""

import gzip
import math
import os
import struct
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import IO, Any

import numpy as np
from mindspore import Tensor
from PIL import Image

from ..base.files import download, replacing
from ..checkpoints.unpickling import CheckpointError, Unpickler, explained
from ..loading.datasets import plain_index
from .image_folders import Function, VisionDataset, transformed

__all__ = ["CIFAR10", "CIFAR100", "FashionMNIST", "KMNIST", "MNIST"]


class _StoredImages(VisionDataset):
    classes: list[str]
    data: Any
    targets: Any
    _read: Any
    class_to_idx = cached_property(lambda self: {name: n for n, name in enumerate(self.classes)})

    def __init__(
        self,
        root: Any,
        train: bool = True,
        transform: Function = None,
        target_transform: Function = None,
        download: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.train = train
        self._read(download)

    def _missing(self, files: Iterable[str], folder: str) -> RuntimeError:
        place = f"put {', '.join(files)} in {os.path.abspath(folder)}"
        return RuntimeError(f"Dataset not found. You can use download=True, or {place}")

    def __len__(self) -> int:
        return len(self.data)


class MNIST(_StoredImages):
    _DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    classes = [f"{number} - {word}" for number, word in enumerate(_DIGITS)]
    mirrors = ["https://ossci-datasets.s3.amazonaws.com/mnist/"]
    resources = [
        ("train-images-idx3-ubyte.gz", "f68b3c2dcbeaaa9fbdd348bbdeb94873"),
        ("train-labels-idx1-ubyte.gz", "d53e105ee54ea40749a09fcbcd1e9432"),
        ("t10k-images-idx3-ubyte.gz", "9fb629c4189551a2d022fa330f9573f3"),
        ("t10k-labels-idx1-ubyte.gz", "ec29112dd5afa0611ce80d1b7f02629c"),
    ]

    @property
    def raw_folder(self) -> str:
        return os.path.join(self.root, type(self).__name__, "raw")

    def _path(self, name: str) -> str:
        path = os.path.join(self.raw_folder, name.removesuffix(".gz"))
        return path if os.path.exists(path) else f"{path}.gz"

    def download(self) -> None:
        """The part that is asked for comes last, so that a download that fails is tried again."""
        for name, md5 in self.resources[:: -1 if self.train else 1]:
            if not os.path.exists(path := self._path(name)):
                download([mirror + name for mirror in self.mirrors], path, md5)

    def _paths(self) -> list[str]:
        part = "train" if self.train else "t10k"
        usual = {"images_file": "images-idx3-ubyte", "labels_file": "labels-idx1-ubyte"}
        return [getattr(self, own, self._path(f"{part}-{name}")) for own, name in usual.items()]

    def _read(self, may_download: bool) -> None:
        """A subclass such as EMNIST has its own two files, `download` and `_load_data`."""
        if not all(map(os.path.exists, self._paths())):
            if not may_download:
                raise self._missing(map(os.path.basename, self._paths()), self.raw_folder)
            self.download()
        self.data, self.targets = self._load_data()

    def _load_data(self) -> tuple[Tensor, Tensor]:
        images, labels = map(_read_idx, paths := self._paths(), (3, 1))
        if len(images) != len(labels):
            raise RuntimeError(f"{paths[0]} has {len(images)} images, for {len(labels)} labels")
        return Tensor(images), Tensor(labels.astype(np.int64))

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        index = plain_index(index)
        image = Image.fromarray(np.asarray(_entry(self.data, index)))
        return transformed(self, image, int(_entry(self.targets, index)))

    train_data = test_data = property(lambda self: self.data)
    train_labels = test_labels = property(lambda self: self.targets)


class FashionMNIST(MNIST):
    classes = ["T-shirt/top", "Trouser", "Pullover", "Dress", "Coat"]
    classes += ["Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"]
    mirrors = ["http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/"]
    resources = [
        ("train-images-idx3-ubyte.gz", "8d4fb7e6c68d591d4c3dfef9ec88bf0d"),
        ("train-labels-idx1-ubyte.gz", "25c81989df183df01b3e8a0aad5dffbe"),
        ("t10k-images-idx3-ubyte.gz", "bef4ecab320f06d8554ea6380940ec79"),
        ("t10k-labels-idx1-ubyte.gz", "bb300cfdad3c16e7a12a480ee83cd310"),
    ]


class KMNIST(MNIST):
    classes = ["o", "ki", "su", "tsu", "na", "ha", "ma", "ya", "re", "wo"]
    mirrors = ["http://codh.rois.ac.jp/kmnist/dataset/kmnist/"]
    resources = [
        ("train-images-idx3-ubyte.gz", "bdb82020997e1d708af4cf47b453dcf7"),
        ("train-labels-idx1-ubyte.gz", "e144d726b3acfaa3e44228e80efcd344"),
        ("t10k-images-idx3-ubyte.gz", "5c965bf0a639b31b8f53240b1b52f4d7"),
        ("t10k-labels-idx1-ubyte.gz", "7320c461ea6c1c855c0b718fb2a4b134"),
    ]


def _entry(values: Any, index: int) -> Any:
    """Through NumPy, which is quicker, unless the tensor is a view, which would be copied whole."""
    if isinstance(values, Tensor) and values.untyped_storage().nbytes() == values.nbytes:
        values = values.asnumpy() if values.is_contiguous() else values
    return values[index]


def _read_idx(path: str, rank: int) -> np.ndarray:
    try:
        with gzip.open(path) if path.endswith(".gz") else open(path, "rb") as file:
            data = file.read()
        magic, *shape = struct.unpack_from(f">{rank + 1}I", data)
    except (EOFError, gzip.BadGzipFile, struct.error, zlib.error) as error:
        raise RuntimeError(f"{path} is truncated or corrupt: {error}") from error
    values = np.frombuffer(data, np.uint8, offset=4 * (rank + 1))
    if magic != 0x800 + rank:
        raise RuntimeError(f"{path} is not an IDX file of bytes in {rank} dimensions")
    if values.size != math.prod(shape):
        raise RuntimeError(f"{path} is truncated or corrupt: {values.size} values for {shape}")
    return values.reshape(shape)


class CIFAR10(_StoredImages):
    base_folder = "cifar-10-batches-py"
    filename = "cifar-10-python.tar.gz"
    url = f"https://www.cs.toronto.edu/~kriz/{filename}"
    tgz_md5 = "c58f30108f718f92721af3b95e74349a"
    _train_files = [f"data_batch_{number}" for number in range(1, 6)]
    _test_files = ["test_batch"]
    _meta_file, _names_key, _labels_key = "batches.meta", "label_names", "labels"

    def download(self) -> None:
        """An archive that is there serves, unless it is what a broken download left."""
        try:
            self._unpack()
        except CheckpointError:
            download([self.url], os.path.join(self.root, self.filename), self.tgz_md5)
            self._unpack()

    def _unpack(self) -> None:
        names = {*self._train_files, *self._test_files, self._meta_file}
        folder = os.path.join(self.root, self.base_folder)
        for name, path, inner in self._packed(names):
            with explained(path):
                data = inner.read()
            os.makedirs(folder, exist_ok=True)
            with replacing(os.path.join(folder, name)) as file:
                file.write(data)

    def _read(self, may_download: bool) -> None:
        names = self._train_files if self.train else self._test_files
        found = {}
        for name, path, file in self._files([*names, self._meta_file], may_download):
            with explained(path):
                found[name] = Unpickler().load(file)
        rows = np.concatenate([found[name]["data"] for name in names])
        self.data = rows.reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
        self.targets = [label for name in names for label in found[name][self._labels_key]]
        self.classes = found[self._meta_file][self._names_key]

    def _files(self, names: list[str], may_download: bool) -> Iterator[tuple[str, str, IO[bytes]]]:
        folder = os.path.join(self.root, self.base_folder)
        paths = {name: os.path.join(folder, name) for name in names}
        if may_download and not all(map(os.path.exists, paths.values())):
            self.download()
        if all(map(os.path.exists, paths.values())):
            for name, path in paths.items():
                with open(path, "rb") as file:
                    yield name, path, file
            return
        left = set(names)
        if os.path.exists(os.path.join(self.root, self.filename)):
            yield from self._packed(left)
        if left:
            raise self._missing(names, folder)

    def _packed(self, left: set[str]) -> Iterator[tuple[str, str, IO[bytes]]]:
        """The archive's files of these names, which are taken out of the set."""
        packed = os.path.join(self.root, self.filename)
        with explained(packed), tarfile.open(packed) as archive:
            for member in archive:
                name = os.path.basename(member.name)
                if name in left and (inner := archive.extractfile(member)):
                    left.remove(name)
                    yield name, f"{name} in {packed}", inner

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        index = plain_index(index)
        return transformed(self, Image.fromarray(self.data[index]), self.targets[index])


class CIFAR100(CIFAR10):
    base_folder = "cifar-100-python"
    filename = "cifar-100-python.tar.gz"
    url = f"https://www.cs.toronto.edu/~kriz/{filename}"
    tgz_md5 = "eb9058c3a382ffc7106e4002c42a8d85"
    _train_files, _test_files = ["train"], ["test"]
    _meta_file, _names_key, _labels_key = "meta", "fine_label_names", "fine_labels"
