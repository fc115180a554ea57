"""Lets compiled code call the plain functions of the rules and the bots, unchanged."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from types import ModuleType
from typing import TypeVar, cast

import numba
import platformdirs
from numba.extending import register_jitable

from hearts.bots import features, state, worth
from hearts.rules import cards, passing, play, scoring

_Function = TypeVar("_Function", bound=Callable[..., object])


def register(*more: ModuleType) -> None:
    """A function is compiled only if compiled code calls it."""
    for module in (cards, passing, play, scoring, state, worth, features, *more):
        _register(module)


@cache
def _register(module: ModuleType) -> None:
    for _, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__:
            register_jitable(function)


def compiled(function: _Function) -> _Function:
    """Compiled on first use, and kept on disk for the next process if the disk allows."""
    folder = _cache_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    return cast(_Function, numba.njit(nogil=True, cache=os.access(folder, os.W_OK))(function))


@cache
def _cache_folder() -> Path:
    """Named after the sources: numba notices a change only in the compiled function's own file."""
    package = Path(__file__).parents[1]
    sources = sorted([*package.glob("rules/*.py"), *package.glob("bots/*.py")])
    digest = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    return platformdirs.user_cache_path("hearts") / f"search-{digest[:16]}"
