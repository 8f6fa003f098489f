import random
from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Card, Hand, Round, Rules, Shoe
from blackjack.odds import (
    action_values,
    basic_strategy,
    dealer_outcomes,
    expected_return,
    round_values,
)
from blackjack.odds.hands import number_of
from blackjack.odds.shoes import shoe_without
from blackjack.odds.solver import Solver
from tests.helpers import casino_with, copy_dealer, rows, running

COIN = random.Random(1)


def exactly(value):
    return pytest.approx(float(value), abs=1e-9, rel=0)


@pytest.mark.parametrize("row", rows("dealer_outcomes.csv"))
def test_dealer_outcomes_match_the_reference(row):
    ends = [17, 18, 19, 20, 21, "blackjack", "bust"]
    assert dealer_outcomes(casino_with(row), row["up"]) == {e: exactly(row[str(e)]) for e in ends}


def test_action_values_match_the_reference():
    for row in rows("action_values.csv"):
        found = action_values(replace(casino_with(row), max_hands=2), row["hand"], row["up"])
        right = {a: exactly(row[a]) for a in ("stand", "hit", "double", "split") if row[a]}
        assert found == right, row


@pytest.mark.parametrize("row", rows("casino_returns.csv"))
@pytest.mark.slow
def test_casino_returns_match_the_reference(row):
    assert expected_return(casino_with(row)) == exactly(row["expected_return"])


def never_bust(hand, up, actions):
    return "hit" if hand.total <= (17 if hand.is_soft else 11) else "stand"


@pytest.mark.parametrize(
    ("rules", "strategy", "right"),
    [
        (CHASE, None, -0.203909683292),
        (FRIENDLY, None, 0.029614325083),
        (replace(FRIENDLY, decks=1), None, 0.027602281889),
        (replace(CASINO, double=False, max_hands=1), None, -0.023435236712),
        (CASINO, copy_dealer, -0.056756475871),
        (CASINO, never_bust, -0.060131118204),
    ],
)
def test_headline_returns(rules, strategy, right):
    assert expected_return(rules, strategy) == exactly(right)


def test_the_return_of_the_casino_chart():
    assert expected_return(CASINO, basic_strategy(CASINO)) == exactly(-0.004059224177)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("chart_casino.csv", CASINO),
        ("chart_soft17_surrender.csv", replace(CASINO, dealer="hits_soft_17", surrender=True)),
    ],
)
def test_charts_match_the_reference(name, rules):
    chart = basic_strategy(rules)
    for row in rows(name):
        label = f"{row.pop('kind')} {row.pop('hand')}"
        for up, code in row.items():
            either = {"Rh", "Rs"} if (label, up, code) == ("hard 16", "10", "Rs") else {code}
            assert chart[label, up] in either, (label, up)


class OutOfCards(Exception):
    pass


class ScriptedShoe(Shoe):
    def __init__(self, ranks):
        self.script = list(reversed(ranks))

    def start_round(self, penetration):
        pass

    def draw(self):
        if not self.script:
            raise OutOfCards
        return Card(self.script.pop(), "♠")


def by_playing_every_shoe(rules, strategy, dealt):
    """The mean of Round itself over every way that the cards can go on from `dealt`."""
    try:
        current = Round(rules, ScriptedShoe(dealt), bet=1)
        while current.actions:
            current.play(strategy(current.hand, current.up, current.actions))
        return float(current.net)
    except OutOfCards:
        mean = 0
        for rank in ["A", *map(str, range(2, 11))]:
            left = rules.decks * (16 if rank == "10" else 4) - dealt.count(rank)
            if left > 0:
                chance = left / (52 * rules.decks - len(dealt))
                mean += chance * by_playing_every_shoe(rules, strategy, [*dealt, rank])
        return mean


