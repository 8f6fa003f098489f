"""The usual ways to get a scorer wrong."""

from collections.abc import Sequence

from blackjack.cards import Card
from blackjack.scoring import best_total, hard_total

Cards = Sequence[Card]


def always_eleven(cards: Cards) -> int:
    return sum(map(int, cards))


def running_total(cards: Cards) -> int:
    so_far = 0
    for card in cards:
        so_far += 1 if card.rank == "A" and so_far >= 11 else int(card)
    return so_far


def aces_last(cards: Cards) -> int:
    return running_total(sorted(cards, key=int))


def capped_at_21(cards: Cards) -> int:
    return min(best_total(cards), 21)


def adds_ten_to_any_hand(cards: Cards) -> int:
    total = hard_total(cards)
    return total + 10 if total <= 11 else total
