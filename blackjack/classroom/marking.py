"""Marks a whole class, with a notebook running on each core, and a handout before it goes out."""

import asyncio
import gc
import html
import signal
from collections.abc import Collection, Coroutine, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from tqdm import tqdm

from blackjack.classroom.intake.archives import list_files
from blackjack.classroom.intake.modules import text_of
from blackjack.classroom.intake.originals import Original
from blackjack.classroom.intake.sorting import Job, Note, Pile, Sorter
from blackjack.classroom.intake.submissions import Student
from blackjack.classroom.intake.supporting import Contents, supporting_files
from blackjack.classroom.marks.gathering import ClassMarks, gather
from blackjack.classroom.marks.grading import grade
from blackjack.classroom.marks.work import Work
from blackjack.classroom.output.leaks import cells_to_try
from blackjack.classroom.running.cells import Limits, run_cells
from blackjack.exercises.core.result import CORRECT
from blackjack.exercises.saved.known import released_lessons
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import code_of, notebook_in, read_notebook
from blackjack.exercises.saved.syntax import checks_in
from blackjack.exercises.saved.worked import without_solution
from blackjack.files import Refused, read_file, source_text

T = TypeVar("T")


class Marker:
    """Marks copies of these lessons, and of the released ones, or `only` those of some names.

    `homework` is a teacher's files of exercises.
    """

    def __init__(
        self, originals: list[Original], homework: list[Path], limits: Limits, only: Collection[str]
    ) -> None:
        self._files_of: dict[Lesson, Contents] = {}
        for original in originals:
            self._files_of.setdefault(original.lesson, original.files(homework))
        for lesson in released_lessons():
            self._files_of.setdefault(lesson, {})
        self._homework: Contents = {}
        for path in homework:
            self._homework |= supporting_files([source_text(path.read_bytes())], path.parent)
            self._homework[PurePosixPath(path.name)] = path.read_bytes()
        self._imports, self._limits, self._only = [path.stem for path in homework], limits, only

    def sort(self, submissions: Path, scratch: Path) -> dict[Student, Pile]:
        """What each student handed in, from a folder or a zip. Zips are unpacked in `scratch`."""
        files = list_files(submissions, scratch)
        piles = Sorter(list(self._files_of), self._only).sort(files)
        has_work = any(".ipynb" in file.name.name.lower() or file.kind == ".zip" for file in files)
        if not has_work and not any(p.jobs or p.uploads[0].ticket.platform for p in piles.values()):
            raise Refused(f"There are no notebooks in {submissions}.")
        return piles

    def mark(self, piles: Mapping[Student, Pile], jobs: int) -> ClassMarks:
        """The class's results, with `jobs` notebooks running at a time."""
        outcomes = {student: list[Work | Note](pile.notes) for student, pile in piles.items()}
        queue = [(student, job) for student, pile in piles.items() for job in pile.jobs]
        done = _run(self._mark_all([job for _, job in queue], jobs))
        for (student, _), outcome in zip(queue, done, strict=True):
            outcomes[student] += outcome
        were_set = [each for each in self._files_of if each.name in self._only and each.exercises]
        results = gather(outcomes, were_set)
        for marks in results.students:
            marks.uploads = piles[marks.student].uploads
        return results

    async def _mark_all(self, queue: list[Job], jobs: int) -> list[list[Work] | list[Note]]:
        cores = asyncio.Semaphore(jobs)

        async def take_turn(job: Job) -> list[Work] | list[Note]:
            async with cores:
                try:
                    return await self._mark_one(job)
                except Refused as refusal:
                    return [Note(job.name, str(refusal))]
                except Exception as error:  # Whatever one notebook did, the rest are marked.
                    return [Note(job.name, f"It could not be run: {error!r}")]
                finally:
                    gc.collect()  # A finished kernel's client refers to itself, and would stay.
                    progress.update()

        with tqdm(total=len(queue), desc="Marking", unit=" notebooks") as progress:
            async with asyncio.TaskGroup() as group:
                turns = [group.create_task(take_turn(job)) for job in queue]
        return [turn.result() for turn in turns]

    async def _mark_one(self, job: Job) -> list[Work]:
        code: list[str] = []
        prose: list[str] = []
        for cell in read_notebook(job.notebook.path)["cells"] if job.notebook else []:
            # The teacher's copy may have been shared, and its solutions are not the student's.
            is_ours = any(lesson.has_cell(cell["source"]) for lesson in job.lessons)
            if cell["cell_type"] == "code":
                code.append(without_solution(cell) if is_ours else cell["source"])
            elif not is_ours:
                prose.append(without_solution(cell))
        given = {at: x for lesson in job.lessons for at, x in self._files_of[lesson].items()}
        theirs = {at: read_file(file.path) for at, file in job.beside.items()}
        files = given | theirs | self._homework
        unchanged = [str(at) for at, x in (given | self._homework).items() if files[at] == x]
        cells = await run_cells(code, files, self._imports, self._limits, job.lessons, unchanged)
        modules = {
            str(at): text_of(file)
            for at, file in job.beside.items()
            if at.suffix == ".py" and str(at) not in unchanged
        }
        return [grade(lesson, job.name, cells, modules, prose) for lesson in job.lessons]


def require_no_answers(
    original: Original, files: Contents, imports: list[str], limits: Limits
) -> None:
    """Mark a lesson as it stands in a handout's files, and refuse it if any exercise passes."""
    notebook = notebook_in(files[PurePosixPath(original.path.name)])
    modules = {at: source_text(x) for at, x in files.items() if at.suffix == ".py"}
    code = [*code_of(notebook), *cells_to_try(notebook, original.lesson, modules.values())]
    lesson = replace(original.lesson, code=())  # Here, an answer in its own code is the very fault.
    cells = _run(run_cells(code, files, imports, limits, [lesson]))
    passed = [a for a in grade(lesson, "", cells, {}).answers if a.verdict.status == CORRECT]
    texts = {f"cell {n}": cell["source"] for n, cell in enumerate(original.notebook["cells"], 1)}
    texts |= {str(at): text for at, text in modules.items()}
    if places := [f"\n  {a.exercise.name}: {_place_of(a.code, texts)}" for a in passed]:
        raise Refused(
            f"Nothing was written, as {original.path} gives answers away. These pass untouched:"
            f"{''.join(places)}\nPut each answer between ### BEGIN SOLUTION and ### END SOLUTION, "
            "in the cell or in the file that it comes from."
        )


def _place_of(code: str, texts: Mapping[str, str]) -> str:
    """Which text has most of an answer's lines, and the longest of them."""
    lines = [line.strip() for line in code.splitlines() if not checks_in(line.strip())]
    held = {at: [line for line in lines if line in html.unescape(x)] for at, x in texts.items()}
    place = max(held, key=lambda at: len("".join(held[at])))
    return f"{place}, which has `{max(held[place], key=len, default='')}`"


def _run(work: Coroutine[Any, Any, T]) -> T:
    return asyncio.run(_unless_stopped(work))


async def _unless_stopped(work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C or `kill` cancels the marking, so that each kernel is shut down on the way out."""
    task = asyncio.ensure_future(work)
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
