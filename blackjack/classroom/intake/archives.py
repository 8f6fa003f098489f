"""Lists what was handed in, unpacking any zip into a scratch folder."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from blackjack.files import Refused, read_file

MAX_MB = 1000
MAX_FILES = 50_000
MAX_DEPTH = 2  # The download, and a student's own zip inside it.
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
NOTHING = "(nothing)"  # Stands for the content of an empty folder, so that its student has a row.
EMPTY = "The folder or zip is empty."
ESCAPED = re.compile(r"%[89A-F][0-9A-F]")  # In a name, a byte whose letter is not known.


@dataclass(frozen=True)
class File:
    """`name` is its place in the download, and `path` is where it can be read, unless `fault`."""

    name: PurePosixPath
    path: Path
    fault: str = ""

    @property
    def kind(self) -> str:
        """Such as ".ipynb"."""
        return self.name.suffix.lower()

    def __str__(self) -> str:
        return str(self.name)


def list_files(place: Path, scratch: Path) -> list[File]:
    """Every file in a folder or a zip, in order of name. A zip inside it counts as a folder."""
    unpacker = _Unpacker(scratch)
    if place.is_dir():
        files = list(unpacker.walk(place))
    elif not place.exists():
        raise Refused(f"There is no folder or zip called {place}.")
    elif place.suffix.lower() in (".ipynb", ".py"):
        files = [File(_tidy(place.name), place)]
    else:
        try:
            files = list(unpacker.unzip(place, PurePosixPath(), depth=1))
        except Refused as refusal:
            raise Refused(f"{place}: {refusal}") from None
    return sorted((f for f in files if str(f) != NOTHING), key=lambda file: file.name)


class _Unpacker:
    """All the zips share one allowance, so that many small ones cannot fill the disk either."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.bytes_left, self.files_left = MAX_MB * 10**6, MAX_FILES

    def walk(self, top: Path) -> Iterator[File]:
        errors: list[OSError] = []
        for folder, folders, names in os.walk(top, onerror=errors.append):
            is_empty = not folders and all(map(_is_clutter, names))
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            here = _tidy(Path(folder).relative_to(top).as_posix())
            names = sorted(name for name in names if not _is_clutter(name))
            for name in names:
                yield from self._opened(File(here / _tidy(name), Path(folder, name)), 0)
            for name in folders:
                if (link := Path(folder, name)).is_symlink():
                    why = "It is a link to a folder. Put the folder itself here."
                    yield File(here / _tidy(name) / NOTHING, link, why)
            if is_empty:
                yield File(here / NOTHING, Path(folder), EMPTY)
        for error in errors:
            path = Path(error.filename)
            if path == top:
                raise Refused(f"{top} cannot be read: {error.strerror}.")
            here = _tidy(path.relative_to(top).as_posix())
            yield File(here / NOTHING, path, f"The folder cannot be read: {error.strerror}.")

    def unzip(self, path: Path, under: PurePosixPath, depth: int) -> Iterator[File]:
        with _open_zip(path) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)  # No more than this is ever read.
            if size > self.bytes_left or len(members) > self.files_left:
                raise Refused(
                    f"It holds {size / 10**6:,.0f} MB in {len(members):,} files. The limit, for "
                    f"all zips together, is {MAX_MB:,} MB in {MAX_FILES:,} files."
                )
            self.bytes_left -= size
            self.files_left -= len(members)
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            names = _names(members)
            kept = {n: name for n, name in enumerate(names) if not _has_clutter(name)}
            filled = {parent for name in kept.values() for parent in _tidy(name).parents}
            if not kept:
                yield File(under / NOTHING, folder, EMPTY)
            for number, text in kept.items():
                member, name = members[number], _tidy(text)
                if text.endswith(("/", "\\")):
                    if name not in filled:
                        yield File(under / name / NOTHING, folder, EMPTY)
                    continue
                # The zip's names are only labels. Each file is written under its number.
                member.filename = str(number)
                try:
                    unpacked = Path(archive.extract(member, folder))
                except Exception as error:  # Damage, a password or an unknown compression.
                    why = "it needs a password" if member.flag_bits & 1 else error
                    yield File(under / name, folder, f"It cannot be unpacked: {why}.")
                else:
                    yield from self._opened(File(under / name, unpacked), depth)

    def _opened(self, file: File, depth: int) -> Iterator[File]:
        try:
            if file.kind == ".py":
                read_file(file.path)  # Found out here, a fault costs the file and not a notebook.
            if file.kind != ".zip":
                yield file
            elif depth < MAX_DEPTH:
                yield from self.unzip(file.path, file.name, depth + 1)
            else:
                raise Refused("It is a zip in a zip in a zip. Unpack it first.")
        except Refused as refusal:
            yield File(file.name, file.path, str(refusal))


def _open_zip(path: Path) -> ZipFile:
    try:
        return ZipFile(path, metadata_encoding="latin-1")  # Which keeps each name's bytes.
    except (BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise Refused("It is not a zip, or it was cut short.") from None
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


def _names(members: list[ZipInfo]) -> list[str]:
    """A Mac writes UTF-8 without saying so. Older Windows writes a code page, and not which."""
    names = [member.orig_filename for member in members]
    unsaid = {
        number: name.encode("latin-1")
        for number, name in enumerate(names)
        if not members[number].flag_bits & 0x800
    }
    try:
        read = {number: name.decode() for number, name in unsaid.items()}
    except UnicodeDecodeError:
        read = {number: _escaped(name) for number, name in unsaid.items()}
    return [read.get(number, name) for number, name in enumerate(names)]


def _escaped(name: bytes) -> str:
    r"""In some code pages, a backslash is the second half of a letter.

    >>> _escaped("Søren".encode("cp850")), _escaped("能".encode("shift-jis"))
    ('S%9Bren', '%94%5C')
    """
    odd = rb"[\x80-\xff]|(?<=[\x80-\xff])\\"
    return re.sub(odd, lambda byte: b"%%%02X" % byte[0][0], name).decode()


def _tidy(name: str) -> PurePosixPath:
    """A relative name, with an accent spelt the same way on every system."""
    if re.search("[\udc80-\udcff]", name):  # How Python holds bytes that it could not read.
        name = _escaped(os.fsencode(name))
    text = unicodedata.normalize("NFC", name)
    parts = text.replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part != ".."))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _has_clutter(name: str) -> bool:
    return any(map(_is_clutter, _tidy(name).parts))
