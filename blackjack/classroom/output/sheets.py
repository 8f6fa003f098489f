"""Writes the results as CSV files for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence

from blackjack.classroom.intake.corrections import HEADINGS
from blackjack.classroom.intake.spreadsheets import Sheet, as_text
from blackjack.classroom.marks.gathering import ClassMarks

Rows = Iterator[Sequence[object]]


def answer_rows(results: ClassMarks) -> Rows:
    """A row for each student and exercise."""
    yield ["student", "id", "lesson", "exercise", "status", "message"]
    for marks in results.students:
        for lesson, work in marks.works.items():
            for answer in work.answers:
                verdict = answer.verdict
                yield [*marks.student, lesson, verdict.exercise, verdict.status, verdict.message]


def mark_rows(results: ClassMarks) -> Rows:
    """A row for each student. A score takes two columns, as a spreadsheet reads 3/4 as a date."""
    columns = "", " out of", " stretch", " stretch out of"
    remarks = {
        "late": ["late" if marks.late else "" for marks in results.students],
        "check the name": [" ".join(marks.doubts) for marks in results.students],
    }
    remarks = {heading: cells for heading, cells in remarks.items() if any(cells)}
    scores = [lesson + column for lesson in results.lessons for column in columns]
    yield ["student", "id", *scores, *remarks]
    for number, marks in enumerate(results.students):
        row: list[object] = [*marks.student]
        for work in marks.works.values():
            score = work.score
            row += score if work.files else ["", score.out_of, "", score.stretches_out_of]
        yield [*row, *(cells[number] for cells in remarks.values())]


def student_rows(results: ClassMarks) -> Rows:
    """A row for each upload, to correct. Where its owner is not known, that is left blank."""
    yield HEADINGS
    for marks in results.students:
        for upload in marks.uploads:
            yield [upload.name, *marks.student] if upload.is_clear else [upload.name, "", ""]
    for upload in results.ownerless:
        yield [upload.name, "", ""]


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """A sheet in UTF-8, with the BOM that Excel needs to read accents and suits."""
    texts = [[str(value).encode(errors="replace").decode() for value in row] for row in rows]
    return Sheet([list(map(as_text, row)) for row in texts], ",", "utf-8", has_bom=True).as_saved()
