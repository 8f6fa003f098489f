"""Takes the worked solutions out of a lesson, for the tests and the benchmark."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode


def exercises(notebook: NotebookNode) -> list[tuple[NotebookNode, NotebookNode]]:
    """Each exercise's blank, with the folded hints and solution that follow it."""
    pairs = zip(notebook.cells, notebook.cells[1:], strict=False)
    return [
        (blank, folded) for blank, folded in pairs if "exercise" in blank.metadata.get("tags", [])
    ]


def run_solved(path: Path) -> NotebookNode:
    """Run a lesson with each solution put in just before its `check` line."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    for blank, folded in exercises(notebook):
        solution = folded.source.partition("<summary>Solution</summary>")[2]
        (code,) = re.findall(r"```python\n(.*?)```", solution, flags=re.DOTALL)
        start, _, check = blank.source.rpartition("\n")
        blank.source = f"{start}\n{code}\n{check}"
    NotebookClient(notebook, timeout=120, store_widget_state=False).execute()
    return notebook
