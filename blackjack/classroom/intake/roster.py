"""Reads a teacher's Canvas export or Moodle grading worksheet, and finds the column to fill."""

import codecs
import csv
import io
import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from blackjack.classroom.intake.platforms import CANVAS, MOODLE
from blackjack.files import Refused, read_file

CANVAS_ASSIGNMENT = re.compile(r"(?s)(.*) \(\d+\)")
PARTICIPANT = re.compile(r"\D*[^\d\s]\s*(\d+)")  # Its word is in the teacher's language.
NEITHER = (
    "It is neither a Canvas export, whose headings start with Student and ID, nor a Moodle grading "
    "worksheet, whose rows start with a participant's number. Give the .csv file as downloaded."
)

Row = list[str]


class Line(NamedTuple):
    """A student's row."""

    id: str
    name: str
    cells: Row


@dataclass
class Roster:
    """A sheet, from its headings down. `column` is the one to fill, out of `maximum`."""

    platform: str
    rows: list[Row]
    students: list[Line]
    column: int
    maximum: Fraction
    delimiter: str
    has_mark: bool  # Whether it began with a byte-order mark.

    @property
    def heading(self) -> str:
        return self.rows[0][self.column]


def read_roster(path: Path, column: str | None) -> Roster:
    """The sheet in a file. Bytes that are not UTF-8 are kept as they are, to be written back."""
    try:
        content = read_file(path)
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            content = content.decode("utf-16", "replace").encode()
        text = content.decode("utf-8-sig", "surrogateescape")
        for delimiter in ",;\t":
            if found := _table(text, delimiter):
                platform, rows = found
                students = _students(platform, rows)
                at, maximum = _column(platform, rows, students, column)
                has_mark = content.startswith(codecs.BOM_UTF8)
                return Roster(platform, rows, students, at, maximum, delimiter, has_mark)
        raise Refused(NEITHER)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def _table(text: str, delimiter: str) -> tuple[str, list[Row]] | None:
    try:
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = [row for row in lines if "".join(row).strip()]
    except csv.Error:
        return None
    for at, row in enumerate(rows):
        if len(row) > 3 and "student" in row[0].casefold() and row[1].strip().upper() == "ID":
            return CANVAS, rows[at:]
    rows = list(dropwhile(lambda row: sum(map(bool, row)) < 4, rows))  # A title, or "sep=;".
    is_moodles = any(PARTICIPANT.fullmatch(row[0].strip()) for row in rows[1:])
    return (MOODLE, rows) if is_moodles else None


def _students(platform: str, rows: list[Row]) -> list[Line]:
    students = []
    for row in rows[1:]:
        if "".join(row[len(rows[0]) :]).strip():
            raise Refused(f"The row that starts {row[0]!r} has more cells than there are headings.")
        row += [""] * (len(rows[0]) - len(row))
        first, second = row[0].strip(), row[1].strip()
        if platform == CANVAS and first and second and "points possible" not in first.casefold():
            students.append(Line(re.sub(r"[.,]0{1,2}$|\D", "", second), first, row))
        elif platform == MOODLE and (found := PARTICIPANT.fullmatch(first)):
            students.append(Line(found[1], second, row))
    return students


def _column(
    platform: str, rows: list[Row], students: list[Line], wanted: str | None
) -> tuple[int, Fraction]:
    headings = [heading.strip() for heading in rows[0]]
    if platform == CANVAS:
        points = next((row for row in rows if "points possible" in row[0].casefold()), None)
        if not points:
            raise Refused("It has no row of Points Possible, so no maximum. Export it again.")
        maxima = {
            at: points[at]
            for at, heading in enumerate(headings)
            if CANVAS_ASSIGNMENT.fullmatch(heading) or re.search(r"\d", points[at])
        }
    else:  # The grade is followed by its maximum, which is the same in every row.
        after = {at: {line.cells[at + 1] for line in students} for at in range(len(headings) - 1)}
        maxima = {at: min(own) for at, own in after.items() if len(own) == 1 and _number(min(own))}
        named = [at for at, heading in enumerate(headings[:-1]) if heading.casefold() == "grade"]
        if not named:  # In another language, it has a point or a comma, as an id does not.
            named = [at for at in maxima if re.search("[.,]", maxima[at])] or [*maxima]
            named = [at for at in named if at + 1 not in named]  # Everyone may have one grade.
        maxima = {at: maxima.get(at, min(after[at])) for at in named}
    fits = [at for at in maxima if not wanted or headings[at] == wanted.strip()]
    if wanted and not fits:
        titles = {at: CANVAS_ASSIGNMENT.sub(r"\1", headings[at]).casefold() for at in maxima}
        fits = [
            at
            for at in maxima
            if wanted.strip().casefold() in (titles[at], headings[at].casefold())
        ]
    if not maxima:
        raise Refused("It has no column for a grade, with a maximum.")
    if len(fits) != 1:
        choices = "".join(f'\n  --column "{headings[at]}"' for at in fits or maxima)
        problem = f"No single column is called {wanted!r}. " if wanted else ""
        raise Refused(f"{problem}Say which column to fill in:{choices}")
    if not (maximum := _number(maxima[fits[0]])):
        raise Refused(
            f"{headings[fits[0]]} is out of {maxima[fits[0]].strip()!r}. "
            "A score can be scaled only to a plain number above 0, such as 10 or 7.5."
        )
    return fits[0], maximum


def _number(text: str) -> Fraction | None:
    """A number with a decimal point or comma. "1,000" could be either 1 or 1000, so it is none.

    >>> [str(_number(text)) for text in ["7,50", "1,000.00", "1.000,00", "1,000", "A-F"]]
    ['15/2', '1000', '1000', 'None', 'None']
    """
    found = re.fullmatch(r"(\d+|\d+(?:[., ]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", text.strip())
    return Fraction(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None
