"""Judges for lesson 6."""

from collections.abc import Callable
from functools import cache
from numbers import Real
from statistics import fmean

from blackjack.actions import HIT, STAND
from blackjack.cards import RANKS
from blackjack.exercises.core.comparing import same
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.sample_hands import hand_in_words
from blackjack.rules import CASINO
from blackjack.scoring import HARD_VALUES

ENDLESS_DECK = [*range(1, 11), 10, 10, 10]

Expectation = Callable[[int, bool], float]


def _total(hard: int, has_ace: bool) -> int:
    return hard + 10 if has_ace and hard <= 11 else hard


def _step(hard: int, has_ace: bool, value: int) -> tuple[int, bool]:
    return hard + value, has_ace or value == 1


@judge()
def bust_chance(trial: Trial) -> str:
    """The answer gives the chance that one more card busts a hard total."""
    for hard in [*range(12, 22), *range(2, 12)]:
        ranks = [rank for rank in RANKS if hard + HARD_VALUES[rank] > 21]
        why = f"{len(ranks)} of the 13 ranks bust it"
        why += f": {' '.join(ranks)}." if ranks else "."
        trial.expect(hard, right=len(ranks) / 13, case=f"a hard total of {hard}", why=why)
    return "From 4 in 13 on a hard 12, it climbs by one rank for each point."


def _toy_busts(total: int) -> float:
    if total >= 17:
        return float(total > 21)
    return (_toy_busts(total + 5) + _toy_busts(total + 10)) / 2


@judge()
def toy_busts(trial: Trial) -> str:
    """The answer gives, by recursion, the chance that a dealer of fives and tens busts."""
    for total in range(26, 1, -1):
        right, case = _toy_busts(total), f"a total of {total}"
        if total >= 17:
            _try_stop(trial, total, right=right, total=total, case=case)
        else:
            why = f"That is the mean of your answers for {total + 5} and {total + 10}, both right."
            trial.expect(total, right=right, case=case, why=why)
    return "Two cases that stop, and one that asks the same question again: that is recursion."


def _try_stop(trial: Trial, *arguments: int, right: float, total: int, case: str) -> None:
    """Try a case where the recursion stops. True and False will do for 1 and 0."""
    result = trial.call(*arguments, case=case)
    if not (isinstance(result, Real) and same(float(result), right)):
        why = "The dealer is already bust." if total > 21 else f"The dealer stops on {total}."
        raise trial.not_yet(case, f"returned {trial.shown(result)}.", right=f"`{right}`", why=why)


def _expectation(per_bust: int, per_card: int) -> Expectation:
    """The dealer's mean score from a hand, given the points for a bust and for each card drawn."""

    @cache
    def expected(hard: int, has_ace: bool) -> float:
        if _total(hard, has_ace) >= 17:
            return float(per_bust) if hard > 21 else 0.0
        after = [expected(*_step(hard, has_ace, value)) for value in ENDLESS_DECK]
        return per_card + fmean(after)

    return expected


def _try_recursion(trial: Trial, per_bust: int, per_card: int) -> None:
    """Try a recursion on every hand. It should score `per_bust` a bust and `per_card` a draw."""
    right = _expectation(per_bust, per_card)

    def why(_: object) -> str:
        ace, two, ten = (
            f"`({now}, {ace})` gives {right(now, ace):.6g}"
            for now, ace in (_step(hard, has_ace, value) for value in (1, 2, 10))
        )
        this_card = "1 for this card, plus " if per_card else ""
        return (
            f"That is {this_card}the mean over the 13 ranks. After an "
            f"ace, {ace}. After a two, {two}. After each of the four tens, {ten}."
        )

    # From the top down, so that a hand is tried only after all those that it can lead to.
    for hard in range(26, 0, -1):
        for has_ace in (False, True) if hard > 1 else (True,):
            case = f"`hard={hard}` and `has_ace={has_ace}`"
            if (total := _total(hard, has_ace)) >= 17:
                _try_stop(trial, hard, has_ace, right=right(hard, has_ace), total=total, case=case)
            else:
                trial.expect(hard, has_ace, right=right(hard, has_ace), case=case, why=why)


@judge(ours=_expectation(per_bust=1, per_card=0))
def dealer_busts(trial: Trial) -> str:
    _try_recursion(trial, per_bust=1, per_card=0)
    if not hasattr(trial.answer, "cache_info"):
        return "Those are the exact chances. With `@cache` above it, it would find them far sooner."
    return "Those are the exact chances, and not a card was dealt."


@judge()
def cards_to_come(trial: Trial) -> str:
    _try_recursion(trial, per_bust=0, per_card=1)
    from_two = _expectation(per_bust=0, per_card=1)(2, False)
    return f"From an up card of 2, the dealer takes {from_two:.2f} more on average."


@judge()
def stand_on_16(trial: Trial) -> str:
    """The answer is a hard 16 on which standing against a king beats hitting."""
    from blackjack.odds import action_values  # Not at the top: see beat_the_target.

    hand = trial.hand()
    if hand.total != 16 or hand.is_soft:
        raise NotYet(f"That is {hand_in_words(hand)}, not a hard 16.", hand)
    values = action_values(CASINO, hand, "K")
    figures = f"hitting {hand} is worth {values[HIT]:.4f} and standing {values[STAND]:.4f}"
    if values[HIT] >= values[STAND]:
        raise NotYet(f"Against a king, {figures}. Which cards would you like to draw?", hand)
    return f"Against a king, {figures}. The cards in your hand are cards that you cannot draw."
