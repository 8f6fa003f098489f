"""Playing many rounds, in batches."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil

import numpy as np

from blackjack import arguments
from blackjack.chart import Chart
from blackjack.odds.hands import Floats
from blackjack.round import Round
from blackjack.rules import Rules, require_rules
from blackjack.shoe import Shoe
from blackjack.simulation.charts import ChartPlayer
from blackjack.simulation.estimate import Estimate, RunningSums
from blackjack.simulation.many_shoes import Shoes
from blackjack.simulation.progress_bar import progress_bar
from blackjack.strategy import Strategy, ask, require_strategy

MAX_ROUNDS = 10**9
MAX_RESULTS = 5_000_000  # A list of this many takes 160 MB.
MAX_SHOES = 16_384
BATCH = 1000

# The bar depends on the size of a run and never on the clock, so stored outputs cannot vary.
LONG_FOR_A_FUNCTION = 200_000
LONG_FOR_A_CHART = 5_000_000


def simulate(
    rules: Rules,
    strategy: Strategy,
    rounds: int = 100_000,
    seed: int | None = None,
    progress: bool | None = None,
) -> Estimate:
    """Play a strategy for many rounds with a bet of 1, declining insurance.

    A function plays through `Round`. A `Chart` plays on NumPy, about a hundred times as fast.
    Long runs show a progress bar, unless `progress` says otherwise.

    >>> from blackjack import CASINO
    >>> simulate(CASINO, lambda hand, up, actions: "stand", rounds=1000, seed=1)
    -1...% ± ...% of each bet (95% interval, 1,000 rounds)
    """
    rounds = arguments.whole_number("rounds", rounds, 1, MAX_ROUNDS)
    sums = RunningSums(rounds)
    _play(rules, strategy, rounds, seed, progress, sums.add)
    return sums.estimate()


def round_results(
    rules: Rules,
    strategy: Strategy,
    rounds: int = 100_000,
    seed: int | None = None,
    progress: bool | None = None,
) -> list[float]:
    """What each round wins, in the run that `simulate` would sum up.

    A `Chart` plays many shoes side by side, so its neighbouring results are from different shoes.

    >>> from blackjack import CASINO
    >>> round_results(CASINO, lambda hand, up, actions: "stand", rounds=5, seed=1)
    [-1.0, 1.5, -1.0, -1.0, -1.0]
    """
    rounds = arguments.whole_number("rounds", rounds, 1, MAX_RESULTS)
    results: list[float] = []
    _play(rules, strategy, rounds, seed, progress, lambda nets: results.extend(nets.tolist()))
    return results


def _play(
    rules: Rules,
    strategy: Strategy,
    rounds: int,
    seed: int | None,
    progress: bool | None,
    keep: Callable[[Floats], None],
) -> None:
    """Play the rounds, and hand each batch of results to `keep`."""
    require_rules(rules)
    require_strategy(strategy)
    seed = arguments.seed_number(seed)
    if type(strategy) is Chart:  # A subclass may choose differently, so it has to be asked.
        batches, long = _chart_batches(rules, strategy, rounds, seed), LONG_FOR_A_CHART
    else:
        batches, long = _function_batches(rules, strategy, rounds, seed), LONG_FOR_A_FUNCTION
    if progress is None:
        progress = rounds >= long
    with progress_bar(rounds, progress) as bar:
        for nets in batches:
            keep(nets)
            bar.update(len(nets))


def _function_batches(
    rules: Rules, strategy: Strategy, rounds: int, seed: int | None
) -> Iterator[Floats]:
    """The results of playing a function's strategy through `Round`, a batch at a time."""
    shoe = Shoe(rules.decks, seed)
    for done in range(0, rounds, BATCH):
        count = min(BATCH, rounds - done)
        yield np.array([_play_out(Round(rules, shoe, 1), strategy) for _ in range(count)], float)


def _play_out(current: Round, strategy: Strategy) -> Fraction | None:
    while actions := current.actions:
        current.play(ask(strategy, current.hand, current.up, actions))
    return current.net


def _chart_batches(rules: Rules, chart: Chart, rounds: int, seed: int | None) -> Iterator[Floats]:
    shoes = Shoes(rules.decks, shoes_for(rules, rounds), seed)
    player = ChartPlayer(rules, chart)
    for done in range(0, rounds, shoes.count):
        yield player.play_round(shoes)[: rounds - done]


def shoes_for(rules: Rules, rounds: int) -> int:
    """How many shoes to play side by side: few enough for each to get past its cut card."""
    rounds_a_shoe = max(10, ceil(52 * rules.decks * rules.penetration / 4))  # Four cards or more.
    return min(MAX_SHOES, 1 + rounds // rounds_a_shoe)
