"""The questions that exact odds answer, and the checks on what is asked."""

from collections.abc import Iterable

from blackjack import arguments
from blackjack.actions import DECLINE, INSURE, TIE_PAYS, Action
from blackjack.cards import Card
from blackjack.hand import Hand, as_card, as_hand
from blackjack.odds import dealer
from blackjack.odds.following import chooser, worth
from blackjack.odds.hands import COUNTS, Ints, card_of, number_of, shoe_without, value_of
from blackjack.odds.solver import solve, solvers
from blackjack.round import Round
from blackjack.rules import Rules, require_rules
from blackjack.strategy import Strategy, opening_actions, require_strategy

Cards = str | Iterable[Card]
UpCard = str | int | Card | None


def dealer_outcomes(
    rules: Rules, up: UpCard = None, player: Cards | None = None
) -> dict[int | str, float]:
    """The chance of each way that the dealer can finish, before any peek for blackjack.

    The up card and the `player`'s cards are out of the shoe. With no `up`, any card may be first.

    >>> from blackjack import CASINO
    >>> round(dealer_outcomes(CASINO, "6")["bust"], 4)
    0.4228
    """
    require_rules(rules)
    value = None if up is None else value_of(as_card(up))
    hand = None if player is None else as_hand(player)
    target = 17
    if rules.dealer == "chases":
        if hand is None:
            raise ValueError(
                "A dealer who chases draws until level with the player, so the outcomes depend "
                "on the player's hand. Give it, like player='10 8'."
            )
        target = hand.total
    shoes = (shoe_without(rules.decks, value) if hand is None else _left(rules, hand, value))[None]
    totals = dealer.final_totals(rules, value, shoes, target)[0].tolist()
    alive = float(dealer.no_blackjack(rules, value, shoes)[0])
    outcomes: dict[int | str, float] = {total: totals[total] for total in range(target, 22)}
    return outcomes | {"blackjack": 1 - alive, "bust": max(0.0, alive - sum(totals))}


def action_values(rules: Rules, hand: Cards, up: UpCard = None) -> dict[Action, float]:
    """What each legal action wins per chip bet, with best play after it.

    The shoe is fresh but for these cards, and the dealer has peeked and has no blackjack.

    >>> from blackjack import CASINO
    >>> {action: round(value, 3) for action, value in action_values(CASINO, "10 6", "K").items()}
    {'hit': -0.535, 'stand': -0.541, 'double': -1.069}
    """
    require_rules(rules)
    if rules.shows_up_card and up is None:
        raise ValueError("These rules show the dealer's up card, so give one, like up='K'.")
    if up is not None and not rules.shows_up_card:
        raise ValueError("These rules hide both of the dealer's cards, so up must be None.")
    hand = as_hand(hand)
    if hand.is_blackjack and rules.blackjack_pays:
        raise ValueError(f"{hand} is a blackjack, so there is nothing to decide.")
    actions = opening_actions(rules, after_split=False, may_split=hand.is_pair)
    card = None if up is None else as_card(up)
    return _values(rules, hand, card, actions if len(hand) == 2 else actions[:2], rules.max_hands)


def round_values(play: Round) -> dict[Action, float]:
    """Like `action_values`, for the choice that a round is waiting on: insurance and splits too.

    It reads only the hand being played and the up card.

    >>> from blackjack import CASINO, Shoe
    >>> values = round_values(Round(CASINO, Shoe.stacked("A K A 7")))
    >>> round(values["insure"], 3), round(values["decline"], 3)
    (1.0, 1.039)
    """
    arguments.instance("play", play, Round, "a Round, such as game.round")
    rules, hand = play.rules, play.hand
    if play.is_over:
        raise ValueError("The round is over, so there is nothing to decide.")
    if INSURE not in play.actions:
        return _values(rules, hand, play.up, play.actions, rules.max_hands - len(play.spots) + 1)
    alive = float(dealer.no_blackjack(rules, 1, _left(rules, hand, 1)[None])[0])
    if hand.is_blackjack:
        decline = alive * float(rules.blackjack_pays or 1) + (1 - alive) * TIE_PAYS[rules.ties]
    else:
        decline = alive * max(action_values(rules, hand, play.up).values()) - (1 - alive)
    return {INSURE: decline + (1 - alive) - alive / 2, DECLINE: decline}


def expected_return(rules: Rules, strategy: Strategy | None = None) -> float:
    """Chips won per chip bet, from a fresh shoe and without insurance. The default is best play.

    It is exact for any strategy that is a function of the cards' values, the up card and the legal
    actions. One found to answer the same position in two ways (by chance, by memory, by suit or
    by the order of the cards) is refused.

    >>> from blackjack import CASINO
    >>> round(expected_return(CASINO), 6)
    -0.004029
    """
    require_rules(rules)
    if strategy is not None:
        require_strategy(strategy)
    return sum(
        chance * worth(solver, solver.best if strategy is None else chooser(strategy, solver.up))
        for chance, solver in solvers(rules)
    )


def _values(
    rules: Rules, hand: Hand, up: Card | None, actions: Iterable[Action], max_hands: int
) -> dict[Action, float]:
    if hand.total == 21 and rules.on_21 != "asks":
        raise ValueError(f"{hand} is 21, which these rules do not let you play on.")
    value = value_of(up) if up else None
    _left(rules, hand, value)
    # No up card is the slow case. Whatever the hand becomes, it keeps its highest card.
    solver = solve(rules, value) if up else solve(rules, None, max(map(value_of, hand)))
    number = number_of(hand)
    alive = float(solver.alive[number])
    return {action: solver.value(number, action, max_hands) / alive for action in actions}


def _left(rules: Rules, hand: Hand, up: int | None) -> Ints:
    """The shoe without the hand and the up card, if this is a hand that can be played."""
    if len(hand) < 2:
        raise ValueError(f"A hand needs at least two cards, and this has {len(hand)}.")
    if hand.is_bust:
        raise ValueError(f"That hand is bust with {hand.total}, so it has already lost.")
    left: Ints = shoe_without(rules.decks, up) - COUNTS[number_of(hand)]
    if left.min() < 0:
        rank, held = card_of(int(left.argmin()) + 1).rank, 4 * rules.decks
        raise ValueError(
            f"The shoe cannot hold these cards: they need {held - left.min()} of rank {rank}, "
            f"and with decks={rules.decks} it has {held}."
        )
    return left
