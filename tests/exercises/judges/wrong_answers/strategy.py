"""Wrong answers to lesson 5, and some unusual right ones."""

from functools import partial
from math import sqrt
from statistics import stdev

from blackjack import Action
from blackjack.exercises.judges.l05_strategy import our_stand_on
from tests.helpers import copy_dealer


def safe(hand):
    return hand.total <= (17 if hand.is_soft else 11)


def hits_when(test):
    return lambda hand, up, actions: "hit" if test(hand, up) else "stand"


def below(limit, hand, up, actions):
    return " Hit" if hand.total < limit else Action.STAND


shared = {}


def shares_one_limit(limit):
    shared["limit"] = limit
    return hits_when(lambda hand, up: hand.total < shared["limit"])


def doubles_everything(hand, up, actions):
    return "double" if "double" in actions else "stand"


def has_no_inner_def(limit):
    return "hit" if hand.total < limit else "stand"  # noqa: F821


def calls_its_strategy(limit):
    return our_stand_on(limit)()


def minds_the_order_of_long_hands(hand, up, actions):
    """It would reach the target, and the short hands give nothing away."""
    if len(hand) >= 5 and hand.total == 16 and int(hand[-1]) <= 5:
        return "stand"
    if "double" in actions and hand.total in [10, 11] and hand.total > int(up):
        return "double"
    limit = 18 if hand.is_soft else 13 if int(up) <= 6 else 17
    return "hit" if hand.total < limit else "stand"


WRONG = [
    ("error_bar", lambda r: stdev(r) / sqrt(len(r)), "1.96 × stdev ÷ √4"),
    ("error_bar", lambda r: 2 * stdev(r) / sqrt(len(r)), "1.96 × stdev ÷ √4"),
    ("error_bar", lambda r: 1.96 * stdev(r) / len(r), "1.96 × stdev ÷ √4"),
    ("error_bar", lambda r: 1.96 * stdev(r), "1.96 × stdev ÷ √4"),
    ("error_bar", lambda r: 1.96 * stdev(r) / sqrt(200), "1.96 × stdev ÷ √4"),
    ("error_bar", lambda r: round(1.96 * stdev(r) / sqrt(len(r)), 2), "1.96 × stdev ÷ √3"),
    ("error_bar", lambda r: 1.96 / sqrt(len(r)), "For [-1, 0, 1.5]"),
    ("never_bust", hits_when(lambda hand, up: hand.total <= 11), "a soft 13"),
    ("never_bust", copy_dealer, "a hard 12"),
    ("never_bust", hits_when(lambda hand, up: safe(hand) and int(up) != 9), "against 9♣"),
    ("never_bust", hits_when(lambda hand, up: safe(hand) and len(hand) < 5), "it should hit"),
    ("never_bust", lambda hand, up, actions: "hti", "legal moves"),
    ("never_bust", lambda hand, up, actions: safe(hand), "returned True"),
    ("stand_on", lambda limit: "hit", "not a function"),
    ("stand_on", lambda limit: print(limit), "should return the inner function"),
    ("stand_on", lambda limit: copy_dealer, "with a limit of 12"),
    ("stand_on", lambda limit: our_stand_on(limit + 1), "The total is 17, so it should stand"),
    ("stand_on", lambda limit: lambda hand: "hit", "positional argument"),
    ("stand_on", has_no_inner_def, "Put a def inside it"),
    ("stand_on", calls_its_strategy, "with no brackets after the name"),
    ("stand_on", shares_one_limit, "a limit of its own"),
    ("rounds_needed", 100_000, "square root of ten"),
    ("rounds_needed", 1_000, "longer"),
    ("break_strategy", "5 6", "never makes an illegal move"),
    ("break_strategy", "A 10", "That is 21"),
    ("beat_the_target", copy_dealer, "loses 5.68% of each bet, and the target is 1.5%. It never"),
    ("beat_the_target", hits_when(lambda hand, up: hand[0].suit == "♠"), "in two ways"),
    ("beat_the_target", hits_when(lambda hand, up: int(hand[-1]) < 5), "in two ways"),
    ("beat_the_target", minds_the_order_of_long_hands, "in two ways"),
    ("beat_the_target", doubles_everything, "Which totals are worth it"),
    ("beat_the_target", lambda hand, *_: "double" if hand.total == 11 else "hit", "legal moves"),
]

RIGHT = [
    ("error_bar", lambda results: sqrt(1.96**2 * stdev(results) ** 2 / len(results))),
    ("never_bust", lambda hand, up, actions: "Hit" if safe(hand) else "STAND "),
    ("never_bust", lambda hand, up, actions: actions[0 if safe(hand) else 1]),
    ("stand_on", lambda limit: partial(below, limit)),
    ("rounds_needed", 1e6),
]
