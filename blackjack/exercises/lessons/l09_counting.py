"""Judges for the second half of lesson 9: counting cards, and betting by the count."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from blackjack.cards import deck
from blackjack.counting import HI_LO
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.agreement import agree
from blackjack.exercises.core.comparing import is_number
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Function, Trial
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
    examples: list[dict[int, float]] = [
        {2: 0.8, 3: 0.1, 4: -0.6},
        {5: 0.003, 9: -0.002, 10: -0.009, 11: 0.005},
        {6: 20, 7: 9, 8: 11, 9: -9, 10: -11, 11: 0},
        {8: -3},
    ]
    bugs: dict[str, Function] = {
        "It divides by the highest effect. The largest in size may be negative: use abs.": (
            lambda effects: {v: round(e / max(effects.values())) for v, e in effects.items()}
        ),
        "It takes abs of the highest effect. Take abs of each effect, and then the highest.": (
            lambda effects: {v: round(e / abs(max(effects.values()))) for v, e in effects.items()}
        ),
        "It divides by the highest key. Look among the dictionary's values.": lambda effects: {
            v: round(e / max(effects)) for v, e in effects.items()
        },
        "It loses the signs. Use abs only to find the largest size.": lambda effects: {
            v: abs(tag) for v, tag in our_make_tags(effects).items()
        },
        "It does not round.": lambda effects: {
            v: e / max(map(abs, effects.values())) for v, e in effects.items()
        },
        "int cuts off the fraction. Use round, for the nearest whole number.": lambda effects: {
            v: int(e / max(map(abs, effects.values()))) for v, e in effects.items()
        },
    }
    agree(trial, our_make_tags, {str(effects): (effects,) for effects in examples}, bugs)
    given = dict(examples[0])
    trial.run(given, case=given)
    if given != examples[0]:
        raise trial.not_yet(None, "changed the dictionary that it was given. Build a new one.")
    return "Ten exact figures have become ten that you could keep in your head."


OTHER_TAGS = {2: 2, 3: 0, 4: 1, 5: 3, 6: 0, 7: 1, 8: -1, 9: 0, 10: -2, 11: 4}
SEEN = {
    "2 5 K 6": Hand.parse("2 5 K 6"),
    "A 10 J Q 8 A 3": Hand.parse("A 10 J Q 8 A 3"),
    "5♠ 5♠ 7♥ 9♦ 4♣": Hand.parse("5♠ 5♠ 7♥ 9♦ 4♣"),
    "no cards": Hand(),
    "the first 39 cards of deck()": Hand(deck()[:39]),
}
COUNTED = {
    f"{name}, with {tags_name}": (seen, tags)
    for tags_name, tags in (("the lesson's tags", HI_LO), (f"the tags {OTHER_TAGS}", OTHER_TAGS))
    for name, seen in SEEN.items()
}
BY_VALUE = "The keys of tags are values, so a card's tag is tags[int(card)]."
LOOKING_UP = {r"KeyError: (\w+[♠♥♦♣]|'(\d+|[JQKA])')$": BY_VALUE, "literal for int": BY_VALUE}


def our_running_count(seen: Hand, tags: Mapping[int, int]) -> int:
    return sum(tags[int(card)] for card in seen)


@judge(ours=our_running_count)
def running_count(trial: Trial) -> str:
    bugs: dict[str, Function] = {
        "It does not use the tags that it is given.": lambda seen, _: our_running_count(
            seen, HI_LO
        ),
        "Its sign is the wrong way round.": lambda seen, tags: -our_running_count(seen, tags),
        "It adds up the cards' values. Look each value up in tags.": lambda seen, _: sum(
            map(int, seen)
        ),
    }
    with advising(LOOKING_UP):
        agree(trial, our_running_count, COUNTED, bugs)
    return "A counter does that in their head, one card at a time."


def our_true_count(seen: Hand, tags: Mapping[int, int], decks: int) -> float:
    return our_running_count(seen, tags) / (decks - len(seen) / 52)


@judge(ours=our_true_count)
def true_count(trial: Trial) -> str:
    cases = {
        f"{name} and decks={decks}": (*counted, decks)
        for decks in (1, 6, 2)
        for name, counted in COUNTED.items()
    }
    bugs: dict[str, Function] = {
        "It divides by all the decks, not by those that are left.": lambda seen, tags, decks: (
            our_running_count(seen, tags) / decks
        ),
        "It divides by the cards left. Turn those into decks.": lambda seen, tags, decks: (
            our_true_count(seen, tags, decks) / 52
        ),
        "It divides by the cards left, and then by 52. Put brackets round the decks left.": (
            lambda seen, tags, decks: our_true_count(seen, tags, decks) / 52 / 52
        ),
        "It always takes the shoe to have six decks.": lambda seen, tags, _: our_true_count(
            seen, tags, 6
        ),
        "It rounds. Keep the fraction.": lambda seen, tags, decks: round(
            our_true_count(seen, tags, decks)
        ),
        "It rounds down, as // does. Keep the fraction.": lambda seen, tags, decks: (
            our_true_count(seen, tags, decks) // 1
        ),
    }
    with advising({**LOOKING_UP, "operand.*'Hand'": "len(seen) is how many cards have gone."}):
        agree(trial, our_true_count, cases, bugs)
    return "The same count matters more as the shoe runs down."


COUNT_OF_A_ROW = "The bet for a row is ramp(row.true_count)."


def our_price(ramp: Ramp, rows: Sequence["CountRow"]) -> float:
    return sum(row.share * ramp(row.true_count) * row.mean for row in rows)


@judge(ours=our_price)
def price_ramp(trial: Trial) -> str:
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
        f"a ramp that bets {name}, and rows whose true_count, share and mean are {table}": (
            ramp,
            [CountRow(count, round(100 * share), share, mean, 1.1) for count, share, mean in table],
        )
        for table in tables
        for name, ramp in ramps.items()
    }
    bugs: dict[str, Function] = {
        "It leaves out each row's share of the rounds.": lambda ramp, rows: our_price(
            ramp, [row._replace(share=1) for row in rows]
        ),
        "It leaves out the bet.": lambda _, rows: our_price(lambda count: 1, rows),
        "The shares make it an average already, so do not divide again.": lambda ramp, rows: (
            our_price(ramp, rows) / len(rows)
        ),
    }
    # A row is a tuple, so row.count is a method of Python's own.
    with advising({"TypeError.*'(CountRow|builtin_function_or_method)'": COUNT_OF_A_ROW}):
        agree(trial, our_price, cases, bugs)
    return "Now any ramp can be priced without dealing another card."


def our_ramp(count: int) -> int:
    return min(MOST_BET, max(LEAST_BET, 20 * count))


@judge(ours=our_ramp)
def my_ramp(trial: Trial) -> str:
    bets: dict[int, float] = {}
    for count in sorted(range(-10, 11), key=abs):
        case = f"a true count of {count:+}"
        bet = bets[count] = trial.call(count, case=case)
        if not (is_number(bet) and LEAST_BET <= bet <= MOST_BET):
            limits = f"The table takes bets from {LEAST_BET} to {MOST_BET}."
            raise trial.not_yet(case, f"returned {trial.shown(bet)}. {limits}")
        if count <= 0 and bet > LEAST_BET:
            raise trial.not_yet(case, f"bets {bet}. You have no edge there, so bet {LEAST_BET}.")
        if count > 0 and bet < bets[count - 1]:
            raise trial.not_yet(case, f"bets {bet}, which is less than at {count - 1:+}.")
    if bets[5] == LEAST_BET:
        raise trial.not_yet(None, f"still bets {LEAST_BET} at +5. Bet more when the count is high.")
    return "The table will take those bets. The next cell says whether they pay."
