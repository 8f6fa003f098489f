"""A card, and a deck of them."""

from dataclasses import dataclass
from itertools import product

from blackjack import art
from blackjack.arguments import brief
from blackjack.ranks import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, VALUES
from blackjack.reading import EXAMPLE, read_cards

__all__ = ["RANKS", "SUITS", "VALUES", "Card", "Deck", "deck"]


@dataclass(frozen=True, repr=False)
class Card:
    """A playing card: a name as text, and a value as a number.

    >>> card = Card("Q", "♥")
    >>> card, str(card), int(card)
    (Q♥, 'Queen of Hearts', 10)
    """

    rank: str
    suit: str

    def __post_init__(self) -> None:
        for name, value, options in ("rank", self.rank, RANKS), ("suit", self.suit, SUITS):
            if value not in options:
                error = ValueError if isinstance(value, str) else TypeError
                raise error(f"A {name} is one of {options}, not {brief(value)}.")

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read one card.

        >>> Card.parse("ten of clubs"), Card.parse("Tc")
        (10♣, 10♣)
        """
        cards = read_cards(text)
        if len(cards) != 1:
            raise ValueError(f"{brief(text)} holds {len(cards)} cards, not one. {EXAMPLE}")
        return cls(*cards[0])

    @property
    def face(self) -> tuple[str, str]:
        """The (rank, suit) pair that `blackjack.art` draws."""
        return self.rank, self.suit

    def __int__(self) -> int:
        return VALUES[self.rank]

    def __str__(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)  # So that f"{card:>20}" lines cards up.

    def __repr__(self) -> str:
        return self.rank + self.suit

    def _repr_html_(self) -> str:
        return art.spread([self]).html


class Deck(list[Card]):
    """A list of cards that draws itself: one suit to a row, until its order is changed."""

    def _repr_html_(self) -> str:
        rows = len(SUITS) if self == deck() else None
        return art.spread(self, rows).html


def deck() -> Deck:
    """A new deck: every rank in every suit.

    >>> len(deck()), deck()[:5]
    (52, [2♠, 2♥, 2♦, 2♣, 3♠])
    """
    return Deck(Card(rank, suit) for rank, suit in product(RANKS, SUITS))
