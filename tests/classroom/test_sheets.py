"""The two sheets, as a spreadsheet would read them."""

import codecs
import csv

import pytest

from blackjack.classroom.output.sheets import answer_rows, as_csv, mark_rows
from tests.classroom.unrun import BLANK, RIGHT, WRONG, checked, class_of, graded, lesson_of

ACES, DECK = lesson_of("a b c", stretches="x y"), lesson_of("d", name="deck")


@pytest.fixture
def written(tmp_path):
    def read_back(rows):
        (tmp_path / "sheet.csv").write_bytes(as_csv(rows))
        with (tmp_path / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    return read_back


def test_each_score_is_under_its_own_heading(written):
    works = [graded(DECK, d=RIGHT), graded(ACES, a=RIGHT, b=RIGHT, c=WRONG, x=RIGHT)]
    assert list(zip(*written(mark_rows(class_of({"Al#7": works}))), strict=True)) == [
        ("student", "Al"),
        ("id", "7"),
        ("aces", "2"),
        ("aces out of", "3"),
        ("aces stretch", "1"),
        ("aces stretch out of", "2"),
        ("deck", "1"),
        ("deck out of", "1"),
        ("deck stretch", "0"),
        ("deck stretch out of", "0"),
    ]


def test_a_score_of_nothing_is_zero_and_only_work_not_handed_in_is_blank(written):
    results = class_of({"Al": [graded(ACES, a=WRONG)], "Bo": [graded(ACES)], "Cy": []})
    assert written(mark_rows(results))[1:] == [
        ["Al", "", "0", "3", "0", "2"],
        ["Bo", "", "0", "3", "0", "2"],
        ["Cy", "", "", "3", "", "2"],
    ]


def test_each_student_is_marked_out_of_their_own_version(written):
    results = class_of({"Al": [graded(lesson_of("a"), a=RIGHT)], "Bo": [graded(ACES, a=RIGHT)]})
    assert [row[2:4] for row in written(mark_rows(results))[1:]] == [["1", "1"], ["1", "3"]]


def test_namesakes_have_a_row_each(written):
    results = class_of({"Al#2": [graded(DECK, d=WRONG)], "Al#1": [graded(DECK, d=RIGHT)]})
    assert [row[:3] for row in written(mark_rows(results))[1:]] == [
        ["Al", "1", "1"],
        ["Al", "2", "0"],
    ]


def test_there_is_an_answer_for_each_student_and_exercise(written):
    cells = checked("a", RIGHT, "Well done."), checked("b", BLANK, "Fill it in.")
    results = class_of({"Al#7": [graded(lesson_of("a b"), *cells)], "Bo": []})
    absent = "No notebook for this lesson could be marked."
    assert written(answer_rows(results)) == [
        ["student", "id", "lesson", "exercise", "status", "message"],
        ["Al", "7", "aces", "a", "correct", "Well done."],
        ["Al", "7", "aces", "b", "not started", "Fill it in."],
        ["Bo", "", "aces", "a", "missing", absent],
        ["Bo", "", "aces", "b", "missing", absent],
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *[(f"{sign}1", f"'{sign}1") for sign in "=+-@"],
        ("\t =1", "'=1"),
        ('"=1', "'\"=1"),
        ("a; =1", "a;' =1"),
        ("one\r\ntwo\x00three", "one two three"),
        ('Zoë, "A♠" - 1', 'Zoë, "A♠" - 1'),
    ],
)
def test_a_students_text_is_one_line_that_no_spreadsheet_runs(written, text, cell):
    assert written([[text, 0]]) == [[cell, "0"]]


def test_a_sheet_starts_with_the_mark_that_excel_needs(tmp_path):
    (tmp_path / "sheet.csv").write_bytes(as_csv([["Zoë"]]))
    assert (tmp_path / "sheet.csv").read_bytes() == codecs.BOM_UTF8 + "Zoë\r\n".encode()
