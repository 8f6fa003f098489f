"""Lesson 7, followed to the letter."""

import re

import pytest

from tests.notebooks.instructions.following import Lesson, shown

# Clicks as the browser sends them, whether or not the button is greyed out.
PLAY = """
buttons = {button.description: button for button in table.children[0].children}
screen = table.children[1]

def ready():
    return [name for name in buttons if not buttons[name].disabled]

def click_twice(name):
    buttons[name].click()
    buttons[name].click()

assert ready() == ["Hit", "Stand"] and "20 chips" in screen.value
click_twice("Stand")
assert ready() == ["Deal"] and "Winnings" in screen.value
click_twice("Deal")
assert ready() == ["Hit", "Stand"]
while ready() != ["Top up"]:
    click_twice(ready()[0])  # Hitting for ever loses every round.
assert ">0 chips" in screen.value
click_twice("Top up")
print(ready(), "30 chips" in screen.value)
"""


def test_the_mistake_prints_an_error_for_each_click_and_counts_one():
    lesson = Lesson("07_table")
    code = lesson.snippet("each click prints an error")
    cell = lesson.add(f"{code}print(len(clicks))", after=lesson.cell('"count_clicks", prediction'))
    cell.metadata.tags = ["raises-exception"]
    lesson.run(up_to=cell)
    assert shown(cell) == "'NoneType' object is not callable" * 2 + "1"


def test_the_readers_hit_button_can_be_tried_in_a_new_cell():
    lesson = Lesson("07_table")
    code = lesson.snippet("try your button").replace("StillBox(", "box = StillBox(")
    cell = lesson.add(
        f"{code}box.children[1].click()\nprint(score.value)", lesson.solve("hit_button")
    )
    lesson.run(up_to=cell)
    assert re.fullmatch(r"You have \d+\.", shown(cell))


@pytest.mark.parametrize("whose", ["your", "our"])
def test_the_table_plays_down_to_no_chips_and_tops_up(whose):
    lesson = Lesson("07_table")
    lesson.says("When you have played enough, hit until your chips are gone, and top up.")
    if whose == "your":
        lesson.solve("press")
        lesson.solve("redraw")
    table = lesson.cell("table = make_table")
    cell = lesson.add(PLAY, after=table)
    lesson.run(up_to=cell)
    assert lesson.page().count(f"Using {whose} answer") == 2
    assert shown(cell) == "['Deal'] True"


def test_the_big_table_runs_alone_as_its_picture_says():
    lesson = Lesson("07_table")
    cell = lesson.cell("Run this cell to play.")
    lesson.run(only=[cell])
    assert shown(cell) == "A blackjack table. Run this cell to play."
    lesson.says("Your first hand will be 16 against a king.")
    assert re.search(r"King of \w+, a face-down card\) You: 16", cell.outputs[0].data["text/html"])
