"""Finds a student's answers wherever they are, for an exercise that did not pass from the top.

In a live notebook cells run in any order, so an answer can pass there and fail afresh. Each one is
therefore tried by itself, after only the statements that it needs.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from blackjack.exercises.saved.lesson import Exercise, Lesson
from blackjack.exercises.saved.statements import Statement, needed, statements_in
from blackjack.exercises.saved.syntax import as_check, defined_by, parse

MAX_LOOKS = 6  # For one exercise.
COMMENTED = re.compile(r"(?m)^#+\s*(?=check\(.*\))")
LEFT_EDGE = re.compile(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)")


class Look(NamedTuple):
    """Statements to run, which end with a check. `own` is the student's part of them, to show."""

    statements: list[str]
    own: str


class _Step(Statement):
    """A statement that may be run for a second look."""

    @cached_property
    def gives(self) -> set[str]:
        """The names that it makes, even from `yours_or_ours`.

        An answer that uses an earlier exercise then gets the stand-in, and not that one's blank.
        """
        return defined_by(self.node) if isinstance(self.node, ast.Assign) else super().gives


def looks(exercise: Exercise, lessons: Sequence[Lesson], cells: Sequence[str]) -> list[Look]:
    """Each version of the answer in these cells, with the lesson's check and with their own."""
    lesson = next(lesson for lesson in lessons if exercise in lesson.exercises)
    # The lesson's cells down to the blank go first, to supply whatever has been deleted.
    top = lesson.code.index(exercise.blank) + 1 if exercise.blank in lesson.code else 0
    code = [step for cell in lesson.code[:top] for step in _steps(cell)]
    start, ends = len(code), []
    for cell in cells:
        code += (steps := _steps(cell))
        ends += [len(code)] * len(steps)
    given = {step.fingerprint for each in lessons for cell in each.code for step in _steps(cell)}
    own = [at for at in range(start, len(code)) if _is_own(code[at], given)]
    calls = {ast.unparse(call): None for call in _calls(exercise, _steps(exercise.blank))}
    found = {}
    written = {at: [*map(ast.unparse, _calls(exercise, [code[at]]))] for at in own}
    for call in [*calls, *(call for each in written.values() for call in each)]:
        names = statements_in(call)[0].reads - {"check"}
        places = [at for at in written if call in written[at]] if names else [len(code)]
        for at in own:
            is_answer = names & (code[at].gives | code[at].changes)
            if is_answer and _is_for(exercise, lessons, code[start : ends[at - start]]):
                places += [at + 1, ends[at - start]]
        for place in sorted(places):
            steps = needed(sorted(names), code, place)
            # Blank lines keep each line's number as it is in its cell.
            texts = ["\n" * (step.node.lineno - 1) + step.text for step in steps]
            shown = [step.text for step in steps if _is_own(step, given)]
            found[*texts, call] = Look([*texts, call], "\n\n".join([*shown, call]))
    return list(found.values())[-MAX_LOOKS:]


def _steps(cell: str) -> list[Statement]:
    """A cell's statements, with a check that was commented out, and without any that is broken."""
    cell = COMMENTED.sub("", cell)
    if not parse(cell):
        pieces = LEFT_EDGE.split(cell)
        whole = (p if parse(p) or p.startswith("@") else "\n" * p.count("\n") for p in pieces)
        cell = "".join(whole)
    return [_Step(each.node, each.text) for each in statements_in(cell)]


def _is_own(step: Statement, given: set[int]) -> bool:
    return step.fingerprint not in given and not re.match(r"(from|import) blackjack\b", step.text)


def _calls(exercise: Exercise, steps: list[Statement]) -> Iterator[ast.Call]:
    for node in (node for step in steps if step.checks for node in ast.walk(step.node)):
        check = as_check(node)
        if check and check.exercise == exercise.name and isinstance(node, ast.Call):
            yield ast.Call(ast.Name("check"), node.args, node.keywords)


def _is_for(exercise: Exercise, lessons: Sequence[Lesson], above: list[Statement]) -> bool:
    """Whether an answer is for this exercise. If others use its name, its own check decides."""
    variable = exercise.check.variable
    sharing = {
        e.name for lesson in lessons for e in lesson.exercises if e.check.variable == variable
    }
    checked = [check.exercise for step in above for check in step.checks]
    return not variable or len(sharing) < 2 or checked[-1:] == [exercise.name]
