"""What a hand is worth. Lesson 3 builds this, after three tries that look right."""

from collections.abc import Callable, Iterable
from numbers import Real

from blackjack.arguments import brief, name_of
from blackjack.cards import VALUES, Card

Scorer = Callable[[list[Card]], int]

# A scorer that still wants cards past this hard total would never let the hand end.
RUNAWAY = 40

HARD_VALUES = VALUES | {"A": 1}


def hard_total(cards: Iterable[Card]) -> int:
    """The total with every ace counted as 1.

    >>> hard_total([Card("A", "♠"), Card("6", "♥")])
    7
    """
    return sum(HARD_VALUES[card.rank] for card in cards)


def best_total(cards: Iterable[Card]) -> int:
    """Count every ace as 1, then add 10 once if that fits. Two aces at 11 would be 22.

    >>> best_total([Card("K", "♠"), Card("A", "♥"), Card("A", "♦")])
    12
    """
    values = [HARD_VALUES[card.rank] for card in cards]
    total = sum(values)
    if 1 in values and total + 10 <= 21:
        return total + 10
    return total


def checked_total(scorer: Scorer, cards: list[Card], total: object) -> int:
    """Accept the total that a student's scorer gave, wrong or not, unless it is nonsense.

    >>> checked_total(print, [Card("A", "♠")], None)
    Traceback (most recent call last):
    TypeError: print returned None for [A♠], but a total is a whole number.
    """
    said = f"{name_of(scorer)} returned {brief(total)} for {cards}"
    if isinstance(total, bool) or not isinstance(total, Real) or total % 1 != 0:
        raise TypeError(f"{said}, but a total is a whole number.")
    if total < 0 or not total < 1000:
        raise ValueError(f"{said}, but a total is from 0 to 999.")
    if total <= 21 and hard_total(cards) > RUNAWAY:
        raise ValueError(f"{said}, far past bust, so the hand might never end.")
    return round(float(total))
