"""The transforms of `torch.func`, run eagerly: on the tape, and with a loop for `vmap`."""

import contextlib
import functools
import inspect
import weakref
from collections.abc import Iterator, Sequence
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.gradients import requires_grad_
from ..base.trees import leaves, map_tree
from ..functions.joining import stack
from ..functions.reshaping import select
from ..layers.cells import modules, named_modules, named_parameters
from .derivatives import (
    AnyFunction,
    jacobians,
    pulled_back,
    pushed_forward,
    recording,
    released,
    variables,
)
from .index_grids import on_grid

__all__ = [
    "func_grad",
    "func_hessian",
    "func_jvp",
    "func_vjp",
    "functional_call",
    "grad_and_value",
    "jacrev",
    "reparametrize_module",
    "stack_module_state",
    "vmap",
]


def _derived(func: AnyFunction, argnums: Any, has_aux: bool, derive: AnyFunction) -> AnyFunction:
    """A function that gives `derive(outputs, inputs, joined)`, the outputs, and the extras."""

    def call(*args: Any, **kwargs: Any) -> tuple[Any, Any, Any]:
        joined, given = private.is_recording(), list(args)
        with recording():
            for position in leaves(argnums):
                given[position] = variables(given[position], joined)
            outputs = func(*given, **kwargs)
            outputs, aux = outputs if has_aux else (outputs, ())
            found = derive(outputs, map_tree(given.__getitem__, argnums), joined)
            return released((found, outputs, aux), joined)

    return call


def _gradient(output: Tensor, inputs: Any, joined: bool) -> Any:
    if output.ndim:
        raise RuntimeError(f"grad needs a 0-d result, and got one of shape {list(output.shape)}")
    return pulled_back(output, inputs, None, joined)


def grad_and_value(func: AnyFunction, argnums: Any = 0, has_aux: bool = False) -> AnyFunction:
    def call(*args: Any, **kwargs: Any) -> Any:
        found, value, aux = _derived(func, argnums, has_aux, _gradient)(*args, **kwargs)
        return found, ((value, aux) if has_aux else value)

    return call


def _without_value(func: AnyFunction, argnums: Any, has_aux: bool, derive: AnyFunction) -> Any:
    def call(*args: Any, **kwargs: Any) -> Any:
        found, _, aux = _derived(func, argnums, has_aux, derive)(*args, **kwargs)
        return (found, aux) if has_aux else found

    return call


def func_grad(func: AnyFunction, argnums: Any = 0, has_aux: bool = False) -> AnyFunction:
    return _without_value(func, argnums, has_aux, _gradient)


def jacrev(
    func: AnyFunction,
    argnums: Any = 0,
    has_aux: bool = False,
    *,
    chunk_size: int | None = None,
    randomness: str = "error",
) -> AnyFunction:
    return _without_value(func, argnums, has_aux, jacobians)


def func_hessian(func: AnyFunction, argnums: Any = 0) -> AnyFunction:
    return jacrev(jacrev(func, argnums), argnums)


def func_vjp(func: AnyFunction, *primals: Any, has_aux: bool = False) -> tuple[Any, ...]:
    def pullback_of(outputs: Any, inputs: Any, joined: bool) -> AnyFunction:
        def pullback(
            cotangents: Any, retain_graph: bool = True, create_graph: bool | None = None
        ) -> Any:
            joined = private.is_recording() if create_graph is None else create_graph
            with recording():
                return released(pulled_back(outputs, inputs, cotangents, joined), joined)

        return pullback

    every = tuple(range(len(primals)))
    pullback, outputs, aux = _derived(func, every, has_aux, pullback_of)(*primals)
    return (outputs, pullback, aux) if has_aux else (outputs, pullback)


def func_jvp(
    func: AnyFunction, primals: Any, tangents: Any, *, strict: bool = False, has_aux: bool = False
) -> tuple[Any, ...]:
    def derive(outputs: Any, inputs: Any, joined: bool) -> Any:
        return pushed_forward(outputs, inputs, tangents, joined, strict)

    found, outputs, aux = _derived(func, tuple(range(len(primals))), has_aux, derive)(*primals)
    return (outputs, found, aux) if has_aux else (outputs, found)


# For each result of `vmap`: the function at its heart, and the `in_dims` of the levels around it.
_NESTED: weakref.WeakKeyDictionary[Any, tuple[Any, tuple[Any, ...]]] = weakref.WeakKeyDictionary()


