"""Playing many rounds, in batches."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from tqdm.auto import tqdm

from blackjack import arguments
from blackjack.actions import DECLINE, Outcome
from blackjack.chart import Chart
from blackjack.odds.hands import Floats
from blackjack.round import Round, payout
from blackjack.rules import Rules, require_rules
from blackjack.shoe import Shoe
from blackjack.simulation.charts import ChartPlayer
from blackjack.simulation.estimate import Estimate, Tally
from blackjack.simulation.shoes import Shoes
from blackjack.strategy import Strategy, checked_move, require_strategy

Payouts = dict[Outcome | None, float]

MAX_ROUNDS = 10**9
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

    A function plays through `Round`. A `Chart` plays on NumPy, dozens of times as fast.
    Long runs show a progress bar, unless `progress` says otherwise.

    >>> from blackjack import CASINO
    >>> simulate(CASINO, lambda hand, up, actions: "stand", rounds=1000, seed=1)
    -1...% ± ...% of each bet (95% interval, 1,000 rounds)
    """
    require_rules(rules)
    require_strategy(strategy)
    rounds = arguments.whole_number("rounds", rounds, 1, MAX_ROUNDS)
    seed = arguments.seed_number(seed)
    if type(strategy) is Chart:  # A subclass may choose differently, so it has to be asked.
        batches, long = _chart_batches(rules, strategy, rounds, seed), LONG_FOR_A_CHART
    else:
        batches, long = _function_batches(rules, strategy, rounds, seed), LONG_FOR_A_FUNCTION
    show = rounds >= long if progress is None else progress

    tally = Tally(rounds)
    with tqdm(total=rounds, unit=" rounds", unit_scale=True, leave=False, disable=not show) as bar:
        for nets in batches:
            tally.add(nets)
            bar.update(len(nets))
    return tally.estimate()


def _function_batches(
    rules: Rules, strategy: Strategy, rounds: int, seed: int | None
) -> Iterator[Floats]:
    shoe = Shoe(rules.decks, seed)
    pays: Payouts = {result: float(payout(rules, result)) for result in Outcome}
    for done in range(0, rounds, BATCH):
        count = min(BATCH, rounds - done)
        yield np.array([_play_out(Round(rules, shoe, 1), strategy, pays) for _ in range(count)])


def _play_out(play: Round, strategy: Strategy, pays: Payouts) -> float:
    """What a bet of 1 wins. This is `ask` and `Round.net`, without their calls and Fractions."""
    if DECLINE in play.actions:
        play.play(DECLINE)
    while actions := play.actions:
        hand = play.spots[play.active].hand
        move = strategy(hand, play.up, actions)
        if not (isinstance(move, str) and move in actions):
            move = checked_move(strategy, hand, play.up, actions, move)
        play.play(move)
    net = 0.0
    for spot in play.spots:
        net += pays[spot.result] * spot.stake.numerator  # The stake is 1 or 2.
    return net


def _chart_batches(rules: Rules, chart: Chart, rounds: int, seed: int | None) -> Iterator[Floats]:
    # A round takes four cards or more, so a shoe that plays this many gets past its cut card.
    rounds_a_shoe = max(10, ceil(52 * rules.decks * rules.penetration / 4))
    shoes = Shoes(rules.decks, min(MAX_SHOES, 1 + rounds // rounds_a_shoe), seed)
    player = ChartPlayer(rules, chart)
    for done in range(0, rounds, shoes.count):
        yield player.play_round(shoes)[: rounds - done]
