"""The judges of lessons 4 to 6 name no cause for a mistake that they do not know."""

import pytest

from blackjack.exercises import check
from tests.wrong_answers.dealer import dealer_who
from tests.wrong_answers.odds import dealer

UNKNOWN_MISTAKES = [
    # On the first hand that it gets wrong, each does just what a known mistake would.
    ("dealer_turn", dealer_who(lambda hand: hand.total < 15), "ends with 10♠ 6♥ 5♦ (21)."),
    ("dealer_turn", dealer_who(lambda hand: hand.total < 19), "ends with 10♠ 7♥ (17)."),
    ("error_bar", lambda results: 0.5, "the right answer is 0.98."),
    ("bust_chance", lambda hard: 4, "4 of the 13 ranks bust it."),
    ("dealer_busts", dealer(ace=lambda had, value: False), "where the dealer draws."),
]


@pytest.mark.parametrize(("name", "answer", "ending"), UNKNOWN_MISTAKES)
def test_an_unknown_mistake_gets_the_counter_example_alone(name, answer, ending):
    assert str(check(name, answer)).endswith(ending)
