"""A judge for a prediction, made from data."""

from collections.abc import Mapping
from typing import Any

from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Judge, Trial


def prediction(
    name: str,
    right: float,
    *,
    slips: Mapping[Any, str] | None = None,
    hint: str,
    praise: str,
    within: float = 0,
) -> Judge:
    """Declare an exercise of one number. `slips` explains some wrong ones, and `hint` the rest."""

    def predicted(trial: Trial) -> str:
        trial.number(right, slips or {}, hint, within)
        return praise

    predicted.__name__ = name
    return judge()(predicted)
