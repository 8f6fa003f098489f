"""A student's sitting, without a kernel: cells run in this process, and are saved as Lab would."""

import ast
import json
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from blackjack.exercises import Result
from blackjack.exercises.core import verdicts
from blackjack.exercises.saved import stored
from blackjack.exercises.saved.lesson import solution_in
from blackjack.exercises.saved.notebook import has_tag, read_notebook
from blackjack.exercises.saved.syntax import checks_in
from tests.helpers import ROOT

VERSIONS = {
    "today": ROOT / "notebooks",
    "3": ROOT / "tests/data/released/3",
    "2": ROOT / "tests/data/released/2",
    "1": ROOT / "tests/data/released/1",
}
SET_UP = "from blackjack.exercises import *\nfrom blackjack import Hand"


def restart():
    verdicts.latest.clear()
    verdicts.lent.clear()


class Sitting:
    """A copy of a lesson in the current folder. Every change is saved at once."""

    def __init__(self, lesson, version="2", name=None):
        self.notebook = read_notebook(VERSIONS[version] / f"{lesson}.ipynb")
        self.cells, self.path = self.notebook["cells"], Path(name or f"{lesson}.ipynb")
        self.names, self.history = {}, []
        exec(SET_UP, self.names)
        self.save()

    def save(self):
        self.path.write_text(json.dumps(self.notebook, indent=1), encoding="utf-8")

    def cell(self, exercise):
        return next(
            cell
            for cell in self.cells
            if has_tag(cell, "exercise") and checks_in(cell["source"])[0].exercise == exercise
        )

    def solution(self, exercise):
        return solution_in(self.cells[self.cells.index(self.cell(exercise)) + 1])

    def answer(self, exercise, code=None, run=True, words_only=False):
        """Put code, or else the worked solution, in place of an exercise's blank."""
        cell = self.cell(exercise)
        check = cell["source"].splitlines()[-1]
        cell["source"] = f"{code or self.solution(exercise)}\n{check}"
        self.save()
        return self.run(cell, words_only) if run else cell

    def add(self, code, at=None, run=True):
        cell = {"cell_type": "code", "metadata": {}, "source": code, "outputs": []}
        self.cells.insert(len(self.cells) if at is None else self.cells.index(at) + 1, cell)
        self.save()
        return self.run(cell) if run else cell

    def edit(self, cell, old, new):
        assert old in cell["source"]
        cell["source"] = cell["source"].replace(old, new)
        self.save()

    def run(self, cell, words_only=False):
        self.history.append(cell["source"])
        tree = ast.parse(cell["source"])
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(tree, "<cell>", "exec"), self.names)
        result = eval(ast.unparse(last), self.names)
        cell["outputs"] = []
        if isinstance(result, Result):
            shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=self.history))
            with patch.object(stored, "shell", lambda: shell):
                metadata = {} if words_only else result._repr_mimebundle_()[1]
            data = {"text/plain": repr(result).splitlines(keepends=True)}
            cell["outputs"] = [
                {"output_type": "execute_result", "data": data, "metadata": metadata}
            ]
        self.save()
        return cell
