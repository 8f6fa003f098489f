"""Works out whose each file is. Files share a row only on evidence that they are one student's.

The best evidence is a platform's name for a file, then the label in a zip from `hand_in`, then a
folder's name, and then the file's own. A file with none of these has a row to itself.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import ESCAPED, File
from blackjack.classroom.intake.names import (
    CLASS,
    COPY,
    ENDING,
    Namer,
    is_same_person,
    spelling,
)
from blackjack.classroom.intake.platforms import CANVAS, MOODLE, Ticket, tickets
from blackjack.exercises.saved.label import LABEL, name_on
from blackjack.files import Refused, read_file

UNCLEAR = (
    "Nothing shows for sure whose this is, so it has a row of its own. Put it in a folder with the "
    "student's full name, such as Ann Lee/, and mark again."
)
GARBLED = (
    "Its name is in a code page that the zip does not give, so each unknown letter is shown as a % "
    "and a number. Unpack the zip on the computer that made it, and mark that folder."
)
UNREAD = "?"  # Among a file's lessons: it should be a notebook, but there is no telling which.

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


class _Owner(NamedTuple):
    """Namesakes are told apart by `id`, or by `where` they were found."""

    name: str
    id: str = ""
    where: str = ""
    doubt: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.name if self.doubt == UNCLEAR else spelling(self.name), self.id, self.where


def by_student(
    files: list[File], lessons: Collection[str], held: Mapping[File, Collection[str]] | None = None
) -> dict[Student, list[Upload]]:
    """Each student's files. `held` gives the lessons in each. Those with no owner are NOBODY's."""
    if held is None:
        held = {file: [UNREAD] for file in files if file.kind == ".ipynb"}
    namer, labels = Namer(lessons), _labels(files)
    plain = _Folders([file for file in files if file not in labels], held, namer)
    issued = tickets([file.name for file in files], namer, plain.is_crowd)
    folders = _Folders([f for f in files if f not in labels and f.name not in issued], held, namer)
    namesakes = _namesakes(issued.values())
    owners: dict[tuple[str, str, str], _Owner] = {}
    found = defaultdict(list)
    for file in files:
        ticket, label = issued.get(file.name, Ticket()), labels.get(file, "")
        if ticket.platform:
            owner = _from_ticket(ticket, label, namesakes)
        elif label:
            owner = _Owner(label, where=_classes(file.name.parent))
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


def _labels(files: list[File]) -> dict[File, str]:
    """The name on each file that `hand_in` packed: those beside a label, or in folders there."""
    names = {}
    for file in files:
        if file.name.name == LABEL and not file.fault:
            with suppress(Refused):  # It is listed later, like any file that was of no use.
                names[file.name.parent] = name_on(read_file(file.path))
    labels = {}
    for file in files:
        for folder in file.name.parents:
            if folder in names:
                labels[file] = names[folder]
            if folder in names or folder.suffix.lower() == ".zip":
                break
    return labels


def _namesakes(issued: Collection[Ticket]) -> set[str]:
    """The names that two students have in one download, as all do in Moodle's blind marking."""
    counts = Counter(at[:2] for at in {(t.name, t.download, t.id) for t in issued})
    return {name for (name, _), count in counts.items() if count > 1}


def _from_ticket(ticket: Ticket, label: str, namesakes: set[str]) -> _Owner:
    doubt = ""
    is_anonymous = ticket.name == "Participant" or (ticket.platform == CANVAS and not ticket.id)
    if label and not is_anonymous and not is_same_person(ticket.name, label):
        doubt = f"{ticket.platform} has this from {ticket.name}, but the name inside is {label}."
    if ticket.platform == CANVAS:  # An anonymous token can differ from another in case alone.
        return _Owner(ticket.name, ticket.id or ticket.name, doubt=doubt)
    # Moodle gives a student a new number for each assignment.
    number = ticket.id if ticket.platform == MOODLE and ticket.name in namesakes else ""
    return _Owner(ticket.name, number, _classes(ticket.download), doubt)


def _classes(folder: Name) -> str:
    return "/".join(found[0] for found in CLASS.finditer(str(folder)))


