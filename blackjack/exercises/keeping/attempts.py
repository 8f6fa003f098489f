"""How each exercise stands in a student's saved notebooks. None of their code is run."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from blackjack.exercises.core.blanks import is_dots
from blackjack.exercises.core.result import CORRECT, NOT_CHECKED, NOT_STARTED, NOT_YET
from blackjack.exercises.keeping.survey import Copy, holds_work, settled
from blackjack.exercises.lessons.l08_your_game.loading import CARDS, ROUND
from blackjack.exercises.saved.lesson import Exercise, as_lesson
from blackjack.exercises.saved.notebook import NotebookCell
from blackjack.exercises.saved.statements import Statement, statements_in
from blackjack.exercises.saved.stored import Stored, behind, statements_of, stored_in
from blackjack.exercises.saved.syntax import Check, checks_in, parse
from blackjack.files import Refused

BEST_FIRST = CORRECT, NOT_CHECKED, NOT_YET, NOT_STARTED
# Four exercises share my_game.py. Each is begun once the file has one of these names in it.
SIGNS = {
    "own_cards": CARDS,
    "same_game": ROUND,
    "read_move": ["read_move"],
    "plays_alone": ["__name__"],
}


class Attempt(NamedTuple):
    """An exercise as it stands in one copy. `check` is the call in that `cell`.

    `checked` holds the marks of the statements that its verdict was given to, if those are known.
    """

    status: str
    exercise: Exercise
    copy: Copy
    check: Check
    cell: str = ""
    checked: list[int] | None = None


def best_attempts(copies: list[Copy]) -> dict[str, Attempt]:
    """The best attempt at each exercise. Of equals, it is the one in the earlier copy."""
    found = [attempt for copy in copies for attempt in _attempts(copy)]
    found.sort(key=lambda attempt: BEST_FIRST.index(attempt.status))
    return {attempt.exercise.name: attempt for attempt in reversed(found)}


def _attempts(copy: Copy) -> Iterator[Attempt]:
    cells = [cell for cell in copy.notebook["cells"] if cell["cell_type"] == "code"]
    checking = [(cell, check) for cell in cells for check in checks_in(cell["source"])]
    exercises = {each.name: each for each in (copy.lesson.exercises if copy.lesson else ())}
    for _, check in checking:  # It may be a teacher's own, or pasted from another lesson.
        if check.exercise not in exercises:
            for each in as_lesson("", copy.notebook).exercises:
                exercises.setdefault(each.name, Exercise(each.name, each.title, each.stretch, ""))
            exercises.setdefault(check.exercise, Exercise(check.exercise, "", False, ""))
    for name, exercise in exercises.items():
        found = {
            cell["source"]: _attempt(copy, cell, check, exercise)
            for cell, check in checking
            if check.exercise == name
        }
        yield from found.values()
        if all(attempt.status == NOT_STARTED for attempt in found.values()):
            for check in checks_in(exercise.blank)[-1:]:  # It may be in a cell with no check.
                written = _is_written_anywhere(copy, check, set(found))
                yield Attempt(NOT_CHECKED if written else NOT_STARTED, exercise, copy, check)


def _attempt(copy: Copy, cell: NotebookCell, check: Check, exercise: Exercise) -> Attempt:
    """The attempt in a cell that calls a check."""
    source = cell["source"]
    if check.file:
        written = _is_begun(copy, check)
    elif exercise.blank:
        written = _marks(source) != _marks(exercise.blank)
    else:
        nodes = (node for each in statements_in(source) for node in ast.walk(each.node))
        written = not any(map(is_dots, nodes))
    for verdict in stored_in(cell):
        if verdict.exercise == check.exercise and verdict.status in BEST_FIRST:
            if verdict.code is None:  # With only words to go by, see that they are possible.
                holds = bool(parse(source)) and written == (verdict.status != NOT_STARTED)
            elif check.file:
                holds = _holds_for_file(verdict, statements_of(copy.path.parent / check.file))
            else:
                own = [each.mark for each in behind(check.exercise, list(statements_in(source)))]
                holds = set(own) <= set(verdict.code) <= {each.mark for each in copy.code}
            if holds:
                return Attempt(verdict.status, exercise, copy, check, source, verdict.code)
    return Attempt(NOT_CHECKED if written else NOT_STARTED, exercise, copy, check, source)


def _holds_for_file(verdict: Stored, now: tuple[Statement, ...]) -> bool:
    """Later exercises add to the file, which undoes no right answer unless they remake a name."""
    kept = [each for each in now if each.mark in (verdict.code or [])]
    added = [each for each in now if each not in kept]
    names = {name for each in kept if not each.is_import for name in each.gives}
    if {each.mark for each in kept} != set(verdict.code or []):
        return False
    if verdict.status == CORRECT:
        return not any(names & (each.gives | each.changes) for each in added)
    return not added


def _is_begun(copy: Copy, check: Check) -> bool:
    path = copy.path.parent / check.file
    try:
        if not holds_work(path, settled(path)):
            return False
    except Refused:
        return False
    code, signs = statements_of(path), set(SIGNS.get(check.exercise, []))
    if not (code and signs):
        return True
    return any(signs & (each.gives | each.reads & {"__name__"}) for each in code)


def _is_written_anywhere(copy: Copy, check: Check, blanks: set[str]) -> bool:
    """Whether a cell of the student's, other than these, gives the answer's name a value.

    One key turns a cell into text, so those count too.
    """
    if check.file:
        return not blanks and _is_begun(copy, check)
    return any(
        check.variable in each.gives
        for code in (cell["source"] for cell in copy.notebook["cells"])
        if code not in blanks and copy.lesson and not copy.lesson.has_cell(code)
        for each in statements_in(code)
    )


def _marks(code: str) -> list[int]:
    return [each.mark for each in statements_in(code)]
