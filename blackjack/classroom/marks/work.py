"""One student's work on one lesson, and its score."""

from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.classroom.running.cells import Cell, LoggedResult
from blackjack.classroom.running.contest import ContestEntry
from blackjack.exercises.core.result import CORRECT, ERROR, NOT_STARTED, NOT_YET, STOPPED
from blackjack.exercises.saved.lesson import Exercise, Lesson
from blackjack.exercises.saved.tally import Tally, tally

MISSING = "missing"
STATUSES = (CORRECT, NOT_YET, STOPPED, ERROR, NOT_STARTED, MISSING)  # The best comes first.


class Answer(NamedTuple):
    """A student's best answer. It is `copied` if it is the worked solution, word for word."""

    exercise: Exercise
    verdict: LoggedResult
    code: str = ""
    copied: bool = False


@dataclass
class Work:
    """One student's go at one lesson. With no `files`, they handed none in."""

    lesson: Lesson
    answers: list[Answer]
    files: list[str] = field(default_factory=list)
    modules: dict[str, str] = field(default_factory=dict)
    bad_cells: list[Cell] = field(default_factory=list)
    entry: ContestEntry | None = None

    @property
    def passed(self) -> set[str]:
        """The names of the exercises that are correct."""
        return {each.exercise.name for each in self.answers if each.verdict.status == CORRECT}

    @property
    def score(self) -> Tally:
        """How many are correct, with stretches apart."""
        return tally(self.lesson.exercises, self.passed)


def not_handed_in(lesson: Lesson) -> Work:
    """The work of a student who has no copy of a lesson that others handed in."""
    why = "No notebook for this lesson could be marked."
    return Work(lesson, [Answer(e, LoggedResult(e.name, MISSING, why)) for e in lesson.exercises])
