"""Lists what was handed in, unpacking any zip into a scratch folder."""

import os
import tempfile
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from blackjack.files import Refused, read_file

MAX_MB = 1000
MAX_FILES = 50_000
MAX_DEPTH = 2  # The download, and a student's own zip inside it.
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}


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


def list_files(place: Path, scratch: Path) -> list[File]:
    """Every file in a folder or a zip, in order of name. A zip inside it counts as a folder."""
    unpacker = _Unpacker(scratch)
    if place.is_dir():
        files = list(unpacker.walk(place))
    elif not place.exists():
        raise Refused(f"There is no folder or zip called {place}.")
    elif place.suffix.lower() == ".ipynb":
        files = [File(_tidy(place.name), place)]
    else:
        try:
            files = list(unpacker.unzip(place, PurePosixPath(), depth=1))
        except Refused as refusal:
            raise Refused(f"{place}: {refusal}") from None
    return sorted(files, key=lambda file: file.name)


class _Unpacker:
    """All the zips share one allowance, so that many small ones cannot fill the disk either."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.bytes_left, self.files_left = MAX_MB * 10**6, MAX_FILES

    def walk(self, top: Path) -> Iterator[File]:
        errors: list[OSError] = []
        for folder, folders, names in os.walk(top, onerror=errors.append):
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            for path in (Path(folder, name) for name in sorted(names) if not _is_clutter(name)):
                yield from self._opened(File(_tidy(path.relative_to(top).as_posix()), path), 0)
        for error in errors:
            path = Path(error.filename)
            if path == top:
                raise Refused(f"{top} cannot be read: {error.strerror}.")
            name = _tidy(path.relative_to(top).as_posix())
            yield File(name, path, f"The folder cannot be read: {error.strerror}.")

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
            for number, member in enumerate(members):
                name = _tidy(member.filename)
                if member.filename.endswith(("/", "\\")) or any(map(_is_clutter, name.parts)):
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
        try:
            return ZipFile(path, metadata_encoding="utf-8")  # A Mac writes this without saying so.
        except UnicodeDecodeError:
            return ZipFile(path)
    except (BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise Refused("It is not a zip, or it was cut short.") from None
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


def _tidy(name: str) -> PurePosixPath:
    """A relative name, with an accent spelt the same way on every system."""
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    parts = text.replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part != ".."))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER
