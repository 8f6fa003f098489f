"""Tells from a notebook's content which lesson it is a copy of, and which version."""

import json
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from blackjack.classroom import Refused
from blackjack.classroom.notebooks import CHECK, Exercise, Lesson, code_of, fingerprints


def released_lessons() -> list[Lesson]:
    """The lessons of version 1.0, which students still hold. A test ties these to the notebooks."""
    return [
        Lesson(
            lesson["name"],
            lesson["title"],
            tuple(Exercise(**exercise) for exercise in lesson["exercises"]),
            frozenset(lesson["cells"]),
        )
        for lesson in json.loads(Path(__file__).with_name("released.json").read_bytes())
    ]


def recognise(notebook: NotebookNode, lessons: Sequence[Lesson]) -> Lesson:
    """The lesson that has most in common with the notebook: cells, and the names that it checks.

    Of equals, it is the one with the fewest exercises left out, and then the first.
    """
    cells = fingerprints(notebook)
    checked = set(CHECK.findall("\n".join(code_of(notebook))))
    likeness = {}
    for lesson in lessons:
        shared = len(cells & lesson.cells)
        names = sum(exercise.name in checked for exercise in lesson.exercises)
        if names or shared > len(lesson.cells) / 4:  # Any two lessons have a cell or two alike.
            likeness[lesson] = shared + names, names - len(lesson.exercises)
    if not likeness:
        raise Refused("It is not a copy of any lesson. For one of your own, use --lessons.")
    return max(likeness, key=likeness.__getitem__)
