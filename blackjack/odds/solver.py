"""Best play for every hand against one up card.

The dealer's peek changes the player's draws as well as the dealer's. So each value counts only
the rounds with no dealer blackjack, and is divided by `alive`, their chance, once at the end.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from blackjack.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.odds import dealer
from blackjack.odds.draws import chances_of
from blackjack.odds.hands import (
    ACE_TO_TEN,
    CARDS_HELD,
    COUNTS,
    HANDS,
    HARD,
    NEXT,
    TOTAL,
    Floats,
    Ints,
)
from blackjack.odds.splits import Chooser, Deal, split_value
from blackjack.rules import Rules
from blackjack.strategy import Actions


class Solver:
    """What each action is worth on each hand, if the best actions follow it.

    The `shoe` is as it was before the deal. Given a card's value as `holding`, it saves time by
    solving only the hands with such a card.
    """

    def __init__(
        self, rules: Rules, shoe: Sequence[int], up: int | None, holding: int | None = None
    ) -> None:
        self.rules, self.up = rules, up
        self.shoe: Ints = np.array(shoe) - [value == up for value in ACE_TO_TEN]
        self.chances = chances_of(np.arange(len(HANDS)), self.shoe[None])[0]
        self.possible = (self.shoe >= COUNTS).all(axis=1)
        if holding:
            self.possible &= COUNTS[:, holding - 1] > 0
        self.has_choice = self.possible & ((TOTAL < 21) | (rules.on_21 == "asks"))
        left = (self.shoe - COUNTS).clip(min=0)
        self.alive = dealer.no_blackjack(rules, up, left)
        next_card = left / left.sum(axis=1, keepdims=True)

        stand = np.zeros(len(HANDS))
        real = self.possible & (CARDS_HELD >= 2)
        stand[real] = dealer.standing(rules, up, left[real], TOTAL[real])

        def after_a_card(values: Floats, hands: slice | np.ndarray = slice(None)) -> Floats:
            # Add the stake to each value, and a bust is worth 0 whatever the dealer holds.
            payback = np.append(values + self.alive, 0)
            average = (next_card[hands] * payback[NEXT[hands]]).sum(axis=1)
            return np.asarray(average - self.alive[hands])

        hit, best = np.zeros(len(HANDS)), stand.copy()
        for hard in range(21, 1, -1):  # A card always raises the hard total, so start at the top.
            hands = np.flatnonzero((hard == HARD) & self.has_choice)
            hit[hands] = after_a_card(best, hands)
            best[hands] = np.maximum(stand[hands], hit[hands])

        self.values = {
            HIT: hit,
            STAND: stand,
            DOUBLE: 2 * after_a_card(stand),
            SURRENDER: -0.5 * self.alive,
        }
        self.bust_loss = after_a_card(np.zeros(len(HANDS)))  # What the next card loses outright.
        self._hits = (hit >= stand).tolist()
        self._splits: dict[tuple[int, int], float] = {}

    def value(self, hand: int, action: Action, max_hands: int | None = None) -> float:
        """One action's worth. `max_hands` is how many hands a split may still grow to."""
        if action != SPLIT:
            return float(self.values[action][hand])
        key = hand, max_hands or self.rules.max_hands
        if key not in self._splits:
            self._splits[key] = self.split(hand, self._best_after_split, key[1])
        return self._splits[key]

    def split(self, pair: int, choose: Chooser, max_hands: int) -> float:
        """What splitting is worth when `choose` plays the hands."""
        deal = Deal(self.rules, self.up, self.shoe, self.has_choice)
        return split_value(deal, pair, choose, max_hands)

    def best(self, hand: int, actions: Actions) -> Action:
        """The action that is worth most."""
        if actions == (HIT, STAND):  # Nearly every question is this one.
            return HIT if self._hits[hand] else STAND
        return max(actions, key=lambda action: self.value(hand, action))

    def _best_after_split(self, hand: int, actions: Actions) -> Action:
        return SPLIT if SPLIT in actions else self.best(hand, actions)


@lru_cache(maxsize=40)
def solve(
    rules: Rules, shoe: tuple[int, ...], up: int | None, holding: int | None = None
) -> Solver:
    return Solver(rules, shoe, up, holding)


def solvers(rules: Rules, shoe: Ints) -> list[tuple[float, Solver]]:
    """A solver for each up card that the player may face from this shoe, with its chance."""
    counts = tuple(shoe.tolist())
    if not rules.shows_up_card:
        return [(1, solve(rules, counts, None))]
    return [
        (count / sum(counts), solve(rules, counts, up))
        for up, count in zip(ACE_TO_TEN, counts, strict=True)
        if count
    ]
