"""Names, reads and writes a student's files, within a limit and without losing any."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import decode_source
from itertools import chain, count
from pathlib import Path, PurePath, PurePosixPath

Contents = dict[PurePosixPath, bytes]  # Files, by their places in a folder.

MAX_FILE_MB = 50
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
# What a browser, a Mac, Windows, Jupyter or `bring_back` adds to the name of a second copy.
COPY = r"(?i: ?\(\d+\)|[-_ ]+copy ?\d*)"


class Refused(Exception):
    """A file or a request cannot be used. The message says why, in plain words."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows only the message: the fault is in no line of code."""
        return [str(self)]


@contextmanager
def refusals_about(path: Path) -> Iterator[None]:
    """Start the message of any refusal in here with the file that it is about."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def is_clutter(path: PurePath) -> bool:
    """Whether a relative path is hidden, or is a system's own, or leads up through ".."."""
    return any(part.startswith(".") or part in CLUTTER for part in path.parts)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path is still in a folder once its links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def files_under(path: Path) -> list[Path]:
    """A file itself, or all that a folder holds, but for clutter and links that lead out of it."""
    if not path.is_dir():
        return [path]
    found = (each for each in path.rglob("*") if not is_clutter(each.relative_to(path)))
    return sorted(each for each in found if os.path.isfile(each) and is_inside(each, path))


def escaped(name: bytes) -> str:
    r"""A name in an unknown code page, with each unknown byte as a % and a number.

    In some code pages, a backslash is the second half of a letter.

    >>> escaped("Søren".encode("cp850")), escaped("能".encode("shift-jis"))
    ('S%9Bren', '%94%5C')
    """
    unknown = rb"[\x80-\xff]|(?<=[\x80-\xff])\\"
    return re.sub(unknown, lambda byte: b"%%%02X" % byte[0][0], name).decode()


def tidy_name(name: str) -> PurePosixPath:
    r"""Make a name a relative path with no "..", spelt the same way on every system.

    >>> str(tidy_name(r"C:\..\work/a.py"))
    'C_/work/a.py'
    """
    if re.search("[\udc80-\udcff]", name):  # How Python holds bytes that it could not read.
        name = escaped(os.fsencode(name))
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name).replace(":", "_"))
    return PurePosixPath(*(part for part in parts if part != ".."))


def shown(path: PurePath) -> str:
    """A relative path as text, for a message or a zip."""
    return str(tidy_name(path.as_posix()))


def name_before_copying(name: str) -> str:
    """What a file was called before it was copied, or uploaded to Canvas a second time.

    >>> name_before_copying("my_game (2)-1.py"), name_before_copying("rules copy.txt")
    ('my_game.py', 'rules.txt')
    """
    return re.sub(rf"(?<=.)(?:{COPY}|[- ]\d+)+(?=\.\w+$)", "", name)


def read_file(path: Path) -> bytes:
    """A file's content, unless it is too large to be anyone's work."""
    try:
        if path.stat().st_size > MAX_FILE_MB * 10**6:
            raise Refused(f"It is larger than {MAX_FILE_MB} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


def read_named(path: Path) -> bytes:
    """Like `read_file`, but a refusal says which file it is about."""
    with refusals_about(path):
        return read_file(path)


def source_text(content: bytes) -> str:
    """The text of a .py file, as Python itself would read it."""
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeDecodeError, LookupError):
        raise Refused("Its text is not UTF-8, or its coding line is wrong.") from None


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


def write_over(path: Path, content: bytes) -> None:
    """Write a file under another name and then rename it, so that a full disk spoils nothing."""
    # The draft keeps the suffix, from which the browser edition takes a file's kind for good.
    draft = write_beside(path.with_stem(f"{path.stem}.part"), content)
    try:
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_beside(path: Path, content: bytes) -> Path:
    """Write a file under the first free name of "game.py", "game (2).py" and so on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    names = chain([path], (path.with_stem(f"{path.stem} ({number})") for number in count(2)))
    return next(name for name in names if write_new(name, content))
