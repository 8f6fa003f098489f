"""Many shoes side by side, in one NumPy array."""

import numpy as np

from blackjack.odds.hands import Ints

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
