"""Reads the names that Canvas, Moodle, Blackboard and Teams give to what was handed in."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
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


def tickets(
    names: list[Name], namer: Namer, is_crowd: Callable[[Name], bool]
) -> dict[Name, Ticket]:
    """A ticket for each file that a platform named. `is_crowd` finds a class in a folder."""
    others = dict(_moodle(names)) | dict(_blackboard(names))
    rest = [name for name in names if name not in others]
    found = dict(_teams(rest))
    return others | found | _canvas([name for name in rest if name not in found], namer, is_crowd)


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


def _canvas(
    names: list[Name], namer: Namer, is_crowd: Callable[[Name], bool]
) -> dict[Name, Ticket]:
    """Two numbers in a name prove nothing, so each folder is judged as a whole."""
    folders: dict[Name, dict[str, re.Match[str] | None]] = defaultdict(dict)
    for _, above, part, below in _parts(names):
        match = CANVAS_ANONYMOUS.fullmatch(part) or CANVAS_NAME.fullmatch(part)
        if match or (not below and ENDING.search(part)) or part.lower().endswith(".zip"):
            folders[above][part] = match
    downloads = {}
    for folder, entries in folders.items():
        fits = [match for match in entries.values() if match]
        if not any(ENDING.search(match[0]) for match in fits):
            continue  # Canvas makes no folders, though a teacher may unpack a zip among its files.
        if 2 * len(fits) > len(entries) and _has_true_ids(fits):
            downloads[folder] = fits
    if not any(len({match["name"] for match in fits}) > 1 for fits in downloads.values()):
        downloads = {
            folder: fits
            for folder, fits in downloads.items()
            if _is_one_student(fits, namer)
            and not any(is_crowd(folder / match[0]) for match in fits)
            and (len(folder.parts) < 1 or len(folders) == 1 or not namer.name_in(folder.name))
        }
    found = {}
    for name, above, part, below in _parts(names):
        if above in downloads and (match := folders[above].get(part)):
            reply = f"{part[: match.end('file')]}_feedback.html" if match["file"] else ""
            place, late = Name(match["rest"] or part, *below), bool(match["late"])
            found[name] = Ticket(CANVAS, match["name"], match["id"], above, place, late, reply)
    return found


def _has_true_ids(fits: list[re.Match[str]]) -> bool:
    """Whether each user id has one name, and each file id one user."""
    users = {(match["id"] or match["name"], match["name"]) for match in fits}
    files = {(match["file"], match["id"], match["name"]) for match in fits if match["file"]}
    return all(len({first for first, *_ in ids}) == len(ids) for ids in (users, files))


def _is_one_student(fits: list[re.Match[str]], namer: Namer) -> bool:
    """With one name throughout, hw_3_1042_ann and hw_3_1043_bo would be one student, "hw"."""
    work = [m for m in fits if m["rest"] and m["rest"].lower().endswith((".ipynb", ".zip"))]
    originals = {(match["id"], match["rest"]) for match in work}
    named = {namer.name_in(rest) for _, rest in originals} - {""}
    return len(originals) == len(work) and len(named) < 2
