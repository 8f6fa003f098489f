"""Which of a student's other files go beside a notebook, and under what names."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice, product
from pathlib import PurePosixPath

from blackjack.classroom.intake.archives import File
from blackjack.classroom.intake.submissions import Upload
from blackjack.exercises.lessons.l08_your_game.pieces import is_starter
from blackjack.files import Refused, read_file, source_text

MAX_TRIES = 8
MODULE = re.compile(r"(?i)(.+?)(?: ?\(\d+\)|[- ]\d+|[-_ ]+copy ?\d*|\.py)*\.py(?:\.txt)?")

Beside = dict[PurePosixPath, File]


def module_name(name: str, answered_in: Collection[str]) -> str:
    """What a Python file was called before it was copied, or given a student's name.

    >>> [module_name(name, ["my_game.py"]) for name in ["Ann - My Game.py", "kit (2)-1.py", "a.md"]]
    ['my_game.py', 'kit.py', '']
    """
    if not (found := MODULE.fullmatch(name)):
        return ""
    letters = _letters(found[1])
    fits = [
        file
        for file in answered_in
        if _letters(file.removesuffix(".py")) in letters
        and ("test" in file or "test" not in letters)
    ]
    return max(fits, key=len, default=f"{found[1]}.py")


def modules_for(
    code: str, folder: PurePosixPath, uploads: list[Upload], answered_in: Collection[str]
) -> list[Beside]:
    """Each way to put the files that this code uses beside it, with one copy of each.

    The likeliest ways come first: copies in the notebook's own folder, and then the longest.
    """
    copies: dict[PurePosixPath, list[Upload]] = defaultdict(list)
    waiting = [upload for upload in uploads if not upload.file.fault]
    texts = [code]
    for text in texts:
        for upload in list(waiting):
            if places := [at for at in _places(upload, folder, answered_in) if _uses(text, at)]:
                waiting.remove(upload)
                for place in places:
                    copies[place].append(upload)
                if places[0].suffix == ".py":
                    texts.append(text_of(upload.file))

    def choices(own: list[Upload]) -> list[File]:
        own.sort(key=lambda up: (up.place.parent != folder, -up.file.path.stat().st_size))
        different = {read_file(up.file.path): up.file for up in reversed(own)}
        files = list(reversed(different.values()))
        return [file for file in files if not is_untouched(file)] or files[:1]

    ways = islice(product(*map(choices, copies.values())), MAX_TRIES)
    return [dict(zip(copies, way, strict=True)) for way in ways]


def is_untouched(file: File) -> bool:
    """Whether a file is still as lesson 8 started it."""
    return is_starter(read_file(file.path))


def text_of(file: File) -> str:
    """A Python file's text, to show."""
    try:
        return source_text(read_file(file.path))
    except Refused as refusal:
        return f"# This file cannot be shown. {refusal}"


def _places(
    upload: Upload, folder: PurePosixPath, answered_in: Collection[str]
) -> Iterator[PurePosixPath]:
    name = upload.place.name
    places = {name, module_name(name, answered_in) or name}
    if folder in upload.place.parents:
        places.add(str(upload.place.relative_to(folder)))
    return map(PurePosixPath, sorted(places))


def _uses(code: str, place: PurePosixPath) -> bool:
    """Whether code names a file, imports it, or imports the package that it is in."""
    top = re.escape(place.parts[0].removesuffix(".py"))
    imported = place.suffix == ".py" and re.search(rf"\b(?:from|import)\b.*\b{top}\b", code)
    return bool(imported or re.search(rf"""["'/ ]{re.escape(place.name)}(?:["'\s]|$)""", code))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
