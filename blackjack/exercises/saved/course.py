"""The course's lessons: today's files, and a record of each version that students may hold."""

import json
from pathlib import Path

from blackjack.exercises.saved.lesson import Exercise, Lesson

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
)
START = LESSONS[0]
RECORD = Path(__file__).with_name("released.json")  # Written by `make record`.


def lesson_files() -> list[Path]:
    """The original lessons: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return [folder / name for name in LESSONS if (folder / name).exists()]


def released_lessons() -> list[Lesson]:
    """Each released version of each lesson, the newest first."""
    return [
        Lesson(
            lesson["name"],
            lesson["title"],
            tuple(Exercise(**exercise) for exercise in lesson["exercises"]),
            frozenset(lesson["cells"]),
            tuple(lesson["code"]),
        )
        for lesson in json.loads(RECORD.read_bytes())["lessons"]
    ]
