"""The usual ways to get a scorer wrong, and how to recognise each by what it does."""

from collections.abc import Callable, Sequence
from typing import Any

from blackjack.cards import RANKS, Card
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.lessons.sample_hands import all_hands
from blackjack.hand import Hand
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
    return hard_total(cards) + 10 * (hard_total(cards) <= 11)


def _has_ace(cards: Cards) -> bool:
    return any(card.rank == "A" for card in cards)


BUGS: list[tuple[Callable[[Cards], int], str]] = [
    (always_eleven, "It counts every ace as 11. At most one can be: two would make 22."),
    (hard_total, "It counts every ace as 1. An ace counts as 11 whenever that fits."),
    (running_total, "An ace becomes 11 before the later cards are seen, so their order matters."),
    (aces_last, "An ace becomes 11 even when that leaves no room for the next ace."),
    (
        lambda cards: always_eleven(cards) - 10 * (_has_ace(cards) and always_eleven(cards) > 21),
        "It lets only one ace drop to 1. Every ace can.",
    ),
    (
        lambda cards: hard_total(cards) + 10 * _has_ace(cards),
        "It keeps one ace at 11 even when that busts the hand.",
    ),
    (
        lambda cards: hard_total(cards) + 10 * (_has_ace(cards) and hard_total(cards) < 11),
        "It never lets an ace as 11 make exactly 21, which is not bust.",
    ),
    (
        adds_ten_to_any_hand,
        "It adds 10 whenever that fits, but only a hand with an ace can do that.",
    ),
    (
        lambda cards: int(cards[-1]),
        "It gives the value of the last card alone. Does each card replace the total, "
        "with =, where += would add to it?",
    ),
    (capped_at_21, "It never goes over 21. A bust hand has its lowest total."),
    (
        lambda cards: best_total(cards) * (best_total(cards) <= 21),
        "It gives 0 for every bust hand. A bust hand has its lowest total.",
    ),
    (
        lambda cards: sum(RANKS.index(card.rank) + 2 for card in cards),
        "It counts J, Q and K as 11, 12 and 13. Each is worth 10.",
    ),
]


def diagnosis(
    trial: Trial, hand: Hand, result: object, function: Callable[..., Any] | None = None
) -> str:
    """The known bug that explains this wrong result and many other hands too, or else nothing."""
    # A slip in plain adding should be found whatever the answer makes of aces.
    hands = [other for other in all_hands() if _has_ace(hand) or not _has_ace(other)]
    for bug, words in BUGS:
        if bug(hand) == result:
            telling = [other for other in hands[::5] if bug(other) != other.total]
            cases = [list(other) for other in telling[:20] + hands[::50]]
            if trial.behaves_like(bug, cases, function=function):
                return words
    return ""
