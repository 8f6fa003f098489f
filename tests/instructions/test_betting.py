"""Lesson 9's instructions, in one run, as its solving is too slow to repeat."""

import pytest

from scripts.solutions import solution
from tests.instructions.following import Lesson, shown

CROSSINGS = """
for line in plt.gca().lines[1:]:
    crossing = next(n for n, share in line.get_xydata() if share < 0.5)
    print(line.get_label(), 0 <= crossing - median(lasted[line.get_label()]) <= 5)
"""
OWN_SYSTEM = """
def press_on(last_bet, last_result):
    return last_bet + 10 if last_result > 0 else 10

systems = {
    "mine": press_on,
    "negative": lambda bet, result: -10,
    "zero": lambda bet, result: 0,
    "nan": lambda bet, result: float("nan"),
    "huge": lambda bet, result: 10**400,
    "ten more after a loss": lambda bet, result: bet + 10 if result < 0 else bet - 10,
"""
NAMES = ["mine", "negative", "zero", "nan", "huge", "ten more after a loss", "flat", "doubling"]
BAD_BETS = """
print(min(min(visit.history) for visit in visits) >= 0)
print(lasted["negative"] == lasted["zero"] == lasted["nan"] == lasted["flat"])
for bet in None, "10":
    try:
        play_with(lambda *_: bet, [1, 1])
    except ValueError as error:
        print(error)
"""
PLAY = """
for label in "Deal", "Stand", "Deal", "Deal":
    table.buttons[label].click()
assert table.game.in_play
import re
from blackjack.table.corners import shoe_html
print(re.sub("<.*?>", "", shoe_html(table._session, show_count=True)).replace("−", "-"))
"""


@pytest.fixture(scope="module")
def lesson():
    lesson = Lesson("09_betting")
    gap = "# Your curves, the names of the axes and the legend go here."
    folded = lesson.cells[lesson.cells.index(lesson.cell(gap)) + 1]
    lesson.replace(gap, solution(folded) + CROSSINGS)
    lesson.replace("systems = {", OWN_SYSTEM)
    lesson.add(BAD_BETS, after=lesson.cell("per chip bet"))
    panels = lesson.cell("plt.subplot(")
    titles = "print([panel.get_title() for panel in plt.gcf().axes])\nplt.show()"
    panels.source = panels.source.replace("plt.show()", titles)
    lesson.solve("my_ramp", "def my_ramp(count):\n    return 11 if count >= 5 else 10")
    priced = lesson.cell("The ramp wins")
    raised = lesson.add(
        'check("my_ramp", lambda count: 100 if count >= 2 else 10)  # Raised.', after=priced
    )
    lesson.add(priced.source + "  # Again.", after=raised)
    lesson.add(PLAY, after=lesson.cell("table = Table("))
    lesson.run()
    return lesson


def test_the_readers_own_curves_cross_one_half_at_their_medians(lesson):
    lesson.says("each curve should cross the dashed line at its median")
    assert shown(lesson.cell("plt.legend()")).startswith(
        "".join(f"{name} True\n" for name in NAMES)
    )


def test_the_readers_own_system_loses_the_same_share(lesson):
    lesson.says("Write a system of your own above the line `systems = ...`")
    rows = shown(lesson.cell("per chip bet")).splitlines()[1:]
    assert [row[33:] for row in rows] == [f"-0.50%  {name}" for name in NAMES]


def test_the_readers_own_system_is_in_the_plot(lesson):
    assert shown(lesson.cell("plt.subplot(")).startswith(str(NAMES))


def test_a_bad_bet_gets_the_tables_rule_or_a_refusal(lesson):
    assert shown(lesson.cell("for bet in None")).splitlines() == [
        "True",
        "True",
        "A system must return a number, not None.",
        "A system must return a number, not '10'.",
    ]


def test_a_timid_ramp_wins_once_its_high_bets_are_raised(lesson):
    lesson.says("raise its bets at the high counts, and run both cells again")
    timid, raised = (shown(cell) for cell in lesson.cells if "The ramp wins" in cell.source)
    assert "The ramp wins -" in timid and "The ramp wins +" in raised


def test_the_readers_count_agrees_with_the_table_in_the_middle_of_a_round(lesson):
    lesson.says("even in the middle of a round")
    running, true = shown(lesson.cell("seen = table.game.seen")).splitlines()[-2:]
    at_the_table = shown(lesson.cell("shoe_html"))
    assert running in at_the_table and " ".join(true.split()) in at_the_table
