import re
from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Hand, Rules
from blackjack.chart import pair_row, total_row, value_name
from blackjack.odds import basic_strategy, costliest_mistakes, expected_return
from tests.helpers import copy_dealer


def is_about(mistake, hand, up, actions):
    """Read a row's words as a student would."""
    row, longer, only = re.fullmatch(
        r"(\w+ \w+)( of 3 or more cards)?(?: \(only (.*)\))?", mistake.hand
    ).groups()
    named = only and [sorted(map(int, Hand.parse(cards))) for cards in only.split(", ")]
    return (
        mistake.up == (up and value_name(up))
        and row
        == (pair_row(hand[0]) if "split" in actions else total_row(hand.total, hand.is_soft))
        and not (longer and len(hand) == 2)
        and (not only or sorted(map(int, hand)) in named)
    )


def following(mistake, strategy):
    def mended(hand, up, actions):
        if mistake.better in actions and is_about(mistake, hand, up, actions):
            return mistake.better
        return strategy(hand, up, actions)

    return mended


def reckless(hand, up, actions):
    """It stands too soon, and ruins any hand that is advised to hit."""
    return "stand" if len(hand) == 2 else "hit"


def one_of_each_kind(mistakes):
    kinds = {(m.hand[:4], m.hand[8:10], m.played, m.better): m for m in mistakes}
    return list(kinds.values())


@pytest.mark.parametrize(
    ("rules", "make"),
    [
        (CASINO, basic_strategy),
        (Rules(decks=1, max_hands=2), lambda rules: copy_dealer),
        (replace(CHASE, double=True), lambda rules: reckless),
        (FRIENDLY, lambda rules: copy_dealer),
    ],
)
@pytest.mark.slow
def test_following_a_row_to_the_letter_improves_the_strategy(rules, make):
    strategy = make(rules)
    before, mistakes = expected_return(rules, strategy), costliest_mistakes(rules, strategy, None)
    assert mistakes
    for mistake in one_of_each_kind(mistakes):  # The cheapest of each, which is the closest call.
        assert expected_return(rules, following(mistake, strategy)) > before, mistake


def test_advice_for_some_sixteens_names_them():
    first = costliest_mistakes(CASINO, basic_strategy(CASINO))[0]
    assert first[:4] == ("hard 16 (only 4 5 7, A 5 10, 3 5 8, 4 4 8)", "10", "hit", "stand")


@pytest.mark.parametrize(
    ("row", "up", "wrong", "found"),
    [
        ("hard 17", "10", "hit", [("hard 17", "stand")]),
        ("pair 5", "6", "stand", [("pair 5", "double")]),
        ("hard 11", "6", "stand", [("hard 11", "double"), ("hard 11 of 3 or more cards", "hit")]),
    ],
)
def test_a_changed_cell_is_found_as_the_costliest_mistake(row, up, wrong, found):
    chart = basic_strategy(CASINO)
    chart[row, up] = wrong
    mistakes = costliest_mistakes(CASINO, chart, len(found))
    assert [m[:4] for m in mistakes] == [(hand, up, wrong, better) for hand, better in found]


def split_everything(hand, up, actions):
    return "split" if "split" in actions else copy_dealer(hand, up, actions)


@pytest.mark.slow
def test_every_row_costs_something_and_names_another_move():
    mistakes = costliest_mistakes(CASINO, split_everything, count=None)
    assert "0.000 per" not in repr(mistakes)
    assert all(m.better in {"hit", "stand", "double", "split"} - {m.played} for m in mistakes)
    assert [m.cost for m in mistakes] == sorted((m.cost for m in mistakes), reverse=True)


@pytest.mark.parametrize("rules", [CASINO, CHASE, FRIENDLY])
def test_the_rows_make_up_nearly_all_of_the_gap_to_best_play(rules):
    total = sum(mistake.cost for mistake in costliest_mistakes(rules, copy_dealer, count=None))
    gap = expected_return(rules) - expected_return(rules, copy_dealer)
    assert 0.95 * gap < total <= gap + 1e-12


def test_a_strategy_need_not_answer_for_hands_that_it_never_meets():
    def doubles_eleven(hand, up, actions):
        return "double" if hand.total == 11 else "stand"

    assert "hit" in [mistake.better for mistake in costliest_mistakes(CASINO, doubles_eleven)]