class _Folders:
    """Files that have only their own names, and their folders', to say whose they are."""

    def __init__(
        self, files: list[File], held: Mapping[File, Collection[str]], namer: Namer
    ) -> None:
        self.held, self.name_in = held, namer.name_in
        self.work: dict[Name, list[File]] = defaultdict(list)  # All that is under each folder.
        self.inside: dict[Name, set[Name]] = defaultdict(set)
        for file in files:
            for folder in file.name.parents if held.get(file) else []:
                self.work[folder].append(file)
                if folder.name:
                    self.inside[folder.parent].add(folder)
        self.is_crowd = cache(self._is_crowd)

    def owner(self, file: File) -> _Owner:
        """The outermost folder that is one student's, or else the name in the file's own."""
        for folder in reversed(file.name.parents[:-1]):
            if self._is_a_students(folder):
                name = self.name_in(folder.name)
                if folder.suffix.lower() == ".zip" and self._clashes(name, folder):
                    return _Owner(str(folder), doubt=UNCLEAR)
                return _Owner(name, where=self._where(folder.parent))
        folder, name = file.name.parent, self.name_in(file.name.name)
        beside = self.work[folder]
        # Lessons with no name on them, and one of each, are a student's own folder.
        is_one_set = beside and not self._names(folder) and self._most_copies(folder) == 1
        if is_one_set and (not name or file.kind in (".py", ".ipynb")):
            zips = [each for each in file.name.parents if each.suffix.lower() == ".zip"]
            place = [*zips, folder][0]
            return _Owner(str(place) if place.name else "Unnamed", doubt=UNCLEAR)
        if self.held.get(file):
            if name and not self._clashes(name, file.name):
                return _Owner(name, where=self._where(folder))
            return _Owner(str(file), doubt=UNCLEAR)
        is_known = spelling(name) in {spelling(self.name_in(each.name.name)) for each in beside}
        if name and (is_known or (ENDING.search(file.name.name) and file.kind != ".py")):
            return _Owner(name, where=self._where(folder))
        return _Owner("")

    def _is_a_students(self, folder: Name) -> bool:
        if not self.name_in(folder.name) or self.is_crowd(folder):
            return False
        if not (names := set().union(*self._names(folder).values())):
            return True
        if self._is_alone(folder):  # It may only be a wrapper round the download.
            return len(names) == 1 and any(file.name.parent == folder for file in self.work[folder])
        # Among classes, one that has a single student in it is a class too.
        siblings = self.inside[folder.parent]
        return 2 * sum(map(self.is_crowd, siblings)) < len(siblings)

    def _is_alone(self, folder: Name) -> bool:
        return len(self.work[folder]) == len(self.work[Name()])

    def _is_crowd(self, folder: Name) -> bool:
        """Whether a folder holds one lesson under two names, or looks like a shared drive."""
        names = self._names(folder)
        if any(len(own | names.get(UNREAD, set())) > 1 for own in names.values()):
            return True
        if any(map(self.is_crowd, self.inside[folder])) and names:
            return True
        is_only_a_name = self.name_in(folder.name) == folder.name and not re.search(
            r"\d", folder.name
        )
        return self._is_alone(folder) and self._most_copies(folder) > (2 if is_only_a_name else 1)

    def _names(self, folder: Name) -> dict[str, set[str]]:
        """The names under a folder, apart from its own, that each lesson is found with."""
        own = set(spelling(self.name_in(folder.name)).split())
        names = defaultdict(set)
        for file in self.work[folder]:
            parts = (spelling(self.name_in(part)) for part in file.name.relative_to(folder).parts)
            for name in [part for part in parts if set(part.split()) - own][:1]:
                for lesson in self.held[file]:
                    names[lesson].add(name)
        return names

    def _most_copies(self, folder: Name) -> int:
        copies = Counter(each for file in self.work[folder] for each in self.held[file])
        copies.pop(UNREAD, None)
        return max(copies.values(), default=1)

    def _clashes(self, name: str, place: Name) -> bool:
        """Sam and Sam (1) may be two students. Two with the same full name are taken for one."""
        beside = {file.name for file in self.work[place.parent]} | self.inside[place.parent]
        stems = Counter((at.parent, COPY.sub("", at.stem), at.suffix) for at in beside)
        count = stems[place.parent, COPY.sub("", place.stem), place.suffix]
        return count > 1 and " " not in spelling(name)

    def _where(self, folder: Name) -> str:
        """The class that a folder is, if the download has several."""
        named = [
            each.name
            for each in [*reversed(folder.parents), folder]
            if self.name_in(each.name) and not self._is_alone(each)
        ]
        return _classes(folder) or "/".join(named)
