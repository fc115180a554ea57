import time
from collections.abc import Callable


def comes_true(condition: Callable[[], object], seconds: float) -> bool:
    """Polls `condition` until it holds or the time is up."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
