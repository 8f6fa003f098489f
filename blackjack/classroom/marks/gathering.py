"""A class's results: each student's best answers, and what there is to say of the files."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blackjack.classroom.intake.names import is_same_person
from blackjack.classroom.intake.owners import NOBODY, Student
from blackjack.classroom.intake.sorting import FileNote, Pile
from blackjack.classroom.intake.uploads import Upload
from blackjack.classroom.marks.work import STATUSES, Answer, Work, not_handed_in
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.tally import Tally, best_version, tally


@dataclass
class Marks:
    """One student's results. `works` is by the lesson's name.

    `real_name` is how they or the gradebook write a name that Canvas has run together.
    """

    student: Student
    works: dict[str, Work]
    notes: list[FileNote]
    uploads: list[Upload]
    real_name: str = ""

    @property
    def total(self) -> Tally:
        """The score over all the lessons."""
        exercises = [each for work in self.works.values() for each in work.lesson.exercises]
        return tally(exercises, {name for work in self.works.values() for name in work.passed})

    @property
    def marked(self) -> bool:
        """Whether there was any work to mark."""
        return any(work.files for work in self.works.values())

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
    """Each student has a Work for each of the `lessons`: those set, or else all handed in.

    `ownerless` are the uploads that are in no student's row.
    """

    students: list[Marks]
    lessons: list[str]
    notes: list[FileNote]
    ownerless: list[Upload]


def gather(
    piles: Mapping[Student, Pile],
    works: Mapping[Student, Sequence[Work]],
    were_set: Sequence[Lesson] = (),
) -> ClassMarks:
    """The results, from what came of each run of each student's pile."""
    order = sorted(piles, key=_by_name)
    students = [_marks(student, piles[student], works.get(student, [])) for student in order]
    notes = list(dict.fromkeys(note for own in students for note in own.notes))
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
    return ClassMarks(students, lessons, notes, piles.get(NOBODY, Pile()).uploads)


def _marks(student: Student, pile: Pile, works: Sequence[Work]) -> Marks:
    """One student's marks. The best answer to each exercise counts, across all of their copies."""
    best: dict[str, Answer] = {}
    answers = [answer for work in works for answer in work.answers]
    for answer in sorted(answers, key=lambda answer: STATUSES.index(answer.verdict.status)):
        best.setdefault(answer.exercise.name, answer)
    passed = {name for work in works for name in work.passed}
    labels = [label for upload in pile.uploads for label in upload.labels]
    real_name = next((label for label in labels if is_same_person(student.name, label)), "")
    marks = Marks(student, {}, list(pile.notes), pile.uploads, real_name)
    for name in dict.fromkeys(work.lesson.name for work in works):
        copies = [work for work in works if work.lesson.name == name]
        lesson = best_version([work.lesson for work in copies], passed)
        marks.works[name] = Work(
            lesson,
            [best[each.name]._replace(exercise=each) for each in lesson.exercises],
            files=[file for work in copies for file in work.files],
            modules={file: text for work in copies for file, text in work.modules.items()},
            bad_cells=list({c.code: c for work in copies for c in work.bad_cells}.values()),
            entry=max((work.entry for work in copies if work.entry), default=None),
        )
        if len(copies) > 1:
            text = f"These all hold {name}. The best answer to each exercise counts."
            marks.notes.append(FileNote("; ".join(marks.works[name].files), text, failed=False))
    return marks


def _by_name(student: Student) -> tuple[str, Student]:
    letters = unicodedata.normalize("NFKD", student.name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), student
