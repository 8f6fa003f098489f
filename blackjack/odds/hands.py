"""Every hand that is not bust, numbered, and the chances of drawing one.

Order and suits change no odds, so a hand here is only its sorted values, with an ace as 1.
That leaves 3,072 hands of two cards or more. Shoes are counts: how many aces, twos, ... tens.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import Card

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

VALUES = range(1, 11)
ACE, TEN = 0, 9  # Their places in a row of counts.


def _all_hands() -> list[tuple[int, ...]]:
    hands: list[tuple[int, ...]] = [()]
    for hand in hands:  # The list grows as it is read, so each hand is extended in its turn.
        highest = min(10, 21 - sum(hand))
        hands += [(*hand, value) for value in range(max(hand, default=1), highest + 1)]
    return hands


HANDS = _all_hands()
NUMBER = {hand: number for number, hand in enumerate(HANDS)}
EMPTY, BUST = 0, len(HANDS)

COUNTS: Ints = np.array([[hand.count(value) for value in VALUES] for hand in HANDS])
SIZE: Ints = COUNTS.sum(axis=1)
HARD: Ints = COUNTS @ np.array(VALUES)
SOFT = (COUNTS[:, ACE] > 0) & (HARD <= 11)
TOTAL: Ints = HARD + 10 * SOFT

# LONGER[hand] lists what each next card makes of it, short of bust. NEXT has the busts too.
LONGER = [
    [NUMBER[tuple(sorted((*hand, value)))] for value in VALUES if sum(hand) + value <= 21]
    for hand in HANDS
]
NEXT: Ints = np.array([longer + [BUST] * (10 - len(longer)) for longer in LONGER])


def value_of(card: Card) -> int:
    return 1 if card.rank == "A" else int(card)


def card_of(value: int) -> Card:
    return Card("A" if value == 1 else str(value), "♠")


def number_of(cards: Iterable[Card]) -> int:
    return NUMBER[tuple(sorted(map(value_of, cards)))]


def is_pair(hand: int) -> bool:
    return len(HANDS[hand]) == 2 and HANDS[hand][0] == HANDS[hand][1]


def shoe_without(decks: int, up: int | None) -> Ints:
    """A fresh shoe, less the up card if there is one."""
    shoe: Ints = decks * np.array([4] * 9 + [16]) - COUNTS[NUMBER[(up,)] if up else EMPTY]
    return shoe


def walk(
    starts: dict[int, int], draws: Callable[[int], bool]
) -> tuple[dict[int, int], dict[int, int]]:
    """Draw on from hands of one length for as long as `draws` says to.

    Returns the hands that drew and the hands that stopped, each with its number of orderings.
    """
    drew, stopped = {}, {}
    while starts:
        following: dict[int, int] = defaultdict(int)
        for hand, ways in starts.items():
            if draws(hand):
                drew[hand] = ways
                for longer in LONGER[hand]:
                    following[longer] += ways
            else:
                stopped[hand] = ways
        starts = following
    return drew, stopped


class Draws:
    """Some handfuls of cards, ready to be priced against many shoes at once.

    Two fives from a shoe of n cards with f fives have the chance f(f-1) / n(n-1). In logarithms
    every such chance is a sum of terms log(count - taken), so all of them are one matrix product.
    """

    def __init__(self, counts: Ints) -> None:
        counts = _with_size(counts)
        most = counts.max(axis=0, initial=0)
        self._place = np.repeat(np.arange(11), most)
        self._taken = np.concatenate([np.arange(n) for n in most])
        divides = np.where(self._place == 10, -1.0, 1.0)
        self._terms = ((counts[:, self._place] > self._taken) * divides).T

    def chances(self, shoes: Ints) -> Floats:
        """The chance of each handful in one given order: a row a shoe, a column a handful."""
        left = _with_size(shoes)[:, self._place] - self._taken
        logs = np.where(left > 0, np.log(np.maximum(left, 1)), -1000)  # exp(-1000) is 0.
        product: Floats = logs @ self._terms
        return np.exp(product, out=product)


def _with_size(counts: Ints) -> Ints:
    return np.column_stack([counts, counts.sum(axis=1)])
