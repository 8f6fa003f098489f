"""Reads a teacher's Canvas export or Moodle grading worksheet, and finds the column to fill."""

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from blackjack.classroom.intake.platforms import CANVAS, MOODLE
from blackjack.classroom.intake.spreadsheets import Sheet, read_sheet
from blackjack.exercises.saved.files import Refused, refusals_about

CANVAS_ASSIGNMENT = re.compile(r"(?s)(.*) \(\d+\)")
PARTICIPANT = re.compile(r"\D*[^\d\s]\s*(\d+)")  # Its word is in the teacher's language.
NEITHER = (
    "It is neither a Canvas export, whose headings start with the student's name and ID, nor a "
    "Moodle grading worksheet, whose rows start with a participant's number. Give the .csv file "
    "as downloaded."
)


class Line(NamedTuple):
    """A student's row."""

    id: str
    name: str
    cells: list[str]


@dataclass
class Roster:
    """A sheet and its students. `column` is the one to fill, out of `maximum`."""

    platform: str
    sheet: Sheet
    students: list[Line]
    column: int
    maximum: Fraction


def read_roster(path: Path, column: str | None) -> Roster:
    """The sheet in a file. `column` is what the teacher called the one to fill, if anything."""
    with refusals_about(path):
        if not (sheet := read_sheet(path, _find_headings)):
            raise Refused(NEITHER)
        rows = sheet.rows
        for row in rows:
            if "".join(row[len(rows[0]) :]).strip():
                raise Refused(f"The row that starts {row[0]!r} has more cells than headings.")
            row += [""] * (len(rows[0]) - len(row))
        if _canvas_id_column(rows[0]):
            platform, students, maxima = CANVAS, _canvas_students(rows), _canvas_maxima(rows)
        else:
            students = _moodle_students(rows)
            platform, maxima = MOODLE, _moodle_maxima(rows[0], students)
        return Roster(platform, sheet, students, *_chosen_column(rows[0], maxima, column))


def _find_headings(rows: list[list[str]]) -> int | None:
    """Canvas's headings, or else the first row of four cells, if Moodle's rows follow it."""
    for at, row in enumerate(rows):
        if len(row) > 3 and _canvas_id_column(row):
            return at
    for at, row in enumerate(rows):
        if sum(map(bool, row)) > 3:
            return at if _moodle_students(rows[at:]) else None
    return None


def _canvas_id_column(headings: list[str]) -> int | None:
    """Where ID is: after Student, or after LastName and FirstName."""
    match [heading.strip().casefold() for heading in headings]:
        case [first, "id", *_] if "student" in first:
            return 1
        case ["lastname", "firstname", "id", *_]:
            return 2
    return None


def _canvas_students(rows: list[list[str]]) -> list[Line]:
    """Each student's line in a Canvas export. An id loses any decimals or commas."""
    at = _canvas_id_column(rows[0]) or 1
    return [
        Line(re.sub(r"[.,]0{1,2}$|\D", "", row[at].strip()), ", ".join(row[:at]).strip(), row)
        for row in rows[1:]
        if row[at].strip() and "points possible" not in row[0].casefold()
    ]


def _moodle_students(rows: list[list[str]]) -> list[Line]:
    found = [(PARTICIPANT.fullmatch(row[0].strip()), row) for row in rows[1:] if len(row) > 1]
    return [Line(match[1], row[1].strip(), row) for match, row in found if match]


def _canvas_maxima(rows: list[list[str]]) -> dict[int, str]:
    """The maximum of each column that has one. A read-only column has none."""
    for row in rows:
        if "points possible" in row[0].casefold():
            return {at: cell for at, cell in enumerate(row) if re.search(r"\d", cell)}
    raise Refused("It has no row of Points Possible, so no maximum. Export it again.")


def _moodle_maxima(headings: list[str], students: list[Line]) -> dict[int, str]:
    """The grade's column, with its maximum. That follows it, and is the same in every row."""
    after = {at: {line.cells[at + 1] for line in students} for at in range(len(headings) - 1)}
    found = [at for at in after if headings[at].strip().casefold() == "grade"]
    if not found:  # In another language, a maximum has a point or a comma, as an id does not.
        found = [at for at, own in after.items() if len(own) == 1 and number(min(own))]
        found = [at for at in found if re.search("[.,]", min(after[at]))] or found
        found = [at for at in found if at + 1 not in found]  # Everyone may have one grade.
    return {at: min(after[at]) for at in found}


def _chosen_column(
    headings: list[str], maxima: dict[int, str], wanted: str | None
) -> tuple[int, Fraction]:
    """The place and maximum of the column with this heading or title, or else of the only one."""
    if not maxima:
        raise Refused("It has no column for a grade, with a maximum.")
    names = {at: headings[at].strip() for at in maxima}
    fits = list(maxima)
    if wanted:
        titles = {at: CANVAS_ASSIGNMENT.sub(r"\1", name) for at, name in names.items()}
        word = wanted.strip().casefold()
        fits = [at for at in maxima if names[at].casefold() == word]
        fits = fits or [at for at in maxima if titles[at].casefold() == word]
    if len(fits) != 1:
        choices = "".join(f'\n  --column "{names[at]}"' for at in fits or maxima)
        problem = f"No single column is called {wanted!r}. " if wanted else ""
        raise Refused(f"{problem}Say which column to fill in:{choices}")
    if not (maximum := number(maxima[fits[0]])):
        raise Refused(
            f"{names[fits[0]]} is out of {maxima[fits[0]].strip()!r}. "
            "A score can be scaled only to a plain number above 0, such as 10 or 7.5."
        )
    return fits[0], maximum


def number(text: str) -> Fraction | None:
    """A number with a decimal point or comma. "1,000" could be either 1 or 1000, so it is none.

    >>> [str(number(text)) for text in ["7,50", "1,000.00", "1.000,00", "1,000", "A-F"]]
    ['15/2', '1000', '1000', 'None', 'None']
    """
    found = re.fullmatch(r"(\d+|\d+(?:[., ]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", text.strip())
    return Fraction(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None
