"""Pooling layers with PyTorch's arguments and attributes."""

from typing import Any

from mindspore import Tensor, nn

from .layer import Layer
from .pooling import adaptive_avg_pool, adaptive_max_pool, avg_pool, lp_pool, max_pool

__all__ = [
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3d",
    "AdaptiveAvgPoolNd",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3d",
    "AdaptiveMaxPoolNd",
    "AvgPool1d",
    "AvgPool2d",
    "AvgPool3d",
    "AvgPoolNd",
    "LPPool1d",
    "LPPool2d",
    "LPPool3d",
    "MaxPool1d",
    "MaxPool2d",
    "MaxPool3d",
    "MaxPoolNd",
]


class MaxPoolNd(Layer):
    _rank: int

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        dilation: Any = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
    ) -> None:
        super().__init__(kernel_size=kernel_size, stride=kernel_size if stride is None else stride)
        self.keep_settings(padding=padding, dilation=dilation, ceil_mode=ceil_mode)
        self.return_indices = return_indices

    def construct(self, input: Tensor) -> Any:
        window = (self.kernel_size, self.stride, self.padding, self.dilation, self.ceil_mode)
        return max_pool(self._rank, input, *window, self.return_indices)


class MaxPool1d(MaxPoolNd, nn.MaxPool1d):
    _rank = 1


class MaxPool2d(MaxPoolNd, nn.MaxPool2d):
    _rank = 2


class MaxPool3d(MaxPoolNd, nn.MaxPool3d):
    _rank = 3


class AvgPoolNd(Layer):
    pass


class _AvgPool(AvgPoolNd):
    _rank: int

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__(kernel_size=kernel_size, stride=kernel_size if stride is None else stride)
        self.keep_settings(padding=padding, ceil_mode=ceil_mode)
        self.count_include_pad, self.divisor_override = count_include_pad, divisor_override

    def construct(self, input: Tensor) -> Tensor:
        window = (self.kernel_size, self.stride, self.padding, self.ceil_mode)
        return avg_pool(self._rank, input, *window, self.count_include_pad, self.divisor_override)


class AvgPool1d(_AvgPool):
    _rank = 1

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("kernel_size", "stride", "padding"):  # PyTorch keeps these as tuples here
            value = getattr(self, name)
            setattr(self, name, tuple(value) if isinstance(value, tuple | list) else (value,))


class AvgPool2d(_AvgPool, nn.AvgPool2d):
    _rank = 2


class AvgPool3d(_AvgPool):
    _rank = 3


class _LPPool(Layer):
    _rank: int

    def __init__(
        self, norm_type: float, kernel_size: Any, stride: Any = None, ceil_mode: bool = False
    ) -> None:
        super().__init__(
            norm_type=norm_type, kernel_size=kernel_size, stride=stride, ceil_mode=ceil_mode
        )

    def construct(self, input: Tensor) -> Tensor:
        window = (self.kernel_size, self.stride, self.ceil_mode)
        return lp_pool(self._rank, input, float(self.norm_type), *window)


class LPPool1d(_LPPool):
    _rank = 1


class LPPool2d(_LPPool):
    _rank = 2


class LPPool3d(_LPPool):
    _rank = 3


class AdaptiveAvgPoolNd(Layer):
    _rank: int

    def __init__(self, output_size: Any) -> None:
        super().__init__(output_size=output_size)

    def construct(self, input: Tensor) -> Tensor:
        return adaptive_avg_pool(self._rank, input, self.output_size)


class AdaptiveAvgPool1d(AdaptiveAvgPoolNd):
    _rank = 1


class AdaptiveAvgPool2d(AdaptiveAvgPoolNd, nn.AdaptiveAvgPool2d):
    _rank = 2


class AdaptiveAvgPool3d(AdaptiveAvgPoolNd, nn.AdaptiveAvgPool3d):
    _rank = 3


class AdaptiveMaxPoolNd(Layer):
    _rank: int

    def __init__(self, output_size: Any, return_indices: bool = False) -> None:
        super().__init__(output_size=output_size, return_indices=return_indices)

    def construct(self, input: Tensor) -> Any:
        return adaptive_max_pool(self._rank, input, self.output_size, self.return_indices)


class AdaptiveMaxPool1d(AdaptiveMaxPoolNd):
    _rank = 1


class AdaptiveMaxPool2d(AdaptiveMaxPoolNd, nn.AdaptiveMaxPool2d):
    _rank = 2


class AdaptiveMaxPool3d(AdaptiveMaxPoolNd):
    _rank = 3
