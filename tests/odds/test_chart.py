from dataclasses import replace
from itertools import product

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Card, Hand
from blackjack.odds import Chart, basic_strategy, expected_return
from blackjack.simulation import simulate


@pytest.mark.parametrize(
    ("hand", "up", "actions", "move"),
    [
        ("A 7", "4", "hit stand double", "double"),
        ("A 3 4", "4", "hit stand", "stand"),
        ("A A", "4", "hit stand double split", "split"),
        ("A A", "4", "hit stand", "hit"),
        ("2 2", "4", "hit stand", "hit"),
        ("8 8", "4", "hit stand double", "stand"),
        ("K Q", "A", "insure decline", "decline"),
    ],
)
def test_a_chart_falls_back_on_what_is_legal(hand, up, actions, move):
    assert basic_strategy(CASINO)(hand, up, actions.split()) == move


@pytest.mark.parametrize("rules", [CHASE, FRIENDLY, replace(CASINO, surrender=True)])
def test_any_chart_has_a_legal_answer_in_any_game(rules):
    chart = basic_strategy(rules)
    for first, second, up in product("A258K", "A258K", [None, Card("A", "♠")]):
        for extras in [], ["double"], ["surrender"], ["split"] * (first == second):
            actions = ["hit", "stand", *extras]
            assert chart(Hand.parse(f"{first} {second}"), up, actions) in actions


def test_changing_a_chart_changes_no_other():
    chart = basic_strategy(CASINO)
    mine = chart.copy()
    mine["Pair A", "king"] = "Ds"
    assert (mine["pair A", 10], chart["pair A", 10]) == ("Ds", "P")
    assert chart["pair K", 11] == chart["pair 10", "A"]
    assert chart == basic_strategy(CASINO) != mine


@pytest.mark.parametrize(
    ("cell", "move", "cause"),
    [
        (("hard16", "10"), "S", "Did you mean 'hard 16'"),
        (("hard 16", "10"), "stnd", "Did you mean 'stand'"),
        (("hard 16", "10"), "split", "Only a pair"),
        (("hard 16", 12), "S", "from 1 to 11"),
    ],
)
def test_a_bad_change_is_refused(cell, move, cause):
    with pytest.raises(ValueError, match=cause):
        basic_strategy(CASINO)[cell] = move


def test_a_chart_draws_letters_and_a_legend_with_inline_styles_only():
    html = basic_strategy(CASINO)._repr_html_()
    assert html.count("<td") == (18 + 10 + 10) * 10
    assert "double, or else stand" in html and "surrender" not in html
    assert "<style" not in html and "class=" not in html


def test_with_no_card_up_a_chart_uses_the_tens_column():
    chart = Chart({("hard 16", up): "S" if up == "10" else "H" for up in [*"23456789A", "10"]})
    assert chart(Hand.parse("10 6"), None, ["hit", "stand"]) == "stand"


def test_a_hand_built_chart_reads_words_codes_and_any_spelling_of_a_cell():
    chart = Chart({("Hard 16", 10): "Stand", ("pair 4", "K"): "Ph", ("hard 8", "10"): "stand"})
    assert chart("10 6", "Q", ["hit", "stand"]) == "stand"
    assert chart("4 4", "Q", ["hit", "stand", "split"]) == "split"
    chart["pair 2", "5"] = "ph"
    assert chart["pair 2", 5] == "Ph"
    assert "Ph: split, or else hit" in repr(chart) and ">-<" in chart._repr_html_()


@pytest.mark.parametrize(
    "use",
    [
        lambda chart: chart("10 5", "K", ["hit", "stand"]),
        lambda chart: chart["hard 16", "9"],
        lambda chart: expected_return(CASINO, chart),
        lambda chart: simulate(CASINO, chart, 10),
    ],
)
def test_a_missing_cell_is_named(use):
    with pytest.raises(ValueError, match=r"no move for \w+ \d+ against"):
        use(Chart({("hard 16", "10"): "S"}))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({("hard 16", "10"): "twist"}, "move must be"),
        ({("16", "10"): "S"}, "row must"),
        ({}, "needs"),
    ],
)
def test_a_bad_chart_is_refused_as_it_is_built(cells, cause):
    with pytest.raises(ValueError, match=cause):
        Chart(cells)
