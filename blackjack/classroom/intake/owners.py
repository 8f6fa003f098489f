"""Works out whose each upload is. The teacher's `students.csv` has the last word.

The owner is the platform's id, else the student's folder, else the name inside a zip from
`hand_in`, else what is left of the file's name. Where that does not decide, the row is flagged.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from blackjack.classroom.intake.folders import Claim, claims_in, have_a_lesson_twice
from blackjack.classroom.intake.names import ESCAPED, Namer, shares_a_word, spelling
from blackjack.classroom.intake.platforms import CANVAS
from blackjack.classroom.intake.uploads import Upload

ASK = "Say whose it is in students.csv, and mark again with --students."
NAMELESS = "Nothing shows whose this is, so it has a row of its own."
TWICE = "Other work has the same name, and may be a namesake's, so it has a row of its own."
GARBLED = "Its name is in a code page that the zip does not give, so each unknown letter is a %."


class Student(NamedTuple):
    """Whose row it is. `id` is Canvas's, Moodle's or the one in `students.csv`, if any."""

    name: str
    id: str = ""


NOBODY = Student("")


def by_student(
    uploads: list[Upload], namer: Namer, named: Mapping[Upload, list[Student]]
) -> dict[Student, list[Upload]]:
    """Each student's uploads, given those that the teacher has `named`. The rest are NOBODY's."""
    owners = dict.fromkeys(uploads, [NOBODY])
    same_name = defaultdict(list)
    for claim in _claims(uploads, namer):
        same_name[spelling(claim.name)].append(claim)
    for claims in same_name.values():
        for student, own in _rows(claims):
            owners |= dict.fromkeys(own, [student])
            for upload in own:
                upload.doubt = upload.doubt or _doubt(student, upload)
    for upload, students in named.items():
        owners[upload], upload.doubt, upload.is_clear = students, "", True
    everyone = [student for students in [*named.values(), *owners.values()] for student in students]
    for upload in named:
        ticket = upload.ticket
        if ticket.platform == CANVAS and ticket.id not in {student.id for student in everyone}:
            upload.doubt = f"It came from {ticket.name}, id {ticket.id}, who now has no work."
    rows = defaultdict(list)
    for upload, students in owners.items():
        for student in students:
            rows[_as_first_written(student, everyone)].append(upload)
    return dict(rows)


def _claims(uploads: list[Upload], namer: Namer) -> Iterator[Claim]:
    """A claim for each student that a platform names, and then those of each download's folders."""
    ticketed, others = defaultdict(list), defaultdict(list)
    for upload in uploads:
        ticket = upload.ticket
        if ticket.platform:
            ticketed[ticket.name, ticket.id].append(upload)
        else:
            others[upload.download].append(upload)
    for (name, id), own in ticketed.items():
        yield Claim(name, own[0].name, own, id)
    for download, own in others.items():
        yield from claims_in(download, own, namer)


def _rows(claims: list[Claim]) -> Iterator[tuple[Student, list[Upload]]]:
    """One row for the claims that have one name, unless they may be two students'."""
    name, with_id = claims[0].name, [claim for claim in claims if claim.id]
    # Canvas's ids are for life, but Moodle gives a student a new one in each assignment's folder.
    sources = [
        CANVAS if c.uploads[0].ticket.platform == CANVAS else c.place.parent for c in with_id
    ]
    are_namesakes = len(set(sources)) < len(sources)
    if name and not are_namesakes and not have_a_lesson_twice(claim.uploads for claim in claims):
        uploads = [upload for claim in claims for upload in claim.uploads]
        yield Student(name, with_id[-1].id if with_id else ""), uploads
        return
    for claim in claims:
        if claim.id:
            if not are_namesakes:
                claim.uploads[0].doubt = TWICE
            yield Student(claim.name, claim.id), claim.uploads
            continue
        for upload in claim.uploads:
            upload.doubt, upload.is_clear = TWICE if name else NAMELESS, False
        yield Student(f"{claim.name} ({claim.place})" if name else str(claim.place)), claim.uploads


def _doubt(student: Student, upload: Upload) -> str:
    """Any reason to think that an upload's row has the wrong name."""
    ticket = upload.ticket
    is_anonymous = ticket.platform and ticket.name in (ticket.id, "Participant")
    for label in [] if is_anonymous else upload.labels:
        if spelling(label) != spelling(student.name) and not shares_a_word(label, student.name):
            return f"It is taken for the work of {student.name}, but the name inside is {label}."
    return GARBLED if ESCAPED.search(student.name) else ""


def _as_first_written(student: Student, everyone: list[Student]) -> Student:
    """The row for a student. One id is one student, and so is one name, unless it has two ids."""
    if student.id:
        return next(each for each in everyone if each.id == student.id)
    namesakes = [each for each in everyone if spelling(each.name) == spelling(student.name)]
    ids = {each.id for each in namesakes if each.id}
    if len(ids) == 1:
        return _as_first_written(Student(student.name, ids.pop()), everyone)
    return next(each for each in namesakes if not each.id)