@pytest.mark.parametrize(
    "rules",
    [
        replace(CHASE, ties="push", double=True),
        replace(FRIENDLY, decks=1, shows_up_card=True, dealer="hits_soft_17", double=True),
        replace(FRIENDLY, decks=2, shows_up_card=True, ties="dealer", on_21="wins", double=True),
    ],
)
@pytest.mark.parametrize("action", ["stand", "double"])
def test_values_agree_with_round_played_over_every_shoe(rules, action):
    played = by_playing_every_shoe(rules, lambda *_: action, ["A", "7", "9"])
    assert action_values(rules, "A 7", "9")[action] == exactly(played)


def test_dealer_outcomes_without_blackjack_or_an_up_card():
    outcomes = dealer_outcomes(FRIENDLY, None)
    assert outcomes["blackjack"] == 0
    by_rank = [dealer_outcomes(FRIENDLY, card)["bust"] for card in "23456789TJQKA"]
    assert outcomes["bust"] == exactly(sum(by_rank) / 13)


def test_a_chasing_dealer_stops_level_or_better():
    outcomes = dealer_outcomes(CHASE, "9", player="10 9")
    assert list(outcomes) == [19, 20, 21, "blackjack", "bust"]
    assert action_values(CHASE, "10 9", "9")["stand"] == exactly(2 * outcomes["bust"] - 1)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: dealer_outcomes(CHASE, "6"), "player's hand"),
        (lambda: action_values(CASINO, "10 6"), "give one"),
        (lambda: action_values(FRIENDLY, "10 6", "K"), "must be None"),
        (lambda: action_values(CASINO, "10", "K"), "two cards"),
        (lambda: action_values(CASINO, "10 6 9", "K"), "bust"),
        (lambda: action_values(CASINO, "A K", "K"), "blackjack"),
        (lambda: action_values(CASINO, "7 7 7", "K"), "is 21"),
        (lambda: action_values(CHASE, "A A A A", "A"), "need 5 of rank A"),
        (lambda: expected_return(CASINO, lambda *_: "split"), "legal moves are"),
        (lambda: expected_return(CASINO, lambda *_: "hitt"), "Did you mean 'hit'"),
    ],
)
def test_a_question_with_no_answer_says_why(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


@pytest.mark.parametrize(
    "hits",
    [
        lambda hand, up: COIN.random() < 0.5,
        lambda hand, up: running(hand) < 17,
        lambda hand, up: hand[0].suit == "♥",
        lambda hand, up: up.rank == "K" and hand.total < 17,
        lambda hand, up: any(card.rank == "Q" for card in hand),
    ],
)
def test_a_strategy_that_answers_in_two_ways_is_refused(hits):
    with pytest.raises(ValueError, match="two ways"):
        expected_return(CASINO, lambda hand, up, actions: "hit" if hits(hand, up) else "stand")


def test_round_values_know_how_many_hands_are_left():
    current = Round(Rules(max_hands=3), Shoe.stacked("8 8 6 10 8"))
    current.play("split")
    assert round_values(current) == action_values(Rules(max_hands=2), "8 8", "6")


@pytest.mark.parametrize("rules", [CHASE, FRIENDLY, Rules(decks=1, surrender=True)])
def test_one_hand_with_no_up_card_is_worth_what_it_is_when_every_hand_is_solved(rules):
    rules = replace(rules, shows_up_card=False, insurance=False)
    every_hand = Solver(rules, shoe_without(rules.decks, []), None)
    for text in "A A", "2 2", "8 8", "K 10", "A 6", "5 6", "10 6", "A 2 3 4":
        hand = number_of(Hand.parse(text))
        for action, value in action_values(rules, text).items():
            assert value == exactly(every_hand.value(hand, action) / every_hand.alive[hand])


def test_insurance_is_worth_its_share_of_tens():
    values = round_values(Round(CASINO, Shoe.stacked("10 9 A 7")))
    assert values["insure"] - values["decline"] == exactly(95 / 309 - 214 / 309 / 2)


def test_hands_and_cards_may_be_objects():
    as_objects = action_values(CASINO, Hand.parse("10 6"), Card.parse("K"))
    assert as_objects == action_values(CASINO, "10 6", "K")
