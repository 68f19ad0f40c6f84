"""Which step a child is at, kept where its parent can still read it after a crash."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.sharedctypes import RawValue

_SECONDS_PER_STEP = 60
_MOST_DEATHS = 8  # for one entry


class Died(Exception):
    """The step ended an earlier child."""


class Watch:
    def __init__(self) -> None:
        self._step = RawValue("i", -1)
        self.deaths: dict[int, str] = {}

    @contextmanager
    def running(self, step: int) -> Iterator[None]:
        if step in self.deaths:
            raise Died(self.deaths[step])
        self._step.value = step
        signal.alarm(_SECONDS_PER_STEP)
        try:
            yield
        finally:
            self._step.value = -1
            signal.alarm(_SECONDS_PER_STEP)

    def blame(self, cause: str) -> bool:
        """Put a death down to the step that was running. False if a new try cannot get further."""
        step, self._step.value = self._step.value, -1
        self.deaths[step] = cause
        return step >= 0 and len(self.deaths) <= _MOST_DEATHS
