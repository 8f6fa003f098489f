"""Checks the lessons' exercises, and explains what went wrong.

`core` is the engine, `judges` has a judge for each exercise, and `saved` reads what a student has
saved. `keeping` carries their work between sittings, and `own_game` has lesson 8's tools.
"""

from blackjack.exercises import judges  # noqa: F401
from blackjack.exercises.core.cases import exercise
from blackjack.exercises.core.checking import check
from blackjack.exercises.core.result import Result
from blackjack.exercises.core.verdicts import listeners
from blackjack.exercises.keeping.bringing_back import bring_back
from blackjack.exercises.keeping.handing_in import hand_in
from blackjack.exercises.keeping.parts import my_part
from blackjack.exercises.keeping.progress import my_progress
from blackjack.exercises.keeping.scorecards import scorecard, yours_or_ours
from blackjack.exercises.watcher import watch

__all__ = [
    "Result",
    "bring_back",
    "check",
    "exercise",
    "hand_in",
    "listeners",
    "my_part",
    "my_progress",
    "scorecard",
    "watch",
    "yours_or_ours",
]
