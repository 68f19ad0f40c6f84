"""Datasets of image files, and of random images."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image

from ..base.random import Generator, stream
from ..loading.datasets import Dataset, plain_index
from .pixels import to_pil_image

__all__ = [
    "DatasetFolder",
    "FakeData",
    "IMG_EXTENSIONS",
    "ImageFolder",
    "VisionDataset",
    "find_classes",
    "has_file_allowed_extension",
    "is_image_file",
    "make_dataset",
    "pil_loader",
]

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")

Function = Callable[..., Any] | None


class _BothTransforms:
    def __init__(self, transform: Function, target_transform: Function) -> None:
        self.transform, self.target_transform = transform, target_transform

    def __call__(self, input: Any, target: Any) -> tuple[Any, Any]:
        return transformed(self, input, target)


def transformed(owner: Any, sample: Any, target: Any) -> tuple[Any, Any]:
    if owner.transform is not None:
        sample = owner.transform(sample)
    return sample, target if owner.target_transform is None else owner.target_transform(target)


class VisionDataset(Dataset[Any]):
    def __init__(
        self,
        root: Any = None,
        transforms: Function = None,
        transform: Function = None,
        target_transform: Function = None,
    ) -> None:
        separate = transform is not None or target_transform is not None
        if separate and transforms is not None:
            raise ValueError("pass either transforms, or transform and target_transform")
        self.root = os.path.expanduser(root) if isinstance(root, str) else root
        self.transform, self.target_transform = transform, target_transform
        self.transforms = _BothTransforms(transform, target_transform) if separate else transforms

    def __repr__(self) -> str:
        return f"Dataset {type(self).__name__}: {len(self)} samples in {self.root}"


def pil_loader(path: Any) -> Image.Image:
    with Image.open(path) as image:
        return image.convert("RGB")


def has_file_allowed_extension(filename: str, extensions: Any) -> bool:
    return filename.lower().endswith(extensions if isinstance(extensions, str) else (*extensions,))


def is_image_file(filename: str) -> bool:
    return has_file_allowed_extension(filename, IMG_EXTENSIONS)


def find_classes(directory: Any) -> tuple[list[str], dict[str, int]]:
    classes = sorted(entry.name for entry in os.scandir(directory) if entry.is_dir())
    if not classes:
        raise FileNotFoundError(f"Couldn't find any class folder in {directory}.")
    return classes, {name: number for number, name in enumerate(classes)}


def make_dataset(
    directory: Any,
    class_to_idx: dict[str, int] | None = None,
    extensions: Any = None,
    is_valid_file: Function = None,
    allow_empty: bool = False,
) -> list[tuple[str, int]]:
    """The path and class of each sample, sorted by class, folder and name."""
    if (extensions is None) == (is_valid_file is None):
        raise ValueError("pass either extensions or is_valid_file")
    wanted = is_valid_file or (lambda path: has_file_allowed_extension(path, extensions))
    directory, samples = os.path.expanduser(directory), []
    for name, number in sorted((class_to_idx or find_classes(directory)[1]).items()):
        folders = sorted(os.walk(os.path.join(directory, name), followlinks=True))
        paths = [os.path.join(at, file) for at, _, files in folders for file in sorted(files)]
        found = [(path, number) for path in paths if wanted(path)]
        if not found and not allow_empty:
            hint = f" The extensions are {extensions}." if extensions else ""
            raise FileNotFoundError(f"Found no valid file for the class {name}.{hint}")
        samples += found
    return samples


class DatasetFolder(VisionDataset):
    make_dataset = staticmethod(make_dataset)

    def __init__(
        self,
        root: Any,
        loader: Callable[[str], Any],
        extensions: Any = None,
        transform: Function = None,
        target_transform: Function = None,
        is_valid_file: Function = None,
        allow_empty: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.loader, self.extensions = loader, extensions
        self.classes, self.class_to_idx = self.find_classes(self.root)
        self.samples = self.make_dataset(
            self.root,
            class_to_idx=self.class_to_idx,
            extensions=extensions,
            is_valid_file=is_valid_file,
            allow_empty=allow_empty,
        )
        self.targets = [target for _, target in self.samples]

    def find_classes(self, directory: Any) -> tuple[list[str], dict[str, int]]:
        return find_classes(directory)

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        path, target = self.samples[index]
        return transformed(self, self.loader(path), target)

    def __len__(self) -> int:
        return len(self.samples)


class ImageFolder(DatasetFolder):
    def __init__(
        self,
        root: Any,
        transform: Function = None,
        target_transform: Function = None,
        loader: Callable[[str], Any] = pil_loader,
        is_valid_file: Function = None,
        allow_empty: bool = False,
    ) -> None:
        extensions = IMG_EXTENSIONS if is_valid_file is None else None
        super().__init__(
            root, loader, extensions, transform, target_transform, is_valid_file, allow_empty
        )
        self.imgs = self.samples


class FakeData(VisionDataset):
    """Noise that depends only on the index, and leaves the random streams alone."""

    def __init__(
        self,
        size: int = 1000,
        image_size: tuple[int, int, int] = (3, 224, 224),
        num_classes: int = 10,
        transform: Function = None,
        target_transform: Function = None,
        random_offset: int = 0,
    ) -> None:
        super().__init__(transform=transform, target_transform=target_transform)
        self.size, self.image_size = size, image_size
        self.num_classes, self.random_offset = num_classes, random_offset

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        if index >= len(self):
            raise IndexError(f"index {index} is out of range for {len(self)} samples")
        own = stream(Generator().manual_seed(plain_index(index) + self.random_offset))
        noise = own.normal(tuple(self.image_size)).astype(np.float32).transpose(1, 2, 0)
        # Values outside 0 to 1 wrap around, as in torchvision.
        image = to_pil_image((noise * 255).astype(np.int64).astype(np.uint8))
        return transformed(self, image, int(own.integers((), 0, self.num_classes)))

    def __len__(self) -> int:
        return self.size
