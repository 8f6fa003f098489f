"""Judges for the first half of lesson 9: betting systems, and the records that test them."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.agreement import agree
from blackjack.exercises.core.comparing import shown
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial

FIRST_BET = 10


class Visit(NamedTuple):
    """The lesson's record of one player's time at the table, with the fields of every version."""

    system: str
    rounds: int
    chips: float
    history: list[float]
    held: int = 0


def our_double_up(last_bet: float, last_result: float) -> float:
    if last_result < 0:
        return 2 * last_bet
    return FIRST_BET if last_result > 0 else last_bet


@judge(ours=our_double_up)
def double_up(trial: Trial) -> str:
    """The answer gives the next bet of a player who doubles after each loss."""
    cases = {
        f"a last bet of {bet} and a last result of {result}": (bet, result)
        for result in (-1, 1, 0, -2, 1.5, 2, -3, -0.5, 4)
        for bet in (10, 40, 35, 640)
    }

    def why(_: float, result: float) -> str:
        return f"That round was {'a loss' if result < 0 else 'a win' if result else 'a push'}."

    agree(trial, our_double_up, cases, why)
    return "That system is called the martingale. Now let's see what it does to 100 chips."


def our_rounds_by_system(visits: Sequence[Visit]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for visit in visits:
        groups.setdefault(visit.system, []).append(visit.rounds)
    return groups


@judge(ours=our_rounds_by_system)
def rounds_by_system(trial: Trial) -> str:
    """The answer groups the visits' numbers of rounds by their system."""
    groups = [
        [("flat", 7), ("doubling", 3), ("flat", 9)],
        [("bold", 5), ("bold", 5), ("timid", 8), ("bold", 2), ("flat", 1), ("timid", 4)],
        [("doubling", 2)],
        [],
    ]
    cases = {
        f"visits with the systems and rounds `{pairs}`": (
            [Visit(system, rounds, 0, [100.0] * rounds + [0.0]) for system, rounds in pairs],
        )
        for pairs in groups
    }
    advice = {
        r"KeyError: '(flat|doubling|bold|timid)'": "Start a list for a system that is new.",
        "tuple indices must be": "A record's fields are read with a dot, as in `visit.system`.",
    }
    with advising(advice):
        agree(trial, our_rounds_by_system, cases)
    return "The same few lines will group any records by any field."


def our_share_at_least(numbers: Sequence[float], least: float) -> float:
    return sum(number >= least for number in numbers) / len(numbers)


@judge(ours=our_share_at_least)
def share_at_least(trial: Trial) -> str:
    """The answer gives the share of some numbers that reach a given one."""
    pairs = [
        ([5, 20, 20, 90], 20),
        ([3, 1, 2], 3),
        ([7], 8),
        ([0, 4], 0),
        ([2.5, -1, 9, 2, 3], 2.2),
    ]
    pairs.append((list(range(200, 0, -1)), 151))
    cases = {f"{shown(numbers)} and `{least}`": (numbers, least) for numbers, least in pairs}

    def why(numbers: list[float], least: float) -> str:
        enough = sum(number >= least for number in numbers)
        return f"That is {enough} out of {len(numbers)}, counting those that are {least} or more."

    agree(trial, our_share_at_least, cases, why)
    return "One function now gives the share for any number of rounds."
