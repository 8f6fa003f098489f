"""Every hand that is not bust, numbered from the shortest up.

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

ACE_TO_TEN = range(1, 11)
ACE, TEN = 0, 9  # Their places in a row of counts.


def _all_hands() -> list[tuple[int, ...]]:
    """Every hand whose hard total is 21 or less, as its values in rising order."""
    hands: list[tuple[int, ...]] = [()]
    for hand in hands:  # The list grows as it is read, so each hand is extended in its turn.
        highest = min(10, 21 - sum(hand))
        hands += [(*hand, value) for value in range(max(hand, default=1), highest + 1)]
    return hands


HANDS = _all_hands()
NUMBER = {hand: number for number, hand in enumerate(HANDS)}
EMPTY, OVER_21 = 0, len(HANDS)

COUNTS: Ints = np.array([[hand.count(value) for value in ACE_TO_TEN] for hand in HANDS])
CARDS_HELD: Ints = COUNTS.sum(axis=1)
HARD: Ints = COUNTS @ np.array(ACE_TO_TEN)
SOFT = (COUNTS[:, ACE] > 0) & (HARD <= 11)
TOTAL: Ints = HARD + 10 * SOFT

# LONGER[hand] lists what each next card makes of it, short of bust. NEXT has the busts too.
LONGER = [
    [NUMBER[tuple(sorted((*hand, value)))] for value in ACE_TO_TEN[: 21 - sum(hand)]]
    for hand in HANDS
]
NEXT: Ints = np.array([longer + [OVER_21] * (10 - len(longer)) for longer in LONGER])

# WITHOUT[hand, value - 1] undoes NEXT: it is the hand less one such card, if it has one.
WITHOUT: Ints = np.zeros((len(HANDS) + 1, 10), dtype=np.int64)
WITHOUT[NEXT, np.arange(10)] = np.arange(len(HANDS))[:, None]


def value_of(card: Card) -> int:
    return 1 if card.rank == "A" else int(card)


def card_of(value: int) -> Card:
    return Card("A" if value == 1 else str(value), "♠")


def number_of(cards: Iterable[Card]) -> int:
    return NUMBER[tuple(sorted(map(value_of, cards)))]


def is_pair(hand: int) -> bool:
    return len(HANDS[hand]) == 2 and HANDS[hand][0] == HANDS[hand][1]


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
