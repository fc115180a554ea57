"""Lets compiled code call the plain functions of the rules and the bots, unchanged."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import numba
import platformdirs
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from hearts.bots import features, state, worth
from hearts.rules import cards, passing, play, scoring


def register(*more: ModuleType) -> None:
    """A function is compiled only if compiled code calls it."""
    for module in (cards, passing, play, scoring, state, worth, features, *more):
        _register(module)


@cache
def _register(module: ModuleType) -> None:
    for _, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__:
            register_jitable(function)


def compiled[Function: Callable[..., object]](function: Function) -> Function:
    """Compiled on first use, and kept on disk for the next process if the disk allows."""
    config: Any = numba.config
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = _cache_folder(), "UserProvidedCacheLocator"
    dispatcher: Any = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # The folder cannot be written to.
        dispatcher._cache = _ForgivingCache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


class _ForgivingCache(FunctionCache):
    """With `cache=True`, a full disk or a file cut short by a power cut would stop the search."""

    def load_overload(self, *args: Any) -> Any:
        try:
            return super().load_overload(*args)  # type: ignore[no-untyped-call]
        except Exception:
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, *args: Any) -> None:
        with suppress(Exception):
            super().save_overload(*args)  # type: ignore[no-untyped-call]


@cache
def _cache_folder() -> str:
    """Named after the sources: numba notices a change only in the compiled function's own file."""
    package = Path(__file__).parents[1]
    sources = sorted([*package.glob("rules/*.py"), *package.glob("bots/*.py")])
    digest = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    return str(platformdirs.user_cache_path("hearts") / f"search-{digest[:16]}")
