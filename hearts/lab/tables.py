"""Thousands of self-play tables in lockstep, on the device that trains."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np

from hearts.bots import jit
from hearts.lab import selfplay
from hearts.lab.selfplay import MEETS_OLDER, RANDOM, TABLE_SIZE, step

jit.register(selfplay)


def fresh_tables(number: int, with_older: int, seed: int) -> Any:
    """The first `with_older` tables seat the policy's older self too."""
    tables = np.zeros((number, TABLE_SIZE), np.int64)
    tables[:, RANDOM] = np.random.default_rng(seed).integers(1 << 48, size=number)
    tables[:with_older, MEETS_OLDER] = 1
    return tables


@numba.njit(parallel=True)
def step_all(tables: Any, slots: Any, words: Any, reports: Any) -> None:
    for index in numba.prange(len(tables)):
        step(tables[index], slots[index], words[index], reports[index])


def stepper(*tensors: Any) -> Callable[[], None]:
    """`step_all`, bound to the memory of four torch tensors."""
    if not tensors[0].is_cuda:
        return partial(step_all, *(tensor.numpy() for tensor in tensors))

    cuda: Any = importlib.import_module("numba.cuda")

    def kernel(tables: Any, slots: Any, words: Any, reports: Any) -> None:
        index = cuda.grid(1)
        if index < len(tables):
            step(tables[index], slots[index], words[index], reports[index])

    launch = cuda.jit(kernel)[-(-len(tensors[0]) // 32), 32]
    return partial(launch, *(cuda.as_cuda_array(tensor, sync=False) for tensor in tensors))
