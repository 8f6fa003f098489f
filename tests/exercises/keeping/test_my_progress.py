import codecs
import re
import shutil
import threading
from pathlib import Path

import pytest

from blackjack.exercises import hand_in, my_progress, scorecard, yours_or_ours
from blackjack.exercises.keeping import survey
from blackjack.exercises.own_game import start_file
from blackjack.exercises.saved.known import todays_lessons
from tests.exercises.keeping.sitting import VERSIONS, Sitting, restart

WRONG = "def my_total(cards):\n    return 21"


def status(name):
    return my_progress().statuses[name]


@pytest.mark.parametrize("version", VERSIONS)
def test_untouched_lessons_are_not_started(version, home):
    alone = my_progress()
    for path in VERSIONS[version].glob("*.ipynb"):
        shutil.copy(path, home)
    start_file("my_game.py")
    start_file("test_my_game.py")
    progress = my_progress()
    assert set(progress.statuses.values()) == {"not started"}
    assert "Start: 1. The deck, in 01_deck.ipynb" in progress.text
    assert ("two_backs" in progress.statuses) == (version == "1")
    assert list(alone.statuses) == [e.name for each in todays_lessons() for e in each.exercises]


@pytest.mark.parametrize("words_only", [False, True])
@pytest.mark.parametrize("version", VERSIONS)
def test_saved_verdicts_outlive_the_kernel_and_a_new_name(version, words_only):
    aces = Sitting("03_aces", version, name="my <b>aces & more.ipynb")
    aces.answer("break_running", words_only=words_only)
    aces.answer("total", WRONG, words_only=words_only)
    aces.answer("is_soft", "def is_soft(cards):\n    raise SystemExit", run=False)
    restart()
    progress = my_progress()
    found = [progress.statuses[name] for name in ("break_running", "total", "is_soft", "riffle")]
    assert found == ["correct", "not yet", "not checked", "not started"]
    assert "Carry on: 3. Aces" in progress.text and progress.text.startswith("1 of ")
    assert "When you get there, press <b>Run to here</b>" in progress.html
    heading = f"### Exercise {2 if version == '1' else 1}"
    (place,) = [cell["id"] for cell in aces.cells if heading in cell["source"]]
    assert f'href="./my%20%3Cb%3Eaces%20%26%20more.ipynb#cell-id={place}"' in progress.html


@pytest.mark.parametrize(
    ("old", "new", "right"),
    [
        ("total += 10", "total += 11", "not checked"),
        ("\n    return total", "\n        return total", "not checked"),
        ("def my_total(cards):", "def my_total(cards)", "not checked"),
        ("\ncheck(", "\nmy_total = len\ncheck(", "not checked"),
        ('check("total", my_total)', "", "not checked"),
        ("    total = 0\n", "    # Mine.\n\n    total = 0  \n", "correct"),
    ],
)
def test_a_change_after_the_verdict_is_not_checked(old, new, right):
    aces = Sitting("03_aces")
    aces.edit(aces.answer("total"), old, new)
    assert status("total") == right


def test_it_gives_the_last_verdict_and_says_if_the_answers_own_cell_has_changed_since():
    aces = Sitting("03_aces")
    helper = aces.add(aces.solution("total").replace("my_total", "score"))
    cell = aces.answer("total", "def my_total(cards):\n    return score(cards)")
    aces.edit(helper, "return total", "return total + 0")
    assert status("total") == "correct"
    aces.edit(cell, "score(cards)", "score(cards) + 0")
    assert "get it right (correct when last checked, and changed since)" in my_progress().text


def test_each_exercise_is_named_as_in_its_lesson_and_is_a_link():
    aces = Sitting("03_aces")
    (place,) = [cell["id"] for cell in aces.cells if "# Exercise 2: break it" in cell["source"]]
    progress = my_progress()
    assert re.search(f'#cell-id={place}"[^>]*>○ Exercise 2: break it</a>', progress.html)
    assert "break_running" not in progress.html


def test_advice_about_binder_is_given_only_there(monkeypatch):
    Sitting("03_aces").answer("total")
    assert "Binder" not in my_progress().text + hand_in("Ann").text
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "a.example")
    assert "If Binder stops" in my_progress().text and "If Binder stops" in hand_in("Ann").text


@pytest.mark.parametrize("words_only", [False, True])
def test_an_answer_typed_after_not_started_or_in_a_new_cell_is_not_checked(words_only):
    aces = Sitting("03_aces")
    for name in "total", "is_soft":
        aces.run(aces.cell(name), words_only)
    assert status("total") == status("is_soft") == "not started"
    aces.edit(aces.cell("total"), "...", "21")
    aces.add("def is_soft(cards):\n    return True", at=aces.cell("is_soft"), run=False)
    assert status("total") == status("is_soft") == "not checked"


def test_the_best_copy_counts_and_a_bad_file_costs_only_itself():
    Sitting("03_aces").answer("total", WRONG)
    copy = Sitting("03_aces", name="old.ipynb")
    copy.answer("total")
    copy.path.write_bytes(codecs.BOM_UTF8 + copy.path.read_bytes().replace(b"\n", b"\r\n"))
    Path("01_deck.ipynb").write_text('{"cells": [{"sou', encoding="utf-8")
    Path("odd.ipynb").write_text(
        '{"cells": [{"cell_type": "code", "source": "check(\'cut\', 1)", "outputs": [1, {}]}]}',
        encoding="utf-8",
    )
    progress = my_progress()
    assert progress.statuses["total"] == "correct"
    assert "01_deck.ipynb could not be read. It is not a notebook" in progress.text


def test_a_notebook_that_is_being_saved_is_waited_for(monkeypatch):
    monkeypatch.setattr(survey, "SECONDS_TO_SAVE", 60)
    aces = Sitting("03_aces")
    aces.answer("total")
    aces.path.write_bytes(b"")
    threading.Timer(0.1, aces.save).start()
    assert status("total") == "correct"


def test_lesson_8_follows_its_files():
    def append(text):
        with Path("my_game.py").open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    game = Sitting("08_your_game")
    start_file("my_game.py")
    append(game.solution("own_cards"))
    assert (status("own_cards"), status("read_move")) == ("not checked", "not started")
    game.run(game.cell("own_cards"))
    append("def read_move(text):\n    return 'hit'")
    assert (status("own_cards"), status("read_move")) == ("correct", "not checked")
    game.run(game.cell("read_move"))
    assert (status("read_move"), status("plays_alone")) == ("not yet", "not started")
    append("TITLE = 'Mine'")
    assert (status("own_cards"), status("read_move")) == ("correct", "not yet")
    append("def my_total(cards):\n    return 0")
    assert (status("own_cards"), status("read_move")) == ("not checked", "not yet")


def test_after_a_restart_the_scorecard_and_the_lender_say_what_passed_and_what_to_run(capsys):
    aces = Sitting("03_aces")
    aces.answer("total")
    aces.answer("mistakes", "def mistakes(scorer, hands):\n    return []")
    restart()
    card = scorecard("total", "mistakes", "is_soft")
    assert card.statuses == {"total": "correct", "mistakes": "not yet", "is_soft": "not started"}
    assert repr(card).startswith("1 of 3 correct.")
    assert "get it right (correct when last checked, in 03_aces.ipynb)" in repr(card)
    cell = 'Run the cell under "Exercise 4: get it right", in 03_aces.ipynb'
    yours_or_ours("total")
    said = capsys.readouterr().out
    assert "passed earlier" in said and cell in said and "Once yours passes" not in said
    yours_or_ours("mistakes")
    assert "Once yours passes" in capsys.readouterr().out
