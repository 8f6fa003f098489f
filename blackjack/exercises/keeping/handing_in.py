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
from blackjack.exercises.keeping.attempts import Account
from blackjack.exercises.keeping.notices import binder_advice, notice
from blackjack.exercises.keeping.survey import Copy, Survey, holds_work, is_kept_saved, settled
from blackjack.exercises.saved.files import (
    Refused,
    files_under,
    is_clutter,
    is_inside,
    name_before_copying,
    shown,
    write_beside,
    write_over,
)
from blackjack.exercises.saved.label import LABEL, label_for
from blackjack.exercises.saved.named import in_folder, named_files
from blackjack.exercises.saved.notebook import code_of, prose_of

MAX_MB, MAX_FILES = 100, 500
EARLIER = Path("earlier-zips")
OWN_CALL = re.compile(r"(?m)^(hand_in|bring_back)\([^()]*(\(\d+\)[^()]*)*\)$")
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


def hand_in(name: str | EllipsisType, *more: str | Path) -> Picture:
    """Write one zip of your work, and of any `more` files, to hand in or to take with you."""
    if name is ... or (isinstance(name, str) and name.strip(" .").casefold() in ("", "your name")):
        return notice("Put your own name between the brackets, in quotes, and run this again.", [])
    if not isinstance(name, str) or len(name) > 100 or not re.search(r"\w", name):
        raise Refused('Give your name in quotes, in up to 100 letters: hand_in("Your Name").')
    name = " ".join(unicodedata.normalize("NFC", name).encode(errors="replace").decode().split())
    survey = Survey()
    wanted = {path for each in more for path in _asked_for(each)} | set(_work_in(survey))
    wanted |= {path for path in survey.paths if _is_copy_of_any(path, wanted)}
    work, trouble = _read(sorted(wanted))
    trouble += [*survey.trouble, *_left_out(survey, wanted)]
    if not work:
        return notice("There is no work in this folder yet, so no zip was made.", [], trouble)
    letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in name[:50])
    path = Path("-".join(["blackjack", *"".join(letters).split()]) + ".zip")
    _write(path, work | {LABEL: label_for(name)})
    if not is_kept_saved():
        trouble.append(UNSURE)
    lines = [*Account(survey.copies).tallies(), f"The zip holds {', '.join(work)}"]
    page = notice(f"The work of {name}", lines, trouble, _download_button(path))
    return Parcel(page.html, page.text, path)


def _asked_for(name: object) -> list[Path]:
    """The files that a further argument of `hand_in` names."""
    if not isinstance(name, (str, Path)) or not os.path.exists(name):
        raise Refused(f"There is no file called {name} here, so no zip was made.")
    path = Path(os.path.relpath(name))
    if is_clutter(path) or not is_inside(path, Path()):
        raise Refused(f"{name} is hidden, or outside this folder. Put a copy of it here.")
    return files_under(path)


def _work_in(survey: Survey) -> Iterator[Path]:
    """The notebooks and .py files that have been worked on, and the files that those name."""
    copies = {copy.path: _without_own_calls(copy) for copy in survey.copies}
    for path in survey.paths:
        if path in copies and not copies[path].is_untouched:
            code, prose = code_of(copies[path].notebook), prose_of(copies[path].notebook)
        elif path not in copies and path.suffix in (".ipynb", ".py"):
            code, prose = [], []
        else:
            continue
        # Naming the file itself takes it, and has a .py file's own code read too.
        for found in named_files([*code, repr(path.name)], prose, in_folder(path.parent)).values():
            yield from (each for each in found if each.suffix != ".zip" and not _is_as_given(each))


def _is_copy_of_any(path: Path, files: set[Path]) -> bool:
    """Whether this is a changed copy of one of these files, such as `bring_back` makes."""
    original = path.with_name(name_before_copying(path.name))
    return original in files and is_inside(path, Path()) and not _is_as_given(path)


def _without_own_calls(copy: Copy) -> Copy:
    """A copy with dots back in `hand_in(...)` and `bring_back(...)`, where typing is no work."""
    cells = [
        cell | {"source": OWN_CALL.sub(r"\1(...)", cell["source"])}
        for cell in copy.notebook["cells"]
    ]
    return Copy(copy.path, copy.notebook | {"cells": cells})


def _is_as_given(path: Path) -> bool:
    """Whether this is an untouched lesson, or a file as lesson 8 started it."""
    try:
        return not holds_work(path, settled(path))
    except Refused:
        return False


def _read(paths: list[Path]) -> tuple[dict[str, bytes], list[str]]:
    """Each file's content, by its name in the zip, and a line on each that cannot be read."""
    work: dict[str, bytes] = {}
    trouble = []
    for path in paths:
        try:
            work[shown(path)] = settled(path)
        except Refused as refusal:
            trouble.append(f"{shown(path)} is left out. {refusal}")
        if len(work) >= MAX_FILES or sum(map(len, work.values())) >= MAX_MB * 10**6:
            raise Refused(
                f"A zip holds up to {MAX_FILES} files and {MAX_MB} MB, and your work has more. "
                "Move out what is not part of the course."
            )
    return work, trouble


def _left_out(survey: Survey, taken: set[Path]) -> list[str]:
    """A line that names the student's other files and folders, if there are any."""
    known = {EARLIER, *taken, *(copy.path for copy in survey.copies)}
    opened = {folder for path in taken for folder in path.parents}
    paths = [
        at for path in survey.paths for at in (files_under(path) if path in opened else [path])
    ]
    others = [path for path in paths if path not in known and path.suffix != ".zip"]
    names = [shown(path) for path in others if not _is_as_given(path)]
    if not names:
        return []
    listed = ", ".join(names if len(names) <= 10 else [*names[:10], "..."])
    return [f'Left out: {listed}. To add one, name it too: hand_in("Your Name", "{names[0]}")']


def _write(path: Path, files: dict[str, bytes]) -> None:
    """Write the zip. An earlier one is put aside, as it may hold work that is nowhere else."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # It has no date, so the same work gives the same zip.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    try:
        if path.exists() and path.read_bytes() != packed.getvalue():
            write_beside(EARLIER / path.name, path.read_bytes())
        write_over(path, packed.getvalue())
    except OSError as error:
        raise Refused(f"No new zip could be written: {error.strerror}.") from None


def _download_button(path: Path) -> Picture:
    """A link to the zip that looks like a button, with a line of advice."""
    address = escape(f"./{quote(path.name)}")
    link = f'<a href="{address}" download="{escape(path.name)}" style="{BUTTON}">'
    advice = " ".join(["After any more work, run this cell again first.", *binder_advice()])
    html = f"{link}Download {escape(path.name)}</a><br><small>{escape(advice)}</small>"
    return Picture(html, f"Download {path.name}. {advice}")
