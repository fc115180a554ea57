"""Lets compiled code call the plain functions of the rules and the bots, unchanged."""

from functools import cache
from inspect import getmembers, isfunction
from types import ModuleType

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
