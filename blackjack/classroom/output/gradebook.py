"""Fills in one column of the teacher's own gradebook. Work that fits no row is listed."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from blackjack.classroom.intake.names import is_same_person, words_of
from blackjack.classroom.intake.owners import Student
from blackjack.classroom.intake.platforms import CANVAS
from blackjack.classroom.intake.roster import Line, Roster, number
from blackjack.classroom.intake.sorting import Pile
from blackjack.classroom.marks.gathering import ClassMarks, Marks
from blackjack.exercises.saved.files import Refused

GIVE_THE_ID = "Give them their row's name and id in students.csv, and mark again with --students."


def require_one_lesson(piles: Iterable[Pile]) -> None:
    """Refuse to guess which of several lessons were set: a hand-in holds every lesson so far."""
    names = sorted({lesson.name for pile in piles for job in pile.jobs for lesson in job.lessons})
    if len(names) > 1:
        raise Refused(
            f"The work holds {', '.join(names)}. For the gradebook, say which lessons were set, "
            "as in --only 1,2."
        )


class Gradebook:
    """A sheet that is ready to be filled in."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        cells = [cell.strip() for row in roster.sheet.rows[1:] for cell in row]
        signs = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d+", cell))}
        self._has_commas = signs == {","} or (not signs and roster.sheet.delimiter == ";")
        self._filled = 0

    def fill(self, results: ClassMarks) -> list[str]:
        """Put the class's totals in the sheet, and say what was and was not filled."""
        found = [(marks, self._lines(marks.student)) for marks in results.students]
        said = []
        for marks, lines in found:
            # Where two students fit one row, the one with its id has it.
            rivals = [m for m, own in found if m is not marks and m.marked and own == lines]
            if not marks.marked:
                said.append(f"Not in gradebook.csv: {marks.student.name}, with nothing to mark.")
            elif len(lines) != 1:
                said.append(_left_out(marks, self._why_no_row(marks.student, lines)))
            elif rivals and not marks.student.id:
                said.append(_left_out(marks, f"other work is for the row of {lines[0].name} too"))
            else:
                said += self._fill(marks, lines[0])
        heading = self.roster.sheet.rows[0][self.roster.column]
        summary = (
            f"gradebook.csv has {self._filled} of its {len(self.roster.students)} rows filled in, "
            f"under {heading}: the total for {', '.join(results.lessons)}, "
            f"scaled to {self._written(Fraction(1))}."
        )
        return [summary, *said]

    def _fill(self, marks: Marks, line: Line) -> Iterator[str]:
        """Fill one row, unless that would lower its grade, and say what there is to know."""
        name, total = marks.student.name, marks.total
        old = line.cells[self.roster.column].strip()
        new = self._written(Fraction(total.correct, total.out_of))
        if is_same_person(name, line.name):
            marks.real_name = marks.real_name or " ".join(reversed(line.name.split(", ", 1)))
        elif self.roster.platform == CANVAS and not _is_spoilt_form(line.name, name):
            yield (
                f"The work of {name} is taken for that of {line.name}, by id. If that is wrong, "
                "or it is a group's, correct students.csv."
            )
        old_number = number(old)
        if old and (old_number is None or old_number > (number(new) or 0)):
            yield (
                f"{line.name} keeps the grade {old}, where this work gives {new}. To replace it, "
                "clear that cell in the export, and mark again."
            )
        else:
            line.cells[self.roster.column] = new
            self._filled += 1

    def _lines(self, student: Student) -> list[Line]:
        """The rows that could be this student's: by id if they have one, or else by exact name."""
        lines, name = self.roster.students, student.name
        if not student.id:
            return [line for line in lines if line.name and words_of(line.name) == words_of(name)]
        lines = [line for line in lines if line.id == student.id]
        if self.roster.platform == CANVAS:
            return lines
        # In Moodle, a group's number can be some participant's too. So the name must fit as well.
        return [
            line
            for line in lines
            if (line.name and set(words_of(line.name)) <= set(words_of(name)))
            or _is_spoilt_form(line.name, name)
            or _is_blind(name, line)
        ]

    def _why_no_row(self, student: Student, lines: list[Line]) -> str:
        """Why a student has no one row in the gradebook. `lines` are those that fit them."""
        if lines:
            return "several rows have that name"
        for line in self.roster.students:
            if _is_spoilt_form(line.name, student.name):
                return f"Excel's code page has spoilt the letters of the name {line.name}"
        return "no row has that name and id" if student.id else "no row has that name"

    def _written(self, share: Fraction) -> str:
        text = f"{float(share * self.roster.maximum):.2f}".rstrip("0").removesuffix(".")
        return text.replace(".", ",") if self._has_commas else text


def _left_out(marks: Marks, why: str) -> str:
    return (
        f"Not in gradebook.csv: {marks.student.name}, with {marks.total}, as {why}. {GIVE_THE_ID}"
    )


def _is_blind(name: str, line: Line) -> bool:
    """Whether a name is only Moodle's word for a participant, in any language."""
    return re.sub(r"[\W\d_]", "", name) == re.sub(r"[\W\d_]", "", line.cells[0])


def _is_spoilt_form(written: str, name: str) -> bool:
    """Whether a sheet's name could be this one, after a code page has spoilt all but its ASCII."""
    is_spoilt = re.search("[?\ufffd\udc80-\udcff]|[ÃÅÄ][^ -~]", written)
    plain_written, plain_name = (re.sub(r"[^ -~]|\?", "", each) for each in (written, name))
    return bool(is_spoilt) and is_same_person(plain_name, plain_written)
