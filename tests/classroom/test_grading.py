"""From what a notebook's cells did to its marks, and which of a student's copies counts."""

from itertools import combinations, permutations

import pytest

from blackjack.classroom.marks.grading import IN_PROSE, grade
from tests.classroom.unrun import (
    BLANK,
    RIGHT,
    SOLUTION,
    WRONG,
    cell,
    checked,
    class_of,
    graded,
    lesson_of,
    lesson_with,
    note,
    recognised,
)

ONE = lesson_of("a")
LESSON = lesson_of("a b c", stretches="x y")


def answer(*cells, lesson=ONE, modules=None):
    (only,) = graded(lesson, *cells, modules=modules).answers
    return only


def test_only_correct_answers_score_and_stretches_score_apart():
    work = graded(LESSON, a=RIGHT, b=RIGHT, c=WRONG, x=RIGHT, y=BLANK)
    assert (work.score, work.score.in_words()) == ((2, 3, 1, 2), "2 of 3 correct, and 1 stretch")


@pytest.mark.parametrize("status", [WRONG, "stopped", "error", BLANK])
def test_no_other_status_scores(status):
    assert graded(ONE, a=status).score[:2] == (0, 1)


def test_a_verdict_on_an_exercise_that_was_not_set_scores_nothing():
    assert graded(ONE, other=RIGHT).score[:2] == (0, 1)


@pytest.mark.parametrize(
    ("better", "worse"), list(combinations([RIGHT, WRONG, "stopped", "error", BLANK], 2))
)
def test_the_best_verdict_counts_wherever_it_comes(better, worse):
    for cells in permutations([checked("a", better), checked("a", worse)]):
        assert answer(*cells).verdict.status == better


def test_of_equal_verdicts_the_last_is_shown():
    found = answer(
        checked("a", WRONG, "First.", "mine = 1"), checked("a", WRONG, "Last.", "mine = 2")
    )
    assert (found.verdict.message, found.code) == ("Last.", 'mine = 2\ncheck("a", mine)')


@pytest.mark.parametrize(
    ("only", "status", "message"),
    [
        (cell("1 + 1"), "missing", 'No cell calls check("a", ...).'),
        (cell('if 0: check("a", 1)'), "missing", "The cell ran without calling its check."),
        (cell('check("a", f)', trouble="error", why="No f."), "error", "No f."),
        (cell('check("a", f())', trouble="stopped", why="Too slow."), "stopped", "Too slow."),
    ],
)
def test_an_exercise_with_no_verdict_says_why(only, status, message):
    verdict = answer(only).verdict
    assert (verdict.status, verdict.message) == (status, message)


def test_an_error_after_a_check_does_not_undo_it():
    both = checked("a", RIGHT)
    both.trouble = "error"
    assert answer(both).verdict.status == RIGHT


def test_only_failed_cells_that_are_not_exercises_are_listed_as_bad():
    cells = cell("1 / 0", trouble="error"), cell("1 + 1"), cell('check("a", f)', trouble="error")
    assert [bad.code for bad in graded(ONE, *cells).bad_cells] == ["1 / 0"]


def test_a_student_is_not_blamed_for_one_of_the_lessons_own_cells():
    cells = cell("show(mine)", trouble="error"), cell("show(other)", trouble="error")
    work = graded(lesson_with("show(mine)"), *cells)
    assert [bad.code for bad in work.bad_cells] == ["show(other)"]


def test_the_lessons_own_prose_is_not_taken_for_an_answer():
    ours, theirs = "Start like this:\n\n    mine = ...", "mine = 3"
    lesson = lesson_with(ours, 'check("a", mine)')
    for text in ours, theirs:
        (found,) = grade(lesson, "work.ipynb", [checked("a", BLANK)], {}, [text]).answers
        assert (found.verdict.message == IN_PROSE) is (text == theirs)


def test_a_copy_that_fits_two_versions_is_marked_out_of_the_newer():
    code = ['check("a", mine)', 'check("b", mine)']
    short, long = lesson_with(*code), lesson_with(*code, 'check("c", mine)')
    for lessons in permutations([short, long]):
        assert recognised(code, lessons) == lessons[0]
        assert recognised([*code, 'check("c", other)'], lessons) == long


def test_an_answer_is_shown_with_the_last_definition_above_its_check():
    cells = cell("mine = 1"), cell("mine = 2"), checked("a", WRONG), cell("mine = 3")
    assert answer(*cells).code == 'mine = 2\n\ncheck("a", mine)'


