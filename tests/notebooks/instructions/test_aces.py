"""What lesson 3 tells its reader to do, and the numbers that its text gives."""

import pytest

from tests.notebooks.instructions.following import Lesson, shown

DEAL_AND_HIT = """table = _
table.buttons["Deal"].click()
table.buttons["Hit"].click()
table.game.round.hands, int(table.game.round.net)"""


@pytest.fixture(scope="module")
def solved():
    lesson = Lesson("03_aces")
    for name in "adding_card", "break_running", "mistakes", "total", "is_soft", "sum_any_order":
        lesson.solve(name)
    lesson.add(DEAL_AND_HIT, after=lesson.cell("Table("))
    lesson.run()
    return lesson


def test_the_lesson_runs_on_the_readers_own_pieces(solved):
    assert solved.page().count("Using your answer") == 3
    assert shown(solved.cell("Hand(cards).total")) == "True"
    assert shown(solved.cell("scorecard(")).startswith("5 of 5 correct, and 1 stretch.")


def test_deal_and_hit_rob_the_player(solved):
    solved.says("You will have an ace and a two, which no card can bust, so press **Hit**.")
    played = shown(solved.cell("table = _"))
    assert "[A♠ 2♥ Q♠]" in played and played.endswith("-10)")


def test_the_readers_pieces_find_the_twelve_hands(solved):
    solved.says("Only 12 hands in 2,197.")
    assert shown(solved.cell("__name__")).splitlines() == [
        "Mistakes:",
        "always_eleven is wrong on 385",
        "running_total is wrong on 244",
        "aces_last is wrong on 12",
    ]


def test_the_ace_is_seen_to_choose_too_early(solved):
    solved.says("Look at the last turn. The queen makes 23")
    steps = shown(solved.cell("watch(card_by_card"))
    assert "so_far = 11 (was 0)" in steps and steps.endswith("returns 23")
    assert len(steps.splitlines()) <= 12  # So that the steps and their text share a window.


def test_the_stored_picture_is_the_hand_that_was_lost():
    picture = Lesson("03_aces").cell("Table(").outputs[0].data["text/html"]
    assert "You: 23, bust (Ace of Spades, Two of Hearts, Queen of" in picture
