"""The feedback on wrong answers. The right ones are in the notebooks: see test_notebooks.py."""

import random
import sys
from collections import Counter
from html import escape
from itertools import permutations, product

import pytest

from blackjack import Card, Hand, deck, student
from blackjack.exercises import JUDGES, check
from blackjack.scoring import hard_total
from tests.helpers import aces_last, always_eleven, copy_dealer, running


def tempting(cards, rng):
    cards = list(cards)
    for place in range(len(cards)):
        pick = rng.randrange(len(cards))
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


def drops_one_ace(cards):
    total = always_eleven(cards)
    return total - 10 * (total > 21 and any(card.rank == "A" for card in cards))


def four_aces_at_most(cards):
    aces = sum(card.rank == "A" for card in cards)
    return Hand(cards).total if aces <= 4 else hard_total(cards)


class RunningCard(Card):
    def __radd__(self, so_far):
        return so_far + (1 if self.rank == "A" and so_far >= 11 else int(self))


def robot(game, rounds, careful=True, start=()):
    history = list(start)
    for _ in range(rounds):
        if careful and game.chips < 10:
            break
        game.deal(10)
        while actions := game.actions:
            game.play("decline" if "decline" in actions else copy_dealer(game.round.hand, 0, 0))
        history.append(game.chips)
    return history


def ways(pairs, total):
    return sum(int(a) + int(b) == total for a, b in pairs)


WRONG = [
    ("face_cards", lambda cards: [c for c in cards if c[0] in "JQKA"], "[('A', '♠')]"),
    ("face_cards", lambda cards: [r for r, _ in cards if r in "JQK"], "each whole card"),
    ("two_backs", 19, "sizes multiply"),
    ("two_backs", "104", "is text"),
    ("break_reader", "A♠", "one character"),
    ("break_reader", "Queen of Hearts", "a rank from the list"),
    ("ways_to_make", lambda total: ways(permutations(deck(), 2), total), "each pair twice"),
    ("ways_to_make", lambda total: ways(product(deck(), deck()), total), "two different cards"),
    ("cut", lambda cards, n: cards[-n:] + cards[:-n], "should move to the end"),
    ("cut", lambda cards, n: cards[n:], "the right answer is"),
    ("four_card_paths", 24, "number of orders"),
    ("four_card_paths", 64, "picks four times"),
    ("shuffled", tempting, "is not fair"),
    ("shuffled", lambda cards, rng: rng.choices(cards, k=len(cards)), "every card, once"),
    ("shuffled", lambda cards, rng: rng.shuffle(cards), "return"),
    ("shuffled", lambda c, rng: rng.sample(c[:4], len(c[:4])) + c[4:], "stays in one half"),
    ("riffle", lambda cards: cards[1::2] + cards[::2], "one from the first half"),
    ("riffle", lambda cards: cards[::2] + cards[1::2], "For 2♠ 3♠ 4♠ 5♠ 6♠ 7♠"),
    ("break_running", "Q 2 A", "gives 13"),
    ("break_running", "K Q 5", "which is right"),
    ("break_aces_last", "A 2 Q", "Let a loop look"),
    ("break_aces_last", [Hand.parse("K A A")] * 2, "Give one hand"),
    ("total", always_eleven, "every ace as 11"),
    ("total", running, "order matters"),
    ("total", aces_last, "no room for the next ace"),
    ("total", hard_total, "11 whenever that fits"),
    ("total", drops_one_ace, "the right answer is 12"),
    ("total", four_aces_at_most, "the right answer is 15"),
    ("total", lambda cards: print(always_eleven(cards)), "Use return, not print"),
    ("total", lambda cards: str(always_eleven(cards)), "the text '2'"),
    ("total", lambda cards: int(cards.pop()), "changed the list"),
    ("total", lambda cards: hard_total(cards) + 10, "Only an ace can add"),
    ("total", lambda cards: cards.total, "a plain list"),
    ("total", lambda cards: cards and ..., "in place of the dots"),
    ("rounds_needed", (1, 0, 0), "Commas make a tuple"),
    ("autoplay", lambda game, n: robot(game, n) if game.chips > 10 else [], "lists 0"),
    ("total", 21, "no brackets"),
    ("total", None, "no brackets"),
    ("total", lambda cards: sum(int(c.rank) for c in cards), "sum(int(c.rank) for c in cards)"),
    ("total", lambda: 21, "takes 0 positional arguments"),
    ("is_soft", lambda cards: any(c.rank == "A" for c in cards), "no ace in it is counting as 11"),
    ("is_soft", lambda cards: str(Hand(cards).is_soft), "Return True or False"),
    ("sum_any_order", RunningCard, "order matters"),
    ("sum_any_order", Card, "unsupported operand"),
    ("chaser_stops", 17, "no rule about 17"),
    ("chaser_stops", 23, "Level is not behind"),
    ("hits_soft_17", lambda cards: Hand(cards).total <= 17, "a hard 17"),
    ("hits_soft_17", lambda cards: Hand(cards).total < 17 or Hand(cards).is_soft, "a soft 18"),
    ("break_dealer", "A 5", "both dealers draw"),
    ("break_dealer", "A 6", "both dealers stop"),
    ("longest_dealer", "A " * 12, "a soft 17"),
    ("longest_dealer", "2 " * 9, "9 cards"),
    ("never_bust", lambda hand, *_: "hit" if hand.total <= 11 else "stand", "a soft 13"),
    ("never_bust", copy_dealer, "a hard 12"),
    ("rounds_needed", 100_000, "square root of ten"),
    ("rounds_needed", 1_000, "longer"),
    ("break_strategy", "5 6", "never makes an illegal move"),
    ("break_strategy", "A 10", "That is 21"),
    ("beat_the_target", copy_dealer, "loses 5.68%"),
    ("beat_the_target", lambda hand, *_: "double" if hand.total == 11 else "hit", "legal moves"),
    ("bust_chance", lambda hard: sum(hard + v > 21 for v in range(1, 11)) / 10, "four ranks"),
    ("bust_chance", lambda hard: (hard - 8) / 13, "0 of the 13"),
    ("six_to_five", 0.0135, "for one round"),
    ("six_to_five", 5.4, "How much less"),
    ("stand_on_16", "10 6", "Which cards would you like"),
    ("stand_on_16", "A 5", "not a hard 16"),
    ("cards_to_come", lambda hard, has_ace: 1, "The dealer stops"),
    ("cards_to_come", lambda hard, has_ace: int(hard < 17), "hard=15"),
    ("count_clicks", 3, "what does it return"),
    ("count_clicks", 2, "or a call of it"),
    ("press", lambda game, action: game.play(action), "raised ValueError"),
    ("press", lambda game, action: game.actions and game.play("hit"), "play that move"),
    ("greeting", lambda name: f"Good luck, <b>{name}</b>!", "Escape the name"),
    ("greeting", lambda name: escape(f"Good luck, <b>{name}</b>!"), "The form is"),
    ("autoplay", lambda game, rounds: robot(game, rounds, careful=False), "too big"),
    ("autoplay", lambda game, rounds: robot(game, rounds, start=[100]), "once each round is over"),
]


