"""Follows a lesson's instructions to the letter: edit its cells, run it, and read the page."""

import re
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from scripts.solutions import exercises, solution
from tests.helpers import ROOT


class Lesson:
    """A reader's copy of a lesson. A cell is named by some text that only it contains.

    lesson = Lesson("00_start")
    lesson.says("change a number")
    cell = lesson.replace("[10, 6, 4]", "[10, 6, 9]")
    lesson.run(up_to=cell)
    assert shown(cell) == "25"
    """

    def __init__(self, name):
        self.notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
        self.cells = self.notebook.cells

    def says(self, words):
        """Fail unless the text has these words, so that a test cannot outlive its instruction."""
        prose = " ".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        assert words in prose, f"The lesson does not say {words!r}"

    def cell(self, text):
        """The one code cell that contains this text."""
        found = [cell for cell in self.cells if cell.cell_type == "code" and text in cell.source]
        assert len(found) == 1, f"{len(found)} code cells contain {text!r}"
        return found[0]

    def snippet(self, words):
        """The code in the one text cell that has these words."""
        (cell,) = [cell for cell in self.cells if words in cell.source]
        return re.search(r"```python\n(.*?)```", cell.source, re.DOTALL)[1]

    def page(self):
        """All that appears beneath the cells, as text."""
        return "\n".join(shown(cell) for cell in self.cells if cell.cell_type == "code")

    def replace(self, old, new):
        """Retype part of the one code cell that contains `old`, and return that cell."""
        cell = self.cell(old)
        cell.source = cell.source.replace(old, new)
        return cell

    def add(self, source, after):
        """Put a new code cell below the cell `after`, and return it."""
        cell = nbformat.v4.new_code_cell(source)
        self.cells.insert(self.cells.index(after) + 1, cell)
        return cell

    def solve(self, name, code=None):
        """Answer an exercise with `code`, or else its worked solution, and return its cell."""
        cell = self.cell(f'check("{name}"')
        if code is None:
            folded = next(folded for blank, folded in exercises(self.notebook) if blank is cell)
            code = solution(folded)
        start, _, check = cell.source.rpartition("\n")
        cell.source = f"{start}\n{code}\n{check}"
        return cell

    def run(self, up_to=None, only=None, folder=None):
        """Run the cells in a fresh kernel: all, those `up_to` one, or `only` those in a list.

        The kernel works in `folder`, or a temporary one. An error that is not tagged fails.
        """
        end = None if up_to is None else self.cells.index(up_to) + 1
        notebook = nbformat.v4.new_notebook(metadata=self.notebook.metadata)
        notebook.cells = only or self.cells[:end]
        with TemporaryDirectory() as temporary:
            resources = {"metadata": {"path": folder or temporary}}
            NotebookClient(notebook, timeout=600, resources=resources).execute()


def shown(cell):
    """All that appears beneath a cell, as text."""
    parts = [
        output.get("text") or output.get("data", {}).get("text/plain") or output.get("evalue", "")
        for output in cell.outputs
    ]
    return "".join(parts).strip()