def test_a_file_that_was_left_behind_is_named():
    left = checked("a", BLANK, "Add to it.", answer='"my_game.py"')
    assert answer(left).verdict.message == "The file my_game.py did not come with the notebook."
    assert answer(left, modules={"my_game.py": ""}).verdict.message == "Add to it."


@pytest.mark.parametrize(
    ("status", "code", "copied"),
    [
        (RIGHT, SOLUTION, True),
        (
            RIGHT,
            SOLUTION.replace("(cards):", "( cards ):  # All mine.\n").replace("    ", "  "),
            True,
        ),
        (RIGHT, SOLUTION.replace("cards", "hand"), False),
        (RIGHT, f"{SOLUTION} + 0", False),
        (WRONG, SOLUTION, False),
        (WRONG, f"{SOLUTION}\nmine = 3", False),
        ("error", SOLUTION, False),
        (BLANK, SOLUTION, False),
    ],
)
def test_copied_means_correct_and_word_for_word(status, code, copied):
    assert answer(checked("a", status, code=code)).copied is copied


@pytest.mark.parametrize(
    "solution", ["", "mine = 104", "def cut(cards, n):\n    return cards[n:] + cards[:n]"]
)
def test_a_short_solution_is_never_copied(solution):
    lesson = lesson_of("a", solution=solution)
    assert not answer(checked("a", RIGHT, code=solution), lesson=lesson).copied


@pytest.mark.parametrize(
    ("lines", "signs", "copied"), [(5, 110, True), (4, 110, False), (5, 109, False)]
)
def test_a_copied_solution_has_five_lines_and_110_signs(lines, signs, copied):
    solution = "x\n" * (lines - 1) + "y" * (signs - lines + 1)
    lesson = lesson_of("a", solution=solution)
    assert answer(checked("a", RIGHT, code=solution), lesson=lesson).copied is copied


def test_a_solution_in_a_module_is_copied_too():
    imports = checked("a", RIGHT, code="from helper import mine")
    assert answer(imports, modules={"helper.py": SOLUTION}).copied


def test_a_notebooks_best_contest_entry_counts():
    for worths in permutations([-0.05, -0.01, -0.03]):
        work = graded(ONE, *[checked("a", WRONG, worth=worth) for worth in worths])
        assert work.entry.worth == -0.01
    assert graded(ONE, a=WRONG).entry is None


def test_the_best_answer_to_each_exercise_counts_across_copies():
    school = graded(LESSON, file="school.ipynb", a=RIGHT, b=WRONG, c=BLANK, x=RIGHT)
    home = graded(LESSON, file="home.ipynb", a=BLANK, b=RIGHT, c=WRONG)
    for order in permutations([school, home]):
        (marks,) = class_of({"Al": list(order)}).students
        found = {each.exercise.name: each.verdict.status for each in marks.works["aces"].answers}
        assert found == {"a": RIGHT, "b": RIGHT, "c": WRONG, "x": RIGHT, "y": "missing"}
        assert marks.total == (2, 3, 1, 2)
        (said,) = marks.notes
        assert "school.ipynb" in said.file and "home.ipynb" in said.file and not said.failed


def test_of_two_versions_the_kinder_counts_with_the_answers_of_both():
    short = graded(lesson_of("a b"), a=RIGHT, b=WRONG)
    long = graded(lesson_of("a b c d"), b=RIGHT, c=RIGHT)
    for order in permutations([short, long]):
        assert str(class_of({"Al": list(order)}).students[0].total) == "2 of 2"


def test_a_lesson_that_was_not_handed_in_is_missing_in_the_usual_version():
    rare, usual = lesson_of("a"), lesson_of("a b")
    works = {"Al": [graded(rare)], "Bo": [graded(usual)], "Cy": [graded(usual)], "Di": []}
    work = class_of(works).students[-1].works["aces"]
    assert (work.files, [each.verdict.status for each in work.answers]) == ([], ["missing"] * 2)


def test_students_are_in_order_of_name_whatever_the_case_and_accents():
    results = class_of({name: [] for name in ["Zoe", "Eve", "Émile", "al"]})
    assert [marks.student.name for marks in results.students] == ["al", "Émile", "Eve", "Zoe"]


def test_files_that_were_left_out_come_first_and_nobody_is_no_student():
    results = class_of({"Al": [note("fine", failed=False)], "Bo": [note("bad")], None: [note("?")]})
    assert [each.file for each in results.notes] == ["?", "bad", "fine"]
    assert [marks.student.name for marks in results.students] == ["Al", "Bo"]
