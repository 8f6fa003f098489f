"""A hand of cards."""

from collections.abc import Iterable
from typing import Any

from blackjack import art
from blackjack.arguments import brief, whole_number
from blackjack.cards import VALUES, Card
from blackjack.reading import read_cards
from blackjack.scoring import best_total, hard_total


class Hand(tuple[Card, ...]):
    """Cards in the order they came. Like any tuple, a hand never changes.

    Anything else with a `rank` and a `suit`, such as a card of your own class, becomes a Card.

    >>> hand = Hand.parse("A 6")
    >>> hand, hand.total, hand.is_soft
    ([A♠ 6♥], 17, True)
    >>> hand + [Card("K", "♦")]
    [A♠ 6♥ K♦]
    """

    __slots__ = ()

    def __new__(cls, cards: Iterable[Card] = ()) -> "Hand":
        ours = [card if isinstance(card, Card) else _copy_of(card) for card in cards]
        return super().__new__(cls, ours)

    @classmethod
    def parse(cls, text: str) -> "Hand":
        """Read cards from text. Suits are optional.

        >>> Hand.parse("Queen of Hearts, 7c, T♦")
        [Q♥ 7♣ 10♦]
        """
        return cls(Card(rank, suit) for rank, suit in read_cards(text))

    @property
    def total(self) -> int:
        """The best total: the highest that is not bust, or else the lowest."""
        return best_total(self)

    @property
    def is_soft(self) -> bool:
        """Whether an ace is counting as 11."""
        return self.total != hard_total(self)

    @property
    def is_bust(self) -> bool:
        """Whether the total is over 21."""
        return self.total > 21

    @property
    def is_blackjack(self) -> bool:
        """Whether this is 21 in two cards."""
        return len(self) == 2 and self.total == 21

    @property
    def is_pair(self) -> bool:
        """Whether this is two cards of one value, such as K 10."""
        if len(self) != 2:
            return False
        first, second = self
        return VALUES[first.rank] == VALUES[second.rank]

    def plus(self, card: Card) -> "Hand":
        """A new hand with one more card.

        >>> Hand.parse("A 6").plus(Card("4", "♣")).total
        21
        """
        return Hand([*self, card])

    def __add__(self, cards: Any) -> "Hand":
        if not isinstance(cards, (list, tuple)):
            raise TypeError(f"Add a list of cards, as in hand + [card], not {brief(cards)}.")
        return Hand([*self, *cards])

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Hand(found) if isinstance(index, slice) else found

    def __str__(self) -> str:
        return " ".join(repr(card) for card in self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"[{self}]"

    def _repr_html_(self) -> str:
        return art.spread(self).html


def _copy_of(card: Any) -> Card:
    """A Card with the same rank and suit as this object, which may be of a student's class."""
    if not (hasattr(card, "rank") and hasattr(card, "suit")):
        raise TypeError(
            f"A Hand holds Cards, or anything with a rank and a suit, not {brief(card)}. "
            "For text, use Hand.parse('A 10 K')."
        )
    return Card(card.rank, card.suit)


def as_hand(cards: str | Iterable[Card]) -> Hand:
    """A Hand from either text or cards.

    >>> as_hand("K♠") == as_hand([Card("K", "♠")])
    True
    """
    if isinstance(cards, str):
        return Hand.parse(cards)
    if not isinstance(cards, Iterable):
        raise TypeError(f"A hand is text such as 'A 10 K', or some Cards, not {brief(cards)}.")
    return Hand(cards)


def as_card(card: str | int | Card) -> Card:
    """A Card from either text, a value (an ace is 1 or 11) or a card.

    >>> as_card(6), as_card("kh")
    (6♠, K♥)
    """
    if hasattr(card, "rank"):
        return _copy_of(card)
    if isinstance(card, str):
        return Card.parse(card)
    value = whole_number("A card's value", card, 1, 11)
    return Card.parse("A" if value in (1, 11) else str(value))
