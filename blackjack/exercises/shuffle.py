"""Judges for lesson 2."""

from collections import Counter
from itertools import permutations
from random import Random

from blackjack.arguments import brief
from blackjack.cards import Card, deck
from blackjack.exercises.trial import Trial
from blackjack.hand import Hand

CARDS = deck()[::4] + deck()[1::4] + deck()[2::4] + deck()[3::4]  # Suit by suit.

# Cards, shuffles, and the chi-squared score that a fair shuffle passes in under one run in 10^12.
FAIRNESS_TESTS = [(2, 400, 55), (3, 15_000, 70), (4, 6_000, 115)]


def cut(trial: Trial) -> str:
    for size in 3, 4, 5, 52:
        cards = CARDS[:size]
        for n in [*range(1, size), 0]:
            case = f"{brief(cards)} cut at {n}"
            why = f"The first {n} of them should move to the end, and keep their order."
            trial.expect(cards, n, right=cards[n:] + cards[:n], case=case, why=why)
    return "A cut is no shuffle, though: nearly every card keeps its neighbours."


def four_card_paths(trial: Trial) -> str:
    slips: dict[float, str] = {
        24: "That is the number of orders. Count the runs of picks that lead to them.",
        16: "There are four picks, not two, and each can go four ways.",
        64: "That is three picks. With four cards, the loop picks four times.",
        81: "Each pick now has four places to choose from, not three.",
    }
    trial.number(256, slips, "How many picks does the loop make, and how many ways can each go?")
    return "4 × 4 × 4 × 4 = 256, and 24 orders cannot share 256 paths equally."


def shuffled(trial: Trial) -> str:
    rng = Random(52)

    def shuffle(cards: list[Card]) -> tuple[Card, ...]:
        case = Hand(cards) if len(cards) < 9 else "a whole deck"
        result = trial.call(cards, rng, case=case)
        if not isinstance(result, (list, tuple)) or Counter(result) != Counter(cards):
            raise trial.not_yet(
                case, f"returned {brief(result)}. Return a list of every card, once."
            )
        return tuple(result)

    for size, runs, limit in FAIRNESS_TESTS:
        cards = CARDS[:size]
        seen = Counter(shuffle(cards) for _ in range(runs))
        counts = {order: seen[order] for order in permutations(cards)}
        fair = runs / len(counts)
        if sum((count - fair) ** 2 / fair for count in counts.values()) > limit:
            worst = min(counts, key=counts.__getitem__)
            raise trial.not_yet(
                Hand(cards),
                f"is not fair. In {runs:,} shuffles the order {Hand(worst)} came up "
                f"{counts[worst]:,} times, and each order should come up about {fair:,.0f} times.",
            )
    # A fair shuffle leaves a given card in one half in all 60 runs once in 2^59 times.
    places = [{card: place // 26 for place, card in enumerate(shuffle(CARDS))} for _ in range(60)]
    for card in CARDS:
        if len({halves[card] for halves in places}) == 1:
            raise trial.not_yet("a whole deck", f"is not fair: {card!r} stays in one half.")
    shuffle(CARDS[:1])
    shuffle(CARDS[:2] * 2)  # A shoe holds the same card more than once.
    return "Every order comes up as often as the others, as far as 21,000 shuffles can tell."


def riffle(trial: Trial) -> str:
    why = "Take one from the first half, then one from the second, and so on."
    for size in 4, 6, 8, 2, 52:
        cards = CARDS[:size]
        right = [cards[place // 2 + place % 2 * size // 2] for place in range(size)]
        trial.expect(cards, right=right, case=Hand(cards) if size < 9 else "a deck", why=why)
    return "Now riffle a whole deck eight times in a loop, and compare it with a new one."


JUDGES = [cut, four_card_paths, shuffled, riffle]
