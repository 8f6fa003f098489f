"""The teacher's own copy of a lesson, with each solution filled in and run."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from blackjack.classroom.intake.homework import Homework
from blackjack.classroom.intake.originals import Original
from blackjack.classroom.running.cells import write_files
from blackjack.classroom.running.kernel import kernel_manager
from blackjack.exercises.core.result import CORRECT
from blackjack.exercises.saved.files import Contents, read_named
from blackjack.exercises.saved.lesson import Exercise
from blackjack.exercises.saved.statements import statements_in
from blackjack.exercises.saved.stored import stored_in
from blackjack.launch.saving import drop_live_views

SECONDS = 600  # For a cell.


def solve_all(
    originals: list[Original], homework: list[Homework], files: Contents
) -> Iterator[str]:
    """Put solved copies in place of a handout's `files`, and name any exercise left unsolved."""
    for original in originals:
        for place in original.files(homework):  # Each module has its solutions back.
            files[place] = read_named(original.path.parent / place)
        notebook = filled_in(original)
        _run(notebook, files)
        files[PurePosixPath(original.path.name)] = f"{nbformat.writes(notebook)}\n".encode()
        verdicts = [verdict for cell in notebook.cells for verdict in stored_in(cell)]
        passed = {verdict.exercise for verdict in verdicts if verdict.status == CORRECT}
        if left := [each.name for each in original.lesson.exercises if each.name not in passed]:
            yield f"{original.path} has no solution that passes for {', '.join(left)}."


def filled_in(original: Original) -> NotebookNode:
    """A lesson with each folded solution in place of its blank, or added to its file."""
    notebook: NotebookNode = nbformat.from_dict(original.notebook)
    exercises = {each.blank: each for each in original.lesson.exercises if each.solution}
    cells = []
    for cell in notebook.cells:
        if exercise := exercises.get(cell.source):
            if file := exercise.check.file:
                code = re.sub(r"\A# In .*\n", "", exercise.solution)
                cells.append(new_code_cell(f"%%writefile -a {file}\n\n\n{code}"))
            else:
                cell.source = _answered(exercise)
        cells.append(cell)
    notebook.cells = cells
    return notebook


def _answered(exercise: Exercise) -> str:
    """An exercise's cell, with its solution above the check, and without what that replaces."""
    solved = {name for each in statements_in(exercise.solution) for name in each.gives}
    blank = statements_in(exercise.blank)
    kept = [each.text for each in blank if not each.checks and not each.gives & solved]
    checks = [each.text for each in blank if each.checks and each.text not in exercise.solution]
    return "\n\n\n".join([*kept, exercise.solution.strip(), *checks])


def _run(notebook: NotebookNode, files: Contents) -> None:
    """Run a notebook in a scratch folder with these files, and keep its outputs."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "work")
        write_files(files, folder)
        NotebookClient(
            notebook,
            kernel_manager(scratch),
            kernel_name="python3",
            timeout=SECONDS,
            interrupt_on_timeout=True,
            allow_errors=True,
            record_timing=False,
            store_widget_state=False,
        ).execute(cwd=folder, cleanup_kc=True)
    drop_live_views(notebook)
