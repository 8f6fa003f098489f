"""The course's lessons, and where their originals are."""

from pathlib import Path

# By name, so that a stray notebook beside them is never taken for a lesson.
LESSONS = (
    "00_start.ipynb",
    "01_deck.ipynb",
    "02_shuffle.ipynb",
    "03_aces.ipynb",
    "04_dealer.ipynb",
    "05_strategy.ipynb",
    "06_odds.ipynb",
    "07_table.ipynb",
    "08_your_game.ipynb",
    "09_betting.ipynb",
    "10_projects.ipynb",
)
START = LESSONS[0]


def lesson_files() -> list[Path]:
    """The original lessons: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return [folder / name for name in LESSONS if (folder / name).exists()]
