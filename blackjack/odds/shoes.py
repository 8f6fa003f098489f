"""The shoe that a question is about: how many aces, twos, ... tens are left in it."""

from collections.abc import Iterable

import numpy as np

from blackjack.cards import Card
from blackjack.odds.hands import ACE_TO_TEN, Ints, card_of, value_of

# No hand takes a card once it is over 21, so none adds up to more than this, with aces as 1.
MOST_IN_A_HAND = 31


def shoe_without(decks: int, cards: Iterable[Card]) -> Ints:
    """A fresh shoe, less these cards."""
    full: Ints = decks * np.array([4] * 9 + [16])
    values = [value_of(card) for card in cards]
    out: Ints = np.array([values.count(value) for value in ACE_TO_TEN])
    for value, needed, held in zip(ACE_TO_TEN, out, full, strict=True):
        if needed > held:
            kind = "worth 10" if value == 10 else f"of rank {card_of(value).rank}"
            raise ValueError(
                f"The shoe cannot hold these cards: they need {needed} {kind}, "
                f"and with decks={decks} it has {held}."
            )
    return full - out


def playable_shoe(decks: int, seen: Iterable[Card], hands: int) -> Ints:
    """The shoe after `seen`, if it cannot run out on the dealer and this many player's hands."""
    shoe = shoe_without(decks, seen)
    left, needed = shoe @ ACE_TO_TEN, MOST_IN_A_HAND * (hands + 1)
    if left < needed:
        raise ValueError(
            f"Too few cards are left to be sure of finishing a round. With aces as 1, the "
            f"{shoe.sum()} that are left add up to {left}, and they must add up to at least "
            f"{needed}: {MOST_IN_A_HAND} for each hand that may be played, the dealer's too."
        )
    return shoe
