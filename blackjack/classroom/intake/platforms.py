"""Reads the names that Canvas, Moodle, Blackboard and Teams give to what was handed in."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.names import ENDING, Namer

BLACKBOARD, CANVAS, MOODLE = "Blackboard", "Canvas", "Moodle"
NUMBER = r"[1-9]\d*"
CANVAS_NAME = re.compile(
    # A short number before two long ones belongs to a group's name, such as team_1.
    r"(?P<name>.+?(?:_\d\d?(?=_[1-9]\d\d+_(?:[1-9]\d\d+_|(?:text|link)\.html)))?)"
    rf"(?P<late>_LATE|_late)?_(?P<id>{NUMBER})_"
    rf"(?:(?P<file>{NUMBER})_(?P<rest>.+)|(?:text|link)\.html)"
)
CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<name>[^\W_]{5})(?P<id>)_"
    rf"(?:(?P<file>{NUMBER})_(?P<rest>.+)|(?:text|link)\.html)"
)
MOODLE_NAME = re.compile(r"(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)")
BLACKBOARD_NAME = re.compile(r"(.+_.+?)_attempt_\d{4}(?:-\d\d){5}_?(.*)")
TEAMS_FOLDERS = ("Submitted files", "Working files")

Name = PurePosixPath


class Ticket(NamedTuple):
    """What a platform says of a file. `reply` is what its feedback must be called to go back.

    `download` is the folder that holds the class, and `place` is what the student called the file.
    """

    platform: str = ""
    name: str = ""
    id: str = ""
    download: Name = Name()
    place: Name = Name()
    late: bool = False
    reply: str = ""


def tickets(held: Mapping[Name, Collection[str]], namer: Namer) -> dict[Name, Ticket]:
    """A ticket for each file that a platform named. `held` gives every file's lessons."""
    names = list(held)
    found = dict(_teams(names)) | dict(_moodle(names)) | dict(_blackboard(names))
    return found | _canvas({name: held[name] for name in names if name not in found}, namer)


def _parts(names: Iterable[Name]) -> Iterator[tuple[Name, Name, str, tuple[str, ...]]]:
    """Each part of each name, with what is above and below it. The outermost comes last."""
    for name in names:
        for depth, part in reversed(list(enumerate(name.parts))):
            yield name, Name(*name.parts[:depth]), part, name.parts[depth + 1 :]


def _moodle(names: list[Name]) -> Iterator[tuple[Name, Ticket]]:
    for name, above, part, below in _parts(names):
        if found := MOODLE_NAME.fullmatch(part):
            who, number, place = found.groups()
            reply = f"{who.replace('_', ' ')}_{number}_assignsubmission_file/feedback.html"
            yield name, Ticket(MOODLE, who, number, above, Name(place, *below), reply=reply)


def _teams(names: list[Name]) -> Iterator[tuple[Name, Ticket]]:
    for name, above, part, below in _parts(names):
        if part in TEAMS_FOLDERS and len(below) > 2:
            yield name, Ticket("Teams", below[0], "", above, Name(*below[1:]))


def _blackboard(names: list[Name]) -> Iterator[tuple[Name, Ticket]]:
    """An assignment and a username can both hold underscores. The assignment is what all share."""
    found = [(at, m) for at in _parts(names) if (m := BLACKBOARD_NAME.fullmatch(at[2]))]
    starts = defaultdict(list)
    for (_, above, _, _), match in found:
        starts[above, match[1].partition("_")[0]].append(match[1])
    for (name, above, part, below), match in found:
        shared = os.path.commonprefix(starts[above, match[1].partition("_")[0]])
        who = match[1][shared.rindex("_") + 1 :]
        place = Name(part if match[2] == ".txt" else match[2], *below)
        yield name, Ticket(BLACKBOARD, who, "", above, place)


def _canvas(held: Mapping[Name, Collection[str]], namer: Namer) -> dict[Name, Ticket]:
    """Two numbers in a name prove nothing, so each folder is judged as a whole."""
    folders: dict[Name, dict[str, re.Match[str] | None]] = defaultdict(dict)
    for _, above, part, below in _parts(held):
        match = CANVAS_ANONYMOUS.fullmatch(part) or CANVAS_NAME.fullmatch(part)
        if match or (not below and ENDING.search(part)) or part.lower().endswith(".zip"):
            folders[above][part] = match
    downloads = set()
    for folder, entries in folders.items():
        fits = [match for match in entries.values() if match]
        # Canvas makes no folders, though a teacher may unpack a zip among its files.
        has_files = any(ENDING.search(match[0]) for match in fits)
        people = [m for m in fits if namer.name_in(m["name"]) or not m["name"].isalpha()]  # Not hw.
        if has_files and 2 * len(people) > len(entries) and _has_true_ids(fits):
            downloads.add(folder)
    found = {}
    for name, above, part, below in _parts(held):
        if above in downloads and (match := folders[above].get(part)):
            reply = f"{part[: match.end('file')]}_feedback.html" if match["file"] else ""
            place, late = Name(match["rest"] or part, *below), bool(match["late"])
            found[name] = Ticket(CANVAS, match["name"], match["id"], above, place, late, reply)
    if len({(ticket.download, ticket.name) for ticket in found.values()}) > len(downloads):
        return found
    # With one name to a folder, as in Ann/cs_101_7_x.ipynb, the rest must show just one student.
    lessons = [(ticket.place.parts[0], each) for at, ticket in found.items() for each in held[at]]
    names = {namer.name_in(ticket.place.name) for name, ticket in found.items() if held[name]}
    is_in_a_name = len(folders) > 1 and any(namer.name_in(folder.name) for folder in downloads)
    is_one = len(set(lessons)) == len(lessons) and len(names - {""}) < 2 and not is_in_a_name
    return found if is_one else {}


def _has_true_ids(fits: list[re.Match[str]]) -> bool:
    """Whether each user id has one name, and each file id one user."""
    users = {(match["id"] or match["name"], match["name"]) for match in fits}
    files = {(match["file"], match["id"], match["name"]) for match in fits if match["file"]}
    return all(len({first for first, *_ in ids}) == len(ids) for ids in (users, files))
