import pickle
import subprocess
import sys
from dataclasses import astuple, replace
from fractions import Fraction

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Rules


def test_the_three_games():
    simple = (None, False, False, 1, False, False, 0)
    assert astuple(CHASE) == (1, "chases", "dealer", "wins", True, *simple)
    assert astuple(FRIENDLY) == (6, "stands_on_17", "player", "asks", False, *simple)
    casino = (6, "stands_on_17", "push", "stands", True, 1.5, True, True, 4, False, True, 0.75)
    assert astuple(CASINO) == astuple(Rules()) == casino
    assert pickle.loads(pickle.dumps(CHASE)) == CHASE


@pytest.mark.parametrize("pays", [1.2, "6:5", "6/5", Fraction(6, 5)])
def test_six_to_five_is_exact(pays):
    rules = replace(CASINO, blackjack_pays=pays)
    assert rules.blackjack_pays == Fraction(6, 5)
    assert "pays 6:5" in rules._repr_html_()


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"decks": 0}, ValueError, "decks .* from 1 to 8"),
        ({"decks": 10**9}, ValueError, "decks .* from 1 to 8"),
        ({"decks": 10**9000}, ValueError, "decks .* from 1 to 8"),
        ({"decks": 1.5}, ValueError, "decks .* whole number"),
        ({"decks": "6"}, TypeError, "decks"),
        ({"decks": True}, TypeError, "decks"),
        ({"dealer": "hit_soft17"}, ValueError, "Did you mean 'hits_soft_17'"),
        ({"surender": True}, TypeError, "Did you mean 'surrender'"),
        ({"surrender": "no"}, TypeError, "True or False"),
        ({"max_hands": 9}, ValueError, "from 1 to 8"),
        ({"penetration": 75}, ValueError, "from 0 to 1"),
        ({"penetration": float("nan")}, ValueError, "from 0 to 1"),
        ({"blackjack_pays": -1}, ValueError, "from 1 to 10"),
        ({"blackjack_pays": "3:0"}, ValueError, "like '6:5'"),
        ({"dealer": "chases"}, ValueError, "max_hands=1"),
        ({"shows_up_card": False}, ValueError, "insurance=False"),
        ({"blackjack_pays": None}, ValueError, "insurance=False"),
    ],
    ids=lambda _: "",
)
def test_bad_rules_name_the_cause(change, error, cause):
    with pytest.raises(error, match=cause):
        replace(CASINO, **change)


def test_importing_the_game_loads_nothing_heavy():
    code = "import sys, blackjack; print({'numpy', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_division_means_its_fraction():
    assert Rules(blackjack_pays=4 / 3).blackjack_pays == Fraction(4, 3)


@pytest.mark.parametrize(
    ("change", "gained", "lost"),
    [
        ({"surrender": True}, "Surrender as your first move to get half the bet back.", ""),
        ({"max_hands": 1}, "", "Split pairs into up to 4 hands. Aces get one card each."),
        ({"insurance": False}, "", "Insurance against an ace costs half the bet and pays 2:1."),
        ({"double": False}, "", "Double on any two cards: twice the stake, one more card."),
    ],
)
def test_a_rule_is_described_exactly_when_it_holds(change, gained, lost):
    before, after = set(CASINO.describe()), set(replace(CASINO, **change).describe())
    assert ("".join(after - before), "".join(before - after)) == (gained, lost)
