"""`load` for a whole model, which may hold layers that the project's own code never names."""

from typing import Any

from ..devices import parallel
from ..layers import (
    activation_layers,
    activations,
    batchnorm_layers,
    class_losses,
    containers,
    convolution_layers,
    distances,
    dropout,
    embeddings,
    instancenorm_layers,
    linear,
    multihead,
    normalization,
    padding,
    pooling_layers,
    recurrent,
    recurrent_cells,
    regression_losses,
    resampling,
    shuffling,
    transformer_layers,
    transformers,
)
from .reading import load

__all__ = ["load_whole"]

# A pickle finds them by name.
LAYERS = (
    *(activation_layers, activations, batchnorm_layers, class_losses, containers),
    *(convolution_layers, distances, dropout, embeddings, instancenorm_layers, linear, multihead),
    *(normalization, padding, parallel, pooling_layers, recurrent, recurrent_cells),
    *(regression_losses, resampling, shuffling, transformer_layers, transformers),
)


def load_whole(f: Any, *args: Any, **options: Any) -> Any:
    """As `load`. A copy of the package that has this function has the common layers too."""
    return load(f, *args, **options)


load_whole.layers = LAYERS  # type: ignore[attr-defined]
