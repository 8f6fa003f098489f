"""Judges for lesson 1."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, permutations, product
from operator import eq, methodcaller
from typing import Any

from blackjack.cards import RANKS, SUITS, VALUES, deck
from blackjack.cards import Card as PackageCard
from blackjack.exercises.core.classes import require_methods
from blackjack.exercises.core.comparing import contrast
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial

PAIRS = list(product(RANKS, SUITS))


@judge()
def face_cards(trial: Trial) -> str:
    """The answer keeps the jacks, queens and kings from a list of pairs."""
    why = "Keep each whole card whose rank is J, Q or K, in the order given."
    for some in [*([pair] for pair in PAIRS), [], PAIRS[-6::-16], PAIRS, PAIRS[::-1] * 2]:
        right = [pair for pair in some if pair[0] in ("J", "Q", "K")]
        case = some if len(some) < 5 else f"a list of {len(some)} cards"
        trial.expect(some, right=right, case=case, why=why)
    return "Three ranks in four suits make 12 face cards."


@judge(ours=dict(VALUES))
def card_values(trial: Trial) -> str:
    """The answer is a dictionary from each of the 13 ranks to its value."""
    values = trial.answer
    if not isinstance(values, dict):
        raise NotYet(
            f"{trial.shown(values)} is not a dictionary. Write pairs in curly brackets, "
            'with a colon in each, like `{"2": 2, "3": 3}`.'
        )
    for key in values:
        if key not in RANKS:
            ranks = 'text, like `"7"` and `"Q"`'
            if isinstance(key, str):
                ranks = '`"2"` to `"10"`, `"J"`, `"Q"`, `"K"` and `"A"`'
            raise NotYet(f"The key {trial.shown(key)} is not a rank. Ranks are {ranks}.")
    for rank, right in VALUES.items():
        if rank not in values:
            raise NotYet(f'The key `"{rank}"` is missing. All 13 ranks need a value.')
        if type(values[rank]) is not int or values[rank] != right:
            raise NotYet(
                f'The value of `"{rank}"` is {trial.shown(values[rank])}, not the number {right}.'
            )
    return "Keys must all differ, but values need not: four ranks are worth 10."


def _written(trial: Trial, pair: tuple[str, str]) -> str:
    """A card as the reader would type it."""
    return f'{trial.name}("{pair[0]}", "{pair[1]}")'


def _made_cards(trial: Trial) -> dict[tuple[str, str], Any]:
    """One of the reader's cards for each pair, each of which has kept its own rank and suit."""
    maker = trial.method("__init__")
    cards = {pair: maker.run(*pair, case=f"`{_written(trial, pair)}`") for pair in PAIRS}
    for pair, card in cards.items():
        case = f"`{_written(trial, pair)}`"
        for name, right in zip(("rank", "suit"), pair, strict=True):
            stored = maker.run(card, name, ..., case=case, function=getattr)
            if not isinstance(stored, str) or stored != right:
                what = f"left `self.{name}` as {trial.shown(stored)}."
                if stored is ...:
                    what = f"stored no {name} in `self.{name}`."
                raise maker.not_yet(case, what, right=trial.shown(right))
    return cards


class PlainCard:
    """Stands in for the reader's first class."""

    def __init__(self, rank: str, suit: str) -> None:
        self.rank = rank
        self.suit = suit

    def value(self) -> int:
        return VALUES[self.rank]


@judge(ours=PlainCard)
def plain_card(trial: Trial) -> str:
    """The answer is a class of cards, whose `value` method is right for all 52."""
    require_methods(trial, __init__="self, rank, suit", value="self")
    for pair, card in _made_cards(trial).items():
        case, right = f"`{_written(trial, pair)}.value()`", VALUES[pair[0]]
        trial.method("value").expect(card, right=right, case=case, function=methodcaller("value"))
    return "One class, 52 objects, and each keeps its own rank and suit."


