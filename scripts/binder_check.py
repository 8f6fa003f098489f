"""Replays Binder's install without Docker, on the image's own Jupyter, and runs the lessons.

Then it follows the advice on keeping work, in a browser.
"""

import re
import shlex
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from blackjack.launch.copies import copy_lessons
from scripts.browser import PLAIN
from scripts.carrying import carry_work, in_jupyterlab
from scripts.keeping import download_and_come_back, save_stop_and_reopen
from scripts.returning import come_back
from scripts.venvs import ROOT, copy_project, new_python, run, run_lessons

JUPYTER = (
    "jupyterlab|notebook|ipywidgets|ipykernel|ipython|jupyter_server|jupyterlab_widgets"
    "|jupyter-offlinenotebook"
)


def dockerfile() -> str:
    """What repo2docker would build from this project."""
    command = [sys.executable, "-m", "repo2docker", "--no-build", str(ROOT)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def pip_arguments(recipe: str) -> list[str]:
    """The arguments of the Dockerfile's own pip line."""
    (line,) = re.findall(r"^RUN \S+/bin/pip (install .*)$", recipe, flags=re.MULTILINE)
    return shlex.split(line)


def image_versions() -> list[str]:
    """The Jupyter packages in the image, as pins, from repo2docker's own lock file."""
    python = (ROOT / "binder/runtime.txt").read_text(encoding="utf-8").strip().split("-")[1]
    lock = files("repo2docker") / "buildpacks" / "conda" / f"environment.py-{python}-linux-64.lock"
    found = re.findall(rf"/({JUPYTER})-([\d.]+)-", lock.read_text(encoding="utf-8"))
    return [f"{name}=={version}" for name, version in found]


def through_start(project: Path, python: Path) -> str:
    """A program that runs this Python by way of binder/start, as Binder runs Jupyter."""
    program = project / "started"
    command = shlex.join(["env", f"REPO_DIR={project}", f"{project}/binder/start", str(python)])
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n', encoding="utf-8")
    program.chmod(0o755)
    return str(program)


def main(scratch: Path) -> None:
    project, python = copy_project(scratch / "project"), new_python(scratch / "venv")
    pins = image_versions()
    run(python, "-m", "pip", "install", "--quiet", *pins, cwd=project)
    run(python, "-m", "pip", *pip_arguments(dockerfile()), "--quiet", cwd=project)
    run(python, "-m", "pip", "check", cwd=project)
    installed = subprocess.check_output([python, "-m", "pip", "freeze"], text=True)
    if moved := {
        pin for pin in pins if pin.replace("_", "-") not in installed.replace("_", "-").split()
    }:
        raise SystemExit(f"The install replaced the image's own {', '.join(sorted(moved))}.")
    run_lessons(python, project / "notebooks")
    visits = [scratch / name for name in ("save", "leave", "return", "back", "here", "elsewhere")]
    for visit in visits:
        copy_lessons(visit / "notebooks")
    started = through_start(project, python)
    save_stop_and_reopen(visits[0], PLAIN, started)
    download_and_come_back(visits[1], visits[2], started)
    back, here, elsewhere = (in_jupyterlab(visit, started, PLAIN) for visit in visits[3:])
    with back() as page:
        come_back(page)
    carry_work(here, elsewhere, scratch)
    print(
        "On Binder's Jupyter, a table reopens, Run to here runs, and work is carried to its mark."
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
