"""Puts a shuffle on trial by running it many times.

Each limit is so wide that a fair shuffle goes past it in under one trial in 10^9. The cheap
tests come first: two or three cards show gross faults, a whole deck shows too little mixing, and
thousands of shuffles of six cards show a bias as slight as the tempting shuffle's.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, permutations, product
from random import Random
from typing import TypeVar

from blackjack.cards import SUITS, Card, deck
from blackjack.exercises.core.trial import Trial
from blackjack.hand import Hand

Item = TypeVar("Item")
Shuffle = Callable[[list[Card], Random], list[Card]]

CARDS = sorted(deck(), key=lambda card: SUITS.index(card.suit))

FEW_CARDS = [(2, 100, 50), (3, 300, 65)]  # Cards, shuffles, and the limit on chi-squared.
SIX_CARD_RUNS, SIX_CARD_LIMIT = 3_000, 105
DECK_RUNS = 150


def _stayed(order: list[int]) -> int:
    return sum(old == new for new, old in enumerate(order))


def _followed(order: list[int]) -> int:
    return sum(second == first + 1 for first, second in pairwise(order))


def _in_first_half(order: list[int]) -> int:
    return sum(old < 26 for old in order[:26])


# What to count in a shuffled deck, given as the old place of each card; its mean in a fair
# shuffle; and how far from that the mean of DECK_RUNS shuffles may be.
SIGNS = [
    (_stayed, "stayed put", 1, 0.67),
    (_followed, "still followed the same card", 51 / 52, 0.67),
    (_in_first_half, "of the first half stayed in that half", 13, 1.1),
]


def swap_by(cards: Iterable[Item], picks: Sequence[int]) -> list[Item]:
    """Swap each place with its pick, as the lesson does.

    >>> swap_by("JQK", [2, 1, 2])
    ['K', 'Q', 'J']
    """
    order = list(cards)
    for place, pick in enumerate(picks):
        order[place], order[pick] = order[pick], order[place]
    return order


def require_fair(trial: Trial, shuffle: Shuffle) -> None:
    """Go on only if nothing shows that this shuffle favours some orders."""
    if all(shuffle(CARDS, Random(seed)) == _tempting(Random(seed)) for seed in range(3)):
        raise trial.not_yet(
            "a whole deck",
            "is not fair. It gives the same orders as `tempting_shuffle`, which swaps each place "
            "with any place at all.",
        )
    rng = Random(52)
    _count_orders(trial, shuffle, rng)
    _look_for_signs(trial, shuffle, rng)
    _look_for_stuck_cards(trial, shuffle, rng)
    _count_places(trial, shuffle, rng)


def _tempting(rng: Random) -> list[Card]:
    return swap_by(CARDS, [rng.randrange(len(CARDS)) for _ in CARDS])


def _count_orders(trial: Trial, shuffle: Shuffle, rng: Random) -> None:
    """Fail a shuffle if some order of a few cards comes up too often, or too seldom."""
    for size, runs, limit in FEW_CARDS:
        cards = CARDS[:size]
        seen = Counter(tuple(shuffle(cards, rng)) for _ in range(runs))
        counts = {order: seen[order] for order in permutations(cards)}
        fair = runs / len(counts)
        if _chi_squared(counts.values(), fair) > limit:
            worst = max(counts, key=lambda order: abs(counts[order] - fair))
            raise trial.not_yet(
                Hand(cards),
                f"is not fair. In {runs:,} shuffles the order {Hand(worst)} came up "
                f"{counts[worst]:,} times.",
                f"Each order should come up about {fair:,.0f} times.",
            )


def _count_places(trial: Trial, shuffle: Shuffle, rng: Random) -> None:
    """Fail a shuffle if one of six cards lands in some place too often, or too seldom."""
    cards = CARDS[:6]
    seen = Counter(pair for _ in range(SIX_CARD_RUNS) for pair in enumerate(shuffle(cards, rng)))
    counts = {pair: seen[pair] for pair in product(range(6), cards)}
    fair = SIX_CARD_RUNS / 6
    # A shuffle puts one card in each place, and 5/6 allows for that tie between the counts.
    if 5 / 6 * _chi_squared(counts.values(), fair) > SIX_CARD_LIMIT:
        place, card = max(counts, key=lambda pair: abs(counts[pair] - fair))
        raise trial.not_yet(
            Hand(cards),
            f"is not fair. In {SIX_CARD_RUNS:,} shuffles, place {place} got {card!r} in "
            f"{counts[place, card]:,} of them.",
            f"It should get it in about {fair:,.0f}.",
        )


def _chi_squared(counts: Iterable[int], fair: float) -> float:
    return sum((count - fair) ** 2 / fair for count in counts)


def _look_for_signs(trial: Trial, shuffle: Shuffle, rng: Random) -> None:
    """Fail a shuffle if a whole deck keeps any of the SIGNS of its old order."""
    old_places = {card: place for place, card in enumerate(CARDS)}
    orders = [[old_places[card] for card in shuffle(CARDS, rng)] for _ in range(DECK_RUNS)]
    for count, words, fair, margin in SIGNS:
        mean = sum(map(count, orders)) / DECK_RUNS
        if abs(mean - fair) > margin:
            raise trial.not_yet(
                "a whole deck",
                f"is not fair. On average {mean:.1f} cards {words}.",
                f"In a fair shuffle, {fair:.1f} do.",
            )


def _look_for_stuck_cards(trial: Trial, shuffle: Shuffle, rng: Random) -> None:
    """Fail a shuffle if some place in two decks gets the same card twelve times running."""
    cards = CARDS * 2
    orders = [shuffle(cards, rng) for _ in range(12)]
    for place in range(len(cards)):
        if all(order[place] == orders[0][place] for order in orders):
            raise trial.not_yet(
                "two decks", f"is not fair: place {place} gets the same card every time."
            )
