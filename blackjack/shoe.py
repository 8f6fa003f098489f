"""The shoe: the box of shuffled decks that cards are dealt from."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random

from blackjack.arguments import seed_number, whole_number
from blackjack.cards import Card, deck
from blackjack.hand import as_hand

MAX_DECKS = 8


class Shoe:
    """Some decks to deal from. The same seed gives the same cards.

    Each card is in one place: in the shoe, in play, or among the discards.

    >>> shoe = Shoe(decks=6, seed=1)
    >>> shoe.draw(), shoe.draw(), len(shoe)
    (Q♥, 2♣, 310)
    """

    _follows_game = False  # True of a stacked shoe that named no decks, until it joins a game.

    def __init__(self, decks: int = 6, seed: int | None = None) -> None:
        self.decks = whole_number("decks", decks, 1, MAX_DECKS)
        self.shuffles = 0  # How often the discards have gone back in.
        self.seen: list[Card] = []  # What a Game has shown in the rounds since the last shuffle.
        self._random = Random(seed_number(seed))
        self._cards = deck() * self.decks
        self._in_play: list[Card] = []
        self._discards: list[Card] = []
        self._stacked: list[Card] = []

    @classmethod
    def stacked(
        cls, cards: str | Iterable[Card], decks: int | None = None, seed: int | None = 0
    ) -> "Shoe":
        """These cards first, then an ordinary seeded shoe: of `decks`, or as many as its game has.

        They are extra cards: a shuffle leaves them on top, and once dealt they never come back.

        >>> shoe = Shoe.stacked("A♠ K♥")
        >>> shoe.draw(), shoe.draw(), len(shoe)
        (A♠, K♥, 312)
        """
        shoe = cls(seed=seed) if decks is None else cls(decks, seed)
        shoe._stacked = list(reversed(as_hand(cards)))
        shoe._follows_game = decks is None
        return shoe

    @property
    def size(self) -> int:
        """How many cards it holds when it is full, without any stacked ones."""
        return 52 * self.decks

    def join_game(self, decks: int) -> None:
        """Take the game's number of decks, if none was named and they are all still in the shoe."""
        if self._follows_game and len(self._cards) == self.size:
            self.decks, self._cards = decks, deck() * decks
        self._follows_game = False

    def draw(self) -> Card:
        """Deal the next card. An empty shoe takes back its discards, never the cards in play."""
        if self._stacked:
            return self._stacked.pop()  # It is an extra card, so it never joins the discards.
        if not self._cards:
            if not self._discards:
                raise ValueError("The shoe is empty: all of its cards are in play.")
            self._shuffle()
        # One step of Fisher-Yates for each card dealt is as fair as shuffling them all first.
        # It uses random() because Python promises that one never changes between versions.
        pick = int(self._random.random() * len(self._cards))
        self._cards[pick], self._cards[-1] = self._cards[-1], self._cards[pick]
        card = self._cards.pop()
        self._in_play.append(card)
        return card

    def needs_shuffle(self, penetration: float) -> bool:
        """Whether that share of the shoe has been dealt."""
        return self.size - len(self._cards) >= penetration * self.size

    def start_round(self, penetration: float) -> None:
        """Discard the cards in play, and shuffle if that share of the shoe has been dealt.

        >>> shoe = Shoe(decks=1)
        >>> cards = [shoe.draw() for _ in range(26)]
        >>> shoe.start_round(penetration=0.5)
        >>> len(shoe)
        52
        """
        self._discards += self._in_play
        self._in_play.clear()
        if self.needs_shuffle(penetration):
            self._shuffle()

    def _shuffle(self) -> None:
        if self._discards:
            self.shuffles += 1
        self._cards += self._discards  # draw() picks at random, so their order does not matter.
        self._discards, self.seen = [], []

    def __copy__(self) -> "Shoe":
        return deepcopy(self)  # A plain copy would share its piles with this shoe.

    def __len__(self) -> int:
        return len(self._stacked) + len(self._cards)

    def __repr__(self) -> str:
        return f"<Shoe with {len(self)} cards left>"
