"""Building and packing tables."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Callable

from . import _core
from ._settings import (
    Folder,
    chosen_rules,
    default_folder,
    named_folder,
    require_integers,
    run_stoppably,
)
from .errors import BadInputError


def _chosen_folder(folder: Folder | None) -> Path:
    named = named_folder(folder)
    if named == "":
        raise BadInputError("the folder's name is empty.")
    return default_folder() if named is None else Path(named)


def build(
    stones: int,
    folder: Folder | None = None,
    rules: str | None = None,
    *,
    threads: int | None = None,
    memory_bytes: int | None = None,
    scratch: Folder | None = None,
    repair: bool = False,
    pack: bool = False,
    on_table: Callable[[int], object] | None = None,
) -> Path:
    """Builds the missing tables of 0 to `stones` stones, as `awari build` does.

    Returns the folder. `on_table` is called, on another thread, with the stones of each table as it
    is finished. After Ctrl-C or a failure those tables stay whole, and the same call goes on.
    With `pack` it leaves what `pack(remove=True)` would.
    """
    require_integers(stones=stones, threads=threads, memory_bytes=memory_bytes)
    path = _chosen_folder(folder)
    run_stoppably(
        lambda stop: _core.build(
            os.fsencode(path),
            chosen_rules(rules),
            stones,
            threads,
            memory_bytes,
            os.fsencode(scratch or ""),
            repair,
            pack,
            on_table,
            stop,
        )
    )
    return path


def pack(
    stones: int | None = None,
    folder: Folder | None = None,
    rules: str | None = None,
    *,
    remove: bool = False,
    min_stones: int | None = None,
    threads: int | None = None,
    memory_bytes: int | None = None,
    on_table: Callable[[int], object] | None = None,
) -> Path:
    """Packs the tables of 21 (or `min_stones`) to `stones` stones, as `awari pack` does.

    Returns the folder. With `remove`, each plain table is deleted once its packed one has passed
    its checks. `on_table`, Ctrl-C and failures are as in `build`.
    """
    require_integers(
        stones=stones, min_stones=min_stones, threads=threads, memory_bytes=memory_bytes
    )
    path = _chosen_folder(folder)
    run_stoppably(
        lambda stop: _core.pack(
            os.fsencode(path),
            chosen_rules(rules),
            stones,
            min_stones,
            remove,
            threads,
            memory_bytes,
            on_table,
            stop,
        )
    )
    return path
