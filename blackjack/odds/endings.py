"""The chance of ending on each total, for many shoes that differ mostly in one value.

After a split, thousands of shoes differ only in how many pair cards they hold. So a hand is priced
in two parts. The slow one counts the ways to draw its cards of every other value, and many shoes
share that. The rest depends only on its *shape*: how many cards it has, and how many of that value.

No floats are multiplied with `@`. NumPy shares such a product among threads, which on a busy
machine spend longer waiting for each other than working.
"""

import numpy as np

from blackjack.odds.draws import Draws, orderings
from blackjack.odds.hands import CARDS_HELD, COUNTS, WITHOUT, Floats, Ints

SHOES_AT_ONCE = 256  # Few enough for their figures to stay in the processor's cache.
DIGITS = 33 ** np.arange(10, dtype=np.int64)  # These make a shoe one number: only tens go past 32.


class Endings:
    """Some hands, each with its number of orders and the column that its chance is added to."""

    def __init__(self, hands: Ints, orders: Ints, columns: Ints, width: int, varied: int) -> None:
        held, others = COUNTS[hands, varied], hands
        for taken in range(held.max()):
            others = np.where(held > taken, WITHOUT[others, varied], others)
        shapes, shape = np.unique(32 * held + CARDS_HELD[hands], return_inverse=True)
        self._held, self._size = np.divmod(shapes, 32)
        self._varied, self._width, self._draws = varied, width, Draws(others)
        cells = columns * len(shapes) + shape
        by_cell = cells.argsort()
        self._cells, self._starts = np.unique(cells[by_cell], return_index=True)
        self._rows, self._orders = self._draws.row[others[by_cell]], orders[by_cell, None]

    def chances(self, shoes: Ints) -> Floats:
        """The chance of each column, a row a shoe."""
        held = shoes[:, self._varied]
        rest = shoes @ DIGITS - held * DIGITS[self._varied]
        _, first, same_rest = np.unique(rest, return_index=True, return_inverse=True)
        others = self._ways_of_others(shoes[first])
        sizes, same_size = np.unique(1000 * shoes.sum(axis=1) + held, return_inverse=True)
        shapes = self._worth_of_shapes(*np.divmod(sizes, 1000))
        chances = np.empty((len(shoes), self._width))
        for some in _batches(len(shoes)):
            chances[some] = np.einsum(
                "ijk,ik->ij", others[same_rest[some]], shapes[same_size[some]]
            )
        return chances

    def _ways_of_others(self, shoes: Ints) -> Floats:
        """For each shoe, column and shape: the ways to draw those hands, but for the one value."""
        sums = np.zeros((len(shoes), self._width * len(self._held)))
        for some in _batches(len(shoes)):
            each = self._draws.ways(shoes[some])[self._rows]
            each *= self._orders
            sums[some, self._cells] = np.add.reduceat(each, self._starts).T
        return sums.reshape(len(shoes), self._width, len(self._held))

    def _worth_of_shapes(self, size: Ints, held: Ints) -> Floats:
        """For each shoe and shape: the ways to draw that value, over all ways to draw as many."""
        in_all = orderings(size)[:, self._size].clip(min=1)
        return np.asarray(orderings(held)[:, self._held] / in_all)


def _batches(count: int) -> list[slice]:
    return [slice(start, start + SHOES_AT_ONCE) for start in range(0, count, SHOES_AT_ONCE)]
