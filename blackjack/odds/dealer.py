"""How the dealer finishes, for many shoes at once.

Where blackjack counts, every figure here leaves out the rounds in which the dealer has one.
They are not scaled back up, so the chances add up to `no_blackjack`, not to 1.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.odds.draws import Draws
from blackjack.odds.hands import (
    ACE,
    EMPTY,
    NUMBER,
    SIZE,
    SOFT,
    TEN,
    TOTAL,
    WITHOUT,
    Floats,
    Ints,
    walk,
)
from blackjack.round import tie_pays
from blackjack.rules import Rules

SHOES_AT_ONCE = 256  # Few enough for their chances to stay in the processor's cache.


class Dealer(NamedTuple):
    """All that the dealer's odds depend on, but for the shoe. Rules that share it share them."""

    up: int | None
    target: int
    hits_soft_17: bool
    peeks: bool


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
    """The chance of stopping on each total from `target` to 21, a row a shoe. The rest is bust."""
    dealer = Dealer(up, target, rules.dealer == "hits_soft_17", rules.blackjack_pays is not None)
    return _final_totals(dealer, shoes.astype(np.uint8).tobytes())  # An array cannot be a key.


def standing(rules: Rules, up: int | None, shoes: Ints, totals: Ints) -> Floats:
    """What a player wins by standing on each total, with the matching shoe left."""
    targets = totals if rules.dealer == "chases" else np.full(len(totals), 17)
    # Count every round as won, then take back 2 for each loss, and what each tie falls short.
    won = no_blackjack(rules, up, shoes)
    for target in set(targets.tolist()):
        some = np.flatnonzero((targets == target) & ((totals < 21) | (rules.on_21 != "wins")))
        lead = np.arange(target, 22) - np.arange(22)[:, None]  # A row for each player's total.
        shortfall = 2 * (lead > 0) + (1 - tie_pays(rules)) * (lead == 0)
        chances = final_totals(rules, up, shoes[some], target)
        won[some] -= np.einsum("ij,ij->i", chances, shortfall[totals[some]])
    return won


@lru_cache(maxsize=256)  # Solving one set of rules asks about 110 times.
def _final_totals(dealer: Dealer, packed_shoes: bytes) -> Floats:
    shoes = np.frombuffer(packed_shoes, dtype=np.uint8).reshape(-1, 10).astype(np.int64)
    draws, ways = _finished_hands(dealer)
    chances = np.zeros((len(shoes), len(ways)))
    for start in range(0, len(shoes), SHOES_AT_ONCE):
        some = slice(start, start + SHOES_AT_ONCE)
        chances[some] = (ways @ draws.chances(shoes[some])).T
    return chances


@lru_cache(maxsize=64)
def _finished_hands(dealer: Dealer) -> tuple[Draws, Floats]:
    """The cards that the dealer can stop after, and their orderings, with a row for each total."""
    up, target, hits_soft_17, peeks = dealer
    drawing = (SIZE < 2) | (target > TOTAL) | (hits_soft_17 & SOFT & (TOTAL == 17))
    start = NUMBER[(up,)] if up else EMPTY
    _, stopped = walk({start: 1}, drawing.tolist().__getitem__)
    if peeks:
        stopped.pop(NUMBER[1, 10], None)
    hands = np.array(list(stopped))
    drawn = WITHOUT[hands, up - 1] if up else hands
    draws = Draws(drawn)
    ways = np.zeros((22 - target, draws.count))
    ways[TOTAL[hands] - target, draws.row[drawn]] = list(stopped.values())
    return draws, ways
