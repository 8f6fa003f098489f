"""Tells from a notebook's content which lesson it is a copy of, and which version."""

import re
from collections.abc import Sequence

from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import Notebook, code_of, fingerprints
from blackjack.exercises.saved.syntax import checks_in


def lessons_in(notebook: Notebook, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lesson that a notebook is a copy of, and then any that were pasted into it.

    Give the newest versions first, so that an older one is chosen only if the cells show it.
    """
    cells = fingerprints(notebook)
    uncommented = [re.sub(r"(?m)^ *#+ *", "", code) for code in code_of(notebook)]
    checked = {check.exercise for code in uncommented for check in checks_in(code)}
    found: list[Lesson] = []
    while True:
        likeness = {}
        for lesson in lessons:
            shared = len(cells & lesson.cells)
            names = sum(exercise.name in checked for exercise in lesson.exercises)
            if names or shared > len(lesson.cells) / 4:  # Any two lessons have a cell or two alike.
                likeness[lesson] = shared + names
        if not likeness:
            return found
        found.append(best := max(likeness, key=likeness.__getitem__))
        cells -= best.cells
        checked -= {exercise.name for exercise in best.exercises}
        lessons = [lesson for lesson in lessons if lesson.name != best.name]
