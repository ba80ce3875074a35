"""Boards as arrays, and their places in a table.

A board is twelve pits: the mover's six in the order of sowing, then the opponent's. Its index is
its place in ascending lexicographic order among the boards with as many stones.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._settings import require_integers
from .errors import BadInputError


def _whole_numbers(numbers: ArrayLike, name: str) -> NDArray[Any]:
    array = np.asarray(numbers)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}.")
    return array


def as_boards(boards: ArrayLike) -> NDArray[Any]:
    """One of the two types that the C++ reads, without a change to any number that it accepts."""
    array = _whole_numbers(boards, "boards")
    if array.ndim != 2 or array.shape[1] != 12:
        raise BadInputError(f"boards must have the shape (N, 12), not {array.shape}.")
    if array.itemsize == 1:
        return array.view(np.uint8)  # a negative count becomes one that is too large
    return np.require(array, np.int64, ["ALIGNED"])


def board_count(stones: int) -> int:
    """How many boards have that many stones."""
    require_integers(stones=stones)
    return _core.board_count(stones)


def index_of(boards: ArrayLike) -> NDArray[np.int64]:
    """The indexes of an (N, 12) array of boards, or the index of one board."""
    array = np.asarray(boards)
    if array.shape == (12,):
        return index_of(array[np.newaxis]).reshape(())
    return _core.index_of(as_boards(array))


def board_at(stones: int, indexes: ArrayLike) -> NDArray[np.uint8]:
    """The boards with those indexes: an array of their shape with a last axis of 12 pits."""
    array = _whole_numbers(indexes, "indexes")
    count = board_count(stones)
    if array.size > 0 and int(array.max()) >= count:  # before the cast below could wrap it
        raise BadInputError(
            f"an index of {stones} stones must be 0 to {count - 1}, not {array.max()}."
        )
    boards = _core.board_at(stones, array.astype(np.int64).ravel())
    return boards.reshape(*array.shape, 12)
