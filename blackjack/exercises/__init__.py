"""Checks the lessons' exercises, and explains what went wrong.

`core` is the engine, `lessons` holds the judges, and `saved` reads a lesson that a student has
saved. The modules beside them are what a lesson's cells call.
"""

from blackjack.exercises import lessons  # noqa: F401
from blackjack.exercises.core.cases import exercise
from blackjack.exercises.core.checking import check
from blackjack.exercises.core.result import Result
from blackjack.exercises.core.verdicts import listeners
from blackjack.exercises.scorecards import scorecard, yours_or_ours
from blackjack.exercises.watcher import watch

__all__ = ["Result", "check", "exercise", "listeners", "scorecard", "watch", "yours_or_ours"]
