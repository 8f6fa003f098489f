"""Estimating what a strategy is worth by playing it."""

from blackjack.simulation.counts import CountRow, simulate_counts
from blackjack.simulation.estimate import Estimate
from blackjack.simulation.runs import round_results, simulate

__all__ = ["CountRow", "Estimate", "round_results", "simulate", "simulate_counts"]
