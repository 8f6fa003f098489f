"""Turns what a notebook's cells did into an answer for each exercise."""

import re
from collections.abc import Mapping, Sequence

from blackjack.classroom.marks.copying import is_word_for_word
from blackjack.classroom.marks.work import MISSING, STATUSES, Answer, Work
from blackjack.classroom.running.cells import Cell, LoggedResult
from blackjack.exercises.core.result import CORRECT, NOT_STARTED
from blackjack.exercises.saved.lesson import Exercise, Lesson
from blackjack.exercises.saved.syntax import checks_in, defines

MAX_CODE = 20_000  # Characters kept of an answer or a module, to show in the feedback.
IN_PROSE = "The answer is written as text (Markdown or raw), which Python does not run."


def grade(
    lesson: Lesson,
    file: str,
    cells: list[Cell],
    modules: Mapping[str, str],
    prose: Sequence[str] = (),
) -> Work:
    """Mark a notebook that has been run.

    `modules` is the text of the student's .py files, and `prose` that of their other cells.
    """
    used = {name: text[:MAX_CODE] for name, text in modules.items()}
    written = [text for text in prose if not lesson.has_cell(text)]
    answers = [_or_in_prose(_answer(each, cells, used), written) for each in lesson.exercises]
    bad_cells = [
        Cell(cell.code[:MAX_CODE], trouble=cell.trouble, why=cell.why)
        for cell in cells
        if cell.trouble
        and not cell.look
        and not checks_in(cell.code)
        and not lesson.has_cell(cell.code)
    ]
    entries = [cell.entry for cell in cells if cell.entry]
    return Work(lesson, answers, [file], used, bad_cells, max(entries, default=None))


def _answer(exercise: Exercise, cells: list[Cell], modules: Mapping[str, str]) -> Answer:
    """An exercise's best verdict in any cell, so that trying out something else does no harm."""
    name = exercise.name
    found = []
    for number, cell in enumerate(cells):
        verdicts = [verdict for verdict in cell.verdicts if verdict.exercise == name]
        is_checked = not cell.look and any(c.exercise == name for c in checks_in(cell.code))
        if is_checked and not verdicts:
            why = cell.why or "The cell ran without calling its check."
            verdicts = [LoggedResult(name, cell.trouble or MISSING, why)]
        found += [(verdict, number) for verdict in verdicts]
    if not found:
        return Answer(exercise, LoggedResult(name, MISSING, f'No cell calls check("{name}", ...).'))
    verdict, number = min(
        reversed(found), key=lambda at: (STATUSES.index(at[0].status), bool(cells[at[1]].look))
    )
    code = _code(cells[number].code, [cell.code for cell in cells[:number]])
    absent = [check.file for check in checks_in(code) if check.file and check.file not in modules]
    if absent and verdict.status == NOT_STARTED:
        why = f"The file {absent[0]} did not come with the notebook."
        verdict = LoggedResult(name, NOT_STARTED, why)
    texts = [code, *modules.values()]
    copied = verdict.status == CORRECT and is_word_for_word(exercise.solution, texts)
    return Answer(exercise, verdict, code[:MAX_CODE], copied)


def _or_in_prose(answer: Answer, prose: list[str]) -> Answer:
    """Say so if the only answer is in a cell that does not run."""
    if answer.verdict.status not in (NOT_STARTED, MISSING):
        return answer
    signs = [rf"check\(.{re.escape(answer.exercise.name)}\W"]
    if name := answer.exercise.check.variable:
        signs.append(rf"(?:def|class) +{name}\b|{name} *=")
    for text in prose:
        if re.search(rf"(?m)^[\s`]*(?:{'|'.join(signs)})", text):
            verdict = answer.verdict._replace(message=IN_PROSE, lines=None)
            return Answer(answer.exercise, verdict, text[:MAX_CODE])
    return answer


def _code(cell: str, above: list[str]) -> str:
    """The cell with the check, after the cell that defines its answer if that is another."""
    for name in [check.variable for check in checks_in(cell) if check.variable][-1:]:
        if not defines(cell, name):
            return "\n\n".join([*[code for code in above if defines(code, name)][-1:], cell])
    return cell
