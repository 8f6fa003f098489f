"""Where a strategy loses ground to best play."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from blackjack import arguments
from blackjack.actions import HIT, SPLIT, Action
from blackjack.art.grids import plain_grid
from blackjack.chart import pair_row, total_row
from blackjack.odds.following import Decision, chooser, decisions, worth
from blackjack.odds.hands import CARDS_HELD, HANDS, SOFT, TOTAL, card_of
from blackjack.odds.shoes import shoe_without
from blackjack.odds.solver import Solver, solvers
from blackjack.odds.splits import Chooser
from blackjack.rules import Rules, require_rules
from blackjack.strategy import Actions, Strategy, require_strategy

NOTHING = 0.0005 / 100  # A cost below this would be shown as 0.000.
HANDS_IN_A_ROW = 4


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
        return "\n".join(lines) or "No mistakes that cost as much as 0.001 per 100 bet."

    def _repr_html_(self) -> str:
        headings = "Hand", "Played", "Better", "Cost per 100 chips bet"
        return plain_grid(headings, self._rows()) if self else repr(self)


class Advice(NamedTuple):
    """A mistake, with the hands that it is about and what is needed to try the better move."""

    mistake: Mistake
    hands: list[int]
    solver: Solver
    choose: Chooser


def costliest_mistakes(rules: Rules, strategy: Strategy, count: int | None = 10) -> Mistakes:
    """A strategy's worst moves, costliest first. With `count=None`, all that cost anything.

    Each is charged as if best play followed it, and mending any one improves the strategy. Advice
    that holds for only some hands of a total names them.

    >>> from blackjack import CASINO
    >>> costliest_mistakes(CASINO, lambda hand, up, actions: "stand", count=1)
    hard 11 against 10: stand, but best is to double; costs ... per 100 bet
    """
    require_rules(rules)
    require_strategy(strategy)
    if count is not None:
        count = arguments.whole_number("count", count, 1, 10_000)
    found = [
        advice
        for chance, solver in solvers(rules, shoe_without(rules.decks, []))
        for advice in _advice(solver, chooser(strategy, solver.up), chance)
        if advice.mistake.cost >= NOTHING
    ]
    found.sort(key=lambda advice: -advice.mistake.cost)
    return Mistakes(islice((advice.mistake for advice in found if _helps(advice)), count))


def _advice(solver: Solver, choose: Chooser, up_chance: float) -> Iterator[Advice]:
    """Every wrong move against one up card, gathered by the chart's rows."""
    met: dict[str, list[Decision]] = defaultdict(list)
    costs: dict[tuple[str, Action, Action], dict[int, float]] = defaultdict(dict)
    for decision in decisions(solver, choose):
        hand, chance, actions, played = decision
        row = total_row(int(TOTAL[hand]), bool(SOFT[hand]))
        if SPLIT in actions:
            row = pair_row(card_of(HANDS[hand][0]))
        met[row].append(decision)
        if (best := solver.best(hand, actions)) != played:
            loss = solver.value(hand, best) - solver.value(hand, played)
            costs[row, played, best][hand] = up_chance * chance * loss

    up = card_of(solver.up).rank if solver.up else None
    for (row, played, best), cost in costs.items():
        exceptions = [
            hand
            for hand, _, actions, _ in met[row]
            if best in actions and solver.best(hand, actions) != best
        ]
        for name, hands in _named(row, sorted(cost, key=lambda hand: -cost[hand]), exceptions):
            mistake = Mistake(name, up, played, best, sum(cost[hand] for hand in hands))
            yield Advice(mistake, hands, solver, choose)


def _named(row: str, hands: list[int], exceptions: list[int]) -> Iterator[tuple[str, list[int]]]:
    """Names for some hands of a row that take in none of the exceptions."""
    if not exceptions:
        yield row, hands
    elif CARDS_HELD[exceptions].max() == 2 and CARDS_HELD[hands].min() > 2:
        yield f"{row} of 3 or more cards", hands
    else:
        for start in range(0, len(hands), HANDS_IN_A_ROW):
            some = hands[start : start + HANDS_IN_A_ROW]
            cards = [" ".join(card_of(value).rank for value in HANDS[hand]) for hand in some]
            yield f"{row} (only {', '.join(cards)})", some


def _helps(advice: Advice) -> bool:
    """Whether the better move helps by itself. A hit or a split may need good play after it."""
    mistake, hands, solver, choose = advice
    better = Action(mistake.better)

    def mended(hand: int, actions: Actions) -> Action:
        if hand in hands and better in actions:
            return better
        try:
            return choose(hand, actions)
        except (ValueError, LookupError):
            # The strategy has no answer for a hand that only the advice leads to.
            return solver.best(hand, actions)

    return better not in (HIT, SPLIT) or worth(solver, mended) > worth(solver, choose)
