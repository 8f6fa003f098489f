"""The lessons that were set: ours or a teacher's own, with the files that go with them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from blackjack.classroom.intake.homework import Homework
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.judges.l08_your_game.pieces import STARTERS
from blackjack.exercises.saved.course import lesson_files
from blackjack.exercises.saved.files import (
    Contents,
    Refused,
    read_named,
    refusals_about,
    source_text,
)
from blackjack.exercises.saved.lesson import Lesson, as_lesson
from blackjack.exercises.saved.named import in_folder, named_files
from blackjack.exercises.saved.notebook import Notebook, read_notebook
from blackjack.exercises.saved.worked import blanked, without_solution

ANSWER_FILES = [name for name in STARTERS if name.endswith(".py")]
SOLVED = re.compile(r"(?i)(?<![a-z])(solutions?|solved|answers)[\W_]*$|^solutions?[-_]")


class Original(NamedTuple):
    """A lesson's own file, as its author wrote it."""

    path: Path
    notebook: Notebook
    lesson: Lesson

    def files(self, homework: Iterable[Homework], included: Iterable[str] = ()) -> Contents:
        """What its cells name in its folder, and these `included` files, as students get them."""
        folder = self.path.parent
        prose = [without_solution(c) for c in self.notebook["cells"] if c["cell_type"] != "code"]
        answers = [folder / name for name in [*ANSWER_FILES, *self.lesson.files]]
        find = in_folder(folder, leave=[*answers, *(each.path for each in homework)])
        found = named_files([*self.lesson.code, *map(repr, included)], prose, find)
        return {at: as_handed_out(path) for at, (path,) in found.items() if at.suffix != ".ipynb"}


def as_handed_out(path: Path) -> bytes:
    """A file's content. A module loses whatever is set apart as a solution."""
    content = read_named(path)
    if path.suffix != ".py":
        return content
    with refusals_about(path):
        text = source_text(content)
    return content if blanked(text) == text else blanked(text).encode()


def our_lessons() -> list[Original]:
    """The course's lessons, as they stand in this package."""
    return [_read(path) for path in lesson_files()]


def own_lessons(places: Iterable[Path]) -> list[Original]:
    """A teacher's lessons, from notebooks and folders. Load their exercises first.

    In a folder, one with a name like `faces_solutions.ipynb` is no lesson.
    """
    paths: dict[str, Path] = {}
    for place in places:
        inside = (path for path in place.glob("[!.]*.ipynb") if not SOLVED.search(path.stem))
        if not (found := sorted(inside) if place.is_dir() else [place]):
            raise Refused(f"There are no notebooks in {place}.")
        for path in found:
            if (other := paths.setdefault(path.stem, path)).resolve() != path.resolve():
                raise Refused(f"{other} and {path} have one name. Rename one of them.")
    originals = [_read(path) for path in paths.values()]
    for original in originals:
        for exercise in original.lesson.exercises:
            if exercise.name not in JUDGES:
                raise Refused(
                    f"{original.path} checks {exercise.name!r}, but there is no such exercise. "
                    "Name the file that defines it with --exercises."
                )
    return originals


def chosen(only: Iterable[str], own: list[Original], ours: list[Original]) -> set[str]:
    """The names of the lessons that `--only` gives, by number or name. A teacher's come first."""
    names = set()
    for word in (word.strip() for words in only for word in words.split(",") if word.strip()):
        for originals in own, ours:
            if found := {o.lesson.name for o in originals if _is_called(o.lesson.name, word)}:
                break
        else:
            known = ", ".join(original.lesson.name for original in own + ours)
            raise Refused(f"--only has {word}, which is no lesson. There are: {known}.")
        names |= found
    return names


def _is_called(name: str, word: str) -> bool:
    if word.isdecimal():
        return bool(re.match(rf"0*{int(word)}(?!\d)", name))
    return name.casefold() == word.casefold().removesuffix(".ipynb")


def _read(path: Path) -> Original:
    """The lesson in a teacher's notebook, or in one of ours."""
    with refusals_about(path):
        notebook = read_notebook(path)
    return Original(path, notebook, as_lesson(path.stem, notebook))
