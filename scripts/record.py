"""Writes the record by which the package knows today's lessons, and those that students hold.

Name a commit to add its lessons to tests/data/released first, as the next version.
"""

import subprocess
import sys
from pathlib import Path

import nbformat

from blackjack.exercises.judges.l08_your_game.pieces import STARTERS, for_project, starter
from blackjack.exercises.saved.course import LESSONS, lesson_files
from blackjack.exercises.saved.known import as_json
from blackjack.exercises.saved.lesson import RECORD, as_lesson
from blackjack.exercises.saved.notebook import fingerprint, read_notebook
from scripts.venvs import ROOT

RELEASED = ROOT / "tests" / "data" / "released"


def versions() -> list[Path]:
    """The folder of each released version, the newest first."""
    return sorted(RELEASED.glob("[0-9]*"), key=lambda folder: -int(folder.name))


def add_version(commit: str) -> None:
    """Keep a commit's lessons, without their outputs, and the files that lesson 8 starts."""
    names = [Path(name) for name in _git("ls-tree", "-r", "--name-only", commit).splitlines()]
    folder = RELEASED / str(len(versions()) + 1)
    folder.mkdir()
    for name in names:
        if name.parent.name == "starters":
            text = _git("show", f"{commit}:{name.as_posix()}")
            (folder / name.name).write_text(text, encoding="utf-8", newline="\n")
        elif name.parent == Path("notebooks") and name.name in LESSONS:
            notebook = nbformat.reads(_git("show", f"{commit}:{name.as_posix()}"), 4)
            for cell in notebook.cells:
                if cell.cell_type == "code":
                    cell.outputs, cell.execution_count = [], None
            nbformat.write(notebook, folder / name.name)


def record() -> str:
    """The record's text, with a line for each lesson."""
    files = [path for folder in versions() for path in sorted(folder.iterdir())]
    texts = [path.read_text("utf-8") for path in files if path.suffix == ".txt"]
    texts += [*map(for_project, texts), *map(starter, STARTERS)]
    starters = sorted(set(map(fingerprint, texts)))
    today = _lines(lesson_files())
    released = _lines([path for path in files if path.suffix == ".ipynb"])
    return f'{{"starters": {starters}, "today": [\n{today}\n], "released": [\n{released}\n]}}\n'


def write_record() -> None:
    """Write the record where the package reads it."""
    RECORD.write_text(record(), encoding="utf-8", newline="\n")


def _lines(notebooks: list[Path]) -> str:
    return ",\n".join(as_json(as_lesson(path.stem, read_notebook(path))) for path in notebooks)


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8")


if __name__ == "__main__":
    for released in sys.argv[1:]:
        add_version(released)
    write_record()
