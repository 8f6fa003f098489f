"""What lesson 6 tells its reader to do."""

import re

import pytest

from tests.notebooks.instructions.following import Lesson, shown


@pytest.fixture(scope="module")
def lesson():
    """The lesson, run by a reader who writes the recursion and tries all that it suggests."""
    lesson = Lesson("06_odds")
    lesson.solve("dealer_busts")
    lesson.replace('"8 8"', '"4 4 8"')
    lesson.replace("decks=1),", 'decks=1),\n    "Ties lose": replace(CASINO, ties="dealer"),')
    lesson.run()
    return lesson


def figures(text):
    return [float(number) for number in re.findall(r"[+-]?\d+\.\d+", text)]


def test_the_readers_recursion_is_within_a_quarter_point_of_six_decks(lesson):
    lesson.says("They agree to within a quarter of a percentage point.")
    assert "Using your answer to dealer_busts" in lesson.page()
    chances = figures(shown(lesson.cell("six decks")))
    assert len(chances) == 20 and chances[::2] == pytest.approx(chances[1::2], abs=0.25)


def test_another_hand_in_the_cell_above_finds_the_exception(lesson):
    lesson.says('Put other hands in place of `"8 8"` in the cell above')
    hit, stand = figures(shown(lesson.cell('"4 4 8"')))
    assert stand > hit


def test_each_rule_has_the_price_that_the_text_gives_and_another_can_be_added(lesson):
    lesson.says("it makes the house edge more than four times as big")
    lesson.says('Add a line to `variants`, and find the price of `ties="dealer"`.')
    perfect = figures(shown(lesson.cell("def copy_dealer")))[1]
    six_to_five, _, one_deck, ties_lose = figures(shown(lesson.cell("variants = ")))
    assert 4 < (perfect + six_to_five) / perfect < 5
    assert ties_lose < 0 < one_deck


@pytest.mark.parametrize(
    ("words", "code", "figure"),
    [
        ("the dealer busts 42.3% of the time", "six decks", "42.28%"),
        ("wins 0.70 chips", "def winnings", "0.704"),
        ("Standing on 16 against a ten loses 0.58", "def winnings", "-0.576"),
        ("Hitting 16 against a ten loses 0.57", "def hit_value", "-0.569"),
        ("Against a two up to a six.", "def best_move", "13  S  S  S  S  S  ·"),
        ("loses 0.4 chips in every 100", "def copy_dealer", "-0.403%"),
        ("Chase takes a fifth of every bet", "games = ", "-20.39%"),
        ("Only in Friendly", "games = ", "-0.40%\nFriendly   +"),
    ],
)
def test_the_text_gives_the_figures_that_its_cells_show(lesson, words, code, figure):
    lesson.says(words)
    assert figure in shown(lesson.cell(code))
