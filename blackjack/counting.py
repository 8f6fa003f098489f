"""Counting cards: one number for how much the cards that have gone favour the player."""

from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from blackjack import arguments
from blackjack.cards import SUITS, VALUES, Card
from blackjack.hand import as_card, as_hand
from blackjack.shoe import MAX_DECKS

# What each card adds to the count. A key is a value, as `int(card)` gives it, or a rank as text.
Tags = Mapping[Any, float]

HI_LO = {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, 10: -1, 11: -1}
MAX_TAG = 100


def running_count(seen: str | Iterable[Card], tags: Tags = HI_LO) -> float:
    """The tags of these cards, added up.

    >>> running_count("2 5 8 K 6")
    2
    """
    by_value = tags_by_value(tags)
    return sum(by_value[int(card)] for card in as_hand(seen))


def true_count(seen: str | Iterable[Card], decks: int, tags: Tags = HI_LO) -> float:
    """The running count for each deck that is left of a shoe of `decks`. It is not rounded.

    >>> true_count("2 3 4 5 " * 13, decks=6)
    10.4
    """
    seen = as_hand(seen)
    decks = arguments.whole_number("decks", decks, 1, MAX_DECKS)
    left = sum(values_left(decks, seen).values())
    if not left:
        raise ValueError(
            f"A true count needs cards left in the shoe, and all {len(seen)} have been seen."
        )
    return running_count(seen, tags) * 52 / left


def values_left(decks: int, cards: Iterable[Card]) -> dict[int, int]:
    """How many cards of each value, from 2 to 11, a fresh shoe has left once these are out.

    >>> values_left(1, as_hand("5 5 K"))
    {2: 4, 3: 4, 4: 4, 5: 2, 6: 4, 7: 4, 8: 4, 9: 4, 10: 15, 11: 4}
    """
    full = Counter([*VALUES.values()] * len(SUITS) * decks)
    out = Counter(map(int, cards))
    for value, held in full.items():
        if out[value] > held:
            kind = "worth 10" if value == 10 else f"of rank {as_card(value).rank}"
            raise ValueError(
                f"The shoe cannot hold these cards: they need {out[value]} {kind}, "
                f"and with decks={decks} it has {held}."
            )
    return {value: held - out[value] for value, held in full.items()}


def tags_by_value(tags: Tags) -> dict[int, float]:
    """A tag for each value from 2 to 11. A value that is left out gets 0.

    >>> tags_by_value({5: 1, "A": -1})
    {2: 0, 3: 0, 4: 0, 5: 1, 6: 0, 7: 0, 8: 0, 9: 0, 10: 0, 11: -1}
    """
    arguments.instance("tags", tags, Mapping, "a dictionary, such as {5: 1, 'A': -1}")
    given: dict[int, float] = {}
    for key, tag in tags.items():
        value = int(as_card(key))
        arguments.instance(f"The tag for {key}", tag, Real, "a number")
        if not abs(tag) <= MAX_TAG:
            raise ValueError(
                f"A tag is from -{MAX_TAG} to {MAX_TAG}, not {arguments.brief(tag)} (for {key})."
            )
        if given.setdefault(value, tag) != tag:
            raise ValueError(
                f"Cards of one value share a tag, but those worth {value} have both "
                f"{given[value]} and {tag}."
            )
    return {value: given.get(value, 0) for value in range(2, 12)}
