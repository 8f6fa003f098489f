"""Judges for lesson 6."""

from functools import cache

from blackjack.actions import HIT, STAND
from blackjack.exercises.hands import hand_in_words
from blackjack.exercises.trial import NotYet, Trial
from blackjack.rules import CASINO

ENDLESS_DECK = [*range(1, 11), 10, 10, 10]


def bust_chance(trial: Trial) -> str:
    for hard in [*range(12, 22), *range(2, 12)]:
        busts = sum(hard + value > 21 for value in ENDLESS_DECK)
        why = f"{busts} of the 13 ranks bust it. An ace is 1, and four ranks are worth 10."
        why += " Give a share from 0 to 1, unrounded."
        trial.expect(hard, right=busts / 13, case=f"a hard total of {hard}", why=why)
    return "From 4 in 13 on a hard 12, it climbs by one rank for each point."


def six_to_five(trial: Trial) -> str:
    slips = {
        0.0135: "That is for one round. The question asks about 100.",
        -1.35: "That is the right size. Give the cost as a positive number.",
        0.3: "That is the loss on one blackjack. How many come in 100 rounds?",
        5.4: "That is what the blackjacks pay now. How much less is it than before?",
    }
    trial.number(1.35, slips, "Multiply the loss on one blackjack by how many come.", within=0.06)
    return "4.5 blackjacks, each paying 0.3 less, cost 1.35 chips."


def stand_on_16(trial: Trial) -> str:
    from blackjack.odds import action_values  # Not at the top: see beat_the_target.

    hand = trial.hand()
    if hand.total != 16 or hand.is_soft:
        raise NotYet(f"That is {hand_in_words(hand)}, not a hard 16.", hand)
    values = action_values(CASINO, hand, "K")
    figures = f"hitting {hand} is worth {values[HIT]:.4f} and standing {values[STAND]:.4f}"
    if values[HIT] >= values[STAND]:
        raise NotYet(f"Against a king, {figures}. Which cards would you like to draw?", hand)
    return f"Against a king, {figures}. The cards in your hand are cards that you cannot draw."


@cache
def _cards_to_come(hard: int, has_ace: bool) -> float:
    if hard >= 17 or (has_ace and 7 <= hard <= 11):
        return 0.0
    return 1 + sum(_cards_to_come(hard + v, has_ace or v == 1) for v in ENDLESS_DECK) / 13


def cards_to_come(trial: Trial) -> str:
    # From the top down, so that a hand is tried only after all those that it can lead to.
    for hard in range(22, 1, -1):
        for has_ace in True, False:
            right = _cards_to_come(hard, has_ace)
            why = (
                "It is 1 for the next card, plus the mean of what follows. That card may be an ace."
            )
            if not right:
                why = "The dealer stops here. Does your test use total(hard, has_ace)?"
            case = f"hard={hard} and has_ace={has_ace}"
            trial.expect(hard, has_ace, right=right, case=case, why=why)
    return f"From an up card of 2, the dealer takes {_cards_to_come(2, False):.2f} more on average."


JUDGES = [bust_chance, six_to_five, stand_on_16, cards_to_come]
