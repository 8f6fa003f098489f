"""Whose a file is, when there are only its own name and its folders' to go by."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import File
from blackjack.classroom.intake.names import CLASS, COPY, ENDING, Namer, spelling

UNCLEAR = (
    "Nothing shows for sure whose this is, so it has a row of its own. Put it in a folder with the "
    "student's full name, such as Ann Lee/, and mark again."
)
UNREAD = "?"  # Among a file's lessons: it should be a notebook, but there is no telling which.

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


def classes_in(folder: Name) -> str:
    """The classes that a path names, such as "Period 1"."""
    return "/".join(found[0] for found in CLASS.finditer(str(folder)))


class Folders:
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

    def owner(self, file: File) -> Owner:
        """The outermost folder that is one student's, or else the name in the file's own."""
        for folder in reversed(file.name.parents[:-1]):
            if self._is_a_students(folder):
                is_zip = folder.suffix.lower() == ".zip"
                name = self.name_in(folder.name) if is_zip else folder.name
                if is_zip and self._clashes(name, folder):
                    return Owner(str(folder), doubt=UNCLEAR)
                return Owner(name, where=self._where(folder.parent))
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
            is_odd = self.name_in(folder.name) and any(
                map(self._is_a_students, self.inside[folder.parent])
            )
            if name and not is_odd and not self._clashes(name, file.name):
                return Owner(name, where=self._where(folder))
            return Owner(str(file), doubt=UNCLEAR)
        is_known = spelling(name) in {spelling(self.name_in(each.name.name)) for each in beside}
        if name and (is_known or (ENDING.search(file.name.name) and file.kind != ".py")):
            return Owner(name, where=self._where(folder))
        return Owner("")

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
        if self._is_alone(folder) and (names or not is_only_a_name):
            return self._most_copies(folder) > 1
        return min(map(self._most_copies, self.inside[folder.parent]), default=0) > 2 and bool(
            self.work[folder]
        )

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
        return classes_in(folder) or "/".join(named)
