"""The mark is for the student's own work, and all of it."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from blackjack.classroom.marks.grading import grade
from blackjack.classroom.running.second_look import looks
from blackjack.exercises import check, yours_or_ours
from blackjack.exercises.saved.known import released_lessons
from blackjack.exercises.saved.lesson import as_lesson
from blackjack.exercises.saved.notebook import code_of
from blackjack.exercises.saved.recognising import lessons_in
from tests.classroom.making import mark, notebook_of, sheet, statuses, version_2, write_folder
from tests.classroom.unrun import cell, lesson_with

LESSONS = released_lessons()
DECK, SHUFFLE, GAME = (
    as_lesson(name, version_2(name)) for name in ("01_deck", "02_shuffle", "08_your_game")
)
CUT = "def cut(cards, n):\n    return cards[n:] + cards[:n]\n"
CHECK = 'check("cut", cut)'
BY_HELPER = "def cut(cards, n):\n    return turn(cards, -n)\n"
HELPER = "def turn(cards, n):\n    return cards[-n:] + cards[:-n]\n"


def exercise(lesson, name):
    return next(each for each in lesson.exercises if each.name == name)


def passes(lesson, name, cells):
    """Whether a second look passes, run here in place of a kernel."""
    verdicts = []
    for look in looks(exercise(lesson, name), [lesson], cells):
        names = {"check": check, "yours_or_ours": yours_or_ours}
        exec("\n".join(look.statements[:-1]), names)
        verdicts.append(eval(look.statements[-1], names))
    return any(verdicts)


@pytest.mark.parametrize(
    "cells",
    [
        [BY_HELPER + CHECK, HELPER],
        [f"{BY_HELPER}{CHECK}\n{HELPER}"],
        [CUT],
        [f"{CUT}# {CHECK}"],
        [f"{CUT}#{CHECK}".replace("cut(", "mine(").replace("cut)", "mine)")],
        [exercise(SHUFFLE, "cut").blank, CUT],
        [CUT, exercise(SHUFFLE, "cut").blank],
        [f"{CUT}print(cut(oops, 2))\n{CHECK}"],
        [f"{CUT}print(cut([1, 2], 1)\n{CHECK}"],
        [f"{CUT}while True: print(1)\n!ls\n{CHECK}"],
        [CUT, "def cut(cards, n):\n    return cards"],
    ],
)
def test_a_right_answer_is_found_wherever_it_is(cells):
    assert passes(SHUFFLE, "cut", cells)
    assert not passes(
        SHUFFLE, "cut", [code.replace("] + cards", "] + 2 * cards") for code in cells]
    )


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        (SHUFFLE, "four_card_orders"),
        (DECK, "card_values"),
        (DECK, "plain_card"),
        (DECK, "ways_to_make"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_lessons_deleted_cells_are_supplied(lesson, name):
    assert passes(lesson, name, [exercise(lesson, name).solution])


def test_an_answer_to_one_exercise_is_not_tried_on_another_with_the_same_variable():
    lesson = lesson_with('n = ...\ncheck("a", n)', 'n = ...\ncheck("b", n)')
    cells = ['n = 1\n# check("a", n)', lesson.code[1]]
    assert [len(looks(each, [lesson], cells)) for each in lesson.exercises] == [1, 0]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_an_untouched_lesson_has_no_answer_to_look_at_but_its_files(lesson):
    found = [look for each in lesson.exercises for look in looks(each, [lesson], lesson.code)]
    assert len(found) == (len(lesson.exercises) if lesson.files else 0)


def test_doing_less_does_not_make_it_an_older_version():
    (found,) = lessons_in(notebook_of(CHECK, 'check("shuffled", shuffled)'), LESSONS)
    assert found == next(lesson for lesson in LESSONS if lesson.name == "02_shuffle")


def test_an_answer_in_markdown_is_told_so():
    cut, other, *_ = grade(SHUFFLE, "a", [cell("1")], {}, [f"```\n{CUT}```"]).answers
    assert "Markdown" in cut.verdict.message and "Markdown" not in other.verdict.message
    assert cut.verdict.status == "missing"


@pytest.mark.slow
def test_own_work_counts_and_given_code_does_not(tmp_path):
    ran = tmp_path / "ran"
    given = [code for code in code_of(version_2("02")) if code.startswith("def fisher_yates")]
    shell = [f"!touch {ran}", f"%%sh\ntouch {ran}", f"x = %sx touch {ran}", f"mkdir {ran}"]
    untidy = notebook_of(
        *shell,
        "%pip --version\nraise SystemError(_exit_code)",
        f"{BY_HELPER}print(oops)\n{CHECK}",
        HELPER,
        "%time seen = 1\nraise SystemError(f'seen is {seen}')",
        exercise(SHUFFLE, "four_card_orders").solution,
        *given,
        'check("shuffled", fisher_yates)\ncheck("shuffled", lambda a, b: fisher_yates(a, b))',
        "def shuffled(cards, rng):\n    return fisher_yates(cards, rng)",
        "def shuffled(cards, rng):\n    pile = fisher_yates(cards, rng=rng)\n    return pile",
        "def shuffled(a, b):\n    pile = fisher_yates(a, b)\n    print(pile)\n    return pile",
        'from blackjack import scoring\ncheck("total", lambda cards: scoring.best_total(cards))',
        'from blackjack.scoring import best_total\ncheck("total", best_total)',
        exercise(SHUFFLE, "shoe_class").solution,
    )
    untidy.cells.append(new_markdown_cell(exercise(SHUFFLE, "riffle").solution))
    text = nbformat.writes(untidy).replace('"metadata": {},\n   "outputs"', '"outputs"')
    answer = exercise(GAME, "read_move").solution
    files = {
        "in/Ann/a.ipynb": text,
        "in/Bo/My_Game.py": answer,
        "in/Bo/my_game (1).py": "TITLE = 'An early draft'\n" * 50,
        "in/Cy/a.ipynb": version_2("08"),
        "mine/08_your_game.ipynb": version_2("08"),
        "mine/my_game.py": answer,
    }
    write_folder(tmp_path, files)
    assert mark(tmp_path / "in", out := tmp_path / "out", "--lessons", tmp_path / "mine") == 0
    right = {
        name: [each for each, status in statuses(out, name).items() if status == "correct"]
        for name in ("Ann", "Bo", "Cy")
    }
    assert right == {
        "Ann": ["cut", "four_card_orders", "shoe_class"],
        "Bo": ["read_move"],
        "Cy": [],
    }
    told = {
        row["exercise"]: row["message"]
        for row in sheet(out / "answers.csv")
        if row["student"] == "Ann"
    }
    assert "runs fisher_yates" in told["shuffled"] and "runs best_total" in told["total"]
    assert "Markdown" in told["riffle"]
    assert "The best answer to each exercise counts" in (out / "report.html").read_text("utf-8")
    assert not ran.exists()
    page = (out / "feedback" / "Ann.html").read_text("utf-8")
    assert "_exit_code&#39; is not defined" in page and "seen is 1" in page
