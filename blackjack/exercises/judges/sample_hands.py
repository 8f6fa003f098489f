"""The hands that answers are tried on, simplest first."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random

from blackjack.cards import RANKS, SUITS, Card, deck
from blackjack.hand import Hand

CARDS = {card.face: card for card in deck()}
SMALL = RANKS[:8]  # Two to nine.


@cache
def all_hands() -> list[Hand]:
    """Every order of up to three ranks and of four values, then seeded longer hands.

    They go by fewest cards, then fewest aces, so the first to fail is the easiest to understand.
    """
    rankings: list[Sequence[str]] = [r for size in (1, 2, 3) for r in product(RANKS, repeat=size)]
    rankings += product([*SMALL, "K", "A"], repeat=4)
    random = Random(21).random
    for pool in RANKS, ("A", "A", "2", "2", "3", "4", "5", "9", "Q"), ("A", "A", "2"):
        for size in range(5, 12):
            rankings += [[pool[int(random() * len(pool))] for _ in range(size)] for _ in range(40)]
    rankings += [["A"] * aces + rest for aces in range(4, 13) for rest in ([], ["7"], ["10"])]
    rankings.sort(key=lambda ranks: (len(ranks), ranks.count("A")))
    return [
        Hand([CARDS[rank, SUITS[place % 4]] for place, rank in enumerate(ranks)])
        for ranks in rankings
    ]


def live_hands() -> list[Hand]:
    """Those of `all_hands` that a player could be holding: two cards or more, and not bust."""
    return [hand for hand in all_hands() if len(hand) > 1 and not hand.is_bust]


def hand_in_words(cards: Sequence[Card]) -> str:
    """A hand's total in words, such as "a soft 17"."""
    hand = Hand(cards)
    return f"a {'soft' if hand.is_soft else 'hard'} {hand.total}"
