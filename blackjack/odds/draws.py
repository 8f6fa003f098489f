"""The chance of drawing a hand, for many hands and many shoes at once."""

import numpy as np

from blackjack.odds.hands import COUNTS, EMPTY, HANDS, SIZE, WITHOUT, Floats, Ints

# Draw a hand in rising order. Then its last card is its highest, and follows a shorter hand.
LAST: Ints = np.array([max(hand, default=1) - 1 for hand in HANDS])
SHORTER: Ints = WITHOUT[np.arange(len(HANDS)), LAST]


class Draws:
    """Some hands, and the shorter ones that lead to them, ready to be priced against any shoes.

    A hand's chance is that of the hand before it, times that of its last card: the cards of that
    value which are left, over all that are left. So the hands are priced one length at a time.
    """

    def __init__(self, hands: Ints) -> None:
        lengths = range(1, SIZE[hands].max(initial=0) + 1)
        needed = np.zeros(len(HANDS), dtype=bool)
        needed[EMPTY] = needed[hands] = True
        for length in reversed(lengths):
            needed[SHORTER[needed & (length == SIZE)]] = True
        self.count = int(needed.sum())
        self.row = needed.cumsum() - 1  # Where each hand that is needed comes in `chances`.
        self._steps = []
        for length in lengths:
            step = np.flatnonzero(needed & (length == SIZE))
            rows = slice(self.row[step[0]], self.row[step[-1]] + 1)
            taken = COUNTS[SHORTER[step], LAST[step]]
            self._steps.append((rows, self.row[SHORTER[step]], 10 * taken + LAST[step]))

    def chances(self, shoes: Ints) -> Floats:
        """The chance of each hand in one given order: a row a hand, a column a shoe."""
        counts = np.ascontiguousarray(shoes.T, dtype=float)
        size = counts.sum(axis=0)
        # Ten rows for how many of each value there are, ten for one fewer, and so on. A value that
        # runs out makes a chance 0, so the negative counts that come after it do no harm.
        left = (counts - np.arange(len(self._steps))[:, None, None]).reshape(-1, len(shoes))
        chances = np.empty((self.count, len(shoes)))
        chances[EMPTY] = 1
        for drawn, (rows, shorter, last) in enumerate(self._steps):
            next_card = left[: 10 * (drawn + 1)] / np.maximum(size - drawn, 1)
            np.multiply(chances[shorter], next_card[last], out=chances[rows])
        return chances


EVERY_HAND = Draws(np.arange(len(HANDS)))
