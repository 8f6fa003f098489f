"""Which of a student's other files go beside a notebook, and under what names."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import islice, product
from pathlib import Path, PurePosixPath

from blackjack.classroom.intake.downloads import File
from blackjack.exercises.judges.l08_your_game.pieces import is_starter
from blackjack.exercises.saved.files import name_before_copying, read_file
from blackjack.exercises.saved.named import named_files

MAX_TRIES = 8

Beside = dict[PurePosixPath, File]


def usual_name(name: str, answered_in: Collection[str]) -> str:
    """What a file was called before it was copied or, if it holds answers, given a student's name.

    >>> [usual_name(name, ["my_game.py"]) for name in ["Ann - My Game.py", "kit (2)-1.py.txt"]]
    ['my_game.py', 'kit.py']
    """
    name = name_before_copying(re.sub(r"(?i)(\.py)+(\.txt)?$", ".py", name))
    if not name.endswith(".py"):
        return name
    letters = _letters(name)
    fits = [
        file
        for file in answered_in
        if _letters(file.removesuffix(".py")) in letters
        and ("test" in file or "test" not in letters)
    ]
    return max(fits, key=len, default=name)


def ways_to_supply(
    code: Iterable[str],
    folder: PurePosixPath,
    places: Mapping[File, PurePosixPath],
    answered_in: Collection[str],
) -> list[Beside]:
    """Each way to supply the files that some code names, with one of the student's copies of each.

    The likeliest ways come first: copies in the notebook's own `folder`, and then the longest.
    """
    files = sorted(places, key=lambda f: (folder not in places[f].parents, -f.path.stat().st_size))
    names = {  # With a slash in front, so that the end of one is a whole name.
        file: (f"/{place}", f"/{place.with_name(usual_name(place.name, answered_in))}")
        for file, place in places.items()
    }

    def find(wanted: PurePosixPath) -> list[Path]:
        return [f.path for f in files if any(name.endswith(f"/{wanted}") for name in names[f])]

    def different(paths: list[Path]) -> list[File]:
        by_content: dict[bytes, File] = {}
        for file in (file for file in files if file.path in paths):
            by_content.setdefault(read_file(file.path), file)
        begun = [file for content, file in by_content.items() if not is_starter(content)]
        return begun or list(by_content.values())[:1]

    copies = named_files(code, [], find)
    ways = islice(product(*map(different, copies.values())), MAX_TRIES)
    return [dict(zip(copies, way, strict=True)) for way in ways]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
