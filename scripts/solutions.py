"""Takes the worked solutions out of a lesson, for the tests and the benchmark."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from blackjack.exercises.saved.worked import solution_in
from scripts.refresh import execute


def exercises(notebook: NotebookNode) -> list[tuple[NotebookNode, NotebookNode]]:
    """Each exercise's blank, with the folded hints and solution that follow it."""
    pairs = zip(notebook.cells, notebook.cells[1:], strict=False)
    return [
        (blank, folded) for blank, folded in pairs if "exercise" in blank.metadata.get("tags", [])
    ]


def solution(folded: NotebookNode) -> str:
    """Code that answers an exercise when it is put just before the `check` line.

    A solution that opens with a comment such as `# In my_game.py` belongs in that file, so the
    code for it adds it to the end of the file.
    """
    code = solution_in(folded)
    if place := re.match(r"# In (\w+\.py)\n", code):
        opening = f"with open({place[1]!r}, 'a', encoding='utf-8') as file:"
        return f"{opening}\n    print(file=file)\n    print({code!r}, file=file)\n"
    return code


def solved(path: Path) -> NotebookNode:
    """A lesson with each solution put in just before its `check` line."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    for blank, folded in exercises(notebook):
        start, _, check = blank.source.rpartition("\n")
        blank.source = f"{start}\n{solution(folded)}\n{check}"
    return notebook


def run_solved(path: Path) -> NotebookNode:
    """The solved lesson, after running it in a scratch folder."""
    notebook = solved(path)
    execute(notebook)
    return notebook