@pytest.mark.parametrize(("name", "answer", "feedback"), WRONG)
def test_a_wrong_answer_gets_its_feedback(name, answer, feedback):
    result = check(name, answer)
    assert (result.status, result.passed) == ("not yet", False)
    assert feedback in str(result)


def test_every_exercise_has_two_wrong_answers_here():
    counts = Counter(name for name, _, _ in WRONG)
    assert [name for name in JUDGES if counts[name] < 2] == []


@pytest.mark.parametrize(
    ("scorer", "cards", "aces"), [(always_eleven, 2, 2), (running, 3, 1), (aces_last, 3, 2)]
)
def test_the_counter_example_is_the_smallest_and_is_drawn(scorer, cards, aces):
    result = check("total", scorer)
    assert (len(result.cards), sum(card.rank == "A" for card in result.cards)) == (cards, aces)
    assert "<img" in result._repr_html_()


def test_unusual_right_answers_pass():
    def by_trying(cards):
        totals = {0}
        for card in cards:
            values = (1, 11) if card.rank == "A" else (int(card),)
            totals = {total + value for total in totals for value in values}
        print("still debugging")
        return float(max((total for total in totals if total <= 21), default=min(totals)))

    assert check("total", by_trying).passed
    assert check(
        "press", lambda game, action: (action in game.actions and game.play(action)) or ...
    )
    assert check("break_aces_last", ["a", "Queen of Hearts", "A"]).passed


@pytest.mark.parametrize("seed", range(5))
def test_a_fair_shuffle_passes_whatever_its_source_of_chance(seed):
    own = random.Random(seed)
    assert check("shuffled", lambda cards, rng: own.sample(cards, len(cards))).passed


def test_an_empty_function_is_not_started():
    def my_total(cards):
        """To do."""

    assert check("total", my_total).status == "not started"


def test_an_endless_loop_is_stopped_even_if_it_catches_errors(monkeypatch, capsys):
    def stubborn(cards):
        while True:
            try:
                print("again")
            except Exception:
                continue

    monkeypatch.setattr(student, "SECONDS_A_CALL", 0.2)
    assert "a loop that never ends" in str(check("total", stubborn))
    assert capsys.readouterr().out == ""


class Hostile:
    def __eq__(self, other):
        raise RuntimeError

    __repr__ = __iter__ = __eq__


@pytest.mark.parametrize("name", JUDGES)
def test_check_never_raises_and_passes_no_junk(name):
    for junk in None, "<b>", float("nan"), [[]], {}, Hostile(), lambda *_: Hostile(), sys.exit:
        result = check(name, junk)
        assert not result.passed and result._repr_html_().count("<b>") == 1


def test_a_mistyped_name_suggests_the_nearest():
    assert "Did you mean 'total'?" in str(check("totl", running))
    assert "name of the exercise first" in str(check(running))
