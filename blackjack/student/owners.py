"""Telling a student's code from the libraries that it calls, and saying where it went wrong."""

import linecache
import os
import sys
import traceback
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from blackjack.student.source import address_of

PACKAGE = Path(__file__).parent.parent
STANDARD_LIBRARY = Path(os.__file__).parent
SOLVERS = {PACKAGE / "odds", PACKAGE / "simulation"}
# Reading a frame's variables can crash these versions,
# on a name that is both a closure's variable and a comprehension's (CPython's gh-128396).
READING_CAN_CRASH = (3, 13) <= sys.version_info < (3, 13, 3)


class CodeOwner(Enum):
    """Whose code a frame is running."""

    STUDENT = auto()
    GAME = auto()  # This package, but for its solvers.
    LIBRARY = auto()
    SOLVER = auto()  # Its work depends on what it has cached, and not on the answer.
    IMPORT = auto()  # Likewise.
    WATCHER = auto()  # What shows a call running.


OWNERS: dict[str, CodeOwner] = {}  # Of each file met so far, for the guard's fast path.


def owner_of(frame: FrameType) -> CodeOwner:
    """Whose code this is. A method that `dataclass` wrote belongs with its class."""
    file = frame.f_code.co_filename
    if file == "<string>":
        if str(frame.f_globals.get("__name__")).startswith("namedtuple_"):
            return CodeOwner.LIBRARY
        file = frame.f_globals.get("__file__") or "a cell"
    return OWNERS.setdefault(file, _owner(file))


def is_own_file(file: str) -> bool:
    """Whether this is one of the student's cells or files."""
    return bool(file) and _owner(file) is CodeOwner.STUDENT


def is_own_module(name: str) -> bool:
    """Whether the student wrote this module. One that a check loads is not left in sys.modules."""
    if name == "__main__" or name not in sys.modules:
        return True
    return is_own_file(getattr(sys.modules[name], "__file__", None) or "")


@cache
def _owner(file: str) -> CodeOwner:
    """Whose code a file holds, going by the folder that it is in."""
    if file.startswith(("<frozen importlib", "<frozen zipimport")):
        return CodeOwner.IMPORT
    folders = set(Path(file).parents)
    if folders & SOLVERS:
        return CodeOwner.SOLVER
    if PACKAGE / "student" / "watching" in folders:
        return CodeOwner.WATCHER
    if PACKAGE in folders:
        return CodeOwner.GAME
    installed = any(folder.name in ("site-packages", "dist-packages") for folder in folders)
    if installed or STANDARD_LIBRARY in folders or file.startswith("<frozen"):
        return CodeOwner.LIBRARY
    return CodeOwner.STUDENT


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
    own = [(frame, line) for frame, line in stops if owner_of(frame) is CodeOwner.STUDENT]
    return own[-1] if own else None


def where(error: BaseException) -> str:
    """The student's line that an exception came through, such as "line 3: total += card".

    It is just "line 3" if the source is not to be had, and empty if there was no such line.
    """
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        number, source = error.lineno, linecache.getline(error.filename, error.lineno)
    elif found := last_own_line(error):
        code, number = found[0].f_code, found[1]
        source = linecache.getline(code.co_filename, number or 0) if address_of(code) else ""
    else:
        return ""
    return f"line {number}: {source.strip()[:100]}" if source else f"line {number}"


def headline(error: BaseException) -> str:
    """The last line of an exception's traceback, cut short if it is long."""
    text = traceback.format_exception_only(error)[-1].strip()
    return text[:160] + "..." if len(text) > 160 else text


def describe(error: BaseException) -> str:
    """An exception in a line, with the last line of the student's own code that it came through.

    >>> describe(KeyError("A"))
    "KeyError: 'A'"
    """
    line = where(error)
    return f"{headline(error)} ({line})" if line else headline(error)
