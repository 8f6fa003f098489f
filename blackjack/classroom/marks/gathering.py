"""A class's results: which copy of each lesson counted, and what there is to say of the files."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from blackjack.classroom.intake.sorting import Note
from blackjack.classroom.intake.submissions import NOBODY, Student, Upload
from blackjack.classroom.marks.work import Score, Work, not_handed_in
from blackjack.exercises.saved.lesson import Lesson


@dataclass
class Marks:
    """One student's results. `works` is by the lesson's name."""

    student: Student
    works: dict[str, Work] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)

    @property
    def total(self) -> Score:
        """The score over all the lessons, without stretches."""
        scores = [work.score() for work in self.works.values()]
        return Score(sum(each.correct for each in scores), sum(each.out_of for each in scores))

    @property
    def marked(self) -> int:
        """How many lessons there was work to mark for."""
        return sum(bool(work.file) for work in self.works.values())

    @property
    def late(self) -> bool:
        """Whether the platform says so. It costs nothing."""
        return any(upload.ticket.late for upload in self.uploads)

    @property
    def doubts(self) -> list[str]:
        """Any reason to think that this row is not, or not all, the named student's."""
        return [note.text for note in self.notes if note.doubt]


@dataclass
class ClassMarks:
    """Each student has a Work for each of the `lessons`: those set, or else all handed in."""

    students: list[Marks]
    lessons: list[str]
    notes: list[Note]


def gather(
    outcomes: Mapping[Student, Sequence[Work | Note]], were_set: Sequence[Lesson] = ()
) -> ClassMarks:
    """The results, from what came of each student's files."""
    students = [_marks(student, outcomes[student]) for student in sorted(outcomes, key=_by_name)]
    notes = [note for own in students for note in own.notes]
    notes.sort(key=lambda note: (not note.failed, not note.doubt))
    students = [marks for marks in students if marks.student != NOBODY]
    # A lesson that a student lacks is missing in the version that most of the class has.
    versions = Counter(work.lesson for marks in students for work in marks.works.values())
    usual = {lesson.name: lesson for lesson in reversed(were_set)}
    usual |= {lesson.name: lesson for lesson, _ in reversed(versions.most_common())}
    lessons = sorted(usual)
    for marks in students:
        marks.works = {
            name: marks.works.get(name) or not_handed_in(usual[name]) for name in lessons
        }
    return ClassMarks(students, lessons, notes)


def _marks(student: Student, outcomes: Sequence[Work | Note]) -> Marks:
    marks = Marks(student, notes=[outcome for outcome in outcomes if isinstance(outcome, Note)])
    works = [outcome for outcome in outcomes if isinstance(outcome, Work)]
    for work in sorted(works, key=Work.merit, reverse=True):
        best = marks.works.setdefault(work.lesson.name, work)
        if best is not work:
            text = (
                f"This copy of {work.lesson.name} scored {work.score()}. "
                f"The one that counted is {best.file}, with {best.score()}."
            )
            marks.notes.append(Note(work.file, text, failed=False))
    return marks


def _by_name(student: Student) -> tuple[str, Student]:
    letters = unicodedata.normalize("NFKD", student.name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), student
