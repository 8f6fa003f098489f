"""Reads the notebooks in a student's folder, and tells their work from what they were given."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from blackjack.exercises.core.result import NOT_STARTED
from blackjack.exercises.judges.l08_your_game.pieces import is_starter
from blackjack.exercises.saved.files import Refused, is_clutter, is_inside, read_file, shown
from blackjack.exercises.saved.known import every_version, stamped_lessons
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import (
    Notebook,
    NotebookCell,
    fingerprint_of_all,
    notebook_in,
    texts_of,
)
from blackjack.exercises.saved.recognising import lessons_in
from blackjack.exercises.saved.stored import Stored, stored_in
from blackjack.student.host import shell

SECONDS_TO_SAVE = 1  # Jupyter writes a notebook in place, so for a moment it is cut short.


@dataclass(eq=False)
class Copy:
    """A saved notebook, which may be a copy of a lesson."""

    path: Path
    notebook: Notebook

    @cached_property
    def _versions(self) -> list[Lesson]:
        """Each version of a lesson that it could be a copy of."""
        return stamped_lessons(self.notebook) + every_version()

    @cached_property
    def lessons(self) -> list[Lesson]:
        """The lesson that it is a copy of, and then any that were pasted into it."""
        return lessons_in(self.notebook, self._versions)

    @cached_property
    def answer_cells(self) -> list[NotebookCell]:
        """The code cells that could hold an answer. A lesson's own examples could not."""
        blanks = {exercise.blank for lesson in self.lessons for exercise in lesson.exercises}
        return [
            cell
            for cell in self.notebook["cells"]
            if cell["cell_type"] == "code"
            and (cell["source"] in blanks or not self.came_with(cell["source"]))
        ]

    @cached_property
    def verdicts(self) -> list[Stored]:
        """The saved verdicts on the student's answers."""
        stored = [verdict for cell in self.answer_cells for verdict in stored_in(cell)]
        return [verdict for verdict in stored if verdict.status != NOT_STARTED]

    @cached_property
    def is_untouched(self) -> bool:
        """Whether every cell's text is as it was given, and it holds no verdict on an answer."""
        texts = texts_of(self.notebook)
        whole = fingerprint_of_all(texts)
        as_given = any(whole in lesson.untouched for lesson in self._versions)
        return (as_given or not texts) and not self.verdicts

    def came_with(self, text: str) -> bool:
        """Whether this is the text of one of its lessons' own cells."""
        return any(lesson.has_cell(text) for lesson in self.lessons)


class Survey:
    """This folder, and each folder in it that holds a lesson. No link is followed out of it.

    `copies` are their notebooks, the latest first. `paths` are all their files and other folders.
    `trouble` has a line for each notebook or folder that cannot be read.
    """

    def __init__(self) -> None:
        self.trouble: list[str] = []
        self.paths = self._listed(Path())
        self.copies = self._copies(self.paths)
        for folder in [path for path in self.paths if os.path.isdir(path)]:
            paths = self._listed(folder) if is_inside(folder, Path()) else []
            copies = self._copies(paths)
            if any(copy.lessons for copy in copies):
                self.paths.remove(folder)
                self.paths += paths
                self.copies += copies
        self.copies.sort(key=lambda copy: -copy.path.stat().st_mtime)

    def _listed(self, folder: Path) -> list[Path]:
        """What a folder holds, but for clutter. One that cannot be read is noted in `trouble`."""
        try:
            return sorted(path for path in folder.iterdir() if not is_clutter(path))
        except OSError as error:
            self.trouble.append(f"{shown(folder)} could not be read: {error.strerror}.")
            return []

    def _copies(self, paths: list[Path]) -> list[Copy]:
        """The notebooks among these paths. One that cannot be read is noted in `trouble`."""
        copies = []
        for path in paths:
            if path.suffix == ".ipynb" and is_inside(path, Path()):
                try:
                    copies.append(Copy(path, notebook_in(settled(path))))
                except Refused as refusal:
                    self.trouble.append(f"{shown(path)} could not be read. {refusal}")
        return copies


def is_kept_saved() -> bool:
    """Whether all typing was saved before this cell ran. The course's plugin says so, if it was."""
    kernel = getattr(shell(), "kernel", None)
    return bool(kernel and kernel.get_parent().get("metadata", {}).get("blackjack_saved"))


def settled(path: Path) -> bytes:
    """A file's content. A notebook that is being saved just now is given time to finish."""
    content = read_file(path)
    while path.suffix == ".ipynb" and not content.rstrip().endswith(b"}"):
        if not 0 <= time.time() - path.stat().st_mtime < SECONDS_TO_SAVE:
            break
        time.sleep(0.05)
        content = read_file(path)
    return content


def holds_work(path: Path, content: bytes) -> bool:
    """Whether a file has anything of the student's in it. One that cannot be read may have."""
    if path.suffix != ".ipynb":
        return not is_starter(content)
    with suppress(Refused):
        return not Copy(path, notebook_in(content)).is_untouched
    return True
