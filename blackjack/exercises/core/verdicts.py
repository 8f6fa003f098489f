"""What has been checked in this kernel, and which of our answers it has been lent."""

from collections.abc import Callable

from blackjack.exercises.core.registry import STAND_INS
from blackjack.exercises.core.result import Result

listeners: list[Callable[[str, Result], object]] = []  # Each hears of every verdict.
latest: dict[str, Result] = {}
lent: set[str] = set()


def record(name: str, result: Result) -> None:
    """Note the latest verdict on an exercise."""
    latest[name] = result
    for listener in listeners:
        listener(name, result)


def is_on_loan(name: str, answer: object) -> bool:
    """Whether this answer is the stand-in that `yours_or_ours` gave out."""
    return name in lent and answer is STAND_INS[name]
