"""Basic strategy: best play, boiled down to one move for each total."""

from functools import lru_cache

import numpy as np

from blackjack.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.chart import HIDDEN, LETTERS, PAIR_ROWS, TOTAL_ROWS, UP_CARDS, Chart, pair_row
from blackjack.odds.following import decisions
from blackjack.odds.hands import ACE_TO_TEN, CARDS_HELD, NUMBER, SOFT, TOTAL, Floats, card_of
from blackjack.odds.shoes import shoe_without
from blackjack.odds.solver import Solver, solvers
from blackjack.rules import Rules, require_rules
from blackjack.strategy import opening_actions

LETTER = {action: letter for letter, action in LETTERS.items()}


def basic_strategy(rules: Rules) -> Chart:
    """The chart for these rules. Each cell is the best move on average for the hands it covers.

    >>> from blackjack import CASINO
    >>> chart = basic_strategy(CASINO)
    >>> chart["hard 11", "6"], chart["soft 18", "3"], chart["pair 8", "A"]
    ('Dh', 'Ds', 'P')
    """
    require_rules(rules)
    return _solved_chart(rules).copy()


@lru_cache(maxsize=16)  # A strategy may well ask for its chart on every move.
def _solved_chart(rules: Rules) -> Chart:
    """The best chart for these rules, solved one up card at a time."""
    columns = {
        card_of(solver.up).rank if solver.up else HIDDEN: _column(solver)
        for _, solver in solvers(rules, shoe_without(rules.decks, []))
    }
    rows = TOTAL_ROWS + (PAIR_ROWS if rules.max_hands > 1 else [])
    order = UP_CARDS if rules.shows_up_card else [HIDDEN]
    return Chart({(row, up): columns[up][row] for row in rows for up in order})


def _column(solver: Solver) -> dict[str, str]:
    """The chart's column for one up card: a code for each row."""
    # Weigh each hand by how often it is met. A tiny weight decides the rows that never are.
    weights = np.where(CARDS_HELD >= 2, 1e-9 * solver.chances, 0)
    for hand, chance, actions, _ in decisions(solver, solver.best):
        if SPLIT not in actions:
            weights[hand] += chance
    column = {}
    for row in TOTAL_ROWS:
        kind, total = row.split()
        covered = (int(total) == TOTAL) & ((kind == "soft") == SOFT)
        column[row] = "S" if total == "21" else _total_code(solver, np.where(covered, weights, 0))
    if solver.rules.max_hands > 1:
        column |= {pair_row(card_of(value)): _pair_code(solver, value) for value in ACE_TO_TEN}
    return column


def _total_code(solver: Solver, weights: Floats) -> str:
    """The code for one row of totals, such as "Dh": the best first move, and else hit or stand.

    `weights` says how often each hand is met, and is 0 for every hand outside the row.
    """

    def best(actions: list[Action], weights: Floats) -> Action:
        return max(actions, key=lambda action: float(np.dot(weights, solver.values[action])))

    usual = best([HIT, STAND], weights)
    offered = opening_actions(solver.rules, after_split=False, may_split=False)
    extras = [action for action in offered if action in (DOUBLE, SURRENDER)]
    return _code(best([usual, *extras], np.where(CARDS_HELD == 2, weights, 0)), usual)


def _pair_code(solver: Solver, value: int) -> str:
    pair = NUMBER[value, value]
    first = solver.best(pair, opening_actions(solver.rules, after_split=False, may_split=True))
    return _code(first, solver.best(pair, (HIT, STAND) if first == DOUBLE else (HIT, STAND, SPLIT)))


def _code(first: Action, otherwise: Action) -> str:
    return LETTER[first].upper() + (LETTER[otherwise] if first != otherwise else "")
