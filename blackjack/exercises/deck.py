"""Judges for lesson 1."""

from collections import Counter
from itertools import combinations

from blackjack import cards
from blackjack.exercises.trial import NotYet, Trial


def face_cards(trial: Trial) -> str:
    pairs = [card.face for card in cards.deck()]
    why = "Keep each whole card whose rank is J, Q or K, in the order given."
    for some in [*([pair] for pair in pairs), [], pairs[-6::-16], pairs, pairs[::-1] * 2]:
        right = [pair for pair in some if pair[0] in ("J", "Q", "K")]
        trial.expect(some, right=right, case=some if len(some) < 5 else "a whole deck", why=why)
    return "Three ranks in four suits make 12 face cards."


def two_backs(trial: Trial) -> str:
    slips: dict[float, str] = {
        19: "That is 13 + 4 + 2. A product takes every combination, so the sizes multiply.",
        52: "That is one deck. Each of those cards now comes with either back.",
        54: "Every one of the 52 cards comes with both backs, so the 2 multiplies too.",
    }
    trial.number(104, slips, "Each rank goes with each suit, and each of those with each back.")
    return "13 × 4 × 2 = 104. Each list that joins a product multiplies its size."


def break_reader(trial: Trial) -> str:
    text = trial.answer.strip().upper().rstrip("\ufe0f") if isinstance(trial.answer, str) else ""
    if text[:-1] not in cards.RANKS or text[-1] not in "♠♥♦♣SHDC":
        raise NotYet('Give one card in quotes: a rank from the list, then its suit, like "QH".')
    if len(text) == 2:
        raise NotYet(f"read_card gets {text} right: its rank is one character long.", trial.hand())
    return "A ten's rank takes two characters, so read_card finds the rank '1' and the suit '0'."


def ways_to_make(trial: Trial) -> str:
    ways = Counter(int(first) + int(second) for first, second in combinations(cards.deck(), 2))
    for total in [*range(4, 24), 3]:
        right = ways[total]

        def why(result: object, right: int = right) -> str:
            if result == 2 * right:
                return "You count each pair twice, once in each order."
            return "Count pairs of two different cards from one deck, each pair once."

        trial.expect(total, right=right, case=f"a total of {total}", why=why)
    return "64 of the 1,326 pairs make 21: about one hand in 21, as it happens."


JUDGES = [face_cards, two_backs, break_reader, ways_to_make]
