"""What lesson 3 tells its reader to do, and the numbers that its text gives."""

import pytest

from tests.instructions.following import Lesson, shown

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
    assert shown(solved.cell("Hand(cards).total")) == "Using your answer to total.\nTrue"
    assert shown(solved.cell("scorecard(")).startswith("6 of 6 correct.")


def test_deal_and_hit_rob_the_player(solved):
    solved.says("You will have an ace and a two, which no card can bust, so press **Hit**.")
    played = shown(solved.cell("table = _"))
    assert "[A♠ 2♥ Q♠]" in played and played.endswith("-10)")


def test_the_readers_pieces_find_the_twelve_hands(solved):
    solved.says("Only 12 hands in 2,197.")
    assert shown(solved.cell("__name__")).splitlines() == [
        "Using your answer to mistakes.",
        "always_eleven is wrong on 385",
        "running_total is wrong on 244",
        "aces_last is wrong on 12",
    ]


def test_the_ace_is_seen_to_choose_too_early(solved):
    solved.says("The ace took 11 at once, while `so_far` was 0.")
    steps = shown(solved.cell("watch(card_by_card"))
    assert "so_far = 11 (was 0)" in steps and steps.endswith("returns 23")
    assert "def __radd__(self, so_far):" in steps  # The reader's own card.
