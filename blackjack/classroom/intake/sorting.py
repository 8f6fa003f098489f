"""Sorts a download into what there is to run, and a note for each file that is not run."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.archives import File
from blackjack.classroom.intake.loose import UNREAD
from blackjack.classroom.intake.modules import (
    MAX_TRIES,
    Beside,
    is_untouched,
    module_name,
    modules_for,
)
from blackjack.classroom.intake.platforms import BLACKBOARD
from blackjack.classroom.intake.submissions import NOBODY, Student, Upload, by_student
from blackjack.exercises.saved.label import LABEL
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import code_of, read_notebook
from blackjack.exercises.saved.recognising import lessons_in
from blackjack.files import Refused

TWICE = (
    "These have one name inside, and were taken for one student's. If they are not, put each in a "
    "folder that tells the students apart, and mark again."
)


class Note(NamedTuple):
    """Something to know about a file. `failed` means that it had to be left out.

    A `doubt` is about whose it is. It may name another student, so only the teacher sees it.
    """

    file: str
    text: str
    failed: bool = True
    doubt: bool = False


class Job(NamedTuple):
    """One run: a notebook, or none for a lesson answered in files, and what is beside it."""

    name: str
    notebook: File | None
    lessons: list[Lesson]
    beside: Beside


@dataclass
class Pile:
    """All that one student handed in."""

    uploads: list[Upload]
    jobs: list[Job] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class Sorter:
    """Knows these `lessons`, the newest version first, of which `only` were set, if it has any."""

    def __init__(self, lessons: list[Lesson], only: Collection[str] = ()) -> None:
        self._lessons, self._only = lessons, only
        self._answered_in = {file: each for each in reversed(lessons) for file in each.files}
        self._held: dict[File, list[Lesson]] = {}
        self._faults: dict[File, str] = {}

    def sort(self, files: list[File]) -> dict[Student, Pile]:
        """Each student's pile."""
        names = {file: self._read(file) for file in files}
        students = by_student(files, {lesson.name for lesson in self._lessons}, names)
        return {student: self._pile(student, uploads) for student, uploads in students.items()}

    def _read(self, file: File) -> list[str]:
        """What work a file holds. A notebook is known by its content, even as .ipynb.txt."""
        if file.fault:
            return [UNREAD] if file.kind in (".ipynb", ".zip") else []
        if (module := module_name(file.name.name, self._answered_in)) in self._answered_in:
            return [module]
        if file.kind.startswith(".ipynb") or file.kind in (".txt", ".json", ""):
            try:
                self._held[file] = lessons_in(read_notebook(file.path), self._lessons)
            except Refused as refusal:
                if ".ipynb" in file.name.name.lower():
                    self._faults[file] = str(refusal)
                    return [UNREAD]
        return [lesson.name for lesson in self._held.get(file, [])]

    def _pile(self, student: Student, uploads: list[Upload]) -> Pile:
        pile = Pile(uploads)
        others = [u for u in uploads if u.file not in self._held and u.file not in self._faults]
        for upload in uploads:
            if lessons := list(filter(self._is_set, self._held.get(upload.file, []))):
                code = code_of(read_notebook(upload.file.path))
                pile.jobs += self._jobs(upload.file, upload.place.parent, code, lessons, others)
        with_notebook = {lesson.name for job in pile.jobs for lesson in job.lessons}
        for upload in others:
            lesson = self._answered_in.get(module_name(upload.place.name, self._answered_in))
            is_wanted = lesson and self._is_set(lesson) and lesson.name not in with_notebook
            if lesson and is_wanted and not upload.file.fault and not is_untouched(upload.file):
                with_notebook.add(lesson.name)
                pile.jobs += self._jobs(None, upload.place.parent, [], [lesson], others)
        pile.notes += self._notes(student, pile)
        return pile

    def _is_set(self, lesson: Lesson) -> bool:
        return bool(lesson.exercises) and (not self._only or lesson.name in self._only)

    def _jobs(
        self,
        notebook: File | None,
        folder: PurePosixPath,
        code: list[str],
        lessons: list[Lesson],
        others: list[Upload],
    ) -> Iterator[Job]:
        text = "\n".join([*code, *(e.blank for lesson in lessons for e in lesson.exercises)])
        ways = modules_for(text, folder, others, self._answered_in)
        for beside in ways:
            files = sorted({str(file) for file in beside.values()})
            names = [str(notebook), *(files if len(ways) > 1 else [])] if notebook else files
            yield Job(" with ".join(names), notebook, lessons, beside)

    def _notes(self, student: Student, pile: Pile) -> Iterator[Note]:
        used = {file for job in pile.jobs for file in [job.notebook, *job.beside.values()]}
        doubts = {upload.doubt: str(upload.file) for upload in reversed(pile.uploads)}
        yield from (Note(file, text, False, True) for text, file in doubts.items() if text)
        zips = [up.file.name.parent for up in pile.uploads if up.file.name.name == LABEL]
        if len(zips) > 1 and pile.uploads[0].label and not pile.uploads[0].ticket.platform:
            yield Note(", ".join(map(str, zips)), TWICE, failed=False)
        for upload in pile.uploads:
            file = upload.file
            for lesson in self._held.get(file, []):
                if not self._is_set(lesson):
                    why = "was not set" if lesson.exercises else "has no exercises to mark"
                    yield Note(str(file), f"{lesson.name} {why}.", failed=False)
            is_label = upload.label and file.name.name == LABEL
            if file not in used and not self._held.get(file) and not is_label:
                yield Note(str(file), *self._why_unused(student, upload))

    def _why_unused(self, student: Student, upload: Upload) -> tuple[str, bool]:
        file = upload.file
        if fault := file.fault or self._faults.get(file):
            return fault, True
        module = module_name(file.name.name, self._answered_in)
        if file in self._held and upload.label:
            return "It is a notebook of the student's own, and no lesson.", False
        if file in self._held:
            return "It is not a copy of any lesson. For one of your own, use --lessons.", True
        if file.name.name == LABEL:
            return "It should say whose work this is, but it has been changed.", True
        if student == NOBODY:
            return "It is in no student's folder, so no notebook was run with it.", True
        if lesson := self._answered_in.get(module):
            if not self._is_set(lesson):
                return f"{lesson.name} was not set.", False
            if is_untouched(file):
                return f"It is {module} as the lesson starts it, with nothing added.", False
            return f"Another copy counted: the same text, or the best of {MAX_TRIES} tried.", False
        if module or upload.label or file.kind == ".ini":
            return "No notebook that was marked uses it.", False
        if upload.ticket.platform == BLACKBOARD and upload.place.name == file.name.name:
            return "It is Blackboard's record of the attempt, with any text that was typed.", False
        if upload.ticket.platform and file.name.name.endswith(("text.html", "_link.html")):
            return "It is a link or typed text. Ask for the notebook (.ipynb) itself.", True
        return "It is not a notebook (.ipynb) or a Python file, so it cannot be run.", True
