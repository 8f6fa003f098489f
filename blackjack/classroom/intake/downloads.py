"""Lists what was handed in, unpacking any zip into a scratch folder."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from blackjack.exercises.saved.files import (
    Refused,
    is_clutter,
    read_file,
    refusals_about,
    tidy_name,
)
from blackjack.exercises.saved.label import LABEL
from blackjack.exercises.saved.zips import open_zip

MAX_MB = 1000
MAX_FILES = 50_000
MAX_DEPTH = 2  # The download, and a student's own zip inside it.
NOTHING = "(nothing)"  # Stands for the content of an empty folder, so that its student has a row.
EMPTY = "The folder or zip is empty."


@dataclass(frozen=True)
class File:
    """A file that was handed in. It can be read at `path`, unless it has a `fault`.

    `name` is what the teacher sees. With several downloads, it starts with that of its `download`.
    """

    name: PurePosixPath
    path: Path
    fault: str = ""
    download: PurePosixPath = PurePosixPath()

    @property
    def kind(self) -> str:
        """The ending of its name, such as ".ipynb"."""
        return self.name.suffix.lower()

    def __str__(self) -> str:
        return str(self.name)


def list_files(downloads: Sequence[Path], scratch: Path) -> list[File]:
    """Every file in some folders and zips. A zip inside one counts as a folder."""
    unpacker, found = _Unpacker(scratch), []
    downloads = list({place.resolve(): place for place in downloads}.values())
    names = [place.resolve().name for place in downloads]
    for place, name in zip(downloads, names, strict=True):
        title = tidy_name(name if names.count(name) == 1 else place.as_posix())
        if place.is_file() and place.suffix.lower() in (".ipynb", ".py"):
            found += unpacker.opened(File(title, place), depth=0)
            continue
        files = sorted(unpacker.contents(place), key=lambda file: file.name)
        files = [file for file in files if str(file) != NOTHING]
        if any(str(file) == LABEL for file in files):  # It is one student's, and not a class's.
            found += [replace(file, name=title / file.name) for file in files]
        elif len(downloads) > 1:
            found += [replace(file, name=title / file.name, download=title) for file in files]
        else:
            found += files
    return found


class _Unpacker:
    """Reads folders and zips. All the zips share one allowance, so that none can fill the disk."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.bytes_left, self.files_left = MAX_MB * 10**6, MAX_FILES

    def contents(self, place: Path) -> list[File]:
        """The files of one download."""
        if not place.exists():
            raise Refused(f"There is no folder or zip called {place}.")
        with refusals_about(place):
            if place.is_dir():
                return list(self._walk(place, PurePosixPath()))
            return list(self._unzip(place, PurePosixPath(), depth=1))

    def opened(self, file: File, depth: int) -> list[File]:
        """A file itself or, if it is a folder or a zip, all that it holds."""
        try:
            if os.path.isdir(file.path):
                return list(self._walk(file.path, file.name))
            if file.kind != ".zip":
                read_file(file.path)  # Found out here, a fault costs the file and not a notebook.
                return [file]
            if depth >= MAX_DEPTH:
                raise Refused("It is a zip in a zip in a zip. Unpack it first.")
            return list(self._unzip(file.path, file.name, depth + 1))
        except Refused as refusal:
            name = file.name / NOTHING if os.path.isdir(file.path) else file.name
            return [File(name, file.path, str(refusal))]

    def _walk(self, folder: Path, under: PurePosixPath) -> Iterator[File]:
        """Each file in a folder and below it, named from `under`. An empty folder gives one too."""
        if under.name and folder.is_symlink():
            raise Refused("It is a link to a folder. Put the folder itself here.")
        try:
            paths = [path for path in folder.iterdir() if not is_clutter(Path(path.name))]
        except OSError as error:
            raise Refused(f"The folder cannot be read: {error.strerror}.") from None
        if not paths:
            yield File(under / NOTHING, folder, EMPTY)
        for path in paths:
            yield from self.opened(File(under / tidy_name(path.name), path), depth=0)

    def _unzip(self, path: Path, under: PurePosixPath, depth: int) -> Iterator[File]:
        """Unpack a zip into the scratch folder, and give its files. Their names go `under`."""
        with open_zip(path, self.files_left, self.bytes_left) as entries:
            filled = {parent for entry in entries for parent in entry.name.parents}
            if not entries:
                yield File(under / NOTHING, path, EMPTY)
            for entry in entries:
                if entry.is_folder:
                    if entry.name not in filled:
                        yield File(under / entry.name / NOTHING, path, EMPTY)
                    continue
                self.bytes_left -= entry.info.file_size
                self.files_left -= 1
                unpacked = self.scratch / str(self.files_left)  # The zip's names are only labels.
                try:
                    unpacked.write_bytes(entry.read())
                except Refused as refusal:
                    yield File(under / entry.name, path, str(refusal))
                else:
                    yield from self.opened(File(under / entry.name, unpacked), depth)
