"""Answers to lesson 2's exercises."""

import random
from collections import Counter
from functools import partial
from itertools import product

from blackjack.exercises.judges.l02_shuffle_fairness import swap_by


def tempting(cards, rng):
    return swap_by(cards, [rng.randrange(len(cards)) for _ in cards])


def fisher_yates(cards, rng):
    return swap_by(cards, [rng.randrange(place, len(cards)) for place in range(len(cards))])


def never_stays(cards, rng):
    return swap_by(cards, [rng.randrange(place + 1, len(cards)) for place in range(len(cards) - 1)])


def random_swaps(cards, rng, swaps):
    cards = list(cards)
    for _ in range(swaps):
        a, b = rng.randrange(len(cards)), rng.randrange(len(cards))
        cards[a], cards[b] = cards[b], cards[a]
    return cards


def fair_unless_long(shuffle):
    return lambda cards, rng: (shuffle if len(cards) > 9 else fisher_yates)(cards, rng)


def cut_at_random(cards, rng):
    n = rng.randrange(len(cards))
    return cards[n:] + cards[:n]


def in_pairs(cards, rng):
    starts = fisher_yates(range(0, len(cards), 2), rng)
    return cut_at_random([card for start in starts for card in cards[start : start + 2]], rng)


def each_half(cards, rng):
    return fisher_yates(cards[:26], rng) + fisher_yates(cards[26:], rng)


def draws_until_new(cards, rng):
    places = {}
    while len(places) < len(cards):
        places[rng.randrange(len(cards))] = True
    return [cards[place] for place in places]


def riffle_by_index(cards):
    half = len(cards) // 2
    return [both for card in cards[:half] for both in (card, cards[cards.index(card) + half])]


def orders(letters, paths):
    return Counter("".join(swap_by(letters, path)) for path in paths)


class Popping:
    def __init__(self, cards):
        self.cards = cards[::-1]

    def draw(self):
        return self.cards.pop()

    def __len__(self):
        return len(self.cards)


class Forgetful(Popping):
    def draw(self):
        return self.cards[-1]


class NeverShrinks(Popping):
    def __len__(self):
        return 3


class DrawsFromAnArgument(Popping):
    def draw(self, cards):
        return cards.pop()


class FromTheBack(Popping):
    def draw(self):
        return self.cards.pop(0)


class NoCopy(FromTheBack):
    def __init__(self, cards):
        self.cards = cards


class SharedCards(Popping):
    def __init__(self, cards):
        SharedCards.cards = cards[::-1]


class ByValue(Popping):
    def draw(self):
        card = self.cards[-1]
        self.cards.remove(card)
        return card


PATHS = list(product(range(4), repeat=4))

WRONG = [
    ("cut", lambda cards, n: cards[-n:] + cards[:-n], "the right answer is [3♠, 4♠, 2♠]"),
    ("cut", lambda cards, n: cards[n:], "the right answer is"),
    ("cut", lambda cards, n: cards[n:52] + cards[:n], "104 cards"),
    ("cut", lambda cards, n: cards[1:] + cards[:1], "cut at 2"),
    ("cut", lambda cards, n: [c for c in cards if c not in cards[:n]] + cards[:n], "3♠, 3♠"),
    ("four_card_paths", 24, "number of orders"),
    ("four_card_paths", 64, "picks four times"),
    ("four_card_orders", 256, "not a Counter"),
    ("four_card_orders", Counter(PATHS), "An order is four letters"),
    ("four_card_orders", orders("JQKA", product(range(4), repeat=3)), "64 paths"),
    ("four_card_orders", orders("AKQJ", PATHS), "Starting from J, Q, K, A"),
    ("shuffled", tempting, "same orders as tempting_shuffle"),
    ("shuffled", lambda cards, rng: tempting(cards[::-1], rng)[::-1], "is not fair"),
    ("shuffled", lambda cards, rng: tempting(cards[::-1], rng), "is not fair"),
    (
        "shuffled",
        lambda cards, rng: swap_by(cards, [int(rng.random() * len(cards)) for _ in cards]),
        "In 3,000 shuffles",
    ),
    ("shuffled", fair_unless_long(in_pairs), "still followed the same card"),
    ("shuffled", never_stays, "came up"),
    ("shuffled", partial(random_swaps, swaps=20), "stayed put"),
    ("shuffled", partial(random_swaps, swaps=60), "stayed put"),
    ("shuffled", fair_unless_long(cut_at_random), "is not fair"),
    ("shuffled", fair_unless_long(each_half), "is not fair"),
    ("shuffled", lambda cards, rng: fisher_yates(cards, random), "two different orders"),
    ("shuffled", lambda cards, rng: fisher_yates(cards, random.Random(1)), "the same order with"),
    ("shuffled", lambda cards, rng: fisher_yates(cards[:52], rng) + cards[52:], "two decks"),
    ("shuffled", lambda cards, rng: fisher_yates(list(dict.fromkeys(cards)), rng), "every card"),
    ("shuffled", lambda cards, rng: rng.choices(cards, k=len(cards)), "every card, once"),
    ("shuffled", lambda cards, rng: cards.reverse(), "changed the list"),
    ("shoe_class", Forgetful, "draw number 2"),
    ("shoe_class", NeverShrinks, "with 1 drawn"),
    ("shoe_class", DrawsFromAnArgument, "takes (self, cards). Its first line needs to be"),
    ("shoe_class", FromTheBack, "draw number 1"),
    ("shoe_class", NoCopy, "changed the list"),
    ("shoe_class", SharedCards, "two shoes"),
    ("shoe_class", ByValue, "3♠, 3♠"),
    ("riffle", lambda cards: cards[1::2] + cards[::2], "the right answer is [2♠, 4♠, 3♠, 5♠]"),
    ("riffle", lambda cards: cards[::2] + cards[1::2], "For 2♠ 3♠ 4♠ 5♠ 6♠ 7♠"),
    ("riffle", riffle_by_index, "For 2♠ 3♠ 3♠"),
]

RIGHT = [
    ("cut", lambda cards, n: [cards[(place + n) % len(cards)] for place in range(len(cards))]),
    ("shuffled", fisher_yates),
    ("shuffled", draws_until_new),
    ("shuffled", lambda cards, rng: sorted(cards, key=lambda _: rng.random())),
    ("shoe_class", Popping),
]