def vmap(
    func: AnyFunction,
    in_dims: Any = 0,
    out_dims: Any = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
) -> AnyFunction:
    if randomness == "same":
        raise NotImplementedError("draw the random numbers first, and pass them with in_dims=None")

    def row(index: int, value: Any, dim: int | None) -> Any:
        return value if dim is None else select(value, dim, index)

    def joined(first: Any, dim: int | None, *others: Any) -> Any:
        return first if dim is None else stack([first, *others], dim)

    inner, levels = _NESTED.get(func, (func, ())) if inspect.isfunction(func) else (func, ())
    levels = (in_dims if out_dims == 0 else None, *levels)

    def call(*args: Any, **kwargs: Any) -> Any:
        if not kwargs and (whole := on_grid(inner, levels, args)) is not None:
            return whole
        lengths = map_tree(lambda x, dim: None if dim is None else x.shape[dim], args, in_dims)
        sizes = set(leaves(lengths)) - {None}
        if len(sizes) != 1 or 0 in sizes:
            raise ValueError(f"vmap needs one size above zero on the mapped axes, and got {sizes}")
        rows = (map_tree(functools.partial(row, i), args, in_dims) for i in range(sizes.pop()))
        first, *others = (func(*arguments, **kwargs) for arguments in rows)
        is_lone = isinstance(first, Tensor) and isinstance(out_dims, tuple)
        return map_tree(joined, first, out_dims[0] if is_lone else out_dims, *others)

    _NESTED[call] = inner, levels
    return call


def _tables(cell: nn.Cell) -> tuple[dict[str, Any], ...]:
    # A Cell also keeps some of its parameters as plain attributes.
    return private.own_parameters(cell), private.own_buffers(cell), vars(cell)


def functional_call(
    module: nn.Cell,
    parameter_and_buffer_dicts: Any,
    args: Any = None,
    kwargs: dict[str, Any] | None = None,
    *,
    tie_weights: bool = True,
    strict: bool = False,
) -> Any:
    """Call the module with other tensors in the place of its own, which it then gets back."""
    given = parameter_and_buffer_dicts
    given = given if isinstance(given, dict) else {k: v for part in given for k, v in part.items()}
    args = () if args is None else args if isinstance(args, tuple) else (args,)
    with reparametrize_module(module, given, tie_weights, strict):
        return module(*args, **(kwargs or {}))


@contextlib.contextmanager
def reparametrize_module(
    module: nn.Cell,
    parameters_and_buffers: dict[str, Tensor],
    tie_weights: bool = False,
    strict: bool = False,
) -> Iterator[None]:
    given = parameters_and_buffers
    places = [
        (f"{path}.{name}" if path else name, table, name, value)
        for path, cell in named_modules(module, remove_duplicate=False)
        for table in _tables(cell)
        for name, value in table.items()
        if isinstance(value, Tensor) or (value is None and table is not vars(cell))
    ]
    tied = {id(old): given[key] for key, _, _, old in places if key in given and old is not None}
    if strict:
        odd = given.keys() - {key for key, *_ in places}
        odd |= {key for key, weight in _state(module).items() if id(weight) not in tied}
        if odd:
            raise RuntimeError(f"missing or unexpected keys: {sorted(odd)}")
    changed = [p for p in places if p[0] in given or (tie_weights and id(p[3]) in tied)]
    for cell in modules(module):
        private.prepare_for_calls(cell)
    try:
        for key, table, name, old in changed:
            new = given[key] if key in given else tied[id(old)]
            table[name] = private.as_weight(new) if isinstance(old, ms.Parameter) else new
        yield
    finally:
        for _, table, name, old in changed:
            table[name] = old


def _state(module: nn.Cell) -> dict[str, Tensor]:
    return dict(named_parameters(module)) | dict(module.named_buffers())


def stack_module_state(models: Sequence[nn.Cell]) -> tuple[dict[str, Tensor], ...]:
    def stacked(*own: Tensor) -> Tensor:
        return requires_grad_(ops.stop_gradient(stack(own)), private.needs_grad(own[0]))

    return (
        map_tree(stacked, *(dict(named_parameters(model)) for model in models)),
        map_tree(stacked, *(dict(model.named_buffers()) for model in models)),
    )
