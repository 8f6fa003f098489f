"""Follows the weekly recipe in docs/marking.md to the letter, on a made-up class."""

import csv
import re
import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import nbformat

from blackjack.exercises.saved.known import released_lessons
from scripts.venvs import ROOT, run

EXPORT = """\
Student,ID,Section,Week 1 (7),Week 2 (8),Current Score
    Points Possible,,,10,10,(read only)
"Lee, Ann",1042,One,,,
"Ray, Bo",1043,One,,,
"Orr, Cy",1044,One,,,
"Fox, Di",1045,One,,,
"""
ON_CANVAS = {"Ann Lee": "leeann_1042", "Bo Ray": "raybo_1043"}


class Term:
    """A teacher's folder, with a folder in it for each student."""

    def __init__(self, python: Path, folder: Path) -> None:
        self.python, self.folder = python, folder
        page = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8")
        self.recipe = page.partition("## The weekly recipe")[2].partition("\n## ")[0]
        self.commands = re.findall(r"(?m)^blackjack .*", self.recipe)
        (folder / "late").mkdir(parents=True)
        (folder / "export.csv").write_text(EXPORT, encoding="utf-8")

    def next_command(self) -> None:
        """Run the recipe's next command."""
        run(self.python, "-m", *shlex.split(self.commands.pop(0)), cwd=self.folder)

    def hand_in(self, student: str, week: int, right: int) -> Path:
        """Add a week's handout to a student's folder, with so many right answers, and zip it."""
        home = self.folder / "students" / student
        shutil.copytree(self.folder / f"week{week}", home, dirs_exist_ok=True)
        (path,) = home.glob(f"0{week}_*.ipynb")
        lesson = next(each for each in released_lessons() if each.name == path.stem)
        notebook = nbformat.read(path, 4)
        for exercise in lesson.exercises[:right]:
            check = f'check("{exercise.name}"'
            (cell,) = [each for each in notebook.cells if check in each.source]
            cell.source = cell.source.replace(check, f"{exercise.solution}\n{check}")
        nbformat.write(notebook, path)
        code = f"from blackjack.exercises import hand_in; hand_in({student!r})"
        run(self.python, "-c", code, cwd=home)
        return next(home.glob("*.zip"))

    def download(self, week: int, right: dict[str, int]) -> None:
        """Make Canvas's download of a week's work."""
        with ZipFile(self.folder / f"week{week}.zip", "w") as archive:
            for number, student in enumerate(right, start=1):
                work = self.hand_in(student, week, right[student])
                archive.write(work, f"{ON_CANVAS[student]}_{1000 * week + number}_{work.name}")

    def upload(self, week: int, expected: list[str]) -> None:
        """Import the gradebook and export it again, and fail unless it has these grades."""
        export = shutil.copy(
            self.folder / f"results{week}/gradebook.csv", self.folder / "export.csv"
        )
        with open(export, encoding="utf-8", newline="") as sheet:
            grades = [row[2 + week] for row in csv.reader(sheet)][2:]
        if grades != expected:
            raise AssertionError(f"Week {week}'s grades are {grades}, and should be {expected}.")


def follow_the_recipe(python: Path, folder: Path) -> None:
    """Go through two weeks, with late work, a resubmission, a pair and a dispute."""
    term = Term(python, folder)
    term.next_command()
    term.download(1, {"Ann Lee": 5, "Bo Ray": 1})
    term.next_command()
    term.upload(1, ["10", "2", "", ""])

    term.next_command()
    term.download(2, {"Ann Lee": 1, "Bo Ray": 4})
    term.next_command()
    term.upload(2, ["2.5", "10", "", ""])

    shutil.copy(term.hand_in("Cy Orr", 2, right=2), folder / "late")
    term.next_command()
    term.upload(2, ["2.5", "10", "5", ""])

    shutil.copy(term.hand_in("Ann Lee", 2, right=3), folder / "late")
    (students,) = re.findall(r"(?s)```csv\n(.*?)```", term.recipe)
    (folder / "students.csv").write_text(students, encoding="utf-8")
    term.next_command()
    term.upload(2, ["7.5", "10", "5", "10"])

    while term.commands:
        term.next_command()
    page = (folder / "dispute/feedback/Ann_Lee.html").read_text(encoding="utf-8")
    solved = (folder / "answers/02_shuffle.ipynb").read_text(encoding="utf-8")
    if "3 of 4" not in page or "Not started" in solved or "Correct." not in solved:
        raise AssertionError("The dispute's page or the solved copy is wrong.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        follow_the_recipe(Path(sys.executable), Path(scratch))
