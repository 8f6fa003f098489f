"""Wrong answers to lesson 6, and some unusual right ones."""

from functools import cache
from statistics import fmean

VALUES = [*range(1, 11), 10, 10, 10]


def toy(stop=17, bust=22, share=2):
    def toy_busts(total):
        if total >= stop:
            return int(total >= bust)
        return (toy_busts(total + 5) + toy_busts(total + 10)) / share

    return toy_busts


def dealer(bust=1, card=0, ace=lambda had, value: had or value == 1, values=VALUES, keep=cache):
    """The dealer's recursion, scoring busts or cards, with one part changed."""

    @keep
    def recursion(hard, has_ace):
        if hard >= 17 or (has_ace and 7 <= hard <= 11):
            return bust * (hard > 21)
        return card + fmean(recursion(hard + value, ace(has_ace, value)) for value in values)

    return recursion


@cache
def adds_to_the_best_total(hard, has_ace):
    now = hard + 10 * (has_ace and hard <= 11)
    if now >= 17:
        return now > 21
    return fmean(adds_to_the_best_total(now + value, has_ace or value == 1) for value in VALUES)


WRONG = [
    ("bust_chance", lambda hard: sum(hard + v > 21 for v in range(1, 11)) / 10, "it: 10 J Q K"),
    ("bust_chance", lambda hard: fmean(hard + v >= 21 for v in VALUES), "it: 10 J Q K"),
    ("bust_chance", lambda hard: sum(hard + v > 21 for v in VALUES), "it: 10 J Q K"),
    ("bust_chance", lambda hard: (hard - 8) / 13, "0 of the 13"),
    ("bust_chance", lambda hard: round(fmean(hard + v > 21 for v in VALUES), 3), "it: 10 J Q K"),
    ("bust_chance", lambda hard: 4 / 13, "5 of the 13"),
    ("toy_busts", toy(bust=21), "The dealer stops on 21"),
    ("toy_busts", toy(stop=18), "The dealer stops on 17"),
    ("toy_busts", toy(bust=99), "already bust"),
    ("toy_busts", toy(share=1), "mean of your answers for 21 and 26"),
    ("dealer_busts", dealer(ace=lambda had, value: had), "(12, False) gives 0.482673"),
    ("dealer_busts", dealer(ace=lambda had, value: value == 1), "(8, True) gives 0"),
    (
        "dealer_busts",
        dealer(ace=lambda had, value: had, keep=lambda f: f),
        "(12, False) gives 0.482673",
    ),
    ("dealer_busts", dealer(values=range(1, 11)), "(18, False) gives 0"),
    ("dealer_busts", lambda hard, has_ace: dealer()(hard, False), "The dealer stops on 21"),
    ("dealer_busts", adds_to_the_best_total, "(8, True) gives 0"),
    ("dealer_busts", lambda hard, ace: dealer()(hard, ace) * (hard > 2), "hard=2 and"),
    ("six_to_five", 0.0135, "for one round"),
    ("six_to_five", 5.4, "How much less"),
    ("stand_on_16", "10 6", "Which cards would you like"),
    ("stand_on_16", "A 5", "not a hard 16"),
    ("cards_to_come", lambda hard, has_ace: 1, "already bust"),
    ("cards_to_come", lambda hard, has_ace: int(hard < 17), "hard=15"),
    ("cards_to_come", dealer(bust=0, card=0), "(18, False) gives 0"),
    (
        "cards_to_come",
        dealer(bust=0, card=1, ace=lambda had, value: had),
        "(12, False) gives 1.34505",
    ),
]

RIGHT = [
    ("bust_chance", lambda hard: (hard - 8) / 13 if hard > 11 else 0),
    ("toy_busts", cache(toy())),
    ("toy_busts", lambda total: total > 21 if total >= 17 else toy()(total)),
    ("dealer_busts", dealer(keep=lambda function: function)),
    ("cards_to_come", dealer(bust=0, card=1, keep=lambda function: function)),
    ("six_to_five", 1.4),
]
