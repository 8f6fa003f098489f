"""A betting system, followed within the table's limits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.simulation import follow_system


def always(bet):
    return lambda last_bet, last_result: bet


@pytest.mark.parametrize(
    ("asked", "made", "held"),
    [(25, 25, 0), (10, 10, 0), (110, 110, 0), (5, 10, 1), (-10, 10, 1), (10**400, 110, 1)],
    ids=["within", "least", "most", "small", "negative", "huge"],
)
def test_a_bet_beyond_a_limit_is_held_to_it_and_counted(asked, made, held):
    assert follow_system(always(asked), [1, -1]) == ([100, 110, 110 - made], [10, made], held)


def test_a_bet_that_is_never_made_is_not_counted():
    assert follow_system(always(500), [1]).held == 0
    assert follow_system(always(500), [-1, 1], chips=15) == ([15, 5], [10], 0)


@pytest.mark.parametrize(("chips", "after"), [(20, [40, 0]), (19, [29, 9])])
def test_a_double_needs_the_chips_for_both_bets(chips, after):
    assert [follow_system(always(10), [result], chips).history[-1] for result in (2, -2)] == after


@pytest.mark.parametrize("bet", [None, "10", float("nan"), ...])
def test_what_is_not_a_number_is_refused_with_the_call_that_gave_it(bet):
    def careless(last_bet, last_result):
        return bet

    with pytest.raises(ValueError, match=r"must return a number, but careless\(10, -1\) returned"):
        follow_system(careless, [-1, 1])


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="system must be a function"):
        follow_system(10, [1])
    with pytest.raises(ValueError, match="chips must be a whole number"):
        follow_system(always(10), [1], chips=-1)


@given(st.floats(allow_nan=False), st.lists(st.sampled_from([-4, -2, -1, -0.5, 0, 1, 1.5, 2])))
def test_no_system_can_lose_more_than_the_player_has(bet, results):
    played = follow_system(always(bet), results)
    assert min(played.history) >= 0
    assert all(10 <= made <= had for made, had in zip(played.bets, played.history, strict=False))
