"""Which moves are legal, and why the others are not."""

from blackjack.actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.arguments import listed
from blackjack.rules import Rules

# All that matters about a round in play: whether insurance is on offer, how many cards the hand
# has, whether they are a pair, and how many hands the player has.
Situation = tuple[bool, int, bool, int]

HIT_OR_STAND: tuple[Action, ...] = (HIT, STAND)

NOT_OFFERED = "This game does not offer it."
NO_INSURANCE = "Insurance is offered only as the dealer shows an ace."
NO_PAIR = "It needs two cards of the same value."


def offered_actions(rules: Rules) -> list[Action]:
    """The actions that this game has at all.

    >>> from blackjack import CHASE
    >>> offered_actions(CHASE)
    ['hit', 'stand']
    """
    actions = [HIT, STAND]
    if rules.double:
        actions.append(DOUBLE)
    if rules.max_hands > 1:
        actions.append(SPLIT)
    if rules.surrender:
        actions.append(SURRENDER)
    if rules.insurance:
        actions += [INSURE, DECLINE]
    return actions


def why_not(action: Action, rules: Rules, situation: Situation) -> str | None:
    """Why an action is not legal, or None if it is.

    >>> why_not(DOUBLE, Rules(), (False, 3, False, 1))
    'It is only allowed on your first two cards.'
    """
    offering_insurance, cards, is_pair, hands = situation
    if action not in offered_actions(rules):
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

    >>> legal_actions(Rules(), (False, 2, True, 1))
    ('hit', 'stand', 'double', 'split')
    """
    offering_insurance, cards, is_pair, hands = situation
    if offering_insurance:
        return (INSURE, DECLINE) if rules.insurance else ()
    actions = HIT_OR_STAND
    if cards > 2:
        return actions
    if rules.double and (hands == 1 or rules.double_after_split):
        actions += (DOUBLE,)
    if is_pair and hands < rules.max_hands:
        actions += (SPLIT,)
    if rules.surrender and hands == 1:
        actions += (SURRENDER,)
    return actions


def refusal(action: Action, reason: str | None, actions: tuple[Action, ...]) -> str:
    """The error message for a move that is refused.

    >>> refusal(SPLIT, NO_PAIR, (HIT, STAND))
    'You cannot split. It needs two cards of the same value. You can hit or stand.'
    """
    instead = f" You can {listed(actions, 'or')}." if actions else ""
    return f"You cannot {action}. {reason}{instead}"
