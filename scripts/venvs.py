"""Throwaway environments, for trying an install away from the checkout."""

import os
import shutil
import subprocess
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path, cwd: Path) -> None:
    print("$", *command, flush=True)
    subprocess.run(command, cwd=cwd, check=True)


def new_python(folder: Path) -> Path:
    """Make a virtual environment, and return its Python."""
    venv.create(folder, with_pip=True)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def copy_project(folder: Path) -> Path:
    """Copy the project as it stands, without its caches and environments."""
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "my-work")
    )
    return folder


def run_lessons(python: Path, folder: Path) -> None:
    """Check the stored outputs of the lessons in a folder, with strict nbval."""
    run(python, "-c", "import matplotlib.font_manager", cwd=folder)  # See conftest.py.
    flags = ["-q", "--nbval", "--nbval-current-env", "--noconftest", "-p", "no:cacheprovider"]
    with TemporaryDirectory() as scratch:
        for lesson in folder.glob("*.ipynb"):  # Apart, as each was stored without another's files.
            Path(scratch, lesson.stem).mkdir()
            shutil.copy(lesson, Path(scratch, lesson.stem))
        run(python, "-m", "pytest", *flags, ".", cwd=Path(scratch))
