"""Works out whose each file is. Files share a row only on evidence that they are one student's.

The best evidence is a platform's name for a file, then a student's folder, then the label in a zip
from `hand_in`, and then the file's own name. A file with none of these has a row to itself.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import ESCAPED, File
from blackjack.classroom.intake.loose import UNCLEAR, UNREAD, Folders, Owner
from blackjack.classroom.intake.names import CLASS, Namer, is_same_person, spelling, words_of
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
    files: list[File], lessons: Collection[str], held: Mapping[File, Collection[str]]
) -> dict[Student, list[Upload]]:
    """Each student's files. `held` gives the lessons in each. Those with no owner are NOBODY's."""
    namer, written = Namer(lessons), _labels(files)
    bundles = {file: folder for file in files if (folder := _bundle(file, written)) is not None}
    labels = {file: written[folder] for file, folder in bundles.items()}
    issued = tickets({file.name: set(held.get(file, [])) - {UNREAD} for file in files}, namer)
    folders = Folders([file for file in files if file.name not in issued], held, labels, namer)
    namesakes = _namesakes(issued.values())
    claims = {}
    for file in files:
        if ticket := issued.get(file.name):
            claims[file] = _from_ticket(ticket, labels.get(file, ""), namesakes, folders)
        elif file in labels:
            claims[file] = _from_label(bundles[file], written, folders)
        else:
            claims[file] = folders.owner(file)
    classes = _classes(claims.values(), {folders.where(t.download) for t in issued.values()})
    found: dict[Owner, list[Upload]] = defaultdict(list)
    owners: dict[tuple[str, str, str], Owner] = {}  # As each was first spelt.
    for file, claim in claims.items():
        owner = claim._replace(where=classes[claim.where])
        ticket = issued.get(file.name, Ticket())
        place = ticket.place if ticket.place.name else file.name
        doubt = owner.doubt or (GARBLED if ESCAPED.search(owner.name) else "")
        upload = Upload(file, place, ticket, labels.get(file, ""), doubt)
        found[owners.setdefault(owner.key, owner)].append(upload)
    repeats = Counter((spelling(owner.name), own[0].ticket.id) for owner, own in found.items())
    rows: dict[Student, list[Upload]] = defaultdict(list)
    for (name, _, where, _), own in found.items():
        is_namesake = name and where and repeats[spelling(name), own[0].ticket.id] > 1
        rows[Student(f"{name} ({where})" if is_namesake else name, own[0].ticket.id)] += own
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


def _from_label(bundle: Name, written: Mapping[Name, str], folders: Folders) -> Owner:
    """A student's own folder outranks the label, so a teacher can tell two Sams apart."""
    label = written[bundle]
    packed = [*(at for at in bundle.parents if at.suffix.lower() == ".zip"), bundle][0]
    if (folder := folders.students_folder(packed)) and folder.suffix.lower() != ".zip":
        owner = Owner(folder.name, where=folders.where(folder.parent))
        if set(words_of(label)) <= set(words_of(folder.name)):
            return owner
        if len({folders.labels.get(file) for file in folders.work[folder]} - {None}) > 1:
            return Owner(f"{label} ({bundle})", doubt=UNCLEAR)  # It is not all the folder's work.
        if any(
            at != folder and at.suffix.lower() != ".zip" for at in folders.inside[folder.parent]
        ):
            return owner._replace(doubt=_other_name("The folder", folder.name, label, True))
    if len(words_of(label)) == 1 and [*map(spelling, written.values())].count(spelling(label)) > 1:
        return Owner(f"{label} ({bundle})", doubt=UNCLEAR)
    return Owner(label, where=folders.where(packed.parent))


def _other_name(source: str, name: str, label: str, may_be_username: bool) -> str:
    """The doubt, if a label does not fit the name that it came under."""
    is_username = may_be_username and len(words_of(name)) == 1
    fits = is_username and any(word in words_of(name)[0] for word in words_of(label))
    if not label or fits or is_same_person(name, label):
        return ""
    return f"{source} gives the name {name}, but the name inside is {label}."


def _classes(owners: Collection[Owner], downloads: Collection[str]) -> dict[str, str]:
    """One name for all the places that hold one class, as two weeks' do: most names recur.

    A single name in common is enough only between a platform's `downloads`.
    """
    rolls = defaultdict(set)
    for owner in owners:
        rolls[owner.where].add(spelling(owner.name))

    def is_one(one: str, other: str) -> bool:
        shared, fewest = rolls[one] & rolls[other], min(len(rolls[one]), len(rolls[other]))
        is_enough = len(shared) > 1 or (one in downloads and other in downloads)
        return is_enough and 2 * len(shared) > fewest and not CLASS.search(f"{one}/{other}")

    return {one: next(at for at in rolls if at == one or is_one(at, one)) for one in rolls}


def _namesakes(issued: Collection[Ticket]) -> set[str]:
    """The names that two students have in one download, as all do in Moodle's blind marking."""
    counts = Counter(at[:2] for at in {(t.name, t.download, t.id) for t in issued})
    return {name for (name, _), count in counts.items() if count > 1}


def _from_ticket(ticket: Ticket, label: str, namesakes: set[str], folders: Folders) -> Owner:
    platform, name = ticket.platform, ticket.name
    is_anonymous = name == "Participant" or (platform == CANVAS and not ticket.id)
    doubt = "" if is_anonymous else _other_name(platform, name, label, platform == BLACKBOARD)
    if platform == CANVAS:  # An anonymous token can differ from another in case alone.
        return Owner(name, ticket.id or name, doubt=doubt)
    # Moodle gives a student a new number for each assignment.
    number = ticket.id if platform == MOODLE and (is_anonymous or name in namesakes) else ""
    return Owner(name, number, folders.where(ticket.download), doubt)
