"""Judges for lesson 3."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

from blackjack.cards import RANKS, Card
from blackjack.exercises.core.classes import require_methods
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l03_aces_bugs import always_eleven, running_total
from blackjack.exercises.judges.sample_hands import all_hands
from blackjack.hand import Hand
from blackjack.scoring import best_total, hard_total


@cache
def _hands() -> list[Hand]:
    """The hands to try: `all_hands`, with only one in seven of the plainest four-card ones."""
    return [
        hand
        for place, hand in enumerate(all_hands())
        if len(hand) != 4 or place % 7 == 0 or sum(card.rank == "A" for card in hand) > 1
    ]


def _fewer_hands() -> list[Hand]:
    """Every short hand with an ace, and a quarter of the other `_hands`, for slower answers."""
    return [
        hand
        for place, hand in enumerate(_hands())
        if place % 4 == 0 or (len(hand) < 4 and any(card.rank == "A" for card in hand))
    ]


class AddingCard(Card):
    """Stands in for the reader's card that adds itself to a running total."""

    def __radd__(self, so_far: int) -> int:
        return so_far + (1 if self.rank == "A" and so_far >= 11 else int(self))


@judge(ours=AddingCard)
def adding_card(trial: Trial) -> str:
    """The answer is a card that adds itself to a total, as an 11 only if that fits."""

    def add(so_far: int, rank: str) -> Any:
        return so_far + trial.answer(rank, "♠")

    require_methods(trial, __radd__="self, so_far")
    adder = trial.method("__radd__")
    for so_far, rank in product([5, *range(31)], RANKS):
        case = f'`{so_far} + {trial.name}("{rank}", "♠")`'
        adder.expect(so_far, rank, right=so_far + AddingCard(rank, "♠"), case=case, function=add)
    return "Your ace looks before it leaps."


def breaks(trial: Trial, scorer: Callable[[Hand], int], hint: str) -> str:
    """The answer is a hand that this `scorer` gets wrong."""
    hand = trial.hand()
    gives = f"`{scorer.__name__}` gives {scorer(hand)} for {hand}"
    if scorer(hand) == hand.total:
        raise NotYet(f"{gives}, which is right. {hint}", hand)
    return f"{gives}, and its best total is {hand.total}."


@judge()
def break_running(trial: Trial) -> str:
    return breaks(trial, running_total, "Look for an ace that takes 11 and later regrets it.")


def _best_by_trying(cards: Sequence[Card]) -> int:
    options = [(1, 11) if card.rank == "A" else (int(card),) for card in cards]
    totals = [sum(values) for values in product(*options)]
    return max((total for total in totals if total <= 21), default=min(totals))


def _mistakes(scorer: Callable[[Hand], int], hands: Sequence[Hand]) -> list[Hand]:
    return [hand for hand in hands if scorer(hand) != _best_by_trying(hand)]


@judge(ours=_mistakes)
def mistakes(trial: Trial) -> str:
    """The answer takes a scorer and some hands, and lists those that it gets wrong."""

    def always_one(hand: Hand) -> int:
        """The hard total, under a name that the lesson has explained."""
        return hard_total(hand)

    few = [Hand.parse(text) for text in ("K 7", "A A", "A 2 Q")]
    more = [Hand.parse(text) for text in ("A 9 A 5", "A A", "Q 2 A", "A A", "A", "K Q 5")]
    for hands in few, more, []:
        listed = trial.shown(hands)
        for scorer in always_eleven, running_total, always_one, best_total:
            case = f"`{scorer.__name__}` and the hands {listed}"
            trial.expect(scorer, hands, right=_mistakes(scorer, hands), case=case)
    return "It works for any scorer, even one that has not been written yet."


def _total(cards: list[Card]) -> int:
    """The best total, found in another way than by `best_total`, as the lesson compares the two."""
    total = always_eleven(cards)
    for card in cards:
        if card.rank == "A" and total > 21:
            total -= 10
    return total


def _working(hand: Hand, _: object) -> str:
    """How the best total comes about."""
    values = [hard_total([card]) for card in hand]
    if hand.is_soft:
        values[values.index(1)] = 11
    added = f"That is {' + '.join(map(str, values))}" if hand[1:] else ""
    if hand.is_bust:
        return f"{added}: a bust hand has its lowest total."
    if 1 in values and not hand.is_soft:
        return f"{added}: an ace as 11 would bust it."
    return added and f"{added}."


@judge(ours=_total, replaces=["best_by_trying", "best_total", best_total, Hand.total])
def total(trial: Trial) -> str:
    for hand in _hands():
        trial.expect(list(hand), right=hand.total, case=hand, why=partial(_working, hand))
    return f"It is right on all {len(_hands()):,} hands that were tried."


@judge(replaces=[Hand.is_soft])
def is_soft(trial: Trial) -> str:
    """The answer says whether a hand has an ace that is counting as 11."""

    def why(hand: Hand, _: object) -> str:
        if hand.is_soft:
            return f"Its total is {hand.total}, with an ace counting as 11."
        return f"Its total is {hand.total}, and no ace in it is counting as 11."

    for hand in _fewer_hands():
        trial.expect(list(hand), right=hand.is_soft, case=hand, why=partial(why, hand))
    return "Having an ace is not enough: it has to be counting as 11."


@judge()
def sum_any_order(trial: Trial) -> str:
    """The answer is a class of cards that add up to the best total, in any order."""

    def add_up(cards: list[Card]) -> Any:
        added: Any = 0
        for card in cards:
            added = added + trial.answer(card.rank, card.suit)
            if added is None or added is ...:
                return added
        return int(added)

    require_methods(trial, __radd__="self, so_far")
    summing = trial.about(f"adding up cards with `{trial.name}.__radd__`")
    for hand in _fewer_hands():
        why = partial(_working, hand)
        summing.expect(list(hand), right=hand.total, case=hand, why=why, function=add_up)
    return "The sum carries all that it needs, and decides about the ace only at the end."
