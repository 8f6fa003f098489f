"""The planted bugs: wrong scorers for the reader's tests to catch."""

from collections.abc import Callable
from typing import NamedTuple

from blackjack.exercises.judges.l03_aces_bugs import (
    Cards,
    aces_last,
    adds_ten_to_any_hand,
    always_eleven,
    capped_at_21,
    running_total,
)
from blackjack.scoring import best_total, hard_total


class Bug(NamedTuple):
    name: str
    habit: str
    scorer: Callable[[Cards], int]


def _courtier(cards: Cards) -> int:
    return best_total(cards) + sum({"J": 1, "Q": 2, "K": 3}.get(card.rank, 0) for card in cards)


def _shy(cards: Cards) -> int:
    return hard_total(cards) if best_total(cards) == 21 else best_total(cards)


def _quitter(cards: Cards) -> int:
    totals = [best_total(cards[: place + 1]) for place in range(len(cards))]
    return next((total for total in totals if total > 21), best_total(cards))


def _skimmer(cards: Cards) -> int:
    return best_total(cards) - 9 * sum(card.rank == "10" for card in cards)


def _collector(cards: Cards) -> int:
    return best_total(list({card.rank: card for card in cards}.values()))


BUGS = [
    Bug("Miser", "counts every ace as 1", hard_total),
    Bug("Courtier", "counts J, Q and K as 11, 12 and 13", _courtier),
    Bug("Hasty", "sees only the first two cards", lambda cards: best_total(cards[:2])),
    Bug("Flatterer", "calls a bust hand 21", capped_at_21),
    Bug("Greedy", "counts every ace as 11", always_eleven),
    Bug("Skimmer", "reads the rank 10 as 1", _skimmer),
    Bug("Collector", "counts a repeated rank only once", _collector),
    Bug("Dreamer", "adds 10 whenever it fits, ace or no ace", adds_ten_to_any_hand),
    Bug("Shy", "never uses an ace as 11 to make 21", _shy),
    Bug("Quitter", "stops adding as soon as the hand is bust", _quitter),
    Bug("Impatient", "settles each ace before it has seen the later cards", running_total),
    Bug("Sly", "leaves the aces until last, then settles them one at a time", aces_last),
]
