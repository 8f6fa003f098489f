"""Sorts what was handed in into what there is to run, and a note for each file that is not run."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.corrections import named_uploads
from blackjack.classroom.intake.downloads import File
from blackjack.classroom.intake.modules import MAX_TRIES, Beside, usual_name, ways_to_supply
from blackjack.classroom.intake.names import Namer
from blackjack.classroom.intake.owners import ASK, NOBODY, Student, by_student
from blackjack.classroom.intake.platforms import BLACKBOARD
from blackjack.classroom.intake.uploads import Upload, uploads_in
from blackjack.exercises.judges.l08_your_game.pieces import is_starter
from blackjack.exercises.saved.files import Refused, read_file
from blackjack.exercises.saved.known import stamped_lessons
from blackjack.exercises.saved.label import LABEL
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import code_of, read_notebook
from blackjack.exercises.saved.recognising import lessons_in
from blackjack.exercises.saved.syntax import defines

UNREAD = "?"  # Among a file's lessons: it should be a notebook, but there is no telling which.


class FileNote(NamedTuple):
    """Something to know about a file. `failed` means that it had to be left out.

    A `doubt` is about whose it is. It may name another student, so only the teacher sees it.
    """

    file: str
    text: str
    failed: bool = True
    doubt: bool = False


class Job(NamedTuple):
    """One run: a notebook, or none for a lesson answered in files, and what goes beside it.

    `named` are the files that its code names. `saved` are all that lay in its folder.
    """

    name: str
    notebook: File | None
    lessons: list[Lesson]
    named: Beside
    saved: Beside


@dataclass
class Pile:
    """All that one student handed in."""

    uploads: list[Upload] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    notes: list[FileNote] = field(default_factory=list)


class Sorter:
    """Knows these `lessons`, the newest version first, and takes `only` some, if any are named.

    `were_set` are those that the teacher has named, with --only or else with --lessons.
    """

    def __init__(
        self, lessons: list[Lesson], only: Collection[str] = (), were_set: Collection[str] = ()
    ) -> None:
        self._lessons, self._only = lessons, only
        self._were_set = [each for each in lessons if each.name in were_set and each.exercises]
        self._answered_in = {file: each for each in reversed(lessons) for file in each.files}
        self._held: dict[File, list[Lesson]] = {}  # Of each notebook that could be read.
        self._faults: dict[File, str] = {}

    def sort(self, files: list[File], corrections: dict[str, list[Student]]) -> dict[Student, Pile]:
        """Each student's pile. `corrections` are those of the teacher's `students.csv`."""
        uploads = uploads_in({file: self._read(file) for file in files})
        named, unknown = named_uploads(corrections, uploads)
        namer = Namer({lesson.name for lesson in self._lessons} | self._answered_in.keys())
        piles = {
            who: self._pile(who, own) for who, own in by_student(uploads, namer, named).items()
        }
        if unknown:
            why = "The sheet of students names these, but they are in none of the downloads."
            piles.setdefault(NOBODY, Pile()).notes.append(FileNote(", ".join(unknown), why))
        return piles

    def _read(self, file: File) -> list[str]:
        """What work a file holds. A notebook is known by its content, even as .ipynb.txt."""
        if file.fault:
            self._faults[file] = file.fault
            return [UNREAD] if file.kind in (".ipynb", ".zip") else []
        if (name := usual_name(file.name.name, self._answered_in)) in self._answered_in:
            return [name]
        if file.kind.startswith(".ipynb") or file.kind in (".txt", ".json", ""):
            try:
                notebook = read_notebook(file.path)
            except Refused as refusal:
                if ".ipynb" not in file.name.name.lower():
                    return []
                self._faults[file] = str(refusal)
                return [UNREAD]
            self._held[file] = lessons_in(notebook, self._lessons)
            if not any(lesson.exercises for lesson in self._held[file]):
                self._held[file] += self._answered_without_checks(code_of(notebook))
        return [lesson.name for lesson in self._held.get(file, []) if lesson.exercises]

    def _answered_without_checks(self, code: list[str]) -> list[Lesson]:
        """The lesson that was set, if there is just one, and these cells define an answer to it."""
        if len({lesson.name for lesson in self._were_set}) != 1:
            return []
        lesson = self._were_set[0]
        names = [exercise.check.variable for exercise in lesson.exercises]
        return [lesson] if any(defines(cell, name) for cell in code for name in names) else []

    def _is_set(self, lesson: Lesson) -> bool:
        return bool(lesson.exercises) and (not self._only or lesson.name in self._only)

    def _pile(self, student: Student, uploads: list[Upload]) -> Pile:
        """One student's pile: jobs for each notebook, and for lesson 8's files with none."""
        pile = Pile(uploads)
        places = {file: upload.place_of(file) for upload in uploads for file in upload.files}
        others = {
            f: at for f, at in places.items() if f not in self._held and f not in self._faults
        }
        for file, place in places.items():
            if lessons := list(filter(self._is_set, self._held.get(file, []))):
                pile.jobs += self._jobs(file, place.parent, lessons, others)
        for file, place in others.items():
            lesson = self._answered_in.get(usual_name(place.name, self._answered_in))
            taken = {each.name for job in pile.jobs for each in job.lessons}
            is_wanted = lesson and self._is_set(lesson) and lesson.name not in taken
            if lesson and is_wanted and not is_starter(read_file(file.path)):
                pile.jobs += self._jobs(None, place.parent, [lesson], others)
        pile.notes += self._notes(student, pile)
        return pile

    def _jobs(
        self,
        notebook: File | None,
        folder: PurePosixPath,
        lessons: list[Lesson],
        others: dict[File, PurePosixPath],
    ) -> Iterator[Job]:
        """A job for each way to supply a notebook with copies of the `others` that it names."""
        code = code_of(read_notebook(notebook.path)) if notebook else []
        code += [exercise.blank for lesson in lessons for exercise in lesson.exercises]
        saved = {at.relative_to(folder): f for f, at in others.items() if folder in at.parents}
        ways = ways_to_supply(code, folder, others, self._answered_in)
        for named in ways:
            names = [str(notebook)] if notebook else []
            if len(ways) > 1 or not notebook:
                names += sorted({str(file) for file in named.values()})
            yield Job(" with ".join(names), notebook, lessons, named, saved)

    def _notes(self, student: Student, pile: Pile) -> Iterator[FileNote]:
        """A note on each doubt about the owner, and on each file that no job uses."""
        used = {file for job in pile.jobs for file in [job.notebook, *job.named.values()]}
        doubts = {upload.doubt: str(upload.name) for upload in reversed(pile.uploads)}
        for doubt, name in doubts.items():
            if doubt:
                yield FileNote(name, f"{doubt} {ASK}", failed=False, doubt=True)
        for upload in pile.uploads:
            for file in upload.files:
                for lesson in self._held.get(file, []):
                    if file not in used or (lesson.exercises and not self._is_set(lesson)):
                        why = "was not set" if lesson.exercises else "has no exercises to mark"
                        yield FileNote(str(file), f"{lesson.name} {why}.", failed=False)
                is_label = upload.labels and file.name.name == LABEL
                if file not in used and not self._held.get(file) and not is_label:
                    yield FileNote(str(file), *self._why_unused(student, upload, file))

    def _why_unused(self, student: Student, upload: Upload, file: File) -> tuple[str, bool]:
        """The reason, and whether work may have been lost by it."""
        if file in self._faults:
            return self._faults[file], True
        if file in self._held and upload.labels and not stamped_lessons(read_notebook(file.path)):
            return "It is a notebook of the student's own, and no lesson.", False
        if file in self._held:
            return "It is not a copy of any lesson. For one of your own, use --lessons.", True
        if file.name.name == LABEL:
            return "It should say whose work this is, but it has been changed.", True
        if student == NOBODY:
            return f"No notebook was run with it, as it has no owner. {ASK}", True
        name = usual_name(file.name.name, self._answered_in)
        if lesson := self._answered_in.get(name):
            if not self._is_set(lesson):
                return f"{lesson.name} was not set.", False
            if is_starter(read_file(file.path)):
                return f"It is {name} as the lesson starts it, with nothing added.", False
            return f"It has the text of another copy, or is past the {MAX_TRIES} tried.", False
        if name.endswith((".py", ".ini")) or upload.labels:
            return "No notebook that was marked names it.", False
        if upload.ticket.platform == BLACKBOARD and upload.ticket.original == ".txt":
            return "It is Blackboard's record of the attempt, with any text that was typed.", False
        if upload.ticket.platform and file.name.name.endswith(("text.html", "_link.html")):
            return "It is a link or typed text. Ask for the notebook (.ipynb) itself.", True
        return "It is not a notebook (.ipynb) or a Python file, so it cannot be run.", True
