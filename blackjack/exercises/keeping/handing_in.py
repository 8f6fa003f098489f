"""`hand_in`: all of a student's work in one zip, with their name."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from types import EllipsisType
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from blackjack.art import Picture
from blackjack.exercises.core.result import CORRECT, NOT_CHECKED
from blackjack.exercises.keeping.attempts import best_attempts
from blackjack.exercises.keeping.notices import notice
from blackjack.exercises.keeping.survey import Copy, holds_work, is_kept_saved, settled
from blackjack.exercises.saved.label import LABEL, label_for
from blackjack.exercises.saved.notebook import fingerprints, notebook_in
from blackjack.files import Refused, write_beside

KINDS = ".ipynb", ".py"
MAX_MB, MAX_FILES = 100, 500
EARLIER = Path("earlier-zips")
NOT_THEIRS = {"__pycache__", "__MACOSX", "node_modules", "site-packages", EARLIER.name}
UNSURE = (
    "This page cannot confirm that your latest typing was saved, so the zip may lack it. "
    "Choose File ▸ Save All, in every browser tab, and run this cell again."
)
BUTTON = (
    "display:inline-block;margin:4px 0;padding:10px 18px;border-radius:6px;font-weight:bold;"
    "color:#fff;background-color:#17753f"
)


@dataclass(frozen=True, repr=False)
class Parcel(Picture):
    """What `hand_in` shows, and the `path` of the zip."""

    path: Path


def hand_in(name: str | EllipsisType) -> Picture:
    """Write one zip of your work in this folder, to hand in or to take to another computer."""
    if name is ... or (isinstance(name, str) and name.strip(" .").casefold() in ("", "your name")):
        return notice("Put your own name between the brackets, in quotes, and run this again.", [])
    if not isinstance(name, str) or len(name) > 100 or not re.search(r"\w", name):
        raise Refused('Give your name in quotes, in up to 100 letters: hand_in("Your Name").')
    name = " ".join(unicodedata.normalize("NFC", name).encode(errors="replace").decode().split())
    work, trouble = _work()
    if not work:
        return notice("There is no work in this folder yet, so no zip was made.", [], trouble)
    letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in name[:50])
    path = Path("-".join(["blackjack", *"".join(letters).split()]) + ".zip")
    _write(path, {LABEL: label_for(name)} | {file.as_posix(): work[file] for file in work})
    lines = [f"{file.as_posix()}{about(file, work[file])}" for file in work]
    address = escape(f"./{quote(path.name)}")
    download = f'<a href="{address}" download="{escape(path.name)}" style="{BUTTON}">'
    again = "After any more work, run this cell again before you download."
    html = f"{download}Download {escape(path.name)}</a><br><small>{again}</small>"
    body = Picture(html, f"Download {path.name}. {again}")
    shown = notice(f"The work of {name}", lines, trouble + [UNSURE] * (not is_kept_saved()), body)
    return Parcel(shown.html, shown.text, path)


def about(path: Path, content: bytes) -> str:
    """How far a notebook has got, to follow its name."""
    if path.suffix != ".ipynb":
        return ""
    try:
        copy = Copy(path, notebook_in(content))
    except Refused as refusal:
        return f", as it is, although it cannot be read. {refusal}"
    statuses = [attempt.status for attempt in best_attempts([copy]).values()]
    unchecked = f", {statuses.count(NOT_CHECKED)} not checked" * (NOT_CHECKED in statuses)
    return f": {statuses.count(CORRECT)} of {len(statuses)} correct{unchecked}" if statuses else ""


def _work() -> tuple[dict[Path, bytes], list[str]]:
    """The files that hold their work, and a word on any that are left out."""
    work, trouble, others = {}, [], []
    for path in _files():
        if path.suffix not in KINDS:
            others += [path.as_posix()] * (path.suffix != ".zip" and path.name != "pytest.ini")
            continue
        try:
            content = settled(path)
        except Refused as refusal:
            trouble.append(f"{path.as_posix()} is left out. {refusal}")
            continue
        if holds_work(path, content) and not _is_only_the_start(path, content):
            work[path] = content
        if len(work) > MAX_FILES or sum(map(len, work.values())) > MAX_MB * 10**6:
            raise Refused(
                f"A zip holds up to {MAX_FILES} files and {MAX_MB} MB, and this folder has more. "
                "Move out what is not part of the course."
            )
    if others:
        names = ", ".join(others[:10]) + ", ..." * (len(others) > 10)
        trouble.append(f"Only notebooks and .py files go in, so these are left out: {names}")
    return work, trouble


def _files() -> Iterator[Path]:
    for folder, folders, names in os.walk("."):
        folders[:] = sorted(
            name
            for name in set(folders) - NOT_THEIRS
            if name[0] != "." and not Path(folder, name, "pyvenv.cfg").exists()
        )
        yield from (Path(folder, name) for name in sorted(names) if name[0] != ".")


def _is_only_the_start(path: Path, content: bytes) -> bool:
    """Everyone types in the start notebook, if only their name. Cells added to it are work."""
    if not path.match("00_start.ipynb"):
        return False
    try:
        copy = Copy(path, notebook_in(content))
    except Refused:
        return False
    return bool(copy.lesson and len(fingerprints(copy.notebook)) <= len(copy.lesson.cells))


def _write(path: Path, files: dict[str, bytes]) -> None:
    """An earlier zip may hold work that was never brought back, so it is put aside."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # It has no date, so the same work gives the same zip.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    if path.exists() and path.read_bytes() != packed.getvalue():
        write_beside(EARLIER / path.name, path.read_bytes())
    path.write_bytes(packed.getvalue())
