"""What a chart wins at each true count."""

from collections import defaultdict
from math import inf
from typing import NamedTuple

import numpy as np

from blackjack import arguments
from blackjack.art.grids import plain_grid
from blackjack.chart import Chart
from blackjack.counting import HI_LO, Tags
from blackjack.odds.hands import Floats, Ints
from blackjack.rules import Rules, require_rules
from blackjack.simulation.charts import ChartPlayer
from blackjack.simulation.estimate import Z_95, standard_deviation, standard_error
from blackjack.simulation.many_shoes import CountedShoes
from blackjack.simulation.progress_bar import progress_bar
from blackjack.simulation.runs import LONG_FOR_A_CHART, MAX_ROUNDS, shoes_for


class CountRow(NamedTuple):
    """The rounds that were dealt at one true count, and what each won per chip bet."""

    true_count: int
    rounds: int
    share: float
    mean: float
    stdev: float

    @property
    def stderr(self) -> float:
        """The standard error of the mean. It is infinite if the rounds are too few to tell."""
        return standard_error(self.rounds, self.stdev)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval: the length of an error bar."""
        return Z_95 * self.stderr


class CountRows(list[CountRow]):
    """A list of rows, from the lowest count up, that shows itself as a table."""

    def _rows(self) -> list[tuple[str, str, str]]:
        return [(f"{row.true_count:+}", f"{row.share:.1%}", _mean_in_words(row)) for row in self]

    def __repr__(self) -> str:
        return "\n".join("true count {:>3}: {:>5} of rounds, {}".format(*r) for r in self._rows())

    def _repr_html_(self) -> str:
        return plain_grid(("True count", "Share of rounds", "Mean result"), self._rows())


def _mean_in_words(row: CountRow) -> str:
    margin = "(too few rounds for an interval)" if row.margin == inf else f"± {row.margin:.2%}"
    return f"{row.mean:+.2%} {margin}"


def simulate_counts(
    rules: Rules,
    chart: Chart,
    tags: Tags = HI_LO,
    rounds: int = 1_000_000,
    seed: int | None = None,
    limit: int | None = None,
    progress: bool | None = None,
) -> CountRows:
    """Play a chart with a bet of 1, and group the rounds by the true count before their deal.

    The count is rounded down, so the row for +2 runs from 2 up to 3. With a `limit`, counts beyond
    it, either way, join the row at that end.

    >>> from blackjack import CASINO
    >>> from blackjack.odds import basic_strategy
    >>> rows = simulate_counts(CASINO, basic_strategy(CASINO), rounds=100_000, seed=1, limit=2)
    >>> [row.true_count for row in rows], sum(row.rounds for row in rows)
    ([-2, -1, 0, 1, 2], 100000)
    """
    require_rules(rules)
    if type(chart) is not Chart:  # A subclass may choose differently from its cells.
        raise TypeError(
            f"chart must be a Chart, such as basic_strategy(rules), not {arguments.brief(chart)}."
        )
    rounds = arguments.whole_number("rounds", rounds, 1, MAX_ROUNDS)
    end = inf if limit is None else arguments.whole_number("limit", limit, 1, 1000)
    shoes = CountedShoes(rules.decks, shoes_for(rules, rounds), arguments.seed_number(seed), tags)
    player = ChartPlayer(rules, chart)
    shoes.stagger(rules.penetration)

    sums: dict[int, Floats] = defaultdict(lambda: np.zeros(3))
    with progress_bar(rounds, rounds >= LONG_FOR_A_CHART if progress is None else progress) as bar:
        for done in range(0, rounds, shoes.count):
            nets = player.play_round(shoes)[: rounds - done]
            counts = np.floor(shoes.true_counts[: len(nets)]).clip(-end, end)
            _add_up(sums, counts.astype(np.int64), nets)
            bar.update(len(nets))
    found = {count: sums[count].tolist() for count in sorted(sums)}
    return CountRows(
        CountRow(count, int(n), n / rounds, total / n, standard_deviation(int(n), total, squares))
        for count, (n, total, squares) in found.items()
    )


def _add_up(sums: dict[int, Floats], counts: Ints, nets: Floats) -> None:
    """Add these rounds to each count's number of rounds, sum of results and sum of squares."""
    lowest = int(counts.min())
    batch = np.array([np.bincount(counts - lowest, weights) for weights in (None, nets, nets**2)])
    for place in np.flatnonzero(batch[0]).tolist():
        sums[lowest + place] += batch[:, place]
