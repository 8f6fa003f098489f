"""A judge for a prediction, made from data."""

from collections.abc import Mapping
from typing import Any

from blackjack.exercises.trial import Judge, Trial


def prediction(
    name: str,
    right: float,
    *,
    slips: Mapping[Any, str] | None = None,
    hint: str,
    praise: str,
    within: float = 0,
) -> Judge:
    """A judge of one number. `slips` explains the usual wrong numbers, and `hint` any other.

    >>> prediction("aces", 4, hint="Count the suits.", praise="One in each suit.").__name__
    'aces'
    """

    def judge(trial: Trial) -> str:
        trial.number(right, slips or {}, hint, within)
        return praise

    judge.__name__ = name
    return judge
