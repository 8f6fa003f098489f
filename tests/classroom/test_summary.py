"""What a class's marks add up to: the grid, the hardest exercises, the copying and the contest."""

from itertools import permutations

from blackjack.classroom.marks.summary import columns, hardest, ranking, word_for_word
from tests.classroom.unrun import (
    BLANK,
    RIGHT,
    SOLUTION,
    WRONG,
    checked,
    class_of,
    graded,
    lesson_of,
)

STATUSES = {"+": RIGHT, "-": WRONG, "!": "error", "∞": "stopped", ".": BLANK}


def grid(stretches="", **signs):
    """A lesson's columns. Each exercise is given a sign for each student, such as "++-"."""
    lesson = lesson_of(" ".join(name for name in signs if name not in stretches), stretches)
    works = {
        f"Student {number}": [
            graded(lesson, **dict(zip(signs, map(STATUSES.get, own), strict=True)))
        ]
        for number, own in enumerate(zip(*signs.values(), strict=True))
    }
    return columns(class_of(works))["aces"]


def names(some_columns):
    return [column.exercise.name for column in some_columns]


def test_a_column_counts_its_statuses():
    (column,) = grid(a="+++-.")
    assert (column.share, column.counts) == (0.6, {RIGHT: 3, WRONG: 1, BLANK: 1})


def test_a_column_holds_only_those_whose_copy_set_the_exercise():
    old, new = lesson_of("gone a"), lesson_of("a b", stretches="x")
    works = {"Al": [graded(old)], "Bo": [graded(new)], "Cy": [graded(new)], "Di": []}
    found = columns(class_of(works))["aces"]
    assert [(c.exercise.name, [student.name for student in c.answers]) for c in found] == [
        ("a", ["Al", "Bo", "Cy"]),
        ("b", ["Bo", "Cy"]),
        ("gone", ["Al"]),
    ]


def test_mistakes_come_commonest_first_whatever_the_functions_are_called():
    cells = [
        checked("a", WRONG, "For K, f returned 13.", gist="For K, the answer returned 13."),
        checked("a", WRONG, "For A A, score returned 22.", gist="For A A, the answer returned 22."),
        checked("a", WRONG, "For A A, total returned 22.", gist="For A A, the answer returned 22."),
        checked("a", RIGHT, "Well done."),
        checked("a", BLANK, "Fill it in."),
    ]
    works = {str(number): [graded(lesson_of("a"), each)] for number, each in enumerate(cells)}
    (column,) = columns(class_of(works | {"No check": [graded(lesson_of("a"))]}))["aces"]
    assert column.mistakes == [
        ("For A A, the answer returned 22.", 2),
        ("For K, the answer returned 13.", 1),
    ]


def test_the_hardest_comes_first_and_what_all_got_right_is_left_out():
    assert names(hardest(grid(a="-++", b="---", c="+++", d="--+"))) == ["b", "d", "a"]


def test_errors_and_endless_loops_are_wrong_answers_too():
    assert names(hardest(grid(a="-..", b="!∞+"))) == ["b", "a"]


def test_a_wrong_answer_outweighs_any_number_of_blanks_and_blanks_break_a_tie():
    assert names(hardest(grid(a=".++", b="...", c="-++", d="-.+"))) == ["d", "c", "b", "a"]


def test_a_stretch_is_hard_only_if_someone_tried_it():
    assert names(hardest(grid("x y", a="++", x="..", y="-."))) == ["y"]


def test_the_eight_hardest_are_listed():
    signs = {f"e{wrong}": "-" * wrong + "+" * (9 - wrong) for wrong in range(1, 10)}
    assert names(hardest(grid(**signs))) == [f"e{wrong}" for wrong in range(9, 1, -1)]


def test_those_who_copied_most_are_listed_first_and_nobody_else_at_all():
    def work(status, exercises, name="aces", code=SOLUTION):
        cells = [checked(each, status, code=code) for each in exercises]
        return graded(lesson_of("a b" if name == "aces" else "c", name=name), *cells)

    works = {
        "Al": [work(RIGHT, "a")],
        "Bo": [work(RIGHT, "b"), work(RIGHT, "c", name="deck")],
        "Cy": [work(WRONG, "ab")],
        "Di": [work(RIGHT, "ab", code="mine = len")],
    }
    found = word_for_word(class_of(works))
    assert [(student.name, own) for student, own in found] == [("Bo", ["b", "c"]), ("Al", ["a"])]


def places(**worths):
    """The contest, given what each student's entries are worth: one in each of their lessons."""
    works = {
        name: [
            graded(lesson_of("a", name=f"lesson {number}"), checked("a", WRONG, worth=worth))
            for number, worth in enumerate(own)
        ]
        for name, own in worths.items()
    }
    return [(at.rank, at.name, at.entry.worth) for at in ranking(class_of(works))]


def test_the_contest_is_best_first_and_equals_share_a_place():
    assert places(Al=[-0.05], Bo=[-0.02], Cy=[-0.01], Di=[-0.02], Ed=[None], Flo=[]) == [
        (1, "Cy", -0.01),
        (2, "Bo", -0.02),
        (2, "Di", -0.02),
        (4, "Al", -0.05),
    ]


def test_a_students_best_entry_counts():
    for own in permutations([-0.05, -0.01, None]):
        assert places(Al=own, Bo=[-0.03]) == [(1, "Al", -0.01), (2, "Bo", -0.03)]
