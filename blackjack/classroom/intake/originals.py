"""The lessons that were set: ours or a teacher's own, with the files that go with them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.saved.course import lesson_files
from blackjack.exercises.saved.lesson import Lesson, as_lesson
from blackjack.exercises.saved.notebook import Notebook, read_notebook
from blackjack.files import Refused


class Original(NamedTuple):
    """A lesson's own file, as its author wrote it."""

    path: Path
    notebook: Notebook
    lesson: Lesson


def supporting_files(texts: Iterable[str], folder: Path) -> list[Path]:
    """The files in a folder that these cells, or this module, import or name."""
    text = "\n".join(texts)
    modules = re.findall(r"(?m)^\s*(?:from|import) +(\w+)", text)
    names = {f"{module}.py" for module in modules} | set(re.findall(r"[\w-]+\.\w+", text))
    return sorted(
        path
        for path in folder.iterdir()
        if path.name in names and path.suffix != ".ipynb" and path.is_file()
    )


def our_lessons() -> list[Original]:
    """The course's lessons, as they stand in this package."""
    return [_read(path) for path in lesson_files()]


def own_lessons(place: Path) -> list[Original]:
    """A teacher's lessons, from one notebook or a folder. Load their exercises first."""
    paths = sorted(place.glob("[!.]*.ipynb")) if place.is_dir() else [place]
    if not paths:
        raise Refused(f"There are no notebooks in {place}.")
    originals = [_read(path) for path in paths]
    for original in originals:
        for exercise in original.lesson.exercises:
            if exercise.name not in JUDGES:
                raise Refused(
                    f"{original.path} checks {exercise.name!r}, but there is no such exercise. "
                    "Name the file that defines it with --exercises."
                )
    return originals


def _read(path: Path) -> Original:
    try:
        notebook = read_notebook(path)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
    return Original(path, notebook, as_lesson(path.stem, notebook))
