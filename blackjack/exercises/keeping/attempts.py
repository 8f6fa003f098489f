"""How each exercise and each lesson stands in a student's saved files. No code of theirs is run."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from blackjack.exercises.core.blanks import is_dots
from blackjack.exercises.core.result import CORRECT, NOT_CHECKED, NOT_STARTED, NOT_YET
from blackjack.exercises.keeping.survey import Copy, holds_work
from blackjack.exercises.saved.files import Refused, name_before_copying, read_file
from blackjack.exercises.saved.lesson import Exercise, Lesson
from blackjack.exercises.saved.notebook import NotebookCell
from blackjack.exercises.saved.statements import Statement, statements_in
from blackjack.exercises.saved.stored import own_definitions, stored_in
from blackjack.exercises.saved.syntax import Check, checks_in, parse
from blackjack.exercises.saved.tally import best_version, tally

BEST_FIRST = CORRECT, NOT_CHECKED, NOT_YET, NOT_STARTED


class Attempt(NamedTuple):
    """A begun exercise in one copy. `verdict` is the last that was saved in its `cell`, if any."""

    copy: Copy
    check: Check
    cell: NotebookCell
    verdict: str = ""
    has_changed: bool = False

    @property
    def status(self) -> str:
        """The verdict, unless there is none for the answer as it now stands."""
        return self.verdict if self.verdict and not self.has_changed else NOT_CHECKED

    def in_words(self) -> str:
        """All that is known of it, such as "correct when last checked, and changed since"."""
        if not self.verdict:
            return NOT_CHECKED
        if self.has_changed:
            return f"{self.verdict} when last checked, and changed since"
        return f"{self.verdict} when last checked"


class Account:
    """The best attempt at each exercise across these copies, and the lessons that they hold."""

    def __init__(self, copies: list[Copy]) -> None:
        self.copies = copies
        self.attempts: dict[str, Attempt] = {}
        found = [attempt for copy in copies for attempt in _attempts(copy)]
        for attempt in sorted(found, key=lambda attempt: BEST_FIRST.index(attempt.status)):
            self.attempts.setdefault(attempt.check.exercise, attempt)
        self.passed = {name for name, each in self.attempts.items() if each.status == CORRECT}
        names = {lesson.name for copy in copies for lesson in copy.lessons if lesson.exercises}
        # Copies may hold different versions of a lesson. Keep the one that counts.
        self.lessons = {name: self._counted_lesson(name) for name in sorted(names)}

    def status(self, exercise: str) -> str:
        """Correct, not checked, not yet or not started."""
        return self.attempts[exercise].status if exercise in self.attempts else NOT_STARTED

    def copies_of(self, name: str) -> dict[Copy, Lesson]:
        """The copies that hold a lesson, each with its version."""
        return {copy: each for copy in self.copies for each in copy.lessons if each.name == name}

    def is_begun(self, lesson: Lesson) -> bool:
        """Whether any of a lesson's exercises is."""
        return any(exercise.name in self.attempts for exercise in lesson.exercises)

    def tallies(self) -> Iterator[str]:
        """A line for each lesson that is begun, such as "3. Aces: 3 of 5 correct"."""
        for lesson in filter(self.is_begun, self.lessons.values()):
            line = f"{lesson.title}: {tally(lesson.exercises, self.passed).in_words()}"
            unchecked = [self.status(each.name) for each in lesson.exercises].count(NOT_CHECKED)
            yield f"{line} ({unchecked} not checked)" if unchecked else line

    def _counted_lesson(self, name: str) -> Lesson:
        """The version that counts. An untouched copy is never handed in, so it comes last."""
        held = self.copies_of(name)
        worked_on = [lesson for copy, lesson in held.items() if not copy.is_untouched]
        return best_version(worked_on or held.values(), self.passed)


def _attempts(copy: Copy) -> list[Attempt]:
    """Each cell that checks a begun answer. With none, any cell that defines the answer."""
    exercises = {each.name: each for lesson in copy.lessons for each in lesson.exercises}
    found: list[Attempt] = []
    for cell in copy.answer_cells:
        for check in checks_in(cell["source"]):
            if check.file:
                found += _in_files(copy, cell, check)
            elif _is_written(cell["source"], exercises.get(check.exercise)) or _was_tried(cell):
                now = list(statements_in(cell["source"]))
                found.append(_attempt(copy, cell, check, now, {check.variable}))
    unseen = exercises.keys() - {attempt.check.exercise for attempt in found}
    for cell in copy.notebook["cells"]:  # One key turns a cell into text, so those count too.
        is_checked = cell["cell_type"] == "code" and checks_in(cell["source"])
        if not is_checked and not copy.came_with(cell["source"]):
            own = [each for each in statements_in(cell["source"]) if not each.is_import]
            for check in (exercises[name].check for name in unseen):
                if any(check.variable in each.gives for each in own):
                    found.append(Attempt(copy, check, cell))
    return found


def _is_written(code: str, exercise: Exercise | None) -> bool:
    """Whether a cell's code differs from its blank or, if that is not known, has no dots."""
    if exercise:
        blank = [each.fingerprint for each in statements_in(exercise.blank)]
        return [each.fingerprint for each in statements_in(code)] != blank
    return not any(map(is_dots, ast.walk(parse(code) or ast.Pass())))


def _was_tried(cell: NotebookCell) -> bool:
    """Whether a cell has a verdict on an answer, which may be in another cell."""
    verdicts = [stored for stored in stored_in(cell) if stored.own or stored.code]
    return any(stored.status != NOT_STARTED for stored in verdicts)


def _in_files(copy: Copy, cell: NotebookCell, check: Check) -> Iterator[Attempt]:
    """An attempt for each copy of the answer's file that has something of it."""
    wanted = copy.path.parent / check.file
    for path in sorted(wanted.parent.glob("*.py")):
        if wanted.name not in (path.name, name_before_copying(path.name)):
            continue
        now = own_definitions(check.exercise, path)
        if _is_begun(path, now):
            yield _attempt(copy, cell, check, now, {name for each in now for name in each.gives})


def _is_begun(path: Path, own: list[Statement]) -> bool:
    """Whether a file has any of an exercise's `own` definitions, or is too broken to tell."""
    with suppress(Refused):
        content = read_file(path)
        is_broken = parse(content.decode("utf-8-sig", "replace")) is None
        return holds_work(path, content) and (bool(own) or is_broken)
    return False


def _attempt(
    copy: Copy, cell: NotebookCell, check: Check, now: list[Statement], answer: set[str]
) -> Attempt:
    """The attempt in a cell, whose own statements are `now` these."""
    for stored in reversed(list(stored_in(cell))):
        if stored.exercise == check.exercise and stored.status != NOT_STARTED:
            is_the_same = now and stored.is_for(now, answer)  # Broken code has no statements.
            return Attempt(copy, check, cell, stored.status, has_changed=not is_the_same)
    return Attempt(copy, check, cell)
