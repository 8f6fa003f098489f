"""A student made at random gets the same figures from every tool, and loses no edit."""

import os
import re
import shutil
import sys
from pathlib import Path
from random import Random

import pytest

from blackjack.exercises import bring_back, hand_in, my_progress
from blackjack.exercises.own_game import start_file
from blackjack.exercises.saved.known import todays_lessons
from blackjack.launch.copies import copy_lessons
from tests.classroom.making import contents, mark, sheet, statuses
from tests.exercises.keeping.sitting import Sitting, restart

FACES = "def face_cards(cards):\n    return [card for card in cards if card[0] in {}]"
VALUES = "values = {{}}\ndef add(ranks, n):\n    for rank in ranks:\n        values[rank] = n\n"
VALUES += "for n in range(2, 11):\n    add([str(n)], n)\nadd('JQK', 10)\nadd('A', {})"
DEALER = "def draws_another(cards):\n    hand = Hand(cards)\n    return {}"
MOVE = 'def read_move(text):\n    """A move."""\n    return text'
# For each exercise, some answers besides the worked solution. Two use a file of the student's.
ANSWERS = {
    "01_deck": {
        "face_cards": [FACES.format("open('rules.txt').read().split()"), FACES.format("'JQ'")],
        "card_values": [VALUES.format(11), VALUES.format(1)],
    },
    "04_dealer": {
        "hits_soft_17": [
            "import helper\n" + DEALER.format("hand.total - hand.is_soft < helper.LIMIT"),
            DEALER.format("hand.total < 17"),
        ],
        "who_won": ["def who_won(player, dealer):\n    return 1"],
        "longest_dealer": ["long_hand = 'K 7'"],
    },
    "08_your_game": {"read_move": [MOVE]},
}


def sit(rng, passed):
    """Do some of the course in this folder, and note what `check` calls correct."""
    restart()
    sys.modules.pop("helper", None)
    Path("rules.txt").write_text("J Q K", encoding="utf-8")
    Path("helper.py").write_text(f"LIMIT = 17  # {rng.random()}", encoding="utf-8")
    for lesson, exercises in ANSWERS.items():
        if rng.random() < 0.25:
            continue
        name = rng.choice([f"{lesson}.ipynb", f"{lesson}.ipynb", f"{lesson[3:]} again.ipynb"])
        sitting = Sitting(lesson, rng.choice(["today", "3", "2"]), name)
        for exercise in rng.sample(list(exercises), rng.randint(1, len(exercises))):
            code = rng.choice([sitting.solution(exercise), *exercises[exercise]])
            if lesson == "08_your_game":
                start_file("my_game.py")
                with Path("my_game.py").open("a", encoding="utf-8") as file:
                    file.write(f"\n{code}\n")
                cell = sitting.run(sitting.cell(exercise))
            else:
                cell = sitting.answer(exercise, code)
            if cell["outputs"][0]["data"]["text/plain"][0].startswith("Correct"):
                passed.add(exercise)


def tallies(page):
    """The figures that a tool gives for each lesson that has a correct answer."""
    found = re.findall(r"(?m)^(\d)\. [^:]+: (\d+) of (\d+) correct(?:, and (\d+))?", page.text)
    figures = {int(n): (int(right), int(of), int(more or 0)) for n, right, of, more in found}
    return {number: each for number, each in figures.items() if each[0] or each[2]}


def by_check(passed):
    figures = {}
    for number, lesson in enumerate(todays_lessons()):
        main = [each.name in passed for each in lesson.exercises if not each.stretch]
        stretches = sum(each.name in passed for each in lesson.exercises if each.stretch)
        if any(main) or stretches:
            figures[number] = sum(main), len(main), stretches
    return figures


def typed(folder):
    return {content for path, content in contents(folder).items() if path.suffix != ".pyc"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_check_progress_the_zip_and_the_marks_agree(seed, home, tmp_path, monkeypatch):
    rng, passed = Random(seed), set()
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    copy_lessons(school := tmp_path / "school")
    os.chdir(school)
    as_given = typed(school)
    sit(rng, passed)
    at_school = typed(school) - as_given
    parcel = hand_in("Ann Lee", "rules.txt")
    assert tallies(parcel) == tallies(my_progress()) == by_check(passed)

    copy_lessons(home)
    os.chdir(home)
    sit(rng, passed)
    at_home = typed(home) - as_given
    brought = bring_back(shutil.copy(school / parcel.path, "from school.zip"))
    assert at_school | at_home <= typed(home)
    parcel = hand_in("Ann Lee")
    assert tallies(brought) == tallies(my_progress()) == tallies(parcel) == by_check(passed)

    assert mark(parcel.path, out := tmp_path / "out") == 0
    assert {name for name, word in statuses(out, "Ann Lee").items() if word == "correct"} == passed
    (row,) = sheet(out / "marks.csv")
    for number, figures in by_check(passed).items():
        name = todays_lessons()[number].name
        assert tuple(int(row[name + end]) for end in ("", " out of", " stretch")) == figures
