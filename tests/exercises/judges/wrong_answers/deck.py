"""Answers to lesson 1's exercises."""

from collections import Counter
from itertools import combinations, permutations, product

from blackjack import Card, deck
from blackjack.cards import VALUES
from blackjack.exercises.judges.l01_deck import PlainCard


def ways(pairs, total):
    return sum(int(a) + int(b) == total for a, b in pairs)


def store(self, rank, suit):
    self.rank, self.suit = rank, suit


def store_on_the_class(self, rank, suit):
    type(self).rank, type(self).suit = rank, suit


def card_with(**changes):
    """A right card class, but for these methods. None leaves one out."""
    methods = {
        "__init__": store,
        "value": lambda self: VALUES[self.rank],
        "__repr__": lambda self: self.rank + self.suit,
        "__int__": lambda self: VALUES[self.rank],
        "__eq__": lambda self, other: (self.rank, self.suit) == (other.rank, other.suit),
    }
    return type("Card", (), {name: code for name, code in (methods | changes).items() if code})


def store_the_value(self, rank, suit):
    self.rank, self.suit, self.value = rank, suit, VALUES[rank]


rank, suit = "A", "♣"  # As the lesson's loops leave them.


class OneUnderscoreShort:
    def __init_(self, rank, suit):
        store(self, rank, suit)


WRONG = [
    ("face_cards", lambda cards: [c for c in cards if c[0] in "JQKA"], "[('A', '♠')]"),
    ("face_cards", lambda cards: [r for r, _ in cards if r in "JQK"], "each whole card"),
    ("face_cards", lambda cards: [c for c in dict.fromkeys(cards) if c[0] in "JQK"], "104 cards"),
    ("face_cards", lambda cards: sorted(c for c in cards if c[0] in "JQK"), "in the order given"),
    ("two_backs", 19, "sizes multiply"),
    ("two_backs", "104", "is text"),
    ("break_reader", "A♠", "one character"),
    ("break_reader", "Queen of Hearts", "a rank from the list"),
    ("card_values", list(VALUES.values()), "not a dictionary"),
    ("card_values", VALUES | {2: 2}, "The key 2 is not a rank"),
    ("card_values", VALUES | {"1": 1}, 'Ranks are "2" to "10"'),
    ("card_values", {"2": 2, "3": 3}, '"4" is missing'),
    ("card_values", VALUES | {"Q": 12}, "is 12, not the number 10"),
    ("card_values", VALUES | {"7": "7"}, "is '7', not the number 7"),
    ("plain_card", OneUnderscoreShort, "It has __init_."),
    ("plain_card", card_with(__init__=None, _init_=store), "Count the underscores"),
    ("plain_card", card_with(value=None), "no value method."),
    ("plain_card", card_with(__init__=lambda self, rank, suit: None), "stored no rank"),
    ("plain_card", card_with(__init__=store_on_the_class), "left self.rank as 'A'"),
    ("plain_card", card_with(value=lambda self: 2), "the right answer is 3"),
    ("plain_card", card_with()("Q", "♥"), "your class itself"),
    ("plain_card", card_with(value=lambda self: VALUES[rank]), "Card.value returned 11"),
    ("plain_card", card_with(value=lambda: 2), "def value(self):"),
    ("plain_card", card_with(__init__=lambda rank, suit: None), "takes (rank, suit)."),
    ("plain_card", card_with(__init__=None, __int__=store), "one letter apart"),
    ("plain_card", card_with(__init__=store_the_value), "hides the method value"),
    ("card_class", card_with(__init__=lambda self: 2, __int__=None), "one letter apart"),
    ("card_class", card_with(__int__=None), "no __int__ method."),
    (
        "card_class",
        card_with(__repr__=lambda self: self.rank + suit),
        "Card.__repr__ returned '2♣'",
    ),
    ("card_class", card_with(__eq__=None), "no __eq__ method."),
    ("card_class", card_with(__repr__=lambda self: f"{self.rank} {self.suit}"), "'2♠'"),
    ("card_class", card_with(__repr__=lambda self: print(self.rank + self.suit)), "__repr__"),
    ("card_class", card_with(__int__=lambda self: int(self.rank)), 'int(Card("J", "♠"))'),
    ("card_class", card_with(__eq__=lambda a, b: a.rank == b.rank), '"♥") == Card("2", "♠")'),
    ("card_class", card_with(__eq__=lambda a, b: (int(a), a.suit) == (int(b), b.suit)), '"J"'),
    ("card_class", card_with(__eq__=lambda a, b: a.rank is b.rank and a.suit == b.suit), '"10"'),
    ("make_deck", lambda ranks, suits: list(product(ranks, suits)), "a list of Card objects"),
    ("make_deck", lambda rs, ss: [PlainCard(r, s) for r in rs for s in ss], "PlainCard objects"),
    ("make_deck", lambda ranks, suits: deck(), "[K♠, K♥, A♠, A♥]"),
    ("make_deck", lambda ranks, suits: [Card(r, s) for s in suits for r in ranks], "[K♠, A♠,"),
    ("make_deck", lambda rs, ss: [c for c in deck() if c.rank in rs and c.suit in ss], "[9♦, 2♦"),
    ("ways_to_make", lambda total: ways(permutations(deck(), 2), total), "each pair twice"),
    ("ways_to_make", lambda total: ways(product(deck(), deck()), total), "each card with itself"),
]

RIGHT = [
    ("face_cards", lambda cards: tuple(card for card in cards if card[0] in "JQK")),
    ("card_values", Counter(VALUES)),
    ("card_class", card_with(__eq__=lambda self, other: repr(self) == repr(other))),
    ("make_deck", lambda ranks, suits: [card_with()(r, s) for r in ranks for s in suits]),
    ("ways_to_make", lambda total: ways(combinations(deck(), 2), total)),
]
