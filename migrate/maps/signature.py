"""Python parameter lists, as the tables write them."""

import ast
import functools
from dataclasses import dataclass
from enum import Enum


class Passing(Enum):
    POSITION_ONLY = "positional only"
    EITHER = "positional or keyword"
    REST = "*args"
    KEYWORD_ONLY = "keyword only"
    KEYWORDS = "**kwargs"


@dataclass(frozen=True)
class Parameter:
    name: str
    passing: Passing
    default: str | None = None

    @functools.cached_property
    def is_variadic(self) -> bool:
        return self.passing in (Passing.REST, Passing.KEYWORDS)


@dataclass(frozen=True)
class Signature:
    text: str
    parameters: dict[str, Parameter]

    def passed_as(self, *ways: Passing) -> list[Parameter]:
        return [parameter for parameter in self.parameters.values() if parameter.passing in ways]

    @functools.cached_property
    def positional(self) -> list[Parameter]:
        return self.passed_as(Passing.POSITION_ONLY, Passing.EITHER)

    @functools.cached_property
    def rest(self) -> Parameter | None:
        return next(iter(self.passed_as(Passing.REST)), None)

    @functools.cached_property
    def keywords(self) -> Parameter | None:
        return next(iter(self.passed_as(Passing.KEYWORDS)), None)


@functools.cache
def parse_signature(text: str) -> Signature:
    """Raises SyntaxError."""
    function = ast.parse(f"def f({text}): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    given = function.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + list(given.defaults)
    found = [
        (arg, Passing.POSITION_ONLY if arg in given.posonlyargs else Passing.EITHER, default)
        for arg, default in zip(positional, defaults)
    ]
    if given.vararg:
        found.append((given.vararg, Passing.REST, None))
    found += [(a, Passing.KEYWORD_ONLY, d) for a, d in zip(given.kwonlyargs, given.kw_defaults)]
    if given.kwarg:
        found.append((given.kwarg, Passing.KEYWORDS, None))
    parameters = {
        arg.arg: Parameter(arg.arg, passing, ast.unparse(default) if default else None)
        for arg, passing, default in found
    }
    return Signature(text, parameters)


@functools.cache
def canonical(text: str) -> str:
    """One spelling for each expression, so that `"a"` equals `'a'`. Raises SyntaxError."""
    return ast.unparse(ast.parse(text.strip(), mode="eval"))
