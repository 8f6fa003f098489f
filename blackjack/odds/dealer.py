"""How the dealer finishes, for many shoes at once.

Where blackjack counts, every figure here leaves out the rounds in which the dealer has one.
They are not scaled back up, so the chances add up to `no_blackjack`, not to 1.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.odds.endings import Endings
from blackjack.odds.hands import (
    ACE,
    CARDS_HELD,
    EMPTY,
    NUMBER,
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


def final_totals(
    rules: Rules, up: int | None, shoes: Ints, target: int, varied: int = ACE
) -> Floats:
    """The chance of stopping on each total from `target` to 21, a row a shoe. The rest is bust.

    It is quickest when many of the shoes differ only in the count at the place `varied`.
    """
    dealer = Dealer(up, target, rules.dealer == "hits_soft_17", rules.blackjack_pays is not None)
    return _final_totals(
        dealer, varied, shoes.astype(np.uint8).tobytes()
    )  # An array cannot be a key.


def standing(rules: Rules, up: int | None, shoes: Ints, totals: Ints, varied: int = ACE) -> Floats:
    """What a player wins by standing on each total, with the matching shoe left."""
    targets = totals if rules.dealer == "chases" else np.full(len(totals), 17)
    # Count every round as won, then take back 2 for each loss, and what each tie falls short.
    won = no_blackjack(rules, up, shoes)
    for target in set(targets.tolist()):
        some = np.flatnonzero((targets == target) & ((totals < 21) | (rules.on_21 != "wins")))
        lead = np.arange(target, 22) - np.arange(22)[:, None]  # A row for each player's total.
        shortfall = np.select([lead > 0, lead == 0], [2, 1 - tie_pays(rules)], default=0)
        chances = final_totals(rules, up, shoes[some], target, varied)
        won[some] -= np.einsum("ij,ij->i", chances, shortfall[totals[some]])
    return won


@lru_cache(maxsize=256)  # Solving one set of rules asks about 110 times.
def _final_totals(dealer: Dealer, varied: int, packed_shoes: bytes) -> Floats:
    shoes = np.frombuffer(packed_shoes, dtype=np.uint8).reshape(-1, 10).astype(np.int64)
    return _endings(dealer, varied).chances(shoes)


@lru_cache(maxsize=256)
def _endings(dealer: Dealer, varied: int) -> Endings:
    hands, ways = _finished_hands(dealer)
    drawn = WITHOUT[hands, dealer.up - 1] if dealer.up else hands
    return Endings(drawn, ways, TOTAL[hands] - dealer.target, 22 - dealer.target, varied)


@lru_cache(maxsize=64)
def _finished_hands(dealer: Dealer) -> tuple[Ints, Ints]:
    """The hands that the dealer can stop on, and the number of orderings of each."""
    up, target, hits_soft_17, peeks = dealer
    drawing = (CARDS_HELD < 2) | (target > TOTAL) | (hits_soft_17 & SOFT & (TOTAL == 17))
    start = NUMBER[(up,)] if up else EMPTY
    _, stopped = walk({start: 1}, drawing.tolist().__getitem__)
    if peeks:
        stopped.pop(NUMBER[1, 10], None)
    return np.array(list(stopped)), np.array(list(stopped.values()))
