"""The questions that exact odds answer, and the checks on what is asked."""

from collections.abc import Iterable
from dataclasses import replace

from blackjack import arguments
from blackjack.actions import DECLINE, INSURE, SPLIT, Action
from blackjack.cards import Card
from blackjack.hand import Hand, as_card, as_hand
from blackjack.legal import Situation, legal_actions
from blackjack.odds import dealer
from blackjack.odds.following import best_worth, chooser, worth
from blackjack.odds.hands import number_of, value_of
from blackjack.odds.shoes import playable_shoe, seen_apart_from, shoe_without
from blackjack.odds.solver import solve, solvers
from blackjack.round import Round, tie_pays
from blackjack.rules import Rules, require_rules
from blackjack.strategy import Actions, Strategy, require_strategy

Cards = str | Iterable[Card]
UpCard = str | int | Card | None


def dealer_outcomes(
    rules: Rules, up: UpCard = None, player: Cards | None = None, seen: Cards = ()
) -> dict[int | str, float]:
    """The chance of each way that the dealer can finish, before any peek for blackjack.

    The up card, the `player`'s cards and those `seen` are out of the shoe. With no `up`, any card
    may be first.

    >>> from blackjack import CASINO
    >>> round(dealer_outcomes(CASINO, "6")["bust"], 4)
    0.4228
    """
    require_rules(rules)
    showing = [] if up is None else [as_card(up)]
    hand = None if player is None else _live_hand(player)
    seen = seen_apart_from([*showing, *(hand or [])], seen)
    playable_shoe(rules.decks, seen, hands=1)
    target = 17
    if rules.dealer == "chases":
        if hand is None:
            raise ValueError(
                "A dealer who chases draws until level with the player, so the outcomes depend "
                "on the player's hand. Give it, like player='10 8'."
            )
        target = hand.total
    shoes = shoe_without(rules.decks, [*seen, *showing, *(hand or [])])[None]
    value = value_of(showing[0]) if showing else None
    totals = dealer.final_totals(rules, value, shoes, target)[0].tolist()
    alive = float(dealer.no_blackjack(rules, value, shoes)[0])
    outcomes: dict[int | str, float] = dict(enumerate(totals, start=target))
    return outcomes | {"blackjack": 1 - alive, "bust": max(0.0, alive - sum(totals))}


def action_values(
    rules: Rules, hand: Cards, up: UpCard = None, seen: Cards = ()
) -> dict[Action, float]:
    """What each legal action wins per chip bet, with best play after it.

    The hand, the up card and the cards `seen` before them are out of the shoe. `game.seen` is
    right for that, during the round too. The dealer has peeked, and has no blackjack.

    >>> from blackjack import CASINO
    >>> {action: round(value, 3) for action, value in action_values(CASINO, "10 6", "K").items()}
    {'hit': -0.535, 'stand': -0.541, 'double': -1.069}
    """
    require_rules(rules)
    if rules.shows_up_card and up is None:
        raise ValueError("These rules show the dealer's up card, so give one, like up='K'.")
    if up is not None and not rules.shows_up_card:
        raise ValueError("These rules hide both of the dealer's cards, so up must be None.")
    hand = _live_hand(hand)
    if hand.is_blackjack and rules.blackjack_pays:
        raise ValueError(f"{hand} is a blackjack, so there is nothing to decide.")
    actions = legal_actions(rules, Situation(cards=len(hand), is_pair=hand.is_pair))
    card = None if up is None else as_card(up)
    seen = seen_apart_from(hand.plus(card) if card else hand, seen)
    return _values(rules, hand, card, actions, rules.max_hands, seen)


def round_values(play: Round) -> dict[Action, float]:
    """Like `action_values`, for the choice that a round is waiting on: insurance and splits too.

    It reads only the hand being played and the up card.

    >>> from blackjack import CASINO, Shoe
    >>> values = round_values(Round(CASINO, Shoe.stacked("A K A 7")))
    >>> round(values["insure"], 3), round(values["decline"], 3)
    (1.0, 1.039)
    """
    arguments.instance("play", play, Round, "a Round, such as game.round")
    rules, hand = replace(play.rules, decks=play.decks), play.hand
    if play.is_over:
        raise ValueError("The round is over, so there is nothing to decide.")
    if INSURE not in play.actions:
        max_hands = rules.max_hands - len(play.spots) + 1
        return _values(rules, _live_hand(hand), play.up, play.actions, max_hands, Hand())
    left = shoe_without(rules.decks, [*hand, *play.dealer])
    alive = float(dealer.no_blackjack(rules, 1, left[None])[0])
    if hand.is_blackjack:
        decline = alive * float(rules.blackjack_pays or 1) + (1 - alive) * tie_pays(rules)
    else:
        decline = alive * max(action_values(rules, hand, play.up).values()) - (1 - alive)
    return {INSURE: decline + (1 - alive) - alive / 2, DECLINE: decline}


def expected_return(rules: Rules, strategy: Strategy | None = None, seen: Cards = ()) -> float:
    """Chips won per chip bet, without insurance. The default is best play.

    The shoe is fresh, but for any cards that have been `seen` to leave it.

    It is exact for any strategy that is a function of the cards' values, the up card and the legal
    actions. One found to answer the same position in two ways (by chance, by memory, by suit or
    by the order of the cards) is refused.

    >>> from blackjack import CASINO
    >>> round(expected_return(CASINO), 6)
    -0.004029
    >>> round(expected_return(Rules(decks=1), seen="5 5 5 5"), 4)
    0.0366
    """
    require_rules(rules)
    if strategy is not None:
        require_strategy(strategy)
    shoe = playable_shoe(rules.decks, as_hand(seen), rules.max_hands)
    return sum(
        chance
        * (best_worth(solver) if strategy is None else worth(solver, chooser(strategy, solver.up)))
        for chance, solver in solvers(rules, shoe)
    )


def _values(
    rules: Rules, hand: Hand, up: Card | None, actions: Actions, max_hands: int, seen: Hand
) -> dict[Action, float]:
    """What each move wins on average, given that the dealer's peek has not ended the round."""
    if hand.total == 21 and rules.on_21 != "asks":
        raise ValueError(f"{hand} is 21, which these rules do not let you play on.")
    shoe_without(rules.decks, [*seen, *hand, *([up] if up else [])])  # It must hold them all.
    shoe = tuple(playable_shoe(rules.decks, seen, max_hands if SPLIT in actions else 1).tolist())
    if up:
        solver = solve(rules, shoe, value_of(up))
    else:  # This is the slow case. Whatever the hand becomes, it keeps its highest card.
        solver = solve(rules, shoe, None, max(map(value_of, hand)))
    number = number_of(hand)
    if not (alive := float(solver.alive[number])):
        raise ValueError("With the cards that are left, the dealer is sure to have a blackjack.")
    return {action: solver.value(number, action, max_hands) / alive for action in actions}


def _live_hand(cards: Cards) -> Hand:
    """These cards, if they are a hand that can be played."""
    hand = as_hand(cards)
    if len(hand) < 2:
        raise ValueError(f"A hand needs at least two cards, and this has {len(hand)}.")
    if hand.is_bust:
        raise ValueError(f"That hand is bust with {hand.total}, so it has already lost.")
    return hand
