"""The shoe that a question is about: how many aces, twos, ... tens are left in it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from blackjack.cards import Card
from blackjack.counting import values_left
from blackjack.game import SeenInPlay
from blackjack.hand import Hand, as_hand
from blackjack.odds.hands import ACE_TO_TEN, Ints, card_of, value_of

# No hand takes a card once it is over 21, so none adds up to more than this, with aces as 1.
MOST_IN_A_HAND = 31


def shoe_without(decks: int, cards: Iterable[Card]) -> Ints:
    """A fresh shoe, less these cards."""
    left = values_left(decks, cards)
    return np.array([left[11 if value == 1 else value] for value in ACE_TO_TEN])


def seen_apart_from(named: Iterable[Card], seen: str | Iterable[Card]) -> Hand:
    """The cards that are out of the shoe besides the hand and up card which a question names.

    During a round `game.seen` holds those too, and they must come out only once.
    """
    if not isinstance(seen, SeenInPlay):
        return as_hand(seen)
    named = Hand(named)
    values = Counter(map(value_of, named))
    if values - Counter(map(value_of, seen.on_table)):
        raise ValueError(
            f"These cards were seen during a round that shows {seen.on_table}, but the question "
            f"is about {named}. Ask about that round's cards, or take game.seen before the deal."
        )
    return Hand(map(card_of, (Counter(map(value_of, seen)) - values).elements()))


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
