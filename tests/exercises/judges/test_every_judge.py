"""Every judge, on the answers in wrong_answers/. The worked solutions are in the notebooks."""

import sys
from collections import Counter
from importlib import import_module
from pkgutil import iter_modules

import pytest

from blackjack.exercises import check
from blackjack.exercises.core.registry import JUDGES, STAND_INS, judge
from blackjack.exercises.core.verdicts import lent
from tests.exercises.judges import wrong_answers

pytestmark = pytest.mark.usefixtures("any_code_allowed")

MODULES = [
    import_module(f"tests.exercises.judges.wrong_answers.{module.name}")
    for module in iter_modules(wrong_answers.__path__)
]
WRONG = [row for module in MODULES for row in getattr(module, "WRONG", [])]
RIGHT = [row for module in MODULES for row in getattr(module, "RIGHT", [])]


@pytest.mark.parametrize(("name", "answer", "feedback"), WRONG, ids=[row[0] for row in WRONG])
def test_a_wrong_answer_gets_its_feedback(name, answer, feedback):
    result = check(name, answer)
    assert (result.status, result.passed) == ("not yet", False)
    assert feedback in str(result)


@pytest.mark.parametrize(("name", "answer"), RIGHT, ids=[row[0] for row in RIGHT])
def test_an_unusual_right_answer_passes(name, answer):
    result = check(name, answer)
    assert result.passed, result


@pytest.mark.parametrize("name", STAND_INS)
def test_a_stand_in_is_a_right_answer(name):
    lent.discard(name)
    result = check(name, STAND_INS[name])
    assert result.passed, result


def test_every_exercise_has_two_wrong_answers_here():
    counts = Counter(name for name, _, _ in WRONG)
    # Lesson 8's answers are files, and its wrong ones are in test_own_game.py.
    names = [name for name in JUDGES if "l08" not in JUDGES[name].__module__]
    assert [name for name in names if counts[name] < 2] == []


def test_a_name_declared_twice_is_an_error():
    def total(trial):
        return "Another judge."

    with pytest.raises(ValueError, match="Two exercises are called 'total'"):
        judge()(total)
    assert JUDGES["total"] is not total


class Hostile:
    def __eq__(self, other):
        raise RuntimeError

    __repr__ = __iter__ = __eq__


@pytest.mark.parametrize("name", JUDGES)
def test_check_never_raises_and_passes_no_junk(name):
    for junk in None, "<u>", float("nan"), [[]], {}, Hostile(), lambda *_: Hostile(), sys.exit:
        result = check(name, junk)
        assert not result.passed and "<u>" not in result._repr_html_()


def test_a_mistyped_name_suggests_the_nearest():
    assert "Did you mean 'total'?" in str(check("totl", len))
    assert "name of the exercise first" in str(check(len))
