"""Values and best moves from a folder of tables."""

from __future__ import annotations

import json
import numbers
import os
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._settings import (
    Folder,
    chosen_rules,
    default_folder,
    named_folder,
    require_integers,
    run_stoppably,
)
from .boards import as_boards
from .errors import BadInputError

NO_VALUE: int = _core.NO_VALUE
"""What an array holds where its mask says that there is no number."""


@dataclass(frozen=True, eq=False)
class Values:
    """The stones that the mover will still capture, minus those that the opponent will."""

    value: NDArray[np.int8]  # where `exact`
    lower: NDArray[np.int8]  # proved, where `known`
    upper: NDArray[np.int8]
    estimate: NDArray[np.int8]  # only a guess, unless `exact`
    known: NDArray[np.bool_]  # a table answered
    exact: NDArray[np.bool_]  # the bounds meet; under awari and zodi, unless a table is missing


@dataclass(frozen=True, eq=False)
class MoveValues(Values):
    """The same for the move from each of the mover's pits, with what it captures."""

    legal: NDArray[np.bool_]


def _fields(planes: NDArray[np.int8]) -> tuple[Any, ...]:
    lower, upper, estimate = planes
    known = lower != NO_VALUE
    exact = known & (lower == upper)
    return (np.where(exact, lower, np.int8(NO_VALUE)), lower, upper, estimate, known, exact)


class Database:
    """The tables of one rule set. Those of up to 16 stones that are missing are solved in memory.

    Threads may share it, and its calls release the interpreter lock. It may be inherited by a
    forked process or pickled for another.
    """

    def __init__(
        self,
        folder: Folder | None = None,
        rules: str | None = None,
        *,
        resident_bytes: int = 0,
        preload: bool = False,
        cache_bytes: int = 64 << 20,
    ) -> None:
        """Opens a folder, which must exist if it is named. The defaults are the program's.

        As many of the smallest tables as fit `resident_bytes` are expanded in memory: on first
        use, or now with `preload`. The others are read through a cache of `cache_bytes`.
        """
        require_integers(resident_bytes=resident_bytes, cache_bytes=cache_bytes)
        named = named_folder(folder)
        self.folder = (
            default_folder()
            if named is None
            else Path(os.fsdecode(_core.existing_folder(os.fsencode(named))))
        )
        self.rules = chosen_rules(rules)
        self._rules_named = rules is not None
        self._memory = (resident_bytes, cache_bytes)
        self._start_afresh()
        with self._tables(self.rules) as tables:
            if preload:
                tables.preload()

    def __repr__(self) -> str:
        return f"awari.Database({str(self.folder)!r}, {self.rules!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_open": {}, "_in_use": []}

    @property
    def covered_stones(self) -> int:
        """The largest n such that every board of up to n stones is `known`.

        The full game counts as 48, though it has no table 47: no capture takes a single stone.
        """
        with self._tables(self.rules) as tables:
            return tables.covered_stones()

    def query(
        self,
        position: str | ArrayLike,
        *,
        time: float | None = None,
        nodes: int | None = None,
        exact: bool = False,
        line: bool = False,
    ) -> dict[str, Any]:
        """What `awari query --json` gives, for a position in any notation or as twelve numbers.

        Beyond the tables it searches for `time` seconds or so many `nodes`, or briefly without
        either. With `exact` it searches until the value is proved, or to those limits. Unless the
        rules were named, a notation that only Oware programs write is read under oware.
        """
        if not isinstance(time, (numbers.Real, type(None))):
            raise TypeError(f"time must be a number of seconds, not {time!r}.")
        require_integers(nodes=nodes)
        if nodes is not None and not 0 <= nodes < 2**64:
            raise BadInputError(f"nodes must be 0 to 2**64 - 1, not {nodes}.")
        if not isinstance(position, str):
            if np.shape(position) != (12,):
                raise BadInputError(f"a board has the shape (12,), not {np.shape(position)}.")
            position = " ".join(map(str, as_boards(np.asarray(position)[np.newaxis])[0]))
        text = position
        only_oware = not self._rules_named and _core.only_oware(text)
        with self._tables("oware" if only_oware else self.rules) as tables:
            answer: dict[str, Any] = json.loads(
                run_stoppably(lambda stop: tables.query(text, time, nodes, exact, line, stop))
                if time or line or exact or nodes is not None
                else tables.query(text, None, None, False, False, _core.Stop())
            )
        return answer

    def values(self, boards: ArrayLike) -> Values:
        """Arrays of shape (N,) for an (N, 12) array of integers."""
        with self._tables(self.rules) as tables:
            return Values(*_fields(tables.values(as_boards(boards))))

    def move_values(self, boards: ArrayLike) -> MoveValues:
        """Arrays of shape (N, 6) for an (N, 12) array of integers."""
        with self._tables(self.rules) as tables:
            planes, legal = tables.move_values(as_boards(boards))
        return MoveValues(*_fields(planes), legal=legal)  # type: ignore[misc]

    def table(self, stones: int, plane: str | None = None) -> NDArray[np.int8]:
        """A number for every board of that many stones, in the order of `index_of`.

        Oware needs a `plane`: "lower", "upper", or "value" for the even-split estimate. It takes
        the plain table, not a packed one.
        """
        require_integers(stones=stones)
        with self._tables(self.rules) as tables:
            return tables.table(stones, plane)

    def _start_afresh(self) -> None:
        self._process = os.getpid()
        self._open: dict[str, _core.Tables] = {}
        self._in_use: list[_core.Tables] = []

    @contextmanager
    def _tables(self, rules: str) -> Iterator[_core.Tables]:
        if self._in_use and self._process != os.getpid():
            # The fork left behind a thread in the middle of a call, which may hold their locks
            # for good. They can be neither used nor destroyed.
            for abandoned in self._in_use:
                abandoned.abandon()
            self._start_afresh()
        self._process = os.getpid()
        if rules not in self._open:
            opened = _core.Tables(os.fsencode(self.folder), rules, *self._memory)
            self._open.setdefault(rules, opened)
        tables = self._open[rules]
        tables.refresh()
        self._in_use.append(tables)
        try:
            yield tables
        finally:
            self._in_use.remove(tables)
