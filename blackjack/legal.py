"""Which moves are legal, and why the others are not."""

from typing import NamedTuple

from blackjack.actions import ACTIONS, DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.arguments import listed
from blackjack.rules import Rules

NOT_OFFERED = "This game does not offer it."
NO_INSURANCE = "Insurance is offered only as the dealer shows an ace."
NO_PAIR = "It needs two cards of the same value."


class Situation(NamedTuple):
    """All that the rules need to know about a round in play. A plain tuple does as well."""

    offering_insurance: bool = False
    cards: int = 2  # How many are in the hand being played.
    is_pair: bool = False
    hands: int = 1  # How many the player has. More than one means that a pair was split.


def offered_actions(rules: Rules) -> list[Action]:
    """The actions that this game has at all.

    >>> from blackjack import CHASE
    >>> offered_actions(CHASE)
    ['hit', 'stand']
    """
    return [action for action in ACTIONS if _is_offered(action, rules)]


def _is_offered(action: Action, rules: Rules) -> bool:
    """Whether these rules have this move at all."""
    if action == DOUBLE:
        return rules.double
    if action == SPLIT:
        return rules.max_hands > 1
    if action == SURRENDER:
        return rules.surrender
    return action in (HIT, STAND) or rules.insurance


def why_not(action: Action, rules: Rules, situation: Situation) -> str | None:
    """Why an action is not legal, or None if it is.

    >>> why_not(DOUBLE, Rules(), Situation(cards=3))
    'It is only allowed on your first two cards.'
    """
    offering_insurance, cards, is_pair, hands = situation
    if not _is_offered(action, rules):
        return NOT_OFFERED
    if action in (INSURE, DECLINE):
        return None if offering_insurance else NO_INSURANCE
    if offering_insurance:
        return "Insure or decline first."
    if action == SPLIT and not is_pair:
        return NO_PAIR
    if action == SPLIT and hands == rules.max_hands:
        return f"This game allows only {hands} hands."
    if action in (DOUBLE, SURRENDER) and cards > 2:
        return "It is only allowed on your first two cards."
    if hands > 1 and (action == SURRENDER or (action == DOUBLE and not rules.double_after_split)):
        return "It is not allowed after a split."
    return None


def legal_actions(rules: Rules, situation: Situation) -> tuple[Action, ...]:
    """The actions that `why_not` has nothing against.

    >>> legal_actions(Rules(), Situation(is_pair=True))
    ('hit', 'stand', 'double', 'split')
    """
    allowed = [action for action in ACTIONS if not why_not(action, rules, situation)]
    return tuple(allowed)


def refusal(action: Action, reason: str | None, actions: tuple[Action, ...]) -> str:
    """The error message for a move that is refused.

    >>> refusal(SPLIT, NO_PAIR, (HIT, STAND))
    'You cannot split. It needs two cards of the same value. You can hit or stand.'
    """
    instead = f" You can {listed(actions, 'or')}." if actions else ""
    return f"You cannot {action}. {reason}{instead}"
