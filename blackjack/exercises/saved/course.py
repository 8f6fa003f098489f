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

# Four of lesson 8's exercises share one file. These are the names that each is about.
CARD_PIECES = ("values", "Card", "make_deck", "my_total")
ROUND_PIECES = ("shuffled", "Shoe", "dealer_turn", "who_won", "play_round")
DEFINITIONS = {
    "own_cards": CARD_PIECES,
    "same_game": ROUND_PIECES,
    "read_move": ("read_move",),
    "plays_alone": ("__name__",),
}


def lesson_files() -> list[Path]:
    """The original lessons: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return [folder / name for name in LESSONS if (folder / name).exists()]
