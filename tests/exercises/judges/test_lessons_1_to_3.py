"""What tests/exercises/judges/wrong_answers cannot say about the judges of lessons 1 to 3."""

from random import Random

import pytest

from blackjack.cards import VALUES
from blackjack.exercises import check
from tests.helpers import aces_last, always_eleven, running

pytestmark = pytest.mark.usefixtures("any_code_allowed")


@pytest.mark.parametrize(
    ("scorer", "cards", "aces"), [(always_eleven, 2, 2), (running, 3, 1), (aces_last, 3, 2)]
)
def test_the_counter_example_is_the_smallest_and_is_drawn(scorer, cards, aces):
    result = check("total", scorer)
    assert (len(result.cards), sum(card.rank == "A" for card in result.cards)) == (cards, aces)
    assert "<img" in result._repr_html_()


@pytest.mark.parametrize("salt", range(5))
def test_a_fair_shuffle_passes_whatever_numbers_come_up(salt):
    def shuffled(cards, rng):
        return Random(rng.getrandbits(64) + salt).sample(cards, len(cards))

    assert check("shuffled", shuffled).passed


@pytest.mark.parametrize("name", ["plain_card", "card_class", "shoe_class"])
def test_a_class_with_no_methods_is_not_started(name):
    assert check(name, type("Blank", (), {})).status == "not started"


def test_storing_a_variable_from_outside_under_its_own_name_is_no_slip():
    class PlainCard:
        def __init__(self, rank, suit):
            self.rank, self.suit, self.VALUES = rank, suit, VALUES

        def value(self):
            return self.VALUES["A"]

    assert check("plain_card", PlainCard).message.endswith("but the right answer is 2.")
