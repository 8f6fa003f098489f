"""Lesson 8, followed to the letter: in the notebook, and at a terminal."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT
from tests.notebooks.instructions.following import Lesson, shown

EXERCISES = ["own_cards", "catch_bugs", "same_game", "read_move", "plays_alone"]
PLAY = """
screen, (deal, hit, stand) = table.children[0], table.children[1].children
for move in [hit, stand] * 10:
    deal.click()
    assert "a face-down card" in screen.value and deal.disabled
    while not move.disabled:
        move.click()
    ended = screen.value
    move.click()  # Too late.
    assert screen.value == ended and "face-down" not in ended and not deal.disabled
    assert move is stand or "You lose 10." in ended
print(game.TITLE)
"""


def retype(old, new):
    """Code that does what a reader does in the editor."""
    return (
        "from pathlib import Path\nfile = Path('my_game.py')\n"
        f"_ = file.write_text(file.read_text('utf-8').replace({old!r}, {new!r}), 'utf-8')"
    )


def typed(words, folder, keys="", flags=()):
    """What the terminal shows for a command that the lesson gives."""
    Lesson("08_your_game").says(f"```text\npython {words}\n```")
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, *flags, *words.split()]
    return subprocess.check_output(
        command, cwd=folder, env=environment, input=keys, encoding="utf-8"
    )


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A reader's folder inside a copy of the project's settings, and their finished lesson."""
    folder = tmp_path_factory.mktemp("project") / "notebooks"
    folder.mkdir()
    shutil.copy(ROOT / "pyproject.toml", folder.parent)
    (folder.parent / "conftest.py").write_text("import a_developers_tool", encoding="utf-8")
    lesson = Lesson("08_your_game")
    lesson.says("change the text of `TITLE`")
    lesson.add(retype("My blackjack", "Ace <high>"), after=lesson.cell("help(my_game"))
    for name in EXERCISES:
        lesson.solve(name)
    lesson.add(PLAY, after=lesson.cell("make_table("))
    lesson.run(folder=folder)
    return folder, lesson


def test_an_import_is_stale_until_it_is_reloaded(finished):
    _, lesson = finished
    assert shown(lesson.cell("The title is now")).endswith("'My blackjack'")
    assert shown(lesson.cell("import reload")) == "'Ace <high>'"


def test_the_finished_lesson_ends_at_a_table_that_plays_the_readers_module(finished):
    _, lesson = finished
    assert shown(lesson.cell("game = game_or_ours")).endswith("Using your game, from my_game.py.")
    assert "Ace &lt;high&gt;" in lesson.cell("make_table(").outputs[-1].data["text/html"]
    assert shown(lesson.cell("deal.click()")) == "Ace <high>"
    assert shown(lesson.cell("scorecard(")).startswith("5 of 5 correct.")


def test_the_seat_waits_twice_and_then_ends_the_round(finished):
    _, lesson = finished
    lesson.says("| Stand | Hit on 9? Hit on 19? | yes, then no: the round ends |")
    assert shown(lesson.cell(".Seat(")).splitlines() == [
        "[] [5♠, 4♠] Your move.",
        "['Hit'] [5♠, 4♠, 10♠] Your move.",
        "['Hit', 'Stand'] [5♠, 4♠, 10♠] You win 10!",
    ]


def test_the_untouched_lesson_ends_at_a_table_that_plays():
    lesson = Lesson("08_your_game")
    cell = lesson.add(PLAY, after=lesson.cell("make_table("))
    lesson.run()
    assert shown(cell) == "My blackjack"


def test_the_module_plays_at_a_terminal_with_nothing_but_python(finished):
    screen = typed("my_game.py", finished[0], "twist\nS\ny\nstand\nn\n", flags=["-S"])
    assert screen.startswith("Ace <high>\n") and "'twist' is not a move" in screen
    assert len(re.findall(r"(You win|A push|You lose)\. Another round", screen)) == 2


def test_pytest_runs_the_readers_tests(finished):
    assert " 7 passed" in typed("-m pytest test_my_game.py", finished[0])


def test_running_it_all_again_keeps_the_files_and_a_reader_with_no_terminal_can_finish(finished):
    folder = shutil.copytree(finished[0], finished[0].with_name("again"))
    lesson = Lesson("08_your_game")
    (advice,) = [cell.source for cell in lesson.cells if "No terminal?" in cell.source]
    code = re.search(r"```python\n(.*?)```", re.sub(r"(?m)^> ?", "", advice), re.DOTALL)[1]
    lesson.says("run `%run my_game.py` in a new cell")
    played = lesson.add(
        "import builtins\nbuiltins.input = lambda question: 's'\n%run my_game.py", lesson.cells[-1]
    )
    passing = lesson.add(code, after=played)
    failing = lesson.add(f"{retype('total += 1', 'total += 11')}\n{code}reload(my_game)", passing)
    unchanged = lesson.add("print(open('my_game.py', encoding='utf-8').read())", after=played)
    lesson.run(folder=folder)
    assert shown(unchanged) == (finished[0] / "my_game.py").read_text(encoding="utf-8").strip()
    assert "The dealer has" in shown(played) and "7 passed" in shown(passing)
    assert "failed" in shown(failing)


def test_a_rule_in_play_round_and_a_new_colour_show_at_the_table(finished, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    lesson = Lesson("08_your_game")
    lesson.says("edit `FELT` in [my_table.py](my_table.py)")
    lesson.says("run this section's three code cells again")
    three = [lesson.cell(text) for text in ("game = game_or_ours", ".Seat(", "make_table(")]
    edits = [
        retype("dealer, who_won(player, dealer)", "dealer, 7"),
        retype("#0f5c38", "navy").replace("my_game", "my_table"),
    ]
    clicks = "for button in table.children[1].children[::2]:\n    button.click()\n"
    again = "\n".join([*edits, *(cell.source for cell in three), clicks, "print(table.still())"])
    cell = lesson.add(again, after=three[-1])
    lesson.run(
        only=[
            lesson.cell("import start_file"),
            lesson.cell("import my_game\n\nhelp"),
            lesson.cell("import reload"),
            *three,
            cell,
        ],
        folder=folder,
    )
    assert "You win 70!" in shown(cell) and "navy" in shown(cell)
