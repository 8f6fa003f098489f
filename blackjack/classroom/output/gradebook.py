"""Fills in one column of the teacher's own gradebook. Work that fits no row is listed."""

import csv
import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from blackjack.classroom.intake.names import is_same_person, words_of
from blackjack.classroom.intake.platforms import CANVAS, MOODLE
from blackjack.classroom.intake.roster import Line, Roster
from blackjack.classroom.intake.sorting import Pile
from blackjack.classroom.intake.submissions import Student
from blackjack.classroom.marks.gathering import ClassMarks, Marks
from blackjack.files import Refused


def require_one_assignment(piles: Mapping[Student, Pile]) -> None:
    """Refuse to guess what was set, where a stray lesson would lower everyone else's grade."""
    each = [{lesson.name for job in p.jobs for lesson in job.lessons} for p in piles.values()]
    counts, students = Counter(name for own in each for name in own), sum(map(bool, each))
    if any(2 * count < students for count in counts.values()):
        found = ", ".join(f"{name} from {count}" for name, count in sorted(counts.items()))
        raise Refused(
            f"Of {students} students, there is {found}. For the gradebook, say which lessons were "
            "set, as in --only 1,2."
        )


class Gradebook:
    """A sheet that is ready to be filled in."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        cells = [cell.strip() for row in roster.rows[1:] for cell in row]
        signs = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d+", cell))}
        self._has_commas = signs == {","} or (not signs and roster.delimiter == ";")

    def write(self, results: ClassMarks, path: Path) -> list[str]:
        """Write the sheet with the class's totals in it, and say what was and was not filled."""
        roster, said = self._roster, []
        found = [(marks, self._lines(marks)) for marks in results.students]
        claims = Counter(id(lines[0]) for marks, lines in found if marks.marked and len(lines) == 1)
        filled = 0
        for marks, lines in found:
            name = marks.student.name
            if not marks.marked:
                why = "nothing of theirs could be marked"
            elif len(lines) != 1:
                why = f"{'several rows are' if lines else 'no row is'} known to be theirs"
            elif claims[id(lines[0])] > 1:
                why = f"other work is for the row of {lines[0].name} too"
            elif lines[0].cells[roster.column].strip().upper() == "EX":
                why = "they are excused"
            else:
                lines[0].cells[roster.column] = self._written(Fraction(*marks.total))
                filled += 1
                if roster.platform == CANVAS and not _may_be(name, lines[0].name):
                    said.append(
                        f"The grade of {name} went to {lines[0].name}, by id. If that is a group, "
                        "its other members have none yet."
                    )
                continue
            score = f", with {marks.total}" if marks.marked else ""
            said.append(f"Not in gradebook.csv: {name}{score}, as {why}.")
        encoding = "utf-8-sig" if roster.has_mark else "utf-8"
        with path.open("w", encoding=encoding, errors="surrogateescape", newline="") as file:
            csv.writer(file, delimiter=roster.delimiter).writerows(roster.rows)
        return [
            f"gradebook.csv has {filled} of its {len(roster.students)} rows filled in, under "
            f"{roster.heading}: the total for {', '.join(results.lessons)}, "
            f"scaled to {self._written(Fraction(1))}.",
            *said,
        ]

    def _lines(self, marks: Marks) -> list[Line]:
        """The rows that could be this student's: by the platform's id, or else by exact name."""
        roster, name = self._roster, marks.student.name
        tickets = [upload.ticket for upload in marks.uploads]
        if ids := {ticket.id for ticket in tickets if ticket.platform == roster.platform}:
            lines = [line for line in roster.students if line.id in ids - {""}]
            if roster.platform == CANVAS:
                return lines
            # A group's number can be some participant's too. Blind marking shows no name at all.
            who = next(ticket.name for ticket in tickets if ticket.platform == MOODLE)
            return [line for line in lines if _may_be(who, line.name) or _is_blind(who, line)]
        # A username on a folder or from Blackboard is in no sheet, but the label inside may be.
        for each in [] if marks.doubts else [name, *(upload.label for upload in marks.uploads)]:
            if lines := [at for at in roster.students if words_of(at.name) == words_of(each) != []]:
                return lines
        return []

    def _written(self, share: Fraction) -> str:
        text = f"{float(share * self._roster.maximum):.2f}".rstrip("0").removesuffix(".")
        return text.replace(".", ",") if self._has_commas else text


def _is_blind(who: str, line: Line) -> bool:
    """Whether a name is only Moodle's word for a participant, in any language."""
    return re.sub(r"[\W\d_]", "", who) == re.sub(r"[\W\d_]", "", line.cells[0])


def _may_be(written: str, name: str) -> bool:
    """Excel may have saved the sheet in a code page, which leaves only the plain letters sure."""
    plain = (re.sub(r"[^ -~]|\?", "", each) for each in (written, name))
    return is_same_person(written, name) or (
        bool(re.search("[?\udc80-\udcff]", name)) and is_same_person(*plain)
    )
