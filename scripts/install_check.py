"""Installs the project in a new environment, and there runs the lessons, plays and marks a class.

Name any of wheel, sdist and git; the default is all three. git installs the last commit.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.browser import jupyter_lab, play_a_round
from scripts.recipe import follow_the_recipe
from scripts.venvs import ROOT, copy_project, new_python, run, run_lessons

ARCHIVES = {"wheel": "*.whl", "sdist": "*.tar.gz"}


def source(kind: str, scratch: Path) -> str:
    if kind == "git":
        return f"git+{ROOT.as_uri()}"
    project = copy_project(scratch / "project")
    run(sys.executable, "-m", "build", "--quiet", cwd=project)
    (archive,) = (project / "dist").glob(ARCHIVES[kind])
    return str(archive)


def check(kind: str, scratch: Path) -> None:
    python, home = new_python(scratch / "venv"), scratch / "home"
    home.mkdir()
    run(python, "-m", "pip", "install", "--quiet", source(kind, scratch), cwd=home)
    with jupyter_lab(home, str(python)) as lab:
        play_a_round(lab.open("00_start.ipynb"))
    follow_the_recipe(python, scratch / "teacher")
    # Only now, so that nbval cannot supply something that the package forgot to ask for.
    run(python, "-m", "pip", "install", "--quiet", "nbval", cwd=home)
    run_lessons(python, lab.folder)
    print(f"From the {kind}, the lessons run, the table plays and a class is marked.")


if __name__ == "__main__":
    for name in sys.argv[1:] or [*ARCHIVES, "git"]:
        with TemporaryDirectory() as folder:
            check(name, Path(folder))
