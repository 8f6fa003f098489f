"""Estimating what a strategy is worth by playing it."""

from blackjack.simulation.betting import Betting, follow_system
from blackjack.simulation.counts import CountRow, simulate_counts
from blackjack.simulation.estimate import Estimate
from blackjack.simulation.runs import round_results, simulate

__all__ = [
    "Betting",
    "CountRow",
    "Estimate",
    "follow_system",
    "round_results",
    "simulate",
    "simulate_counts",
]
