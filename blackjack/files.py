"""Reads a file within a limit, and writes one without ever replacing one."""

from importlib.util import decode_source
from itertools import chain, count
from pathlib import Path

MAX_FILE_MB = 50


class Refused(Exception):
    """A file or a request cannot be used. The message says why, in plain words."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows only the message: the fault is in no line of code."""
        return [str(self)]


def read_file(path: Path) -> bytes:
    """A file's content, unless it is too large to be anyone's work."""
    try:
        if path.stat().st_size > MAX_FILE_MB * 10**6:
            raise Refused(f"It is larger than {MAX_FILE_MB} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


def source_text(content: bytes) -> str:
    """The text of a .py file, as Python itself would read it."""
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeDecodeError):
        raise Refused("Its text is not UTF-8, and no coding line says what it is.") from None


def write_new(path: Path, content: bytes) -> bool:
    """Write the file unless it exists, and say whether it was written."""
    try:
        file = path.open("xb")  # "x" refuses a file that exists, so no work is overwritten.
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()  # Half a lesson would pass for a student's work next time.
        raise
    return True


def write_beside(path: Path, content: bytes) -> Path:
    """Write a file under the first free name of "game.py", "game (2).py" and so on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    names = chain([path], (path.with_stem(f"{path.stem} ({number})") for number in count(2)))
    return next(name for name in names if write_new(name, content))
