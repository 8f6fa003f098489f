"""Builds a project as a student does: edit the files, and run what each milestone says to."""

import re
import shutil
from contextlib import chdir

from nbformat.v4 import new_code_cell

from blackjack.exercises.own_game import start_file
from scripts.solutions import exercises, solution
from tests.helpers import ROOT
from tests.notebooks.instructions.following import Lesson, shown

GAME, TESTS, TABLE = "my_project.py", "test_my_project.py", "my_project_table.py"
HANDS = """
import re as _re
from pathlib import Path as _Path

def _retype(name, old, new):
    text = _Path(name).read_text("utf-8")
    assert old in text, f"{name} lacks {old!r}"
    _Path(name).write_text(text.replace(old, new, 1), "utf-8")

def _click(table, moves, bet):
    screen, row = table.children
    buttons = {each.description: each for each in row.children}
    if bet:
        buttons[""].value = bet
    for move in moves:
        assert not buttons[move].disabled, move
        buttons[move].click()
    print(*_re.sub("<.*?>", " ", screen.value).split())
    print("Offered:", *[name for name in buttons if name and not buttons[name].disabled])

import sys as _sys
_sys.dont_write_bytecode = True  # Nobody edits a file twice in a second, as these builds do.
"""


class Build:
    """A student who has finished lesson 8, and has run the start of the projects' notebook.

    Each step adds a cell. `finish` runs them all, and compares each with what was expected of it.
    The files are those that lesson 8 starts today, or else those of a `released` version.
    """

    def __init__(self, folder, project, released=None):
        self.folder, self.lesson, self._expected = folder, Lesson("10_projects"), []
        for file in (ROOT / "tests/data/released").glob(f"{released}/*.py.txt"):
            shutil.copy(file, folder / file.stem)
        with chdir(folder):
            start_file("my_game.py")
            start_file("test_my_game.py")
            for _, folded in exercises(Lesson("08_your_game").notebook):
                exec(solution(folded))
        cells = self.lesson.cells
        self._ahead = cells[_place(cells, f"## {project}") :]
        self._steps = cells[: _place(cells, "## Project 1")]
        self._brief = self.ready = ""
        self.run(HANDS)

    def milestone(self, number):
        """Go on to a milestone. `ready` is then the code of the cell below it."""
        place = _place(self._ahead, f"### Milestone {number}:")
        self._brief, self.ready = (cell.source for cell in self._ahead[place : place + 2])

    @property
    def code(self):
        """The code that this milestone gives to paste."""
        return re.search(r"(?s)```python\n(.*?)```", self._brief)[1]

    def retype(self, file, old, new):
        self.run(f"_retype({file!r}, {old!r}, {new!r})")

    def append(self, file, code):
        """Add to a file. In the game, that is above the lines that start it."""
        end = "# Exercise 4" if file == GAME else "def test_a_king"
        self.retype(file, end, f"{code}\n\n{end}")

    def run(self, code, says="", shows=None):
        """Run a cell. The brief `says` what to expect, and the cell `shows` a match for that."""
        assert says in self._brief, f"The milestone does not say {says!r}"
        cell = new_code_cell(code)
        self._steps.append(cell)
        self._expected.append((cell, shows or re.escape(says)))
        return cell

    def play(self, moves, says="", shows=None, bet=""):
        """Click at the table that this milestone's cell shows."""
        self.run(f"_click({self.ready}, {moves.split()}, {bet!r})", says, shows)

    def finish(self):
        hunt = self.lesson.cell('hunt_bugs("')
        self.lesson.run(only=[*self._steps, hunt], folder=self.folder)
        for cell, pattern in self._expected:
            assert re.search(pattern, shown(cell)), f"{cell.source}\n{shown(cell)}"
        assert "from your my_game.py" in shown(self.lesson.cell("start_project()"))
        assert "12 of the 12" in shown(hunt)


def _place(cells, heading):
    """The place of the first cell that begins with this heading."""
    return next(place for place, cell in enumerate(cells) if cell.source.startswith(heading))
