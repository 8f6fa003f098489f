"""What lesson 1 tells its reader to do, and the numbers that its text gives."""

import pytest

from tests.notebooks.instructions.following import Lesson, shown

EXERCISES = ["face_cards", "card_values", "plain_card", "card_class", "make_deck", "ways_to_make"]


@pytest.fixture(scope="module")
def solved():
    lesson = Lesson("01_deck")
    last = [lesson.solve(name) for name in EXERCISES][-1]
    lesson.add("ways_to_make(21), ways_to_make(22)", after=last)
    lesson.run()
    return lesson


def test_the_lesson_runs_on_the_readers_own_pieces(solved):
    page = solved.page()
    assert (page.count("Using your answer"), page.count("Using our answer")) == (4, 0)
    assert shown(solved.cell("here == there")) == "True"
    assert shown(solved.cell("scorecard(")).startswith("5 of 5 correct, and 1 stretch.")


@pytest.mark.parametrize("whose", ["yours", "ours"])
def test_the_queen_is_missing_until_cards_can_be_equal(solved, whose):
    lesson = solved if whose == "yours" else Lesson("01_deck")
    assert shown(lesson.cell("in plain_deck")).endswith("False")
    assert shown(lesson.cell("for card in hand")).endswith("([Q♥, 7♣, 3♦], 20)")
    assert shown(lesson.cell("deck = make_deck(")) == "True"
    assert shown(lesson.cell("tens = ")).count(" of ") == 16


def test_ways_to_make_21(solved):
    solved.says("add a cell and try `ways_to_make(21)`")
    solved.says("21 can be made in 64 ways")
    assert shown(solved.cell("ways_to_make(21)")) == "(64, 6)"


def test_the_readers_card_is_in_a_deck_that_was_lent():
    lesson = Lesson("01_deck")
    lesson.solve("card_class")
    cell = lesson.cell("deck = make_deck(")
    lesson.run(up_to=cell)
    assert "Using our answer to make_deck" in lesson.page() and shown(cell) == "True"
