"""Marks a whole class, with a notebook running on each core."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path, PurePosixPath

from tqdm import tqdm

from blackjack.classroom.intake.downloads import File, list_files
from blackjack.classroom.intake.homework import Homework
from blackjack.classroom.intake.originals import Original
from blackjack.classroom.intake.owners import Student
from blackjack.classroom.intake.sorting import Job, Pile, Sorter
from blackjack.classroom.marks.gathering import ClassMarks, gather
from blackjack.classroom.marks.grading import grade
from blackjack.classroom.marks.work import Work
from blackjack.classroom.running.cells import Limits, run_cells
from blackjack.classroom.running.kernel import run_until_stopped, within_file_limit
from blackjack.exercises.saved.files import Refused, read_file, source_text
from blackjack.exercises.saved.known import included_with, released_lessons
from blackjack.exercises.saved.notebook import read_notebook
from blackjack.exercises.saved.worked import without_solution


class Marker:
    """Marks copies of a teacher's `own` lessons and of ours, or `only` those of some names."""

    def __init__(
        self,
        own: list[Original],
        ours: list[Original],
        homework: list[Homework],
        limits: Limits,
        only: Collection[str],
    ) -> None:
        originals = own + ours
        self._were_set = only or {original.lesson.name for original in own}
        self._originals = {original.lesson: original for original in reversed(originals)}
        self._lessons = [original.lesson for original in originals] + released_lessons()
        self._homework, self._limits, self._only = homework, limits, only

    def sort(
        self, downloads: Sequence[Path], scratch: Path, corrections: dict[str, list[Student]]
    ) -> dict[Student, Pile]:
        """What each student handed in, from folders and zips. Zips are unpacked in `scratch`."""
        files = list_files(downloads, scratch)
        piles = Sorter(self._lessons, self._only, self._were_set).sort(files, corrections)
        uploads = [upload for pile in piles.values() for upload in pile.uploads]
        has_notebooks = any(".ipynb" in file.name.name.lower() for file in files)
        if not has_notebooks and not any(up.lessons or up.ticket.platform for up in uploads):
            raise Refused(f"There are no notebooks in {', '.join(map(str, downloads))}.")
        return piles

    def mark(self, piles: Mapping[Student, Pile], jobs: int) -> ClassMarks:
        """The class's results, with up to `jobs` notebooks running at a time."""
        queue = [(student, job) for student, pile in piles.items() for job in pile.jobs]
        done = run_until_stopped(self._mark_all([job for _, job in queue], within_file_limit(jobs)))
        works: dict[Student, list[Work]] = defaultdict(list)
        for (student, _), own in zip(queue, done, strict=True):
            works[student] += own
        were_set = [each for each in self._lessons if each.name in self._only and each.exercises]
        return gather(piles, works, were_set)

    async def _mark_all(self, queue: list[Job], jobs: int) -> list[list[Work]]:
        """Mark each job. One that the marker fails to run is tried again alone, or stops it all."""
        cores = asyncio.Semaphore(jobs)

        async def take_turn(job: Job) -> list[Work]:
            async with cores:
                try:
                    return await self._mark_one(job)
                except Exception:
                    return []
                finally:
                    gc.collect()  # A finished kernel's client refers to itself, and would stay.
                    progress.update()

        with tqdm(total=len(queue), desc="Marking", unit=" notebooks") as progress:
            async with asyncio.TaskGroup() as group:
                turns = [group.create_task(take_turn(job)) for job in queue]
        done = []
        for job, turn in zip(queue, turns, strict=True):
            try:
                done.append(turn.result() or await self._mark_one(job))
            except Exception as error:
                raise Refused(
                    f"Nothing was written, as the marker twice failed to run {job.name}, and a "
                    f"blank mark would be unfair. The cause: {error or type(error).__name__}"
                ) from error
        return done

    async def _mark_one(self, job: Job) -> list[Work]:
        """Run one notebook beside its files, and grade each lesson that it holds."""
        notebook = read_notebook(job.notebook.path) if job.notebook else {"cells": []}
        code: list[str] = []
        prose: list[str] = []
        for cell in notebook["cells"]:
            # The teacher's copy may have been shared, and its solutions are not the student's.
            is_as_set = any(lesson.has_cell(cell["source"]) for lesson in job.lessons)
            if cell["cell_type"] == "code":
                code.append(without_solution(cell) if is_as_set else cell["source"])
            elif not is_as_set:
                prose.append(without_solution(cell))
        given: dict[PurePosixPath, bytes] = {}
        for original in filter(None, map(self._originals.get, job.lessons)):
            given |= original.files(self._homework, included_with(notebook))
        theirs = {at: read_file(file.path) for at, file in (job.saved | job.named).items()}
        homework = {at: content for each in self._homework for at, content in each.files().items()}
        imports = [each.path.stem for each in self._homework]
        cells = await run_cells(code, given | theirs, homework, imports, self._limits, job.lessons)
        modules = {
            str(at): _text_of(file)
            for at, file in job.named.items()
            if at.suffix == ".py" and at not in homework and theirs[at] != given.get(at)
        }
        return [grade(lesson, job.name, cells, modules, prose) for lesson in job.lessons]


def _text_of(file: File) -> str:
    """A Python file's text, to show."""
    try:
        return source_text(read_file(file.path))
    except Refused as refusal:
        return f"# This file cannot be shown. {refusal}"
