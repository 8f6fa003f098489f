"""Following a strategy through every hand that it can meet."""

from functools import cache
from typing import NamedTuple

from blackjack.actions import HIT, SPLIT, STAND, Action
from blackjack.arguments import name_of
from blackjack.cards import SUITS, Card
from blackjack.hand import Hand
from blackjack.odds.hands import CARDS_HELD, HANDS, NUMBER, card_of, is_pair, walk
from blackjack.odds.solver import Solver
from blackjack.odds.splits import Chooser
from blackjack.round import tie_pays
from blackjack.strategy import Actions, Strategy, ask, opening_actions, position

ACE_TEN = NUMBER[1, 10]
# Each two-card hand, and its number of orderings.
DEALS = {hand: 1 if is_pair(hand) else 2 for hand in range(len(HANDS)) if CARDS_HELD[hand] == 2}


class Decision(NamedTuple):
    """A hand that comes up before any split, how often, and what is done with it."""

    hand: int
    chance: float
    actions: Actions
    action: Action


def decisions(solver: Solver, choose: Chooser) -> list[Decision]:
    """Each hand that `choose` reaches against the solver's up card, with its chance and action.

    Hands after a split are left out. A 21 that may not hit counts as a stand.
    """
    made: dict[int, tuple[Actions, Action]] = {}

    def hits(hand: int) -> bool:
        """Note this hand's decision in `made`, and say whether it is a hit."""
        if solver.has_choice[hand]:
            actions: Actions = (HIT, STAND)
            if hand in DEALS:
                actions = opening_actions(solver.rules, after_split=False, may_split=is_pair(hand))
            made[hand] = actions, choose(hand, actions)
        elif solver.possible[hand]:
            made[hand] = (STAND,), STAND
        return hand in made and made[hand][1] == HIT

    drew, stopped = walk(_deals(solver), hits)
    ways = drew | stopped
    chances = solver.chances.tolist()
    return [Decision(hand, ways[hand] * chances[hand], *made[hand]) for hand in made]


def _deals(solver: Solver) -> dict[int, int]:
    """The deals that are left to the player, which a blackjack is not."""
    return {h: ways for h, ways in DEALS.items() if h != ACE_TEN or not solver.rules.blackjack_pays}


def best_worth(solver: Solver) -> float:
    """What best play wins. The solver's values already allow for every later decision."""
    total = _blackjacks(solver)
    for hand, ways in _deals(solver).items():
        if solver.possible[hand]:
            actions = opening_actions(solver.rules, after_split=False, may_split=is_pair(hand))
            action = solver.best(hand, actions) if solver.has_choice[hand] else STAND
            total += ways * solver.chances[hand] * solver.value(hand, action)
    return float(total)


def worth(solver: Solver, choose: Chooser) -> float:
    """What `choose` wins per chip bet against this solver's up card."""
    total = _blackjacks(solver)
    for hand, chance, _, action in decisions(solver, choose):
        if action == HIT:  # The hands that survive the card are decisions of their own.
            total += chance * solver.bust_loss[hand]
        elif action == SPLIT:
            total += chance * solver.split(hand, choose, solver.rules.max_hands)
        else:
            total += chance * solver.value(hand, action)
    return float(total)


def _blackjacks(solver: Solver) -> float:
    """The share of the return that comes from rounds which end at the peek."""
    if not (pays := solver.rules.blackjack_pays):
        return 0
    player = 2 * solver.chances[ACE_TEN]
    player_only = player * solver.alive[ACE_TEN]
    both = player - player_only
    dealer_only = 1 - solver.alive[NUMBER[()]] - both
    return float(player_only * float(pays) + both * tie_pays(solver.rules) - dealer_only)


def chooser(strategy: Strategy, up: int | None) -> Chooser:
    """A strategy, asked about each position twice, with the cards disguised the second time."""

    @cache
    def choose(hand: int, actions: Actions) -> Action:
        usual = _in_spades(hand), _card(up, 0) if up else None
        disguised = _disguised(hand, (up or 0) % 4), _card(up, hand + 1) if up else None
        first, second = ask(strategy, *usual, actions), ask(strategy, *disguised, actions)
        if first != second:
            raise ValueError(
                f"{name_of(strategy)} answered the same position in two ways: {first} for "
                f"{position(*usual)}, but {second} for {position(*disguised)}. Exact odds need a "
                "strategy that depends only on the cards' values (not their order), the up "
                "card and the legal actions. simulate() plays any strategy."
            )
        return first

    return choose


@cache
def _in_spades(hand: int) -> Hand:
    return Hand(_card(value, 0) for value in HANDS[hand])


@cache
def _disguised(hand: int, turn: int) -> Hand:
    values = reversed(HANDS[hand])
    return Hand(_card(value, place) for place, value in enumerate(values, start=turn))


def _card(value: int, turn: int) -> Card:
    rank = ("10", "J", "Q", "K")[turn % 4] if value == 10 else card_of(value).rank
    return Card(rank, SUITS[turn % 4])
