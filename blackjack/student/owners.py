"""Telling a student's code from the libraries that it calls, and saying where it went wrong."""

import linecache
import os
import sys
import traceback
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

PACKAGE = Path(__file__).parent.parent
STANDARD_LIBRARY = Path(os.__file__).parent
SOLVERS = {PACKAGE / "odds", PACKAGE / "simulation"}
# On a name that is both a closure's variable and a comprehension's (CPython's gh-128396).
READING_CAN_CRASH = (3, 13) <= sys.version_info < (3, 13, 3)


class Owner(Enum):
    """Whose code a frame is running."""

    STUDENT = auto()
    GAME = auto()  # This package, but for its solvers.
    LIBRARY = auto()
    SOLVER = auto()  # Its work depends on what it has cached, and not on the answer.
    IMPORT = auto()  # Likewise.
    WATCHER = auto()  # What shows a call running.


OWNERS: dict[str, Owner] = {}  # Of each file that has been met.


def owner_of(frame: FrameType) -> Owner:
    """Whose code this is. A method that `dataclass` wrote belongs with its class."""
    file = frame.f_code.co_filename
    if file == "<string>":
        if str(frame.f_globals.get("__name__")).startswith("namedtuple_"):
            return Owner.LIBRARY
        file = frame.f_globals.get("__file__") or "a cell"
    return _owner_of_file(file)


def is_own_file(file: str) -> bool:
    """Whether this is one of the student's cells or files."""
    return bool(file) and file != "<string>" and _owner_of_file(file) is Owner.STUDENT


@lru_cache(maxsize=256)
def is_own_class(kind: type) -> bool:
    """Whether the student wrote this class."""
    methods = [part for part in vars(kind).values() if isinstance(part, FunctionType)]
    if any(is_own_file(method.__code__.co_filename) for method in methods):
        return True
    if kind.__module__ == "__main__" or kind.__module__.startswith("checked_"):
        return True  # It is from a cell, or from a file that is being checked.
    return is_own_file(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")


def _owner_of_file(file: str) -> Owner:
    if file not in OWNERS:
        OWNERS[file] = _owner(file)
    return OWNERS[file]


def _owner(file: str) -> Owner:
    if file.startswith(("<frozen importlib", "<frozen zipimport")):
        return Owner.IMPORT
    folders = set(Path(file).parents)
    if folders & SOLVERS:
        return Owner.SOLVER
    if PACKAGE / "student" / "watching" in folders:
        return Owner.WATCHER
    if PACKAGE in folders:
        return Owner.GAME
    installed = any(folder.name in ("site-packages", "dist-packages") for folder in folders)
    if installed or STANDARD_LIBRARY in folders or file.startswith("<frozen"):
        return Owner.LIBRARY
    return Owner.STUDENT


def variables(frame: FrameType) -> Mapping[str, Any]:
    """A frame's variables, as far as it is safe to read them."""
    if READING_CAN_CRASH:
        code = frame.f_code
        names = {*code.co_varnames} ^ {*code.co_cellvars, *code.co_freevars}
        return {name: frame.f_locals[name] for name in names if name in frame.f_locals}
    return frame.f_locals


def last_own_line(error: BaseException) -> tuple[FrameType, int] | None:
    """The last frame and line of the student's own that an exception came through."""
    stops = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in stops if owner_of(frame) is Owner.STUDENT]
    return own[-1] if own else None


def quote(file: str, line: int) -> str:
    """Such as "line 3: total += card", or just "line 3" if the source is not to be had."""
    source = linecache.getline(file, line or 0).strip()[:100]
    return f"line {line}: {source}" if source else f"line {line}"


def where(error: BaseException) -> str:
    """Such as " (line 3: total += card)", if the exception came through the student's code."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f" ({quote(error.filename, error.lineno)})"
    found = last_own_line(error)
    return f" ({quote(found[0].f_code.co_filename, found[1])})" if found else ""


def headline(error: BaseException) -> str:
    """The last line of an exception's traceback, cut short if it is long."""
    text = traceback.format_exception_only(error)[-1].strip()
    return text[:160] + "..." if len(text) > 160 else text


def describe(error: BaseException) -> str:
    """An exception in a line, with the last line of the student's own code that it came through.

    >>> describe(KeyError("A"))
    "KeyError: 'A'"
    """
    return headline(error) + where(error)
