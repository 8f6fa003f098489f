"""Reads the notebooks in a student's folder, and tells their work from what they were given."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from blackjack.exercises.core.result import NOT_STARTED
from blackjack.exercises.lessons.l08_your_game.pieces import is_starter
from blackjack.exercises.saved.known import released_lessons, todays_lessons
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import (
    Notebook,
    code_of,
    fingerprints,
    is_as_stamped,
    notebook_in,
)
from blackjack.exercises.saved.recognising import lessons_in
from blackjack.exercises.saved.statements import Statement, statements_in
from blackjack.exercises.saved.stored import stored_in
from blackjack.files import Refused, read_file
from blackjack.student.switches import shell

SECONDS_TO_SAVE = 1  # Jupyter writes a notebook in place, so for a moment it is cut short.


@dataclass(eq=False)
class Copy:
    """A saved notebook, which may be a copy of a lesson."""

    path: Path
    notebook: Notebook

    @cached_property
    def lesson(self) -> Lesson | None:
        """The lesson that it is a copy of. A teacher's own may share only an exercise or two."""
        for lesson in lessons_in(self.notebook, todays_lessons() + released_lessons())[:1]:
            if len(lesson.cells & fingerprints(self.notebook)) > len(lesson.cells) / 10:
                return lesson
        return None

    @cached_property
    def code(self) -> list[Statement]:
        return [each for code in code_of(self.notebook) for each in statements_in(code)]

    @property
    def is_untouched(self) -> bool:
        """Whether replacing it would lose nothing: no cell of their own, and no verdict."""
        verdicts = [verdict for cell in self.notebook["cells"] for verdict in stored_in(cell)]
        if any(verdict.status != NOT_STARTED for verdict in verdicts):
            return False
        cells = fingerprints(self.notebook)
        as_given = any(cells <= lesson.cells for lesson in todays_lessons() + released_lessons())
        return as_given or is_as_stamped(self.notebook)


def survey() -> tuple[list[Copy], dict[str, str]]:
    """The notebooks here and one folder down, latest first, and why any other cannot be read."""
    copies, unreadable = [], {}
    for path in sorted([*Path().glob("[!.]*.ipynb"), *Path().glob("[!.]*/[!.]*.ipynb")]):
        try:
            copies.append(Copy(path, notebook_in(settled(path))))
        except Refused as refusal:
            unreadable[path.as_posix()] = str(refusal)
    return sorted(copies, key=lambda copy: -copy.path.stat().st_mtime), unreadable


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
