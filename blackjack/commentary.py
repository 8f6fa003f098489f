"""Says in a line what has just happened, for the table and the terminal."""

from collections.abc import Sequence

from blackjack.actions import DECLINE, INSURE, Action, Outcome
from blackjack.arguments import listed
from blackjack.chips import format_chips
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.scoring import hard_total


def total_in_words(hand: Hand, total: int) -> str:
    """A total, with "soft" if it counts an ace as 11.

    >>> total_in_words(Hand.parse("A 6"), 17)
    'soft 17'
    """
    return f"soft {total}" if hand.is_soft and total == hand.total else str(total)


def explain(
    play: Round, before: Hand | None = None, actions: Sequence[Action] | None = None
) -> str:
    """Where the round stands and why. `before` is the hand that the last move was made on.

    `actions` are the moves that the chips cover, if not all the legal ones.

    >>> from blackjack import CASINO, Shoe
    >>> play = Round(CASINO, Shoe.stacked("10 3 10 4 5"))
    >>> play.play("stand")
    >>> explain(play)
    'Dealer has 14 and must draw, then stands on 19. You lose 10.'
    """
    if play.spots[0].result is Outcome.VOID:
        return "The round was called off, and your stake is back."
    lines = [_ace_dropped(play, before)]
    if play.is_over:
        lines += [_ending(play), _insurance(play), _net(play)]
    else:
        lines.append(_turn(play, play.actions if actions is None else actions))
    return " ".join(line for line in lines if line)


def _ace_dropped(dealt: Round, before: Hand | None) -> str:
    """A sentence if the card just added to the hand `before` made its ace count as 1."""
    if before is None or not before.is_soft:
        return ""
    grown = [spot for spot in dealt.spots if spot.hand[:-1] == before and spot.total <= 21]
    dropped = any(spot.total == hard_total(spot.hand) for spot in grown)
    return "Your ace now counts as 1." if dropped else ""


def _turn(dealt: Round, actions: Sequence[Action]) -> str:
    """What to tell a player whose move it is."""
    spot = dealt.spots[dealt.active]
    total = total_in_words(spot.hand, spot.total)
    cost = format_chips(dealt.cost(INSURE))
    if INSURE in actions:
        return f"Dealer shows an ace. Insure against a blackjack for {cost}, or decline?"
    if DECLINE in actions:
        return "Dealer shows an ace. Your chips do not cover insurance, so decline to play on."
    if len(dealt.spots) > 1:
        return f"Hand {dealt.active + 1} of {len(dealt.spots)} has {total}. Your move."
    if dealt.insurance and len(spot.hand) == 2:
        return f"Dealer has no blackjack, so the insurance is lost. You have {total}."
    return f"You have {total}. Your move."


def _ending(dealt: Round) -> str:
    """Why a finished round ended as it did."""
    first = dealt.spots[0]
    results = {spot.result for spot in dealt.spots}
    if dealt.dealer_has_blackjack and first.total == 21:
        return f"You both have blackjack. {_tie(dealt)}"
    if dealt.dealer_has_blackjack:
        return "Dealer has blackjack."
    if first.result is Outcome.BLACKJACK:
        return "Blackjack!"
    if first.result is Outcome.SURRENDERED:
        return "You surrender, and half your bet comes back."
    if results == {Outcome.BUST}:
        who = f"You bust with {first.total}" if len(dealt.spots) == 1 else "Every hand is bust"
        return f"{who}, so the dealer need not draw."
    if dealt.rules.on_21 == "wins" and all(spot.total >= 21 for spot in dealt.spots):
        return "In this game 21 wins at once."
    dealer = dealt.dealer_totals[-1]
    tied = dealer <= 21 and any(spot.total == dealer for spot in dealt.spots)
    split_aces = len(dealt.spots) > 1 and first.hand[0].rank == "A"
    lines = ["Split aces get one card each."] if split_aces else []
    lines.append(_dealer_turn(dealt))
    if tied:
        lines.append(_tie(dealt))
    return " ".join(lines)


def _dealer_turn(dealt: Round) -> str:
    """The dealer's turn as a sentence, with each total on the way."""
    totals = [
        total_in_words(dealt.dealer[:cards], total)
        for cards, total in enumerate(dealt.dealer_totals, start=2)
    ]
    chases = dealt.rules.dealer == "chases"
    end = f"busts with {totals[-1]}" if dealt.dealer_totals[-1] > 21 else f"stands on {totals[-1]}"
    if len(totals) == 1:
        ahead = chases and dealt.dealer_totals[0] <= 21
        return f"Dealer is not behind, and {end}." if ahead else f"Dealer {end}."
    why = f"must draw to catch your {dealt.spots[0].total}" if chases else "must draw"
    again = f", draws again on {listed(totals[1:-1], 'and')}" if len(totals) > 2 else ""
    return f"Dealer has {totals[0]} and {why}{again}, then {end}."


def _tie(dealt: Round) -> str:
    """Who gets a tie under these rules, as a sentence."""
    return {
        "push": "A tie is a push.",
        "player": "Ties go to you.",
        "dealer": "Ties go to the dealer.",
    }[dealt.rules.ties]


def _insurance(dealt: Round) -> str:
    """What insurance won or cost, if it was taken."""
    if not dealt.insurance:
        return ""
    if dealt.dealer_has_blackjack:
        return f"Insurance pays {format_chips(dealt.insurance_winnings)}."
    return f"Insurance cost {format_chips(dealt.insurance)}."


def _net(dealt: Round) -> str:
    if not (net := dealt.net):
        return "You break even."
    return f"You {'win' if net > 0 else 'lose'} {format_chips(abs(net))}."
