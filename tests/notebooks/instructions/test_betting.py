"""Lesson 9's instructions, in one run, as its solving is too slow to repeat."""

import pytest

from tests.notebooks.instructions.following import Lesson, shown

OWN_SYSTEM = """
systems = {
    "mine": lambda bet, result: bet + 10 if result > 0 else 10,
    "timid": lambda bet, result: 5,
    "huge": lambda bet, result: 10**400,
"""
NAMES = ["mine", "timid", "huge", "flat", "doubling"]
# The last figure is the chance that a walk with this gain and variance ever falls by 1,000.
OUR_RAMP = """
from math import exp, hypot
gain = price(my_ramp, rows)
margin = hypot(*(row.share * my_ramp(row.true_count) * row.margin for row in rows))
variance = sum(row.share * (row.stdev * my_ramp(row.true_count)) ** 2 for row in rows)
print(f"{gain:.2f} ± {margin:.2f}", exp(-2000 * gain / variance) > 0.5)
"""
PLAY = """
for label in "Deal", "Stand", "Deal", "Deal":
    table.buttons[label].click()
assert table.game.in_play
import re
felt = "".join(getattr(part, "value", "") for part in table.children[1:])
print(re.sub("<.*?>", "", felt).replace("−", "-"))
"""


@pytest.fixture(scope="module")
def lesson():
    lesson = Lesson("09_betting")
    lesson.replace("systems = {", OWN_SYSTEM)
    legend = "print([text.get_text() for text in plt.gca().get_legend().texts])\nplt.show()"
    plot = lesson.cell("plt.legend(")
    plot.source = plot.source.replace("plt.show()", legend)
    priced = last = lesson.cell("This ramp wins")
    last = lesson.add(OUR_RAMP, after=last)
    for ramp in "11 if count >= 5 else 10", "100 if count >= 2 else 10":
        checked = f'check("my_ramp", lambda count: {ramp})\nmy_ramp = yours_or_ours("my_ramp")'
        last = lesson.add(f"{checked}\n{priced.source}", after=last)
    lesson.add(PLAY, after=lesson.cell("table = Table("))
    lesson.run()
    return lesson


def test_the_readers_own_system_loses_the_same_share_and_is_told_of_held_bets(lesson):
    lesson.says("Write a system of your own above the line `systems = ...`")
    rows = [row.split()[2:] for row in shown(lesson.cell("per chip bet")).splitlines()[1:]]
    assert [(rate, name) for rate, _, name in rows] == [("-0.50%", name) for name in NAMES]
    assert [name for _, held, name in rows if held != "0"] == ["timid", "huge"]


def test_the_visits_say_how_many_bets_were_held(lesson):
    lines = shown(lesson.cell("held to the limits")).splitlines()
    held = dict(zip(NAMES, (int(line.split()[0]) for line in lines[1::2]), strict=True))
    assert held["flat"] == 0 and held["timid"] > held["doubling"] > 0


def test_the_readers_own_system_is_in_the_plot(lesson):
    assert shown(lesson.cell("plt.legend(")).startswith(str(NAMES))


def test_our_ramp_wins_what_the_text_says_and_most_counters_lose_their_chips(lesson):
    lesson.says("wins 0.10 ± 0.04 chips a round")
    lesson.says("most counters who bring 1,000 chips lose them all")
    assert shown(lesson.cell("import exp, hypot")) == "0.10 ± 0.04 True"


def test_a_timid_ramp_wins_once_its_high_bets_are_raised(lesson):
    lesson.says("raise its bets at the high counts, and run its cells again")
    assert "This ramp wins -" in shown(lesson.cell("11 if count"))
    assert "This ramp wins +" in shown(lesson.cell("100 if count"))


def test_the_readers_count_agrees_with_the_table_in_the_middle_of_a_round(lesson):
    lesson.says("even in the middle of a round")
    running, true = shown(lesson.cell("seen = table.game.seen")).splitlines()[-2:]
    at_the_table = shown(lesson.cell("felt = "))
    assert running in at_the_table and " ".join(true.split()) in at_the_table
