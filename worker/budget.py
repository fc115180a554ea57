"""How hard a bot may think. A busy worker searches less, and so is not late."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SHARE = 0.4  # Of the worker's time. The rest is for the clock, Redis, hints and reviews.
SAVED_SECONDS = 0.4  # The most that a quiet spell lets a sudden crowd of bots spend.


class Budget:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._left, self._at = SAVED_SECONDS, clock()

    @contextmanager
    def spending(self) -> Iterator[float]:
        """Gives an effort from 0 to 1, which is full while half the savings are left."""
        began = self._clock()
        self._left = min(SAVED_SECONDS, self._left + SHARE * (began - self._at))
        self._at = began
        try:
            yield min(1.0, max(0.0, 2 * self._left / SAVED_SECONDS))
        finally:
            self._left = max(-SAVED_SECONDS, self._left - (self._clock() - began))
