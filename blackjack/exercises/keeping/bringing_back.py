"""`bring_back`: a zip from `hand_in`, restored without the loss of any work that is here."""

import os
import re
import unicodedata
import zlib
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path, PureWindowsPath
from types import EllipsisType
from zipfile import BadZipFile, ZipFile, ZipInfo

from blackjack.art import Picture
from blackjack.exercises.keeping.handing_in import KINDS, MAX_FILES, MAX_MB, NOT_THEIRS, about
from blackjack.exercises.keeping.notices import notice
from blackjack.exercises.keeping.survey import holds_work, is_kept_saved, settled
from blackjack.exercises.saved.label import LABEL
from blackjack.exercises.saved.notebook import notebook_in
from blackjack.files import Refused, write_beside

DAMAGE = BadZipFile, EOFError, NotImplementedError, OSError, RuntimeError, ValueError, zlib.error
SAYS_UTF8 = 0x800
OPEN_TABS = (
    "If one of these is open in a tab, that tab still has the old one. Close it without saving, "
    "and open it again."
)


def bring_back(zip: str | Path | EllipsisType) -> Picture:
    """Restore the work in a zip to this folder. Where both have work, it keeps both."""
    zips = ", ".join(f'"{path.name}"' for path in sorted(Path().glob("[!.]*.zip")))
    here = f"This folder has {zips}." if zips else "First drag your zip into the list of files."
    if zip is ...:
        return notice("Put the name of your zip in place of the dots, in quotes.", [here])
    if not isinstance(zip, (str, Path)) or not os.path.isfile(zip):
        raise Refused(f"There is no zip called {zip} here. {here}")
    files = _unpacked(Path(zip))
    work = {path: content for path, content in files.items() if path.suffix in KINDS}
    if not work:
        raise Refused(f"{zip} holds no notebook and no .py file.")
    lines: list[str] = []
    trouble: list[str] = []
    for path, content in work.items():
        try:
            said, is_trouble = _restore(path, content)
        except (Refused, OSError) as error:
            said, is_trouble = f"{path} could not be brought back: {error}", True
        (trouble if is_trouble else lines).append(said)
    if others := [path.as_posix() for path in files if path not in work and path.name != LABEL]:
        trouble.append(f"These are not notebooks or .py files, and are left out: {others}")
    invalidate_caches()
    return notice(f"Brought back from {zip}", lines, trouble + [OPEN_TABS] * (not is_kept_saved()))


def _unpacked(zip: Path) -> dict[Path, bytes]:
    """Each file, by its place in this folder. All are read before any is written."""
    try:
        with ZipFile(zip, metadata_encoding="latin-1") as archive:  # It keeps each name's bytes.
            entries = archive.infolist()
            if len(entries) > 4 * MAX_FILES or sum(e.file_size for e in entries) > MAX_MB * 10**6:
                raise Refused(
                    f"{zip} holds more than the limit: {MAX_FILES} files, or {MAX_MB} MB."
                )
            files = {_place(zip, e): archive.read(e) for e in entries if not e.is_dir()}
    except DAMAGE:
        raise Refused(f"{zip} is damaged, or is not a zip. Upload it again.") from None
    files = {
        place: content
        for place, content in files.items()
        if not any(part.startswith(".") or part in NOT_THEIRS for part in place.parts)
    }
    # A Mac unpacks a zip into a folder, and packs the folder. The label is always at the top.
    top = os.path.commonpath([place.parent for place in files] or [Path()])
    return {place.relative_to(top): content for place, content in files.items()}


def _place(zip: Path, entry: ZipInfo) -> Path:
    name = entry.filename
    if not entry.flag_bits & SAYS_UTF8:  # A Mac's are UTF-8 anyway. Windows' lose their accents.
        name = name.encode("latin-1").decode(errors="replace")
    name = re.sub(r":(?![/\\])", "_", name)  # Windows would take "Q: aces.py" to be on a drive.
    path = PureWindowsPath(unicodedata.normalize("NFC", name))  # It knows both kinds of slash.
    if path.anchor or ".." in path.parts:
        raise Refused(f"{zip} has a file that would land outside this folder: {name}")
    return Path(*path.parts)


def _restore(path: Path, content: bytes) -> tuple[str, bool]:
    """Write one file, and say what was done and whether it needs the student's attention."""
    if not path.resolve().is_relative_to(Path.cwd().resolve()):
        raise Refused("it would land outside this folder.")
    name = path.as_posix()
    mine = settled(path) if path.exists() else None
    if mine is None or (holds_work(path, content) and not holds_work(path, mine)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return f"{name}{about(path, content)}", False
    if not holds_work(path, content):
        return f"{name} is left as it is: the zip's has no work in it.", False
    for twin in [path, *sorted(path.parent.glob(f"*{path.suffix}"))]:
        with suppress(Refused):
            if _words(path, settled(twin)) == _words(path, content):
                return f"{name} is here already{f', as {twin.name}' * (twin != path)}.", False
    kept = write_beside(path, content)
    return (
        f"Both have different work in {name}, so both are kept. "
        f"The one that was here is still {name}{about(path, mine)}. "
        f"The zip's is {kept.as_posix()}{about(kept, content)}."
    ), True


def _words(path: Path, content: bytes) -> object:
    """What was typed in a file, whatever has been run and however it was saved."""
    if path.suffix == ".ipynb":
        with suppress(Refused):
            cells = notebook_in(content)["cells"]
            return [cell["source"] for cell in cells if cell["source"].strip()]
    return content.splitlines()
