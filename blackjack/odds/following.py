"""Following a strategy through every hand that it can meet."""

from functools import cache
from typing import NamedTuple

from blackjack.actions import HIT, SPLIT, STAND, TIE_PAYS, Action
from blackjack.arguments import name_of
from blackjack.cards import SUITS, Card
from blackjack.hand import Hand
from blackjack.odds.hands import COUNTS, HANDS, NUMBER, SIZE, Draws, card_of, is_pair, walk
from blackjack.odds.solver import Solver
from blackjack.odds.splits import Chooser, split_value
from blackjack.strategy import Actions, Strategy, ask, opening_actions, position

BLACKJACK = NUMBER[1, 10]
# Each two-card hand, and its number of orderings.
DEALS = {hand: 1 if is_pair(hand) else 2 for hand in range(len(HANDS)) if SIZE[hand] == 2}


class Decision(NamedTuple):
    """A hand that comes up before any split, how often, and what is done with it."""

    hand: int
    chance: float
    actions: Actions
    action: Action


def decisions(solver: Solver, choose: Chooser) -> list[Decision]:
    """Every decision that `choose` comes to. A 21 that may not hit counts as a stand."""
    made: dict[int, tuple[Actions, Action]] = {}

    def hits(hand: int) -> bool:
        if solver.has_choice[hand]:
            actions: Actions = (HIT, STAND)
            if hand in DEALS:
                actions = opening_actions(solver.rules, after_split=False, may_split=is_pair(hand))
            made[hand] = actions, choose(hand, actions)
        elif solver.possible[hand]:
            made[hand] = (STAND,), STAND
        return hand in made and made[hand][1] == HIT

    deals = dict(DEALS)
    if solver.rules.blackjack_pays:
        del deals[BLACKJACK]
    drew, stopped = walk(deals, hits)
    ways = drew | stopped
    chances = Draws(COUNTS[list(made)]).chances(solver.shoe[None])[0].tolist()
    return [
        Decision(hand, ways[hand] * chance, *made[hand])
        for hand, chance in zip(made, chances, strict=True)
    ]


def worth(solver: Solver, choose: Chooser) -> float:
    """What `choose` wins per chip bet against this solver's up card."""
    total = _blackjacks(solver)
    for hand, chance, _, action in decisions(solver, choose):
        if action == HIT:  # The hands that survive the card are decisions of their own.
            total += chance * solver.bust_loss[hand]
        else:
            total += chance * value_as_played(solver, hand, action, choose)
    return float(total)


def value_as_played(solver: Solver, hand: int, action: Action, choose: Chooser) -> float:
    """An action's value, with any split hands played by `choose`."""
    if action == SPLIT and choose != solver.best:
        return split_value(solver, hand, choose, solver.rules.max_hands)
    return solver.value(hand, action)


def _blackjacks(solver: Solver) -> float:
    """The share of the return that comes from rounds which end at the peek."""
    if not (pays := solver.rules.blackjack_pays):
        return 0
    player = 2 * Draws(COUNTS[[BLACKJACK]]).chances(solver.shoe[None])[0, 0]
    player_only = player * solver.alive[BLACKJACK]
    both = player - player_only
    dealer_only = 1 - solver.alive[NUMBER[()]] - both
    return float(player_only * float(pays) + both * TIE_PAYS[solver.rules.ties] - dealer_only)


def chooser(strategy: Strategy, up: int | None) -> Chooser:
    """A student's strategy, asked about each position twice, with the cards dressed differently."""

    @cache
    def choose(hand: int, actions: Actions) -> Action:
        plain = _plain(hand), _card(up, 0) if up else None
        dressed = _dressed(hand, (up or 0) % 4), _card(up, hand + 1) if up else None
        first, second = ask(strategy, *plain, actions), ask(strategy, *dressed, actions)
        if first != second:
            raise ValueError(
                f"{name_of(strategy)} answered the same position in two ways: {first} for "
                f"{position(*plain)}, but {second} for {position(*dressed)}. Exact odds need a "
                "strategy that depends only on the cards' values (not their order), the up "
                "card and the legal actions. simulate() plays any strategy."
            )
        return first

    return choose


@cache
def _plain(hand: int) -> Hand:
    return Hand(_card(value, 0) for value in HANDS[hand])


@cache
def _dressed(hand: int, turn: int) -> Hand:
    values = reversed(HANDS[hand])
    return Hand(_card(value, place) for place, value in enumerate(values, start=turn))


def _card(value: int, turn: int) -> Card:
    rank = ("10", "J", "Q", "K")[turn % 4] if value == 10 else card_of(value).rank
    return Card(rank, SUITS[turn % 4])
