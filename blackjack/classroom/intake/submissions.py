"""Works out whose each file is. Files share a row only on evidence that they are one student's.

The best evidence is a platform's name for a file, then the label in a zip from `hand_in`, then a
folder's name, and then the file's own. A file with none of these has a row to itself.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import ESCAPED, File
from blackjack.classroom.intake.loose import UNCLEAR, UNREAD, Folders, Owner, classes_in
from blackjack.classroom.intake.names import Namer, is_same_person, spelling, words_of
from blackjack.classroom.intake.platforms import BLACKBOARD, CANVAS, MOODLE, Ticket, tickets
from blackjack.exercises.saved.label import LABEL, name_on
from blackjack.files import Refused, read_file

GARBLED = (
    "Its name is in a code page that the zip does not give, so each unknown letter is shown as a % "
    "and a number. Unpack the zip on the computer that made it, and mark that folder."
)

Name = PurePosixPath


class Student(NamedTuple):
    """`id` is Canvas's or Moodle's, and otherwise empty."""

    name: str
    id: str = ""


NOBODY = Student("")


class Upload(NamedTuple):
    """A file, and its place in one student's work. A `doubt` about its owner is for the teacher."""

    file: File
    place: Name
    ticket: Ticket = Ticket()
    label: str = ""
    doubt: str = ""


def by_student(
    files: list[File], lessons: Collection[str], held: Mapping[File, Collection[str]] | None = None
) -> dict[Student, list[Upload]]:
    """Each student's files. `held` gives the lessons in each. Those with no owner are NOBODY's."""
    if held is None:
        held = {file: [UNREAD] for file in files if file.kind == ".ipynb"}
    namer, written = Namer(lessons), _labels(files)
    bundles = {file: folder for file in files if (folder := _bundle(file, written)) is not None}
    labels = {file: written[folder] for file, folder in bundles.items()}
    zips = Counter(map(spelling, written.values()))
    plain = Folders([file for file in files if file not in labels], held, namer)
    issued = tickets([file.name for file in files], namer, plain.is_crowd)
    folders = Folders([f for f in files if f not in labels and f.name not in issued], held, namer)
    namesakes = _namesakes(issued.values())
    owners: dict[tuple[str, str, str], Owner] = {}
    found = defaultdict(list)
    for file in files:
        ticket, label = issued.get(file.name, Ticket()), labels.get(file, "")
        if ticket.platform:
            owner = _from_ticket(ticket, label, namesakes)
        elif label:
            owner = _from_label(label, bundles[file], zips[spelling(label)])
        else:
            owner = folders.owner(file)
        doubt = owner.doubt or (GARBLED if ESCAPED.search(owner.name) else "")
        owners.setdefault(owner.key, owner)
        place = ticket.place if ticket.place.name else file.name
        found[owner.key].append(Upload(file, place, ticket, label, doubt))
    students = {key: Student(o.name, found[key][0].ticket.id) for key, o in owners.items()}
    repeats = Counter((spelling(name), id) for name, id in students.values())
    rows: dict[Student, list[Upload]] = defaultdict(list)
    for key, (name, id) in students.items():
        where = owners[key].where if name and repeats[spelling(name), id] > 1 else ""
        rows[Student(f"{name} ({where})" if where else name, id)] += found[key]
    return dict(rows)


def _labels(files: list[File]) -> dict[Name, str]:
    """The name on each folder or zip that `hand_in` packed."""
    names = {}
    for file in files:
        if file.name.name == LABEL and not file.fault:
            with suppress(Refused):  # It is listed later, like any file that was of no use.
                names[file.name.parent] = name_on(read_file(file.path))
    return names


def _bundle(file: File, labelled: Collection[Name]) -> Name | None:
    """The nearest folder with a label, short of leaving the file's own zip."""
    for folder in file.name.parents:
        if folder in labelled:
            return folder
        if folder.suffix.lower() == ".zip":
            break
    return None


def _from_label(label: str, bundle: Name, zips: int) -> Owner:
    """`zips` have this label. A teacher tells two Sams apart with a folder, such as Sam Lee/."""
    outside = [*(at for at in bundle.parents if at.suffix.lower() == ".zip"), bundle][0].parent
    if zips > 1 and set(words_of(label)) < set(words_of(outside.name)):
        return Owner(outside.name)
    if zips > 1 and len(words_of(label)) == 1:
        return Owner(f"{label} ({bundle})", doubt=UNCLEAR)
    return Owner(label, where=classes_in(outside))


def _namesakes(issued: Collection[Ticket]) -> set[str]:
    """The names that two students have in one download, as all do in Moodle's blind marking."""
    counts = Counter(at[:2] for at in {(t.name, t.download, t.id) for t in issued})
    return {name for (name, _), count in counts.items() if count > 1}


def _from_ticket(ticket: Ticket, label: str, namesakes: set[str]) -> Owner:
    doubt = ""
    is_anonymous = ticket.name == "Participant" or (ticket.platform == CANVAS and not ticket.id)
    is_username = ticket.platform == BLACKBOARD and any(w in ticket.name for w in words_of(label))
    if label and not (is_anonymous or is_username or is_same_person(ticket.name, label)):
        doubt = f"{ticket.platform} has this from {ticket.name}, but the name inside is {label}."
    if ticket.platform == CANVAS:  # An anonymous token can differ from another in case alone.
        return Owner(ticket.name, ticket.id or ticket.name, doubt=doubt)
    # Moodle gives a student a new number for each assignment.
    number = ticket.id if ticket.platform == MOODLE and ticket.name in namesakes else ""
    return Owner(ticket.name, number, classes_in(ticket.download), doubt)
