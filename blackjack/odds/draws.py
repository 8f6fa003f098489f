"""The ways to draw a hand, and so its chance, for many hands and many shoes at once."""

import numpy as np

from blackjack.odds.hands import CARDS_HELD, COUNTS, EMPTY, HANDS, WITHOUT, Floats, Ints

# Draw a hand in rising order. Then its last card is its highest, and follows a shorter hand.
LAST: Ints = np.array([max(hand, default=1) - 1 for hand in HANDS])
SHORTER: Ints = WITHOUT[np.arange(len(HANDS)), LAST]


class Draws:
    """Some hands, and the shorter ones that lead to them, ready to be counted in any shoes.

    The ways to draw a hand are those of the hand before it, times the cards that are left of its
    last card's value. So the hands are counted one length at a time.
    """

    def __init__(self, hands: Ints) -> None:
        lengths = range(1, CARDS_HELD[hands].max(initial=0) + 1)
        needed = np.zeros(len(HANDS), dtype=bool)
        needed[EMPTY] = needed[hands] = True
        for length in reversed(lengths):
            needed[SHORTER[needed & (length == CARDS_HELD)]] = True
        self.count = int(needed.sum())
        self.row = needed.cumsum() - 1  # Where each hand that is needed comes in `ways`.
        self._steps = []
        for length in lengths:
            step = np.flatnonzero(needed & (length == CARDS_HELD))
            rows = slice(self.row[step[0]], self.row[step[-1]] + 1)
            taken = COUNTS[SHORTER[step], LAST[step]]
            self._steps.append((rows, self.row[SHORTER[step]], 10 * taken + LAST[step]))

    def ways(self, shoes: Ints) -> Floats:
        """The ways to draw each hand in one given order: a row a hand, a column a shoe."""
        counts = np.ascontiguousarray(shoes.T, dtype=float)
        # Ten rows for how many of each value there are, ten for one fewer, and so on. A value that
        # runs out leaves no ways, so the negative counts that come after it do no harm.
        left = (counts - np.arange(len(self._steps))[:, None, None]).reshape(-1, len(shoes))
        ways = np.empty((self.count, len(shoes)))
        ways[EMPTY] = 1
        for rows, shorter, last in self._steps:
            np.multiply(ways[shorter], left[last], out=ways[rows])
        return ways


def orderings(cards: Ints) -> Floats:
    """The ways to draw 0, 1, 2, ... 21 in order from each number of cards, along a new last axis.

    >>> orderings(np.array(3))[:5].tolist()
    [1.0, 3.0, 6.0, 6.0, 0.0]
    """
    choices = np.ones((*cards.shape, 22))
    choices[..., 1:] = np.maximum(cards[..., None] - np.arange(21), 0)
    return choices.cumprod(axis=-1)


def chances_of(hands: Ints, shoes: Ints) -> Floats:
    """The chance of each hand in one given order: a row a shoe. For a few shoes, this is enough."""
    ways = orderings(shoes)[:, np.arange(10), COUNTS[hands]].prod(axis=2)
    return np.asarray(ways / orderings(shoes.sum(axis=1))[:, CARDS_HELD[hands]].clip(min=1))
