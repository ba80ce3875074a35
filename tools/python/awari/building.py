"""Building tables."""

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


def build(
    stones: int,
    folder: Folder | None = None,
    rules: str | None = None,
    *,
    threads: int | None = None,
    memory_bytes: int | None = None,
    scratch: Folder | None = None,
    repair: bool = False,
    on_table: Callable[[int], object] | None = None,
) -> Path:
    """Builds the missing tables of 0 to `stones` stones, as `awari build` does.

    Returns the folder. `on_table` is called, on another thread, with the stones of each table as it
    is finished. After Ctrl-C or a failure those tables stay whole, and the same call goes on.
    """
    require_integers(stones=stones, threads=threads, memory_bytes=memory_bytes)
    named = named_folder(folder)
    if named == "":
        raise BadInputError("the folder's name is empty.")
    path = default_folder() if named is None else Path(named)
    run_stoppably(
        lambda stop: _core.build(
            os.fsencode(path),
            chosen_rules(rules),
            stones,
            threads,
            memory_bytes,
            os.fsencode(scratch or ""),
            repair,
            on_table,
            stop,
        )
    )
    return path
