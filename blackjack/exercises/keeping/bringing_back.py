"""`bring_back`: a zip from `hand_in`, restored without the loss of any work that is here."""

import os
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path
from types import EllipsisType

from blackjack.art import Picture
from blackjack.exercises.keeping.attempts import Account
from blackjack.exercises.keeping.handing_in import MAX_FILES, MAX_MB
from blackjack.exercises.keeping.notices import notice
from blackjack.exercises.keeping.survey import Copy, Survey, holds_work, is_kept_saved, settled
from blackjack.exercises.saved.files import (
    Refused,
    is_inside,
    name_before_copying,
    shown,
    write_beside,
    write_over,
)
from blackjack.exercises.saved.label import LABEL
from blackjack.exercises.saved.notebook import notebook_in, texts_of
from blackjack.exercises.saved.zips import open_zip

OPEN_TABS = (
    "If one of these is open in a tab, that tab still has the old one. Close it without saving, "
    "and open it again."
)


def bring_back(zip: str | Path | EllipsisType) -> Picture:
    """Restore the work in a zip to this folder. Where both have work, it keeps both."""
    zips = ", ".join(f'"{shown(path)}"' for path in sorted(Path().glob("[!.]*.zip")))
    here = f"This folder has {zips}." if zips else "First drag your zip into the list of files."
    if zip is ...:
        return notice("Put the name of your zip in place of the dots, in quotes.", [here])
    if not isinstance(zip, (str, Path)) or not os.path.isfile(zip):
        raise Refused(f"There is no zip called {zip} here. {here}")
    files = _unpacked(Path(zip))
    if not any(path.suffix in (".ipynb", ".py") for path, _ in files):
        raise Refused(f"{zip} holds no notebook and no .py file.")
    lines, trouble = [], []
    for path, content in files:
        try:
            lines.append(_restore(path, content))
        except (Refused, OSError) as error:
            trouble.append(f"{shown(path)} could not be brought back: {error}")
    invalidate_caches()
    if not is_kept_saved():
        trouble.append(OPEN_TABS)
    lines += Account(Survey().copies).tallies()
    return notice(f"Brought back from {zip}", lines, trouble)


def _unpacked(zip: Path) -> list[tuple[Path, bytes]]:
    """Each file, with its place in this folder. All are read before any is written."""
    try:
        with open_zip(zip, MAX_FILES, MAX_MB * 10**6) as entries:
            files = [(Path(each.name), each.read()) for each in entries if not each.is_folder]
    except Refused as refusal:
        raise Refused(f"Nothing was brought back from {zip}. {refusal}") from None
    # A Mac unpacks a zip into a folder, and packs the folder. The label is always at the top.
    top = os.path.commonpath([path.parent for path, _ in files] or [Path()])
    return [(path.relative_to(top), content) for path, content in files if path.name != LABEL]


def _restore(path: Path, content: bytes) -> str:
    """Write one file, unless that would lose work or add none, and say what was done."""
    if not is_inside(path, Path()):
        raise Refused("it would land outside this folder.")
    name, is_work = shown(path), holds_work(path, content)
    if not path.exists() or (is_work and not holds_work(path, settled(path))):
        write_over(path, content)
        return name
    if not is_work:
        return f"{name} is left as it is: the zip's has no work in it."
    if _has_all_of(path, content):
        return f"{name} is here already."
    first = path.with_name(name_before_copying(path.name))
    for other in sorted(path.parent.iterdir()):
        if name_before_copying(other.name) == first.name and _has_all_of(other, content):
            return f"{name} is here already, as {shown(other)}."
    kept = shown(write_beside(first if first.exists() else path, content))
    step = "open it" if path.suffix == ".ipynb" else f"rename {name}, and give it that name"
    return (
        f"{name} has different work here, so the zip's is now {kept}. Both count. "
        f"To carry on from the zip's, {step}."
    )


def _has_all_of(path: Path, content: bytes) -> bool:
    """Whether a file has the same text as this content, and any verdicts that it has."""
    with suppress(Refused):
        here = settled(path)
        if here.splitlines() == content.splitlines():
            return True
        mine, zipped = Copy(path, notebook_in(here)), Copy(path, notebook_in(content))
        has_verdicts = all(verdict in mine.verdicts for verdict in zipped.verdicts)
        return has_verdicts and texts_of(mine.notebook) == texts_of(zipped.notebook)
    return False
