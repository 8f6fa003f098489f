"""Where a strategy loses ground to best play."""

from collections import defaultdict
from typing import NamedTuple

from blackjack import arguments
from blackjack.actions import SPLIT
from blackjack.art.grids import plain_grid
from blackjack.chart import pair_row, total_row
from blackjack.odds.following import chooser, decisions, value_as_played
from blackjack.odds.hands import HANDS, SOFT, TOTAL, card_of
from blackjack.odds.solver import solvers
from blackjack.rules import Rules, require_rules
from blackjack.strategy import Strategy, require_strategy

ROUNDING = 1e-15


class Mistake(NamedTuple):
    """One kind of wrong move. `cost` is per chip bet over all rounds, so rare ones cost little."""

    hand: str
    up: str | None
    played: str
    better: str
    cost: float


class Mistakes(list[Mistake]):
    """A list of mistakes that shows itself as a table."""

    def _rows(self) -> list[tuple[str, str, str, str]]:
        return [
            (f"{hand} against {up}" if up else hand, played, better, f"{100 * cost:.3f}")
            for hand, up, played, better, cost in self
        ]

    def __repr__(self) -> str:
        lines = ["{}: {}, but best is to {}; costs {} per 100 bet".format(*r) for r in self._rows()]
        return "\n".join(lines) or "No mistakes."

    def _repr_html_(self) -> str:
        headings = "Hand", "Played", "Better", "Cost per 100 chips bet"
        return plain_grid(headings, self._rows()) if self else repr(self)


def costliest_mistakes(rules: Rules, strategy: Strategy, count: int | None = 10) -> Mistakes:
    """A strategy's worst moves, costliest first. With `count=None`, all of them.

    Each is charged as if best play followed it, so together they make up the gap to best play.

    >>> from blackjack import CASINO
    >>> costliest_mistakes(CASINO, lambda hand, up, actions: "stand", count=1)
    hard 11 against 10: stand, but best is to double; costs ... per 100 bet
    """
    require_rules(rules)
    require_strategy(strategy)
    if count is not None:
        count = arguments.whole_number("count", count, 1, 10_000)
    costs: dict[tuple[str, str | None, str, str], float] = defaultdict(float)
    for up_chance, solver in solvers(rules):
        up = card_of(solver.up).rank if solver.up else None
        choose = chooser(strategy, solver.up)
        for hand, chance, actions, action in decisions(solver, choose):
            best = solver.best(hand, actions)
            row = total_row(int(TOTAL[hand]), bool(SOFT[hand]))
            if SPLIT in (action, best):
                row = pair_row(card_of(HANDS[hand][0]))
            key: tuple[str, str | None, str, str] = row, up, action, best
            if action == best == SPLIT:
                key = row, up, "split, and play on badly", "split, and play on well"
            loss = solver.value(hand, best) - value_as_played(solver, hand, action, choose)
            costs[key] += up_chance * chance * loss
    found = [Mistake(*key, cost) for key, cost in costs.items() if cost > ROUNDING]
    return Mistakes(sorted(found, key=lambda mistake: -mistake.cost)[:count])
