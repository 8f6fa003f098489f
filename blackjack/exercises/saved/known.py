"""The lessons as a student's own kernel knows them: from records, and never from notebooks.

On Binder the originals are the very files that the student edits, and a site carries none.
"""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

from blackjack.exercises.saved.course import released_lessons
from blackjack.exercises.saved.lesson import Exercise, Lesson

TODAY = Path(__file__).with_name("today")  # A file for each lesson, written by `make notebooks`.


def record_of(lesson: Lesson) -> str:
    """What is kept of one of today's lessons. Its solutions are not."""
    exercises = [asdict(exercise) | {"solution": ""} for exercise in lesson.exercises]
    kept = {"title": lesson.title, "exercises": exercises, "cells": sorted(lesson.cells)}
    return json.dumps(kept) + "\n"


@cache
def todays_lessons() -> list[Lesson]:
    """The course, in order."""
    lessons = []
    for path in sorted(TODAY.glob("*.json")):
        kept = json.loads(path.read_bytes())
        exercises = tuple(Exercise(**exercise) for exercise in kept["exercises"])
        lessons.append(Lesson(path.stem, kept["title"], exercises, frozenset(kept["cells"])))
    return lessons


@cache
def known_lessons() -> list[Lesson]:
    """Every version of every lesson, the newest first."""
    return todays_lessons() + released_lessons()
