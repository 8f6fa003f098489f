"""A judge explains the right result, and guesses at no cause for a wrong one."""

from collections import Counter

import pytest

from blackjack.exercises import check
from blackjack.scoring import best_total
from tests.exercises.judges.wrong_answers.dealer import dealer_who
from tests.exercises.judges.wrong_answers.odds import dealer

pytestmark = pytest.mark.usefixtures("any_code_allowed")


def wrong_on(ranks):
    return lambda cards: best_total(cards) * ([card.rank for card in cards] != ranks.split())


ENDINGS = [
    ("total", wrong_on("A"), "the right answer is 11."),
    ("total", wrong_on("A A"), "is 12. That is 11 + 1."),
    ("total", wrong_on("A 2 Q"), "is 13. That is 1 + 2 + 10: an ace as 11 would bust it."),
    ("total", wrong_on("K Q 5"), "That is 10 + 10 + 5: a bust hand has its lowest total."),
    (
        "dealer_turn",
        dealer_who(lambda hand: hand.total < 19),
        "ends with 10♠ 7♥ (17). A dealer draws until the total is 17 or more.",
    ),
    ("dealer_turn", lambda hand, shoe: hand + [hand[0]], "ends with 10♠ 6♥ 5♦ (21)."),
    ("four_card_orders", Counter(), "has read it, make it again."),
    ("error_bar", lambda results: 0.5, "0.98. Their stdev is 1, and the bar is 1.96 × stdev ÷ √4."),
    ("bust_chance", lambda hard: 4, "4 of the 13 ranks bust it: 10 J Q K."),
    (
        "dealer_busts",
        dealer(values=range(1, 11)),
        "After a two, (18, False) gives 0. After each of the four tens, (26, False) gives 1.",
    ),
]


@pytest.mark.parametrize(("name", "answer", "ending"), ENDINGS)
def test_a_verdict_ends_with_the_working_of_the_right_result(name, answer, ending):
    assert str(check(name, answer)).endswith(ending)
