"""Says in a line what has just happened, for the table and the terminal."""

from blackjack.actions import INSURE, Outcome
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


def explain(play: Round, before: Hand | None = None) -> str:
    """Where the round stands and why. `before` is the hand that the last move was made on.

    >>> from blackjack import CASINO, Shoe
    >>> play = Round(CASINO, Shoe.stacked("10 3 10 4 5"))
    >>> play.play("stand")
    >>> explain(play)
    'Dealer has 14 and must draw, then stands on 19. You lose 10.'
    """
    if play.spots[0].result is Outcome.VOID:
        return "The round was called off, and your stake is back."
    lines = [_ace_dropped(play, before)]
    lines += [_ending(play), _insurance(play), _net(play)] if play.is_over else [_turn(play)]
    return " ".join(line for line in lines if line)


def _ace_dropped(play: Round, before: Hand | None) -> str:
    if before is None or not before.is_soft:
        return ""
    dropped = any(
        spot.hand[:-1] == before and spot.total == hard_total(spot.hand) <= 21
        for spot in play.spots
    )
    return "Your ace now counts as 1." if dropped else ""


def _turn(play: Round) -> str:
    spot = play.spots[play.active]
    total = total_in_words(spot.hand, spot.total)
    if INSURE in play.actions:
        cost = format_chips(play.cost(INSURE))
        return f"Dealer shows an ace. Insure against a blackjack for {cost}, or decline?"
    if len(play.spots) > 1:
        return f"Hand {play.active + 1} of {len(play.spots)} has {total}. Your move."
    if play.insurance and len(spot.hand) == 2:
        return f"Dealer has no blackjack, so the insurance is lost. You have {total}."
    return f"You have {total}. Your move."


def _ending(play: Round) -> str:
    first = play.spots[0]
    results = {spot.result for spot in play.spots}
    if play.dealer_has_blackjack and first.total == 21:
        return f"You both have blackjack. {_tie(play)}"
    if play.dealer_has_blackjack:
        return "Dealer has blackjack."
    if first.result is Outcome.BLACKJACK:
        return "Blackjack!"
    if first.result is Outcome.SURRENDERED:
        return "You surrender, and half your bet comes back."
    if results == {Outcome.BUST}:
        who = f"You bust with {first.total}" if len(play.spots) == 1 else "Every hand is bust"
        return f"{who}, so the dealer need not draw."
    if play.rules.on_21 == "wins" and all(spot.total >= 21 for spot in play.spots):
        return "In this game 21 wins at once."
    dealer = play.dealer_totals[-1]
    tied = any(spot.total == dealer <= 21 for spot in play.spots)
    split_aces = len(play.spots) > 1 and first.hand[0].rank == "A"
    lines = ["Split aces get one card each."] if split_aces else []
    return " ".join([*lines, _dealer_turn(play), *([_tie(play)] if tied else [])])


def _dealer_turn(play: Round) -> str:
    totals = [
        total_in_words(play.dealer[:cards], total)
        for cards, total in enumerate(play.dealer_totals, start=2)
    ]
    chases = play.rules.dealer == "chases"
    end = f"busts with {totals[-1]}" if play.dealer_totals[-1] > 21 else f"stands on {totals[-1]}"
    if len(totals) == 1:
        ahead = chases and play.dealer_totals[0] <= 21
        return f"Dealer is not behind, and {end}." if ahead else f"Dealer {end}."
    why = f"must draw to catch your {play.spots[0].total}" if chases else "must draw"
    again = f", draws again on {listed(totals[1:-1], 'and')}" if len(totals) > 2 else ""
    return f"Dealer has {totals[0]} and {why}{again}, then {end}."


def _tie(play: Round) -> str:
    return {
        "push": "A tie is a push.",
        "player": "Ties go to you.",
        "dealer": "Ties go to the dealer.",
    }[play.rules.ties]


def _insurance(play: Round) -> str:
    if not play.insurance:
        return ""
    if play.dealer_has_blackjack:
        return f"Insurance pays {format_chips(2 * play.insurance)}."
    return f"Insurance cost {format_chips(play.insurance)}."


def _net(play: Round) -> str:
    if not (net := play.net):
        return "You break even."
    return f"You {'win' if net > 0 else 'lose'} {format_chips(abs(net))}."
