"""Judges for the second half of lesson 9: counting cards, and betting by the count."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from blackjack import counting
from blackjack.cards import deck
from blackjack.counting import HI_LO
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.agreement import agree
from blackjack.exercises.core.comparing import is_number
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.hand import Hand

if TYPE_CHECKING:
    from blackjack.simulation import CountRow

LEAST_BET, MOST_BET = 10, 100
Ramp = Callable[[int], float]


def our_make_tags(effects: Mapping[int, float]) -> dict[int, int]:
    largest = max(map(abs, effects.values()))
    return {value: round(effect / largest) for value, effect in effects.items()}


@judge(ours=our_make_tags)
def make_tags(trial: Trial) -> str:
    """The answer scales each card's effect by the largest, and rounds it to a tag."""
    examples: list[dict[int, float]] = [
        {2: 0.8, 3: 0.1, 4: -0.6},
        {5: 0.003, 9: -0.002, 10: -0.009, 11: 0.005},
        {6: 20, 7: 9, 8: 11, 9: -9, 10: -11, 11: 0},
        {8: -3},
    ]

    def why(effects: dict[int, float]) -> str:
        largest = max(map(abs, effects.values()))
        return f"The largest size is {largest}. Each tag is its effect ÷ {largest}, rounded."

    agree(trial, our_make_tags, {f"`{effects}`": (effects,) for effects in examples}, why)
    given = dict(examples[0])
    trial.run(given, case=given)
    if given != examples[0]:
        what = "changed the dictionary that it was given."
        raise trial.not_yet(examples[0], what, "Build a new one.")
    return "Ten exact figures have become ten that you could keep in your head."


OTHER_TAGS = {2: 2, 3: 0, 4: 1, 5: 3, 6: 0, 7: 1, 8: -1, 9: 0, 10: -2, 11: 4}
SEEN = {
    "2 5 K 6": Hand.parse("2 5 K 6"),
    "A 10 J Q 8 A 3": Hand.parse("A 10 J Q 8 A 3"),
    "5♠ 5♠ 7♥ 9♦ 4♣": Hand.parse("5♠ 5♠ 7♥ 9♦ 4♣"),
    "no cards": Hand(),
    "the first 39 cards of `deck()`": Hand(deck()[:39]),
}
COUNTED = {
    f"{name}, with {tags_name}": (seen, tags)
    for tags_name, tags in (("the lesson's tags", HI_LO), (f"the tags `{OTHER_TAGS}`", OTHER_TAGS))
    for name, seen in SEEN.items()
}
BY_VALUE = "The keys of `tags` are values, so a card's tag is `tags[int(card)]`."
LOOKING_UP = {r"KeyError: (\w+[♠♥♦♣]|'(\d+|[JQKA])')$": BY_VALUE, "literal for int": BY_VALUE}


def our_running_count(seen: Hand, tags: Mapping[int, int]) -> int:
    return sum(tags[int(card)] for card in seen)


@judge(ours=our_running_count, replaces=[counting.running_count])
def running_count(trial: Trial) -> str:
    """The answer adds up the tags of the cards that have been seen."""

    def why(seen: Hand, tags: Mapping[int, int]) -> str:
        each = ", ".join(str(tags[int(card)]) for card in seen)
        return f"That is the sum of their tags: {each}." if 0 < len(seen) < 10 else ""

    with advising(LOOKING_UP):
        agree(trial, our_running_count, COUNTED, why)
    return "A counter does that in their head, one card at a time."


def our_true_count(seen: Hand, tags: Mapping[int, int], decks: int) -> float:
    return our_running_count(seen, tags) / (decks - len(seen) / 52)


@judge(ours=our_true_count, replaces=[counting.true_count])
def true_count(trial: Trial) -> str:
    """The answer divides the running count by the decks that are left."""
    cases = {
        f"{name} and `decks={decks}`": (*counted, decks)
        for decks in (1, 6, 2)
        for name, counted in COUNTED.items()
    }

    def why(seen: Hand, tags: Mapping[int, int], decks: int) -> str:
        left = 52 * decks - len(seen)
        return (
            f"The running count is {our_running_count(seen, tags)}, and {left} cards are left, "
            f"which is {left / 52:.6g} decks."
        )

    with advising({**LOOKING_UP, "operand.*'Hand'": "`len(seen)` is how many cards have gone."}):
        agree(trial, our_true_count, cases, why)
    return "The same count matters more as the shoe runs down."


COUNT_OF_A_ROW = "The bet for a row is `ramp(row.true_count)`."


def our_price(ramp: Ramp, rows: Sequence["CountRow"]) -> float:
    return sum(row.share * ramp(row.true_count) * row.mean for row in rows)


@judge(ours=our_price)
def price_ramp(trial: Trial) -> str:
    """The answer gives the chips that a ramp of bets wins a round, from a table of counts."""
    from blackjack.simulation import CountRow  # It loads NumPy, which early lessons do without.

    ramps: dict[str, Ramp] = {
        "10 below +2 and 50 from there": lambda count: 10 if count < 2 else 50,
        "25 always": lambda count: 25,
        "30 plus the count": lambda count: 30 + count,
    }
    tables = [
        [(0, 0.75, -0.02), (2, 0.25, 0.04)],
        [(-3, 0.2, -0.05), (1, 0.5, 0.01), (4, 0.3, 0.02)],
    ]
    cases = {
        f"a ramp that bets {name}, and rows whose true_count, share and mean are `{table}`": (
            ramp,
            [CountRow(count, round(100 * share), share, mean, 1.1) for count, share, mean in table],
        )
        for table in tables
        for name, ramp in ramps.items()
    }

    def why(ramp: Ramp, rows: list[CountRow]) -> str:
        terms = [f"{row.share} × {ramp(row.true_count)} × {row.mean}" for row in rows]
        return f"That is {' + '.join(terms)}."

    # A row is a tuple, so row.count is a method of Python's own.
    with advising({"TypeError.*'(CountRow|builtin_function_or_method)'": COUNT_OF_A_ROW}):
        agree(trial, our_price, cases, why)
    return "Now any ramp can be priced without dealing another card."


def our_ramp(count: int) -> int:
    return min(MOST_BET, max(LEAST_BET, 20 * count))


@judge(ours=our_ramp)
def my_ramp(trial: Trial) -> str:
    """The answer is a ramp of legal bets: the least with no edge, and more as the count rises."""
    bets: dict[int, float] = {}
    for count in sorted(range(-10, 11), key=abs):
        case = f"a true count of {count:+}"
        bet = bets[count] = trial.call(count, case=case)
        if not (is_number(bet) and LEAST_BET <= bet <= MOST_BET):
            limits = f"The table takes bets from {LEAST_BET} to {MOST_BET}."
            raise trial.not_yet(case, f"returned {trial.shown(bet)}.", limits)
        if count <= 0 and bet > LEAST_BET:
            expected = f"You have no edge there, so bet {LEAST_BET}."
            raise trial.not_yet(case, f"bets {bet}.", expected)
        if count > 0 and bet < bets[count - 1]:
            raise trial.not_yet(case, f"bets {bet}, which is less than at {count - 1:+}.")
    if bets[5] == LEAST_BET:
        expected = "Bet more when the count is high."
        raise trial.not_yet("a true count of +5", f"still bets {LEAST_BET}.", expected)
    return "The table will take those bets. The next cell says whether they pay."
