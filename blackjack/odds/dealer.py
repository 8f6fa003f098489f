"""How the dealer finishes, for many shoes at once.

Where blackjack counts, every figure here leaves out the rounds in which the dealer has one.
They are not scaled back up, so the chances add up to `no_blackjack`, not to 1.
"""

from functools import lru_cache

import numpy as np

from blackjack.actions import TIE_PAYS
from blackjack.odds.hands import (
    ACE,
    COUNTS,
    EMPTY,
    NUMBER,
    SIZE,
    SOFT,
    TEN,
    TOTAL,
    Draws,
    Floats,
    Ints,
    walk,
)
from blackjack.rules import Rules

SHOES_AT_ONCE = 128  # Few enough for their chances to stay in the processor's cache.


def no_blackjack(rules: Rules, up: int | None, shoes: Ints) -> Floats:
    """The chance that the dealer's hidden cards do not end the round."""
    size = shoes.sum(axis=1)
    aces, tens = shoes[:, ACE], shoes[:, TEN]
    if rules.blackjack_pays is None or up not in (None, 1, 10):
        return np.ones(len(shoes))
    if up is None:
        return np.asarray(1 - 2 * aces * tens / (size * (size - 1)))
    return np.asarray(1 - (tens if up == 1 else aces) / size)


def final_totals(rules: Rules, up: int | None, shoes: Ints, target: int) -> Floats:
    """The chance of stopping on each total from 0 to 21, a row a shoe. What is missing is bust."""
    peeks = rules.blackjack_pays is not None
    draws, ways = _finished_hands(up, target, rules.dealer == "hits_soft_17", peeks)
    chances = np.zeros((len(shoes), 22))
    for start in range(0, len(shoes), SHOES_AT_ONCE):
        some = slice(start, start + SHOES_AT_ONCE)
        chances[some, target:] = draws.chances(shoes[some]) @ ways
    return chances


def standing(rules: Rules, up: int | None, shoes: Ints, totals: Ints) -> Floats:
    """What a player wins by standing on each total, with the matching shoe left."""
    targets = totals if rules.dealer == "chases" else np.full(len(totals), 17)
    chances = np.zeros((len(shoes), 22))
    for target in set(targets.tolist()):
        chances[targets == target] = final_totals(rules, up, shoes[targets == target], target)
    # Count every round as won, then take back 2 for each loss, and what each tie falls short.
    lead = np.arange(22) - totals[:, None]
    shortfall = 2 * (lead > 0) + (1 - TIE_PAYS[rules.ties]) * (lead == 0)
    if rules.on_21 == "wins":
        shortfall[totals == 21] = 0
    return np.asarray(no_blackjack(rules, up, shoes) - (chances * shortfall).sum(axis=1))


@lru_cache(maxsize=64)
def _finished_hands(
    up: int | None, target: int, hits_soft_17: bool, peeks: bool
) -> tuple[Draws, Floats]:
    """The cards that the dealer can stop after, and their orderings, filed by final total."""
    drawing = (SIZE < 2) | (target > TOTAL) | (hits_soft_17 & SOFT & (TOTAL == 17))
    start = NUMBER[(up,)] if up else EMPTY
    _, stopped = walk({start: 1}, drawing.tolist().__getitem__)
    if peeks:
        stopped.pop(NUMBER[1, 10], None)
    hands = list(stopped)
    ways = np.zeros((len(hands), 22 - target))
    ways[np.arange(len(hands)), TOTAL[hands] - target] = list(stopped.values())
    return Draws(COUNTS[hands] - COUNTS[start]), ways
