"""One student's work on one lesson, and its score."""

from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.classroom.running.cells import Cell, LoggedResult
from blackjack.classroom.running.contest import Entry
from blackjack.exercises.core.result import CORRECT, ERROR, NOT_STARTED, NOT_YET, STOPPED
from blackjack.exercises.saved.lesson import Exercise, Lesson

MISSING = "missing"
STATUSES = (CORRECT, NOT_YET, STOPPED, ERROR, NOT_STARTED, MISSING)  # The best comes first.


class Answer(NamedTuple):
    """`copied` means that the code is the worked solution, word for word."""

    exercise: Exercise
    verdict: LoggedResult
    code: str = ""
    copied: bool = False


class Score(NamedTuple):
    """How many exercises were correct, of how many."""

    correct: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.correct} of {self.out_of}"


@dataclass
class Work:
    """One student's go at one lesson. With no `file`, they handed none in."""

    lesson: Lesson
    answers: list[Answer]
    file: str = ""
    modules: dict[str, str] = field(default_factory=dict)
    bad_cells: list[Cell] = field(default_factory=list)
    entry: Entry | None = None

    def score(self, stretch: bool = False) -> Score:
        """The score for the exercises, or else for the stretches."""
        answers = [answer for answer in self.answers if answer.exercise.stretch == stretch]
        return Score(sum(answer.verdict.status == CORRECT for answer in answers), len(answers))

    def merit(self) -> tuple[float, int, int]:
        """Of two copies of a lesson, the one with the greater merit counts."""
        correct, out_of = self.score()
        tried = sum(answer.verdict.status not in (NOT_STARTED, MISSING) for answer in self.answers)
        return correct / (out_of or 1), self.score(stretch=True).correct, tried


def not_handed_in(lesson: Lesson) -> Work:
    """The work of a student who has no copy of a lesson that others handed in."""
    why = "No notebook for this lesson could be marked."
    return Work(lesson, [Answer(e, LoggedResult(e.name, MISSING, why)) for e in lesson.exercises])
