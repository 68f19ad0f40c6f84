"""The numbers in what a program prints or logs."""

import builtins
import datetime
import logging
import re
import sys
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .framework import BaseFramework
from .program import Program

MOST_NUMBERS = 64
_CLOCK_SPEED = 1000
# Paths, dates, times of day, versions and cards.
_NO_RESULT = re.compile(
    r"\S*[A-Za-z_.]/\S*|\d{4}[-/]\d\d[-/]\d\d\S*|\d+:\d\d(:\d\d)?([.,]\d+)?|\d+(\.\d+){2,}\S*|cuda:\d+"
)
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:nan\b|inf\b|\d[\d,]*\d{3}(?<=,\d{3})(?![\d.])|\d+\.?(\d*)(?:e([-+]?\d+))?)"
)

Show = Callable[[Iterable[Any]], None]


def numbers_in(framework: BaseFramework, things: Iterable[Any]) -> Iterator[tuple[float, float]]:
    """Each with the unit of its last printed digit, which is 0 if it is known in full."""
    for _, leaf in framework.leaves(list(things), ""):
        if isinstance(leaf, str):
            for found in _NUMBER.finditer(_NO_RESULT.sub(" ", leaf)):
                text, exponent = found[0].replace(",", ""), int(found[2] or 0)
                is_whole = "." not in text and not found[2]
                yield float(text), 0 if is_whole else float(f"1e{exponent - len(found[1])}")
        elif (array := framework.array(leaf)) is not None and array.dtype.kind in "biuf":
            yield from ((float(value), 0) for value in array.flat[:MOST_NUMBERS])


def watch_output(program: Program, show: Show) -> None:
    """Only what the user's own files print or log."""
    own_print, handle = builtins.print, logging.Logger.handle

    def observed_print(*things: Any, **options: Any) -> None:
        caller = sys._getframe(1)
        if program.site_at(caller.f_code.co_filename, caller.f_lineno):
            show(things)
        own_print(*things, **options)

    def observed_handle(logger: logging.Logger, record: logging.LogRecord) -> None:
        if program.site_at(record.pathname, record.lineno):
            show([record.getMessage()])
        handle(logger, record)

    builtins.print = observed_print
    logging.Logger.handle = observed_handle  # type: ignore[assignment]


def hurry_clocks(program: Program) -> None:
    """In one of PyTorch's runs, so that a printed duration is seen to be no result."""

    def hurried(clock: Callable[..., Any]) -> Callable[..., Any]:
        start = clock()

        def read(*args: Any, **kwargs: Any) -> Any:
            caller, now = sys._getframe(1), clock(*args, **kwargs)
            is_users = program.site_at(caller.f_code.co_filename, caller.f_lineno)
            return now + (clock() - start) * _CLOCK_SPEED if is_users else now

        return read

    for name in ("time", "perf_counter", "monotonic", "process_time"):
        for spelling in (name, f"{name}_ns"):
            setattr(time, spelling, hurried(getattr(time, spelling)))
    timeit.default_timer = time.perf_counter
    members = {"now": staticmethod(hurried(datetime.datetime.now))}
    datetime.datetime = type("datetime", (datetime.datetime,), members)  # type: ignore[misc, assignment]
