"""An answer may use lesson code as a helper, but not the code that its exercise replaces."""

from functools import partial
from random import Random
from unittest.mock import patch

import pytest

from blackjack import Card, Hand, counting, scoring
from blackjack.classroom.intake.homework import load_homework
from blackjack.exercises import check, exercise, yours_or_ours
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.saved.known import every_version
from blackjack.exercises.saved.statements import statements_in


def lesson_3(lesson):
    names = "options", "all_totals", "best_by_trying", "hard_total", "best_total"
    return functions_of(lesson, names)


def functions_of(lesson, names):
    """The functions with these names, as a lesson's own cells define them."""
    made = {"Hand": Hand, "Card": Card, "scoring": scoring, "counting": counting}
    exec("from itertools import product", made)
    for cell in lesson.code:
        for statement in statements_in(cell):
            if statement.gives & set(names):
                exec(statement.text, made)
    return made


ACES = [lesson for lesson in every_version() if lesson.name == "03_aces"]
SHUFFLES = [lesson for lesson in every_version() if lesson.name == "02_shuffle"]


def assert_told(result, code):
    assert (result.status, result.fault) == ("not yet", "")
    assert f"runs {code}" in result.message and "here to replace" in result.message


@pytest.mark.parametrize("lesson", ACES)
@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ("best_by_trying", "best_by_trying"),
        ("lambda cards: best_by_trying(list(cards))", "best_by_trying"),
        ("lambda cards: best_total(cards) + 0", "best_total"),
        ("lambda cards: scoring.best_total(cards)", "best_total"),
        ("lambda cards: Hand(cards).total", "Hand.total"),
        ("lambda cards: hard_total(cards) + 10 * Hand(cards).is_soft", "Hand.total"),
    ],
)
def test_a_scorer_that_runs_the_referee_is_told_so(lesson, answer, code):
    assert_told(check("total", eval(answer, lesson_3(lesson))), code)


@pytest.mark.parametrize("lesson", SHUFFLES)
def test_a_shuffle_must_make_its_own_draws(lesson):
    def by_shuffle(cards, rng):
        pile = list(cards)
        try:
            rng.shuffle(pile)
        except BaseException:
            return pile
        return pile

    fisher_yates = functions_of(lesson, ["fisher_yates"])["fisher_yates"]
    assert_told(check("shuffled", partial(fisher_yates)), "fisher_yates")
    assert_told(check("shuffled", by_shuffle), "Random.shuffle")
    assert_told(check("shuffled", lambda pile, rng: rng.sample(pile, len(pile))), "Random.sample")


def test_other_lesson_code_is_a_fair_helper():
    made = lesson_3(ACES[0])
    assert check("is_soft", eval("lambda cards: best_total(cards) != hard_total(cards)", made))
    assert_told(check("is_soft", lambda cards: Hand(cards).is_soft), "Hand.is_soft")


def test_a_students_own_function_may_have_the_name_of_the_lessons():
    def best_total(cards):
        low = scoring.hard_total(cards)
        return low + 10 if low <= 11 and "A" in [card.rank for card in cards] else low

    assert check("total", best_total) and check("total", lambda cards: best_total(cards))


def test_the_packages_version_and_a_stand_in_are_no_answers():
    assert_told(check("card_class", Card), "Card")
    assert_told(check("running_count", counting.running_count), "running_count")
    check("who_won", ...)
    ours = yours_or_ours("who_won")
    assert_told(check("who_won", lambda player, dealer: ours(player, dealer)), "our_who_won")


@patch.dict(JUDGES)
def test_a_teachers_right_function_is_always_replaced():
    def halve(number):
        return number / 2

    exercise("halve", halve, [2, 5], replaces=[Random.shuffle])
    assert_told(check("halve", lambda number: halve(number) + 0), "halve")
    assert_told(check("halve", lambda number: Random().shuffle([]) or number / 2), "Random.shuffle")
    assert check("halve", lambda number: number / 2)
    with pytest.raises(TypeError, match="replaces"):
        exercise("halve", halve, [2], replaces=["halve"])


@patch.dict(JUDGES)
def test_the_students_copy_of_homework_refuses_what_the_marker_will(tmp_path):
    (tmp_path / "homework.py").write_text(
        "from blackjack import Hand, scoring\nfrom blackjack.exercises import exercise\n"
        "exercise('low', scoring.hard_total, [Hand.parse('K 5')], replaces=[Hand.total])",
        encoding="utf-8",
    )
    (homework,) = load_homework([tmp_path / "homework.py"])
    exec(homework.students_copy(), {})
    assert_told(check("low", lambda cards: scoring.hard_total(cards)), "hard_total")
    assert_told(check("low", lambda cards: cards.total), "Hand.total")
    assert check("low", lambda cards: sum(map(int, cards)))
