"""Runs one notebook afresh, in such a way that a bad cell costs only itself."""

import errno
import json
import re
import tempfile
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TextIO

from blackjack.classroom.running.contest import CONTEST, ContestEntry
from blackjack.classroom.running.kernel import Ending, Kernel, fresh_kernel
from blackjack.classroom.running.second_look import looks
from blackjack.exercises.core.result import CORRECT, ERROR, STOPPED
from blackjack.exercises.saved.files import Contents, Refused
from blackjack.exercises.saved.lesson import Lesson

RECORDER = "__import__('blackjack.classroom.running.recorder').classroom.running.recorder"
OUR_SECONDS = 120  # For the marker's own cells, whatever a student's are given.


class Limits(NamedTuple):
    """Seconds for a cell, and memory for a kernel."""

    seconds: float
    megabytes: int

    @property
    def notebook_seconds(self) -> float:
        """The time for a whole notebook, which is enough for a lesson and several endless loops."""
        return max(10 * self.seconds, 60)


class LoggedResult(NamedTuple):
    """What `check` said. `gist` is the message without the answer's name or line."""

    exercise: str
    status: str
    message: str
    cards: str = ""
    gist: str = ""
    steps: object = None  # The failing call, line by line, as plain data.
    lines: object = None  # The message, as the notebook lays it out.


@dataclass
class Cell:
    """A code cell, and what came of it. `trouble` is ERROR, STOPPED or nothing.

    One that has a `look` is no cell of the notebook, but a second look at an answer.
    """

    code: str
    verdicts: list[LoggedResult] = field(default_factory=list)
    trouble: str = ""
    why: str = ""
    entry: ContestEntry | None = None
    look: list[str] = field(default_factory=list)


async def run_cells(
    code: list[str],
    files: Contents,
    homework: Contents,
    imports: list[str],
    limits: Limits,
    lessons: Sequence[Lesson] = (),
) -> list[Cell]:
    """Run the cells in a scratch folder that holds these `files`, and the teacher's `homework`.

    Its modules, `imports`, are imported before a student's file could hide what they need.

    When a cell takes the kernel with it, a new kernel starts from the top without that cell.
    What the `lessons` set and did not pass then gets a second look.
    """
    run = _Run([Cell(text) for text in code or [""]], limits, lessons)
    finished = False
    while not finished:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder, log = Path(scratch, "work"), Path(scratch, "verdicts")
            folder.mkdir()
            async with fresh_kernel(folder) as kernel:
                # The package is imported first, so that a student's blackjack.py cannot hide it.
                await _prepare(kernel, f"{RECORDER}.start({str(log)!r}, {limits.megabytes})")
                write_files(homework, folder)
                for module in imports:
                    fresh = "__import__('importlib').invalidate_caches()"
                    await _prepare(kernel, f"{fresh}; import {module}")
                write_files(files | homework, folder)
                with log.open(encoding="utf-8") as lines:
                    finished = await run.from_the_top(kernel, lines)
    return run.cells


class _Run:
    """One notebook's cells, and how far they have got. It may take several kernels."""

    def __init__(self, cells: list[Cell], limits: Limits, lessons: Sequence[Lesson]) -> None:
        self.cells, self.limits, self.lessons = cells, limits, lessons
        self.code = [cell.code for cell in cells]
        self.seconds_left = limits.notebook_seconds
        self.reached = 0
        self.left_out: set[int] = set()

    async def from_the_top(self, kernel: Kernel, log: TextIO) -> bool:
        """Whether this kernel lasted to the end."""
        for number, cell in enumerate(self.cells):
            if self.seconds_left <= 0:
                break
            if number in self.left_out:
                continue
            code = f"{RECORDER}.recorder.look({cell.look})" if cell.look else cell.code
            ending = await self._run(kernel, code, self.limits.seconds)
            cell.verdicts = [LoggedResult(**json.loads(line)) for line in log.readlines()]
            cell.trouble, cell.why = self._trouble(ending)
            if number == len(self.code) - 1 and number == self.reached:  # The first time here.
                self.cells += self._second_looks()
            self.reached = max(self.reached, number + 1)
            if ending.too_long:
                self.left_out.add(number)
            if not ending.lost and any(verdict.exercise == CONTEST for verdict in cell.verdicts):
                ending = await self._run(
                    kernel, f"{RECORDER}.recorder.enter_contest()", OUR_SECONDS
                )
                for line in log.readlines():
                    cell.entry = ContestEntry(*json.loads(line))
            # A list that grew until the cell failed is still there, and would fail later cells.
            if ending.lost or (cell.trouble and kernel.megabytes() > self.limits.megabytes / 2):
                self.left_out.add(number)
                if self.reached < len(self.cells):
                    return False
        for cell in self.cells[self.reached :]:
            cell.trouble, cell.why = STOPPED, f"The cell was not run. {self._out_of_time}"
        return True

    def _second_looks(self) -> list[Cell]:
        """A cell to run for each version of each answer that has not passed yet."""
        passed = {v.exercise for cell in self.cells for v in cell.verdicts if v.status == CORRECT}
        return [
            Cell(look.own, look=look.statements)
            for lesson in self.lessons
            for exercise in lesson.exercises
            if exercise.name not in passed
            for look in looks(exercise, self.lessons, self.code)
        ]

    async def _run(self, kernel: Kernel, code: str, seconds: float) -> Ending:
        before = kernel.seconds
        ending = await kernel.run(code, min(seconds, self.seconds_left))
        self.seconds_left -= kernel.seconds - before
        return ending

    @property
    def _out_of_time(self) -> str:
        return f"The notebook had used all of its {self.limits.notebook_seconds:g} seconds."

    def _trouble(self, ending: Ending) -> tuple[str, str]:
        """A status and a reason for a cell that did not finish, or else two empty texts."""
        if ending.too_long and self.seconds_left <= 0:
            return STOPPED, f"The cell was stopped. {self._out_of_time}"
        if ending.too_long:
            return STOPPED, f"The cell was stopped after {self.limits.seconds:g} seconds."
        if ending.lost:
            return ERROR, "The cell crashed the kernel."
        if ending.error == "StdinNotImplementedError":
            return ERROR, "The cell asks for input, and nobody is there to type it."
        if ending.error == "MemoryError":
            return ERROR, f"The cell needs more than {self.limits.megabytes:,} MB of memory."
        if ending.error:
            return ERROR, f"The cell raised {_described(ending)}"
        return "", ""


def _described(ending: Ending) -> str:
    # A SyntaxError names the kernel's own file for the cell, which differs at every run.
    detail = re.sub(r"\(\d+\.py, (line \d+)\)", r"(\1)", ending.detail)
    return textwrap.shorten(f"{ending.error}: {detail[:1000]}".removesuffix(": "), 200)


async def _prepare(kernel: Kernel, code: str) -> None:
    if (ending := await kernel.run(code, OUR_SECONDS)) != Ending():
        raise Refused(f"Its kernel could not be made ready. {_described(ending)}")


def write_files(files: Contents, folder: Path) -> None:
    """Write files in a scratch folder, but for any whose name this system does not allow."""
    for name, content in files.items():
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EMFILE):  # The fault is not in the name.
                raise
