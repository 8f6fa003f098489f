"""Judges for lesson 3. They know the lesson's wrong scorers, so as to recognise them."""

from collections.abc import Callable, Sequence
from functools import partial

from blackjack.cards import Card
from blackjack.exercises.hands import all_hands
from blackjack.exercises.trial import NotStarted, NotYet, Trial
from blackjack.hand import Hand
from blackjack.scoring import hard_total


def _always_eleven(cards: Sequence[Card]) -> int:
    return sum(map(int, cards))


def _running(cards: Sequence[Card]) -> int:
    so_far = 0
    for card in cards:
        so_far += 1 if card.rank == "A" and so_far >= 11 else int(card)
    return so_far


def _aces_last(cards: Sequence[Card]) -> int:
    return _running(sorted(cards, key=int))


def _diagnosis(hand: Hand, result: object) -> str:
    """Name the bug that would give this result on the first hand to go wrong."""
    aces = sum(card.rank == "A" for card in hand)
    if not aces and result in (hand.total - 10, hand.total + 10) and result != 0:
        return "Only an ace can add or drop 10, and there is none here."
    if not aces:
        return "Number cards are worth their number, and J, Q and K are worth 10."
    if hand.is_soft and result == hard_total(hand):
        return "An ace counts as 11 whenever that fits, and here it does."
    if hand.is_soft and result == _always_eleven(hand):
        return "You count every ace as 11. At most one can be: two would make 22."
    if aces > 1 and result == _aces_last(hand):
        return "One ace is still 11, which leaves no room for the next ace. Both must count as 1."
    if result == _running(hand):
        return "The ace became 11 before the later cards were seen, so their order matters."
    if result == _always_eleven(hand):
        return "You count an ace as 11 even when that busts the hand."
    if result == hard_total(hand) + 10:
        return "One ace is still 11 here, and that is over 21. Every ace can drop to 1."
    return f"With every ace as 1 it is {hard_total(hand)}. One ace may add 10, if that fits in 21."


def _breaks(trial: Trial, name: str, scorer: Callable[[Hand], int], hint: str) -> str:
    hand = trial.hand()
    if scorer(hand) == hand.total:
        raise NotYet(f"{name} gives {hand.total} for {hand}, which is right. {hint}", hand)
    return f"{name} gives {scorer(hand)} for {hand}, and its best total is {hand.total}."


def break_running(trial: Trial) -> str:
    hint = "Look for an ace that takes 11 and later regrets it."
    return _breaks(trial, "running_total", _running, hint)


def break_aces_last(trial: Trial) -> str:
    hint = "Let a loop look for you: compare it with best_by_trying on every hand of three."
    return _breaks(trial, "aces_last", _aces_last, hint)


def total(trial: Trial) -> str:
    for hand in all_hands():
        trial.expect(list(hand), right=hand.total, case=hand, why=partial(_diagnosis, hand))
    return f"It is right on all {len(all_hands()):,} hands that were tried."


def is_soft(trial: Trial) -> str:
    def why(hand: Hand, _: object) -> str:
        if hand.is_soft:
            return f"Its total is {hand.total}, with an ace counting as 11."
        return f"Its total is {hand.total}, and no ace in it is counting as 11."

    for hand in all_hands():
        trial.expect(list(hand), right=hand.is_soft, case=hand, why=partial(why, hand))
    return "Having an ace is not enough: it has to be counting as 11."


def sum_any_order(trial: Trial) -> str:
    def add_up(hand: Hand) -> int | None:
        added = sum(trial.answer(card.rank, card.suit) for card in hand)
        if added is None:
            raise TypeError("__radd__ returned nothing. Is a return missing?")
        return None if added is ... else int(added)

    if not isinstance(trial.answer, type):
        raise NotYet("check needs your class itself: pass its name, with no brackets after it.")
    for hand in all_hands():
        result = trial.run(hand, case=hand, function=add_up)
        if result is None:
            raise NotStarted
        if result != hand.total:
            wrong = f"sums to {result}, but the right answer is {hand.total}."
            raise trial.not_yet(hand, f"{wrong} {_diagnosis(hand, result)}")
    return "The sum carries all that it needs, and decides about the ace only at the end."


JUDGES = [break_running, break_aces_last, total, is_soft, sum_any_order]
