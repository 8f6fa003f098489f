"""Tells from a notebook's content which lesson it is a copy of, and which version."""

from collections.abc import Sequence

from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import Notebook, code_of, fingerprints
from blackjack.exercises.saved.syntax import checks_in
from blackjack.files import Refused


def recognise(notebook: Notebook, lessons: Sequence[Lesson]) -> Lesson:
    """The lesson that has most in common with the notebook: cells, and the names that it checks.

    Of equals, it is the one with the fewest exercises left out, and then the first.
    """
    cells = fingerprints(notebook)
    checked = {check.exercise for code in code_of(notebook) for check in checks_in(code)}
    likeness = {}
    for lesson in lessons:
        shared = len(cells & lesson.cells)
        names = sum(exercise.name in checked for exercise in lesson.exercises)
        if names or shared > len(lesson.cells) / 4:  # Any two lessons have a cell or two alike.
            likeness[lesson] = shared + names, names - len(lesson.exercises)
    if not likeness:
        raise Refused("It is not a copy of any lesson. For one of your own, use --lessons.")
    return max(likeness, key=likeness.__getitem__)
