from copy import copy
from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Hand, Round, Shoe
from tests.helpers import aces_last, casino_with, rows, running, visible

SCORERS = {"right": None, "aces_last": aces_last, "running": running}


def replay(rules, cards, actions, scorer=None):
    """Play a round to its end on exactly these cards, and return what a bet of 10 wins."""
    play = Round(rules, Shoe.stacked(cards), bet=10, scorer=scorer)
    for action in actions.split():
        if action.startswith("!"):
            before = visible(play)
            with pytest.raises(ValueError, match=f"cannot {action[1:]}"):
                play.play(action[1:])
            assert visible(play) == before
        else:
            play.play(action)
    assert play.is_over and not play.actions
    on_table = [card for hand in (*play.hands, play.dealer) for card in hand]
    assert sorted(map(repr, on_table)) == sorted(map(repr, Hand.parse(cards)))
    return play.net


@pytest.mark.parametrize("row", rows("simple_rounds.csv"), ids=lambda row: row["cards"])
def test_simple_rounds(row):
    rules = {"CHASE": CHASE, "FRIENDLY": FRIENDLY}[row["rules"]]
    assert replay(rules, row["cards"], row["actions"], SCORERS[row["scorer"]]) == int(row["net"])


@pytest.mark.parametrize("row", rows("casino_rounds.csv"), ids=lambda row: row["case"])
def test_casino_rounds(row):
    rules = casino_with(dict(change.split("=") for change in row["changes"].split()))
    assert replay(rules, row["cards"], row["actions"]) == int(row["net"])


@pytest.mark.parametrize(
    ("changes", "cards", "actions", "net"),
    [
        ({}, "K 10 6 10 9 9 10", "split stand stand", 20),
        ({}, "A A 6 10 A A 10", "split", 20),
        ({}, "8 8 6 10 8 8 8 10 10 10 10", "split split split !split stand stand stand stand", 40),
        ({"surrender": True}, "8 8 10 9 8 9", "split !surrender stand stand", -20),
        ({"surrender": True}, "10 6 A 9", "!surrender decline surrender", -5),
        ({"surrender": True}, "10 2 10 9 2", "hit !surrender stand", -10),
        ({"dealer": "hits_soft_17"}, "10 8 10 7", "stand", 10),
        ({"dealer": "hits_soft_17"}, "10 8 6 A 10", "stand", 10),
        ({"dealer": "hits_soft_17"}, "10 8 6 A 2", "stand", -10),
        ({"ties": "dealer"}, "A K K A", "", -10),
        ({"ties": "player"}, "A K K A", "", 10),
        ({"on_21": "wins"}, "6 5 10 6 K", "double", 20),
        ({"on_21": "asks"}, "6 5 10 7 K A", "hit hit", -10),
    ],
)
def test_corners_of_the_rules(changes, cards, actions, net):
    assert replay(replace(CASINO, **changes), cards, actions) == net


@pytest.mark.parametrize(("rules", "showing"), [(CASINO, 1), (FRIENDLY, 0)])
def test_hidden_cards_stay_hidden(rules, showing):
    first, second = (Round(rules, Shoe.stacked(f"10 6 9 {hole}")) for hole in "2K")
    assert len(first.dealer) == showing
    assert visible(first) == visible(second)


def test_actions_are_read_in_any_case_and_typos_get_a_suggestion():
    play = Round(CASINO, Shoe.stacked("10 6 9 8"))
    with pytest.raises(ValueError, match="Did you mean 'stand'"):
        play.play("stnad")
    assert (play.why_not("Hit"), play.cost("Double")) == (None, 10)
    play.play(" STAND ")
    assert play.net == -10


def test_a_scorer_that_never_reaches_17_cannot_hang_the_dealer():
    play = Round(CASINO, Shoe(seed=1), scorer=lambda cards: 5)
    with pytest.raises(ValueError, match="might never end"):
        play.play("stand")
    assert (play.is_over, play.net) == (True, 0)


def test_a_scorer_cannot_disturb_the_hand():
    def greedy(cards):
        total = Hand(cards).total
        cards.clear()
        return total

    assert replay(CASINO, "10 6 9 8 4", "hit stand", greedy) == 10


def test_a_copy_plays_on_by_itself():
    original = Round(CASINO, Shoe.stacked("8 8 10 7 3 9 K"))
    before, twin = visible(original), copy(original)
    for dealt in twin, original:
        assert visible(original) == before
        for action in "split", "hit", "stand", "stand":
            dealt.play(action)
    assert visible(twin) == visible(original) and twin.net == 20
