"""The one reader of zips, for `bring_back` and the marker."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from blackjack.exercises.saved.files import Refused, escaped, is_clutter, tidy_name

# What zipfile raises for damage, a password, or a kind of compression that it lacks.
DAMAGE = BadZipFile, EOFError, RuntimeError, ValueError, zlib.error, OSError
SAYS_UTF8, HAS_PASSWORD = 0x800, 0x1  # Among an entry's flags.


class Entry(NamedTuple):
    """A file or a folder in an open zip. Its `name` cannot lead out of a folder."""

    name: PurePosixPath
    info: ZipInfo
    archive: ZipFile

    @property
    def is_folder(self) -> bool:
        return self.info.orig_filename.endswith(("/", "\\"))

    def read(self) -> bytes:
        """The file's content."""
        try:
            return self.archive.read(self.info)
        except DAMAGE as error:
            why = "it needs a password" if self.info.flag_bits & HAS_PASSWORD else error
            raise Refused(f"It cannot be unpacked: {why}.") from None


@contextmanager
def open_zip(path: Path, most_files: int, most_bytes: int) -> Iterator[list[Entry]]:
    """A zip's entries, without hidden files and a system's own. One past a limit is refused."""
    try:
        archive = ZipFile(path, metadata_encoding="latin-1")  # This keeps each name's bytes.
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None
    except DAMAGE:
        raise Refused("It is not a zip, or it was cut short.") from None
    with archive:
        named = zip(_names(archive.infolist()), archive.infolist(), strict=True)
        entries = [Entry(tidy_name(name), info, archive) for name, info in named]
        entries = [each for each in entries if each.name.name and not is_clutter(each.name)]
        sizes = [each.info.file_size for each in entries if not each.is_folder]
        if len(sizes) > most_files or sum(sizes) > most_bytes:
            raise Refused(
                f"It holds {sum(sizes) / 10**6:,.0f} MB in {len(sizes):,} files. There is room "
                f"for {most_bytes / 10**6:,.0f} MB in {most_files:,} files."
            )
        yield entries


def _names(entries: list[ZipInfo]) -> list[str]:
    """Each entry's name. A Mac writes UTF-8 without saying so, and older Windows some code page."""
    written = [
        each.orig_filename.encode("utf-8" if each.flag_bits & SAYS_UTF8 else "latin-1")
        for each in entries
    ]
    try:
        return [name.decode() for name in written]
    except UnicodeDecodeError:
        return [
            each.orig_filename if each.flag_bits & SAYS_UTF8 else escaped(name)
            for each, name in zip(entries, written, strict=True)
        ]
