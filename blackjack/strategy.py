"""Strategies: functions that choose the player's move."""

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

from blackjack.actions import DECLINE, Action
from blackjack.arguments import brief, function, name_of, suggestion
from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.legal import Situation, legal_actions
from blackjack.rules import Rules

Actions = tuple[Action, ...]
Strategy = Callable[[Hand, Card | None, Actions], Action | str]


def require_strategy(strategy: Any) -> None:
    """Refuse anything that cannot be called with a hand, an up card and the actions."""
    function("strategy", strategy)
    try:
        signature(strategy).bind("hand", "up", "actions")
    except TypeError:
        raise TypeError(
            f"A strategy takes (hand, up, actions), and {name_of(strategy)} does not. "
            "If it makes strategies, as basic_strategy(rules) does, call it first."
        ) from None


def ask(strategy: Strategy, hand: Hand, up: Card | None, actions: Actions) -> Action:
    """A strategy's move. Insurance is declined without asking, so no strategy need know of it.

    >>> ask(lambda hand, up, actions: "hit", Hand.parse("10 2"), None, (Action.HIT, Action.STAND))
    'hit'
    """
    if DECLINE in actions:
        return DECLINE
    return checked_move(strategy, hand, up, actions, strategy(hand, up, actions))


def checked_move(
    strategy: Strategy, hand: Hand, up: Card | None, actions: Sequence[Action], move: object
) -> Action:
    """Accept the move that a strategy gave, if it is legal."""
    if isinstance(move, str) and (word := move.strip().lower()) in actions:
        return actions[actions.index(word)]
    misspelt = isinstance(move, str) and move not in list(Action)
    raise ValueError(
        f"{name_of(strategy)} returned {brief(move)} for {position(hand, up)}, "
        f"where the legal moves are {', '.join(actions)}."
        + (suggestion(str(move), actions) if misspelt else "")
    )


def position(hand: Hand, up: Card | None) -> str:
    """A hand and an up card, for a message.

    >>> position(Hand.parse("10 6"), Card("K", "♣"))
    '10♠ 6♥ against K♣'
    """
    return f"{hand} against {up!r}" if up else str(hand)


def opening_actions(rules: Rules, *, after_split: bool, may_split: bool) -> Actions:
    """What is legal on two cards. `may_split` is for a pair, with room for another hand.

    >>> opening_actions(Rules(surrender=True), after_split=True, may_split=False)
    ('hit', 'stand', 'double')
    """
    return legal_actions(rules, Situation(is_pair=may_split, hands=2 if after_split else 1))
