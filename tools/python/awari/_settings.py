"""The defaults that the package shares with the program, and calls that Ctrl-C can stop."""

from __future__ import annotations

import numbers
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, TypeVar, Union

from . import _core

Folder = Union[str, "os.PathLike[str]"]
Result = TypeVar("Result")


def chosen_rules(rules: str | None) -> str:
    """Those named; then $AWARI_RULES; then awari."""
    if rules is None:
        rules = os.environ.get("AWARI_RULES") or "awari"
    return _core.rules_name(rules)


def require_integers(**arguments: int | None) -> None:
    """Names the argument at fault, which the C++ could not."""
    for name, value in arguments.items():
        if not isinstance(value, (numbers.Integral, type(None))):
            raise TypeError(f"{name} must be an integer, not {value!r}.")


def named_folder(folder: Folder | None) -> Folder | None:
    """The one given, or else $AWARI_DB."""
    return (os.environ.get("AWARI_DB") or None) if folder is None else folder


def default_folder() -> Path:
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data if data.is_absolute() else Path.home() / ".local/share") / "awari"


def run_stoppably(work: Callable[[_core.Stop], Result]) -> Result:
    """Runs it on another thread, since only the waiting main thread can take a signal."""
    stop = _core.Stop()
    with ThreadPoolExecutor(max_workers=1) as pool:
        try:
            return pool.submit(work, stop).result()
        finally:
            stop.set()
