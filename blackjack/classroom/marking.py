"""Marks a whole class, with a notebook running on each core."""

import asyncio
import gc
import signal
import tempfile
from collections.abc import Coroutine
from pathlib import Path, PurePosixPath
from typing import Any

from tqdm import tqdm

from blackjack.classroom.intake.archives import list_files
from blackjack.classroom.intake.originals import Original, supporting_files
from blackjack.classroom.intake.submissions import NOBODY, Student, Upload, by_student, modules_for
from blackjack.classroom.marks.gathering import ClassMarks, Note, gather
from blackjack.classroom.marks.grading import grade
from blackjack.classroom.marks.work import Work
from blackjack.classroom.running.cells import Limits, run_cells
from blackjack.exercises.saved.course import released_lessons
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import code_of, read_notebook
from blackjack.exercises.saved.recognising import recognise
from blackjack.files import Refused, read_file, source_text

Outcomes = dict[Student, list[Work | Note]]


class Marker:
    """Marks copies of these lessons, and of the released ones. `homework` is a teacher's file."""

    def __init__(self, originals: list[Original], homework: Path | None, limits: Limits) -> None:
        self._files_of: dict[Lesson, dict[PurePosixPath, bytes]] = {}
        for path, notebook, lesson in originals:
            texts = [cell["source"] for cell in notebook["cells"]]
            self._files_of.setdefault(lesson, _contents(supporting_files(texts, path.parent)))
        for lesson in released_lessons():
            self._files_of.setdefault(lesson, {})
        self._homework, self._imports, self._limits = {}, [], limits
        if homework:
            helpers = supporting_files([_text(homework.read_bytes())], homework.parent)
            self._homework, self._imports = _contents([homework, *helpers]), [homework.stem]

    def mark(self, submissions: Path, jobs: int) -> ClassMarks:
        """Mark all that is in a folder or a zip, with `jobs` notebooks running at a time."""
        with tempfile.TemporaryDirectory() as scratch:
            files = list_files(submissions, Path(scratch))
            if not any(file.kind == ".ipynb" or file.fault for file in files):
                raise Refused(f"There are no notebooks in {submissions}.")
            uploads = by_student(files, {lesson.name for lesson in self._files_of})
            return gather(asyncio.run(_unless_stopped(self._mark_all(uploads, jobs))))

    async def _mark_all(self, uploads: dict[Student, list[Upload]], jobs: int) -> Outcomes:
        queue = [
            (student, upload)
            for student, own in uploads.items()
            for upload in own
            if upload.file.kind == ".ipynb" and not upload.file.fault
        ]
        cores = asyncio.Semaphore(jobs)

        async def take_turn(student: Student, upload: Upload) -> Work | Note:
            async with cores:
                outcome = await self._mark_one(upload, uploads[student])
            gc.collect()  # A finished kernel's client refers to itself, and they would pile up.
            progress.update()
            return outcome

        with tqdm(total=len(queue), desc="Marking", unit=" notebooks") as progress:
            async with asyncio.TaskGroup() as group:
                turns = [group.create_task(take_turn(*job)) for job in queue]
        outcomes: Outcomes = {student: [*_faults(student, own)] for student, own in uploads.items()}
        for (student, _), turn in zip(queue, turns, strict=True):
            outcomes[student].append(turn.result())
        return outcomes

    async def _mark_one(self, upload: Upload, uploads: list[Upload]) -> Work | Note:
        name = str(upload.file.name)
        try:
            notebook = read_notebook(upload.file.path)
            lesson = recognise(notebook, list(self._files_of))
            if not lesson.exercises:
                return Note(name, f"{lesson.name} has no exercises to mark.", failed=False)
            modules = {
                place: read_file(file.path)
                for place, file in modules_for(upload, uploads).items()
                if place not in self._homework  # Only the teacher's own copy is used.
            }
            files = self._files_of[lesson] | modules | self._homework
            cells = await run_cells(code_of(notebook), files, self._imports, self._limits)
        except Refused as refusal:
            return Note(name, str(refusal))
        except Exception as error:  # Whatever one notebook did, the rest of the class is marked.
            return Note(name, f"It could not be run: {error!r}")
        return grade(lesson, name, cells, {str(at): _text(code) for at, code in modules.items()})


async def _unless_stopped(marking: Coroutine[Any, Any, Outcomes]) -> Outcomes:
    """Ctrl-C or `kill` cancels the marking, so that each kernel is shut down on the way out."""
    task = asyncio.ensure_future(marking)
    before = {
        number: signal.signal(number, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    await asyncio.wait([task])
    for number, handler in before.items():
        signal.signal(number, handler)
    if task.cancelled():
        raise KeyboardInterrupt
    return task.result()


def _faults(student: Student, uploads: list[Upload]) -> list[Note]:
    files = [upload.file for upload in uploads]
    notes = [Note(str(file.name), file.fault) for file in files if file.fault]
    if student == NOBODY:
        why = "It is in no student's folder, so no notebook was run with it."
        return notes + [Note(str(file.name), why) for file in files if file.kind == ".py"]
    if notes or any(file.kind == ".ipynb" for file in files):
        return notes
    return [Note(str(files[0].name), "It is not a notebook (.ipynb), and none came with it.")]


def _contents(paths: list[Path]) -> dict[PurePosixPath, bytes]:
    return {PurePosixPath(path.name): path.read_bytes() for path in paths}


def _text(module: bytes) -> str:
    try:
        return source_text(module)
    except Refused as refusal:
        return f"# This file cannot be shown. {refusal}"
