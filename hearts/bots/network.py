"""The trained networks, run with numpy: a sum of rows for the input bits, then residual blocks."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

type Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")
POINTS_UNIT = 8.0  # Of the critic's outputs.
_STEPS = 80  # Either side of zero. With more, the file would not compress to 8 MB.


class Network(NamedTuple):
    inputs: Floats  # A row for each bit of the feature words.
    blocks: list[tuple[Floats, Floats]]  # All but the last.
    last_block: tuple[Floats, Floats]  # With the head multiplied into its second matrix.
    head: Floats

    def evaluate(self, words: list[int]) -> Floats:
        bits = np.unpackbits(np.array(words, "<i8").view(np.uint8), bitorder="little")
        return self.finish(self.inputs[bits.view(bool)].sum(axis=0))

    def finish(self, stream: Floats) -> Floats:
        """The outputs, from the summed input rows of one position or many, which it overwrites."""
        np.maximum(stream, 0, out=stream)
        for block in self.blocks:
            stream += _through(stream, *block)
        return stream @ self.head + _through(stream, *self.last_block)


def _through(stream: Floats, first: Floats, second: Floats) -> Floats:
    inner = stream @ first
    if inner.ndim == 1:  # One position wakes a tenth of the units, so most rows need not be read.
        inner, second = inner[inner > 0], second[inner > 0]
    np.maximum(inner, 0, out=inner)
    return inner @ second


@cache
def load(name: str) -> Network:
    """`policy`, its small fast copy `rollout`, or `critic`, which values a deal."""
    threadpool_limits(1, "blas")  # Threads only slow products this small.
    inputs, squares, head = read(WEIGHTS, name)
    *blocks, (first, second) = zip(squares[::2], squares[1::2], strict=True)
    return Network(inputs, blocks, (first, second @ head), head)


def read(path: Path, name: str) -> list[Floats]:
    """A network's input rows, its square matrices (two to a block) and its head."""
    with np.load(path) as stored:
        parts = (f"{name}.{part}" for part in ("inputs", "blocks", "head"))
        return [stored[part] * stored[f"{part}.scale"] for part in parts]


def save(path: Path, matrices: Mapping[str, Floats]) -> None:
    """Store each weight in a byte, with a scale for each row."""
    stored: dict[str, Any] = {}
    for name, matrix in matrices.items():
        scale = np.abs(matrix).max(axis=-1, keepdims=True).clip(1e-12) / _STEPS
        stored[name] = np.rint(matrix / scale).astype(np.int8)
        stored[f"{name}.scale"] = scale
    np.savez_compressed(path, **stored)
