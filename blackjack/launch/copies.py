"""A student's own copies of the lessons: where they go, and making those that are missing."""

import shutil
from pathlib import Path

from blackjack.exercises.saved.course import LESSONS, lesson_files
from blackjack.exercises.saved.files import write_new

COPIES = "my-work"  # Where a checkout keeps a student's copies. git ignores it.


def usual_folder() -> Path:
    """Where the work is, or will be, when no folder is named."""
    here, below = Path.cwd(), Path.cwd() / "notebooks"
    for folder in below, here:
        if folder.name == "notebooks" and (folder.parent / "blackjack" / "cli.py").is_file():
            return _copies_of(folder)
    if _holds_lessons(here) and _holds_lessons(below):
        raise ValueError(
            "there are lessons both here and in notebooks. "
            "Say which to open: `blackjack lab .` or `blackjack lab notebooks`."
        )
    return here if _holds_lessons(here) else below


def _holds_lessons(folder: Path) -> bool:
    return any(any(folder.glob(name.replace(".", "*."))) for name in LESSONS)


def _copies_of(originals: Path) -> Path:
    """A checkout's folder of copies. It starts with all that is in the originals', work too."""
    copies = originals.with_name(COPIES)
    if not copies.exists():
        unfinished = copies.with_name(f".{COPIES}-unfinished")  # All of it arrives, or none.
        shutil.rmtree(unfinished, ignore_errors=True)
        shutil.copytree(originals, unfinished)
        unfinished.rename(copies)
        print(f"Copied everything in {originals} to {copies}, where you will work.", flush=True)
    return copies


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that the folder lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    return [
        each.name for each in lesson_files() if write_new(folder / each.name, each.read_bytes())
    ]
