"""Works out whose each file is, from the names that Canvas, Moodle or a teacher gave them."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import File

CANVAS = re.compile(r"(.+?)(?:_LATE)?_(\d+)_(\d+)_(.+)", re.IGNORECASE)
MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
# A browser calls a second download "game (1).py", and Canvas a second upload "game-1.py".
COPY = re.compile(r"(?: ?\((\d+)\)|-(\d+))$")


class Student(NamedTuple):
    """`id` is Canvas's or Moodle's, and otherwise empty."""

    name: str
    id: str = ""


NOBODY = Student("")


class Upload(NamedTuple):
    """A file, and its place within one student's work."""

    file: File
    place: PurePosixPath


def by_student(files: list[File], lessons: Collection[str]) -> dict[Student, list[Upload]]:
    """Each student's files. Those with no owner are NOBODY's."""
    skip = _wrappers([file.name.parts for file in files if file.kind == ".ipynb"], lessons)
    found = defaultdict(list)
    strays = []
    for file in files:
        parts = file.name.parts[len(skip) :] if file.name.parts[: len(skip)] == skip else ()
        if owned := _from_platform(parts or file.name.parts):
            student, place = owned
        elif len(parts) > 1:
            student, place = Student(re.sub(r"(?i)\.zip$", "", parts[0])), PurePosixPath(*parts[1:])
        elif parts and (file.kind == ".ipynb" or file.fault):
            student, place = _from_file_name(file), PurePosixPath(*parts)
        else:
            strays.append(file)
            continue
        found[student].append(Upload(file, place))
    for file in strays:
        owner = _from_file_name(file) if _from_file_name(file) in found else NOBODY
        found[owner].append(Upload(file, PurePosixPath(file.name.name)))
    return dict(found)


def modules_for(notebook: Upload, uploads: list[Upload]) -> dict[PurePosixPath, File]:
    """A student's .py files, by where each must be for the notebook to import it.

    Of two with one name, the one beside the notebook wins, and then the later copy.
    """

    def claim(upload: Upload) -> tuple[bool, int]:
        copy = COPY.search(upload.place.stem)
        return upload.place.parent == notebook.place.parent, int(copy[1] or copy[2]) if copy else 0

    modules = {}
    scripts = [upload for upload in uploads if upload.file.kind == ".py" and not upload.file.fault]
    for file, place in sorted(scripts, key=claim):
        modules[PurePosixPath(COPY.sub("", place.stem) + ".py")] = file
        if notebook.place.parent in place.parent.parents:
            modules[place.relative_to(notebook.place.parent)] = file
    return modules


def _from_platform(parts: tuple[str, ...]) -> tuple[Student, PurePosixPath] | None:
    for depth, part in enumerate(parts):
        if moodle := MOODLE.fullmatch(part):
            return Student(moodle[1], moodle[2]), PurePosixPath(moodle[3], *parts[depth + 1 :])
        canvas = CANVAS.fullmatch(part)
        # In a student's folder, "draft_12_25_aces" is a date. Canvas's numbers are longer.
        if canvas and (depth == 0 or min(len(canvas[2]), len(canvas[3])) > 2):
            return Student(canvas[1], canvas[2]), PurePosixPath(canvas[4], *parts[depth + 1 :])
    return None


def _from_file_name(file: File) -> Student:
    return Student(re.sub(r"(?<=.) ?\(\d+\)$", "", file.name.stem))


def _wrappers(notebooks: list[tuple[str, ...]], lessons: Collection[str]) -> tuple[str, ...]:
    """The folders round the whole class, such as a zipped "submissions". Not a lone student's."""
    tops = {parts[0] for parts in notebooks}
    if len(tops) != 1 or any(len(parts) == 1 for parts in notebooks):
        return ()
    inside = [parts[1:] for parts in notebooks]
    names = {parts[0] for parts in inside}
    is_a_student = (
        _from_platform(tuple(tops))
        or names == {"notebooks"}
        or any(COPY.sub("", name.removesuffix(".ipynb")) in lessons for name in names)
        or [len(parts) for parts in inside] == [1]
    )
    return () if is_a_student else (*tops, *_wrappers(inside, lessons))
