"""Keep Python's and NumPy's random numbers alike on both sides, by seeding and not by replay."""

import functools
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from .program import Program


def seed_plain(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


def seed_new_generators(program: Program, seed: int) -> None:
    """Those that the user's code makes with no seed."""
    make, seeds = np.random.default_rng, np.random.SeedSequence(seed)

    @functools.wraps(make)
    def default_rng(seed: Any = None) -> np.random.Generator:
        caller = sys._getframe(1)
        is_users = program.site_at(caller.f_code.co_filename, caller.f_lineno)
        return make(seeds.spawn(1)[0] if seed is None and is_users else seed)

    np.random.default_rng = default_rng


def keeping_numpy_stream(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` draws from a stream of its own."""
    own = np.random.RandomState(0).get_state()

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        nonlocal own
        users = np.random.get_state()
        np.random.set_state(own)
        try:
            return function(*args, **kwargs)
        finally:
            own = np.random.get_state()
            np.random.set_state(users)

    return call
