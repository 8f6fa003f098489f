"""Many shoes side by side, in one NumPy array."""

import numpy as np

from blackjack.counting import Tags, tags_by_value
from blackjack.odds.hands import ACE_TO_TEN, Ints, card_of

ONE_DECK = np.array([*range(1, 11), 10, 10, 10] * 4, dtype=np.int8)  # An ace is 1.


class Shoes:
    """Each shoe is a row: its discards, then the cards in play, then the cards still to come."""

    def __init__(self, decks: int, count: int, seed: int | None) -> None:
        self.count, self.size = count, 52 * decks
        self._cards = np.tile(ONE_DECK, decks * count)
        self._dealt = np.zeros(count, dtype=np.int64)
        self._discards = self._dealt.copy()
        # NumPy promises a stable stream for raw bits only, so those are all that is used.
        self._bits = np.random.SFC64(None if seed is None else abs(seed))

    def start_round(self, penetration: float) -> None:
        """Shuffle each shoe that is past its cut card. `draw` picks at random, so this is free."""
        self._dealt[self._dealt >= penetration * self.size] = 0
        self._discards = self._dealt.copy()

    def draw(self, shoes: Ints) -> Ints:
        """The value of the next card from each of these shoes: one step of Fisher-Yates."""
        dealt = self._dealt.take(shoes)
        if dealt.max(initial=0) == self.size:
            for shoe in shoes[dealt == self.size]:
                self._take_back_discards(shoe)
            dealt = self._dealt.take(shoes)
        random = self._bits.random_raw(len(shoes) // 2 + 1).view(np.uint32)[: len(shoes)]
        top = shoes * self.size + dealt
        pick = top + (random * (self.size - dealt) >> 32)  # As random is below 2 ** 32.
        cards = self._cards.take(pick)  # The same as indexing, but quicker.
        self._cards[pick] = self._cards.take(top)
        self._cards[top] = cards
        self._dealt[shoes] = dealt + 1
        return cards.astype(np.int64)

    def _take_back_discards(self, shoe: int) -> None:
        row = self._cards[shoe * self.size : (shoe + 1) * self.size]
        row[:] = np.roll(row, -self._discards[shoe])
        self._dealt[shoe] -= self._discards[shoe]
        self._discards[shoe] = 0


class CountedShoes(Shoes):
    """Shoes that keep a count. `true_counts` are as they stood when the latest round began."""

    def __init__(self, decks: int, count: int, seed: int | None, tags: Tags) -> None:
        super().__init__(decks, count, seed)
        by_value = tags_by_value(tags)
        self._tags = np.array([0] + [by_value[int(card_of(value))] for value in ACE_TO_TEN], float)
        self._running = np.zeros(count)
        self.true_counts = np.zeros(count)

    def stagger(self, penetration: float) -> None:
        """Deal each shoe to a different depth, face up.

        If all began fresh, a run would hold too many early rounds, and so too few high counts.
        """
        depths = np.arange(self.count) * penetration * self.size // self.count
        for depth in range(int(depths.max())):
            self.draw(np.flatnonzero(depths > depth))

    def start_round(self, penetration: float) -> None:
        """Shuffle each shoe that is past its cut card, and note every shoe's true count."""
        super().start_round(penetration)
        self._running[self._dealt == 0] = 0
        left = self.size - self._dealt
        # Tags such as 0.1 add up to a hair below a whole number, which must not be rounded down.
        self.true_counts = (self._running * 52 / left).round(9)
        self.true_counts[left < 4] = 0  # The deal itself will shuffle, as `Game.seen` allows for.

    def draw(self, shoes: Ints) -> Ints:
        cards = super().draw(shoes)
        self._running[shoes] += self._tags.take(cards)
        return cards

    def _take_back_discards(self, shoe: int) -> None:
        super()._take_back_discards(shoe)
        in_play = self._cards[shoe * self.size :][: self._dealt[shoe]]
        self._running[shoe] = self._tags[in_play].sum()
