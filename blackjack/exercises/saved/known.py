"""Every version of the lessons that a student may hold: from a record, and never from notebooks.

On Binder the originals are the very files that the student edits, and a site carries none. The
package keeps the course's record, and a handout carries its own in its metadata.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from blackjack.exercises.saved.lesson import Exercise, Lesson, as_lesson, record
from blackjack.exercises.saved.notebook import Notebook

STAMP = "blackjack_handout"


def as_json(lesson: Lesson) -> str:
    """A lesson as a record keeps it."""
    return json.dumps(asdict(lesson), default=sorted)


def _from_json(kept: dict[str, Any]) -> Lesson:
    exercises = tuple(Exercise(**each) for each in kept["exercises"])
    cells, untouched = frozenset(kept["cells"]), frozenset(kept["untouched"])
    return Lesson(kept["name"], kept["title"], exercises, cells, untouched, tuple(kept["code"]))


@cache
def todays_lessons() -> list[Lesson]:
    """The course, in order."""
    return [_from_json(kept) for kept in record()["today"]]


@cache
def released_lessons() -> list[Lesson]:
    """Each released version of each lesson, the newest first."""
    return [_from_json(kept) for kept in record()["released"]]


def every_version() -> list[Lesson]:
    """Today's lessons, and then the released ones."""
    return todays_lessons() + released_lessons()


def stamp(notebook: Notebook, name: str, included: Iterable[str]) -> None:
    """Note in a handout which lesson it is, and which files `--include` sent with it."""
    lesson = replace(as_lesson(name, notebook), code=())
    notebook["metadata"][STAMP] = {"lesson": as_json(lesson), "included": sorted(included)}


def stamped_lessons(notebook: Notebook) -> list[Lesson]:
    """The lesson that a handout was stamped with. Any other notebook has none."""
    try:
        return [_from_json(json.loads(notebook["metadata"][STAMP]["lesson"]))]
    except (LookupError, TypeError, ValueError):
        return []


def included_with(notebook: Notebook) -> list[str]:
    """The files that `--include` sent with a handout."""
    try:
        return [str(name) for name in notebook["metadata"][STAMP]["included"]]
    except (LookupError, TypeError):
        return []
