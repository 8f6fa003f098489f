"""Judges for lesson 5."""

from blackjack.actions import DOUBLE, HIT, STAND
from blackjack.cards import Card
from blackjack.exercises.hands import hand_in_words, live_hands
from blackjack.exercises.trial import NotYet, Trial
from blackjack.hand import Hand
from blackjack.rules import CASINO
from blackjack.strategy import Actions, checked_move, position

GOAL = -0.015


def never_bust(trial: Trial) -> str:
    ups = Hand.parse("6 K A")
    for hand in live_hands():
        right = "hit" if hand.total <= (17 if hand.is_soft else 11) else "stand"
        actions = (HIT, STAND, DOUBLE) if len(hand) == 2 else (HIT, STAND)
        why = f"That is {hand_in_words(hand)}."
        for up in ups:
            trial.expect(hand, up, actions, right=right, case=hand, why=why)
            why = f"It was right against {up!r}, and the up card should make no difference."
    return "It never busts. Whether that is wise, the simulator will tell."


def rounds_needed(trial: Trial) -> str:
    slips: dict[float, str] = {
        100_000: "Ten times the rounds shrink the bar only by the square root of ten.",
        1_000: "Fewer rounds make the bar longer.",
    }
    trial.number(1_000_000, slips, "The square root of the rounds has to grow tenfold.")
    return "One more decimal place costs a hundred times the work."


def break_strategy(trial: Trial) -> str:
    hand = trial.hand()
    if hand.total != 11:
        raise NotYet(f"That is {hand.total}, so eager does not try to double.", hand)
    if len(hand) < 3:
        raise NotYet("With a hand this short, eager never makes an illegal move.", hand)
    return "Doubling is only for two cards. A strategy should look in actions first."


def beat_the_target(trial: Trial) -> str:
    # NumPy is slow to load, and the early lessons have no use for it.
    from blackjack.odds import expected_return

    played = set()

    def strategy(hand: Hand, up: Card | None, actions: Actions) -> str:
        move = trial.call(hand, up, actions, case=position(hand, up))
        try:
            action = checked_move(trial.answer, hand, up, actions, move)
        except ValueError as error:
            raise NotYet(str(error), hand) from None
        played.add(action)
        return action

    strategy.__name__ = trial.name
    try:
        worth = expected_return(CASINO, strategy)
    except ValueError as error:
        raise NotYet(str(error)) from None
    if worth <= GOAL:
        advice = "Hitting and standing alone cannot get there: double your best hands."
        if DOUBLE in played:
            advice = "Doubling is the right idea. Which totals are worth it, against which cards?"
        raise NotYet(f"It loses {-worth:.2%} of each bet, and the target is {-GOAL:.1%}. {advice}")
    return f"It loses only {-worth:.2%} of each bet. That figure is exact: lesson 6 shows how."


JUDGES = [never_bust, rounds_needed, break_strategy, beat_the_target]
