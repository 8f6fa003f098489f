"""Judges for lesson 4."""

from blackjack.exercises.hands import all_hands, hand_in_words
from blackjack.exercises.trial import NotYet, Trial


def chaser_stops(trial: Trial) -> str:
    slips: dict[float, str] = {
        17: "This dealer has no rule about 17, and 17 is still behind 18.",
        28: "The ace counts as 11 only if that fits.",
        23: "The dealer draws while behind. Level is not behind.",
    }
    trial.number(18, slips, "Score the dealer's hand afresh after each card.")
    return "The dealer goes 7, 17, 18, and stops there: level is enough."


def hits_soft_17(trial: Trial) -> str:
    for hand in all_hands():
        if len(hand) > 1:
            right = hand.total < 17 or (hand.total == 17 and hand.is_soft)
            why = f"That is {hand_in_words(hand)}, so this dealer {'draws' if right else 'stops'}."
            trial.expect(list(hand), right=right, case=hand, why=why)
    return "Only one total changes, and only when it is soft."


def break_dealer(trial: Trial) -> str:
    hand = trial.hand()
    careless, right = sum(map(int, hand)) < 17, hand.total < 17
    if careless == right:
        move = "draw" if right else "stop"
        raise NotYet(f"On {hand} both dealers {move}. Which card can int get wrong?", hand)
    return f"{hand} is only {hand.total}, so the dealer must draw, yet the careless one stops."


def longest_dealer(trial: Trial) -> str:
    hand = trial.hand()
    for size in range(2, len(hand)):
        if hand[:size].total >= 17:
            stop = hand[:size]
            raise NotYet(f"The dealer stops after {stop}, which is {hand_in_words(stop)}.", stop)
    if hand.total < 17:
        raise NotYet(f"That is {hand_in_words(hand)}, so the dealer is still drawing.", hand)
    if len(hand) < 12:
        raise NotYet(f"A dealer could draw that, but it is {len(hand)} cards, and 12 can be.", hand)
    return "Twelve cards, and no dealer who stands on every 17 can ever hold more."


JUDGES = [chaser_stops, hits_soft_17, break_dealer, longest_dealer]
