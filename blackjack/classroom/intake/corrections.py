"""Reads a teacher's corrected `students.csv`, which says whose each upload is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from blackjack.classroom.intake.owners import Student
from blackjack.classroom.intake.spreadsheets import as_text, read_sheet
from blackjack.classroom.intake.uploads import Upload
from blackjack.exercises.saved.files import Refused, refusals_about

HEADINGS = ["file", "student", "id"]


def read_corrections(path: Path) -> dict[str, list[Student]]:
    """The students that a sheet gives for each file. A row with neither name nor id gives none."""
    with refusals_about(path):
        sheet = read_sheet(path, _find_headings)
    if not sheet:
        raise Refused(f"{path} has no headings file, student and id. Start from a students.csv.")
    headings = [heading.strip().casefold() for heading in sheet.rows[0]]
    found: dict[str, list[Student]] = defaultdict(list)
    for row in sheet.rows[1:]:
        if re.search("[\udc80-\udcff]", "".join(row)):  # These stand for bytes that are not UTF-8.
            raise Refused(f"{path} has lost its accents. In Excel, save it as CSV UTF-8.")
        cells = dict(zip(headings, row, strict=False))
        file, name, id = (_unguarded(cells.get(heading, "")) for heading in HEADINGS)
        id = re.sub(r"[.,]0+$", "", id)  # A spreadsheet may give a whole number decimals.
        student = Student(name or id, id)
        file = as_text(file.replace("\\", "/"))  # Spelt as `named_uploads` looks it up.
        others = found[file]
        if student.name and student not in others:
            if id and id in [other.id for other in others]:
                raise Refused(f"{path} gives {file} to two students with the id {id}. Change one.")
            others.append(student)
    return {file: students for file, students in found.items() if students}


def _find_headings(rows: list[list[str]]) -> int | None:
    for at, row in enumerate(rows):
        if {"file", "student"} <= {cell.strip().casefold() for cell in row}:
            return at
    return None


def _unguarded(cell: str) -> str:
    """A cell's text, without the ' that kept a spreadsheet from running it."""
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    return re.sub(r"(^|;)'(?=[ \"]*[-=+@])", r"\1", text)


def named_uploads(
    corrections: dict[str, list[Student]], uploads: Sequence[Upload]
) -> tuple[dict[Upload, list[Student]], list[str]]:
    """Whose each upload is by the sheet, and the sheet's files that fit no upload.

    A row may name a folder. It may leave off the download's name, as a sheet does if it was made
    from one download. It then means the first download that has such a file.
    """
    by_name = defaultdict(list)
    for upload in uploads:
        for place in upload.name, *upload.name.parents[:-1]:
            by_name[as_text(str(place))].append(upload)
    for name, own in list(by_name.items()):
        by_name.setdefault(as_text(name.removeprefix(f"{as_text(str(own[0].download))}/")), own)
    named: dict[Upload, list[Student]] = {}
    for file in sorted(corrections, key=len):  # A file's own row overrules its folder's.
        named |= dict.fromkeys(by_name.get(file, []), corrections[file])
    return named, [file for file in corrections if file not in by_name]
