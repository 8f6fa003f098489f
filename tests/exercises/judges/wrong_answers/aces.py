"""Answers to lesson 3's exercises."""

from blackjack import RANKS, Card, Hand
from blackjack.scoring import best_total, hard_total
from tests.helpers import aces_last, always_eleven, running


def drops_one_ace(cards):
    total = always_eleven(cards)
    return total - 10 * (total > 21 and any(card.rank == "A" for card in cards))


def four_aces_at_most(cards):
    aces = sum(card.rank == "A" for card in cards)
    return Hand(cards).total if aces <= 4 else hard_total(cards)


def assigns(cards):
    total = 0
    for card in cards:
        total = 1 if card.rank == "A" else int(card)
    return total + 10 * (any(card.rank == "A" for card in cards) and total <= 11)


def by_trying(cards):
    totals = {0}
    for card in cards:
        values = (1, 11) if card.rank == "A" else (int(card),)
        totals = {total + value for total in totals for value in values}
    print("still debugging")
    return float(max((total for total in totals if total <= 21), default=min(totals)))


def adding(ace):
    """A card class whose ace adds `ace(so_far)`."""

    class AddingCard(Card):
        def __radd__(self, so_far):
            return so_far + (ace(so_far) if self.rank == "A" else int(self))

    return AddingCard


class Pile(list):
    def __int__(self):
        return best_total(self)


class PilingCard(Card):
    def __radd__(self, so_far):
        return Pile([*(so_far or []), self])


def wrong_on(test):
    return lambda scorer, hands: [hand for hand in hands if test(scorer(hand), best_total(hand))]


WRONG = [
    ("adding_card", adding(lambda so_far: 11), '11 + AddingCard("A", "♠")'),
    ("adding_card", adding(lambda so_far: 11 if so_far < 10 else 1), "the right answer is 21"),
    ("adding_card", Card, "no __radd__ method"),
    ("break_running", "Q 2 A", "gives 13"),
    ("break_running", "K Q 5", "which is right"),
    ("break_aces_last", "A 2 Q", "Let a loop look"),
    ("break_aces_last", [Hand.parse("K A A")] * 2, "Give one hand"),
    ("mistakes", wrong_on(int.__eq__), "For always_eleven"),
    ("mistakes", wrong_on(int.__gt__), "For always_one"),
    ("mistakes", lambda _, hands: wrong_on(int.__ne__)(always_eleven, hands), "For running_total"),
    ("mistakes", lambda scorer, hands: wrong_on(int.__ne__)(scorer, hands[:3]), "A♠ 9♥"),
    ("total", always_eleven, "11 + 1"),
    ("total", running, "2 + 1 + 9"),
    ("total", aces_last, "10 + 1 + 1"),
    ("total", hard_total, "right answer is 11"),
    ("total", drops_one_ace, "10 + 1 + 1"),
    ("total", four_aces_at_most, "the right answer is 15"),
    ("total", assigns, "2 + 2"),
    ("total", lambda cards: min(best_total(cards), 21), "2 + 10 + 10"),
    ("total", lambda cards: 0 if best_total(cards) > 21 else best_total(cards), "2 + 10 + 10"),
    ("total", lambda cards: sum(RANKS.index(c.rank) + 2 for c in cards), "right answer is 10"),
    ("total", lambda cards: hard_total(cards) + 10 * (hard_total(cards) < 12), "right answer is 2"),
    ("total", lambda cards: best_total(set(cards)), "the right answer is"),
    ("total", lambda cards: print(always_eleven(cards)), "Use return, not print"),
    ("total", lambda cards: str(always_eleven(cards)), "That is text. Return a number"),
    ("total", lambda cards: int(cards.pop()), "changed the list"),
    ("total", lambda cards: cards.total, "a plain list"),
    ("total", lambda cards: cards and ..., "in place of the dots"),
    ("total", 21, "no brackets"),
    ("total", None, "no brackets"),
    ("total", lambda cards: sum(int(c.rank) for c in cards), "sum(int(c.rank) for c in cards)"),
    ("total", lambda: 21, "takes 0 positional arguments"),
    ("is_soft", lambda cards: any(c.rank == "A" for c in cards), "no ace in it is counting as 11"),
    ("is_soft", lambda cards: str(Hand(cards).is_soft), "Return True or False"),
    ("is_soft", lambda cards: Hand(cards[:4]).is_soft, "the right answer is"),
    ("sum_any_order", adding(lambda so_far: 11 if so_far < 11 else 1), "2 + 1 + 9"),
    ("sum_any_order", adding(lambda so_far: 1), "right answer is 11"),
    ("sum_any_order", Card, "no __radd__ method"),
]

RIGHT = [
    ("break_aces_last", ["a", "Queen of Hearts", "A"]),
    ("mistakes", wrong_on(int.__ne__)),
    ("total", by_trying),
    ("sum_any_order", PilingCard),
]
