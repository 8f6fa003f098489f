"""Writes the results as CSV files for a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from blackjack.classroom.marks.gathering import ClassMarks

Row = list[str | int]


def answer_rows(results: ClassMarks) -> Iterator[Row]:
    """A row for each student and exercise."""
    yield ["student", "id", "lesson", "exercise", "status", "message"]
    for marks in results.students:
        for lesson, work in marks.works.items():
            for answer in work.answers:
                verdict = answer.verdict
                yield [*marks.student, lesson, verdict.exercise, verdict.status, verdict.message]


def mark_rows(results: ClassMarks) -> Iterator[Row]:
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
        row: Row = [*marks.student]
        for work in marks.works.values():
            for score in work.score(), work.score(stretch=True):
                row += [score.correct if work.file else "", score.out_of]
        yield [*row, *(cells[number] for cells in remarks.values())]


def write_sheet(path: Path, rows: Iterable[Row]) -> None:
    """Excel needs the byte-order mark to read accents and suits."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.writer(file).writerows([as_text(str(value)) for value in row] for row in rows)


def as_text(value: str) -> str:
    """One line that no spreadsheet will run, even one that splits its columns at semicolons.

    >>> print(as_text("=1+1"), as_text("one;@two"), as_text("2 - 1"))
    '=1+1 one;'@two 2 - 1
    """
    line = " ".join(re.sub(r"[\x00-\x1f]", " ", value).split())
    return re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", line)
