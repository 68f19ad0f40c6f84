"""Give a checkpoint's tensors the keys and shapes that a converted model has for them."""

import importlib.util
import sys
from pathlib import Path
from typing import Any

import mindspore as ms

from .errors import UserError
from .phrases import phrase
from .support.checkpoints.stored import Stored
from .support.native.names import own_state
from .verify.check import Check


def fitted(weights: dict[str, Stored], target: str) -> dict[str, Stored]:
    """Only the model can tell a layer norm's `weight` from a group norm's, so it is built."""
    model = _built(target)
    wanted = ms.nn.Cell.state_dict(model)
    if weights and all(key.startswith("module.") and key not in wanted for key in weights):
        weights = {key.removeprefix("module."): value for key, value in weights.items()}
    arrays = own_state(model, {key: value.values for key, value in weights.items()})
    dtypes = own_state(model, {key: value.dtype for key, value in weights.items()})
    problems = [phrase("{key} is missing", key=key) for key in wanted if key not in arrays]
    problems += [phrase("the model has no {key}", key=key) for key in arrays if key not in wanted]
    problems += [
        phrase(
            "{key} has the shape {shape}, and the model's {other_shape}",
            key=key,
            shape=array.shape,
            other_shape=wanted[key].shape,
        )
        for key, array in arrays.items()
        if key in wanted and array.shape != wanted[key].shape
    ]
    if problems:
        more = phrase("; and {count} more", count=len(problems) - 3) * (len(problems) > 3)
        raise UserError(
            phrase(
                "the weights do not fit {target}: {problems}{more}",
                target=target,
                problems="; ".join(problems[:3]),
                more=more,
            )
        )
    return {key: Stored(values=array, dtype=dtypes[key]) for key, array in arrays.items()}


def _built(target: str) -> Any:
    given = Check().parse(target)
    if not given.expression:
        raise UserError(
            phrase(
                "--model {target}: expected a model, as in 'out/model.py:Net(3, 8)'", target=target
            )
        )
    if not given.file.is_file():
        raise UserError(phrase("{file}: no such file", file=given.file))
    try:
        model = eval(given.expression, vars(_imported(given.file)))
        model = model() if callable(model) and not isinstance(model, ms.nn.Cell) else model
    except Exception as error:
        raise UserError(
            phrase(
                "{target} raises {error}", target=target, error=f"{type(error).__name__}: {error}"
            )
        ) from error
    if not isinstance(model, ms.nn.Cell):
        raise UserError(
            phrase("{target} is no mindspore.nn.Cell; name the converted model", target=target)
        )
    return model


def _imported(file: Path) -> Any:
    """As a member of the packages around it, with their folder on the path."""
    root, names = file.parent, [file.stem]
    while (root / "__init__.py").exists():
        root, names = root.parent, [root.name, *names]
    sys.path.insert(0, str(root))
    if names[1:]:
        return importlib.import_module(".".join(names).removesuffix(".__init__"))
    spec = importlib.util.spec_from_file_location(file.stem, file)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module
