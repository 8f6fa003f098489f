"""Turns what a notebook's cells did into an answer for each exercise, and a score."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.classroom.contest import Entry
from blackjack.classroom.notebooks import CHECK, Exercise, Lesson
from blackjack.classroom.running import Cell, Verdict
from blackjack.exercises.result import CORRECT, ERROR, NOT_STARTED, NOT_YET, STOPPED

MISSING = "missing"
STATUSES = (CORRECT, NOT_YET, STOPPED, ERROR, NOT_STARTED, MISSING)  # The best comes first.
MAX_CODE = 20_000  # Characters kept of an answer or a module, to show in the feedback.


class Answer(NamedTuple):
    """`copied` means that the code is the worked solution, word for word."""

    exercise: Exercise
    verdict: Verdict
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


def grade(lesson: Lesson, file: str, cells: list[Cell], modules: Mapping[str, str]) -> Work:
    """Mark a notebook that has been run. `modules` is the text of the student's .py files."""
    everything = "\n".join(cell.code for cell in cells)
    used = {
        name: text[:MAX_CODE]
        for name, text in modules.items()
        if re.search(rf"\b{re.escape(name.removesuffix('.py'))}\b", everything)
    }
    answers = [_answer(exercise, cells, used) for exercise in lesson.exercises]
    bad_cells = [
        Cell(cell.code[:MAX_CODE], trouble=cell.trouble, why=cell.why)
        for cell in cells
        if cell.trouble and not CHECK.search(cell.code) and not lesson.has_cell(cell.code)
    ]
    entries = [cell.entry for cell in cells if cell.entry]
    return Work(lesson, answers, file, used, bad_cells, max(entries, default=None))


def not_handed_in(lesson: Lesson) -> Work:
    """The work of a student who has no copy of a lesson that others handed in."""
    why = "No notebook for this lesson could be marked."
    return Work(lesson, [Answer(e, Verdict(e.name, MISSING, why)) for e in lesson.exercises])


def _answer(exercise: Exercise, cells: list[Cell], modules: Mapping[str, str]) -> Answer:
    """The best verdict counts, so that trying out something else in an extra cell does no harm."""
    name = exercise.name
    found = []
    for number, cell in enumerate(cells):
        verdicts = [verdict for verdict in cell.verdicts if verdict.exercise == name]
        if not verdicts and name in CHECK.findall(cell.code):
            why = cell.why or "The cell ran without calling its check."
            verdicts = [Verdict(name, cell.trouble or MISSING, why)]
        found += [(verdict, number) for verdict in verdicts]
    if not found:
        return Answer(exercise, Verdict(name, MISSING, f'No cell calls check("{name}", ...).'))
    verdict, number = min(reversed(found), key=lambda pair: STATUSES.index(pair[0].status))
    code = _code(cells[number].code, [cell.code for cell in cells[:number]])
    absent = [file for file in re.findall(r"\w+\.py\b", code) if file not in modules]
    if absent and verdict.status == NOT_STARTED:
        verdict = verdict._replace(message=f"The file {absent[0]} did not come with the notebook.")
    texts = [code, *modules.values()]
    copied = verdict.status == CORRECT and is_word_for_word(exercise.solution, texts)
    return Answer(exercise, verdict, code[:MAX_CODE], copied)


def _code(cell: str, above: list[str]) -> str:
    """The cell with the check, after the cell that defines its answer if that is another."""
    for name in re.findall(r"\bcheck\(.*?,\s*(\w+)\s*\)", cell)[-1:]:
        defines = re.compile(rf"^(?:(?:def|class) +{name}\b|{name} *=)", re.MULTILINE)
        if not defines.search(cell):
            return "\n\n".join([*[code for code in above if defines.search(code)][-1:], cell])
    return cell


def is_word_for_word(solution: str, texts: Iterable[str]) -> bool:
    r"""Whether a text holds the solution, spacing and comments aside.

    A solution of one line never counts: everyone who is right gives the same prediction.

    >>> is_word_for_word("def f(x):\n    return x + 1", ["def f(x):  # Mine.\n\n  return x+1"])
    True
    >>> is_word_for_word("prediction = 104", ["prediction = 104"])
    False
    """
    wanted = _lines(solution)
    return wanted.count("\n") > 2 and any(wanted in _lines(text) for text in texts)


def _lines(code: str) -> str:
    lines = ("".join(line.partition("#")[0].split()) for line in code.splitlines())
    return "\n".join(["", *filter(None, lines), ""])
