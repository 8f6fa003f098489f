"""Chooses what a site publishes from a folder of lessons."""

import shutil
from pathlib import Path

import nbformat


def copy_lessons(folder: Path, target: Path) -> str:
    """Copy all but hidden files and caches, and return the name of the first notebook."""
    if not folder.is_dir():
        raise SystemExit(f"There is no folder called {folder}.")
    notebooks = sorted(path.name for path in folder.glob("[!.]*.ipynb"))
    if not notebooks:
        raise SystemExit(f"There are no notebooks in {folder}.")
    if (folder / "blackjack.py").exists():
        raise SystemExit(f"Rename blackjack.py in {folder}: it would hide the course's package.")
    for name in notebooks:
        try:
            nbformat.read(folder / name, as_version=4)
        except (ValueError, nbformat.ValidationError) as error:
            raise SystemExit(f"{folder / name} is not a notebook: {error}") from None
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    return notebooks[0]
