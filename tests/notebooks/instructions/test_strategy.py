"""What lesson 5 tells its reader to do."""

import re

import pytest

from tests.notebooks.instructions.following import Lesson, shown

SIMULATE = "simulate(CASINO, never_bust, rounds=20_000, seed=1)"

EAGER = """
try:
    simulate(CASINO, eager, rounds=2_000, seed=1)
except ValueError as error:
    print(error)
"""

PLAY = """
for game in "Casino", "Chase", "Friendly":
    table.picker.value = game
    table.buttons["Deal"].click()
    while table.game.actions:
        assert not table.buttons["Strategy move"].disabled, game
        before = table.game.round.hands, table.game.actions
        table.buttons["Strategy move"].click()
        assert (table.game.round.hands, table.game.actions) != before, game
    before = table.game.round
    table.buttons["Play 100 rounds"].click()
    assert table.game.round is not before and table.game.round.is_over, game
    print(game, end=" ")
"""

STRATEGIES = ["watch_dealer", "never_bust", "stand_on(15)", "my_strategy"]


@pytest.fixture(scope="module")
def lesson():
    """The lesson, run by a reader who answers everything and tries all that it suggests."""
    lesson = Lesson("05_strategy")
    lesson.add(SIMULATE, after=lesson.solve("never_bust"))
    for name in "error_bar", "stand_on", "beat_the_target":
        lesson.solve(name)
    lesson.add("percents[3:6]", after=lesson.cell("def bust_share"))
    lesson.add(lesson.snippet("def eager") + EAGER, after=lesson.solve("break_strategy"))

    table = lesson.cell("Table(")
    for name in STRATEGIES:
        made = table.source.replace("watch_dealer", name).replace("Table(", "table = Table(")
        lesson.add(f"# Watching {name}\n{made}{PLAY}", after=table)
    lesson.run()
    return lesson


def bar(text):
    """The two ends of the last error bar in some text."""
    mean, margin = map(float, re.findall(r"([+-][\d.]+)% ± ([\d.]+)%", text)[-1])
    return mean - margin, mean + margin


def test_the_bars_overlap_for_never_bust_and_not_for_watch_dealer(lesson):
    lesson.says(f"add a cell and run `{SIMULATE}`")
    low, high = bar(shown(lesson.cell("for n in [200")))
    never_low, never_high = bar(shown(lesson.cell(SIMULATE)))
    assert never_low < high and low < never_high
    lesson.says("This whole bar is above the one for `copy_dealer`")
    assert bar(shown(lesson.cell("def watch_dealer")))[0] > high


def test_the_simulator_repeats_the_readers_own_figures(lesson):
    lesson.says("it should repeat our line for 2,000 rounds")
    line = shown(lesson.cell("for n in [200")).splitlines()[-2]
    theirs = shown(lesson.cell("copy_dealer, rounds=2_000"))
    assert bar(line) == pytest.approx(bar(theirs), abs=0.11)


def test_eager_stops_a_simulation(lesson):
    lesson.says("This strategy stops a simulation with an error")
    assert "eager returned 'double'" in shown(lesson.cell("def eager"))


@pytest.mark.parametrize("name", STRATEGIES)
def test_the_table_plays_each_strategy_in_every_game(lesson, name):
    lesson.says("put its name in place of `watch_dealer` below, and run the cell again")
    assert shown(lesson.cell(f"# Watching {name}")) == "Casino Chase Friendly"


@pytest.mark.parametrize(
    ("words", "code", "figure"),
    [
        ("you lose about 6% of each bet", "Copying the dealer:", "-6.1%"),
        ("On 15 of them", "made money", "15 evenings in 100"),
        ("about 42% of the time. With a seven it is only 26%", "percents[3:6]", "[42, 42, 26]"),
        ("close to the 6.4% that we measured", "One evening:", "6.4%"),
        ("costs you about 8%", "Both bust", " 8% of rounds"),
    ],
)
def test_the_text_gives_the_figures_that_its_cells_show(lesson, words, code, figure):
    lesson.says(words)
    assert figure in shown(lesson.cell(code))
