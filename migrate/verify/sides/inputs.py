"""A model's inputs: from specs such as `f32(2,3)`, `.npy` files or a factory, and in a trace."""

import ast
import math
import re
import tokenize
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...phrases import joined, labelled, phrase
from ..job import Refusal

_DTYPES = {"bf16": "bfloat16", "mask": "bool", "u8": "uint8", "c64": "complex64"}
_DTYPES |= {f"f{bits}": f"float{bits}" for bits in (16, 32, 64)}
_DTYPES |= {f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)}
SPECS = {dtype: maker for maker, dtype in _DTYPES.items()}
MAX_ELEMENTS = 2**28
# Python's parser gives up on deep nesting with either of the last two.
_BAD_INPUT = (
    ValueError,
    TypeError,
    SyntaxError,
    OverflowError,
    OSError,
    tokenize.TokenError,
    RecursionError,
    MemoryError,
)
_KEYWORD = re.compile(r"\s*([^\W\d]\w*)\s*=(.*)", re.DOTALL)
_FACTORY = re.compile(r"(.+?\.py):(.+)", re.DOTALL)


@dataclass
class Given:
    array: np.ndarray
    dtype: str


def read_inputs(
    specs: list[str], base: Path, seed: int, evaluate: Callable[[Path, str], Any]
) -> tuple[list[Any], dict[str, Any]]:
    """`evaluate` runs a factory. Its tuple or dict is spread over the arguments."""
    args: list[Any] = []
    kwargs: dict[str, Any] = {}
    random = np.random.RandomState(seed)
    for spec in specs:
        name, text = keyword.groups() if (keyword := _KEYWORD.fullmatch(spec)) else (None, spec)
        factory = _FACTORY.fullmatch(text := text.strip())
        try:
            if not factory:
                value = _load(base / text) if text.endswith(".npy") else _parsed(text, random)
            elif not (base / factory[1]).is_file():
                raise ValueError(phrase("{factory}: no such file", factory=factory[1]))
        except _BAD_INPUT as error:
            raise Refusal(labelled(f"--input {spec}", str(error))) from error
        if factory:
            value = evaluate(base / factory[1], factory[2])
        if name:
            kwargs[name] = value
        elif factory and isinstance(value, Mapping):
            kwargs |= value
        else:
            args += value if factory and isinstance(value, tuple) else [value]
    return args, kwargs


def _load(path: Path) -> np.ndarray:
    with path.open("rb") as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
    return array.astype(array.dtype.newbyteorder("="), copy=False)


def _parsed(text: str, random: np.random.RandomState) -> Any:
    def build(node: Any) -> Any:
        if isinstance(node, ast.List | ast.Tuple):
            return (list if isinstance(node, ast.List) else tuple)(map(build, node.elts))
        if isinstance(node, ast.Dict):
            return dict(zip(map(build, node.keys), map(build, node.values)))
        if isinstance(node, ast.Call) and (maker := ast.unparse(node.func)) in _DTYPES:
            options = {each.arg or "": build(each.value) for each in node.keywords}
            return _drawn(_DTYPES[maker], tuple(map(build, node.args)), random, options)
        if isinstance(node, ast.Call | ast.Name):
            makers = ", ".join(sorted(_DTYPES))
            raise ValueError(
                phrase("expected a spec such as f32(2,3), with one of {makers}", makers=makers)
            )
        return ast.literal_eval(node)

    return build(ast.parse(text, mode="eval").body)


def _drawn(
    dtype: str, shape: tuple[int, ...], random: np.random.RandomState, options: dict[str, Any]
) -> Given:
    known = ("p",) if dtype == "bool" else ("low", "high")
    if unknown := options.keys() - set(known):
        raise ValueError(
            phrase(
                "`{unknown}` is not an option here; use {known}",
                unknown=min(unknown),
                known=", ".join(known),
            )
        )
    if not all(type(size) is int and size >= 0 for size in shape):
        raise ValueError(phrase("sizes are whole numbers, as in f32(2,3)"))
    if math.prod(size or 1 for size in shape) > MAX_ELEMENTS:
        raise ValueError(
            phrase("it has more than {max_elements:,} elements", max_elements=MAX_ELEMENTS)
        )
    kinds = (int,) if "int" in dtype else (int, float)
    if not all(type(value) in kinds for value in options.values()):
        names = joined("{first} and {second}", options)
        wanted = phrase("whole numbers") if kinds == (int,) else phrase("numbers")
        raise ValueError(phrase("{names} must be {wanted}", names=names, wanted=wanted))
    if "int" in dtype and "high" not in options:
        raise ValueError(phrase("integers need a range, as in i64(2,5, high=10)"))
    low, high = options.get("low", 0), options.get("high", 1)
    if not (low < high and 0 <= options.get("p", 0) <= 1):
        raise ValueError(
            phrase("p must be from 0 to 1") if "p" in options else phrase("low must be below high")
        )
    array: Any
    if dtype == "bool":
        array = random.uniform(size=shape) < options.get("p", 0.5)
    elif "int" in dtype:
        array = random.randint(low, high, shape, np.dtype(dtype))
    elif options:
        array = random.uniform(low, high, shape)
    else:
        array = random.normal(size=shape) + (1j * random.normal(size=shape) if "c" in dtype else 0)
    return Given(np.asarray(array, "float32" if dtype == "bfloat16" else dtype), dtype)


def packed(value: Any, store: Callable[[Any], dict[str, str] | None]) -> Any:
    """As JSON. `store` gives the entry of a tensor, and None for anything else."""
    if entry := store(value):
        return entry
    if isinstance(value, list | tuple):
        return {"list" if isinstance(value, list) else "tuple": [packed(v, store) for v in value]}
    if isinstance(value, Mapping):
        return {"dict": [[packed(key, store), packed(item, store)] for key, item in value.items()]}
    if value is None or isinstance(value, int | float | str):
        return value
    raise Refusal(
        phrase(
            "an input of type {type} cannot be given to both frameworks", type=type(value).__name__
        )
    )


def unpacked(value: Any, tensor: Callable[[str, str], Any]) -> Any:
    if not isinstance(value, dict):
        return value
    if "dict" in value:
        return {unpacked(key, tensor): unpacked(item, tensor) for key, item in value["dict"]}
    if "tensor" in value:
        return tensor(value["tensor"], value["dtype"])
    items = [unpacked(item, tensor) for item in value["list" if "list" in value else "tuple"]]
    return items if "list" in value else tuple(items)
