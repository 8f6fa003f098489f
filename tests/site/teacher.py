"""A teacher's own folder of lessons."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.helpers import NOTEBOOKS

NEWS = "The homework is due on Friday."
EXERCISES = """
from blackjack.exercises import check, exercise

exercise("double", lambda bet: 2 * bet, [1, 5, 25], praise="Twice the bet ♠")
"""
HOMEWORK = ["from our_exercises import check", 'check("double", lambda bet: bet + bet)']


def write_lessons(folder):
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    (folder / ".ipynb_checkpoints" / "answers.ipynb").touch()
    (folder / "our_exercises.py").write_text(EXERCISES, encoding="utf-8")
    start = nbformat.read(NOTEBOOKS[0], as_version=4)
    start.cells.insert(0, new_markdown_cell(NEWS))
    nbformat.write(start, folder / NOTEBOOKS[0].name)
    homework = new_notebook(cells=[new_code_cell(source) for source in HOMEWORK])
    nbformat.write(homework, folder / "week 1.ipynb")
    return folder
