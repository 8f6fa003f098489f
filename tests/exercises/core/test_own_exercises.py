"""A teacher's own exercises."""

import re
import subprocess
import sys
from unittest.mock import patch

import pytest

from blackjack import Hand, student
from blackjack.exercises import check, exercise
from blackjack.exercises.core.registry import JUDGES
from tests.helpers import ROOT


@pytest.fixture(autouse=True)
def only_the_course_s_judges_remain():
    with patch.dict(JUDGES):
        yield


def test_it_has_the_same_guard_and_feedback(monkeypatch):
    def endless(hand):
        while True:
            pass

    monkeypatch.setattr(student, "STEPS_A_CALL", 20_000)
    exercise("size", len, [Hand.parse("A 5")], "Count them.")
    assert check("size", lambda hand: 2).passed
    assert check("size", lambda hand: ...).status == "not started"
    assert check("size", endless).fault == "stopped"
    wrong = check("size", lambda hand: hand.count("A"))
    assert "Hint: Count them." in wrong.message and "compares a Card" in wrong.message
    assert wrong.cards == Hand.parse("A 5")


def test_an_answer_cannot_spoil_the_cases_for_the_next():
    exercise("pop", lambda piles, key: piles[key].pop(), [({"shoe": [1, 2]}, "shoe")])
    assert all(check("pop", lambda piles, key: piles[key].pop()) for _ in range(3))


def test_the_right_result_may_be_none_text_or_floats():
    exercise("look", cases=[0, 1, 2], answers=[None, "push", {"mean": [0.3]}])
    assert check("look", [None, "push", {"mean": [0.1 + 0.2]}].__getitem__).passed
    assert "right answer is 'push'" in check("look", [None, "win"].__getitem__).message


def test_running_the_file_again_replaces_the_exercise():
    exercise("size", len, ["ab"])
    exercise("size", str.upper, ["ab"])
    assert check("size", str.upper).passed and not check("size", len).passed


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("total", len, ["a"]), {}, "The course has an exercise called 'total'"),
        (("size", len, []), {}, "no cases"),
        (("size", len, "abc"), {}, "a list of cases"),
        (("size", 3, ["a"]), {}, "must be a function"),
        (("size", len, [7]), {}, "For 7, len raised TypeError"),
        (("size", None, ["a"]), {}, "either right"),
        (("size", None, ["a"]), {"answers": [1, 2]}, "1 cases but 2 answers"),
        ((len, ["a"]), {}, "name must be text"),
    ],
)
def test_a_mistake_in_the_definition_is_named(arguments, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        exercise(*arguments, **options)
    assert "size" not in JUDGES


def test_the_example_in_the_docs_gives_the_verdict_shown(tmp_path):
    page = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8").partition("## Your own")[2]
    homework, set_up, blank, verdict = re.findall(r"(?s)```(?:python|text)\n(.*?)```", page)
    (tmp_path / "homework.py").write_text(homework, encoding="utf-8")
    (attempt,) = re.findall(r"fills the blank with `(.*?)`", page)
    cell, _, last = blank.replace("...", attempt).rstrip().rpartition("\n")
    right = "check('count_faces', lambda cards: sum(c.rank in 'JQK' for c in cards)).status"
    # The set-up comes second, so that the cell's lines keep their numbers.
    script = f"{cell}\n{set_up}\nprint({last})\nprint({right})"
    command = [sys.executable, "-X", "utf8", "-c", script]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert printed.split() == [*verdict.split(), "correct"]
