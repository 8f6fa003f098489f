"""Every version of the lessons that a student may hold: from records, and never from notebooks.

On Binder the originals are the very files that the student edits, and a site carries none.
"""

import json
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from blackjack.exercises.saved.lesson import Exercise, Lesson, record

TODAY = Path(__file__).with_name("today")  # A file for each lesson, written by `make notebooks`.


def as_json(lesson: Lesson) -> str:
    """A lesson as a record keeps it."""
    return json.dumps(asdict(lesson), default=sorted)


def record_of(lesson: Lesson) -> str:
    """What is kept of one of today's lessons. Its solutions and its code are not."""
    exercises = tuple(replace(each, solution="") for each in lesson.exercises)
    return as_json(replace(lesson, exercises=exercises, code=())) + "\n"


def _from_json(kept: dict[str, Any]) -> Lesson:
    exercises = tuple(Exercise(**each) for each in kept["exercises"])
    return Lesson(
        kept["name"], kept["title"], exercises, frozenset(kept["cells"]), (*kept["code"],)
    )


@cache
def todays_lessons() -> list[Lesson]:
    """The course, in order."""
    return [_from_json(json.loads(path.read_bytes())) for path in sorted(TODAY.glob("*.json"))]


@cache
def released_lessons() -> list[Lesson]:
    """Each released version of each lesson, the newest first."""
    return [_from_json(kept) for kept in record()["lessons"]]
