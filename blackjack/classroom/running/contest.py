"""Lesson 5's contest: what each student's strategy is worth, exactly."""

from typing import NamedTuple

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.rules import CASINO
from blackjack.strategy import Actions, Strategy
from blackjack.student import Failure, Guard

CONTEST = "beat_the_target"


class ContestEntry(NamedTuple):
    """A strategy's `worth`, in chips won per chip bet, and the `cost` of its worst mistake."""

    worth: float
    mistake: str = ""
    cost: float = 0


def entry_of(strategy: Strategy) -> ContestEntry | None:
    """A strategy's exact return and costliest mistake. One that cannot play has no entry.

    >>> entry_of(lambda hand, up, actions: "hit" if hand.total < 17 else "stand")
    ContestEntry(worth=-0.0567564759, mistake='... against ...', cost=0.00...)
    """
    # NumPy is slow to load, and every kernel imports this module.
    from blackjack.odds import costliest_mistakes, expected_return

    guard = Guard()

    def guarded(hand: Hand, up: Card | None, actions: Actions) -> str:
        move: str = guard.call(strategy, hand, up, actions)
        return move

    try:
        worth = round(expected_return(CASINO, guarded), 10)  # So that equal strategies tie.
        mistakes = costliest_mistakes(CASINO, guarded, count=1)
    except (Failure, ValueError):
        return None
    if not mistakes:
        return ContestEntry(worth)
    hand, up, played, better, cost = mistakes[0]
    return ContestEntry(worth, f"{hand} against {up}: {played}, but best is to {better}", cost)


def best_return() -> float:
    """What best play is worth, which no entry can beat."""
    from blackjack.odds import expected_return

    return expected_return(CASINO)
