"""Hands out the lessons, and opens JupyterLab on them."""

import os
from pathlib import Path
from typing import Any

from blackjack.saving import STILL, WIDGET_VIEW

START = "00_start.ipynb"


def lessons() -> list[Path]:
    """The original lessons: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that the folder lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for lesson in lessons():
        target = folder / lesson.name
        try:
            copy = target.open("xb")  # "x" refuses a file that exists, so no work is overwritten.
        except FileExistsError:
            continue
        try:
            with copy:
                copy.write(lesson.read_bytes())
        except OSError:
            target.unlink()  # Half a lesson would pass for a student's work next time.
            raise
        copied.append(lesson.name)
    return copied


def open_lab(folder: Path, flags: list[str]) -> None:
    """Run JupyterLab in the folder until it is stopped. Its token and address stay its own."""
    from jupyterlab.labapp import LabApp  # Slow to import, and only this command needs it.

    ours = [
        f"--LabApp.default_url=/lab/tree/{START}",
        f"--FileContentsManager.pre_save_hook={__name__}.save_stills",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    theirs = {flag.partition("=")[0] for flag in flags}
    os.chdir(folder)
    ours = [flag for flag in ours if flag.partition("=")[0] not in theirs]
    LabApp.launch_instance(ours + flags)


def save_stills(model: dict[str, Any], **_: object) -> None:
    """As Jupyter saves a notebook, keep each table's still picture and drop its live view.

    The live view dies with the kernel, and would reopen as "model not found".
    """
    if model.get("type") == "notebook":
        for cell in model["content"].get("cells", []):
            for output in cell.get("outputs", []):
                if output.get("metadata", {}).get(STILL):
                    output["data"].pop(WIDGET_VIEW, None)
