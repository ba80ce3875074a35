"""Exact endgame tables for Awari, Zodi and Oware: build them, and look boards up in bulk.

>>> import awari
>>> awari.Database().query("1 1 1 1 1 2 4 2 3 0 0 0")["best"]
'F'
"""

from ._core import __version__
from .boards import board_at, board_count, index_of
from .building import build, pack
from .database import NO_VALUE, Database, MoveValues, Values
from .errors import (
    BadInputError,
    DamagedTableError,
    Error,
    FileError,
    LockedError,
    MissingTableError,
    NewerFormatError,
    OutOfMemoryError,
)

__all__ = [
    "NO_VALUE",
    "BadInputError",
    "DamagedTableError",
    "Database",
    "Error",
    "FileError",
    "LockedError",
    "MissingTableError",
    "MoveValues",
    "NewerFormatError",
    "OutOfMemoryError",
    "Values",
    "__version__",
    "board_at",
    "board_count",
    "build",
    "index_of",
    "pack",
]