class Card(PlainCard):
    """Stands in for the reader's card. Unlike the package's, it can be equal to one of theirs."""

    def __repr__(self) -> str:
        return self.rank + self.suit

    def __int__(self) -> int:
        return self.value()

    def __eq__(self, other: Any) -> bool:
        return bool(self.rank == other.rank and self.suit == other.suit)


@judge(ours=Card, replaces=[PackageCard.__int__])
def card_class(trial: Trial) -> str:
    """The answer is a class of cards that `repr`, `int` and `==` all work on."""
    require_methods(
        trial, __init__="self, rank, suit", __repr__="self", __int__="self", __eq__="self, other"
    )
    cards = _made_cards(trial)
    name, value, equal = map(trial.method, ["__repr__", "__int__", "__eq__"])
    for pair, card in cards.items():
        written = _written(trial, pair)
        name.expect(card, right="".join(pair), case=f"`repr({written})`", function=repr)
        value.expect(card, right=VALUES[pair[0]], case=f"`int({written})`", function=int)
    for pair in PAIRS:
        # Joining makes new text, which is equal to the old without being the same object.
        other = trial.run("".join(pair[0]), pair[1], case=f"`{_written(trial, pair)}`")
        for first, card in cards.items():
            case = f"`{_written(trial, first)} == {_written(trial, pair)}`"
            equal.expect(card, other, right=first == pair, case=case, function=eq)
    return "Your card has a name and a value, and knows its equal."


def _deck_of(ranks: list[str], suits: list[str]) -> list[Card]:
    return [Card(rank, suit) for rank, suit in product(ranks, suits)]


@judge(ours=_deck_of)
def make_deck(trial: Trial) -> str:
    """The answer makes a card for each rank in each suit, in the order of `product`."""

    def faces(cards: list[Any]) -> list[tuple[str, str]]:
        return [(card.rank, card.suit) for card in cards]

    for ranks, suits in [
        (["K", "A"], ["♠", "♥"]),
        (["9", "2", "J"], ["♦"]),
        (["7", "7"], ["♣", "♠", "♣"]),
        (list(RANKS), list(SUITS)),
    ]:
        case = f"the ranks `{ranks}` and the suits `{suits}`"
        cards = trial.call(ranks, suits, case=case)
        if not isinstance(cards, list) or not all(hasattr(card, "rank") for card in cards):
            expected = "Return a list of `Card` objects."
            raise trial.not_yet(case, f"returned {trial.shown(cards)}.", expected)
        for card in cards:
            if not hasattr(card, "__int__"):
                raise trial.not_yet(
                    case,
                    f"returned `{type(card).__name__}` objects, which have no `__int__`.",
                    "Return a list of `Card` objects, from a class that passed its check.",
                )
        right = [Card(*pair) for pair in product(ranks, suits)]
        if (made := trial.run(cards, case=case, function=faces)) != faces(right):
            theirs, ours, why = trial.shown(cards), trial.shown(right), ""
            if all(type(rank) is str and type(suit) is str for rank, suit in made):
                theirs, ours, why = contrast([Card(*face) for face in made], right)
            raise trial.not_yet(case, f"returned {theirs}.", right=ours, why=why)
    return "Give it 13 ranks and 4 suits, and you have a deck."


def _ways(pairs: Iterable[tuple[Any, ...]]) -> Counter[int]:
    return Counter(int(first) + int(second) for first, second in pairs)


@judge()
def ways_to_make(trial: Trial) -> str:
    """The answer counts the pairs of cards in a deck that add up to a total."""
    ways = _ways(combinations(deck(), 2))

    def why(_: object) -> str:
        wrong_pairs = {
            "You count each pair twice, once in each order.": permutations(deck(), 2),
            "You count both orders, and pair each card with itself.": product(deck(), deck()),
        }
        bugs = {cause: _ways(pairs).__getitem__ for cause, pairs in wrong_pairs.items()}
        return trial.known_bug(bugs, [4, 5, 12, 20, 21])

    for total in [*range(4, 24), 3]:
        trial.expect(total, right=ways[total], case=f"a total of {total}", why=why)
    return "64 of the 1,326 pairs make 21: about one hand in 21, as it happens."
