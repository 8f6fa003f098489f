"""Tells from a notebook's content which lesson it is a copy of, and which version."""

import re
from collections.abc import Sequence

from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import Notebook, fingerprint
from blackjack.exercises.saved.syntax import checks_in


def lessons_in(notebook: Notebook, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lesson that a notebook is a copy of, and then any that were pasted into it.

    It holds a lesson if it checks one of its exercises, or has a quarter of its cells: any two
    lessons have a cell or two alike. Give the newest versions first, as the first wins a tie.
    """
    checks: dict[int, set[str]] = {}  # The exercises that each cell checks, even in a comment.
    for cell in notebook["cells"]:
        code = re.sub(r"(?m)^ *#+ *", "", cell["source"]) if cell["cell_type"] == "code" else ""
        checks[fingerprint(cell["source"])] = {check.exercise for check in checks_in(code)}
    found: list[Lesson] = []
    while True:
        checked = set().union(*checks.values())
        checked -= {exercise.name for lesson in found for exercise in lesson.exercises}
        likeness = {}
        for lesson in lessons:
            shared = len(checks.keys() & lesson.cells)
            names = sum(exercise.name in checked for exercise in lesson.exercises)
            if names or shared > len(lesson.cells) / 4:
                likeness[lesson] = shared + names
        if not likeness:
            return found
        best = max(likeness, key=likeness.__getitem__)
        found.append(best)
        checks = {cell: names for cell, names in checks.items() if cell not in best.cells}
        lessons = [lesson for lesson in lessons if lesson.name != best.name]
