"""Writes a file without ever replacing one."""

from pathlib import Path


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
