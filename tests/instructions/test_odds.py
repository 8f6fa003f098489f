"""What lesson 6 tells its reader to do."""

import re

import pytest

from tests.instructions.following import Lesson, shown

MISTAKES = "costliest_mistakes(CASINO, my_strategy)"
PUSH = '"Friendly": FRIENDLY', '"Friendly": replace(FRIENDLY, ties="push")'


@pytest.fixture(scope="module")
def lesson():
    """The lesson, run by a reader who writes the recursion and tries all that it suggests."""
    lesson = Lesson("06_odds")
    lesson.solve("dealer_busts")
    lesson.replace('"8 8"', '"4 4 8"')
    answer = Lesson("05_strategy").solve("beat_the_target").source
    pasted = answer[answer.rindex("def my_strategy") : answer.rindex("check(")]
    lesson.add(pasted + MISTAKES, after=lesson.cell("def watch_dealer"))
    lesson.replace(*PUSH)
    lesson.add("import inspect\nprint(inspect.getsource(Round._move_on))", lesson.cell("_on??"))
    lesson.run()
    return lesson


def figures(text):
    return [float(number) for number in re.findall(r"[+-]?\d+\.\d+", text)]


def test_the_readers_recursion_is_within_a_quarter_point_of_six_decks(lesson):
    lesson.says("They agree to within a quarter of a percentage point.")
    table = shown(lesson.cell('yours_or_ours("dealer_busts")'))
    assert "Using your answer" in table
    chances = figures(table)
    assert len(chances) == 20 and chances[::2] == pytest.approx(chances[1::2], abs=0.25)


def test_another_hand_in_the_cell_above_finds_the_exception(lesson):
    lesson.says('Put other hands in place of `"8 8"` in the cell above')
    hit, stand = figures(shown(lesson.cell('"4 4 8"')))
    assert stand > hit


def test_watch_dealer_is_lesson_fives_and_its_worst_mistakes_are_not_doubling(lesson):
    definition = Lesson("05_strategy").cell("def watch_dealer").source.partition("\n\n")[0]
    lesson.says("Its worst mistakes are all failures to double.")
    rows = shown(lesson.cell(definition)).splitlines()
    assert len(rows) == 5 and all("best is to double" in row for row in rows)


def test_lesson_fives_solution_can_be_pasted_in(lesson):
    lesson.says(f"paste its `def` into a new cell, and run `{MISTAKES}` below it")
    assert shown(lesson.cell(MISTAKES)).count("but best is to") == 10


def test_pushes_turn_the_effect_of_decks_round(lesson):
    lesson.says("change `{}` to `{}`".format(*PUSH))
    one, six = figures(shown(Lesson("06_odds").cell(PUSH[0])))[-2:]
    assert one < six
    one, six = figures(shown(lesson.cell(PUSH[1])))[-2:]
    assert one > six


def test_the_source_holds_a_recursion_with_a_step_and_two_ways_to_stop(lesson):
    lesson.says("Find the step towards the end, and the two cases where it stops.")
    source = shown(lesson.cell("getsource"))
    assert re.search(r"if .*elif .*active \+= 1.*self._move_on\(\)\s+else:", source, re.DOTALL)
