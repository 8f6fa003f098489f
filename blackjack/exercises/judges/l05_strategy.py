"""Judges for lesson 5."""

from functools import cache
from itertools import cycle
from math import sqrt
from statistics import stdev

from blackjack.actions import DOUBLE, HIT, STAND, Action
from blackjack.cards import RANKS, Card
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.sample_hands import hand_in_words, live_hands
from blackjack.hand import Hand
from blackjack.rules import CASINO
from blackjack.strategy import Actions, Strategy, checked_move, opening_actions, position

GOAL = -0.015
UP_CARDS = [Card(rank, "♣") for rank in RANKS]


def _move(
    trial: Trial, strategy: Strategy, hand: Hand, up: Card | None, actions: Actions, case: str
) -> Action:
    """A strategy's move, read as the game reads it."""
    move = trial.call(hand, up, actions, case=case, function=strategy)
    try:
        return checked_move(strategy, hand, up, actions, move)
    except ValueError:
        expected = f"The legal moves are {', '.join(actions)}."
        raise trial.not_yet(case, f"returned {trial.shown(move)}.", expected, cards=hand) from None


def _actions(hand: Hand) -> Actions:
    if len(hand) > 2:
        return HIT, STAND
    return opening_actions(CASINO, after_split=False, may_split=hand.is_pair)


@cache
def _one_of_each_kind() -> list[Hand]:
    """The simplest live hand of each total, soft and hard, with two cards and with more."""
    kinds: dict[tuple[int, bool, bool], Hand] = {}
    for hand in live_hands():
        kinds.setdefault((hand.total, hand.is_soft, len(hand) == 2), hand)
    return list(kinds.values())


@judge()
def never_bust(trial: Trial) -> str:
    """The answer is a strategy that hits hard totals up to 11 and soft ones up to 17."""
    positions = [(hand, up) for hand in _one_of_each_kind() for up in UP_CARDS]
    positions += zip(live_hands()[::3], cycle(UP_CARDS))
    for hand, up in positions:
        right = HIT if hand.total <= (17 if hand.is_soft else 11) else STAND
        case = position(hand, up)
        move = _move(trial, trial.answer, hand, up, _actions(hand), case)
        if move != right:
            why = f"That is {hand_in_words(hand)}, so it should {right}, whatever the up card."
            raise trial.not_yet(case, f"chose to {move}.", why, cards=hand)
    return "It never busts. Whether that is wise, the simulator will tell."


def our_error_bar(results: list[float]) -> float:
    return 1.96 * stdev(results) / sqrt(len(results))


@judge(ours=our_error_bar)
def error_bar(trial: Trial) -> str:
    """The answer gives the 95% error bar of the mean of some results."""
    samples: list[list[float]] = [[1, 1, 1, -1], [-1, 0, 1.5], [2, -1, -1, 0, 1, 1, -2, -1, 1.5]]
    for results in *samples, [1.0, 1.0], [1, -1, -1, 0, 1.5] * 50:
        why = f"Their stdev is {stdev(results):.6g}, and the bar is 1.96 × stdev ÷ √{len(results)}."
        trial.expect(results, right=our_error_bar(results), case=results, why=why)
    return "From here on, every mean can say how far it is to be trusted."


def our_stand_on(limit: int) -> Strategy:
    def strategy(hand: Hand, up: Card | None, actions: Actions) -> str:
        if hand.total < limit:
            return "hit"
        return "stand"

    return strategy


@judge(ours=our_stand_on)
def stand_on(trial: Trial) -> str:
    """The answer makes strategies, each of which keeps its own limit once others are made."""
    made = {}
    for limit in 17, 12, 19, 4, 15, 21:
        made[limit] = _strategy_for(trial, limit)
        _try_limit(trial, made[limit], limit)
    for limit, strategy in made.items():
        cause = "It was right until other strategies were made. Each must keep a limit of its own."
        _try_limit(trial, strategy, limit, cause)
    return "One function, and as many strategies as you like, each with its own limit."


def _strategy_for(trial: Trial, limit: int) -> Strategy:
    """The strategy that the answer makes for this limit. It must be a function."""
    case = f"a limit of {limit}"
    advice = (
        "It should return the inner function, on a line level with that function's `def`, and with "
        "no brackets after the name."
    )
    no_def = f"Put a `def` inside it that takes `(hand, up, actions)`. {advice}"
    with advising({"name '(hand|up|actions)' is not": no_def, "missing 3 required": advice}):
        strategy: Strategy = trial.run(limit, case=case)
    if not callable(strategy):
        what = f"returned {trial.shown(strategy)}, which is not a function."
        raise trial.not_yet(case, what, advice)
    return strategy


def _try_limit(trial: Trial, strategy: Strategy, limit: int, cause: str = "") -> None:
    """Fail a strategy unless it hits below the limit and stands from there."""
    trial = trial.about("the strategy that it made")
    for hand, up in zip(_one_of_each_kind(), cycle(UP_CARDS)):
        case = f"{position(hand, up)} with a limit of {limit}"
        move = _move(trial, strategy, hand, up, _actions(hand), case)
        right = our_stand_on(limit)(hand, up, _actions(hand))
        if move != right:
            expected = f"The total is {hand.total}, so it should {right}."
            raise trial.not_yet(case, f"chose to {move}.", expected, cause=cause, cards=hand)


@judge()
def break_strategy(trial: Trial) -> str:
    """The answer is an 11 of three cards or more, which the lesson's `eager` wrongly doubles."""
    hand = trial.hand()
    if hand.total != 11:
        raise NotYet(f"That is {hand.total}, so `eager` does not try to double.", hand)
    if len(hand) < 3:
        raise NotYet("With a hand this short, `eager` never makes an illegal move.", hand)
    return "Doubling is only for two cards. A strategy should look in `actions` first."


@judge()
def beat_the_target(trial: Trial) -> str:
    """The answer is a strategy whose exact return in the casino game is above GOAL."""
    # NumPy is slow to load, and the early lessons have no use for it.
    from blackjack.odds import expected_return

    played: set[Action] = set()

    def strategy(hand: Hand, up: Card | None, actions: Actions) -> Action:
        move = _move(trial, trial.answer, hand, up, actions, position(hand, up))
        played.add(move)
        return move

    strategy.__name__ = "Your function" if trial.name == "<lambda>" else trial.name
    try:
        worth = expected_return(CASINO, strategy)
    except ValueError as error:
        raise NotYet(str(error)) from None
    if worth <= GOAL:
        advice = "It never doubles, and no strategy can get there without that."
        if DOUBLE in played:
            advice = "Doubling is the right idea. Which totals are worth it, against which cards?"
        raise NotYet(f"It loses {-worth:.2%} of each bet, and the target is {-GOAL:.1%}. {advice}")
    return f"It loses only {-worth:.2%} of each bet. That figure is exact: lesson 6 shows how."
