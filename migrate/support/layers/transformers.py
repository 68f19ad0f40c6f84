"""Stacks of transformer layers."""

from typing import Any

import numpy as np
from mindspore import Tensor, mint, nn, ops

from ..base.modes import is_grad_enabled
from ..base.private import in_graph
from .activations import functional_relu, gelu
from .attention import as_bias, causal_bias
from .cells import deepcopy
from .containers import ModuleList
from .init import xavier_uniform_
from .normalization import LayerNorm
from .transformer_layers import Block, TransformerDecoderLayer, TransformerEncoderLayer

__all__ = ["Transformer", "TransformerDecoder", "TransformerEncoder", "cloned_layers"]

_STOCK = (TransformerEncoderLayer, TransformerDecoderLayer)


def cloned_layers(module: nn.Cell, N: int) -> ModuleList:
    return ModuleList([deepcopy(module) for _ in range(N)])


def _causal_hint(layer: nn.Cell, mask: Tensor | None, is_causal: bool | None) -> bool:
    """A stock layer gets the same from the mask alone; another may depend on being told."""
    if is_causal is not None or mask is None or in_graph():
        return is_causal is not None and bool(is_causal)
    if mask.ndim != 2 or type(layer) in _STOCK:
        return False
    return bool((mask == causal_bias(mask.shape[0], mask.shape[1], mask.dtype)).all())


def _can_skip_padding(layer: Any) -> bool:
    if not isinstance(layer, TransformerEncoderLayer):
        return False
    attention, activation = layer.self_attn, layer.activation
    usual = activation in (functional_relu, ops.gelu, gelu) or isinstance(
        activation, nn.ReLU | nn.GELU
    )
    return (
        usual
        and not layer.norm_first
        and attention.batch_first
        and attention.in_proj_bias is not None
        and attention.num_heads % 2 == 0
    )


class TransformerEncoder(nn.Cell):
    def __init__(
        self,
        encoder_layer: nn.Cell,
        num_layers: int,
        norm: nn.Cell | None = None,
        enable_nested_tensor: bool = True,
        mask_check: bool = True,
    ) -> None:
        super().__init__()
        self.layers = cloned_layers(encoder_layer, num_layers)
        self.num_layers, self.norm, self.mask_check = num_layers, norm, mask_check
        self.enable_nested_tensor = enable_nested_tensor
        self.use_nested_tensor = enable_nested_tensor and _can_skip_padding(encoder_layer)
        self.training = True  # the layers and the norm keep their own modes

    def construct(
        self,
        src: Tensor,
        mask: Tensor | None = None,
        src_key_padding_mask: Tensor | None = None,
        is_causal: bool | None = None,
    ) -> Tensor:
        mask, padding = as_bias(mask, src.dtype), as_bias(src_key_padding_mask, src.dtype)
        is_causal = _causal_hint(self.layers[0], mask, is_causal)
        output = src
        for layer in self.layers:
            output = layer(output, src_mask=mask, is_causal=is_causal, src_key_padding_mask=padding)
        if mask is None and padding is not None and not in_graph() and self._skips_padding(padding):
            output = mint.where((padding != 0).unsqueeze(-1), 0, output)
        return output if self.norm is None else self.norm(output)

    def _skips_padding(self, padding: Tensor) -> bool:
        """Whether PyTorch would take its inference path, which leaves zeros at padded places."""
        first = self.layers[0]
        if not self.use_nested_tensor or first.training or padding.ndim != 2:
            return False
        if is_grad_enabled() and first.trainable_params():
            return False
        padded = padding.asnumpy() != 0
        return not self.mask_check or np.array_equal(padded, np.sort(padded, axis=1))


class TransformerDecoder(nn.Cell):
    def __init__(
        self, decoder_layer: nn.Cell, num_layers: int, norm: nn.Cell | None = None
    ) -> None:
        super().__init__()
        self.layers = cloned_layers(decoder_layer, num_layers)
        self.num_layers, self.norm = num_layers, norm
        self.training = True

    def construct(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        tgt_key_padding_mask: Tensor | None = None,
        memory_key_padding_mask: Tensor | None = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> Tensor:
        output, tgt_is_causal = tgt, _causal_hint(self.layers[0], tgt_mask, tgt_is_causal)
        for layer in self.layers:
            output = layer(
                output,
                memory,
                tgt_mask=tgt_mask,
                memory_mask=memory_mask,
                tgt_key_padding_mask=tgt_key_padding_mask,
                memory_key_padding_mask=memory_key_padding_mask,
                tgt_is_causal=tgt_is_causal,
                memory_is_causal=memory_is_causal,
            )
        return output if self.norm is None else self.norm(output)


class Transformer(nn.Cell):
    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: str | Block = functional_relu,
        custom_encoder: Any = None,
        custom_decoder: Any = None,
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        sizes = (d_model, nhead, dim_feedforward)
        options = (
            dropout,
            activation,
            layer_norm_eps,
            batch_first,
            norm_first,
            bias,
            device,
            dtype,
        )

        def stack(kind: Any, layer: Any, count: int) -> nn.Cell:
            norm = LayerNorm(d_model, layer_norm_eps, bias=bias, dtype=dtype)
            return kind(layer(*sizes, *options), count, norm)

        if custom_encoder is None:
            custom_encoder = stack(TransformerEncoder, TransformerEncoderLayer, num_encoder_layers)
        if custom_decoder is None:
            custom_decoder = stack(TransformerDecoder, TransformerDecoderLayer, num_decoder_layers)
        self.encoder, self.decoder = custom_encoder, custom_decoder
        self.d_model, self.nhead, self.batch_first = d_model, nhead, batch_first
        self._reset_parameters()
        self.training = True

    def _reset_parameters(self) -> None:
        for parameter in self.get_parameters():
            if parameter.ndim > 1:
                xavier_uniform_(parameter)

    def construct(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Tensor | None = None,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        src_key_padding_mask: Tensor | None = None,
        tgt_key_padding_mask: Tensor | None = None,
        memory_key_padding_mask: Tensor | None = None,
        src_is_causal: bool | None = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> Tensor:
        batch_axis = 0 if self.batch_first else 1
        if src.ndim == 3 and src.shape[batch_axis] != tgt.shape[batch_axis]:
            raise RuntimeError("the batch number of src and tgt must be equal")
        memory = self.encoder(
            src, mask=src_mask, src_key_padding_mask=src_key_padding_mask, is_causal=src_is_causal
        )
        return self.decoder(
            tgt,
            memory,
            tgt_mask=tgt_mask,
            memory_mask=memory_mask,
            tgt_key_padding_mask=tgt_key_padding_mask,
            memory_key_padding_mask=memory_key_padding_mask,
            tgt_is_causal=tgt_is_causal,
            memory_is_causal=memory_is_causal,
        )

    @staticmethod
    def generate_square_subsequent_mask(sz: int, device: Any = None, dtype: Any = None) -> Tensor:
        return causal_bias(int(sz), int(sz), dtype)
