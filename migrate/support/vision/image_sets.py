"""MNIST, CIFAR and their kin, read from the folders that torchvision left. Nothing is fetched."""

import gzip
import math
import os
import struct
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

import numpy as np
from mindspore import Tensor
from PIL import Image

from ..checkpoints.unpickling import Unpickler, explained
from ..loading.datasets import plain_index
from .image_folders import Function, VisionDataset, transformed

__all__ = ["CIFAR10", "CIFAR100", "FashionMNIST", "KMNIST", "MNIST"]


class _StoredImages(VisionDataset):
    classes: list[str]
    data: Any
    targets: Any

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
        self._read()
        self.class_to_idx = {name: number for number, name in enumerate(self.classes)}

    def _read(self) -> None:
        raise NotImplementedError

    def _missing(self, files: Iterable[str], folder: str, other_form: str) -> RuntimeError:
        return RuntimeError(
            f"Dataset not found, and ms_support downloads nothing. Put the {type(self).__name__} "
            f"files {', '.join(files)} in {os.path.abspath(folder)} ({other_form})."
        )

    def __len__(self) -> int:
        return len(self.data)


class MNIST(_StoredImages):
    _DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    classes = [f"{number} - {word}" for number, word in enumerate(_DIGITS)]

    @property
    def raw_folder(self) -> str:
        return os.path.join(self.root, type(self).__name__, "raw")

    def _read(self) -> None:
        part = "train" if self.train else "t10k"
        names = [f"{part}-images-idx3-ubyte", f"{part}-labels-idx1-ubyte"]
        paths = [os.path.join(self.raw_folder, name) for name in names]
        paths = [path if os.path.exists(path) else path + ".gz" for path in paths]
        if not all(map(os.path.exists, paths)):
            raise self._missing(names, self.raw_folder, "they may be gzipped, as NAME.gz")
        images, labels = _read_idx(paths[0], 3), _read_idx(paths[1], 1)
        if len(images) != len(labels):
            raise RuntimeError(f"{paths[0]} has {len(images)} images, for {len(labels)} labels")
        self.data, self.targets = Tensor(images), Tensor(labels.astype(np.int64))

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        index = plain_index(index)
        image = Image.fromarray(np.asarray(_entry(self.data, index)))
        return transformed(self, image, int(_entry(self.targets, index)))

    train_data = test_data = property(lambda self: self.data)
    train_labels = test_labels = property(lambda self: self.targets)


class FashionMNIST(MNIST):
    classes = ["T-shirt/top", "Trouser", "Pullover", "Dress", "Coat"]
    classes += ["Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"]


class KMNIST(MNIST):
    classes = ["o", "ki", "su", "tsu", "na", "ha", "ma", "ya", "re", "wo"]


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
    _train_files = [f"data_batch_{number}" for number in range(1, 6)]
    _test_files = ["test_batch"]
    _meta_file, _names_key, _labels_key = "batches.meta", "label_names", "labels"

    def _read(self) -> None:
        names = self._train_files if self.train else self._test_files
        found = {}
        for name, path, file in self._files([*names, self._meta_file]):
            with explained(path):
                found[name] = Unpickler().load(file)
        rows = np.concatenate([found[name]["data"] for name in names])
        self.data = rows.reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
        self.targets = [label for name in names for label in found[name][self._labels_key]]
        self.classes = found[self._meta_file][self._names_key]

    def _files(self, names: list[str]) -> Iterator[tuple[str, str, IO[bytes]]]:
        folder, packed = (os.path.join(self.root, at) for at in (self.base_folder, self.filename))
        left = set(names)
        if all(os.path.exists(os.path.join(folder, name)) for name in names):
            for name in names:
                with open(path := os.path.join(folder, name), "rb") as file:
                    yield name, path, file
            return
        if os.path.exists(packed):
            with explained(packed), tarfile.open(packed) as archive:
                for member in archive:
                    name = os.path.basename(member.name)
                    if name in left and (inner := archive.extractfile(member)):
                        left.remove(name)
                        yield name, f"{name} in {packed}", inner
        if left:
            raise self._missing(names, folder, f"or put {self.filename} in the folder above it")

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        index = plain_index(index)
        return transformed(self, Image.fromarray(self.data[index]), self.targets[index])


class CIFAR100(CIFAR10):
    base_folder = "cifar-100-python"
    filename = "cifar-100-python.tar.gz"
    _train_files, _test_files = ["train"], ["test"]
    _meta_file, _names_key, _labels_key = "meta", "fine_label_names", "fine_labels"
