"""Whose a file is, when there are only its own name and its folders' to go by."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import File
from blackjack.classroom.intake.names import CLASS, ENDING, Namer, is_someone_else, spelling

UNCLEAR = (
    "Nothing shows for sure whose this is, so it has a row of its own. Put it in a folder with the "
    "student's full name, and no other name on it, as in Ann Lee/03_aces.ipynb. Then mark again."
)
UNREAD = "?"  # Among a file's lessons: it should be a notebook, but there is no telling which.
MAX_COPIES = 5  # Of one lesson, in one student's folder.

Name = PurePosixPath


class Owner(NamedTuple):
    """Namesakes are told apart by `id`, or by `where` they were found."""

    name: str
    id: str = ""
    where: str = ""
    doubt: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.name if self.doubt == UNCLEAR else spelling(self.name), self.id, self.where


class Folders:
    """Files that no platform has named. Some have `labels`, from `hand_in`."""

    def __init__(
        self,
        files: list[File],
        held: Mapping[File, Collection[str]],
        labels: Mapping[File, str],
        namer: Namer,
    ) -> None:
        # How many folders lie round all the work of the download, and so tell nobody apart.
        self._wrappers = len(commonprefix([file.name.parent.parts for file in held if held[file]]))
        self.held, self.labels, self.name_in = held, labels, cache(namer.name_in)
        self.work: dict[Name, list[File]] = defaultdict(list)  # All that is under each folder.
        self.inside: dict[Name, set[Name]] = defaultdict(set)
        for file in files:
            for folder in file.name.parents if held.get(file) else []:
                self.work[folder].append(file)
                if folder.name:
                    self.inside[folder.parent].add(folder)
        self._is_crowd = cache(self._holds_a_class)
        self._names, self._most_copies = cache(self._find_names), cache(self._count_copies)

    def owner(self, file: File) -> Owner:
        """The name of a student's folder, or else the name in the file's own."""
        if folder := self.students_folder(file.name):
            is_zip = folder.suffix.lower() == ".zip"
            name = self.name_in(folder.name) if is_zip else folder.name
            if is_zip and self._is_repeated(name, folder.parent):
                return Owner(str(folder), doubt=UNCLEAR)
            if self.held.get(file) and is_someone_else(self.name_in(file.name.name), name):
                return Owner(str(file), doubt=UNCLEAR)
            return Owner(name, where=self.where(folder.parent))
        folder, name = file.name.parent, self.name_in(file.name.name)
        beside = self.work[folder]
        # Lessons with no name on them, and one of each, are a student's own folder.
        is_one_set = beside and not self._names(folder) and self._most_copies(folder) == 1
        if is_one_set and (not name or file.kind in (".py", ".ipynb")):
            zips = [each for each in file.name.parents if each.suffix.lower() == ".zip"]
            place = [*zips, folder][0]
            return Owner(str(place if place.name else beside[0]), doubt=UNCLEAR)
        if self.held.get(file):
            # Among students' folders, one with two names in it may be a student's or a class.
            siblings = self.inside[folder.parent]
            is_odd = self.name_in(folder.name) and any(map(self._is_a_students, siblings))
            if name and not is_odd and not self._is_repeated(name, folder):
                return Owner(name, where=self.where(folder))
            return Owner(str(file), doubt=UNCLEAR)
        is_known = spelling(name) in {spelling(self.name_in(each.name.name)) for each in beside}
        if name and (is_known or (ENDING.search(file.name.name) and file.kind != ".py")):
            return Owner(name, where=self.where(folder))
        return Owner("")

    def students_folder(self, place: Name) -> Name | None:
        """The outermost folder round a place that is one student's."""
        return next(filter(self._is_a_students, reversed(place.parents[:-1])), None)

    def _is_a_students(self, folder: Name) -> bool:
        """Whether a folder has a name, and nothing in it or beside it shows that it is a class."""
        if not self.name_in(folder.name) or self._is_crowd(folder):
            return False
        names = set().union(*self._names(folder).values())
        if names and self._is_alone(folder):  # It may only be a wrapper round the download.
            return len(names) == 1 and any(file.name.parent == folder for file in self.work[folder])
        # Among classes, one that has only a student or two in it is a class too.
        siblings = self.inside[folder.parent]
        if names:
            return 2 * sum(map(self._is_crowd, siblings)) < len(siblings)
        drives = sum(self._most_copies(each) > MAX_COPIES for each in siblings)
        return self._most_copies(folder) == 1 or 2 * drives < len(siblings)

    def _is_alone(self, folder: Name) -> bool:
        return len(self.work[folder]) == len(self.work[Name()])

    def _holds_a_class(self, folder: Name) -> bool:
        """Whether a folder holds one lesson under two names, or looks like a shared drive."""
        names = self._names(folder)
        if any(len(own | names.get(UNREAD, set())) > 1 for own in names.values()):
            return True
        if any(map(self._is_crowd, self.inside[folder])) and names:
            return True
        copies = self._most_copies(folder)
        is_only_a_name = self.name_in(folder.name) == re.sub(r"\d", "", folder.name)
        if self._is_alone(folder) and (names or not is_only_a_name):
            return copies > 1
        fewest = min(map(self._most_copies, self.inside[folder.parent]), default=0)
        return copies > (2 if fewest > 2 else MAX_COPIES)

    def _find_names(self, folder: Name) -> dict[str, set[str]]:
        """The names under a folder, apart from its own, that each lesson is found with."""
        own = set(spelling(self.name_in(folder.name)).split())
        names = defaultdict(set)
        for file in self.work[folder]:
            label, path = self.labels.get(file), file.name.relative_to(folder).parts
            parts = map(spelling, [label] if label else map(self.name_in, path))
            for name in [part for part in parts if set(part.split()) - own][:1]:
                for lesson in [UNREAD] if label else self.held[file]:
                    names[lesson].add(name)
        return names

    def _count_copies(self, folder: Name) -> int:
        copies = Counter(each for file in self.work[folder] for each in self.held[file])
        copies.pop(UNREAD, None)
        return max(copies.values(), default=1)

    def _is_repeated(self, name: str, folder: Name) -> bool:
        """Twice with one lesson, a name may be two students', or no name but "Mon devoir"."""
        found = {
            (lesson, part)
            for file in self.work[folder]
            if file.kind != ".py" or " " not in spelling(name)  # Modules are often sent twice.
            for part in file.name.relative_to(folder).parts[:1]
            if spelling(self.name_in(part)) == spelling(name)
            for lesson in set(self.held[file]) - {UNREAD}
        }
        return len(found) > len(dict(found))

    def where(self, folder: Name) -> str:
        """What the folders down to this one say of a class, such as "Period 1" or "Red"."""
        named = [part for part in folder.parts[self._wrappers :] if self.name_in(part)]
        return "/".join(CLASS.findall(str(folder)) or named)
