"""Exact odds for a finite shoe, computed from the rules.

Read the modules in this order: hands, shoes, draws, endings, dealer, solver, splits, following.
"""

from blackjack.chart import Chart
from blackjack.odds.basic import basic_strategy
from blackjack.odds.mistakes import costliest_mistakes
from blackjack.odds.questions import action_values, dealer_outcomes, expected_return, round_values

__all__ = [
    "Chart",
    "action_values",
    "basic_strategy",
    "costliest_mistakes",
    "dealer_outcomes",
    "expected_return",
    "round_values",
]
