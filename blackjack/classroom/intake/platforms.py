"""Reads the names that Canvas, Moodle, Blackboard and Teams give to what was handed in."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.downloads import File

BLACKBOARD, CANVAS, MOODLE, TEAMS = "Blackboard", "Canvas", "Moodle", "Teams"
NUMBER = r"[1-9]\d*"
CANVAS_NAME = re.compile(
    # A short number before two long ones belongs to a group's name, such as team_1.
    r"(?P<name>.+?(?:_\d\d?(?=_[1-9]\d\d+_(?:[1-9]\d\d+_|(?:text|link)\.html)))?)"
    rf"(?P<late>_LATE|_late)?_(?P<id>{NUMBER})_"
    rf"(?:(?P<file>{NUMBER})_(?P<rest>.+)|(?:text|link)\.html)"
)
CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>(?P<name>[^\W_]{5}))_"
    rf"(?:(?P<file>{NUMBER})_(?P<rest>.+)|(?:text|link)\.html)"
)
MOODLE_NAME = re.compile(r"(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)")
BLACKBOARD_NAME = re.compile(r"(.+_.+?)_attempt_\d{4}(?:-\d\d){5}_?(.*)")
TEAMS_FOLDERS = ("Submitted files", "Working files")


class Ticket(NamedTuple):
    """What a platform says of an upload. `original` is what the student called it.

    `reply` is what its feedback must be called to go back, but for the ending.
    """

    platform: str = ""
    name: str = ""
    id: str = ""
    original: str = ""
    late: bool = False
    reply: str = ""


def tickets(held: Mapping[File, Collection[str]]) -> dict[PurePosixPath, Ticket]:
    """A ticket for each file or folder that a platform named. `held` gives each file's lessons."""
    places = list(dict.fromkeys(at for file in held for at in (*file.name.parents, file.name)))
    found = dict(_teams(places)) | dict(_moodle(places)) | dict(_blackboard(places))
    others = [file for file in held if not found.keys() & {*file.name.parents, file.name}]
    return found | dict(_canvas({file: held[file] for file in others}))


def _moodle(places: list[PurePosixPath]) -> Iterator[tuple[PurePosixPath, Ticket]]:
    """Each of these places that Moodle named, with what its name says."""
    for place in places:
        if found := MOODLE_NAME.fullmatch(place.name):
            who, number, original = found.groups()
            reply = f"{who.replace('_', ' ')}_{number}_assignsubmission_file/feedback"
            yield place, Ticket(MOODLE, who, number, original, reply=reply)


def _teams(places: list[PurePosixPath]) -> Iterator[tuple[PurePosixPath, Ticket]]:
    """A ticket for each student's folder from Teams. It holds a folder for each assignment."""
    for place in places:
        student = place.parent.parent
        if student.parent.name in TEAMS_FOLDERS:
            yield student, Ticket(TEAMS, student.name)


def _blackboard(places: list[PurePosixPath]) -> Iterator[tuple[PurePosixPath, Ticket]]:
    """A ticket for each name from Blackboard. What they all start with is the assignment's name."""
    found = {at: match for at in places if (match := BLACKBOARD_NAME.fullmatch(at.name))}
    starts = defaultdict(list)
    for place, match in found.items():
        starts[place.parent, match[1].partition("_")[0]].append(match[1])
    for place, match in found.items():
        shared = os.path.commonprefix(starts[place.parent, match[1].partition("_")[0]])
        yield place, Ticket(BLACKBOARD, match[1][shared.rindex("_") + 1 :], original=match[2])


def _canvas(held: Mapping[File, Collection[str]]) -> Iterator[tuple[PurePosixPath, Ticket]]:
    """A ticket for each file or zip that Canvas named. `held` gives each file's lessons.

    Any name with two numbers can look like Canvas's, so a folder's names are judged together. Their
    ids must agree. Then some such folder must have two user ids or more, or else this one must be
    a whole download with no lesson in it twice.
    """
    folders: dict[PurePosixPath, dict[PurePosixPath, re.Match[str]]] = defaultdict(dict)
    for file in held:
        zips = [each for each in file.name.parents if each.suffix.lower() == ".zip"]
        for at in [file.name, *zips]:
            if match := CANVAS_ANONYMOUS.fullmatch(at.name) or CANVAS_NAME.fullmatch(at.name):
                folders[at.parent][at] = match
    sound = [fits for fits in folders.values() if _ids_agree(fits.values())]
    is_proven = any(len({match["id"] for match in fits.values()}) > 1 for fits in sound)
    for fits in sound:
        if is_proven or _is_one_students_download(fits.keys(), held):
            for place, match in fits.items():
                reply = f"{place.name[: match.end('file')]}_feedback" if match["file"] else ""
                original, late = match["rest"] or place.name, bool(match["late"])
                yield place, Ticket(CANVAS, match["name"], match["id"], original, late, reply)


def _ids_agree(fits: Collection[re.Match[str]]) -> bool:
    """Whether each user id has one name, and each file id one user."""
    names = {(match["id"], match["name"]) for match in fits}
    users = {(match["file"], match["id"]) for match in fits if match["file"]}
    return len(dict(names)) == len(names) and len(dict(users)) == len(users)


def _is_one_students_download(
    uploads: Collection[PurePosixPath], held: Mapping[File, Collection[str]]
) -> bool:
    """Whether these uploads are all that their download has, and hold no lesson twice."""
    download = next(iter(uploads)).parent
    files = [file for file in held if file.download == download]
    tops = {download / file.name.relative_to(download).parts[0] for file in files}
    lessons = [lesson for file in files for lesson in held[file]]
    return tops == set(uploads) and len(set(lessons)) == len(lessons)
