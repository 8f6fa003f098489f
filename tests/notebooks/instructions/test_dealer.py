"""What lesson 4 tells its reader to do."""

from ast import literal_eval

import pytest

from tests.notebooks.instructions.following import Lesson, shown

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
    lesson.add(lesson.snippet("run this in a new cell"), after=lesson.cell("def draws_another"))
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


def test_each_rule_gains_what_the_text_says(lesson):
    cells = ["{chasing[1]", "to_17 = ", "With the ties"]
    wins = [int(shown(lesson.cell(text))[-3:-1]) for text in cells]
    lesson.says(f"| chases | the dealer | {wins[0]}% | |")
    lesson.says(f"| draws to 17 | the dealer | {wins[1]}% | {wins[1] - wins[0]} |")
    lesson.says(f"| draws to 17 | you | {wins[2]}% | {wins[2] - wins[1]} |")
    assert wins == [37, 43, 57]


def test_a_dealer_who_hits_soft_17_changes_little(lesson):
    stands, hits = literal_eval(shown(lesson.cell("def hits_soft_17")))
    assert 0 < stands - hits < 200
