"""Estimating what a strategy is worth by playing it."""

from blackjack.simulation.estimate import Estimate
from blackjack.simulation.runs import simulate

__all__ = ["Estimate", "simulate"]
