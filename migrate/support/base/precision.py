"""What an autocast region does to each function. Outside of one, it does nothing."""

import functools
import threading
from collections.abc import Callable
from typing import Any, Literal, cast

from .graphs import AnyFunction, traced

__all__: list[str] = []

# The floats among the arguments become the region's dtype, or float32, or the widest of them.
# `kept` leaves them, and so do the functions that it calls. With None, those follow their rules.
Rule = Literal["half", "single", "widest", "kept"] | None


class _Region(threading.local):
    caller: Callable[..., Any] | None = None


region = _Region()


def autocasts(
    cpu: Rule, accelerator: Rule, when: Callable[..., bool] | None = None
) -> Callable[[AnyFunction], AnyFunction]:
    """PyTorch has one list of rules for the CPU, and another for CUDA.

    `when` is given the arguments, and says whether the rules are for this call.
    """

    def decorate(function: AnyFunction) -> AnyFunction:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if region.caller is None or (when and not when(*args, **kwargs)):
                return function(*args, **kwargs)
            return region.caller(cpu, accelerator, function, args, kwargs)

        return cast(AnyFunction, traced(call))

    return decorate


in_half = autocasts("half", "half")
in_single = autocasts("single", "single")
in_single_on_cpu = autocasts("single", "kept")
in_single_on_accelerator = autocasts("kept", "single")
uncast = autocasts("kept", "kept")
in_half_on_accelerator = autocasts("kept", "half")
widest_on_accelerator = autocasts("kept", "widest")
volumes_in_single_on_cpu = autocasts("single", "kept", lambda rank, *args, **kwargs: rank == 3)
