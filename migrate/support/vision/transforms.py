"""torchvision's transforms that do the same to every image."""

from collections.abc import Callable, Sequence
from typing import Any

import mindspore as ms
from mindspore import nn

from . import colours, geometry, pixels
from .geometry import BILINEAR, height_and_width, mode_of

__all__ = [
    "CenterCrop",
    "Compose",
    "ConvertImageDtype",
    "FiveCrop",
    "Grayscale",
    "Lambda",
    "Normalize",
    "PILToTensor",
    "Pad",
    "Resize",
    "TenCrop",
    "ToDtype",
    "ToImage",
    "Standardize",
    "ToPILImage",
    "ToTensor",
]


def _described(transform: Any, names: Any) -> str:
    settings = ", ".join(f"{name}={getattr(transform, name)!r}" for name in names)
    return f"{type(transform).__name__}({settings})"


class PlainTransform:
    def __repr__(self) -> str:
        return _described(self, vars(self))


class Transform(nn.Cell):
    """A Cell, so that it can be part of a model. Its settings become attributes."""

    def __init__(self, **settings: Any) -> None:
        super().__init__()
        self.set_train()
        self._settings = tuple(settings)
        for name, value in settings.items():
            setattr(self, name, value)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Cell's own call enters MindSpore's executor, which a forked worker must not.
        return self.construct(*args, **kwargs)

    def __repr__(self) -> str:
        return _described(self, self._settings)


class Compose(PlainTransform):
    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        self.transforms = transforms

    def __call__(self, img: Any) -> Any:
        for transform in self.transforms:
            img = transform(img)
        return img


class Lambda(PlainTransform):
    def __init__(self, lambd: Callable[[Any], Any]) -> None:
        self.lambd = lambd

    def __call__(self, img: Any) -> Any:
        return self.lambd(img)


class ToTensor(PlainTransform):
    def __call__(self, pic: Any) -> ms.Tensor:
        return pixels.to_tensor(pic)


class PILToTensor(PlainTransform):
    def __call__(self, pic: Any) -> ms.Tensor:
        return pixels.pil_to_tensor(pic)


class ToPILImage(PlainTransform):
    def __init__(self, mode: str | None = None) -> None:
        self.mode = mode

    def __call__(self, pic: Any) -> Any:
        return pixels.to_pil_image(pic, self.mode)


class ToImage(Transform):
    def construct(self, img: Any) -> ms.Tensor:
        return pixels.to_image(img)


class ToDtype(Transform):
    def __init__(self, dtype: ms.Type, scale: bool = False) -> None:
        if isinstance(dtype, dict):
            raise TypeError("ToDtype takes one dtype here: there are no tv_tensors to tell apart")
        super().__init__(dtype=dtype, scale=scale)

    def construct(self, img: Any) -> Any:
        return pixels.image_to_dtype(img, self.dtype, self.scale)


class ConvertImageDtype(Transform):
    def __init__(self, dtype: ms.Type = ms.float32) -> None:
        super().__init__(dtype=dtype)

    def construct(self, image: ms.Tensor) -> ms.Tensor:
        return pixels.convert_image_dtype(image, self.dtype)


class Standardize(Transform):
    """`Normalize` that never writes in place."""

    def __init__(self, mean: Any, std: Any, **settings: Any) -> None:
        super().__init__(mean=mean, std=std, **settings)

    def construct(self, tensor: ms.Tensor) -> ms.Tensor:
        return colours.standardized(tensor, self.mean, self.std)


class Normalize(Standardize):
    def __init__(self, mean: Any, std: Any, inplace: bool = False) -> None:
        super().__init__(mean, std, inplace=inplace)

    def construct(self, tensor: ms.Tensor) -> ms.Tensor:
        return colours.image_normalize(tensor, self.mean, self.std, self.inplace)


class Resize(Transform):
    def __init__(
        self,
        size: Any,
        interpolation: Any = BILINEAR,
        max_size: int | None = None,
        antialias: bool | None = True,
    ) -> None:
        mode = mode_of(interpolation)
        super().__init__(size=size, interpolation=mode, max_size=max_size, antialias=antialias)

    def construct(self, img: Any) -> Any:
        return geometry.image_resize(
            img, self.size, self.interpolation, self.max_size, self.antialias
        )


class CenterCrop(Transform):
    def __init__(self, size: Any) -> None:
        super().__init__(size=height_and_width(size))

    def construct(self, img: Any) -> Any:
        return geometry.center_crop(img, self.size)


class FiveCrop(Transform):
    def __init__(self, size: Any) -> None:
        super().__init__(size=height_and_width(size))

    def construct(self, img: Any) -> tuple[Any, ...]:
        return geometry.five_crop(img, self.size)


class TenCrop(Transform):
    def __init__(self, size: Any, vertical_flip: bool = False) -> None:
        super().__init__(size=height_and_width(size), vertical_flip=vertical_flip)

    def construct(self, img: Any) -> tuple[Any, ...]:
        return geometry.ten_crop(img, self.size, self.vertical_flip)


class Pad(Transform):
    def __init__(self, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> None:
        super().__init__(padding=padding, fill=fill, padding_mode=padding_mode)

    def construct(self, img: Any) -> Any:
        return geometry.image_pad(img, self.padding, self.fill, self.padding_mode)


class Grayscale(Transform):
    def __init__(self, num_output_channels: int = 1) -> None:
        super().__init__(num_output_channels=num_output_channels)

    def construct(self, img: Any) -> Any:
        return colours.rgb_to_grayscale(img, self.num_output_channels)
