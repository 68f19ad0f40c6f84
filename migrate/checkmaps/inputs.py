"""The arrays that samples ask for, such as `f32(3,4)`."""

import ast
from dataclasses import dataclass

import numpy as np

# name: dtype, and the range of a uniform distribution; None for a normal one
_MAKERS: dict[str, tuple[str, tuple[float, float] | None]] = {
    "f16": ("float16", None),
    "f32": ("float32", None),
    "f64": ("float64", None),
    "c64": ("complex64", None),
    "spd": ("float32", None),
    "pos": ("float32", (0.2, 3)),
    "unit": ("float32", (0.05, 0.95)),
    "i64": ("int64", (-4, 5)),
    "i32": ("int32", (-4, 5)),
    "u8": ("uint8", (0, 5)),
    "mask": ("bool", (0, 2)),
}


@dataclass(frozen=True)
class Input:
    array: np.ndarray
    strided: bool = False  # handed over as a view with its axes reversed in memory
    bfloat16: bool = False  # NumPy has none, so the array is float32

    @property
    def dtype(self) -> str:
        return "bfloat16" if self.bfloat16 else self.array.dtype.name

    @property
    def stand_in(self) -> str:
        """An expression from which the converter learns all that it can know of this input."""
        values = self.array.real
        sign = "" if (values >= 0).all() else "-"
        value = sign + ("float('inf')" if np.isinf(values).any() else "1")
        return f"torch.full(({min(values.size, 1)},), {value}, dtype=torch.{self.dtype})"


class Extractor(ast.NodeTransformer):
    """Replaces each input in a sample by a variable, `a0`, `a1` and so on."""

    def __init__(self) -> None:
        self.inputs: list[Input] = []

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not (isinstance(node.func, ast.Name) and node.func.id in _MAKERS):
            return self.generic_visit(node)
        shape = tuple(ast.literal_eval(argument) for argument in node.args)
        limits = {item.arg or "": ast.literal_eval(item.value) for item in node.keywords}
        self.inputs.append(Input(_array(node.func.id, shape, len(self.inputs), **limits)))
        return ast.Name(f"a{len(self.inputs) - 1}", ast.Load())


def _array(
    maker: str,
    shape: tuple[int, ...],
    seed: int,
    low: float | None = None,
    high: float | None = None,
) -> np.ndarray:
    dtype, bounds = _MAKERS[maker]
    random = np.random.default_rng(seed)
    is_whole = np.dtype(dtype).kind in "iub"
    if low is not None or high is not None:
        default_low, default_high = (0, 5) if is_whole else bounds or (0, 1)
        bounds = default_low if low is None else low, default_high if high is None else high
    data: np.ndarray
    if bounds and is_whole:
        data = random.integers(int(bounds[0]), int(bounds[1]), shape)
    else:
        data = random.uniform(*bounds, shape) if bounds else random.normal(size=shape)
    if maker == "c64":
        return np.asarray(data + 1j * random.normal(size=shape), dtype)
    if maker == "spd":
        data = data @ np.swapaxes(data, -1, -2) / shape[-1] + np.eye(shape[-1])
    return np.asarray(data).astype(dtype)
