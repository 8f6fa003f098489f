"""Judges for lesson 2."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from operator import methodcaller
from random import Random

from blackjack.cards import Card
from blackjack.exercises.core.classes import require_methods
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l02_shuffle_fairness import CARDS, require_fair, swap_by
from blackjack.hand import Hand

REPEATS = [CARDS[place] for place in (0, 1, 1, 2, 0, 3)]  # A shoe holds a card more than once.
TWO_DECKS = CARDS + CARDS[::-1]

FOUR_CARD_ORDERS = Counter("".join(swap_by("JQKA", path)) for path in product(range(4), repeat=4))


def _named(cards: list[Card]) -> str:
    return f"`{cards}`" if len(cards) < 9 else f"a list of {len(cards)} cards"


def _faces(cards: Sequence[object]) -> list[tuple[str, ...]]:
    return sorted([(card.rank, card.suit) if isinstance(card, Card) else () for card in cards])


@judge()
def cut(trial: Trial) -> str:
    for cards in CARDS[:3], CARDS[:4], REPEATS, CARDS, TWO_DECKS:
        for n in [*range(1, len(cards) + 1), 0]:
            trial.expect(cards, n, right=cards[n:] + cards[:n], case=f"{_named(cards)} cut at {n}")
    return "A cut is no shuffle, though: nearly every card keeps its neighbours."


@judge(ours=FOUR_CARD_ORDERS.copy())
def four_card_orders(trial: Trial) -> str:
    """The answer is a Counter of the orders that the naive shuffle gives four cards."""
    counts = trial.answer
    if not isinstance(counts, Counter):
        raise NotYet(
            f"{trial.shown(counts)} is not a Counter. Hand all the orders to `Counter(...)`."
        )
    for order in counts:
        if order not in FOUR_CARD_ORDERS:
            raise NotYet(
                f'You counted {trial.shown(order)}. An order is four letters, like `"QJAK"`.'
            )
    if not counts:
        raise NotYet(
            "That Counter is empty, so nothing was counted. If you keep a `product` in a variable, "
            "it gives its items only once: after a loop or `list` has read it, make it again."
        )
    if counts.total() != 256:
        raise NotYet(
            f"You counted {counts.total()} paths. There is one pick for each of the four cards, "
            "and each pick is any of the four places."
        )
    for order, right in FOUR_CARD_ORDERS.items():
        if counts[order] != right:
            raise NotYet(
                f"You have {counts[order]} paths for {order}. Starting from J, Q, K, A in that "
                f"order, it has {right}."
            )
    return "4 × 4 × 4 × 4 = 256 paths, and 24 orders cannot share them equally."


def _out_of_a_hat(cards: list[Card], rng: Random) -> list[Card]:
    hat = list(cards)
    return [hat.pop(rng.randrange(len(hat))) for _ in cards]


@judge(ours=_out_of_a_hat, replaces=["fisher_yates", Random.shuffle, Random.sample])
def shuffled(trial: Trial) -> str:
    """The answer returns the same cards in a fair order, which its `rng` alone decides."""

    def shuffle(cards: list[Card], rng: Random) -> list[Card]:
        case = f"a list of {len(cards)} cards"
        result = trial.call(cards, rng, case=case)
        if not isinstance(result, (list, tuple)) or _faces(result) != _faces(cards):
            wrong = f"returned {trial.shown(result)}."
            is_long = isinstance(result, list) and len(cards) > 8  # Too many to show them all.
            if is_long and (lost := Counter(_faces(cards)) - Counter(_faces(result))):
                wrong += f" That lacks {''.join(min(lost))}."
            raise trial.not_yet(_named(cards), wrong, "Return a list of every card, once.")
        return list(result)

    for cards in CARDS[:3], CARDS[:1], REPEATS, TWO_DECKS:
        shuffle(cards, Random(len(cards)))
    expected = (
        "The seed must decide the order, so take every pick from the `rng` that you are given."
    )
    if shuffle(CARDS, Random(1)) != shuffle(CARDS, Random(1)):
        case = "a whole deck and `Random(1)`, twice"
        raise trial.not_yet(case, "gave two different orders.", expected)
    if shuffle(CARDS, Random(1)) == shuffle(CARDS, Random(2)):
        what = "gave the same order with `Random(1)` as with `Random(2)`."
        raise trial.not_yet("a whole deck", what, expected)
    require_fair(trial, shuffle)
    return "No order is favoured, as far as some thousands of shuffles can tell."


class Shoe:
    """Stands in for the reader's shoe."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = list(cards)

    def draw(self) -> Card:
        return self.cards.pop(0)

    def __len__(self) -> int:
        return len(self.cards)


@judge(ours=Shoe)
def shoe_class(trial: Trial) -> str:
    """The answer is a class that deals its cards in order, and counts those that are left."""

    def draw(shoe: object, cards: list[Card], place: int) -> None:
        case = f"draw number {place + 1} from a shoe of {_named(cards)}"
        drawer.expect(shoe, right=cards[place], case=case, function=methodcaller("draw"))

    require_methods(trial, __init__="self, cards", draw="self", __len__="self")
    maker, drawer, counter = map(trial.method, ["__init__", "draw", "__len__"])
    for cards in CARDS[:3], REPEATS, TWO_DECKS:
        given, named = list(cards), f"a shoe of {_named(cards)}"
        # The draws come first, or a draw that never moves on would be blamed on len.
        shoe = maker.run(list(cards), case=named)
        for place in range(len(cards)):
            draw(shoe, cards, place)
        shoe = maker.run(given, case=named)
        other = maker.run(list(cards), case=named)
        for place in range(len(cards)):
            case = f"`len` of {named}, with {place} drawn"
            counter.expect(shoe, right=len(cards) - place, case=case, function=len)
            draw(shoe, cards, place)
        counter.expect(shoe, right=0, case=f"`len` of {named}, with all drawn", function=len)
        if given != cards:
            expected = "Keep a copy instead."
            raise trial.not_yet(named, "changed the list that it was given.", expected)
        if counter.run(other, case="`len` of the other shoe", function=len) != len(cards):
            what = "let a draw from one change the other."
            raise trial.not_yet("two shoes", what, "Keep what it remembers on `self`.")
    return "Each shoe remembers how far it has got."


@judge()
def riffle(trial: Trial) -> str:
    """The answer cuts a deck in half, and takes a card from each half in turn."""
    for cards in CARDS[:4], CARDS[:6], CARDS[:8], CARDS[:2], REPEATS, CARDS, TWO_DECKS:
        half = len(cards) // 2
        right = [cards[place // 2 + place % 2 * half] for place in range(len(cards))]
        trial.expect(cards, right=right, case=Hand(cards) if half < 5 else _named(cards))
    return "There is no chance in it, so the same deck always riffles the same way."
