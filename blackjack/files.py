"""Reads a file within a limit, and writes one without ever replacing one."""

from importlib.util import decode_source
from pathlib import Path

MAX_FILE_MB = 50


class Refused(Exception):
    """A file or a request cannot be used. The message says why, in plain words."""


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
