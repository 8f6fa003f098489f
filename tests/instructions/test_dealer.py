"""What lesson 4 tells its reader to do."""

import pytest

from tests.instructions.following import Lesson, shown

KEYBOARD = """
typed = ["H", " hit ", "what?", "", "s"]


def input(question):
    print(question + typed[0])
    return typed.pop(0)


usual_shoe = Shoe
Shoe = lambda: usual_shoe.stacked("2♠ 3♠ K♥ 8♥ 4♠ 10♠")
"""


@pytest.fixture(scope="module")
def lesson():
    """The lesson, run by a reader who writes every piece and then plays."""
    lesson = Lesson("04_dealer")
    for name in "dealer_turn", "hits_soft_17", "who_won", "play_round", "longest_dealer":
        lesson.solve(name)
    lesson.add(KEYBOARD, after=lesson.cell("def ask_me"))
    playing = lesson.replace("playing = False", "playing = True")
    lesson.add("Shoe = usual_shoe", after=playing)
    lesson.add("percents[3:6]", after=lesson.cell("def bust_share"))
    lesson.run()
    return lesson


def test_changing_false_to_true_plays_a_round_whatever_is_typed(lesson):
    lesson.says("In the next cell, change `False` to `True`, and run it")
    question = "The dealer shows the King of Hearts. Hit or stand? "
    assert shown(lesson.cell("playing = True")).splitlines() == [
        f"You have 5 (2♠ 3♠). {question}H",
        f"You have 9 (2♠ 3♠ 4♠). {question} hit ",
        f"You have 19 (2♠ 3♠ 4♠ 10♠). {question}what?",
        "Type h to hit, or s to stand.",
        f"You have 19 (2♠ 3♠ 4♠ 10♠). {question}",
        "Type h to hit, or s to stand.",
        f"You have 19 (2♠ 3♠ 4♠ 10♠). {question}s",
        "You have 19 (2♠ 3♠ 4♠ 10♠), dealer 18 (K♥ 8♥). You win.",
    ]


@pytest.mark.parametrize("name", ["dealer_turn", "who_won", "play_round"])
def test_the_lesson_runs_on_the_readers_piece(lesson, name):
    assert f"Using your answer to {name}" in shown(lesson.cell(f'yours_or_ours("{name}")'))


def test_the_readers_pieces_give_the_figures_in_the_text(lesson):
    for text in "stand_on_18(chase_18)", "def agree":
        assert shown(lesson.cell(text)) == shown(Lesson("04_dealer").cell(text))
    assert shown(lesson.cell("scorecard(")).startswith("5 of 5")


def test_the_bars_are_as_high_as_the_text_says(lesson):
    lesson.says("the dealer busts about 42% of the time. With a seven it is only 26%.")
    assert shown(lesson.cell("percents[3:6]")) == "[42, 42, 26]"
